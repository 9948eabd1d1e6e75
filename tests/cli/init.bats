#!/usr/bin/env bats
# Drafting a policy from history.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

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

@test "init finds Conventional Commits, and softens what history breaks" {
	for title in 'fix: a' 'feat: b' 'deps: c' 'deps: d' 'deps: e' 'fix: f' 'docs: g' 'fix: h' 'fix: i' 'fix: j' 'fix: k' 'fix: l' 'Other'; do commit "$title"; done
	exits 0 commitgate init --print
	has "$out" $'conventional:\n    severity: warning'
	has "$out" 'deps]'
	lacks "$out" signoff
}

@test "init names only the bots and tags that a policy can hold" {
	author='helper[bot] <helper@example.test>' commit 'Bump it'
	for name in '' $'odd\001[bot]'; do
		printf 'author %s <a[bot]@example.test> 1800000000 +0000\ncommitter %s 1800000000 +0000\n\nBump it\n' "$name" "$ANN" | raw_commit
	done
	commit $'[a\bc] One'
	commit $'[a\bc] Two'
	exits 0 commitgate init
	gate 0 policy
	field '.overrides[0].when.author' '["helper[bot]"]'
}

@test "init never adds to an existing policy" {
	mkdir .github
	echo mine >.github/.commitgate.yaml
	exits 2 commitgate init
	[[ ! -e .commitgate.yaml ]]
}

@test "init claims nothing about a repository with no commits" {
	git init -q ../new
	commitgate init -C ../new
	commitgate policy -C ../new
	lacks "$(cat ../new/.commitgate.yaml)" 'recent'
}

@test "init finds 'area: summary' titles, and lists no areas" {
	for title in 'pump: a' 'valve/seal.c: b' 'git gui: c' 'pump, valve: d' 'docs: e' 'net: ipv4: f' 'hose: '{g..l}; do commit "$title"; done
	exits 0 commitgate init
	judged 0 'drain: add one'
	judged 1 'Add a drain' title-area/missing
}

@test "init learns tags from beyond the recent commits, and no stray phrase" {
	{
		for title in '[gemini] a' '[gemini] b' '[gemini] c' $(seq 500) '[fix bug] d' '[fix bug] e'; do
			[[ $title == '['* ]] || title="[pump] change $title"
			printf 'commit refs/heads/long\ncommitter %s 1700000000 +0000\ndata <<END\n%s\nEND\n' "$ANN" "$title"
		done
	} | git fast-import --quiet
	git checkout -q long
	exits 0 commitgate init
	gate 0 policy
	field '.rules."title-tags".allowed' '["pump","gemini"]'
}

@test "init lists no tags where most are used once" {
	for tag in pump pump valve drain seal gauge; do commit "[$tag] Change it"; done
	exits 0 commitgate init
	judged 0 '[hose] Add one'
}

squash_project() {
	for n in {1..12}; do committer=$GITHUB commit "fix: mend pump $n (#$n)"; done
	commitgate init
	git add .commitgate.yaml
	committer=$GITHUB commit 'ci: add a policy (#13)'
	publish
	git checkout -q -b topic
	commit 'Try a seal' seal.c
}

@test "a squash project's draft gives an unsquashed commit one verdict" {
	squash_project
	gate 0 check
	push_event refs/heads/topic "$(id main)" "$(id topic)"
	gate 0 check
	pull_request main topic 'fix: fit a seal'
	gate 0 check
}

@test "a squash project's draft passes a pull request only if its squash passes" {
	squash_project
	for title in 'fix: fit a seal' 'Fit a seal' 'fix: [WIP] fit a seal' 'fix: fit a seal [WIP]' \
		'fixup! fix: fit a seal' $'fix: fit a se\xe2\x80\x8bal'; do
		expected=1
		[[ $title != 'fix: fit a seal' ]] || expected=0
		git checkout -q --detach main
		committer=$GITHUB commit "$title (#14)"
		gate "$expected" check HEAD
		(
			pull_request main topic "$title"
			gate "$expected" check
		)
	done
}

@test "a draft judges pull requests' titles even where squashes follow no convention" {
	committer=$GITHUB commit 'Add a pump (#1)'
	exits 0 commitgate init
	gate 1 check HEAD --pr-title '[WIP] Add a valve'
}
