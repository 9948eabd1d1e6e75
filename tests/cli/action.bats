#!/usr/bin/env bats
# The GitHub action's main step, against a local remote.
# shellcheck source=tests/cli/jobs.bash disable=SC2030,SC2031
source "$BATS_TEST_DIRNAME/jobs.bash"

# Runs the action's main step as its action.yml does.
action() {
	: >"$HOME/outputs"
	COMMITGATE=$BUILD/commitgate GITHUB_OUTPUT=$HOME/outputs RUNNER_TEMP=$HOME EVENT_DEFAULT_BRANCH=main exits "$1" bash "$TOP/ci/action/run.sh"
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
	export EVENT_HEAD EVENT_BASE EVENT_BRANCH=main EVENT_NUMBER=7 INPUT_REPORTS='junit=a b.xml, sarif=c.sarif'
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

# Publishes a history of 300 commits whose tip has the dco policy.
long_history() {
	generated 300 linear
	git checkout -q main
	commit_policy 'extends: dco'
	publish
}

# Usage: propose [BASE]. Publishes pull request 7, of one unsigned commit, and makes it the event.
propose() {
	git checkout -q -b topic "${1:-main}"
	commit Unsigned
	git push -q origin topic:refs/pull/7/head
	pull_request main topic
	EVENT_HEAD=$(id topic) EVENT_BASE=$(id main)
	export EVENT_HEAD EVENT_BASE EVENT_BRANCH=main EVENT_NUMBER=7
}

@test "the action only deepens a checkout that has some history" {
	long_history
	propose main~270
	enter_clone --depth 250
	action 1
	has "$(<"$HOME/outputs")" $'commits=1\n'
	(($(git rev-list --count HEAD) >= 250))
}

@test "the action leaves a whole clone whole" {
	long_history
	propose
	enter_clone
	action 1
	same "$(git rev-parse --is-shallow-repository)" false
}

@test "the action fetches the tip that a forced push replaced" {
	force_push_main
	push_event refs/heads/main "$before" "$(id HEAD)" true
	enter_clone
	EVENT_BASE=$before EVENT_HEAD=$(id HEAD) action 0
	has "$(<"$HOME/outputs")" $'commits=1\n'
}

@test "the action checks a checkout elsewhere, and writes reports in the workspace" {
	commit_policy 'extends: dco'
	publish
	propose
	enter_clone --depth 1
	cd ..
	INPUT_PATH=clone INPUT_REPORTS=junit=report.xml action 1
	has "$(<report.xml)" 'failures="1"'
	INPUT_PATH=nowhere action 2
	INPUT_ALLOW_PROGRAMS=yes action 2
	same "$(<"$HOME/outputs")" result=error
}

@test "the action gets the base from the event's repository when origin is a fork" {
	publish
	git clone -q --bare "$HOME/remote.git" "$HOME/fork.git"
	commit_policy 'extends: dco'
	git push -q origin main
	propose base
	git push -q "$HOME/fork.git" topic
	git clone -q --depth 1 --branch topic "file://$HOME/fork.git" ../clone
	cd ../clone
	EVENT_REPOSITORY_URL=file://$HOME/remote.git action 1
	has "$out" signoff
}

@test "the action writes no report through a link" {
	echo precious >../outside
	ln -s ../outside report.xml
	INPUT_RANGE=HEAD INPUT_REPORTS=junit=report.xml action 2
	same "$(<../outside)" precious
}

@test "the action sends its token to the forge alone, unless the checkout has one for it" {
	publish
	propose
	enter_clone --depth 1
	# Before each fetch, this notes what git would send to each host.
	cat >../note <<-'END'
		#!/bin/sh
		for host in forge other; do
			git -C "$HOME/clone" config --get-urlmatch http.extraheader "https://$host.example.test/a/b"
		done >"$HOME/headers"
	END
	mkdir ../bin
	cat >../bin/git <<-END
		#!/bin/sh
		[ "\$1" != fetch ] || sh "$HOME/note"
		exec $(command -v git) "\$@"
	END
	chmod +x ../bin/git
	export PATH=$HOME/bin:$PATH GITHUB_SERVER_URL=https://forge.example.test GITHUB_REPOSITORY=a/b INPUT_TOKEN=secret
	git config http.https://other.example.test/.extraheader 'AUTHORIZATION: other'
	action 0
	same "$(<../headers)" "AUTHORIZATION: basic $(printf x-access-token:secret | base64)"$'\nAUTHORIZATION: other'
	git config http.https://forge.example.test/.extraheader 'AUTHORIZATION: own'
	action 0
	same "$(<../headers)" $'AUTHORIZATION: own\nAUTHORIZATION: other'
}

# Publishes a main whose policy extends that of the submodule at tools/org, which wants a sign-off.
policy_in_submodule() {
	git init -q "$HOME/org"
	(cd "$HOME/org" && commit_policy 'extends: dco')
	git config -f .gitmodules submodule.shared.path tools/org
	git config -f .gitmodules submodule.shared.url ../org
	mkdir -p tools/org
	git update-index --add --cacheinfo "160000,$(git -C "$HOME/org" rev-parse HEAD),tools/org"
	commit_policy 'extends: tools/org/.commitgate.yaml'
	publish
}

@test "the action fetches a policy's submodule at the base's pin, from the base's address" {
	policy_in_submodule
	(cd "$HOME/org" && commit_policy 'extends: default')
	git update-index --cacheinfo "160000,$(git -C "$HOME/org" rev-parse HEAD),tools/org"
	git config -f .gitmodules submodule.shared.url ../nowhere
	git add .gitmodules
	propose
	enter_clone --depth 1
	action 1
	has "$out" signoff
	[[ ! -e tools/org/.commitgate.yaml ]]
	exits 0 git -c protocol.file.allow=always submodule update --init
	same "$(<tools/org/.commitgate.yaml)" 'extends: dco'
}

@test "the action fetches the submodule that holds the base policy" {
	policy_in_submodule
	commit_policy 'extends: default'
	git push -q origin main
	propose
	enter_clone --depth 1
	INPUT_BASE_POLICY=tools/org/.commitgate.yaml action 1
	has "$out" signoff
}

@test "the action fetches the long-lived branch that a pushed branch started from" {
	commit_policy 'rules: {max-commits: {max: 2}}'
	publish
	git checkout -q -b develop
	for n in 1 2 3; do commit "Develop $n"; done
	git checkout -q -b topic
	commit Topic
	git push -q origin develop topic
	push_event refs/heads/topic "$ZERO" "$(id HEAD)"
	enter_clone --depth 1 --branch topic
	EVENT_HEAD=$(id HEAD) action 0
}
