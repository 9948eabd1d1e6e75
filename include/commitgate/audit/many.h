/* One audit of several repositories: those of a list, their submodules, or both. */
#ifndef COMMITGATE_AUDIT_MANY_H
#define COMMITGATE_AUDIT_MANY_H

#include "commitgate/report/part.h"
#include "commitgate/run/run.h"

/* The `chosen_by` of a submodule's range. */
#define CHOSEN_BY_PIN "submodule"

struct listed_repository {
	const char *path;      /* What reports call it. */
	const char *directory; /* NULL for the repository that git would find. */
	char *const *revisions;
	size_t revision_count;
};

/* Zero is empty. Release it with VEC_RELEASE(); an arena owns the text. */
struct listed_repositories {
	struct listed_repository *at;
	size_t n, capacity;
};

/* Adds a line of "PATH [REV...]" each. `name` is for messages. */
int list_parse(struct listed_repositories *list, struct span text, const char *name,
	       struct arena *arena, struct error *err);
/* The same for a file, or "-", which becomes an input of the run `sum`. */
int list_load(struct listed_repositories *list, const char *path, struct run *sum,
	      struct error *err);

struct many {
	struct listed_repositories list;
	bool submodules;
	/*
	 * If set, may change a repository's options before it is judged. It is called on any
	 * thread, with the repository open. `listed` is its place in the list, or its
	 * superproject's.
	 */
	int (*prepare)(void *context, size_t listed, struct run *run, struct run_options *options,
		       struct error *err);
	/* If set, sees each finished run, on the same thread. */
	void (*inspect)(void *context, size_t listed, struct run *run);
	void *context;
};

/*
 * Audits each repository with the options of `sum`, a run that has taken no step, and leaves the
 * sum of it all in that run's outcome. Only the reports of the plan can be written from it;
 * the plan may be NULL.
 */
void many_audit(const struct many *many, struct run *sum, const struct report_plan *reports);

#endif
