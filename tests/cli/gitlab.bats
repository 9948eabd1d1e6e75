#!/usr/bin/env bats
# The script of ci/gitlab.yml, with the variables that GitLab would set.
# shellcheck source=tests/cli/jobs.bash
source "$BATS_TEST_DIRNAME/jobs.bash"

job() {
	needs curl
	mkdir -p "$HOME/archive/commitgate/bin"
	ln -sf "$BUILD/commitgate" "$HOME/archive/commitgate/bin"
	tar -C "$HOME/archive" -czf "$HOME/archive.tar.gz" commitgate
	sed -n '/^    - |$/,/^  [a-z]/s/^      //p' "$TOP/ci/gitlab.yml" >"$HOME/job.sh"
	COMMITGATE_TARBALL=file://$HOME/archive.tar.gz GITLAB_CI=true CI_PROJECT_ID=1 CI_DEFAULT_BRANCH=main \
		CI_SERVER_URL=${CI_SERVER_URL:-https://forge.example.test} CI_COMMIT_SHA=$(id HEAD) TMPDIR=$HOME \
		exits "$1" sh "$HOME/job.sh"
}

# Opens a merge request of one unsigned commit, against a main that has the dco policy.
merge_request() {
	commit_policy 'extends: dco'
	publish
	git checkout -q -b topic
	commit Unsigned
	CI_MERGE_REQUEST_DIFF_BASE_SHA=$(id main)
	export CI_PIPELINE_SOURCE=merge_request_event CI_MERGE_REQUEST_TARGET_BRANCH_NAME=main CI_MERGE_REQUEST_DIFF_BASE_SHA
}

# Makes origin a fork whose main already has the unsigned commit.
from_fork() {
	export CI_MERGE_REQUEST_PROJECT_ID=2 CI_MERGE_REQUEST_SOURCE_PROJECT_ID=1 CI_MERGE_REQUEST_PROJECT_PATH=team/parent \
		CI_MERGE_REQUEST_PROJECT_URL=$1
	git init -q --bare "$HOME/fork.git"
	git remote set-url origin "$HOME/fork.git"
	git push -q origin topic:main
}

@test "the GitLab job writes its report in place of a link, not through it" {
	merge_request
	echo precious >../outside
	ln -s ../outside commitgate.xml
	job 1
	has "$(<commitgate.xml)" 'failures="1"'
	same "$(<../outside)" precious
}

@test "in a fork, the GitLab job takes the policy from the parent's branch" {
	merge_request
	git checkout -q main
	commit_policy 'extends: dco' 'rules: {title-length: {max: 5}}'
	git push -q origin main
	git checkout -q topic
	from_fork "$HOME/remote"
	job 1
	has "$out" title-length
}

@test "the GitLab job offers its token to a private parent, and else starts at the fork point" {
	merge_request
	# Like a server that wants credentials, this transport asks git for them. Then it refuses.
	mkdir ../bin
	cat >../bin/git-remote-private <<-'END'
		#!/bin/sh
		echo "url=$CI_SERVER_URL/team/parent.git" | git credential fill >"$HOME/offered"
		exit 1
	END
	chmod +x ../bin/git-remote-private
	from_fork private::parent
	PATH=$HOME/bin:$PATH CI_JOB_TOKEN=secret job 1
	has "$(<../offered)" $'username=gitlab-ci-token\npassword=secret'
	has "$out" 'where the merge request forked'
	has "$out" signoff/missing
}

@test "the GitLab job fetches the tip that a forced push replaced" {
	force_push_main
	enter_clone --no-tags
	CI_PIPELINE_SOURCE=push CI_COMMIT_BRANCH=main CI_COMMIT_BEFORE_SHA=$before job 0
	has "$out" '1 commit'
}
