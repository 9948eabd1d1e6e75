/* --since-tag: names say which tags are earlier releases, and history says which was last. */
#include "commitgate/select/tags.h"

#include "commitgate/base/buf.h"
#include "commitgate/base/path.h"
#include "commitgate/base/regex.h"
#include "commitgate/repo/walk.h"
#include "selector.h"

enum {
	MOST_LISTED = 8
};

struct tag {
	const char *name; /* Without "refs/tags/". */
	struct oid commit;
	struct tag_name parsed;
};

struct tags {
	struct tag *at; /* Lowest version first. */
	size_t n, capacity;
};

struct search {
	const struct selector *to;
	const struct oid *tip;
	struct tags all;	/* Those that --tag-pattern allows. */
	struct tags earlier;	/* The releases before the tip's. */
	const struct tag *own;	/* The tip's own tag, or NULL. */
	struct map by_commit;	/* Of `earlier`. */
	const struct tag *best; /* The last release so far. */
};

static int compare_tags(const void *left, const void *right)
{
	const struct tag *a = left, *b = right;

	return tag_compare(&a->parsed, &b->parsed);
}

static int list_tags(struct search *search)
{
	const struct selector *to = search->to;
	const char *glob = to->entry->tag_pattern;
	const struct regex *pattern =
		glob ? regex_compile(to->arena, span_of(glob), REGEX_NAME_GLOB, to->err) : NULL;
	struct ref_list refs = { 0 };
	int status;

	if (glob && !pattern) {
		to->err->code = "usage";
		return error_prefix(to->err, "--tag-pattern: ");
	}
	status = repo_refs(to->repo, "refs/tags/*", &refs, to->err);
	for (size_t i = 0; status >= 0 && i < refs.n; i++) {
		const char *name = refs.at[i].name + strlen("refs/tags/");
		struct span match;

		status = pattern ? regex_search(pattern, span_of(name), &match, to->err) : 1;
		if (status > 0)
			VEC_PUSH(search->all, (struct tag){ name, refs.at[i].commit,
							    tag_name_parse(span_of(name)) });
	}
	VEC_RELEASE(refs);
	VEC_SORT(search->all, compare_tags);
	return status < 0 ? -1 : 0;
}

/* How good a guide a tag is to the family of the tip, best first. */
enum rank {
	RANK_NAMED, /* The user named it as the tip. */
	RANK_PLAIN_ON_TIP,
	RANK_ON_TIP,
	RANK_PLAIN,
	RANK_OTHER,
	RANK_SERIAL_ON_TIP,
	RANK_SERIAL,
	RANK_NONE
};

/* Whether the prefix is the project's name, as in "curl-8_5_0". */
static bool is_project(const struct search *search, struct span prefix)
{
	const struct selector *to = search->to;
	const char *remote = repo_main_remote(to->repo), *place = repo_work_tree(to->repo);
	struct span name;

	if (remote)
		place = config_get(repo_config(to->repo),
				   arena_format(to->arena, "remote.%s.url", remote));
	name = span_of(place ? path_name(place) : NULL);
	span_eat_end(&name, SPAN(".git"));
	return name.n && span_eat_nocase(&prefix, name) && span_equal(prefix, SPAN("-"));
}

static enum rank rank_of(const struct search *search, const struct tag *tag)
{
	const struct tag_name *name = &tag->parsed;
	struct span typed = span_of(search->to->selection->description);
	bool on_tip = oid_equal(&tag->commit, search->tip);

	span_eat(&typed, SPAN("refs/"));
	span_eat(&typed, SPAN("tags/"));
	if (name->numbering == NUMBERING_NONE)
		return RANK_NONE;
	if (on_tip && span_equal(typed, span_of(tag->name)))
		return RANK_NAMED;
	if (name->is_deployment || (name->is_prerelease && !on_tip))
		return RANK_NONE;
	if (name->numbering == NUMBERING_SERIAL)
		return on_tip ? RANK_SERIAL_ON_TIP : RANK_SERIAL;
	if (name->numbering != NUMBERING_VERSION || name->variant.n ||
	    (name->prefix.n && !is_project(search, name->prefix)))
		return on_tip ? RANK_ON_TIP : RANK_OTHER;
	return on_tip ? RANK_PLAIN_ON_TIP : RANK_PLAIN;
}

/* The highest tag of the best rank. `is_sure` says whether all of that rank are of its family. */
static const struct tag *find_guide(const struct search *search, bool *is_sure)
{
	enum rank best = RANK_NONE;
	const struct tag *guide = NULL;

	VEC_EACH(tag, search->all) {
		enum rank rank = rank_of(search, tag);

		if (rank == RANK_NONE || rank > best)
			continue;
		*is_sure = !guide || rank < best ||
			   (*is_sure && tag_same_family(&tag->parsed, &guide->parsed));
		best = rank;
		guide = tag;
	}
	return guide;
}

