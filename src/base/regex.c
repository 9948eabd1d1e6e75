#define PCRE2_CODE_UNIT_WIDTH 8
#include "commitgate/base/regex.h"

#include <pcre2.h>
#include <pthread.h>

#include "commitgate/base/buf.h"
#include "commitgate/base/utf8.h"
#include "glob.h"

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
	uint32_t metered_limit;
	pthread_mutex_t
		*jit_lock;  /* Few runs need `metered`, so its JIT code is made on first use. */
	struct regex *next; /* Tried if this one does not match. */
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
	pthread_mutex_destroy(regex->jit_lock);
}

static int fail(int code, struct error *err)
{
	PCRE2_UCHAR text[200];

	pcre2_get_error_message(code, text, sizeof(text));
	return error_set(err, "pattern-limit", "%s", (const char *)text);
}

/* The length up to and including the first `end`, or of all. */
static size_t length_through(struct span text, struct span end)
{
	const char *found = span_find(text, end);

	return found ? (size_t)(found - text.p) + end.n : text.n;
}

static size_t escape_length(struct span rest)
{
	return span_starts(rest, SPAN("\\Q")) ? length_through(rest, SPAN("\\E")) : 2;
}

static size_t class_length(struct span rest)
{
	size_t first = span_starts(rest, SPAN("[^")) ? 2 : 1, n = first;

	while (n < rest.n && (n == first || rest.p[n] != ']')) {
		struct span here = span_skip(rest, n);

		if (here.p[0] == '\\')
			n += escape_length(here);
		else
			n += span_starts(here, SPAN("[:")) ? length_through(here, SPAN("]")) : 1;
	}
	return n + 1;
}

/* The length of the escape, class, start of a group or plain byte that `rest` starts with. */
static size_t item_length(struct span rest)
{
	if (rest.p[0] == '\\')
		return escape_length(rest);
	if (rest.p[0] == '[')
		return class_length(rest);
	return span_starts(rest, SPAN("(*")) || span_starts(rest, SPAN("(?")) ? 2 : 1;
}

/* Whether `item`, which `rest` follows, is the last character of a repeat such as + or {2,}. */
static bool ends_repeat(struct span item, struct span rest)
{
	return item.n == 1 && item.p[0] && strchr("*+}", item.p[0]) && rest.n &&
	       !ascii_is_digit(rest.p[0]) && !strchr("*+?{", rest.p[0]);
}

/*
 * A call of meter() at every step triples the size of a pattern, and PCRE2 has room for only 64
 * KiB. A long list of words gets one after each repeat instead: nothing else can rescan the
 * subject.
 */
static pcre2_code *compile_with_few_callouts(struct span source, uint32_t options, int *code)
{
	struct buf text = { 0 };
	pcre2_code *compiled;
	PCRE2_SIZE offset;

	while (source.n) {
		struct span item = span_take(source, item_length(source));

		source = span_skip(source, item.n);
		buf_add(&text, item);
		if (ends_repeat(item, source))
			buf_puts(&text, "(?C)");
	}
	compiled = pcre2_compile((PCRE2_SPTR)text.p, text.n, options, code, &offset, NULL);
	buf_release(&text);
	return compiled;
}

static struct regex *compile(struct arena *arena, struct span source, uint32_t options,
			     struct error *err)
{
	struct regex *regex = ARENA_NEW(arena, struct regex);
	PCRE2_SIZE offset;
	int code;

	regex->jit_lock = ARENA_NEW(arena, pthread_mutex_t);
	pthread_mutex_init(regex->jit_lock, NULL);
	arena_defer(arena, regex_release, regex);
	options |= PCRE2_UTF;
	regex->fast = pcre2_compile((PCRE2_SPTR)source.p, source.n, options, &code, &offset, NULL);
	if (!regex->fast) {
		fail(code, err);
		error_fill_prefix(err, "at offset %zu, ", (size_t)offset);
		return NULL;
	}
	regex->metered_limit = UINT32_MAX;
	regex->metered = pcre2_compile((PCRE2_SPTR)source.p, source.n, options | PCRE2_AUTO_CALLOUT,
				       &code, &offset, NULL);
	if (!regex->metered) {
		regex->metered_limit = SHORT_MATCH_LIMIT;
		regex->metered = compile_with_few_callouts(source, options, &code);
	}
	if (!regex->metered) {
		fail(code, err);
		return NULL;
	}
	/* Where there is no JIT, the interpreter runs instead. */
	pcre2_jit_compile(regex->fast, PCRE2_JIT_COMPLETE);
	regex->limits = memory_check(pcre2_match_context_create(NULL));
	pcre2_set_match_limit(regex->limits, SHORT_MATCH_LIMIT);
	return regex;
}

