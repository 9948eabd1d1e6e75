#include "commitgate/select/invocation.h"

#include "commitgate/base/ancestor.h"
#include "commitgate/base/file.h"

/* For an alias, git starts another git with the words that it stands for. */
struct span invocation_arguments(struct arena *arena, const char *command)
{
	static const char *const take_value[] = { "-c",		 "--git-dir",	 "--work-tree",
						  "--namespace", "--config-env", "--attr-source",
						  NULL };
	struct span rest = ancestor_command(arena, "git"), word;

	span_next(&rest, '\0', &word);
	while (span_next(&rest, '\0', &word)) {
		if (!span_starts(word, SPAN("-")))
			return span_equal(word, span_of(command)) ? rest : NO_SPAN;
		if (span_index(word, take_value) >= 0) /* In either case, so -C too. */
			span_next(&rest, '\0', &word);
	}
	return NO_SPAN;
}

/* The letters of `git commit` that take no value, and so may come before the 't' in one word. */
static bool is_plain_letter(char c)
{
	return c && strchr("aeinopqsvz", c);
}

/* Whether `*word` is the option, in any spelling that git takes. If so, what is left is its value.
 */
static bool eat_template_option(struct span *word)
{
	struct span name;

	if (span_starts(*word, SPAN("--te")))
		return span_next(word, '=', &name) && span_starts(SPAN("--template"), name);
	if (!span_eat(word, SPAN("-")))
		return false;
	*word = span_skip(*word, span_while(*word, is_plain_letter).n);
	return span_eat(word, SPAN("t"));
}

const char *invocation_template(struct arena *arena)
{
	struct span rest = invocation_arguments(arena, "commit"), word, path = NO_SPAN;
	/* Git has left the directory that the user was in. */
	const char *prefix = environment("GIT_PREFIX");

	while (span_next(&rest, '\0', &word))
		if (eat_template_option(&word) && (word.n || span_next(&rest, '\0', &word)))
			path = word;
	span_eat(&path, SPAN(":(optional)"));
	return path.n ? path_join(arena, prefix ? prefix : "", arena_copy(arena, path).p) : NULL;
}
