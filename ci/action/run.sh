#!/bin/bash
# The action's main step: fetch, check, and set the outputs.
set -euo pipefail

# Usage: add_each ARRAY FLAG LIST. The list has commas or newlines between its items.
add_each() {
	local -n array=$1
	local item
	while read -r item; do
		[[ ! $item ]] || array+=("$2" "$item")
	done < <(tr ',\r' '\n' <<<"$3")
}

options=() reports=() range=()
add_each options --policy "${INPUT_POLICY:-}"
add_each reports --report "${INPUT_REPORTS:-}"
read -r -d '' -a range <<<"${INPUT_RANGE:-}" || true
strict=${INPUT_STRICT:-false}
case ${strict,,} in
true) options+=(--strict) ;;
false) ;;
*) echo "::error title=commitgate::The input 'strict' takes true or false." && exit 2 ;;
esac

# In a container job the workspace belongs to the runner's user, and checkout's exception is gone.
[[ -O . ]] || git config --global --add safe.directory "$PWD"

bash "$(dirname "$0")/fetch.sh" "${options[@]}" -- "${range[@]}"

report=$(mktemp -d "${RUNNER_TEMP:-/tmp}/commitgate.XXXXXX")/report.json
status=0
"$COMMITGATE" check --report "json=$report" "${reports[@]}" "${options[@]}" -- "${range[@]}" || status=$?

results=(pass fail)
{
	echo "result=${results[status]:-error}"
	echo "report=$report"
	sed -n 's/^  "summary": {\(.*\)},$/\1/p' "$report" | tr -d '" ' | tr ',:' '\n='
} >>"$GITHUB_OUTPUT"
exit "$status"
