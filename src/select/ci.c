/* What a CI event proposes, as this clone has it. */
#include "branches.h"
#include "commitgate/repo/reader.h"
#include "event.h"

static bool is_zero(const char *hex)
{
	struct oid id;

	return oid_parse(&id, span_of(hex)) && oid_is_zero(&id);
}

static bool is_present(const struct selector *to, const char *hex)
{
	struct object object;
	struct error ignored;
	struct oid id;

	return oid_parse(&id, span_of(hex)) &&
	       reader_stat(repo_reader(to->repo), &id, &object, &ignored) != 0;
}

static int resolve(const struct selector *to, const char *hex, const char *role, struct oid *commit)
{
	if (!oid_parse(commit, span_of(hex)))
		return error_set(to->err, "invalid-event",
				 "the event gives no commit id for its %s", role);
	if (is_present(to, hex))
		return repo_resolve(to->repo, hex, commit, to->err);
	error_set(to->err, "incomplete-history",
		  "history is incomplete: this clone lacks commit %s, the event's %s", hex, role);
	if (repo_is_shallow(to->repo))
		return error_hint(to->err, DEEPEN_HINT);
	return error_hint(to->err, "Run 'git fetch origin %s' first.", hex);
}

static bool url_names(const char *url, const char *repository)
{
	struct span rest = span_of(url), name = span_of(repository);

	span_eat_end(&rest, SPAN("/"));
	span_eat_end(&rest, SPAN(".git"));
	return name.n && rest.n > name.n && strchr("/:", rest.p[rest.n - name.n - 1]) &&
	       span_equal_nocase(span_skip(rest, rest.n - name.n), name);
}

static bool is_base_url(const struct event *event, const char *url)
{
	const char *base = event->base_repository, *fork = event->fork_repository;

	/* Where groups nest, the fork bo/ann/pump ends as ann/pump does. */
	if (url_names(url, fork) && strlen(fork) > span_of(base).n)
		return false;
	return url_names(url, base);
}

/* The remote that is the event's own repository, or NULL. A fork's branches prove nothing. */
static const char *base_remote(const struct selector *to, const struct event *event)
{
	const char *remote, *url;

	for (size_t cursor = 0; remote_next(to, &cursor, &remote, &url);)
		if (is_base_url(event, url))
			return remote;
	if (event->has_other_origin)
		return NULL;
	remote = repo_main_remote(to->repo);
	return remote ? remote : "origin";
}

static bool reaches(const struct selector *to, struct oid tip, const struct oid *commit)
{
	struct error ignored;

	return range_reaches(to->repo, &(struct oid_list){ .at = &tip, .n = 1 }, commit,
			     &ignored) == 1;
}

/* The forge made its trial merge from the target's tip and the head. */
static bool find_trial_base(const struct selector *to, const struct event *event,
			    const struct oid *head, struct oid *base)
{
	struct oid_list parents = { 0 };
	struct error ignored;
	struct oid merge;
	bool found = oid_parse(&merge, span_of(event->checkout)) &&
		     repo_parents(to->repo, &merge, &parents, &ignored) == 0 && parents.n == 2 &&
		     oid_equal(&parents.at[1], head) &&
		     is_present(to, oid_hex(&parents.at[0]).text);

	if (found)
		*base = parents.at[0];
	VEC_RELEASE(parents);
	return found;
}

/* The event's base can lag its branch. But once the request is merged, the branch hides it. */
static int find_newer_base(const struct selector *to, const struct event *event,
			   const struct oid *head, struct oid *base)
{
	const char *remote = to->selection->receiver.remote;
	int found = remote ? branch_tip(to, remote, event->target, base) : 0;

	if (found < 0)
		return -1;
	if (found && !is_same_name(oid_hex(base).text, event->base) && !reaches(to, *base, head))
		return 1;
	return find_trial_base(to, event, head, base);
}

/* Sets `proposal->old`, and lists every commit that is known to be the real base's. */
static int find_request_base(const struct selector *to, const struct event *event,
			     struct proposal *proposal, struct oid_list *bases)
{
	const char *named = event->base ? event->base : event->fork_point;
	struct oid newer, older;
	int has_newer = event->context == CONTEXT_PULL_REQUEST
				? find_newer_base(to, event, &proposal->tip, &newer)
				: 0;

