#!/usr/bin/env bats
# `fix` loses nothing: it keeps a thing, or it refuses.
# shellcheck source=tests/cli/fix.bash
source "$BATS_TEST_DIRNAME/fix.bash"

# Usage: hook NAME SCRIPT
hook() {
	mkdir -p .git/hooks
	printf '#!/bin/sh\n%s\n' "$2" >".git/hooks/$1"
	chmod +x ".git/hooks/$1"
}

@test "notes under every ref follow their commits" {
	topic
	commit One a
	git notes add -m 'First note'
	merge_main
	git notes --ref review add -m 'Second note'
	exits 0 commitgate fix --signoff
	same "$(git notes show HEAD~)" 'First note'
	same "$(git notes --ref review show HEAD)" 'Second note'
	same "$(git notes show 'topic@{1}~')" 'First note'
}

@test "the user's signed commits are signed again, and no others" {
	topic
	signing_key
	signed commit One a
	commit Two a
	signed merge_main
	exits 0 commitgate fix --signoff
	same "$(git log --first-parent --format=%G? main..)" $'G\nN\nG'
}

@test "commit.gpgSign signs what the user remakes" {
	topic
	signing_key
	commit One a
	author=$BO committer=$BO commit $'Two\n\n'"Signed-off-by: $BO" a
	signed exits 0 commitgate fix --signoff
	same "$(git log --format=%G? main..)" $'N\nG'
}

@test "a signature that cannot be made again stops everything" {
	topic
	signing_key
	signed commit One a
	rm "$HOME/key"
	refuses 'cannot sign' --signoff
}

@test "a signed commit keeps its extra headers, and is signed again" {
	topic
	signing_key
	hook post-commit "touch '$HOME/ran'"
	{ people && printf 'change-id xyz\ngpgsig made up\n\nOne\n'; } | raw_commit
	echo staged >staged && git add staged
	GIT_INDEX_FILE=$PWD/.git/index exits 0 commitgate fix --signoff
	same "$(git log -1 --format=%G?)" G
	has "$(git cat-file commit HEAD)" $'\nchange-id xyz\n'
	same "$(git diff --cached --name-only)" staged
	[[ ! -e $HOME/ran && ! -e .git/worktrees ]]
}

@test "a signed merge keeps the signed tag that it merged" {
	topic
	signing_key
	commit One a
	git checkout -q main
	commit "Release$SIGNED" b
	git tag -s -m v1 v1
	git push -q origin main
	git checkout -q topic
	signed merge v1
	exits 0 commitgate fix --signoff
	git verify-commit HEAD
	has "$(git cat-file commit HEAD)" "mergetag object $(id main)"
}

@test "a failure to sign a commit with an extra header leaves nothing behind" {
	topic
	signing_key
	{ people && printf 'change-id xyz\ngpgsig made up\n\nOne\n'; } | raw_commit
	rm "$HOME/key"
	refuses 'cannot sign' --signoff
	[[ ! -e .git/worktrees ]]
}

@test "a signed commit whose author git would rewrite is left alone" {
	topic
	signing_key
	printf 'author  %s  1 +0000\ncommitter %s 1 +0000\ngpgsig made up\n\nOne\n' "$ANN" "$ANN" | raw_commit
	refuses 'git would change its author' --signoff
}

@test "the forge's signature on the user's commit is dropped, with a word" {
	topic
	printf 'author %s 1 +0000\ncommitter %s 1 +0000\ngpgsig made\n up\n\nOne\n' "$ANN" "$GITHUB" | raw_commit
	exits 0 commitgate fix --signoff
	has "$out" 'its signature is dropped'
	lacks "$(git cat-file commit HEAD)" $'\n up'
}

# Puts Bo's commit, as the forge makes and signs it, on top of an unsigned one of Ann's.
suggestion_from_bo() {
	commit One a
	printf 'author %s 1 +0000\ncommitter %s 1 +0000\ngpgsig made\n up\n\nTwo\n\nSigned-off-by: %s\n' "$BO" "$GITHUB" "$BO" | raw_commit
}

@test "the forge's signature on another person's commit is dropped too, and nothing else" {
	topic
	signing_key
	suggestion_from_bo
	signed exits 0 commitgate fix --signoff
	has "$out" "its signature is dropped: $(id 'topic@{1}' | cut -c1-12)"
	same "$(git cat-file commit HEAD | grep -v ^parent)" "$(git cat-file commit 'topic@{1}' | grep -v '^parent\|^gpgsig\|^ up')"
}

@test "the forge's signature on another person's commit stays where the policy asks for signatures" {
	signing_key
	cp "$HOME/allowed" .
	topic 'extends: dco' 'overrides: [{when: {branch: main}, rules: {signature: {allowed-signers: allowed}}}]'
	suggestion_from_bo
	refuses "drop the signature of $GITHUB" --signoff
}

