/* The formats, and the wording that they share. No line of any format starts with commit text. */
#ifndef COMMITGATE_REPORT_FORMATS_H
#define COMMITGATE_REPORT_FORMATS_H

#include "writer.h"

/* Each format writes a whole report, or the share of one of several repositories. */
void text_write(struct writer *writer);
void text_write_part(struct writer *writer);
void json_write(struct writer *writer);
void json_write_object(struct writer *writer);
void github_write(struct writer *writer);
void github_write_part(struct writer *writer);
void markdown_write(struct writer *writer);
void markdown_write_part(struct writer *writer);
void junit_write(struct writer *writer);
void junit_write_part(struct writer *writer);
void sarif_write(struct writer *writer);
void sarif_write_part(struct writer *writer);
void csv_write(struct writer *writer);
void csv_write_part(struct writer *writer);
void html_write(struct writer *writer);
void html_write_data(struct writer *writer);
void in_toto_write(struct writer *writer);

/* A place that a plan sends a report to: first stdout, then each file, then any job summary. */
struct destination {
	enum format format;
	struct report_options options;
	const char *path;
};

size_t destination_count(const struct report_plan *plan);
struct destination destination_at(const struct report_plan *plan, size_t index);
/* The share of one of several repositories. The list ends with one PIECE_REST. */
struct piece *report_pieces(const struct outcome *outcome, enum format format,
			    const struct report_options *options, struct part_store *store);

/* What `fix` changed, if anything. */
void changes_write_text(struct writer *writer);
void changes_write_json(struct writer *writer);

extern const char *const finding_state_names[];

/* Whether the report lists this commit. */
bool is_listed(const struct writer *writer, const struct verdict *verdict);

/*
 * Goes through the findings of the range, for which `verdict` is NULL, then those of each commit.
 */
struct cursor {
	const struct verdict *verdict;
	const struct finding *finding;
	size_t next;
};

bool cursor_next(struct cursor *cursor, const struct outcome *outcome);

/* The rows of a table that a format with room for `most` lists. */
struct tallies totals_shown(const struct writer *writer, enum grouping grouping, size_t most);

/* A finding's line in three parts, already redacted. */
struct excerpt {
	struct span before, marked, after;
};

struct excerpt excerpt_of(struct writer *writer, const struct finding *finding);

/* These return text that lasts until writer_pause(), and that still needs escaping. */

/* "5f92a7321725", "message", "pull request title" or "range". */
const char *say_subject(struct writer *writer, const struct verdict *verdict,
			const struct finding *finding);
/* "signoff/missing" */
const char *say_rule(struct writer *writer, const struct finding *finding);
/* An open finding's severity; else "waived", "baselined" or "remediated". */
const char *say_state(const struct finding *finding);
/* Why a finding that is not open does not count. */
const char *say_excuse(struct writer *writer, const struct finding *finding);
/* What exempted a commit or let it off a rule, and which sign-off or key satisfied one; or "". */
const char *say_why_clean(struct writer *writer, const struct verdict *verdict);
/* "1 error, 2 warnings" */
const char *say_open(struct writer *writer, const struct tally *tally);
/* The name of a row of totals, with the address if it is a person's. */
const char *say_row(struct writer *writer, const struct tally *row);
/* The subject with its title, then the message and the fix. */
const char *say_finding(struct writer *writer, const struct verdict *verdict,
			const struct finding *finding);
/* "14 commits: 13 passed, 1 failed; 1 error", or what went wrong. */
const char *say_summary(struct writer *writer);
/* What --sources found that is not a finding, or NULL. */
const char *say_sources(struct writer *writer, const struct verdict *verdict);

/* What was judged, and by what: the repository, the range, the inputs and any notes. */
struct fact {
	const char *label, *text;
	bool is_obvious; /* To someone who has just run a check in that repository. */
};

/* The list ends at a NULL label. */
const struct fact *say_facts(struct writer *writer);

#endif
