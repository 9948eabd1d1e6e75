#include "glob.h"

enum {
	LONGEST_GLOB = 4096,
	MOST_ALTERNATIVES = 256
};

struct expansion {
	struct arena *arena;
	enum regex_syntax syntax;
	struct globs *globs;
	size_t alternatives;
	struct error *err;
};

static int refuse(struct error *err, const char *why)
{
	return error_set(err, "pattern-limit", "%s", why);
}

static bool is_one_of(char c, const char *set)
{
	return c && strchr(set, c);
}

/* The length of the escape, set of characters or plain byte that `rest` starts with. */
static size_t token_length(struct span rest)
{
	size_t n = 1;

	if (rest.p[0] == '\\')
		return span_take(rest, 2).n;
	if (rest.p[0] != '[')
		return 1;
	if (n < rest.n && is_one_of(rest.p[n], "!^"))
		n++;
	/* The first character of a set may be ']'. */
	for (bool first = true; n < rest.n && (first || rest.p[n] != ']'); first = false) {
		struct span here = span_skip(rest, n);
		const char *named_end =
			span_starts(here, SPAN("[:")) ? span_find(here, SPAN(":]")) : NULL;

		if (named_end)
			n = (size_t)(named_end - rest.p) + strlen(":]");
		else
			n += here.p[0] == '\\' ? 2 : 1;
	}
	return span_take(rest, n + 1).n;
}

static struct span next_token(struct span *rest)
{
	struct span token = span_take(*rest, token_length(*rest));

	*rest = span_skip(*rest, token.n);
	return token;
}

/* Why `token`, which `rest` follows, cannot mean what its author expects; or NULL. */
static const char *misread_token(struct span token, struct span rest, enum regex_syntax syntax)
{
	char c = token.p[0];

	if (c == '\\' && !(token.n == 2 && is_one_of(token.p[1], "\\{}[]()|,!?+^$#: ")))
		return "a backslash only escapes punctuation that has a meaning; write / between "
		       "directories, a plain dot for a dot, and [*] for a star";
	if (is_one_of(c, "?*+@!") && span_starts(rest, SPAN("(")))
		return "extended globs such as @(a|b) are not supported; write {a,b}, or \\( for a "
		       "parenthesis";
	if (c == '|')
		return "| does not separate alternatives; write {a,b}, or \\| for a bar";
	if (c == '[' && span_starts(rest, SPAN("+")))
		return "+ does not repeat a set of characters; write [0-9]*, or \\+ for a plus";
	if (c == '$' && !rest.n)
		return "a glob always matches to the end; leave out the $, or write \\$ for a "
		       "dollar";
	if (syntax == REGEX_PATH_GLOB && is_one_of(c, ", ") &&
	    span_starts(span_trim_start(rest), SPAN("*.")))
		return "this looks like several globs; make each an item of a list, or put a "
		       "backslash before the comma or space";
	return NULL;
}

/* The same for a whole glob that has no alternatives left. */
static const char *misread(struct span glob, enum regex_syntax syntax)
{
	const char *why = NULL;

	if (!glob.n)
		return "it is empty";
	if (glob.p[0] == '!')
		return "a glob cannot be negated; list what it should match, or write \\! for an "
		       "exclamation mark";
	if (glob.p[0] == '^' || (syntax == REGEX_NAME_GLOB && glob.p[0] == '/'))
		return "this looks like a regular expression, but a glob is wanted here";
	if (syntax == REGEX_PATH_GLOB && glob.p[0] == ':')
		return "git's pathspec prefixes are not supported; write \\: for a colon";
	while (glob.n && !why) {
		struct span token = next_token(&glob);

		why = misread_token(token, glob, syntax);
	}
	return why;
}

static bool has_impossible_component(struct span glob)
{
	struct span part;

	while (span_next(&glob, '/', &part))
		if (!part.n || span_equal(part, SPAN(".")) || span_equal(part, SPAN("..")))
			return true;
	return false;
}

