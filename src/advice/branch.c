/* Finds the branch that a proposal is about, as the reader has it. */
#include "private.h"

/* Past these, a run is about history and not about someone's branch. Reading on would be slow. */
enum {
	MOST_COMMITS = 2000,
	MOST_BELOW_HEAD = 250
};

struct search {
	const struct oid *wanted;
	size_t left;
	bool found;
};

static bool stop_search(void *context, const struct oid *commit)
{
	struct search *search = context;

	search->found |= oid_equal(commit, search->wanted);
	return search->found || search->left-- == 0;
}

static bool is_near_head(struct repo *repo, const struct oid *commit)
{
	struct search search = { .wanted = commit, .left = MOST_BELOW_HEAD };
	struct walk_plan plan = { .stop = stop_search, .context = &search, .jobs = 1 };
	struct error ignored;
	struct walk walk;
	struct oid head;

	if (!repo_ref(repo, "HEAD", &head))
		return false;
	if (oid_equal(&head, commit))
		return true;
	walk_run(&walk, repo, &(struct range){ .include = { .at = &head, .n = 1 } }, &plan,
		 &ignored);
	walk_release(&walk);
	return search.found;
}

/* Why the proposal's commits are nobody's to rewrite, to follow "it would"; or NULL. */
static const char *find_closure(const struct adviser *adviser, const struct proposal *proposal)
{
	enum context context = adviser->outcome->selection->context;

	if (context == CONTEXT_AUDIT || context == CONTEXT_MERGE_QUEUE ||
	    (context == CONTEXT_PUSH && !proposal->is_topic))
		return LANDED;
	if (adviser->outcome->verdicts.n > MOST_COMMITS)
		return "reach far back into history";
	if (!adviser->elsewhere && !proposal->branch && !proposal->target &&
	    !is_near_head(adviser->repo, &proposal->tip))
		return "touch commits that are not near the end of a branch";
	return NULL;
}

static void name_tip(const struct adviser *adviser, struct need *need)
{
	const struct topic *topic = &need->topic;
	struct span branch = span_of(topic->ref);

	need->is_checked_out = !span_eat(&branch, SPAN("refs/heads/")) ||
			       span_equal(branch, span_of(repo_current_branch(adviser->repo)));
	if (!oid_equal(&topic->tip, &need->proposal->tip))
		need->tip =
			arena_format(adviser->arena, "%s", oid_short(&need->proposal->tip).text);
	else
		need->tip = need->is_checked_out ? "HEAD" : shell_quote(adviser->arena, branch);
}

void branch_read(struct adviser *adviser, struct need *need, struct identity author)
{
	const struct proposal *proposal = need->proposal;
	struct topic *topic = &need->topic;
	struct error ignored;

	if ((need->closure = find_closure(adviser, proposal)))
		return;
	*topic = (struct topic){ .arena = adviser->arena, .repo = adviser->repo };
	if (!adviser->elsewhere)
		topic->ref = topic_find_ref(adviser->repo, proposal, adviser->arena, &topic->tip);
	if (topic->ref)
		topic->user =
			config_user(repo_config(adviser->repo), ROLE_COMMITTER, adviser->arena);
	else
		topic->tip = proposal->tip;
	if (!topic->user.email.n)
		topic->user = author;
	/* With no ref, it may be someone else's branch, fetched for review. */
	adviser->elsewhere = !topic->ref;
	need->is_readers_default = adviser->outcome->selection->context == CONTEXT_PULL_REQUEST &&
				   proposal->branch &&
				   span_equal(span_of(proposal->branch), span_of(proposal->target));
	name_tip(adviser, need);
	if (topic_read(topic, adviser->outcome, &ignored) < 0) {
		*topic = (struct topic){ 0 };
		need->closure = "take history that this clone cannot read";
	}
}
