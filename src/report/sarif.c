/*
 * SARIF 2.1.0, as code scanning takes it. It needs a file for each result and a commit has none, so
 * a file of the repository stands in. It ignores suppressions, so only open findings are results.
 */
#include "commitgate/base/path.h"
#include "formats.h"

/* Code scanning refuses a run with more. */
enum {
	MOST_RESULTS = 25000
};

static bool is_uri_byte(char c)
{
	return ascii_is_alnum(c) || (c && strchr("-._/", c));
}

static const char *stand_in(const struct outcome *outcome, struct arena *arena)
{
	const struct repository *repository = &outcome->repository;
	const char *path = repository->any_file ? repository->any_file : ".commitgate.yaml";
	struct buf uri = { 0 };

	if (repository->path && !path_is_absolute(repository->path))
		path = path_join(arena, repository->path, path);
	for (; *path; path++)
		buf_format(&uri, is_uri_byte(*path) ? "%c" : "%%%02X", (unsigned char)*path);
	return buf_finish(&uri, arena).p;
}

/* The checker's own findings have no rule to describe them. */
static struct rule rule_of(const struct finding *finding)
{
	static const struct rule own[] = {
		{ .id = COMMIT_OBJECT_RULE,
		  .summary = "The commit can be read in full",
		  .why = "Text that is too large to read, or that git hides, escapes every rule." },
		{ .id = "policy",
		  .summary = "The change leaves the policy and its files usable",
		  .why = "Once a broken policy has landed, no later change can be judged by it." },
		{ .id = "waivers",
		  .summary = "Every waiver excuses a finding",
		  .why = "A waiver that excuses nothing misleads whoever reads the policy." },
	};
	struct rule rule = { .summary = finding->message, .why = finding->message };

	if (finding->rule)
		return *finding->rule;
	for (size_t i = 0; i < COUNT_OF(own); i++)
		if (!strcmp(own[i].id, finding->name))
			rule = own[i];
	rule.fix = finding->fix;
	return rule;
}

static void put_rule(struct writer *writer, const struct finding *finding)
{
	struct rule rule = rule_of(finding);

	put_field(writer, "\n  {\"id\": ", finding->name);
	put_field(writer, ", \"shortDescription\": {\"text\": ", rule.summary);
	put_field(writer, "}, \"fullDescription\": {\"text\": ", rule.why);
	put_field(writer, "}, \"help\": {\"text\": ", rule.fix);
	put(writer, "}}");
}

/* Writes each rule once, or in one of several repositories makes a piece of it. */
static void put_rules(struct writer *writer)
{
	struct arena arena = { 0 };
	struct map seen = { .arena = &arena };

	for (struct cursor at = { 0 }; cursor_next(&at, writer->outcome);) {
		if (at.finding->excuse || !map_first_sight(&seen, span_of(at.finding->name)))
			continue;
		put(writer, seen.n > 1 && !writer->keep ? "," : "");
		put_rule(writer, at.finding);
		if (writer->keep)
			writer_cut(writer, PIECE_RULE, &(struct tally){ .name = at.finding->name });
	}
	for (struct piece_cursor at = { 0 }; piece_next(&at, writer, PIECE_RULE);) {
		if (!map_first_sight(&seen, span_of(at.piece->about->name)))
			continue;
		put(writer, seen.n > 1 ? "," : "");
		put_piece(writer, at.piece);
	}
	arena_release(&arena);
}

/* SARIF reads "[text](target)" in a message as a link. */
static struct span without_links(struct writer *writer, const char *text)
{
	struct buf out = { 0 };

	if (!strstr(text, "]("))
		return span_of(text);
	for (; *text; text++) {
		if (strchr("[]\\", *text))
			buf_putc(&out, '\\');
		buf_putc(&out, *text);
	}
	return buf_finish(&out, &writer->scratch);
}

