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
	has "$err" "Delete its line for 'commitgate message'"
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

# Usage: their_hook NAME LINE...
their_hook() {
	printf '%s\n' '#!/bin/sh' "${@:2}" >".git/hooks/$1"
	chmod +x ".git/hooks/$1"
}

@test "install chains to a hook that is there, and both get the ref lines" {
	publish
	# shellcheck disable=SC2016
	their_hook pre-push '{ echo "$1"; cat; } >"$HOME/seen"'
	commitgate hook install --policy dco
	commitgate hook install --policy dco
	commit Unsigned
	exits 1 git push origin main
	[[ ! -e $HOME/seen ]]
	git commit -q --amend --allow-empty --no-edit -s
	exits 0 git push origin main
	same "$(<"$HOME/seen")" "origin
refs/heads/main $(id HEAD) refs/heads/main $(id base)"
}

@test "a chained hook can still refuse, and uninstall puts it back" {
	publish
	their_hook pre-push 'exit 1'
	before=$(<.git/hooks/pre-push)
	commitgate hook install
	commit One
	exits 1 git push origin main
	commitgate hook uninstall
	same "$(<.git/hooks/pre-push)" "$before"
	[[ -x .git/hooks/pre-push && ! -e .git/hooks/pre-push.chained ]]
}

@test "a chained script still sees its own name, and may change the message first" {
	# shellcheck disable=SC2016
	their_hook commit-msg '[ "$(basename "$0")" = commit-msg ] || exit 0' "printf '\nSigned-off-by: $ANN\n' >>\"\$1\""
	commitgate hook install commit-msg --policy dco
	exits 0 git commit --allow-empty -m 'Add a pump'
}

@test "install never overwrites a hook that it chained before" {
	their_hook pre-push 'echo first'
	commitgate hook install
	their_hook pre-push 'echo second'
	exits 2 commitgate hook install
	has "$(cat .git/hooks/pre-push.chained .git/hooks/pre-push | tr -d '\n')" 'first#!/bin/shecho second'
}

@test "Git LFS uploads its object through the installed hook" {
	needs git-lfs
	publish
	git lfs install --local
	commitgate hook install
	git lfs track '*.bin'
	git add .gitattributes
	commit 'Add a large file' large.bin
	git config lfs.url "file://$HOME/remote.git"
	exits 0 git push origin main
	same "$(find ../remote.git/lfs/objects -type f -exec cat {} +)" "$(<large.bin)"
}

# Usage: installs_where_git_looks. Fails unless git runs the commit-msg hook that is installed.
installs_where_git_looks() {
	commitgate hook install commit-msg --policy dco
	exits 1 git commit --allow-empty -m Unsigned
	has "$err" 'no Signed-off-by'
	commitgate hook uninstall
}

@test "install finds core.hooksPath wherever git does" {
	printf '[core]\nhooksPath = %s\n' "$HOME/included" >"$HOME/hooks.config"
	printf '[include]\npath = %s\n' .gitconfig hooks.config >"$HOME/other.config"
	GIT_CONFIG_GLOBAL=$HOME/other.config installs_where_git_looks
	git remote add origin https://example.test/pump.git
	git config --global 'includeIf.hasconfig:remote.*.url:https://example.test/**.path' hooks.config
	installs_where_git_looks
	git config extensions.worktreeConfig true
	git config --worktree core.hooksPath of-this-tree
	installs_where_git_looks
	[[ -d $HOME/included && -d of-this-tree ]]
}

@test "install follows an optional core.hooksPath as git does, whether or not it exists" {
	git config core.hooksPath ":(optional)$HOME/optional"
	installs_where_git_looks
	mkdir -p "$HOME/optional"
	installs_where_git_looks
}

@test "a relative core.hooksPath starts from the git directory for pre-receive" {
	git clone -q . ../server
	git -C ../server config core.hooksPath own-hooks
	commitgate hook install pre-receive -C ../server --policy dco
	commit Unsigned
	exits 1 git push ../server main:topic
	has "$err" 'no Signed-off-by'
}

@test "the hook commands refuse flags that they would ignore" {
	for words in 'install --all' 'install commit-msg --baseline known' 'install --fix' 'uninstall --strict' 'pre-push --fix'; do
		read -ra words <<<"$words"
		exits 2 commitgate hook "${words[@]}" <<<''
		has "$err" 'does not take --'
	done
	[[ ! -e .git/hooks/pre-push ]]
}

# Does what 'pre-commit install' does: keeps another's hook as NAME.legacy, and runs that first.
install_pre_commit() {
	[[ ! -e .git/hooks/pre-push ]] || grep -q 'by pre-commit' .git/hooks/pre-push || mv .git/hooks/pre-push{,.legacy}
	# shellcheck disable=SC2016
	their_hook pre-push '# File generated by pre-commit' '[ -z "$IN_LEGACY" ] || exit 1' \
		'[ ! -x "$0.legacy" ] || IN_LEGACY=1 "$0.legacy" "$@"'
}

# Usage: pushes_reach LINES. A bad push is refused, and a good one shows the first hook that many lines.
pushes_reach() {
	: >"$HOME/seen"
	commit Unsigned
	exits 1 git push origin main
	git commit -q --amend --allow-empty --no-edit -s
	exits 0 git push origin main
	same "$(grep -c . "$HOME/seen")" "$1"
}

@test "a chained hook still runs once pre-commit has moved ours, and uninstall finds ours there" {
	publish
	# shellcheck disable=SC2016
	their_hook pre-push 'cat >>"$HOME/seen"'
	commitgate hook install --policy dco
	install_pre_commit
	pushes_reach 1
	commitgate hook uninstall
	has "$(<.git/hooks/pre-push.legacy)" seen
}

@test "a hook that pre-commit keeps outlives our install and its next one" {
	publish
	# shellcheck disable=SC2016
	their_hook pre-push 'cat >>"$HOME/seen"'
	install_pre_commit
	commitgate hook install --policy dco
	install_pre_commit
	pushes_reach 1
}

@test "pre-commit is not run from inside itself" {
	publish
	install_pre_commit
	commitgate hook install --policy dco
	install_pre_commit
	pushes_reach 0
	commitgate hook uninstall
	commit Unsigned
	exits 0 git push origin main
}

@test "a chained link can still find the files beside its script" {
	mkdir tools
	echo 'exit 0' >tools/library.sh
	# shellcheck disable=SC2016
	printf '%s\n' '#!/bin/sh' '. "$(dirname "$(readlink -f "$0")")/library.sh"' >tools/hook
	chmod +x tools/hook
	ln -s ../../tools/hook .git/hooks/commit-msg
	commitgate hook install commit-msg
	exits 0 git commit --allow-empty -m 'Add a pump'
}

@test "install says how to keep a hook that husky will overwrite" {
	git config core.hooksPath .husky/_
	exits 0 commitgate hook install
	has "$err" '.husky/pre-push instead: commitgate hook pre-push'
}

@test "a hook heeds its flags under POSIXLY_CORRECT" {
	publish
	commitgate hook install --policy dco
	commit Unsigned
	POSIXLY_CORRECT=1 exits 1 git push origin main
	has "$out" signoff/missing
}

@test "install refuses an empty name for a file" {
	exits 2 commitgate hook install --baseline ''
	has "$err" 'its value is empty'
}
