#!/usr/bin/env bats
# Converting other checkers' settings.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

# Usage: converted FILE. Standard input is the file. Leaves the policy, without comments, in $yaml.
converted() {
	mkdir -p "$(dirname "$1")"
	cat >"$1"
	rm -f .commitgate.yaml
	exits 0 commitgate init
	said=$err
	yaml=$(grep -v '^ *#\|^$' .commitgate.yaml)
	exits 0 commitgate policy
}

# Each setting is named on standard error and in the policy.
not_converted() {
	for setting; do
		has "$said" "Not converted: $setting."
		has "$(cat .commitgate.yaml)" "# Not converted: $setting."
	done
}

# Usage: refused FILE TEXT. Standard input is the file.
refused() {
	cat >"$1"
	exits 2 commitgate init --from "$1"
	has "$err" "$2"
	[[ ! -e .commitgate.yaml ]]
}

@test "commitlint: a preset alone becomes a preset alone, and history is tried" {
	commit 'fix: mend the pump'
	echo '{"extends": ["@commitlint/config-conventional"]}' >.commitlintrc.json
	exits 0 commitgate init
	has "$out" '50% of the last 2 commits pass'
	same "$(grep -v '^#' .commitgate.yaml)" 'extends: [conventional]'
	same "$err" ''
}

@test "commitlint: only what differs from the preset is written, each at its level" {
	converted .commitlintrc.yml <<'END'
extends: '@commitlint/config-conventional'
rules:
  header-max-length: [1, always, 50]
  scope-enum: [2, always, [pump, 2024, 'no']]
  subject-case: [0]
  body-max-line-length: [2, always, Infinity]
END
	same "$yaml" "extends: [conventional]
rules:
  conventional: {scopes: [pump, '2024', 'no']}
  body-line-length: {in: [footer]}
  title-length: {severity: warning, max: 50}
  title-case: off"
	judged 0 'fix(2024): Mend it'
	judged 1 'fix(valve): mend it' conventional/scope
}

@test "commitlint: rules that share one of ours keep their own levels" {
	converted package.json <<<'{"name": "pump", "commitlint": {"extends": ["@commitlint/config-conventional"],
		"rules": {"scope-empty": [1, "never"], "scope-case": [2, "always", {"cases": ["kebab-case"], "delimiters": ["|"]}]}}}'
	judged 0 'fix: mend it' scope-empty/scope-missing
	judged 0 'fix(a-b|c): mend it'
	judged 1 'fix(aB): mend it' scope-case/case
}

@test "commitlint: what it skips is skipped by added rules too, unless defaultIgnores is false" {
	rules='"extends": ["@commitlint/config-conventional"], "parserPreset": {"parserOpts": {"issuePrefixes": ["PROJ-"]}},
		"rules": {"references-empty": [2, "never"], "signed-off-by": [2, "always"]}'
	converted .commitlintrc <<<"{$rules}"
	judged 0 "fix: mend PROJ-7$SIGNED"
	judged 1 "fix: mend #7$SIGNED" issue-reference/missing
	judged 0 'Revert "fix: mend it"'
	judged 0 'chore(release): 1.2.3'
	converted .commitlintrc <<<"{$rules, \"defaultIgnores\": false}"
	commit 'Revert "fix: mend it"'
	gate 1 check HEAD
}

@test "commitlint: its default parser and config-angular refuse a breaking mark" {
	converted .commitlintrc.json <<<'{"rules": {"type-empty": [2, "never"], "subject-case": [2, "always", "sentence-case"]}}'
	judged 0 'any: Mend it'
	judged 1 'any!: Mend it' breaking-mark/forbidden
	converted .commitlintrc.json <<<'{"extends": ["@commitlint/config-angular"]}'
	judged 1 'chore: mend it' conventional/type
}

@test "commitlint: workspace scopes come from directories" {
	commit 'feat(pump): add it' packages/pump/a.js
	converted .commitlintrc.json <<<'{"extends": ["@commitlint/config-conventional", "@commitlint/config-lerna-scopes"]}'
	has "$said" 'Changed: scope-enum.'
	judged 0 'fix(pump): mend it'
	judged 1 'fix(valve): mend it' conventional/scope
}

@test "commitlint: whatever is left behind is named" {
	converted .commitlintrc.json <<<'{"extends": ["@commitlint/config-conventional", "./team.js"], "plugins": ["tense"],
		"parserPreset": {"parserOpts": {"headerPattern": "^(.*)$"}}, "colour": 1, "header-trim": [0],
		"rules": {"tense/subject": [2, "always"], "header-max-length": [2, "always", "long"], "body-case": [2, "always", "odd"],
		"type-enum": 2, "scope-delimiter-style": [2, "never", ["/"]]}}'
	not_converted 'extends ./team.js' plugins parserOpts.headerPattern colour header-trim tense/subject \
		header-max-length body-case type-enum scope-delimiter-style
}

