#include "commitgate/rules/rules.h"
#include "steps.h"

struct search {
	struct outcome *outcome;
	struct repo *repo;
	struct court court;
	struct map heads;  /* From a request's number to its ref. */
	struct map landed; /* The commits of the audit, which are not sources. */
	const struct setting *signoff;
};

/* refs/pull/7/head and refs/merge-requests/7/head, also under a remote, and refs/remotes/X/pr/7. */
static struct span request_number(const char *ref)
{
	static const char *const kinds[] = { "pull", "merge-requests", "pr", NULL };
	struct span rest = span_of(ref), part, number;

	while (span_next(&rest, '/', &part))
		if (span_index(part, kinds) >= 0 && (number = span_while(rest, ascii_is_digit)).n &&
		    (number.n == rest.n || span_equal(span_skip(rest, number.n), SPAN("/head"))))
			return number;
	return NO_SPAN;
}

static bool is_unsigned(const struct verdict *verdict)
{
	for (const struct finding *finding = verdict_findings(verdict); finding;
	     finding = finding->next)
		if (finding->rule == &rule_signoff && finding->state == FINDING_OPEN &&
		    strcmp(finding->code, "unmatched") != 0)
			return true;
	return false;
}

static void conclude(struct search *search, struct verdict *squash,
		     const struct verdict *oldest_unsigned)
{
	struct outcome *outcome = search->outcome;
	struct sources *sources = squash->detail->sources;
	size_t count = sources->unsigned_commits.n;
	struct finding *finding;

	sources->signed_at_source = is_unsigned(squash) && sources->count && !count;
	outcome->sources.signed_at_source += sources->signed_at_source;
	if (!oldest_unsigned || is_unsigned(squash))
		return;
	outcome->sources.hiding_unsigned++;
	finding = finding_new(
		outcome->arena, search->signoff->name, "unsigned-source",
		arena_format(
			outcome->arena,
			"the squash is signed, but hides %zu unsigned commit%s of %s, %s %s by %s",
			count, plural(count), sources->ref,
			count > 1 ? "the first being" : "namely",
			oid_short(&oldest_unsigned->id).text,
			identity_format(outcome->arena, oldest_unsigned->author->written)),
		"Get the agreement of those commits' authors, and record it in a waiver.");
	finding->rule = &rule_signoff;
	finding->severity = (enum severity)search->signoff->common.severity;
	finding->line = finding->column = 1;
	findings_append(&squash->detail->findings, finding);
}

static void weigh_sources(struct search *search, struct verdict *squash, const struct walk *walk,
			  struct arena *scratch)
{
	struct sources *sources = squash->detail->sources;
	const struct verdict *oldest_unsigned = NULL;
	struct verdicts verdicts = { 0 };

	/* A backported squash has its own request's base among its sources, already landed. */
	VEC_EACH(node, walk->commits) {
		struct verdict *verdict = (*node)->result;

		if (verdict->kind != KIND_SQUASH && verdict->kind != KIND_MERGE &&
		    !map_find(&search->landed, oid_bytes(&verdict->id)))
			VEC_PUSH(verdicts, verdict);
	}
	remedies_apply(&verdicts, scratch);
	sources->count = verdicts.n;
	sources->unsigned_commits.at = ARENA_ARRAY(search->outcome->arena, struct oid, verdicts.n);
	VEC_EACH(verdict, verdicts) {
		if (is_unsigned(*verdict)) {
			sources->unsigned_commits.at[sources->unsigned_commits.n++] =
				(*verdict)->id;
			oldest_unsigned = *verdict;
		}
	}
	conclude(search, squash, oldest_unsigned);
	VEC_RELEASE(verdicts);
}

