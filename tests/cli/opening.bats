#!/usr/bin/env bats
# Whatever git opens is opened, with git's idea of its work tree and its settings.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

# A policy that only the work tree has, and a commit that fails it.
local_policy_and_offence() {
	policy 'extends: dco'
	commit Unsigned src/a
}

# Runs commitgate where there is no git.
without_git() {
	PATH=/nonexistent "$BUILD/commitgate" "$@" --format json
}

@test "a SHA-256 repository is audited" {
	use_formats sha256 "$GIT_DEFAULT_REF_FORMAT"
	policy 'extends: dco' "rules: {changed-files: {forbidden: '*.pem'}, commit-reference: }"
	git tag -a -m v1 v1
	commit "Add a key$SIGNED" keys/a.pem
	git gc -q
	commit "Follow up"$'\n\n'"Fixes: $(git rev-parse --short=12 HEAD) (\"Add a key\")"
	gate 1 audit v1..main
	findings signoff/missing changed-files/forbidden
	field '.commits[].id' "$(git rev-list v1..main)"
}

@test "extensions that git knows are no obstacle" {
	old_formats
	local_policy_and_offence
	git config core.repositoryFormatVersion 1
	for setting in objectFormat=sha1 noop-v1=true worktreeConfig=true preciousObjects=true refStorage=files submodulePathConfig=true; do
		cp .git/config "$HOME/config"
		git config "extensions.${setting%=*}" "${setting#*=}"
		if git rev-parse HEAD; then
			gate 1 check base..HEAD
		else
			gate 2 check base..HEAD
			field .error.code unsupported-repository
		fi
		cp "$HOME/config" .git/config
	done
}

@test "an extension that git does not know is refused by name" {
	git config core.repositoryFormatVersion 1
	git config extensions.timeTravel true
	gate 2 audit
	field .error.code unsupported-repository
	has "$err" timetravel
}

@test "a directory outside any repository is an error" {
	gate 2 audit -C /
	field .error.code no-repository
	GIT_DIR=$HOME gate 2 audit
	field .error.code no-repository
	mkdir deep
	GIT_CEILING_DIRECTORIES=$PWD gate 2 audit -C deep
	field .error.code no-repository
}

@test "a repository of another user needs git's own exception" {
	[[ $EUID == 0 ]] || cannot_run 'needs root'
	chown -R 12345 .
	gate 2 audit
	field .error.code unsafe-owner
	has "$err" "safe.directory $PWD"
	gate 2 message - <<<'Add a pump'
	has "$err" "safe.directory $PWD"
	GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=safe.directory GIT_CONFIG_VALUE_0=$PWD gate 0 audit
	for exception in "$PWD" '*' "$HOME/*" '~'/work; do
		git config --global safe.directory "$exception"
		# Older releases of git lack some of these forms.
		if git rev-parse HEAD; then gate 0 audit; fi
	done
	git config --global safe.directory "$HOME/other"
	gate 2 audit
}

@test "a bare repository that git is told not to find is refused" {
	git clone -q --bare . ../bare.git
	git config --global safe.bareRepository explicit
	gate 2 audit -C ../bare.git
	GIT_DIR=$HOME/bare.git gate 0 audit
}

@test "the policy is found with a separate git directory" {
	local_policy_and_offence
	git init -q --separate-git-dir "$HOME/apart"
	gate 1 check HEAD
	gate 1 check HEAD -C src
	GIT_DIR=$HOME/apart gate 1 check HEAD
}

@test "the policy is found in the work tree that a variable or a setting names" {
	local_policy_and_offence
	mv .git "$HOME/apart"
	cd src
	GIT_DIR=$HOME/apart GIT_WORK_TREE=.. gate 1 check HEAD
	git --git-dir "$HOME/apart" config core.worktree "$HOME/work"
	GIT_DIR=$HOME/apart gate 1 check HEAD
	gate 1 check HEAD -C "$HOME/apart"
}

@test "the policy is found from inside .git" {
	local_policy_and_offence
	gate 1 check HEAD -C .git/objects
	GIT_CONFIG_GLOBAL=$HOME/.gitconfig gate 1 check HEAD -C .git/objects
}

@test "a bare repository without core.bare uses its committed policy" {
	commit_policy 'extends: dco'
	commit Unsigned
	git clone -q --bare . ../bare.git
	cd ../bare.git
	git config --unset core.bare
	gate 1 check HEAD
	GIT_DIR=. gate 1 check HEAD
}

@test "pre-receive in a repository with a work tree uses its committed policy" {
	git branch -m develop
	commit_policy 'extends: dco'
	exits 0 commitgate hook install pre-receive
	git clone -q . ../clone
	cd ../clone
	commit Unsigned
	exits 1 git push origin HEAD:refs/heads/topic
	has "$err" signoff
}

