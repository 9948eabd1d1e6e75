#!/usr/bin/env bats
# One audit of several repositories: a list, or submodules.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"
# shellcheck source=tests/cli/audit.bash
source "$BATS_TEST_DIRNAME/audit.bash"

@test "a list gives one verdict, and a whole report for each repository" {
	product
	gate 1 audit --repos list --policy dco
	field '[.result, .summary.commits, .summary.failed, (.repositories[] | .repository.path, .result, .range.description)]' \
		'["fail",4,2,"pump","fail","v1..HEAD","the tank","fail","HEAD","hose","pass","HEAD"]'
	field '[.totals.author[] | .name, .failed]' '["Bo Test",2,"Ann Test",0]'
	field '[.inputs[].path]' '["list"]'
	jq '.repositories[0] | del(.repository.path)' "$HOME/out" >part
	gate 1 -C pump audit v1..HEAD --policy dco
	same "$(jq . "$HOME/out")" "$(<part)"
}

@test "each repository is judged by its own policy" {
	product
	(cd pump && policy 'extends: dco')
	gate 1 audit --repos list
	field '[.repositories[].result]' '["fail","pass","pass"]'
}

@test "a repository that cannot be read is exit 2, and the rest are reported in every format" {
	product
	mkdir pump/inside
	printf '%s\n' nonesuch pump/inside 'hose v9' >>list
	gate 2 audit --repos list --policy dco
	field '[.result, .summary.failed, .repositories[].error.code]' '["error",2,null,null,null,"no-repository","no-repository","unknown-revision"]'
	has "$err" 'pump/inside: '
	for format in text github markdown junit sarif csv html in-toto; do
		exits 2 commitgate audit --repos list --policy dco --format "$format" --report "$format=$format"
		for text in 'Add the pump' 'Add the tank' v9; do has "$out" "$text"; done
	done
	xmllint --noout junit
	same "$(jq -c '.runs[0] | [.tool.driver.rules[].id, (.results | length)]' sarif)" '["signoff",2]'
	same "$(grep -c '^### Bo Test.*2 errors' markdown)" 1
}

@test "the reports do not depend on the number of threads" {
	product
	for _ in {1..5}; do cat list; done >long
	for jobs in 1 7; do
		exits 1 commitgate audit --repos long --policy dco --jobs $jobs --all \
			--report json=$jobs.json --report markdown=$jobs.markdown --report html=$jobs.html
	done
	for format in json markdown html; do cmp 1.$format 7.$format; done
}

@test "a list may be saved with CRLF, a BOM, comments and stray spaces" {
	product
	printf '\xef\xbb\xbf# The product\r\n\r\n  pump\tv1..HEAD  # the server\r\n'\''the tank'\'' \r\nhose' >list
	gate 1 audit --repos - --policy dco <list
	field '[.summary.commits, .repositories[].repository.path]' '[4,"pump","the tank","hose"]'
}

@test "a list that is empty or malformed is refused" {
	for text in '' '# nothing' '"open' "''" 'p\0u\0m\0p\0'; do
		printf '%b' "$text" >list
		gate 2 audit --repos list
		field .error.code usage
	done
	echo . >list
	gate 2 audit --repos list HEAD
	gate 2 audit --repos list --write-baseline baseline
}

@test "--author and --fail-on-empty look at the whole list" {
	product
	echo 'hose HEAD..HEAD' >>list
	gate 1 audit --repos list --policy dco --author bo@example.test --fail-on-empty
	field '[.repositories[].summary.commits]' '[1,1,0,0]'
	gate 2 audit --repos list --author nobody@example.test
	echo 'hose HEAD..HEAD' >list
	gate 2 audit --repos list --fail-on-empty
}

@test "a waiver in a shared policy is not unused for being another repository's" {
	product
	printf 'extends: dco\nwaivers: [{commit: %s, reason: Agreed.}]\n' "$(git -C pump rev-parse HEAD)" >shared.yaml
	gate 1 audit --repos list --policy shared.yaml
	field '[.summary.waived, .summary.warnings]' '[1,0]'
}

@test "submodules are audited across the move of their pins, under the superproject's policy" {
	superproject
	gate 1 audit v1..HEAD --recurse-submodules
	field '[.repositories[] | .repository.path, .summary.commits, .result]' '[".",1,"pass","lib/pump",1,"fail"]'
	field '.repositories[1].commits[].title' 'Add the pump'
	gate 0 audit v1..HEAD
}

@test "a submodule's own policy wins over the superproject's" {
	superproject
	(cd lib/pump && policy 'extends: default')
	gate 0 audit v1..HEAD --recurse-submodules
}

@test "a bare superproject reads its submodules from modules/, and needs a policy named" {
	superproject
	git clone -q --bare . ../bare.git
	git clone -q --bare ../pump ../bare.git/modules/lib/pump
	cd ../bare.git
	gate 2 audit v1..HEAD --recurse-submodules
	has "$err" 'Name one for all'
	gate 1 audit v1..HEAD --recurse-submodules --policy dco
}

@test "a new submodule brings all its history, and so do those inside it" {
	superproject
	git init -q ../outer
	(cd ../outer && git submodule -q add ../work inner && commit "Add inner$SIGNED")
	cd ../outer
	git submodule -q update --init --recursive
	gate 1 audit --recurse-submodules --policy dco
	field '[.repositories[] | .repository.path, .summary.commits]' '[".",1,"inner",3,"inner/lib/pump",2]'
}

@test "a pin that did not move needs no checkout, and one that did is exit 2 without it" {
	superproject
	commit "Leave the pin alone$SIGNED"
	git clone -q . ../clone
	cd ../clone
	gate 0 audit HEAD~1..HEAD --recurse-submodules
	gate 2 audit v1..HEAD --recurse-submodules
	field '[.repositories[] | .error.code]' '[null,"missing-submodule"]'
}

@test "a submodule that moved to another path starts from its old pin" {
	superproject
	git mv lib/pump pump
	commit "Move the pump$SIGNED"
	gate 1 audit v1..HEAD --recurse-submodules
	field '.repositories[1] | [.repository.path, .summary.commits]' '["pump",1]'
}

@test "with --since, a pin brings commits that are older than the date" {
	superproject
	git reset -q --soft HEAD~1
	clock=1800000000
	commit "Move the pin$SIGNED"
	gate 1 audit --since 2027-01-01 --recurse-submodules
	field '[.repositories[].summary.commits]' '[1,1]'
	gate 0 audit --since 2030-01-01 --recurse-submodules
}

@test "a report too large to keep in memory is the same, and leaves no file behind" {
	generated 4000 linear
	policy 'rules: {pattern: {require: nonesuch}}'
	printf '%s\n' . . . >list
	mkdir "$HOME/temporary"
	TMPDIR=$HOME/temporary exits 1 commitgate audit --repos list --jobs 1 --quiet --report json=spilled
	same "$(ls "$HOME/temporary")" ''
	TMPDIR=$HOME/nonesuch exits 1 commitgate audit --repos list --jobs 1 --quiet --report json=kept
	cmp spilled kept
	same "$(jq -c '[.repositories[].commits | length]' kept)" '[4000,4000,4000]'
}
