#!/usr/bin/env bats
# The manual's examples are true.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

# Writes each fenced block of this language in the manual to a file of its own.
extract() {
	awk -v fence="\`\`\`$1" -v into="$HOME/block" '
		/^```$/ { file = "" }
		file { print >file }
		$0 == fence { file = into (++count) }' "$TOP/README.md" "$TOP"/docs/*.md
}

@test "every policy in the manual loads" {
	extract yaml
	mkdir "$HOME"/{scripts,.github}
	touch "$HOME"/{.github/{allowed_signers,revoked_keys,keys.asc},allowed_signers,migrations.py,typos.txt,scripts/spelling.txt}
	for block in "$HOME"/block*; do
		grep -qE '^(extends|rules):' "$block" || continue
		exits 0 commitgate policy --allow-programs --policy "$block"
		loaded=$((${loaded:-0} + 1))
	done
	((loaded >= 5))
}

@test "every commitgate command in the manual runs" {
	publish
	git clone -q ../remote.git project
	git push -q origin main:dev
	git tag v1.0
	git checkout -q -b topic
	commit 'Add a pump'
	git tag v1.1
	extract sh
	while read -r line; do
		status=0
		if [[ $line == 'commitgate init'* ]]; then rm -f .commitgate.yaml; else policy 'extends: [default, dco]'; fi
		bash -o pipefail -c "${line/\/srv\/git\/pump.git/project}" >/dev/null 2>errors </dev/null || status=$?
		((status < 2)) || refused+="$line"$'\n'"$(<errors)"$'\n'
		count=$((${count:-0} + 1))
	done < <(find "$HOME" -maxdepth 1 -name 'block*' | sort -V | xargs grep -h '^commitgate ')
	[[ ! ${refused:-} ]] || fail "$refused"
	((count >= 15))
}

@test "the README shows what the program prints" {
	old_formats
	commit_policy 'extends: [conventional, dco]'
	publish
	git checkout -q -b topic
	commit 'Feat: add a pump.'
	for step in '1 check' '0 fix --signoff'; do
		read -ra words <<<"$step"
		exits "${words[0]}" commitgate "${words[@]:1}"
		has "$(<"$TOP/README.md")" "\$ commitgate ${words[*]:1}"$'\n'"$out"$'\n```' 
	done
}
