/* Reports. Each format owns its escaping, so commit text stays text in all of them. */
#ifndef COMMITGATE_REPORT_REPORT_H
#define COMMITGATE_REPORT_REPORT_H

#include "commitgate/outcome/outcome.h"

#define IN_TOTO_STATEMENT "https://in-toto.io/Statement/v1"
#define IN_TOTO_PREDICATE "urn:commitgate:report:v1"
/* What --redact leaves of an address. */
#define REDACTED "[redacted]"

enum format {
	FORMAT_TEXT,
	FORMAT_JSON,
	FORMAT_GITHUB,
	FORMAT_MARKDOWN,
	FORMAT_JUNIT,
	FORMAT_SARIF,
	FORMAT_CSV,
	FORMAT_HTML,
	FORMAT_IN_TOTO
};
extern const char *const format_names[];

struct report_options {
	bool all;	    /* List clean commits too. */
	bool color;	    /* In text. */
	bool quiet;	    /* In text: only the findings that fail the run. */
	bool terse;	    /* In text: nothing at all if there are no findings. */
	bool redact;	    /* Hide addresses. */
	bool error_said;    /* In text: leave out an error, since stderr has it. */
	size_t size_limit;  /* In Markdown: list only as much as fits, if not 0. */
	size_t destination; /* Which of a part's lists of pieces is for this report. */
};

struct report_file {
	enum format format;
	const char *path;
};

/* Where a run's reports go. Zero is nowhere. */
struct report_plan {
	bool to_stdout;
	enum format format;
	struct report_options options;
	VEC(struct report_file) files;
};

bool report_plan_has(const struct report_plan *plan, enum format format);

/* Writes every report, and any error to stderr. If one cannot be written, the outcome fails. */
void report_deliver(struct outcome *outcome, const struct report_plan *plan);
/* Writes an error and its hint to stderr. */
void report_error(const struct error *err, const struct report_options *options);

/* `name` is what errors call the descriptor. */
int report_write(const struct outcome *outcome, enum format format,
		 const struct report_options *options, int fd, const char *name, struct error *err);
/* The JSON report, as text that the arena owns. */
struct span report_json(const struct outcome *outcome, const struct report_options *options,
			struct arena *arena);

/* Writes "LABEL: TEXT" to stdout or stderr, safely whatever `text` holds. */
int report_line(int fd, const char *label, const char *text, const struct report_options *options,
		struct error *err);
/* Writes "commitgate: LABEL: TEXT" to stderr, safely whatever `text` holds. */
void report_say(const char *label, const char *text, const struct report_options *options);

#endif
