/* The verdict on each commit of a walk, made on whichever thread reads it. */
#include <stdatomic.h>

#include "commitgate/base/file.h"
#include "commitgate/commit/title.h"
#include "steps.h"
#include "stored.h"

enum {
	MOST_TAG_BYTES = 256
};

/* One worker's state, padded so that two never share a cache line. */
struct worker {
	struct judge judge;
	struct stored stored;
	struct map people, tag_lists;
	struct buf key;
	char padding[64];
};

struct shared {
	const struct pass *pass;
	struct worker *workers;
	struct merge_graph *graph;
	atomic_size_t judged;
};

static struct person *person_for(struct worker *worker, struct identity who)
{
	struct arena *keep = &worker->judge.keep;
	struct map_entry *entry;
	struct person *person;

	who = (struct identity){ utf8_take(who.name, LONGEST_TITLE),
				 utf8_take(who.email, LONGEST_TITLE) };
	worker->key.n = 0;
	buf_add(&worker->key, who.name);
	buf_putc(&worker->key, '\n');
	buf_add(&worker->key, who.email);
	entry = map_put(&worker->people, buf_span(&worker->key));
	if (entry->value)
		return entry->value;
	entry->value = person = ARENA_NEW(keep, struct person);
	person->written = (struct identity){ span_take(entry->key, who.name.n),
					     span_skip(entry->key, who.name.n + 1) };
	person->mapped = mailmap_resolve(worker->judge.criteria->mailmap, &worker->judge.scratch,
					 person->written);
	return person;
}

/* Many titles have the same tags, and share one copy of the list. */
static const char *tags_of(struct worker *worker, const struct commit *commit)
{
	struct tag_reader reader = { .rest = commit->subject };
	struct span tag;

	worker->key.n = 0;
	while (tags_next(&reader, &tag) && worker->key.n + tag.n < MOST_TAG_BYTES) {
		buf_add(&worker->key, utf8_fold(&worker->judge.scratch, tag));
		buf_repeat(&worker->key, '\n', tag.n > 0);
	}
	return worker->key.n ? map_put(&worker->tag_lists, buf_span(&worker->key))->key.p : NULL;
}

static struct span keep_title(struct arena *keep, struct span title)
{
	title = span_trim(title);
	return title.n <= LONGEST_TITLE
		       ? arena_copy(keep, title)
		       : span_of(arena_format(keep, "%.*s…",
					      SPAN_ARG(utf8_take(title, LONGEST_TITLE))));
}

static struct verdict *record(const struct pass *pass, struct worker *worker,
			      const struct commit *commit, const struct judgement *judgement)
{
	struct arena *keep = &worker->judge.keep;
	struct verdict *verdict = ARENA_NEW(keep, struct verdict);
	struct declaration *declarations = declarations_read(keep, commit);

	*verdict = (struct verdict){
		.kind = (uint8_t)commit->kind,
		.status = judgement->exemption ? STATUS_EXEMPT : STATUS_PASSED,
		.is_fixup = commit->is_fixup,
		.time = commit->time,
		.author = person_for(worker, commit->author),
		.tags = pass->criteria.context == CONTEXT_AUDIT ? tags_of(worker, commit) : NULL,
		.reason = judgement->exemption,
		.override = judgement->override,
	};
	if (pass->options.keep_all || pass->options.keep_requests || judgement->findings ||
	    declarations) {
		verdict->detail = ARENA_NEW(keep, struct detail);
		*verdict->detail = (struct detail){
			.title = keep_title(keep, commit->title),
			.findings = judgement->findings,
			.evidence = judgement->evidence,
			.declarations = declarations,
		};
		if (pass->options.keep_requests)
			verdict->detail->requests = requests_read(keep, commit);
	}
	return verdict;
}

static struct finding *too_large(struct arena *keep, size_t size)
{
	const char *message = arena_format(
		keep, "the commit has %zu bytes, past the limit of %d MiB, so no rule has read it",
		size, COMMIT_SIZE_LIMIT / MEBIBYTE);

	return finding_new(keep, (struct finding){
					 .name = COMMIT_OBJECT_RULE,
					 .code = "too-large",
					 .message = message,
					 .fix = "Shorten the message, or waive '" COMMIT_OBJECT_RULE
						"' for this commit.",
					 .line = 1,
					 .column = 1,
				 });
}

