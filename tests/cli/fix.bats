#!/usr/bin/env bats
# What `fix` changes, and what it says about that.
# shellcheck source=tests/cli/fix.bash
source "$BATS_TEST_DIRNAME/fix.bash"

@test "fix makes the safe edits, and shows each" {
	topic 'extends: conventional'
	commit $'Fix: Stop the leak.\nIt dripped.' a
	exits 0 commitgate fix
	same "$(message_of)" $'fix: stop the leak\n\nIt dripped.'
	has "$out" $'  - Fix: Stop the leak.\n  + fix: stop the leak\n'
	has "$out" 'No forced push is needed'
}

@test "fix goes on past the findings that a rule shows" {
	topic 'rules: {whitespace: }'
	commit "Add a pump"$'\n\n'"$(printf 'Line %s \n' {1..45})" a
	exits 0 commitgate fix
	same "$(message_of)" "Add a pump"$'\n\n'"$(printf 'Line %s\n' {1..45})"
}

@test "fix signs off only when asked to" {
	topic
	commit 'Add a pump' a
	before=$(id HEAD)
	gate 1 fix
	same "$(id HEAD)" "$before"
	field '.advice[].command' 'commitgate fix --signoff'
	exits 0 commitgate fix --signoff
	same "$(message_of)" "Add a pump$SIGNED"
}

@test "fix adds the sign-off to the trailers that are there" {
	topic
	commit $'Add a pump\r\n\r\nAcked-by: '"$BO"$'\r' a
	exits 0 commitgate fix --signoff
	same "$(git log -1 --format='%(trailers:keyonly)')" $'Acked-by\nSigned-off-by'
}

@test "fix signs off for the DCO app where the policy does not ask" {
	topic 'extends: default'
	commit 'Add a pump' a
	commit "Add a valve$SIGNED" a
	exits 0 commitgate fix --signoff
	same "$(git log --format=%B main.. | grep -c Signed-off-by)" 2
}

@test "fix does not make a sign-off the title of an empty message" {
	topic
	commit '' a
	gate 1 fix --signoff
	findings empty-message/empty signoff/missing
}

@test "fix crosses a merge, and leaves the index and the files alone" {
	topic
	commit One a
	merge_main
	commit Two a
	echo staged >b
	git add b
	echo unstaged >>b
	before=$(git status --porcelain && git diff && git log --format='%T %an %ad' | sort)
	gate 0 fix --signoff
	field '.changes | [(.reworded | length), .carried]' '[2,1]'
	same "$(git status --porcelain && git diff && git log --format='%T %an %ad' | sort)" "$before"
	same "$(id HEAD~^2)" "$(id main)"
}

@test "fix leaves other people's messages, and their committer" {
	topic
	commit Mine a
	author=$BO committer=$BO commit Theirs a
	before=$(git cat-file commit HEAD | grep -v ^parent)
	gate 1 fix --signoff
	same "$(git cat-file commit HEAD | grep -v ^parent)" "$before"
	same "$(message_of HEAD~)" "Mine$SIGNED"
}

@test "fix knows the user by full name and by the mailmap" {
	echo "$ANN <old@example.test>" >.mailmap
	topic
	author='Ann Test <home@example.test>' commit One a
	author='annt <old@example.test>' commit Two a
	gate 0 fix --signoff
	field '.changes.reworded | length' 2
}

@test "fix rewords nothing that the base has, or that has landed" {
	commit 'Landed unsigned' a
	topic
	commit Mine a
	gate 1 fix --signoff base..topic
	field '.changes.reworded | length' 1
	same "$(id HEAD~)" "$(id origin/main)"
}

@test "fix rewords nothing that is published on a long-lived branch" {
	topic
	commit Released a
	git push -q origin HEAD:release/1
	commit Mine a
	gate 1 fix --signoff main..topic
	same "$(id HEAD~)" "$(id origin/release/1)"
}

@test "fix rewords the unpushed commits of the default branch" {
	topic
	git checkout -q main
	commit Mine a
	gate 0 fix --signoff
	field .changes.ref refs/heads/main
}

@test "fix of one commit carries those above it" {
	topic
	commit One a
	commit Two a
	gate 0 fix --signoff HEAD~
	same "$(git log --format=%B main..)" $'Two\n\n'"One$SIGNED"
}

@test "fix moves the branch that the range names" {
	topic
	commit One a
	git checkout -q main
	gate 0 fix --signoff main..topic
	same "$(message_of topic)" "One$SIGNED"
	refuses 'not on the current branch' "$(id topic)"
}

@test "fix moves a detached HEAD, and no branch" {
	topic
	commit One a
	git checkout -q --detach
	gate 0 fix --signoff
	same "$(message_of topic)" One
	same "$(message_of)" "One$SIGNED"
	sh -c "$(jq -r .changes.undo <<<"$out")"
	same "$(id HEAD)" "$(id topic)"
}

@test "a dry run says what the real one does, and stores nothing" {
	topic
	commit $'One\nTwo' a
	commit 'WIP: three' a
	before=$(git show-ref && git count-objects)
	gate 1 fix --signoff --dry-run
	same "$(git show-ref && git count-objects)" "$before"
	summary='[[.changes.reworded[] | .old, .message], .summary]'
	predicted=$(jq -c "$summary" <<<"$out")
	exits 1 commitgate fix --signoff --edit --dry-run
	has "$out" 'the editor would open'
	gate 1 fix --signoff
	field "$summary" "$predicted"
}

