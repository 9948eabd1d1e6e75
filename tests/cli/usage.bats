#!/usr/bin/env bats
# Help, suggestions and completions.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

@test "a mistyped command, flag, rule or format suggests the nearest" {
	exits 2 commitgate chekc
	has "$err" "'check'"
	exits 2 commitgate check --polcy=dco
	has "$err" "'--policy'"
	exits 2 commitgate check --format jsno
	has "$err" "'json'"
	exits 2 commitgate check --report sarf=a
	has "$err" "'sarif'"
	exits 2 commitgate explain sign-off
	has "$err" "'signoff'"
	exits 2 commitgate hook instal
	has "$err" "'install'"
}

@test "a command line that makes no sense is exit 2" {
	exits 2 commitgate check --since-tag
	has "$err" 'does not take'
	exits 2 commitgate check --policy
	has "$err" 'needs a value'
	for words in '' 'check -j 0' 'check -x' 'check --report json' 'init extra' 'check -C nowhere' 'completion csh' message; do
		read -ra arguments <<<"$words"
		exits 2 commitgate "${arguments[@]}"
	done
}

@test "--version prints the version" {
	exits 0 commitgate --version
	has "$out" 'commitgate 0.'
	exits 0 commitgate check --version
	has "$out" 'commitgate 0.'
}

@test "help describes the commands and their flags" {
	exits 0 commitgate --help
	has "$out" remediate
	exits 0 commitgate audit --help
	has "$out" --since-tag
	exits 0 commitgate help check
	has "$out" --pr-title
}

@test "explain describes every rule" {
	for rule in $(rule_names) signoff-format/malformed; do
		exits 0 commitgate explain "$rule"
		has "$out" 'fails ('
	done
	exits 0 commitgate explain --format markdown
	has "$out" '## signoff'
}

@test "bash completes formats and revisions" {
	commitgate completion bash >script
	# shellcheck disable=SC2016
	exits 0 bash -c 'source ./script; COMP_WORDS=(commitgate audit --format j) COMP_CWORD=3; _commitgate; echo "${COMPREPLY[*]}"
		COMP_WORDS=(commitgate check ba) COMP_CWORD=2; _commitgate; echo "${COMPREPLY[*]}"'
	same "$out" $'json junit\nbase'
}

@test "zsh can parse its completions" {
	needs zsh
	exits 0 commitgate completion zsh
	has "$out" --since-tag
	zsh -n "$HOME/out"
}

@test "fish completes flags" {
	needs fish
	commitgate completion fish >script
	exits 0 fish -c 'source ./script; complete -C "commitgate audit --since-"'
	has "$out" --since-tag
}

@test "the man page renders without warnings" {
	needs man
	commitgate help --man >page.1
	exits 0 man --warnings -l page.1
	has "$out" --write-baseline
	same "$err" ''
}

@test "a flag that a command would ignore is a usage error" {
	for words in 'squash --report json=r.json' 'squash --format json' 'remediate --all' 'init --policy dco' 'explain --strict' \
		'policy --jobs 2' 'message --jobs 2 -' 'completion bash --redact' 'help --color never'; do
		read -ra words <<<"$words"
		exits 2 commitgate "${words[@]}"
		has "$err" 'does not take --'
	done
}

@test "with standard output closed, a report file does not say pass" {
	exits 2 sh -c 'commitgate check HEAD --report json=report >&-'
	same "$(jq -r .result report)" error
}