static bool leave_unjudged(const struct pass *pass, const struct commit *commit,
			   struct judgement *judgement, struct error *err)
{
	static const char *const causes[] = { "object-not-fetched", "incomplete-history",
					      "too-large", NULL };

	if (!pass->unjudged_merge || commit->kind != KIND_MERGE ||
	    span_index(span_of(err->code), causes) < 0)
		return false;
	*judgement = (struct judgement){ .exemption = pass->unjudged_merge };
	err->code = NULL;
	return true;
}

static int visit_commit(void *context, const struct walk_visit *visit, void **result,
			struct error *err)
{
	struct shared *shared = context;
	const struct pass *pass = shared->pass;
	struct worker *worker = &shared->workers[visit->worker];
	struct judgement judgement = { 0 };
	const struct commit *draft;
	struct verdict *verdict;
	struct commit commit;
	size_t count;

	arena_reset(&worker->judge.scratch);
	stored_begin(&worker->stored, visit, &worker->judge.scratch);
	commit_parse(&commit, &worker->judge.scratch, visit->object->data, visit->header);
	if (pass->options.drafts && (draft = map_get(pass->options.drafts, oid_bytes(visit->id))))
		commit = *draft;
	if (visit->object->size > COMMIT_SIZE_LIMIT)
		judgement.findings = too_large(&worker->judge.keep, visit->object->size);
	else if (!pass->skip_rules &&
		 judge_commit(&worker->judge, &commit, visit->id, &judgement, err) < 0 &&
		 !leave_unjudged(pass, &commit, &judgement, err))
		return error_prefix(err, "cannot judge commit %s: ", oid_short(visit->id).text);
	*result = verdict = record(pass, worker, &commit, &judgement);
	verdict->id = *visit->id;
	if (pass->options.progress && (count = ++shared->judged) % PROGRESS_STEP == 0)
		pass->options.progress(count);
	return 0;
}

static bool notice_commit(void *context, const struct oid *id, const struct commit_header *header)
{
	return merge_graph_offer(((struct shared *)context)->graph, id, header);
}

static void worker_init(struct worker *worker, const struct criteria *criteria)
{
	*worker = (struct worker){ .judge = { .criteria = criteria,
					      .queries = &stored_queries,
					      .queried = &worker->stored } };
	worker->people.arena = worker->tag_lists.arena = &worker->judge.keep;
}

static void worker_finish(struct worker *worker, struct arena *owner)
{
	judge_finish(&worker->judge, owner);
	stored_release(&worker->stored);
	buf_release(&worker->key);
}

int pass_run(struct pass *pass, struct repo *repo, const struct range *range, struct arena *arena,
	     struct error *err)
{
	unsigned jobs = pass->options.jobs ? pass->options.jobs : 1;
	struct shared shared = { .pass = pass,
				 .workers = memory_zeroed(jobs, sizeof(struct worker)),
				 .graph = merge_graph_new() };
	struct walk_plan plan = {
		.visit = visit_commit, .notice = notice_commit, .context = &shared, .jobs = jobs
	};
	int status;

	for (unsigned i = 0; i < jobs; i++) {
		worker_init(&shared.workers[i], &pass->criteria);
		stored_init(&shared.workers[i].stored, shared.graph);
	}
	status = walk_run(&pass->walk, repo, range, &plan, err);
	for (unsigned i = 0; i < jobs; i++)
		worker_finish(&shared.workers[i], arena);
	free(shared.workers);
	merge_graph_free(shared.graph);
	if (pass->options.progress && shared.judged >= PROGRESS_STEP)
		pass->options.progress(0);
	return status;
}

struct verdict *pass_message(const struct criteria *criteria, const struct commit *message,
			     const struct rule_queries *queries, void *queried, struct arena *arena,
			     struct error *err)
{
	struct pass pass = { .criteria = *criteria, .options.keep_all = true };
	struct verdict *verdict = NULL;
	struct judgement judgement;
	struct worker worker;

	worker_init(&worker, criteria);
	worker.judge.queries = queries;
	worker.judge.queried = queried;
	if (judge_commit(&worker.judge, message, NULL, &judgement, err) == 0)
		verdict = record(&pass, &worker, message, &judgement);
	worker_finish(&worker, arena);
	return verdict;
}