	if (has_newer < 0)
		return -1;
	if (has_newer && !is_present(to, named))
		proposal->old = newer;
	else if (resolve(to, named, "base", &proposal->old) < 0)
		return -1;
	VEC_PUSH(*bases, proposal->old);
	if (is_present(to, event->fork_point) &&
	    resolve(to, event->fork_point, "base", &older) == 0)
		VEC_PUSH(*bases, older);
	if (!has_newer)
		return 0;
	VEC_PUSH(*bases, newer);
	/* A clone that was kept from an earlier job may be the one that lags. */
	if (!reaches(to, proposal->old, &newer))
		proposal->old = newer;
	return 0;
}

static int find_default_tip(const struct selector *to, struct receiver *receiver)
{
	const char *name = receiver->default_branch;
	int found = branch_tip(to, receiver->remote, name, &receiver->default_tip);

	return found ? found : branch_tip(to, NULL, name, &receiver->default_tip);
}

static int find_push_base(const struct selector *to, const struct event *event,
			  struct proposal *proposal, struct oid_list *bases)
{
	struct receiver *receiver = &to->selection->receiver;
	bool on_default, may_be_gone;
	int found = 0;

	receiver->default_branch = event->default_branch
					   ? event->default_branch
					   : repo_default_branch(to->repo, receiver->remote);
	on_default = receiver_calls_default(receiver, event->target);
	if (!on_default && (found = find_default_tip(to, receiver)) < 0)
		return -1;
	if (found)
		VEC_PUSH(*bases, receiver->default_tip);
	/* Whoever moves a tag chooses its old commit too, so that proves nothing. */
	if (!event->target || is_zero(event->base) || (!event->base && !on_default))
		return 0;
	/* After a forced push a clone lacks the old tip. The branch is then as good as new. */
	may_be_gone = found && (event->forced || !repo_is_shallow(to->repo));
	if (may_be_gone && oid_parse(&(struct oid){ 0 }, span_of(event->base)) &&
	    !is_present(to, event->base))
		return 0;
	return resolve(to, event->base, "base", &proposal->old);
}

/* Takes the context and the trust from the event. `proposal` has its tip already. */
static int take_event(const struct selector *to, const struct event *event,
		      struct proposal *proposal, struct oid_list *bases)
{
	struct selection *selection = to->selection;
	bool is_push = event->context == CONTEXT_PUSH;

	selection->context = event->context;
	selection->pull_request = event->pull_request;
	selection->receiver = (struct receiver){ .remote = base_remote(to, event) };
	proposal->branch = is_push ? event->target : event->source;
	proposal->target = event->target;
	proposal->is_topic =
		is_push ? event->target != NULL : event->context == CONTEXT_PULL_REQUEST;
	if ((is_push ? find_push_base : find_request_base)(to, event, proposal, bases) < 0)
		return -1;
	oid_list_unique(bases);
	return gate_decide_trust(to, proposal, 1);
}

static int read_event(const struct selector *to, struct event *event)
{
	*event = (struct event){ 0 };
	return forge_is_github() ? github_read_event(event, to->arena, to->err)
				 : gitlab_read_event(event, to->arena, to->err);
}

bool is_in_ci(void)
{
	return forge_is_github() || forge_is_gitlab();
}

static const char *describe(const struct selector *to, const struct event *event)
{
	if (event->context == CONTEXT_PUSH)
		return arena_format(to->arena, "the push to %s",
				    event->target ? event->target : "a tag");
	return arena_format(to->arena, "the %s into %s",
			    event->context == CONTEXT_PULL_REQUEST ? "pull request" : "merge queue",
			    event->target ? event->target : "its base");
}

int select_event(const struct selector *to)
{
	struct selection *selection = to->selection;
	struct proposal proposal = { 0 };
	struct event event;

	if (read_event(to, &event) <= 0)
		return -1;
	selection->context = event.context;
	selection->chosen_by = event.name;
	selection->description = describe(to, &event);
	if (event.context == CONTEXT_PUSH && is_zero(event.head)) {
		VEC_PUSH(selection->notes, "The push deleted a ref, and brought no commits.");
		return 0;
	}
	if (resolve(to, event.head, "head", &proposal.tip) < 0 ||
	    take_event(to, &event, &proposal, &selection->range.exclude) < 0)
		return -1;
	if (oid_is_zero(&selection->trust.revision))
		VEC_PUSH(selection->notes, "The branch is new, so all of its history was judged.");
	selection->is_range_given = event.context != CONTEXT_PUSH;
	selection_propose(selection, proposal);
	return 0;
}

