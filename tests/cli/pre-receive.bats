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

# Usage: planted REF [COMMIT]. Puts a commit on the server behind the hook's back.
planted() {
	git -C '../a:b.git' fetch -q --update-head-ok "$PWD" "+${2:-HEAD}:$1"
}

@test "pre-receive takes no old id on trust" {
	server
	commit Unsigned
	planted refs/pull/1/head
	exits 1 git push origin topic:main :refs/pull/1/head
	has "$err" 'no Signed-off-by'
	exits 1 commitgate hook pre-receive -C '../a:b.git' <<<"$(id HEAD) $(id main) refs/heads/x
$(id main) $(id HEAD) refs/heads/main"
	exits 1 commitgate hook pre-receive -C '../a:b.git' <<<"$(id HEAD) $(id HEAD) refs/heads/main"
}

@test "pre-receive lets no tag vouch for a commit" {
	server
	commit Unsigned
	planted refs/tags/old
	exits 1 git push origin topic
}

@test "pre-receive judges again what moves to a branch with other rules" {
	server
	commit_policy 'extends: default' "overrides: [{when: {branch: [main, 'gate/*']}, rules: {signoff: error}}]"
	git push -q origin topic:main
	commit Unsigned
	exits 0 git push origin topic
	exits 1 git push origin topic:main
	exits 1 git push origin topic:gate/1
	git -C '../a:b.git' symbolic-ref refs/heads/alias refs/heads/main
	exits 1 git push origin topic:alias
}

@test "pre-receive lets an old topic continue, but not land" {
	server
	commit Unsigned
	planted refs/heads/topic
	commit "Signed$SIGNED"
	exits 0 git push origin topic topic:second
	exits 1 git push origin topic:main
}

@test "pre-receive leaves out what a long-lived branch with the same rules has" {
	server
	commit Unsigned
	planted refs/heads/develop
	exits 0 git push origin topic:main
}

@test "pre-receive trusts the only branch when HEAD names none, and else says what to do" {
	server
	git -C '../a:b.git' branch -q -m main trunkline
	git -C '../a:b.git' symbolic-ref HEAD refs/heads/gone
	commit Unsigned
	commit_policy 'extends: default'
	exits 1 git push origin topic
	has "$err" 'no Signed-off-by'
	planted refs/heads/second main
	exits 1 git push origin topic
	has "$err" 'git symbolic-ref HEAD'
}

@test "pre-receive reads the policy inside a namespace, or else around it" {
	server
	commit Unsigned
	commit_policy 'extends: default'
	export GIT_NAMESPACE=team
	exits 1 git push origin topic
	exits 0 git push origin main
	GIT_NAMESPACE='' git -C '../a:b.git' update-ref -d refs/heads/main
	exits 1 git push origin topic
	has "$err" 'no Signed-off-by'
}

@test "pre-receive holds a first push to default as well as to its own policy" {
	git init -q --bare ../server.git
	commitgate hook install pre-receive -C ../server.git
	commit 'WIP pump'
	commit_policy 'rules: {no-merge: }'
	exits 1 git push ../server.git main
	has "$err" no-wip
}

@test "pre-receive refuses whatever would lock the server" {
	server
	for before in 2024-13-01 nonesuch; do
		commit_policy 'extends: dco' "overrides: [{when: {before: $before}, rules: {signoff: off}}]"
		exits 1 git push origin topic:main
		has "$err" 'breaks the policy'
	done
	git reset -q --hard main
	iconv -f UTF-8 -t UTF-16 <<<"$ANN" >.mailmap
	git add .mailmap
	commit "Add a mailmap$SIGNED"
	exits 1 git push origin topic:main
	has "$err" UTF-16
}

@test "pre-receive takes the repair of a policy that is unusable already, under default" {
	server
	commit_policy 'extends: dco' 'overrides: [{when: {before: nonesuch}, rules: {signoff: off}}]'
	planted refs/heads/main
	commit "No repair$SIGNED"
	exits 1 git push origin topic:main
	has "$err" nonesuch
	commit 'WIP repair'
	commit_policy 'rules: {no-merge: }'
	exits 1 git push origin topic:main
	git reset -q --hard HEAD~2
	commit_policy 'extends: dco'
	exits 0 git push origin topic:main
}

@test "pre-receive takes the repair of a mailmap that is unusable already" {
	server
	iconv -f UTF-8 -t UTF-16 <<<"$ANN" >.mailmap
	git add .mailmap
	commit "Add a mailmap$SIGNED"
	planted refs/heads/main
	echo "$ANN" >.mailmap
	git add .mailmap
	commit "Repair the mailmap$SIGNED"
	exits 0 git push origin topic:main
}

@test "pre-receive keeps the branch of --policy-ref usable" {
	server
	git push -q origin main:config
	commitgate hook install pre-receive -C '../a:b.git' --policy-ref config
	commit_policy 'extends: nonesuch'
	exits 1 git push origin topic:config
	has "$err" 'breaks the policy'
}

@test "pre-receive measures each of many stacked branches from the one below" {
	server
	commit_policy 'extends: squash'
	git push -q origin topic:main
	for ((n = 1; n <= 600; n++)); do
		printf 'commit refs/heads/stack/%d\ncommitter %s %d +0000\ndata <<.\nStep %d\n.\n' $n "$ANN" $((1800000000 + n)) $n
		if ((n > 1)); then echo "from refs/heads/stack/$((n - 1))"; else echo "from $(id HEAD)"; fi
	done | git fast-import --quiet
	exits 1 git push origin stack/600
	has "$err" 'the branch has 600 commits'
	exits 0 git push -q origin 'refs/heads/stack/*'
}

