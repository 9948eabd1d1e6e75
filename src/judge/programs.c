/*
 * Which commits each program gets. The judge decides that as for any rule, in two rounds: in the
 * first the rule's question is sent, and in the second it gets the answer.
 */
#include "program_run.h"
#include "stored.h"

struct pending_walk {
	struct criteria criteria;
	struct oid_list commits;
};

struct asker {
	struct arena arena;
	struct arena *keep; /* Outlives the findings. */
	const struct repo *repo;
	size_t commits;	    /* At most this many are asked about. */
	struct map runs;    /* By the address of the program's file in the policy. */
	struct map faulted; /* The ids for which some program has findings. */
	bool has_answers;

	struct judge *judge;
	struct span id; /* Of the commit that is being judged. */
};

static void asker_init(struct asker *asker, const struct repo *repo, size_t commits,
		       struct arena *keep)
{
	*asker = (struct asker){ .keep = keep, .repo = repo, .commits = commits };
	asker->runs.arena = asker->faulted.arena = &asker->arena;
}

static int ask(void *self, const struct program_question *question, struct program_answer *answer,
	       struct error *err)
{
	struct asker *asker = self;
	uintptr_t file = (uintptr_t)question->program->run.at;
	struct map_entry *run =
		map_put(&asker->runs, (struct span){ (const char *)&file, sizeof(file) });

	if (asker->has_answers) {
		*answer = program_answer_for(run->value, asker->id);
		return 0;
	}
	if (!run->value)
		run->value = program_start(question->program, asker->commits, asker->repo,
					   &asker->arena, err);
	if (!run->value)
		return -1;
	return program_send(run->value, question, asker->id, &asker->judge->scratch, err);
}

static int collect_answers(struct asker *asker, struct error *err)
{
	asker->has_answers = true;
	VEC_EACH(run, asker->runs)
		if (program_finish(run->value, &asker->faulted, asker->keep, err) < 0)
			return -1;
	return 0;
}

/* A commit that goes to several branches may be judged by one program for each. */
static bool is_repeat(const struct finding *finding, const struct finding *earlier)
{
	for (; earlier; earlier = earlier->next)
		if (!strcmp(earlier->name, finding->name) && earlier->severity == finding->severity)
			return true;
	return false;
}

static void add_findings(struct finding **list, struct finding *found)
{
	struct finding *added = NULL;

	for (struct finding *next; found; found = next) {
		next = found->next;
		found->next = NULL;
		/* A finding without a rule is about the commit object, and was made before. */
		if (found->rule && !is_repeat(found, *list))
			findings_append(&added, found);
	}
	findings_append(list, added);
}

/* Runs the policy's program rules, and no others. `findings` is NULL in the first round. */
static int run_programs(struct asker *asker, struct judge *judge, const struct commit *commit,
			const struct oid *id, struct finding **findings, struct error *err)
{
	const struct criteria *criteria = judge->criteria;
	const struct rule_queries *queries = judge->queries;
	struct criteria only_program = *criteria;
	struct rule_queries asking = *queries;
	struct judgement judgement;
	int status = 0;

	asking.ask = ask;
	asking.asker = asker;
	asker->judge = judge;
	judge->criteria = &only_program;
	judge->queries = &asking;
	for (size_t i = 0; !status && i < criteria->policy->programs.n; i++) {
		only_program.only = criteria->policy->programs.at[i];
		status = judge_commit(judge, commit, id, &judgement, err);
		if (!status && findings)
			add_findings(findings, judgement.findings);
	}
	judge->criteria = criteria;
	judge->queries = queries;
	return status;
}

int programs_judge_message(struct judge *judge, const struct commit *message,
			   struct finding **findings, struct error *err)
{
	struct asker asker;
	bool ok;

	asker_init(&asker, NULL, 1, &judge->keep);
	ok = run_programs(&asker, judge, message, NULL, NULL, err) == 0 &&
	     collect_answers(&asker, err) == 0 &&
	     run_programs(&asker, judge, message, NULL, findings, err) == 0;
	arena_release(&asker.arena);
	return ok ? 0 : -1;
}

