#include "when.h"

static int unknown_paths(void *self, bool own, struct paths *paths, struct error *err)
{
	(void)self, (void)own, (void)paths, (void)err;
	return 0;
}

/* Rules that need the other services are marked RULE_STORED, and do not run on such text. */
const struct rule_host no_repository = { .changed_paths = unknown_paths };

/* One judging of a commit, a pull request's text or a branch. */
struct hearing {
	struct judge *judge;
	const struct docket *docket;
	const struct commit *commit;
	const struct branch *branch;
	bool stored;
	struct judgement *result;
	struct error *err;
};

/*
 * A fixup takes its title from another commit. Where that is judged, this needs no second finding.
 */
static bool is_excused_fixup(const struct hearing *hearing)
{
	return hearing->commit->is_fixup && (hearing->docket->traits & TRAIT_REJECTS_FIXUPS);
}

static bool applies(const struct hearing *hearing, const struct setting *setting)
{
	const struct setting *only = hearing->judge->court->only;
	const struct commit *commit = hearing->commit;
	unsigned flags = setting->rule->flags;

	if (setting->common.severity == SEVERITY_OFF ||
	    (only && strcmp(setting->name, only->name) != 0))
		return false;
	if (hearing->branch || (flags & RULE_ONE_BRANCH))
		return hearing->branch && (flags & RULE_ONE_BRANCH);
	if ((flags & RULE_STORED) && !hearing->stored)
		return false;
	if (commit->kind == KIND_MERGE)
		return (flags & (RULE_MERGES | RULE_SCREENS_MERGES)) || setting->common.merges;
	if ((flags & (RULE_STYLE | RULE_TITLE_SHAPE)) && is_excused_fixup(hearing))
		return false;
	return !(flags & RULE_TITLE_SHAPE) || !commit->is_revert;
}

/* The parts of a run that are the same for every rule of the hearing. */
static struct rule_run start_run(const struct hearing *hearing)
{
	struct judge *judge = hearing->judge;

	judge->memo.arena = &judge->keep;
	return (struct rule_run){
		.scratch = &judge->scratch,
		.memo = &judge->memo,
		.mailmap = judge->court->mailmap,
		.context = judge->court->context,
		.traits = hearing->docket->traits,
		.shape_exempt = hearing->commit->is_revert || is_excused_fixup(hearing),
		.host = judge->host,
		.host_self = judge->host_self,
		.keep = &judge->keep,
		.commit = hearing->branch ? NULL : hearing->commit,
		.err = hearing->err,
	};
}

static int hear(const struct hearing *hearing, struct rule_run *run, const struct setting *setting)
{
	run->rule = setting->rule;
	run->name = setting->name;
	run->severity = (enum severity)setting->common.severity;
	if (hearing->branch)
		setting->rule->check_branch(run, hearing->branch, setting->options);
	else
		setting->rule->check(run, hearing->commit, setting->options);
	if (run->failed)
		return error_prefix(hearing->err, "rule '%s': ", setting->name);
	if (!run->last)
		return 0;
	if (run->reported > MOST_FINDINGS)
		run->last->message =
			arena_format(run->keep, "%s (and %zu more from this rule)",
				     run->last->message, run->reported - MOST_FINDINGS);
	for (struct finding *finding = run->findings; finding && setting->common.help;
	     finding = finding->next)
		finding->fix = setting->common.help;
	findings_append(&hearing->result->findings, run->findings);
	run->findings = run->last = NULL;
	run->reported = 0;
	return 0;
}

static bool repeats_an_error(const struct finding *warning, const struct finding *all)
{
	for (; all; all = all->next)
		if (all->severity == SEVERITY_ERROR && all->rule == warning->rule &&
		    all->line == warning->line && !strcmp(all->message, warning->message))
			return true;
	return false;
}

/*
 * Two instances of a rule can find the same fault, as `default` and `dco` do a malformed sign-off.
 */
static void drop_repeated_warnings(struct finding **list)
{
	for (struct finding **link = list; *link;) {
		if ((*link)->severity == SEVERITY_WARNING && repeats_an_error(*link, *list))
			*link = (*link)->next;
		else
			link = &(*link)->next;
	}
}

static const char *exemption_of(const struct hearing *hearing)
{
	if (hearing->commit->kind == KIND_MERGE)
		return "Merges are exempt from sign-off and message style.";
	if (hearing->docket->reason)
		return hearing->docket->reason;
	return hearing->commit->is_revert ? "Reverts are exempt from title shape."
					  : "No rule of the policy applies to this commit.";
}

static int hear_all(struct hearing *hearing, const struct oid *id, bool for_pull_request)
{
	struct rule_run run;
	bool judged = false;

	*hearing->result = (struct judgement){ 0 };
	hearing->docket =
		docket_for(hearing->judge, hearing->commit, id, for_pull_request, hearing->err);
	if (!hearing->docket)
		return -1;
	run = start_run(hearing);
	VEC_EACH(setting, hearing->docket->rules) {
		if (!applies(hearing, setting))
			continue;
		if (hear(hearing, &run, setting) < 0)
			return -1;
		judged |= hearing->commit->kind != KIND_MERGE ||
			  !(setting->rule->flags & RULE_SCREENS_MERGES);
	}
	hearing->result->offers = run.offers;
	drop_repeated_warnings(&hearing->result->findings);
	if (!judged)
		hearing->result->exemption = exemption_of(hearing);
	return 0;
}

int judge_commit(struct judge *judge, const struct commit *commit, const struct oid *id,
		 struct judgement *result, struct error *err)
{
	struct hearing hearing = {
		.judge = judge, .commit = commit, .stored = id != NULL, .result = result, .err = err
	};
	struct finding *nul;

	if (hear_all(&hearing, id, false) < 0)
		return -1;
	if (!commit->has_nul)
		return 0;
	nul = finding_new(&judge->keep, COMMIT_OBJECT_RULE, "nul",
			  "the commit holds a NUL byte, and git hides the text after it",
			  "Write the message again, as UTF-8.");
	nul->line = nul->column = 1;
	findings_append(&result->findings, nul);
	return 0;
}

int judge_pull_request(struct judge *judge, const struct commit *text, struct judgement *result,
		       struct error *err)
{
	return hear_all(
		&(struct hearing){ .judge = judge, .commit = text, .result = result, .err = err },
		NULL, true);
}

int judge_branch(struct judge *judge, const struct branch *branch, const struct commit *tip,
		 struct judgement *result, struct error *err)
{
	return hear_all(&(struct hearing){ .judge = judge,
					   .commit = tip,
					   .branch = branch,
					   .result = result,
					   .err = err },
			NULL, false);
}

void judge_finish(struct judge *judge, struct arena *owner)
{
	arena_release(&judge->scratch);
	arena_adopt(owner, &judge->keep);
	judge->dockets = judge->memo = (struct map){ 0 };
}
