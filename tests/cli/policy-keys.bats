#!/usr/bin/env bats
# min-version, inherit, 'rules: off', the conditions of overrides, and files of people.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

# Usage: exempt_when CONDITIONS. A sign-off is required unless they hold.
exempt_when() {
	policy 'extends: dco' "overrides: [{when: {$1}, rules: off}]"
}

@test "min-version passes up to this version" {
	version=$(commitgate --version | grep -o '[0-9][0-9.]*' | head -1)
	for wanted in 0 0.1 "'0.2'" v0.1.99 "$version"; do
		policy "min-version: $wanted" 'extends: dco'
		gate 0 check HEAD
	done
}

@test "a policy for a newer version says so, before anything that is unknown" {
	policy 'future-key: 1' 'extends: future-preset' 'min-version: 99.10'
	gate 2 check HEAD
	has "$err" '.commitgate.yaml:3:14: the policy needs commitgate 99.10 or newer'
	policy 'min-version: 0.100' 'extends: dco'
	gate 2 check HEAD
}

@test "min-version takes only a version" {
	for wanted in '' latest "'>=0.2'" 0..2 0.2. 0.1.2.3 '[0.2]'; do
		policy "min-version: $wanted" 'extends: dco'
		gate 2 policy
		has "$err" "'min-version' takes a version"
	done
}

@test "'rules: off' exempts a commit, and a later override can turn a rule on again" {
	policy 'extends: [default, dco]' 'overrides:' '- {when: {title: Bump}, rules: off, reason: Generated.}' \
		'- {when: {title: twice}, rules: {no-wip: error}}'
	judged 0 'WIP Bump it'
	gate 0 check HEAD --all
	field '.commits[0] | [.status, .reason]' '["exempt","Generated."]'
	judged 1 'WIP Bump it twice' no-wip/wip
	judged 1 'Add it' signoff/missing
}

@test "the two kinds of rules are turned off separately" {
	policy 'rules: {no-wip: error}' 'pull-request: {inherit: no-wip}' 'overrides: [{when: {context: check}, rules: off}]'
	commit 'WIP a'
	gate 1 check HEAD --pr-title 'WIP b'
	field '[.findings[].part, .summary.exempt]' '["title",1]'
	policy 'rules: {no-wip: error}' 'pull-request: {inherit: no-wip}' 'overrides: [{when: {context: check}, pull-request: {rules: off}}]'
	gate 0 check base --pr-title 'WIP b'
	gate 1 check HEAD --pr-title 'Add b'
}

@test "'rules: off' outside an override is refused" {
	policy 'extends: dco' 'rules: off'
	gate 2 policy
	has "$err" 'only an override'
}

@test "a pull request inherits a rule with the options that it has in the end" {
	printf '%s\n' 'rules: {short: {rule: title-length, max: 50}}' 'pull-request: {inherit: [short]}' >shared.yaml
	policy 'extends: shared.yaml' 'rules: {short: {max: 20}}'
	gate 1 check HEAD --pr-title 'Add a pump to the old well'
	field '.findings[0] | [.rule, .limit, .part]' '["short",20,"title"]'
}

@test "a pull request's own options win over those that it inherits" {
	policy 'rules: {short: {rule: title-length, min: 5, max: 20}}' 'pull-request: {inherit: [short], rules: {short: {max: 30}}}'
	gate 0 policy
	field '[.rules.short.max, (.["pull-request"].rules.short | .min, .max)]' '[20,5,30]'
}

@test "inherit names a rule of the policy that can judge text" {
	for case in "signoff/judges commits" "conventional/not under 'rules'" "no-wipp/Did you mean 'no-wip'?"; do
		policy 'extends: [default, dco]' "pull-request: {inherit: [${case%%/*}]}"
		gate 2 policy
		has "$err" "${case#*/}"
	done
}

@test "'message' looks at the whole message" {
	exempt_when "message: '^Generated-by: '"
	judged 0 $'Update it\n\nGenerated-by: a script'
	judged 1 $'Update it\n\nNot Generated-by: a script' signoff/missing
}

@test "'title' holds before and after a squash" {
	exempt_when "title: '^Bump it\$'"
	judged 0 'Bump it'
	committer=$GITHUB judged 0 'Bump it (#7)'
}

@test "'bot' tells bots from people" {
	exempt_when 'bot: true'
	author='helper[bot] <helper@example.test>' judged 0 'Bump it'
	judged 1 'Bump it' signoff/missing
	exempt_when 'bot: false'
	judged 0 'Bump it'
	author='helper[bot] <helper@example.test>' judged 1 'Bump it' signoff/missing
}

@test "a file of people has names, addresses or both, and comments" {
	printf '%s\n' '# The team' 'BO@example.test  # since May' '' '  Cy   Test' 'Di Test  <di@example.test>' '<ed@example.test>' >team
	exempt_when 'author: [Flo Test, {file: team}]'
	for who in "$BO" 'Cy Test <c@example.test>' 'Di Test <di@example.test>' 'E <ed@example.test>' 'Flo Test <f@example.test>'; do
		author=$who judged 0 'Add it'
	done
	for who in "$ANN" 'Di Test <other@example.test>' 'The team <t@example.test>'; do
		author=$who judged 1 'Add it' signoff/missing
	done
}