static int add_path(struct expansion *expansion, struct span glob)
{
	bool directory = span_eat_end(&glob, SPAN("/"));
	const char *depth, *whole, *name;

	depth = span_find_byte(glob, '/') ? "" : "**/";
	if (!span_eat(&glob, SPAN("./")))
		span_eat(&glob, SPAN("/"));
	if (!glob.n || has_impossible_component(glob))
		return refuse(expansion->err,
			      "paths start at the top of the repository, and have no '.', '..' or "
			      "'//' in them; ** matches every path");
	whole = arena_format(expansion->arena, "%s%.*s", depth, SPAN_ARG(glob));
	name = strrchr(whole, '/');

	/* "docs" covers what is below it, but a directory named "x.md" must not pass for "*.md". */
	if (directory || !strpbrk(name ? name : whole, "*?["))
		VEC_PUSH(*expansion->globs,
			 span_of(arena_format(expansion->arena, "%s/**", whole)));
	if (!directory)
		VEC_PUSH(*expansion->globs, span_of(whole));
	return 0;
}

static int add(struct expansion *expansion, struct span glob)
{
	const char *why = misread(glob, expansion->syntax);

	if (why)
		return refuse(expansion->err, why);
	if (++expansion->alternatives > MOST_ALTERNATIVES)
		return error_set(expansion->err, "pattern-limit",
				 "its braces spell out more than the limit of %d globs",
				 MOST_ALTERNATIVES);
	if (expansion->syntax == REGEX_PATH_GLOB)
		return add_path(expansion, glob);
	VEC_PUSH(*expansion->globs, glob);
	return 0;
}

/*
 * Moves the text before the next comma or closing brace at this depth into `*alternative`, and
 * returns that character; or NUL if there is none.
 */
static char next_alternative(struct span *rest, struct span *alternative)
{
	const char *start = rest->p;

	for (size_t depth = 0; rest->n;) {
		const char *at = next_token(rest).p;

		if (!depth && is_one_of(*at, ",}")) {
			*alternative = span_between(start, at);
			return *at;
		}
		if (*at == '{')
			depth++;
		else if (*at == '}')
			depth--;
	}
	return '\0';
}

static bool is_range(struct span text)
{
	struct span from = span_while(text, ascii_is_alnum);

	return from.n && span_starts(span_skip(text, from.n), SPAN(".."));
}

static int expand(struct expansion *expansion, struct span glob);

/* `inside` is all that follows the opening brace. */
static int expand_braces(struct expansion *expansion, struct span before, struct span inside)
{
	struct span after = inside, alternative;
	char end;

	while ((end = next_alternative(&after, &alternative)) == ',')
		continue;
	if (!end)
		return refuse(expansion->err, "a { is never closed; write \\{ for a brace");
	do {
		end = next_alternative(&inside, &alternative);
		alternative = span_trim(alternative);
		if (expand(expansion,
			   span_of(arena_format(expansion->arena, "%.*s%.*s%.*s", SPAN_ARG(before),
						SPAN_ARG(alternative), SPAN_ARG(after)))) < 0)
			return -1;
	} while (end == ',');
	return 0;
}

static int expand(struct expansion *expansion, struct span glob)
{
	for (struct span rest = glob; rest.n;) {
		const char *at = next_token(&rest).p;
		struct span inside = rest, only = NO_SPAN;

		if (*at != '{')
			continue;
		if (next_alternative(&inside, &only) != '}')
			return expand_braces(expansion, span_between(glob.p, at), rest);
		if (is_range(only))
			return refuse(expansion->err, "ranges such as {1..3} are not supported; "
						      "write [1-3] or {1,2,3}");
		/* "*.{pem}" is a list of one, but "{{name}}" is a template's directory. */
		if (at > glob.p && at[-1] == '.' && !span_starts(only, SPAN("{")))
			return expand_braces(expansion, span_between(glob.p, at), rest);
	}
	return add(expansion, glob);
}

int glob_expand(struct arena *arena, struct span glob, enum regex_syntax syntax,
		struct globs *globs, struct error *err)
{
	struct expansion expansion = {
		.arena = arena, .syntax = syntax, .globs = globs, .err = err
	};

	if (glob.n > LONGEST_GLOB)
		return error_set(err, "pattern-limit", "it is longer than the limit of %d bytes",
				 LONGEST_GLOB);
	return expand(&expansion, span_ends(glob, SPAN("\\ ")) ? glob : span_trim(glob));
}
