/* Objects from a `git cat-file` that keeps running, for what libgit2 cannot read. */
#include "commitgate/repo/git.h"
#include "loose.h"
#include "object_store.h"

enum {
	USAGE_STATUS = 129,
	MOST_PROCESSES = 8,
	FILES_PER_PROCESS = 16, /* It needs three, and others need files too. */
};

/* Git refuses a larger block, which stops it from inflating more than LARGEST_INFLATED. */
#define ALLOCATION_LIMIT "GIT_ALLOC_LIMIT=129m"

struct cat_file {
	const struct repo *repo;
	struct arena arena;		 /* Owns the session. */
	struct process_session *session; /* NULL until the first question, and after a failure. */
	struct buf commands;
};

static void *open_store(const struct repo *repo, unsigned worker, struct error *err)
{
	struct cat_file *git;

	if (worker >= MOST_PROCESSES || worker > os_open_file_limit() / FILES_PER_PROCESS) {
		error_set(err, "program-failed", "too many git processes are running");
		return NULL;
	}
	git = memory_zeroed(1, sizeof(*git));
	git->repo = repo;
	return git;
}

static void stop(struct cat_file *git)
{
	arena_release(&git->arena);
	git->session = NULL;
}

static void close_store(void *store)
{
	struct cat_file *git = store;

	stop(git);
	buf_release(&git->commands);
	free(git);
}

static void add_command(struct cat_file *git, const char *verb, struct span hex)
{
	buf_puts(&git->commands, verb);
	buf_putc(&git->commands, ' ');
	buf_add(&git->commands, hex);
	buf_putc(&git->commands, '\n');
}

static int start(struct cat_file *git, struct error *err)
{
	struct process process = repo_git(git->repo, &git->arena,
					  GIT_COMMAND("-c", "core.warnAmbiguousRefs=false", "-c",
						      "core.disambiguate=none", "cat-file",
						      "--batch-command", "--buffer"));

	process.env_changes = repo_env_changes(git->repo, &git->arena, ALLOCATION_LIMIT);
	process.output_limit = 2 * (size_t)LARGEST_INFLATED;
	git->session = process_start(&process, &git->arena, err);
	return git->session ? 0 : -1;
}

static int send_commands(struct cat_file *git, struct error *err)
{
	int status = git->session ? 0 : start(git, err);

	buf_puts(&git->commands, "flush\n");
	if (!status)
		status = process_write(git->session, buf_span(&git->commands), err);
	git->commands.n = 0;
	if (status < 0)
		stop(git);
	return status;
}

/* For when the answer did not come. `got` is what the failed read returned. */
static int give_up(struct cat_file *git, const struct oid *id, int got, struct error *err)
{
	struct process ended = { 0 };

	if (got >= 0 && process_finish(git->session, &ended, err) == 0)
		object_damaged(id, git_complaint(&git->arena, &ended), err);
	if (ended.status == USAGE_STATUS) {
		error_set(err, "unsupported-repository",
			  "this repository is read through git, and this git is too old for that");
		error_hint(err, "Put git 2.36 or later first on PATH.");
	}
	stop(git);
	return -1;
}

/* Reads "ID TYPE SIZE" or "ID missing": 1, 0 or -1. */
static int read_header(struct cat_file *git, const struct oid *id, struct object *object,
		       struct error *err)
{
	struct span line, hex;
	int got = process_read_until(git->session, '\n', &line, err);

	if (got <= 0 || !span_next(&line, ' ', &hex) || !span_equal(hex, span_of(oid_hex(id).text)))
		return give_up(git, id, got, err);
	if (span_equal(line, SPAN("missing")))
		return 0;
	return object_parse_header(object, line) ? 1 : give_up(git, id, got, err);
}

