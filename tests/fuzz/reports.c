/* Reports, as they are written and as they are read again. */
#include <libxml/parser.h>
#include <sys/mman.h>
#include <unistd.h>

#include "commitgate/audit/outline.h"
#include "commitgate/base/file.h"
#include "commitgate/base/json.h"
#include "commitgate/judge/selection.h"
#include "commitgate/outcome/totals.h"
#include "commitgate/report/report.h"
#include "support.h"
#include "targets.h"

static bool is_csv(struct span text)
{
	enum {
		SEPARATORS = 16
	};
	struct span line;

	while (span_next_line(&text, &line)) {
		size_t separators = 0;
		bool quoted = false;

		for (size_t i = 0; i < line.n; i++) {
			if (!quoted && line.p[i] == '"' && i && line.p[i - 1] == ',' &&
			    strchr("=+-@", line.p[i + 1]))
				return false;
			quoted ^= line.p[i] == '"';
			separators += !quoted && line.p[i] == ',';
		}
		if (quoted || separators != SEPARATORS)
			return false;
	}
	return true;
}

static bool parses(enum format format, struct span text)
{
	if (format == FORMAT_JSON || format == FORMAT_SARIF) {
		json_t *root = json_loadb(text.p, text.n, JSON_ALLOW_NUL, NULL);

		json_decref(root);
		return root != NULL;
	}
	if (format == FORMAT_JUNIT) {
		xmlDoc *document = xmlReadMemory(text.p, (int)text.n, NULL, NULL, XML_PARSE_NONET);

		xmlFreeDoc(document);
		return document != NULL;
	}
	return format != FORMAT_CSV || is_csv(text);
}

static const char *check_report(const struct outcome *outcome, enum format format, bool redact)
{
	static const char right_to_left_override[] = { '\xe2', '\x80', '\xae' };
	int fd = memfd_create("report", 0);
	struct span text = NO_SPAN, line;
	struct error err;

	report_write(outcome, format, &(struct report_options){ .all = true, .redact = redact }, fd,
		     "memory", &err);
	lseek(fd, 0, SEEK_SET);
	file_read_fd(outcome->arena, fd, "memory", COMMIT_SIZE_LIMIT, &text, &err);
	close(fd);
	if (!parses(format, text))
		return "a report does not parse";
	if (span_find(text, SPAN("##[")) || span_find_byte(text, 0x1b) ||
	    span_find(text,
		      (struct span){ right_to_left_override, sizeof(right_to_left_override) }))
		return "a report holds a workflow command or a control character";
	while (span_next_line(&text, &line))
		if (span_starts(span_trim(line), SPAN("::")) &&
		    !(format == FORMAT_GITHUB && span_find(span_take(line, 16), SPAN(" title="))))
			return "a line of a report is a workflow command";
	return NULL;
}

const char *fuzz_report(struct span input, struct arena *arena)
{
	struct selection selection = { .context = CONTEXT_AUDIT,
				       .chosen_by = "fuzz",
				       .description = arena_copy(arena, input).p };
	struct outcome outcome = { .arena = arena,
				   .selection = &selection,
				   .inputs = shared_inputs() };
	struct commit commit = as_message(input, arena);
	const char *problem = NULL;

	selection.message = &commit;
	if (judge_selection(&outcome, NULL, &(struct judge_options){ 0 }, &outcome.error) < 0)
		outcome.result = RESULT_ERROR;
	else
		outcome_settle(&outcome);
	totals_count(&outcome);
	for (int format = 0; format_names[format] && !problem; format++)
		problem = check_report(&outcome, (enum format)format, input.n % 2);
	outcome_release(&outcome);
	return problem;
}

/* Whatever jansson reads as an object with members, the outline does too, with the same commits. */
const char *fuzz_outline(struct span input, struct arena *arena)
{
	json_t *whole = outline_value(input, arena), *commits = json_object_get(whole, "commits");
	struct outline_items items = { 0 };
	struct outline outline;
	struct error err;

	if (outline_parse(&outline, input, arena, &err) < 0)
		return json_object_size(whole) ? "a JSON object is refused" : NULL;
	items.rest = outline.text[LONG_COMMITS];
	while (outline_next(&items))
		if (whole && !json_equal(outline_value(items.item, arena),
					 json_array_get(commits, items.count - 1)))
			return "an item is misread";
	return json_is_array(commits) &&
			       (items.is_malformed || items.count != json_array_size(commits))
		       ? "a list is misread"
		       : NULL;
}
