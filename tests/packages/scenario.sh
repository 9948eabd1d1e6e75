#!/bin/bash
# Usage: scenario.sh COMMAND...
# Runs that commitgate through a fixed history, and prints all that it says. The output must be the
# same bytes on every system.
set -eu

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/dépôt 日本"
cd "$work/dépôt 日本"
unset GITHUB_ACTIONS GITLAB_CI
export GIT_CONFIG_NOSYSTEM=1 GIT_CONFIG_GLOBAL=$work/config
git init -q -b main
git config user.name 'Zoë Test'
git config user.email zoe@example.test

clock=1700000000
commit() {
	clock=$((clock + 60))
	git add -A
	GIT_AUTHOR_DATE="$clock +0000" GIT_COMMITTER_DATE="$clock +0000" git commit -q --allow-empty "$@"
}

commitgate=("$@")
run() {
	local status=0
	echo "\$ commitgate $*"
	"${commitgate[@]}" "$@" 2>&1 || status=$?
	echo "exit $status"
}

echo 'extends: [default, dco]' >règles.yaml
cat >.commitgate.yaml <<'END'
extends: règles.yaml
rules:
  changed-files: {forbidden: ['*.{pem,key}']}
  pattern: {forbid: '(?i)CAFÉ'}
END
commit -s -m 'Start the project'
git update-ref refs/remotes/origin/main HEAD
git checkout -q -b 話題
echo secret >clé.pem
commit -m 'WIP: 鍵を追加する'
git config i18n.commitEncoding ISO-8859-1
commit -F - <<<$'Open the caf\xe9'
git config --unset i18n.commitEncoding
for n in 1 2 3; do
	commit -s -m "Change number $n" --author "Author $n <author$n@example.test>"
done

run check
run check --color always main..話題
for format in json github markdown junit sarif csv html; do
	run audit --all --format "$format"
done
run audit --quiet --report json=résumé.json --write-baseline connu.txt
cat résumé.json connu.txt
run audit --baseline connu.txt
printf 'Open the café.\r\n' >../message-é
run message ../message-é --format json
run message - <<<$'Add a pump\n\nSigned-off-by: Zoë Test <zoe@example.test>'
head=$(git rev-parse HEAD)
run hook pre-push origin ../remote.git <<<"refs/heads/話題 $head refs/heads/話題 ${head//?/0}"
run check nowhere
