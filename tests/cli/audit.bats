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

@test "a person is totalled under their usual name, most failed commits first" {
	for _ in 1 2; do author=$BO commit Unsigned; done
	author='bo <BO@example.test>' commit Unsigned
	commit "WIP: fixup! $(printf 'x%.0s' {1..80})"
	gate 1 audit --policy default --policy dco
	field '[.totals.author[] | .name, .failed]' '["Bo Test",3,"Ann Test",1]'
	field '[.people[] | .name, .remediable]' '["Bo Test",3,"Ann Test",1]'
}

@test "a range in which every commit is exempt says that nothing was judged" {
	git checkout -q -b side
	commit Unsigned
	git checkout -q main
	merge side
	exits 0 commitgate audit --policy dco --first-parent base..HEAD
	has "$out" 'nothing was judged'
	gate 2 audit --policy dco --first-parent base..HEAD --fail-on-empty
	field .error.code empty-range
	gate 1 audit --policy dco base..HEAD --fail-on-empty
}

@test "--author narrows an audit to one person, under any of their names" {
	echo "$BO <bo@old.test>" >.mailmap
	author=$BO commit Unsigned
	author='bo <BO@example.test>' commit Unsigned
	author='Robert <bo@old.test>' commit Unsigned
	for person in 'bo test' bo@example.test "$BO" Robert bo@old.test; do
		gate 1 audit --policy dco --author "$person"
		field '[.summary.commits, .totals.author[].name]' '[3,"Bo Test"]'
	done
	exits 0 commitgate audit --policy dco --author 'Ann Test'
	has "$out" 'only by: Ann Test'
}

@test "--author refuses a name that nobody has" {
	gate 2 audit --author Ann
	field .error.code empty-range
}

# Ann's signed squash hides an unsigned commit of Bo's and one of Cy's.
hidden_sources() {
	git checkout -q --detach
	author=$BO commit 'Try a valve' valve
	author='Cy Test <cy@example.test>' commit 'Try again' valve
	git update-ref refs/pull/1/head HEAD
	git checkout -q main
	git checkout -q refs/pull/1/head valve
	committer=$GITHUB commit "Add a valve (#1)$SIGNED"
}

@test "the authors of source commits are people to chase, and their commands settle it" {
	hidden_sources
	gate 1 audit --policy dco --sources --author cy@example.test
	field '[.commits[].findings[].source_commit.author.name]' '["Cy Test"]'
	gate 1 audit --policy dco --sources
	field '[.people[].name]' '["Bo Test","Cy Test"]'
	exits 1 commitgate audit --policy dco --sources --format markdown
	has "$out" '### Cy Test'
	for who in Bo Cy; do
		GIT_AUTHOR_NAME="$who Test" GIT_AUTHOR_EMAIL=${who,,}@example.test bash -c "$(grep -e "--author ${who,,}@" <<<"$out")"
	done
	gate 0 audit --policy dco --sources
}

@test "a waiver of a source commit excuses only that one" {
	hidden_sources
	policy 'extends: dco' "waivers: [{commit: $(id refs/pull/1/head), reason: Agreed., approved-by: Legal}]"
	gate 1 audit --sources
	field '[(.commits[] | .findings[], .waivers[] | .source_commit.author.name, .approved_by), .findings]' '["Bo Test",null,"Cy Test","Legal",[]]'
	exits 1 commitgate audit --sources
	has "$out" 'Agreed. (approved by Legal)'
}

@test "a waiver of a locked rule is refused with a reason" {
	commit Unsigned
	printf 'extends: dco\nlocked: [signoff]\n' >../base.yaml
	policy "waivers: [{commit: $(id HEAD), reason: Agreed.}]"
	gate 1 audit --base-policy ../base.yaml
	findings signoff/missing
	has "$out" 'which the base policy locks'
}

@test "a co-author's missing sign-off is theirs to give" {
	policy 'rules: {signoff: {co-authors: true}}'
	commit "Add a pump$SIGNED"$'\n'"Co-authored-by: $BO"
	gate 0 audit --author ann@example.test
	gate 1 audit
	field '[.people[].name]' '["Bo Test"]'
	GIT_AUTHOR_NAME='Bo Test' GIT_AUTHOR_EMAIL=bo@example.test bash -c "$(jq -r '.people[0].command' <<<"$out")"
	gate 0 audit
}

@test "a person's command is offered only where it would settle something" {
	author='Ann Test <ann@old.test>' committer=$BO commit "Add a pump$SIGNED"
	gate 0 audit --policy dco
	field '[.people[] | .warnings, .command]' '[1,null]'
	gate 1 audit --policy dco --strict
	GIT_AUTHOR_EMAIL=ann@old.test bash -c "$(jq -r '.people[0].command' <<<"$out")"
	gate 0 audit --policy dco --strict
}
