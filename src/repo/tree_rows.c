/*
 * The entries of trees, side by side. git_diff_tree_to_tree() opens subtrees that are equal, which
 * makes it many times slower.
 */
#include "commitgate/base/file.h"
#include "tree_pass.h"

enum {
	DEEPEST_TREE = 1024,
	/* A few small trees that repeat each other can spell out billions of paths. */
	MOST_PATH_BYTES = 128 * MEBIBYTE,
};

struct entry {
	struct span name;
	size_t size; /* Of all of it: the mode, a space, the name, a NUL and the id. */
	struct version version;
};

static enum mode canonical_mode(unsigned bits)
{
	enum {
		TYPE_BITS = 0170000,
		REGULAR_FILE = 0100000,
		OWNER_EXECUTES = 0100
	};

	switch (bits & TYPE_BITS) {
	case MODE_TREE:
		return MODE_TREE;
	case MODE_LINK:
		return MODE_LINK;
	case REGULAR_FILE:
		return bits & OWNER_EXECUTES ? MODE_EXECUTABLE : MODE_FILE;
	default:
		return MODE_SUBMODULE;
	}
}

/* The size of the first entry of a tree, or 0 if it has no whole one. */
static size_t entry_size(struct span tree, size_t id_size)
{
	const char *nul = span_find_byte(tree, '\0');
	size_t size = nul ? (size_t)(nul - tree.p) + 1 + id_size : 0;

	return size <= tree.n ? size : 0;
}

/* Reads the first entry of a tree that is not empty. */
static int parse_entry(const struct tree_pass *pass, struct span tree, struct entry *entry)
{
	const char *at = tree.p, *id;
	unsigned bits = 0;

	*entry = (struct entry){ .size = entry_size(tree, pass->id_size) };
	while (entry->size && *at >= '0' && *at <= '7')
		bits = bits << 3 | (unsigned)(*at++ - '0');
	if (at == tree.p || *at != ' ' || !at[1])
		return error_set(pass->err, "unreadable-object", "a tree is malformed");
	id = tree.p + entry->size - pass->id_size;
	entry->name = span_between(at + 1, id - 1);
	entry->version.mode = canonical_mode(bits);
	entry->version.id.size = (unsigned char)pass->id_size;
	memcpy(entry->version.id.bytes, id, pass->id_size);
	return 0;
}

/* In git's order, a directory sorts as if its name ended in a slash. */
static int sorting_byte(const struct entry *entry, size_t index)
{
	if (index < entry->name.n)
		return (unsigned char)entry->name.p[index];
	return entry->version.mode == MODE_TREE ? '/' : 0;
}

/* Equal only for the same name and kind, even where a crafted name holds a slash. */
static int compare_entries(const struct entry *a, const struct entry *b)
{
	size_t shared = a->name.n < b->name.n ? a->name.n : b->name.n;
	int order = memcmp(a->name.p, b->name.p, shared);

	if (!order)
		order = sorting_byte(a, shared) - sorting_byte(b, shared);
	if (!order && a->name.n != b->name.n)
		order = a->name.n < b->name.n ? -1 : 1;
	return order;
}

/* Goes on from `length` in steps of `stride`, for as long as the bytes are the same. */
static inline size_t extend_shared(const char *a, const char *b, size_t length, size_t most,
				   size_t stride)
{
	while (length + stride <= most && !memcmp(a + length, b + length, stride))
		length += stride;
	return length;
}

size_t spans_shared_start(const struct span *sides, size_t count)
{
	size_t shared = sides[0].n;

	for (size_t i = 1; i < count; i++) {
		const char *a = sides[0].p, *b = sides[i].p;
		size_t most = sides[i].n < shared ? sides[i].n : shared;

		shared = extend_shared(a, b, 0, most, 512);
		shared = extend_shared(a, b, shared, most, 16);
		shared = extend_shared(a, b, shared, most, 1);
	}
	return shared;
}

