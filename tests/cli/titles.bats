#!/usr/bin/env bats
# The one grammar of titles, as every rule reads it.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

@test "any listed type is a type" {
	policy "rules: {conventional: {types: [hot-fix, 修复, ci/cd, bug fix, {matches: '^v[0-9.]+\$'}]}, title-case: {style: lower-first}}"
	for type in hot-fix 修复 ci/cd 'bug fix' v1.2; do judged 0 "$type(a)!: x"; done
	judged 1 'bug fix: Stop it' title-case/wrong-case
	judged 1 'cold-fix: x' conventional/type
	judged 1 'a/b: x' conventional/header
}

@test "a listed scope keeps its letter case, unless any-case" {
	policy 'rules: {conventional: {scopes: [a]}}'
	judged 1 'fix(A): x' conventional/scope-case
	policy 'rules: {conventional: {scopes: [a], any-case: true}}'
	judged 0 'FIX(A): x'
}

@test "a forbidden scope is found among others" {
	policy "rules: {conventional: {forbidden-scopes: [misc, {matches: '^#'}]}}"
	judged 0 'fix(pump): x'
	judged 1 'fix(pump, Misc): x' conventional/scope
	judged 1 'fix(#7): x' conventional/scope
}

@test "the checks of conventional can be on singly" {
	policy 'rules: {conventional: {checks: type}, title-punctuation: }'
	judged 0 'Stop the leak'
	judged 0 'Fix: stop the leak'
	judged 1 'mend: stop the leak' conventional/type
	judged 1 'Stop the leak.' title-punctuation/trailing
}

@test "scopes-from takes the directories of the commit itself" {
	policy "rules: {conventional: {scopes: deps, scopes-from: ['{apps,libs}/*', 'tools/*/*/']}}"
	commit 'feat(pump): add it' apps/pump/a libs/seal/a libs/file docs/guide/a tools/a/b/c
	judged 0 'fix(seal, deps, b): x'
	for scope in file guide a; do judged 1 "fix($scope): x" conventional/scope; done
	has "$out" 'Allowed: deps, pump, seal, b.'
	git rm -qr apps
	judged 0 'feat(pump): remove it'
	judged 1 'fix(pump): x' conventional/scope
	gate 0 check 'HEAD~6^!'
}

@test "scopes-from knows the staged files of a message" {
	policy "rules: {conventional: {scopes-from: 'libs/*'}}"
	commit 'feat: add it' libs/seal/a
	gate 0 message - <<<'fix(seal): x'
	gate 1 message - <<<'feat(pump): x'
	mkdir libs/pump && touch libs/pump/a && git add libs
	gate 0 message - <<<'feat(pump): x'
}

@test "scopes-from knows the tip of a pull request" {
	policy "pull-request: {rules: {conventional: {scopes-from: 'libs/*'}}}"
	gate 1 check HEAD --pr-title 'feat(seal): x'
	commit 'Add it' libs/seal/a
	gate 0 check base..HEAD --pr-title 'feat(seal): x'
}

@test "scopes-from refuses a glob of any depth" {
	policy "rules: {conventional: {scopes-from: 'libs/**'}}"
	exits 2 commitgate policy
	has "$err" 'one depth'
}

@test "a title keeps its verdict when a forge squashes it" {
	policy 'extends: [default, conventional]' 'rules: {title-length: {max: 16, severity: error}}'
	for form in 'T (#7) (#41)' 'T (a/b!41)' 'Merged PR 41: T' 'Pull request #41: T' $'Merged in a (pull request #41)\n\nT'; do
		judged 0 "${form/T/fix: stop a leak}"
		judged 1 "${form/T/fix: WIP a leak.}" no-wip/wip title-case/wrong-case title-punctuation/trailing
	done
}

@test "a draft mark is read past in a merge request, but not in a commit" {
	policy 'pull-request: {rules: {conventional: , title-length: {max: 6}}}'
	for mark in 'Draft:' '[Draft]' '(draft)'; do gate 0 check HEAD --pr-title "$mark fix: x"; done
	policy 'rules: {conventional: }' 'pull-request: {rules: {no-wip: , title-tags: {forbidden: draft}}}'
	commit 'Draft: fix: x'
	gate 1 check HEAD --pr-title '[Draft] fix: x'
	findings conventional/type no-wip/wip title-tags/forbidden
}

@test "every rule reads past the policy's prefix" {
	policy "prefix: ['PROJ-[0-9]+', ':[a-z_]+:', '\\p{So}']" 'extends: [default, conventional]'
	for prefix in '' 'PROJ-7 ' 'PROJ-7: ' '✨ ' ':bug: PROJ-7 '; do judged 0 "${prefix}fix: stop it"; done
	judged 1 'PROJ-7 fix: wip' no-wip/wip
	judged 1 '✨ fix: Stop it' title-case/wrong-case
	judged 1 'OTHER-7 fix: stop it' conventional/header
}

@test "the manual's prefix takes all of an emoji" {
	policy "$(grep '^prefix:' "$TOP/docs/messages.md")" 'extends: [default, conventional]'
	for emoji in 🐛 ⚡️ 🧑‍💻 👍🏽 🇳🇿 ↔️ 1️⃣ :t-rex: :+1:; do gate 0 message - <<<"$emoji fix: stop it"; done
	gate 1 message - <<<'1 fix: stop it'
}

@test "a name may start a description, except under the conventional policy" {
	policy 'rules: {title-case: {style: lower-first}}'
	for word in HEAD GitHub C Makefile.am; do judged 0 "refs: $word is a ref too"; done
	judged 1 'refs: A ref' title-case/wrong-case
	judged 1 'refs: ADD THE REF' title-case/wrong-case
	policy 'extends: conventional'
	judged 1 'fix: HEAD is a ref too' title-case/wrong-case
	field '.commits[0].findings[0].edit' null
}

@test "title-mood still flags a verb that a later clause follows" {
	policy 'rules: {title-mood: }'
	judged 0 'docs: cached results are kept'
	judged 1 'Fixed a crash that is rare' title-mood/not-imperative
	judged 1 'Fixed crash when size is zero' title-mood/not-imperative
}

@test "title-area reads lists and nested areas" {
	policy 'rules: {title-area: {allowed: [net, git gui]}, title-case: {style: lower-first}}'
	for area in 'net: IPv4' 'git gui' 'NET/core, net'; do judged 0 "$area: stop it"; done
	judged 1 'net, fs: stop it' title-area/unknown
	judged 0 'net/{ipv4,ipv6}, net: stop it'
	judged 1 '{net,fs}/core: stop it' title-area/unknown
	judged 1 'net:stop it' title-area/missing
}

@test "reverts: true makes a rule judge a revert" {
	policy 'rules: {conventional: {reverts: true}, title-length: {max: 5}, issue-reference: {reverts: true}}'
	judged 1 'Revert "fix: a"' conventional/header issue-reference/missing
}

@test "a tag that the policy names may hold a slash" {
	policy 'rules: {title-tags: {allowed: [ci/cd, doc, net], max: 2}}'
	judged 0 '[CI/CD][doc] x'
	judged 0 '[doc/net] x'
	judged 1 '[ci/doc] x' title-tags/unknown
}

@test "a fixup is named by its own mark after a forge's words" {
	for title in 'Merged PR 7: fixup! x' $'Merged in topic (pull request #7)\n\nfixup! x'; do
		commit "$title"
		gate 1 check HEAD
		has "$out" "this 'fixup!' commit"
	done
}
