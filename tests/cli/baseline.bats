#!/usr/bin/env bats
# Writing a baseline loses nothing that was in it.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

@test "writing a baseline again keeps its comments" {
	commit One
	commit Two
	one=$(id HEAD~1) two=$(id HEAD)
	printf '%s\r\n' '# Ours.' 'commitgate-baseline 1' '# Ask before adding.' "$one signoff missing # Agreed." \
		'# Fixed since.' "$one no-wip wip # Was a draft." '# The end.' >known
	commitgate audit --policy dco --write-baseline known
	for line in '# Ours.' '# Ask before adding.' "$one signoff missing # Agreed." '# Fixed since.' '# Was a draft.' "$two signoff missing" '# The end.'; do
		grep -qxF "$line" known || fail "lost: $line"
	done
	lacks "$(<known)" no-wip
	before=$(<known)
	commitgate audit --policy dco --write-baseline known
	same "$(<known)" "$before"
	gate 0 audit --policy dco --baseline known
}

@test "writers of one baseline take turns" {
	for n in {1..12}; do commit "Number $n"; done
	for n in {0..11}; do commitgate check -q "HEAD~$n" --policy dco --write-baseline known & done
	wait
	gate 0 audit --policy dco --baseline known
	field .summary.waived 12
}