static bool comes_before_tip(const struct search *search, const struct tag *tag)
{
	const struct tag_name *name = &tag->parsed,
			      *own = search->own ? &search->own->parsed : NULL;

	if (oid_equal(&tag->commit, search->tip))
		return false;
	if (!own || !tag_same_family(name, own))
		return true;
	/* "v2" beside "v2.3.0" is moved to each new release. */
	if (name->part_count == 1 && own->part_count > 2 && name->parts[0] == own->parts[0])
		return false;
	return tag_compare(name, own) < 0;
}

/* With no `family`, any tag will do. */
static void gather_earlier(struct search *search, const struct tag *family, bool prereleases)
{
	VEC_EACH(tag, search->all)
		if ((!family || tag_same_family(&tag->parsed, &family->parsed)) &&
		    tag->parsed.is_prerelease == prereleases && comes_before_tip(search, tag))
			VEC_PUSH(search->earlier, *tag);
}

/* Names the highest tag of each family. */
static int give_up(const struct search *search, const char *why)
{
	const struct selector *to = search->to;
	const struct tag *listed[MOST_LISTED];
	struct buf names = { 0 };
	size_t count = 0;

	if (repo_is_shallow(to->repo)) {
		error_set(to->err, "incomplete-history", "%s in this shallow clone", why);
		return error_hint(to->err, DEEPEN_HINT);
	}
	for (size_t i = search->all.n; i-- > 0 && count < MOST_LISTED;) {
		const struct tag *tag = &search->all.at[i];
		bool is_new = !search->own || comes_before_tip(search, tag);

		for (size_t j = 0; j < count; j++)
			if (tag_same_family(&tag->parsed, &listed[j]->parsed))
				is_new = false;
		if (is_new) {
			listed[count++] = tag;
			buf_join(&names, ", ", span_of(tag->name));
		}
	}
	error_set(to->err, "no-range", "%s%s%s", why, count ? "; the candidates are " : "",
		  buf_finish(&names, to->arena).p);
	if (count)
		return error_hint(
			to->err,
			"Say which tags count with --tag-pattern GLOB, or name the "
			"range, as in v1.0..v1.1. A first release needs neither, nor --since-tag.");
	return error_hint(to->err, "Run 'git fetch --tags'. For a first release, audit all of its "
				   "history by naming only the tip.");
}

static int find_earlier(struct search *search)
{
	bool is_sure = false;
	const struct tag *guide = find_guide(search, &is_sure);

	if (guide && oid_equal(&guide->commit, search->tip))
		search->own = guide;
	if (search->to->entry->tag_pattern) {
		gather_earlier(search, NULL, false);
		if (!search->earlier.n)
			gather_earlier(search, NULL, true);
		return 0;
	}
	if (guide && !is_sure) {
		search->own = NULL;
		return give_up(search, "cannot tell which tags mark this project's releases");
	}
	if (guide)
		gather_earlier(search, guide, false);
	return 0;
}

static bool is_release(void *context, const struct oid *commit)
{
	struct search *search = context;

	search->best = map_get(&search->by_commit, oid_bytes(commit));
	return search->best != NULL;
}

static int find_nearest_ancestor(struct search *search)
{
	const struct selector *to = search->to;
	struct range history = { .include = to->selection->range.include };
	struct walk walk = { 0 };
	int status;

	VEC_EACH(tag, search->earlier)
		map_put(&search->by_commit, oid_bytes(&tag->commit))->value = tag;
	status = walk_run(&walk, to->repo, &history,
			  &(struct walk_plan){ .stop = is_release, .context = search }, to->err);
	walk_release(&walk);
	return status;
}

enum mark {
	MARK_TIP = 1 << 0,	/* The tip has the commit. */
	MARK_RELEASED = 1 << 1, /* One of the releases so far has it. */
};

/* The commits since the nearest ancestor, with their marks in `count`. */
struct graph {
	struct map nodes;
	VEC(const struct walk_node *) stack;
};

static struct map_entry *entry_of(const struct graph *graph, const struct walk_node *node)
{
	return node ? map_find(&graph->nodes, oid_bytes(&node->id)) : NULL;
}

static void mark_ancestors(struct graph *graph, const struct walk_node *start, enum mark mark)
{
	VEC_PUSH(graph->stack, start);
	while (graph->stack.n) {
		const struct walk_node *node = graph->stack.at[--graph->stack.n];
		struct map_entry *entry = entry_of(graph, node);

		if (!entry || (entry->count & mark))
			continue;
		entry->count |= mark;
		for (size_t i = 0; i < node->parent_count; i++)
			VEC_PUSH(graph->stack, node->parents[i]);
	}
}

