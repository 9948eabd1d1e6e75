#!/usr/bin/env bats
# Random pushes and pull requests, beside a model of which of them may land.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

# The model knows a commit by its title, which says whether it is signed, is unfinished, or both.
# A policy is a letter in a comment: `a` wants sign-offs on all branches, `m` only on main, `r` only
# on release branches, and `n` nowhere. Each also refuses unfinished commits, as `default` does.
write_policy() {
	local branch
	case $1 in
	a) policy '# a' 'extends: [default, dco]' ;;
	n) policy '# n' 'extends: default' ;;
	*)
		[[ $1 == m ]] && branch=main || branch='release/*'
		policy "# $1" 'extends: default' "overrides: [{when: {branch: '$branch'}, rules: {signoff: error}}]"
		;;
	esac
	git add .commitgate.yaml
}

# Usage: bad_commits POLICY-REVISION BRANCH RANGE...
bad_commits() {
	local letter pattern='^WIP'
	letter=$(git show "$1:.commitgate.yaml")
	case ${letter:2:1}:$2 in
	a:* | m:main | r:release/*) pattern='^WIP|unsigned' ;;
	esac
	git log --no-merges --format=%s "${@:3}" | grep -E "$pattern" || true
}

# Sets $picked. This cannot print it, since a subshell would not advance the sequence.
pick() {
	shift $((RANDOM % $#))
	picked=$1
}

tip_of() {
	git -C ../server.git rev-parse -q --verify "refs/heads/$1" || echo "$ZERO"
}

add_random_commits() {
	local count=$((RANDOM % 3)) kind
	while ((count-- > 0)); do
		pick signed signed signed unsigned unsigned WIP
		kind=$picked
		pick a m r n '' '' '' ''
		[[ ! $picked ]] || write_policy "$picked"
		case $kind in
		signed) commit "Good $RANDOM$SIGNED" ;;
		unsigned) commit "An unsigned change $RANDOM" ;;
		WIP) commit "WIP $RANDOM$SIGNED" ;;
		esac
	done
}

# Usage: agrees GATE STATUS MUST-REFUSE MAY-REFUSE. The last two are lists of bad commits.
agrees() {
	[[ $2 != 0 || ! $3 ]] || fail "seed $seed, step $step: $1 let into $target:" "$3"
	[[ $2 == 0 || $4 ]] || fail "seed $seed, step $step: $1 refused good commits for $target:" "$(<"$HOME/log")"
	if [[ $2 == 0 ]]; then accepted=$((accepted + 1)); else refused=$((refused + 1)); fi
}

try_events() {
	local status=0 trusted=$old bad
	[[ $old != "$ZERO" ]] || trusted=$main
	bad=$(bad_commits "$trusted" "$target" HEAD "^$trusted" "^$main")
	(push_event "refs/heads/$target" "$old" "$(id HEAD)" && commitgate check) >"$HOME/log" 2>&1 || status=$?
	agrees 'a push event' "$status" "$bad" "$bad"

	status=0
	bad=$(bad_commits "$main" main HEAD "^$main")
	(pull_request "$main" HEAD && commitgate check) >"$HOME/log" 2>&1 || status=$?
	agrees 'a pull request' "$status" "$bad" "$bad"
}

# What another branch has may be left out only if it passed these very rules there.
try_push() {
	local status=0 extra=() new must branch branches=() vouching=()
	pick plain plain hidden
	if [[ $picked == hidden ]]; then
		git -C ../server.git fetch -q "$PWD" +HEAD:refs/pull/1/head
		extra=(:refs/pull/1/head)
	fi
	new=(HEAD "^$main")
	[[ $old == "$ZERO" ]] || new+=("^$old")
	mapfile -t branches < <(git -C ../server.git for-each-ref --format='%(refname:short)' refs/heads)
	for branch in "${branches[@]}"; do
		[[ $(rules_of "$branch") != "$(rules_of "$target")" || ($target != topic-* && $branch == topic-*) ]] || vouching+=("^$(tip_of "$branch")")
	done
	must=$(bad_commits "$main" "$target" "${new[@]}" "${vouching[@]}")
	git push --atomic origin "+HEAD:refs/heads/$target" "${extra[@]}" >"$HOME/log" 2>&1 || status=$?
	agrees pre-receive "$status" "$must" "$(bad_commits "$main" "$target" "${new[@]}")"
}

# Prints the name of the override that main's policy has for a branch, if any.
rules_of() {
	local letter
	letter=$(git show "$main:.commitgate.yaml")
	case ${letter:2:1}:$1 in
	m:main | r:release/*) echo stricter ;;
	esac
}

# Usage: run_model SEED
run_model() {
	local seed=$1 step target start old main accepted=0 refused=0
	RANDOM=$seed
	git init -q --bare ../server.git
	git remote add origin ../server.git
	commitgate hook install -q pre-receive -C ../server.git
	pick a m r
	write_policy "$picked"
	commit "Good policy$SIGNED"
	git push -q origin main
	for ((step = 0; step < ${MODEL_STEPS:-24}; step++)); do
		pick main main release/1 topic-1 topic-1 topic-2
		target=$picked old=$(tip_of "$picked") main=$(tip_of main)
		pick "$target" topic-1 topic-1 topic-2 release/1
		start=$(tip_of "$picked")
		[[ $start != "$ZERO" ]] || start=$main
		git checkout -q --detach "$start"
		pick merge '' ''
		[[ ! $picked ]] || merge -X ours "$main"
		add_random_commits
		try_events
		try_push
	done
	((accepted > 5 && refused > 5)) || fail "seed $seed proves little: $accepted accepted, $refused refused"
}

@test "the gates agree with the model, seed 1" {
	run_model "${MODEL_SEED:-1}"
}

@test "the gates agree with the model, seed 2" {
	run_model 2
}

@test "the gates agree with the model, seed 3" {
	run_model 3
}
