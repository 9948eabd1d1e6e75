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
	has "$out" 'test, deps]'
	lacks "$out" signoff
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
