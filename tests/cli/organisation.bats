#!/usr/bin/env bats
# A base policy: where it is set, what is merged over it, and when a gate trusts it.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

# Writes $HOME/org/base.yaml, which is the base policy from then on.
base() {
	mkdir -p "$HOME/org"
	printf '%s\n' "$@" >"$HOME/org/base.yaml"
	export COMMITGATE_BASE_POLICY=$HOME/org/base.yaml
}

untrusted() {
	gate 2 check "$@"
	field .error.code untrusted-base-policy
}

@test "a repository without a policy gets the base policy alone" {
	base 'extends: dco'
	judged 1 'WIP a' signoff/missing
	field .policy.sources "[\"$HOME/org/base.yaml\"]"
}

@test "the repository's policy, or one that is named, is merged over the base policy" {
	base 'extends: dco' 'rules: {title-length: {max: 3, severity: warning}}'
	policy 'rules: {title-length: {max: 4}, no-wip: error}'
	judged 1 'WIP a' signoff/missing title-length/too-long no-wip/wip
	field '.commits[0].findings[1] | [.limit, .severity]' '[4,"warning"]'
	gate 1 check HEAD --policy squash
	findings signoff/missing title-length/too-long
}

@test "the flag wins over the variable, and the variable over git's setting" {
	for name in flag variable setting; do
		echo "rules: {$name: {rule: no-wip}}" >"$HOME/$name.yaml"
	done
	commit 'WIP a'
	# shellcheck disable=SC2088
	git config --global commitgate.basePolicy '~/setting.yaml'
	judged 1 'WIP a' setting/wip
	export COMMITGATE_BASE_POLICY=../variable.yaml
	judged 1 'WIP a' variable/wip
	gate 1 check HEAD --base-policy ../flag.yaml
	findings flag/wip
}

@test "git's setting starts from the top of the work tree, and reaches the commit-msg hook" {
	echo 'extends: dco' >"$HOME/base.yaml"
	git config commitgate.basePolicy ../base.yaml
	mkdir sub
	echo Unsigned >message
	gate 1 check -C sub HEAD~0 --policy <(echo 'rules: {title-length: {max: 1}}')
	field '.policy.sources[0]' "$HOME/base.yaml"
	gate 1 message message
	findings signoff/missing
	gate 1 message -C sub - <<<Unsigned
}

@test "git's setting may be an optional path" {
	git config commitgate.basePolicy ':(optional)~/base.yaml'
	judged 0 Unsigned
	echo 'extends: dco' >"$HOME/base.yaml"
	judged 1 Unsigned signoff/missing
}

@test "an installed hook keeps the base policy" {
	echo 'extends: dco' >"$HOME/base.yaml"
	mkdir sub
	(cd sub && commitgate hook install commit-msg --base-policy ../../base.yaml)
	exits 1 git commit --allow-empty -m Unsigned
	exits 0 git commit --allow-empty -s -m Signed
}

@test "a base policy that is missing or invalid is exit 2, even for a change that brings a policy" {
	commit_policy 'extends: dco'
	pull_request base HEAD
	gate 2 check --base-policy ../gone.yaml
	has "$err" gone.yaml
	base 'rules: {signof: error}'
	gate 2 check
	has "$err" "base.yaml:1:9: unknown rule"
}

@test "a repository may also extend the base policy" {
	base 'extends: dco' 'locked: signoff' 'overrides: [{when: {bot: true}, rules: {signoff: off}}]'
	policy 'extends: ../org/base.yaml'
	gate 0 policy
	field '.overrides | length' 1
}

@test "--show-origin says which file set each value" {
	base 'extends: default' 'rules:' '  title-length: {min: 2}' 'locked: no-wip'
	policy 'rules:' '  title-length: {max: 50}' 'overrides: [{when: {bot: true}, rules: off}]'
	exits 0 commitgate policy --show-origin
	has "$out" $'.commitgate.yaml:2\trules.title-length.max: 50\n'
	has "$out" "$HOME/org/base.yaml:3"$'\trules.title-length.min: 2\n'
	has "$out" $'\trules.no-wip.severity: "error"\t(locked)\n'
	has "$out" $'(not set)\tlong-lived: ["develop"'
	has "$out" $'.commitgate.yaml:3\toverrides[0]: {"when"'
	gate 0 policy --show-origin
	field '.[] | select(.key == "rules.title-length.severity") | [.value, .file, .locked]' '["warning","default",false]'
}

