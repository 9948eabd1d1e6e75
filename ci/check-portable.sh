#!/bin/sh
# Usage: check-portable.sh COMPILER FLAG...
# Checks that outside src/base the program uses only what Linux, macOS and Windows all have.
set -eu

status=0
iso='assert|errno|float|inttypes|limits|math|std(align|arg|atomic|bool|def|int|io|lib)|string|time'
everywhere='pthread|getopt|git2|git2/.*|ini|jansson|yaml|zlib'

refuse() {
	echo "^ $1" >&2
	status=1
}

! grep -rnE '^# *include <' src include --exclude-dir=base | grep -vE "<($iso|$everywhere)\.h>" ||
	refuse 'use os.h, file.h or process.h in place of this header'
! grep -rnE --include='*.[ch]' '\bqsort\(.+\)' src include ||
	refuse 'qsort() orders equal items differently on each system; use memory_sort()'

# In strict C11, the standard headers do not declare what POSIX adds to them.
find src -name '*.c' ! -path 'src/base/*' \
	-exec "$@" -std=c11 -fsyntax-only -Werror=implicit-function-declaration {} + ||
	refuse 'this is not ISO C'
exit "$status"
