#!/bin/bash
# Usage: pack.sh TREES OUT VERSION TARGET...
# Packs each target's tree as an archive and a wheel, and all their programs as one npm package.
# The bytes depend only on the files and the commit's date.
set -euo pipefail
umask 022
export LC_ALL=C TZ=UTC

trees=$(realpath "$1") out=$(realpath "$2") version=$3
shift 3
top=$PWD
summary='Check git commits against a YAML policy'
licences=$trees/common/share/doc/commitgate/licenses
# Outside a repository this is 1980, the first date that a zip file can hold.
date=@${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct 2>/dev/null || echo 315532800)}

# Usage: pack ARCHIVE PATH..., in the current directory.
pack() {
	local archive=$out/$1
	shift
	chmod -R u=rwX,go=rX "$@"
	find "$@" -exec touch -h -d "$date" {} +
	case $archive in
	*.zip | *.whl) find "$@" -type f | sort | zip -q -X -9 "$archive" -@ ;;
	*) tar --format=ustar --sort=name --owner=0 --group=0 --numeric-owner -c "$@" | gzip -9n >"$archive" ;;
	esac
}

wheel_platforms() {
	case $1 in
	linux-x86_64) echo manylinux2014_x86_64 musllinux_1_1_x86_64 ;;
	linux-arm64) echo manylinux2014_aarch64 musllinux_1_1_aarch64 ;;
	macos-*) echo "macosx_11_0_${1#*-}" ;;
	windows-x86_64) echo win_amd64 ;;
	esac
}

# Usage: wheel TARGET PROGRAM. pip puts a wheel's scripts on PATH as they are.
wheel() (
	local name=commitgate-$version platforms file digest
	read -ra platforms < <(wheel_platforms "$1")
	mkdir -p "$trees/wheel-$1/$name".{data/scripts,dist-info}
	cd "$trees/wheel-$1"
	cp "$2" "$name.data/scripts"
	cp -R "$licences" "$name.dist-info"
	printf '%s\n' 'Metadata-Version: 2.1' 'Name: commitgate' "Version: $version" "Summary: $summary" \
		'Classifier: Private :: Do Not Upload' >"$name.dist-info/METADATA"
	printf '%s\n' 'Wheel-Version: 1.0' 'Generator: commitgate' 'Root-Is-Purelib: false' \
		"${platforms[@]/#/Tag: py3-none-}" >"$name.dist-info/WHEEL"
	find "$name".* -type f | sort | while read -r file; do
		digest=$(sha256sum "$file" | cut -c1-64 | tr a-f A-F | basenc -d --base16 | basenc --base64url)
		echo "$file,sha256=${digest%=},$(wc -c <"$file")"
	done >RECORD
	echo "$name.dist-info/RECORD,," >>RECORD
	mv RECORD "$name.dist-info"
	IFS=.
	pack "$name-py3-none-${platforms[*]}.whl" "$name".*
)

cd "$trees"
mkdir package
cp -R "$top/ci/release/launcher.js" "$top/README.md" "$licences" package
chmod +x package/launcher.js
cat >package/package.json <<END
{
  "name": "commitgate",
  "version": "$version",
  "description": "$summary",
  "private": true,
  "bin": { "commitgate": "launcher.js" }
}
END

for target; do
	name=commitgate-$version-$target
	case $target in
	windows-*) archive=$name.zip program=$trees/$name/bin/commitgate.exe ;;
	*) archive=$name.tar.gz program=$trees/$name/bin/commitgate ;;
	esac
	pack "$archive" "$name"
	wheel "$target" "$program"
	install -D -t "package/$target" "$program"
done
pack "commitgate-$version.tgz" package

# This copy of the installer has no checkout around it, so it is told where it came from.
sed "s|^version=\$|version=$version|; s|^published_at=\$|published_at=${COMMITGATE_RELEASES:-}|" \
	"$top/ci/install.sh" >"$out/install.sh"
cd "$out"
sha256sum commitgate-* install.sh >SHA256SUMS
