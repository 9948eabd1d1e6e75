#!/bin/bash
# Usage: run.sh [REPOSITORY]. `make bench [REPO=PATH]` calls this.
# Each row is a ratio of median whole-process times, measured side by side.
set -euo pipefail

export PATH=$BUILD:$PATH
work=$BUILD/bench
mkdir -p "$work"
cd "$work"

audit='commitgate audit --policy default --policy dco --format json'
log='git log --format=%H%an%ae%cn%ce%B'

# Usage: compare LABEL DIRECTORY OURS OTHER [SHELL]
# The two take turns, so that a machine whose speed drifts favours neither.
compare() {
	local turns=() turn
	for ((turn = 0; turn < ${TURNS:-7}; turn++)); do turns+=("$3" "$4"); done
	(cd "$2" && hyperfine --shell="${5:-none}" --ignore-failure --warmup 1 --runs 2 \
		--export-json "$work/times.json" "${turns[@]}" >/dev/null 2>&1)
	jq -r --arg a "$3" --arg b "$4" '.results
		| def runs($command): .[] | select(.command == $command);
		def median($command): [runs($command).times[]] | sort | .[length / 2 | floor] * 1000;
		[median($a), median($b), ([runs($a).exit_codes[]] | max)] | @tsv' times.json | awk -v label="$1" '
		$3 > 1 { print label ": commitgate could not check"; exit 1 }
		{ printf "%-62s %9.1f %9.1f %7.2f\n", label, $1, $2, $2 / $1 }'
}

# Usage: generate NAME ARGUMENT...
generate() {
	[[ ! -e $1/done ]] || return 0
	rm -rf "$1"
	git init -q --initial-branch=main "$1"
	git -C "$1" config user.name 'Test Person1'
	git -C "$1" config user.email person1@example.test
	"$BUILD/tests/bench/generate" "${@:2}" | git -C "$1" fast-import --quiet
	# As in a clone, the newest commits come first in the pack.
	git -C "$1" repack -adq
	touch "$1/done"
}

cat >every.yaml <<'END'
extends: [default, dco]
rules: {title-tags: , skip-ci: , squash-message: , conventional: , title-case: {style: lower-first},
  title-punctuation: , title-mood: , title-words: , body-length: , body-line-length: , whitespace: ,
  trailers: , issue-reference: , identity: , pattern: {forbid: '\bTODO\b'}}
END
echo "rules: {changed-files: {forbidden: '*.pem'}}" >paths.yaml
echo "module.exports = {extends: ['@commitlint/config-conventional']};" >commitlint.config.cjs
commitlint="commitlint --config $work/commitlint.config.cjs"

bench_history() {
	local name=${1##*/} format
	compare "$name: audit | git log" "$1" "$audit" "$log"
	compare "$name: every message rule | audit" "$1" "commitgate audit --policy $work/every.yaml --format json" "$audit"
	for format in "${@:2}"; do
		compare "$name: $format | json" "$1" "$audit --format $format" "$audit"
	done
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

bench_peers() {
	local few many
	few=$(range_of "$1" 10) many=$(range_of "$1" 1000)
	git -C "$1" log -1 --no-merges --format=%B >message
	if command -v gitlint >/dev/null; then
		compare "$(size_of "$1" "$few") | gitlint" "$1" "commitgate check $few --policy gitlint" "gitlint --ignore-stdin --commits $few"
		compare 'one message | gitlint' "$1" "commitgate message $work/message --policy gitlint" "gitlint --staged --msg-filename $work/message"
	fi
	if command -v commitlint >/dev/null; then
		compare "$(size_of "$1" "$few") | commitlint" "$1" "commitgate check $few --policy conventional" "$commitlint --from ${few%..*}"
		compare 'one message | commitlint' "$1" "commitgate message $work/message --policy conventional" "$commitlint --edit $work/message"
		compare "$(size_of "$1" "$many") | commitlint" "$1" "commitgate check $many --policy conventional" "$commitlint --from ${many%..*}"
	fi
}

bench_paths() {
	local range
	range=$(range_of "$1" 10000)
	compare "path rule, $(size_of "$1" "$range") | git log --name-only" "$1" \
		"commitgate audit $range --policy $work/paths.yaml" "git log --name-only --no-renames $range"
}

bench_scale() {
	generate million 1000000 merges
	compare '1,000,000 commits | 100,000' . "$audit -C million" "$audit -C merges"
	compare '10 commits, of 1,000,000 | of 100,000' . "commitgate check -C million $(range_of million 10)" "commitgate check -C merges $(range_of merges 10)"
	local fits=yes
	(ulimit -d $((256 * 1024)) && $audit -C million >/dev/null) || (($? == 1)) || fits=no
	echo "1,000,000 commits fit in a heap of 256 MB: $fits"

	git -C million config remote.origin.url nowhere
	git -C million rev-list --skip=10 HEAD | awk 'NR % 99 == 1 && ++n <= 10000 { print "update refs/remotes/origin/b" n, $1 }' |
		git -C million update-ref --stdin
	git -C million pack-refs --all
	printf 'HEAD %s refs/heads/new %040d\n' "$(git -C million rev-parse HEAD)" 0 >lines
	compare 'pre-push, 10,000 remote refs | git rev-list' million "commitgate hook pre-push origin nowhere <$work/lines" 'git rev-list HEAD --not --remotes=origin' sh
}

bench_growth() {
	local size
	for size in 1 4; do
		head -c "${size}M" < <(git -C linear log --format=%B) >"message-$size"
		git -C linear rev-list --max-count=$((size * 2500)) HEAD >ids
		{ echo 'waivers:' && sed 's/.*/- {commit: &, reason: Old.}/' ids; } >"waivers-$size.yaml"
		{ printf 'Remediate\n\n' && sed 's/^/I, Test Person1 <person1@example.test>, hereby add my Signed-off-by to this commit: /' ids; } |
			git -C linear commit-tree -p HEAD 'HEAD^{tree}' | xargs git -C linear update-ref "refs/remedies/$size"
	done
	compare 'a 4 MB message | 1 MB' . 'commitgate message message-4 --policy every.yaml' 'commitgate message message-1 --policy every.yaml'
	compare '10,000 waivers | 2,500' linear "$audit --policy ../waivers-4.yaml" "$audit --policy ../waivers-1.yaml"
	compare '10,000 remediations | 2,500' linear "$audit refs/remedies/4" "$audit refs/remedies/1"
}

bench_commands() {
	local command small='commitgate check HEAD~10..HEAD'
	$audit -C linear --write-baseline ../baseline >/dev/null
	compare 'audit --baseline | audit' linear "$audit --baseline ../baseline" "$audit"
	compare 'remediate, whole history | audit' linear 'commitgate remediate HEAD' "$audit"
	for command in 'squash HEAD~50..HEAD' 'init --print' policy explain; do
		compare "$command | check of 10 commits" linear "commitgate $command" "$small"
	done
}

printf '%-62s %9s %9s %7s\n' 'A | B' 'A, ms' 'B, ms' 'B / A'
if [[ ${1:-} ]]; then
	repository=$(cd "$OLDPWD" && realpath "$1")
	bench_history "$repository" text github markdown junit sarif csv html
	bench_peers "$repository"
	bench_paths "$repository"
	exit
fi
generate merges 100000 merges
generate linear 50000 linear
generate files 10100 linear files
bench_history merges text github markdown junit sarif csv html
bench_history linear
bench_peers linear
bench_paths files
bench_growth
bench_commands
bench_scale
