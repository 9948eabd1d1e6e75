#!/usr/bin/env bats
# Running an audit again from its report.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"
# shellcheck source=tests/cli/audit.bash
source "$BATS_TEST_DIRNAME/audit.bash"

REPORT=../audit.json

# Usage: audited STATUS ARGUMENT...
audited() {
	exits "$1" commitgate audit "${@:2}" --report json=$REPORT --report in-toto=../statement.json
}

# Usage: forged FILTER. The report, changed by jq, does not hold.
forged() {
	jq "$1" $REPORT >../forged.json
	exits 1 commitgate verify ../forged.json
}

# Usage: refused FILTER CODE
refused() {
	jq "$1" $REPORT >../forged.json
	gate 2 verify ../forged.json
	field .error.code "$2"
}

# A release that passes by a mailmap, a waiver, a baseline and a remediation after its tag.
release() {
	git tag v1.0
	commit Baselined
	commitgate audit --policy dco --write-baseline baseline >/dev/null
	commit Waived
	echo 'extends: dco' >team.yaml
	echo "$ANN <a@old.test>" >.mailmap
	commit_policy 'extends: team.yaml' "waivers: [{commit: $(id HEAD), reason: Agreed.}]"
	author='a <a@old.test>' commit "Mapped$SIGNED"
	commit Remediated
	git tag v1.1
	commit "$(commitgate remediate HEAD~1..)"
	audited 0 --since-tag v1.1 --baseline baseline
}

@test "a report holds in a fresh clone, in either format, and from any directory of it" {
	release
	publish
	git push -q --tags
	enter_clone
	exits 0 commitgate verify $REPORT
	has "$out" 'v1.0..v1.1, under .commitgate.yaml, with the baseline baseline'
	has "$out" "HOLDS: the audit's result is 'pass'"
	exits 0 commitgate verify - <../statement.json
	mkdir below
	exits 0 commitgate -C below verify ../$REPORT
	gate 0 verify $REPORT
	field '[.result, .differences, .notes]' '["pass",[],[]]'
}

@test "a report holds in a bare clone, and where git checks files out with CRLF" {
	release
	publish
	enter_clone --bare
	exits 0 commitgate verify $REPORT
	cd ..
	enter_clone --config core.autocrlf=true
	exits 0 commitgate verify $REPORT
}

@test "a change to any input is a difference, even if no verdict changes" {
	release
	same "$(jq -c '[.inputs[] | .path, .committed]' $REPORT)" '[".commitgate.yaml",true,"team.yaml",true,".mailmap",true,"baseline",true]'
	for file in .commitgate.yaml team.yaml .mailmap baseline; do
		echo '# a comment' >>"$file"
		exits 1 commitgate verify $REPORT
		has "$out" "the input $file has changed"
		git checkout -q "$file"
	done
	exits 0 commitgate verify $REPORT
}

@test "a record is an input, whichever commit is checked out" {
	commit Unsigned
	git tag v1
	printf 'I, Ann Test hereby sign-off-by all of my past commits to this repo subject to the Developer Certificate of Origin (DCO), Version 1.1.\n\n%s Unsigned\n' "$(id HEAD)" >record
	echo 'rules: {signoff: {records: [record]}}' >../policy.yaml
	git add record
	commit "Add a record$SIGNED"
	git checkout -q v1
	audited 0 v1 --policy ../policy.yaml
	has "$out" 'input: record (committed'
	exits 0 commitgate verify $REPORT
	git checkout -q main
	exits 0 commitgate verify $REPORT
	git rm -q record
	commit "Withdraw the record$SIGNED"
	exits 1 commitgate verify $REPORT
	has "$out" 'the input record was read by the audit'
}

@test "another list of keys is a difference" {
	needs ssh-keygen
	ssh-keygen -q -t ed25519 -N '' -f ../key
	echo "ann@example.test $(<../key.pub)" >signers
	git -c gpg.format=ssh -c user.signingKey="$HOME/key" commit -qS --allow-empty -m Signed
	policy 'rules: {signature: {allowed-signers: signers}}'
	audited 0 base..HEAD --all
	has "$out" 'Signed with the key SHA256:'
	exits 0 commitgate verify $REPORT
	: >signers
	exits 1 commitgate verify $REPORT
}

@test "an input that is new, gone or broken is a difference" {
	audited 0
	echo "$ANN <a@old.test>" >.mailmap
	exits 1 commitgate verify $REPORT
	has "$out" 'the input .mailmap is new'
	audited 0
	rm .mailmap
	exits 1 commitgate verify $REPORT
	has "$out" 'missing or unused here'
	policy 'rules: ['
	exits 1 commitgate verify $REPORT
	has "$out" 'can no longer be used'
}

