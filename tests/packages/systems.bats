#!/usr/bin/env bats
# The releases for other systems say the same as the native program.
# shellcheck source=tests/packages/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

says_the_same() {
	"$TOP/tests/packages/scenario.sh" "$BUILD/commitgate" >../native
	"$TOP/tests/packages/scenario.sh" "$@" >../other
	same "$(grep -c '^exit 2' ../native)" 1
	exits 0 diff ../native ../other
}

@test "Linux on arm64, under qemu" {
	needs qemu-aarch64-static
	tar -C .. -xzf "$RELEASE"/*-linux-arm64.tar.gz
	says_the_same qemu-aarch64-static "$HOME"/commitgate-*/bin/commitgate
}

@test "Windows, under wine" {
	needs wine
	unzip -q "$RELEASE"/*.zip -d ..
	mkdir ../windows
	export XDG_CACHE_HOME=$BUILD_CACHE
	"$("$TOP/ci/release/zig.sh")" cc -target x86_64-windows-gnu \
		-O2 -o ../windows/git.exe "$TOP/tests/packages/wine_git.c" "$TOP/ci/release/windows.rc" -lws2_32
	export WINEPREFIX=$BUILD_CACHE/commitgate/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
	export WINEPATH=Z:$HOME/windows WINE_GIT=$TOP/tests/packages/wine_git.sh
	# The server would otherwise start and stop for each run.
	mkdir -p "$WINEPREFIX"
	wineserver -p3 3>&- || true
	wine wineboot 2>/dev/null 3>&-
	says_the_same timeout 120 wine "$HOME"/commitgate-*/bin/commitgate.exe 3>&-
}

@test "macOS needs only libraries that every Mac has" {
	tar -C .. -xzf "$RELEASE"/*-macos-arm64.tar.gz
	same "$(grep -aoE '/[A-Za-z0-9/._]+\.dylib' "$HOME"/commitgate-*/bin/commitgate | LC_ALL=C sort -u | xargs)" \
		'/usr/lib/libSystem.B.dylib /usr/lib/libiconv.2.dylib'
}
