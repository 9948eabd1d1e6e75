/* Written by hand, a record at a time: a tree of a million commits would not fit in memory. */
#include "json.h"

static void put_repository(struct writer *writer)
{
	const struct repository *repository = &writer->outcome->repository;

	put_quoted(writer, "  \"repository\": {\"name\": ", span_of(repository->name));
	put_field(writer, ", \"path\": ", repository->path);
	put_field(writer, ", \"url\": ", repository->url);
	put_field(writer, ", \"branch\": ", repository->branch);
	put_field(writer, ", \"head\": ", repository->head);
	put_field(writer, ", \"commit_url\": ", repository->commit_url);
	put(writer, "},\n");
}

static void put_inputs(struct writer *writer)
{
	const struct inputs *inputs = writer->outcome->inputs;

	put(writer, "  \"inputs\": [");
	VEC_EACH(input, inputs->used) {
		put(writer, input == inputs->used.at ? "" : ",");
		put_field(writer, "\n    {\"path\": ", input->name);
		put_field(writer, ", \"sha256\": ", input->sha256);
		put_flag(writer, ", \"committed\": ", input->is_committed);
		put(writer, "}");
	}
	put(writer, "],\n");
}

static void put_options(struct writer *writer)
{
	const struct outcome *outcome = writer->outcome;
	const struct request *request = &outcome->request;

	put_list(writer, "  \"options\": {\"policies\": ", request->policies,
		 request->policy_count);
	put_field(writer, ", \"base_policy\": ", request->base_policy);
	put_field(writer, ", \"baseline\": ", request->baseline);
	put_mark(writer, ", \"write_baseline\": ", request->wrote_baseline);
	put_field(writer, ", \"branch\": ", request->target);
	put_field(writer, ", \"author\": ", request->author);
	if (outcome->remediations_from.n)
		put_ids(writer, ", \"remediations_from\": ", &outcome->remediations_from);
	put_field(writer, ", \"repos\": ", request->list);
	put_mark(writer, ", \"recurse_submodules\": ", request->submodules);
	put_mark(writer, ", \"all\": ", writer->options->all);
	put_mark(writer, ", \"redact\": ", writer->options->redact);
	put(writer, "},\n");
}

static void put_policy(struct writer *writer)
{
	const struct inputs *inputs = writer->outcome->inputs;

	put_list(writer, "  \"policy\": {\"sources\": ", inputs->policy.names.at,
		 inputs->policy.names.n);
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
	put_count(writer, ", \"excused\": ", tally->excused);
	put_count(writer, ", \"remediated\": ", tally->remediated);
}

static void put_rows(struct writer *writer, const struct tallies *rows)
{
	put(writer, ": [");
	VEC_EACH(row, *rows) {
		put(writer, row == rows->at ? "" : ",");
		put_field(writer, "\n      {\"name\": ", row->name);
		if (row->email)
			put_quoted(writer,
				   ", \"email\": ", redacted_email(writer, span_of(row->email)));
		put(writer, ", ");
		put_tally(writer, row);
		put(writer, "}");
		writer_pause(writer);
	}
	put(writer, "]");
}

/* Overrides stand apart, since each table in `totals` covers all the findings. */
static void put_totals(struct writer *writer)
{
	const struct tallies *totals = writer->outcome->totals;

	for (int grouping = 0; grouping < BY_OVERRIDE; grouping++) {
		put_field(writer, grouping ? ",\n    " : "  \"totals\": {\n    ",
			  grouping_names[grouping]);
		put_rows(writer, &totals[grouping]);
	}
	put(writer, "},\n  \"overrides\"");
	put_rows(writer, &totals[BY_OVERRIDE]);
	put(writer, ",\n");
}

static void put_people(struct writer *writer, const struct people *people)
{
	put(writer, "  \"people\": [");
	VEC_EACH(entry, *people) {
		const struct person_findings *person = *entry;

		put_identity(writer, entry == people->at ? "\n    " : ",\n    ",
			     (struct identity){ span_of(person->tally.name),
						span_of(person->tally.email) });
		put_count(writer, ", \"errors\": ", person->tally.errors);
		put_count(writer, ", \"warnings\": ", person->tally.warnings);
		put_count(writer, ", \"remediable\": ", person->remediable);
		put_field(writer, ", \"command\": ", say_command(writer, person));
		put(writer, "}");
		writer_pause(writer);
	}
	put(writer, "],\n");
}

static void put_extras(struct writer *writer)
{
	const struct outcome *outcome = writer->outcome;

	if (outcome->sources.wanted)
		put_format(writer,
			   "  \"sources\": {\"squashes\": %zu, \"without_ref\": %zu, "
			   "\"unrelated\": %zu, \"with_unjudged_merge\": %zu, "
			   "\"hiding_unsigned\": %zu, \"signed_at_source\": %zu},\n",
			   outcome->sources.squashes, outcome->sources.without_ref,
			   outcome->sources.unrelated, outcome->sources.with_unjudged_merge,
			   outcome->sources.hiding_unsigned, outcome->sources.signed_at_source);
	if (outcome->notes.n) {
		put_list(writer, "  \"notes\": ", outcome->notes.at, outcome->notes.n);
		put(writer, ",\n");
	}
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

static void put_one_repository(struct writer *writer)
{
	const struct outcome *outcome = writer->outcome;
	bool is_audit =
		outcome->selection->context == CONTEXT_AUDIT && outcome->result != RESULT_ERROR;
	struct people people = { 0 };

	if (is_audit)
		people_gather(&people, outcome);
	put_policy(writer);
	put_range(writer);
	json_write_commits(writer, &people);
	if (is_audit) {
		put_people(writer, &people);
		put_totals(writer);
	}
	people_release(&people);
}

void json_write_object(struct writer *writer)
{
	const struct outcome *outcome = writer->outcome;

	put(writer, "{\n  \"version\": 1,\n  \"tool\": {\"name\": \"commitgate\", \"version\": "
		    "\"" COMMITGATE_VERSION "\"},\n");
	put_repository(writer);
	put_inputs(writer);
	if (outcome->selection->context == CONTEXT_AUDIT)
		put_options(writer);
	if (outcome->parts) {
		put(writer, "  \"repositories\": [");
		put_pieces(writer, ", ");
		put(writer, "],\n");
		put_totals(writer);
	} else {
		put_one_repository(writer);
	}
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
	put(writer, "\n}");
}

void json_write(struct writer *writer)
{
	json_write_object(writer);
	put(writer, "\n");
}
