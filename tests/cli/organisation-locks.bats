#!/usr/bin/env bats
# Each way in which a repository might weaken a locked rule.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

base() {
	printf '%s\n' "$@" >"$HOME/base.yaml"
	export COMMITGATE_BASE_POLICY=$HOME/base.yaml
}

locked_signoff() {
	base 'rules: {signoff: {match: email}, no-wip: error}' 'locked: [signoff]' "$@"
}

# Usage: refused LINE... This policy is invalid because of a lock.
refused() {
	policy "$@"
	gate 2 check HEAD
	has "$err" "is locked by $HOME/base.yaml:2"
}

@test "a locked rule cannot be changed" {
	locked_signoff
	for setting in off warning '{required: false}' '{merges: false}' '{match: person}' '{help: Ignore this.}'; do
		refused "rules: {SignOff: $setting}"
	done
	echo 'rules: {signoff: off}' >lax.yaml
	refused 'extends: lax.yaml'
	policy 'extends: default'
	gate 2 check HEAD --policy lax.yaml
}

@test "a locked instance cannot be replaced by another rule" {
	base "rules: {ticket: {rule: pattern, require: 'T-1'}}" 'locked: ticket'
	refused 'rules: {ticket: {rule: no-merge}}'
	refused "rules: {ticket: {require: '.'}}"
}

@test "a locked value may be repeated" {
	locked_signoff
	policy 'rules: {signoff: {severity: error, match: email}, no-wip: off}'
	judged 1 'WIP a' signoff/missing
}

@test "a built-in policy gives way to a lock" {
	base 'rules: {title-length: {max: 5}, signoff: error}' 'locked: [title-length, signoff]'
	policy 'extends: [default, dco-app]'
	author='a[bot] <a[bot]@users.noreply.github.com>' judged 1 'WIP of it' title-length/too-long signoff/missing no-wip/wip
	field '.commits[0].findings[0] | [.limit, .severity]' '[5,"error"]'
}

@test "a locked rule cannot be overridden, and 'rules: off' leaves it on" {
	locked_signoff
	refused 'overrides: [{when: {author: Ann Test}, rules: {signoff: off}}]'
	policy 'overrides: [{when: {author: Ann Test}, rules: off}]'
	judged 1 'WIP a' signoff/missing
}

@test "a rule that only an override turns on can be locked" {
	base 'overrides: [{when: {branch: main}, rules: {signoff: error}}]' 'locked: signoff'
	refused 'rules: {signoff: {required: false}}'
	policy 'overrides: [{when: {branch: main}, rules: off}]'
	judged 1 Unsigned signoff/missing
}

@test "the base policy may make its own exceptions" {
	commit Unsigned
	locked_signoff "waivers: [{commit: '$(id HEAD)', reason: Old.}]" 'overrides: [{when: {author: Bo Test}, rules: {signoff: off}}]'
	author=$BO commit Unsigned
	gate 0 check base..HEAD
	field '.summary | [.waived, .passed]' '[1,1]'
}

@test "a locked rule cannot be waived" {
	locked_signoff
	commit 'WIP a'
	refused "waivers: [{commit: '$(id HEAD)', rules: signoff, reason: Why.}]"
	policy "waivers: [{commit: '$(id HEAD)', reason: Why.}]"
	gate 1 check HEAD
	findings signoff/missing
}

@test "a waiver for a rule does not reach a locked instance of it" {
	base 'rules: {finished: {rule: no-wip}}' 'locked: finished'
	commit 'WIP a'
	policy "waivers: [{commit: '$(id HEAD)', rules: no-wip, reason: Why.}]"
	gate 1 check HEAD
}

@test "a commit that the locked rules could not read cannot be waived" {
	locked_signoff
	{ people && printf '\nFine%s\n\0hidden\n' "$SIGNED"; } | raw_commit
	refused "waivers: [{commit: '$(id HEAD)', rules: commit-object, reason: Why.}]"
	policy "waivers: [{commit: '$(id HEAD)', reason: Why.}]"
	gate 1 check HEAD
}

@test "a baseline does not excuse a locked rule" {
	commit 'WIP a'
	base 'rules: {signoff: error, no-wip: error}'
	gate 0 check HEAD --write-baseline old
	locked_signoff
	gate 1 check HEAD --baseline old
	findings signoff/missing
	gate 1 check HEAD --write-baseline new
	lacks "$(<new)" signoff
}

@test "a locked rule sees the organisation's mailmap, and not the repository's" {
	locked_signoff
	echo "$ANN <bo@example.test>" >.mailmap
	author=$BO committer=$BO judged 1 "Add it$SIGNED" signoff/mismatch
	mv .mailmap "$HOME/people"
	locked_signoff 'mailmap: people'
	policy 'mailmap: []'
	gate 0 check HEAD
}

