#!/usr/bin/env bats
# Which commits a GitHub or GitLab event selects.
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

@test "a base that lags its branch blames nothing on the request" {
	commit oops
	publish
	git checkout -q -b topic
	commit Unsigned
	pull_request base topic
	gate 1 check --policy dco
	field .summary.commits 1
}

@test "a request that was already merged is still judged" {
	publish
	git checkout -q -b topic
	commit Unsigned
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

@test "an event with no range is an error, unless revisions are given" {
	github schedule '{}'
	gate 2 check
	field .error.code no-range
	gate 0 check HEAD
}

@test "a damaged event is an error" {
	github push '{'
	gate 2 check
	field .error.code invalid-event
	github push '{}'
	gate 2 check
	github pull_request '{"pull_request": {"head": {"sha": "HEAD"}, "base": {"sha": "HEAD"}}}'
	gate 2 check
}

# Three commits on topic, above the three of a published main.
pushed_topic() {
	commit Same
	commit Same
	publish
	git checkout -q -b topic
	commit One
	commit Two
	commit Three
}

# Usage: push_selects COUNT REF BEFORE AFTER [FORCED]
push_selects() {
	push_event "${@:2}"
	gate 0 check
	field .summary.commits "$1"
}

@test "an ordinary push is judged from where the branch was" {
	pushed_topic
	push_selects 1 refs/heads/topic "$(id HEAD~1)" "$(id HEAD)"
}

@test "a new branch or tag is judged from the default branch" {
	pushed_topic
	git tag -a -m v1 v1
	push_selects 3 refs/heads/topic "$ZERO" "$(id HEAD)"
	push_selects 3 refs/tags/v1 "$ZERO" "$(id v1)"
	push_selects 0 refs/heads/copy "$ZERO" "$(id main)"
}

@test "a forced push whose old tip is gone is judged from the default branch" {
	pushed_topic
	push_selects 3 refs/heads/topic "${ZERO//0/1}" "$(id HEAD)" true
}

@test "a deletion has no commits" {
	pushed_topic
	push_selects 0 refs/heads/topic "$(id HEAD)" "$ZERO"
}

@test "the very first push is judged to its root" {
	pushed_topic
	push_selects 3 refs/heads/main "$ZERO" "$(id main)"
}

@test "on a push, branch rules see the whole of a topic and spare the default branch" {
	commit_policy 'rules: {max-commits: {max: 2}, duplicate-title: }'
	git branch -f base
	pushed_topic
	push_selects 2 refs/heads/main "$(id base)" "$(id main)"
	push_event refs/heads/topic "$(id HEAD~1)" "$(id HEAD)"
	gate 1 check
	findings max-commits/too-many
}

# A push pipeline for a new branch of three commits, with their merge into main checked out.
gitlab_pipeline() {
	publish
	git checkout -q -b topic
	commit One
	commit Two
	commit Three
	git checkout -q --detach main
	merge topic
	export GITLAB_CI=true CI_DEFAULT_BRANCH=main CI_PIPELINE_SOURCE=push CI_COMMIT_BRANCH=topic CI_COMMIT_BEFORE_SHA=$ZERO
}

merge_request_pipeline() {
	export GITLAB_CI=true CI_PIPELINE_SOURCE=merge_request_event
}

@test "GitLab: a first push is judged from the default branch, or to its root" {
	gitlab_pipeline
	CI_COMMIT_SHA=$(id topic) gate 1 check --policy dco
	field .summary.failed 3
	CI_COMMIT_SHA=$(id topic) CI_COMMIT_BRANCH=main gate 0 check
	field .summary.commits 4
}

@test "GitLab: a schedule has no range" {
	gitlab_pipeline
	CI_PIPELINE_SOURCE=schedule gate 2 check
}

@test "GitLab: a merge request is judged without its merged result" {
	gitlab_pipeline
	merge_request_pipeline
	export CI_MERGE_REQUEST_TITLE='Add it' CI_MERGE_REQUEST_DIFF_BASE_SHA
	CI_MERGE_REQUEST_DIFF_BASE_SHA=$(id main)
	CI_COMMIT_SHA=$(id topic) gate 0 check
	field .summary.commits 3
	CI_COMMIT_SHA=$(id HEAD) CI_MERGE_REQUEST_SOURCE_BRANCH_SHA=$(id topic) gate 0 check
	field .summary.commits 3
}

@test "GitLab: a merge train is judged by the commits that will land" {
	gitlab_pipeline
	git checkout -q --detach main
	commit 'WIP squash'
	merge_request_pipeline
	export CI_MERGE_REQUEST_EVENT_TYPE=merge_train
	CI_COMMIT_SHA=$(id HEAD) CI_MERGE_REQUEST_SOURCE_BRANCH_SHA=$(id topic) CI_MERGE_REQUEST_TARGET_BRANCH_SHA=$(id main) gate 1 check
	findings no-wip/wip
}

@test "GitLab: in a fork's pipeline, the fork's branches prove nothing" {
	git checkout -q -b topic
	commit 'WIP hidden'
	git update-ref refs/remotes/origin/main HEAD
	commit Good
	merge_request_pipeline
	export CI_MERGE_REQUEST_TARGET_BRANCH_NAME=main
	CI_PROJECT_ID=2 CI_MERGE_REQUEST_PROJECT_ID=1 CI_COMMIT_SHA=$(id HEAD) CI_MERGE_REQUEST_DIFF_BASE_SHA=$(id main) gate 1 check
	field .summary.commits 2
}

@test "GitLab: a pull request on a mirrored project is a gate" {
	commit_policy 'extends: dco'
	git checkout -q -b topic
	commit Unsigned
	commit_policy 'extends: default'
	GITLAB_CI=true CI_EXTERNAL_PULL_REQUEST_IID=7 CI_EXTERNAL_PULL_REQUEST_SOURCE_BRANCH_SHA=$(id topic) \
		CI_EXTERNAL_PULL_REQUEST_TARGET_BRANCH_SHA=$(id main) gate 1 check
	findings signoff/missing
}

@test "a push whose ids are empty or cut short is an error, not a deletion" {
	pushed_topic
	for ids in "$(id HEAD~1)," "$(id HEAD~1),0" ",$(id HEAD)" "0,$(id HEAD)"; do
		push_event refs/heads/topic "${ids%,*}" "${ids#*,}"
		gate 2 check
		field .error.code invalid-event
	done
}

@test "a moved tag is judged from the default branch, not from where it was" {
	pushed_topic
	push_selects 3 refs/tags/v1 "$(id HEAD~1)" "$(id HEAD)"
}

@test "on a push, a long-lived branch is no topic, and a topic is measured from it" {
	commit_policy 'rules: {max-commits: {max: 2}}'
	pushed_topic
	git push -q origin topic:release/1
	commit Four
	push_selects 1 refs/heads/release/1 "$(id HEAD~1)" "$(id HEAD)"
	push_selects 4 refs/heads/backport "$ZERO" "$(id HEAD)"
}
