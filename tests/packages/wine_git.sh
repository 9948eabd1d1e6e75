#!/bin/bash
# Usage: wine_git.sh PIPES [DIRECTORY VARIABLE=VALUE... git ARGUMENT...]
# The host's side of wine_git.c. Given only PIPES, it creates them. Wine shows / as drive Z.
pipes=$1
if (($# == 1)); then
	mkdir "$pipes" && mkfifo "$pipes"/{0,1,2}
	exit
fi
exec <"$pipes/0" >"$pipes/1" 2>"$pipes/2"
set -- "${@//Z:/}"
cd "${2//\\//}" || exit 127
set -o pipefail
case " $* " in
*' rev-parse '*) env "${@:3}" | sed 's|^/|Z:/|' ;;
*) exec env "${@:3}" ;;
esac
