#!/usr/bin/env bats
# Policies that lie in a submodule.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

# Commits these lines as shared.yaml in the organisation's repository.
release() {
	printf '%s\n' "$@" >"$HOME/org/shared.yaml"
	git -C "$HOME/org" add -A
	git -C "$HOME/org" commit -q -m Release
}

# The submodule, whose name is not its path, requires a sign-off.
add_submodule() {
	git config --global protocol.file.allow always
	git init -q "$HOME/org"
	echo 'extends: dco' >"$HOME/org/inner.yaml"
	release 'extends: inner.yaml'
	git submodule -q add --name shared "$HOME/org" tools/org
	commit_policy "${1:-extends: tools/org/shared.yaml}"
}

# Commits, with no sign-off, a move of the pin to these lines.
move_pin() {
	release "$@"
	git -C tools/org pull -q
	git add tools/org
	commit 'Move the pin'
	pull_request HEAD~ HEAD
}

@test "a gate reads a submodule at the commit that the base pins" {
	add_submodule
	move_pin 'extends: default'
	gate 1 check
	findings signoff/missing
}

@test "a change that pins a broken policy is refused" {
	add_submodule
	move_pin 'extends: nothing'
	gate 1 check
	findings signoff/missing policy/invalid
}

@test "a submodule need not be checked out" {
	add_submodule
	git submodule -q deinit tools/org
	commit Unsigned
	gate 1 check HEAD
	findings signoff/missing
	pull_request HEAD~ HEAD
	gate 1 check
	findings signoff/missing
}

@test "a change cannot put its own files in the submodule's place" {
	add_submodule
	git rm -q tools/org
	mkdir -p tools/org
	echo 'extends: default' >tools/org/shared.yaml
	git add -A
	commit 'Replace it'
	pull_request HEAD~ HEAD
	gate 1 check
	findings signoff/missing
}

@test "a submodule that was not fetched is exit 2, even for a change that stops using it" {
	add_submodule
	publish
	enter_clone --no-recurse-submodules
	gate 2 check HEAD
	has "$err" "the submodule 'tools/org' lacks commit $(id HEAD:tools/org)"
	commit_policy 'extends: default'
	pull_request HEAD~ HEAD
	gate 2 check
	field .error.code missing-submodule
}

@test "a server reads a submodule from a mirror under modules" {
	add_submodule
	publish
	git clone -q --mirror "$HOME/org" "$HOME/remote.git/modules/shared"
	commitgate -C ../remote.git hook install pre-receive
	commit "Signed$SIGNED"
	exits 0 git push origin main
	commit Unsigned
	exits 1 git push origin main
	has "$err" signoff/missing
}

@test "a base policy in a submodule is read at the commit that the base pins" {
	add_submodule 'rules: {no-wip: error}'
	move_pin 'extends: default'
	gate 1 check --base-policy tools/org/shared.yaml
	findings signoff/missing
}

@test "a base policy in a submodule cannot extend a file of the repository" {
	add_submodule 'rules: {no-wip: error}'
	move_pin 'extends: ../../.commitgate.yaml'
	commit Next
	pull_request HEAD~ HEAD
	gate 2 check --base-policy tools/org/shared.yaml
	field .error.code untrusted-base-policy
}
