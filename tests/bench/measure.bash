# shellcheck shell=bash
# What the benchmarks share: timing two commands side by side, and making repositories.

# Usage: take_turns COUNT A B. Prints, for A and then for B, the median milliseconds, the highest
# exit status, and the median processor time.
take_turns() {
	local commands=() turn
	for ((turn = 0; turn < $1; turn++)); do commands+=("$2" "$3"); done
	hyperfine --shell="${shell:-none}" ${prepare:+--prepare "$prepare"} --ignore-failure --runs 1 \
		--export-json "$WORK/times.json" "${commands[@]}" >"$WORK/hyperfine.log" 2>&1 ||
		{ tail -n 3 "$WORK/hyperfine.log" >&2 && return 1; }
	jq -r --arg a "$2" --arg b "$3" '.results
		| def median: sort | .[length / 2 | floor] * 1000;
		def of($command): map(select(.command == $command))
			| (map(.times[]) | median), (map(.exit_codes[]) | max), (map(.user + .system) | median);
		[of($a), of($b)] | @tsv' "$WORK/times.json"
}

# The two take turns, so that a machine whose speed drifts favours neither. The first turn warms the
# caches and shows how many more fit in ROW_SECONDS. If none does, it is the only one.
print_row() (
	cd "$2" || exit
	times=$(take_turns 1 "$3" "$4") || exit
	turns=$(awk -v seconds="${ROW_SECONDS:-3}" '{ n = int(1000 * seconds / ($1 + $4)); print (n > 21 ? 21 : n) }' <<<"$times")
	((turns == 0)) || times=$(take_turns "$turns" "$3" "$4") || exit
	awk -v label="$1" -v turns="$turns" '
		$2 > 1 || $5 > 125 { printf "%-74s failed, with the statuses %d and %d\n", label, $2, $5; exit 1 }
		{ printf "%-74s %8.1f %8.1f %7.2f %7.2f %5d\n", label, $1, $4, $4 / $1, $6 / $3, (turns ? turns : 1) }' <<<"$times"
)

# Usage: [shell=sh] [prepare=COMMAND] compare LABEL DIRECTORY OURS OTHER
# A row that fails does not stop the rest, but the run ends in failure.
compare() {
	print_row "$@" || touch "$WORK/failed"
}

heading() {
	printf '\n%-74s %8s %8s %7s %7s %5s\n' "$1: A | B" 'A, ms' 'B, ms' 'B / A' 'in CPU' turns
}

not_measured() {
	printf '%-74s needs %s\n' "$1" "$2"
}

# Usage: STREAM | import NAME [INIT-FLAG...]. Makes a repository, and NAME.made once it is whole.
import() {
	rm -rf "$1"
	git init -q --template= --initial-branch=main "${@:2}" "$1"
	git -C "$1" config user.name 'Test Person1'
	git -C "$1" config user.email person1@example.test
	git -C "$1" fast-import --quiet
	# As in a clone, the newest commits come first in the pack.
	git -C "$1" repack -adq
	touch "$1.made"
}

# Usage: generate NAME ARGUMENT...
generate() {
	[[ -e $1.made ]] || "$BUILD/tests/bench/generate" "${@:2}" | import "$1"
}

# Prints a repository's commits for `import`, without their files.
commits_of() {
	git -C "$1" log --reverse --topo-order --date=raw \
		--format='%x01%H %P%nauthor %an <%ae> %ad%ncommitter %cn <%ce> %cd%ndata <<%H%n%B%n%H%n%x02' | LC_ALL=C awk '
		/^\001/ {
			count = split(substr($0, 2), ids)
			mark[ids[1]] = ++marks
			if (count == 1) print "reset refs/heads/main"
			print "commit refs/heads/main\nmark :" marks
			next
		}
		/^\002$/ { for (i = 2; i <= count; i++) print (i == 2 ? "from :" : "merge :") mark[ids[i]]; next }
		{ print }'
}

# Usage: range_of REPOSITORY SIZE
# The shortest HEAD~N..HEAD with that many commits. Merges can make it hold more.
range_of() {
	local low=0 high middle
	high=$(($(git -C "$1" rev-list --count --first-parent --max-count=$(($2 + 1)) HEAD) - 1))
	while ((high - low > 1)); do
		middle=$(((low + high) / 2))
		if (($(git -C "$1" rev-list --count "HEAD~$middle..HEAD") < $2)); then low=$middle; else high=$middle; fi
	done
	echo "$(git -C "$1" rev-parse "HEAD~$high")..HEAD"
}

size_of() {
	echo "$(git -C "$1" rev-list --count "$2") commits"
}