@test "a gate refuses a base policy that the repository tracks" {
	echo 'extends: dco' >base.yaml
	git add base.yaml
	commit "Add it$SIGNED"
	commit "Leave it alone$SIGNED"
	gate 0 check HEAD --base-policy base.yaml
	pull_request HEAD~ HEAD
	untrusted --base-policy base.yaml
	pull_request base HEAD
	untrusted --base-policy "$PWD/base.yaml"
	ln -s "$PWD" "$HOME/link"
	untrusted --base-policy "$HOME/link/base.yaml"
}

@test "a gate refuses a base policy that names a file of the repository" {
	echo 'Ann Test' >people
	echo 'extends: dco' >more.yaml
	git add -A
	commit 'Add them'
	pull_request base HEAD
	base 'extends: ../work/more.yaml'
	untrusted
	base 'extends: dco' 'overrides: [{when: {author: {file: ../work/people}}, rules: off}]'
	untrusted
}

@test "a gate refuses a base policy behind a link or a submodule that the change adds" {
	base 'extends: default'
	ln -s ../org link
	git init -q nested
	cp ../org/base.yaml nested
	git -C nested add -A
	git -C nested commit -q -m Lax
	git add link nested 2>/dev/null
	commit 'Add them'
	pull_request base HEAD
	untrusted --base-policy link/base.yaml
	untrusted --base-policy nested/base.yaml
}

@test "a gate trusts a second checkout, unless the change has a file in its place in any letter case" {
	mkdir -p .github/org
	commit "Add a workflow$SIGNED" .github/check.yml
	echo 'extends: dco' >.github/org/more.yaml
	echo 'extends: more.yaml' >.github/org/base.yaml
	commit Unsigned
	pull_request base HEAD
	gate 1 check --base-policy .github/org/base.yaml
	findings signoff/missing
	commit "Shadow it$SIGNED" .github/ORG/More.yaml
	pull_request base HEAD
	untrusted --base-policy .github/org/base.yaml
}

@test "a server judges every repository by the base policy" {
	publish
	echo '{extends: dco, locked: signoff}' >"$HOME/base.yaml"
	git config --global commitgate.basePolicy "$HOME/base.yaml"
	commitgate -C ../remote.git hook install pre-receive
	commit Unsigned
	exits 1 git push origin main
	has "$err" signoff/missing
	git reset -q --hard base
	commit_policy 'rules: {signoff: off}'
	exits 1 git push origin main
	has "$err" 'is locked'
	git reset -q --hard base
	commit_policy 'rules: {no-wip: error}'
	exits 0 git push origin main
}

@test "the change that repairs a policy after a new lock is still judged by the base policy" {
	commit_policy 'rules: {signoff: off}'
	base 'extends: dco' 'locked: signoff'
	policy 'extends: default'
	git add -A
	commit 'Repair it'
	pull_request HEAD~ HEAD
	gate 1 check
	findings signoff/missing
	git commit -q --amend -s --no-edit
	pull_request HEAD~ HEAD
	gate 0 check
}

@test "a base policy's waiver for another repository is not reported as unused" {
	base 'extends: dco' "waivers: [{commit: '1234567', reason: Elsewhere.}]"
	gate 0 audit --strict
	policy "waivers: [{commit: '7654321', reason: Gone.}]"
	gate 1 audit --strict
	findings waivers/unused
}

@test "a base policy from a pipe holds for a change that brings a first policy" {
	policy 'rules: {signoff: off}'
	git add -A
	commit Unsigned
	pull_request base HEAD
	gate 1 check --base-policy <(echo 'extends: dco')
	findings signoff/missing
}
