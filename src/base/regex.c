#define PCRE2_CODE_UNIT_WIDTH 8
#include "commitgate/base/regex.h"

#include <pcre2.h>

#include "commitgate/base/buf.h"
#include "commitgate/base/utf8.h"

/*
 * PCRE2's match limit starts again at each position in the subject, so it cannot stop a quadratic
 * scan. Short subjects get the fast code and a low limit. The others get code that calls meter()
 * at each step. Counting work rather than time keeps the result the same on every machine.
 */
enum {
	SHORT_SUBJECT = 2048,
	SHORT_MATCH_LIMIT = 20000,
	BASE_BUDGET = 10 * 1000 * 1000,
	BUDGET_PER_BYTE = 64,
	HEAP_LIMIT_KIB = 64 * 1024,
};

struct regex {
	pcre2_code *fast, *metered;
	pcre2_match_context *limits;
};

struct meter {
	size_t left, position;
};

static int meter(pcre2_callout_block *step, void *data)
{
	struct meter *used = data;
	size_t now = step->current_position;
	size_t cost = 1 + (now > used->position ? now - used->position : 0);

	used->position = now;
	if (cost > used->left)
		return PCRE2_ERROR_MATCHLIMIT;
	used->left -= cost;
	return 0;
}

static void regex_release(void *object)
{
	struct regex *regex = object;

	pcre2_code_free(regex->fast);
	pcre2_code_free(regex->metered);
	pcre2_match_context_free(regex->limits);
}

static int fail(int code, struct error *err)
{
	PCRE2_UCHAR text[200];

	pcre2_get_error_message(code, text, sizeof(text));
	return error_set(err, "pattern-limit", "%s", (const char *)text);
}

static int add_glob(struct buf *out, struct span glob, struct error *err)
{
	PCRE2_UCHAR *pattern = NULL;
	PCRE2_SIZE length = 0;
	int code = pcre2_pattern_convert((PCRE2_SPTR)glob.p, glob.n, PCRE2_CONVERT_GLOB, &pattern,
					 &length, NULL);

	if (code)
		return fail(code, err);
	buf_format(out, "%s(?:%s)", out->n ? "|" : "", (const char *)pattern);
	pcre2_converted_pattern_free(pattern);
	return 0;
}

static int add_path_glob(struct buf *out, struct arena *arena, struct span glob, struct error *err)
{
	bool directory = span_ends(glob, SPAN("/"));
	const char *depth, *name;

	glob.n -= directory;
	depth = span_find_byte(glob, '/') ? "" : "**/";
	if (!span_eat(&glob, SPAN("./")))
		span_eat(&glob, SPAN("/"));
	glob = span_of(arena_format(arena, "%s%.*s", depth, SPAN_ARG(glob)));
	name = span_find_last_byte(glob, '/');

	/* "docs" covers what is below it, but a directory named "x.md" must not pass for "*.md". */
	if ((directory || !strpbrk(name ? name : glob.p, "*?[")) &&
	    add_glob(out, span_of(arena_format(arena, "%s/**", glob.p)), err) < 0)
		return -1;
	return directory ? 0 : add_glob(out, glob, err);
}

static int build(struct regex *regex, struct span source, uint32_t options, struct error *err)
{
	PCRE2_SIZE offset;
	int code;

	regex->fast = pcre2_compile((PCRE2_SPTR)source.p, source.n, options, &code, &offset, NULL);
	if (regex->fast)
		regex->metered = pcre2_compile((PCRE2_SPTR)source.p, source.n,
					       options | PCRE2_AUTO_CALLOUT, &code, &offset, NULL);
	if (!regex->metered) {
		fail(code, err);
		return error_prefix(err, "at offset %zu, ", (size_t)offset);
	}
	/* Where there is no JIT, the interpreter runs instead. */
	pcre2_jit_compile(regex->fast, PCRE2_JIT_COMPLETE);
	regex->limits = memory_check(pcre2_match_context_create(NULL));
	pcre2_set_match_limit(regex->limits, SHORT_MATCH_LIMIT);
	return 0;
}

struct regex *regex_compile(struct arena *arena, struct span source, enum regex_syntax syntax,
			    struct error *err)
{
	struct regex *regex = ARENA_NEW(arena, struct regex);
	uint32_t options = 0; /* Paths and branch names are bytes. */
	struct buf pattern = { 0 };
	int status = 0;

	arena_defer(arena, regex_release, regex);
	if (syntax == REGEX_PATH_GLOB) {
		status = add_path_glob(&pattern, arena, source, err);
	} else if (syntax == REGEX_NAME_GLOB) {
		status = add_glob(&pattern, source, err);
	} else {
		options = PCRE2_UTF | PCRE2_UCP | PCRE2_MULTILINE | PCRE2_NEVER_BACKSLASH_C;
		buf_add(&pattern, source);
	}
	if (!status)
		status = build(regex, buf_span(&pattern), options, err);
	buf_release(&pattern);
	return status ? NULL : regex;
}

static int match_metered(const struct regex *regex, struct span subject, pcre2_match_data *data)
{
	pcre2_match_context *context = memory_check(pcre2_match_context_create(NULL));
	struct meter used = { .left = BASE_BUDGET + BUDGET_PER_BYTE * subject.n };
	int code;

	pcre2_set_callout(context, meter, &used);
	pcre2_set_match_limit(context, UINT32_MAX);
	pcre2_set_heap_limit(context, HEAP_LIMIT_KIB);
	code = pcre2_match(regex->metered, (PCRE2_SPTR)subject.p, subject.n, 0, 0, data, context);
	pcre2_match_context_free(context);
	return code;
}

int regex_search(const struct regex *regex, struct span subject, struct span *match,
		 struct error *err)
{
	pcre2_match_data *data = memory_check(pcre2_match_data_create(1, NULL));
	/* PCRE2's own check of the encoding can take longer than the search. */
	uint32_t options = utf8_is_valid(subject) ? PCRE2_NO_UTF_CHECK : 0;
	int code = PCRE2_ERROR_MATCHLIMIT;

	if (!subject.p)
		subject = SPAN("");
	if (subject.n <= SHORT_SUBJECT)
		code = pcre2_match(regex->fast, (PCRE2_SPTR)subject.p, subject.n, 0, options, data,
				   regex->limits);
	if (code < PCRE2_ERROR_NOMATCH)
		code = match_metered(regex, subject, data);
	if (code >= 0 && match) {
		const PCRE2_SIZE *bounds = pcre2_get_ovector_pointer(data);

		*match = span_skip(span_take(subject, bounds[1]), bounds[0]);
	}
	pcre2_match_data_free(data);
	if (code >= PCRE2_ERROR_NOMATCH)
		return code >= 0;
	fail(code, err);
	error_prefix(err, "a pattern needs too much work: ");
	return error_hint(err, "Anchor the pattern, and avoid nested repeats such as (a+)+.");
}
