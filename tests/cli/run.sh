#!/bin/bash
# Runs bats, showing only failures and skips, and ends with the counts.
set -euo pipefail

bats --tap --print-output-on-failure "$@" | awk '
	/^ok .* # skip/ { skipped++; print; next }
	/^ok / { passed++; next }
	/^not ok / { failed++ }
	!/^1\.\./ { print }
	END { printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped }'
