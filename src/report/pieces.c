/* The text of each of several repositories, between its audit and the writing of the whole report.
 */
#include "commitgate/base/file.h"
#include "writer.h"

enum {
	MOST_IN_MEMORY = 2 * MEBIBYTE,
	SMALLEST_FILE = 1024
};

/* Where no file can be written, the audit still works, in more memory. */
static const char *write_aside(struct part_store *store, struct span text)
{
	struct error ignored;
	const char *path;

	if (store->bytes + text.n <= MOST_IN_MEMORY || text.n < SMALLEST_FILE)
		return NULL;
	if (!store->directory && !(store->directory = directory_temporary(&store->arena, &ignored)))
		return NULL;
	path = arena_format(&store->arena, "%s/%zu", store->directory, store->files++);
	return file_append(path, text, &ignored) == 0 ? path : NULL;
}

void writer_cut(struct writer *writer, enum piece_kind kind, const struct tally *about)
{
	struct arena *arena = &writer->keep->arena;
	struct piece *piece = ARENA_NEW(arena, struct piece);

	piece->kind = kind;
	if (!(piece->file = write_aside(writer->keep, buf_span(&writer->out)))) {
		piece->text = arena_copy(arena, buf_span(&writer->out));
		writer->keep->bytes += piece->text.n;
	}
	if (about) {
		struct tally *copy = ARENA_NEW(arena, struct tally);

		*copy = *about;
		copy->name = arena_copy(arena, span_of(about->name)).p;
		copy->email = arena_copy(arena, span_of(about->email)).p;
		piece->about = copy;
	}
	*writer->last_piece = piece;
	writer->last_piece = &piece->next;
	writer->out.n = 0;
}

bool piece_next(struct piece_cursor *cursor, const struct writer *writer, enum piece_kind kind)
{
	const struct parts *parts = writer->outcome->parts;

	do {
		cursor->piece = cursor->piece ? cursor->piece->next : NULL;
		if (!cursor->piece && parts && cursor->next < parts->n && parts->at[0]->pieces)
			cursor->piece =
				parts->at[cursor->next++]->pieces[writer->options->destination];
	} while (cursor->piece && cursor->piece->kind != kind);
	return cursor->piece != NULL;
}

void put_piece(struct writer *writer, const struct piece *piece)
{
	struct span text = piece->text;
	struct arena arena = { 0 };

	if (piece->file && !writer->status)
		writer->status =
			file_require(&arena, piece->file, SIZE_MAX - 1, &text, writer->err);
	while (text.n) {
		const char *end = span_find_byte(text, '\n');
		struct span line = end ? span_between(text.p, end + 1) : text;

		buf_add(&writer->out, line);
		writer_pause(writer);
		text = span_skip(text, line.n);
	}
	arena_release(&arena);
}

void put_pieces(struct writer *writer, const char *separator)
{
	for (struct piece_cursor at = { 0 }; piece_next(&at, writer, PIECE_REST);) {
		put(writer, at.next > 1 ? separator : "");
		put_piece(writer, at.piece);
	}
}
