#include "program_run.h"

#include "commitgate/base/file.h"
#include "commitgate/base/process.h"

enum {
	BATCH_BYTES = 32 * 1024,
	BASE_OUTPUT_LIMIT = 4 * MEBIBYTE,
	OUTPUT_LIMIT_PER_COMMIT = 1024,
};

#define ANSWER_HINT                                                                                \
	"For each commit, write one line such as {\"id\": ID, \"findings\": [{\"message\": "       \
	"TEXT}]}, with an empty list for a pass. Write anything else to standard error."

struct program_run {
	const char *name;
	struct arena *arena;
	struct process_session *session;
	struct buf unsent;
	struct map answers; /* By id. Each value is NULL until the program has answered. */
};

static void release_run(void *run)
{
	buf_release(&((struct program_run *)run)->unsent);
}

/* Whatever went wrong with the process, to the user it is this program that failed. */
static int failed(const struct program_run *run, struct error *err)
{
	err->code = "program-failed";
	return error_prefix(err, "the program '%s' failed: ", run->name);
}

/* The system's own errors for these name a file that plainly exists, or nothing at all. */
static int check_first_line(struct span content, struct error *err)
{
	struct span rest = span_without_bom(content), line = NO_SPAN;
	bool has_bom = rest.n < content.n;

	span_next_line(&rest, &line);
	if (!span_starts(line, SPAN("#!")) ||
	    !(has_bom || (span_ends(line, SPAN("\r")) && !OS_IS_WINDOWS)))
		return 0;
	error_set(err, "program-failed", "its '#!' line %s",
		  has_bom ? "comes after a byte-order mark" : "ends in CRLF");
	return error_hint(err, "Save it with LF line ends and no byte-order mark.");
}

/*
 * What runs is a copy of the trusted content, alone in its directory, so that nothing which it
 * loads from beside itself can come from the checkout.
 */
static struct process_session *start_copy(const struct program *program, size_t commits,
					  const struct repo *repo, struct arena *arena,
					  struct error *err)
{
	const struct item *file = program->run.at;
	const char *name = path_name(file->text.p);
	const char *path = file_temporary(arena, name, file->content, FILE_EXECUTABLE, err);
	const char *git_dir =
		repo ? arena_format(arena, "GIT_DIR=%s", repo_common_dir(repo)) : "GIT_DIR";
	struct process process = {
		.argv = PROCESS_LIST(arena_format(arena, "./%s", name)),
		.env_changes = PROCESS_LIST(git_dir, "GIT_WORK_TREE", "GIT_INDEX_FILE", "PWD"),
		.directory = path ? path_directory(arena, path) : NULL,
		.seconds = (unsigned)program->timeout,
		.output_limit = BASE_OUTPUT_LIMIT + commits * OUTPUT_LIMIT_PER_COMMIT,
	};
	struct process_session *session = path ? process_start(&process, arena, err) : NULL;

	if (path && !session)
		error_fill_hint(err, "A script needs a first line such as '#!/usr/bin/env python3' "
				     "that names an installed program. It runs from the temporary "
				     "directory, which TMPDIR sets.");
	return session;
}

struct program_run *program_start(const struct program *program, size_t commits,
				  const struct repo *repo, struct arena *arena, struct error *err)
{
	struct program_run *run = ARENA_NEW(arena, struct program_run);

	*run = (struct program_run){ .name = program->run.at->text.p,
				     .arena = arena,
				     .answers.arena = arena };
	arena_defer(arena, release_run, run);
	if (check_first_line(program->run.at->content, err) == 0)
		run->session = start_copy(program, commits, repo, arena, err);
	if (run->session)
		return run;
	failed(run, err);
	return NULL;
}

static int flush(struct program_run *run, struct error *err)
{
	int status = process_write(run->session, buf_span(&run->unsent), err);

	run->unsent.n = 0;
	return status < 0 ? failed(run, err) : 0;
}

int program_send(struct program_run *run, const struct program_question *question, struct span id,
		 struct arena *scratch, struct error *err)
{
	if (map_first_sight(&run->answers, id))
		program_write_question(&run->unsent, question, id, scratch);
	return run->unsent.n < BATCH_BYTES ? 0 : flush(run, err);
}

static const char *name_of(struct arena *arena, struct span id)
{
	return id.n ? arena_format(arena, "commit %.*s", BRIEF(id)) : "the message";
}

static int take_answer(struct program_run *run, struct span line, struct map *faulted,
		       struct arena *keep, struct error *err)
{
	struct program_answer *answer = ARENA_NEW(run->arena, struct program_answer);
	struct map_entry *entry;
	struct span id;

	if (program_read_answer(line, keep, &id, answer, err) < 0)
		return -1;
	entry = map_find(&run->answers, id);
	if (!entry || entry->value)
		return error_set(err, "program-failed", "it answers for %s %s",
				 name_of(run->arena, id),
				 entry ? "again" : "without having been asked");
	entry->value = answer;
	if (answer->n)
		map_put(faulted, id);
	return 0;
}

static int take_answers(struct program_run *run, struct span output, struct map *faulted,
			struct arena *keep, struct error *err)
{
	struct span line;

	output = span_without_bom(output);
	for (size_t number = 1; span_next_line(&output, &line); number++)
		if (span_trim(line).n && take_answer(run, line, faulted, keep, err) < 0)
			return error_prefix(err, "line %zu of its output: ", number);
	VEC_EACH(entry, run->answers)
		if (!entry->value)
			return error_set(err, "program-failed", "it gave no answer for %s",
					 name_of(run->arena, entry->key));
	return 0;
}

static int explain_status(const struct process *ended, struct error *err)
{
	struct span errors = span_trim(ended->errors), last = NO_SPAN;

	span_last_line(&errors, &last);
	error_set(err, "program-failed", "it exited with status %d%s%.*s", ended->status,
		  last.n ? ": " : "", BRIEF(last));
	return error_hint(err, "A program must exit with 0 even if it has findings.");
}

int program_finish(struct program_run *run, struct map *faulted, struct arena *keep,
		   struct error *err)
{
	struct process ended = { 0 };

	if (flush(run, err) < 0)
		return -1;
	if (process_finish(run->session, &ended, err) < 0 ||
	    (ended.status && explain_status(&ended, err) < 0))
		return failed(run, err);
	if (take_answers(run, ended.output, faulted, keep, err) == 0)
		return 0;
	error_fill_hint(err, ANSWER_HINT);
	return failed(run, err);
}

struct program_answer program_answer_for(const struct program_run *run, struct span id)
{
	const struct program_answer *answer = map_get(&run->answers, id);

	return answer ? *answer : (struct program_answer){ 0 };
}
