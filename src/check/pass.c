#include <stdatomic.h>

#include "commitgate/base/file.h"
#include "commitgate/commit/title.h"
#include "host.h"
#include "steps.h"

enum {
	MOST_TAG_BYTES = 256
};

/* One worker's state, padded so that two never share a cache line. */
struct seat {
	struct judge judge;
	struct stored stored;
	struct map people, tag_lists;
	struct buf key;
	char padding[64];
};

struct sitting {
	const struct pass *pass;
	struct seat *seats;
	atomic_size_t judged;
};

static struct person *person_for(struct seat *seat, struct identity who)
{
	struct arena *keep = &seat->judge.keep;
	struct map_entry *entry;
	struct person *person;

	who = (struct identity){ utf8_take(who.name, LONGEST_TITLE),
				 utf8_take(who.email, LONGEST_TITLE) };
	seat->key.n = 0;
	buf_add(&seat->key, who.name);
	buf_putc(&seat->key, '\n');
	buf_add(&seat->key, who.email);
	entry = map_put(&seat->people, buf_span(&seat->key));
	if (entry->value)
		return entry->value;
	entry->value = person = ARENA_NEW(keep, struct person);
	person->written = (struct identity){ span_take(entry->key, who.name.n),
					     span_skip(entry->key, who.name.n + 1) };
	person->mapped =
		mailmap_resolve(seat->judge.court->mailmap, &seat->judge.scratch, person->written);
	return person;
}

/* Many titles have the same tags, and share one copy of the list. */
static const char *tags_of(struct seat *seat, const struct commit *commit)
{
	struct tag_reader reader = { .rest = commit->subject };
	struct span tag;

	seat->key.n = 0;
	while (tags_next(&reader, &tag) && seat->key.n + tag.n < MOST_TAG_BYTES) {
		buf_add(&seat->key, utf8_fold(&seat->judge.scratch, tag));
		buf_repeat(&seat->key, '\n', tag.n > 0);
	}
	return seat->key.n ? map_put(&seat->tag_lists, buf_span(&seat->key))->key.p : NULL;
}

static struct span keep_title(struct arena *keep, struct span title)
{
	title = span_trim(title);
	return title.n <= LONGEST_TITLE
		       ? arena_copy(keep, title)
		       : span_of(arena_format(keep, "%.*s…",
					      SPAN_ARG(utf8_take(title, LONGEST_TITLE))));
}

static struct verdict *record(const struct pass *pass, struct seat *seat,
			      const struct commit *commit, const struct judgement *judgement)
{
	struct arena *keep = &seat->judge.keep;
	struct verdict *verdict = ARENA_NEW(keep, struct verdict);
	struct span request = pass->keep_requests ? commit_squashed_request(commit) : NO_SPAN;

	*verdict = (struct verdict){
		.kind = (uint8_t)commit->kind,
		.status = judgement->exemption ? STATUS_EXEMPT : STATUS_PASSED,
		.is_fixup = commit->is_fixup,
		.time = commit->time,
		.author = person_for(seat, commit->author),
		.tags = pass->court.context == CONTEXT_AUDIT ? tags_of(seat, commit) : NULL,
		.reason = judgement->exemption,
	};
	if (pass->keep_all || request.n || judgement->findings || judgement->offers) {
		verdict->detail = ARENA_NEW(keep, struct detail);
		*verdict->detail = (struct detail){
			.title = keep_title(keep, commit->title),
			.request = request.n ? arena_copy(keep, request) : NO_SPAN,
			.findings = judgement->findings,
			.offers = judgement->offers,
		};
	}
	return verdict;
}

static struct finding *too_large(struct arena *keep, size_t size)
{
	struct finding *finding = finding_new(
		keep, COMMIT_OBJECT_RULE, "too-large",
		arena_format(keep,
			     "the commit has %zu bytes, past the limit of %d MiB, so no rule has "
			     "read it",
			     size, COMMIT_SIZE_LIMIT / MEBIBYTE),
		"Shorten the message, or waive '" COMMIT_OBJECT_RULE "' for this commit.");

	finding->line = finding->column = 1;
	return finding;
}

static int visit_commit(void *context, const struct walk_visit *visit, void **result,
			struct error *err)
{
	struct sitting *sitting = context;
	const struct pass *pass = sitting->pass;
	struct seat *seat = &sitting->seats[visit->worker];
	struct judgement judgement = { 0 };
	struct verdict *verdict;
	struct commit commit;
	size_t count;

	arena_reset(&seat->judge.scratch);
	stored_begin(&seat->stored, visit, &seat->judge.scratch);
	commit_parse(&commit, &seat->judge.scratch, visit->object->data, visit->header);
	if (visit->object->size > COMMIT_SIZE_LIMIT)
		judgement.findings = too_large(&seat->judge.keep, visit->object->size);
	else if (!pass->skip_rules &&
		 judge_commit(&seat->judge, &commit, visit->id, &judgement, err) < 0)
		return error_prefix(err, "cannot judge commit %s: ", oid_short(visit->id).text);
	*result = verdict = record(pass, seat, &commit, &judgement);
	verdict->id = *visit->id;
	if (pass->progress && (count = ++sitting->judged) % PROGRESS_STEP == 0)
		pass->progress(count);
	return 0;
}

static void seat_init(struct seat *seat, const struct court *court)
{
	*seat = (struct seat){
		.judge = { .court = court, .host = &stored_host, .host_self = &seat->stored }
	};
	seat->people.arena = seat->tag_lists.arena = &seat->judge.keep;
}

static void seat_finish(struct seat *seat, struct arena *owner)
{
	judge_finish(&seat->judge, owner);
	stored_release(&seat->stored);
	buf_release(&seat->key);
}

int pass_run(struct pass *pass, struct repo *repo, const struct range *range, struct arena *arena,
	     struct error *err)
{
	unsigned jobs = pass->jobs ? pass->jobs : 1;
	struct sitting sitting = { .pass = pass,
				   .seats = memory_zeroed(jobs, sizeof(struct seat)) };
	struct walk_plan plan = { .visit = visit_commit, .context = &sitting, .jobs = jobs };
	int status;

	for (unsigned i = 0; i < jobs; i++)
		seat_init(&sitting.seats[i], &pass->court);
	status = walk_run(&pass->walk, repo, range, &plan, err);
	for (unsigned i = 0; i < jobs; i++)
		seat_finish(&sitting.seats[i], arena);
	free(sitting.seats);
	return status;
}

struct verdict *pass_message(const struct court *court, const struct commit *message,
			     const struct rule_host *host, void *host_self, struct arena *arena,
			     struct error *err)
{
	struct pass pass = { .court = *court, .keep_all = true };
	struct verdict *verdict = NULL;
	struct judgement judgement;
	struct seat seat;

	seat_init(&seat, court);
	seat.judge.host = host;
	seat.judge.host_self = host_self;
	if (judge_commit(&seat.judge, message, NULL, &judgement, err) == 0)
		verdict = record(&pass, &seat, message, &judgement);
	seat_finish(&seat, arena);
	return verdict;
}
