#!/usr/bin/env bats
# Whatever a report advises, doing it settles the findings. SEEDS=N tries more branches.
# shellcheck source=tests/cli/fix.bash
source "$BATS_TEST_DIRNAME/fix.bash"

# The editor of someone who does as told: it mends a title, and leaves a rebase's list as it is.
willing_editor() {
	# shellcheck disable=SC2016
	editor 'sed -i.old "1s/^WIP /fix: finish /; 1s/^fixup! .*/fix: stand alone/" "$1"; rm "$1.old"'
}

# What may stay is only what the report said that it has no command for.
nothing_advised_remains() {
	local said=$out
	run commitgate check --format json
	((status == 0)) && return
	has "$said" 'No command to rewrite'
	same "$(jq -c '[.advice[].command // empty]' <<<"$output")" '[]'
	same "$(jq -c '[.commits[] | select(.author.name == "Ann Test") | .findings[] | select(.rule == "signoff")]' <<<"$output")" '[]'
}

@test "following the advice of a local check settles its findings" {
	topic 'extends: [default, conventional, dco]'
	signing_key
	willing_editor
	passed=0
	for seed in $(seq "${SEEDS:-6}"); do
		echo "seed $seed"
		random_branch "$seed" 'WIP part' 'fixup! fix: mend part'
		((seed % 2)) || git push -q origin HEAD
		tree=$(id 'HEAD^{tree}')
		commit 'fix: finish' a
		gate 1 check
		follow_advice
		nothing_advised_remains
		same "$(git diff --name-only "$tree" HEAD)" a
		passed=$((passed + (status == 0)))
	done
	((passed > 2))
}

@test "following either advice of a pull request settles its sign-offs" {
	topic 'extends: dco'
	signing_key
	for seed in $(seq "${SEEDS:-4}"); do
		random_branch "$seed"
		commit 'fix: finish' a
		old=$(id HEAD)
		pull_request main HEAD
		gate 1 check
		report=$out
		unset "${!GITHUB_@}"
		for way in '^(?!Or, without)' '^Or, without'; do
			echo "seed $seed: $way"
			git reset -q --hard "$old"
			out=$report follow_advice "$way"
			run commitgate check --format json
			same "$(jq -c '[.commits[] | select(.author.name == "Ann Test") | .findings[]]' <<<"$output")" '[]'
		done
	done
}
