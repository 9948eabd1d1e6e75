#!/usr/bin/env bats
# The number of threads changes no output.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

same_at_any_jobs() {
	gate "$@" --jobs 1
	cp "$HOME/out" "$HOME/first"
	for jobs in 2 8; do
		TZ=Pacific/Auckland LC_ALL=C.UTF-8 gate "$@" --jobs "$jobs"
		cmp "$HOME/first" "$HOME/out"
	done
}

@test "reports are the same bytes at any number of jobs" {
	generated 3000 merges files
	policy 'extends: [default, dco, conventional, kernel]' "rules: {changed-files: {forbidden: 'docs/part1/**'}}"
	same_at_any_jobs 1 audit --all
	field '.commits[].id' "$(git rev-list HEAD)"
	same_at_any_jobs 1 check HEAD~500..HEAD
	same_at_any_jobs 1 audit --first-parent
}

@test "errors are the same bytes at any number of jobs" {
	generated 3000 merges
	policy "rules: {pattern: {forbid: '(\\w+\\s?)+\$x'}}"
	same_at_any_jobs 2 audit
}

# The walk and git agree on these revisions, whatever was read ahead.
same_as_git() {
	same_at_any_jobs 0 audit --all "$@"
	field '.commits[].id' "$(git rev-list "$@")"
}

@test "reading ahead works in a pack of either order" {
	generated 6000 linear
	same_as_git HEAD
	git repack -adq
	same_as_git HEAD
	same_as_git HEAD~3000..HEAD~1000
}

@test "commits that lie between those of the range are not judged" {
	for ((n = 1; n <= 2000; n++)); do
		printf 'commit refs/heads/good\ncommitter %s %d +0000\ndata 6\nChange\n' "$ANN" $((1800000000 + n))
		printf 'commit refs/heads/bad\ncommitter %s %d +0000\ndata 3\nWIP\n' "$ANN" $((1800000000 + n))
	done | git fast-import --quiet
	git repack -adq
	same_as_git good
	same_as_git bad..good
}

@test "reading ahead passes from one pack to the next" {
	generated 3000 merges
	for part in HEAD~400 HEAD~400..HEAD~200 HEAD~200..HEAD; do
		echo "${part#*..}"$'\n'"$([[ $part != *..* ]] || echo "^${part%..*}")" | git pack-objects -q --revs "$HOME/pack"
	done
	rm .git/objects/pack/*
	mv "$HOME"/pack-* .git/objects/pack
	same_as_git HEAD
}

@test "an index in an older format is not read ahead in" {
	old_formats
	generated 1000 linear
	git -c pack.indexVersion=1 repack -adq
	same_as_git HEAD
}

@test "history may turn from wide to linear and back" {
	awk -v who="$ANN" 'function add(parent) {
			printf "commit refs/heads/main\nmark :%d\ncommitter %s %d +0000\ndata 6\nChange\n", ++marks, who, 1800000000 + marks
			if (parent) print "from :" parent
		}
		BEGIN {
			for (round = 0; round < 3; round++) {
				for (n = 0; n < 700; n++) add(marks)
				for (n = 0; n < 600; n++) add(n < 30 ? marks - n : marks - 29)
				add(marks)
				for (n = 2; n <= 30; n++) print "merge :" marks - n
			}
		}' | git fast-import --quiet --force
	git repack -adq
	same_as_git main
	field .summary.commits 3903
}
