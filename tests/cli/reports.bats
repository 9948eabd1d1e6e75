#!/usr/bin/env bats
# What must hold in every report format. golden.bats has their exact bytes.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

FORMATS=(text json github markdown junit sarif csv html in-toto)

# Commits with every state of finding, and text that tries to be more than text.
eventful() {
	git remote add origin 'https://user:secret@github.com/example/pump.git'
	commit Remediated
	commitgate remediate base.. | git commit -q --allow-empty -F -
	commit Waived
	policy 'extends: [default, dco, squash]' "waivers: [{commit: $(id HEAD), reason: Agreed.}]"
	author='::error::name <a@example.test>' commit $'=1+1 ##[error] </script><img src=x onerror="document.title=1"> | \e[2J\xe2\x80\xae\n::stop::x\r::error::y'
	commit Waived
}

@test "text reads like a compiler's output" {
	policy 'rules: {title-length: {max: 10}, signoff: }'
	commit '水 pump fixed'
	commit Again
	exits 1 commitgate check base..HEAD
	same "$(head -n 11 <<<"$out")" "$(id HEAD | cut -c1-12) Again
  error: there is no Signed-off-by line [signoff/missing]
  fix: End the message with: Signed-off-by: $ANN

$(id HEAD~1 | cut -c1-12) 水 pump fixed
  error: the title has 12 characters; the limit is 10 [title-length/too-long]
      1 | 水 pump fixed
        |            ^~
  fix: Shorten the title, and move the detail into the body.
  error: there is no Signed-off-by line [signoff/missing]"
	has "$out" 'FAIL: 2 commits: 2 failed; 3 errors'
}

@test "colour is off in a pipe, unless it is asked for" {
	commit "$(printf 'x%.0s' {1..80})"
	exits 0 commitgate check HEAD
	lacks "$out" $'\e['
	exits 0 commitgate check HEAD --color always
	has "$out" $'\e['
}

@test "--quiet hides warnings" {
	commit "$(printf 'x%.0s' {1..80})"
	exits 0 commitgate check HEAD --quiet
	same "$out" ''
}

@test "colour is on in a terminal, unless NO_COLOR is set" {
	commit "$(printf 'x%.0s' {1..80})"
	needs script
	TERM=xterm exits 0 script -qec 'commitgate check HEAD' /dev/null </dev/null
	has "$out" $'\e['
	TERM=xterm NO_COLOR=1 exits 0 script -qec 'commitgate check HEAD' /dev/null </dev/null
	lacks "$out" $'\e['
}

@test "commit text stays text in every format" {
	eventful
	for format in "${FORMATS[@]}"; do
		for command in check audit; do
			exits 1 commitgate "$command" base..HEAD --all --format "$format" --report "$format=$format"
			for bad in '##[' $'\e' $'\xe2\x80\xae' $'\r::' secret; do lacks "$out" "$bad"; done
			same "$(grep -E '^\s*::' <<<"$out" | grep -vcE '^::(error|warning) title=')" 0
		done
	done
	xmllint --noout junit
	jq -e '.runs[0].results[0].locations[0].physicalLocation' sarif
	has "$(<csv)" ",\"'=1+1"
	lacks "$(<html)" '<img'
	lacks "$(<markdown)" '<img'
	has "$(<markdown)" 'https://github.com/example/pump/commit/'
}

# Usage: fit_schema FORMAT SCHEMA. Reports of every command, and of each result, fit the schema.
fit_schema() {
	eventful
	exits 0 commitgate check base --report "$1=pass"
	exits 1 commitgate audit --all --sources --report "$1=audit"
	exits 1 commitgate check base.. --pr-title x --report "$1=check"
	exits 1 commitgate message - --report "$1=message" <<<x
	exits 2 commitgate check --nonesuch --format "$1"
	echo "$out" >error
	printf '%s\n' . nonesuch >list
	exits 2 commitgate audit --repos list --report "$1=many"
	exits 0 /usr/bin/python3 -m jsonschema -i pass -i audit -i check -i message -i error -i many "$2"
	jq '.version = []' pass >spoilt
	exits 1 /usr/bin/python3 -m jsonschema -i spoilt "$2"
}

@test "JSON fits its schema" {
	fit_schema json "$TOP/docs/report.schema.json"
}

@test "SARIF fits the 2.1.0 schema" {
	schema=${SARIF_SCHEMA:-/usr/local/share/sarif/sarif-2.1.0.json}
	[[ -f $schema ]] || cannot_run "needs $schema, which 'ci/install-deps.sh all' installs"
	fit_schema sarif "$schema"
}

