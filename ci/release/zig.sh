#!/bin/sh
# Usage: zig.sh CACHE
# Prints the path of the cross-compiler. Its version is fixed, since it decides a release's bytes.
set -eu

version=0.15.2
prefix=$1/zig-$version

if [ "$(zig version 2>/dev/null)" = "$version" ]; then
	command -v zig
	exit
fi
if [ ! -x "$prefix/bin/zig" ]; then
	if ! command -v micromamba >/dev/null; then
		echo "A release needs zig $version on PATH, or micromamba to install it with." >&2
		exit 1
	fi
	micromamba create -q -y -p "$prefix" -c conda-forge "zig=$version" >&2
fi
echo "$prefix/bin/zig"
