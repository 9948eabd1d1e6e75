#include "commitgate/judge/programs.h"
#include "directories.h"
#include "steps.h"

/* One guess at what the commit will change. */
struct staged {
	const struct pending *pending;
	const char *base; /* See pending_staged(). */
	bool is_merge, was_asked;
	VEC(struct span) paths;
};

static int staged_paths(void *self, bool own, struct paths *paths, struct error *err)
{
	struct staged *staged = self;
	struct span rest = NO_SPAN, path;

	/* What a merge itself changes is known only once it has been made. */
	if (own && staged->is_merge)
		return 0;
	if (!staged->was_asked && pending_staged(staged->pending, staged->base, &rest, err) < 0)
		return -1;
	staged->was_asked = true;
	while (span_next(&rest, '\0', &path))
		VEC_PUSH(staged->paths, path);
	*paths = (struct paths){ staged->paths.at, staged->paths.n };
	return paths->n > 0;
}

static int subdirectories(void *self, struct span directory, struct arena *arena,
			  struct paths *names, struct error *err)
{
	return directories_of_pending(((struct staged *)self)->pending, directory, arena, names,
				      err);
}

static const struct rule_queries *queries_for(const struct staged *staged)
{
	static const struct rule_queries queries = { .changed_paths = staged_paths,
						     .subdirectories = subdirectories };

	return staged->pending ? &queries : &no_repository;
}

/* Programs start only once, so they see the commit as a new one. */
static int ask_programs(const struct criteria *criteria, const struct selection *selection,
			struct verdict *verdict, struct arena *arena, struct error *err)
{
	struct staged staged = { .pending = selection->pending,
				 .is_merge = selection->message->kind == KIND_MERGE };
	struct judge judge = { .criteria = criteria,
			       .queries = queries_for(&staged),
			       .queried = &staged };
	int status =
		programs_judge_message(&judge, selection->message, &verdict->detail->findings, err);

	judge_finish(&judge, arena);
	VEC_RELEASE(staged.paths);
	return status;
}

static struct verdict *judge_staged(const struct criteria *criteria, const struct commit *message,
				    struct staged *staged, struct arena *arena, struct error *err)
{
	struct verdict *verdict;

	staged->is_merge = message->kind == KIND_MERGE;
	verdict = pass_message(criteria, message, queries_for(staged), staged, arena, err);
	VEC_RELEASE(staged->paths);
	return verdict;
}

static void keep_common_findings(struct finding **link, const struct finding *others)
{
	while (*link) {
		const struct finding *other = others;

		while (other && (strcmp(other->name, (*link)->name) != 0 ||
				 strcmp(other->code, (*link)->code) != 0))
			other = other->next;
		if (other)
			link = &(*link)->next;
		else
			*link = (*link)->next;
	}
}

/* Where the hook cannot tell a new commit from an amend, what depends on that waits for the push.
 */
static struct verdict *allow_for_amend(const struct criteria *criteria,
				       const struct selection *selection, struct verdict *as_new,
				       struct arena *arena, struct error *err)
{
	struct commit message = *selection->message;
	struct amendment amendment;
	struct verdict *as_amend;

	if (pending_amendment(selection->pending, &message, &amendment, err) < 0)
		return NULL;
	if (amendment.likelihood == AMEND_NO)
		return as_new;
	if (amendment.is_merge) {
		message.parent_count = 2;
		message.kind = KIND_MERGE;
	}
	as_amend = judge_staged(
		criteria, &message,
		&(struct staged){ .pending = selection->pending, .base = amendment.base }, arena,
		err);
	if (!as_amend || amendment.likelihood == AMEND_YES)
		return as_amend;
	keep_common_findings(&as_new->detail->findings, verdict_findings(as_amend));
	return as_new;
}

static bool has_branch_condition(const struct policy *policy)
{
	VEC_EACH(override, policy->overrides)
		if (override->when.branch.n || override->when.source_branch.n)
			return true;
	return policy_reads_topic(policy);
}

int message_judge(struct outcome *outcome, struct error *err)
{
	const struct selection *selection = outcome->selection;
	struct pending *pending = selection->pending;
	struct criteria criteria = criteria_of(
		outcome, selection->proposals.n ? selection->proposals.at[0].target : NULL);
	struct staged staged = { .pending = pending };
	struct verdict *verdict;

	if (pending && !criteria.branch && has_branch_condition(criteria.policy) &&
	    pending_branch(pending, &criteria.branch, err) < 0)
		return -1;
	verdict = judge_staged(&criteria, selection->message, &staged, outcome->arena, err);
	if (verdict && selection->message_file && (staged.was_asked || verdict_findings(verdict)))
		verdict = allow_for_amend(&criteria, selection, verdict, outcome->arena, err);
	if (!verdict || ask_programs(&criteria, selection, verdict, outcome->arena, err) < 0)
		return -1;
	VEC_PUSH(outcome->verdicts, verdict);
	return 0;
}
