#include "commitgate/commit/footer.h"
#include "commitgate/commit/title.h"
#include "commitgate/commit/trailers.h"
#include "commitgate/rules/engine.h"
#include "overrides.h"

static int unknown_paths(void *self, bool own, struct paths *paths, struct error *err)
{
	(void)self, (void)own, (void)paths, (void)err;
	return 0;
}

/* Rules that need the other services are marked RULE_STORED, and do not run on such text. */
const struct rule_queries no_repository = { .changed_paths = unknown_paths };

static const char *branch_of_commits(const struct criteria *criteria)
{
	if (criteria->context == CONTEXT_COMMIT_MSG)
		return criteria->branch;
	return criteria->proposal && criteria->context != CONTEXT_AUDIT ? criteria->proposal->branch
									: NULL;
}

struct criteria criteria_of(const struct outcome *outcome, const char *branch)
{
	return (struct criteria){ .policy = &outcome->inputs->policy,
				  .mailmap = &outcome->inputs->mailmap,
				  .context = outcome->selection->context,
				  .selection = outcome->selection,
				  .branch = branch };
}

/* One judging of a commit, a pull request's text or a branch. */
struct task {
	struct judge *judge;
	const struct active_rules *active;
	const struct commit *commit;
	const struct branch *branch;
	const char *label;
	bool stored, is_pull_request, is_remediation;
	struct judgement *result;
	struct error *err;
};

/*
 * A fixup takes its title from another commit. Where that is judged, this needs no second finding.
 */
static bool is_excused_fixup(const struct task *task)
{
	return task->commit->is_fixup && (task->active->traits & TRAIT_JUDGES_FIXUPS);
}

static bool is_shape_exempt(const struct task *task, const struct setting *setting)
{
	return (task->commit->is_revert && !setting->common.reverts) || task->is_remediation ||
	       is_excused_fixup(task);
}

static bool has_only_remediations(struct span body)
{
	struct remediation remediation;
	struct span line;
	bool found = false;

	while (span_next_line(&body, &line)) {
		if (!span_trim(line).n)
			continue;
		if (!remediation_next(&line, &remediation))
			return false;
		found = true;
	}
	return found;
}

/* Wording alone must not turn rules off, so a commit that changes a file is judged as any other. */
static int find_remediation(struct task *task)
{
	const struct judge *judge = task->judge;
	struct paths paths = { 0 };

	if (task->branch || task->is_pull_request || !title_is_remediation(task->commit->subject) ||
	    !has_only_remediations(footer_parse(task->commit).body))
		return 0;
	if (judge->queries->changed_paths(judge->queried, false, &paths, task->err) < 0)
		return -1;
	task->is_remediation = !paths.n;
	return 0;
}

static struct header_demands header_demands_of(const struct active_rules *active)
{
	struct header_demands all = { 0 };

	if (!(active->traits & TRAIT_CONVENTIONAL))
		return all;
	VEC_EACH(setting, active->rules) {
		struct header_demands one;

		if (!setting->rule->header_demands || setting->common.severity == SEVERITY_OFF)
			continue;
		one = setting->rule->header_demands(setting->options);
		if (!all.types)
			all.types = one.types;
		if (one.required && setting->common.severity == SEVERITY_ERROR)
			all.required = true;
	}
	return all;
}

static bool applies(const struct task *task, const struct setting *setting)
{
	const struct setting *only = task->judge->criteria->only;
	const struct commit *commit = task->commit;
	unsigned flags = setting->rule->flags;

	if (setting->common.severity == SEVERITY_OFF || setting->lock != task->active->lock ||
	    (only && strcmp(setting->name, only->name) != 0))
		return false;
	if (task->branch || (flags & RULE_ONE_BRANCH))
		return task->branch && (flags & RULE_ONE_BRANCH);
	if ((flags & RULE_STORED) && !task->stored)
		return false;
	if (commit->kind == KIND_MERGE)
		return (flags & (RULE_MERGES | RULE_SCREENS_MERGES)) ||
		       setting_merges(setting) != MERGES_FALSE;
	if ((flags & RULE_STYLE) && is_excused_fixup(task))
		return false;
	return !(flags & RULE_TITLE_SHAPE) || !is_shape_exempt(task, setting);
}

/* The parts of a run that are the same for every rule of the task. */
static struct rule_engine start_engine(const struct task *task)
{
	struct judge *judge = task->judge;

	judge->memo.arena = &judge->keep;
	return (struct rule_engine){
		.run = { .scratch = &judge->scratch,
			 .mailmap = task->active->mailmap,
			 .context = judge->criteria->context,
			 .user = judge->criteria->user,
			 .branch = branch_of_commits(judge->criteria),
			 .traits = task->active->traits,
			 .header = header_demands_of(task->active),
			 .is_remediation = task->is_remediation },
		.prefix = task->active->prefix,
		.evidence = task->result->evidence,
		.queries = judge->queries,
		.queried = judge->queried,
		.keep = &judge->keep,
		.memo = &judge->memo,
		.commit = task->branch ? NULL : task->commit,
		.is_pull_request = task->is_pull_request,
		.label = task->label,
		.keeps_evidence = judge->criteria->keeps_evidence,
		.err = task->err,
	};
}

static int run_rule(const struct task *task, struct rule_engine *engine,
		    const struct setting *setting)
{
	engine->run.shape_exempt = is_shape_exempt(task, setting);
	engine->rule = setting->rule;
	engine->name = setting->name;
	engine->severity = (enum severity)setting->common.severity;
	engine->help = setting->common.help;
	return rule_engine_run(engine, task->branch, setting->options, &task->result->findings);
}

