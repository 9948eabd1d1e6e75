#!/usr/bin/env bats
# remediate, squash and init.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

@test "remediate covers the user's own unsigned commits, and turns the range green" {
	git checkout -q -b topic
	commit One
	commit "Two$SIGNED"
	commit Three
	author=$BO committer=$BO commit Theirs
	exits 0 commitgate remediate
	same "$(grep -o '[0-9a-f]\{40\}' <<<"$out")" "$(git rev-parse HEAD~3 HEAD~1)"
	git commit -q --allow-empty -F - <<<"$out"
	gate 1 check --policy dco
	field '[.commits[] | select(.status == "failed") | .title]' '["Theirs"]'
	exits 0 commitgate remediate
	same "$out" ''
	has "$err" 'nothing to remediate'
	export GIT_AUTHOR_NAME='Bo Test' GIT_AUTHOR_EMAIL=bo@example.test
	commitgate remediate main..HEAD | git commit -q --allow-empty -F -
	gate 0 check --policy default --policy dco
	exits 2 commitgate remediate --policy dco-app
}

@test "squash keeps what matters, once" {
	git checkout -q -b topic
	commit "updated$SIGNED"
	commit $'Add a pump [skip ci]\n\nIt was dry.\n\nFixes: #1\nSigned-off-by: annt <ANN@example.test>'
	for _ in {1..5}; do commit "updated$SIGNED"; done
	commit $'fixup! Add a pump\n\nNoise.'
	author=$BO commit $'Test it\r\n\r\nIt was dry.\r\n\r\n* updated\r\n\r\nFixes: #1\r\nskip-checks: true\r'
	commit $'amend! Test it\n\nTest the pump\n\nWith water.'
	exits 0 commitgate squash
	same "$out" $'Add a pump\n\nIt was dry.\n\n* Test the pump\n\nWith water.\n\nFixes: #1\nCo-authored-by: '"$BO"$'\nSigned-off-by: '"$ANN"
	same "$err" ''
	exits 0 commitgate squash --pr-title 'Water the garden'
	has "$out" $'Water the garden\n\n* Add a pump'
}

@test "squash invents no sign-off, and warns if the policy would fail" {
	commit $'Add a \e[31mpump\n\n::error::x ##[error]\n\nSigned-\xe2\x80\x8boff-by: '"$ANN"
	GITHUB_ACTIONS=true exits 0 commitgate squash base..HEAD --policy dco
	same "$out" $'Add a [31mpump\n\n: :error::x # #[error]'
	has "$err" 'would break the policy'
	exits 2 commitgate squash HEAD..HEAD
}

@test "init finds tags, their aliases, sign-offs and bots" {
	for tag in doc doc doc docs fix fix examples examples exmaples "it's" "it's"; do
		committer=$GITHUB commit "[$tag] Change it (#1)$SIGNED"
	done
	author='helper[bot] <helper@example.test>' commit 'Bump it'
	exits 0 commitgate init
	has "$out" '92% of the last 13 commits pass'
	gate 0 policy
	field '[.rules | .signoff.severity, (."title-tags" | .allowed, .aliases)]' '["error",["doc","examples","fix","it'\''s"],{"docs":["doc"],"exmaples":["examples"]}]'
	gate 1 audit
	field .summary.failed 1
	gate 1 check HEAD --pr-title 'No tag'
}

@test "init finds Conventional Commits, softens what history breaks, and never overwrites" {
	for title in 'fix: a' 'feat: b' 'deps: c' 'deps: d' 'deps: e' 'fix: f' 'docs: g' 'fix: h' 'fix: i' 'fix: j' 'fix: k' 'fix: l' 'Other'; do commit "$title"; done
	exits 0 commitgate init --print
	has "$out" $'conventional:\n    severity: warning'
	has "$out" 'test, deps]'
	lacks "$out" signoff
	mkdir .github
	echo mine >.github/.commitgate.yaml
	exits 2 commitgate init
	[[ ! -e .commitgate.yaml ]]
	git init -q ../new
	commitgate init -C ../new
	commitgate policy -C ../new
	lacks "$(cat ../new/.commitgate.yaml)" 'recent'
}
