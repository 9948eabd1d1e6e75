#!/usr/bin/env bats
# What holds for `fix` on any branch. SEEDS=N tries more branches.
# shellcheck source=tests/cli/fix.bash
source "$BATS_TEST_DIRNAME/fix.bash"

# All that must not change, with each id replaced by its place in the graph: trees, parents, the
# author's bytes, other headers, good signatures, notes, and the words of each message.
essence() {
	local id
	git log --topo-order --reverse --format='%H %P' main..HEAD |
		awk '{ place[$1] = NR; for (i = 2; i <= NF; i++) printf "%s ", ($i in place) ? place[$i] : $i; print "" }'
	git log --topo-order --notes='*' --format='%T %G? %N' main..HEAD
	for id in $(git rev-list --topo-order main..HEAD); do
		git cat-file commit "$id"
	done | LC_ALL=C grep -aE '^(author|encoding|change-id) '
	git log --topo-order --format=%B main..HEAD | grep -vFx "Signed-off-by: $ANN" | LC_ALL=C tr -cd 'A-Za-z0-9#é' | tr '[:upper:]' '[:lower:]'
	git log --topo-order --author=Bo --format=%B main..HEAD
}

@test "fix keeps all but the messages, does its work once, and can be undone" {
	topic 'extends: [default, conventional, dco]'
	signing_key
	moved=0
	for seed in $(seq "${SEEDS:-6}"); do
		echo "seed $seed"
		random_branch "$seed"
		old=$(id HEAD) before=$(essence)
		run commitgate fix --signoff --format json
		same "$(essence)" "$before"
		if ((status == 2)); then
			has "$output" 'drop the signature'
			same "$(id HEAD)" "$old"
			continue
		fi
		new=$(id HEAD) undo=$(jq -r '.changes.undo // "true"' <<<"$output")
		gate "$status" check
		field '[.commits[] | select(.author.name == "Ann Test")]' '[]'
		gate "$status" fix --signoff
		same "$(id HEAD)" "$new"
		sh -c "$undo"
		same "$(id HEAD)" "$old"
		[[ $new == "$old" ]] || moved=$((moved + 1))
	done
	((moved > 2))
	git fsck --no-dangling
}

# Puts a git in front of the real one. Call number $FAULT_AT meets $FAULT.
unreliable_git() {
	mkdir "$HOME/bin"
	cat >"$HOME/bin/git" <<-END
		#!/bin/sh
		n=1
		until mkdir "\$HOME/calls/\$n" 2>/dev/null; do n=\$((n + 1)); done
		[ \$n = "\$FAULT_AT" ] || exec $(command -v git) "\$@"
		case \$FAULT in *-after) $(command -v git) "\$@" ;; esac
		case \$FAULT in kill*) kill -9 \$PPID ;; esac
		exit 1
	END
	chmod +x "$HOME/bin/git"
}

fix_with_fault() {
	rm -rf "$HOME/calls"
	mkdir "$HOME/calls"
	FAULT=$1 FAULT_AT=$2 PATH=$HOME/bin:$PATH TMPDIR=$HOME run commitgate fix --signoff
}

@test "a failure or a kill at any step leaves the branch old or new" {
	topic 'extends: [default, conventional, dco]'
	signing_key
	random_branch 1
	signed commit 'Fix: Seal it.' a
	git notes add -m Sealed
	unreliable_git
	old=$(id HEAD) before=$(essence) refs=$(git for-each-ref --format='update %(refname) %(objectname)')
	fix_with_fault none 0
	new=$(id HEAD) calls=$(find "$HOME/calls" -mindepth 1 | wc -l)
	[[ $new != "$old" ]]
	same "$(essence)" "$before"
	notes=$(git log --notes='*' --format=%N)
	for call in $(seq "$calls"); do
		for fault in fail fail-after kill-after; do
			echo "$fault at call $call"
			git update-ref --stdin <<<"$refs"
			fix_with_fault "$fault" "$call"
			case $status in
			2) same "$(id HEAD)" "$old" ;;
			0 | 1) same "$(id HEAD)" "$new" ;;
			*) has "$old $new" "$(id HEAD)" ;;
			esac
			[[ $(id HEAD) == "$old" ]] || same "$(git log --notes='*' --format=%N)" "$notes"
		done
	done
	git fsck --no-dangling
}