@test "a file of people gives the same result however it was saved" {
	exempt_when 'author: {file: team}'
	author='Zoë Test <z@example.test>' commit 'Add it'
	printf '\xef\xbb\xbfZOË TEST \r\nBo Test\r\n' >team
	gate 0 check HEAD
	iconv -f UTF-8 -t UTF-16 <<<'Zoë Test' >team
	gate 0 check HEAD
	printf 'Bo Test\nZo\xeb Test\n' >team
	gate 2 check HEAD
	has "$err" "line 2 of 'team' is not a line of UTF-8 text"
	printf '# The team\rZoë Test\r' >team
	gate 2 check HEAD
	has "$err" 'LF or CRLF'
}

@test "an empty file of people has nobody, and a missing one is an error" {
	exempt_when 'author: {file: team}'
	commit 'Add it'
	gate 2 check HEAD
	has "$err" "there is no file 'team'"
	touch team
	gate 1 check HEAD
}

@test "a pull request cannot add its author to a file of people" {
	echo 'Bo Test' >team
	commit_policy 'extends: dco' 'overrides: [{when: {author: {file: team}}, rules: off}]'
	echo 'Ann Test' >>team
	git add team
	commit 'Join the team'
	pull_request HEAD~ HEAD
	gate 1 check
}

@test "the new keys fit the schema, and are printed so that they load again" {
	echo 'Bo Test' >team
	touch nobody names
	cat >.commitgate.yaml <<-'END'
		{"min-version": "0.2", "prefix": "^x ", "mailmap": "names", "locked": ["no-wip"], "rules": {"no-wip": "error"},
		 "pull-request": {"inherit": ["no-wip"]},
		 "overrides": [{"rules": "off", "pull-request": {"rules": "off"}, "when": {"author": {"file": "team"},
		   "committer": [{"file": "nobody"}], "bot": false, "draft": true, "label": ["a", {"matches": "b"}],
		   "source-branch": "c/*", "message": "d"}}]}
	END
	commitgate policy --schema >schema.json
	commitgate policy --format json >resolved.json
	exits 0 /usr/bin/python3 -m jsonschema -i .commitgate.yaml -i resolved.json schema.json
	commitgate policy >again.yaml
	exits 0 commitgate policy --policy again.yaml
	same "$out" "$(<again.yaml)"
}

# Usage: amend_event FILTER. Changes the pull request of the present event.
amend_event() {
	github pull_request "$(jq ".pull_request |= ($1)" "$GITHUB_EVENT_PATH")"
}

@test "'label' holds for a pull request that has one" {
	commit_policy 'extends: dco' "overrides: [{when: {label: [No DCO, {matches: '^skip/'}]}, rules: off}]"
	commit Unsigned
	gate 1 check HEAD
	pull_request HEAD~ HEAD
	for case in '1 []' '1 ["no dco yet"]' '0 ["bug", "no dco"]' '0 ["skip/all"]'; do
		amend_event ".labels = (${case#* } | map({name: .}))"
		gate "${case%% *}" check
	done
}

@test "'draft' tells a draft from every other run" {
	commit_policy 'rules: {no-wip: error}' 'overrides:' '- {when: {draft: true}, rules: off}' '- {when: {draft: false}, rules: {signoff: error}}'
	judged 1 'WIP a' no-wip/wip signoff/missing
	pull_request HEAD~ HEAD
	gate 1 check
	amend_event '.draft = true'
	gate 0 check
}

@test "'source-branch' holds for a pull request, unless it is from a fork" {
	commit_policy 'extends: dco' "overrides: [{when: {source-branch: 'bump/*'}, rules: off}]"
	commit Unsigned
	pull_request HEAD~ HEAD
	gate 1 check
	amend_event '.head.ref = "bump/it" | .base.repo.full_name = "org/pump" | .head.repo.full_name = "org/pump"'
	gate 0 check
	amend_event '.head.repo.full_name = "stranger/pump"'
	gate 1 check
	amend_event '.head.repo = null'
	gate 1 check
}

@test "'source-branch' holds on one's own topic branch" {
	commit_policy 'extends: dco' "overrides: [{when: {source-branch: '**'}, rules: off}]"
	publish
	commit Unsigned
	gate 1 check
	git checkout -q -b bump/it
	gate 0 check
	gate 0 message - <<<Unsigned
	gate 1 audit
}

@test "no name of a pusher's branch relaxes what lands" {
	commit_policy 'extends: dco' "overrides: [{when: {source-branch: ['bump/*', 'release/*']}, rules: off}]"
	publish
	commitgate -C ../remote.git hook install pre-receive
	git checkout -q -b bump/it
	commit Unsigned
	exits 0 git push origin bump/it
	for branch in main release/1 other; do
		exits 1 git push origin "bump/it:refs/heads/$branch"
	done
}
