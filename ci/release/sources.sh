#!/bin/bash
# Usage: sources.sh CACHE
# Unpacks Debian's source packages of the release's libraries, with Debian's security patches,
# and prints their directory. Its name is a digest of their versions, which it lists in VERSIONS.
set -euo pipefail

cache=$1
suite=trixie
# The mimalloc in trixie is a pre-release.
older_suite=bookworm
packages=(libgit2 pcre2 libyaml utf8proc jansson zlib libdeflate xxhash libinih mbedtls http-parser
	"mimalloc/$older_suite")

# Usage: mirror LABEL PATH. The machine's own Debian mirror, where it has one.
mirror() {
	local uri
	# shellcheck disable=SC2016
	uri=$(apt-get indextargets --format '$(REPO_URI)' "Label: $1" | sed -n 1p)
	echo "${uri:-${DEBIAN_MIRROR:?set this to the address of a Debian mirror}/$2}"
}

# apt gets lists of its own, so this needs no root and leaves the machine's settings alone.
lists=$cache/apt
private_apt() {
	apt-get -qq -o "Dir::Etc::sourcelist=$lists/sources.list" -o Dir::Etc::sourceparts=- \
		-o "Dir::State::lists=$lists/lists" -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache= \
		-o "APT::Sandbox::User=$(id -un)" "$@"
}

mkdir -p "$lists/lists/partial"
exec 9>"$lists/lock"
flock 9
if [[ ! $(find "$lists" -maxdepth 1 -name wanted -mmin -720 -newer "$0") ]]; then
	main=$(mirror Debian debian) security=$(mirror Debian-Security debian-security)
	printf 'deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] %s main\n' \
		"$main $suite" "$security $suite-security" "$main $older_suite" >"$lists/sources.list"
	private_apt update >&2
	private_apt source --only-source --print-uris "${packages[@]}" |
		awk '$2 ~ /\.dsc$/ { print $2 }' | sed 's/\.dsc$//' | LC_ALL=C sort >"$lists/wanted.new"
	mv "$lists/wanted.new" "$lists/wanted"
fi

directory=$cache/sources-$(sha256sum <"$lists/wanted" | cut -c1-12)
if [[ ! -d $directory ]]; then
	staged=$(mktemp -d "$directory.XXXXXX")
	trap 'rm -rf "$staged"' EXIT
	mkdir "$staged/downloads" "$staged/sources"
	(cd "$staged/downloads" && private_apt source --only-source --download-only "${packages[@]}" >&2)
	while read -r package; do
		# apt has checked the files against Debian's signed index.
		dpkg-source --no-check -q -x "$staged/downloads/$package.dsc" \
			"$staged/sources/${package%%_*}" >/dev/null
	done <"$lists/wanted"
	tr _ ' ' <"$lists/wanted" >"$staged/sources/VERSIONS"
	rm -f "$staged"/sources/*.tar.*
	mv "$staged/sources" "$directory"
fi
echo "$directory"
