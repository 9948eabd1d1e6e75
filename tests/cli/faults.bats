#!/usr/bin/env bats
# Damage, exhaustion and limits: each ends in a right verdict or a clear exit 2.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

loose_file() {
	id "$1" | sed 's|..|.git/objects/&/|'
}

# Usage: faulty VARIABLE=VALUE COMMAND...
faulty() {
	env LD_PRELOAD="$BUILD/tests/cli/faults.so" "$@"
}

# Runs commitgate with 400 MB of data and 20 seconds of processor time.
capped() (
	[[ ${SANITIZED:-} ]] || ulimit -d 400000 -t 20
	commitgate "$@" --format json
)

@test "a missing, truncated, garbled or swapped object is exit 2" {
	commit One
	commit Two
	commit Three
	file=$(loose_file HEAD~1) other=$(loose_file HEAD~2)
	mv "$file" saved
	gate 2 audit
	field .error.code unreadable-object
	for damage in 'head -c 0 saved' 'head -c 2 saved' 'head -c 9 saved' 'head -c 60 saved' 'head -c 100 saved' 'head -c -3 saved' 'tr a-z b-za' "cat $other"; do
		$damage <saved >"$file"
		exits 2 capped check base..HEAD
		field .error.code unreadable-object
	done
}

@test "a truncated or overwritten pack is exit 2" {
	generated 500 linear
	pack=$(echo .git/objects/pack/*.pack)
	chmod u+w "$pack"
	dd if=/dev/zero of="$pack" bs=1 seek=50000 count=500 conv=notrunc status=none
	exits 2 capped audit
	field .error.code unreadable-object
	truncate -s 50000 "$pack"
	exits 2 capped audit
}

@test "a repack during the walk, or threads that cannot start, change nothing" {
	needs_plain_build
	generated 1000 merges
	mv .git/objects/pack/*.pack pack
	rm .git/objects/pack/*
	git unpack-objects -q <pack
	gate 1 audit --policy dco
	expected=$out
	exits 1 faulty FAULT_THREADS=1 commitgate audit --policy dco --format json -j 4
	same "$out" "$expected"
	exits 1 faulty FAULT_COMMAND='env -u FAULT_COMMAND git repack -adq' commitgate audit --policy dco --format json -j 2
	same "$out" "$expected"
	same "$(git count-objects)" '0 objects, 0 kilobytes'
}

@test "a failed allocation never passes, and never crashes" {
	needs_plain_build
	commit Unsigned
	git gc -q
	commit "Signed$SIGNED"
	policy 'extends: [default, dco]' "rules: {pattern: {forbid: 'x'}}"
	for ((n = 1; n < 12000; n += ${ALLOCATION_STEP:-37})); do
		status=0
		faulty FAULT_ALLOCATION=$n commitgate check base..HEAD --format json >report 2>errors || status=$?
		[[ $status == 1 || ($status == 2 && -s errors) ]] || fail "allocation $n: exit $status"
	done
}

@test "a full disk or an interrupt leaves no half-written file" {
	needs_plain_build
	commit Unsigned
	commitgate hook install
	commitgate audit --write-baseline known --report json=report
	before=$(cat known report .git/hooks/pre-push)
	for command in 'audit --write-baseline known --policy dco' 'audit --report json=report' 'hook install --strict' init; do
		read -ra words <<<"$command"
		exits 2 faulty FAULT_WRITE=full commitgate "${words[@]}"
		has "$err" 'No space left'
	done
	same "$(cat known report .git/hooks/pre-push)" "$before"
	exits 130 faulty FAULT_WRITE=interrupt commitgate audit --policy dco --report json=report
	same "$(jq -r .result report)" fail
	same "$(git status --porcelain)" $'?? known\n?? report'
}

@test "a report that cannot be written is exit 2, in the others too" {
	exits 2 sh -c 'commitgate audit >/dev/full'
	gate 2 audit --report json=good --report json=missing/bad
	same "$(jq -r .result good)" error
	generated 3000 linear
	exits 2 bash -o pipefail -c 'commitgate audit --all | true'
}

@test "a commit past 16 MiB gets a finding that can be waived, loose or packed" {
	{ people && echo && head -c 17M /dev/zero | tr '\0' x; } | raw_commit
	commit After
	exits 1 capped audit
	findings commit-object/too-large
	git repack -adq
	policy 'extends: default' "waivers: [{commit: $(id HEAD~1), rules: commit-object, reason: Known.}]"
	exits 0 capped audit
	field '[.summary.commits, .summary.waived]' '[3,1]'
	head -c 17M /dev/zero >message
	exits 2 capped message message
	field .error.code too-large
}

@test "a commit that inflates to 1 GB is refused without inflating it" {
	needs_plain_build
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

@test "policies past their limits are refused" {
	refused() {
		exits 2 capped check HEAD
		has "$err" "$1"
	}
	head -c 5M /dev/zero | tr '\0' '#' >.commitgate.yaml
	refused '4 MiB'
	head -c 1M /dev/zero | tr '\0' '[' >.commitgate.yaml
	refused '32 levels'
	policy 'a: &a [x, x]' 'b: &b [*a, *a]' 'c: [*b, *b]'
	refused aliases
	policy 'extends: a.yaml'
	echo 'extends: ./.commitgate.yaml' >a.yaml
	refused cycle
	for n in {1..20}; do echo "extends: $((n + 1)).yaml" >"$n.yaml"; done
	policy 'extends: 1.yaml'
	refused '16 levels'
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
