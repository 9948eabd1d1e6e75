#!/usr/bin/env bats
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

@test "totals add up" {
	generated 3000 merges
	gate 1 audit --policy default --policy dco
	# shellcheck disable=SC2016
	field '.summary as $s | [$s.passed + $s.failed + $s.exempt + $s.waived,
		(.totals | (.author, .kind, .month) | map(.commits) | add), (.totals[] | map(.errors) | add - $s.errors)]' '[3000,3000,3000,3000,0,0,0,0,0]'
	exits 1 commitgate audit --policy dco
	has "$out" 'by author (12 of'
}

@test "totals follow the mailmap and tags" {
	echo "$ANN <a@old.test>" >.mailmap
	author='a <a@old.test>' commit '[Doc][ci] One'
	commit '[doc] Two'
	gate 0 audit
	field '[.totals.author[], .totals.tag[] | .name, .commits]' '["Ann Test",3,"doc",2,"(none)",1,"ci",1]'
}

@test "--since-tag starts after the previous tag" {
	gate 2 audit --since-tag
	commit 'old one'
	commit 'old two'
	git tag -a -m v1 v1
	commit 'fix: a'
	git checkout -q --detach
	gate 0 audit --since-tag --all
	field '[.commits[].title, .range.description, .range.base_is_ancestor]' '["fix: a","v1..HEAD",true]'
	git tag v2
	gate 0 audit --since-tag
	field .summary.commits 1
}

@test "the header says when the base is not an ancestor" {
	git checkout -q -b release
	commit Backport
	git checkout -q main
	commit One
	exits 0 commitgate audit release..main
	has "$out" 'not an ancestor'
	has "$out" 'digest: '
	gate 0 audit release..main --first-parent
	field .range.base_is_ancestor false
}

@test "--since looks past a backdated commit, in any time zone" {
	clock=1800000000
	commit New
	clock=1000000000
	commit Backdated
	clock=1800000100
	commit Newer
	TZ=Asia/Tokyo gate 0 audit --since 2027-01-15 --all
	field '[.commits[].title]' '["Newer","New"]'
	gate 0 audit --since '200 years ago'
	field .summary.commits 4
	gate 2 audit --since 01/02/2027
}

@test "a rule can start at a commit, or in an audit at a date" {
	commit Old
	clock=1800000000
	commit First
	git tag start
	commit Second
	for start in start 2027-01-01; do
		policy 'extends: dco' "overrides: [{when: {before: $start}, rules: {signoff: off}}]"
		gate 1 audit
		field '[.summary.exempt, .commits[].title]' '[2,"Second","First"]'
	done
	clock=1000000000
	commit Backdated
	gate 1 check HEAD
	policy 'extends: dco' 'overrides: [{when: {before: 2027-13-01}, rules: {signoff: off}}]'
	gate 2 audit
}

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

@test "a bad baseline is an error, and no other file is replaced by one" {
	gate 2 audit --baseline missing
	echo 'commitgate-baseline 2' >newer
	gate 2 audit --baseline newer
	has "$err" 'newer commitgate'
	printf 'commitgate-baseline 1\n<<<<<<< ours\n' >conflict
	gate 2 audit --baseline conflict
	has "$err" conflict:2
	printf 'commitgate-baseline 1\r%s a b\r' "$ZERO" >old-mac
	gate 2 audit --baseline old-mac
	echo precious >notes
	gate 2 audit --write-baseline notes
	same "$(<notes)" precious
}

@test "--sources looks behind squashes" {
	git checkout -q --detach
	commit Hidden
	hidden=$(id HEAD)
	commit "Signed$SIGNED"
	git update-ref refs/pull/1/head HEAD
	git checkout -q main
	committer=$GITHUB commit "Add one (#1)$SIGNED"
	git checkout -q --detach
	commit "WIP$SIGNED"
	git update-ref refs/remotes/origin/merge-requests/2/head HEAD
	git checkout -q main
	commit $'Add two\n\nSee merge request a/b!2'
	committer=$GITHUB commit "Add three (#3)$SIGNED"
	gate 1 audit --sources --policy default --policy dco
	findings signoff/missing signoff/unsigned-source
	field '[.commits[].sources | .signed_at_source, .unsigned[]]' "[true,false,\"$hidden\"]"
	field .sources '{"squashes":3,"without_ref":1,"hiding_unsigned":1,"signed_at_source":1}'
	exits 1 commitgate audit --sources --policy dco
	has "$out" 'Signed at source'
	has "$out" 'git fetch origin'
	lacks "$out" rebase
	gate 2 audit --sources
	policy 'extends: [default, dco]' 'overrides: [{when: {before: HEAD}, rules: {signoff: off}}]'
	gate 0 audit --sources
}

@test "requests that share a commit each report it, until its author remediates it" {
	git checkout -q --detach
	commit Hidden
	git update-ref refs/pull/1/head HEAD
	commit "More$SIGNED"
	git update-ref refs/pull/2/head HEAD
	git checkout -q main
	committer=$GITHUB commit "Add one (#1)$SIGNED"
	committer=$GITHUB commit "Add two (#2)$SIGNED"
	gate 1 audit --sources --policy dco
	findings signoff/unsigned-source signoff/unsigned-source
	field '[.commits[].sources.commits]' '[2,1]'
	commit "$(commitgate remediate refs/pull/1/head)"
	gate 0 audit --sources --policy dco
}

@test "a long audit shows progress on a terminal only" {
	needs script
	generated 9000 linear
	exits 0 commitgate audit
	same "$err" ''
	exits 0 script -qec 'commitgate audit >/dev/null' /dev/null </dev/null
	has "$out" 'Judging commits'
}
