#!/usr/bin/env bats
# Whose sign-off counts, and remediation commits.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

declaration() {
	echo "I, $1, hereby add my Signed-off-by to this commit: $2"
}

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

@test "a remediation settles its author's commit, anywhere in the range" {
	policy 'extends: dco'
	commit 'Unsigned'
	commit "Remediate"$'\r\n\r\n'"$(declaration "$ANN" "$(id HEAD)") "$'\r'"$SIGNED"
	gate 0 check base..HEAD
	field '.commits[] | [.status, .remediations[0].by]' "[\"passed\",\"$(id HEAD)\"]"
	gate 1 check HEAD~1
	policy 'rules: {signoff: {remediation: off}}'
	gate 1 check base..HEAD
}

@test "nobody can remediate another's commit, unless third parties may" {
	policy 'extends: dco'
	author=$BO committer=$BO commit 'Unsigned'
	target=$(id HEAD)
	commit "Remediate"$'\n\n'"$(declaration "$ANN" "$target" && declaration "$BO" "$target")$SIGNED"
	commit "Remediate"$'\n\n'"On behalf of $BO, $(declaration "$ANN" "$target")$SIGNED"
	gate 1 check base..HEAD
	policy 'rules: {signoff: {remediation: third-party}}'
	gate 1 check base..HEAD~1
	gate 0 check base..HEAD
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

@test "remediate covers the user's own unsigned commits, and turns the range green" {
	git checkout -q -b topic
	commit One
	commit "Two$SIGNED"
	commit Three
	author=$BO committer=$BO commit Theirs
	exits 0 commitgate remediate
	same "$(grep -o '[0-9a-f]\{40\}' <<<"$out")" "$(git rev-parse HEAD~3 HEAD~1)"
	git commit -q --allow-empty -F - <<<"$out"
	gate 1 check --policy dco
	field '[.commits[] | select(.status == "failed") | .title]' '["Theirs"]'
	exits 0 commitgate remediate
	same "$out" ''
	has "$err" 'nothing to remediate'
	export GIT_AUTHOR_NAME='Bo Test' GIT_AUTHOR_EMAIL=bo@example.test
	commitgate remediate main..HEAD | git commit -q --allow-empty -F -
	gate 0 check --policy default --policy dco
}

@test "remediate refuses where the policy accepts no remediation" {
	git checkout -q -b topic
	commit Unsigned
	exits 2 commitgate remediate --policy dco-app
}
