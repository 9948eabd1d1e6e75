#!/usr/bin/env bats
# Outside a gate, inputs come from the working tree, however that is laid out.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

sparse_checkout() {
	mkdir .github src
	echo 'extends: ../team/policy.yaml' >.github/commitgate.yaml
	mkdir team
	echo 'extends: dco' >team/policy.yaml
	git add -A
	commit "Set the policy$SIGNED" src/pump
	git sparse-checkout set src
	[[ ! -e .github ]]
}

@test "a policy that a sparse checkout leaves out is read from git" {
	sparse_checkout
	judged 1 Unsigned signoff/missing
	commitgate hook install commit-msg
	exits 1 git commit --allow-empty -m Unsigned
	has "$err" 'no Signed-off-by'
}

@test "a tracked mailmap that is not on disk is read from git" {
	echo "$ANN <bo@example.test>" >.mailmap
	commit_policy 'extends: dco'
	rm .mailmap
	author=$BO committer=$BO judged 0 "Mine$SIGNED"
}

@test "a policy that has been moved on disk is not a second one" {
	commit_policy 'extends: default'
	mkdir .github
	git mv .commitgate.yaml .github/commitgate.yaml
	gate 0 check HEAD
	field .policy.sources '[".github/commitgate.yaml"]'
}

@test "a separate git directory keeps its policy, in a hook too" {
	publish
	commit_policy 'extends: dco'
	git init -q --separate-git-dir ../elsewhere.git
	commitgate hook install
	commit Unsigned
	exits 1 git push origin main
	has "$out" 'no Signed-off-by'
	GIT_DIR=$HOME/elsewhere.git gate 1 check HEAD
}

@test "a bare repository reads its default branch, without core.bare or a HEAD that exists" {
	commit_policy 'extends: dco'
	commit Unsigned
	publish
	git -C ../remote.git config --unset core.bare
	gate 1 check -C ../remote.git main
	git -C ../remote.git symbolic-ref HEAD refs/heads/gone
	gate 1 check -C ../remote.git main
}