/* Takes the content that follows a header, or as much of it as the request wants. */
static int read_content(struct cat_file *git, const struct request *request, struct error *err)
{
	struct object *object = request->object;
	bool is_whole = object->size <= request->limit;
	size_t kept = is_whole ? object->size : HEAD_SIZE;
	struct span content;

	if (request_wants_content(request) && object->size <= LARGEST_INFLATED) {
		int got = process_read(git->session, kept + 1, &content, err);

		if (got <= 0)
			return give_up(git, request->id, got, err);
		object->data.p = memcpy(memory_check(malloc(kept + 1)), content.p, kept + 1);
		object->data.n = kept;
	}
	/* Starting again is quicker than reading past the rest. */
	if (!is_whole || !object->data.p)
		stop(git);
	return 1;
}

static int ask(struct cat_file *git, const char *verb, const struct request *request,
	       struct error *err)
{
	add_command(git, verb, span_of(oid_hex(request->id).text));
	return send_commands(git, err) < 0 ? -1
					   : read_header(git, request->id, request->object, err);
}

static int fetch_content(struct cat_file *git, const struct request *request, struct error *err)
{
	int found = ask(git, "contents", request, err);
	struct error ignored;

	if (found > 0)
		found = read_content(git, request, err);
	/* Git ends when it meets the limit on allocations. */
	if (found < 0 && ask(git, "info", request, &ignored) > 0 &&
	    request->object->size > LARGEST_INFLATED)
		return 1;
	return found;
}

static int fetch(void *store, const struct request *request, struct error *err)
{
	struct cat_file *git = store;
	struct object *object = request->object;
	int found = request->wants_data ? fetch_content(git, request, err)
					: ask(git, "info", request, err);

	if (found == 0 && loose_exists(git->repo, request->id))
		return object_damaged(request->id, "git cannot unpack its file", err);
	if (found > 0 && object->data.p && object->data.n == object->size &&
	    loose_exists(git->repo, request->id) && !loose_matches_id(request->id, object)) {
		object_release(object);
		return object_damaged(request->id, WRONG_CONTENT, err);
	}
	return found;
}

static void fetch_batch(void *store, const struct oid *const *ids, size_t count,
			struct object *objects)
{
	struct cat_file *git = store;
	struct error ignored;

	for (size_t i = 0; i < count; i++)
		add_command(git, "contents", span_of(oid_hex(ids[i]).text));
	if (!count || send_commands(git, &ignored) < 0)
		return;
	for (size_t i = 0; i < count && git->session; i++) {
		struct request request = { .id = ids[i],
					   .wants_data = true,
					   .limit = LARGEST_PREFETCHED,
					   .object = &objects[i] };

		if (read_header(git, ids[i], &objects[i], &ignored) > 0)
			read_content(git, &request, &ignored);
	}
}

/* Unlike cat-file, this does not prefer a ref that is named like an id. But it starts a process. */
static enum abbreviation list_candidates(const struct repo *repo, struct span hex, struct oid *id)
{
	struct arena arena = { 0 };
	const char *option = arena_format(&arena, "--disambiguate=%.*s", SPAN_ARG(hex));
	struct process git = repo_git(repo, &arena, GIT_COMMAND("rev-parse", option));
	enum abbreviation found = ABBREVIATION_UNKNOWN;
	struct error ignored;

	if (process_run(&git, &arena, &ignored) == 0 && git.output.n)
		found = oid_parse(id, span_trim(git.output)) ? ABBREVIATION_UNIQUE
							     : ABBREVIATION_AMBIGUOUS;
	arena_release(&arena);
	return found;
}

static enum abbreviation expand(void *store, struct span hex, struct oid *id)
{
	struct cat_file *git = store;
	struct span line, full;
	struct error ignored;

	add_command(git, "info", hex);
	if (send_commands(git, &ignored) < 0 ||
	    process_read_until(git->session, '\n', &line, &ignored) <= 0 ||
	    !span_next(&line, ' ', &full)) {
		stop(git);
		return ABBREVIATION_UNKNOWN;
	}
	if (span_equal(line, SPAN("missing")))
		return ABBREVIATION_UNKNOWN;
	if (span_starts_nocase(full, hex) && oid_parse(id, full))
		return ABBREVIATION_UNIQUE;
	return list_candidates(git->repo, hex, id);
}

const struct object_store git_objects = {
	.open = open_store,
	.close = close_store,
	.fetch = fetch,
	.fetch_batch = fetch_batch,
	.expand = expand,
};
