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
	field .sources '{"squashes":3,"without_ref":1,"unrelated":0,"with_unjudged_merge":0,"hiding_unsigned":1,"signed_at_source":1}'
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

# Usage: request NUMBER MESSAGE [FILE...]. Adds a commit to that request's ref, and stays on main.
request() {
	git checkout -q --detach "$(git rev-parse -q --verify "refs/pull/$1/head" || id main)"
	commit "${@:2}"
	git update-ref "refs/pull/$1/head" HEAD
	git checkout -q main
}

@test "each unsigned source is named, with its author" {
	request 1 One pump
	author=$BO committer=$BO request 1 Two pump
	committer=$GITHUB commit "Add a pump (#1)$SIGNED" pump
	gate 1 audit --sources --policy dco
	findings signoff/unsigned-source signoff/unsigned-source
	has "$out" "$(id refs/pull/1/head | cut -c 1-12) of refs/pull/1/head, by $BO"
	has "$out" "$(id refs/pull/1/head~ | cut -c 1-12) of refs/pull/1/head, by $ANN"
}

@test "remediate --sources settles that person's sources, and no others" {
	request 1 One pump
	author=$BO committer=$BO request 1 Two pump
	committer=$GITHUB commit "Add a pump (#1)$SIGNED" pump
	git tag v1
	commit "$(commitgate remediate --sources base..v1)"
	gate 1 audit --sources --policy dco base..v1
	field '.commits[0].sources.unsigned' "[\"$(id refs/pull/1/head)\"]"
	author=$BO committer=$BO commit "$(commitgate remediate --sources base..v1 --author "$BO")"
	gate 0 audit --sources --policy dco base..v1
}

@test "remediating a squash settles its author's sources too" {
	request 1 One pump
	author='Ann Test <1+annt@users.noreply.github.com>' committer=$GITHUB commit 'Add a pump (#1)' pump
	gate 1 audit --sources --policy dco
	findings signoff/missing
	commit "$(commitgate remediate base..HEAD)"
	gate 0 audit --sources --policy dco
}

@test "another's unsigned source is reported before the squash is remediated" {
	author=$BO committer=$BO request 1 One pump
	committer=$GITHUB commit 'Add a pump (#1)' pump
	gate 1 audit --sources --policy dco
	findings signoff/missing signoff/unsigned-source
}

@test "a waiver for a source commit excuses its finding" {
	request 1 One pump
	committer=$GITHUB commit "Add a pump (#1)$SIGNED" pump
	policy 'extends: dco' "waivers: [{commit: '$(id refs/pull/1/head)', reason: Agreed in writing.}]"
	gate 0 audit --sources --strict
	field .summary.waived 1
}

@test "--sources works where only an override asks for sign-offs" {
	request 1 One src/pump
	committer=$GITHUB commit "Add a pump (#1)$SIGNED" src/pump
	request 2 Two docs/pump
	committer=$GITHUB commit 'Describe the pump (#2)' docs/pump
	for base in 'extends: default' 'rules: {signoff: off}'; do
		policy "$base" 'overrides: [{when: {paths: ["src/**"]}, rules: {signoff: error}}]'
		gate 1 audit --sources
		findings signoff/unsigned-source
	done
}

@test "a signed backport of a squash hides nothing" {
	author='Ann Test <1+annt@users.noreply.github.com>' committer=$BO request 2 "Add a pump (#1)$SIGNED" pump
	committer=$GITHUB commit "Add a pump (#1) (#2)$SIGNED" pump
	gate 0 audit --sources --policy dco --strict
}

@test "a ref about other files, or from another history, is not the source" {
	author=$BO committer=$BO request 1 'Another project' valve
	committer=$GITHUB commit "Add a pump (#1)$SIGNED" pump
	git checkout -q --orphan other
	commit Root pump
	git update-ref refs/pull/2/head HEAD
	git checkout -q main
	committer=$GITHUB commit "Fix the pump (#2)$SIGNED" pump
	gate 0 audit --sources --policy dco
	field '[.sources.squashes, .sources.unrelated]' '[2,2]'
}

