/* Buffered output, and the one function through which untrusted text reaches it. */
#ifndef COMMITGATE_REPORT_WRITER_H
#define COMMITGATE_REPORT_WRITER_H

#include "commitgate/report/part.h"

enum escape {
	ESCAPE_TEXT,
	ESCAPE_JSON,
	ESCAPE_XML,
	ESCAPE_MARKDOWN,
	ESCAPE_CSV,
	ESCAPE_COMMAND,
	ESCAPE_PROPERTY
};

enum piece_kind {
	PIECE_REST, /* Whatever the format did not cut off. */
	PIECE_ERROR,
	PIECE_WARNING,
	PIECE_RULE,
	PIECE_PERSON
};

/* Finished text from one of several repositories. */
struct piece {
	struct piece *next;
	enum piece_kind kind;
	struct span text;
	const char *file;	   /* If set, it holds the text. */
	const struct tally *about; /* The rule or the person. */
};

struct writer {
	const struct outcome *outcome;
	const struct report_options *options;
	enum escape escape;
	bool in_script; /* JSON inside an HTML page. */

	struct buf out;
	struct arena scratch; /* Reset by writer_pause(). */
	int fd;
	const char *name; /* Of `fd`. If NULL, all the output stays in `out`. */
	size_t flushed;
	size_t whole; /* How much of `out` was there at the last pause. */
	bool is_full; /* The size limit was reached, and later records are dropped. */
	int status;
	struct error *err;

	/* For one of several repositories: where its pieces go. */
	struct part_store *keep;
	struct piece **last_piece;
};

/* Call between records. It writes out the buffer when that is full. */
void writer_pause(struct writer *writer);
/* Ends a report that has a size limit, with `notice` if anything was left out. */
void writer_end_limit(struct writer *writer, const char *notice);
int writer_finish(struct writer *writer);

/* Makes a piece of what has been written since the last one. `about` is copied, and may be NULL. */
void writer_cut(struct writer *writer, enum piece_kind kind, const struct tally *about);

static inline enum piece_kind piece_of_severity(enum severity severity)
{
	return severity == SEVERITY_ERROR ? PIECE_ERROR : PIECE_WARNING;
}

/* Goes through the pieces of one kind in all the outcome's parts, if it has any. */
struct piece_cursor {
	const struct piece *piece;
	size_t next;
};

bool piece_next(struct piece_cursor *cursor, const struct writer *writer, enum piece_kind kind);
/* It pauses after each line. */
void put_piece(struct writer *writer, const struct piece *piece);
/* Each part's PIECE_REST. */
void put_pieces(struct writer *writer, const char *separator);

/* The program's own text, as it is. */
static inline void put(struct writer *writer, const char *text)
{
	buf_puts(&writer->out, text);
}

static inline void put_number(struct writer *writer, size_t number)
{
	buf_number(&writer->out, number);
}

#define put_format(writer, ...) buf_format(&(writer)->out, __VA_ARGS__)

/* Anything else: redacted, escaped for the format, and unable to drive a terminal or a CI log. */
void put_span(struct writer *writer, struct span text);

static inline void put_text(struct writer *writer, const char *text)
{
	put_span(writer, span_of(text));
}

/* The same between double quotes, after `before`. */
static inline void put_quoted(struct writer *writer, const char *before, struct span text)
{
	put(writer, before);
	buf_putc(&writer->out, '"');
	put_span(writer, text);
	buf_putc(&writer->out, '"');
}

/* The same, or nothing at all if `text` is NULL. */
static inline void put_field(struct writer *writer, const char *before, const char *text)
{
	if (text)
		put_quoted(writer, before, span_of(text));
}

/* The text without its addresses, if the options ask for that. */
struct span redacted(struct writer *writer, struct span text);
struct span redacted_email(const struct writer *writer, struct span email);

#endif
