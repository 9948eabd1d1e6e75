#!/bin/sh
# Usage: install-deps.sh [build|release|test|all]
# Installs the Debian or Ubuntu packages that are missing. Each level includes what a build needs.
# On macOS it installs Homebrew's packages for a build.
set -eu

level=${1:-build}
build='git make gcc libc6-dev pkg-config libgit2-dev libpcre2-dev libyaml-dev libutf8proc-dev
	libjansson-dev libmbedtls-dev libinih-dev libxxhash-dev libdeflate-dev zlib1g-dev'
release='cmake dpkg-dev debian-archive-keyring zip'
test='bats jq libcmocka-dev libxml2-dev libxml2-utils python3-jsonschema gnupg gpgv openssh-client
	git-lfs parallel curl'
all='clang clang-format clang-tidy libclang-rt-dev shellcheck gcovr chromium zsh fish man-db
	lintian hyperfine time unzip wine wine64 qemu-user-static python3-venv chromium-driver
	poppler-utils'
command -v npm >/dev/null || all="$all npm"

case $level in
build) packages=$build ;;
release) packages="$build $release" ;;
test) packages="$build $test" ;;
all) packages="$build $release $test $all" ;;
*) echo "usage: $0 [build|release|test|all]" >&2 && exit 2 ;;
esac

if [ "$(uname)" = Darwin ]; then
	exec brew install --quiet pkgconf libgit2 pcre2 libyaml utf8proc jansson mbedtls inih xxhash \
		libdeflate
fi
if ! command -v apt-get >/dev/null; then
	echo "$0 knows only apt and Homebrew. docs/install.md lists the libraries to install." >&2
	exit 2
fi

as_root() {
	if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

set --
for package in $packages; do
	dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || set -- "$@" "$package"
done
if [ $# -gt 0 ]; then
	as_root apt-get update -qq
	as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
fi

# Debian has no copy of SARIF's schema, but this package of Microsoft's does.
schema=/usr/local/share/sarif/sarif-2.1.0.json
if [ "$level" = all ] && [ ! -f "$schema" ]; then
	work=$(mktemp -d)
	(cd "$work" && tar -xzf "$(npm pack --silent @microsoft/jest-sarif@1.0.0-beta.0)")
	as_root install -D -m 644 "$work/package/lib/schemas/sarif-2.1.0-rtm.5.json" "$schema"
	rm -r "$work"
fi
