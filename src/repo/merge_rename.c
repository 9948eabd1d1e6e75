#include "merge_rename.h"

enum {
	/* Scores are shares of this. */
	FULL_SCORE = 60000,
	LEAST_SCORE = FULL_SCORE / 2,
	LEAST_SCORE_BY_NAME = FULL_SCORE * 3 / 4,
	LONGEST_PIECE = 64,
	BEST_SOURCES = 4,
	/* Git's merge.renameLimit: past its square, git pairs only files that are the same. */
	RENAME_LIMIT = 7000,
	MOST_PIECES_COMPARED = 1000 * 1000 * 1000,
};

struct span path_last_name(struct span path)
{
	const char *slash = span_find_last_byte(path, '/');

	return slash ? span_between(slash + 1, span_end(path)) : path;
}

static const struct version *version_of(const struct change *change)
{
	return change->old.mode ? &change->old : &change->new;
}

static void pair(struct change *source, struct change *target)
{
	source->pair = target;
	target->pair = source;
}

/* Files that have something in common. */
struct group {
	struct group *next;
	struct change *file;
};

/* A key for the file's content, and with `by_name` for its name too. */
static struct span key_of(struct buf *key, const struct change *change, bool by_name)
{
	key->n = 0;
	buf_putc(key, version_is_file(version_of(change)) ? 'f' : 'l');
	buf_add(key, oid_bytes(&version_of(change)->id));
	if (by_name)
		buf_add(key, path_last_name(change->path));
	return buf_span(key);
}

static void add_to_group(struct map *groups, struct span key, struct change *file)
{
	struct map_entry *entry = map_put(groups, key);
	struct group *group = ARENA_NEW(groups->arena, struct group);

	*group = (struct group){ entry->value, file };
	entry->value = group;
}

static struct change *first_unpaired(struct map *groups, struct span key)
{
	struct map_entry *entry = map_find(groups, key);
	struct group *group = entry ? entry->value : NULL;

	while (group && group->file->pair)
		entry->value = group = group->next;
	return group ? group->file : NULL;
}

static void pair_equal_files(struct arena *arena, const struct changes *sources,
			     const struct changes *targets)
{
	struct map groups = { .arena = arena };
	struct buf key = { 0 };

	for (size_t i = sources->n; i-- > 0;) {
		add_to_group(&groups, key_of(&key, sources->at[i], false), sources->at[i]);
		add_to_group(&groups, key_of(&key, sources->at[i], true), sources->at[i]);
	}
	VEC_EACH(target, *targets) {
		struct change *source = first_unpaired(&groups, key_of(&key, *target, true));

		if (!source)
			source = first_unpaired(&groups, key_of(&key, *target, false));
		if (source)
			pair(source, *target);
	}
	buf_release(&key);
}

/* A line of a file, or part of a long one. */
struct piece {
	uint32_t hash, bytes;
};

/* A file as its pieces, sorted by hash. */
struct outline {
	VEC(struct piece) pieces;
	size_t size;
};

static int compare_pieces(const void *left, const void *right)
{
	const struct piece *a = left, *b = right;

	if (a->hash == b->hash)
		return 0;
	return a->hash < b->hash ? -1 : 1;
}

static int read_outline(struct tree_pass *pass, const struct change *change,
			struct outline *outline)
{
	static const uint32_t fnv_prime = 16777619;
	struct piece piece = { 0 };
	struct blob blob;
	int status = tree_pass_read_blob(pass, version_of(change), &blob);
	bool is_text = !blob_is_binary(blob.content);

	outline->size = blob.content.n;
	outline->pieces.n = 0;
	for (size_t i = 0; i < blob.content.n; i++) {
		char byte = blob.content.p[i];

		if (is_text && byte == '\r' &&
		    span_starts(span_skip(blob.content, i), SPAN("\r\n")))
			continue;
		piece.hash = (piece.hash ^ (unsigned char)byte) * fnv_prime;
		if (++piece.bytes == LONGEST_PIECE || byte == '\n' || i + 1 == blob.content.n) {
			VEC_PUSH(outline->pieces, piece);
			piece = (struct piece){ 0 };
		}
	}
	object_release(&blob.uncached);
	VEC_SORT(outline->pieces, compare_pieces);
	return status;
}

static bool sizes_are_near(size_t a, size_t b)
{
	return a <= 2 * b && b <= 2 * a;
}

