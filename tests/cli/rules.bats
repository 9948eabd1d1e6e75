#!/usr/bin/env bats
# What the rules' own examples cannot show: real objects, kinds of commit, and built-in policies.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

repeat() {
	local text
	printf -v text "%$1s" ''
	echo "${text// /$2}"
}

@test "default objects only to what nearly everyone does" {
	judged 0 'added stuff.'
	judged 0 '#7 mend pump'
	judged 1 '' empty-message/empty
	judged 1 '[DO NOT MERGE] Try it' no-wip/wip
	judged 1 $'Fix \xe2\x80\xaeit' hidden-unicode/bidi
	judged 1 $'Fix it\rand this' hidden-unicode/control
	judged 0 "$(repeat 73 x)"$'\nbody' title-length/too-long blank-line/after-title
	judged 0 $'\xef\xbb\xbfFix \xe2\x9d\xa4\xef\xb8\x8f \xd7\x90\xe2\x80\x8f \xf0\x9f\x8f\xb4\xf3\xa0\x81\xa7\xf3\xa0\x81\xbf'
}

@test "length is in characters, without CR or a final number, in any locale" {
	policy 'rules: {title-length: {max: 35}, title-case: {style: lower}}'
	export LC_ALL=C
	judged 0 "fix: $(repeat 30 水)"
	judged 0 "fix: $(repeat 30 🔧) (#41)"$'\r'
	judged 1 "fix: $(repeat 31 水)" title-length/too-long
	field '.commits[0].findings[0] | [.column, .actual, .message]' '[36,36,"the title has 36 characters; the limit is 35"]'
}

@test "the encoding header is honoured, and other bad bytes are replaced" {
	{ people && printf 'encoding ISO-8859-1\n\nCaf\xe9\n'; } | raw_commit
	{ people && printf '\nCaf\xe9\n'; } | raw_commit
	gate 0 check base..HEAD --all
	field '[.commits[].title]' '["Caf�","Café"]'
}

@test "a fixup fails with one finding, and the prefix alone exempts nothing" {
	policy 'extends: [default, conventional]'
	for prefix in fixup amend squash; do judged 1 "$prefix! Not Conventional." no-fixup/fixup; done
	policy 'rules: {conventional: error}'
	judged 0 'fixup! fix: a'
	judged 1 'fixup! anything' conventional/header
	policy 'extends: conventional' 'rules: {no-fixup: warning}'
	judged 1 'fixup! anything' conventional/header no-fixup/fixup
}

@test "conventional names the real cause, once" {
	policy 'extends: conventional'
	judged 1 'fix:a' conventional/header
	has "$out" 'no space after the colon'
	for title in 'Updated things.' 'fix (a): b' 'fix : b' 'fix(a: b' 'fix!(a): b' 'fix(a) b' 'fix:' 'fix：b' 'Merge things' 'Revert things'; do
		judged 1 "$title" conventional/header
	done
	judged 1 'Fix: a' conventional/type-case
	judged 1 'fix: A thing.' title-case/wrong-case title-punctuation/trailing
	judged 0 $'fix: a\n\nThe pump stalled\nas shown in #7 today.'
	judged 0 'v1.2.3'
	judged 0 'Revert "fix: a"'
}

@test "conventional reads scopes, and a header behind tags" {
	policy "rules: {title-tags: , conventional: {scope: required, scopes: [a, b, '@x/y'], breaking: forbidden, max-description: 5}}"
	judged 0 '[ci skip] docs(a/b): c'
	judged 0 '[examples] docs(@x/y): c'
	judged 1 'docs: longer' conventional/scope-missing conventional/description
	judged 1 'docs(c)!: d' conventional/scope conventional/breaking
}

@test "a long link passes where long prose fails" {
	policy 'rules: {body-line-length: {max: 72}}'
	judged 0 $'a\n\n[1]: https://example.test/'"$(repeat 100 x)"
	judged 0 $'a\n\n```\n'"$(repeat 60 'x ')"$'\n```\n\nLink: '"$(repeat 60 'x ')"
	judged 1 $'a\n\n'"$(repeat 59 'x ')xx" body-line-length/too-long
}

@test "tags: malformed, unknown with the nearest, forbidden and too many" {
	policy 'rules: {title-tags: {required: true, allowed: [examples, doc], forbidden: [wip], max: 2}}'
	committer=$GITHUB judged 0 $'[examples] copy a demo (#4)\r\n\r\n* one\r\n\r\n* two\r'
	judged 1 '【doc】a' title-tags/malformed
	judged 1 '[doc a' title-tags/malformed
	judged 1 '[documentation] a' title-tags/unknown
	has "$out" "nearest allowed tag is 'doc'"
	judged 1 '[WIP][doc][examples] a' title-tags/forbidden title-tags/too-many
}

@test "tags are tied to the changed paths" {
	policy "rules: {title-tags: {paths: {doc: ['docs/**']}}}"
	commit '[ci skip][doc] a' 'docs/é b.md'
	gate 0 check HEAD
	commit '[doc][fix] a' docs/a src/a
	gate 0 check HEAD
	commit '[doc] a' src/a
	gate 1 check HEAD
	findings title-tags/paths
}

@test "skip markers are tied to the changed paths" {
	policy "rules: {skip-ci: {paths: ['docs/**']}}"
	commit '[ci skip] a' 'docs/é b.md'
	gate 0 check HEAD
	commit a src/a
	git mv src/a docs/moved
	commit '[Skip CI] a'
	gate 1 check HEAD
	findings skip-ci/title
	commit $'a (#9)\n\n* b [ci skip]' src/b
	gate 1 check HEAD
	findings skip-ci/bullet
	commit $'a\n\n\nskip-checks:true' src/b
	gate 1 check HEAD
	findings skip-ci/body
	commit 'skip test_ci' src/b
	gate 0 check HEAD
}

