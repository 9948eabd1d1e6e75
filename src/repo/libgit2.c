#include "libgit2.h"

#include <pthread.h>

#include "allocator.h"
#include "commitgate/base/file.h"
#include "commitgate/repo/config.h"

/* Nothing here depends on which repository is opened, and nothing is changed later. */
static void start(void)
{
	/* For where git is not installed. None of these changes how commits or refs are read. */
	static const char *extensions[] = { "partialclone", "worktreeconfig", "relativeworktrees",
					    "preciousobjects" };

	allocator_install();
	if (git_libgit2_init() < 0 ||
	    git_libgit2_opts(GIT_OPT_SET_EXTENSIONS, extensions, COUNT_OF(extensions)) < 0 ||
	    (config_is_on(environment("GIT_CONFIG_NOSYSTEM")) &&
	     git_libgit2_opts(GIT_OPT_SET_SEARCH_PATH, GIT_CONFIG_LEVEL_SYSTEM, "") < 0))
		memory_exhausted();
}

void libgit2_start(void)
{
	static pthread_once_t started = PTHREAD_ONCE_INIT;

	pthread_once(&started, start);
}
