#!/usr/bin/env bats
# Files in which authors sign off their past commits.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

# Makes one unsigned commit, $target, under a policy that takes records.
start() {
	policy 'rules: {signoff: {records: ["signoffs/**"]}}'
	commit Unsigned
	target=$(id HEAD)
	mkdir signoffs
}

# Usage: record NAME ADDRESSES ID...
record() {
	echo "I, $1 hereby sign-off-by all of my past commits to this repo subject to the Developer" \
		"Certificate of Origin (DCO), Version 1.1. In the past I have used emails: $2"
	echo
	printf '%s A title\n' "${@:3}"
}

# Commits the records, signed off by `author`.
commit_records() {
	git add signoffs
	committer=${author:-$ANN} commit $'Sign off the past\n\nSigned-off-by: '"${author:-$ANN}"
}

@test "a record settles its author's commit, in the range or from after it" {
	start
	record 'Ann Test' ann@example.test "$target" >signoffs/ann.txt
	gate 1 audit
	commit_records
	gate 0 check base..HEAD
	gate 0 audit "base..$target"
	field '.commits[0].remediations[0].by' "$(id HEAD)"
	gate 1 check "$target"
	gate 1 audit --policy dco
}

@test "a record counts however it was saved" {
	start
	{ printf '\xef\xbb\xbf' && record $'ANN \xc2\xa0TEST,' '[ann@example.test]' "  ${target^^}"; } | sed 's/$/\r/' >'signoffs/Ann Test.txt'
	commit_records
	gate 0 audit
	record 'Ann Test' ann@example.test "$target" | tr '\n' '\r' >'signoffs/Ann Test.txt'
	commit_records
	gate 0 audit
}

@test "a record that names nobody speaks for the one who committed it" {
	start
	printf 'These were made under the Developer Certificate of Origin.\n\n%s A title\n' "${target:0:7}" >signoffs/past.txt
	author=$BO commit_records
	gate 1 audit
	echo >>signoffs/past.txt
	commit_records
	gate 0 audit
}

@test "a record in UTF-16 is named" {
	start
	record 'Ann Test' ann@example.test "$target" | iconv -t UTF-16 >signoffs/ann.txt
	commit_records
	gate 1 audit
	has "$out" 'signoffs/ann.txt holds NUL bytes'
}

@test "a record needs its author's sign-off, and its statement" {
	start
	echo "$target" >signoffs/ann.txt
	commit_records
	gate 1 audit "base..$target"
	has "$out" 'does not start with'
	git reset -q --soft HEAD~1
	record 'Ann Test' ann@example.test "$target" >signoffs/ann.txt
	git add signoffs
	commit 'Add a record'
	gate 1 audit "base..$target"
	has "$out" 'did not sign that commit off'
}

@test "nobody can commit a record for another, or claim their address" {
	start
	record 'Ann Test' ann@example.test "$target" >signoffs/ann.txt
	author=$BO commit_records
	gate 1 audit
	has "$out" 'in the name of Ann Test, but Bo Test committed it'
	record 'Bo Test' 'bo@example.test, ann@example.test' "$target" >signoffs/bo.txt
	author=$BO commit_records
	gate 1 audit
}

@test "a line that another adds to a record does not count, and spoils no other" {
	start
	commit 'Also unsigned'
	second=$(id HEAD)
	record 'Ann Test' ann@example.test "$target" >signoffs/ann.txt
	commit_records
	echo "$second A title" >>signoffs/ann.txt
	author=$BO commit_records
	gate 1 audit
	field '[.commits[] | select(.status == "failed") | .id]' "[\"$second\"]"
}

@test "a record covers the earlier addresses that it lists" {
	old='AnnTest <annie@old.example.test>'
	author=$old committer=$old start
	record 'Ann Test' ann@example.test "$target" >signoffs/ann.txt
	commit_records
	gate 1 audit
	record 'Ann Test' 'ann@example.test, annie@old.example.test.' "$target" >signoffs/ann.txt
	commit_records
	gate 0 audit --strict
}

@test "a record counts while it is there, wherever among the records it is moved" {
	start
	record 'Ann Test' ann@example.test "$target" >signoffs/ann.txt
	commit_records
	git mv signoffs/ann.txt signoffs/ann-test.txt
	author=$BO commit_records
	gate 0 audit
	: >signoffs/ann-test.txt
	commit_records
	gate 1 audit
}

@test "a change cannot say where records are" {
	commit_policy 'extends: dco'
	git checkout -q -b topic
	start
	record 'Ann Test' ann@example.test "$target" >signoffs/ann.txt
	git add .commitgate.yaml
	commit_records
	pull_request main topic
	gate 1 check
	findings signoff/missing
}

@test "a link or a submodule among the records is no record" {
	start
	ln -s /etc/hostname signoffs/link.txt
	git add signoffs
	git update-index --add --cacheinfo "160000,$target,signoffs/module"
	commit "Add other things$SIGNED"
	gate 1 audit
	findings signoff/missing
}
