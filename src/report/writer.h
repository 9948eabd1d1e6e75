/* Buffered output, and the one function through which untrusted text reaches it. */
#ifndef COMMITGATE_REPORT_WRITER_H
#define COMMITGATE_REPORT_WRITER_H

#include "commitgate/report/report.h"

enum escape {
	ESCAPE_TEXT,
	ESCAPE_JSON,
	ESCAPE_XML,
	ESCAPE_MARKDOWN,
	ESCAPE_CSV,
	ESCAPE_COMMAND,
	ESCAPE_PROPERTY
};

struct writer {
	const struct outcome *outcome;
	const struct report_options *options;
	enum escape escape;
	bool in_script; /* JSON inside an HTML page. */

	struct buf out;
	struct arena scratch; /* Reset by writer_pause(). */
	int fd;
	const char *name;
	size_t flushed;
	int status;
	struct error *err;
};

/* Call between records. It writes out the buffer when that is full. */
void writer_pause(struct writer *writer);
int writer_finish(struct writer *writer);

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
void put_text(struct writer *writer, const char *text);
/* The same between double quotes, after `before`. */
void put_quoted(struct writer *writer, const char *before, struct span text);

/* The text without its addresses, if the options ask for that. */
struct span redacted(struct writer *writer, struct span text);
struct span redacted_email(const struct writer *writer, struct span email);

#endif
