#!/usr/bin/env sh
# Gets the commitgate of this script's own version: from the cache, else from its release, else by
# building the checkout that this script is in. docs/install.md describes it.
set -eu

usage='usage: install.sh [OPTION...] [--prefix DIRECTORY | --path | --run ARGUMENT...]

  --prefix DIRECTORY  install there; by default in ~/.local
  --path              print the path of the cached program
  --run ARGUMENT...   run the cached program, or one of this version on PATH
  --archive FILE|URL  use this archive in place of the release
  --with-packages     if it must be built, first install the packages that this needs

  COMMITGATE_RELEASES  the URL of the directory that holds vVERSION/SHA256SUMS
  COMMITGATE_CACHE     where to keep the program; by default in ~/.cache/commitgate'

# The copy that comes with a release has these two filled in.
version=
published_at=

fail() {
	echo "commitgate: error: $1" >&2
	[ $# = 1 ] || echo "commitgate: hint: $2" >&2
	exit 2
}

digest() {
	if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi
}

find_target() {
	case $(uname -sm) in
	'Linux x86_64') echo linux-x86_64 ;;
	'Linux aarch64' | 'Linux arm64') echo linux-arm64 ;;
	Darwin\ *) echo "macos-$(uname -m)" ;;
	MINGW* | MSYS* | CYGWIN*) echo windows-x86_64 ;;
	*) uname -sm | tr ' ' - ;;
	esac
}

# Where a forge would keep the releases of the repository that this checkout came from.
releases_of_origin() {
	git config --file "$checkout/.git/config" remote.origin.url 2>/dev/null | sed -nE '
		s#/*$##; s#\.git$##
		s#^ssh://([^/@]*@)?([^/:]*)(:[0-9]+)?/#https://\2/#
		s#^[^/@]*@([^/:]*):#https://\1/#
		s#^(https?://)([^/@]*@)?(.*)#\1\3/releases/download#p'
}

# Usage: download URL FILE. Returns 1 if the server has no such file.
download() {
	command -v curl >/dev/null || fail 'curl is needed to download commitgate'
	code=$(curl --silent --show-error --location --proto-redir =https,http --retry 2 \
		--connect-timeout 20 --speed-limit 100 --speed-time 60 --write-out '%{http_code}' \
		--output "$2" --url "$1" 2>"$staged/errors") && status=0 || status=$?
	case $status:$code in
	0:200 | 0:000) ;;
	0:40[134] | 37:*) return 1 ;;
	0:*) fail "could not download $1: the server answered $code" 'Nothing was installed. Try again.' ;;
	*) fail "could not download $1: $(sed -n '$p' "$staged/errors")" 'Nothing was installed. Try again.' ;;
	esac
}

# Leaves the release's archive in $staged. Returns 1 if there is none for this system.
download_release() {
	name=commitgate-$version-$target.$archive_kind
	url=${releases%/}/v$version
	[ "$releases" ] && download "$url/SHA256SUMS" "$staged/sums" || return 1
	expected=$(tr -d '\r' <"$staged/sums" | awk -v name="$name" '$2 == name || $2 == "*" name { print $1 }')
	[ "$expected" ] || return 1
	download "$url/$name" "$staged/archive" || fail "$url/$name is missing from its release"
	[ "$(digest <"$staged/archive" | cut -c1-64)" = "$expected" ] ||
		fail "$url/$name does not have the checksum that SHA256SUMS gives" \
			'Nothing was installed. The download was damaged, or the file was changed.'
}

unpack() {
	mkdir "$staged/unpacked"
	case $archive_kind in
	zip) unzip -q "$1" -d "$staged/unpacked" ;;
	*) tar -C "$staged/unpacked" -xzf - <"$1" ;;
	esac && mv "$staged"/unpacked/* "$staged/tree" && works "$staged/tree" && return
	fail "the archive holds no commitgate that runs on $target" 'Nothing was installed.'
}

build() {
	[ "$checkout" ] || fail "found no release $version for $target${releases:+ at $releases}" \
		'Set COMMITGATE_RELEASES, or run ci/install.sh in a checkout, which can build it.'
	[ "$archive_kind" != zip ] || fail "found no release $version for $target" \
		'It cannot be built on Windows. Use a released version, or set COMMITGATE_RELEASES.'
	echo "commitgate: found no release $version for $target, so building it once." >&2
	[ ! "$with_packages" ] || sh "$checkout/ci/install-deps.sh" >&2 || fail 'could not install the packages'
	MAKEFLAGS='' make -s -C "$checkout" -j"$(getconf _NPROCESSORS_ONLN)" BUILD="$objects" CFLAGS=-O2 \
		DESTDIR="$staged/tree" PREFIX= install >&2 ||
		fail 'the build failed' "$checkout/ci/install-deps.sh installs what it needs."
}

works() {
	"$1/bin/commitgate$exe" --version >/dev/null 2>&1
}

stage() {
	mkdir -p "$cache" && staged=$(mktemp -d "$cache/staged.XXXXXX") && objects=$(mktemp -d) && return
	fail "cannot write to $cache" 'Set COMMITGATE_CACHE to a directory that you can write to.'
}

clean_up() {
	[ ! "$staged" ] || rm -rf "$staged" "$objects"
}

# Moves the staged tree into the cache as $tree, in one step. Another job may have got there first.
keep() {
	[ ! -e "$tree" ] || works "$tree" || rm -rf "$tree"
	mv "$staged/tree" "$staged/${tree##*/}"
	mv "$staged/${tree##*/}" "$cache" 2>/dev/null || works "$tree" || fail "cannot write $tree"
}

