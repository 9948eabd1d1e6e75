#!/usr/bin/env bats
# The HTML page, driven in Chromium. Links to forges are read, and never followed.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"
# shellcheck source=tests/page/browser.bash
source "$TOP/tests/page/browser.bash"

setup_file() {
	browser_start
}

teardown_file() {
	browser_stop
}

# Usage: page STATUS ARGUMENT... Audits, and opens the page.
page() {
	needs_browser
	exits "$1" commitgate audit "${@:2}" --report html="$HOME/page.html"
	visit "file://$HOME/page.html"
}

# The newest commit has only a warning. Bo commits under two names.
release() {
	git remote add origin git@github.com:example/pump.git
	policy 'extends: [default, dco]'
	commit Baselined
	commitgate audit --write-baseline "$HOME/baseline" >/dev/null
	commit Waived
	policy 'extends: [default, dco]' "waivers: [{commit: $(id HEAD), reason: Agreed., approved-by: Legal}]" \
		'overrides: [{when: {title: "^Import"}, reason: Imported code., rules: {signoff: off}}]'
	commit 'Import the gasket'
	author=$BO commit 'Add the hose'
	author=$BO commit 'Add the tap'
	clock=$((clock + 100 * 86400))
	author='bo <BO@example.test>' commit 'Add the valve'
	commit "$(printf 'Long %.0s' {1..15})end$SIGNED"
}

@test "the page and its tab name the repository and the branch" {
	release
	page 1
	same "$(js 'document.title')" 'Failed: example/pump, branch main'
	has "$(texts h1)" 'example/pump, branch main'
	has "$(texts '#facts')" '.commitgate.yaml (NOT committed'
}

@test "findings open with errors, and show the offending line" {
	release
	page 1 --baseline ../baseline
	same "$(texts .state)" 'error|error|error|warning|waived|baselined'
	same "$(texts mark)" 'ng end'
}

@test "a person in the totals leads to all their rows, under any name" {
	release
	page 1 --baseline ../baseline
	same "$(texts '#totals .some:first-child tbody tr:first-child td')" $'Bo Test\nbo@example.test|3|3|3|0|0'
	click '#totals tbody a'
	same "$(texts .title)" 'Add the valve|Add the tap|Add the hose'
	same "$(js 'author.value')" bo@example.test
}

@test "with addresses hidden, a person still leads to all their rows" {
	release
	page 1 --baseline ../baseline --redact
	click '#totals tbody a'
	has "$(texts '#count')" '3 findings on 3 commits'
}

@test "each person's command, as copied, settles their findings" {
	release
	page 1 --baseline ../baseline
	click '#people .copy'
	GIT_AUTHOR_NAME='Bo Test' GIT_AUTHOR_EMAIL=bo@example.test bash -c "$(js 'getSelection().toString()')"
	gate 0 audit --baseline ../baseline
}

@test "a full id can be copied" {
	release
	page 1
	click '#findings .copy'
	same "$(js 'getSelection().toString()')" "$(id HEAD~1)"
}

@test "excuses are listed together, and their count is the header's" {
	release
	page 1 --baseline ../baseline
	same "$(texts '#counts [href="#show=excused"] b')" 2
	click '#counts [href="#show=excused"]'
	same "$(texts .state)" 'waived|baselined'
	has "$(texts '#findings')" 'Approved by Legal.'
}

@test "a commit that an override let off shows the reason" {
	release
	page 1
	has "$(texts '#totals')" 'Imported code.'
	page 1 --all
	click '#totals [href^="#override"]'
	has "$(texts '#findings tbody')" $'Import the gasket\n\nLet off by an override: Imported code.'
}

@test "the address holds the view, through Back and a new visit" {
	release
	page 1
	click '#show [value=error]'
	type_into '#search' valve
	same "$(texts .title)" 'Add the valve'
	local shared
	shared=$(js location.href)
	visit about:blank
	back
	same "$(js 'search.value + " " + show.value') $(texts .title)" 'valve error Add the valve'
	back
	same "$(js 'search.value + " " + show.value') $(count .title)" ' error 4'
	back
	same "$(js 'search.value + " " + show.value') $(count .title)" '  6'
	visit "$shared"
	same "$(texts .title)" 'Add the valve'
}

@test "an address that makes no sense breaks nothing" {
	release
	page 1
	visit "file://$HOME/page.html#page=-9&sort=constructor&rule=%3Cimg%3E&show=__proto__"
	same "$(js 'rule.value') $(count .title) $(count img)" '<img> 0 0'
}

@test "columns sort both ways" {
	release
	page 1
	click 'th[data-key=title] button'
	has "$(texts .title)" 'Add the hose|Add the tap|Add the valve|Baselined'
	click 'th[data-key=title] button'
	has "$(texts .title)" 'Baselined|Add the valve|Add the tap|Add the hose'
}