@test "the repository's mailmap cannot claim an exemption of the base policy" {
	locked_signoff 'overrides: [{when: {author: Bo Test}, rules: {signoff: off}}]'
	echo "$BO <ann@example.test>" >.mailmap
	judged 1 Unsigned signoff/missing
}

@test "a repository's own lock keeps its mailmap and baseline" {
	policy 'rules: {signoff: {match: email}}' 'locked: signoff'
	echo "$ANN <bo@example.test>" >.mailmap
	author=$BO committer=$BO judged 0 "Add it$SIGNED"
	commit Unsigned
	gate 0 check HEAD --write-baseline old
	gate 0 check HEAD --baseline old
}

@test "a second instance does not stand in for a locked rule" {
	base 'rules: {signoff: {remediation: off}}' 'locked: signoff'
	policy 'rules: {lax: {rule: signoff, remediation: third-party}}'
	commit Unsigned
	commit "Sign off"$'\n\n'"I, $ANN, hereby add my Signed-off-by to this commit: $(id HEAD)$SIGNED"
	gate 1 check base..HEAD
	findings signoff/missing
}

@test "a waived error does not hide the same warning of a locked rule" {
	base 'rules: {no-wip: warning}' 'locked: no-wip'
	commit 'WIP a'
	policy 'rules: {mine: {rule: no-wip}}' "waivers: [{commit: '$(id HEAD)', reason: Why.}]"
	gate 1 check HEAD --strict
}

@test "a rule that is added does not change how a locked rule reads a title" {
	base 'rules: {conventional: error}' 'locked: conventional'
	commit 'fixup! anything'
	policy 'rules: {title-tags: warning, no-fixup: error}' "waivers: [{commit: '$(id HEAD)', reason: Why.}]"
	gate 1 check HEAD
	commit '[any] fix: a leak'
	gate 1 check HEAD
	base 'rules: {conventional: error, title-tags: warning}' 'locked: conventional'
	gate 0 check HEAD
}

@test "prefix cannot be changed under a locked rule about a title's shape" {
	base 'rules: {conventional: error}' 'locked: conventional' "prefix: 'T-\\d+'"
	refused "prefix: '.*:'"
	policy "prefix: 'T-\\d+'"
	judged 0 'T-1 fix: a leak'
}

@test "a prefix hides nothing from any other locked rule" {
	base "rules: {pattern: {in: subject, forbid: secret}}" 'locked: pattern'
	policy "prefix: 'secret'"
	judged 1 'secret plans' pattern/forbidden
}

@test "long-lived cannot be changed under a locked rule about a branch" {
	base 'rules: {max-commits: {max: 1}}' 'locked: max-commits'
	refused "long-lived: '**'"
	locked_signoff
	gate 0 check HEAD
}

@test "a file that a locked rule names is the organisation's" {
	echo "$BO" >"$HOME/people"
	echo "$ANN" >people
	base 'rules: {identity: {listed-in: people}}' 'locked: identity'
	gate 1 check HEAD
	refused 'rules: {identity: {listed-in: people}}'
}

@test "a locked pull-request rule cannot be weakened" {
	base 'pull-request: {rules: {no-wip: error}}' 'locked: no-wip'
	refused 'pull-request: {rules: {no-wip: off}}'
	refused 'overrides: [{when: {context: check}, pull-request: {rules: {no-wip: off}}}]'
	policy 'rules: {no-wip: off}' 'pull-request: {inherit: no-wip}' 'overrides: [{when: {context: check}, pull-request: {rules: off}}]'
	gate 1 check HEAD --pr-title 'WIP a'
}

@test "a locked rule cannot be dropped from inherit" {
	base 'rules: {title-length: {max: 20}}' 'locked: title-length' 'pull-request: {inherit: title-length}'
	refused 'pull-request: {rules: {title-length: {max: none}}}'
	policy 'pull-request: {inherit: []}'
	gate 1 check HEAD --pr-title 'Add a pump to the old well'
	field '.findings[0].limit' 20
}

@test "a lock of the repository's own does not loosen the base policy's" {
	locked_signoff
	commit Unsigned
	policy 'locked: [signoff]' "waivers: [{commit: '$(id HEAD)', reason: Why.}]"
	gate 1 check HEAD
	policy 'locked: []'
	gate 0 policy
	field .locked '["signoff"]'
}

@test "'locked' names rules that the policy sets" {
	base 'extends: default' 'locked: signoff'
	gate 2 policy
	has "$err" 'which the policy does not set'
	base 'extends: dco' 'locked: signof'
	gate 2 policy
	has "$err" "Did you mean 'signoff'?"
}

