#!/usr/bin/env bats
# Real pushes into a server that runs the pre-receive hook.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

# Pushes the dco policy to a new server, and starts a topic. The colon tests the quarantine's path.
server() {
	git init -q --bare '../a:b.git'
	git remote add origin "$HOME/a:b.git"
	commitgate hook install pre-receive -C '../a:b.git'
	commit_policy 'extends: dco'
	exits 0 git push -q origin main
	same "$out$err" ''
	git checkout -q -b topic
}

@test "pre-receive judges quarantined commits by the default branch's policy" {
	server
	commit_policy 'extends: default'
	exits 0 git push origin topic
	commit Unsigned
	exits 1 git push origin topic
	has "$err" 'no Signed-off-by'
}

@test "pre-receive judges refs that are not branches" {
	server
	commit Unsigned
	exits 1 git push origin topic:refs/other/hidden
}

@test "pre-receive keeps a broken policy off the default branch, by any route" {
	server
	commit_policy 'extends: nonesuch'
	exits 1 git push origin topic:main
	has "$err" 'breaks the policy'
	exits 0 git push origin main:refs/heads/a topic:refs/heads/b
	exits 1 git push origin topic:main
}

@test "pre-receive allows a deletion" {
	server
	git push -q origin topic
	exits 0 git push origin :topic
}