/* The whole entries that every side starts with. */
static struct span shared_entries(const struct span *rest, size_t count, size_t id_size)
{
	size_t length = spans_shared_start(rest, count), ended = 0, size;
	struct span left;

	while (ended < count && rest[ended].n == length)
		ended++;
	if (ended == count)
		return rest[0];
	for (left = span_take(rest[0], length); (size = entry_size(left, id_size)) > 0;)
		left = span_skip(left, size);
	return span_take(rest[0], length - left.n);
}

int tree_next_difference(struct tree_pass *pass, struct span *rest, size_t count,
			 struct tree_row *row)
{
	struct entry entries[TREE_MOST_SIDES], *first = NULL;

	*row = (struct tree_row){ .same = shared_entries(rest, count, pass->id_size) };
	for (size_t i = 0; i < count; i++) {
		rest[i] = span_skip(rest[i], row->same.n);
		if (!rest[i].n)
			continue;
		if (parse_entry(pass, rest[i], &entries[i]) < 0)
			return -1;
		if (!first || compare_entries(&entries[i], first) < 0)
			first = &entries[i];
	}
	if (!first)
		return 0;
	row->name = first->name;
	row->is_tree = first->version.mode == MODE_TREE;
	for (size_t i = 0; i < count; i++) {
		if (rest[i].n && (&entries[i] == first || !compare_entries(&entries[i], first))) {
			row->sides[i] = entries[i].version;
			rest[i] = span_skip(rest[i], entries[i].size);
		}
	}
	return 1;
}

int tree_pass_enter(struct tree_pass *pass, const struct tree_row *row)
{
	buf_add(&pass->path, row->name);
	if (row->is_tree)
		buf_putc(&pass->path, '/');
	pass->path_bytes += pass->path.n + 2 * sizeof(struct span);
	if (pass->depth++ <= DEEPEST_TREE && pass->path_bytes <= MOST_PATH_BYTES)
		return 0;
	return error_set(pass->err, "too-large",
			 "the changed paths pass the limit of %d MiB or %d levels",
			 MOST_PATH_BYTES / MEBIBYTE, DEEPEST_TREE);
}

void tree_pass_leave(struct tree_pass *pass, const struct tree_row *row)
{
	pass->path.n -= row->is_tree ? row->name.n + 1 : row->name.n;
	pass->depth--;
}

int tree_pass_descend(struct tree_pass *pass, struct version *at, struct span name)
{
	struct span rest = NO_SPAN;
	struct entry entry;

	if (at->mode == MODE_TREE && tree_pass_read(pass, at, &rest) < 0)
		return -1;
	for (*at = (struct version){ 0 }; rest.n && !at->mode; rest = span_skip(rest, entry.size)) {
		if (parse_entry(pass, rest, &entry) < 0)
			return -1;
		if (span_equal(entry.name, name))
			*at = entry.version;
	}
	return 0;
}

int tree_pass_compare(struct tree_pass *pass, const struct version *old, const struct version *new,
		      tree_change_fn *changed, void *context)
{
	struct tree_row row;
	struct span rest[2];
	int status;

	if (version_equal(old, new))
		return 0;
	if (tree_pass_read(pass, new, &rest[1]) < 0 || tree_pass_read(pass, old, &rest[0]) < 0)
		return -1;
	while ((status = tree_next_difference(pass, rest, 2, &row)) > 0) {
		if (version_equal(&row.sides[0], &row.sides[1]))
			continue;
		status = tree_pass_enter(pass, &row);
		if (status == 0)
			changed(context, buf_span(&pass->path), &row.sides[0], &row.sides[1]);
		if (status == 0 && row.is_tree)
			status = tree_pass_compare(pass, &row.sides[0], &row.sides[1], changed,
						   context);
		tree_pass_leave(pass, &row);
		if (status < 0)
			break;
	}
	return status;
}
