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
