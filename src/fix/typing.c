/* --edit. Each message is saved as it is typed, so that no later failure can lose it. */
#include "commitgate/base/file.h"
#include "private.h"

static const char *folder(const struct plan *plan)
{
	return path_join(plan->rewrite->arena, plan->rewrite->git_dir, "commitgate");
}

static const char *saved_path(const struct plan *plan, const struct topic_commit *commit)
{
	return path_join(plan->rewrite->arena, folder(plan), oid_hex(&commit->id).text);
}

bool typing_is_wanted(const struct plan *plan, const struct verdict *verdict)
{
	const struct topic_commit *commit = topic_find(&plan->rewrite->topic, &verdict->id);

	if (!plan->options->edit || !commit || !topic_commit_is_editable(commit))
		return false;
	for (const struct finding *finding = verdict_findings(verdict); finding;
	     finding = finding->next)
		if (finding->repair != REPAIR_CHANGE &&
		    outcome_fails_on(&plan->rounds->run->outcome, finding))
			return true;
	return false;
}

static int type_message(struct plan *plan, struct topic_commit *commit,
			const struct verdict *verdict, struct error *err)
{
	struct arena *arena = plan->rewrite->arena;
	struct plan_entry *entry = &plan->entries[commit->index];
	struct editing editing = {
		.path = path_join(arena, folder(plan), "COMMIT_EDITMSG"),
		.comment =
			span_of(config_get(repo_config(plan->rewrite->repo), "core.commentchar")),
		.if_empty = "An empty message stops here, and leaves the branch as it was.",
		.message = topic_commit_message(commit),
		.findings = verdict_findings(verdict),
	};
	int resumed =
		file_read(arena, saved_path(plan, commit), COMMIT_SIZE_LIMIT, &entry->typed, err);
	struct span typed;
	int status;

	if (resumed < 0 || directory_make(folder(plan), err) < 0)
		return -1;
	if (resumed)
		editing.message = entry->typed;
	editing.heading = arena_format(
		arena,
		resumed ? "This is what you last typed for commit %s, which had these findings:"
			: "Commit %s has these findings:",
		oid_short(&commit->id).text);
	status = editor_open(&editing, arena, &typed, err);
	if (typed.n) {
		entry->typed = typed;
		if (file_write(saved_path(plan, commit), typed, 0, err) < 0)
			return -1;
	}
	if (status < 0 || file_remove(editing.path, err) < 0)
		return -1;
	if (typed.p && !typed.n)
		return error_set(err, "invalid-message", "the message for %s was left empty",
				 oid_short(&commit->id).text);
	if (entry->typed.p) {
		commit->message = entry->typed;
		entry->frozen = false;
	}
	return 0;
}

int typing_run(struct plan *plan, struct error *err)
{
	const struct topic *topic = &plan->rewrite->topic;
	const struct verdict **wanted =
		ARENA_ARRAY(&plan->rounds->arena, const struct verdict *, topic->commits.n);

	VEC_EACH(verdict, plan->rounds->run->outcome.verdicts)
		if (typing_is_wanted(plan, *verdict))
			wanted[topic_find(topic, &(*verdict)->id)->index] = *verdict;
	for (size_t i = 0; i < topic->commits.n; i++)
		if (wanted[i] && type_message(plan, topic->commits.at[i], wanted[i], err) < 0)
			return -1;
	return 0;
}

const char *typing_saved_in(const struct plan *plan)
{
	for (size_t i = 0; plan->entries && i < plan->rewrite->topic.commits.n; i++)
		if (plan->entries[i].typed.p)
			return folder(plan);
	return NULL;
}

void typing_forget(const struct plan *plan)
{
	struct error ignored; /* A file that stays behind does no harm. */

	for (size_t i = 0; i < plan->rewrite->topic.commits.n; i++)
		if (plan->entries[i].typed.p)
			file_remove(saved_path(plan, plan->rewrite->topic.commits.at[i]), &ignored);
	file_remove(folder(plan), &ignored);
}