@test "the undo command restores the tip, unless there is new work on it" {
	topic
	commit One a
	before=$(id HEAD)
	gate 0 fix --signoff
	undo=$(jq -r .changes.undo <<<"$out")
	commit Two a
	exits 128 sh -c "$undo"
	git reset -q --hard HEAD~
	sh -c "$undo"
	same "$(id HEAD)" "$before"
}

@test "a format that shows no changes still has the undo command" {
	topic
	commit One a
	exits 0 commitgate fix --signoff --format markdown
	has "$out" 'git update-ref refs/heads/topic'
}

@test "fix gives the forced push, which works" {
	topic
	commit One a
	git push -q origin topic
	gate 0 fix --signoff
	sh -c "$(jq -r .changes.push <<<"$out")"
	same "$(git -C "$HOME/remote.git" rev-parse topic)" "$(id HEAD)"
}

@test "the forced push does not drop what someone else pushed" {
	topic
	commit One a
	git push -q origin topic
	(enter_clone -b topic && author=$BO commit "Theirs$SIGNED" b && git push -q)
	git fetch -q
	gate 0 fix --signoff
	has "$out" 'has commits that this branch lacks'
	exits 1 sh -c "$(jq -r .changes.push <<<"$out")"
}

@test "no forced push is needed for commits above what was pushed" {
	topic
	commit "One$SIGNED" a
	git push -q -u origin topic
	commit Two a
	gate 0 fix --signoff
	field .changes.forced_push false
}

@test "fix names the refs that keep the old commits" {
	topic
	commit One a
	git tag marked
	git checkout -q -b stacked
	commit Two a
	git checkout -q topic
	exits 0 commitgate fix --signoff
	has "$out" 'keep the old commits: stacked, tags/marked.'
}

@test "a fixup still finds its commit after the title changes" {
	topic 'extends: conventional'
	commit 'Fix: Stop the leak.' a
	commit 'feat: add a valve' b
	commit 'fixup! Fix: Stop the leak.' a
	gate 1 fix
	GIT_EDITOR=true follow_advice
	same "$(git log --format=%s main..)" $'feat: add a valve\nfix: stop the leak'
}

@test "an id and a title that the user's commit cites follow the new commit" {
	topic 'rules: {title-punctuation: , commit-reference: }'
	commit 'Add a pump.' a
	commit $'Mend the pump\n\n'"Fixes: $(id HEAD | cut -c1-12) (\"Add a pump.\")" a
	author=$BO commit $'Praise it\n\n'"See $(id HEAD~)" a
	exits 0 commitgate fix
	has "$(message_of HEAD~)" "Fixes: $(id HEAD~2 | cut -c1-12) (\"Add a pump\")"
	has "$out" 'go on citing old ids'
}

@test "rules that undo each other's edits change nothing" {
	topic 'rules: {up: {rule: title-case, style: upper-first}, down: {rule: title-case, style: lower-first}}'
	commit 'Add a pump' a
	gate 1 fix
	field .changes null
	field '.advice[].command' 'commitgate fix --edit'
}

@test "mending a warning does not cost a commit its pass" {
	topic "rules: {title-punctuation: warning, pattern: {in: title, require: '[.]\$'}}"
	commit 'Add a pump.' a
	gate 0 fix
	field .changes null
}

@test "--edit opens the editor for each commit that still fails, oldest first" {
	topic
	commit 'WIP: one' a
	commit 'Two' a
	commit $'WIP: three\n\n#3 is fixed.' a
	# shellcheck disable=SC2016
	editor 'cat "$1" >>"$HOME/seen"; sed -i.old "1s/WIP: /Add /" "$1"; rm "$1.old"'
	exits 0 commitgate fix --signoff --edit
	same "$(grep ^WIP "$HOME/seen")" $'WIP: one\nWIP: three'
	has "$(<"$HOME/seen")" '[no-wip/'
	same "$(message_of)" $'Add three\n\n#3 is fixed.'"$SIGNED"
	[[ ! -e .git/commitgate ]]
}

@test "--edit keeps what was typed when the user gives up later" {
	topic
	commit "WIP: one$SIGNED" a
	commit "WIP: two$SIGNED" a
	# shellcheck disable=SC2016
	editor 'if grep -q two "$1"; then : >"$1"; else echo "A long story" >"$1"; fi'
	refuses 'left empty' --edit
	has "$err" 'what you typed is saved'
	editor 'exit 3'
	refuses 'editor exited with 3' --edit
	editor true
	exits 1 commitgate fix --edit
	same "$(git log --format=%s main..)" $'WIP: two\nA long story'
}

@test "fix needs to know who the user is" {
	topic
	commit One a
	GIT_COMMITTER_EMAIL=ann refuses 'not user@host' --signoff
	git config user.useConfigOnly true
	git config --global --unset user.email
	refuses 'who you are' --signoff
}

@test "a malformed sign-off goes if the whole one is there too" {
	topic
	commit $'One\n\nSigned-off-by: Ann Test\nSigned-off-by: '"$ANN" a
	exits 0 commitgate fix --strict
	same "$(message_of)" "One$SIGNED"
}

@test "a dry run predicts the signatures that commit.gpgSign would add" {
	topic
	signing_key
	cp "$HOME/allowed" allowed
	policy 'extends: dco' 'rules: {signature: {allowed-signers: allowed}}'
	commit One a
	exits 1 commitgate fix --signoff --dry-run
	signed exits 0 commitgate fix --signoff --dry-run
	has "$out" 'assumes that the policy trusts the key'
	signed exits 0 commitgate fix --signoff
}
