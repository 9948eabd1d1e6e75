#include "commitgate/commit/editor.h"
#include "steps.h"

static bool has_branch_rule(const struct ruleset *rules)
{
	VEC_EACH(setting, *rules)
		if ((setting->rule->flags & RULE_ONE_BRANCH) &&
		    setting->common.severity != SEVERITY_OFF)
			return true;
	return false;
}

bool proposal_has_branch_rules(const struct policy *policy)
{
	VEC_EACH(override, policy->overrides)
		if (has_branch_rule(&override->rules))
			return true;
	return has_branch_rule(&policy->rules);
}

static int judge_walked_branch(struct outcome *outcome, const struct pass *pass,
			       const struct proposal *proposal, struct error *err)
{
	struct judge judge = { .court = &pass->court, .host = &no_repository };
	struct branch branch = { .name = span_of(proposal->source) };
	struct commit stand_in = { 0 };
	struct judgement judgement;
	bool one_author = true;
	int status;

	VEC_EACH(node, pass->walk.commits) {
		const struct verdict *verdict = (*node)->result;

		if (verdict->kind == KIND_MERGE)
			continue;
		VEC_PUSH(branch.commits,
			 (struct branch_commit){
				 .id = arena_copy(&judge.scratch,
						  span_of(oid_short(&verdict->id).text)),
				 .title = verdict->is_fixup ? SPAN("") : verdict->detail->title });
		one_author &= !stand_in.author.name.p ||
			      span_equal(stand_in.author.email, verdict->author->written.email);
		stand_in.author = verdict->author->written;
	}
	/* An override for an author applies to a branch that is all theirs. */
	if (!one_author)
		stand_in.author = (struct identity){ 0 };
	status = judge_branch(&judge, &branch, &stand_in, &judgement, err);
	for (struct finding *finding = judgement.findings;
	     finding && outcome->selection->proposals.n > 1 && proposal->source;
	     finding = finding->next)
		finding->message =
			arena_format(outcome->arena, "%s: %s", proposal->source, finding->message);
	outcome_add_findings(outcome, judgement.findings);
	VEC_RELEASE(branch.commits);
	judge_finish(&judge, outcome->arena);
	return status;
}

int proposal_judge_branch(struct outcome *outcome, struct repo *repo, const struct pass *pass,
			  const struct proposal *proposal, struct error *err)
{
	const struct selection *selection = outcome->selection;
	struct pass own = { .court = pass->court, .keep_all = true, .skip_rules = true };
	struct oid tip = proposal->tip;
	struct range range = { .include = { .at = &tip, .n = 1 },
			       .exclude = proposal->base.n ? proposal->base
							   : selection->range.exclude };
	int status;

	if (!proposal->is_topic || !proposal_has_branch_rules(pass->court.policy))
		return 0;
	if (!proposal->base.n && selection->proposals.n == 1)
		return judge_walked_branch(outcome, pass, proposal, err);
	/* A push brings only the new part of a branch, or several branches at once. */
	status = pass_run(&own, repo, &range, outcome->arena, err);
	if (!status)
		status = judge_walked_branch(outcome, &own, proposal, err);
	walk_release(&own.walk);
	return status;
}

/* The title is line 1 of the text that is judged, and the description starts at line 3. */
static struct commit as_commit(struct arena *arena, const struct pull_request *request)
{
	struct commit text = { .author = { span_of(request->author),
					   request->author ? SPAN("") : NO_SPAN } };
	struct span title = span_trim(request->title.p ? request->title : SPAN(""));
	struct buf message = { 0 };

	for (size_t i = 0; i < title.n; i++)
		buf_putc(&message, (char)(title.p[i] == '\n' || !title.p[i] ? ' ' : title.p[i]));
	buf_puts(&message, title.n ? "\n\n" : "(no title)\n\n");
	buf_add(&message, editor_without_html_comments(arena, span_without_bom(request->body)));
	commit_set_message(&text, arena, buf_finish(&message, arena));
	return text;
}

/* A finding that something is missing points at the end of the text, which may be the title's. */
static bool is_about_title(const struct finding *finding, const struct commit *text)
{
	return finding->line == 1 &&
	       (finding->mark.n || finding->column <= utf8_length(text->title) ||
		(finding->rule->flags & RULE_TITLE_SHAPE));
}

int proposal_judge_text(struct outcome *outcome, const struct court *court, struct error *err)
{
	const struct pull_request *request = &outcome->selection->pull_request;
	struct judge judge = { .court = court, .host = &no_repository };
	struct judgement judgement;
	struct commit text;
	int status;

	if (!request->title.p && !request->body.p)
		return 0;
	text = as_commit(outcome->arena, request);
	if (text.has_nul)
		return error_set(
			err, "usage",
			"the pull request's description holds a NUL byte; save it as UTF-8");
	status = judge_pull_request(&judge, &text, &judgement, err);
	for (struct finding *finding = judgement.findings, *next; finding; finding = next) {
		bool in_title = is_about_title(finding, &text);

		next = finding->next;
		finding->next = NULL;
		finding->part = in_title ? "title" : "description";
		if (!in_title && finding->line < 3) {
			finding->excerpt = finding->mark = NO_SPAN;
			finding->column = 1;
		}
		finding->line = finding->line < 3 ? 1 : finding->line - 2;
		if (in_title ? request->title.p : request->body.p)
			outcome_add_findings(outcome, finding);
	}
	if (court->policy->pull_request.n && !(request->title.p && request->body.p))
		VEC_PUSH(outcome->notes,
			 request->title.p
				 ? "The pull request's description was not given, so it was not "
				   "judged."
				 : "The pull request's title was not given, so it was not judged.");
	judge_finish(&judge, outcome->arena);
	return status < 0 ? error_prefix(err, "cannot judge the pull request: ") : 0;
}

int proposal_judge_policy(struct outcome *outcome, struct repo *repo,
			  const struct input_names *names, const struct oid_list *boundary,
			  struct error *err)
{
	const struct selection *selection = outcome->selection;
	struct oid base = selection->base;
	struct error problem, earlier;

	if (!selection->has_base || !selection->has_proposed ||
	    inputs_try_policy(outcome->inputs, names, &selection->proposed, &problem) == 0)
		return 0;
	if (strcmp(problem.code, "invalid-policy") != 0 && strcmp(problem.code, "too-large") != 0) {
		*err = problem;
		return -1;
	}
	/* A branch that left the base while the policy was broken, or absent, has not broken it. */
	VEC_EACH(start, *boundary)
		if (inputs_try_policy(outcome->inputs, names, start, &earlier) < 0 &&
		    !strcmp(earlier.message, problem.message) &&
		    range_reaches(repo, &(struct oid_list){ .at = &base, .n = 1 }, start,
				  &earlier) > 0)
			return 0;
	outcome_add_findings(
		outcome,
		finding_new(outcome->arena, "policy", "invalid",
			    arena_format(outcome->arena, "this change breaks the policy: %s",
					 problem.message),
			    arena_format(outcome->arena, "%s%sRun 'commitgate policy' to check it.",
					 problem.hint, problem.hint[0] ? " " : "")));
	return 0;
}
