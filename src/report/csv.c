/* One row for each finding, and with --all for each commit that has none, as RFC 4180 has it. */
#include "commitgate/base/date.h"
#include "formats.h"

static void put_cell(struct writer *writer, struct span text)
{
	struct span rest = text;
	int32_t first = ' ';

	while (rest.n && utf8_is_space(first))
		first = utf8_next(&rest);
	put(writer, ",\"");
	/* A spreadsheet runs a cell that starts like a formula, in ASCII or in full width. */
	if (first > 0xff00 && first < 0xff5f)
		first -= 0xfee0;
	if (first == '=' || first == '+' || first == '-' || first == '@')
		put(writer, "'");
	put_span(writer, text);
	put(writer, "\"");
}

static void put_commit_cells(struct writer *writer, const struct verdict *verdict,
			     const struct person *author)
{
	char date[DATE_SIZE];

	date_format(verdict->time, date);
	put_format(writer, "%s,%s,%s,%s", oid_hex(&verdict->id).text, verdict->time ? date : "",
		   commit_kind_names[verdict->kind], status_names[verdict->status]);
	put_cell(writer, author->mapped.name);
	put_cell(writer, redacted_email(writer, author->mapped.email));
	put_cell(writer, verdict->detail->title);
}

static void end_row(struct writer *writer, const char *reason)
{
	const struct repository *repository = &writer->outcome->repository;

	put_cell(writer, span_of(reason));
	put_cell(writer, span_of(repository->path ? repository->path : repository->name));
	put(writer, "\r\n");
	writer_pause(writer);
}

static void put_finding(struct writer *writer, const struct verdict *verdict,
			const struct finding *finding)
{
	const char *texts[] = { finding->name,
				finding->code,
				severity_names[finding->severity],
				finding_state_names[finding_state(finding)],
				finding->message,
				finding->fix };

	if (verdict) {
		put_commit_cells(writer, verdict, person_at_fault(verdict, finding));
	} else {
		put(writer, ",,,,\"\",\"\"");
		put_cell(writer, span_of(say_subject(writer, NULL, finding)));
	}
	put_format(writer, finding->line ? ",%u,%u" : ",%.0u,%.0u", finding->line, finding->column);
	for (size_t i = 0; i < COUNT_OF(texts); i++)
		put_cell(writer, span_of(texts[i]));
	if (finding->excuse)
		end_row(writer, say_excuse(writer, finding));
	else
		end_row(writer, verdict ? say_sources(writer, verdict) : NULL);
}

static void put_findings(struct writer *writer, const struct verdict *verdict,
			 const struct finding *finding)
{
	for (; finding; finding = finding->next)
		put_finding(writer, verdict, finding);
}

void csv_write_part(struct writer *writer)
{
	const struct outcome *outcome = writer->outcome;

	/* A file with no rows would look like a pass. */
	if (outcome->result == RESULT_ERROR)
		put_finding(writer, NULL,
			    &(struct finding){ .name = "commitgate",
					       .code = outcome->error.code,
					       .message = outcome->error.message,
					       .fix = outcome->error.hint });
	put_findings(writer, NULL, outcome->findings);
	VEC_EACH(entry, outcome->verdicts) {
		const struct verdict *verdict = *entry;

		put_findings(writer, verdict, verdict_findings(verdict));
		if (is_listed(writer, verdict) && !verdict_findings(verdict)) {
			put_commit_cells(writer, verdict, verdict->author);
			put(writer, ",,,,,,,,");
			end_row(writer, say_why_clean(writer, verdict));
		}
	}
}

void csv_write(struct writer *writer)
{
	put(writer, "commit,date,kind,status,author,email,title,line,column,rule,code,severity,"
		    "state,message,fix,reason,repository\r\n");
	if (writer->outcome->parts)
		put_pieces(writer, "");
	else
		csv_write_part(writer);
}
