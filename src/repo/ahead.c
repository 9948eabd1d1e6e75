#include "ahead.h"

#include "commitgate/base/file.h"
#include "private.h"

enum {
	/* A short walk never reads an index, and a walk reads a large one only once it is long. */
	FIRST_PATIENCE = 128,
	OBJECTS_PER_COMMIT_READ = 2048,
	LEAST_PATIENCE = 16,
	BYTES_PER_PATIENCE = 2048, /* The longer a search takes, the rarer it should be. */
	FIRST_GUESSES = 32,

	SHORTEST_STRETCH = MEBIBYTE / 4,
	LONGEST_STRETCH = 2 * MEBIBYTE, /* Or BYTES_PER_OBJECT, since each takes a scan. */
	BYTES_PER_OBJECT = 4,
	LARGEST_PACKED = 16 * 1024, /* Larger objects are rarely commits. */
};

void ahead_init(struct ahead *ahead, const struct repo *repo, size_t slack)
{
	*ahead = (struct ahead){
		.repo = repo, .slack = slack, .patience = FIRST_PATIENCE, .length = SHORTEST_STRETCH
	};
}

void ahead_release(struct ahead *ahead)
{
	for (size_t i = 0; i < ahead->indexes_open; i++)
		if (ahead->indexes[i].file.p)
			os_unmap(ahead->indexes[i].file);
	free(ahead->indexes);
	VEC_RELEASE(ahead->stretch.ids);
}

void ahead_note_hit(struct ahead *ahead)
{
	ahead->recent.commits_read++;
	if (ahead->doubt)
		ahead->doubt--;
	if (++ahead->hits == ahead->slack && 8 * ahead->hits >= 7 * ahead->read)
		ahead->patience = LEAST_PATIENCE;
}

void ahead_note_read(struct ahead *ahead, size_t commits)
{
	ahead->read += commits;
	if (commits)
		return;
	/* The pack's commits end here. */
	ahead->next = ahead->stretch.ids.n;
	ahead->stretch.index = NULL;
}

/* How many guesses may be open. A few must prove right before more are made. */
static size_t credit(const struct ahead *ahead)
{
	return FIRST_GUESSES + (ahead->hits < ahead->slack ? ahead->hits : ahead->slack);
}

static bool is_worthwhile(const struct ahead *ahead)
{
	return ahead->guessed < credit(ahead) + 2 * ahead->hits;
}

bool ahead_has_guesses(const struct ahead *ahead)
{
	return ahead->next < ahead->stretch.ids.n && is_worthwhile(ahead);
}

bool ahead_is_accurate(const struct ahead *ahead)
{
	size_t open = ahead->hits / 8 < ahead->slack ? ahead->hits / 8 : ahead->slack;

	return ahead->read < FIRST_GUESSES + open + ahead->hits + ahead->hits / 32;
}

void ahead_note_miss(struct ahead *ahead, const struct oid *id)
{
	ahead->recent.commits_read++;
	ahead->recent.ids[ahead->missed++ % AHEAD_CLUES] = *id;
	if (!ahead_has_guesses(ahead) || !ahead_is_accurate(ahead))
		ahead->doubt++;
}

const struct oid *ahead_next(struct ahead *ahead)
{
	return ahead->next < ahead->stretch.ids.n ? &ahead->stretch.ids.at[ahead->next++] : NULL;
}

/* Until a stretch proves of use, clues are followed ever more rarely. */
static void take_clues(struct ahead *ahead)
{
	for (size_t i = 0; i < AHEAD_CLUES; i++)
		ahead->clues.ids[i] = ahead->recent.ids[(ahead->missed + i) % AHEAD_CLUES];
	ahead->clues.commits_read = ahead->recent.commits_read;
	ahead->doubt = 0;

	if (ahead->patience <= ahead->length / BYTES_PER_PATIENCE)
		ahead->patience *= 2;
}

bool ahead_wants_search(const struct ahead *ahead)
{
	bool runs_out = ahead->stretch.index && ahead->next + credit(ahead) >= ahead->stretch.ids.n;

	return !ahead->is_searching && ahead->slack && ahead->repo->pack_indexes.n &&
	       (ahead->doubt >= ahead->patience || (runs_out && is_worthwhile(ahead)));
}

