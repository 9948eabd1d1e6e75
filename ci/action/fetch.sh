#!/bin/bash
# Usage: fetch.sh CHECK-ARGUMENT...
# Fetches what the check lacks, asking commitgate after each round whether that was enough.
# Nothing is checked out. A failed fetch is left for the check itself to report.
set -uo pipefail

arguments=("$@")

is_shallow() {
	[[ $(git rev-parse --is-shallow-repository) == true ]]
}

# Prints the line of the JSON report that says what went wrong, if anything did.
problem() {
	"$COMMITGATE" check --format json "${arguments[@]}" 2>/dev/null | grep '^  "error": '
}

# A partial clone may lack the policy too. Asking git for an object fetches it.
lacks_history() {
	local line
	for _ in {1..200}; do
		line=$(problem)
		[[ $line =~ \"object-not-fetched\".*cat-file\ -e\ ([0-9a-f]{40}) ]] || break
		git cat-file -e "${BASH_REMATCH[1]}" || break
	done
	[[ $line =~ \"code\":\ \"(incomplete-history|unknown-revision)\" ]]
}

# Usage: fetch_event [DEPTH-FLAG]. One at a time, since a forced push may have removed the base.
fetch_event() {
	local wanted=() id refspec
	[[ ${EVENT_BRANCH:-} ]] && wanted+=("+refs/heads/$EVENT_BRANCH:refs/remotes/origin/$EVENT_BRANCH")
	[[ ${EVENT_NUMBER:-} =~ ^[0-9]+$ ]] && wanted+=("refs/pull/$EVENT_NUMBER/head")
	for id in "${EVENT_HEAD:-}" "${EVENT_BASE:-}"; do
		[[ $id =~ ^[0-9a-f]{40}$ && $id =~ [^0] ]] && wanted+=("$id")
	done
	for refspec in "${wanted[@]}"; do
		git fetch --quiet --no-tags --no-recurse-submodules "$@" origin "$refspec"
	done
}

if [[ ${INPUT_TOKEN:-} ]] && ! git config --get-regexp '^http\..*extraheader$' >/dev/null; then
	count=${GIT_CONFIG_COUNT:-0}
	header="AUTHORIZATION: basic $(printf 'x-access-token:%s' "$INPUT_TOKEN" | base64 -w0)"
	export "GIT_CONFIG_KEY_$count=http.${GITHUB_SERVER_URL:-https://github.com}/.extraheader" \
		"GIT_CONFIG_VALUE_$count=$header" GIT_CONFIG_COUNT=$((count + 1))
fi
export GIT_TERMINAL_PROMPT=0

# Without the default branch a push can still be checked, but against too many commits.
if lacks_history || { [[ ${GITHUB_EVENT_NAME:-} == push ]] &&
	! git show-ref --quiet --verify "refs/remotes/origin/${EVENT_BRANCH:-}"; }; then
	if is_shallow; then
		fetch_event --depth=100
		lacks_history && fetch_event --depth=2000
	else
		fetch_event
	fi
fi
if lacks_history; then
	depth=()
	is_shallow && depth=(--unshallow)
	git fetch --quiet --tags --no-recurse-submodules "${depth[@]}" origin '+refs/heads/*:refs/remotes/origin/*'
	fetch_event
	lacks_history
fi
exit 0
