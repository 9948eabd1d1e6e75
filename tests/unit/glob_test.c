#include "commitgate/base/regex.h"
#include "support.h"

static int search(const char *source, enum regex_syntax syntax, const char *subject)
{
	struct arena arena = { 0 };
	struct error err;
	const struct regex *regex = regex_compile(&arena, span_of(source), syntax, &err);
	int found = regex ? regex_search(regex, span_of(subject), NULL, &err) : -1;

	arena_release(&arena);
	return found;
}

static void braces_list_alternatives(void **state)
{
	static const struct {
		const char *glob, *path;
		int matches;
	} cases[] = {
		{ "*.{pem,key}", "a.pem", 1 },
		{ "*.{pem,key}", "d/a.key", 1 },
		{ "*.{pem,key}", "a.crt", 0 },
		{ "*.{pem, key}", "a.key", 1 },
		{ "*.{pem}", "a.pem", 1 },
		{ "*.y{a,}ml", "a.yml", 1 },
		{ "{deploy,infra}", "infra/a/b", 1 },
		{ "{a,b/{c,d}}/*.c", "b/d/x.c", 1 },
		{ "{*a*b,*c}", "ac", 1 },
		{ "{[,}],x}", "}", 1 },
		{ "\\{a,b\\}", "{a,b}", 1 },
		{ "{{name}}/**", "{{name}}/a", 1 },
		{ "app/(auth)/**", "app/(auth)/a", 1 },
		{ "caf?.txt", "café.txt", 1 },
		{ "caf[éè].txt", "cafè.txt", 1 },
		{ "[[:digit:]]*", "1a", 1 },
		{ "[!a].c", "b.c", 1 },
		{ " *.pem ", "a.pem", 1 },
		{ "docs/**.md", "docs/a/b.md", 1 },
	};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(cases); i++)
		if (search(cases[i].glob, REGEX_PATH_GLOB, cases[i].path) != cases[i].matches)
			fail_msg("%s on %s", cases[i].glob, cases[i].path);
	assert_int_equal(search("{feat,fix}/*", REGEX_NAME_GLOB, "fix/a"), 1);
}

static void syntax_of_other_tools_is_refused(void **state)
{
	static const char *const globs[] = {
		"!a",	      "*.@(pem|key)", "!(a)",	    "*.(pem|key)", "a{1..3}",
		"*.{pem,key", "deploy\\a",    "deploy\\**", ".*\\.pem",	   "^deploy/",
		"*.pem$",     "../a",	      "a//b",	    "a/./b",	   ":(glob)a",
		"*.a, *.b",   "*.a *.b",      "",	    ".",	   "/",
		"v[0-9]+.*",  "[a",	      "{!a,b}/c",
	};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(globs); i++)
		if (search(globs[i], REGEX_PATH_GLOB, "a") != -1)
			fail_msg("%s was accepted", globs[i]);
	assert_int_equal(search("/^release/", REGEX_NAME_GLOB, "a"), -1);
	assert_int_equal(
		search("{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}", REGEX_NAME_GLOB, "a"), -1);
}

/* The plainest reading of the manual, to compare with. */
static bool matches(const char *glob, const char *name, bool starts_component)
{
	if (starts_component && !strncmp(glob, "**/", 3) && matches(glob + 3, name, true))
		return true;
	if (!strncmp(glob, "**", 2))
		return matches(glob + 2, name, false) || (*name && matches(glob, name + 1, false));
	if (*glob == '*')
		return matches(glob + 1, name, false) ||
		       (*name && *name != '/' && matches(glob, name + 1, false));
	if (!*glob || !*name)
		return *glob == *name;
	return (*glob == *name || (*glob == '?' && *name != '/')) &&
	       matches(glob + 1, name + 1, *glob == '/');
}

static const char *random_path(uint64_t *seed, const char *const *parts, size_t count)
{
	struct buf path = { 0 };

	for (size_t n = 1 + random_below(seed, 4); n; n--)
		buf_join(&path, "/", span_of(parts[random_below(seed, count)]));
	return buf_finish(&path, &test_arena).p;
}

static void random_globs_match_as_the_manual_says(void **state)
{
	static const char *const globs[] = { "a", "b", "*", "**", "a*", "*b", "*a*", "?", "*a*b" };
	static const char *const names[] = { "a", "b", "ab", "ba", "abab", "aa" };
	uint64_t seed = 1;

	(void)state;
	for (int i = 0; i < 20000; i++) {
		const char *glob = random_path(&seed, globs, COUNT_OF(globs));
		const char *name = random_path(&seed, names, COUNT_OF(names));

		if (search(glob, REGEX_NAME_GLOB, name) != matches(glob, name, true))
			fail_msg("%s on %s", glob, name);
	}
}

static const char *word_list(const char *ending)
{
	struct buf pattern = { 0 };

	buf_puts(&pattern, "(?i)\\b(?:[]*+]x|\\Qa+b\\E");
	for (int i = 0; i < 1000; i++)
		buf_format(&pattern, "|forbidden%dword", i);
	buf_format(&pattern, ")%s", ending);
	return buf_finish(&pattern, &test_arena).p;
}

static const char *repeated(const char *text, size_t count, const char *ending)
{
	struct buf out = { 0 };

	while (count--)
		buf_puts(&out, text);
	buf_puts(&out, ending);
	return buf_finish(&out, &test_arena).p;
}

static void a_pattern_may_have_a_thousand_words(void **state)
{
	const char *words = word_list("s*\\b");

	(void)state;
	assert_int_equal(search(words, REGEX_PATTERN, "a Forbidden999words"), 1);
	assert_int_equal(search(words, REGEX_PATTERN, repeated("for it ", 500, "a+b")), 1);
	assert_int_equal(search(words, REGEX_PATTERN, repeated("for it ", 500, "")), 0);
	assert_int_equal(search(word_list(".*[yz]"), REGEX_PATTERN, repeated("a+b ", 50000, "")),
			 -1);
}

static void a_subject_may_be_latin_1(void **state)
{
	struct error err;
	const struct regex *word = regex_compile(&test_arena, SPAN("/\\w+"), REGEX_PATTERN, &err);
	struct span match;

	(void)state;
	assert_int_equal(regex_search(word, SPAN("\xe9t\xe9/caf\xe9 é"), &match, &err), 1);
	assert_span(match, "/caf\xe9");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(braces_list_alternatives),
		cmocka_unit_test(syntax_of_other_tools_is_refused),
		cmocka_unit_test(random_globs_match_as_the_manual_says),
		cmocka_unit_test(a_pattern_may_have_a_thousand_words),
		cmocka_unit_test(a_subject_may_be_latin_1),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
