#include "commitgate/commit/editor.h"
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

int pull_request_judge(struct outcome *outcome, const struct criteria *criteria, struct error *err)
{
	const struct pull_request *request = &outcome->selection->pull_request;
	struct judge judge = { .criteria = criteria, .queries = &no_repository };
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