@test "a quarantine is read where the path needs quoting" {
	commit_policy 'extends: dco'
	git clone -q --bare . '../a:"é.git'
	exits 0 commitgate hook install pre-receive -C '../a:"é.git'
	commit "Signed$SIGNED"
	git push -q "$HOME"'/a:"é.git' main
	commit Unsigned
	exits 1 git push "$HOME"'/a:"é.git' main
	has "$err" signoff
}

@test "settings from the environment and from conditional includes count" {
	git branch -m main stem
	git checkout -q -b topic
	commit One
	git config remote.elsewhere.url https://example.test/a.git
	git update-ref refs/remotes/elsewhere/stem stem
	gate 2 check
	GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=init.defaultBranch GIT_CONFIG_VALUE_0=stem gate 0 check
	git config --file "$HOME/more" init.defaultBranch stem
	git config --global 'includeIf.hasconfig:remote.*.url:https://example.test/**.path' "$HOME/more"
	gate 0 check
	field .summary.commits 1
}

@test "a tag that is named like a missing branch is not taken for it" {
	publish
	commit One
	git update-ref -d refs/remotes/origin/main
	git tag refs/remotes/origin/main
	git checkout -q --detach
	git branch -q -D main
	GIT_CONFIG_GLOBAL=$HOME/.gitconfig gate 2 check
	field .error.code no-range
}

@test "more packs than files may be open are read" {
	for n in {1..150}; do
		printf 'commit refs/heads/main\ncommitter %s %d +0000\ndata 6\nChange\n' "$ANN" $((1800000000 + n))
		((n > 1)) || echo "from $(id base)"
		printf '\ncheckpoint\n'
	done | git -c fastimport.unpackLimit=0 fast-import --quiet
	exits 0 bash -c 'ulimit -n 64 && commitgate audit --jobs 16 --format json'
	field .summary.commits 151
}

@test "nothing is fetched for a partial SHA-256 clone" {
	use_formats sha256 "$GIT_DEFAULT_REF_FORMAT"
	commit One docs/a
	commit Two src/b
	publish
	enter_clone --filter=tree:0
	policy "rules: {changed-files: {forbidden: '*.pem'}}"
	before=$(git count-objects -v)
	gate 2 check HEAD~1
	same "$(git count-objects -v)" "$before"
}

@test "an ordinary repository needs no git" {
	old_formats
	local_policy_and_offence
	exits 1 without_git check HEAD~1..main
	GIT_CONFIG_GLOBAL=/dev/null exits 1 without_git check HEAD
	exits 2 without_git check nonesuch
	field .error.code unknown-revision
	exits 2 without_git check HEAD -C /
	field .error.code no-repository
}

@test "a repository that only git can read asks for git" {
	use_formats sha256 "$GIT_DEFAULT_REF_FORMAT"
	exits 2 without_git audit
	field .error.code missing-program
}

@test "a git that is too old to read objects for us is named" {
	use_formats sha256 "$GIT_DEFAULT_REF_FORMAT"
	mkdir "$HOME/old"
	printf '#!/bin/sh\ncase "$*" in *--batch-command*) exit 129 ;; esac\nexec %s "$@"\n' "$(command -v git)" >"$HOME/old/git"
	chmod +x "$HOME/old/git"
	PATH=$HOME/old:$PATH gate 2 audit
	has "$err" 'git 2.36'
}

@test "a ref that is named like an id does not decide what the id means" {
	use_formats sha256 "$GIT_DEFAULT_REF_FORMAT"
	policy 'rules: {commit-reference: }'
	commit 'Add a pump'
	short=$(git rev-parse --short=12 HEAD)
	git branch "$short" base
	judged 0 "Mend it"$'\n\n'"Fixes: $short (\"Add a pump\")"
}

@test "a large object is refused where git reads it, and the rest are still read" {
	needs_plain_build
	use_formats sha256 "$GIT_DEFAULT_REF_FORMAT"
	git config core.looseCompression 1
	{ people && echo && head -c 17M /dev/zero; } | raw_commit
	commit After
	exits 1 capped audit
	findings commit-object/too-large
	field .summary.commits 3
	{ people && echo && head -c 130M /dev/zero; } | raw_commit
	exits 2 capped audit
	field .error.code too-large
}

@test "a git that dies when asked for HEAD is not taken to mean a detached one" {
	mkdir "$HOME/dying"
	# shellcheck disable=SC2016
	printf '#!/bin/sh\n[ "$1" != symbolic-ref ] || kill -KILL $$\nexec %s "$@"\n' "$(command -v git)" >"$HOME/dying/git"
	chmod +x "$HOME/dying/git"
	GIT_DIR=.git PATH=$HOME/dying:$PATH gate 2 audit
	field .error.code program-failed
}
