#!/usr/bin/env bats
# Finding, merging and validating policies.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

# Usage: rejected TEXT LINE... The policy is an error whose message or hint has the text.
rejected() {
	policy "${@:2}"
	gate 2 check HEAD
	has "$err" "$1"
}

@test "the policy is found at the top or in .github, and is named in the report" {
	gate 0 check HEAD
	field .policy.sources '["default"]'
	mkdir .github sub
	echo 'extends: dco' >.github/.commitgate.yml
	gate 0 check -C sub HEAD
	field .policy.sources '[".github/.commitgate.yml"]'
}

@test "two policies in one repository are an error" {
	mkdir .github
	echo 'extends: dco' >.github/.commitgate.yml
	rejected 'two policies' 'extends: dco'
}

@test "a named policy that is missing is an error" {
	gate 2 check HEAD --policy polcy.yml
	has "$err" "no policy 'polcy.yml'"
	gate 2 check HEAD --policy conventinal
	has "$err" "Did you mean 'conventional'?"
	rejected ".commitgate.yaml:1:10: there is no policy 'gone.yaml'" 'extends: gone.yaml'
}

@test "later wins, option by option, and the digest is of the result" {
	mkdir 'my rules'
	echo 'rules: {title-length: {min: 2, max: 5, severity: warning, help: Be brief.}}' >'my rules/a.yaml'
	echo 'extends: a.yaml' >'my rules/b.yaml'
	policy 'extends: [my rules/b.yaml]' 'rules: {title-length: {max: 6}}'
	gate 0 policy
	field '.rules["title-length"] | [.min, .max, .severity]' '[2,6,"warning"]'
	judged 0 'Seven..' title-length/too-long
	field '[.commits[0].findings[0].fix, .policy.digest]' "[\"Be brief.\",\"$(commitgate policy | sha256sum | cut -c1-64)\"]"
}

@test "a later --policy wins over an earlier one" {
	gate 0 check HEAD --policy dco --policy <(echo 'rules: {signoff: off}') --all
	field .summary.exempt 1
}

@test "a mistyped name gives file, line, column and the nearest name" {
	rejected ".commitgate.yaml:2:3: unknown rule 'title-lenght'" 'rules:' '  title-lenght: error'
	has "$err" "'title-length'"
	rejected "1:24: unknown key 'maxx'" 'rules: {title-length: {maxx: 1}}'
	has "$err" "'max'"
	rejected "Did you mean 'rules'?" 'rule: {}'
	rejected "Did you mean 'warning'?" 'rules: {no-wip: warn}'
	rejected "Did you mean 'email'?" 'rules: {signoff: {match: mail}}'
}

@test "a policy that makes no sense says why" {
	rejected "3:3: duplicate key" 'rules:' '  no-wip: error' '  No-Wip: off'
	rejected 'whole number' 'rules: {title-length: {max: -1}}'
	rejected 'true or false' 'rules: {title-tags: {required: [a]}}'
	rejected 'bad pattern' "rules: {pattern: {require: '('}}"
	rejected "set 'require' or 'forbid'" 'rules: {pattern: error}'
	rejected 'another rule' 'rules: {no-wip: {rule: no-merge}}'
	rejected 'judges commits' 'pull-request: {rules: {signoff: error}}'
	rejected 'at least one condition' 'overrides: [{rules: {no-wip: off}}]'
	rejected 'empty list' 'overrides: [{when: {author: []}, rules: {no-wip: off}}]'
	rejected "needs a 'reason'" 'waivers: [{commit: 1234567}]'
	rejected "Did you mean 'signoff'?" 'extends: dco' 'waivers: [{commit: 1234567, rules: signof, reason: a}]'
}

@test "a file that is not one UTF-8 policy says why" {
	rejected 'no rules' '# nothing'
	rejected 'no-break space' 'rules:' $'  no-wip:\xc2\xa0error' '  no-fixup: error'
	rejected 'a second' 'extends: dco' '---' 'extends: default'
	rejected 'Save the file as UTF-8' 'extends: dco' $'# caf\xe9 au lait'
}

@test "YAML that would silently damage a pattern is refused" {
	for pattern in '"\bPROJ"' 'Fixes #\d+' '#\d+' '[A-Z]' '!foo' '*@' '&x' '"\d"' 'a: b' $'>\n      a'; do
		rejected 'single quotes' 'rules:' '  pattern:' "    require: $pattern"
	done
	policy 'rules:' '  pattern:' '    require: Start # a real comment'
	gate 0 check HEAD
}

@test "a policy gives the same result however it was saved" {
	clean=$'# règles\nextends: [dco]\nrules:\n  title-length: {max: 5, severity: warning}'
	policy "$clean"
	expected=$(commitgate policy)
	printf '\xef\xbb\xbf%s' "${clean//$'\n'/$' \r\n'}" >bom.yaml
	iconv -t UTF-16 -f UTF-8 <<<"$clean" >wide.yaml
	echo "${clean^^}" >upper.yaml
	for file in bom.yaml wide.yaml upper.yaml <(echo "$expected"); do
		exits 0 commitgate policy --policy "$file"
		same "$out" "$expected"
	done
}

