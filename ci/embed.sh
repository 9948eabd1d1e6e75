#!/bin/sh
# Prints a C file that holds the named files; see include/commitgate/base/embedded.h.
set -eu

echo '#include "commitgate/base/embedded.h"'
index=0
for file; do
	index=$((index + 1))
	echo "static const unsigned char file_${index}[] = {"
	od -An -v -tx1 "$file" | sed 's/ \([0-9a-f][0-9a-f]\)/0x\1,/g'
	echo '0 };'
done

echo 'const struct embedded embedded_files[] = {'
index=0
for file; do
	index=$((index + 1))
	echo "{ \"$file\", { (const char *)file_$index, sizeof(file_$index) - 1 } },"
done
echo '{ 0 } };'
