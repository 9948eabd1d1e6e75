# shellcheck shell=bash
# What the tests of `fix` and of advice share.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

# Usage: topic [POLICY-LINE...]. Publishes main with the policy, and starts a branch from it.
# shellcheck disable=SC2120
topic() {
	commit_policy "${@:-extends: [default, dco]}"
	publish
	git checkout -q -b topic
}

# Merges a new, published commit of main into the current branch.
merge_main() {
	git checkout -q main
	commit "Move main on$SIGNED" on-main
	git push -q origin main
	git checkout -q -
	merge main
}

# shellcheck disable=SC2120
message_of() {
	git log -1 --format=%B "${1:-HEAD}"
}

# Gives Ann a key, which signs when a command asks for that.
signing_key() {
	needs ssh-keygen
	ssh-keygen -q -t ed25519 -N '' -f "$HOME/key"
	echo "ann@example.test $(<"$HOME/key.pub")" >"$HOME/allowed"
	git config gpg.format ssh
	git config user.signingKey "$HOME/key"
	git config gpg.ssh.allowedSignersFile "$HOME/allowed"
}

# Usage: signed COMMAND... The commits that the command makes are signed.
signed() {
	GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=commit.gpgSign GIT_CONFIG_VALUE_0=true "$@"
}

# Usage: refuses REASON [ARGUMENT...]. `fix` exits 2, and every ref is where it was.
refuses() {
	local before
	before=$(git show-ref --head)
	exits 2 commitgate fix "${@:2}"
	has "$err" "$1"
	same "$(git show-ref --head)" "$before"
}

# Usage: editor SCRIPT. Git's editor becomes this shell script, which gets the file as $1.
editor() {
	printf '#!/bin/sh\n%s\n' "$1" >"$HOME/editor"
	chmod +x "$HOME/editor"
	git config core.editor "$HOME/editor"
	unset VISUAL EDITOR
}

# Runs the commands of the last JSON report whose text matches the pattern, in order.
# shellcheck disable=SC2120
follow_advice() {
	local command commands
	mapfile -t commands < <(jq -r --arg text "${1:-}" '.advice[]? | select(.text | test($text)) | .command // empty' <<<"$out")
	((${#commands[@]})) || fail 'no command was advised' "$out"
	for command in "${commands[@]}"; do
		bash -o pipefail -c "$command" >"$HOME/followed" 2>&1 || [[ $? == 1 && $command == 'commitgate fix'* ]] ||
			fail "$command failed" "$(<"$HOME/followed")"
	done
}

# Usage: one_of CHOICE... Sets $chosen. A subshell would not advance the seeded $RANDOM.
# shellcheck disable=SC2034
one_of() {
	shift $((RANDOM % $#))
	chosen=$1
}

# Usage: random_message N [FAULT...]. Sets $message, with some of the faults that have safe edits.
random_message() {
	one_of 'fix: mend part' 'Fix: mend part' 'feat: Add part' 'docs: décrire part' "${@:2}"
	message="$chosen $1"
	one_of '' '' . ' ' $'\xe2\x80\x8b'
	message+=$chosen
	one_of '' $'\nNo gap above.' $'\n\n#1 asked for it.' $'\r\n\r\nFrom another system.\r' $'\n\n'"$(printf 'Many words. %.0s' {1..12})End."
	message+=$chosen
	one_of '' '' "$SIGNED" $'\n\n'"Acked-by: $BO"
	message+=$chosen
}

# Usage: random_branch SEED [TITLE...]. Starts the branch seedN from main and fills it. It needs
# signing_key. Only some seeds have a commit that another person signed.
random_branch() {
	local n
	RANDOM=$1
	git checkout -q -b "seed$1" main
	for n in {1..7}; do
		random_message "$n" "${@:2}"
		one_of own own own signed theirs picked latin header main side "sealed$(($1 % 4))"
		case $chosen in
		signed) signed commit "$message" "f$n" ;;
		theirs) author=$BO committer=$BO commit "fix: their part $n"$'\n\n'"Signed-off-by: $BO" "f$n" ;;
		picked) author=$BO commit "fix: picked part $n" "f$n" ;;
		sealed0) author=$BO committer=$BO signed commit "fix: sealed part $n"$'\n\n'"Signed-off-by: $BO" "f$n" ;;
		latin) { people && printf 'encoding ISO-8859-1\n\nFix: caf\xe9 %s.\n' "$n"; } | raw_commit ;;
		header) { people && printf 'change-id c%s\n\n%s\n' "$n" "$message"; } | raw_commit ;;
		main) merge_main ;;
		side)
			git checkout -q --detach
			commit "$message" "f$n"
			git checkout -q -
			merge -m "Merge side $n" '@{-1}'
			;;
		*) commit "$message" "f$n" ;;
		esac
		one_of none none commits review
		[[ $chosen == none ]] || git notes --ref "$chosen" add -m "Note $1.$n"
	done
}
