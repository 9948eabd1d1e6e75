#!/bin/sh
# Checks that dependencies run one way, that each library has one user, and that no banned
# function is called.
set -eu

status=0

refuse() {
	problem=$1
	shift
	if grep -rnE "$@"; then
		echo "^ $problem" >&2
		status=1
	fi
}

# A directory, then the others that it may include besides base.
layers='base
commit
repo commit
rule commit
rules rule commit
policy rules rule commit
check policy rules rule repo commit
forge check rule repo commit
report check
draft check rules commit
describe policy rules rule
cli describe draft report forge check rules'

for directory in src/*/; do
	name=$(basename "$directory")
	allowed=$(echo "$layers" | grep -E "^$name( |\$)" | tr ' ' '|')
	if grep -rnE '#include "(commitgate/|\.\.)' "$directory" "include/commitgate/$name" 2>/dev/null |
		grep -vE "\"commitgate/(base|${allowed:-base})/"; then
		echo "^ $name may not include these" >&2
		status=1
	fi
done

refuse 'only repo uses libgit2' '#include <git2' src include --exclude-dir=repo
refuse 'only policy uses libyaml' '#include <yaml' src include --exclude-dir=policy
refuse 'only regex.c uses PCRE2' '#include <pcre2' src include --exclude=regex.c
refuse 'only utf8.c uses utf8proc' '#include <utf8proc' src include --exclude=utf8.c
refuse 'banned function' --include='*.[ch]' \
	'\b(strcpy|strcat|strncpy|sprintf|strtok|gets|atoi|system|popen|setlocale|localtime|exit)\(' src include
refuse 'rules only observe' '\b(printf|fprintf|puts|fopen|open|getenv|environment)\(' src/rules

for file in src/rules/*.c; do
	name=$(basename "$file" .c)
	if [ "$name" != registry ] && ! grep -qx "RULE($name)" include/commitgate/rules/rules.def; then
		echo "$file is not in rules.def" >&2
		status=1
	fi
done
exit "$status"
