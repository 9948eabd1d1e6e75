#include <unistd.h>

#include "commitgate/base/ancestor.h"
#include "commitgate/base/file.h"

#ifdef __APPLE__
#include <sys/sysctl.h>

/* A process's name, and its parent's id or 0. */
static struct span describe(struct arena *arena, uint64_t id, uint64_t *parent)
{
	int query[] = { CTL_KERN, KERN_PROC, KERN_PROC_PID, (int)id };
	struct kinfo_proc process = { 0 };
	size_t size = sizeof(process);

	sysctl(query, COUNT_OF(query), &process, &size, NULL, 0);
	*parent = (uint64_t)process.kp_eproc.e_ppid;
	return arena_copy(arena, span_of(process.kp_proc.p_comm));
}

/* The system gives a count, the program's path, padding, that many words, and the environment. */
static struct span command_of(struct arena *arena, uint64_t id)
{
	int query[] = { CTL_KERN, KERN_PROCARGS2, (int)id }, count;
	size_t size = MEBIBYTE;
	char *answer = arena_alloc(arena, size);
	struct span rest, word, words;

	if (sysctl(query, COUNT_OF(query), answer, &size, NULL, 0) < 0)
		return NO_SPAN;
	memcpy(&count, answer, sizeof(count));
	rest = span_skip((struct span){ answer, size }, sizeof(count));
	span_next(&rest, '\0', &word);
	while (rest.n && !rest.p[0])
		rest = span_skip(rest, 1);
	for (words = rest; count > 0; count--)
		span_next(&rest, '\0', &word);
	return span_take(words, words.n - rest.n);
}
#else
static struct span read_about(struct arena *arena, uint64_t id, const char *file)
{
	const char *path = arena_format(arena, "/proc/%llu/%s", (unsigned long long)id, file);
	struct error ignored;
	struct span text;

	return file_read(arena, path, (size_t)16 * MEBIBYTE, &text, &ignored) > 0 ? text : NO_SPAN;
}

/* A process's name, and its parent's id or 0. The file starts "ID (NAME) STATE PARENT". */
static struct span describe(struct arena *arena, uint64_t id, uint64_t *parent)
{
	struct span text = read_about(arena, id, "stat"), rest, word;
	const char *open = span_find_byte(text, '('), *close = span_find_last_byte(text, ')');

	*parent = 0;
	if (!open || !close)
		return NO_SPAN;
	rest = span_between(close + 1, span_end(text));
	span_next_word(&rest, &word);
	if (span_next_word(&rest, &word))
		span_to_number(word, parent);
	return span_between(open + 1, close);
}

static struct span command_of(struct arena *arena, uint64_t id)
{
	return read_about(arena, id, "cmdline");
}
#endif

struct span ancestor_command(struct arena *arena, const char *name)
{
	uint64_t id = (uint64_t)getppid(), parent;

	for (int i = 0; id && i < ANCESTOR_FARTHEST; i++, id = parent)
		if (span_equal(describe(arena, id, &parent), span_of(name)))
			return command_of(arena, id);
	return NO_SPAN;
}
