#!/usr/bin/env bats
# The commit-msg hook, and the `message` command behind it.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

# Usage: typing TEXT COMMAND... The editor puts the text above git's template.
typing() {
	printf '%s\n' "$1" >"$HOME/typed"
	# shellcheck disable=SC2016
	GIT_EDITOR='f() { cat "$HOME/typed" "$1" >"$1.new" && mv "$1.new" "$1"; }; f' "${@:2}"
}

@test "commit-msg accepts silently" {
	policy 'extends: [default, dco]'
	commitgate hook install commit-msg
	exits 0 git commit -q --allow-empty -s -m 'Add a pump'
	same "$out$err" ''
	exits 0 git commit -q --allow-empty -s --fixup HEAD
}

@test "commit-msg says how to get a refused message back" {
	policy 'extends: dco'
	commitgate hook install commit-msg
	exits 1 git commit --allow-empty -m 'A long explanation'
	has "$err" 'git commit --edit --file .git/COMMIT_EDITMSG'
	GIT_EDITOR=true git commit -q --allow-empty -s --edit --file .git/COMMIT_EDITMSG
	same "$(git log -1 --format=%s)" 'A long explanation'
}

@test "commit-msg knows the author" {
	policy 'extends: dco'
	commitgate hook install commit-msg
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

@test "commit-msg knows the staged paths, in any form of index" {
	policy "rules: {skip-ci: {paths: 'docs/**'}}"
	commitgate hook install commit-msg
	git config index.version 4
	git config core.splitIndex true
	mkdir docs
	touch docs/a b
	git add docs
	exits 0 git commit -m '[skip ci] Docs'
	git add b
	exits 1 git commit -m '[skip ci] Code'
}

@test "commit-msg knows the branch" {
	policy 'extends: dco' 'overrides: [{when: {branch: free}, rules: {signoff: off}}]'
	commitgate hook install commit-msg
	exits 1 git commit --allow-empty -m Unsigned
	git checkout -q -b free
	exits 0 git commit --allow-empty -m Unsigned
}

@test "commit-msg knows a real merge" {
	policy 'extends: dco'
	commitgate hook install commit-msg
	git checkout -q -b topic
	commit One a
	git checkout -q main
	exits 0 git merge --no-ff --no-edit topic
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

@test "message reads a file with a byte order mark and CRLF" {
	printf '\xef\xbb\xbffix: caf\xc3\xa9\r\n\r\nSigned-off-by: %s' "$ANN" >'my message'
	exits 0 commitgate message 'my message' --policy conventional --policy dco --strict
}

@test "message refuses a file that is missing or in UTF-16" {
	gate 2 message missing
	iconv -f UTF-8 -t UTF-16 <<<'Add a pump' >wide
	gate 2 message wide
	has "$err" UTF-16
}

@test "message reads standard input, even outside a repository" {
	gate 1 message - --policy conventional <<<'#7 oops'
	findings conventional/header
	gate 1 message -C / - <<<'WIP'
}

@test "commit-msg judges an amend by all that the commit will change" {
	policy "rules: {skip-ci: {paths: 'docs/**'}}"
	commitgate hook install commit-msg
	commit 'Add code' pump.c
	unset GIT_AUTHOR_DATE GIT_COMMITTER_DATE
	mkdir docs
	touch docs/pump
	git add docs
	exits 1 git commit --amend -m 'Add code [skip ci]'
	has "$err" pump.c
	exits 0 git commit -m 'Add docs [skip ci]'
}

@test "commit-msg lets a rewording keep its exemption by path" {
	policy 'extends: dco' "overrides: [{when: {paths: 'docs/**'}, rules: {signoff: off}}]"
	git checkout -q --orphan docs
	commit 'Add docs' docs/pump
	commitgate hook install commit-msg
	exits 0 git commit --amend -m 'In the same second'
	unset GIT_AUTHOR_DATE GIT_COMMITTER_DATE
	exits 0 git commit --amend -m Later
	exits 0 git commit --amend --reset-author -m 'With a new date'
}

SCISSORS='# ------------------------ >8 ------------------------'

@test "commit-msg cuts at a scissors line only where git does" {
	policy 'extends: dco'
	commitgate hook install commit-msg
	printf '%s\n' 'Add a pump' '' "$SCISSORS" "Signed-off-by: $ANN" >../message
	exits 1 git -c commit.verbose=true commit --allow-empty -F ../message
	GIT_EDITOR=true exits 1 git -c commit.cleanup=scissors commit --allow-empty -e -F ../message
	GIT_EDITOR=true exits 0 git commit --allow-empty -e -F ../message
	exits 0 git commit --allow-empty -F ../message
	gate 0 check HEAD HEAD~1
}

@test "commit-msg takes the comment character that git does" {
	policy "rules: {pattern: {forbid: 'secret'}}"
	commitgate hook install commit-msg
	git config core.commentString '//'
	git config core.commentChar ';'
	exits 0 typing $'Add a\n\n; secret' git commit --allow-empty
	exits 1 typing $'Add a\n\n// secret' git commit --allow-empty
}
