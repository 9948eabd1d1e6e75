#!/bin/bash
# Usage: libraries.sh CACHE ZIG SOURCES TARGET
# Prints the directory of TARGET's static libraries, building them unless CACHE has them from the
# same sources, compiler and flags.
set -euo pipefail

cache=$1 zig=$2 sources=$3 target=$4
here=$(cd "$(dirname "$0")" && pwd)

key=$({ "$zig" version && cat "$sources/VERSIONS" "$here/target.mk" "$here/libraries.mk"; } | sha256sum)
directory=$cache/$target-${key:0:12}
mkdir -p "$directory"
exec 9>"$directory/lock"
flock 9
if [[ ! -e $directory/complete ]]; then
	echo "Building the libraries for $target, once." >&2
	# The callers' flags are for the host's compiler.
	env -u CFLAGS -u CPPFLAGS -u LDFLAGS MAKEFLAGS= make -s -j"$(nproc)" -C "$directory" \
		-f "$here/libraries.mk" ZIG="$zig" SOURCES="$sources" TARGET="$target" >&2
	touch "$directory/complete"
fi
echo "$directory"
