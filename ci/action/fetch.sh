#!/bin/bash
# Usage: fetch.sh CHECK-ARGUMENT...
# Fetches what the check lacks, asking commitgate after each round whether that was enough.
# Nothing is checked out, and no history is lost. A failed fetch is left for the check to report.
set -o pipefail

arguments=("$@")
server=${GITHUB_SERVER_URL:-https://github.com}
token=$INPUT_TOKEN
unset INPUT_TOKEN
export GIT_TERMINAL_PROMPT=0

# shellcheck source=ci/action/submodule.sh
source "$(dirname "$0")/submodule.sh"

is_shallow() {
	[[ $(git rev-parse --is-shallow-repository) == true ]]
}

is_id() {
	[[ $1 =~ ^[0-9a-f]{40,64}$ && $1 =~ [^0] ]]
}

# Usage: with_token GIT-ARGUMENT... Only the forge gets the token, and only if git has none for it.
with_token() (
	if [[ $token ]] && ! git config --get-urlmatch http.extraheader "$server/$GITHUB_REPOSITORY" |
		grep -qi '^authorization:'; then
		count=${GIT_CONFIG_COUNT:-0}
		header="AUTHORIZATION: basic $(printf 'x-access-token:%s' "$token" | base64 | tr -d '\r\n')"
		export "GIT_CONFIG_KEY_$count=http.$server/.extraheader" "GIT_CONFIG_VALUE_$count=$header" \
			GIT_CONFIG_COUNT=$((count + 1))
	fi
	git "$@"
)

fetch() {
	with_token fetch --quiet --no-tags --no-recurse-submodules "$@"
}

# Usage: fetch_event [DEPTH-FLAG]
fetch_event() {
	local wanted=() ids=() item
	for item in "${EVENT_BRANCH#refs/heads/}" "$EVENT_DEFAULT_BRANCH"; do
		[[ ! $item ]] || wanted+=("+refs/heads/$item:refs/remotes/origin/$item")
	done
	for item in "$EVENT_HEAD" "$EVENT_BASE"; do
		! is_id "$item" || ids+=("$item")
	done
	fetch "$@" origin "${wanted[@]}" "${ids[@]}" 2>/dev/null && return

	# Something is gone after a forced push, or origin is a fork, or it serves only named refs.
	[[ ! $EVENT_NUMBER =~ ^[0-9]+$ ]] || wanted+=("refs/pull/$EVENT_NUMBER/head")
	for item in "${wanted[@]}"; do
		fetch "$@" origin "$item"
	done
	for item in "${ids[@]}"; do
		fetch "$@" origin "$item" || [[ ! $EVENT_REPOSITORY_URL ]] || fetch "$@" -- "$EVENT_REPOSITORY_URL" "$item"
	done
}

# Prints the lines of the JSON report that give its result, and what went wrong if anything did.
ask() {
	"$COMMITGATE" check --format json "${arguments[@]}" 2>/dev/null | grep -E '^  "(error|result)": '
}

# On the way, this fetches each object of a partial clone and each submodule that the policy needs.
lacks_history() {
	local last
	local object='"object-not-fetched".*cat-file -e ([0-9a-f]{40,64})'
	local submodule="\"missing-submodule\".*the submodule '([^']*)' lacks commit ([0-9a-f]{40,64})"
	while answer=$(ask); [[ $answer != "$last" ]]; do
		last=$answer
		if [[ $answer =~ $object ]]; then
			with_token cat-file -e "${BASH_REMATCH[1]}"
		elif [[ $answer =~ $submodule ]]; then
			fetch_submodule "${BASH_REMATCH[1]}" "${BASH_REMATCH[2]}"
		else
			break
		fi
	done
	[[ $answer =~ \"code\":\ \"(incomplete-history|unknown-revision)\" ]]
}

git rev-parse 2>/dev/null || exit 0

# --depth cuts off history that is already here, so it is only for a checkout that has none.
if ! is_shallow; then
	rounds=('')
elif [[ $(git rev-list --max-count=1 --min-parents=1 --all) ]]; then
	rounds=('' --deepen=100 --deepen=2000)
else
	rounds=(--depth=100 --depth=2000)
fi

# Usage: fetch_branches DEPTH-FLAG [FLAG]
fetch_branches() {
	fetch ${1:+"$1"} "${@:2}" origin '+refs/heads/*:refs/remotes/origin/*'
}

# The first round is never left out. A check may well finish without the newest base, but it would
# judge too many commits, and by an old policy.
for depth in "${rounds[@]}"; do
	fetch_event ${depth:+"$depth"}
	lacks_history && continue
	# A pushed branch that seems too long may have started from one that is not here yet.
	[[ $GITHUB_EVENT_NAME == push && $answer == *'"result": "fail"'* ]] || exit 0
	fetch_branches "$depth"
	lacks_history || exit 0
done

depth=
! is_shallow || depth=--depth=2147483647 # All of it. Unlike --unshallow, this may be repeated.
fetch_branches "$depth" --tags
fetch_event ${depth:+"$depth"}
lacks_history
exit 0