/* Whether a line of first parents meets the tip's history at a commit that is not yet released. */
static bool forks_later(const struct graph *graph, const struct walk_node *node)
{
	for (; node; node = node->parent_count ? node->parents[0] : NULL) {
		const struct map_entry *entry = entry_of(graph, node);

		if (!entry || entry->count)
			return entry && entry->count == MARK_TIP;
	}
	return false;
}

static bool same_series(const struct tag *a, const struct tag *b)
{
	return a && b && a->parsed.part_count > 2 && a->parsed.parts[0] == b->parsed.parts[0] &&
	       a->parsed.parts[1] == b->parsed.parts[1];
}

/*
 * A release may be tagged on a branch that is never merged back, or on the merge of such a branch.
 * It counts if that branch forked from the tip's history after the releases before it did. A
 * release that only merged in the tip's branch, as main does a maintenance branch, does not.
 */
static void compare_forks(struct search *search, struct graph *graph, const struct tag *first)
{
	const struct walk_node *tip = map_get(&graph->nodes, oid_bytes(search->tip));

	if (!tip)
		return;
	mark_ancestors(graph, tip, MARK_TIP);
	for (const struct tag *tag = first; tag < search->earlier.at + search->earlier.n; tag++) {
		const struct walk_node *node = map_get(&graph->nodes, oid_bytes(&tag->commit));
		bool is_later = forks_later(graph, node);

		for (size_t i = 1; node && i < node->parent_count; i++)
			is_later = is_later || forks_later(graph, node->parents[i]);
		/* The tip's own series is in order. A patch of an older one may be newer than the
		 * tip. */
		if (node && same_series(tag, search->own))
			is_later = true;
		else if (node && !(entry_of(graph, node)->count & MARK_TIP) &&
			 same_series(tag, search->best))
			is_later = false;
		mark_ancestors(graph, node, MARK_RELEASED);
		if (entry_of(graph, tip)->count & MARK_RELEASED)
			return;
		if (is_later)
			search->best = tag;
	}
}

static int find_later_fork(struct search *search)
{
	const struct selector *to = search->to;
	const struct tag *first = search->best ? search->best + 1 : search->earlier.at,
			 *end = search->earlier.at + search->earlier.n;
	struct walk walk = { 0 };
	struct graph graph = { .nodes.arena = &walk.arena };
	struct range range = { 0 };
	int status;

	if (first == end)
		return 0;
	VEC_PUSH(range.include, *search->tip);
	for (const struct tag *tag = first; tag < end; tag++)
		VEC_PUSH(range.include, tag->commit);
	oid_list_unique(&range.include);
	if (search->best)
		VEC_PUSH(range.exclude, search->best->commit);
	status = walk_run(&walk, to->repo, &range, &(struct walk_plan){ .jobs = 1 }, to->err);
	if (!status) {
		VEC_EACH(node, walk.commits)
			map_put(&graph.nodes, oid_bytes(&(*node)->id))->value = *node;
		compare_forks(search, &graph, first);
	}
	VEC_RELEASE(graph.stack);
	walk_release(&walk);
	range_release(&range);
	return status;
}

static int find_previous(struct search *search)
{
	const char *pattern = search->to->entry->tag_pattern;

	if (list_tags(search) < 0 || find_earlier(search) < 0)
		return -1;
	if (search->earlier.n && (find_nearest_ancestor(search) < 0 || find_later_fork(search) < 0))
		return -1;
	if (search->best)
		return 0;
	if (pattern)
		return give_up(search, arena_format(search->to->arena,
						    "no earlier tag matches '%s'", pattern));
	return give_up(search, "no tag marks an earlier release");
}

int select_since_tag(const struct selector *to)
{
	struct selection *selection = to->selection;
	struct search search = { .to = to,
				 .tip = selection->range.include.at,
				 .by_commit.arena = to->arena };
	int status;

	if (selection->range.include.n != 1 || selection->range.exclude.n) {
		error_set(to->err, "usage",
			  "--since-tag finds the start of the range, so it takes one tip");
		return error_hint(to->err, "Name only the release, as in '--since-tag v1.1'.");
	}
	status = find_previous(&search);
	if (!status) {
		VEC_PUSH(selection->range.exclude, search.best->commit);
		selection->chosen_by = "since-tag";
		selection->description = arena_format(to->arena, "%s..%s", search.best->name,
						      selection->description);
	}
	VEC_RELEASE(search.all);
	VEC_RELEASE(search.earlier);
	return status;
}
