# shellcheck shell=bash
# What the end-to-end tests share. Each test starts in a new repository with one commit, `base`.
# OBJECT_FORMAT=sha256 and REF_FORMAT=reftable choose the formats of every repository.
# shellcheck disable=SC2034

bats_require_minimum_version 1.5.0

TOP=$(cd "$BATS_TEST_DIRNAME/../.." && pwd)
ANN='Ann Test <ann@example.test>'
BO='Bo Test <bo@example.test>'
GITHUB='GitHub <noreply@github.com>'
SIGNED=$'\n\n'"Signed-off-by: $ANN"

setup() {
	unset "${!GIT_@}" "${!GITHUB_@}" "${!GITLAB_@}" "${!CI_@}" "${!PRE_COMMIT_@}" COMMITGATE_BASE_POLICY XDG_CONFIG_HOME NO_COLOR
	export HOME=$BATS_TEST_TMPDIR PATH=$BUILD:$PATH GIT_CONFIG_NOSYSTEM=1
	# Without this a sanitizer's report would look like a broken policy.
	export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99
	export LSAN_OPTIONS=suppressions=$TOP/tests/cli/leaks.supp:print_suppressions=0
	printf '[user]\nname = Ann Test\nemail = ann@example.test\n[init]\ndefaultBranch = main\n' >"$HOME/.gitconfig"
	use_formats "${OBJECT_FORMAT:-sha1}" "${REF_FORMAT:-files}"
}

# For a test that needs literal SHA-1 ids, or the files in which git keeps refs. Call it first.
old_formats() {
	[[ $GIT_DEFAULT_HASH/$GIT_DEFAULT_REF_FORMAT == sha1/files ]] || use_formats sha1 files
}

# Usage: use_formats OBJECTS REFS. Starts again in a new repository.
use_formats() {
	export GIT_DEFAULT_HASH=$1 GIT_DEFAULT_REF_FORMAT=$2
	clock=
	cd "$HOME" && rm -rf work
	git init -q "$HOME/work"
	cd "$HOME/work" || return
	commit "Start the project$SIGNED"
	git branch base
	ZERO=$(id HEAD | tr 1-9a-f 0)
}

# Each commit is a minute newer than the last.
tick() {
	clock=$((${clock:-1700000000} + 60))
	export GIT_AUTHOR_DATE="$clock +0000" GIT_COMMITTER_DATE="$clock +0000"
}

# Usage: [author=WHO] [committer=WHO] commit MESSAGE [FILE...]. Changes the files, and all that is staged.
commit() {
	local message=$1 who=${committer:-$ANN} file
	shift
	tick
	for file; do
		mkdir -p "$(dirname "$file")"
		echo "$clock" >>"$file"
		git add -- "$file"
	done
	GIT_COMMITTER_NAME=${who% <*} GIT_COMMITTER_EMAIL=${who#*<} git commit -q --no-verify --allow-empty \
		--allow-empty-message --cleanup=verbatim --author "${author:-$ANN}" -F - <<<"$message"
}

merge() {
	tick
	git merge -q --no-ff --no-verify --no-edit "$@"
}

# Commits an object that git would not make. Standard input is all that follows the parent line.
raw_commit() {
	git update-ref HEAD "$({
		printf 'tree %s\nparent %s\n' "$(id 'HEAD^{tree}')" "$(id HEAD)"
		cat
	} | git hash-object -w -t commit --literally --stdin)"
}

people() {
	printf 'author %s 1800000000 +0000\ncommitter %s 1800000000 +0000\n' "$ANN" "$ANN"
}

id() {
	git rev-parse "$1"
}

policy() {
	printf '%s\n' "$@" >.commitgate.yaml
}

commit_policy() {
	policy "$@"
	git add -A
	commit "Set the policy$SIGNED"
}

# Usage: generated COUNT linear|merges. Moves into a repository with a generated history.
generated() {
	git init -q "$HOME/generated"
	cd "$HOME/generated" || return
	(set -o pipefail && "$BUILD/tests/bench/generate" "$@" | git fast-import --quiet)
}