@test "overrides apply by every condition" {
	commit Old
	commit 'Rule starts'
	git tag start
	echo "Bo Test <bo@example.test> <bo@old.test>" >.mailmap
	author='b <bo@old.test>' committer=$GITHUB commit 'Bump it (#1)' docs/a
	for when in 'author: BO@example.test' "author: [x, {matches: '^Bo '}]" 'committer: GitHub' 'kind: [squash]' 'branch: ma*' \
		'context: check' "title: '^Bump'" "paths: 'docs/**'"; do
		policy 'extends: dco' "overrides: [{when: {$when}, rules: {signoff: off}, reason: Why.}]"
		gate 0 check HEAD --all
		field '.commits[0] | [.status, .reason]' '["exempt","Why."]'
	done
	for when in "author: 'B.*'" 'committer: Ann Test' 'kind: merge' 'branch: release/*' 'context: audit' "title: '^it'" "paths: '*.c'" \
		'before: start' 'kind: squash, context: push'; do
		policy 'extends: dco' "overrides: [{when: {$when}, rules: {signoff: off}}]"
		gate 1 check HEAD
	done
}

@test "overrides stack in order" {
	policy 'rules: {title-length: {max: 3}}' 'overrides:' '- {when: {kind: normal}, rules: {title-length: {max: 4}}}' \
		'- {when: {context: check}, rules: {title-length: warning, no-wip: error}}'
	judged 1 'WIP a' title-length/too-long no-wip/wip
	field '.commits[0].findings[0] | [.limit, .severity]' '[4,"warning"]'
}

@test "pull-request rules judge the title and description, without template comments" {
	cp "$TOP/policies/examples/release-notes.yaml" .commitgate.yaml
	# shellcheck disable=SC2016
	printf '<!--\r\nFixes #1\r\n-->\r\n```release-note\r\n\r\n```\r\n' >body
	gate 1 check HEAD --pr-title 'Add a pump' --pr-body-file body
	findings issue-reference/missing release-note/required
	gate 1 check HEAD --pr-title 'Add a pump' --pr-body-file /dev/null
	field '[.findings[].part]' '["description","description"]'
	# shellcheck disable=SC2016
	printf 'Fixes #1\r\n```release-note\r\nNONE\r\n```\r\n' >body
	gate 0 check HEAD --pr-body-file - <body
	gate 0 check HEAD --pr-title 'Add a pump'
	has "$out" 'description was not given'
}

@test "a pull-request finding names its part and line" {
	policy 'pull-request: {rules: {title-tags: {required: true}, empty-message: , skip-ci: }}'
	gate 1 check HEAD --pr-title 'Add a pump' --pr-body-file <(printf 'a\n[skip ci]')
	field '[.findings[] | .part, .line]' '["title",1,"description",2]'
	gate 1 check HEAD --pr-title ''
	findings title-tags/missing
}

@test "every shipped policy loads, and fits the schema" {
	exits 0 commitgate policy --schema
	echo "$out" >schema.json
	for file in "$TOP"/policies/*.yaml "$TOP"/policies/examples/*.yaml "$TOP/.commitgate.yaml"; do
		gate 0 policy --allow-programs --policy "$file"
		echo "$out" >"resolved-${file##*/}.json"
		instances+=(-i "resolved-${file##*/}.json")
	done
	exits 0 /usr/bin/python3 -m jsonschema "${instances[@]}" schema.json
	exits 1 /usr/bin/python3 -m jsonschema -i <(echo '{"rules": {"title-length": {"maxx": 1}}}') schema.json
}

@test "long-lived has a default, and a later file's list replaces an earlier one" {
	gate 0 policy
	field '.["long-lived"] | join(" ")' 'develop release/* release-* stable* maint*'
	echo "long-lived: [next, 'lts/*']" >shared.yaml
	policy 'extends: [default, shared.yaml]'
	gate 0 policy
	field '.["long-lived"]' '["next","lts/*"]'
	policy 'extends: [default, shared.yaml]' 'long-lived: []'
	gate 0 policy
	field '.["long-lived"]' '[]'
}

@test "a 'before' that looks like a date must be a valid one" {
	for date in 2024-13-01 2023-02-29 24-01-02 2024/01/02 31.01.2024 'Jan 31 2024' '2024-01-02 25:00'; do
		policy 'extends: default' "overrides: [{when: {before: $date}, rules: {no-wip: off}}]"
		gate 2 policy
		has "$err" ".commitgate.yaml:2:29: '$date' is not a valid date"
	done
	for before in 2024-02-29 '2024-02-29 10:00' 1.2.3 2024.01.31 1234567 ':/Start the'; do
		policy 'extends: default' "overrides: [{when: {before: '$before'}, rules: {no-wip: off}}]"
		gate 0 policy
	done
}

@test "a mailmap whose lines would be lost is refused by name" {
	printf '# People\r%s <old@example.test>\r' "$ANN" >.mailmap
	exits 2 commitgate check HEAD
	has "$err" '.mailmap has CR for line ends'
	mv .mailmap people
	policy 'extends: default' 'mailmap: people'
	exits 2 commitgate check HEAD
	has "$err" "'people' has CR for line ends"
}
