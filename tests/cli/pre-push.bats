#!/usr/bin/env bats
# Real pushes through the pre-push hook.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

@test "pre-push judges a first push to an empty remote, root and all" {
	git init -q --bare ../remote.git
	git remote add origin ../remote.git
	git commit -q --amend --allow-empty -m Unsigned
	commitgate hook install --policy dco
	exits 1 git push origin main
	git commit -q --amend --allow-empty --no-edit -s
	exits 0 git push -q origin main
	same "$out$err" ''
}

@test "pre-push judges every ref, and each commit once" {
	publish
	commitgate hook install --policy dco
	commit "Shared$SIGNED"
	git branch good
	git checkout -q -b bad
	commit oops
	git tag -a -m v1 v1
	exits 1 git push origin good bad
	has "$out" '2 commits: 1 passed, 1 failed'
	exits 1 git push origin v1
	exits 1 git push "$HOME/remote.git" 'bad@{0 seconds ago}:refs/heads/other'
}

@test "pre-push skips deletions, notes and tags of blobs" {
	publish
	git push -q origin main:gone
	commitgate hook install --policy dco
	git notes add -m note
	git tag blob "$(git hash-object -w --stdin <<<a)"
	exits 0 git push origin :gone refs/notes/commits blob
}

@test "pre-push leaves out what the remote has" {
	git checkout -q -b topic
	commit "Mine$SIGNED" a
	git checkout -q main
	publish
	git push -q origin topic
	commit Unsigned b
	git push -q origin main
	commitgate hook install --policy dco
	git symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/stale
	git rebase -q main topic
	exits 0 git push --force origin topic
	exits 0 git push origin main:copy
}

@test "pre-push only warns of a fixup" {
	publish
	commitgate hook install
	git checkout -q -b topic
	commit One
	commit 'fixup! One'
	exits 0 git push origin topic
	has "$out" warning
}

@test "pre-push applies each branch's overrides" {
	policy 'extends: default' "overrides: [{when: {branch: 'release/*'}, rules: {signoff: error}}]"
	publish
	commitgate hook install
	git checkout -q -b topic
	commit One
	commit Two
	exits 1 git push origin topic topic:release/1
	has "$out" '2 commits: 2 failed'
	exits 0 git push origin topic
}

@test "pre-push counts the whole of a topic, and spares the default branch" {
	policy 'rules: {max-commits: {max: 2}}'
	publish
	commitgate hook install
	git checkout -q -b topic
	commit One
	commit Two
	exits 0 git push origin topic
	commit Three
	exits 1 git push origin topic
	has "$out" 'the branch has 3 commits'
	exits 0 git push origin topic:main
}

@test "pre-push refuses what is not a ref line" {
	gate 2 hook pre-push origin url <<<'not a ref line'
	line="HEAD $(id HEAD) refs/heads/main $ZERO"
	gate 2 hook pre-push origin url <<<"$line"$'\r'"$line"
}

@test "pre-push never waits on a terminal" {
	needs script
	exits 2 timeout 20 script -qec 'commitgate hook pre-push origin url' /dev/null </dev/null
	has "$out" use_stdin
}

@test "pre-push is silent when there is nothing to push" {
	publish
	commitgate hook install
	exits 0 git push -q origin main
	same "$out$err" ''
}

@test "pre-push does not pass a push whose refs were kept from it" {
	exits 2 commitgate hook pre-push origin url </dev/null
	has "$err" use_stdin
}

# Origin is a fork that lacks an unsigned commit on each of upstream's main, release/1 and next.
fork_behind_upstream() {
	publish
	git clone -q --bare . ../upstream.git
	git remote add upstream ../upstream.git
	for branch in main release/1 next; do
		commit "Unsigned on $branch"
		git push -q upstream "HEAD:refs/heads/$branch"
	done
	git reset -q --hard base
	commitgate hook install --policy dco
}

@test "pre-push blames no commit of upstream on a fork's contributor" {
	fork_behind_upstream
	for branch in main release/1 next; do
		git checkout -q -b "from-$branch" "upstream/$branch"
		commit "Mine$SIGNED"
		gate 0 check --policy dco
		field .summary.commits 1
		exits 0 git push origin HEAD
	done
	commit Unsigned
	exits 1 git push origin HEAD
}

@test "pre-push lets a fork's main catch up" {
	fork_behind_upstream
	git merge -q --ff-only upstream/main
	gate 0 check --policy dco
	exits 0 git push origin main
}

@test "pre-push judges again what moves from a topic to a branch with other rules" {
	policy 'extends: default' 'overrides: [{when: {branch: main}, rules: {signoff: error}}]'
	publish
	commitgate hook install
	git checkout -q -b topic
	commit Unsigned
	exits 0 git push origin topic
	exits 1 git push origin topic:main
}

@test "pre-push does not measure a long-lived branch, and measures a topic from it" {
	policy 'rules: {max-commits: {max: 3}}'
	publish
	commitgate hook install
	git checkout -q -b release/1
	for n in 1 2 3 4; do
		commit "Release $n"
		exits 0 git push origin release/1
	done
	git checkout -q -b backport
	commit Backport
	exits 0 git push origin backport
	policy 'long-lived: []' 'rules: {max-commits: {max: 3}}'
	exits 1 git push origin backport:release/1
}

@test "pre-push and check measure a stacked branch from the pushed one below" {
	policy 'rules: {max-commits: {max: 3}}'
	publish
	commitgate hook install
	git checkout -q -b lower
	commit One a
	commit Two b
	git checkout -q -b upper
	commit Three c
	commit Four d
	exits 1 git push origin upper
	gate 1 check
	exits 0 git push origin lower upper
	gate 0 check
	git checkout -q -b side lower~1
	commit Five e
	git checkout -q upper
	merge side
	exits 0 git push origin upper
}

@test "pre-push judges a tracked topic on its way to a branch with other rules" {
	policy 'extends: default' "overrides: [{when: {branch: 'release/*'}, rules: {signoff: error}}]"
	publish
	commitgate hook install
	commit Unsigned
	git push -q origin HEAD:refs/heads/topic
	git checkout -q -b mine origin/topic
	exits 1 git push origin mine:release/1
	exits 0 git push origin mine
}

@test "each branch of one push answers to the ticket in its own name" {
	commit_policy 'rules: {issue-reference: {from-branch: true, mode: optional}}'
	publish
	commitgate hook install
	git checkout -q -b PROJ-1
	commit 'Start PROJ-1'
	git checkout -q -b PROJ-2
	commit 'Name no ticket'
	git tag v1
	exits 1 git push origin v1 PROJ-1 PROJ-2
	has "$out" '2 commits: 1 passed, 1 failed'
	git commit -q --amend --allow-empty -m 'Finish PROJ-2'
	exits 0 git push origin PROJ-1 PROJ-2
}

@test "pre-push judges what was pushed as notes on its way to a branch or a tag" {
	publish
	git config --add remote.origin.fetch '+refs/notes/*:refs/remotes/origin/notes/*'
	commitgate hook install --policy dco
	commit Unsigned
	exits 0 git push origin main:refs/notes/x
	same "$(id origin/notes/x)" "$(id main)"
	for ref in heads/main heads/topic tags/v1; do
		exits 1 git push origin "main:refs/$ref"
		has "$out" signoff/missing
	done
}