@test "another person's signature is never dropped, and the way out works" {
	topic
	signing_key
	commit One a
	author=$BO committer=$BO signed commit $'Two\n\n'"Signed-off-by: $BO" a
	theirs=$(id HEAD)
	commit $'Three\nand more' a
	refuses "drop the signature of $BO" --signoff
	has "$err" 'commitgate remediate'
	gate 2 fix --signoff
	follow_advice
	gate 0 check --strict
	same "$(id HEAD~2)" "$theirs"
}

@test "a mere warning below a signature does not stop the rest" {
	topic
	signing_key
	commit $'One\nand more'"$SIGNED" a
	author=$BO committer=$BO signed commit $'Two\n\n'"Signed-off-by: $BO" a
	commit Three a
	gate 0 fix --signoff
	field '.changes.reworded | length' 1
}

@test "an id that a remediation cites is never changed" {
	topic
	commit One a
	author=$BO committer=$BO commit Two a
	author=$BO committer=$BO commit "Remediate"$'\n\n'"I, $BO, hereby add my Signed-off-by to this commit: $(id HEAD)"$'\n\n'"Signed-off-by: $BO"
	refuses 'a remediation cites' --signoff
}

@test "a remediation that the policy refuses does not stand in the way" {
	topic 'extends: dco-app'
	commit One a
	commit "Remediate"$'\n\n'"I, $ANN, hereby add my Signed-off-by to this commit: $(id HEAD)$SIGNED"
	gate 1 check
	follow_advice
	gate 0 check
	has "$(message_of)" "$(id HEAD^)"
}

@test "an id that a waiver names is never changed" {
	topic
	commit One a
	commit 'WIP: two' a
	policy 'extends: [default, dco]' "waivers: [{commit: '$(id HEAD)', reason: Agreed.}]"
	refuses 'a waiver names' --signoff
}

@test "a commit that has a replacement or a graft keeps its id" {
	topic
	commit One a
	git replace HEAD main
	refuses "'git replace' has replaced" --signoff
	git replace -d "$(id HEAD)"
	mkdir -p .git/info
	id HEAD >.git/info/grafts
	refuses 'has a graft' --signoff
}

@test "a commit that a merged tag names keeps its id" {
	topic
	commit One a
	{ people && printf 'mergetag object %s\n type commit\n\nTwo%s\n' "$(id HEAD)" "$SIGNED"; } | raw_commit
	refuses 'a signed tag names' --signoff
}

@test "headers that nobody knows are kept, with the author's very bytes" {
	topic
	headers=$'author Ann Test. <ann@example.test> 0012 -9959\ncommitter x <x> 1 +0000\nchange-id xyz\nodd one\n two'
	printf '%s\n\nOne\n' "$headers" | raw_commit
	exits 0 commitgate fix --signoff
	same "$(git cat-file commit HEAD | sed -n '3p; 5,7p')" "$(sed 2d <<<"$headers")"
}

@test "an encoding is kept" {
	topic
	git config user.name 'Ann Tést'
	{ people && printf 'encoding ISO-8859-1\n\nCaf\xe9\nMore\n'; } | raw_commit
	exits 0 commitgate fix --signoff
	has "$(git cat-file commit HEAD)" $'encoding ISO-8859-1\n\nCaf\xe9\n\nMore\n\nSigned-off-by: Ann T\xe9st'
	same "$(git log -1 --format=%cn)" 'Ann Tést'
}

@test "a commit becomes UTF-8 where the new text does not fit its encoding" {
	topic
	git config user.name '安 Test'
	printf 'author Ann T\xe9st <ann@example.test> 1 +0000\ncommitter %s 1 +0000\nencoding ISO-8859-1\n\nCaf\xe9\n' "$ANN" | raw_commit
	exits 0 commitgate fix --signoff
	same "$(git log -1 --format='%an|%e|%s|%cn')" 'Ann Tést||Café|安 Test'
}

@test "bytes that are not UTF-8, and text after a NUL, are kept" {
	topic
	{ people && printf '\nCaf\xe9\n'; } | raw_commit
	{ people && printf '\nTwo\n\0hidden\n'; } | raw_commit
	exits 1 commitgate fix --signoff
	has "$(git cat-file commit HEAD~)" $'\nCaf\xe9'"$SIGNED"
	has "$(git cat-file commit HEAD | tr '\0' @)" $'\nTwo\n@hidden'
}

@test "fix refuses during a merge, a rebase or a bisect" {
	topic
	commit One a
	git checkout -q -b other main
	commit Other b
	git checkout -q topic
	git merge -q --no-commit other
	refuses 'merge is in progress' --signoff
	git merge --abort
	exits 1 git rebase --exec false main
	refuses 'rebase is in progress' --signoff
	git rebase --abort
	git bisect start
	refuses 'bisect is in progress' --signoff
}

