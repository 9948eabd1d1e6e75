#!/usr/bin/env bats
# Drafting one message for a range.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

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
	same "$out" $'Add a pump\n\n: :error::x # #[error]'
	has "$err" 'would break the policy'
}

@test "squash refuses an empty range" {
	exits 2 commitgate squash HEAD..HEAD
}

@test "squash keeps notes and closed issues in the footer" {
	git checkout -q -b topic
	commit $'Drop the bypass\n\nIt leaked.\n\nBREAKING CHANGE: use\nthe valve\n\nCloses #7'"$SIGNED"
	commit $'Test the valve\n\nCloses #7'
	exits 0 commitgate squash
	same "$out" $'Drop the bypass\n\nIt leaked.\n\n* Test the valve\n\nBREAKING CHANGE: use\nthe valve\n\nCloses #7'"$SIGNED"
}

@test "squash drops the characters that hidden-unicode refuses, and no others" {
	commit $'Thank @\xe2\x80\x8bbo for the \e[1mse\xe2\x80\x8dal 🧑‍🔧'
	exits 0 commitgate squash base..HEAD
	same "$out" $'Thank @\xe2\x80\x8bbo for the seal 🧑‍🔧'
	same "$err" ''
}
