/* Reads the commits that judging passed over, or that came later, for what they declare. */
#include "steps.h"

static void add_branch(struct dco *dco, const char *prefix, const char *branch,
		       struct oid_list *tips)
{
	struct oid tip;

	if (branch &&
	    repo_ref(dco->repo, arena_format(&dco->scratch, "%s/%s", prefix, branch), &tip))
		VEC_PUSH(*tips, tip);
}

static void add_default_tips(struct dco *dco, struct oid_list *tips)
{
	const char *remote = repo_main_remote(dco->repo);
	const char *branch = dco->outcome->selection->receiver.default_branch;
	struct oid head;

	if (repo_ref(dco->repo, "HEAD", &head))
		VEC_PUSH(*tips, head);
	add_branch(dco, "refs/heads", branch, tips);
	if (remote)
		add_branch(dco, arena_format(&dco->scratch, "refs/remotes/%s", remote), branch,
			   tips);
}

struct reading {
	struct dco *dco;
	const struct waiting *waiting;
	bool wants_remediations, wants_records;
	struct worker *workers;
};

struct worker {
	struct arena keep, scratch;
	struct record_reader records;
	char padding[64]; /* So that two workers never share a cache line. */
};

static int visit_commit(void *context, const struct walk_visit *visit, void **result,
			struct error *err)
{
	const struct reading *reading = context;
	struct worker *worker = &reading->workers[visit->worker];
	struct found found = { .id = *visit->id };
	struct commit commit;

	arena_reset(&worker->scratch);
	commit_parse(&commit, &worker->scratch, visit->object->data, visit->header);
	if (reading->wants_remediations)
		found.remediations = declarations_read(&worker->keep, &commit);
	if (reading->wants_records &&
	    records_visit(&worker->records, visit, &commit, &found, err) < 0)
		return -1;
	*result = NULL;
	if (found.remediations || found.records) {
		*result = ARENA_NEW(&worker->keep, struct found);
		*(struct found *)*result = found;
	}
	return 0;
}

/* Adds the commits that declare something. Returns whether the range has any commit, or -1. */
static int read_range(struct reading *reading, const struct range *range,
		      struct found_list *commits)
{
	struct dco *dco = reading->dco;
	struct walk_plan plan = { .visit = visit_commit, .context = reading, .jobs = dco->jobs };
	struct walk walk = { 0 };
	int status;

	reading->workers = memory_zeroed(dco->jobs, sizeof(struct worker));
	for (struct worker *worker = reading->workers; worker < reading->workers + dco->jobs;
	     worker++)
		worker->records = (struct record_reader){ .waiting = reading->waiting,
							  .keep = &worker->keep,
							  .scratch = &worker->scratch };
	status = walk_run(&walk, dco->repo, range, &plan, dco->err);
	for (size_t i = 0; !status && i < walk.commits.n; i++)
		if (walk.commits.at[i]->result)
			VEC_PUSH(*commits, walk.commits.at[i]->result);
	if (!status)
		status = walk.commits.n > 0;
	for (struct worker *worker = reading->workers; worker < reading->workers + dco->jobs;
	     worker++) {
		record_reader_release(&worker->records);
		arena_release(&worker->scratch);
		arena_adopt(&dco->scratch, &worker->keep);
	}
	free(reading->workers);
	walk_release(&walk);
	return status;
}

/* Judging has met the range's remediations, but for those on the side of a --first-parent run. */
static int read_own_range(struct reading *reading, struct found_list *commits)
{
	struct range range = reading->dco->outcome->selection->range;

	reading->wants_remediations = range.first_parent;
	if (!range.first_parent && !reading->wants_records)
		return 0;
	range.first_parent = false;
	return read_range(reading, &range, commits);
}

static int read_beyond(struct reading *reading, const struct later *later,
		       struct found_list *commits)
{
	struct outcome *outcome = reading->dco->outcome;
	struct range range = { .include = later->tips,
			       .exclude = outcome->selection->range.include };
	int status;

	reading->wants_remediations = true;
	status = later->tips.n ? read_range(reading, &range, commits) : 0;
	if (status > 0) {
		outcome->remediations_from.at =
			ARENA_ARRAY(outcome->arena, struct oid, later->tips.n);
		VEC_EACH(tip, later->tips)
			outcome->remediations_from.at[outcome->remediations_from.n++] = *tip;
	}
	/* Not reading them only leaves findings open, so a shallow clone still gets a verdict. */
	if (status < 0 && later->is_default && repo_is_shallow(reading->dco->repo)) {
		VEC_PUSH(outcome->notes,
			 "Remediations after the range were not read, as this clone "
			 "is too shallow. Run 'git fetch --unshallow'.");
		*reading->dco->err = (struct error){ 0 };
		return 0;
	}
	return status < 0 ? error_prefix(reading->dco->err, "after the range: ") : 0;
}

int later_find(struct dco *dco, const struct dco_options *options, struct later *later)
{
	const struct selection *selection = dco->outcome->selection;
	struct oid_list tips = { 0 };
	struct oid tip;
	int status = 0;

	later->is_default =
		!options->from.n && !options->only_from && selection->context == CONTEXT_AUDIT;
	if (later->is_default)
		add_default_tips(dco, &tips);
	for (size_t i = 0; !status && i < options->from.n; i++)
		if ((status = repo_resolve(dco->repo, options->from.at[i], &tip, dco->err)) == 0)
			VEC_PUSH(tips, tip);
	oid_list_unique(&tips);
	VEC_EACH(one, tips)
		if (!oid_list_has(&selection->range.include, one))
			VEC_PUSH(later->tips, *one);
	VEC_RELEASE(tips);
	return status;
}

int later_gather(struct dco *dco, const struct later *later, const struct waiting *waiting,
		 struct declarations *all)
{
	struct reading reading = { .dco = dco, .waiting = waiting };
	struct found_list commits = { 0 };
	struct oid_list tips = { 0 };
	bool takes_remediations = false;
	int status = -1;

	VEC_EACH(signers, *waiting) {
		reading.wants_records |= (*signers)->options->records.n > 0;
		takes_remediations |= (*signers)->options->remediation != REMEDIATION_OFF;
	}
	if (!reading.wants_records && !takes_remediations)
		return 0;
	if (read_beyond(&reading, later, &commits) == 0 &&
	    read_own_range(&reading, &commits) >= 0) {
		VEC_EACH(found, commits)
			declarations_add_list(all, (*found)->remediations, &(*found)->id);
		oid_list_extend(&tips, &dco->outcome->selection->range.include);
		oid_list_extend(&tips, &dco->outcome->remediations_from);
		status = records_add(dco, &commits, &tips, all);
	}
	VEC_RELEASE(tips);
	VEC_RELEASE(commits);
	return status;
}