@test "commitlint: the output of --print-config is complete in itself" {
	commitgate init --from - 2>said <<<'{"extends": ["team"], "formatter": "/x/@commitlint/format/lib/index.js", "plugins": {},
		"parserPreset": {"name": "conventional-changelog-conventionalcommits", "parserOpts": {"headerPattern": {}, "issuePrefixes": ["#"]}},
		"ignores": [null], "prompt": {}, "rules": {"type-enum": [2, "always", ["a"]], "body-max-line-length": [2, "always", null]}}'
	same "$(grep -o 'Not converted: [a-z]*' said)" 'Not converted: ignores'
	judged 0 'a!: mend it'
	judged 1 'fix: mend it' conventional/type
}

@test "a JavaScript configuration gets the pipe, and --from-history passes it by" {
	echo 'require("fs").writeFileSync("ran", "")' >commitlint.config.js
	exits 2 commitgate init
	has "$err" 'npx commitlint --print-config json | commitgate init --from -'
	[[ ! -e ran && ! -e .commitgate.yaml ]]
	exits 2 commitgate init --from-history --from commitlint.config.js
	exits 0 commitgate init --from-history
}

@test "a peer's text stays text, in values and in comments" {
	converted .commitlintrc.json <<<'{"rules": {"x\nwaivers: [1]\u2028locked: 1\u001b[2J": [2, "always"],
		"scope-enum": [2, "always", ["it'\''s", "a: #b", "*c", "d\u00a0\"e\\", "null"]]}}'
	lacks "$yaml" waivers
	lacks "$said$(cat .commitgate.yaml)" $'\e'
	gate 0 policy
	field '.rules.conventional.scopes == ["it'\''s", "a: #b", "*c", "d\u00a0\"e\\", "null"]' true
}

@test "gitlint: options, ignores and contrib rules, by name or id" {
	converted .gitlint <<'END'
# A comment
[general]
ignore = body-is-missing,
  T3
contrib=CT1
[T1]
Line-Length: 50
[contrib-title-conventional-commits]
types = fix, epic
END
	same "$yaml" 'extends: [gitlint]
rules:
  title-length: {max: 50}
  body-length: {required: false}
  conventional: {types: [fix, epic]}
  title-punctuation: off'
}

@test "gitlint: a long pattern with ' ;' and '%%' arrives whole, under its own name" {
	long=$(printf 'word%d|' {1..80})
	converted .gitlint <<<$'\xef\xbb\xbf[general]\r\nignore=B6\r\n[T7:Ticket]\r\nregex=^('"$long"$'a ;b%%)$\r'
	gate 0 policy
	field '.rules.ticket.require[0]' "^(${long}a ;b%)\$"
}

@test "gitlint: ignores by title, body and author become overrides" {
	converted .gitlint <<'END'
[ignore-by-title]
regex=Release
ignore=B6,T1
[ignore-by-body]
regex=Generated
[ignore-by-author-name]
regex=helper|other
[ignore-body-lines]
regex=Link:
[author-valid-email]
regex=.*@example\.test
END
	has "$said" 'Changed: ignore-body-lines.'
	judged 0 'Release it'
	judged 1 'Release it.' title-punctuation/trailing
	judged 1 'The Release' body-length/missing
	judged 0 $'Bad.\n\nGenerated'
	judged 1 'Generated' body-length/missing
	author='helper <helper@example.test>' judged 0 'Bad.'
	judged 0 "Add a pump"$'\n\n'"Link: $(printf 'x%.0s' {1..90})"
	author='Bo Test <bo@elsewhere.test>' judged 1 "Add a pump$SIGNED" identity/email
}

@test "gitlint: reverts are judged if it judges them" {
	converted .gitlint <<<$'[general]\nignore-revert-commits=False'
	judged 1 'Revert "Add a pump"' body-length/missing
	converted .gitlint <<<$'[general]\nignore-merge-commits=false\ncontrib=CC1'
	judged 0 'Revert "Add a pump"'
	gate 0 policy
	field '.rules.signoff.merges' true
}

@test "gitlint: whatever is left behind is named" {
	converted .gitlint <<<$'[general]\nextra-path=rules/\ncontrib=CC3\nignore=UC1\n[my-rule]\na=1\n[T7]\nregex=(\n[T1]\nlength=5\n[CT1]\ntypes=a\n[I1]\nregex=['
	not_converted extra-path contrib-allowed-authors UC1 my-rule title-match-regex T1.length CT1 ignore-by-title
}