@test "an uncommitted mailmap that flips the verdict shows, and fails in a clone" {
	commit_policy 'extends: dco'
	author=$BO committer=$BO commit "Signed by another$SIGNED"
	audited 1
	echo "$BO <ann@example.test>" >.mailmap
	audited 0
	has "$out" 'input: .mailmap (NOT committed'
	forged '(.inputs[].committed) = true'
	publish
	enter_clone
	exits 1 commitgate verify $REPORT
	has "$out" 'now it is failed'
}

@test "once the inputs have moved on, they can be read from the commit of the time" {
	release
	local earlier
	earlier=$(id HEAD)
	commit "Add to the mailmap$SIGNED" .mailmap
	exits 1 commitgate verify $REPORT
	has "$out" "ran with $earlier checked out"
	exits 0 commitgate verify $REPORT --policy-ref "$earlier"
}

@test "a failed audit holds, even after its commits were remediated" {
	commit Unsigned
	audited 1 --policy dco
	commit "$(commitgate remediate HEAD~1..)"
	exits 0 commitgate verify $REPORT
	has "$out" "result is 'fail'"
	has "$out" "'HEAD' means other commits now"
}

@test "a remediation that was withdrawn no longer counts" {
	release
	git reset -q --hard v1.1
	exits 1 commitgate verify $REPORT
	has "$out" 'which no ref here leads to'
}

@test "an auditor's own unpushed commit does not stop a clone from verifying" {
	release
	publish
	commit "Unpushed$SIGNED"
	audited 0 --since-tag v1.1 --baseline baseline --remediations-from HEAD
	enter_clone
	exits 0 commitgate verify $REPORT
}

@test "a report that was edited does not hold" {
	commit Unsigned
	git tag v2
	audited 1 --policy dco base..v2
	forged '.result = "pass"'
	has "$out" 'result: the report has "pass"; now "fail"'
	forged '.commits = []'
	forged '.commits += .commits'
	forged '.commits += [1]'
	forged '.commits = {}'
	forged '.commits[0].findings = []'
	has "$out" 'the report has none; now signoff/missing'
	forged '.commits[0].author.name = "Bo Test"'
	forged '.totals.author[0].failed = 0'
	forged '.people[0].command = "true"'
	forged '.policy.sources = ["kernel"]'
	forged '.options.policies = ["default"]'
	forged 'del(.inputs, .summary)'
}

@test "a report cannot pass off one range under the name of another" {
	git tag v1
	commit Unsigned
	commit "Signed$SIGNED"
	git tag v2
	audited 0 --policy dco v2~1..v2
	forged '.range.description = "v1..v2"'
	has "$out" 'the range v1..v2 is not the commits'
	git tag -f v2 v1
	exits 1 commitgate verify $REPORT
}

@test "a statement's subjects are the audited tips" {
	commit Second
	audited 0
	same "$(jq -c '[._type, .subject, .predicateType]' ../statement.json)" \
		'["https://in-toto.io/Statement/v1",[{"name":"work","digest":{"gitCommit":"'"$(id HEAD)"'"}}],"urn:commitgate:report:v1"]'
	same "$(jq .predicate ../statement.json)" "$(jq . $REPORT)"
	cp ../statement.json $REPORT
	forged ".subject[0].digest.gitCommit = \"$(id base)\""
	forged '.subject += .subject'
	refused '.predicateType = "urn:other"' invalid-report
	refused '{payload: (tojson | @base64)}' invalid-report
}

@test "each flag of the audit is taken from the report" {
	policy 'extends: default' 'overrides: [{when: {branch: release}, rules: {signoff: error}}]'
	git checkout -q -b side
	author=$BO commit "$(printf 'x%.0s' {1..80})"
	git checkout -q main
	merge side
	while read -r status flags; do
		# shellcheck disable=SC2086
		audited "$status" $flags
		exits 0 commitgate verify $REPORT
	done <<-'END'
		1 --strict
		1 --branch release
		0 --strict --first-parent
		0 --all --redact
		0 --since 2023-11-14T22:15:00
		1 --policy dco --sources --author bo@example.test
		1 --base-policy dco
		0 --policy-ref base main side
	END
}

@test "an address that the report hides must be given again" {
	audited 0 --author ann@example.test --redact
	exits 2 commitgate verify $REPORT
	exits 0 commitgate verify $REPORT --author ann@example.test
}

@test "a policy outside the repository may be somewhere else" {
	commit Unsigned
	printf 'extends: dco\noverrides: [{when: {title: Unsigned}, rules: {signoff: off}}]\n' >../policy.yaml
	audited 0 --policy ../policy.yaml --all
	mv ../policy.yaml ../moved.yaml
	exits 1 commitgate verify $REPORT
	exits 0 commitgate verify $REPORT --policy ../moved.yaml
}

