#!/usr/bin/env bats
# Which commits are judged.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

@test "revisions mean what they do in git" {
	git checkout -q -b topic
	commit 'One'
	commit 'Two'
	git tag -a -m v1 v1
	git checkout -q main
	commit 'Three'
	merge topic
	commit 'Four'
	publish
	commit 'Five'
	for spelling in base..main v1.. 'main~3...topic' 'main ^topic' 'HEAD~2^!' 'HEAD~2^-' 'HEAD~2^-2' '@{u}..@' \
		'@{push}..' 'v1^{}..main^{commit}' 'HEAD~2^2..' "$(git rev-parse --short base).." 'main@{1}..' 'HEAD~2^@ ^base' ':/Three ^base'; do
		read -ra revisions <<<"$spelling"
		gate 0 check --all "${revisions[@]}"
		field '.commits[].id' "$(git rev-list "${revisions[@]}")"
	done
	gate 0 audit --all --first-parent
	field '.commits[].id' "$(git rev-list --first-parent HEAD)"
}

@test "a bare revision is one commit to check and a history to audit, the root included" {
	gate 0 check HEAD
	field .summary.commits 1
	gate 0 audit
	field .summary.commits 1
	commit 'One'
	commit 'Two'
	gate 0 check HEAD
	field .summary.commits 1
	gate 0 check HEAD HEAD~1
	field .summary.commits 2
	gate 0 audit HEAD
	field .summary.commits 3
}

@test "an empty range passes and says so, unless that is to fail" {
	exits 0 commitgate check HEAD..HEAD
	has "$out" '0 commits'
	gate 2 check HEAD..HEAD --fail-on-empty
	field .error.code empty-range
}

@test "revisions that name nothing are errors" {
	for revision in nonesuch nonesuch..HEAD HEAD~9 '^HEAD' '..' '' 'HEAD^{tree}' "$ZERO"; do
		gate 2 check "$revision"
		field .result error
	done
	git checkout -q --orphan empty
	gate 2 audit
	has "$err" 'no commits yet'
}

@test "a commit on the base branch is not blamed on the topic" {
	git checkout -q -b topic
	commit "fix: a$SIGNED"
	git checkout -q main
	commit oops
	gate 0 check main..topic --policy dco
	field .summary.commits 1
}

@test "every one of 300 commits is judged" {
	for n in {1..300}; do
		printf 'commit refs/heads/topic\ncommitter %s %d +0000\ndata <<END\nChange %d%s\nEND\n' "$ANN" $((1800000000 + n)) "$n" "$( ((n == 280)) || echo "$SIGNED")"
		((n > 1)) || echo "from $(id base)"
	done | git fast-import --quiet
	gate 1 check base..topic --policy dco
	field '[.summary.commits, .commits[].title]' '[300,"Change 280"]'
}

@test "a shallow clone that hides part of the range is an error" {
	publish
	git checkout -q -b topic
	commit oops
	commit "fix: mend pump$SIGNED"
	git push -q origin topic
	enter_clone --depth 1 --no-single-branch
	gate 2 check origin/main..origin/topic --policy dco
	field .error.code incomplete-history
	has "$err" 'git fetch --unshallow'
	gate 2 audit origin/topic
	gate 0 check origin/topic --policy dco
	git worktree add -q ../linked origin/topic
	gate 2 check -C ../linked origin/main..HEAD
	field .error.code incomplete-history
}

@test "a shallow clone that holds the whole range is checked" {
	commit One
	commit Two
	publish
	git checkout -q -b topic
	commit Three
	commit Four
	git push -q origin topic
	enter_clone --depth 1
	git fetch -q --depth 2 origin topic
	gate 0 check origin/main..FETCH_HEAD
	field .summary.commits 2
}

@test "a shallow base does not make old commits look new" {
	commit One
	commit Two
	git branch topic
	commit Three
	commit Four
	publish
	git checkout -q topic
	commit Five
	git push -q origin topic
	enter_clone --single-branch --branch topic
	git fetch -q --depth 1 origin main
	gate 2 check FETCH_HEAD..HEAD
	field .error.code incomplete-history
}