@test "conform: its checks, with feat and fix always allowed" {
	converted .conform.yaml <<'END'
policies:
  - type: commit
    spec:
      header: {length: 40, case: lower, imperative: false, invalidLastCharacters: ., jira: {keys: [PROJ]}}
      dco: true
      gpg: {required: true}
      conventional: {types: [chore], scopes: ['^pump']}
  - type: license
END
	not_converted gpg license
	judged 0 "fix(pumps): mend PROJ-7$SIGNED"
	judged 1 "docs: mend PROJ-7$SIGNED" conventional/type
	judged 1 "fix: mend it$SIGNED" issue-reference/missing
	converted .conform.yaml <<<'policies: [{type: commit, spec: {conventional: {types: []}}}]'
	judged 1 'fix(pump): mend it' conventional/scope
}

@test "the DCO app: thirdParty needs individual, and members still sign off" {
	converted .github/dco.yml <<<'allowRemediationCommits: {thirdParty: true}'
	same "$yaml" 'extends: [dco-app]'
	converted .github/dco.yml <<<$'allowRemediationCommits: {individual: true, thirdParty: true}\nrequire: {members: false}'
	has "$yaml" 'signoff: {remediation: third-party}'
	not_converted require.members
	judged 1 'Add a pump' signoff/missing
	echo ann@example.test >members.txt
	echo "overrides: [$(grep -o '{when:.*}' <<<"$said")]" >>.commitgate.yaml
	judged 0 'Add a pump'
	author=$BO judged 1 'Add a pump' signoff/missing
}

@test "action-semantic-pull-request: its inputs judge the pull request's title" {
	converted .github/workflows/title.yml <<'END'
on: pull_request
jobs:
  title:
    if: github.actor != 'x'
    steps:
      - uses: amannn/action-semantic-pull-request@v6
        with:
          types: |
            fix
            PROJ-\d+
          scopes: ${{ vars.SCOPES }}
          disallowScopes: release
          requirescope: 'true'
          subjectPattern: '[a-z ]+'
          subjectPatternError: Use small letters.
          ignoreLabels: bot
          validateSingleCommit: true
END
	not_converted if scopes validateSingleCommit
	gate 0 check HEAD --pr-title 'PROJ-7(pump): mend it'
	for title in 'fix: mend it' 'feat(a): mend it' 'fix(release): mend it' 'Revert "fix(a): mend it"' 'fix(a): mend It'; do
		gate 1 check HEAD --pr-title "$title"
	done
	has "$out" 'Use small letters.'
	has "$yaml" 'when: {label: [bot]}'
}

@test "several peers make one policy, and what one skips the other still judges" {
	mkdir .github
	touch .github/dco.yml
	echo 'policies: []' >.conform.yaml
	echo '{"devDependencies": {"commitlint": "20"}}' >package.json
	converted .gitlint <<<$'[general]\nignore=B6\ncontrib=CC1\n[ignore-by-title]\nregex=Release'
	has "$yaml" 'extends: [dco-app, gitlint]'
	not_converted .conform.yaml
	judged 1 'Release it.' signoff/missing
}

@test "settings that cannot be read are refused with the place, and nothing is written" {
	refused a.json 'a.json:1:' <<<'{"rules": {},}'
	refused a.yml 'a.yml:2:1: duplicate key' <<<$'rules: {}\nrules: {}'
	refused a.yml 'no anchor' <<<'rules: &a [*a]'
	refused a.yml 'deeper than the limit' <<<"rules: $(printf '[%.0s' {1..99})"
	refused a.yml 'second YAML document' <<<$'rules: {}\n---\nrules: {}'
	refused a.yml 'no settings' <<<'name: pump'
	refused a.yml 'no step' <<<'jobs: {}'
	refused a.yml 'no rule that can be converted' <<<'rules: {odd: [2, always]}'
	refused a.yml '--print-config' <<<'extends: [team]'
	refused a.yml 'not UTF-8' <<<$'rules: \xff'
	refused .gitlint '.gitlint:2: expected' <<<$'[general]\nignore'
	refused .gitlint 'set twice' <<<$'[general]\nignore=T1\nignore=T2'
}

@test "YAML aliases and merges are read, up to a limit" {
	converted .commitlintrc.yaml <<<$'base: &base {header-max-length: [2, always, 9]}\nrules: {<<: *base}'
	judged 1 'Add a pump' title-length/too-long
	rm .commitgate.yaml
	{
		echo 'a0: &a0 [x, x]'
		for n in {1..30}; do echo "a$n: &a$n [*a$((n - 1)), *a$((n - 1))]"; done
	} | refused a.yml 'expand to more than the limit'
}

@test "a conversion can be printed outside a repository, and any line end will do" {
	cd "$HOME"
	printf '# Ours\r[general]\rignore=T3\r' >settings
	exits 0 commitgate init --print --from settings
	has "$out" 'title-punctuation: off'
	exits 2 commitgate init --from settings
	exits 2 commitgate init --print --from /dev/null
	has "$err" 'is empty'
}
