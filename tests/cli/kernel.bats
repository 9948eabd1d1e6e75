#!/usr/bin/env bats
# The kernel policy, whose verdicts are those of checkpatch.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

LONG=$(echo w{a..z} x{a..z})

# Usage: body STATUS TEXT [FINDING...]. Judges a patch with this text in its description.
body() {
	policy 'extends: kernel'
	judged "$1" $'pump: stop a leak\n\nThe seal was worn.\n'"$2$SIGNED" "${@:3}"
}

# The same with this text above the sign-off.
tag() {
	policy 'extends: kernel'
	judged "$1" $'pump: stop a leak\n\nThe seal was worn.\n\n'"$2"$'\nSigned-off-by: '"$ANN" "${@:3}"
}

@test "a tag names a person or an address, and Assisted-by a tool" {
	for line in "Cc: $BO # pump" 'Cc: bo@example.test' 'Assisted-by: Tool:model-1 sparse'; do tag 0 "$line"; done
	tag 1 'Cc: Bo Test' address/forbidden
	tag 0 "Acked-by: $BO [pump]" after-address/forbidden
}

@test "a tag is a standard one, written in the standard way" {
	tag 0 "Wibbled-by: $BO" trailers/unknown
	tag 0 "acked-by: $BO" trailers/style
	tag 0 $'Link: https://example.test/1\n Acked-by: '"$BO" indented-tag/forbidden
	tag 1 'Change-Id: I1' gerrit-id/forbidden
}

@test "links have the right tag and host, and follow a report" {
	tag 0 "Reported-by: $BO"$'\nCloses: https://example.test/1'
	tag 0 "Reported-by: $BO" report-link/forbidden
	tag 0 'Bugzilla: https://example.test/1' link-tag/forbidden
	tag 0 'Link: https://lkml.org/1' old-archive/forbidden
}

@test "a fix for the stable trees names the commit that it fixes" {
	short=$(id base | cut -c1-12)
	tag 0 "Fixes: $short (\"Start the project\")"$'\nCc: stable@vger.kernel.org # 6.1'
	tag 0 'Cc: stable@vger.kernel.org' missing-fixes/forbidden
	tag 0 "Fixes: commit $short (\"Start the project\")" fixes-line/forbidden
}

@test "a commit is cited with the word, twelve digits and its exact title" {
	short=$(id base | cut -c1-12)
	body 0 $'See commit\n'"$short (\"Start the project\")."
	body 1 "Since $short it leaks." cited-commit/no-title
	body 1 "See commit $short (\"start the project\")." cited-commit/style
	body 0 $'\n[   12.345678] at '"$short"
	body 0 'The register held abcdef123456 then.'
}

@test "a commit that this clone lacks is a warning, even in a shallow clone" {
	body 0 'See commit abcdef123456 ("Add a pump").' cited-commit/unknown
	publish
	enter_clone --depth 1
	gate 0 check HEAD --policy kernel
	findings cited-commit/unknown
}

@test "a pasted log may have long lines, until its paragraph ends" {
	for start in '[   12.345678] a' 'WARNING: a' ' [<ffffffff81000000>] a' ' RAX: 00 RBX: 0f RCX: 01'; do
		body 0 $'\n'"$start"$'\n'"$LONG"
	done
	body 0 "drivers/pump.c:12: $LONG"
	body 0 $'\nBUG: a\n\n  '"$LONG" body-line-length/too-long
}

@test "a repeated word is flagged, but not in a dump or a type" {
	body 0 'The the seal.' repeated-word/forbidden
	body 0 'Bytes ff ff of a long long in struct pump pump.'
}