@test "the next page starts at its top, and Back returns to the place" {
	generated 200 linear
	policy 'rules: {pattern: {require: nonesuch}}'
	page 1
	click '#list > :last-child button:last-child'
	has "$(texts '#count')" 'Rows 51 to 100'
	same "$(js 'Math.round(list.getBoundingClientRect().top)')" 0
	back
	has "$(texts '#count')" 'Rows 1 to 50'
	same "$(js 'list.getBoundingClientRect().top < -1000')" true
}

@test "the chart keeps empty months, and shows its numbers" {
	release
	page 1 --baseline ../baseline
	same "$(texts '.chart tbody td:nth-child(-n + 4):not(.bars)')" '2023-11|6|2|2023-12|0|0|2024-01|0|0|2024-02|2|1'
	same "$(js '[...document.querySelectorAll(".chart tbody rect.failed")].map((r) => parseInt(r.getAttribute("width"))).join()')" 33,16
}

@test "a long history is charted by year, and a long gap is one row" {
	clock=100000000
	for _ in {1..9}; do
		commit Ancient
		clock=$((clock + 100 * 86400))
	done
	page 0
	same "$(texts '.chart tbody td:first-child')" '1973|1974|1975|1976 to 2022|2023'
	click '#months button'
	has "$(texts '.chart tbody td:first-child')" '1973-03|1973-04|'
}

@test "nothing scrolls sideways at any width, whatever the title" {
	release
	author="$(printf 'N%.0s' {1..200}) <n@example.test>" commit "$(printf 'x%.0s' {1..900})"
	page 1
	for width in 320 640 800 1280; do
		resize "$width"
		same "$(js 'document.documentElement.scrollWidth <= document.documentElement.clientWidth')" true
		same "$(js 'document.querySelector(".title").offsetWidth > 250')" true
	done
}

@test "the page follows a dark theme" {
	release
	page 1
	devtools Emulation.setEmulatedMedia '{"features": [{"name": "prefers-color-scheme", "value": "dark"}]}'
	same "$(js 'getComputedStyle(document.body).backgroundColor')" 'rgb(20, 23, 27)'
	devtools Emulation.setEmulatedMedia '{"features": []}'
}

@test "paper has every failing author, the filter, and headings on each sheet" {
	needs pdftotext
	for n in {1..30}; do author="Author $n <a$n@example.test>" commit "Change $n"; done
	page 1 --policy dco
	click '#show [value=error]'
	print_to "$HOME/page.pdf"
	for sheet in 1 2; do has "$(pdftotext -f "$sheet" -l "$sheet" "$HOME/page.pdf" -)" 'Title and finding'; done
	text=$(pdftotext "$HOME/page.pdf" -)
	has "$text" 'show: error'
	same "$(grep -o 'a[0-9]*@example.test' <<<"${text#*By author}" | sort -u | wc -l)" 30
}

@test "ids link to the commit on each forge" {
	commit Unsigned
	git remote add origin unset
	while read -r remote link; do
		git remote set-url origin "$remote"
		page 1 --policy dco
		same "$(js 'document.querySelector("#findings .id").href ?? "none"')" "${link/ID/$(id HEAD)}"
	done <<-'END'
		https://ann:secret@github.com/example/pump.git https://github.com/example/pump/commit/ID
		ssh://git@ssh.github.com:443/example/pump.git https://github.com/example/pump/commit/ID
		git@gitlab.com:example/parts/pump.git https://gitlab.com/example/parts/pump/-/commit/ID
		https://gitlab.example.test:8443/example/pump/ https://gitlab.example.test:8443/example/pump/-/commit/ID
		git@bitbucket.org:example/pump.git https://bitbucket.org/example/pump/commits/ID
		https://codeberg.org/example/pump https://codeberg.org/example/pump/commit/ID
		git@ssh.dev.azure.com:v3/example/parts/pump https://dev.azure.com/example/parts/_git/pump/commit/ID
		https://example.test/pump.git none
	END
}

@test "markup in a commit stays text" {
	commit '</script><img src=x onerror="document.title=1">'
	page 1 --policy dco
	same "$(count img) $(texts .title)" '0 </script><img src=x onerror="document.title=1">'
}

@test "several repositories share one page, and a person's findings are joined" {
	author=$BO commit 'Add the hose'
	git clone -q . ../other
	printf '%s\n' . ../other ../nonesuch >list
	page 2 --repos list --policy dco
	same "$(texts '#repositories b')" 'could not be checked|failed|failed'
	same "$(count '#people article') $(count '#people .command')" '1 2'
	click '#repositories [href="#repository=..%2Fother"]'
	same "$(texts '#findings .commit small')" ../other
}

@test "a run that did not finish shows no counts" {
	page 2 nonesuch
	has "$(texts h1)" 'Could not check'
	same "$(count '#counts li')" 0
}
