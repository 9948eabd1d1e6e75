#!/usr/bin/env bats
# Ranges and policies chosen from CI events.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

@test "a pull request is walked from its head, not from GitHub's merge" {
	commit_policy 'extends: dco' 'rules: {no-merge: }' 'pull-request: {rules: {title-words: }}'
	git checkout -q -b topic
	commit "Add it$SIGNED"
	git checkout -q main
	commit oops
	git checkout -q --detach
	merge topic
	pull_request main topic
	gate 0 check
	field '[.summary.commits, .range.chosen_by]' '[1,"github:pull_request"]'
	pull_request main topic updated
	GITHUB_EVENT_NAME=pull_request_target gate 1 check
	findings title-words/vague
}

@test "a base that lags its branch blames nothing on the request; a merged request is still judged" {
	commit oops
	publish
	git checkout -q -b topic
	commit Unsigned
	pull_request base topic
	gate 1 check --policy dco
	field .summary.commits 1
	pull_request main topic
	git push -q origin topic:main
	gate 1 check --policy dco
	field .summary.commits 1
}

@test "a default checkout that lacks the base says what to set" {
	commit One
	publish
	pull_request base main
	enter_clone --depth 1
	git update-ref -d refs/remotes/origin/main
	gate 2 check
	has "$err" "$(git -C ../work rev-parse base)"
	has "$err" 'fetch-depth: 0'
}

@test "a merge group is judged, without branch rules" {
	commit oops
	commit oops
	github merge_group "{\"merge_group\": {\"base_sha\": \"$(id base)\", \"head_sha\": \"$(id HEAD)\", \"base_ref\": \"refs/heads/main\"}}"
	gate 1 check --policy dco --policy squash
	findings signoff/missing signoff/missing
}

@test "an event with no range, or a damaged one, is an error" {
	github schedule '{}'
	gate 2 check
	field .error.code no-range
	gate 0 check HEAD
	github push '{'
	gate 2 check
	field .error.code invalid-event
	github push '{}'
	gate 2 check
	github pull_request '{"pull_request": {"head": {"sha": "HEAD"}, "base": {"sha": "HEAD"}}}'
	gate 2 check
}

@test "pushes: ordinary, new branch, forced, tag, deletion, and the very first" {
	commit Same
	commit Same
	publish
	git checkout -q -b topic
	commit One
	commit Two
	commit Three
	git tag -a -m v1 v1
	count() {
		push_event "${@:2}"
		gate 0 check
		field .summary.commits "$1"
	}
	count 1 refs/heads/topic "$(id HEAD~1)" "$(id HEAD)"
	count 3 refs/heads/topic "$ZERO" "$(id HEAD)"
	count 3 refs/heads/topic "${ZERO//0/1}" "$(id HEAD)" true
	count 3 refs/tags/v1 "$ZERO" "$(id v1)"
	count 0 refs/heads/topic "$(id HEAD)" "$ZERO"
	count 0 refs/heads/copy "$ZERO" "$(id main)"
	count 3 refs/heads/main "$ZERO" "$(id main)"
	policy 'rules: {max-commits: {max: 2}, duplicate-title: }'
	count 2 refs/heads/main "$(id base)" "$(id main)"
	push_event refs/heads/topic "$(id HEAD~1)" "$(id HEAD)"
	gate 1 check
	findings max-commits/too-many
}

@test "GitLab: merge requests, merged results, first pushes and schedules" {
	publish
	git checkout -q -b topic
	commit One
	commit Two
	commit Three
	git checkout -q --detach main
	merge topic
	export GITLAB_CI=true CI_DEFAULT_BRANCH=main CI_PIPELINE_SOURCE=push CI_COMMIT_BRANCH=topic CI_COMMIT_BEFORE_SHA=$ZERO
	CI_COMMIT_SHA=$(id topic) gate 1 check --policy dco
	field .summary.failed 3
	CI_COMMIT_SHA=$(id topic) CI_COMMIT_BRANCH=main gate 0 check
	field .summary.commits 4
	CI_PIPELINE_SOURCE=schedule gate 2 check
	export CI_PIPELINE_SOURCE=merge_request_event CI_MERGE_REQUEST_TITLE='Add it' CI_MERGE_REQUEST_DIFF_BASE_SHA
	CI_MERGE_REQUEST_DIFF_BASE_SHA=$(id main)
	CI_COMMIT_SHA=$(id topic) gate 0 check
	field .summary.commits 3
	CI_COMMIT_SHA=$(id HEAD) CI_MERGE_REQUEST_SOURCE_BRANCH_SHA=$(id topic) gate 0 check
	field .summary.commits 3
}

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

# Runs the action's main step as its action.yml does.
action() {
	: >"$HOME/outputs"
	COMMITGATE=$BUILD/commitgate GITHUB_OUTPUT=$HOME/outputs RUNNER_TEMP=$HOME EVENT_BRANCH=main exits "$1" bash "$TOP/ci/action/run.sh"
}

@test "the action fetches what a depth-1 checkout lacks, and checks nothing out" {
	commit_policy 'extends: dco'
	git checkout -q -b topic
	commit Unsigned evil
	for n in {1..110}; do
		printf 'commit refs/heads/topic\ncommitter %s %d +0000\ndata <<END\nChange%s\nEND\n' "$ANN" $((clock + n)) "$SIGNED"
		((n > 1)) || echo "from $(id topic)"
	done | git fast-import --quiet
	git checkout -q main
	commit_policy 'extends: [dco]'
	git branch -q -f base
	commit_policy 'extends: [default, dco]'
	publish
	git push -q origin topic:refs/pull/7/head
	pull_request base topic
	EVENT_HEAD=$(id topic) EVENT_BASE=$(id base)
	export EVENT_HEAD EVENT_BASE EVENT_NUMBER=7 INPUT_REPORTS='junit=a b.xml, sarif=c.sarif'
	enter_clone --depth 1 --filter=blob:none
	action 1
	has "$(<"$HOME/outputs")" $'result=fail\nreport='
	has "$(<"$HOME/outputs")" $'commits=111\npassed=110\nfailed=1'
	[[ ! -e evil && -s 'a b.xml' && -s c.sarif ]]
	INPUT_POLICY=$'default\n' INPUT_STRICT=True action 0
}

@test "the action fetches the default branch for a new branch's push, and all for a named range" {
	commit oops
	git tag v1
	publish
	git checkout -q -b topic
	commit "One$SIGNED"
	commit "Two$SIGNED"
	git push -q origin topic v1
	push_event refs/heads/topic "$ZERO" "$(id HEAD)"
	enter_clone --depth 1 --branch topic
	INPUT_POLICY=dco EVENT_HEAD=$(id HEAD) action 0
	has "$out" '2 commits'
	cd ..
	enter_clone --depth 1 --branch topic
	INPUT_RANGE='HEAD ^v1' action 0
	has "$out" '2 commits'
}
