#include "hook_script.h"

#include <zlib.h>

#include "commitgate/base/os.h"
#include "commitgate/base/path.h"
#include "commitgate/base/process.h"

enum {
	HEADER_LINES = 2
};

/* The checksum tells a hook as it was written from one that someone has since edited. */
static struct span with_header(struct arena *arena, struct span body)
{
	return span_of(arena_format(
		arena, "#!/bin/sh\n# Written by 'commitgate hook install' (checksum %08lx).\n%.*s",
		crc32_z(0, (const Bytef *)body.p, body.n), SPAN_ARG(body)));
}

bool hook_script_is_ours(struct arena *arena, struct span text)
{
	struct span body = text, line;

	for (int i = 0; i < HEADER_LINES; i++)
		span_next_line(&body, &line);
	return span_equal(text, with_header(arena, body));
}

/* The "#!" line of a shell script, without that mark; absent for any other program. */
static struct span shell_of(struct arena *arena, struct span script)
{
	static const char *const shells[] = { "sh", "bash", "dash", "ksh", "zsh", NULL };
	struct span line = NO_SPAN, word;

	if (!span_eat(&script, SPAN("#!")))
		return SPAN("sh");
	span_next_line(&script, &line);
	for (struct span rest = line; span_next_word(&rest, &word);)
		if (span_index(span_of(path_name(arena_copy(arena, word).p)), shells) >= 0)
			return span_trim(line);
	return NO_SPAN;
}

/* A script that finds its work by its own name, as husky's do, must still see the hook's name. */
static const char *chained_call(struct arena *arena, struct span script)
{
	struct span shell = span_find_byte(script, '\0') ? NO_SPAN : shell_of(arena, script);
	bool reads_name = span_find(script, SPAN("$0")) || span_find(script, SPAN("${0"));

	if (!shell.p || !reads_name || span_find(script, SPAN("BASH_SOURCE")))
		return "\"$0" CHAINED_SUFFIX "\" \"$@\"";
	return arena_format(arena, "%.*s -c '. \"$0" CHAINED_SUFFIX "\"' \"$0\" \"$@\"",
			    SPAN_ARG(shell));
}

#define HAS_CHAINED "[ -x \"$0" CHAINED_SUFFIX "\" ]"

struct span hook_script(struct arena *arena, const struct hook *hook, const char *call,
			struct span chained)
{
	/* Git's graphical clients and servers often have a short PATH, so our own path comes first.
	 */
	const char *self = os_executable(arena);
	struct buf body = { 0 };

	buf_format(&body, "commitgate=%s\n[ -x \"$commitgate\" ] || commitgate=commitgate\n",
		   shell_quote(arena, span_of(self ? self : "commitgate")));
	if (chained.p && hook->reads_ref_lines) {
		/* Ours goes first, so that a push that is refused has uploaded nothing. */
		buf_format(&body,
			   "lines=$(cat && echo .) || exit\n"
			   "printf %%s \"${lines%%.}\" | \"$commitgate\" %s || exit\n" HAS_CHAINED
			   " || exit 0\n"
			   "printf %%s \"${lines%%.}\" | %s\n",
			   call, chained_call(arena, chained));
	} else {
		/* Theirs goes first, since it may change the message. */
		if (chained.p)
			buf_format(&body, "if " HAS_CHAINED "; then %s || exit; fi\n",
				   chained_call(arena, chained));
		buf_format(&body, "exec \"$commitgate\" %s\n", call);
	}
	return with_header(arena, buf_finish(&body, arena));
}
