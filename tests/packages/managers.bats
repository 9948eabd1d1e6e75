#!/usr/bin/env bats
# The hooks through real hook managers, and the action under act.
# shellcheck source=tests/packages/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

# Writes a file from the fenced block of docs/hooks.md whose first line names it.
follow_recipe() {
	mkdir -p "$(dirname "$1")"
	awk -v first="# $1" '/^```/ { on = 0 } $0 == first { on = 1 } on' "$TOP/docs/hooks.md" >"$1"
}

accepts_and_refuses() {
	exits 1 git commit --allow-empty -m Unsigned
	exits 0 git commit --allow-empty -s -m Signed
	exits 0 git push origin main
	commit Unsigned
	exits 1 git push origin main
	has "$out$err" signoff/missing
}

@test "pre-commit, which downloads the release" {
	needs pre-commit
	git init -q ../hooks
	copy_sources ../hooks
	serve_release
	without_commitgate_on_path
	git -C ../hooks add -A
	git -C ../hooks commit -q -m Hooks
	follow_recipe .pre-commit-config.yaml
	sed -i "s|repo: .*|repo: $HOME/hooks|; s|rev: .*|rev: $(git -C ../hooks rev-parse HEAD)|" .pre-commit-config.yaml
	commit_policy 'extends: dco'
	publish
	pre-commit install
	accepts_and_refuses
	same "$(grep -c "$ARCHIVE" "$HOME/requests")" 1
}

@test "lefthook" {
	needs lefthook
	follow_recipe lefthook.yml
	follow_recipe .lefthook/pre-push/commitgate.sh
	chmod +x .lefthook/pre-push/commitgate.sh
	commit_policy 'extends: dco'
	publish
	lefthook install
	accepts_and_refuses
}

# Usage: workflow STATUS. Runs the action on the present event, from a depth-1 clone.
workflow() {
	exits "$1" env -u GITHUB_ACTIONS act "$GITHUB_EVENT_NAME" -e "$GITHUB_EVENT_PATH" -P ubuntu-latest=-self-hosted \
		--action-offline-mode --no-cache-server --env GITHUB_ACTIONS=true --env COMMITGATE_RELEASES="$COMMITGATE_RELEASES"
}

@test "the action runs under act for a pull request, a push and a merge group" {
	needs act
	mkdir -p .github/workflows
	copy_sources tool
	serve_release
	cat >.github/workflows/check.yml <<-END
		on: [pull_request, push, merge_group]
		jobs:
		  check:
		    runs-on: ubuntu-latest
		    steps:
		      - run: git clone --quiet --depth 1 file://$HOME/remote.git .
		      - id: gate
		        uses: ./tool/ci/action
		      - if: always()
		        run: echo "OUTPUTS \${{ steps.gate.outputs.result }} \${{ steps.gate.outputs.commits }}"
	END
	commit_policy 'extends: dco'
	commit "One$SIGNED"
	commit "Two$SIGNED"
	publish
	git checkout -q -b topic
	commit Unsigned
	git push -q origin topic:refs/pull/7/head
	pull_request main topic "\$(touch $HOME/injected)"
	workflow 1
	has "$out" 'OUTPUTS fail 1'
	[[ ! -e $HOME/injected ]]
	push_event refs/heads/main "$(id main~2)" "$(id main)"
	workflow 0
	has "$out" 'OUTPUTS pass 2'
	github merge_group "{\"merge_group\": {\"base_sha\": \"$(id main~1)\", \"head_sha\": \"$(id topic)\"}}"
	workflow 1
	has "$out" 'OUTPUTS fail 2'
	same "$(grep -c "$ARCHIVE" "$HOME/requests")" 1
}
