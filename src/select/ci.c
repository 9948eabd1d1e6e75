/* The commits that a CI event brings. */
#include "commitgate/base/file.h"
#include "commitgate/repo/reader.h"
#include "event.h"
#include "selector.h"

static bool is_zero(const char *id)
{
	return !id || id[strspn(id, "0")] == '\0';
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
	return error_hint(to->err,
			  repo_is_shallow(to->repo) ? "%s" : "Run 'git fetch origin %s' first.",
			  repo_is_shallow(to->repo) ? DEEPEN_HINT : hex);
}

static bool forge_branch_tip(const struct selector *to, const char *branch, struct oid *tip)
{
	const char *remote = repo_main_remote(to->repo);

	return branch_tip(to, remote ? remote : "origin", branch, tip);
}

static int find_base(const struct selector *to, const struct event *event)
{
	struct selection *selection = to->selection;

	selection->has_base = true;
	if (!is_present(to, event->base) && event->kind == EVENT_PULL_REQUEST &&
	    forge_branch_tip(to, event->target, &selection->base))
		return 0;
	return resolve(to, event->base ? event->base : event->fork_point, "base", &selection->base);
}

static int select_request(const struct selector *to, const struct event *event)
{
	struct selection *selection = to->selection;
	struct proposal proposal = { .branch = event->source,
				     .target = event->target,
				     .is_topic = event->kind == EVENT_PULL_REQUEST };
	struct oid_list *exclude = &selection->range.exclude;
	struct error ignored;
	struct oid tip;

	if (find_base(to, event) < 0 || resolve(to, event->head, "head", &proposal.tip) < 0)
		return -1;
	selection->has_proposed = true;
	selection->proposed = proposal.tip;
	VEC_PUSH(*exclude, selection->base);
	if (is_present(to, event->fork_point) && resolve(to, event->fork_point, "base", &tip) == 0)
		VEC_PUSH(*exclude, tip);
	/*
	 * The event's base can lag its branch. But once the request is merged, the branch hides it.
	 */
	if (proposal.is_topic && forge_branch_tip(to, event->target, &tip) &&
	    !oid_equal(&tip, &selection->base) &&
	    range_reaches(to->repo, &(struct oid_list){ .at = &tip, .n = 1 }, &proposal.tip,
			  &ignored) != 1)
		VEC_PUSH(*exclude, tip);
	oid_list_unique(exclude);
	selection->description = arena_format(to->arena, "the %s into %s",
					      proposal.is_topic ? "pull request" : "merge queue",
					      event->target ? event->target : "its base");
	selection_propose(selection, proposal);
	return 0;
}

static int select_push(const struct selector *to, const struct event *event)
{
	struct selection *selection = to->selection;
	const char *main_branch = event->default_branch ? event->default_branch
							: repo_default_branch(to->repo, "origin");
	bool on_default = event->target && main_branch && !strcmp(event->target, main_branch);
	struct proposal proposal = { .branch = event->target, .target = event->target };
	struct oid before, main_tip;
	bool has_main = !on_default && (forge_branch_tip(to, main_branch, &main_tip) ||
					branch_tip(to, NULL, main_branch, &main_tip));

	selection->description =
		arena_format(to->arena, "the push to %s", event->target ? event->target : "a tag");
	if (event->head && is_zero(event->head)) {
		VEC_PUSH(selection->notes, "The push deleted a ref, and brought no commits.");
		return 0;
	}
	if (resolve(to, event->head, "head", &proposal.tip) < 0)
		return -1;
	/*
	 * A full clone lacks the old tip only after a forced push. Judging more is then the safe
	 * way.
	 */
	if (!is_zero(event->base) && (is_present(to, event->base) ||
				      (repo_is_shallow(to->repo) && !event->forced && !has_main))) {
		if (resolve(to, event->base, "base", &before) < 0)
			return -1;
		VEC_PUSH(selection->range.exclude, before);
	}
	if (has_main) {
		VEC_PUSH(selection->range.exclude, main_tip);
		VEC_PUSH(proposal.base, main_tip);
	}
	if (!selection->range.exclude.n)
		VEC_PUSH(selection->notes, "Nothing here shows where the push began, so all of its "
					   "history was judged.");
	oid_list_unique(&selection->range.exclude);
	proposal.is_topic = event->target && !on_default && selection->range.exclude.n;
	selection_propose(selection, proposal);
	return 0;
}

static int read_event(const struct selector *to, struct event *event)
{
	*event = (struct event){ 0 };
	return forge_is_github() ? github_read_event(event, to->arena, to->err)
				 : gitlab_read_event(event, to->arena, to->err);
}

static void take_context(struct selection *selection, const struct event *event)
{
	static const enum context contexts[] = { CONTEXT_PULL_REQUEST, CONTEXT_MERGE_QUEUE,
						 CONTEXT_PUSH };

	selection->context = contexts[event->kind];
	selection->pull_request = event->pull_request;
}

bool is_in_ci(void)
{
	return forge_is_github() || forge_is_gitlab();
}

int select_event(const struct selector *to)
{
	struct event event;

	if (read_event(to, &event) <= 0)
		return -1;
	take_context(to->selection, &event);
	to->selection->chosen_by = event.name;
	return event.kind == EVENT_PUSH ? select_push(to, &event) : select_request(to, &event);
}

int select_event_base(const struct selector *to)
{
	struct selection *selection = to->selection;
	struct event event;
	int found = is_in_ci() ? read_event(to, &event) : 0;

	if (found <= 0 || event.kind == EVENT_PUSH)
		return found < 0 ? -1 : 0;
	/* The job may be checking some other repository, which the event says nothing about. */
	if (!is_present(to, event.head) && !is_present(to, event.base) &&
	    !is_present(to, environment(forge_is_github() ? "GITHUB_SHA" : "CI_COMMIT_SHA")))
		return 0;
	if (find_base(to, &event) < 0)
		return error_prefix(to->err, "a pull request's policy comes from its base, but ");
	if (selection->context == CONTEXT_AUDIT)
		return 0;
	take_context(selection, &event);
	selection->has_proposed = true;
	if (!is_present(to, event.head) || !oid_parse(&selection->proposed, span_of(event.head)))
		selection->proposed = selection->range.include.at[0];
	VEC_EACH(proposal, selection->proposals) {
		proposal->branch = event.source;
		proposal->target = event.target;
		proposal->is_topic &= event.kind == EVENT_PULL_REQUEST;
	}
	return 0;
}