@test "pre-receive lets no push remove or shadow the ref of --policy-ref" {
	server
	git push -q origin main:config
	commitgate hook install pre-receive -C '../a:b.git' --policy-ref config
	commit_policy 'extends: default'
	for refspec in :config topic:refs/tags/config topic:refs/remotes/config; do
		exits 1 git push origin "$refspec"
		has "$err" "relies on 'config'"
	done
	exits 0 git push origin topic:refs/tags/config-2 topic:refs/heads/config
}

@test "pre-receive keeps a tag that is the --policy-ref usable" {
	server
	git push -q origin main:refs/tags/rules
	commitgate hook install pre-receive -C '../a:b.git' --policy-ref rules
	commit_policy 'extends: nonesuch'
	exits 1 git push origin +topic:refs/tags/rules
	has "$err" 'breaks the policy'
}

@test "pre-receive takes a policy together with the tag that it names, and keeps that tag" {
	server
	git tag v1
	commit_policy 'extends: dco' 'overrides: [{when: {before: v1}, rules: {signoff: off}}]'
	exits 0 git push origin topic:main v1
	for refspec in :refs/tags/v1 "+$(id 'HEAD^{tree}'):refs/tags/v1"; do
		exits 1 git push origin "$refspec"
		has "$err" "relies on 'v1'"
	done
}

@test "pre-receive lets no moved tag excuse a commit" {
	server
	git tag v1
	commit_policy 'extends: default' 'overrides:' '- {when: {branch: main}, rules: {signoff: error}}' \
		'- {when: {before: v1}, rules: {signoff: off}}'
	git push -q origin v1
	git push -q origin topic:main
	commit Unsigned
	commit "Signed$SIGNED"
	exits 0 git push origin +topic:refs/tags/v1
	exits 1 git push origin topic:main
}

# An empty server whose HEAD names a branch that will never be pushed.
server_without_head() {
	git init -q --bare -b gone ../server.git
	git remote add origin ../server.git
	commitgate hook install pre-receive -C ../server.git
}

@test "pre-receive takes an old history with the tag that its policy starts from" {
	server_without_head
	commit Unsigned
	commit_policy 'extends: dco' 'overrides: [{when: {before: v1}, rules: {signoff: off}}]'
	git tag v1
	exits 0 git push --mirror origin
}

@test "pre-receive judges a first push by the branch that will be the default" {
	server_without_head
	commit_policy 'extends: nonesuch'
	exits 1 git push origin main
	has "$err" 'breaks the policy'
	commit_policy 'extends: default'
	git branch a-lax
	commit Unsigned
	commit_policy 'extends: dco'
	exits 1 git push origin a-lax main
	has "$err" 'no Signed-off-by'
}

@test "pre-receive refuses a push that would leave it without a default branch" {
	server_without_head
	commit_policy 'extends: dco'
	exits 1 git push origin main:one main:two
	has "$err" 'git symbolic-ref HEAD'
	exits 0 git push origin main:one
	exits 1 git push origin main:two
	exits 0 git push origin main main:two
	exits 1 git push origin :main
	has "$err" "deletes 'main'"
}

@test "pre-receive treats the branch that is about to become the default as the default" {
	server_without_head
	commit_policy 'extends: dco'
	git push -q origin main
	commit_policy 'extends: nonesuch'
	exits 1 git push origin main:gone
	has "$err" 'breaks the policy'
	git reset -q --hard HEAD~1
	commit Unsigned
	git -C ../server.git fetch -q "$PWD" main:topic
	exits 1 git push origin main:gone
}

@test "pre-receive lets no first policy say which old topics vouch" {
	server_without_head
	git push -q origin main
	commit 'WIP pump'
	git -C ../server.git fetch -q "$PWD" main:topic
	commit_policy 'extends: default' 'long-lived: [topic]'
	exits 1 git push origin main
	exits 1 git push origin main main:topic
	has "$err" no-wip
}

@test "pre-receive takes no replacement for a commit" {
	server
	commit "Signed$SIGNED"
	good=$(id HEAD)
	git reset -q --hard main
	commit Unsigned
	exits 0 git push origin "$good:refs/replace/$(id HEAD)"
	exits 1 git push origin topic
}

@test "pre-receive does not take a namespace's only topic for its default branch" {
	server
	commit_policy 'extends: default'
	GIT_NAMESPACE=team exits 0 git push origin topic
	commit Unsigned
	GIT_NAMESPACE=team exits 1 git push origin topic
	GIT_NAMESPACE=team exits 0 git push origin topic~1:refs/heads/second
}

@test "pre-receive takes no arguments" {
	exits 2 commitgate hook pre-receive main <<<''
	has "$err" 'takes no arguments'
}

@test "pre-receive lets nothing reach a branch or a tag by way of notes" {
	server
	commit Unsigned
	exits 0 git push origin topic:refs/notes/x
	git -C '../a:b.git' symbolic-ref refs/notes/alias refs/heads/main
	for ref in heads/main heads/topic tags/v1 notes/alias; do
		exits 1 git push origin topic:refs/notes/y "topic:refs/$ref"
		has "$err" signoff/missing
	done
}
