#!/bin/bash
# The action's main step: fetch, check, and set the outputs. It must run on the bash 3.2 of macOS.
set -eo pipefail

here=$(cd "$(dirname "$0")" && pwd)
workspace=$PWD
options=() reports=() range=()

refuse() {
	echo "::error title=commitgate::$1"
	echo result=error >>"$GITHUB_OUTPUT"
	exit 2
}

# Prints each item of a list that has commas or newlines between them.
items() {
	tr ',\r' '\n' <<<"$1" | sed 's/^[[:space:]]*//; s/[[:space:]]*$//; /^$/d'
}

in_workspace() {
	case $1 in
	/* | [A-Za-z]:*) echo "$1" ;;
	*) echo "$workspace/$1" ;;
	esac
}

# Usage: add_switch NAME VALUE
add_switch() {
	case $2 in
	[Tt][Rr][Uu][Ee]) options+=("--$1") ;;
	[Ff][Aa][Ll][Ss][Ee] | '') ;;
	*) refuse "The input '$1' takes true or false." ;;
	esac
}

add_switch strict "$INPUT_STRICT"
add_switch allow-programs "$INPUT_ALLOW_PROGRAMS"
[[ ! $INPUT_BASE_POLICY ]] || options+=(--base-policy "$(in_workspace "$INPUT_BASE_POLICY")")
while read -r item; do
	options+=(--policy "$item")
done < <(items "$INPUT_POLICY")
while read -r item; do
	[[ $item != *=?* ]] || item=${item%%=*}=$(in_workspace "${item#*=}")
	reports+=(--report "$item")
done < <(items "$INPUT_REPORTS")
read -r -d '' -a range <<<"$INPUT_RANGE" || true

cd "$(in_workspace "$INPUT_PATH")" || refuse "The input 'path' names no directory."
# In a container job the workspace belongs to the runner's user, and checkout's exception is gone.
[[ -O . ]] || git rev-parse 2>/dev/null || git config --global --add safe.directory "$(pwd -P)"

bash "$here/fetch.sh" "${options[@]}" -- "${range[@]}"
# A program that the policy runs has no need of the token.
unset INPUT_TOKEN

report=$(mktemp -d "${RUNNER_TEMP:-/tmp}/commitgate.XXXXXX")/report.json
status=0
"$COMMITGATE" check --report "json=$report" "${reports[@]}" "${options[@]}" -- "${range[@]}" || status=$?

results=(pass fail)
{
	echo "result=${results[status]:-error}"
	echo "report=$report"
	[[ ! -f $report ]] || sed -n 's/^  "summary": {\(.*\)},$/\1/p' "$report" | tr -d '" ' | tr ',:' '\n='
} >>"$GITHUB_OUTPUT"
exit "$status"
