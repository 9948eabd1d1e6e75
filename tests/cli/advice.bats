#!/usr/bin/env bats
# The command that a report offers is safe, and works.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

@test "advice rewrites only the commits above a merge, and works" {
	git checkout -q -b topic
	for n in {1..6}; do commit "Change $n$SIGNED" a; done
	git checkout -q main
	commit "Other$SIGNED" b
	git checkout -q topic
	merge main
	commit Seven a
	commit Eight a
	gate 1 check --policy dco
	field '.advice[].command' "git rebase --signoff $(id HEAD~2 | cut -c1-12)"
	sh -c "$(jq -r '.advice[].command' <<<"$out")"
	gate 0 check --policy dco
}

# One unsigned commit on a topic, above a published main.
unsigned_topic() {
	publish
	git checkout -q -b topic
	commit Unsigned a
}

# Usage: no_rewrite REASON
no_rewrite() {
	gate 1 check --policy dco
	has "$out" "$1"
	lacks "$out" 'git rebase'
}

@test "advice amends the last commit" {
	unsigned_topic
	gate 1 check --policy dco
	has "$out" 'git commit --amend'
}

@test "advice rewrites nothing that is published" {
	unsigned_topic
	git push -q origin topic
	no_rewrite 'published history'
}

@test "advice rewrites nobody else's commit" {
	unsigned_topic
	author=$BO commit "Theirs$SIGNED" a
	no_rewrite "other people's"
}

@test "advice across a merge is a remediation, which works and leaves staged files alone" {
	unsigned_topic
	git checkout -q main
	commit "Other$SIGNED" b
	git checkout -q topic
	merge main
	no_rewrite 'cross a merge'
	echo staged >c
	git add c
	sh -c "$(jq -r '.advice[].command // empty' <<<"$out")"
	gate 0 check --policy dco
	same "$(git diff --cached --name-only)" c
}
