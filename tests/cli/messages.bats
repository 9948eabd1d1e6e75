#!/usr/bin/env bats
# The body and the footer, and the rules that read them.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

LONG=$(printf 'word %.0s' {1..30})end

@test "a footer of notes, trailers and git's own lines needs no more blank lines" {
	policy 'extends: conventional'
	judged 0 $'feat!: a\n\nBREAKING CHANGE: the bypass\nis gone\nRefs: #7'
	judged 0 $'fix: a\n\nCloses #7\nRefs: #8'
	judged 0 $'fix: a\n\n(cherry picked from commit 1234567)\nSigned-off-by: '"$ANN"
	judged 0 $'fix: a\n\nText.\nCloses #7' blank-line/before-trailers
}

@test "a footer is not a body" {
	policy 'rules: {body-length: }'
	for footer in 'BREAKING CHANGE: a' 'Closes #7' $'Refs: #7\n\nAcked-by: Bo'; do
		judged 1 $'a\n\n'"$footer" body-length/missing
	done
	judged 0 $'a\n\nProblem: the seal was worn.'"$SIGNED"
}

@test "pattern tells the parts apart" {
	for part in type scope area subject body footer description; do
		echo "  $part: {rule: pattern, in: $part, forbid: x}"
	done | sed '1i rules:' >.commitgate.yaml
	judged 1 $'x(a): b' type/forbidden area/forbidden
	judged 1 $'a(x): x' scope/forbidden area/forbidden subject/forbidden
	judged 1 $'a\n\nx\n\nRefs: #7' body/forbidden description/forbidden
	judged 1 $'a\n\nb\n\nRefs: x' footer/forbidden description/forbidden
}

@test "a pattern for the body says so if only the footer matches" {
	policy "rules: {pattern: {in: body, require: '^Refs: '}}"
	judged 1 $'a\n\nb\n\nRefs: #7' pattern/required
	has "$out" 'this match is in the footer'
	has "$out" "'in: description'"
	judged 1 $'a\n\nb\n\nCloses #7' pattern/required
	lacks "$out" footer
}

@test "the body and the footer can have their own line lengths" {
	policy 'rules: {body-line-length: {in: footer, exempt: [], exempt-lines: "^Link:"}}'
	judged 0 $'a\n\n'"$LONG"$'\n\nLink: '"$LONG"
	judged 1 $'a\n\nRefs: '"$LONG" body-line-length/too-long
}

@test "a blank line can be forbidden" {
	policy 'rules: {blank-line: {before-trailers: true, forbidden: true}}'
	judged 0 $'a\nb\nRefs: #7'
	judged 1 $'a\n\nb' blank-line/after-title
	judged 1 $'a\nb\n\nRefs: #7' blank-line/before-trailers
}

@test "the conventional policy leaves a release's message alone" {
	policy 'extends: conventional'
	for title in 'chore(release): 3.0.0' 'chore: v3.0.0-rc.1 [skip ci]' '3.0.0 (#7)'; do
		judged 0 "$title"$'\n\n* '"$LONG"
	done
	judged 1 $'chore(release): prepare 3.0.0\n\n  '"$LONG" body-line-length/too-long
	lacks "$out" Indent
}

@test "a zero-width space may stop a mention, but not split a word" {
	judged 0 $'Bump a\n\nThanks to @\xe2\x80\x8bann in #\xe2\x80\x8b7'
	judged 1 $'Bump a\n\nThanks to @a\xe2\x80\x8bnn' hidden-unicode/invisible
}

@test "Persian and Khmer may have their invisible word breaks" {
	judged 0 $'API\xe2\x80\x8cها'
	judged 0 $'កែ\xe2\x80\x8bកំហុស'
	judged 1 $'API\xe2\x80\x8cs' hidden-unicode/invisible
}

@test "the advice for a missing issue fits the policy's patterns" {
	policy "rules: {issue-reference: {references: 'PROJ-[0-9]+'}}"
	judged 1 'Stop the leak' issue-reference/missing
	field '.commits[0].findings[0].fix' 'Name the issue in a form that matches PROJ-[0-9]+'
}

@test "an entity, a fragment and a stack frame are not issues" {
	policy 'rules: {issue-reference: }'
	for text in '&#8203;' 'https://example.test/a#12' '#1 0x4005d6 in main' '#000000'; do
		judged 1 $'a\n\nSee '"$text" issue-reference/missing
	done
	for text in '#7' 'a/b#7' 'https://example.test/a/issues/7'; do judged 0 $'a\n\nSee '"$text"; done
}

@test "from-branch wants the ticket of the branch" {
	policy 'rules: {issue-reference: {from-branch: true, mode: optional}}'
	while read -r branch right wrong; do
		git checkout -q -B "$branch" main
		commit "Stop $right"
		gate 0 check
		gate 1 message - <<<"Stop $wrong"
		commit "Stop $wrong"
		gate 1 check
		findings issue-reference/branch
	done <<-'END'
		feature/PROJ-12_pump proj-12 PROJ-123
		12-stop-the-leak #12 12
		ann/issue-12 a/b#12 #120
	END
	for branch in patch-1 fix/UTF-8-names v1.2; do
		git checkout -q -B "$branch" main
		gate 0 message - <<<'Stop it'
	done
}

