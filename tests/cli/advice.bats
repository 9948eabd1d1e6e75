#!/usr/bin/env bats
# The command that a report offers is safe, and works.
# shellcheck source=tests/cli/fix.bash
source "$BATS_TEST_DIRNAME/fix.bash"

# Leaves the CI job for the contributor's own machine.
leave_ci() {
	unset "${!GITHUB_@}"
}

@test "advice signs off a branch that is pushed and has main merged in" {
	topic
	commit One a
	merge_main
	commit Two a
	git push -q origin topic
	gate 1 check
	field '.advice[].command' 'commitgate fix --signoff'
	follow_advice
	gate 0 check
}

@test "advice repeats the flags and the range that gave the verdict" {
	git checkout -q -b topic
	commit One a
	commit $'Two\nand more' a
	gate 1 check --policy default --policy dco --strict HEAD
	field '.advice[].command' "commitgate fix --signoff --policy default --policy dco --strict $(id HEAD~ | cut -c1-12)..HEAD"
	follow_advice
	gate 0 check --policy default --policy dco --strict HEAD
	same "$(message_of HEAD~)" One
}

@test "advice offers the safe edits for warnings, too" {
	topic
	commit $'One\nand more'"$SIGNED" a
	gate 0 check
	follow_advice
	gate 0 check --strict
	field .advice null
}

@test "advice opens the editor for what needs judgement" {
	topic
	commit "WIP$SIGNED" a
	gate 1 check
	field '.advice[].command' 'commitgate fix --edit'
}

@test "advice mends a sign-off that has no address" {
	topic 'extends: default'
	commit $'One\n\nSigned-off-by: Ann Test' a
	gate 1 check --strict
	follow_advice
	gate 0 check --strict
	same "$(message_of)" "One$SIGNED"
}

@test "advice folds fixups before it signs off" {
	topic
	commit One a
	commit "Two$SIGNED" b
	commit 'fixup! One' a
	gate 1 check
	has "$out" 'git rebase --autosquash'
	GIT_EDITOR=true follow_advice
	gate 0 check
}

@test "advice rebases no merge" {
	topic
	commit "One$SIGNED" a
	merge_main
	commit "fixup! One$SIGNED" a
	gate 1 check
	has "$out" 'across a merge'
	field '[.advice[].command // empty]' '[]'
}

@test "advice for a commit's files is a rebase" {
	topic "rules: {changed-files: {forbidden: '*.pem'}}"
	commit One key.pem
	gate 1 check
	field '.advice[].command' "git rebase --interactive $(id main | cut -c1-12)"
}

@test "advice for too many commits is a rebase of them all" {
	topic 'rules: {max-commits: {max: 1}}'
	commit One a
	commit Two a
	gate 1 check
	field '.advice[].command' "git rebase --interactive $(id main | cut -c1-12)"
}

@test "advice for a commit below the tip rewords only that one" {
	topic
	commit One a
	commit Two a
	gate 1 check HEAD~
	follow_advice
	same "$(git log --format=%B main..)" $'Two\n\n'"One$SIGNED"
	gate 1 check 'topic@{1}'
	has "$out" 'not near the end of a branch'
}

@test "advice for what has landed is a remediation, which passes any policy and leaves staged files alone" {
	for preset in conventional gitlint bracket-tags; do
		commit 'Unsigned' a
		[[ $(git remote) ]] || publish
		git push -q
		gate 1 check --policy "$preset" --policy dco main~..main
		has "$out" 'history that has landed'
		echo staged >>c
		git add c
		follow_advice
		same "$(git diff --cached --name-only)" c
		gate 0 check --policy "$preset" --policy dco --strict HEAD
		gate 0 check --policy dco main~2..main
	done
}

@test "advice for a cherry-pick is the user's own sign-off" {
	topic
	author=$BO commit Theirs a
	gate 1 check
	lacks "$out" "Signed-off-by: $BO"
	follow_advice
	gate 0 check
}

@test "advice for a cherry-pick amends it where remediations do not count" {
	topic 'rules: {signoff: {remediation: off}}'
	author=$BO commit Theirs a
	gate 1 check
	follow_advice
	gate 0 check
}

@test "advice gives no command for a sign-off that only someone else can give" {
	topic
	author=$BO committer=$BO commit Theirs a
	gate 1 check
	has "$out" 'Ask each person'
	field '[.advice[].command // empty]' '[]'
}

@test "advice in a pull request works without commitgate" {
	topic
	commit One a
	commit Two a
	pull_request main topic
	gate 1 check
	leave_ci
	field '[.advice[].command]' "[\"commitgate fix --signoff $(id main | cut -c1-12)..HEAD\",\"git rebase --signoff $(id main | cut -c1-12)\"]"
	follow_advice 'without commitgate'
	gate 0 check
}

@test "advice in a pull request with a merge works without commitgate" {
	topic 'extends: [conventional, dco]'
	commit 'feat: one' a
	merge_main
	commit 'feat: two' a
	pull_request main topic
	gate 1 check
	leave_ci
	lacks "$out" 'git rebase'
	has "$out" "commitgate fix --signoff $(id main | cut -c1-12)..HEAD"
	follow_advice 'without commitgate'
	gate 0 check
}

