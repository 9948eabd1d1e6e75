#!/usr/bin/env bats
# A merge's own changes: what counts as one, and which rules see them.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

# Usage: save. Commits all that is in the work tree, signed off.
save() {
	git add -A
	commit "Change things$SIGNED"
}

# Usage: edit FILE LINE. Changes one line of a file made by `project`.
edit() {
	sed -i "$2s/\$/ at $clock/" "$1"
}

# Usage: project [RULE]. Commits files and a policy, and starts `topic` there.
project() {
	policy 'extends: [default, dco]' "rules: {${1:-changed-files: {forbidden: ['*.pem', 'deploy/**']\}}}"
	mkdir deploy src docs
	seq -f 'pump %g' 30 >src/pump.c
	seq -f 'valve %g' 30 >src/valve.c
	seq -f 'host %g' 30 >deploy/hosts
	seq -f 'page %g' 30 >docs/pump.md
	save
	git branch topic
}

# Usage: diverge ON_MAIN ON_TOPIC. Commits what each command does, and ends on `topic`.
diverge() {
	git checkout -q main
	eval "$1"
	save
	git checkout -q topic
	eval "$2"
	save
}

# Usage: merge_and COMMAND [BRANCH...]. Merges main, or the branches, with a change by hand and no sign-off.
merge_and() {
	local command=$1
	shift
	git merge -q --no-ff --no-commit "${@:-main}" >/dev/null 2>&1 || true
	eval "$command"
	git add -A
	commit 'Merge main'
}

is_exempt() {
	gate 0 check --all HEAD
	field '.commits[0] | [.kind, .status]' '["merge","exempt"]'
}

# Usage: has_own_changes PATHS, as the finding puts them.
has_own_changes() {
	gate 1 check HEAD
	findings signoff/missing
	has "$(jq -r '.commits[0].findings[0].message' <<<"$out")" "the merge has its own changes, to $1:"
}

@test "a merge that adds a file needs a sign-off, and passes with one" {
	project
	diverge 'edit src/pump.c 1' 'edit src/valve.c 1'
	merge_and 'echo new >src/new.c'
	has_own_changes src/new.c
	gate 1 audit 'HEAD^!'
	git commit -q --amend --signoff --no-edit
	gate 0 check --all HEAD
	field '.commits[0].status' passed
}

@test "edits, deletions and modes are own changes too" {
	project
	diverge 'edit src/pump.c 1' 'edit src/pump.c 30'
	merge_and 'edit src/pump.c 15; rm src/valve.c; chmod +x docs/pump.md'
	has_own_changes 'docs/pump.md and 2 more'
}

@test "a clean merge is exempt, and writes nothing to the repository" {
	project
	diverge 'edit deploy/hosts 1' 'edit deploy/hosts 30; chmod +x deploy/hosts'
	merge main
	before=$(git count-objects -v)
	is_exempt
	same "$(git count-objects -v)" "$before"
}

@test "long files merge alike wherever the two sides changed them" {
	project
	seq -f 'line %g of a long file' 400 >src/long.c
	save
	git tag start
	for lines in '200 300' '200 202' '100,+1 1' '400 50' '100~200 200' '100~200 150~200'; do
		git checkout -q --detach
		git branch -f main start
		git branch -f topic start
		diverge "edit src/long.c ${lines% *}" "edit src/long.c ${lines#* }"
		merge main
		is_exempt
		git reset -q --hard HEAD^
		merge_and 'edit src/long.c 390'
		has_own_changes src/long.c
	done
}

@test "resolving a conflict needs no sign-off, but another change beside it does" {
	project
	diverge 'edit src/pump.c 1' 'edit src/pump.c 1'
	merge_and 'echo resolved >src/pump.c'
	is_exempt
	git reset -q --hard HEAD^
	merge_and 'echo resolved >src/pump.c; edit src/valve.c 1'
	has_own_changes src/valve.c
}

@test "merging with -s ours cannot hide a rollback" {
	project
	diverge 'edit deploy/hosts 1' 'edit src/pump.c 1'
	merge -s ours main
	gate 1 check HEAD
	findings signoff/missing changed-files/forbidden
	has "$out" 'the merge itself changes deploy/hosts'
}

