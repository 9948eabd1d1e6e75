#!/usr/bin/env bats
# Pushes under the pre-commit framework, which tells a hook only of the first ref.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

# Has a hook like the framework's, and the branches `a`, which passes, and `b`, which does not.
framework() {
	policy 'extends: dco'
	publish
	git push -q origin main:a main:b
	git checkout -q -b b
	commit Unsigned
	git checkout -q -b a main
	commit "Signed$SIGNED"
	mkdir -p .git/hooks
	cat >.git/hooks/pre-push <<-'END'
		#!/bin/sh
		read -r local new remote old || exit 0
		PRE_COMMIT_LOCAL_BRANCH=$local PRE_COMMIT_TO_REF=$new PRE_COMMIT_REMOTE_BRANCH=$remote \
			PRE_COMMIT_FROM_REF=$old PRE_COMMIT_REMOTE_NAME=$1 commitgate hook pre-push </dev/null
	END
	chmod +x .git/hooks/pre-push
}

# Usage: pushes STATUS WORDS... Tries `git WORDS --dry-run` for each.
pushes() {
	local line words
	for line in "${@:2}"; do
		read -ra words <<<"$line"
		exits "$1" git "${words[@]}" --dry-run
		[[ $1 == 0 ]] || has "$out" signoff/missing
	done
}

@test "the range comes from pre-commit's variables" {
	commit oops
	PRE_COMMIT_FROM_REF=$(id base) PRE_COMMIT_TO_REF=$(id HEAD) gate 1 hook pre-push --policy dco </dev/null
	field .summary.commits 1
	PRE_COMMIT_LOCAL_BRANCH=refs/heads/main gate 1 hook pre-push --policy dco </dev/null
	field .summary.commits 2
}

@test "every ref on git's command line is judged" {
	framework
	git tag -a -m v1 v1 b
	git config alias.both 'push origin a b'
	pushes 1 'push origin a b' '-C . -c a.b=c push -f --repo origin origin HEAD +b:new' 'push --all' 'push --mirror' both \
		'push origin a b~0:refs/heads/new' 'push origin a tag v1' 'push origin a --tags' 'push origin refs/heads/*:refs/heads/x/*'
}

@test "every ref that git's settings push is judged" {
	framework
	pushes 1 '-c push.default=matching push' '-c remote.origin.push=a -c remote.origin.push=b push' \
		'-c remote.origin.mirror=true push' '-c remote.origin.mirror=Yes push' '-c remote.origin.mirror push'
}

@test "nothing is judged that is not pushed, or that the remote may have" {
	framework
	git checkout -q --detach main
	commit 'Released long ago'
	git tag old
	git push -q --no-verify origin old
	git checkout -q a
	git notes add -m Note
	pushes 0 'push origin a' 'push origin a :b main' 'push origin a --tags' 'push origin a refs/notes/*' \
		'push origin refs/heads/*:refs/heads/x/* ^refs/heads/b' '-c push.default=current push'
	git push -q --no-verify origin :b
	pushes 0 'push origin :'
}

@test "each ref answers to the rules of the branch that it goes to" {
	framework
	policy 'overrides: [{when: {branch: main}, rules: {signoff: error}}]'
	git branch -q -u origin/main b
	pushes 0 'push origin a b'
	pushes 1 'push origin a b:main' '-c push.default=upstream push origin a:a b' \
		'-c remote.origin.push=refs/heads/b:refs/heads/main push origin a b'
}

@test "what the current branch tracks leaves nothing out of another branch" {
	framework
	git init -q --bare ../other.git
	git remote add other ../other.git
	git push -q --no-verify other b:theirs
	git branch -q -u other/theirs a
	pushes 1 'push origin b'
}
