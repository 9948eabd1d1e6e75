#!/usr/bin/env bats
# Input past a limit is refused quickly, in bounded memory.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

@test "a commit past 16 MiB gets a finding that can be waived, loose or packed" {
	{ people && echo && head -c 17M /dev/zero | tr '\0' x; } | raw_commit
	commit After
	exits 1 capped audit
	findings commit-object/too-large
	git repack -adq
	policy 'extends: default' "waivers: [{commit: $(id HEAD~1), rules: commit-object, reason: Known.}]"
	exits 0 capped audit
	field '[.summary.commits, .summary.waived]' '[3,1]'
}

@test "a message past 16 MiB is refused" {
	head -c 17M /dev/zero >message
	exits 2 capped message message
	field .error.code too-large
}

@test "a commit that inflates to 1 GB is refused without inflating it" {
	needs_plain_build
	old_formats
	git config core.looseCompression 1
	git config pack.compression 1
	{ people && echo && head -c 1G /dev/zero; } | raw_commit
	exits 1 capped audit
	findings commit-object/too-large
	id HEAD | git pack-objects -q --window=0 .git/objects/pack/pack
	git prune-packed
	exits 2 capped audit
	field .error.code too-large
}

# Usage: refused TEXT. The policy is an error that has the text.
refused() {
	exits 2 capped check HEAD
	has "$err" "$1"
}

@test "a policy past 4 MiB is refused" {
	head -c 5M /dev/zero | tr '\0' '#' >.commitgate.yaml
	refused '4 MiB'
}

@test "a policy nested too deeply is refused" {
	head -c 1M /dev/zero | tr '\0' '[' >.commitgate.yaml
	refused '32 levels'
}

@test "a policy with aliases is refused" {
	policy 'a: &a [x, x]' 'b: &b [*a, *a]' 'c: [*b, *b]'
	refused aliases
}

@test "a cycle of policies is refused" {
	policy 'extends: a.yaml'
	echo 'extends: ./.commitgate.yaml' >a.yaml
	refused cycle
}

@test "too long a chain of policies is refused" {
	for n in {1..20}; do echo "extends: $((n + 1)).yaml" >"$n.yaml"; done
	policy 'extends: 1.yaml'
	refused '16 levels'
}

@test "too wide a tree of policies is refused" {
	policy 'extends: 1.yaml'
	for n in {1..12}; do echo "extends: [$(printf "$((n + 1)).yaml, %.0s" {1..9})dco]" >"$n.yaml"; done
	echo 'extends: dco' >13.yaml
	refused '256 files'
}

@test "a runaway pattern names its rule and commit" {
	policy "rules: {slow: {rule: pattern, forbid: '^(a+)+\$'}}"
	commit "$(printf 'a%.0s' {1..60})!"
	exits 2 capped check HEAD
	has "$err" "commit $(id HEAD | cut -c1-12): rule 'slow'"
}

@test "citing a large commit over and over reads it once" {
	commit "$(echo Large && seq 400000)"
	policy 'rules: {commit-reference: }'
	commit "$(echo Citations && yes "Fixes: $(id HEAD) (\"Large\")" | head -n 50000)"
	exits 0 capped check HEAD
}

@test "a tree that spells out billions of paths is refused" {
	needs_plain_build
	entry="100644 blob $(git hash-object -w --stdin <<<a)"
	for _ in {1..12}; do
		tree=$(printf "$entry\tname%d\n" {1..9} | git mktree)
		entry="040000 tree $tree"
	done
	policy 'rules: {changed-files: {max: 5}}'
	exits 2 capped check "$(git commit-tree -m Bomb "$tree")"
	field .error.code too-large
}