@test "fix refuses a branch that another work tree is rebasing or merging into" {
	topic
	commit One a
	git checkout -q main
	commit "Other$SIGNED" b
	git worktree add -q ../linked topic
	exits 1 git -C ../linked rebase --exec false main~
	refuses 'in another work tree' --signoff main..topic
	git -C ../linked rebase --abort
	git -C ../linked merge -q --no-commit main
	refuses 'in another work tree' --signoff main..topic
	git -C ../linked merge --abort
	gate 0 fix --signoff main..topic
	same "$(git -C ../linked status --porcelain)" ''
}

@test "fix works in a linked work tree while another branch is busy" {
	topic
	commit One a
	git checkout -q main
	git bisect start
	git worktree add -q ../linked topic
	gate 0 fix --signoff -C ../linked
	same "$(message_of topic)" "One$SIGNED"
}

@test "in a bare repository, the reflog keeps the old commits" {
	topic
	commit One a
	git push -q origin topic
	cd "$HOME/remote.git"
	unset GIT_COMMITTER_DATE
	gate 0 fix --signoff --policy dco main..topic
	git gc -q --prune=now
	sh -c "$(jq -r .changes.undo <<<"$out")"
	same "$(message_of topic)" One
}

@test "a shallow clone stays whole" {
	topic
	commit One a
	commit Two a
	git push -q origin topic
	enter_clone --depth 2 -b topic
	refuses 'shallow' --signoff HEAD~
	gate 0 fix --signoff HEAD
	git fsck
}

@test "a commit that is made meanwhile is not lost" {
	topic
	commit 'WIP: one' a
	git notes add -m Note
	notes=$(id refs/notes/commits)
	# shellcheck disable=SC2016
	editor 'echo "Add one" >"$1"; git commit -q --allow-empty -m Meanwhile'
	exits 2 commitgate fix --edit
	has "$err" 'has moved since'
	same "$(git log --format=%s main..)" $'Meanwhile\nWIP: one'
	same "$(id refs/notes/commits)" "$notes"
}

@test "a branch that is checked out meanwhile is not detached" {
	topic
	commit 'WIP: one' a
	git checkout -q --detach
	# shellcheck disable=SC2016
	editor 'echo "Add one" >"$1"; git checkout -q topic'
	refuses 'no longer detached' --edit
	same "$(git symbolic-ref HEAD)" refs/heads/topic
}

@test "a hook that refuses the move leaves even the notes as they were" {
	topic
	commit One a
	git notes add -m Note
	hook reference-transaction '! grep -q refs/heads/topic'
	refuses 'cannot move refs/heads/topic' --signoff
}

@test "hooks that would change a message do not run" {
	topic
	signing_key
	signed commit One a
	# shellcheck disable=SC2016
	hook commit-msg 'echo changed >"$1"'
	exits 0 commitgate fix --signoff
	same "$(message_of)" "One$SIGNED"
}

@test "post-rewrite gets the old and new ids at the top of the work tree, and cannot fail the run" {
	topic
	commit One sub/a
	commit "Two$SIGNED" a
	# shellcheck disable=SC2016
	hook post-rewrite '{ echo "$* $PWD"; git rev-parse HEAD; cat; } >"$HOME/told"; echo Noise; exit 1'
	mv .git/hooks 'my hooks'
	git config core.hooksPath 'my hooks'
	old=$(id HEAD)
	for variable in UNUSED=1 GIT_DIR=../.git; do
		git reset -q --hard "$old"
		exits 0 env "$variable" "${variable/GIT_DIR=*/GIT_WORK_TREE=..}" commitgate fix -C sub --signoff --format json
		field .result pass
		same "$err" Noise
		same "$(<../told)" "$(printf '%s\n' "rebase $PWD" "$(id HEAD)" "$(id "$old~") $(id HEAD~)" "$old $(id HEAD)")"
	done
}

@test "post-rewrite is not told of a change that was not made, or was taken back" {
	topic
	commit One a
	hook post-rewrite "touch '$HOME/told'"
	exits 1 commitgate fix
	exits 0 commitgate fix --signoff --dry-run
	refuses 'missing/report.json' --signoff --report json=missing/report.json
	[[ ! -e ../told ]]
}

@test "a post-rewrite hook in git's settings runs if git itself would run it" {
	topic
	commit One a
	git config hook.mine.event post-rewrite
	git config hook.mine.command "wc -l >>'$HOME/told' #"
	: >../told
	git commit -q --amend --no-edit
	by_git=$(<../told)
	: >../told
	exits 0 commitgate fix --signoff
	same "$(<../told)" "$by_git"
}

@test "a report that cannot be written takes the change back" {
	topic
	commit One a
	refuses 'missing/report.json' --signoff --report json=missing/report.json
}