@test "path rules see a conflict, even if one parent's file was kept" {
	project
	diverge 'edit deploy/hosts 1' 'edit deploy/hosts 1'
	merge -X ours main
	gate 1 check HEAD
	findings changed-files/forbidden
}

@test "a change follows its renamed file, and dropping it is seen there" {
	project
	diverge 'edit src/pump.c 1' 'git mv src/pump.c src/motor.c; edit src/motor.c 30'
	merge main
	is_exempt
	git reset -q --hard HEAD^
	merge -s ours main
	has_own_changes src/motor.c
}

@test "a change may follow its file to any one of several equal copies" {
	project
	diverge 'mkdir a b c; cp src/pump.c a; cp src/pump.c b; mv src/pump.c c' 'edit src/pump.c 1'
	git tag edited
	for name in a b c; do
		merge_and "git checkout -q main -- a b c; git show edited:src/pump.c >$name/pump.c"
		is_exempt
		git reset -q --hard edited
	done
	merge_and 'git checkout -q main -- a b c; git show edited:src/pump.c | tee a/pump.c >b/pump.c'
	has_own_changes b/pump.c
}

@test "a file that one side renamed and the other deleted is a conflict" {
	project
	diverge 'git mv src/pump.c src/motor.c' 'rm src/pump.c'
	merge_and 'rm src/motor.c'
	is_exempt
}

@test "a new file may follow its renamed directory, or stay behind" {
	project
	diverge 'git mv src lib' 'echo new >src/new.c'
	git config merge.directoryRenames true
	merge main
	[[ -f lib/new.c ]]
	is_exempt
	git reset -q --hard HEAD^
	git config merge.directoryRenames false
	merge main
	is_exempt
}

@test "a file against a directory of the same name is a conflict" {
	project
	diverge 'echo file >tools' 'mkdir tools; echo inner >tools/x'
	merge_and 'rm -r tools*; echo file >tools'
	is_exempt
}

@test "a criss-cross is merged from both of its bases" {
	project
	diverge 'edit src/pump.c 1' 'edit src/pump.c 30'
	merge main
	git checkout -q main
	merge topic^
	diverge 'edit src/pump.c 1' 'edit src/pump.c 30'
	same "$(git merge-base --all main topic | wc -l)" 2
	merge main
	is_exempt
	git reset -q --hard HEAD^
	merge -s ours main
	has_own_changes src/pump.c
}

@test "an octopus is exempt unless it has own changes" {
	project
	git checkout -q -b third
	edit src/pump.c 15
	save
	diverge 'edit src/pump.c 1' 'edit src/pump.c 30'
	merge main third
	is_exempt
	git reset -q --hard HEAD^
	merge_and 'edit src/pump.c 8' main third
	has_own_changes src/pump.c
}

@test "unrelated histories merge from nothing" {
	project
	git switch -q --orphan other
	commit "Start another$SIGNED" other.c
	git checkout -q main
	merge --allow-unrelated-histories other
	is_exempt
}

@test "binary files, links and submodules that both sides changed are conflicts" {
	project
	pin() { git update-index --add --cacheinfo "160000,$(id "$1"),module"; }
	logo() { printf '\0\n' | cat - src/pump.c >logo.png; }
	mkdir module
	logo
	ln -s a link
	pin base
	save
	git branch -f topic
	diverge 'edit logo.png 3; ln -sf b link; pin topic' 'edit logo.png 30; ln -sf c link; pin main'
	merge_and 'logo; ln -sf d link; pin HEAD'
	is_exempt
}

@test "the union driver makes no conflict" {
	project
	echo 'hosts merge=union' >deploy/.gitattributes
	save
	git branch -f topic
	diverge 'echo one >>deploy/hosts' 'echo two >>deploy/hosts'
	merge main
	is_exempt
}

@test "a file that git does not merge as text has no automatic merge" {
	project
	git config merge.keep.driver true
	printf '%s\r\n' '# Generated' '[attr]kept merge=keep' '*.c -merge' '"src/valve.c" kept' '*.md binary' '*.md merge' >.gitattributes
	save
	git branch -f topic
	diverge 'edit src/pump.c 1; edit src/valve.c 1; edit docs/pump.md 1' 'edit src/pump.c 30; edit src/valve.c 30; edit docs/pump.md 30'
	merge_and 'echo again >src/pump.c; edit docs/pump.md 15'
	has_own_changes docs/pump.md
}

