/* What a report says about itself: what was judged, and by what. */
#include "commitgate/base/date.h"
#include "formats.h"

static void add_ids(struct buf *out, const char *mark, const struct oid_list *ids)
{
	enum {
		MOST_SHOWN = 3
	};

	for (size_t i = 0; i < ids->n && i < MOST_SHOWN; i++)
		buf_format(out, "%s%s%s", out->n ? " " : "", mark, oid_short(&ids->at[i]).text);
	if (ids->n > MOST_SHOWN)
		buf_format(out, " and %zu more", ids->n - MOST_SHOWN);
}

static const char *say_range(struct writer *writer)
{
	const struct selection *selection = writer->outcome->selection;
	const struct range *range = &selection->range;
	struct buf ids = { 0 };
	char date[DATE_SIZE];

	add_ids(&ids, "", &range->include);
	add_ids(&ids, "^", &range->exclude);
	buf_puts(&ids, range->first_parent ? ", first parents only" : "");
	date_format(range->since, date);
	if (range->since)
		buf_format(&ids, ", since %s", date);
	buf_puts(&ids, ids.n ? "; " : "");
	return arena_format(&writer->scratch, "%s (%schosen by %s)", selection->description,
			    buf_finish(&ids, &writer->scratch).p, selection->chosen_by);
}

static const char *say_policy(struct writer *writer)
{
	const struct inputs *inputs = writer->outcome->inputs;
	struct buf out = { 0 };

	VEC_EACH(source, inputs->policy.names)
		buf_join(&out, ", ", span_of(*source));
	if (inputs->files.at_revision)
		buf_format(&out, " at %s", oid_short(&inputs->files.revision).text);
	buf_puts(&out, writer->outcome->strict ? ", strict" : "");
	return buf_finish(&out, &writer->scratch).p;
}

static const char *say_repository(struct writer *writer)
{
	const struct repository *repository = &writer->outcome->repository;
	struct buf out = { 0 };

	buf_add(&out, span_of(repository->url ? repository->url : repository->name));
	if (repository->branch)
		buf_format(&out, ", branch %s", repository->branch);
	if (repository->path)
		buf_join(&out, ", at ", span_of(repository->path));
	return buf_finish(&out, &writer->scratch).p;
}

static const char *say_squashes(struct writer *writer)
{
	const struct outcome *outcome = writer->outcome;

	return arena_format(&writer->scratch,
			    "squashes: %zu; with no ref: %zu; with an unrelated ref: %zu; with a "
			    "merge that could not be judged: %zu; hiding unsigned commits: %zu; "
			    "signed only at source: %zu",
			    outcome->sources.squashes, outcome->sources.without_ref,
			    outcome->sources.unrelated, outcome->sources.with_unjudged_merge,
			    outcome->sources.hiding_unsigned, outcome->sources.signed_at_source);
}

static const char *say_later(struct writer *writer)
{
	struct buf ids = { 0 };

	add_ids(&ids, "", &writer->outcome->remediations_from);
	return arena_format(&writer->scratch, "also read from the history of %s",
			    buf_finish(&ids, &writer->scratch).p);
}

const struct fact *say_facts(struct writer *writer)
{
	enum {
		MOST_FIXED = 10
	};
	const struct outcome *outcome = writer->outcome;
	const struct inputs *inputs = outcome->inputs;
	struct fact *facts = ARENA_ARRAY(&writer->scratch, struct fact,
					 MOST_FIXED + inputs->used.n + outcome->notes.n),
		    *next = facts;

	if (!outcome->parts && (outcome->repository.name || outcome->repository.path))
		*next++ = (struct fact){ "repository", say_repository(writer), true };
	if (outcome->selection->chosen_by && outcome->selection->description)
		*next++ = (struct fact){ "range", say_range(writer), false };
	if (outcome->ancestry == BASE_IS_ANCESTOR)
		*next++ = (struct fact){ "base", "an ancestor of the tip", false };
	if (outcome->ancestry == BASE_IS_NOT_ANCESTOR)
		*next++ = (struct fact){ "base",
					 "not an ancestor of the tip, so the range may hold "
					 "changes that the base has as other commits",
					 false };
	if (outcome->request.author)
		*next++ = (struct fact){ "only by", outcome->request.author, false };
	if (inputs->digest) {
		*next++ = (struct fact){ "policy", say_policy(writer), false };
		*next++ = (struct fact){ "digest", inputs->digest, true };
	}
	VEC_EACH(input, inputs->used)
		*next++ = (struct fact){
			"input",
			arena_format(&writer->scratch, "%s (%s, SHA-256 %s)", input->name,
				     input->is_committed ? "committed" : "NOT committed",
				     input->sha256),
			true
		};
	if (outcome->remediations_from.n)
		*next++ = (struct fact){ "remediations", say_later(writer), false };
	if (outcome->sources.wanted)
		*next++ = (struct fact){ "sources", say_squashes(writer), false };
	VEC_EACH(note, outcome->notes)
		*next++ = (struct fact){ "note", *note, false };
	return facts;
}
