#include "commitgate/base/file.h"
#include "event.h"

bool forge_is_gitlab(void)
{
	return span_equal(span_of(environment("GITLAB_CI")), SPAN("true"));
}

static bool is_set_to(const char *name, const char *value)
{
	return span_equal(span_of(environment(name)), span_of(value));
}

static void read_merge_request(struct event *event)
{
	/* Except in a detached pipeline, CI_COMMIT_SHA is a merge that GitLab made for the run. */
	const char *source = environment("CI_MERGE_REQUEST_SOURCE_BRANCH_SHA");
	bool truncated = is_set_to("CI_MERGE_REQUEST_DESCRIPTION_IS_TRUNCATED", "true");
	const char *description = environment("CI_MERGE_REQUEST_DESCRIPTION");

	*event = (struct event){
		.kind = is_set_to("CI_MERGE_REQUEST_EVENT_TYPE", "merge_train")
				? EVENT_MERGE_QUEUE
				: EVENT_PULL_REQUEST,
		.name = "gitlab:merge_request_event",
		.head = source ? source : environment("CI_COMMIT_SHA"),
		.base = environment("CI_MERGE_REQUEST_TARGET_BRANCH_SHA"),
		.fork_point = environment("CI_MERGE_REQUEST_DIFF_BASE_SHA"),
		.source = environment("CI_MERGE_REQUEST_SOURCE_BRANCH_NAME"),
		.target = environment("CI_MERGE_REQUEST_TARGET_BRANCH_NAME"),
		.pull_request = { .title = span_of(environment("CI_MERGE_REQUEST_TITLE")) },
	};
	if (!truncated && (description || event->pull_request.title.p))
		event->pull_request.body = span_of(description ? description : "");
}

int gitlab_read_event(struct event *event, struct arena *arena, struct error *err)
{
	const char *source = environment("CI_PIPELINE_SOURCE");

	(void)arena;
	if (is_set_to("CI_PIPELINE_SOURCE", "merge_request_event") ||
	    environment("CI_MERGE_REQUEST_IID") || environment("CI_MERGE_REQUEST_DIFF_BASE_SHA")) {
		read_merge_request(event);
		return 1;
	}
	if (source && strcmp(source, "push") != 0)
		return event_has_no_range(source, err);
	*event = (struct event){
		.kind = EVENT_PUSH,
		.name = "gitlab:push",
		.head = environment("CI_COMMIT_SHA"),
		.base = environment("CI_COMMIT_BEFORE_SHA"),
		.target = environment("CI_COMMIT_BRANCH"),
		.default_branch = environment("CI_DEFAULT_BRANCH"),
	};
	return 1;
}
