/* Prints docs/migrating.md with each peer's table made again, below the line that marks it. */
#include <stdio.h>

#include "../../src/convert/conversion.h"

static void put_row(struct buf *out, const struct row *row)
{
	buf_format(out, "| `%s`", row->setting);
	if (row->id)
		buf_format(out, " (%s)", row->id);
	if (row->option)
		buf_format(out, ": `%s`", row->option);
	buf_puts(out, " |");
	if (row->becomes)
		buf_format(out, " `%s`", row->becomes);
	if (row->how)
		buf_format(out, " %s", row->how);
	if (row->difference)
		buf_format(out, " **Changed.** %s", row->difference);
	if (row->refusal)
		buf_format(out, " **Not converted.** %s", row->refusal);
	buf_puts(out, " |\n");
}

/* False unless the line marks a table. */
static bool put_table(struct buf *out, struct span line)
{
	static const struct peer *const peers[] = { &peer_commitlint, &peer_gitlint, &peer_conform,
						    &peer_dco_app, &peer_semantic_pull_request };

	if (!span_eat(&line, SPAN("<!-- `make regen` makes the table for ")) ||
	    !span_eat_end(&line, SPAN(". -->")))
		return false;
	for (size_t i = 0; i < COUNT_OF(peers); i++) {
		if (!span_equal(line, span_of(peers[i]->name)))
			continue;
		buf_puts(out, "\n| Setting | Becomes |\n|---|---|\n");
		for (const struct row *row = peers[i]->rows; row->setting; row++)
			put_row(out, row);
	}
	return true;
}

static void skip_table(struct span *rest)
{
	struct span line;

	if (span_eat(rest, SPAN("\n|")))
		while (span_next_line(rest, &line) && span_starts(*rest, SPAN("|")))
			continue;
}

int main(int argc, char **argv)
{
	struct arena arena = { 0 };
	struct error err = { .message = "usage: migrating FILE" };
	struct buf out = { 0 };
	struct span rest = NO_SPAN, line;
	int status = argc == 2 ? file_require(&arena, argv[1], MEBIBYTE, &rest, &err) : -1;

	while (span_next_line(&rest, &line)) {
		buf_format(&out, "%.*s\n", SPAN_ARG(line));
		if (put_table(&out, line))
			skip_table(&rest);
	}
	if (!status)
		status = file_write_fd(OS_STDOUT, "standard output", buf_span(&out), &err);
	if (status)
		fprintf(stderr, "%s\n", err.message);
	buf_release(&out);
	arena_release(&arena);
	return status ? 1 : 0;
}
