#include "commitgate/commit/editor.h"

#include "commitgate/base/file.h"
#include "commitgate/repo/git.h"
#include "private.h"

static bool starts_a_line(struct span text, struct span prefix)
{
	struct span line;

	text = span_without_bom(text);
	while (span_next_line(&text, &line))
		if (span_starts(line, prefix))
			return true;
	return false;
}

/* A line of the message that looked like a comment, as "#123 is fixed" does, would be lost. */
static struct span choose_comment(const struct editing *editing, struct arena *arena)
{
	struct span comment = editing->comment;
	struct buf other = { 0 };

	if (!comment.n || span_equal_nocase(comment, SPAN("auto")))
		comment = SPAN("#");
	if (!starts_a_line(editing->message, comment))
		return comment;
	buf_putc(&other, ';');
	while (starts_a_line(editing->message, buf_span(&other)))
		buf_repeat(&other, ';', other.n);
	return buf_finish(&other, arena);
}

static void add_comment(struct buf *out, struct span comment, const char *text)
{
	struct span rest = span_of(text), line;

	if (!rest.n)
		buf_format(out, "%.*s\n", SPAN_ARG(comment));
	while (span_next_line(&rest, &line))
		buf_format(out, "%.*s %.*s\n", SPAN_ARG(comment), SPAN_ARG(line));
}

static struct span annotate(const struct editing *editing, struct span comment, struct arena *arena)
{
	struct buf out = { 0 };

	buf_add(&out, span_trim_end(editing->message));
	buf_puts(&out, "\n\n");
	add_comment(&out, comment, editing->heading);
	add_comment(&out, comment, "");
	for (const struct finding *finding = editing->findings; finding; finding = finding->next) {
		if (finding_state(finding) != FINDING_OPEN)
			continue;
		add_comment(&out, comment,
			    arena_format(arena, "%s: line %u: %s [%s/%s]\n  fix: %s",
					 severity_names[finding->severity], finding->line,
					 finding->message, finding->name, finding->code,
					 finding->fix));
	}
	add_comment(&out, comment, "");
	add_comment(&out, comment,
		    arena_format(arena, "Lines that start with '%.*s' are left out.\n%s",
				 SPAN_ARG(comment), editing->if_empty));
	return buf_finish(&out, arena);
}

static int run_editor(const struct editing *editing, struct arena *arena, struct error *err)
{
	struct process git = { .argv = GIT_COMMAND("var", "GIT_EDITOR") }, editor = { 0 };
	const char *const *without_editor = PROCESS_LIST("GIT_EDITOR");
	const char *command;

	/* That is how git tells a hook that the message came from -m. */
	if (editing->needs_terminal && span_equal(span_of(environment("GIT_EDITOR")), SPAN(":")))
		git.env_changes = without_editor;
	if (process_run(&git, arena, err) < 0)
		return -1;
	if (git.status) {
		error_set(err, "missing-program", "git has no editor to open");
		return error_hint(err, "Name one, as in 'git config --global core.editor nano'.");
	}
	command = arena_format(arena, "%s%.*s", editing->needs_terminal ? "exec </dev/tty; " : "",
			       SPAN_ARG(span_trim(git.output)));
	editor.argv = process_shell(arena, command, PROCESS_LIST(editing->path));
	if (process_run_attached(&editor, arena, err) < 0)
		return -1;
	return editor.status ? error_set(err, "program-failed", "the editor exited with %d",
					 editor.status)
			     : 0;
}

int editor_open(const struct editing *editing, struct arena *arena, struct span *typed,
		struct error *err)
{
	struct editor_cleanup cleanup = { .comment = choose_comment(editing, arena),
					  .strip_comments = true };
	struct span shown = annotate(editing, cleanup.comment, arena), saved;
	int status;

	*typed = NO_SPAN;
	if (file_write(editing->path, shown, 0, err) < 0)
		return -1;
	status = run_editor(editing, arena, err);
	if (file_require(arena, editing->path, COMMIT_SIZE_LIMIT, &saved, err) < 0)
		return -1;
	saved = editor_clean(arena, saved, &cleanup);
	if (!span_equal(saved, editor_clean(arena, shown, &cleanup)))
		*typed = saved;
	if (status < 0 || !typed->p || !span_find_byte(saved, '\0'))
		return status;
	error_set(err, "invalid-message",
		  "the message holds a NUL byte, which git does not accept");
	return error_hint(err, "If it was saved as UTF-16, save it as UTF-8.");
}
