#!/bin/sh
# Usage: package-dist.sh BUILD VERSION. `make dist` calls this.
# The tarball carries every library but glibc's, and finds them relative to the program.
set -eu

build=$1
name=commitgate-$2-linux-$(uname -m)
root=$build/dist/$name

rm -rf "$root"
# Unlike a RUNPATH, an RPATH also serves the libraries' own libraries.
# shellcheck disable=SC2016
"${MAKE:-make}" install BUILD="$build/dist/objects" DESTDIR="$root" PREFIX= \
	LDFLAGS="${LDFLAGS:-}"' -s -Wl,--disable-new-dtags,-rpath,\$$ORIGIN/../lib/commitgate'

mkdir -p "$root/lib/commitgate" "$root/share/doc/commitgate/licenses"
ldd "$root/bin/commitgate" | awk '$2 == "=>" { print $3 }' |
	grep -Ev '/(ld-linux.*|lib(c|m|dl|rt|pthread|resolv))\.so' >"$build/dist/libraries"
while read -r library; do
	cp -L "$library" "$root/lib/commitgate/"
	package=$(dpkg -S "*/$(basename "$library")" 2>/dev/null | sed 's/:.*//;q')
	if [ -f "/usr/share/doc/$package/copyright" ]; then
		cp "/usr/share/doc/$package/copyright" "$root/share/doc/commitgate/licenses/$package"
	fi
done <"$build/dist/libraries"

tar -C "$build/dist" --owner=0 --group=0 --sort=name -czf "$build/$name.tar.gz" "$name"
echo "$build/$name.tar.gz"
