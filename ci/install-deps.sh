#!/bin/sh
# Usage: install-deps.sh [build|test|all]
# Installs the Debian or Ubuntu packages that are missing. Each level includes the one before it.
set -eu

build='git make gcc libc6-dev pkg-config libgit2-dev libpcre2-dev libyaml-dev libutf8proc-dev
	libjansson-dev nettle-dev libmbedtls-dev libinih-dev libxxhash-dev zlib1g-dev'
test='bats jq libcmocka-dev libxml2-dev libxml2-utils python3-jsonschema gnupg gpgv openssh-client
	git-lfs parallel'
all='clang clang-format clang-tidy libclang-rt-dev shellcheck gcovr chromium zsh fish man-db
	dpkg-dev lintian hyperfine time'

case ${1:-build} in
build) packages=$build ;;
test) packages="$build $test" ;;
all) packages="$build $test $all" ;;
*) echo "usage: $0 [build|test|all]" >&2 && exit 2 ;;
esac

set --
for package in $packages; do
	dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || set -- "$@" "$package"
done
[ $# -gt 0 ] || exit 0

as_root() {
	if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

as_root apt-get update -qq
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
