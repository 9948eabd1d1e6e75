#!/usr/bin/env bats
# Remediation commits: which count, where they are looked for, and drafting them.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

declaration() {
	echo "I, $1, hereby add my Signed-off-by to this commit: $2"
}

# Usage: remediate WHO ID. Commits WHO's remediation, as WHO unless `author` is set.
remediate() {
	local maker=${author:-$1}
	author=$maker committer=${committer:-$maker} commit "Remediate"$'\n\n'"$(declaration "$1" "$2")"$'\n\nSigned-off-by: '"$maker"
}

# The last report's first finding has this in its message.
says() {
	has "$(jq -r '[.commits[].findings[]][0].message' "$HOME/out")" "$1"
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

@test "remediate covers the user's own unsigned commits, and turns the range green" {
	git checkout -q -b topic
	commit One
	commit "Two$SIGNED"
	commit Three
	author=$BO committer=$BO commit Theirs
	exits 0 commitgate remediate
	same "$(grep -o "[0-9a-f]\{${#ZERO}\}" <<<"$out")" "$(git rev-parse HEAD~3 HEAD~1)"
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

@test "a name that matches gives no right to another's address" {
	policy 'extends: dco'
	commit Unsigned
	target=$(id HEAD)
	author='x[bot] <m@example.test>' remediate 'x[bot] <ann@example.test>' "$target"
	author='Ann Test <m@example.test>' remediate "$ANN" "$target"
	author='Mal Test <1+mal@users.noreply.github.com>' committer=$GITHUB \
		commit $'Remediate (#7)\n\n'"$(declaration 'Mal Test <ann@example.test>' "$target")"$'\n\nSigned-off-by: Mal Test <m@example.test>'
	gate 1 check base..HEAD
	findings signoff/missing
	says 'does not count'
}

@test "a committer can remediate where a committer can sign off" {
	author=$BO commit 'Picked by Ann'
	commit "$(commitgate remediate base..HEAD)"
	gate 0 check base..HEAD --policy dco
	policy 'rules: {signoff: {signer: author}}'
	gate 1 check base..HEAD
	policy 'extends: dco-app' 'rules: {signoff: {remediation: individual}}'
	gate 1 check base..HEAD
	says 'is not the author'
}

@test "a remediation under another address is worth what that sign-off would be" {
	policy 'extends: dco'
	commit Unsigned
	remediate 'Ann Test <ann@home.example.test>' "$(id HEAD)"
	gate 0 check base..HEAD
	findings signoff/other-address
	policy 'rules: {signoff: {match: email}}'
	gate 1 check base..HEAD
}

@test "the author of a squash remediates it under their own address" {
	policy 'extends: dco'
	author='Ann Test <1+annt@users.noreply.github.com>' committer=$GITHUB commit 'Add a (#1)'
	commit "$(commitgate remediate base..HEAD)"
	gate 0 check base..HEAD --strict
}

@test "a short id counts from seven digits, and the finding says why a shorter one does not" {
	policy 'extends: dco'
	commit Unsigned
	target=$(id HEAD)
	remediate "$ANN" "${target:0:6}"
	gate 1 check base..HEAD
	says 'fewer than 7 digits'
	remediate "$ANN" "${target:0:7}"
	gate 0 check base..HEAD
	policy 'extends: dco-app' 'rules: {signoff: {remediation: individual}}'
	gate 1 check base..HEAD
	says 'needs the full id'
}

@test "an ambiguous id does not count" {
	old_formats
	policy 'extends: dco'
	# These two commits have the same first seven digits.
	for number in 5393 19317; do
		git update-ref "refs/heads/twin-$number" "$({
			printf 'tree %s\n' "$(git hash-object -w -t tree /dev/null)"
			people
			printf '\nTwin %s\n' "$number"
		} | git hash-object -w -t commit --stdin)"
	done
	git checkout -q "twin-$number"
	remediate "$ANN" "$(id HEAD | cut -c 1-7)"
	gate 1 audit
	says ambiguous
}

@test "a wrapped remediation counts, except for the DCO app" {
	policy 'extends: dco'
	commit Unsigned
	commit $'Remediate\n\n'"$(declaration "$ANN" "$(id HEAD)" | fold -s -w 50)$SIGNED"
	gate 0 check base..HEAD
	policy 'extends: dco-app' 'rules: {signoff: {remediation: individual}}'
	gate 1 check base..HEAD
	says 'on one line'
}

@test "a remediation counts though no rule applies to its own commit" {
	policy 'rules: {no-wip: error}' 'overrides: [{when: {paths: ["src/**"]}, rules: {signoff: error}}]'
	commit Unsigned src/pump.c
	gate 1 check base..HEAD
	commit "$(commitgate remediate base..HEAD)"
	gate 0 check base..HEAD
}

@test "remediate drafts for a rule that only audits have" {
	policy 'rules: {no-wip: error}' 'overrides: [{when: {context: audit}, rules: {signoff: error}}]'
	commit Unsigned
	gate 1 audit
	commit "$(commitgate remediate base..HEAD)"
	gate 0 audit
}

@test "what remediate drafts passes each built-in style" {
	commit 'fix: stop the leak'
	commit "$(commitgate remediate base..HEAD)"
	for style in default conventional gitlint bracket-tags; do
		gate 0 check HEAD --strict --policy "$style" --policy dco
	done
}

@test "an audit counts remediations that landed after its range" {
	policy 'extends: dco'
	commit Unsigned
	git tag v1
	gate 1 audit base..v1
	commit "$(commitgate remediate base..v1)"
	gate 0 audit base..v1
	field '.commits[0].remediations[0].by' "$(id HEAD)"
	exits 0 commitgate remediate base..v1
	same "$out" ''
	git checkout -q v1
	gate 0 audit base..v1
}

@test "a gate counts no remediation from outside the change" {
	commit_policy 'extends: dco'
	git checkout -q -b topic
	commit Unsigned
	git checkout -q -b elsewhere
	remediate "$ANN" "$(id topic)"
	gate 1 check main..topic
	pull_request main topic
	gate 1 check
}

@test "--remediations-from takes the place of HEAD and the default branch" {
	policy 'extends: dco'
	commit Unsigned
	git checkout -q -b signoffs
	remediate "$ANN" "$(id main)"
	gate 1 audit base..main --remediations-from main
	git checkout -q main
	gate 1 audit base..main
	gate 0 audit base..main --remediations-from base --remediations-from signoffs
	gate 2 audit base --remediations-from nowhere
}

@test "a --first-parent audit counts a remediation that was merged in" {
	policy 'extends: dco'
	commit Unsigned
	git checkout -q -b topic
	remediate "$ANN" "$(id main)"
	git checkout -q main
	merge topic
	gate 0 audit --first-parent
}

@test "a remediation follows a -x cherry-pick, but not a line that only claims to be one" {
	policy 'extends: dco'
	commit 'Stop the leak' pump
	original=$(id HEAD)
	remediate "$ANN" "$original"
	git checkout -q -b release base
	git cherry-pick -x "$original"
	gate 0 audit main..release
	commit $'Other work\n\n'"(cherry picked from commit $original)"
	gate 1 audit main..release
	field .summary.failed 1
	says 'another title and date'
}

@test "a shallow clone that cannot read later history still gets a verdict" {
	commit_policy 'extends: dco'
	git tag v0
	commit Unsigned
	git tag v1
	for number in 1 2 3; do commit "Later $number$SIGNED"; done
	publish
	git push -q origin v0 v1
	enter_clone --depth 1
	git fetch -q --depth 3 origin tag v1 tag v0
	gate 1 audit v0..v1
	has "$out" 'too shallow'
}

@test "remediate --author drafts for that person, and only their commit of it counts" {
	policy 'extends: dco'
	author=$BO committer=$BO commit Theirs
	git tag v1
	for person in "$BO" 'bo test' bo@example.test; do
		exits 0 commitgate remediate base..v1 --author "$person"
		has "$out" "$(declaration "$BO" "$(id v1)")"
		has "$err" "only if $BO commits it"
	done
	draft=$out
	commit "$draft"
	gate 1 audit base..v1
	author=$BO committer=$BO commit "$draft"
	gate 0 audit base..v1
	exits 0 commitgate remediate base..v1 --author Nobody
	has "$err" 'nothing to remediate'
}

@test "remediate --author, run by that person, uses the address that they commit with" {
	noreply='Ann Test <1+annt@users.noreply.github.com>'
	author=$noreply committer=$GITHUB commit 'Add a (#1)'
	commit "$(commitgate remediate base..HEAD --author "$noreply")"
	gate 0 audit --policy dco --strict
}

@test "remediate --author refuses a name that two people have" {
	for host in one two; do
		author="Alex <alex@$host.example.test>" commit Unsigned
	done
	exits 2 commitgate remediate base..HEAD --author Alex
	has "$err" 'could be'
}