static struct regex *compile_glob(struct arena *arena, struct span glob, struct error *err)
{
	PCRE2_UCHAR *pattern = NULL;
	PCRE2_SIZE length = 0;
	struct regex *regex = NULL;
	pcre2_convert_context *context = memory_check(pcre2_convert_context_create(NULL));
	int code;

	/* Windows has other defaults for these. */
	pcre2_set_glob_separator(context, '/');
	pcre2_set_glob_escape(context, '\\');
	code = pcre2_pattern_convert((PCRE2_SPTR)glob.p, glob.n,
				     PCRE2_CONVERT_GLOB | PCRE2_CONVERT_UTF, &pattern, &length,
				     context);
	pcre2_convert_context_free(context);
	if (code)
		fail(code, err);
	else
		regex = compile(arena, (struct span){ (const char *)pattern, length }, 0, err);
	pcre2_converted_pattern_free(pattern);
	return regex;
}

struct regex *regex_compile(struct arena *arena, struct span source, enum regex_syntax syntax,
			    struct error *err)
{
	struct regex *first = NULL, **last = &first;
	struct globs globs = { 0 };
	int status;

	if (!source.p)
		source = SPAN("");
	if (syntax == REGEX_PATTERN)
		return compile(arena, source, PCRE2_UCP | PCRE2_MULTILINE | PCRE2_NEVER_BACKSLASH_C,
			       err);
	/* A converted glob may hold (*COMMIT), which would cut off the others if they were joined.
	 */
	status = glob_expand(arena, source, syntax, &globs, err);
	for (size_t i = 0; i < globs.n && !status; i++) {
		*last = compile_glob(arena, globs.at[i], err);
		if (*last)
			last = &(*last)->next;
		else
			status = -1;
	}
	VEC_RELEASE(globs);
	return status ? NULL : first;
}

static int match_metered(const struct regex *regex, struct span subject, uint32_t options,
			 pcre2_match_data *data)
{
	pcre2_match_context *context = memory_check(pcre2_match_context_create(NULL));
	struct meter used = { .left = BASE_BUDGET + BUDGET_PER_BYTE * subject.n };
	int code;

	pthread_mutex_lock(regex->jit_lock);
	pcre2_jit_compile(regex->metered, PCRE2_JIT_COMPLETE);
	pthread_mutex_unlock(regex->jit_lock);
	pcre2_set_callout(context, meter, &used);
	pcre2_set_match_limit(context, regex->metered_limit);
	pcre2_set_heap_limit(context, HEAP_LIMIT_KIB);
	code = pcre2_match(regex->metered, (PCRE2_SPTR)subject.p, subject.n, 0,
			   options | PCRE2_NO_UTF_CHECK, data, context);
	pcre2_match_context_free(context);
	return code;
}

static int search_valid(const struct regex *regex, struct span subject, struct span *match,
			struct error *err)
{
	pcre2_match_data *data = memory_check(pcre2_match_data_create(1, NULL));
	int code = PCRE2_ERROR_NOMATCH;

	for (; regex && code == PCRE2_ERROR_NOMATCH; regex = regex->next) {
		code = PCRE2_ERROR_MATCHLIMIT;
		/* PCRE2's own check of the encoding can take longer than the search. */
		if (subject.n <= SHORT_SUBJECT)
			code = pcre2_match(regex->fast, (PCRE2_SPTR)subject.p, subject.n, 0,
					   PCRE2_NO_UTF_CHECK, data, regex->limits);
		if (code < PCRE2_ERROR_NOMATCH)
			code = match_metered(regex, subject, 0, data);
		/* JIT code has a small stack. Only the interpreter may give up. */
		if (code < PCRE2_ERROR_NOMATCH)
			code = match_metered(regex, subject, PCRE2_NO_JIT, data);
	}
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

/* Moves characters from `*rest` to `out` until that has `size` bytes. A bad byte is Latin-1. */
static void widen(struct buf *out, struct span *rest, size_t size)
{
	while (rest->n && out->n < size) {
		const char *at = rest->p;
		int32_t c = utf8_next(rest);

		utf8_put(out, rest->p == at + 1 ? (unsigned char)*at : c);
	}
}

int regex_search(const struct regex *regex, struct span subject, struct span *match,
		 struct error *err)
{
	struct span rest = subject, found;
	struct buf wide = { 0 };
	int status;

	if (utf8_is_valid(subject))
		return search_valid(regex, subject.p ? subject : SPAN(""), match, err);
	widen(&wide, &rest, SIZE_MAX);
	status = search_valid(regex, buf_span(&wide), &found, err);
	if (status > 0 && match) {
		size_t start = (size_t)(found.p - wide.p);

		/* Going over the same bytes again tells where the match was before they grew. */
		wide.n = 0;
		widen(&wide, &subject, start);
		match->p = subject.p;
		widen(&wide, &subject, start + found.n);
		*match = span_between(match->p, subject.p);
	}
	buf_release(&wide);
	return status;
}
