#!/usr/bin/env bats
# `message --fix`, and the second try in the editor.
# shellcheck source=tests/cli/fix.bash
source "$BATS_TEST_DIRNAME/fix.bash"

# Usage: at_terminal STATUS KEYS COMMAND. Runs the shell command on a terminal, and types the keys.
at_terminal() {
	needs script
	exits "$1" env -u CI script -qec "$3" /dev/null <<<"$2"
}

@test "message --fix keeps git's comments where they are, and says what it changed" {
	rest=$'\n# Please enter\n# ------------------------ >8 ------------------------\n+diff. \n'
	printf '# Above\nFix: Stop it.\n# Between\nIt leaked.\n%s' "$rest" >message
	exits 0 commitgate message --fix message --policy conventional
	has "$out" $'  - Fix: Stop it.\n  + fix: stop it\n'
	same "$(<message)" "$(printf '# Above\nfix: stop it\n\n# Between\nIt leaked.\n%s' "$rest")"
}

@test "message --fix keeps a byte order mark and CRLF" {
	printf '\xef\xbb\xbffix: stop it.\r\nIt leaked.\r\n' >message
	exits 0 commitgate message --fix message --policy conventional
	same "$(<message)" $'\xef\xbb\xbffix: stop it\r\n\r\nIt leaked.\r'
}

@test "message --fix keeps the file's encoding" {
	git config i18n.commitEncoding ISO-8859-1
	printf 'fix: \xc9teindre le caf\xe9.\n' >message
	exits 0 commitgate message --fix message --policy conventional
	same "$(<message)" $'fix: \xe9teindre le caf\xe9'
}

@test "message --fix is silent on a clean message, and adds no sign-off" {
	echo 'Add a pump' >message
	exits 0 commitgate message --fix message
	same "$out$err" ''
	exits 1 commitgate message --fix message --policy dco
	same "$(<message)" 'Add a pump'
}

@test "message --fix makes no edit that git would take for a comment" {
	git config core.commentChar +
	policy 'rules: {body-line-length: {max: 20}}'
	printf 'Add a pump\n\nIt moves litres, say +10 of them a day.\n' >message
	commitgate message --fix message || true
	same "$(git stripspace --strip-comments <message | xargs)" 'Add a pump It moves litres, say +10 of them a day.'
}

@test "message --fix makes no edits that undo each other, or that cost the pass" {
	policy 'rules: {up: {rule: title-case, style: upper-first}, down: {rule: title-case, style: lower-first}}'
	echo 'Add a pump.' >message
	exits 1 commitgate message --fix message
	policy "rules: {title-punctuation: warning, pattern: {in: title, require: '[.]\$'}}"
	exits 0 commitgate message --fix message
	same "$(<message)" 'Add a pump.'
}

@test "message --fix needs a file" {
	exits 2 commitgate message --fix - <<<'Add a pump'
	has "$err" 'needs a file'
}

@test "the hook with --fix mends what git then commits" {
	policy 'extends: conventional'
	commitgate hook install commit-msg --fix
	exits 0 git commit --allow-empty -m 'Feat: Add a pump.' -m '#7 asked for it.'
	same "$(message_of)" $'feat: add a pump\n\n#7 asked for it.'
}

@test "an untouched template aborts the commit in one line, and is not mended" {
	policy 'extends: [conventional, dco]'
	printf 'Feat: Say what.\n\n# And why\n' >"$HOME/template"
	git config commit.template "$HOME/template"
	commitgate hook install commit-msg --fix
	GIT_EDITOR=true exits 1 git commit -s --allow-empty
	same "$out$err" 'commitgate: note: Aborting commit; you did not edit the message.'
}

@test "an untouched template on git's command line is not mended either, however it is spelt" {
	policy 'extends: conventional'
	commitgate hook install commit-msg --fix
	mkdir sub
	echo 'Feat: Say what.' >sub/template
	git config alias.ci 'commit --template template'
	for words in 'commit -t template' 'commit -qttemplate' "commit --templ=$PWD/sub/template" ci; do
		read -ra words <<<"$words"
		GIT_EDITOR=true exits 1 git -C sub "${words[@]}" --allow-empty
		has "$err" 'you did not edit the message'
	done
	# shellcheck disable=SC2016
	editor 'echo "Feat: Add a pump." >"$1"'
	exits 0 git -C sub ci --allow-empty
	same "$(message_of)" 'feat: add a pump'
}

@test "an optional template counts if git uses it" {
	policy 'extends: conventional'
	commitgate hook install commit-msg --fix
	git config commit.template ":(optional)$HOME/template"
	echo 'Feat: Say what.' >message
	exits 0 commitgate message --fix message
	echo 'Feat: Say what.' >"$HOME/template"
	exits 1 env GIT_EDITOR=true sh -c 'git commit --allow-empty || exit 1'
	same "$(id HEAD)" "$(id base)"
}

@test "an empty message aborts the commit in one line" {
	policy 'extends: [conventional, dco]'
	commitgate hook install commit-msg
	GIT_EDITOR=true exits 1 git commit -s --allow-empty
	same "$out$err" 'commitgate: note: Aborting commit due to empty commit message.'
	GIT_EDITOR=true exits 1 git commit --allow-empty --allow-empty-message
}

@test "at a terminal, a refused message can be edited again" {
	commitgate hook install commit-msg
	# shellcheck disable=SC2016
	editor '[ -t 0 ] && grep -q no-wip "$1" && sed -i.old "1s/WIP: a/A/" "$1"'
	at_terminal 0 y 'git commit --allow-empty -m "WIP: add a pump" -m "#7 asked for it."'
	has "$out" 'Edit the message again?'
	same "$(message_of)" $'Add a pump\n\n#7 asked for it.'
}

@test "the message stays in its file if the user declines, or gives up in the editor" {
	commitgate hook install commit-msg
	for script in 'exit 1' ": >\"\$1\""; do
		editor "$script"
		at_terminal 1 y 'git commit --allow-empty -m "WIP: add a pump"'
		same "$(<.git/COMMIT_EDITMSG)" 'WIP: add a pump'
	done
	editor "touch $HOME/opened"
	at_terminal 1 n 'git commit --allow-empty -m "WIP: add a pump"'
	[[ ! -e $HOME/opened ]]
}

@test "nothing is asked on a terminal that a hook manager made" {
	echo WIP >message
	at_terminal 1 '' 'GIT_INDEX_FILE=.git/index commitgate message message'
	lacks "$out" 'again?'
}
