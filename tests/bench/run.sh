#!/bin/bash
# Usage: [PARTS='NAME...'] run.sh [REPOSITORY...]. `make bench` calls this, and docs/performance.md
# explains it. Each row is a ratio of median whole-process times, measured side by side.
set -euo pipefail
here=$(realpath "$(dirname "$0")")
# shellcheck source=tests/bench/measure.bash
source "$here/measure.bash"

export PATH=$BUILD:$PATH
WORK=$BUILD/bench
histories=()
for repository; do histories+=("$(realpath "$repository")"); done
mkdir -p "$WORK"
released=
if [[ ${RELEASE:-} ]]; then
	RELEASE=$(realpath "$RELEASE") released=$WORK/release/bin/commitgate
	mkdir -p "$WORK/release"
	tar -C "$WORK/release" --strip-components=1 -xzf "$RELEASE"/commitgate-*-linux-"$(uname -m | sed s/aarch64/arm64/)".tar.gz
fi
cd "$WORK"
rm -f failed

printf 'extends: [default, dco]\nrules: {signoff: {merges: false}}\n' >messages.yaml
echo "rules: {changed-files: {forbidden: '*.pem'}}" >paths.yaml
cat >every.yaml <<'END'
extends: [default, dco]
rules: {signoff: {merges: false}, title-tags: , skip-ci: , squash-message: , conventional: , title-case: {style: lower-first},
  title-punctuation: , title-mood: , title-words: , body-length: , body-line-length: , whitespace: ,
  trailers: , issue-reference: , identity: , pattern: {forbid: '\bTODO\b'}}
END
audit="commitgate audit --policy $WORK/messages.yaml --format json"
log='git log --format=%H%an%ae%cn%ce%B'

