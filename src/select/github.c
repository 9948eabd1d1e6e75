#include "branches.h"
#include "commitgate/base/file.h"
#include "commitgate/base/json.h"
#include "event.h"

enum {
	PAYLOAD_LIMIT = 64 * MEBIBYTE
};

bool forge_is_github(void)
{
	return span_equal(span_of(environment("GITHUB_ACTIONS")), SPAN("true"));
}

static struct span text_at(json_t *payload, const char *path, struct arena *arena)
{
	const json_t *value = json_at(payload, path);

	return json_is_string(value) ? arena_copy(arena, (struct span){ json_string_value(value),
									json_string_length(value) })
				     : NO_SPAN;
}

static void read_labels(struct pull_request *request, json_t *labels, struct arena *arena)
{
	request->labels.at = ARENA_ARRAY(arena, const char *, json_array_size(labels));
	for (size_t i = 0; i < json_array_size(labels); i++) {
		const char *name = text_at(json_array_get(labels, i), "name", arena).p;

		if (name)
			request->labels.at[request->labels.n++] = name;
	}
}

static struct span base_repository(json_t *payload, struct arena *arena)
{
	struct span name = text_at(payload, "pull_request.base.repo.full_name", arena);

	return name.p ? name : text_at(payload, "repository.full_name", arena);
}

static void read_pull_request(struct event *event, json_t *payload, struct arena *arena)
{
	struct span body = text_at(payload, "pull_request.body", arena);
	struct span ours = base_repository(payload, arena);
	struct span theirs = text_at(payload, "pull_request.head.repo.full_name", arena);
	/* The repository of a fork that has been deleted is null. */
	bool is_from_fork = json_at(payload, "pull_request.head.repo") &&
			    (!theirs.p || !span_equal_nocase(ours, theirs));
	struct pull_request request = {
		.title = text_at(payload, "pull_request.title", arena),
		.body = body.p ? body : SPAN(""), /* An empty description arrives as null. */
		.author = text_at(payload, "pull_request.user.login", arena).p,
		.is_draft = json_is_true(json_at(payload, "pull_request.draft")),
		.is_from_fork = is_from_fork,
	};

	*event = (struct event){
		.context = CONTEXT_PULL_REQUEST,
		.head = text_at(payload, "pull_request.head.sha", arena).p,
		.base = text_at(payload, "pull_request.base.sha", arena).p,
		.source = text_at(payload, "pull_request.head.ref", arena).p,
		.target = text_at(payload, "pull_request.base.ref", arena).p,
		.base_repository = ours.p,
		.has_other_origin = is_from_fork,
		.pull_request = request,
	};
	read_labels(&event->pull_request, json_at(payload, "pull_request.labels"), arena);
}

static void read_merge_group(struct event *event, json_t *payload, struct arena *arena)
{
	*event = (struct event){
		.context = CONTEXT_MERGE_QUEUE,
		.head = text_at(payload, "merge_group.head_sha", arena).p,
		.base = text_at(payload, "merge_group.base_sha", arena).p,
		.target = branch_of_ref(text_at(payload, "merge_group.base_ref", arena).p),
	};
}

static void read_push(struct event *event, json_t *payload, struct arena *arena)
{
	const char *ref = text_at(payload, "ref", arena).p;

	*event = (struct event){
		.context = CONTEXT_PUSH,
		.head = text_at(payload, "after", arena).p,
		.base = text_at(payload, "before", arena).p,
		.target = branch_of_ref(ref ? ref : environment("GITHUB_REF")),
		.default_branch = text_at(payload, "repository.default_branch", arena).p,
		.forced = json_is_true(json_at(payload, "forced")),
	};
}

static const struct event_reader {
	const char *name;
	void (*read)(struct event *event, json_t *payload, struct arena *arena);
} readers[] = {
	{ "pull_request", read_pull_request },
	{ "pull_request_target", read_pull_request },
	{ "pull_request_review", read_pull_request },
	{ "pull_request_review_comment", read_pull_request },
	{ "pull_request_review_thread", read_pull_request },
	{ "merge_group", read_merge_group },
	{ "push", read_push },
};

static const struct event_reader *reader_for(const char *name)
{
	for (size_t i = 0; name && i < COUNT_OF(readers); i++)
		if (!strcmp(name, readers[i].name))
			return &readers[i];
	return NULL;
}

int github_parse_event(struct event *event, const char *name, struct span payload,
		       struct arena *arena, struct error *err)
{
	const struct event_reader *reader = reader_for(name);
	json_error_t problem;
	json_t *root;

	if (!reader)
		return event_has_no_range(name, err);
	payload = span_without_bom(payload);
	root = json_loadb(payload.p ? payload.p : "", payload.n,
			  JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, &problem);
	if (!root)
		return error_set(err, "invalid-event",
				 "the event's payload is not JSON: line %d: %s", problem.line,
				 problem.text);
	reader->read(event, root, arena);
	event->name = arena_format(arena, "github:%s", name);
	event->checkout = environment("GITHUB_SHA");
	json_decref(root);
	return 1;
}

int github_read_event(struct event *event, struct arena *arena, struct error *err)
{
	const char *name = environment("GITHUB_EVENT_NAME"),
		   *path = environment("GITHUB_EVENT_PATH");
	struct span payload = NO_SPAN;

	if (reader_for(name) && !path)
		return error_set(err, "invalid-event", "GITHUB_EVENT_PATH is not set");
	if (reader_for(name) && file_require(arena, path, PAYLOAD_LIMIT, &payload, err) < 0)
		return -1;
	return github_parse_event(event, name, payload, arena, err);
}
