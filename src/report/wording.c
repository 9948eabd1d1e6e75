#include "commitgate/outcome/totals.h"
#include "formats.h"

const char *const finding_state_names[] = { "open", "waived", "baselined", "remediated" };

bool is_listed(const struct writer *writer, const struct verdict *verdict)
{
	return verdict->detail && (writer->options->all || verdict->detail->findings);
}

bool cursor_next(struct cursor *cursor, const struct outcome *outcome)
{
	cursor->finding = cursor->finding ? cursor->finding->next : outcome->findings;
	while (!cursor->finding && cursor->next < outcome->verdicts.n) {
		cursor->verdict = verdict_in_turn(&outcome->verdicts, cursor->next++);
		cursor->finding = verdict_findings(cursor->verdict);
	}
	return cursor->finding != NULL;
}

struct tallies totals_shown(const struct writer *writer, enum grouping grouping, size_t most)
{
	struct tallies shown = writer->outcome->totals[grouping];

	/* Where no title has a tag, that table says nothing. */
	if (grouping == BY_TAG && shown.n == 1 && !strcmp(shown.at[0].name, NO_TAG))
		shown.n = 0;
	if (shown.n <= most || writer->options->all)
		return shown;
	if (grouping == BY_MONTH)
		shown.at += shown.n - most;
	shown.n = most;
	return shown;
}

struct excerpt excerpt_of(struct writer *writer, const struct finding *finding)
{
	struct span line = finding->excerpt, mark = finding->mark;

	/* Hiding an address moves the text, so the whole line is marked. */
	if (!span_equal(line, redacted(writer, line)))
		return (struct excerpt){ .marked = redacted(writer, line) };
	return (struct excerpt){ span_between(line.p, mark.p), mark,
				 span_between(span_end(mark), span_end(line)) };
}

const char *say_subject(struct writer *writer, const struct verdict *verdict,
			const struct finding *finding)
{
	if (verdict)
		return oid_is_zero(&verdict->id)
			       ? "message"
			       : arena_copy(&writer->scratch, span_of(oid_short(&verdict->id).text))
					 .p;
	return finding->part ? arena_format(&writer->scratch, "pull request %s", finding->part)
			     : "range";
}

const char *say_rule(struct writer *writer, const struct finding *finding)
{
	return arena_format(&writer->scratch, "%s/%s", finding->name, finding->code);
}

const char *say_state(const struct finding *finding)
{
	return finding->excuse ? finding_state_names[finding->excuse->state]
			       : severity_names[finding->severity];
}

const char *say_excuse(struct writer *writer, const struct finding *finding)
{
	const struct excuse *excuse = finding->excuse;

	if (excuse->record)
		return arena_format(&writer->scratch, "%s, in the record %s", excuse->reason,
				    excuse->record);
	if (excuse->approved_by)
		return arena_format(&writer->scratch, "%s (approved by %s)", excuse->reason,
				    excuse->approved_by);
	return excuse->reason;
}

const char *say_why_clean(struct writer *writer, const struct verdict *verdict)
{
	struct buf out = { 0 };

	buf_add(&out,
		span_of(verdict->status == STATUS_EXEMPT ? verdict->reason : verdict->override));
	for (const struct evidence *evidence = verdict->detail->evidence; evidence;
	     evidence = evidence->next) {
		buf_join(&out, " ",
			 span_of(strcmp(evidence->kind, "key") ? "Signed off by"
							       : "Signed with the key"));
		buf_format(&out, " %s.", evidence->text);
	}
	return buf_finish(&out, &writer->scratch).p;
}

const char *say_open(struct writer *writer, const struct tally *tally)
{
	return arena_format(&writer->scratch, "%zu error%s, %zu warning%s", tally->errors,
			    plural(tally->errors), tally->warnings, plural(tally->warnings));
}

const char *say_row(struct writer *writer, const struct tally *row)
{
	if (!row->email)
		return row->name;
	return identity_format(&writer->scratch,
			       (struct identity){ span_of(row->name),
						  redacted_email(writer, span_of(row->email)) });
}

const char *say_finding(struct writer *writer, const struct verdict *verdict,
			const struct finding *finding)
{
	struct buf out = { 0 };

	buf_puts(&out, say_subject(writer, verdict, finding));
	if (verdict)
		buf_format(&out, " \"%.*s\"", BRIEF(redacted(writer, verdict->detail->title)));
	if (finding->line)
		buf_format(&out, ", line %u", finding->line);
	buf_format(&out, ": %s. %s", finding->message, finding->fix);
	return buf_finish(&out, &writer->scratch).p;
}

const char *say_summary(struct writer *writer)
{
	const struct outcome *outcome = writer->outcome;
	const struct tally *summary = &outcome->summary;
	const char *separator = ": ";
	struct buf out = { 0 };

	if (outcome->result == RESULT_ERROR && !outcome->parts)
		return arena_format(&writer->scratch, "could not check: %s%s%s",
				    outcome->error.message, outcome->error.hint[0] ? ". " : "",
				    outcome->error.hint);
	if (outcome->result == RESULT_ERROR)
		buf_format(&out, "%s. The others have ", outcome->error.message);
	else if (outcome->parts)
		buf_format(&out, "%zu repositor%s, ", outcome->parts->n,
			   outcome->parts->n == 1 ? "y" : "ies");
	buf_format(&out, "%zu %s%s", summary->commits,
		   outcome->selection->context == CONTEXT_COMMIT_MSG ? "message" : "commit",
		   plural(summary->commits));
	for (int status = 0; status < STATUS_COUNT; status++) {
		if (summary->by_status[status]) {
			buf_format(&out, "%s%zu %s", separator, summary->by_status[status],
				   status_names[status]);
			separator = ", ";
		}
	}
	if (summary->errors || summary->warnings)
		buf_format(&out, "; %s", say_open(writer, summary));
	if (outcome_judged_nothing(outcome) && summary->commits && !outcome->selection->message)
		buf_puts(&out, "; nothing was judged");
	return buf_finish(&out, &writer->scratch).p;
}

const char *say_sources(struct writer *writer, const struct verdict *verdict)
{
	const struct sources *sources = verdict->detail->sources;

	if (!sources || !sources->signed_at_source)
		return NULL;
	return arena_format(&writer->scratch,
			    "Signed at source: %s holds %zu commit%s, all signed off.",
			    sources->ref, sources->count, plural(sources->count));
}
