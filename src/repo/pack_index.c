/* Version 2 has a header, a table by first byte, then the sorted ids, checksums and offsets. */
#include "pack_index.h"

enum {
	WORD = 4,
	HEADER_SIZE = 2 * WORD + 256 * WORD,
	RADIX_BITS = 11,
};

static uint32_t word_at(const unsigned char *words, size_t i)
{
	const unsigned char *p = words + i * WORD;

	return (uint32_t)p[0] << 24 | (uint32_t)p[1] << 16 | (uint32_t)p[2] << 8 | p[3];
}

void pack_index_parse(struct pack_index *index, struct span file, size_t id_size)
{
	size_t count;

	*index = (struct pack_index){ .file = file, .id_size = id_size };
	if (file.n < HEADER_SIZE || !span_starts(file, SPAN("\377tOc\0\0\0\2")))
		return;
	index->ids = (const unsigned char *)file.p + HEADER_SIZE;
	count = word_at(index->ids - WORD, 0);
	if (count > (file.n - HEADER_SIZE) / (id_size + WORD + WORD))
		return;
	index->count = count;
	index->offsets = index->ids + count * (id_size + WORD);
}

bool pack_index_find(const struct pack_index *index, const struct oid *id, uint32_t *offset)
{
	size_t low = 0, high = index->count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;
		int order = memcmp(id->bytes, index->ids + middle * index->id_size, index->id_size);

		if (order == 0) {
			*offset = word_at(index->offsets, middle);
			return *offset <= INT32_MAX;
		}
		if (order < 0)
			high = middle;
		else
			low = middle + 1;
	}
	return false;
}

/* One round of a radix sort. A sort that compares would take a twentieth of a whole audit. */
static void sort_by_digit(struct pack_entries *entries, uint32_t start, unsigned shift)
{
	struct pack_entry *sorted = memory_zeroed(entries->n, sizeof(*sorted));
	size_t places[1 << RADIX_BITS] = { 0 }, total = 0;

	VEC_EACH(entry, *entries)
		places[((entry->offset - start) >> shift) % COUNT_OF(places)]++;
	for (size_t digit = 0; digit < COUNT_OF(places); digit++) {
		size_t count = places[digit];

		places[digit] = total;
		total += count;
	}
	VEC_EACH(entry, *entries)
		sorted[places[((entry->offset - start) >> shift) % COUNT_OF(places)]++] = *entry;
	free(entries->at);
	*entries = (struct pack_entries){ sorted, entries->n, entries->n };
}

struct pack_entries pack_index_list(const struct pack_index *index, uint32_t start, uint32_t length)
{
	struct pack_entries entries = { 0 };

	for (size_t i = 0; i < index->count; i++) {
		uint32_t offset = word_at(index->offsets, i);

		if (offset - start < length)
			VEC_PUSH(entries, (struct pack_entry){ offset, (uint32_t)i });
	}
	for (unsigned shift = 0; shift < 32 && length >> shift; shift += RADIX_BITS)
		sort_by_digit(&entries, start, shift);
	return entries;
}

struct oid pack_index_id(const struct pack_index *index, uint32_t number)
{
	struct oid id = { .size = (unsigned char)index->id_size };

	memcpy(id.bytes, index->ids + number * index->id_size, index->id_size);
	return id;
}