@test "a report can neither run a program nor write a file" {
	printf '#!/bin/sh\ntouch "%s/ran"\ncat >/dev/null\n' "$HOME" >check
	chmod +x check
	echo 'rules: {program: {run: check}}' >program.yaml
	audited 0
	jq '.options += {policies: ["program.yaml"], allow_programs: true}' $REPORT >../forged.json
	exits 2 commitgate verify ../forged.json
	[[ ! -e $HOME/ran ]]
	refused '.options += {write_baseline: true, baseline: "written"}' invalid-report
	refused '.range.include = ["--output=written"]' invalid-report
	mkfifo pipe
	refused '.options.policies = ["pipe"]' invalid-report
	jq '.range.description = "--output=written"' $REPORT >../forged.json
	exits 0 commitgate verify ../forged.json
	[[ ! -e written ]]
}

@test "what is not a finished audit's report is exit 2" {
	audited 0
	refused '[]' invalid-report
	refused '.version = 2' invalid-report
	refused '.result = "error"' invalid-report
	refused '.range.context = "check"' invalid-report
	refused '.range.include = []' invalid-report
	refused ".range.include = [\"${ZERO//0/1}\"]" unknown-revision
	head -c 200 $REPORT >../cut.json
	exits 2 commitgate verify ../cut.json
	sed 's/^  "result"/"result": "fail", &/' $REPORT >../twice.json
	exits 2 commitgate verify ../twice.json
	iconv -t UTF-16 $REPORT >../wide.json
	exits 2 commitgate verify ../wide.json
	has "$err" UTF-16
	exits 2 commitgate verify
	exits 2 commitgate verify $REPORT --format html
}

@test "a report may be saved with a BOM and CRLF" {
	audited 0
	{ printf '\xef\xbb\xbf' && sed 's/$/\r/' $REPORT; } >../saved.json
	exits 0 commitgate verify ../saved.json
}

@test "a report of 0.1.0 is verified by its verdicts, with a word on what it cannot prove" {
	commit Unsigned
	cat >$REPORT <<-END
		{"version": 1, "tool": {"name": "commitgate", "version": "0.1.0"},
		 "policy": {"sources": ["dco"], "digest": "${ZERO:0:32}${ZERO:0:32}"},
		 "range": {"include": ["$(id HEAD)"], "exclude": [], "chosen_by": "arguments", "description": "HEAD", "context": "audit"},
		 "commits": [{"id": "$(id HEAD)", "title": "Unsigned", "kind": "normal", "status": "failed",
		   "author": {"name": "Ann Test", "email": "ann@example.test"}, "date": "2023-11-14",
		   "findings": [{"rule": "signoff", "code": "missing", "severity": "error", "line": 1, "column": 1, "message": "m", "fix": "f"}]}],
		 "findings": [], "summary": {"commits": 2, "passed": 1, "failed": 1, "exempt": 0, "waived": 0, "errors": 1, "warnings": 0},
		 "result": "fail"}
	END
	exits 0 commitgate verify $REPORT
	has "$out" 'records no inputs'
	has "$out" 'commitgate 0.1.0 wrote the report'
	forged '.commits[0].status = "passed"'
}

@test "the report of a list holds, and shows a repository that was dropped or changed" {
	product
	audited 1 --repos list --policy dco
	exits 0 commitgate verify $REPORT
	exits 0 commitgate verify ../statement.json
	forged 'del(.repositories[0])'
	has "$out" 'pump: the report does not have it as list lists it'
	echo "$ANN <a@old.test>" >hose/.mailmap
	exits 1 commitgate verify $REPORT
	has "$out" 'hose: the input .mailmap is new'
	rm hose/.mailmap
	echo '# a comment' >>list
	exits 1 commitgate verify $REPORT
}

@test "a second list says where the repositories are now" {
	product
	audited 1 --repos list --policy dco
	mv pump moved
	exits 2 commitgate verify $REPORT
	printf '%s\n' moved '"the tank"' hose >here
	exits 0 commitgate verify $REPORT --repos here
	has "$out" 'The list list was not read'
	echo hose >here
	exits 2 commitgate verify $REPORT --repos here
}

@test "the report of submodules holds in a fresh clone, and cannot leave one out" {
	superproject
	audited 1 v1..HEAD --recurse-submodules
	git clone -q --recurse-submodules "$PWD" ../clone
	cd ../clone
	exits 0 commitgate verify $REPORT
	forged 'del(.repositories[1])'
	has "$out" 'lib/pump: the report leaves it out'
	forged '.repositories += [.repositories[1] | .repository.path = "other"]'
}
