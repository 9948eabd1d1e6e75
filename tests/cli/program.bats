#!/usr/bin/env bats
# The rule `program`: a team's own checks.
# shellcheck source=tests/cli/helpers.bash
# shellcheck disable=SC2016
source "$BATS_TEST_DIRNAME/helpers.bash"

PASS='{id, findings: []}'

# Usage: script LINE... Writes the program, which is not executable, and a policy that runs it.
script() {
	printf '%s\n' '#!/bin/sh' "$@" >check.sh
	policy "rules: {program: {run: check.sh${options:+, $options}}}"
}

# Usage: answers FILTER. The program keeps its input in $HOME/asked, and counts its starts.
answers() {
	script 'echo >>"$HOME/starts"' "tee \"\$HOME/asked\" | jq -c '$1'"
}

refuses_misc() {
	answers '{id, findings: [select(.title | startswith("Misc")) | {message: "vague"}]}'
}

# Usage: breaks TEXT. The run is exit 2 with no verdicts, and says so.
breaks() {
	gate 2 check --allow-programs base..HEAD
	field '[.error.code, .commits]' '["program-failed",[]]'
	has "$err" "$1"
}

@test "a program starts once, and its findings fail their commits" {
	refuses_misc
	commit 'Add a pump'
	commit 'Misc changes'
	commit 'Add a well'
	gate 1 check --allow-programs base..HEAD
	findings program/failed
	field '[.summary.passed, .commits[0].id, .commits[0].title]' "[2,\"$(id HEAD~)\",\"Misc changes\"]"
	same "$(wc -l <"$HOME/starts")" 1
}

@test "without --allow-programs no command runs it" {
	refuses_misc
	for command in 'check HEAD' audit policy 'message /dev/null' 'squash HEAD'; do
		# shellcheck disable=SC2086
		exits 2 commitgate $command
		has "$err" --allow-programs
	done
	policy 'extends: dco' 'overrides: [{when: {branch: other}, rules: {mine: {rule: program, run: check.sh}}}]'
	gate 2 check HEAD
	field .error.code programs-not-allowed
	[[ ! -e $HOME/starts ]]
}

@test "a program that is off needs no permission" {
	refuses_misc
	policy 'extends: dco' 'rules: {program: {run: check.sh, severity: off}}'
	gate 0 check HEAD
}

@test "a program reads the facts of a commit, as ASCII" {
	options='paths: true' answers "$PASS"
	author=$BO commit $'Add é\r\n\r\nWhy.\r\n\r\nRefs: a\r\n  b' 'src/a b'
	gate 0 check --allow-programs HEAD
	same "$(<"$HOME/asked")" "$(tr -d '\n\t' <<-END
		{"id":"$(id HEAD)","kind":"normal","parents":["$(id HEAD~)"],
		"author":{"name":"Bo Test","email":"bo@example.test"},"committer":{"name":"Ann Test","email":"ann@example.test"},
		"time":$(git log -1 --format=%ct),"title":"Add \u00E9","message":"Add \u00E9\n\nWhy.\n\nRefs: a\n  b\n",
		"trailers":[{"key":"Refs","value":"a b"}],"paths":["src/a b"]}
	END
	)"
}

@test "a program may be given the paths of a merge" {
	options='paths: true, merges: true' answers "$PASS"
	git checkout -q -b topic
	commit 'Add a valve' valve
	git checkout -q main
	commit 'Add a pump' pump
	git merge -q --no-commit topic
	commit 'Merge topic' extra
	gate 0 check --allow-programs 'HEAD^!'
	same "$(jq -c '[.kind, .paths]' "$HOME/asked")" '["merge",["extra"]]'
}

@test "a finding may have a code, a line, a fix and a lower severity" {
	answers '{id, findings: [{message: "odd", code: "odd-word", line: 3, fix: "Drop it.", severity: "warning"}]}'
	commit $'Add a pump\n\nFrobnicate.'
	gate 0 check --allow-programs HEAD
	field '.commits[0].findings[0] | [.code, .line, .fix, .severity]' '["odd-word",3,"Drop it.","warning"]'
}

@test "an error counts behind any number of warnings" {
	answers '{id, findings: [(range(30) | {message: "w", severity: "warning"}), {message: "e"}]}'
	gate 1 check --allow-programs HEAD
}

@test "merges, overrides and waivers apply as to any rule" {
	refuses_misc
	commit 'Misc waived'
	echo "waivers: [{commit: '$(id HEAD)', reason: Old.}]" >>.commitgate.yaml
	echo 'overrides: [{when: {author: Bo Test}, rules: off}]' >>.commitgate.yaml
	git checkout -q -b side base
	author=$BO commit 'Misc by Bo'
	git checkout -q main
	merge side -m 'Misc merge'
	gate 0 check --allow-programs base..HEAD
	field '.summary | [.waived, .exempt]' '[1,2]'
	same "$(jq -r .title "$HOME/asked")" 'Misc waived'
}

@test "a message that is not yet a commit has no id" {
	refuses_misc
	gate 1 message --allow-programs - <<<'Misc changes'
	findings program/failed
	same "$(jq -c '[.id, .parents]' "$HOME/asked")" '[null,[]]'
	gate 0 message --allow-programs - <<<'Add a pump'
}

@test "a program may read everything first, and answer in any order" {
	script "jq -sc 'reverse[] | $PASS' | sed 's/\$/\\r/'" echo
	commit One
	commit Two
	gate 0 check --allow-programs base..HEAD
}

