#!/usr/bin/env bats
# Whose sign-off counts.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

CY='Cy Test <cy@example.test>'
BOT='helper[bot] <helper@example.test>'
NOREPLY='Ann Test <1+annt@users.noreply.github.com>'

@test "a sign-off counts however it is spelt or placed" {
	policy 'extends: dco'
	judged 0 $'fix: a\n\nSigned-off-by: Ann Test <Ann@Example.test>'
	judged 0 $'fix: a\n\nsigned-off-by:   Ann  Test < ann@example.test >  '
	judged 0 $'fix: a\r\n\r\nSigned-off-by: '"$ANN"$'\r'
	judged 0 "fix: a$SIGNED"$'\n(cherry picked from commit 1234567)\nChange-Id: I1'
	judged 0 "fix: a$SIGNED"$'\n\nCo-authored-by: '"$BO"
	judged 0 $'Bump a\n\n---\nupdated: b\n...'"$SIGNED"
}

@test "each fault has its own code, and the fix is the exact line" {
	policy 'extends: [default, dco]'
	judged 1 'fix: a' signoff/missing
	judged 1 $'fix: a\n\nSigned-off-by: Ann Test ann@example.test' signoff/malformed
	field '.commits[0].findings[0] | [.line, .fix]' "[3,\"Write it as: Signed-off-by: $ANN\"]"
	judged 1 $'fix: a\n\nSigned-off-by: Ann Test <ann.example.test>' signoff/malformed
	judged 1 $'fix: a\n\nSigned-off-by: '"$BO" signoff/mismatch
	judged 1 "Signed-off-by: $ANN" empty-message/empty signoff/misplaced
}

@test "default warns of a malformed sign-off" {
	judged 0 $'fix: a\n\nSigned-off-by: Ann Test' signoff-format/malformed
}

@test "default lends signoff none of its laxity" {
	policy 'extends: default' 'rules: {signoff: {match: any}}'
	judged 1 'fix: a' signoff/missing
	judged 0 $'fix: a\n\nSigned-off-by: '"$BO"
}

@test "signer: author accepts no committer's sign-off" {
	policy 'rules: {signoff: {signer: author}}'
	author='annt <ann@example.test>' judged 0 "fix: a$SIGNED"
	committer=$BO judged 1 $'fix: a\n\nSigned-off-by: '"$BO" signoff/mismatch
}

@test "match: name-and-email compares names too, whatever their case or composition" {
	policy 'rules: {signoff: {match: name-and-email}}'
	committer=$BO judged 0 $'fix: a\n\nSigned-off-by: '"$BO"
	author='annt <ann@example.test>' committer=$BO judged 1 "fix: a$SIGNED" signoff/mismatch
	author=$'Ren\xc3\xa9e Test Jr. <r@example.test>' judged 0 $'fix: a\n\nSigned-off-by: RENE\xcc\x81E Test Jr. <r@example.test>'
}

@test "the mailmap applies to both sides, however it was saved" {
	policy 'extends: dco'
	old='Ann Test <ann@old.example.test>'
	author=$old committer=$old judged 0 "fix: a$SIGNED" signoff/other-address
	printf '\xef\xbb\xbf%s  <ANN@old.example.test>\r' "$ANN" >.mailmap
	gate 0 check HEAD --strict
	judged 0 $'fix: a\n\nSigned-off-by: '"$old"
	iconv -t UTF-16 <<<"$ANN" >.mailmap
	gate 2 check HEAD
}

@test "a squash matches by name or login, warns if it cannot, and must be signed" {
	policy 'extends: dco'
	committer=$GITHUB author='Ann Test <1+annt@users.noreply.github.com>'
	judged 0 "Add a (#1)$SIGNED"$'\n\n* more'
	field .summary.passed 1
	judged 0 $'Add a (#2)\n\nSigned-off-by: annt <a@example.test>'
	judged 0 $'Add a (#3)\n\nSigned-off-by: '"$BO" signoff/unmatched
	gate 1 check HEAD --strict
	judged 1 'Add a (#4)' signoff/missing
}

@test "a bot may sign under its own name, and Talbot is no bot" {
	policy 'extends: dco'
	author='helper[bot] <helper[bot]@example.test>'
	judged 0 $'Bump a\n\nSigned-off-by: '"$author"
	judged 0 $'Bump a\n\nSigned-off-by: helper[bot] <help@example.test>'
	author='Talbot <t@example.test>' judged 1 $'Bump a\n\nSigned-off-by: Talbot <help@example.test>' signoff/mismatch
}

@test "only real merges are exempt; reverts and fixups are not" {
	policy 'extends: dco'
	judged 1 "Merge branch 'topic'" signoff/missing
	judged 1 'Revert "fix: a"' signoff/missing
	judged 1 'fixup! fix: a' signoff/missing
	for side in one two; do git checkout -q -b "$side" base && commit "Side $side"; done
	git checkout -q main
	merge one two
	gate 0 check HEAD --all
	field '.commits[0] | [.kind, .status, .reason != null]' '["merge","exempt",true]'
}

