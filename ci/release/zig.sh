#!/bin/sh
# Usage: zig.sh [--libraries]
# Prints the path of the cross-compiler, or of its libraries and headers, installing it if need be.
# Its version is fixed, since it decides a release's bytes.
set -eu

version=0.15.2
prefix=${XDG_CACHE_HOME:-$HOME/.cache}/commitgate/zig-$version
zig=$prefix/bin/zig

if [ "$(zig version 2>/dev/null)" = "$version" ]; then
	zig=$(command -v zig)
elif [ ! -x "$zig" ]; then
	if ! command -v micromamba >/dev/null; then
		echo "A release needs zig $version on PATH, or micromamba to install it with." >&2
		exit 1
	fi
	micromamba create -q -y -p "$prefix" -c conda-forge "zig=$version" >&2
fi

if [ "${1:-}" = --libraries ]; then
	realpath "$("$zig" env | sed -n 's/.*\.lib_dir = "\(.*\)",/\1/p')"
else
	echo "$zig"
fi
