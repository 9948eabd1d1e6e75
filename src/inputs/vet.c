/* Whether the inputs would still be usable once a change had landed. */
#include "commitgate/base/date.h"
#include "commitgate/inputs/names.h"
#include "loading.h"

struct input_files vet_files_after(const struct loading *loading, const struct input_change *change)
{
	struct input_files files = loading->trusted;

	files.revision = change->tip;
	if (change->is_merged)
		files.merged_into = loading->trusted.revision;
	return files;
}

/* NULL if the override has no `before`, or has a date there. */
static const char *revision_of(const struct override *override)
{
	const char *before = override->when.before;
	int64_t date;

	return before && !date_parse(before, &date) ? before : NULL;
}

int vet_load_policy(const struct loading *loading, struct inputs *inputs, struct input_files *files,
		    struct error *err)
{
	int found = load_policy(inputs, files, &loading->names, err);

	if (found < 0 || !loading->trust->is_gate)
		return found;
	VEC_EACH(override, inputs->policy.overrides) {
		const char *revision = revision_of(override);
		struct oid unused;

		if (!revision ||
		    name_resolve(loading->trust, files->repo, revision, &unused, err) == 0)
			continue;
		if (!strcmp(err->code, "unknown-revision"))
			err->code = "invalid-policy";
		return error_prefix(
			err, "%s:%u:%u: 'before' takes a date (YYYY-MM-DD) or a commit: ",
			override->place.file, override->place.line, override->place.column);
	}
	return found;
}

bool vet_disable_unknown_revisions(struct policy *policy, struct repo *repo)
{
	bool has_unknown = false;

	VEC_EACH(override, policy->overrides) {
		const char *revision = revision_of(override);
		struct error ignored;
		struct oid unused;

		if (!revision || repo_resolve(repo, revision, &unused, &ignored) == 0)
			continue;
		has_unknown = true;
		override->when.before = "1970-01-01";
	}
	return has_unknown;
}

static int require_names_kept(const struct loading *loading, const struct policy *policy,
			      struct error *err)
{
	const char *policy_ref = loading->names.policy_ref;
	struct repo *repo = loading->trusted.repo;

	VEC_EACH(override, policy->overrides)
		if (revision_of(override) &&
		    name_require_kept(loading->trust, repo, revision_of(override), err) < 0)
			return -1;
	return policy_ref ? name_require_kept(loading->trust, repo, policy_ref, err) : 0;
}

/* Loads the inputs as the next run would find them. */
static int try_change(struct loading *loading, const struct input_change *change, struct error *err)
{
	struct input_files files = vet_files_after(loading, change);
	struct inputs trial = { 0 };
	int status = 0;

	/* The change may move the pin of a submodule that holds the base policy. */
	loading->base.files = files;
	if (loading->inputs->files.at_revision)
		status = vet_load_policy(loading, &trial, &files, err);
	if (status >= 0)
		status = load_rest(&trial, &files, &loading->names, err);
	if (status >= 0)
		status = require_names_kept(loading, &trial.policy, err);
	inputs_release(&trial);
	return status;
}

static void refuse(const struct loading *loading, const struct error *problem, const char *fix)
{
	struct arena *arena = loading->trusted.arena;
	struct finding refusal = {
		.name = "policy",
		.code = "invalid",
		.message =
			arena_format(arena, "this change breaks the policy: %s", problem->message),
		.fix = arena_format(arena, "%s%s%s", problem->hint,
				    problem->hint[0] && fix[0] ? " " : "", fix),
		.repair = REPAIR_CHANGE,
	};

	findings_append(&loading->inputs->refusal, finding_new(arena, refusal));
}

int vet_changes(struct loading *loading)
{
	struct error problem;

	if (loading->trust->lockout)
		refuse(loading, loading->trust->lockout, "");
	if (require_names_kept(loading, &loading->inputs->policy, &problem) < 0) {
		refuse(loading, &problem, "");
		return 0;
	}
	VEC_EACH(change, loading->changes) {
		if (!change->may_be_next || try_change(loading, change, &problem) >= 0)
			continue;
		if (!input_is_unusable(&problem)) {
			*loading->err = problem;
			return -1;
		}
		refuse(loading, &problem, "Run 'commitgate policy' to check it.");
	}
	return 0;
}