@test "text that git does not show as a sign-off is not one" {
	policy 'extends: dco'
	judged 1 $'fix: a\n\ntext\rSigned-off-by: '"$ANN" signoff/missing
	judged 1 $'fix: a\n\nSign\xd0\xb5d-off-by: '"$ANN" signoff/missing
	judged 0 $'fix: a\n\nSigned-off-by: Ann Test <\xd0\xb0nn@example.test>' signoff/other-address
	{ people && printf '\nfix: a\0%s\n' "$SIGNED"; } | raw_commit
	gate 1 check HEAD
	findings signoff/missing commit-object/nul
}

@test "a squash of 3,000 signed commits gets one finding from each option" {
	commit "$(echo 'Add docs (#7)' && for _ in {1..3000}; do echo $'\n* updated'"$SIGNED"; done && echo $'\nCo-authored-by: '"$BO")"
	gate 0 check HEAD --policy dco
	policy 'rules: {signoff: {placement: trailers, co-authors: true}}'
	gate 1 check HEAD
	findings signoff/misplaced signoff/co-author
}

@test "dco-app judges as the app does" {
	policy 'extends: dco-app'
	judged 0 "Signed-off-by: $ANN"
	judged 1 $'fix: a\n\nSigned-off-by: annt <ann@example.test>' signoff/mismatch
	committer=$BO judged 0 $'fix: a\n\nSigned-off-by: Ann Test <bo@example.test>'
	author='Ann Test <ann@host>' judged 1 $'fix: a\n\nSigned-off-by: Ann Test <ann@host>' signoff/malformed
	author='helper[bot] <1+helper[bot]@users.noreply.github.com>' judged 0 'Bump a'
	field .summary.exempt 1
}

signed_by() {
	printf 'Fix the pump\n'
	printf '\nSigned-off-by: %s' "$@"
}

@test "the author's name with another address is a warning, and its mailmap line clears it" {
	policy 'extends: dco'
	for signer in 'Ann Test <ann@home.example.test>' 'Test, Ann <a@home.example.test>' \
		'Ann B. Test <a@home.example.test>' 'annie <ann.test@home.example.test>'; do
		: >.mailmap
		judged 0 "$(signed_by "$signer")" signoff/other-address
		jq -r '.commits[0].findings[0].fix | sub(".*mailmap: "; "")' <<<"$out" >.mailmap
		gate 0 check HEAD --strict
	done
}

@test "a shared first name, or a shared surname, is not the same person" {
	policy 'extends: dco'
	author='Ann <ann@example.test>' committer=$BO judged 1 "$(signed_by 'Ann <ann@other.example.test>')" signoff/mismatch
	judged 1 "$(signed_by 'Ann Other <ann@other.example.test>')" signoff/mismatch
	judged 1 "$(signed_by 'Al Test <al@example.test>')" signoff/mismatch
}

@test "the committer's name with another address is a warning only where a committer may sign" {
	policy 'extends: dco'
	committer=$BO judged 0 "$(signed_by 'Bo Test <bo@home.example.test>')" signoff/other-address
	has "$out" "$BO <bo@home.example.test>"
	policy 'rules: {signoff: {signer: author}}'
	gate 1 check HEAD
}

@test "match: email takes only the address" {
	policy 'rules: {signoff: {match: email}}'
	judged 1 "$(signed_by 'Ann Test <ann@home.example.test>')" signoff/mismatch
	judged 0 "$(signed_by 'annie <ann@example.test>')"
}

@test "match: present takes any line with the key" {
	policy 'rules: {signoff: {match: present}}'
	judged 0 "$(signed_by me)"
	judged 0 "$(signed_by "$GITHUB")"
	judged 1 'Fix the pump' signoff/missing
}

@test "the forge, a bot or an agent never signs for a person" {
	for match in person email any; do
		policy "rules: {signoff: {match: $match}}"
		committer=$GITHUB judged 1 "$(signed_by "$GITHUB")" signoff/mismatch
		committer=$BOT judged 1 "$(signed_by "$BOT")" signoff/mismatch
		judged 1 "$(signed_by 'Codex <ann@example.test>')" signoff/mismatch
		committer=$GITHUB judged 1 $'Add a (#1)\n\nSigned-off-by: '"$BOT" signoff/mismatch
		judged 0 "$(signed_by "$BOT" "$ANN")"
	done
}

@test "people-only refuses a bot's sign-off, beside a person's and on its own commit" {
	policy 'rules: {signoff: {people-only: true}}'
	judged 1 "$(signed_by "$ANN" "$BOT")" signoff/not-a-person
	author=$BOT committer=$BOT judged 1 "$(signed_by "$BOT")" signoff/missing signoff/not-a-person
	author=$BOT judged 0 "$(signed_by "$ANN")"
}

