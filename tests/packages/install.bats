#!/usr/bin/env bats
# Each way of installing must check a repository outside the checkout.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/../cli/helpers.bash"

works() {
	commit Unsigned
	PATH=$1:/usr/bin:/bin exits 1 git commitgate check HEAD --policy dco
	has "$out" signoff/missing
}

@test "make install honours DESTDIR and PREFIX, and uninstall removes it all" {
	make -s -C "$TOP" install BUILD="$BUILD" DESTDIR="$HOME/my root" PREFIX=/opt/gate
	works "$HOME/my root/opt/gate/bin"
	[[ -s "$HOME/my root/opt/gate/share/man/man1/commitgate.1" ]]
	make -s -C "$TOP" uninstall DESTDIR="$HOME/my root" PREFIX=/opt/gate
	same "$(find "$HOME/my root" ! -type d)" ''
}

@test "the Debian package works, and lintian finds no error in it" {
	dpkg-deb -x "$BUILD"/commitgate_*.deb ../root
	works "$HOME/root/usr/bin"
	needs lintian
	exits 0 lintian --fail-on error "$BUILD"/commitgate_*.deb
}

@test "the tarball works anywhere, on its own libraries" {
	mkdir ../anywhere
	tar -C ../anywhere --strip-components=1 -xzf "$BUILD"/commitgate-*.tar.gz
	works "$HOME/anywhere/bin"
	same "$(ldd ../anywhere/bin/commitgate | grep '=>' | grep -v anywhere | grep -vE 'lib(c|m|resolv)\.so')" ''
}

@test "the GitLab job runs from a tarball" {
	needs curl
	commit_policy 'extends: dco'
	publish
	git checkout -q -b topic
	commit Unsigned
	sed -n '/^    - |$/,/^  artifacts:/s/^      //p' "$TOP/ci/gitlab.yml" >"$HOME/job.sh"
	COMMITGATE_TARBALL=file://$(echo "$BUILD"/commitgate-*.tar.gz) GITLAB_CI=true CI_PROJECT_ID=1 CI_PIPELINE_SOURCE=merge_request_event \
		CI_MERGE_REQUEST_TARGET_BRANCH_NAME=main CI_COMMIT_SHA=$(id HEAD) TMPDIR=$HOME exits 1 sh "$HOME/job.sh"
	has "$(<commitgate.xml)" 'failures="1"'
}
