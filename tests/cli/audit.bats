#!/usr/bin/env bats
# Ranges and totals of an audit.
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

@test "a long audit shows progress on a terminal only" {
	needs script
	generated 9000 linear
	exits 0 commitgate audit
	same "$err" ''
	exits 0 script -qec 'commitgate audit >/dev/null' /dev/null </dev/null
	has "$out" 'Judging commits'
}
