#!/usr/bin/env bats
# Findings that get no edit, because the obvious one would change what the message says.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

# Usage: fixable true|false MESSAGE. The message has one finding.
fixable() {
	gate 1 message - <<<"$2"
	field '[.commits[].findings[] | .fixable // false]' "[$1]"
}

@test "no blank line is put into a wrapped title" {
	policy 'rules: {blank-line: }'
	fixable false $'Stop the pump from draining the tank when it is\nempty'
	has "$out" 'Make the title one whole line'
	fixable true $'Stop the pump from draining the tank when empty\nThe seal wears.'
	fixable true $'Stop the pump from draining the tank when empty\n- the seal wears'
	fixable true $'Stop the pump\nthe seal wears'
}

@test "punctuation that may be part of a name stays" {
	policy 'rules: {title-punctuation: }'
	for title in 'Remove dbg!' 'Accept main..' 'Pass args...' 'Drop std::'; do fixable false "$title"; done
	fixable true 'Explain pump.c.'
}

@test "a compiler's output and a sign-off are never wrapped or joined" {
	local docker="Docker-DCO-1.1-Signed-off-by: $ANN (github: ann)"
	policy 'rules: {body-line-length: {max: 50, exempt: []}}'
	fixable false $'a\n\npump.c:12:3: warning: this value is never read by the pump'
	fixable false $'a\n\n'"$docker"
	fixable true $'a\n\nThe compiler now has this to say about the old pump\npump.c(12): warning: unused value'
	field '.commits[0].findings[0].edit.text | contains("warning")' false
	policy 'rules: {body-line-length: {max: 50}}'
	gate 0 message - <<<$'a\n\n'"$docker"
}

@test "a repeated bullet stays in a list that someone wrote" {
	policy 'rules: {squash-message: }'
	fixable false $'a\n\nLinux:\n\n* build\n\nmacOS:\n\n* build\n\nWindows:\n\n* build'
	fixable false $'a\n\n$ pump -v\n* retrying\n* retrying\n* retrying'
	fixable true $'a\n\n* build\n\n* build\n\n* build'
}

@test "a trailer in a block of code is neither misplaced nor moved" {
	local message=$'a\n\n```\nAcked-by: '"$BO"$'\n```\n\nThat is how it looks.'
	policy 'rules: {trailers: {placement: true}}'
	gate 0 message - <<<"$message"
	policy 'rules: {trailers: {required: Acked-by}}'
	fixable false "$message"
}

@test "another word is not respelt as a known key" {
	policy 'rules: {trailers: }'
	for key in Unsigned-off-by AI-authored-by Asked-by; do gate 0 message - <<<$'a\n\n'"$key: $ANN"; done
	fixable true $'a\n\n'"Signd-of-by: $ANN"
}
