# shellcheck shell=bash disable=SC2034
# What the tests of a release share. `make test-packages` has built one in $RELEASE.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/../cli/helpers.bash"

RELEASE=$BUILD/release
VERSION=$("$BUILD/commitgate" --version | cut -d ' ' -f 2)
ARCHIVE=commitgate-$VERSION-linux-$(uname -m | sed s/aarch64/arm64/).tar.gz
# Each test has its own home, and so its own cache.
BUILD_CACHE=${XDG_CACHE_HOME:-$HOME/.cache}
unset XDG_CACHE_HOME "${!COMMITGATE_@}"

teardown() {
	[[ ! ${server:-} ]] || kill "$server"
}

# Serves a copy of the release, $served, on loopback, and points the installer at it.
serve_release() {
	local port
	served=$HOME/releases/v$VERSION
	mkdir -p "$served"
	cp "$RELEASE"/{SHA256SUMS,install.sh,"$ARCHIVE"} "$served"
	mkfifo "$HOME/port"
	python3 "$TOP/tests/packages/serve.py" "$HOME/releases" >"$HOME/port" 2>"$HOME/requests" 3>&- &
	server=$!
	read -r port <"$HOME/port"
	export COMMITGATE_RELEASES=http://127.0.0.1:$port no_proxy=127.0.0.1
}

# Usage: copy_sources DIRECTORY. The copy has no origin, so no release is looked for beyond loopback.
copy_sources() {
	mkdir -p "$1"
	cp -R "$TOP"/{.pre-commit-hooks.yaml,Makefile,README.md,ci,docs,include,policies,src,tests} "$1"
}

# Usage: works COMMAND... That command must be a commitgate that does the main job.
works() {
	commit Unsigned
	exits 1 "$@" check HEAD --policy dco
	has "$out" signoff/missing
}

without_commitgate_on_path() {
	PATH=${PATH#"$BUILD":}
}
