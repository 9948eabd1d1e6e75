#!/usr/bin/env bats
# Which commits the arguments select, and which are selected without any.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

# A merged topic tagged v1, and one commit that is not pushed.
merged_history() {
	git checkout -q -b topic
	commit 'One'
	commit 'Two'
	git tag -a -m v1 v1
	git checkout -q main
	commit 'Three'
	merge topic
	commit 'Four'
	publish
	commit 'Five'
}

@test "revisions mean what they do in git" {
	merged_history
	for spelling in base..main v1.. 'main~3...topic' 'main ^topic' 'HEAD~2^!' 'HEAD~2^-' 'HEAD~2^-2' '@{u}..@' \
		'@{push}..' 'v1^{}..main^{commit}' 'HEAD~2^2..' "$(git rev-parse --short base).." 'main@{1}..' 'HEAD~2^@ ^base' ':/Three ^base'; do
		read -ra revisions <<<"$spelling"
		gate 0 check --all "${revisions[@]}"
		field '.commits[].id' "$(git rev-list "${revisions[@]}")"
	done
}

@test "rarer spellings mean what they do in git" {
	merged_history
	commit 'Wait..what'
	commit 'Up~1'
	git fetch -q origin main
	git config remote.pushDefault origin
	git config remote.origin.push refs/heads/main:refs/heads/queue
	git update-ref refs/remotes/origin/queue topic
	git tag same topic
	git branch same main~1
	git checkout -q topic
	git checkout -q main
	for spelling in ':/Three..main' ':/Wait..what ^base' ':/Up~1 ^base' '@{U}..' 'main@{PUSH}..' 'v1^{object}..' 'v1^{tag}..' \
		'@{-1}..' 'HEAD^{/Three}~1..' 'HEAD^{/Wait..w} ^base' "$(git describe HEAD~1).." 'FETCH_HEAD..' 'same..' 'heads/same..' \
		'origin/main..' 'HEAD ^HEAD~4^@' 'HEAD ^HEAD~4^!' '...topic' 'HEAD^0~~^^-1' 'main@{now} ^base' "$(id v1).."; do
		read -ra revisions <<<"$spelling"
		gate 0 audit --all "${revisions[@]}"
		field '.commits[].id' "$(git rev-list "${revisions[@]}")"
	done
}

@test "a revision runs no program that the repository names" {
	commit One file
	git config core.fsmonitor "touch $HOME/ran #"
	gate 2 check :file
	[[ ! -e $HOME/ran ]]
}

@test "a symmetric difference with 10,000 merge bases is quick" {
	awk -v who="$ANN" 'function start(ref, mark) {
			printf "commit refs/heads/%s\nmark :%d\ncommitter %s %d +0000\ndata 6\nChange\n", ref, mark, who, 1800000000 + mark
		}
		BEGIN {
			for (n = 1; n <= 10000; n++) { start("one", n); print "from refs/heads/base^0" }
			for (side = 1; side <= 2; side++) {
				start("side" side, 10000 + side)
				for (n = 1; n <= 10000; n++) print (n == 1 ? "from :" : "merge :") n
			}
		}' | git fast-import --quiet
	exits 0 capped audit side1...side2
	field '[.summary.commits, (.range.exclude | length)]' '[2,10000]'
}

@test "--first-parent means what it does in git" {
	merged_history
	gate 0 audit --all --first-parent
	field '.commits[].id' "$(git rev-list --first-parent HEAD)"
}

@test "a bare revision is one commit to check and a history to audit, the root included" {
	gate 0 check HEAD
	field .summary.commits 1
	gate 0 audit
	field .summary.commits 1
	commit 'One'
	commit 'Two'
	gate 0 check HEAD
	field .summary.commits 1
	gate 0 check HEAD HEAD~1
	field .summary.commits 2
	gate 0 audit HEAD
	field .summary.commits 3
}

@test "an empty range passes and says so, unless that is to fail" {
	exits 0 commitgate check HEAD..HEAD
	has "$out" '0 commits'
	gate 2 check HEAD..HEAD --fail-on-empty
	field .error.code empty-range
}

@test "revisions that name nothing are errors" {
	for revision in nonesuch nonesuch..HEAD HEAD~9 '^HEAD' '..' '' 'HEAD^{tree}' "$ZERO"; do
		gate 2 check "$revision"
		field .result error
	done
	git checkout -q --orphan empty
	gate 2 audit
	has "$err" 'no commits yet'
}

@test "a commit on the base branch is not blamed on the topic" {
	git checkout -q -b topic
	commit "fix: a$SIGNED"
	git checkout -q main
	commit oops
	gate 0 check main..topic --policy dco
	field .summary.commits 1
}

@test "every one of 300 commits is judged" {
	for n in {1..300}; do
		printf 'commit refs/heads/topic\ncommitter %s %d +0000\ndata <<END\nChange %d%s\nEND\n' "$ANN" $((1800000000 + n)) "$n" "$( ((n == 280)) || echo "$SIGNED")"
		((n > 1)) || echo "from $(id base)"
	done | git fast-import --quiet
	gate 1 check base..topic --policy dco
	field '[.summary.commits, .commits[].title]' '[300,"Change 280"]'
}

@test "with no revisions, a topic is checked against the default branch" {
	publish
	git update-ref refs/remotes/origin/trunk main
	git update-ref -d refs/remotes/origin/main
	git checkout -q --detach
	git branch -q -D main
	commit One
	commit Two
	commit Three
	policy 'rules: {max-commits: {max: 3}}'
	gate 0 check
	field '[.summary.commits, .range.chosen_by]' '[3,"default-branch"]'
	commit Four
	gate 1 check
	findings max-commits/too-many
	gate 0 audit
}

@test "with no revisions, the default branch has its unpushed commits checked" {
	policy 'rules: {max-commits: {max: 0}}'
	gate 0 check
	field .summary.commits 1
	publish
	commit One
	commit Two
	gate 0 check
	field '[.summary.commits, .range.chosen_by]' '[2,"unpushed"]'
}

@test "a clone with no sign of a default branch is an error" {
	publish
	git push -q origin main:topic
	enter_clone --single-branch --branch topic
	git update-ref -d --no-deref refs/remotes/origin/HEAD
	gate 2 check
	field .error.code no-range
}