/* The share of the larger file that the other has too. Adds the work done to `*compared`. */
static int similarity(const struct outline *a, const struct outline *b, size_t *compared)
{
	size_t larger = a->size > b->size ? a->size : b->size, i = 0, j = 0;
	uint64_t shared = 0;

	if (!sizes_are_near(a->size, b->size))
		return 0;
	while (i < a->pieces.n && j < b->pieces.n) {
		int order = compare_pieces(&a->pieces.at[i], &b->pieces.at[j]);

		if (order == 0)
			shared += a->pieces.at[i].bytes;
		if (order <= 0)
			i++;
		if (order >= 0)
			j++;
	}
	*compared += i + j;
	return (int)(shared * FULL_SCORE / larger);
}

/* From each last name to its file. A count above 1 means that several have it. */
static struct map index_names(struct arena *arena, const struct changes *files)
{
	struct map names = { .arena = arena };

	VEC_EACH(file, *files) {
		struct map_entry *entry = map_put(&names, path_last_name((*file)->path));

		entry->value = *file;
		entry->count++;
	}
	return names;
}

/* A file that kept a name which no other has needs no comparison with the rest. */
static int pair_by_name(struct tree_pass *pass, const struct changes *sources,
			const struct changes *targets)
{
	struct map old = index_names(&pass->arena, sources),
		   new = index_names(&pass->arena, targets);
	struct outline before = { 0 }, after = { 0 };
	size_t compared = 0;
	int status = 0;

	for (size_t i = 0; status == 0 && i < old.n; i++) {
		const struct map_entry *named = map_find(&new, old.at[i].key);
		struct change *source = old.at[i].value;

		if (!source->matters || old.at[i].count > 1 || !named || named->count > 1)
			continue;
		if (read_outline(pass, source, &before) < 0 ||
		    read_outline(pass, named->value, &after) < 0)
			status = -1;
		else if (similarity(&before, &after, &compared) >= LEAST_SCORE_BY_NAME)
			pair(source, named->value);
	}
	VEC_RELEASE(before.pieces);
	VEC_RELEASE(after.pieces);
	return status;
}

struct candidate {
	struct change *source, *target;
	int score;
	bool keeps_name;
};

struct candidates {
	struct candidate *at;
	size_t n, capacity;
};

static int best_first(const void *left, const void *right)
{
	const struct candidate *a = left, *b = right;

	if (a->score != b->score || a->keeps_name == b->keeps_name)
		return b->score - a->score;
	return a->keeps_name ? -1 : 1;
}

/* Whether a file's size alone shows that it is like none of the others. It then stays unread. */
static bool is_unlike_in_size(struct tree_pass *pass, const struct change *file,
			      const struct outline *others, size_t count)
{
	struct error ignored; /* Reading the file will report it. */
	struct object blob;

	if (reader_stat(pass->reader, &version_of(file)->id, &blob, &ignored) <= 0)
		return false;
	for (size_t i = 0; i < count; i++)
		if (sizes_are_near(blob.size, others[i].size))
			return false;
	return true;
}

/* Adds the few sources that are most like each target. */
static int score_targets(struct tree_pass *pass, const struct changes *sources,
			 const struct outline *outlines, const struct changes *targets,
			 struct candidates *candidates)
{
	struct outline added = { 0 };
	size_t compared = 0;
	int status = 0;

	for (size_t t = 0; status == 0 && t < targets->n; t++) {
		struct change *target = targets->at[t];
		size_t first = candidates->n;

		if (is_unlike_in_size(pass, target, outlines, sources->n))
			continue;
		status = read_outline(pass, target, &added);
		for (size_t s = 0; status == 0 && s < sources->n; s++) {
			struct change *source = sources->at[s];
			int score = similarity(&outlines[s], &added, &compared);

			if (compared > MOST_PIECES_COMPARED)
				status = error_set(pass->err, "too-large",
						   "finding renames passes the limit of %d million "
						   "compared lines",
						   MOST_PIECES_COMPARED / 1000 / 1000);
			if (score >= LEAST_SCORE)
				VEC_PUSH(*candidates,
					 (struct candidate){
						 source, target, score,
						 span_equal(path_last_name(source->path),
							    path_last_name(target->path)) });
		}
		if (candidates->n - first > BEST_SOURCES) {
			memory_sort(candidates->at + first, candidates->n - first,
				    sizeof(struct candidate), best_first);
			candidates->n = first + BEST_SOURCES;
		}
	}
	VEC_RELEASE(added.pieces);
	return status;
}