@test "from-branch reads a pull request's own branch, and no branch in an audit" {
	commit_policy 'rules: {issue-reference: {from-branch: true, mode: optional}}'
	git checkout -q -b PROJ-12
	commit 'Stop it'
	gate 0 audit main..PROJ-12
	git checkout -q --detach
	pull_request main HEAD
	sed -i.old 's/"topic"/"PROJ-12"/' "$HOME/event.json"
	gate 1 check
	findings issue-reference/branch
}

@test "from-branch finds a known project's ticket in small letters" {
	policy "rules: {issue-reference: {from-branch: true, references: '\\bPROJ-[0-9]+\\b'}}"
	git checkout -q -b proj-12_pump
	gate 0 message - <<<'Stop PROJ-12'
	gate 1 message - <<<'Stop PROJ-13'
}

@test "a commit is cited in the forms of git, gitk and the kernel" {
	policy 'rules: {commit-reference: {forms: mentions, require-title: true}}'
	commit 'pump: add "seal()" :)'
	short=$(id HEAD | cut -c1-10)
	for title in '(pump: add "seal()" :), 2024-07-25)' $'("pump: add\n"seal()" :)",\n2016-08-31)' '("pump: add...")'; do
		judged 0 $'a\n\nIn commit\n'"$short $title, it (the pump) leaks."
	done
	judged 1 $'a\n\nCommit '"$short (add a valve, 2024-07-25) leaks." commit-reference/wrong-title
	judged 1 $'a\n\nCommit '"$short (the first) leaks." commit-reference/no-title
}

@test "an edit keeps the message's line ends" {
	policy 'rules: {blank-line: }'
	judged 1 $'a\r\nb\r' blank-line/after-title
	field '.commits[0].findings[0].edit' '{"start":3,"end":3,"text":"\r\n"}'
}

@test "a minimum of none is no minimum" {
	policy 'rules: {body-length: {min: none}, title-length: {min: none}, message-part: {min: none}}'
	judged 0 $'a\n\nb'
}

@test "spelling reads both formats, as people save them" {
	printf '\xef\xbb\xbfvavle->valve, vale,\r\n\r\nteh->the\r\n' >codespell.txt
	printf '# Kernel\nPupm || pump\n' >kernel.txt
	policy 'rules: {spelling: {dictionaries: [codespell.txt, kernel.txt], allowed: teh}}'
	judged 1 $'Vavle: Close teh pupm\n\nThe (VAVLE) leaks.' spelling/misspelt spelling/misspelt
	has "$out" 'suggests: valve, vale.'
	judged 0 $'a\n\n"a vavle" vavle() a/vavle\n\n    vavle\n\n```\nvavle\n```\n\nAcked-by: Bo Vavle'
}

@test "spelling refuses a list of correct words" {
	echo valve >words.txt
	policy 'rules: {spelling: {dictionaries: words.txt}}'
	exits 2 commitgate policy
	has "$err" 'wrong->right'
}

@test "a drafted remediation passes every built-in style" {
	git config user.name 'Annabel Henrietta Test of the Long Name'
	git config user.email annabel.henrietta.test@example.test
	git commit -q --allow-empty -m 'Add a pump'
	for style in conventional gitlint bracket-tags; do
		policy "extends: [default, $style, dco]"
		commitgate remediate base..HEAD | git commit -q --allow-empty -F -
		gate 0 check HEAD --strict
		git reset -q HEAD~
	done
}

@test "a remediation's wording does not exempt a commit that changes a file" {
	policy 'extends: conventional'
	message="DCO Remediation Commit for $ANN"$'\n\n'"I, $ANN, hereby add my Signed-off-by to this commit: $(id HEAD)"
	judged 0 "$message"
	judged 1 "$message"$'\nAnd more.' conventional/header
	commit "$message" a
	gate 1 check HEAD
	findings conventional/header
}

@test "a description that GitLab cut short stops only the rules that read it" {
	commit 'Add a pump'
	export GITLAB_CI=true CI_MERGE_REQUEST_IID=7 CI_MERGE_REQUEST_TITLE='fix: a' CI_DEFAULT_BRANCH=main
	export CI_MERGE_REQUEST_DESCRIPTION=a CI_MERGE_REQUEST_DESCRIPTION_IS_TRUNCATED=true
	CI_MERGE_REQUEST_DIFF_BASE_SHA=$(id base) CI_COMMIT_SHA=$(id HEAD)
	export CI_MERGE_REQUEST_DIFF_BASE_SHA CI_COMMIT_SHA CI_MERGE_REQUEST_TARGET_BRANCH_NAME=main
	git update-ref refs/remotes/origin/main base
	echo 'pull-request: {rules: {conventional: , no-wip: , pattern: {in: title, forbid: z}}}' >"$HOME/title.yaml"
	gate 0 check --policy "$HOME/title.yaml"
	echo 'pull-request: {rules: {pattern: {forbid: z}}}' >"$HOME/all.yaml"
	gate 2 check --policy "$HOME/all.yaml"
	field .error.code invalid-event
	gate 0 check --policy "$HOME/all.yaml" --pr-body-file /dev/null
}
