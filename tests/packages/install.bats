#!/usr/bin/env bats
# Each way of installing must check a repository outside the checkout.
# shellcheck source=tests/packages/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

works_from() {
	works env PATH="$1:/usr/bin:/bin" git commitgate
}

@test "make install honours DESTDIR and PREFIX, and uninstall removes it all" {
	make -s -C "$TOP" install BUILD="$BUILD" DESTDIR="$HOME/my root" PREFIX=/opt/gate
	works_from "$HOME/my root/opt/gate/bin"
	[[ -s "$HOME/my root/opt/gate/share/man/man1/commitgate.1" ]]
	make -s -C "$TOP" uninstall DESTDIR="$HOME/my root" PREFIX=/opt/gate
	same "$(find "$HOME/my root" ! -type d)" ''
}

@test "make names a library that is too old" {
	printf 'Name: libgit2\nDescription: Old\nVersion: 1.1.0\n' >"$HOME/libgit2.pc"
	PKG_CONFIG_PATH=$HOME exits 2 make -s -C "$TOP" BUILD="$HOME/build"
	has "$err" 'libgit2 >= 1.5'
	has "$err" 1.1.0
}

@test "the Debian package works, and lintian finds no error in it" {
	dpkg-deb -x "$BUILD/commitgate_${VERSION}_"*.deb ../root
	works_from "$HOME/root/usr/bin"
	needs lintian
	exits 0 lintian --fail-on error "$BUILD/commitgate_${VERSION}_"*.deb
}

@test "the archive of make dist works anywhere, and needs no library" {
	mkdir ../anywhere
	tar -C ../anywhere --strip-components=1 -xzf "$BUILD/commitgate-$VERSION-linux-$(uname -m).tar.gz"
	works_from "$HOME/anywhere/bin"
	exits 1 ldd ../anywhere/bin/commitgate
}

@test "every archive of the release is listed, small, and has the licences" {
	(cd "$RELEASE" && sha256sum --quiet --check SHA256SUMS)
	same "$(wc -l <"$RELEASE/SHA256SUMS")" "$(find "$RELEASE" -type f ! -name SHA256SUMS | wc -l)"
	for archive in "$RELEASE"/*.tar.gz; do tar -C .. -xzf "$archive"; done
	unzip -q "$RELEASE"/*.zip -d ..
	for tree in ../commitgate-*; do
		(($(cat "$tree"/bin/commitgate* | wc -c) < 5000000))
		has "$(<"$tree/share/doc/commitgate/licenses/libgit2")" 'LINKING EXCEPTION'
	done
}

@test "a second build, elsewhere, gives the same bytes" {
	copy_sources ../elsewhere
	cd ../elsewhere
	SOURCE_DATE_EPOCH=$(TZ=UTC date -d "$(TZ=UTC tar --full-time -tvzf "$RELEASE/$ARCHIVE" | awk 'NR == 1 { print $4, $5 }')" +%s) \
		XDG_CACHE_HOME=$BUILD_CACHE TZ=Asia/Tokyo exits 0 make -s -j2 dist BUILD=build CFLAGS=-O0
	cmp "build/dist/$ARCHIVE" "$RELEASE/$ARCHIVE"
	cmp build/dist/*.whl "$RELEASE/$(basename build/dist/*.whl)"
}

@test "the npm package runs no script, and passes on input and the exit status" {
	needs npm
	same "$(tar -xzOf "$RELEASE"/*.tgz package/package.json | jq -c '[.scripts, .dependencies]')" '[null,null]'
	echo '{}' >package.json
	exits 0 npm install --offline --no-audit --no-fund --no-update-notifier --save-dev "$RELEASE"/*.tgz
	works node_modules/.bin/commitgate
	exits 0 node_modules/.bin/commitgate message - --policy dco <<<"Add a pump$SIGNED"
}

@test "pip picks the wheel for this machine" {
	python3 -m venv ../venv
	exits 0 ../venv/bin/pip install --no-index --disable-pip-version-check --find-links "$RELEASE" commitgate
	works ../venv/bin/commitgate
}