static void put_result(struct writer *writer, const struct cursor *at, const char *uri,
		       size_t index)
{
	const struct finding *finding = at->finding;
	const char *subject =
		at->verdict ? arena_format(&writer->scratch, "%s", oid_hex(&at->verdict->id).text)
			    : say_subject(writer, NULL, finding);

	put_field(writer, "\n  {\"ruleId\": ", finding->name);
	put_field(writer, ", \"level\": ", severity_names[finding->severity]);
	put_quoted(writer, ", \"message\": {\"text\": ",
		   without_links(writer, say_finding(writer, at->verdict, finding)));
	put_format(writer,
		   "},\n   \"locations\": [{\"physicalLocation\": {\"artifactLocation\": {\"uri\": "
		   "\"%s\"}, \"region\": {\"startLine\": 1}}, "
		   "\"logicalLocations\": [{\"name\": \"%s\"}]}],",
		   uri, subject);
	put_field(writer, "\n   \"partialFingerprints\": {\"primaryLocationLineHash\": ",
		  arena_format(&writer->scratch, "%s:%s:%zu", subject, say_rule(writer, finding),
			       index));
	put(writer, "}}");
}

/* `count` is how many results have been written. */
static void put_results(struct writer *writer, enum severity severity, size_t *count)
{
	struct arena arena = { 0 };
	const char *uri = stand_in(writer->outcome, &arena);
	const struct verdict *previous = NULL;
	size_t index = 0;

	for (struct cursor at = { 0 }; *count < MOST_RESULTS && cursor_next(&at, writer->outcome);
	     previous = at.verdict) {
		index = at.verdict == previous ? index + 1 : 1;
		if (at.finding->excuse || at.finding->severity != severity)
			continue;
		put(writer, (*count)++ && !writer->keep ? "," : "");
		put_result(writer, &at, uri, index);
		if (writer->keep)
			writer_cut(writer, piece_of_severity(severity), NULL);
		writer_pause(writer);
	}
	for (struct piece_cursor at = { 0 };
	     *count < MOST_RESULTS && piece_next(&at, writer, piece_of_severity(severity));) {
		put(writer, (*count)++ ? "," : "");
		put_piece(writer, at.piece);
	}
	arena_release(&arena);
}

static void put_errors_first(struct writer *writer)
{
	size_t count = 0;

	put_results(writer, SEVERITY_ERROR, &count);
	put_results(writer, SEVERITY_WARNING, &count);
}

static void put_notification(struct writer *writer, const char *level, const char *text)
{
	put_field(writer, "\n  {\"level\": ", level);
	put_quoted(writer, ", \"message\": {\"text\": ", without_links(writer, text));
	put(writer, "}}");
}

static void put_facts(struct writer *writer)
{
	for (const struct fact *fact = say_facts(writer); fact->label; fact++) {
		put(writer, ",");
		put_notification(writer, "note",
				 arena_format(&writer->scratch, "%s: %s", fact->label, fact->text));
	}
}

static void put_summary(struct writer *writer)
{
	put_notification(writer, writer->outcome->result == RESULT_ERROR ? "error" : "note",
			 say_summary(writer));
}

void sarif_write_part(struct writer *writer)
{
	put_rules(writer);
	put_errors_first(writer);
	put_facts(writer);
	put(writer, ",");
	put_summary(writer);
}

void sarif_write(struct writer *writer)
{
	const struct outcome *outcome = writer->outcome;
	size_t open = outcome->summary.errors + outcome->summary.warnings;

	put(writer,
	    "{\"$schema\": \"https://json.schemastore.org/sarif-2.1.0.json\", \"version\": "
	    "\"2.1.0\", \"runs\": [{\n"
	    " \"tool\": {\"driver\": {\"name\": \"commitgate\", \"version\": \"" COMMITGATE_VERSION
	    "\", \"rules\": [");
	put_rules(writer);
	put_format(writer,
		   "]}},\n \"invocations\": [{\"executionSuccessful\": %s, \"exitCode\": %d, "
		   "\"toolExecutionNotifications\": [",
		   outcome->result == RESULT_ERROR ? "false" : "true", (int)outcome->result);
	put_summary(writer);
	if (open > MOST_RESULTS) {
		put(writer, ",");
		put_notification(
			writer, "warning",
			arena_format(&writer->scratch,
				     "%zu findings are left out, since code scanning takes "
				     "only %d. Errors come first.",
				     open - MOST_RESULTS, MOST_RESULTS));
	}
	put_facts(writer);
	put_pieces(writer, "");
	put(writer, "]}],\n \"results\": [");
	put_errors_first(writer);
	put(writer, "]}]}\n");
}
