/*
 * SARIF 2.1.0. GitHub needs a file for each result and a commit has none, so the policy stands in.
 */
#include "formats.h"

static bool is_uri_byte(char c)
{
	return ascii_is_alnum(c) || (c && strchr("-._/", c));
}

static const char *stand_in(const struct policy *policy)
{
	VEC_EACH(name, policy->names)
		if (!policy_is_builtin(*name) && (*name)[0] != '/' &&
		    span_while(span_of(*name), is_uri_byte).n == strlen(*name))
			return *name;
	return ".commitgate.yaml";
}

static void put_rules(struct writer *writer)
{
	struct map seen = { .arena = &writer->scratch };

	for (struct cursor at = { 0 }; cursor_next(&at, writer->outcome);) {
		const struct rule *rule = at.finding->rule;

		if (!map_first_sight(&seen, span_of(at.finding->name)))
			continue;
		put_quoted(writer, seen.n > 1 ? ",\n  {\"id\": " : "\n  {\"id\": ",
			   span_of(at.finding->name));
		if (rule) {
			put_quoted(writer,
				   ", \"shortDescription\": {\"text\": ", span_of(rule->summary));
			put_quoted(writer,
				   "}, \"fullDescription\": {\"text\": ", span_of(rule->why));
			put_quoted(writer, "}, \"help\": {\"text\": ", span_of(rule->fix));
			put(writer, "}");
		}
		put(writer, "}");
	}
}

/* SARIF reads "[text](target)" in a message as a link. */
static struct span without_links(struct writer *writer, const char *text)
{
	struct buf out = { 0 };

	if (!strstr(text, "]("))
		return span_of(text);
	for (; *text; text++) {
		buf_repeat(&out, '\\', strchr("[]\\", *text) != NULL);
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

	put_quoted(writer, "\n  {\"ruleId\": ", span_of(finding->name));
	put_format(writer, ", \"level\": \"%s\"", severity_names[finding->severity]);
	put_quoted(writer, ", \"message\": {\"text\": ",
		   without_links(writer, say_finding(writer, at->verdict, finding)));
	put_format(writer,
		   "},\n   \"locations\": [{\"physicalLocation\": {\"artifactLocation\": {\"uri\": "
		   "\"%s\"}, \"region\": {\"startLine\": 1}}, "
		   "\"logicalLocations\": [{\"name\": \"%s\"}]}],\n   \"partialFingerprints\": "
		   "{\"primaryLocationLineHash\": \"%s:%s:%zu\"}",
		   uri, subject, subject, say_rule(writer, finding), index);
	if (finding_reason(finding)) {
		put_quoted(writer,
			   ", \"suppressions\": [{\"kind\": \"external\", \"justification\": ",
			   span_of(finding_reason(finding)));
		put(writer, "}]");
	}
	put(writer, "}");
}

void sarif_write(struct writer *writer)
{
	const struct outcome *outcome = writer->outcome;
	const char *uri = stand_in(&outcome->inputs->policy);
	const struct verdict *previous = NULL;
	size_t count = 0, index = 0;

	put(writer,
	    "{\"$schema\": \"https://json.schemastore.org/sarif-2.1.0.json\", \"version\": "
	    "\"2.1.0\", \"runs\": [{\n"
	    " \"tool\": {\"driver\": {\"name\": \"commitgate\", \"version\": \"" COMMITGATE_VERSION
	    "\", \"rules\": [");
	put_rules(writer);
	put_format(writer,
		   "]}},\n \"invocations\": [{\"executionSuccessful\": %s, \"exitCode\": %d, "
		   "\"toolExecutionNotifications\": [\n  {\"level\": \"%s\"",
		   outcome->result == RESULT_ERROR ? "false" : "true", (int)outcome->result,
		   outcome->result == RESULT_ERROR ? "error" : "note");
	put_quoted(writer,
		   ", \"message\": {\"text\": ", without_links(writer, say_summary(writer)));
	for (const struct fact *fact = say_facts(writer); fact->label; fact++)
		put_quoted(writer, "}},\n  {\"level\": \"note\", \"message\": {\"text\": ",
			   without_links(writer, arena_format(&writer->scratch, "%s: %s",
							      fact->label, fact->text)));
	put(writer, "}}]}],\n \"results\": [");
	for (struct cursor at = { 0 }; cursor_next(&at, outcome); previous = at.verdict) {
		index = at.verdict == previous ? index + 1 : 1;
		if (finding_state(at.finding) == FINDING_REMEDIATED)
			continue;
		put(writer, count++ ? "," : "");
		put_result(writer, &at, uri, index);
		writer_pause(writer);
	}
	put(writer, "]}]}\n");
}
