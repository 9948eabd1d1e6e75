#!/usr/bin/env bats
# What an earlier release wrote still works. tests/released holds its files, as it wrote them for
# the history below.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

SAMPLES=$TOP/tests/released/0.1.0

released_history() {
	old_formats
	for n in {1..18}; do commit "feat: add pump $n$SIGNED"; done
	commit 'fix: forget to sign off'
	commit "WIP valve$SIGNED"
}

@test "a policy that 0.1.0 drafted, or printed, gives the same findings" {
	released_history
	for name in drafted resolved; do
		cp "$SAMPLES/$name.yaml" .commitgate.yaml
		gate 1 audit
		findings "$(jq -r '[.commits[].findings[] | .rule + "/" + .code] | join(" ")' "$SAMPLES/report.json")"
	done
}

@test "a policy with every rule and option of 0.1.0 loads" {
	exits 0 commitgate policy --policy "$SAMPLES/every-option.yaml"
	while read -r name; do
		has "$out" "  $name:"
		count=$((${count:-0} + 1))
	done < <(sed -n '/^rules:/,/^pull-request:/s/^  \([a-z-]*\):$/\1/p' "$SAMPLES/every-option.yaml")
	((count >= 30))
}

@test "a baseline of 0.1.0 excuses what it did, and is written back unchanged" {
	released_history
	cp "$SAMPLES/drafted.yaml" .commitgate.yaml
	cp "$SAMPLES/baseline" known
	gate 0 audit --baseline known
	field .summary.waived 3
	gate 0 audit --write-baseline known
	cmp known "$SAMPLES/baseline"
}

@test "the hooks of 0.1.0 still judge" {
	publish
	install -m 755 "$SAMPLES/pre-push" "$SAMPLES/commit-msg" .git/hooks
	install -m 755 "$SAMPLES/pre-receive" ../remote.git/hooks
	exits 1 git commit --allow-empty -m Unsigned
	commit Unsigned
	exits 1 git push origin main
	has "$out" 'no Signed-off-by'
	exits 1 git push --no-verify origin main
	has "$err" 'no Signed-off-by'
	git commit -q --amend --allow-empty --no-edit -s
	exits 0 git push origin main
}

@test "the hooks of 0.1.0 are known as commitgate's own" {
	install -m 755 "$SAMPLES/pre-push" "$SAMPLES/commit-msg" .git/hooks
	exits 0 commitgate hook install
	exits 0 commitgate hook uninstall
	same "$(find .git/hooks -type f ! -name '*.sample')" ''
}

@test "today's JSON report has every field that 0.1.0 wrote" {
	released_history
	cp "$SAMPLES/drafted.yaml" .commitgate.yaml
	gate 1 audit
	fields='[paths | map(strings) | join(".")] | unique'
	same "$(jq -c --argjson now "$(jq "$fields" <<<"$out")" "($fields) - \$now" "$SAMPLES/report.json")" '[]'
}
