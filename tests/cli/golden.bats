#!/usr/bin/env bats
# Every byte that the program prints for one fixed repository, against tests/golden.
# After changing the output on purpose, run `make regen` and read the difference.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

# The files hold commit ids.
OBJECT_FORMAT=sha1

# Usage: golden NAME COMMAND... What the command prints is tests/golden/NAME.golden.
golden() {
	"${@:2}" >"$HOME/printed"
	sed "s|$HOME|~|g" "$HOME/printed" >"$HOME/actual"
	local file=$TOP/tests/golden/$1.golden
	[[ ! ${REWRITE_GOLDEN:-} ]] || cp "$HOME/actual" "$file"
	diff -u "$file" "$HOME/actual" || fail "if this change is meant, run 'make regen'"
}

# Usage: shown STATUS ARGUMENT... Prints the command line, its output and its errors.
shown() {
	exits "$1" commitgate "${@:2}"
	echo "\$ commitgate ${*:2}"
	cat "$HOME/out"
	sed 's/^/stderr: /' "$HOME/err"
	printf 'exit %s\n\n' "$1"
}

# Landed history in which a finding is in every state, and squashes of every kind.
landed_history() {
	commit 'Add the tank'
	commitgate audit --policy dco --write-baseline "$HOME/baseline" >/dev/null
	commit 'Add the hose'
	commit "$(commitgate remediate HEAD~1..)"
	commit 'WIP: add the tap'
	local waived
	waived=$(id HEAD)
	author='helper[bot] <helper@example.test>' commit 'Bump the gasket'
	git checkout -q --detach
	author=$BO commit 'Try a valve'
	git update-ref refs/pull/1/head HEAD
	git checkout -q main
	committer=$GITHUB commit "[Parts] Add a valve (#1)$SIGNED"
	git checkout -q --detach
	commit "Try a gauge$SIGNED"
	git update-ref refs/pull/2/head HEAD
	git checkout -q main
	committer=$GITHUB commit '[Parts] Add a gauge (#2)'
	committer=$GITHUB commit "[Doc] Describe the gauge (#3)$SIGNED"
	commit_policy 'extends: [default, dco, squash]' 'pull-request: {rules: {no-wip: error, skip-ci: warning, title-punctuation: error}}' \
		'rules: {title-punctuation: warning, max-commits: {max: 3}}' \
		'overrides: [{when: {author: "helper[bot]"}, reason: Bots sign nothing., rules: {signoff: off}}]' \
		"waivers: [{commit: $waived, reason: Agreed.}, {commit: $(id base), reason: Stale.}]"
	git remote add origin https://github.com/example/pump.git
	git update-ref refs/remotes/origin/main HEAD
}

# A branch whose commits need each kind of repair.
proposed_commits() {
	git checkout -q -b topic
	commit "Add a pump$SIGNED" pump
	commit $'Prime the 水 pump, so that it no longer runs dry when the tank was left empty overnight.\r\nIt "ran" <dry> & hot.\r' pump
	author=$BO commit "Test the pump$SIGNED" pump
	commit "fixup! Add a pump$SIGNED" pump
	git checkout -q -b side main
	commit "Add a filter$SIGNED" filter
	git checkout -q topic
	merge side
}

reports() {
	landed_history
	shown 1 audit --all --sources --baseline ../baseline --format "$1"
	proposed_commits
	shown 1 check --format "$1"
	shown 1 check HEAD~3 --redact --format "$1"
	shown 0 check HEAD~4 --format "$1"
	shown 1 message - --format "$1" <<<$'WIP: add a pump.\nAt once.'
	shown 2 check nonesuch --format "$1"
	pull_request main topic~4 'WIP: add a pump.' $'It was dry.\n\n[skip ci]'
	shown 1 check --format "$1"
}

@test "golden: text" { golden text reports text; }
@test "golden: json" { golden json reports json; }
@test "golden: github" { golden github reports github; }
@test "golden: markdown" { golden markdown reports markdown; }
@test "golden: junit" { golden junit reports junit; }
@test "golden: sarif" { golden sarif reports sarif; }
@test "golden: csv" { golden csv reports csv; }

# The page's style and script are files of the source, and are the same in every report.
pages() {
	reports html >"$HOME/pages"
	sed '/^<style>$/,/<\/style>/d; /^<script>$/,/<\/script>/d' "$HOME/pages"
}

@test "golden: html" { golden html pages; }

advice() {
	landed_history
	git checkout -q -b topic
	commit 'Add a pump'
	shown 1 check --color always
	commit "Test the pump$SIGNED"
	shown 1 check
	shown 1 check --quiet
	shown 1 check --policy dco-app
	shown 0 remediate
	shown 0 squash
	git checkout -q -B topic main
	commit "WIP: add a pump$SIGNED"
	shown 1 check
	commit "fixup! WIP: add a pump$SIGNED"
	shown 1 check
	git checkout -q -B topic main
	author=$BO commit 'Add a pump'
	shown 1 check
	shown 0 init --print
}

@test "golden: advice" { golden advice advice; }

explanations() {
	shown 0 explain
	for rule in $(rule_names); do shown 0 explain "$rule"; done
}

@test "golden: explain" { golden explain explanations; }

policies() {
	for file in "$TOP"/policies/*.yaml; do shown 0 policy --policy "$(basename "$file" .yaml)"; done
	landed_history
	shown 0 policy
	shown 0 policy --format json
	policy 'rules: {title-length: {mx: 50}}'
	shown 2 policy
}

@test "golden: policy" { golden policy policies; }

help_pages() {
	shown 0 --help
	while read -r command; do
		shown 0 help "$command"
	done < <(commitgate --help | sed -n '/^Commands:/,/^$/s/^  \([a-z-]\{1,\}\) .*/\1/p')
}

@test "golden: help" { golden help help_pages; }
