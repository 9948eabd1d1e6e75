/* The environment variables that tell git which repository to use, and how. */
#include "commitgate/base/file.h"
#include "private.h"

static const char *const locating[] = {
	"GIT_DIR",
	"GIT_WORK_TREE",
	"GIT_IMPLICIT_WORK_TREE",
	"GIT_COMMON_DIR",
	"GIT_INDEX_FILE",
	"GIT_OBJECT_DIRECTORY",
	"GIT_ALTERNATE_OBJECT_DIRECTORIES",
	"GIT_QUARANTINE_PATH",
	"GIT_SHALLOW_FILE",
	"GIT_REFERENCE_BACKEND",
};

static const char *const changes[] = {
	/* Stay offline. Git before 2.39.4 heeds only the second. */
	"GIT_NO_LAZY_FETCH=1",
	"GIT_ALLOW_PROTOCOL=none",
	/* Show history as it is stored. */
	"GIT_NO_REPLACE_OBJECTS=1",
	"GIT_GRAFT_FILE=/dev/null/none",
	/* Its messages go into ours. */
	"LANGUAGE=en",
	/* `git config` would list only the file that this names. */
	"GIT_CONFIG",
};

const char *repo_variable(const struct repo *repo, const char *name)
{
	return repo->is_named ? NULL : environment(name);
}

bool repo_is_located_by_variables(const struct repo *repo)
{
	for (size_t i = 0; i < COUNT_OF(locating); i++)
		if (repo_variable(repo, locating[i]))
			return true;
	return false;
}

const char *const *repo_env_changes(const struct repo *repo, struct arena *arena, const char *extra)
{
	const char **env =
		ARENA_ARRAY(arena, const char *, COUNT_OF(changes) + COUNT_OF(locating) + 2);
	size_t n = 0;

	for (size_t i = 0; i < COUNT_OF(changes); i++)
		env[n++] = changes[i];
	for (size_t i = 0; repo->is_named && i < COUNT_OF(locating); i++)
		env[n++] = locating[i];
	env[n] = extra;
	return env;
}
