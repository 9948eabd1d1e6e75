/* Written by hand, a record at a time: a tree of a million commits would not fit in memory. */
#include "commitgate/base/date.h"
#include "formats.h"

static void put_field(struct writer *writer, const char *before, const char *text)
{
	if (text)
		put_quoted(writer, before, span_of(text));
}

static void put_count(struct writer *writer, const char *before, size_t count)
{
	put(writer, before);
	put_number(writer, count);
}

static void put_flag(struct writer *writer, const char *before, bool flag)
{
	put(writer, before);
	put(writer, flag ? "true" : "false");
}

static void put_ids(struct writer *writer, const char *before, const struct oid_list *ids)
{
	put(writer, before);
	put(writer, "[");
	VEC_EACH(id, *ids)
		put_field(writer, id == ids->at ? "" : ", ", oid_hex(id).text);
	put(writer, "]");
}

static void put_finding(struct writer *writer, const struct finding *finding)
{
	put_field(writer, "{\"rule\": ", finding->name);
	put_field(writer, ", \"code\": ", finding->code);
	put_field(writer, ", \"severity\": ", severity_names[finding->severity]);
	put_field(writer, ", \"part\": ", finding->part);
	if (finding->line) {
		put_count(writer, ", \"line\": ", finding->line);
		put_count(writer, ", \"column\": ", finding->column);
	}
	if (finding->measured) {
		put_count(writer, ", \"actual\": ", finding->actual);
		put_count(writer, ", \"limit\": ", finding->limit);
	}
	put_field(writer, ", \"message\": ", finding->message);
	if (finding_state(finding) == FINDING_OPEN)
		put_field(writer, ", \"fix\": ", finding->fix);
	if (finding_is_excused(finding))
		put_field(writer, ", \"source\": ",
			  finding_state(finding) == FINDING_WAIVED ? "waiver" : "baseline");
	put_field(writer,
		  finding_state(finding) == FINDING_REMEDIATED ? ", \"by\": " : ", \"reason\": ",
		  finding_reason(finding));
	put(writer, "}");
}

/* Writes the findings whose states are in the bit set. Only the list of open ones may be empty. */
static void put_findings(struct writer *writer, const char *before, const char *indent,
			 const struct finding *finding, unsigned states)
{
	size_t count = 0;

	for (; finding; finding = finding->next) {
		if (!chosen(states, (int)finding_state(finding)))
			continue;
		put(writer, count++ ? "," : before);
		put(writer, indent);
		put_finding(writer, finding);
	}
	if (!count && chosen(states, FINDING_OPEN))
		put(writer, before);
	if (count || chosen(states, FINDING_OPEN))
		put(writer, "]");
}

static void put_commit(struct writer *writer, const struct verdict *verdict)
{
	static const char indent[] = "\n       ";
	const struct detail *detail = verdict->detail;
	char date[DATE_SIZE];

	date_format(verdict->time, date);
	put_field(writer, "\n    {\"id\": ", oid_hex(&verdict->id).text);
	put_quoted(writer, ", \"title\": ", detail->title);
	put_field(writer, ", \"kind\": ", commit_kind_names[verdict->kind]);
	put_field(writer, ", \"status\": ", status_names[verdict->status]);
	put_field(writer, ", \"reason\": ", verdict->reason);
	put_quoted(writer, ",\n     \"author\": {\"name\": ", verdict->author->written.name);
	put_quoted(writer, ", \"email\": ", redacted_email(writer, verdict->author->written.email));
	if (!span_equal(verdict->author->mapped.name, verdict->author->written.name))
		put_quoted(writer, ", \"mailmap_name\": ", verdict->author->mapped.name);
	put(writer, "}");
	put_field(writer, ", \"date\": ", verdict->time ? date : NULL);
	put_findings(writer, ",\n     \"findings\": [", indent, detail->findings,
		     1U << FINDING_OPEN);
	put_findings(writer, ",\n     \"waivers\": [", indent, detail->findings,
		     1U << FINDING_WAIVED | 1U << FINDING_BASELINED);
	put_findings(writer, ",\n     \"remediations\": [", indent, detail->findings,
		     1U << FINDING_REMEDIATED);
	if (detail->sources) {
		put_field(writer, ",\n     \"sources\": {\"ref\": ", detail->sources->ref);
		put_count(writer, ", \"commits\": ", detail->sources->count);
		put_ids(writer, ", \"unsigned\": ", &detail->sources->unsigned_commits);
		put_flag(writer, ", \"signed_at_source\": ", detail->sources->signed_at_source);
		put(writer, "}");
	}
	put(writer, "}");
}

static void put_policy(struct writer *writer)
{
	const struct inputs *inputs = writer->outcome->inputs;

	put(writer, "  \"policy\": {\"sources\": [");
	VEC_EACH(source, inputs->policy.names)
		put_field(writer, source == inputs->policy.names.at ? "" : ", ", *source);
	put(writer, "]");
	put_field(writer, ", \"digest\": ", writer->outcome->inputs->digest);
	put_field(writer, ", \"revision\": ",
		  inputs->files.at_revision ? oid_hex(&inputs->files.revision).text : NULL);
	put(writer, inputs->is_proposed ? ", \"proposed\": true" : "");
	put(writer, writer->outcome->strict ? ", \"strict\": true},\n" : "},\n");
}