/* One round over the commits of a range. */
struct round {
	struct asker *asker;
	struct reader *reader;
	const struct map *drafts;
	struct stored stored;
};

static int judge_stored(struct round *round, struct judge *judge, const struct oid *id,
			struct finding **findings, struct error *err)
{
	const struct commit *draft = round->drafts ? map_get(round->drafts, oid_bytes(id)) : NULL;
	struct commit_header header;
	struct object object;
	const struct walk_visit visit = {
		.reader = round->reader, .id = id, .object = &object, .header = &header
	};
	struct commit commit;
	int status = 0;

	if (reader_require_commit(round->reader, id, &object, &header, err) < 0)
		return -1;
	arena_reset(&judge->scratch);
	stored_begin(&round->stored, &visit, &judge->scratch);
	commit_parse(&commit, &judge->scratch, object.data, &header);
	if (object.size <= COMMIT_SIZE_LIMIT)
		status = run_programs(round->asker, judge, draft ? draft : &commit, id, findings,
				      err);
	object_release(&object);
	return status;
}

static int judge_walk(struct round *round, const struct pending_walk *walk, struct error *err)
{
	struct judge judge = { .criteria = &walk->criteria,
			       .queries = &stored_queries,
			       .queried = &round->stored };
	struct asker *asker = round->asker;
	int status = 0;

	for (size_t i = 0; !status && i < walk->commits.n; i++) {
		struct oid_text id = oid_hex(&walk->commits.at[i]);
		struct verdict *verdict = map_get(&asker->faulted, span_of(id.text));

		asker->id = span_of(id.text);
		if (verdict || !asker->has_answers)
			status = judge_stored(round, &judge, &walk->commits.at[i],
					      verdict ? &verdict->detail->findings : NULL, err);
	}
	asker->id = NO_SPAN;
	asker->judge = NULL;
	judge_finish(&judge, asker->keep);
	return status;
}

static int judge_walks(struct round *round, const struct pending_walks *walks, struct error *err)
{
	VEC_EACH(walk, *walks)
		if (judge_walk(round, walk, err) < 0)
			return -1;
	return 0;
}

static void find_verdicts(struct map *faulted, const struct verdicts *verdicts)
{
	for (size_t i = 0; faulted->n && i < verdicts->n; i++) {
		struct map_entry *entry =
			map_find(faulted, span_of(oid_hex(&verdicts->at[i]->id).text));

		if (entry)
			entry->value = verdicts->at[i];
	}
}

int programs_judge(const struct pending_walks *walks, struct outcome *outcome, struct repo *repo,
		   const struct map *drafts, struct error *err)
{
	struct asker asker;
	struct round round = { .asker = &asker, .reader = repo_reader(repo), .drafts = drafts };
	struct merge_graph *graph = merge_graph_new();
	int status;

	stored_init(&round.stored, graph);
	asker_init(&asker, repo, outcome->verdicts.n, outcome->arena);
	status = judge_walks(&round, walks, err);
	if (!status)
		status = collect_answers(&asker, err);
	find_verdicts(&asker.faulted, &outcome->verdicts);
	if (!status && asker.faulted.n)
		status = judge_walks(&round, walks, err);
	stored_release(&round.stored);
	merge_graph_free(graph);
	arena_release(&asker.arena);
	return status;
}

void programs_defer(struct pending_walks *walks, const struct pass *pass)
{
	struct pending_walk walk = { .criteria = pass->criteria };

	if (!pass->criteria.policy->programs.n || pass->criteria.only)
		return;
	VEC_EACH(node, pass->walk.commits)
		VEC_PUSH(walk.commits, (*node)->id);
	VEC_PUSH(*walks, walk);
}

void programs_release(struct pending_walks *walks)
{
	VEC_EACH(walk, *walks)
		VEC_RELEASE(walk->commits);
	VEC_RELEASE(*walks);
}
