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

/* Whether both are set, and differ. */
static bool differ(const char *name, const char *other)
{
	return environment(name) && environment(other) && !is_set_to(name, environment(other));
}

static void read_labels(struct pull_request *request, struct arena *arena)
{
	struct span rest = span_of(environment("CI_MERGE_REQUEST_LABELS")), label;

	request->labels.at = ARENA_ARRAY(arena, const char *, span_count(rest, ',') + 1);
	while (span_next(&rest, ',', &label))
		request->labels.at[request->labels.n++] = arena_copy(arena, label).p;
}

static void read_merge_request(struct event *event, struct arena *arena)
{
	/*
	 * Except in a detached pipeline, CI_COMMIT_SHA is a commit that GitLab made for the run. In
	 * a merge train that is the one that will land, perhaps squashed or rebased.
	 */
	bool is_train = is_set_to("CI_MERGE_REQUEST_EVENT_TYPE", "merge_train");
	bool runs_in_fork = differ("CI_PROJECT_ID", "CI_MERGE_REQUEST_PROJECT_ID");
	const char *source = is_train ? NULL : environment("CI_MERGE_REQUEST_SOURCE_BRANCH_SHA");
	const char *description = environment("CI_MERGE_REQUEST_DESCRIPTION");
	struct pull_request request = {
		.title = span_of(environment("CI_MERGE_REQUEST_TITLE")),
		.is_body_cut = is_set_to("CI_MERGE_REQUEST_DESCRIPTION_IS_TRUNCATED", "true"),
		.is_draft = is_set_to("CI_MERGE_REQUEST_DRAFT", "true"),
		.is_from_fork = runs_in_fork || differ("CI_MERGE_REQUEST_SOURCE_PROJECT_ID",
						       "CI_MERGE_REQUEST_PROJECT_ID"),
	};

	if (!request.is_body_cut && (description || request.title.p))
		request.body = span_of(description ? description : "");
	read_labels(&request, arena);
	*event = (struct event){
		.context = is_train ? CONTEXT_MERGE_QUEUE : CONTEXT_PULL_REQUEST,
		.name = "gitlab:merge_request_event",
		.head = source ? source : environment("CI_COMMIT_SHA"),
		.base = environment("CI_MERGE_REQUEST_TARGET_BRANCH_SHA"),
		.fork_point = environment("CI_MERGE_REQUEST_DIFF_BASE_SHA"),
		.checkout = environment("CI_COMMIT_SHA"),
		.source = environment("CI_MERGE_REQUEST_SOURCE_BRANCH_NAME"),
		.target = environment("CI_MERGE_REQUEST_TARGET_BRANCH_NAME"),
		.base_repository = environment("CI_MERGE_REQUEST_PROJECT_PATH"),
		.fork_repository = runs_in_fork ? environment("CI_PROJECT_PATH") : NULL,
		.has_other_origin = runs_in_fork,
		.pull_request = request,
	};
}

/* A GitHub pull request, in a project that GitLab mirrors. */
static void read_external_request(struct event *event)
{
	*event = (struct event){
		.context = CONTEXT_PULL_REQUEST,
		.name = "gitlab:external_pull_request_event",
		.head = environment("CI_EXTERNAL_PULL_REQUEST_SOURCE_BRANCH_SHA"),
		.base = environment("CI_EXTERNAL_PULL_REQUEST_TARGET_BRANCH_SHA"),
		.checkout = environment("CI_COMMIT_SHA"),
		.source = environment("CI_EXTERNAL_PULL_REQUEST_SOURCE_BRANCH_NAME"),
		.target = environment("CI_EXTERNAL_PULL_REQUEST_TARGET_BRANCH_NAME"),
	};
}

int gitlab_read_event(struct event *event, struct arena *arena, struct error *err)
{
	const char *source = environment("CI_PIPELINE_SOURCE");

	if (environment("CI_EXTERNAL_PULL_REQUEST_IID")) {
		read_external_request(event);
		return 1;
	}
	if (is_set_to("CI_PIPELINE_SOURCE", "merge_request_event") ||
	    environment("CI_MERGE_REQUEST_IID") || environment("CI_MERGE_REQUEST_DIFF_BASE_SHA")) {
		read_merge_request(event, arena);
		return 1;
	}
	if (source && strcmp(source, "push") != 0)
		return event_has_no_range(source, err);
	*event = (struct event){
		.context = CONTEXT_PUSH,
		.name = "gitlab:push",
		.head = environment("CI_COMMIT_SHA"),
		.base = environment("CI_COMMIT_BEFORE_SHA"),
		.checkout = environment("CI_COMMIT_SHA"),
		.target = environment("CI_COMMIT_BRANCH"),
		.default_branch = environment("CI_DEFAULT_BRANCH"),
	};
	return 1;
}