@test "a merge cannot excuse itself by its own .gitattributes" {
	project
	diverge 'edit src/pump.c 1' 'edit src/pump.c 30'
	merge_and 'edit src/pump.c 15; echo "* -merge" >.gitattributes'
	has_own_changes '.gitattributes and 1 more'
}

@test "any rule takes merges: true, false or own-changes" {
	project
	diverge 'edit src/pump.c 1' 'edit src/valve.c 1'
	merge main
	git tag clean
	git reset -q --hard HEAD^
	merge_and 'echo new >src/new.c'
	policy 'rules: {signoff: {merges: true}}'
	gate 1 check clean
	policy 'rules: {signoff: {merges: no}}'
	gate 0 check HEAD
	policy 'rules: {no-merge: {merges: own-changes}, title-length: {max: 5, merges: own-changes}}'
	gate 0 check clean
	gate 1 check HEAD
	findings no-merge/merge title-length/too-long
	gate 0 check --policy dco-app HEAD
	gate 0 check --policy default HEAD
}

@test "skip-ci sees what a merge brings in, and what it undoes" {
	project "skip-ci: {paths: 'docs/**'}, signoff: off"
	diverge 'edit src/pump.c 1' 'edit docs/pump.md 1'
	for strategy in ort ours; do
		merge -s "$strategy" -m 'Merge main [skip ci]' main
		gate 1 check HEAD
		has "$out" 'changes src/pump.c'
		git reset -q --hard HEAD^
	done
}

@test "an override by paths goes by a merge's own changes" {
	project
	diverge 'edit src/pump.c 1' 'edit src/valve.c 1'
	merge_and 'edit docs/pump.md 1'
	git tag docs
	git reset -q --hard HEAD^
	merge_and 'edit docs/pump.md 1; git checkout HEAD src/pump.c'
	policy 'extends: dco' "overrides: [{when: {paths: 'docs/**'}, rules: {signoff: off}}]"
	gate 0 check docs
	has_own_changes 'docs/pump.md and 1 more'
}

@test "commit-msg leaves a merge's own changes to the push" {
	project
	diverge 'edit src/pump.c 1' 'edit src/valve.c 1'
	exits 0 commitgate hook install commit-msg
	git merge -q --no-commit main
	echo new >src/new.c
	git add -A
	exits 0 git commit --no-edit
	has_own_changes src/new.c
}

@test "a shallow clone without the base is exit 2, but only if the verdict depends on it" {
	project
	diverge 'edit deploy/hosts 1' 'edit src/valve.c 1'
	merge main
	publish
	git push -q origin topic
	enter_clone --depth 2 --branch topic
	gate 2 check HEAD
	field .error.code incomplete-history
	gate 0 check --policy default HEAD
	git commit -q --amend --signoff --no-edit
	gate 0 check --policy dco HEAD
	gate 2 check HEAD
	policy "rules: {changed-files: {forbidden: '*.pem'}}"
	gate 0 check HEAD
}

@test "a shallow clone that has the base is enough" {
	git checkout -q -b old
	commit "Add old work$SIGNED" old.c
	commit "Add more old work$SIGNED" old.c
	commit "Finish old work$SIGNED" old.c
	git checkout -q main
	project
	diverge 'merge old' 'edit src/valve.c 1'
	merge main
	publish
	git push -q origin topic
	enter_clone --depth 4 --branch topic
	exits 128 git cat-file -e "$(git -C "$HOME/work" rev-parse old^)^{commit}"
	is_exempt
}

@test "a partial clone needs only the files that both sides changed" {
	project
	diverge 'edit src/pump.c 1' 'edit src/valve.c 1'
	merge main
	diverge 'edit src/pump.c 1' 'edit src/pump.c 30'
	merge_and 'echo new >src/new.c'
	git tag own
	git reset -q --hard HEAD^
	merge main
	publish
	git push -q origin topic own
	enter_clone --filter=blob:none --branch topic
	gate 0 check HEAD~2
	gate 1 check own
	gate 2 check HEAD
	field .error.code object-not-fetched
	policy "rules: {changed-files: {forbidden: 'deploy/**'}}"
	gate 0 check HEAD
}

