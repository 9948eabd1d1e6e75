#!/usr/bin/env bats
# Damage and exhaustion: each ends in a right verdict or a clear exit 2.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

loose_file() {
	id "$1" | sed 's|..|.git/objects/&/|'
}

# Usage: faulty VARIABLE=VALUE COMMAND... Exits 98 if the command never met the fault.
faulty() {
	local status=0
	: >"$HOME/proof"
	env LD_PRELOAD="$BUILD/tests/cli/faults.so" FAULT_PROOF="$HOME/proof" "$@" || status=$?
	[[ -s $HOME/proof ]] || return 98
	return "$status"
}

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

@test "threads that cannot start change nothing" {
	needs_plain_build
	generated 1000 merges
	gate 1 audit --policy dco
	expected=$out
	exits 1 faulty FAULT_THREADS=1 commitgate audit --policy dco --format json -j 4
	same "$out" "$expected"
}

@test "a repack during the walk changes nothing" {
	needs_plain_build
	generated 1000 merges
	mv .git/objects/pack/*.pack pack
	rm .git/objects/pack/*
	git unpack-objects -q <pack
	gate 1 audit --policy dco
	expected=$out
	exits 1 faulty FAULT_COMMAND='git repack -adq' commitgate audit --policy dco --format json -j 2
	same "$out" "$expected"
	same "$(git count-objects)" '0 objects, 0 kilobytes'
}

# Usage: sweep_allocations ARGUMENT... The command must fail its policy. Each run fails one
# allocation, from the last to the first: about 400 of them, or every one with ALLOCATION_STEP=1.
sweep_allocations() {
	local expected total step n status refusals=0
	exits 1 faulty FAULT_ALLOCATION=count commitgate "$@"
	expected=$out total=$(<"$HOME/proof")
	exits 98 faulty FAULT_ALLOCATION=$((total + 1)) commitgate "$@"
	step=${ALLOCATION_STEP:-$((total / 400 + 1))}
	for ((n = total; n > 0; n -= step)); do
		status=0
		faulty FAULT_ALLOCATION=$n commitgate "$@" >"$HOME/out" 2>"$HOME/err" || status=$?
		if [[ $status == 2 && -s $HOME/err ]]; then
			refusals=$((refusals + 1))
		elif [[ $status != 1 || $(<"$HOME/out") != "$expected" ]]; then
			fail "allocation $n of $total: exit $status" "$(<"$HOME/out")" "$(<"$HOME/err")"
		fi
	done
	((refusals > 0))
}

@test "a failed allocation in a check ends in the same report, or in exit 2" {
	needs_plain_build
	commit Unsigned
	git gc -q
	commit "Signed$SIGNED"
	policy 'extends: [default, dco]' "rules: {pattern: {forbid: 'x'}}"
	sweep_allocations check base..HEAD --format json
}

@test "a failed allocation in an audit ends in the same report, or in exit 2" {
	needs_plain_build
	commit Old
	commitgate audit --policy dco --write-baseline known >/dev/null
	git checkout -q --detach
	commit Hidden
	git update-ref refs/pull/1/head HEAD
	git checkout -q main
	committer=$GITHUB commit "Add one (#1)$SIGNED" docs/a
	echo "$ANN <a@old.test>" >.mailmap
	policy 'extends: dco' "rules: {changed-files: {forbidden: 'docs/**'}}"
	# libgit2 lists a folder of loose refs that it cannot open as empty, which reads as "no ref".
	git pack-refs --all
	sweep_allocations audit --sources --baseline known --jobs 1
}

@test "a full disk leaves no half-written file" {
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
	same "$(git status --porcelain)" $'?? known\n?? report'
}

@test "an interrupt leaves no half-written file" {
	needs_plain_build
	commit Unsigned
	echo old >report
	exits 130 faulty FAULT_WRITE=interrupt commitgate audit --policy dco --report json=report
	same "$(jq -r .result report)" fail
	same "$(git status --porcelain)" '?? report'
}

@test "a report file that cannot be written is exit 2, in the other reports too" {
	gate 2 audit --report json=good --report json=missing/bad
	same "$(jq -r .result good)" error
}

@test "standard output that is full or closed early is exit 2" {
	exits 2 sh -c 'commitgate audit >/dev/full'
	generated 3000 linear
	exits 2 bash -o pipefail -c 'commitgate audit --all | true'
}