void ahead_begin_search(struct ahead *ahead)
{
	ahead->is_searching = true;
	ahead->follows_clues = ahead->doubt >= ahead->patience;
	ahead->found = ahead->follows_clues ? (struct stretch){ 0 } : ahead->stretch;
	ahead->found.ids = (struct oid_list){ 0 };
	if (ahead->follows_clues)
		take_clues(ahead);
}

static const struct pack_index *index_with(struct ahead *ahead, const struct oid *id)
{
	const struct repo *repo = ahead->repo;
	uint32_t offset;

	if (!ahead->indexes)
		ahead->indexes = memory_zeroed(repo->pack_indexes.n, sizeof(*ahead->indexes));
	for (size_t i = 0; i < repo->pack_indexes.n; i++) {
		if (i == ahead->indexes_open)
			pack_index_parse(&ahead->indexes[ahead->indexes_open++],
					 os_map(repo->pack_indexes.at[i]), repo->id_size);
		if (pack_index_find(&ahead->indexes[i], id, &offset))
			return &ahead->indexes[i];
	}
	return NULL;
}

/* Git packs the newest commit first, and `git fast-import` the oldest. */
static void follow_clues(struct ahead *ahead)
{
	const struct clues *clues = &ahead->clues;
	const struct pack_index *index = index_with(ahead, &clues->ids[AHEAD_CLUES - 1]);
	uint32_t lowest = UINT32_MAX, highest = 0, previous = 0, offset;
	size_t steps = 0, steps_back = 0;

	if (!index || index->count / OBJECTS_PER_COMMIT_READ > clues->commits_read)
		return;
	for (size_t i = 0; i < AHEAD_CLUES; i++) {
		if (!pack_index_find(index, &clues->ids[i], &offset))
			continue;
		steps++;
		if (offset < previous)
			steps_back++;
		lowest = offset < lowest ? offset : lowest;
		highest = offset > highest ? offset : highest;
		previous = offset;
	}
	ahead->found.index = index;
	ahead->found.backwards = 4 * steps_back >= 3 * steps;
	ahead->found.beyond = ahead->found.backwards ? highest : lowest;
}

/* An object's size shows in the next one's offset, so one run starts with the last of another. */
static void extend(struct stretch *stretch, uint32_t length)
{
	uint32_t start = stretch->beyond;
	struct pack_entries entries;

	if (stretch->backwards) {
		length = length <= start ? length : start + 1;
		start = start + 1 - length;
	}
	entries = pack_index_list(stretch->index, start, length);
	for (size_t i = 1; i < entries.n; i++) {
		const struct pack_entry *entry =
			&entries.at[stretch->backwards ? entries.n - 1 - i : i - 1];

		if (entry[1].offset - entry->offset <= LARGEST_PACKED)
			VEC_PUSH(stretch->ids, pack_index_id(stretch->index, entry->number));
	}
	if (stretch->ids.n)
		stretch->beyond = entries.at[stretch->backwards ? 0 : entries.n - 1].offset;
	else
		stretch->index = NULL;
	VEC_RELEASE(entries);
}

void ahead_find_stretch(struct ahead *ahead)
{
	const struct pack_index *index;
	uint32_t length = ahead->length;

	if (ahead->follows_clues)
		follow_clues(ahead);
	if (!(index = ahead->found.index))
		return;
	extend(&ahead->found, length);
	if (length <= INT32_MAX / 2 &&
	    (length < LONGEST_STRETCH || length / BYTES_PER_OBJECT < index->count))
		ahead->length = 2 * length;
}

/* The walk has gone on during the search. */
static void catch_up(struct ahead *ahead)
{
	const struct oid_list recent = { .at = ahead->recent.ids, .n = AHEAD_CLUES };

	ahead->next = ahead->stretch.ids.n;
	while (ahead->next && !oid_list_has(&recent, &ahead->stretch.ids.at[ahead->next - 1]))
		ahead->next--;
	ahead->guessed = ahead->read = ahead->hits = 0;
}

void ahead_end_search(struct ahead *ahead)
{
	struct oid_list ids = { 0 };

	for (const struct oid *id; !ahead->follows_clues && (id = ahead_next(ahead));)
		VEC_PUSH(ids, *id);
	oid_list_extend(&ids, &ahead->found.ids);
	VEC_RELEASE(ahead->found.ids);
	VEC_RELEASE(ahead->stretch.ids);
	ahead->stretch = ahead->found;
	ahead->stretch.ids = ids;
	ahead->next = 0;
	if (ahead->follows_clues)
		catch_up(ahead);
	ahead->is_searching = false;
}