@test "an error is an error in every format" {
	for format in "${FORMATS[@]}"; do
		exits 2 commitgate check '##[x]' --report "$format=file"
		has "$(<file)" 'cannot resolve'
		lacks "$(<file)$err" '##['
	done
}

@test "--redact hides addresses in every format" {
	commit $'Thank bo@example.test\n\nSigned-off-by: '"$BO"
	commit $'Fix\n\nSigned-off-by: Bo <bo.example.test>'
	for format in "${FORMATS[@]}"; do
		for command in check audit; do
			exits 1 commitgate "$command" base..HEAD --policy dco --redact --format "$format"
			lacks "$out" example.test
			has "$out" redacted
		done
	done
}

@test "GitHub gets ten annotations and a summary that fits" {
	generated 9000 linear
	echo 'rules: {pattern: {require: nonesuch}}' >.commitgate.yaml
	GITHUB_ACTIONS=true GITHUB_STEP_SUMMARY=summary exits 1 commitgate audit
	same "$(grep -c '^::error' <<<"$out")" 10
	has "$out" '8991 more errors'
	(($(wc -c <summary) < 1024 * 1024))
	has "$(tail -n 1 summary)" 'left out'
}

@test "every report names the repository and its inputs" {
	git remote add origin 'https://user:secret@example.test/parts/pump.git?token=secret'
	policy 'extends: default'
	for command in 'check HEAD' audit 'message -'; do
		# shellcheck disable=SC2086
		gate 0 $command <<<'Add a pump'
		field '[.repository.name, .repository.url, .inputs]' \
			'["parts/pump","https://example.test/parts/pump",[{"path":".commitgate.yaml","sha256":"'"$(sha256sum <.commitgate.yaml | cut -c1-64)"'","committed":false}]]'
	done
	gate 2 audit nonesuch
	field .repository.name parts/pump
}

@test "--all lists clean commits in every format, and says what satisfied them" {
	for format in text json markdown csv html in-toto; do
		exits 0 commitgate audit --policy dco --format "$format"
		lacks "$out" 'Start the project'
		exits 0 commitgate audit --policy dco --format "$format" --all
		has "$out" 'Start the project'
	done
	gate 0 audit --policy dco --all
	field '.commits[0].satisfied_by' '[{"rule":"signoff","signoff":"'"$ANN"'"}]'
	exits 0 commitgate audit --policy dco --all --format csv
	has "$out" '"Start the project",,,,,,,,,"Signed off by '"$ANN"'.","work"'
}

@test "JUnit names a clean commit by its title" {
	exits 0 commitgate audit --report junit=junit
	has "$(<junit)" 'Start the project'
	lacks "$out" 'Start the project'
}

@test "Markdown names authors, and puts findings before totals" {
	author=$BO commit Unsigned
	exits 1 commitgate check HEAD --policy dco --format markdown
	has "$out" '| Bo Test | error |'
	exits 1 commitgate audit --policy dco --format markdown
	has "${out%%## Totals*}" 'signoff/missing'
}

@test "SARIF has only open findings, and describes each of their rules" {
	eventful
	echo "waivers: [{commit: $(id base), reason: Stale.}]" >stale.yaml
	exits 1 commitgate audit --policy .commitgate.yaml --policy stale.yaml --report json=json --format sarif
	field '.runs[0].results | length' "$(jq '.summary | .errors + .warnings' json)"
	field '.runs[0] | [.results[].ruleId] - [.tool.driver.rules[] | select(.shortDescription and .fullDescription and .help).id]' '[]'
	has "$out" '"id": "waivers"'
}

@test "SARIF points at a file that the repository has" {
	local uri='.runs[0].results[0].locations[0].physicalLocation.artifactLocation.uri'
	commit Unsigned 'docs/read me'
	policy 'extends: dco'
	exits 1 commitgate audit --format sarif
	field "$uri" docs/read%20me
	commit_policy 'extends: dco'
	exits 1 commitgate audit --format sarif
	field "$uri" .commitgate.yaml
}

@test "SARIF stops at 25,000 results, and keeps the errors" {
	generated 13000 linear
	policy 'rules: {title-length: {max: 1, severity: warning}, pattern: {require: nonesuch}}'
	exits 1 commitgate audit --format sarif
	field '.runs[0].results | [length, (map(select(.level == "error")) | length)]' '[25000,13000]'
	has "$out" 'findings are left out'
}
