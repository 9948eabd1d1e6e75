# shellcheck shell=bash
# What the tests of the GitHub action and of the GitLab job share.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

# Replaces the published tip of main, which has the dco policy, and leaves the old id in $before.
# shellcheck disable=SC2034
force_push_main() {
	commit Unsigned
	commit_policy 'extends: dco'
	commit "Old$SIGNED"
	publish
	before=$(id HEAD)
	git reset -q --hard HEAD~1
	commit "New$SIGNED"
	git push -q -f origin main
}