@test "keys says which trailers are sign-offs" {
	policy 'extends: dco'
	judged 0 $'Fix a\n\nDocker-DCO-1.1-Signed-off-by: '"$ANN (github: annt)"
	gate 1 check HEAD --policy dco-app
	judged 1 $'Fix a\n\nNot-Signed-off-by: '"$ANN" signoff/missing
	policy 'rules: {signoff: {keys: ["Certified-by:"]}}'
	judged 0 $'Fix a\n\ncertified-by: '"$ANN"
	judged 1 "Fix a$SIGNED" signoff/missing
	field '.commits[0].findings[0].fix' "End the message with: Certified-by: $ANN"
	policy 'rules: {signoff: {keys: []}}'
	gate 2 check HEAD
}

@test "a backport of a squash has the squash's tolerance" {
	policy 'extends: dco'
	author=$NOREPLY committer=$BOT
	judged 0 "Add a (#5)$SIGNED"
	judged 0 "[1.2] Add a (#5) again$SIGNED"
	judged 0 "Add a$SIGNED"$'\n'"(cherry picked from commit $(id base))"
	judged 0 $'Add a (#5)\n\nSigned-off-by: '"$CY" signoff/unmatched
	judged 1 'Add a (#5)' signoff/missing
}

@test "other cherry-picks, and titles that cite an issue, have no such tolerance" {
	policy 'extends: dco'
	committer=$BO judged 1 "$(signed_by "$CY")"$'\n'"(cherry picked from commit $(id base))" signoff/mismatch
	judged 1 $'Add a (#5)\n\nSigned-off-by: '"$CY" signoff/mismatch
}

@test "co-authors sign off too, but for bots" {
	policy 'rules: {signoff: {co-authors: true}}'
	judged 0 "Fix a$SIGNED"$'\nCo-authored-by: '"$BOT"
	judged 0 "$(signed_by "$ANN" 'Bo Test <bo@home.example.test>')"$'\nCo-authored-by: '"$BO" signoff/other-address
	judged 1 "Fix a$SIGNED"$'\nCo-authored-by: '"$BO" signoff/co-author
	lacks "$out" "Signed-off-by: $BO"
}

@test "dco-app skips a bot's account under each of its addresses" {
	policy 'extends: dco-app'
	for author in 'x[bot] <12+X@users.noreply.github.com>' 'x[bot] <support@github.com>'; do
		judged 0 'Bump a'
	done
	author=$BOT judged 1 'Bump a' signoff/missing
}

@test "the author's malformed sign-off has an edit, which completes it" {
	policy 'extends: [default, dco]'
	for value in 'Ann Test' '<ann@example.test>' ann@example.test 'Ann Test (ann@example.test)' \
		'Ann Test <ann@example.test' 'Ann Test <annt>' "$ANN."; do
		judged 1 "$(signed_by "$value")" signoff/malformed
		field '.commits[0].findings[0].edit.text' "$ANN"
	done
}

@test "no edit guesses a sign-off, or completes another person's" {
	policy 'extends: [default, dco]'
	for value in '' 'Bo Test' bo@example.test "$ANN and $BO" "$ANN if approved"; do
		commit "$(signed_by "$value")"
		gate 1 check HEAD
		field '[.commits[].findings[].edit | values]' '[]'
	done
	author=$BO committer=$BO commit "$(signed_by 'Bo Test')"
	gate 1 check HEAD
	field '[.commits[].findings[].edit | values]' '[]'
}

@test "a malformed sign-off is not answered with another sign-off" {
	commit "$(signed_by 'Ann Test')"
	exits 1 commitgate check HEAD --strict
	has "$out" "Write it as: Signed-off-by: $ANN"
	lacks "$out" --signoff
}

@test "nobody is told to write another person's sign-off" {
	policy 'extends: dco'
	author=$BO judged 1 'Picked by Ann' signoff/missing
	has "$out" "Signed-off-by: $ANN"
	lacks "$out" "Signed-off-by: $BO"
	exits 1 env HOME=/nonexistent commitgate check HEAD
	has "$out" 'must add their own sign-off'
	for author in "$BO" "$BOT"; do
		committer=$author judged 1 'Made by another' signoff/missing
		field '.commits[0].findings[0].fix | contains("Signed-off-by")' false
	done
}

@test "an audit offers the mailmap line for a nickname, and it works under each match" {
	author='wrench <w@home.example.test>' committer=$BO commit "Fix the pump$SIGNED"
	for match in person email name-and-email; do
		policy "rules: {signoff: {match: $match}}"
		: >.mailmap
		gate 1 audit
		jq -r '.commits[0].findings[0].fix | sub(".*mailmap: "; "")' <<<"$out" >.mailmap
		gate 0 audit base..HEAD --strict
	done
}

@test "with --all, a pass says which sign-off satisfied it" {
	committer=$BO commit "$(signed_by "$CY" "$BO")"
	gate 0 check HEAD --policy dco --all
	has "$out" "$BO"
	lacks "$out" "$CY"
}