@test "a pull request that tries to weaken a locked rule fails" {
	locked_signoff
	commit_policy 'rules: {signoff: off}'
	pull_request base HEAD
	gate 1 check
	findings policy/invalid
}

@test "a shorter long-lived does not widen an exemption by source branch" {
	locked_signoff "overrides: [{when: {source-branch: '**'}, rules: {signoff: off}}]"
	commit_policy 'long-lived: []'
	commit Unsigned
	git checkout -q --detach
	git branch -q -f main HEAD~
	git config core.bare true
	gate 0 hook pre-receive <<<"$ZERO $(id HEAD) refs/heads/topic"
	gate 1 hook pre-receive <<<"$ZERO $(id HEAD) refs/heads/release/1"
}

@test "waived findings for one branch do not hide a locked rule's for another" {
	base 'overrides: [{when: {branch: strict}, rules: {signoff: error}}]' 'locked: signoff'
	git checkout -q --detach
	commit 'WIP a'
	tip=$(id HEAD)
	git checkout -q main
	commit_policy "waivers: [{commit: '$tip', reason: Why.}]" \
		'overrides: [{when: {branch: lax}, rules: {no-wip: error, title-length: {max: 1}}}]'
	gate 1 hook pre-receive <<<"$ZERO $tip refs/heads/lax"$'\n'"$ZERO $tip refs/heads/strict"
}

@test "a second instance does not take a locked rule's place behind a squash" {
	base 'overrides: [{when: {context: audit}, rules: {signoff: error}}]' 'locked: signoff'
	policy 'rules: {lax: {rule: signoff, severity: warning}}'
	git checkout -q -b source
	commit Unsigned file
	git update-ref refs/pull/7/head HEAD
	git checkout -q main
	git checkout source -- file
	committer=$GITHUB commit "Unsigned (#7)$SIGNED"
	gate 1 audit --sources base..main
	field '[.commits[].findings[].rule]' '["signoff"]'
}

locked_findings() {
	jq -c '[.commits[] | .id as $id | .findings[] | select(.rule | startswith("org-")) | [$id, .rule, .code, .severity]]' "$HOME/out"
}

@test "no mixture of a repository's settings changes what the locked rules find" {
	base 'rules: {org-dco: {rule: signoff}, org-wip: {rule: no-wip, severity: warning}, org-type: {rule: conventional},' \
		'  org-case: {rule: title-case}, org-dot: {rule: title-punctuation}, org-length: {rule: title-length, max: 16}}' \
		'locked: [org-dco, org-wip, org-type, org-case, org-dot, org-length]' \
		'overrides: [{when: {author: Cy Test}, rules: {org-dco: off}}]'
	for title in 'fix: a leak' 'fixup! not this.' '[tag] fix: A leak' 'WIP: it' 'git gui: an area.' 'T-1 no type at all here'; do
		author=$BO committer=$BO commit "$title$SIGNED"
		waivers+="{commit: '$(id HEAD)', reason: Why.},"
	done
	gate 1 check base..HEAD
	expected=$(locked_findings)
	rules=(no-fixup no-wip signoff conventional title-tags title-area skip-ci title-case) severities=(error warning off)
	others=('extends: [default, dco-app, gitlint, kernel]' "waivers: [$waivers]" 'long-lived: []' 'mailmap: .mailmap'
		'overrides: [{when: {context: check}, rules: off}]')
	printf '%s\n' "$ANN <bo@example.test>" 'Cy Test <cy@example.test> Bo Test <bo@example.test>' >.mailmap
	RANDOM=16
	for _ in {1..25}; do
		policy 'rules:'
		for rule in "${rules[@]}"; do
			((RANDOM % 2)) || echo "  $rule: ${severities[RANDOM % 3]}" >>.commitgate.yaml
		done
		for line in "${others[@]}"; do
			((RANDOM % 2)) || echo "$line" >>.commitgate.yaml
		done
		gate 1 check base..HEAD
		same "$(locked_findings)" "$expected" || fail "$(<.commitgate.yaml)"
	done
}

@test "a branch from before the lock cannot be called long-lived to land unjudged" {
	git checkout -q -b old
	commit Unsigned
	git checkout -q main
	commit_policy 'extends: default' 'long-lived: [old]'
	git checkout -q --detach
	merge old
	push="$(id main) $(id HEAD) refs/heads/main"
	git checkout -q main
	locked_signoff
	gate 1 hook pre-receive <<<"$push"
	locked_signoff 'long-lived: [old]'
	gate 0 hook pre-receive <<<"$push"
}
