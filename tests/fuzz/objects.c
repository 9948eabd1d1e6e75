/* Git's own files: pack indexes, loose objects, trees and merges. */
#include <zlib.h>

#include "../../src/repo/loose.h"
#include "../../src/repo/merge_apart.h"
#include "../../src/repo/pack_index.h"
#include "commitgate/base/digest.h"
#include "targets.h"

/* The input is all that follows an index's table of first bytes, whose count is made to fit. */
const char *fuzz_pack_index(struct span input, struct arena *arena)
{
	struct buf file = { 0 };
	struct pack_entries entries;
	struct pack_index index;
	const char *problem = NULL;
	uint32_t offset, previous = 0;

	buf_add(&file, SPAN("\377tOc\0\0\0\2"));
	buf_repeat(&file, '\0', 256 * sizeof(uint32_t) - 1);
	buf_putc(&file, (char)(input.n / 27));
	buf_add(&file, input);
	pack_index_parse(&index, buf_finish(&file, arena), OID_SHA1_SIZE);
	entries = pack_index_list(&index, 0, INT32_MAX);
	VEC_EACH(entry, entries) {
		struct oid id = pack_index_id(&index, entry->number);

		pack_index_find(&index, &id, &offset);
		if (entry->offset < previous)
			problem = "the objects of a pack are out of order";
		previous = entry->offset;
	}
	VEC_RELEASE(entries);
	return problem;
}

/* Whether a file is read as the object whose id is that of `stored`. `content` gets its data. */
static bool reads_as(struct span file, struct span stored, struct arena *arena,
		     struct span *content)
{
	struct oid id = { .size = OID_SHA1_SIZE };
	struct object object = { 0 };
	struct repo repo = { 0 };
	struct error err;
	const char *directory = directory_temporary(arena, &err), *path;
	int found;

	digest_of(DIGEST_SHA1, NO_SPAN, stored, id.bytes);
	path = arena_format(arena, "%s/%.2s/%s", directory, oid_hex(&id).text,
			    oid_hex(&id).text + 2);
	if (directory_make(path_directory(arena, path), &err) < 0 ||
	    file_append(path, file, &err) < 0)
		abort();
	VEC_PUSH(repo.object_dirs, directory);
	found = loose_fetch(
		&repo,
		&(struct request){
			.id = &id, .wants_data = true, .limit = MEBIBYTE, .object = &object },
		&err);
	*content = arena_copy(arena, object.data);
	VEC_RELEASE(repo.object_dirs);
	found = found > 0 && object.data.p;
	object_release(&object);
	return found;
}

/* The input is taken for a file, for what a file inflates to, and for the content of a blob. */
const char *fuzz_loose(struct span input, struct arena *arena)
{
	struct buf blob = { 0 };
	struct span stored[2] = { input }, content;

	buf_format(&blob, "blob %zu%c", input.n, '\0');
	buf_add(&blob, input);
	stored[1] = buf_finish(&blob, arena);
	if (reads_as(input, stored[1], arena, &content))
		return "a file is read as an object that holds the file itself";
	for (size_t i = 0; i < COUNT_OF(stored); i++) {
		uLongf size = compressBound(stored[i].n);
		char *file = arena_alloc(arena, size);

		compress((Bytef *)file, &size, (const Bytef *)stored[i].p, stored[i].n);
		if (reads_as((struct span){ file, size - 1 }, stored[i], arena, &content))
			return "a file that is cut short is read";
		if (reads_as((struct span){ file, size }, stored[i], arena, &content) &&
		    !span_ends(stored[i], content))
			return "an object has other content than its file";
	}
	return span_equal(content, input) ? NULL : "a sound object is not read";
}

/* Cuts the input at each 0x01 byte into the three sides of a merge. */
static void split_sides(struct span input, struct span *sides)
{
	for (enum side side = BASE; side < SIDES; side++)
		if (!span_next(&input, '\1', &sides[side]))
			sides[side] = NO_SPAN;
}

const char *fuzz_tree(struct span input, struct arena *arena)
{
	struct error err;
	struct tree_pass pass = { .id_size = OID_SHA1_SIZE, .err = &err };
	struct span rest[SIDES];
	struct tree_row row;

	(void)arena;
	split_sides(input, rest);
	while (tree_next_difference(&pass, rest, SIDES, &row) > 0)
		if (!row.name.n || span_find_byte(row.name, '\0'))
			return "an entry's name is empty, or holds a NUL";
	return NULL;
}

/* The input is a .gitattributes, and also the three versions of a file. */
const char *fuzz_merge(struct span input, struct arena *arena)
{
	struct remerge remerge = { .attribute_files.arena = arena };
	struct merge_step step = { .remerge = &remerge };
	struct tree_cache cache = { 0 };
	struct buf tree = { 0 }, merged = { 0 };
	struct span texts[SIDES];
	struct error err;
	struct oid blob;
	bool adds_up;

	tree_pass_begin(&remerge.pass, NULL, &cache, OID_SHA1_SIZE, &err);
	blob = tree_pass_unused_id(&remerge.pass);
	step.trees[OURS] = version_of_tree(tree_pass_unused_id(&remerge.pass));
	buf_puts(&tree, "100644 .gitattributes");
	buf_putc(&tree, '\0');
	buf_add(&tree, oid_bytes(&blob));
	tree_pass_keep(&remerge.pass, &blob, arena_copy(arena, input));
	tree_pass_keep(&remerge.pass, &step.trees[OURS].id, buf_finish(&tree, arena));
	buf_puts(&remerge.pass.path, "src/pump.c");
	merge_driver(&step);
	tree_pass_end(&remerge.pass);

	split_sides(input, texts);
	adds_up = !merge_apart(texts, &merged) ||
		  merged.n + texts[BASE].n == texts[OURS].n + texts[THEIRS].n;
	buf_release(&merged);
	return adds_up ? NULL : "a merge lost or gained bytes";
}