@test "advice in a pull request works for whoever cherry-picked a commit" {
	topic
	author=$BO commit Theirs a
	pull_request main topic
	gate 1 check
	leave_ci
	report=$out
	for way in '^To add' 'without commitgate'; do
		out=$report follow_advice "$way"
		gate 0 check
		git reset -q --hard HEAD~
	done
}

@test "advice for a request from a fork's default branch is plain git" {
	topic
	commit One a
	pull_request main topic
	github pull_request "$(jq '.pull_request.head.ref = "main"' "$GITHUB_EVENT_PATH")"
	gate 1 check
	field '.advice[].command' 'git commit --amend --only --allow-empty --no-edit --signoff'
}

@test "advice after a push to the default branch rewrites nothing" {
	commit_policy 'extends: dco'
	publish
	commit One a
	push_event refs/heads/main "$(id HEAD~)" "$(id HEAD)"
	gate 1 check
	lacks "$out" 'commitgate fix'
	has "$out" 'commitgate remediate'
}

@test "advice for a push of two branches repairs both" {
	topic
	commit One a
	git checkout -q -b other main
	commit Two b
	git checkout -q main
	gate 1 hook pre-push origin <<-END
		refs/heads/topic $(id topic) refs/heads/topic $ZERO
		refs/heads/other $(id other) refs/heads/other $ZERO
	END
	follow_advice
	gate 0 check main..topic
	gate 0 check main..other
}

@test "advice for a refused message works from a subdirectory, and keeps lines with a hash" {
	policy 'extends: [conventional, dco]'
	commitgate hook install commit-msg
	mkdir below
	cd below
	exits 1 git commit --allow-empty -m 'feat: add a pump.' -m '#7 asked for it.'
	GIT_EDITOR=true sh -c "$(grep -F 'commit --edit' <<<"$err") --allow-empty"
	same "$(message_of)" $'feat: add a pump\n\n#7 asked for it.'"$SIGNED"
}

@test "--signoff is not advised where only the author's old address would count" {
	topic 'rules: {signoff: {signer: author, match: email}}'
	author='Ann Test <ann@old.example.test>' commit One a
	gate 1 check
	field '[.advice[].command]' '["commitgate fix --edit"]'
	# shellcheck disable=SC2016
	editor 'printf "One\n\nSigned-off-by: Ann Test <ann@old.example.test>\n" >"$1"'
	follow_advice
	gate 0 check
}

@test "fix --signoff writes the policy's own key, which git's flag would not" {
	topic 'rules: {signoff: {keys: Certified-by}}'
	commit One a
	gate 1 check
	field '[.advice[].command]' '["commitgate fix --signoff"]'
	message_of >message
	gate 1 message message
	lacks "$out" '--signoff'
	exits 0 commitgate fix --signoff
	same "$(message_of)" $'One\n\nCertified-by: '"$ANN"
}

@test "commits that lack a signature get the command that signs them" {
	signing_key
	cp "$HOME/allowed" allowed
	topic 'extends: dco' 'rules: {signature: {allowed-signers: allowed}}'
	commit One a
	commit "Two$SIGNED" b
	gate 1 check
	follow_advice
	gate 0 check
}

@test "a second rebase starts below the commits that the first has changed" {
	topic 'extends: [default, dco-app]'
	commit "One$SIGNED" a
	author=$BO commit Picked b
	commit "fixup! One$SIGNED" a
	gate 1 check
	tree=$(id 'HEAD^{tree}')
	GIT_SEQUENCE_EDITOR=true follow_advice
	gate 0 check
	same "$(git log --format=%s main..)" $'Picked\nOne'
	same "$(id 'HEAD^{tree}')" "$tree"
}

@test "advice in a pull request keeps the rules of the branch that it goes to" {
	topic 'extends: default' 'overrides: [{when: {branch: main}, rules: {title-punctuation: error}}]'
	commit One. a
	pull_request main topic
	gate 1 check
	leave_ci
	follow_advice '^To mend'
	same "$(message_of)" One
}

@test "advice in a pull request keeps a policy that is newer than the branch" {
	topic 'extends: default'
	commit One. a
	git checkout -q main
	commit_policy 'rules: {title-punctuation: error}'
	git push -q origin main
	pull_request main topic
	gate 1 check
	leave_ci
	has "$out" 'not the one that judged it'
	git checkout -q topic
	follow_advice '^To mend'
	same "$(message_of)" One
}

@test "advice in an audit keeps the rules of the audited branch" {
	commit_policy 'extends: default' 'overrides: [{when: {branch: main}, rules: {signoff: error}}]'
	git tag v1.0.0
	commit One a
	commit "Two$SIGNED" a
	gate 1 audit --since-tag
	commit "Three$SIGNED" a
	follow_advice
	gate 0 audit --since-tag
}

@test "a sign-off that the trailers rule wants is advised as one" {
	publish
	git checkout -q -b topic
	for option in last required; do
		policy "rules: {trailers: {$option: Signed-off-by}}"
		commit 'Add a pump'
		gate 1 check
		field '[.advice[].command]' '["commitgate fix --signoff"]'
		exits 0 commitgate fix --signoff
	done
}