static int pair_similar_files(struct tree_pass *pass, const struct changes *sources,
			      const struct changes *targets)
{
	struct outline *outlines = ARENA_ARRAY(&pass->arena, struct outline, sources->n);
	struct candidates candidates = { 0 };
	int status = 0;

	if (!sources->n || !targets->n ||
	    (uint64_t)sources->n * targets->n > (uint64_t)RENAME_LIMIT * RENAME_LIMIT)
		return 0;
	for (size_t i = 0; status == 0 && i < sources->n; i++)
		status = read_outline(pass, sources->at[i], &outlines[i]);
	if (status == 0)
		status = score_targets(pass, sources, outlines, targets, &candidates);
	VEC_SORT(candidates, best_first);
	VEC_EACH(candidate, candidates)
		if (!candidate->source->pair && !candidate->target->pair)
			pair(candidate->source, candidate->target);
	for (size_t i = 0; i < sources->n; i++)
		VEC_RELEASE(outlines[i].pieces);
	VEC_RELEASE(candidates);
	return status;
}

/* 1 if the commit has an added file just as it was added, 0 if not, or -1. */
static int is_kept(struct remerge *remerge, const struct change *added)
{
	struct version recorded;

	if (remerge_recorded_at(remerge, added->path, &recorded) < 0)
		return -1;
	return version_equal(&recorded, &added->new);
}

/* Takes from a group until it finds a copy that the commit changed. */
static int pair_with_changed_copy(struct remerge *remerge, struct change *source,
				  struct map_entry *copies)
{
	int kept = is_kept(remerge, source->pair);

	for (struct group *copy; kept > 0 && (copy = copies->value);) {
		copies->value = copy->next;
		if ((kept = is_kept(remerge, copy->file)) == 0) {
			source->pair->pair = NULL;
			pair(source, copy->file);
		}
	}
	return kept < 0 ? -1 : 0;
}

int renames_choose_copies(struct remerge *remerge, const struct changes *changes)
{
	struct map groups = { .arena = &remerge->pass.arena };
	struct buf key = { 0 };
	int status = 0;

	VEC_EACH(change, *changes)
		if (!(*change)->old.mode && !(*change)->pair)
			add_to_group(&groups, key_of(&key, *change, true), *change);
	for (size_t i = 0; status == 0 && i < changes->n; i++) {
		struct change *source = changes->at[i];
		struct map_entry *copies;

		if (source->matters && source->pair &&
		    (copies = map_find(&groups, key_of(&key, source->pair, true))))
			status = pair_with_changed_copy(remerge, source, copies);
	}
	buf_release(&key);
	return status;
}

/* Keeps the regular files that have no pair yet. */
static void keep_unpaired(struct changes *files, bool only_if_it_matters)
{
	size_t kept = 0;

	VEC_EACH(file, *files)
		if (!(*file)->pair && version_is_file(version_of(*file)) &&
		    ((*file)->matters || !only_if_it_matters))
			files->at[kept++] = *file;
	files->n = kept;
}

int renames_find(struct tree_pass *pass, const struct changes *changes)
{
	struct oid empty = object_id_of(pass->id_size, OBJECT_BLOB, NO_SPAN);
	struct changes sources = { 0 }, targets = { 0 };
	int status;

	VEC_EACH(each, *changes) {
		struct change *change = *each;

		/* In a merge, git takes no empty file for a renamed one. */
		if (version_of(change)->mode == MODE_TREE ||
		    oid_equal(&version_of(change)->id, &empty))
			continue;
		if (!change->new.mode)
			VEC_PUSH(sources, change);
		else if (!change->old.mode)
			VEC_PUSH(targets, change);
	}
	pair_equal_files(&pass->arena, &sources, &targets);
	keep_unpaired(&sources, false);
	keep_unpaired(&targets, false);
	status = pair_by_name(pass, &sources, &targets);
	keep_unpaired(&sources, true);
	keep_unpaired(&targets, false);
	if (status == 0)
		status = pair_similar_files(pass, &sources, &targets);
	VEC_RELEASE(sources);
	VEC_RELEASE(targets);
	return status;
}
