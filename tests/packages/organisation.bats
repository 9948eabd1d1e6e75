#!/usr/bin/env bats
# Three repositories share one locked base policy, through the action under act.
# shellcheck source=tests/packages/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

# The organisation's repository, and an archive of the program for the action.
found_organisation() {
	git config --global protocol.file.allow always
	git init -q "$HOME/forge/commit-policy"
	cd "$HOME/forge/commit-policy" || return
	git config uploadpack.allowAnySHA1InWant true
	printf '%s\n' 'extends: [default, dco]' 'locked: [signoff]' >base.yaml
	git add -A
	commit 'Lock the sign-off'
	mkdir -p "$HOME/archive/commitgate/bin"
	cp "$BUILD/commitgate" "$HOME/archive/commitgate/bin"
	tar -C "$HOME/archive" -czf "$HOME/archive.tar.gz" commitgate
	copy_sources "$HOME/tool"
}

# Usage: new_repository NAME. Moves into it, and stages nothing.
new_repository() {
	git init -q "$HOME/forge/$1"
	cd "$HOME/forge/$1" || return
	git config uploadpack.allowAnySHA1InWant true
	commit "Start $1$SIGNED"
}

# Usage: workflow CHECKOUTS INPUTS. The checkouts are shell commands, in which $here is this repository.
workflow() {
	cat >"$HOME/check.yml" <<-END
		on: pull_request
		jobs:
		  check:
		    runs-on: ubuntu-latest
		    steps:
		      - run: |
		          here=file://$PWD shared=file://$HOME/forge/commit-policy
		          $1
		          cp -R $HOME/tool .
		      - uses: ./tool/ci/action
		        with: {tarball: $HOME/archive.tar.gz, $2}
	END
}

# Usage: proposes STATUS MESSAGE [POLICY]. Opens a pull request of one commit, and runs the workflow on it.
proposes() {
	git checkout -q -B topic main
	[[ ! ${3:-} ]] || policy "$3"
	git add -A
	commit "$2"
	git update-ref refs/pull/7/head topic
	pull_request main topic
	exits "$1" env -u GITHUB_ACTIONS act pull_request -W "$HOME/check.yml" -e "$GITHUB_EVENT_PATH" \
		-P ubuntu-latest=-self-hosted --action-offline-mode --no-cache-server --env GITHUB_ACTIONS=true
}

holds_the_lock() {
	proposes 0 "fix: stop the leak$SIGNED"
	proposes 1 'fix: stop the leak'
	has "$out" signoff/missing
	proposes 1 "chore: relax the policy$SIGNED" 'rules: {signoff: off}'
	has "$out" "rule 'signoff' is locked"
}

# shellcheck disable=SC2016
@test "three repositories share one locked base policy, and no pull request weakens it" {
	needs act
	found_organisation
	checkout='git clone -q --depth 1 --branch topic $here'

	new_repository plain
	workflow "$checkout . && git clone -q \$shared .commit-policy" 'base-policy: .commit-policy/base.yaml'
	holds_the_lock

	new_repository stricter
	commit_policy 'extends: conventional'
	workflow "$checkout main && git clone -q \$shared shared" 'path: main, base-policy: shared/base.yaml'
	holds_the_lock
	proposes 1 "Stop the leak$SIGNED"
	has "$out" conventional/

	new_repository pinned
	git submodule -q add ../commit-policy shared
	commit_policy 'overrides: [{when: {author: Ann Test}, rules: off}]'
	workflow "$checkout ." 'base-policy: shared/base.yaml'
	holds_the_lock
}
