#!/usr/bin/env bats
# Help, suggestions, and the manual's examples.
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
	exits 2 commitgate check --since-tag
	has "$err" 'does not take'
	exits 2 commitgate check --policy
	has "$err" 'needs a value'
	for words in '' 'check -j 0' 'check -x' 'check --report json' 'init extra' 'check -C nowhere' 'completion csh' message; do
		read -ra arguments <<<"$words"
		exits 2 commitgate "${arguments[@]}"
	done
}

@test "help and explain describe everything" {
	exits 0 commitgate --version
	has "$out" 'commitgate 0.'
	exits 0 commitgate --help
	has "$out" remediate
	exits 0 commitgate audit --help
	has "$out" --since-tag
	exits 0 commitgate help check
	has "$out" --pr-title
	exits 0 commitgate explain
	for rule in $(grep -oE '^[a-z-]+  ' <<<"$out") signoff-format/malformed; do
		exits 0 commitgate explain "$rule"
		has "$out" 'fails ('
	done
	exits 0 commitgate explain --format markdown
	has "$out" '## signoff'
}

@test "the man page and completions work" {
	commitgate help --man >page.1
	for shell in bash zsh fish; do commitgate completion "$shell" >"./$shell"; done
	# shellcheck disable=SC2016
	exits 0 bash -c 'source ./bash; COMP_WORDS=(commitgate audit --format j) COMP_CWORD=3; _commitgate; echo "${COMPREPLY[*]}"
		COMP_WORDS=(commitgate check ba) COMP_CWORD=2; _commitgate; echo "${COMPREPLY[*]}"'
	same "$out" $'json junit\nbase'
	needs zsh
	needs fish
	needs man
	zsh -n ./zsh
	exits 0 fish -c 'source ./fish; complete -C "commitgate audit --since-"'
	has "$out" --since-tag
	exits 0 man --warnings -l page.1
	has "$out" --write-baseline
	same "$err" ''
}

# Writes each fenced block of this language in the manual to a file of its own.
extract() {
	awk -v fence="\`\`\`$1" -v into="$HOME/block" '
		/^```$/ { file = "" }
		file { print >file }
		$0 == fence { file = into (++count) }' "$TOP/README.md" "$TOP"/docs/*.md
}

@test "every policy in the manual loads" {
	extract yaml
	touch "$HOME/allowed_signers"
	for block in "$HOME"/block*; do
		grep -qE '^(extends|rules):' "$block" || continue
		exits 0 commitgate policy --policy "$block"
		loaded=$((${loaded:-0} + 1))
	done
	((loaded >= 5))
}

@test "every commitgate command in the manual runs" {
	publish
	git tag v1.0
	git checkout -q -b topic
	commit 'Add a pump'
	git tag v1.1
	extract sh
	while read -r line; do
		status=0
		bash -o pipefail -c "$line" >/dev/null 2>errors </dev/null || status=$?
		((status < 2)) || fail "$line" "$(<errors)"
		count=$((${count:-0} + 1))
	done < <(find "$HOME" -maxdepth 1 -name 'block*' | sort -V | xargs grep -h '^commitgate ')
	((count >= 15))
}

@test "the README shows what the program prints" {
	publish
	git checkout -q -b topic
	commit 'WIP: add a pump'
	for flags in '--policy default --policy dco' '--policy dco --format json'; do
		read -ra arguments <<<"$flags"
		exits 1 commitgate check "${arguments[@]}"
		has "$(<"$TOP/README.md")" "\$ commitgate check $flags"$'\n'"$out"$'\n```'
	done
}