/* The revision by which the job's own range leaves out `branch`, as in "origin/main..HEAD". */
static const char *spelling_of(const struct selector *to, const char *branch)
{
	const struct entry *entry = to->entry;

	if (entry->base && branch_is_spelled_by(branch, span_of(entry->base)))
		return entry->base;
	for (size_t i = 0; i < entry->revision_count; i++) {
		struct span text = span_of(entry->revisions[i]);
		const char *dots = span_find(text, SPAN(".."));

		if (dots)
			text = span_between(text.p, dots);
		if ((dots || span_eat(&text, SPAN("^"))) && branch_is_spelled_by(branch, text))
			return arena_copy(to->arena, text).p;
	}
	return NULL;
}

/* What a job calls "origin/main" may be a fork's branch, or a tag that the proposer pushed. */
static int use_real_base(const struct selector *to, const char *branch,
			 const struct oid_list *bases)
{
	struct oid_list *exclude = &to->selection->range.exclude;
	const char *spelling = branch ? spelling_of(to, branch) : NULL;
	struct error ignored;
	struct oid named;
	size_t kept = 0;

	if (!spelling)
		return 0;
	if (repo_resolve(to->repo, spelling, &named, to->err) < 0)
		return -1;
	if (bases->n && range_reaches(to->repo, bases, &named, &ignored) == 1)
		return 0;
	VEC_EACH(id, *exclude)
		if (!reaches(to, named, id))
			exclude->at[kept++] = *id;
	exclude->n = kept;
	oid_list_extend(exclude, bases);
	VEC_PUSH(to->selection->notes,
		 arena_format(to->arena,
			      "'%s' has commits that the event's base lacks, so that base was "
			      "used in its place.",
			      spelling));
	return 0;
}

static int gate_named_range(const struct selector *to, const struct event *event,
			    struct proposal *gate)
{
	struct oid_list bases = { 0 };
	int status = take_event(to, event, gate, &bases);
	const char *base_branch = event->context == CONTEXT_PUSH
					  ? to->selection->receiver.default_branch
					  : event->target;

	if (!oid_is_zero(&gate->old) && is_same_name(gate->target, base_branch))
		VEC_PUSH(bases, gate->old);
	if (status < 0)
		error_prefix(to->err, "a change cannot supply its own policy, and ");
	else
		status = use_real_base(to, base_branch, &bases);
	VEC_RELEASE(bases);
	return status;
}

/* The job may be checking some other repository, which the event says nothing about. */
static bool is_about_this_clone(const struct selector *to, const struct event *event)
{
	return is_present(to, event->head) || is_present(to, event->base) ||
	       is_present(to, event->checkout);
}

int select_event_gate(const struct selector *to)
{
	struct selection *selection = to->selection;
	bool is_audit = selection->context == CONTEXT_AUDIT;
	struct proposal gate = { .tip = selection->range.include.at[0] };
	struct event event;
	int has_event = is_in_ci() && !to->entry->ignores_event ? read_event(to, &event) : 0;

	if (has_event <= 0)
		return has_event;
	if ((event.context == CONTEXT_PUSH && (is_audit || is_zero(event.head))) ||
	    !is_about_this_clone(to, &event))
		return 0;
	if ((is_present(to, event.head) && resolve(to, event.head, "head", &gate.tip) < 0) ||
	    gate_named_range(to, &event, &gate) < 0)
		return -1;
	if (is_audit) {
		selection->context = CONTEXT_AUDIT;
		selection->pull_request = (struct pull_request){ 0 };
		VEC_EACH(change, selection->trust.changes)
			change->may_be_next = false;
		return 0;
	}
	VEC_EACH(proposal, selection->proposals) {
		proposal->branch = gate.branch;
		proposal->target = gate.target;
		if (event.context == CONTEXT_MERGE_QUEUE)
			proposal->is_topic = false;
	}
	return 0;
}
