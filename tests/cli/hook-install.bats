#!/usr/bin/env bats
# Installing and removing hooks.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

@test "install can be repeated" {
	commitgate hook install pre-push commit-msg
	commitgate hook install pre-push --strict
	has "$(<.git/hooks/pre-push)" --strict
}

@test "neither install nor uninstall touches a hook that was edited" {
	commitgate hook install pre-push commit-msg
	echo 'echo mine' >>.git/hooks/commit-msg
	before=$(<.git/hooks/commit-msg)
	exits 2 commitgate hook install commit-msg
	has "$err" 'commitgate message'
	exits 0 commitgate hook uninstall
	same "$(<.git/hooks/commit-msg)" "$before"
	[[ ! -e .git/hooks/pre-push ]]
}

@test "install refuses an unknown hook or policy" {
	exits 2 commitgate hook install pre-psuh
	has "$err" "'pre-push'"
	exits 2 commitgate hook install --policy nonesuch
}

@test "install in a linked worktree writes the shared hooks" {
	git worktree add -q --detach ../linked
	commitgate hook install -C ../linked
	[[ -x .git/hooks/pre-push ]]
}

@test "install honours core.hooksPath, and a policy named from a subdirectory" {
	mkdir sub
	echo 'extends: dco' >"sub/it's.yaml"
	git config core.hooksPath 'my hooks/git'
	commitgate hook install commit-msg -C sub --policy "it's.yaml"
	[[ -x 'my hooks/git/commit-msg' ]]
	exits 1 git commit --allow-empty -m Unsigned
	exits 0 git commit --allow-empty -s -m Signed
}
