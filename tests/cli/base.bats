#!/usr/bin/env bats
# Which base `check` takes when it is given no revisions.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

# A published main, and a published dev that is two unsigned commits ahead of it.
side_branch() {
	publish
	git checkout -q --detach
	commit One
	commit Two
	git push -q origin HEAD:refs/heads/dev
}

# Usage: selects COUNT [FLAG...]
selects() {
	gate 0 check "${@:2}"
	field .summary.commits "$1"
}

@test "the base is the branch that this one tracks under another name" {
	side_branch
	git checkout -q -b backport origin/dev
	commit Three
	selects 1
	field .range.chosen_by upstream
	git push -q -u origin backport
	selects 3
}

@test "--base comes before --branch, and that before the tracked branch" {
	side_branch
	git checkout -q -b backport origin/dev
	commit Three
	selects 3 --branch main
	selects 2 --branch main --base HEAD~2
	git branch -q --unset-upstream
	selects 1 --branch dev
}

@test "--branch is no base if it names this branch, or none" {
	side_branch
	git checkout -q -b topic
	selects 2 --branch topic
	selects 2 --branch nonesuch
}

@test "--branch means the same branch however it is spelt" {
	policy 'overrides: [{when: {branch: main}, rules: {signoff: error}}]'
	publish
	commit Unsigned
	for name in refs/heads/main origin/main refs/remotes/origin/main ''; do
		gate 1 check HEAD --branch "$name"
		findings signoff/missing
	done
}

@test "--base refuses an unknown revision, and a second range" {
	gate 2 check --base nonesuch
	field .error.code unknown-revision
	gate 2 check --base base HEAD
	field .error.code usage
}

@test "a topic is measured from the long-lived branch that it starts from" {
	side_branch
	git push -q origin HEAD:refs/heads/stable-1
	git checkout -q -b topic
	commit Three
	selects 1
	policy 'extends: default' 'long-lived: [other]'
	selects 3
}

@test "on a long-lived branch, the unpushed commits are judged without branch rules" {
	side_branch
	policy 'rules: {max-commits: {max: 1}}'
	git checkout -q -b develop
	selects 2
	git push -q origin develop
	commit Three
	selects 1
}

@test "an unpublished branch with a long-lived name hides nothing" {
	side_branch
	git branch maint-copy
	git checkout -q -b topic
	selects 2
}