static const char *describe_own_changes(struct arena *arena, struct paths own)
{
	const char *more = own.n > 1 ? arena_format(arena, " and %zu more", own.n - 1) : "";

	return arena_format(arena, "the merge has its own changes, to %.*s%s", BRIEF(own.at[0]),
			    more);
}

/* Runs a rule on a merge if that has own changes. Returns 1 if the rule judged it, else 0. */
static int run_on_own_changes(const struct task *task, struct rule_engine *engine,
			      const struct setting *setting)
{
	struct judge *judge = task->judge;
	struct error doubt = { 0 };
	struct paths own = { 0 };
	int status;

	if (!judge->queries->own_changes ||
	    (judge->queries->own_changes(judge->queried, &own, &doubt) == 0 && !own.n))
		return 0;
	if (own.n)
		engine->label = describe_own_changes(&judge->scratch, own);
	status = run_rule(task, engine, setting);
	engine->label = task->label;
	/* If the rule finds no fault, it does not matter whether the merge has own changes. */
	if (status == 0 && doubt.code && engine->findings) {
		*task->err = doubt;
		return error_prefix(task->err, "rule '%s': ", setting->name);
	}
	return status < 0 ? -1 : 1;
}

/* Returns 1 if the rule judged the commit, and 0 if the commit still counts as exempt. */
static int run_setting(const struct task *task, struct rule_engine *engine,
		       const struct setting *setting)
{
	bool is_merge = task->commit->kind == KIND_MERGE;

	if (is_merge && !task->branch && setting_merges(setting) == MERGES_OWN_CHANGES)
		return run_on_own_changes(task, engine, setting);
	if (run_rule(task, engine, setting) < 0)
		return -1;
	return !is_merge || !(setting->rule->flags & RULE_SCREENS_MERGES);
}

static bool repeats_an_error(const struct finding *warning, const struct finding *all)
{
	for (; all; all = all->next)
		if (all->severity == SEVERITY_ERROR && all->rule == warning->rule &&
		    all->line == warning->line && all->part == warning->part &&
		    !strcmp(all->message, warning->message))
			return true;
	return false;
}

/*
 * Two instances of a rule can find the same fault, as `default` and `dco` do a malformed sign-off.
 * The warnings before `link` stay: they are of locked rules, and a later error might be waived.
 */
static void drop_repeated_warnings(struct finding **list, struct finding **link)
{
	while (*link) {
		if ((*link)->severity == SEVERITY_WARNING && repeats_an_error(*link, *list))
			*link = (*link)->next;
		else
			link = &(*link)->next;
	}
}

static const char *exemption_of(const struct task *task)
{
	if (task->commit->kind == KIND_MERGE)
		return "Merges are exempt from sign-off and message style.";
	if (task->active->reason)
		return task->active->reason;
	if (task->is_remediation)
		return "Remediations are exempt from title shape.";
	return task->commit->is_revert ? "Reverts are exempt from title shape."
				       : "No rule of the policy applies to this commit.";
}

/* Returns 1 if any rule of the active layer judged the commit, else 0. */
static int run_layer(const struct task *task)
{
	struct finding **end = &task->result->findings;
	struct rule_engine engine = start_engine(task);
	int judged = 0;

	while (*end)
		end = &(*end)->next;
	VEC_EACH(setting, task->active->rules) {
		int status = applies(task, setting) ? run_setting(task, &engine, setting) : 0;

		if (status < 0)
			return -1;
		judged |= status;
	}
	task->result->evidence = engine.evidence;
	drop_repeated_warnings(&task->result->findings, end);
	return judged;
}

static int run_rules(struct task *task, const struct oid *id)
{
	const struct active_rules *layer =
		active_rules_for(task->judge, task->commit, id, task->is_pull_request, task->err);
	bool judged = false;

	*task->result = (struct judgement){ 0 };
	if (!layer || find_remediation(task) < 0)
		return -1;
	for (; layer; layer = layer->next) {
		int status;

		task->active = layer;
		if ((status = run_layer(task)) < 0)
			return -1;
		judged |= status > 0;
	}
	task->result->override = task->active->reason;
	if (!judged)
		task->result->exemption = exemption_of(task);
	return 0;
}

int judge_commit(struct judge *judge, const struct commit *commit, const struct oid *id,
		 struct judgement *result, struct error *err)
{
	static const struct finding nul = {
		.name = COMMIT_OBJECT_RULE,
		.code = "nul",
		.message = "the commit holds a NUL byte, and git hides the text after it",
		.fix = "Write the message again, as UTF-8.",
		.line = 1,
		.column = 1,
	};
	struct task task = {
		.judge = judge, .commit = commit, .stored = id != NULL, .result = result, .err = err
	};

	if (run_rules(&task, id) < 0)
		return -1;
	if (commit->has_nul)
		findings_append(&result->findings, finding_new(&judge->keep, nul));
	return 0;
}

int judge_pull_request(struct judge *judge, const struct commit *text, struct judgement *result,
		       struct error *err)
{
	return run_rules(&(struct task){ .judge = judge,
					 .commit = text,
					 .is_pull_request = true,
					 .result = result,
					 .err = err },
			 NULL);
}

int judge_branch(struct judge *judge, const struct branch *branch, const struct commit *tip,
		 const char *label, struct judgement *result, struct error *err)
{
	return run_rules(&(struct task){ .judge = judge,
					 .commit = tip,
					 .branch = branch,
					 .label = label,
					 .result = result,
					 .err = err },
			 NULL);
}

void judge_finish(struct judge *judge, struct arena *owner)
{
	arena_release(&judge->scratch);
	arena_adopt(owner, &judge->keep);
	judge->combinations = judge->memo = (struct map){ 0 };
}
