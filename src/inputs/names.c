#include "commitgate/inputs/names.h"

/* Where git looks for a name, in order. */
static const char *const prefixes[] = { "", "refs/", "refs/tags/", "refs/heads/", "refs/remotes/" };

/* What comes before a suffix such as "~2". */
static struct span name_in(const char *revision)
{
	return (struct span){ revision, strcspn(revision, "~^:") };
}

static bool is_full_id(const char *revision)
{
	return oid_parse(&(struct oid){ 0 }, name_in(revision));
}

bool name_may_mean(const char *revision, const char *ref)
{
	for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
		struct span rest = span_of(ref);

		if (span_eat(&rest, span_of(prefixes[i])) && span_equal(rest, name_in(revision)))
			return !is_full_id(revision);
	}
	return false;
}

int name_resolve(const struct trust *trust, struct repo *repo, const char *revision,
		 struct oid *commit, struct error *err)
{
	struct arena arena = { 0 };
	int status = repo_resolve(repo, revision, commit, err);

	VEC_EACH(ref, trust->refs)
		if (status < 0 && !oid_is_zero(&ref->tip) && name_may_mean(revision, ref->name))
			status = repo_resolve(repo,
					      arena_format(&arena, "%s%s", oid_hex(&ref->tip).text,
							   span_end(name_in(revision))),
					      commit, err);
	arena_release(&arena);
	return status;
}

int name_may_excuse(const struct trust *trust, struct repo *repo, const struct range *range,
		    const char *revision, const struct oid *commit, struct error *err)
{
	struct oid trusted = trust->revision;

	/* A first push writes the policy itself, and so could as well have given the id. */
	if (!trust->is_gate || oid_is_zero(&trusted) || is_full_id(revision))
		return 1;
	/* Most ranges hold nothing that the trusted side has, which spares a long walk. */
	if (oid_list_has(&range->exclude, &trusted))
		return 0;
	return range_reaches(repo, &(struct oid_list){ .at = &trusted, .n = 1 }, commit, err);
}

int name_require_one_meaning(struct repo *repo, const char *revision, struct error *err)
{
	struct span name = name_in(revision);
	struct arena arena = { 0 };
	const char *first = NULL;
	struct oid meaning, other;
	int status = 0;

	for (size_t i = 1; !status && i < COUNT_OF(prefixes) && !is_full_id(revision); i++) {
		const char *ref = arena_format(&arena, "%s%.*s", prefixes[i], SPAN_ARG(name));

		if (!repo_ref(repo, ref, &other))
			continue;
		if (!first) {
			first = ref;
			meaning = other;
		} else if (!oid_equal(&meaning, &other)) {
			error_set(err, "unknown-revision", "'%s' could mean %s or %s", revision,
				  first, ref);
			status = error_hint(err, "Give --policy-ref the full name of the ref.");
		}
	}
	arena_release(&arena);
	return status;
}

int name_require_kept(const struct trust *trust, struct repo *repo, const char *revision,
		      struct error *err)
{
	struct error ignored;
	struct oid unused;

	VEC_EACH(ref, trust->refs) {
		if (!name_may_mean(revision, ref->name) ||
		    repo_resolve(repo, revision, &unused, &ignored) < 0)
			continue;
		error_set(err, "invalid-policy", "the gate relies on '%s', and this push %s %s",
			  revision,
			  oid_is_zero(&ref->tip) ? "removes" : "makes that name also mean",
			  ref->name);
		return error_hint(err, "Leave that ref out of the push.");
	}
	return 0;
}
