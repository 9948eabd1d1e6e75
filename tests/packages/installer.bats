#!/usr/bin/env bats
# ci/install.sh, against a release on loopback.
# shellcheck source=tests/packages/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

installer() {
	exits "$1" "$TOP/ci/install.sh" "${@:2}"
}

left_nothing() {
	same "$(find "$HOME/.cache/commitgate" -mindepth 1)" ''
	[[ ! -e $HOME/.local ]]
}

@test "the release's own installer works from a pipe, and again over itself" {
	serve_release
	for _ in 1 2; do
		exits 0 sh -s -- --prefix "$HOME/my tools" <"$served/install.sh"
		has "$out" "Add $HOME/my tools/bin to your PATH"
	done
	works "$HOME/my tools/bin/git-commitgate"
	[[ -s "$HOME/my tools/share/man/man1/commitgate.1" ]]
}

@test "a release is downloaded once, and --run keeps standard input for the program" {
	serve_release
	without_commitgate_on_path
	installer 0 --run message - --policy dco <<<"Add a pump$SIGNED"
	installer 1 --run message - --policy dco <<<'Add a pump'
	same "$(grep -c GET "$HOME/requests")" 2
}

@test "--run prefers a program of the same version on PATH" {
	serve_release
	works "$TOP/ci/install.sh" --run
	same "$(<"$HOME/requests")" ''
}

@test "a checkout finds the releases of its origin" {
	serve_release
	mkdir -p ../releases/tool/releases/download
	mv "$served" ../releases/tool/releases/download
	copy_sources ../tool
	git init -q ../tool
	git -C ../tool remote add origin "$COMMITGATE_RELEASES/tool.git"
	COMMITGATE_RELEASES='' exits 0 ../tool/ci/install.sh --path
	works "$out"
}

@test "installers that run at once all get the program" {
	serve_release
	seq 6 | xargs -P 6 -I N "$TOP/ci/install.sh" --path >paths
	same "$(sort paths | uniq -c | awk '{ print $1 }')" 6
	same "$(find "$HOME/.cache/commitgate" -name commitgate -path '*/bin/*' | wc -l)" 1
}

@test "a bad checksum is an error that leaves nothing" {
	serve_release
	echo >>"$served/$ARCHIVE"
	installer 2
	has "$err" 'does not have the checksum'
	left_nothing
}

@test "a cut download is an error that leaves nothing" {
	serve_release
	for file in "$ARCHIVE" SHA256SUMS; do
		touch "$served/$file.cut"
		installer 2
		has "$err" "could not download $COMMITGATE_RELEASES/v$VERSION/$file"
		left_nothing
	done
}

@test "an archive that is cut or missing is an error that leaves nothing" {
	head -c 100000 "$RELEASE/$ARCHIVE" >cut.tar.gz
	installer 2 --archive cut.tar.gz
	has "$err" 'holds no commitgate'
	installer 2 --archive "file://$HOME/none.tar.gz"
	has "$err" 'does not exist'
	left_nothing
}

@test "with no release, a checkout builds once, and the installer alone says why it cannot" {
	serve_release
	rm -r "$served"
	exits 2 sh "$RELEASE/install.sh"
	has "$err" "found no release $VERSION"
	installer 0 --path
	has "$err" 'building it once'
	installer 0 --path
	same "$err" ''
	works "$out"
}
