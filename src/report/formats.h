/* The formats, and the wording that they share. No line of any format starts with commit text. */
#ifndef COMMITGATE_REPORT_FORMATS_H
#define COMMITGATE_REPORT_FORMATS_H

#include "writer.h"

void text_write(struct writer *writer);
void json_write(struct writer *writer);
void github_write(struct writer *writer);
void markdown_write(struct writer *writer);
void junit_write(struct writer *writer);
void sarif_write(struct writer *writer);
void csv_write(struct writer *writer);
void html_write(struct writer *writer);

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

/* These return text that lasts until writer_pause(), and that still needs escaping. */

/* "5f92a7321725", "message", "pull request title" or "range". */
const char *say_subject(struct writer *writer, const struct verdict *verdict,
			const struct finding *finding);
/* "signoff/missing" */
const char *say_rule(struct writer *writer, const struct finding *finding);
/* The subject with its title, then the message and the fix. */
const char *say_finding(struct writer *writer, const struct verdict *verdict,
			const struct finding *finding);
/* "14 commits: 13 passed, 1 failed; 1 error", or what went wrong. */
const char *say_summary(struct writer *writer);
/* What --sources found that is not a finding, or NULL. */
const char *say_sources(struct writer *writer, const struct verdict *verdict);

/* What was judged, and by what: the range, the policy and any notes. */
struct fact {
	const char *label, *text;
};

/* The list ends at a NULL label. */
const struct fact *say_facts(struct writer *writer);

#endif