@test "bare, linked, shared, partial and sparse repositories work" {
	commit One docs/a
	commit Two src/b
	publish
	git worktree add -q --detach ../linked
	git clone -q --shared . ../shared
	git clone -q --shared ../shared ../twice
	echo ../../../work/.git/objects >../shared/.git/objects/info/alternates
	git clone -q --filter=tree:0 "file://$HOME/remote.git" ../treeless
	git clone -q --filter=blob:none --sparse "file://$HOME/remote.git" ../sparse
	for place in ../remote.git ../linked ../shared ../twice ../treeless ../sparse docs .git; do
		gate 0 audit -C "$place"
		field .summary.commits 3
	done
}

@test "a rule that needs a tree that was not fetched is exit 2" {
	commit '[skip ci] One' docs/a
	commit Two src/b
	publish
	enter_clone --filter=tree:0
	policy "rules: {skip-ci: {paths: 'docs/**'}}"
	gate 2 check HEAD~1
	field .error.code object-not-fetched
	gate 0 check HEAD
}

@test "odd author lines are judged, not fatal" {
	printf 'author nobody\ncommitter nobody\n\nOne\n' | raw_commit
	printf 'committer <> x\n\nTwo\n' | raw_commit
	printf 'author Ann Test <> -5 +9999\ncommitter %s 1 +0000\n\nThree' "$ANN" | raw_commit
	gate 1 check HEAD~3..HEAD --policy dco
	field .summary.failed 3
}

@test "replace refs, grafts and old dates hide nothing" {
	commit "Signed$SIGNED"
	good=$(id HEAD)
	git reset -q --hard base
	clock=1000000000
	commit Unsigned
	commit "Later$SIGNED"
	git replace HEAD~1 "$good"
	echo "$(id HEAD) $(id base)" >.git/info/grafts
	gate 1 check base..HEAD --policy dco
	field '.commits[].title' Unsigned
}

@test "unsupported repositories say why" {
	git init -q --object-format=sha256 ../sha256
	gate 2 audit -C ../sha256
	has "$err" SHA-256
	git config core.repositoryFormatVersion 1
	git config extensions.refStorage reftable
	gate 2 audit
	has "$err" 'git refs migrate'
	gate 2 audit -C /
	field .error.code no-repository
}

@test "a repository of another user needs git's own exception" {
	[[ $EUID == 0 ]] || skip 'needs root'
	chown -R 12345 .
	gate 2 audit
	has "$err" "safe.directory $PWD"
	gate 2 message - <<<'Add a pump'
	has "$err" "safe.directory $PWD"
	git config --global safe.directory "$PWD"
	gate 0 audit
	git config --global safe.directory '*'
	gate 0 audit
}

@test "with no revisions, a topic is checked against the default branch" {
	publish
	git update-ref refs/remotes/origin/trunk main
	git update-ref -d refs/remotes/origin/main
	git checkout -q --detach
	git branch -q -D main
	commit One
	commit Two
	commit Three
	policy 'rules: {max-commits: {max: 3}}'
	gate 0 check
	field '[.summary.commits, .range.chosen_by]' '[3,"default-branch"]'
	commit Four
	gate 1 check
	findings max-commits/too-many
	gate 0 audit
}

@test "with no revisions, the default branch has its unpushed commits checked" {
	policy 'rules: {max-commits: {max: 0}}'
	gate 0 check
	field .summary.commits 1
	publish
	commit One
	commit Two
	gate 0 check
	field '[.summary.commits, .range.chosen_by]' '[2,"unpushed"]'
}

@test "a clone with no sign of a default branch is an error" {
	publish
	git push -q origin main:topic
	enter_clone --single-branch --branch topic
	git update-ref -d --no-deref refs/remotes/origin/HEAD
	gate 2 check
	field .error.code no-range
}
