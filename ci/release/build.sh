#!/bin/bash
# Usage: build.sh BUILD OUT VERSION TARGET...
# Writes a release to OUT. `make release` calls this, from the top of the checkout.
set -euo pipefail
umask 022
export LC_ALL=C TZ=UTC

build=$1 out=$2 version=$3
shift 3
cache=${XDG_CACHE_HOME:-$HOME/.cache}/commitgate
work=$build/cross

mkdir -p "$cache" "$work"
# `make -j release dist` runs this twice at once.
exec 8>"$work/lock"
flock 8
zig=$(ci/release/zig.sh)
sources=$(ci/release/sources.sh "$cache")

# Usage: add_licences DIRECTORY
add_licences() {
	local name runtime
	mkdir -p "$1"
	while read -r name _; do
		# Debian's file also covers the code that a library has taken from others.
		find "$sources/$name" -maxdepth 1 -type f \( -name COPYING -o -iname 'licen[cs]e*' \) -print0 |
			sort -z | xargs -0 cat "$sources/$name/debian/copyright" >"$1/$name"
	done <"$sources/VERSIONS"
	cp "$sources/VERSIONS" "$1"
	runtime=$(ci/release/zig.sh --libraries)/libc
	cp "$runtime/musl/COPYRIGHT" "$1/musl"
	cp "$runtime/mingw/COPYING" "$1/mingw-w64"
}

# All but the program is the same for every target.
rm -rf "$out" "$work/trees"
mkdir -p "$out"
"${MAKE:-make}" install BUILD="$build" DESTDIR="$work/trees/common" PREFIX=
add_licences "$work/trees/common/share/doc/commitgate/licenses"
rm "$work/trees/common/bin/commitgate"

for target; do
	libraries=$(ci/release/libraries.sh "$cache" "$zig" "$sources" "$target")
	# Naming it after the libraries rebuilds the program whenever they change.
	objects=$work/$(basename "$libraries")
	"${MAKE:-make}" -f ci/release/program.mk ZIG="$zig" LIBRARIES="$libraries" TARGET="$target" \
		BUILD="$objects" all
	tree=$work/trees/commitgate-$version-$target
	cp -R "$work/trees/common" "$tree"
	if [[ $target == windows-* ]]; then
		find "$tree" -type l -delete
		install -m 755 "$objects/commitgate.exe" "$tree/bin"
		install -m 755 "$objects/commitgate.exe" "$tree/bin/git-commitgate.exe"
	else
		install -m 755 "$objects/commitgate" "$tree/bin"
	fi
done

ci/release/pack.sh "$work/trees" "$out" "$version" "$@"
