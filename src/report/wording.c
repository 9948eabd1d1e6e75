#include "commitgate/base/date.h"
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
		cursor->verdict = outcome->verdicts.at[cursor->next++];
		cursor->finding = verdict_findings(cursor->verdict);
	}
	return cursor->finding != NULL;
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

	if (outcome->result == RESULT_ERROR)
		return arena_format(&writer->scratch, "could not check: %s%s%s",
				    outcome->error.message, outcome->error.hint[0] ? ". " : "",
				    outcome->error.hint);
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
		buf_format(&out, "; %zu error%s, %zu warning%s", summary->errors,
			   plural(summary->errors), summary->warnings, plural(summary->warnings));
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

static void add_ids(struct buf *out, const char *mark, const struct oid_list *ids)
{
	enum {
		MOST_SHOWN = 3
	};

	for (size_t i = 0; i < ids->n && i < MOST_SHOWN; i++)
		buf_format(out, "%s%s%s", out->n ? " " : "", mark, oid_short(&ids->at[i]).text);
	if (ids->n > MOST_SHOWN)
		buf_format(out, " and %zu more", ids->n - MOST_SHOWN);
}

static const char *say_range(struct writer *writer)
{
	const struct selection *selection = writer->outcome->selection;
	const struct range *range = &selection->range;
	struct buf ids = { 0 };
	char date[DATE_SIZE];

	add_ids(&ids, "", &range->include);
	add_ids(&ids, "^", &range->exclude);
	buf_puts(&ids, range->first_parent ? ", first parents only" : "");
	date_format(range->since, date);
	if (range->since)
		buf_format(&ids, ", since %s", date);
	buf_puts(&ids, ids.n ? "; " : "");
	return arena_format(&writer->scratch, "%s (%schosen by %s)", selection->description,
			    buf_finish(&ids, &writer->scratch).p, selection->chosen_by);
}

static const char *say_policy(struct writer *writer)
{
	const struct inputs *inputs = writer->outcome->inputs;
	struct buf out = { 0 };

	VEC_EACH(source, inputs->policy.names)
		buf_join(&out, ", ", span_of(*source));
	if (inputs->files.at_revision)
		buf_format(&out, " at %s", oid_short(&inputs->files.revision).text);
	buf_puts(&out, writer->outcome->strict ? ", strict" : "");
	return buf_finish(&out, &writer->scratch).p;
}

const struct fact *say_facts(struct writer *writer)
{
	enum {
		MOST_FIXED = 6
	};
	const struct outcome *outcome = writer->outcome;
	struct fact *facts = ARENA_ARRAY(&writer->scratch, struct fact,
					 MOST_FIXED + outcome->notes.n),
		    *next = facts;

	if (outcome->selection->description)
		*next++ = (struct fact){ "range", say_range(writer) };
	if (outcome->ancestry)
		*next++ = (struct fact){
			"base", outcome->ancestry == BASE_IS_ANCESTOR
					? "an ancestor of the tip"
					: "not an ancestor of the tip, so the range may hold "
					  "changes that the base has as other commits"
		};
	if (outcome->inputs->digest)
		*next++ = (struct fact){ "policy", say_policy(writer) };
	if (outcome->inputs->digest && outcome->selection->context == CONTEXT_AUDIT)
		*next++ = (struct fact){ "digest", outcome->inputs->digest };
	if (outcome->sources.wanted)
		*next++ = (struct fact){
			"sources",
			arena_format(&writer->scratch,
				     "squashes: %zu; with no ref: %zu; hiding unsigned commits: "
				     "%zu; signed only at source: %zu",
				     outcome->sources.squashes, outcome->sources.without_ref,
				     outcome->sources.hiding_unsigned,
				     outcome->sources.signed_at_source)
		};
	VEC_EACH(note, outcome->notes)
		*next++ = (struct fact){ "note", *note };
	return facts;
}
