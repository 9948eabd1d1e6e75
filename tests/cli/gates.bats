#!/usr/bin/env bats
# A change cannot weaken the gate that judges it.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

@test "a change cannot relax its policy, mailmap or baseline" {
	echo 'extends: dco' >shared.yaml
	echo 'commitgate-baseline 1' >baseline
	commit_policy 'extends: shared.yaml'
	git checkout -q -b topic
	author=$BO committer=$BO commit "Not mine$SIGNED"
	commitgate audit --write-baseline baseline
	echo "$ANN <bo@example.test>" >.mailmap
	echo 'extends: default' >"$HOME/lax.yaml"
	cp "$HOME/lax.yaml" shared.yaml
	commit_policy 'extends: default'
	gate 0 check main..topic
	pull_request main topic
	gate 1 check
	findings signoff/mismatch
	field .policy.revision "$(id main)"
	gate 1 check main..topic
	gate 1 check --baseline baseline
	ln -s "$PWD" ../link
	for name in shared.yaml "$PWD/shared.yaml" ../link/shared.yaml; do gate 1 check --policy "$name"; done
	ln -sf "$HOME/lax.yaml" shared.yaml
	gate 1 check --policy shared.yaml
	gate 0 check --policy "$HOME/lax.yaml"
	gate 0 check --policy-ref topic
}

@test "only a first policy is taken from the change, and the report says so" {
	git checkout -q -b topic
	commit Unsigned
	commit_policy 'extends: dco'
	git checkout -q main
	pull_request main topic
	gate 1 check
	field .policy.proposed true
	has "$out" 'proposed one was used'
}

@test "a change that breaks the policy fails" {
	commit_policy 'extends: default'
	git checkout -q -b topic
	commit_policy 'extends: defualt'
	pull_request main topic
	gate 1 check
	findings policy/invalid
}

@test "a policy in a revision cannot reach outside the repository" {
	echo 'extends: default' >../outside.yaml
	ln -s ../outside.yaml link.yaml
	ln -s .. up
	for name in ../outside.yaml "$HOME/outside.yaml" link.yaml up/outside.yaml; do
		commit_policy "extends: $name"
		gate 0 check HEAD
		gate 2 check HEAD --policy-ref HEAD
	done
}

@test "a base policy that was not fetched is not taken for none" {
	commit_policy 'extends: dco'
	git rm -q .commitgate.yaml
	commit Unsigned
	publish
	pull_request HEAD~1 HEAD
	enter_clone --filter=blob:none
	gate 2 check
	field .error.code object-not-fetched
}
