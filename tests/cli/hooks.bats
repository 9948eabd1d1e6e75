#!/usr/bin/env bats
# Real commits and pushes through the three hooks.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

# Usage: typing TEXT COMMAND... The editor puts the text above git's template.
typing() {
	printf '%s\n' "$1" >"$HOME/typed"
	# shellcheck disable=SC2016
	GIT_EDITOR='f() { cat "$HOME/typed" "$1" >"$1.new" && mv "$1.new" "$1"; }; f' "${@:2}"
}

@test "commit-msg accepts silently, refuses clearly, and keeps the text" {
	policy 'extends: [default, dco]'
	commitgate hook install commit-msg
	exits 0 git commit -q --allow-empty -s -m 'Add a pump'
	same "$out$err" ''
	exits 0 git commit -q --allow-empty -s --fixup HEAD
	exits 1 git commit --allow-empty -m 'A long explanation'
	has "$err" 'git commit --edit --file .git/COMMIT_EDITMSG'
	GIT_EDITOR=true git commit -q --allow-empty -s --edit --file .git/COMMIT_EDITMSG
	same "$(git log -1 --format=%s)" 'A long explanation'
	exits 0 git commit --allow-empty --author "$BO" -m "Theirs" -m "Signed-off-by: $BO"
}

@test "commit-msg cleans up as git does" {
	policy "rules: {whitespace: , blank-line: , pattern: {forbid: 'secret'}}"
	commitgate hook install commit-msg
	echo secret >a
	git add a
	exits 0 typing $'Add a  \r\n# secret' git commit -v
	exits 1 git commit --allow-empty -m 'Add a' -m '# secret'
	exits 0 git -c commit.cleanup=strip commit --allow-empty -m 'Add a' -m '# secret'
	exits 1 typing $'Add a\n\n# secret' git -c core.commentChar=';' commit --allow-empty
	exits 0 typing $'Add a\n; secret' git -c core.commentChar=';' commit --allow-empty
	exits 0 typing 'Add a' git -c core.commentChar=auto commit --allow-empty
}

@test "commit-msg knows merges, staged paths and the branch" {
	policy 'extends: dco' "rules: {skip-ci: {paths: 'docs/**'}}" 'overrides: [{when: {branch: free}, rules: {signoff: off}}]'
	commitgate hook install commit-msg
	git config index.version 4
	git config core.splitIndex true
	git checkout -q -b free
	mkdir docs
	touch docs/a b
	git add docs
	exits 0 git commit -m '[skip ci] Docs'
	git add b
	exits 1 git commit -m '[skip ci] Code'
	git reset -q
	git checkout -q main
	exits 0 git merge --no-ff --no-edit free
	exits 0 git commit --amend --no-edit
	exits 1 git commit --allow-empty -m 'Merge nothing'
}

@test "message passes nothing that git failed to describe" {
	policy 'extends: dco' "rules: {changed-files: {forbidden: '*.pem'}}"
	echo "Add a key$SIGNED" >../message
	gate 0 message ../message
	GIT_AUTHOR_DATE=junk gate 2 message ../message
	has "$err" 'invalid date'
	gate 2 message -C .git "$HOME/message"
	git init -q --bare ../bare.git
	gate 0 message -C ../bare.git "$HOME/message"
	echo junk >.git/index
	gate 2 message ../message
	has "$err" index
}

@test "message reads files as people save them, and standard input" {
	printf '\xef\xbb\xbffix: caf\xc3\xa9\r\n\r\nSigned-off-by: %s' "$ANN" >'my message'
	exits 0 commitgate message 'my message' --policy conventional --policy dco --strict
	gate 1 message - --policy conventional <<<'#7 oops'
	findings conventional/header
	iconv -f UTF-8 -t UTF-16 'my message' >wide
	gate 2 message wide
	has "$err" UTF-16
	gate 2 message missing
	gate 1 message -C / - <<<'WIP'
}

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