@test "branch rules count no merges, and leave audits alone" {
	policy "rules: {max-commits: {max: 3}, duplicate-title: , branch-name: {allowed: 'fix/*'}, no-merge: warning}"
	git checkout -q -b patch-1
	commit updated
	commit updated
	commit Other
	git checkout -q main
	commit Base
	git checkout -q patch-1
	merge main
	gate 1 check
	findings no-merge/merge duplicate-title/duplicate branch-name/not-allowed
	gate 0 audit main..patch-1
	findings no-merge/merge
}

@test "squash-message fires on a dump, not on a list that someone wrote" {
	policy 'extends: squash'
	judged 0 "$(echo $'Add things\n' && seq -f '* thing %g' 20)"
	judged 1 "$(echo $'Add things (#1)\n' && seq -f '* thing %g' 2000)" squash-message/too-many-bullets squash-message/too-large
}

@test "changed-files sees what a merge slips in" {
	policy "rules: {changed-files: {forbidden: '*.pem', mentioned: API}}"
	git checkout -q -b topic
	commit Key old.pem
	git checkout -q main
	commit Other API
	gate 1 check HEAD
	findings changed-files/unmentioned
	merge topic
	gate 0 check HEAD
	echo secret >new.pem
	git add new.pem
	git commit -q --amend --no-edit
	gate 1 check HEAD
	findings changed-files/forbidden
}

@test "empty-commit sees a commit that changes nothing" {
	policy 'rules: {empty-commit: }'
	commit Something a
	gate 0 check HEAD
	judged 1 Nothing empty-commit/empty
}

@test "commit-reference checks ids and titles" {
	policy 'rules: {commit-reference: {min-length: 12, require-title: true}}'
	commit 'Add the "big" pump' a
	short=$(id HEAD | cut -c1-12)
	git revert --no-edit HEAD
	gate 0 check HEAD
	judged 0 $'a\n\nFixes: '"$short (\"Add the \"big\" pump\")"$'\nFixes: #7'
	judged 1 $'a\n\nFixes: '"${short:0:8} (\"Add the \"big\" pump\")" commit-reference/short-id
	judged 1 $'a\n\nFixes: '"$(id HEAD)" commit-reference/no-title
	judged 1 $'Revert "Other"\n\nThis reverts commit '"$short." commit-reference/wrong-title
	judged 1 $'a\n\n(cherry picked from commit abcdefabcdef)' commit-reference/unknown
}

@test "commit-reference cannot call a commit unknown in a shallow clone" {
	commit $'a\n\n(cherry picked from commit abcdefabcdef)'
	publish
	enter_clone --depth 1
	policy 'rules: {commit-reference: }'
	gate 2 check HEAD
	field .error.code incomplete-history
}

@test "identity judges both people, and the author for a forge" {
	echo "$ANN" >AUTHORS
	policy "rules: {identity: {noreply: false, name: ' ', email: '^[a-z]+@', listed-in: AUTHORS}}"
	committer=$GITHUB judged 0 a
	committer=$BO judged 1 a identity/unlisted
	author='Ann <ann@example.test>' judged 1 a identity/name
	author='Ann Test <a1@example.test>' judged 1 a identity/email
	author='Ann Test <1+a@users.noreply.github.com>' judged 1 a identity/noreply
	author='Ann Test <>' judged 1 a identity/malformed
}

@test "identity takes a domain with its @, and a list in any letter case" {
	printf '# %s\r\nAnn <ANN@example.test>\r\n' "$BO" >AUTHORS
	policy "rules: {identity: {domains: '@example.test', listed-in: AUTHORS}}"
	judged 0 'Stop the leak'
	author=$BO judged 1 'Stop the leak' identity/unlisted
}

@test "trailers: unknown, repeated, misplaced and ill-formed" {
	policy "rules: {trailers: {required: Refs, allowed: [Acked-by], unique: Refs, people: true, values: {Refs: '^#'}}}"
	judged 1 $'a\n\nRefs: #1\nRefs: 2\nColour: red\nAcked-by: Bo' trailers/duplicate trailers/value trailers/unknown trailers/value
	judged 1 $'a\n\nRefs: #1\n\nMore text.' trailers/misplaced
}

@test "the gitlint policy" {
	policy 'extends: gitlint'
	judged 0 "Add a pump$SIGNED"
	judged 1 'WIP: a!' title-punctuation/trailing title-words/forbidden body-length/missing
}

@test "a rule lists ten findings on a commit, and counts the rest" {
	policy 'rules: {whitespace: }'
	commit "$(echo $'a\n' && seq -f '%g ' 25)"
	gate 1 check HEAD
	field .summary.errors 10
	has "$out" 'and 15 more'
}

@test "squash-message counts the repeats of a sign-off" {
	policy 'extends: squash'
	judged 0 "Add things (#1)$SIGNED$SIGNED"
	judged 1 "Add things (#1)$SIGNED$SIGNED$SIGNED" squash-message/repeated-signoff
}

@test "body-length has an upper limit in characters" {
	policy 'rules: {body-length: {max: 5}}'
	judged 0 $'a\n\n水水水水水'
	judged 1 $'a\n\n水水水水水水' body-length/too-long
}

@test "whitespace tells trailing space from a tab" {
	policy 'rules: {whitespace: }'
	judged 1 'Add a pump ' whitespace/trailing
	judged 1 $'Add a\tpump' whitespace/tab
}

@test "branch-name refuses a forbidden name" {
	policy "rules: {branch-name: {forbidden: 'patch-*'}}"
	git checkout -q -b patch-1
	commit One
	gate 1 check
	findings branch-name/forbidden
	git branch -m pump
	gate 0 check
}
