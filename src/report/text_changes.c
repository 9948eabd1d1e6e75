/* What `fix` changed, as text. */
#include "formats.h"

static void put_lines(struct writer *writer, const struct changed_lines *lines)
{
	static const char *const marks[] = {
		[LINE_KEPT] = "   ", [LINE_REMOVED] = "  -", [LINE_ADDED] = "  +"
	};

	for (size_t i = 0; i < lines->n; i++) {
		const struct changed_line *line = &lines->at[i];

		/* A line that is only added needs the one above it, to show where it went. */
		if (line->fate == LINE_KEPT && (i + 1 == lines->n || line[1].fate != LINE_ADDED))
			continue;
		put(writer, marks[line->fate]);
		put(writer, line->text.n ? " " : "");
		put_span(writer, line->text);
		put(writer, "\n");
	}
}

static void put_rewording(struct writer *writer, const struct changes *changes,
			  const struct rewording *rewording)
{
	put(writer, changes->dry_run ? "Would reword " : "Reworded ");
	put(writer, changes->ref ? oid_short(&rewording->old).text : "the message");
	if (!oid_is_zero(&rewording->new))
		put_format(writer, " as %s", oid_short(&rewording->new).text);
	put(writer, ": ");
	put_span(writer, utf8_take(rewording->title, LONGEST_TITLE));
	put(writer, "\n");
	put_lines(writer, &rewording->lines);
	put(writer, "\n");
	writer_pause(writer);
}

static void put_command(struct writer *writer, const char *command)
{
	put(writer, "      ");
	put_text(writer, command);
	put(writer, "\n");
}

static void put_move(struct writer *writer, const struct changes *changes)
{
	struct span name = span_of(changes->ref);
	size_t count = changes->rewordings.n;

	span_eat(&name, SPAN("refs/heads/"));
	put(writer, changes->dry_run ? "Would move " : "Moved ");
	put_span(writer, name);
	if (!changes->dry_run)
		put_format(writer, " from %s to %s", oid_short(&changes->old_tip).text,
			   oid_short(&changes->new_tip).text);
	put_format(writer, ": %zu commit%s reworded", count, plural(count));
	if (changes->carried)
		put_format(writer, ", %zu more with only a new id", changes->carried);
	if (changes->dry_run) {
		put(writer, ". This is a dry run, so nothing has changed.\n");
		return;
	}
	put(writer, ". To undo that:\n");
	put_command(writer, changes->undo);
}

static void put_push(struct writer *writer, const struct changes *changes)
{
	if (!changes->pushed_to) {
		put(writer, "No forced push is needed.\n");
		return;
	}
	put(writer, "A forced push is needed to update ");
	put_text(writer, changes->pushed_to);
	put(writer, ":\n");
	put_command(writer, changes->push);
}

void changes_write_text(struct writer *writer)
{
	const struct changes *changes = writer->outcome->changes;

	if (!changes)
		return;
	VEC_EACH(rewording, changes->rewordings)
		if (!writer->options->quiet)
			put_rewording(writer, changes, rewording);
	if (!changes->ref)
		return;
	put_move(writer, changes);
	put_push(writer, changes);
	put(writer, "\n");
}
