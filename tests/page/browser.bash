# shellcheck shell=bash
# Drives one headless Chromium through WebDriver. It can look up no host, so it reaches only files.

# Usage: webdriver PATH JSON. Prints the value of the answer.
webdriver() {
	local answer
	answer=$(curl -sS --noproxy '*' --max-time 120 --data "$2" "$SESSION$1")
	[[ $answer != '{"value":{"error"'* ]] || fail "$1: ${answer:0:500}" || return
	jq -r .value <<<"$answer"
}

browser_start() {
	local log=$BATS_FILE_TMPDIR/driver.log port flags=(--headless --disable-gpu --no-first-run
		--disable-background-networking --disable-component-update --disable-sync --no-proxy-server
		'--host-resolver-rules=MAP * ~NOTFOUND')
	[[ ! ${SANITIZED:-} ]] && command -v chromedriver >/dev/null || return 0
	[[ $EUID != 0 ]] || flags+=(--no-sandbox)
	HOME=$BATS_FILE_TMPDIR chromedriver --port=0 >"$log" 2>&1 3>&- &
	export DRIVER=$!
	until port=$(grep -o 'successfully on port [0-9]*' "$log"); do
		kill -0 "$DRIVER" && sleep 0.1
	done
	SESSION=http://127.0.0.1:${port##* }/session
	SESSION+=/$(webdriver '' "$(printf '%s\n' "${flags[@]}" | jq -Rn \
		'{capabilities: {alwaysMatch: {"goog:chromeOptions": {args: [inputs]}}}}')" | jq -r .sessionId)
	export SESSION
}

browser_stop() {
	[[ ${DRIVER:-} ]] || return 0
	curl -sS --noproxy '*' -X DELETE "$SESSION" >/dev/null
	kill "$DRIVER"
}

needs_browser() {
	needs_plain_build
	needs chromedriver
	resize 1280
}

# Usage: devtools METHOD PARAMETERS
devtools() {
	webdriver /goog/cdp/execute "{\"cmd\": \"$1\", \"params\": $2}" >"$HOME/devtools.json"
}

resize() {
	devtools Emulation.setDeviceMetricsOverride "{\"width\": $1, \"height\": 800, \"deviceScaleFactor\": 1, \"mobile\": false}"
}

print_to() {
	devtools Page.printToPDF '{}'
	jq -r .data "$HOME/devtools.json" | base64 -d >"$1"
}

# Loads the address afresh, even if only its fragment is new.
visit() {
	[[ $1 == about:blank ]] || visit about:blank
	webdriver /url "$(jq -n --arg url "$1" '{$url}')" >/dev/null
}

back() {
	webdriver /back '{}' >/dev/null
}

# Usage: js EXPRESSION [ARGUMENT]. Prints its value, once the page has drawn a frame.
js() {
	webdriver /execute/async "$(jq -n --arg script "const [argument, done] = arguments;
		requestAnimationFrame(() => setTimeout(() => done($1)))" --arg argument "${2:-}" '{$script, args: [$argument]}')"
}

# What a reader sees in each element that matches a selector.
texts() {
	js '[...document.querySelectorAll(argument)].map((node) => node.innerText).join("|")' "$1"
}

count() {
	js 'document.querySelectorAll(argument).length' "$1"
}

find_element() {
	webdriver /element "$(jq -n --arg value "$1" '{using: "css selector", $value}')" | jq -r '.[]'
}

click() {
	webdriver "/element/$(find_element "$1")/click" '{}' >/dev/null
}

type_into() {
	webdriver "/element/$(find_element "$1")/value" "$(jq -n --arg text "$2" '{$text}')" >/dev/null
}