from_archive() {
	stage
	case $archive in
	*://*) download "$archive" "$staged/archive" || fail "$archive does not exist" ;;
	*) cp "$archive" "$staged/archive" || fail "cannot read $archive" ;;
	esac
	tree=$cache/archive-$(digest <"$staged/archive" | cut -c1-24)
	works "$tree" || { unpack "$staged/archive" && keep; }
}

digest_of_sources() (
	cd "$checkout"
	find Makefile ci include policies src -type f | LC_ALL=C sort | tr '\n' '\0' | xargs -0 cksum | digest
)

from_release_or_source() {
	releases=${COMMITGATE_RELEASES:-$published_at}
	[ "$releases" ] || [ ! "$checkout" ] || releases=$(releases_of_origin)
	# A fork's release of the same version is another program.
	tree=$cache/$version-$target-$(echo "$releases" | digest | cut -c1-12)
	! works "$tree" || return 0
	built=$cache/$version-$target-built
	[ ! "$checkout" ] || built=$built-$(digest_of_sources | cut -c1-12)
	if works "$built"; then
		tree=$built
		return
	fi
	stage
	if download_release; then
		unpack "$staged/archive"
	else
		tree=$built
		build
	fi
	keep
}

install_in_prefix() {
	mkdir -p "$prefix/bin" || fail "cannot write to $prefix"
	# Replacing a running program fails, and overwriting it is worse.
	for file in "$tree"/bin/*; do
		new=$prefix/bin/.commitgate.$$
		cp -P "$file" "$new" && mv -f "$new" "$prefix/bin/${file##*/}" && continue
		rm -f "$new"
		fail "cannot write to $prefix/bin"
	done
	cp -RPf "$tree/share" "$prefix" || fail "cannot write to $prefix/share"
	echo "Installed $("$prefix/bin/commitgate$exe" --version) as $prefix/bin/commitgate$exe."
	case :$PATH: in
	*:"$prefix/bin":*) ;;
	*) echo "Add $prefix/bin to your PATH to run it by name." ;;
	esac
}

# All is in a function, so that a copy that was cut short on its way to the shell does nothing.
main() {
	action=install prefix=${HOME:-}/.local archive='' with_packages='' checkout='' staged='' objects=''
	while [ $# -gt 0 ] && [ "$action" != run ]; do
		case $1 in
		--prefix | --archive) [ "${2:-}" ] || fail "$1 needs a value" ;;
		esac
		case $1 in
		--prefix) prefix=$2 && shift ;;
		--archive) archive=$2 && shift ;;
		--with-packages) with_packages=yes ;;
		--path | --run) action=${1#--} ;;
		-h | --help) echo "$usage" && exit ;;
		*) fail "unknown argument '$1'" 'install.sh --help lists the options.' ;;
		esac
		shift
	done

	if [ ! "$version" ]; then
		checkout=$(CDPATH='' cd "$(dirname "$0")/.." && pwd)
		version=$(sed -n 's/^#define COMMITGATE_VERSION "\(.*\)".*/\1/p' \
			"$checkout/include/commitgate/base/version.h" 2>/dev/null) ||
			fail 'this copy of install.sh works only in a checkout' 'Use the one from a release.'
	fi
	if [ "$action" = run ] && [ "$(commitgate --version 2>/dev/null)" = "commitgate $version" ]; then
		exec commitgate "$@"
	fi

	target=$(find_target) exe='' archive_kind=tar.gz
	cache=${COMMITGATE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/commitgate}
	case $target in
	windows-*) exe=.exe archive_kind=zip cache=$(cygpath -u "$cache") ;;
	esac
	case $cache in
	/*) ;;
	*) cache=$PWD/$cache ;;
	esac
	trap clean_up EXIT
	trap 'exit 2' HUP INT TERM
	# Standard input is the hook's.
	if [ "$archive" ]; then from_archive; else from_release_or_source; fi </dev/null
	clean_up

	case $action in
	install) install_in_prefix ;;
	path) echo "$tree/bin/commitgate$exe" ;;
	run) exec "$tree/bin/commitgate$exe" "$@" ;;
	esac
}

main "$@"
