#!/bin/bash
# Usage: [JOBS=N] run.sh [BATS-FLAG...] FILE|DIRECTORY...
# Runs bats, showing only failures and skips, and ends with the counts.
set -euo pipefail

# With GNU parallel, files run side by side. Tests within a file do not, because bats then sleeps
# for a second whenever it waits for a slot.
jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}
if ((jobs > 1)) && [[ $(parallel --version 2>/dev/null) == 'GNU parallel'* ]]; then
	set -- --jobs "$jobs" --no-parallelize-within-files "$@"
fi

bats --tap --print-output-on-failure "$@" | awk '
	/^ok .* # skip/ { skipped++; print; next }
	/^ok / { passed++; next }
	/^not ok / { failed++ }
	!/^1\.\./ { print }
	END { printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped }'
