#!/usr/bin/env bats
# Every finding code is asserted somewhere, by an example of its rule or by an end-to-end test.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

# Prints each RULE/CODE that no example of the rule finds. The unit tests run the examples.
codes_without_examples() {
	commitgate explain --format markdown | awk '
		/^## / { rule = $2; rules++ }
		/^- Codes:/ { lists++; n = split($0, parts, "`"); for (i = 2; i < n; i += 2) codes[rule "/" parts[i]] }
		/^ +fails \(/ { split($0, parts, /[()]/); found[rule "/" parts[2]] }
		END {
			for (code in codes) if (!(code in found)) print code
			exit !(rules && lists == rules)
		}'
}

# Prints each word that a test gives to `findings` or `judged`.
asserted_codes() {
	awk 'continued || /^\t.*[ \t](findings|judged) |^\t(findings|judged) / {
		for (i = 1; i <= NF; i++) { sub(/;$/, "", $i); print $i }
		continued = /\\$/
	}' "$BATS_TEST_DIRNAME"/*.bats
}

@test "every finding code is asserted" {
	codes_without_examples >codes
	# The program's own findings belong to no rule, so `explain` does not list them.
	printf '%s\n' commit-object/{nul,too-large} policy/invalid waivers/unused >>codes
	asserted_codes >asserted
	! grep -vxFf asserted codes || fail 'give each of these an example in its rule, or a test'
}
