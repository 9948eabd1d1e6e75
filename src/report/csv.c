/* One row for each finding, as RFC 4180 has it. */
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

static void put_row(struct writer *writer, const struct verdict *verdict,
		    const struct finding *finding)
{
	const char *excuse = verdict && !finding_reason(finding) ? say_sources(writer, verdict)
								 : finding_reason(finding);
	const char *texts[] = { finding->name,
				finding->code,
				severity_names[finding->severity],
				finding_state_names[finding_state(finding)],
				finding->message,
				finding->fix,
				excuse };
	char date[DATE_SIZE];

	if (verdict) {
		date_format(verdict->time, date);
		put_format(writer, "%s,%s,%s,%s", oid_hex(&verdict->id).text,
			   verdict->time ? date : "", commit_kind_names[verdict->kind],
			   status_names[verdict->status]);
	} else {
		put(writer, ",,,");
	}
	put_cell(writer, verdict ? verdict->author->mapped.name : NO_SPAN);
	put_cell(writer, verdict ? redacted_email(writer, verdict->author->mapped.email) : NO_SPAN);
	put_cell(writer,
		 verdict ? verdict->detail->title : span_of(say_subject(writer, NULL, finding)));
	put_format(writer, finding->line ? ",%u,%u" : ",%.0u,%.0u", finding->line, finding->column);
	for (size_t i = 0; i < COUNT_OF(texts); i++)
		put_cell(writer, span_of(texts[i]));
	put(writer, "\r\n");
	writer_pause(writer);
}

void csv_write(struct writer *writer)
{
	const struct error *error = &writer->outcome->error;

	put(writer, "commit,date,kind,status,author,email,title,line,column,rule,code,severity,"
		    "state,message,fix,reason\r\n");
	/* A file with no rows would look like a pass. */
	if (writer->outcome->result == RESULT_ERROR)
		put_row(writer, NULL,
			&(struct finding){ .name = "commitgate",
					   .code = error->code,
					   .message = error->message,
					   .fix = error->hint });
	for (struct cursor at = { 0 }; cursor_next(&at, writer->outcome);)
		put_row(writer, at.verdict, at.finding);
}
