#include "commitgate/repo/repo.h"

static bool is_url_byte(char c)
{
	return ascii_is_alnum(c) || (c && strchr("-._/~", c));
}

const char *repo_commit_url(struct repo *repo, struct arena *arena)
{
	static const struct {
		const char *host_start, *path;
	} forges[] = { { "github.", "commit" },
		       { "gitlab.", "-/commit" },
		       { "codeberg.org", "commit" },
		       { "bitbucket.org", "commits" } };
	const char *remote = repo_main_remote(repo), *mark;
	struct span rest = span_of(remote ? config_get(repo_config(repo),
						       arena_format(arena, "remote.%s.url", remote))
					  : NULL),
		    host;
	const char *scheme = span_find(rest, SPAN("://"));

	if (scheme)
		rest = span_between(scheme + 3, span_end(rest));
	/* Whatever precedes an '@' is a user name, and perhaps a password. */
	if ((mark = span_find_last_byte(rest, '@')))
		rest = span_between(mark + 1, span_end(rest));
	if (!span_next(&rest, scheme ? '/' : ':', &host))
		return NULL;
	host = span_while(host, is_url_byte);
	rest.n -= span_ends(rest, SPAN("/"));
	rest.n -= span_ends(rest, SPAN(".git")) ? strlen(".git") : 0;
	for (size_t i = 0; i < COUNT_OF(forges); i++)
		if (span_starts_nocase(host, span_of(forges[i].host_start)) && rest.n &&
		    span_while(rest, is_url_byte).n == rest.n)
			return arena_format(arena, "https://%.*s/%.*s/%s/", SPAN_ARG(host),
					    SPAN_ARG(rest), forges[i].path);
	return NULL;
}
