#include "commitgate/rules/parts.h"

#include "commitgate/rules/engine.h"

const char *const part_names[] = { "message",	    "title",	   "type",    "scope",
				   "breaking-mark", "area",	   "subject", "body",
				   "footer",	    "description", NULL };

/*
 * The length of a match at the very start of `text`, with the colon and spaces after it. A match
 * that ends within a character, as one of an emoji's first code point does, takes all of it.
 */
static size_t leading_match(struct rule_run *run, struct item *pattern, struct span text)
{
	struct span match, rest;

	if (!rule_search(run, &(struct items){ pattern, 1 }, text, &match) || match.p != text.p ||
	    !match.n)
		return 0;
	rest = utf8_skip(text, utf8_length(match));
	span_eat(&rest, SPAN(":"));
	return text.n - span_trim_start(rest).n;
}

/* Each pattern gets as many turns as there are patterns, so that prefixes come in any order. */
static size_t prefix_length(void *self, struct span text)
{
	struct rule_engine *engine = self;
	size_t length = 0;

	for (size_t turn = 0; turn < engine->prefix->n; turn++) {
		size_t before = length;

		VEC_EACH(pattern, *engine->prefix)
			length += leading_match(&engine->run, pattern, span_skip(text, length));
		if (length == before)
			break;
	}
	return length;
}

static bool is_type_byte(char c)
{
	return !span_find_byte(SPAN(" (!:"), c);
}

/* A type that the policy lists need not be a word: "ci/cd" and "bug fix" will do. */
static size_t type_length(void *self, struct span text)
{
	struct rule_engine *engine = self;
	struct span word = span_while(text, is_type_byte);
	size_t longest = word.n && rule_search(&engine->run, engine->run.header.types, word, NULL)
				 ? word.n
				 : 0;

	VEC_EACH(type, *engine->run.header.types) {
		struct span after = text;

		if (!type->regex && type->text.n > longest && span_eat_nocase(&after, type->text) &&
		    after.n && !is_type_byte(after.p[0]))
			longest = type->text.n;
	}
	return longest;
}

const struct title *rule_title(struct rule_run *run)
{
	struct rule_engine *engine = rule_engine_of(run);

	if (!engine->title) {
		struct title_grammar grammar = {
			.drafts = engine->is_pull_request,
			.conventional = run->traits & TRAIT_CONVENTIONAL,
			.areas = run->traits & TRAIT_AREAS,
			.prefix_length = engine->prefix->n ? prefix_length : NULL,
			.type_length = engine->run.header.types ? type_length : NULL,
			.self = engine,
		};

		engine->title = ARENA_NEW(run->scratch, struct title);
		*engine->title = title_parse(engine->commit->subject, &grammar);
	}
	return engine->title;
}

const struct footer *rule_footer(struct rule_run *run)
{
	struct rule_engine *engine = rule_engine_of(run);

	if (!engine->footer) {
		engine->footer = ARENA_NEW(run->scratch, struct footer);
		*engine->footer = footer_parse(engine->commit);
	}
	return engine->footer;
}

static struct span title_part(const struct title *title, enum part part)
{
	struct span none = span_take(title->rest, 0);

	if (part == PART_TITLE)
		return title->text;
	if (part == PART_AREA)
		return title->area;
	if (part == PART_SUBJECT)
		return title->header.has_colon && title->header.problem ? none : title->description;
	if (!title->header.has_colon)
		return none;
	if (part == PART_SCOPE)
		return title->header.scope.p ? title->header.scope : none;
	if (part == PART_BREAKING_MARK)
		return title->header.mark.p ? title->header.mark : none;
	return title->header.type;
}

struct span rule_part(struct rule_run *run, enum part part)
{
	const struct commit *commit = rule_engine_of(run)->commit;
	struct span text = commit->body;

	switch (part) {
	case PART_MESSAGE:
		return commit->message;
	case PART_BODY:
		text = rule_footer(run)->body;
		break;
	case PART_FOOTER:
		text = rule_footer(run)->text;
		break;
	case PART_DESCRIPTION:
		span_eat(&text, SPAN("\n"));
		break;
	default:
		return title_part(rule_title(run), part);
	}
	return text.n ? text : rule_end_of_message(commit);
}

bool rule_part_is_exempt(struct rule_run *run, enum part part)
{
	if (part_is_in_title(part))
		return run->shape_exempt;
	return run->is_remediation || (run->shape_exempt && rule_engine_of(run)->commit->is_fixup);
}