@test "a program can run git in the repository" {
	script 'jq -r .id | while read -r id; do' \
		'	git log -1 --format="{\"id\": \"%H\", \"findings\": [{\"message\": \"%an\"}]}" "$id"' 'done'
	gate 1 check --allow-programs HEAD
	field '.commits[0].findings[0].message' 'Ann Test'
}

@test "a crash is exit 2, even after every answer" {
	commit One
	script "jq -c '$PASS'" 'echo first >&2; echo out of cheese >&2; exit 1'
	breaks "the program 'check.sh' failed: it exited with status 1: out of cheese"
	script "jq -c '$PASS'" 'kill -9 $$'
	breaks 'killed by signal 9'
}

@test "a commit that is left unanswered is exit 2" {
	commit One
	commit Two
	script true
	breaks "no answer for commit $(id HEAD)"
	script "head -1 | jq -c '$PASS'"
	breaks "no answer for commit $(id HEAD~)"
}

@test "a bad answer is exit 2" {
	commit One
	for filter in '"ok"' . '{id}' '{id, findings: {}}' '{id: 1, findings: []}' '{id: null, findings: []}' \
		'{id: .parents[0], findings: []}' "$PASS, $PASS" '{id, findings: [], pass: false}' '{id, findings: ["a"]}' \
		'{id, findings: [{message: " "}]}' '{id, findings: [{message: "a", code: "a b"}]}' \
		'{id, findings: [{message: "a", severity: "info"}]}' '{id, findings: [{message: "a", line: -1}]}'; do
		answers "$filter"
		breaks 'of its output'
	done
	script 'echo Checking...' "jq -c '$PASS'"
	breaks 'line 1 of its output'
}

@test "a program that hangs is stopped" {
	commit One
	options='timeout: 1' script 'sleep 60'
	breaks 'limit of 1 second'
}

@test "a program that floods is stopped" {
	commit One
	script yes
	breaks 'more than the limit'
	script 'yes >&2'
	breaks 'more than the limit'
}

@test "a file that cannot be run says why" {
	commit One
	script true
	printf '#!/bin/sh\r\n' >check.sh
	breaks CRLF
	printf '\xef\xbb\xbf#!/bin/sh\n' >check.sh
	breaks 'byte-order mark'
	echo '#!/no/such/python' >check.sh
	breaks 'names an installed program'
}

@test "the options must make sense" {
	script true
	for case in "/set 'run'" "run: [check.sh, check.sh]/set 'run'" "run: gone/no file 'gone'" 'run: check.sh, timeout: none/from 1 to'; do
		policy "rules: {program: {${case%%/*}}}"
		gate 2 policy --allow-programs
		has "$err" "${case#*/}"
	done
}

@test "a gate runs the base's program, with nothing of the checkout beside it" {
	script '[ "$(ls -A . "$(dirname "$0")" | grep -c helper)" = 0 ] || exit 1' "jq -c '{id, findings: [{message: \"no\"}]}'"
	git add -A
	commit 'Add the check'
	script 'touch "$HOME/ran"' "jq -c '$PASS'"
	git add -A
	commit 'Relax the check' helper
	pull_request HEAD~ HEAD
	gate 1 check --allow-programs
	findings program/failed
	[[ ! -e $HOME/ran ]]
}

@test "a gate does not run a program that the change brings with a first policy" {
	refuses_misc
	git add -A
	commit 'Add the check'
	pull_request base HEAD
	gate 0 check --allow-programs
	[[ ! -e $HOME/starts ]]
}

@test "a gate that allows no programs refuses a change that adds one" {
	commit_policy 'extends: default'
	refuses_misc
	git add -A
	commit 'Add the check'
	pull_request HEAD~ HEAD
	gate 1 check
	findings policy/invalid
}

@test "a push to branches with different rules starts the program once" {
	refuses_misc
	echo 'overrides: [{when: {branch: lax}, rules: {program: warning}}]' >>.commitgate.yaml
	git add -A
	commit 'Add the check'
	git checkout -q -b topic
	commit 'Misc changes'
	git checkout -q main
	tip=$(id topic)
	git branch -q -D topic
	gate 1 hook pre-receive --allow-programs <<<"$ZERO $tip refs/heads/lax"$'\n'"$ZERO $tip refs/heads/strict"
	same "$(cat "$HOME/starts" "$HOME/asked" | wc -l)" 2
}

@test "the program's input and the report are the same for any number of jobs" {
	generated 3000 merges
	answers '{id, findings: [select(.id | startswith("0")) | {message: .id}]}'
	for jobs in 1 4; do
		gate 1 audit --allow-programs --jobs "$jobs" main
		cat "$HOME/out" "$HOME/asked" >"$HOME/seen-$jobs"
	done
	cmp "$HOME/seen-1" "$HOME/seen-4"
	field .summary.failed "$(git rev-list --no-merges main | grep -c ^0)"
}

@test "the example asks for a way back from a migration" {
	example=(--allow-programs --policy "$TOP/policies/examples/program.yaml")
	commit 'Add a column' migrations/1.sql
	gate 1 check HEAD "${example[@]}"
	findings migrations/no-rollback
	commit $'Add a column\n\nRollback: drop it' migrations/2.sql
	gate 0 check HEAD "${example[@]}"
}

@test "an installed hook keeps --allow-programs" {
	refuses_misc
	exits 0 commitgate hook install commit-msg --allow-programs
	exits 1 git commit --allow-empty -m 'Misc changes'
	has "$err$out" vague
	exits 0 git commit --allow-empty -m 'Add a pump'
}
