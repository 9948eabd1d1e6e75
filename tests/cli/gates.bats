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

@test "a first policy is taken from the change, and the report says so" {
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

# Usage: event_has JQ-FILTER. Changes the event that was last set up.
event_has() {
	jq "$1" "$HOME/event.json" >"$HOME/changed.json"
	mv "$HOME/changed.json" "$HOME/event.json"
}

# A published main that wants sign-offs, and a topic with an unsigned commit that also relaxes that.
relaxing_topic() {
	commit_policy 'extends: [default, dco]'
	publish
	git checkout -q -b topic
	commit Unsigned
	commit_policy 'extends: default'
}

@test "a push cannot relax or delete its own policy" {
	relaxing_topic
	for _ in relaxed deleted; do
		for from in "refs/heads/main $(id main)" "refs/heads/topic $ZERO" "refs/tags/v1 $ZERO"; do
			push_event "${from% *}" "${from#* }" "$(id HEAD)"
			gate 1 check
			findings signoff/missing
			gate 1 check main..HEAD
		done
		git rm -q --ignore-unmatch .commitgate.yaml
		commit "Drop the policy$SIGNED"
	done
}

@test "GitLab: a push cannot bring its own mailmap" {
	commit_policy 'extends: dco'
	before=$(id HEAD)
	echo "$ANN <bo@example.test>" >.mailmap
	git add .mailmap
	author=$BO committer=$BO commit "Not mine$SIGNED"
	GITLAB_CI=true CI_DEFAULT_BRANCH=main CI_COMMIT_BRANCH=main CI_COMMIT_BEFORE_SHA=$before CI_COMMIT_SHA=$(id HEAD) gate 1 check
	findings signoff/mismatch
}

@test "a push that has nothing to trust is exit 2" {
	relaxing_topic
	push_event refs/heads/main "${ZERO//0/1}" "$(id HEAD)" true
	gate 2 check
	field .error.code incomplete-history
	git branch -q -D main
	git update-ref -d refs/remotes/origin/main
	push_event refs/heads/topic "$ZERO" "$(id HEAD)"
	gate 2 check
	has "$err" 'git fetch origin +refs/heads/main'
}

@test "review events are gates, and need no range" {
	relaxing_topic
	pull_request main topic
	for name in pull_request_review pull_request_review_comment pull_request_review_thread; do
		GITHUB_EVENT_NAME=$name gate 1 check
		GITHUB_EVENT_NAME=$name gate 1 check main..topic
		GITHUB_EVENT_NAME=$name gate 1 check --base main
	done
}

@test "with no policy on the base, a change must pass default too, and cannot excuse itself" {
	git checkout -q -b topic
	commit 'WIP pump'
	commit_policy 'extends: default' 'rules: {title-length: {max: 5}}' "waivers: [{commit: '$(id HEAD)', reason: Mine.}]"
	pull_request main topic
	gate 1 check
	field '[.commits[].findings[] | select(.severity == "error") | .rule]' '["no-wip"]'
	commit_policy 'rules: {no-merge: }'
	pull_request main topic
	gate 1 check
	findings no-wip/wip
}

@test "a fault that both policies find is reported once" {
	git checkout -q -b topic
	commit 'WIP pump'
	commit_policy 'extends: default'
	pull_request main topic
	gate 1 check
	findings no-wip/wip
}

@test "a change that brings a named policy still answers to the base's own" {
	relaxing_topic
	git mv .commitgate.yaml lax.yaml
	commit "Move the policy$SIGNED"
	pull_request main topic
	gate 1 check --policy lax.yaml
	findings signoff/missing
}

@test "a policy that the job itself wrote is used with default" {
	git checkout -q -b topic
	commit 'WIP pump'
	echo 'extends: dco' >made.yaml
	pull_request main topic
	gate 1 check --policy made.yaml
	findings signoff/missing no-wip/wip
}

@test "a fork's copy of the base branch hides nothing" {
	git checkout -q -b topic
	commit 'WIP hidden'
	git remote add origin https://example.test/bo/pump.git
	git update-ref refs/remotes/origin/main HEAD
	commit Good
	pull_request main topic
	for fork in '{full_name: "bo/pump"}' null; do
		event_has ".pull_request.base.repo.full_name = \"ann/pump\" | .pull_request.head.repo = $fork"
		gate 1 check
	done
	git remote set-url origin git@example.test:Ann/pump.git
	gate 0 check
}

@test "the forge's trial merge shows a base that is newer than the event's" {
	commit 'WIP on main'
	git checkout -q -b topic
	commit Good
	git checkout -q --detach main
	merge topic
	pull_request base topic
	event_has '.pull_request.base.repo.full_name = "ann/pump" | .pull_request.head.repo.full_name = "bo/pump"'
	gate 1 check
	GITHUB_SHA=$(id HEAD) gate 0 check
}

@test "the base's newest policy holds, though the event names an older commit" {
	git checkout -q -b topic
	commit Unsigned
	git checkout -q main
	commit_policy 'extends: dco'
	publish
	pull_request base topic
	gate 1 check
}

@test "in a gate, a short id waives only what has landed" {
	git checkout -q -b topic
	commit Unsigned
	git checkout -q main
	commit_policy 'extends: dco' "waivers: [{commit: '$(id topic | cut -c1-7)', reason: Known.}]"
	gate 0 check main..topic
	pull_request main topic
	gate 1 check
	has "$out" 'needs its full id'
	commit_policy 'extends: dco' "waivers: [{commit: '$(id topic)', reason: Known.}]"
	pull_request main topic
	gate 0 check
}

@test "a change is vetted as it would be once merged" {
	echo 'extends: default' >old.yaml
	commit_policy 'extends: nonesuch'
	git checkout -q -b topic
	commit 'Leave the policy alone' pump
	git checkout -q main
	commit_policy 'extends: old.yaml'
	pull_request main topic
	gate 0 check
	git checkout -q topic
	git rm -q old.yaml
	commit 'Remove a file that looks unused'
	pull_request main topic
	gate 1 check
	findings policy/invalid
}

@test "a change that breaks the mailmap or the baseline fails" {
	echo 'commitgate-baseline 1' >known
	commit_policy 'extends: default'
	for file in .mailmap known; do
		git checkout -q -B topic main
		iconv -f UTF-8 -t UTF-16 <<<"$ANN" >"$file"
		git add "$file"
		commit 'Save it wrongly'
		pull_request main topic
		gate 1 check --baseline known
		findings policy/invalid
	done
}

@test "a repair of the baseline does not excuse itself" {
	echo junk >known
	commit_policy 'extends: dco'
	git checkout -q -b topic
	commit Unsigned
	rm known
	commitgate audit -q --write-baseline known
	git add known
	commit "Repair the baseline$SIGNED"
	pull_request main topic
	gate 1 check --baseline known
	findings signoff/missing
}

@test "a change cannot replace a policy that the job writes" {
	git checkout -q -b topic
	commit Unsigned
	mkdir org
	echo 'extends: rules.yaml' >org/top.yaml
	echo 'extends: default' >org/rules.yaml
	commit_policy 'extends: default'
	pull_request main topic
	gate 0 check --policy org/top.yaml
	echo 'extends: dco' >org/rules.yaml
	gate 1 check --policy org/rules.yaml
	gate 1 check --policy org/top.yaml
	policy 'extends: dco'
	gate 1 check
	findings signoff/missing
}

@test "a policy that the job writes under the usual name is not passed over" {
	commit Unsigned
	policy 'extends: dco'
	push_event refs/heads/main "$(id base)" "$(id HEAD)"
	gate 1 check
	findings signoff/missing
	pull_request base main
	mv .commitgate.yaml made.yaml
	gate 1 audit base..main --policy made.yaml
}

@test "what the job's policy extends still comes from the base" {
	echo 'extends: dco' >shared.yaml
	git add shared.yaml
	commit "Share a policy$SIGNED"
	git checkout -q -b topic
	echo 'extends: default' >shared.yaml
	git add shared.yaml
	commit Unsigned
	echo 'extends: shared.yaml' >made.yaml
	pull_request main topic
	gate 1 check --policy made.yaml
	findings signoff/missing
}

@test "the base's own policy keeps its mailmap and branch rules below a proposed one" {
	echo "$ANN <bo@example.test>" >.mailmap
	commit_policy 'extends: dco' 'rules: {max-commits: {max: 2}}'
	git checkout -q -b topic
	author=$BO committer=$BO commit "Under my other name$SIGNED"
	echo 'extends: default' >new.yaml
	git add new.yaml
	commit "Add a second policy$SIGNED"
	pull_request main topic
	gate 0 check --policy new.yaml
	commit "One too many$SIGNED"
	pull_request main topic
	gate 1 check --policy new.yaml
	findings max-commits/too-many
}

@test "an audit in a pull request applies the first policy that the request brings" {
	git checkout -q -b topic
	commit Unsigned
	commit_policy 'extends: dco'
	pull_request main topic
	gate 1 audit main..topic
}

@test "with --policy-ref, a request from before the baseline does not break it" {
	git checkout -q -b topic
	commit 'Add a pump' pump
	git checkout -q main
	echo 'commitgate-baseline 1' >known
	commit_policy 'extends: default'
	pull_request main topic
	gate 0 check --policy-ref main --baseline known
}

@test "a forbidden path may be a glob with alternatives" {
	commit_policy 'extends: [default, dco]' "rules: {changed-files: {forbidden: ['*.{pem,key}']}}"
	git checkout -q -b topic
	commit "Add a key$SIGNED" a.pem
	pull_request main topic
	gate 1 check
	field '[.commits[].findings[].rule]' '["changed-files"]'
}

@test "a job's own range is not cut short by a fork's copy of the base, or by a tag of that name" {
	publish
	git checkout -q -b topic
	commit 'WIP hidden'
	commit Good
	pull_request main topic
	gate 1 check origin/main..HEAD
	lacks "$out" 'in its place'
	gate 0 check HEAD~1..HEAD
	git tag origin/main HEAD~1
	gate 1 check origin/main..HEAD
	has "$out" 'in its place'
	push_event refs/heads/topic "$ZERO" "$(id topic)"
	gate 1 check origin/main..HEAD
	git tag -d origin/main
	git update-ref refs/remotes/origin/main HEAD~1
	pull_request main topic
	event_has '.pull_request.base.repo.full_name = "ann/pump" | .pull_request.head.repo.full_name = "bo/pump"'
	gate 1 check origin/main..HEAD
	gate 1 check origin/main...HEAD
	gate 1 check HEAD ^origin/main
	gate 1 check --base origin/main
	field .summary.commits 2
}

@test "on a push to the default branch, a range that starts at that branch is the push" {
	commit 'WIP pump'
	publish
	push_event refs/heads/main "$(id base)" "$(id main)"
	gate 1 check origin/main..HEAD
	field .summary.commits 1
}

@test "GitLab: a fork in a subgroup is not taken for the project that its path ends in" {
	git checkout -q -b topic
	commit 'WIP hidden'
	git remote add origin https://example.test/bo/ann/pump.git
	git update-ref refs/remotes/origin/main HEAD
	commit Good
	export GITLAB_CI=true CI_MERGE_REQUEST_TARGET_BRANCH_NAME=main CI_PROJECT_ID=2 CI_MERGE_REQUEST_PROJECT_ID=1
	CI_PROJECT_PATH=bo/ann/pump CI_MERGE_REQUEST_PROJECT_PATH=ann/pump CI_COMMIT_SHA=$(id HEAD) \
		CI_MERGE_REQUEST_DIFF_BASE_SHA=$(id main) gate 1 check
}

@test "a tag or a branch cannot take over the name given to --policy-ref" {
	relaxing_topic
	pull_request main topic
	gate 1 check --policy-ref origin/main
	for ref in refs/tags/origin/main refs/heads/origin/main; do
		git update-ref "$ref" topic
		gate 2 check --policy-ref origin/main
		has "$out" "$ref"
		gate 1 check --policy-ref refs/remotes/origin/main
		git update-ref -d "$ref"
	done
}

@test "in a gate, 'before' excuses a commit that has not landed only by a full id" {
	git checkout -q -b topic
	commit Unsigned
	commit "Signed$SIGNED"
	git tag v1
	git checkout -q main
	for before in v1 topic "$(id topic | cut -c1-10)" "$(id topic)"; do
		commit_policy 'extends: dco' "overrides: [{when: {before: '$before'}, rules: {signoff: off}}]"
		GITHUB_ACTIONS='' gate 0 check main..topic
		pull_request main topic
		if [[ $before == "$(id topic)" ]]; then gate 0 check; else gate 1 check; fi
	done
}

@test "a clone that lacks the tag of a 'before' does not let a change pass for a repair" {
	commit_policy 'extends: dco' 'overrides: [{when: {before: v1}, rules: {signoff: off}}]'
	git checkout -q -b topic
	commit_policy 'rules: {no-merge: }'
	pull_request main topic
	gate 0 check
	commit 'WIP pump'
	pull_request main topic
	gate 1 check
	findings no-wip/wip signoff/missing
}

@test "in a gate, a tag in 'before' still excuses what has landed" {
	commit Unsigned
	commit_policy 'extends: dco' 'overrides: [{when: {before: v1}, rules: {signoff: off}}]'
	git tag v1
	git checkout -q -b topic
	commit "Signed$SIGNED"
	pull_request main topic
	gate 0 audit
	field .summary.commits 4
}

@test "under a base policy, a first policy leaves remediations and the base's waivers working" {
	git checkout -q -b topic
	commit Waived
	printf '%s\n' 'extends: dco' "waivers: [{commit: '$(id HEAD)', reason: Old.}]" >../base.yaml
	commit Remediated
	commitgate remediate --policy dco HEAD~1..HEAD | git commit -q --allow-empty -F -
	commit_policy 'rules: {no-merge: }'
	pull_request main topic
	gate 0 check --base-policy ../base.yaml
	commit Unsigned
	commit_policy 'rules: {no-merge: }' "waivers: [{commit: '$(id HEAD)', reason: Mine.}]"
	pull_request main topic
	gate 1 check --base-policy ../base.yaml
	field .summary.failed 1
}