# Usage: exits STATUS COMMAND... Leaves standard output in $out and standard error in $err.
exits() {
	local expected=$1 status=0
	shift
	"$@" >"$HOME/out" 2>"$HOME/err" || status=$?
	out=$(<"$HOME/out") err=$(<"$HOME/err")
	[[ $status == "$expected" ]] || fail "$* exited $status, not $expected" "${out:0:3000}" "${err:0:3000}"
}

# The same for commitgate with a JSON report.
gate() {
	exits "$1" commitgate "${@:2}" --format json
}

# Runs commitgate for a JSON report, with 400 MB of data and 20 seconds of processor time.
capped() (
	[[ ${SANITIZED:-} ]] || ulimit -d 400000 -t 20
	commitgate "$@" --format json
)

fail() {
	printf '%s\n' "$@" >&2
	return 1
}

same() {
	[[ $1 == "$2" ]] || fail "expected: $2" "     got: $1"
}

has() {
	[[ $1 == *"$2"* ]] || fail "expected to find: $2" "in: ${1:0:3000}"
}

lacks() {
	[[ $1 != *"$2"* ]] || fail "expected not to find: $2" "in: ${1:0:3000}"
}

# Usage: field FILTER VALUE, on the last report.
field() {
	same "$(jq -cr "$1" "$HOME/out")" "$2"
}

# The last report's findings are these, each as rule/code.
findings() {
	field '[.commits[].findings[], .findings[] | .rule + "/" + .code] | join(" ")' "$*"
}

# Usage: judged STATUS MESSAGE [FINDING...]. Commits the message and checks that commit.
judged() {
	commit "$2"
	gate "$1" check HEAD
	findings "${@:3}"
}

# Makes $HOME/remote.git the origin, with main pushed.
publish() {
	git init -q --bare "$HOME/remote.git"
	git -C "$HOME/remote.git" config uploadpack.allowFilter true
	git -C "$HOME/remote.git" config uploadpack.allowAnySHA1InWant true
	git remote add origin "$HOME/remote.git"
	git push -q -u origin main
}

# Moves into a clone of the remote, made with these flags.
enter_clone() {
	rm -rf "$HOME/clone"
	git clone -q "$@" "file://$HOME/remote.git" "$HOME/clone"
	cd "$HOME/clone" || return
}

# Usage: github EVENT PAYLOAD
github() {
	echo "$2" >"$HOME/event.json"
	export GITHUB_ACTIONS=true GITHUB_EVENT_NAME=$1 GITHUB_EVENT_PATH=$HOME/event.json
}

# Usage: pull_request BASE HEAD [TITLE [BODY]]
pull_request() {
	github pull_request "$(jq -n --arg base "$(id "$1")" --arg head "$(id "$2")" --arg title "${3:-Add a pump}" --arg body "${4:-}" \
		'{repository: {default_branch: "main"}, pull_request: {number: 7, title: $title, body: $body,
		user: {login: "annt"}, base: {sha: $base, ref: "main"}, head: {sha: $head, ref: "topic"}}}')"
}

# Usage: push_event REF BEFORE AFTER [FORCED]
push_event() {
	github push "{\"ref\": \"$1\", \"before\": \"$2\", \"after\": \"$3\", \"forced\": ${4:-false},
		\"repository\": {\"default_branch\": \"main\"}}"
}

rule_names() {
	commitgate explain --format markdown | sed -n 's/^## \([a-z-]*\)$/\1/p'
}

# Usage: cannot_run REASON. Skips the test, except under CI, where a skip would pass for a success.
cannot_run() {
	[[ ${CI:-} == true ]] || skip "$1"
	fail "$1"
}

needs() {
	command -v "$1" >/dev/null || cannot_run "needs $1"
}

# This skip stands under CI too, which runs the same test in a plain build.
needs_plain_build() {
	[[ ! ${SANITIZED:-} ]] || skip 'not in an instrumented build'
}
