/* Reports. Each format owns its escaping, so commit text stays text in all of them. */
#ifndef COMMITGATE_REPORT_REPORT_H
#define COMMITGATE_REPORT_REPORT_H

#include "commitgate/outcome/outcome.h"

enum format {
	FORMAT_TEXT,
	FORMAT_JSON,
	FORMAT_GITHUB,
	FORMAT_MARKDOWN,
	FORMAT_JUNIT,
	FORMAT_SARIF,
	FORMAT_CSV,
	FORMAT_HTML
};
extern const char *const format_names[];

struct report_options {
	bool all;	   /* List clean commits too. */
	bool color;	   /* In text. */
	bool quiet;	   /* In text: only the findings that fail the run. */
	bool terse;	   /* In text: nothing at all if there are no findings. */
	bool redact;	   /* Hide addresses. */
	bool error_said;   /* In text: leave out an error, since stderr has it. */
	size_t size_limit; /* In Markdown: list only as much as fits, if not 0. */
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

/* Writes every report, and any error to stderr. If one cannot be written, the outcome fails. */
void report_deliver(struct outcome *outcome, const struct report_plan *plan);
/* Writes an error and its hint to stderr. */
void report_error(const struct error *err, const struct report_options *options);

/* `name` is what errors call the descriptor. */
int report_write(const struct outcome *outcome, enum format format,
		 const struct report_options *options, int fd, const char *name, struct error *err);
/* Replaces the file with a whole report, or leaves it as it was. */
int report_write_file(const struct outcome *outcome, enum format format,
		      const struct report_options *options, const char *path, struct error *err);
/* Appends a job summary to the file that GitHub Actions names for it, within its size limit. */
int report_write_job_summary(const struct outcome *outcome, const struct report_options *options,
			     const char *path, struct error *err);

/* Writes "commitgate: LABEL: TEXT" to stderr, safely whatever `text` holds. */
void report_say(const char *label, const char *text, const struct report_options *options);

#endif