static void put_range(struct writer *writer)
{
	const struct selection *selection = writer->outcome->selection;
	const struct range *range = &selection->range;

	put_ids(writer, "  \"range\": {\"include\": ", &range->include);
	put_ids(writer, ", \"exclude\": ", &range->exclude);
	put_field(writer, ", \"chosen_by\": ", selection->chosen_by);
	put_field(writer, ", \"description\": ", selection->description);
	put_field(writer, ", \"context\": ", context_names[selection->context]);
	put(writer, range->first_parent ? ", \"first_parent\": true" : "");
	put(writer, range->tips_only ? ", \"tips_only\": true" : "");
	if (range->since)
		put_count(writer, ", \"since\": ", (size_t)range->since);
	if (writer->outcome->ancestry)
		put_flag(writer,
			 ", \"base_is_ancestor\": ", writer->outcome->ancestry == BASE_IS_ANCESTOR);
	put(writer, "},\n");
}

static void put_tally(struct writer *writer, const struct tally *tally)
{
	put_count(writer, "\"commits\": ", tally->commits);
	for (int status = 0; status < STATUS_COUNT; status++) {
		put_field(writer, ", ", status_names[status]);
		put_count(writer, ": ", tally->by_status[status]);
	}
	put_count(writer, ", \"errors\": ", tally->errors);
	put_count(writer, ", \"warnings\": ", tally->warnings);
}

static void put_totals(struct writer *writer)
{
	for (int grouping = 0; grouping < GROUPING_COUNT; grouping++) {
		const struct tallies *totals = &writer->outcome->totals[grouping];

		put_field(writer, grouping ? ",\n    " : "  \"totals\": {\n    ",
			  grouping_names[grouping]);
		put(writer, ": [");
		VEC_EACH(row, *totals) {
			put_field(writer,
				  row == totals->at ? "\n      {\"name\": "
						    : ",\n      {\"name\": ",
				  row->name);
			if (row->email)
				put_quoted(writer, ", \"email\": ",
					   redacted_email(writer, span_of(row->email)));
			put(writer, ", ");
			put_tally(writer, row);
			put_count(writer, ", \"excused\": ", row->excused);
			put(writer, "}");
			writer_pause(writer);
		}
		put(writer, "]");
	}
	put(writer, "},\n");
}

static void put_extras(struct writer *writer)
{
	const struct outcome *outcome = writer->outcome;

	if (outcome->selection->context == CONTEXT_AUDIT && outcome->result != RESULT_ERROR)
		put_totals(writer);
	if (outcome->sources.wanted)
		put_format(writer,
			   "  \"sources\": {\"squashes\": %zu, \"without_ref\": %zu, "
			   "\"hiding_unsigned\": %zu, \"signed_at_source\": %zu},\n",
			   outcome->sources.squashes, outcome->sources.without_ref,
			   outcome->sources.hiding_unsigned, outcome->sources.signed_at_source);
	VEC_EACH(note, outcome->notes)
		put_field(writer, note == outcome->notes.at ? "  \"notes\": [" : ", ", *note);
	put(writer, outcome->notes.n ? "],\n" : "");
	VEC_EACH(advice, outcome->advice) {
		put_field(writer,
			  advice == outcome->advice.at ? "  \"advice\": [\n    {\"text\": "
						       : ",\n    {\"text\": ",
			  advice->text);
		put_field(writer, ", \"command\": ", advice->command);
		put(writer, "}");
	}
	put(writer, outcome->advice.n ? "],\n" : "");
}

void json_write(struct writer *writer)
{
	const struct outcome *outcome = writer->outcome;
	size_t listed = 0;

	put(writer, "{\n  \"version\": 1,\n  \"tool\": {\"name\": \"commitgate\", \"version\": "
		    "\"" COMMITGATE_VERSION "\"},\n");
	put_policy(writer);
	put_range(writer);
	put(writer, "  \"commits\": [");
	VEC_EACH(verdict, outcome->verdicts) {
		if (is_listed(writer, *verdict)) {
			put(writer, listed++ ? "," : "");
			put_commit(writer, *verdict);
			writer_pause(writer);
		}
	}
	put_findings(writer, "],\n  \"findings\": [", "\n    ", outcome->findings,
		     1U << FINDING_OPEN);
	put(writer, ",\n");
	put_extras(writer);
	changes_write_json(writer);
	put(writer, "  \"summary\": {");
	put_tally(writer, &outcome->summary);
	put(writer, "},\n");
	if (outcome->result == RESULT_ERROR) {
		put_field(writer, "  \"error\": {\"code\": ", outcome->error.code);
		put_field(writer, ", \"message\": ", outcome->error.message);
		put_field(writer, ", \"hint\": ", outcome->error.hint);
		put(writer, "},\n");
	}
	put_field(writer, "  \"result\": ", result_names[outcome->result]);
	put(writer, "\n}\n");
}
