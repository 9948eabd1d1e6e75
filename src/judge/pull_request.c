#include "commitgate/commit/editor.h"
#include "directories.h"
#include "overrides.h"
#include "steps.h"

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

/* The commit that the request proposes. Only `repo` and `id` are set until a rule asks for more. */
struct tip {
	struct repo *repo;
	const struct oid *id;
	struct object object;
	struct commit_header header;
};

static int subdirectories(void *self, struct span directory, struct arena *arena,
			  struct paths *names, struct error *err)
{
	struct tip *tip = self;

	if (!tip->id)
		return 0;
	if (!tip->object.data.p && reader_require_commit(repo_reader(tip->repo), tip->id,
							 &tip->object, &tip->header, err) < 0)
		return -1;
	return directories_of_commit(repo_reader(tip->repo), &tip->header, directory, arena, names,
				     err);
}

static bool reads_description(const struct setting *setting)
{
	const struct rule *rule = setting->rule;

	if (setting->common.severity == SEVERITY_OFF)
		return false;
	if (rule->reads_description)
		return rule->reads_description(setting->options);
	return !(rule->flags & (RULE_TITLE_SHAPE | RULE_TITLE_ONLY));
}

/* What a forge cut off a description could hold a fault, or the very text that a rule requires. */
static int require_only_title_rules(struct judge *judge, const struct commit *text,
				    struct error *err)
{
	const struct active_rules *active = active_rules_for(judge, text, NULL, true, err);

	if (!active)
		return -1;
	VEC_EACH(setting, active->rules) {
		if (!reads_description(setting))
			continue;
		error_set(err, "invalid-event",
			  "the forge cut its description short, and rule '%s' reads that",
			  setting->name);
		return error_hint(
			err,
			"Pass the whole text with --pr-body-file, or shorten the description.");
	}
	return 0;
}

int pull_request_judge(struct outcome *outcome, struct repo *repo, const struct criteria *criteria,
		       struct error *err)
{
	const struct pull_request *request = &outcome->selection->pull_request;
	struct rule_queries queries = { .changed_paths = no_repository.changed_paths,
					.subdirectories = subdirectories };
	struct tip tip = { .repo = repo,
			   .id = outcome->selection->proposals.n
					 ? &outcome->selection->proposals.at[0].tip
					 : NULL };
	struct judge judge = { .criteria = criteria, .queries = &queries, .queried = &tip };
	struct judgement judgement = { 0 };
	struct commit text;
	int status;

	if (!request->title.p && !request->body.p)
		return 0;
	text = as_commit(outcome->arena, request);
	if (text.has_nul)
		return error_set(
			err, "usage",
			"the pull request's description holds a NUL byte; save it as UTF-8");
	status = request->is_body_cut && !request->body.p
			 ? require_only_title_rules(&judge, &text, err)
			 : 0;
	if (!status)
		status = judge_pull_request(&judge, &text, &judgement, err);
	object_release(&tip.object);

	for (struct finding *finding = judgement.findings, *next; finding; finding = next) {
		bool in_title = !strcmp(finding->part, "title");

		next = finding->next;
		finding->next = NULL;
		if (in_title ? request->title.p : request->body.p)
			outcome_add_findings(outcome, finding);
	}
	if (criteria->policy->pull_request.n && !(request->title.p && request->body.p))
		VEC_PUSH(outcome->notes,
			 request->title.p
				 ? "The pull request's description was not given, so it was not "
				   "judged."
				 : "The pull request's title was not given, so it was not judged.");
	judge_finish(&judge, outcome->arena);
	return status < 0 ? error_prefix(err, "cannot judge the pull request: ") : 0;
}
