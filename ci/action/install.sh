#!/bin/bash
# Keeps one relocatable build for each version of the sources in the runner's tool cache.
set -euo pipefail

source_dir=$(cd "$(dirname "$0")/../.." && pwd)

contents() {
	uname -m
	getconf GNU_LIBC_VERSION
	if [[ ${TARBALL:-} ]]; then
		cat "$TARBALL"
	else
		(cd "$source_dir" && find Makefile ci include policies src -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum)
	fi
}

directory=${RUNNER_TOOL_CACHE:-$RUNNER_TEMP}/commitgate/$(contents | sha256sum | cut -c1-24)
echo "program=$directory/bin/commitgate" >>"$GITHUB_OUTPUT"
[[ ! -x $directory/bin/commitgate ]] || exit 0

mkdir -p "$(dirname "$directory")"
staged=$(mktemp -d "$directory.XXXXXX")
build=$(mktemp -d)
trap 'rm -rf "$staged" "$build"' EXIT
if [[ ! ${TARBALL:-} ]]; then
	echo '::group::Build commitgate'
	sh "$source_dir/ci/install-deps.sh"
	make -s -C "$source_dir" -j"$(nproc)" BUILD="$build" CFLAGS=-O2 dist
	echo '::endgroup::'
	TARBALL=$(echo "$build"/commitgate-*.tar.gz)
fi
tar -C "$staged" --strip-components=1 -xzf "$TARBALL"
chmod 755 "$staged"
# Another job on this runner may have got there first.
mv -T "$staged" "$directory" || [[ -x $directory/bin/commitgate ]]
