#!/bin/bash
# Usage: wine_git.sh PORT DIRECTORY VARIABLE=VALUE... git ARGUMENT...
# The host's side of wine_git.c. Wine shows / as drive Z.
set -o pipefail
exec <"/dev/tcp/127.0.0.1/$1"
exec >"/dev/tcp/127.0.0.1/$1"
exec 2>"/dev/tcp/127.0.0.1/$1"
set -- "${@//Z:/}"
cd "${2//\\//}" || exit 127
case " $* " in
*' rev-parse '*) env "${@:3}" | sed 's|^/|Z:/|' ;;
*) exec env "${@:3}" ;;
esac
