/* Which remote, and which of its branches, a repository works against. */
#include "private.h"

const char *repo_find_remote(struct repo *repo, const char *wanted)
{
	VEC_EACH(entry, repo->config) {
		struct span name = span_of(entry->key);

		if (!span_eat(&name, SPAN("remote.")) || !span_eat_end(&name, SPAN(".url")))
			continue;
		if (!wanted || span_equal(name, span_of(wanted)) || !strcmp(entry->value, wanted))
			return arena_copy(&repo->arena, name).p;
	}
	return NULL;
}

const char *repo_main_remote(struct repo *repo)
{
	const char *origin = repo_find_remote(repo, "origin");

	return origin ? origin : repo_find_remote(repo, NULL);
}

/* What a symbolic ref points at, if that starts with `prefix`, without the prefix. */
static const char *target_below(struct repo *repo, const char *name, const char *prefix)
{
	struct span target = span_of(repo_symbolic_ref(repo, name));

	return span_eat(&target, span_of(prefix)) ? target.p : NULL;
}

const char *repo_current_branch(struct repo *repo)
{
	return target_below(repo, "HEAD", "refs/heads/");
}

const char *repo_default_branch(struct repo *repo, const char *remote)
{
	struct arena *arena = &repo->arena;
	const char *prefix =
		remote ? arena_format(arena, "refs/remotes/%s/", remote) : "refs/heads/";
	const char *candidates[] = {
		remote ? target_below(repo, arena_format(arena, "%sHEAD", prefix), prefix) : NULL,
		!remote && !repo->work_tree ? repo_current_branch(repo) : NULL,
		"main",
		"master",
		"trunk",
		config_get(repo_config(repo), "init.defaultbranch"),
	};
	struct error ignored;
	struct oid tip;

	/* A damaged branch is still the default one, and whoever reads it learns of the damage. */
	for (size_t i = 0; i < COUNT_OF(candidates); i++)
		if (candidates[i] &&
		    repo_find_ref(repo, arena_format(arena, "%s%s", prefix, candidates[i]), &tip,
				  &ignored) != 0)
			return candidates[i];
	return NULL;
}