@test "a partial clone needs no file that git would not merge as text" {
	project
	echo '*.c -merge' >.gitattributes
	save
	git branch -f topic
	diverge 'edit src/pump.c 1' 'edit src/pump.c 30'
	merge_and 'echo again >src/pump.c'
	publish
	git push -q origin topic
	enter_clone --filter=blob:none --branch topic
	is_exempt
}

# Usage: raw_tree MODE NAME ID... Writes a tree that git would not make.
raw_tree() {
	while (($#)); do
		printf '%s %s\0' "$1" "$2"
		for ((i = 0; i < ${#3}; i += 2)); do
			printf '%b' "\\x${3:i:2}"
		done
		shift 3
	done | git hash-object -w -t tree --literally --stdin
}

@test "modes are read as git reads them" {
	policy "rules: {changed-files: {forbidden: '*.pem'}}"
	blob=$(git hash-object -w --stdin <<<key)
	keys=$(raw_tree 100644 key.pem "$blob")
	for mode in 40755 040000 0040001; do
		gate 1 check "$(git commit-tree -p HEAD -m 'Add keys' "$(raw_tree "$mode" keys "$keys")")"
		has "$out" keys/key.pem
	done
	parent=$(git commit-tree -m 'Add a key' "$(raw_tree 100664 key.pem "$blob")")
	gate 0 check "$(git commit-tree -p "$parent" -m 'Change nothing' "$keys")"
	gate 2 check "$(git commit-tree -p HEAD -m 'Add keys' "$(raw_tree 4000x keys "$keys")")"
	field .error.code unreadable-object
}

# Usage: doubled TREE. A tree of 41 levels, each of which holds the next twice.
doubled() {
	local tree=$1
	for _ in {1..41}; do
		tree=$(printf '040000 tree %s\t%s\n' "$tree" a "$tree" b | git mktree)
	done
	echo "$tree"
}

@test "trees that double at each level are refused, in a commit and in a merge" {
	policy "rules: {changed-files: {forbidden: '*.pem'}}"
	commit 'One' one
	one=$(git commit-tree -p base -m One "$(doubled "$(id 'HEAD^{tree}')")")
	commit 'Two' two
	two=$(git commit-tree -p base -m Two "$(doubled "$(id 'HEAD^{tree}')")")
	exits 2 capped check "$one"
	field .error.code too-large
	exits 2 capped check --policy dco "$(git commit-tree -p "$one" -p "$two" -m Merge 'HEAD^{tree}')"
	field .error.code too-large
}

@test "a merge of too many parents is refused where its changes matter" {
	{
		for i in {1..257}; do
			printf 'commit refs/heads/many\nmark :%d\ncommitter %s %d +0000\ndata 0\nfrom %s\n' "$i" "$ANN" "$i" refs/heads/base
		done
		printf 'commit refs/heads/many\ncommitter %s 300 +0000\ndata 5\nMerge\n' "$ANN"
		printf 'merge :%d\n' {1..256}
	} | git fast-import --quiet
	gate 2 check --policy dco many
	field .error.code too-large
	gate 0 check --policy default many
}

# Usage: crosswise WIDTH ROUNDS. In each round, every branch merges all the others and changes its own file.
crosswise() {
	awk -v width="$1" -v rounds="$2" -v who="$ANN" 'BEGIN {
		for (round = 0; round <= rounds; round++)
			for (i = 0; i < width; i++) {
				printf "commit refs/heads/side%d\nmark :%d\n", i, round * width + i + 1
				printf "committer %s %d +0000\ndata 5\nMerge\n", who, 2000000000 + round
				if (!round)
					print "from refs/heads/base"
				for (k = 0; round && k < width; k++) {
					if (k != i)
						printf "merge :%d\n", (round - 1) * width + k + 1
				}
				for (k = 0; k < width; k++) {
					if (round || k == i)
						printf "M 100644 inline file%d\ndata <<END\n%d\nEND\n", k, k == i ? round : round - 1
				}
			}
	}' | git fast-import --quiet
}

@test "bases that have several bases in turn are all merged" {
	crosswise 3 150
	gate 1 check --policy dco 'side0^!'
	has "$out" 'the merge has its own changes, to file0:'
}

@test "past the limit of merged bases, a merge is refused" {
	crosswise 2 1002
	gate 1 check --policy dco 'side0^^!'
	has "$out" 'the merge has its own changes, to file0:'
	gate 2 check --policy dco 'side0^!'
	field .error.code too-large
}
