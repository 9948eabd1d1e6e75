/* The ways of choosing commits. Each fills a selection, and nothing more. */
#ifndef COMMITGATE_FORGE_SELECT_H
#define COMMITGATE_FORGE_SELECT_H

#include "commitgate/check/selection.h"

struct selector {
	struct selection *selection;
	struct repo *repo;
	struct arena *arena; /* Owns the selection's text. */
	struct error *err;
};

/* Revisions from the command line. Without `whole_history`, bare ones are single commits. */
int select_revisions(const struct selector *to, char *const *revisions, size_t count,
		     bool whole_history);
/* This branch's commits that the default branch lacks; on that branch, the unpushed ones. */
int select_local(const struct selector *to);
/* Narrows a selection to what came after its previous tag. */
int select_since_tag(const struct selector *to);

bool forge_is_github(void);
bool forge_is_gitlab(void);
/* The range of the CI event, or select_local() outside CI. */
int select_automatically(const struct selector *to);
/* For revisions named inside a pull request's job: takes all but the range from the event. */
int select_event_base(const struct selector *to);

/* From the lines that git writes to these hooks. `remote` is a name or a URL. */
int select_pre_push(const struct selector *to, const char *remote, struct span lines);
int select_pre_receive(const struct selector *to, struct span lines);
/* The line that pre-push would have read, if the pre-commit framework consumed it; else absent. */
struct span pre_commit_push_line(const struct selector *to);

/* A commit's page on a known forge, but for its id; or NULL. */
const char *forge_commit_url(struct repo *repo, struct arena *arena);

#endif
