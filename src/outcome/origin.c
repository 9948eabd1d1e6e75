#include "commitgate/outcome/origin.h"

#include "commitgate/base/buf.h"
#include "commitgate/base/path.h"

struct remote_url {
	struct span scheme, host, path; /* `host` is absent for a directory. It may have a port. */
};

static bool is_host_byte(char c)
{
	return ascii_is_alnum(c) || c == '-' || c == '.';
}

static bool is_url_byte(char c)
{
	return is_host_byte(c) || (c && strchr("_/~%:", c));
}

static struct span without_git(struct span path)
{
	span_eat_end(&path, SPAN("/"));
	span_eat_end(&path, SPAN(".git"));
	span_eat_end(&path, SPAN("/"));
	return path;
}

static struct remote_url parse_url(struct span rest)
{
	const char *mark = span_find(rest, SPAN("://")), *colon = span_find_byte(rest, ':');
	struct remote_url url = { 0 };

	/* One letter before the colon is a drive. */
	if (!colon || colon == rest.p + 1 || span_find_byte(span_between(rest.p, colon), '/') ||
	    span_starts(rest, SPAN("file://")))
		return (struct remote_url){ .path = without_git(rest) };
	if (mark) {
		url.scheme = span_between(rest.p, mark);
		rest = span_skip(rest, url.scheme.n + strlen("://"));
	}
	/* Whatever precedes an '@' is a user name, and perhaps a password. A query may be a token.
	 */
	if ((mark = span_find_last_byte(rest, '@')))
		rest = span_between(mark + 1, span_end(rest));
	span_next(&rest, url.scheme.p ? '/' : ':', &url.host);
	span_eat(&rest, SPAN("/"));
	span_next(&rest, '?', &url.path);
	url.path = without_git(url.path);
	return url;
}

/* The page of a repository that is reached over SSH is on the usual port of the forge's own host.
 */
static struct remote_url web_form(struct remote_url url, struct arena *arena)
{
	struct span organisation = NO_SPAN, project = NO_SPAN;

	if (span_starts_nocase(url.scheme, SPAN("http")))
		return url;
	url.scheme = SPAN("https");
	url.host = span_while(url.host, is_host_byte);
	if (!span_eat(&url.host, SPAN("ssh.")))
		span_eat(&url.host, SPAN("altssh."));
	if (span_equal(url.host, SPAN("dev.azure.com")) && span_eat(&url.path, SPAN("v3/"))) {
		span_next(&url.path, '/', &organisation);
		span_next(&url.path, '/', &project);
		url.path =
			span_of(arena_format(arena, "%.*s/%.*s/_git/%.*s", SPAN_ARG(organisation),
					     SPAN_ARG(project), SPAN_ARG(url.path)));
	}
	return url;
}

static void add_links(struct repository *repository, struct remote_url url, struct arena *arena)
{
	static const struct {
		const char *host_start, *path;
	} forges[] = { { "github.", "commit" },	     { "gitlab.", "-/commit" },
		       { "codeberg.org", "commit" }, { "bitbucket.org", "commits" },
		       { "gitea.", "commit" },	     { "forgejo.", "commit" },
		       { "git.sr.ht", "commit" },    { "dev.azure.com", "commit" } };
	bool is_plain_http = span_equal_nocase(url.scheme, SPAN("http"));
	const char *page = arena_format(arena, "%s://%.*s/%.*s", is_plain_http ? "http" : "https",
					SPAN_ARG(url.host), SPAN_ARG(url.path));

	if (!url.host.n || !url.path.n || page[span_while(span_of(page), is_url_byte).n])
		return;
	repository->url = page;
	for (size_t i = 0; i < COUNT_OF(forges); i++)
		if (span_starts_nocase(url.host, span_of(forges[i].host_start)))
			repository->commit_url =
				arena_format(arena, "%s/%s/", page, forges[i].path);
}

static const char *remote_address(struct repo *repo, const struct selection *selection,
				  struct arena *arena)
{
	const char *remote = repo ? repo_main_remote(repo) : "origin";

	if (!remote)
		return NULL;
	return config_get(repo ? repo_config(repo) : &selection->pending->config,
			  arena_format(arena, "remote.%s.url", remote));
}

static const char *directory_of(struct repo *repo, const struct selection *selection)
{
	if (!repo)
		return selection->pending->root;
	return repo_work_tree(repo) ? repo_work_tree(repo) : repo_common_dir(repo);
}

void repository_describe(struct repository *repository, struct repo *repo,
			 const struct selection *selection, struct arena *arena)
{
	struct remote_url url = parse_url(span_of(remote_address(repo, selection, arena)));
	const struct proposal *first = selection->proposals.at;
	struct oid head;

	if (url.host.n) {
		url = web_form(url, arena);
		add_links(repository, url, arena);
	}
	if (!url.path.n || span_ends(url.path, SPAN(".")))
		url = (struct remote_url){ .path = without_git(
						   span_of(directory_of(repo, selection))) };
	repository->name = arena_copy(arena, url.path).p;
	if (!url.host.n)
		repository->name = path_name(repository->name);
	if (selection->proposals.n == 1)
		repository->branch = first->branch ? first->branch : first->target;
	if (selection->context == CONTEXT_AUDIT && repo_ref(repo, "HEAD", &head))
		repository->head = arena_copy(arena, span_of(oid_hex(&head).text)).p;
}