@test "pre-push judges every ref, each commit once, and skips deletions" {
	publish
	git push -q origin main:gone
	commitgate hook install --policy dco
	commit "Shared$SIGNED"
	git branch good
	git checkout -q -b bad
	commit oops
	git tag -a -m v1 v1
	exits 1 git push origin good bad :gone
	has "$out" '2 commits: 1 passed, 1 failed'
	exits 1 git push origin v1
	exits 1 git push "$HOME/remote.git" 'bad@{0 seconds ago}:refs/heads/other'
	git notes add -m note
	git tag blob "$(git hash-object -w --stdin <<<a)"
	exits 0 git push origin good :gone refs/notes/commits blob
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

@test "pre-push warns of a fixup, counts the whole branch, and applies each branch's overrides" {
	policy 'extends: default' 'rules: {max-commits: {max: 2}}' "overrides: [{when: {branch: 'release/*'}, rules: {signoff: error}}]"
	publish
	commitgate hook install
	git checkout -q -b topic
	commit One
	commit 'fixup! One'
	exits 1 git push origin topic topic:release/1
	has "$out" '2 commits: 2 failed'
	exits 0 git push origin topic
	has "$out" warning
	commit Three
	exits 1 git push origin topic
	has "$out" 'the branch has 3 commits'
	exits 0 git push origin topic:main
}

@test "pre-push never waits on a terminal, and says when no refs arrived" {
	exits 0 commitgate hook pre-push origin url </dev/null
	has "$err" 'no refs arrived'
	gate 2 hook pre-push origin url <<<'not a ref line'
	commit oops
	PRE_COMMIT_FROM_REF=$(id base) PRE_COMMIT_TO_REF=$(id HEAD) gate 1 hook pre-push --policy dco </dev/null
	field .summary.commits 1
	PRE_COMMIT_LOCAL_BRANCH=refs/heads/main gate 1 hook pre-push --policy dco </dev/null
	field .summary.commits 2
	needs script
	exits 2 timeout 20 script -qec 'commitgate hook pre-push origin url' /dev/null </dev/null
	has "$out" use_stdin
}

@test "pre-receive reads quarantined objects, and the default branch's policy" {
	git init -q --bare '../a:b.git'
	git remote add origin "$HOME/a:b.git"
	commitgate hook install pre-receive -C '../a:b.git'
	commit_policy 'extends: dco'
	exits 0 git push -q origin main
	same "$out$err" ''
	git checkout -q -b topic
	commit_policy 'extends: default'
	exits 0 git push origin topic
	commit Unsigned
	exits 1 git push origin topic
	has "$err" 'no Signed-off-by'
	exits 1 git push origin topic:refs/other/hidden
	git reset -q --hard main
	commit_policy 'extends: nonesuch'
	exits 1 git push origin topic:main
	has "$err" 'breaks the policy'
	exits 0 git push origin main:refs/heads/a topic:refs/heads/b
	exits 1 git push origin topic:main
	exits 0 git push origin :topic
}

@test "install can be repeated, and never loses a hook" {
	commitgate hook install pre-push commit-msg
	commitgate hook install pre-push --strict
	has "$(<.git/hooks/pre-push)" --strict
	echo 'echo mine' >>.git/hooks/commit-msg
	before=$(<.git/hooks/commit-msg)
	exits 2 commitgate hook install commit-msg
	has "$err" 'commitgate message'
	exits 0 commitgate hook uninstall
	same "$(<.git/hooks/commit-msg)" "$before"
	[[ ! -e .git/hooks/pre-push ]]
	exits 2 commitgate hook install pre-psuh
	has "$err" "'pre-push'"
	exits 2 commitgate hook install --policy nonesuch
}

@test "install honours worktrees and core.hooksPath" {
	git worktree add -q --detach ../linked
	commitgate hook install -C ../linked
	[[ -x .git/hooks/pre-push ]]
	mkdir sub
	echo 'extends: dco' >"sub/it's.yaml"
	git config core.hooksPath 'my hooks/git'
	commitgate hook install commit-msg -C sub --policy "it's.yaml"
	[[ -x 'my hooks/git/commit-msg' ]]
	exits 1 git commit --allow-empty -m Unsigned
	exits 0 git commit --allow-empty -s -m Signed
}
