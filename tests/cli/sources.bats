#!/usr/bin/env bats
# The commits behind a squash.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

@test "--sources looks behind squashes" {
	git checkout -q --detach
	commit Hidden
	hidden=$(id HEAD)
	commit "Signed$SIGNED"
	git update-ref refs/pull/1/head HEAD
	git checkout -q main
	committer=$GITHUB commit "Add one (#1)$SIGNED"
	git checkout -q --detach
	commit "WIP$SIGNED"
	git update-ref refs/remotes/origin/merge-requests/2/head HEAD
	git checkout -q main
	commit $'Add two\n\nSee merge request a/b!2'
	committer=$GITHUB commit "Add three (#3)$SIGNED"
	gate 1 audit --sources --policy default --policy dco
	findings signoff/missing signoff/unsigned-source
	field '[.commits[].sources | .signed_at_source, .unsigned[]]' "[true,false,\"$hidden\"]"
	field .sources '{"squashes":3,"without_ref":1,"hiding_unsigned":1,"signed_at_source":1}'
	exits 1 commitgate audit --sources --policy dco
	has "$out" 'Signed at source'
	has "$out" 'git fetch origin'
	lacks "$out" rebase
	gate 2 audit --sources
	policy 'extends: [default, dco]' 'overrides: [{when: {before: HEAD}, rules: {signoff: off}}]'
	gate 0 audit --sources
}

@test "requests that share a commit each report it, until its author remediates it" {
	git checkout -q --detach
	commit Hidden
	git update-ref refs/pull/1/head HEAD
	commit "More$SIGNED"
	git update-ref refs/pull/2/head HEAD
	git checkout -q main
	committer=$GITHUB commit "Add one (#1)$SIGNED"
	committer=$GITHUB commit "Add two (#2)$SIGNED"
	gate 1 audit --sources --policy dco
	findings signoff/unsigned-source signoff/unsigned-source
	field '[.commits[].sources.commits]' '[2,1]'
	commit "$(commitgate remediate refs/pull/1/head)"
	gate 0 audit --sources --policy dco
}
