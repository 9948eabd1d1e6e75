/* The one pipeline: from a selection of commits and a policy to an outcome. */
#ifndef COMMITGATE_CHECK_CHECK_H
#define COMMITGATE_CHECK_CHECK_H

#include "commitgate/check/judge.h"
#include "commitgate/repo/walk.h"

enum {
	PROGRESS_STEP = 8192
};

struct check_options {
	struct input_names names;
	unsigned jobs;
	bool all, fail_on_empty, sources;
	const struct setting *only; /* If set, other rules are left out. */
	const char *write_baseline;
	/* If set, is told the number of commits judged so far, at each step, on any thread. */
	void (*progress)(size_t count);
};

/* Judges `outcome->selection` by `outcome->inputs`, both of which the caller has set. */
int check_run(struct outcome *outcome, struct repo *repo, const struct check_options *options,
	      struct error *err);
/* The same for one message that is not yet a commit. `host` knows its paths, if anything does. */
int check_message(struct outcome *outcome, const struct commit *message, const char *branch,
		  const struct rule_host *host, void *host_self, struct error *err);

/* A commit with its text, for commands that write messages or policies. */
struct read_commit {
	struct oid id;
	struct commit commit;
};

struct history {
	struct read_commit **at; /* Newest first. */
	size_t n;
};

/* Reads the range, or with a `limit` its newest commits. The arena owns the result. */
int history_read(struct history *history, struct arena *arena, struct repo *repo,
		 const struct range *range, size_t limit, struct error *err);

#endif
