#!/usr/bin/env bats
# Waivers and baselines.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

@test "a waiver excuses its rules, and is reported once it excuses nothing" {
	commit 'WIP a'
	commit Unsigned
	policy 'extends: [default, dco]' 'waivers:' "- {commit: $(id HEAD | cut -c1-12 | tr a-f A-F), reason: Agreed.}" \
		"- {commit: $(id HEAD~1), rules: [signoff], reason: Too.}" "- {commit: $(id base), reason: Stale.}" '- {commit: 1234567, reason: Gone.}'
	gate 1 audit
	findings no-wip/wip waivers/unused waivers/unused
	field '.commits[0] | [.status, .reason, .waivers[0].rule]' '["waived","Agreed.","signoff"]'
	gate 0 audit HEAD~1..HEAD
	findings
}

@test "a baseline excuses old findings only" {
	commit One
	commit 'WIP two'
	policy 'extends: [default, dco]'
	gate 0 audit --write-baseline known
	field .summary.waived 2
	same "$(<known)" "$(echo 'commitgate-baseline 1' && printf '%s\n' "$(id HEAD~1) signoff missing" "$(id HEAD) "{'signoff missing','no-wip wip'} | LC_ALL=C sort)"
	{ printf '\xef\xbb\xbf' && sed 's/.*/ \U& \r/' known; } >saved
	gate 0 audit --baseline saved
	commit Three
	gate 1 audit --baseline known
	field '[.summary.failed, .summary.waived]' '[1,2]'
	gate 0 audit HEAD~1.. --write-baseline known
	gate 0 audit --baseline known
}

@test "a bad baseline is an error" {
	gate 2 audit --baseline missing
	echo 'commitgate-baseline 2' >newer
	gate 2 audit --baseline newer
	has "$err" 'newer commitgate'
	printf 'commitgate-baseline 1\n<<<<<<< ours\n' >conflict
	gate 2 audit --baseline conflict
	has "$err" conflict:2
	printf 'commitgate-baseline 1\r%s a b\r' "$ZERO" >old-mac
	gate 2 audit --baseline old-mac
}

@test "no other file is replaced by a baseline" {
	echo precious >notes
	gate 2 audit --write-baseline notes
	same "$(<notes)" precious
}