/* An override may have turned the rule off for this squash. Returns 1 if not, or -1 on error. */
static int needs_signoff(const struct search *search, struct verdict *squash, struct error *err)
{
	struct range range = { .include = { .at = &squash->id, .n = 1 }, .tips_only = true };
	struct pass pass = { .court = search->court };
	struct arena scratch = { 0 };
	int status = pass_run(&pass, search->repo, &range, &scratch, err);

	if (!status)
		status = !((const struct verdict *)pass.walk.commits.at[0]->result)->reason;
	walk_release(&pass.walk);
	arena_release(&scratch);
	return status;
}

static int look_behind(struct search *search, struct verdict *squash, struct ref *head,
		       struct error *err)
{
	struct range range = { .include = { .at = &head->commit, .n = 1 } };
	struct pass pass = { .court = search->court };
	struct arena scratch = { 0 };
	int status = repo_parents(search->repo, &squash->id, &range.exclude, err);

	/* The `before` conditions were worked out for landed commits, not for these. */
	pass.court.eras = NULL;
	squash->detail->sources = ARENA_NEW(search->outcome->arena, struct sources);
	squash->detail->sources->ref = arena_copy(search->outcome->arena, span_of(head->name)).p;
	if (!status)
		status = pass_run(&pass, search->repo, &range, &scratch, err);
	if (!status)
		weigh_sources(search, squash, &pass.walk, &scratch);
	walk_release(&pass.walk);
	arena_release(&scratch);
	VEC_RELEASE(range.exclude);
	return status < 0 ? error_prefix(err, "behind squash %s: ", oid_short(&squash->id).text)
			  : 0;
}

static int look_behind_all(struct search *search, struct error *err)
{
	struct outcome *outcome = search->outcome;
	size_t missing;

	VEC_EACH(verdict, outcome->verdicts)
		map_put(&search->landed, oid_bytes(&(*verdict)->id));
	VEC_EACH(verdict, outcome->verdicts) {
		struct span request = (*verdict)->detail ? (*verdict)->detail->request : NO_SPAN;
		struct ref *head = request.n ? map_get(&search->heads, request) : NULL;

		int needed = head ? needs_signoff(search, *verdict, err) : 0;

		outcome->sources.squashes += request.n > 0;
		outcome->sources.without_ref += request.n && !head;
		if (needed < 0 || (needed && look_behind(search, *verdict, head, err) < 0))
			return -1;
	}
	if ((missing = outcome->sources.without_ref))
		VEC_PUSH(outcome->advice,
			 (struct advice){
				 .text = arena_format(outcome->arena,
						      "%zu of %zu squashes had no ref, so what is "
						      "behind them was not judged. Fetch the refs:",
						      missing, outcome->sources.squashes),
				 .command = "git fetch origin '+refs/pull/*/head:refs/pull/*/head' "
					    "'+refs/merge-requests/*/head:refs/merge-requests/*/"
					    "head'" });
	return 0;
}

int sources_judge(struct outcome *outcome, struct repo *repo, const struct court *court,
		  struct error *err)
{
	struct search search = { .outcome = outcome,
				 .repo = repo,
				 .court = *court,
				 .heads = { .arena = outcome->arena },
				 .landed = { .arena = outcome->arena } };
	struct ref_list refs = { 0 };
	int status;

	search.signoff = policy_signoff(court->policy);
	if (!search.signoff) {
		error_set(err, "usage",
			  "--sources looks for sign-offs, which this policy does not require");
		return error_hint(err, "Add '--policy dco', or 'dco' to the policy's 'extends'.");
	}
	/* Work in progress and fixups are what a squash is there to hide. */
	search.court.only = search.signoff;
	outcome->sources.wanted = true;
	status = repo_refs(repo, "refs/*[0-9]*", &refs, err);
	VEC_EACH(ref, refs)
		if (request_number(ref->name).n &&
		    !span_starts(span_of(ref->name), SPAN("refs/heads/")))
			map_put(&search.heads, request_number(ref->name))->value = ref;
	if (!status)
		status = look_behind_all(&search, err);
	VEC_RELEASE(refs);
	return status;
}