generate linear 50000 linear
if ((${#histories[@]} == 0)); then
	generate merges 100000 merges
	generate files 10100 merges files
	histories=("$WORK/linear" "$WORK/merges")
	with_files=("$WORK/files")
else
	with_files=("${histories[@]}")
fi

part_audits() {
	local history
	for history in "${histories[@]}"; do
		compare "${history##*/}, $(size_of "$history" HEAD) | git log" "$history" "$audit" "$log"
		[[ ! ${OTHER:-} ]] || compare "${history##*/} | the other commitgate" "$history" "$audit" "$OTHER ${audit#* }"
		[[ ! $released ]] || compare "${history##*/}, release binary | git log" "$history" "$released ${audit#* }" "$log"
	done
}

# Usage: stored_as NAME FUNCTION. A linear history, whose one pack FUNCTION stores in another way.
stored_as() {
	[[ ! -e $1.made ]] || return 0
	generate "$1" 10000 linear files
	(cd "$1" && "$2" .git/objects/pack/*)
}

loose_objects() {
	cp .git/objects/pack/*.pack whole.pack
	rm "$@"
	git unpack-objects -q <whole.pack
}

many_packs() {
	git rev-list --objects HEAD | split -l 1000 --filter='git pack-objects -q .git/objects/pack/pack >/dev/null'
	rm "$@"
}

part_shapes() {
	generate merges 100000 merges
	stored_as loose loose_objects
	stored_as packs many_packs
	compare 'linear, few findings | git log' linear "$audit" "$log"
	compare 'many merges | git log' merges "$audit" "$log"
	compare 'packs of 1,000 objects | git log' packs "$audit" "$log"
	compare 'loose objects | git log' loose "$audit" "$log"
}

part_trees() {
	local history range name
	for history in "${with_files[@]}"; do
		range=$(range_of "$history" 10000)
		name="${history##*/}, $(size_of "$history" "$range")"
		compare "$name, path rule | git log -c --name-only" "$history" \
			"commitgate audit $range --policy $WORK/paths.yaml --format json" "git log -c --name-only --no-renames $range"
		(($(git -C "$history" rev-list --count --merges "$range") >= 100)) || continue
		compare "$name, dco | git log --merges --remerge-diff" "$history" \
			"commitgate audit $range --policy dco --format json" "git log --merges --remerge-diff $range"
	done
}

part_ranges() {
	local history range
	for history in "${histories[@]}"; do
		range=$(range_of "$history" 1000)
		compare "${history##*/}, $(size_of "$history" "$range") | git rev-list" "$history" "commitgate check $range --format json" "git rev-list $range"
		[[ ! $released ]] || compare "${history##*/}, the same, release binary | git rev-list" "$history" "$released check $range --format json" "git rev-list $range"
	done
}

part_peers() {
	local few=HEAD~10..HEAD commitlint="commitlint --config $WORK/commitlint.config.cjs" program
	git -C linear log -1 --format=%B >message
	echo "module.exports = {extends: ['@commitlint/config-conventional']};" >commitlint.config.cjs
	command -v gitlint >/dev/null || not_measured '10 commits | gitlint' gitlint
	command -v commitlint >/dev/null || not_measured '10 commits | commitlint' commitlint
	for program in commitgate ${released:+"$released"}; do
		local build=${program/#\/*/release binary}
		if command -v gitlint >/dev/null; then
			compare "$build, 10 commits | gitlint" linear "$program check $few --policy gitlint" "gitlint --ignore-stdin --commits $few"
			compare "$build, one message | gitlint" linear "$program message $WORK/message --policy gitlint" "gitlint --staged --msg-filename $WORK/message"
		fi
		if command -v commitlint >/dev/null; then
			compare "$build, 10 commits | commitlint" linear "$program check $few --policy conventional" "$commitlint --from HEAD~10"
			compare "$build, one message | commitlint" linear "$program message $WORK/message --policy conventional" "$commitlint --edit $WORK/message"
		fi
	done
	[[ ! ${OTHER:-} ]] || compare '10 commits | the other commitgate' linear "commitgate check $few" "$OTHER check $few"
}

part_sha256() (
	PATH=${NEW_GIT:+$(dirname "$NEW_GIT"):}$PATH
	rm -rf probe
	if ! git init -q --ref-format=reftable probe 2>/dev/null; then
		not_measured 'SHA-256 and reftable | git log' 'git 2.45 as NEW_GIT'
		return
	fi
	for history in "${histories[@]}"; do
		copy=sha256-${history##*/}
		[[ -e $copy.made ]] || commits_of "$history" | import "$copy" --object-format=sha256 --ref-format=reftable
		compare "${history##*/} as SHA-256 with reftable | git log" "$copy" "$audit" "$log"
	done
)

bench_fix() {
	local n reset="git update-ref refs/heads/topic refs/unsigned/$1"
	[[ -e own.made ]] || "$BUILD/tests/bench/generate" 1000 linear files | import own
	git -C own checkout -q -f -B topic main
	for ((n = 1; n <= $1; n++)); do
		printf 'commit refs/unsigned/%d\ncommitter Test Person1 <person1@example.test> %d +0000\ndata <<END\nChange %d\nEND\n' "$1" $((1800000000 + n)) "$n"
		((n > 1)) || echo 'from refs/heads/main^0'
	done | git -C own fast-import --quiet --force
	prepare=$reset compare "fix --signoff, $1 commits | git rebase --signoff" own 'commitgate fix --signoff --policy dco' 'git rebase -q --signoff main'
}

bench_init() {
	jq -n --argjson count "$1" '{extends: ["@commitlint/config-conventional"], rules: {"header-max-length": [2, "always", 72],
		"scope-enum": [2, "always", [range($count) | "scope\(.)"]]}}' >commitlintrc.json
	compare "init --from, $1 scopes | check of 10 commits" linear "commitgate init --print --from $WORK/commitlintrc.json" 'commitgate check HEAD~10..HEAD'
}

bench_verify() {
	local range=HEAD~$1..HEAD
	(cd linear && $audit "$range" >"$WORK/report.json") || (($? == 1))
	compare "verify, $1 commits | the audit" linear "commitgate verify $WORK/report.json" "$audit $range"
}

bench_repositories() {
	local n
	generate small 250 linear
	for ((n = 1; n <= $1; n++)); do
		[[ -d many/$n ]] || { mkdir -p many && cp -Rl small "many/$n"; }
		echo "many/$n"
	done >repositories
	shell='sh' compare "--repos, $1 repositories of 250 commits | git log in each" . "$audit --repos repositories" \
		"while read -r path; do git -C \$path ${log#git }; done <repositories"
}

bench_program() {
	local range=HEAD~$1..HEAD
	cat >answer <<'END'
#!/bin/sh
LC_ALL=C exec awk -F '"' '{ print "{\"id\": \"" $4 "\", \"findings\": []}" }'
END
	echo 'rules: {program: {run: answer}}' >program.yaml
	compare "program, $1 commits | the audit without it" linear "$audit $range --policy $WORK/program.yaml --allow-programs" "$audit $range"
}

# Usage: at_two_sizes FUNCTION USUAL-SIZE
at_two_sizes() {
	"$1" "$2"
	"$1" $((10 * $2))
}

part_commands() {
	at_two_sizes bench_fix 20
	at_two_sizes bench_init 50
	at_two_sizes bench_verify 4000
	at_two_sizes bench_repositories 200
	at_two_sizes bench_program 1000
}

part_action() {
	if [[ $released ]]; then
		"$here/action.sh" "$RELEASE"
	else
		not_measured 'the action' 'a directory from make dist as RELEASE'
	fi
}

part_reports() {
	local history=${histories[0]} format command
	compare "every message rule | audit" "$history" "commitgate audit --policy $WORK/every.yaml --format json" "$audit"
	for format in text github markdown junit sarif csv html; do
		compare "$format | json" "$history" "$audit --format $format" "$audit"
	done
	$audit -C linear --write-baseline ../baseline >/dev/null
	compare 'audit --baseline | audit' linear "$audit --baseline ../baseline" "$audit"
	compare 'init --print, which reads 500 commits | check of 500' linear 'commitgate init --print' 'commitgate check HEAD~500..HEAD'
	compare 'remediate, whole history | audit' linear 'commitgate remediate HEAD' "$audit"
	for command in 'squash HEAD~50..HEAD' policy explain; do
		compare "$command | check of 10 commits" linear "commitgate $command" 'commitgate check HEAD~10..HEAD'
	done
}

part_growth() {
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

part_scale() {
	generate merges 100000 merges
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
	shell='sh' compare 'pre-push, 10,000 remote refs | git rev-list' million "commitgate hook pre-push origin nowhere <$WORK/lines" 'git rev-list HEAD --not --remotes=origin'
}

for part in ${PARTS:-audits shapes trees ranges peers sha256 commands action}; do
	heading "$part"
	"part_$part"
done
[[ ! -e failed ]]
