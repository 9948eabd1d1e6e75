#!/bin/sh
# Usage: check-layers.sh [BUILD-DIRECTORY]
# Checks that includes and calls run one way, between folders and between files, that each library
# has one user, and that no banned function is called. Calls are read from the object files.
set -eu

build=${1:-build}
status=0
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# Each layer may use only those before it.
layers='base commit repo rules policy select inputs outcome rewrite advice judge excuse dco report run audit fix draft convert describe cli'

# Prints "FILE HEADER includes NAME" for each include of one of our own headers.
includes() {
	grep -rnE --include='*.[ch]' --include='*.def' '^# *include "' src include | awk -F '[:"]' '{
		folder = $1
		sub(/[^\/]*$/, "", folder)
		header = ($4 ~ /^commitgate\//) ? "include/" $4 : folder $4
		while (sub(/[^\/]+\/\.\.\//, "", header)) continue
		print $1, header, "includes", $4
	}'
}

# Prints "FILE OTHER calls|reads SYMBOL" for each function or variable that another file defines.
symbols() {
	for source in $(find src -name '*.c' | sort); do
		# The source for another system has no object.
		case $source in src/base/*) [ -f "$build/${source%.c}.o" ] || continue ;; esac
		echo "$source file"
		nm -P -g "$build/${source%.c}.o"
	done >"$work/symbols"
	awk '
		$2 == "file" { file = $1; next }
		$2 == "U" { user[++uses] = file; name[uses] = $1; next }
		{ home[$1] = file; verb[$1] = ($2 == "T") ? "calls" : "reads" }
		END {
			for (i = 1; i <= uses; i++)
				if (name[i] in home) print user[i], home[name[i]], verb[name[i]], name[i]
		}' "$work/symbols"
}

includes >"$work/uses"
symbols >>"$work/uses"

for folder in src/*/ include/commitgate/*/; do
	case " $layers " in
	*" $(basename "$folder") "*) ;;
	*) echo "$folder is not a layer: give it a place in $0" >&2 && status=1 ;;
	esac
done

awk -v layers="$layers" '
	function layer(path) {
		sub(/^(src|include\/commitgate)\//, "", path)
		sub(/\/.*/, "", path)
		return path
	}
	function refuse(why) {
		print $1, $3, $4 ": " why
		failed = 1
	}
	BEGIN { for (n = split(layers, names); n > 0; n--) rank[names[n]] = n }
	{ from = layer($1); to = layer($2) }
	rank[to] > rank[from] { refuse(from " comes before " to) }
	from != to && $2 ~ /^src\/.*\.h$/ { refuse("that header is private to " to) }
	from == "select" && to ~ /^(rules|policy)$/ { refuse("selection must not depend on judging") }
	from == "dco" && to == "excuse" { refuse("dco and excuse are independent") }
	from == "judge" && $2 ~ /^src\/rules\/[^\/]*\.c$/ && $3 == "reads" && $4 ~ /^rule_/ {
		refuse("the judge names no rule")
	}
	$2 == "include/commitgate/rules/engine.h" && $1 !~ /^src\/(rules\/core|judge)\// {
		refuse("only src/rules/core and src/judge see the engine")
	}
	END { exit failed }' "$work/uses" >&2 || status=1

# Reading a table is left out: the help command reads the table of commands, which lists it.
awk '$3 != "reads" { print $1, $2 }' "$work/uses" | tsort 2>"$work/cycles" >/dev/null || true
if [ -s "$work/cycles" ]; then
	cat "$work/cycles" >&2
	echo '^ these files call or include each other' >&2
	status=1
fi

refuse() {
	problem=$1
	shift
	if grep -rnE "$@" >&2; then
		echo "^ $problem" >&2
		status=1
	fi
}

refuse 'only repo uses libgit2' '#include <git2' src include --exclude-dir=repo
refuse 'only policy and convert use libyaml' '#include <yaml' src include --exclude-dir=policy --exclude-dir=convert
refuse 'only regex.c uses PCRE2' '#include <pcre2' src include --exclude=regex.c
refuse 'only utf8.c uses utf8proc' '#include <utf8proc' src include --exclude=utf8.c
refuse 'banned function' --include='*.[ch]' \
	'\b(strcpy|strcat|strncpy|sprintf|strtok|gets|atoi|system|popen|setlocale|localtime|exit)\(' src include
refuse 'rules only observe' '\b(printf|fprintf|puts|fopen|open|getenv|environment)\(' src/rules

for file in src/rules/*.c; do
	if ! grep -qx "RULE($(basename "$file" .c))" include/commitgate/rules/rules.def; then
		echo "$file is not in rules.def" >&2
		status=1
	fi
done
exit "$status"
