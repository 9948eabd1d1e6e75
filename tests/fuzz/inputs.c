/* Policies, and the other text that a run is given. */
#include "../../src/select/event.h"
#include "../../src/select/refspec.h"
#include "commitgate/audit/many.h"
#include "commitgate/base/regex.h"
#include "commitgate/judge/programs.h"
#include "commitgate/select/ref_line.h"
#include "commitgate/select/tags.h"
#include "support.h"
#include "targets.h"

static const char *locate(void *self, const char *from, const char *path, struct error *err)
{
	(void)self, (void)from, (void)err;
	return path;
}

static int read_nothing(void *self, const char *name, struct span *content, struct error *err)
{
	(void)self, (void)name, (void)content, (void)err;
	return 0;
}

const char *fuzz_policy(struct span input, struct arena *arena)
{
	struct policy_files files = { locate, read_nothing, NULL };
	struct policy policy = { 0 }, again = { 0 };
	const char *problem = NULL;
	struct error err;

	if (policy_add_text(&policy, "fuzz", input, &files, &err) == 0 &&
	    policy_finish(&policy, &err) == 0 &&
	    (policy_add_text(&again, "resolved", policy_to_yaml(&policy, arena), &files, &err) <
		     0 ||
	     strcmp(policy_digest(&policy, arena), policy_digest(&again, arena)) != 0))
		problem = "a resolved policy does not load as the same policy";
	policy_release(&policy);
	policy_release(&again);
	return problem;
}

static int read_input(void *self, const char *name, struct span *content, struct error *err)
{
	(void)name, (void)err;
	*content = *(const struct span *)self;
	return 1;
}

const char *fuzz_people(struct span input, struct arena *arena)
{
	struct policy_files files = { locate, read_input, &input };
	struct policy policy = { 0 };
	const char *problem = NULL;
	struct error err;

	if (policy_add_text(&policy, "fuzz", SPAN("overrides: [{when: {author: {file: a}}}]"),
			    &files, &err) == 0) {
		const struct items *people = &policy.overrides.at[0].when.author;

		VEC_EACH(person, people->at[0].values)
			if (people_have(people, (struct identity){ person->text, SPAN("") }, arena,
					&err) != 1)
				problem = "a person of the file is not found in it";
	}
	policy_release(&policy);
	return problem;
}

const char *fuzz_answer(struct span input, struct arena *arena)
{
	struct program_answer answer = { 0 };
	struct error err;
	struct span id;

	if (program_read_answer(input, arena, &id, &answer, &err) < 0)
		return NULL;
	VEC_EACH(finding, answer)
		if (!finding->message[0] || strpbrk(finding->code, " \n") ||
		    !utf8_is_valid(span_of(finding->message)))
			return "a program's finding is not fit for a report";
	return NULL;
}

const char *fuzz_hook(struct span input, struct arena *arena)
{
	struct ref_line parsed;
	struct span line;

	(void)arena;
	while (span_next_line(&input, &line))
		if ((ref_line_parse_push(&parsed, line) || ref_line_parse_receive(&parsed, line)) &&
		    (!parsed.ref.n || !is_within(parsed.ref, line)))
			return "a ref line has no ref";
	return NULL;
}

const char *fuzz_refspec(struct span input, struct arena *arena)
{
	struct span line = SPAN("");
	struct refspec refspec;
	const char *name, *same;

	span_next_line(&input, &line);
	refspec = refspec_parse(line);
	name = arena_copy(arena, input).p;
	same = refspec_map(arena, refspec.source, refspec.source, name);
	if (!same && refspec_map(arena, refspec.source, refspec.destination, name))
		return "a refspec maps a name that it does not match";
	return same && strcmp(same, name) != 0 ? "a refspec without a destination renames" : NULL;
}

const char *fuzz_event(struct span input, struct arena *arena)
{
	static const char *const names[] = { "pull_request", "merge_group", "push" };
	struct event event;
	struct error err;

	for (size_t i = 0; i < COUNT_OF(names); i++)
		if (!github_parse_event(&event, names[i], input, arena, &err))
			return "a known event has no range";
	return NULL;
}

const char *fuzz_baseline(struct span input, struct arena *arena)
{
	struct error err = { 0 };

	return baseline_parse(&(struct map){ .arena = arena }, &(struct baseline_frame){ 0 }, input,
			      "fuzz", &err) < 0 &&
			       !err.code
		       ? "an error has no code"
		       : NULL;
}

const char *fuzz_repos(struct span input, struct arena *arena)
{
	struct listed_repositories list = { 0 };
	const char *problem = NULL;
	struct error err;

	if (list_parse(&list, input, "fuzz", arena, &err) == 0 && !list.n)
		problem = "an empty list is accepted";
	VEC_EACH(listed, list)
		if (!listed->path[0] || strchr(listed->path, '\n'))
			problem = "a path is empty, or spans lines";
	VEC_RELEASE(list);
	return problem;
}

const char *fuzz_tag(struct span input, struct arena *arena)
{
	struct span first = NO_SPAN;
	struct tag_name a, b;

	(void)arena;
	span_next_line(&input, &first);
	a = tag_name_parse(first);
	b = tag_name_parse(input);
	return tag_compare(&a, &a) || (tag_compare(&a, &b) < 0) != (tag_compare(&b, &a) > 0)
		       ? "tags have no order"
		       : NULL;
}

/* The first line is a glob, and the rest a name. */
const char *fuzz_glob(struct span input, struct arena *arena)
{
	struct span glob = SPAN(""), match;
	struct error err;

	span_next_line(&input, &glob);
	for (int syntax = REGEX_PATH_GLOB; syntax <= REGEX_NAME_GLOB; syntax++) {
		const struct regex *regex =
			regex_compile(arena, glob, (enum regex_syntax)syntax, &err);

		if (regex && regex_search(regex, input, &match, &err) > 0 && match.n &&
		    (match.p < input.p || span_end(match) > span_end(input)))
			return "a match lies outside the name";
	}
	return NULL;
}
