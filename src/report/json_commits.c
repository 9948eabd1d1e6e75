/* Commits and findings as JSON. The HTML page gets a few fields that the report does not have. */
#include "commitgate/base/date.h"
#include "json.h"

struct listing {
	struct writer *writer;
	const struct people *people;
	const struct verdict *verdict; /* NULL for the range. */
};

static void put_author(struct writer *writer, const char *before, const struct person *author)
{
	put_identity(writer, before, author->written);
	if (!span_equal(author->mapped.name, author->written.name))
		put_quoted(writer, ", \"mailmap_name\": ", author->mapped.name);
	if (!span_equal(author->mapped.email, author->written.email))
		put_quoted(writer,
			   ", \"mailmap_email\": ", redacted_email(writer, author->mapped.email));
	put(writer, "}");
}

static void put_repair(struct writer *writer, const struct finding *finding)
{
	const struct edit *edit = finding->edit;

	put_field(writer, ", \"fix\": ", finding->fix);
	put_flag(writer, ", \"fixable\": ", edit != NULL);
	/* A program that applied a redacted edit would spoil the message. */
	if (!edit || !span_equal(edit->text, redacted(writer, edit->text)))
		return;
	put_count(writer, ", \"edit\": {\"start\": ", edit->range.start);
	put_count(writer, ", \"end\": ", edit->range.end);
	put_quoted(writer, ", \"text\": ", edit->text);
	put(writer, "}");
}

static void put_excuse(struct writer *writer, const struct excuse *excuse)
{
	if (excuse->state == FINDING_REMEDIATED) {
		put_field(writer, ", \"by\": ", excuse->reason);
		put_field(writer, ", \"record\": ", excuse->record);
		return;
	}
	put_field(writer,
		  ", \"source\": ", excuse->state == FINDING_WAIVED ? "waiver" : "baseline");
	put_field(writer, ", \"reason\": ", excuse->reason);
	put_field(writer, ", \"approved_by\": ", excuse->approved_by);
}

static void put_for_page(const struct listing *listing, const struct finding *finding)
{
	struct writer *writer = listing->writer;

	if (listing->people->n && listing->verdict && !finding->excuse)
		put_count(writer, ", \"person\": ",
			  people_index(listing->people, writer, listing->verdict, finding));
	if (finding->excerpt.n) {
		struct excerpt line = excerpt_of(writer, finding);

		put_quoted(writer, ", \"excerpt\": [", line.before);
		put_quoted(writer, ", ", line.marked);
		put_quoted(writer, ", ", line.after);
		put(writer, "]");
	}
}

static void put_finding(const struct listing *listing, const struct finding *finding)
{
	struct writer *writer = listing->writer;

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
	if (finding->source) {
		put_field(writer,
			  ", \"source_commit\": {\"id\": ", oid_hex(&finding->source->id).text);
		put_author(writer, ", \"author\": ", finding->source->author);
		put(writer, "}");
	}
	if (finding->excuse)
		put_excuse(writer, finding->excuse);
	else
		put_repair(writer, finding);
	if (writer->in_script)
		put_for_page(listing, finding);
	put(writer, "}");
}

/* Writes the findings whose states are in the bit set. Only the list of open ones may be empty. */
static void put_findings(const struct listing *listing, const char *before,
			 const struct finding *finding, unsigned states)
{
	struct writer *writer = listing->writer;
	size_t count = 0;

	for (; finding; finding = finding->next) {
		if (!chosen(states, (int)finding_state(finding)))
			continue;
		put(writer, count++ ? "," : before);
		put(writer, listing->verdict ? "\n       " : "\n    ");
		put_finding(listing, finding);
	}
	if (!count && chosen(states, FINDING_OPEN))
		put(writer, before);
	if (count || chosen(states, FINDING_OPEN))
		put(writer, "]");
}

static void put_evidence(struct writer *writer, const struct evidence *first)
{
	for (const struct evidence *evidence = first; evidence; evidence = evidence->next) {
		put(writer, evidence == first ? ",\n     \"satisfied_by\": [" : ", ");
		put_field(writer, "{\"rule\": ", evidence->rule);
		put_field(writer, ", ", evidence->kind);
		put_field(writer, ": ", evidence->text);
		put(writer, evidence->next ? "}" : "}]");
	}
}

static void put_sources(struct writer *writer, const struct sources *sources)
{
	put_field(writer, ",\n     \"sources\": {\"ref\": ", sources->ref);
	put_count(writer, ", \"commits\": ", sources->count);
	put_ids(writer, ", \"unsigned\": ", &sources->unsigned_commits);
	put_flag(writer, ", \"signed_at_source\": ", sources->signed_at_source);
	put(writer, "}");
}

static void put_commit(const struct listing *listing)
{
	const struct verdict *verdict = listing->verdict;
	const struct detail *detail = verdict->detail;
	struct writer *writer = listing->writer;
	char date[DATE_SIZE];

	date_format(verdict->time, date);
	put_field(writer, "\n    {\"id\": ", oid_hex(&verdict->id).text);
	put_quoted(writer, ", \"title\": ", detail->title);
	put_field(writer, ", \"kind\": ", commit_kind_names[verdict->kind]);
	put_field(writer, ", \"status\": ", status_names[verdict->status]);
	put_field(writer, ", \"reason\": ", verdict->reason);
	put_field(writer, ", \"override\": ", verdict->override);
	put_author(writer, ",\n     \"author\": ", verdict->author);
	if (writer->in_script && verdict->author->tally)
		put_count(writer, ", \"author_row\": ", verdict->author->tally->row);
	put_field(writer, ", \"date\": ", verdict->time ? date : NULL);
	put_findings(listing, ",\n     \"findings\": [", detail->findings, 1U << FINDING_OPEN);
	put_findings(listing, ",\n     \"waivers\": [", detail->findings,
		     1U << FINDING_WAIVED | 1U << FINDING_BASELINED);
	put_findings(listing, ",\n     \"remediations\": [", detail->findings,
		     1U << FINDING_REMEDIATED);
	if (writer->options->all)
		put_evidence(writer, detail->evidence);
	if (detail->sources)
		put_sources(writer, detail->sources);
	put(writer, "}");
}

void json_write_commits(struct writer *writer, const struct people *people)
{
	size_t listed = 0;

	put(writer, "  \"commits\": [");
	for (size_t i = 0; i < writer->outcome->verdicts.n; i++) {
		const struct verdict *verdict = verdict_in_turn(&writer->outcome->verdicts, i);

		if (is_listed(writer, verdict)) {
			put(writer, listed++ ? "," : "");
			put_commit(&(struct listing){ writer, people, verdict });
			writer_pause(writer);
		}
	}
	put_findings(&(struct listing){ writer, people, NULL }, "],\n  \"findings\": [",
		     writer->outcome->findings, 1U << FINDING_OPEN);
	put(writer, ",\n");
}