@test "a ref with the squash's files is the source, whatever its names and dates" {
	author=$BO committer=$BO clock=1900000000 request 1 One pump
	committer=$GITHUB commit "Add a pump (#1)$SIGNED" pump
	gate 1 audit --sources --policy dco
	findings signoff/unsigned-source
}

@test "a squash by the forge may name its request in a Closes line" {
	request 7 One pump
	committer=$GITHUB commit $'Add a pump\n\nCloses #3\nCloses #7'"$SIGNED" pump
	committer=$GITHUB commit $'Close an issue\n\nCloses #4'"$SIGNED" valve
	gate 1 audit --sources --policy dco
	findings signoff/unsigned-source
	field '[.sources.squashes, .sources.without_ref]' '[1,0]'
}

@test "GitLab's squash is found under its merge, and a plain merge has none" {
	request 1 One pump
	git checkout -q -b squashed
	commit "Add a pump$SIGNED" pump
	git checkout -q main
	merge squashed -m $'Merge branch \'pump\' into \'main\'\n\nSee merge request a/b!1'
	request 2 "Add a valve$SIGNED" valve
	merge refs/pull/2/head -m $'Merge branch \'valve\' into \'main\'\n\nSee merge request a/b!2'
	gate 1 audit --sources --policy dco
	field '[.commits[] | [.title, .findings[].code]]' '[["Add a pump","unsigned-source"]]'
	field .sources.squashes 1
}

# Usage: squash_with_merge [FILE]. Both sides change one file, and the request's merge has no sign-off. It adds FILE.
squash_with_merge() {
	seq 30 >shared
	git add shared
	commit "Start$SIGNED"
	git checkout -q --detach
	sed -i '1s/$/ here/' shared
	git add shared
	commit "One$SIGNED"
	git branch request
	git checkout -q main
	sed -i '30s/$/ there/' shared
	git add shared
	commit "Two$SIGNED"
	git checkout -q request
	git merge -q --no-commit main
	commit 'Merge main' "$@"
	git update-ref refs/pull/1/head HEAD
	git checkout -q main
	git branch -q -D request
	committer=$GITHUB commit "Add one (#1)$SIGNED" shared
}

@test "a merge with own changes is an unsigned source, until it is remediated" {
	squash_with_merge extra
	gate 1 audit --sources --policy dco 'HEAD^!'
	findings signoff/unsigned-source
	has "$out" 'the merge has its own changes, to extra'
	field '.commits[0].sources | [.commits, .unsigned]' "[2,[\"$(id refs/pull/1/head)\"]]"
	gate 0 audit --sources --policy dco-app 'HEAD^!'
	commit "$(commitgate remediate --sources --policy dco 'HEAD^!')"
	gate 0 audit --sources --policy dco 'HEAD^^!'
}

@test "a clean merge is a source only if every merge needs a sign-off" {
	squash_with_merge
	gate 0 audit --sources --all --policy dco 'HEAD^!'
	field '.commits[0].sources.commits' 1
	policy 'extends: dco' 'rules: {signoff: {merges: true}}'
	gate 1 audit --sources 'HEAD^!'
	findings signoff/unsigned-source
}

@test "a merge whose files the clone lacks is counted, and is no error" {
	squash_with_merge
	publish
	git push -q origin refs/pull/1/head
	gate 0 audit --sources --policy dco 'HEAD^!'
	field .sources.with_unjudged_merge 0
	enter_clone --filter=blob:none
	git fetch -q origin refs/pull/1/head:refs/pull/1/head
	gate 0 audit --sources --policy dco 'HEAD^!'
	field .sources.with_unjudged_merge 1
	has "$out" 'its own changes were not judged'
}
