#!/usr/bin/env bats
# Repositories of every shape, and those that hide part of their history.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

@test "a shallow clone that hides part of the range is an error" {
	publish
	git checkout -q -b topic
	commit oops
	commit "fix: mend pump$SIGNED"
	git push -q origin topic
	enter_clone --depth 1 --no-single-branch
	gate 2 check origin/main..origin/topic --policy dco
	field .error.code incomplete-history
	has "$err" 'git fetch --unshallow'
	gate 2 audit origin/topic
	gate 0 check origin/topic --policy dco
	git worktree add -q ../linked origin/topic
	gate 2 check -C ../linked origin/main..HEAD
	field .error.code incomplete-history
}

@test "a shallow clone that holds the whole range is checked" {
	commit One
	commit Two
	publish
	git checkout -q -b topic
	commit Three
	commit Four
	git push -q origin topic
	enter_clone --depth 1
	git fetch -q --depth 2 origin topic
	gate 0 check origin/main..FETCH_HEAD
	field .summary.commits 2
}

@test "a shallow base does not make old commits look new" {
	commit One
	commit Two
	git branch topic
	commit Three
	commit Four
	publish
	git checkout -q topic
	commit Five
	git push -q origin topic
	enter_clone --single-branch --branch topic
	git fetch -q --depth 1 origin main
	gate 2 check FETCH_HEAD..HEAD
	field .error.code incomplete-history
}

@test "bare, linked, shared, partial and sparse repositories work" {
	commit One docs/a
	commit Two src/b
	publish
	git worktree add -q --detach ../linked
	git clone -q --shared . ../shared
	git clone -q --shared ../shared ../twice
	echo ../../../work/.git/objects >../shared/.git/objects/info/alternates
	git clone -q --filter=tree:0 "file://$HOME/remote.git" ../treeless
	git clone -q --filter=blob:none --sparse "file://$HOME/remote.git" ../sparse
	for place in ../remote.git ../linked ../shared ../twice ../treeless ../sparse docs .git; do
		gate 0 audit -C "$place"
		field .summary.commits 3
	done
}

@test "a rule that needs a tree that was not fetched is exit 2" {
	commit '[skip ci] One' docs/a
	commit Two src/b
	publish
	enter_clone --filter=tree:0
	policy "rules: {skip-ci: {paths: 'docs/**'}}"
	gate 2 check HEAD~1
	field .error.code object-not-fetched
	gate 0 check HEAD
}

@test "odd author lines are judged, not fatal" {
	printf 'author nobody\ncommitter nobody\n\nOne\n' | raw_commit
	printf 'committer <> x\n\nTwo\n' | raw_commit
	printf 'author Ann Test <> -5 +9999\ncommitter %s 1 +0000\n\nThree' "$ANN" | raw_commit
	gate 1 check HEAD~3..HEAD --policy dco
	field .summary.failed 3
}

@test "replace refs, grafts and old dates hide nothing" {
	commit "Signed$SIGNED"
	good=$(id HEAD)
	git reset -q --hard base
	clock=1000000000
	commit Unsigned
	commit "Later$SIGNED"
	git replace HEAD~1 "$good"
	echo "$(id HEAD) $(id base)" >.git/info/grafts
	gate 1 check base..HEAD --policy dco
	field '.commits[].title' Unsigned
}
