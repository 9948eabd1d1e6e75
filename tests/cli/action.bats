#!/usr/bin/env bats
# The GitHub action's main step, against a local remote.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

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

# Moves into a depth-1 clone, for the push of a new branch with two commits above the tag v1.
new_branch_checkout() {
	commit oops
	git tag v1
	publish
	git checkout -q -b topic
	commit "One$SIGNED"
	commit "Two$SIGNED"
	git push -q origin topic v1
	push_event refs/heads/topic "$ZERO" "$(id HEAD)"
	enter_clone --depth 1 --branch topic
}

@test "the action fetches the default branch for a new branch's push" {
	new_branch_checkout
	INPUT_POLICY=dco EVENT_HEAD=$(id HEAD) action 0
	has "$out" '2 commits'
}

@test "the action fetches everything for a named range" {
	new_branch_checkout
	INPUT_RANGE='HEAD ^v1' action 0
	has "$out" '2 commits'
}
