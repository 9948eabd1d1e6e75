#!/bin/bash
# Usage: action.sh RELEASE-DIRECTORY [CHECKOUT]
# Times the action's two steps, from an empty tool cache and a depth-1 clone to the verdict on a
# pull request of one commit: with that release on loopback, and with none, when it must build.
set -euo pipefail

top=$(cd "$(dirname "$0")/../.." && pwd)
action=$(realpath "${2:-$top}")/ci/action
work=$(mktemp -d)
mkdir "$work/releases"
ln -s "$(realpath "$1")" "$work/releases/v$(sed -n 's/^version=//p' "$1/install.sh")"
exec 3< <(exec python3 "$top/tests/packages/serve.py" "$work/releases" 2>/dev/null)
server=$!
trap 'kill "$server"; rm -rf "$work"' EXIT
read -r port <&3

export GIT_{AUTHOR,COMMITTER}_NAME='Ann Test' GIT_{AUTHOR,COMMITTER}_EMAIL=ann@example.test
git init -q -b main "$work/remote"
cd "$work/remote"
git commit -q --allow-empty -m 'Start the project'
head=$(git commit-tree -p HEAD -m 'Add a pump' 'HEAD^{tree}') base=$(git rev-parse HEAD)
git update-ref refs/pull/1/head "$head"
printf '{"pull_request": {"base": {"sha": "%s", "ref": "main"}, "head": {"sha": "%s"}}}' "$base" "$head" >"$work/event"
export GITHUB_ACTIONS=true GITHUB_EVENT_NAME=pull_request GITHUB_EVENT_PATH=$work/event EVENT_NUMBER=1 \
	EVENT_HEAD=$head EVENT_BASE=$base EVENT_BRANCH=main EVENT_DEFAULT_BRANCH=main CCACHE_DISABLE=1

# Usage: run_once LABEL RELEASES
run_once() (
	runner=$(mktemp -d -p "$work")
	git clone -q --depth 1 "file://$work/remote" "$runner/workspace"
	cd "$runner/workspace"
	export RUNNER_TEMP=$runner RUNNER_TOOL_CACHE=$runner GITHUB_OUTPUT=$runner/outputs COMMITGATE_RELEASES=$2
	TIMEFORMAT="$1: %R s, of which %U + %S s of processor time"
	time {
		bash "$action/install.sh"
		COMMITGATE=$(sed 's/^program=//' "$GITHUB_OUTPUT") bash "$action/run.sh"
	} >/dev/null 2>&1
	grep -qx result=pass "$GITHUB_OUTPUT"
)

for _ in 1 2 3 4 5; do
	run_once 'with a release' "http://127.0.0.1:$port"
done
run_once 'with none' "http://127.0.0.1:$port/none"
