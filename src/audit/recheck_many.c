/* Verifying a report of several repositories. Each is compared on the thread that audited it. */
#include "commitgate/audit/many.h"
#include "commitgate/base/file.h"
#include "recheck.h"

/* One repository's report. Only the thread that audits the repository changes it. */
struct reported {
	struct span text;
	const char *path;
	struct outline outline; /* While it is being audited. */
	struct verification result;
};

struct product {
	struct recheck *recheck;
	struct many many;
	VEC(struct reported) parts;
	struct map by_place; /* From a place in the list and a path, to an index in `parts`. */
};

static struct span place_key(struct arena *arena, size_t listed, const char *path)
{
	return span_of(arena_format(arena, "%zu %s", listed, path));
}

static struct reported *part_at(const struct product *product, size_t listed, const char *path,
				struct arena *scratch)
{
	const struct map_entry *entry =
		map_find(&product->by_place, place_key(scratch, listed, path));

	return entry ? &product->parts.at[entry->count] : NULL;
}

/* Submodules are found again from their pins, which shows that the report leaves none out. */
static int prepare_part(void *context, size_t listed, struct run *run, struct run_options *options,
			struct error *err)
{
	const struct product *product = context;
	struct reported *part = part_at(product, listed, options->path, &run->arena);
	struct outline *report = part ? &part->outline : NULL;

	if (!part)
		return 0;
	if (outline_parse(report, part->text, &run->arena, err) < 0 ||
	    replay_base_policy(report->fields, replay_top(run), options, &run->arena, err) < 0)
		return -1;
	if (!strcmp(options->path, product->many.list.at[listed].path) &&
	    replay_range(report->fields, run, options, &part->result, err) < 0)
		return -1;
	return replay_judging(report, run, options, &part->result, err);
}

static void compare_part(void *context, size_t listed, struct run *run)
{
	const struct product *product = context;
	struct reported *part = part_at(product, listed, run->options->path, &run->arena);

	if (part && part->outline.fields)
		reports_compare(&part->result, &part->outline, &run->outcome,
				&product->recheck->listing);
}

static int add_part(struct product *product, struct span text, struct arena *scratch)
{
	struct recheck *recheck = product->recheck;
	struct listed_repositories *list = &product->many.list;
	bool has_list = json_at(recheck->report.fields, "options.repos") != NULL;
	struct outline part;
	const char *path;

	if (outline_parse(&part, text, scratch, recheck->err) < 0)
		return -1;
	if (!(path = text_at(part.fields, "repository.path")) || part.text[LONG_REPOSITORIES].p)
		return report_is_malformed(recheck->err, "repositories");
	path = arena_copy(&recheck->run.arena, span_of(path)).p;
	if (!list->n || (has_list && !says(part.fields, "range.chosen_by", CHOSEN_BY_PIN)))
		VEC_PUSH(*list, (struct listed_repository){ .path = path,
							    .directory = has_list ? path : NULL });
	map_put(&product->by_place, place_key(scratch, list->n - 1, path))->count =
		product->parts.n;
	VEC_PUSH(product->parts, (struct reported){ .text = text, .path = path });
	return 0;
}

static int list_parts(struct product *product)
{
	struct outline_items items = { .rest = product->recheck->report.text[LONG_REPOSITORIES] };
	struct arena scratch = { 0 };
	int status = 0;

	for (; !status && outline_next(&items); arena_reset(&scratch))
		status = add_part(product, items.item, &scratch);
	arena_release(&scratch);
	if (!status && (items.is_malformed || !product->parts.n))
		return report_is_malformed(product->recheck->err, "repositories");
	return status;
}

/* Whether the report has the repository at this place of the list, with those revisions. */
static bool is_reported(const struct product *product, size_t index,
			const struct listed_repository *listed)
{
	struct arena scratch = { 0 };
	const struct reported *part = part_at(product, index, listed->path, &scratch);
	struct buf typed = { 0 };
	struct outline report;
	struct error ignored;
	bool is_same = part && outline_parse(&report, part->text, &scratch, &ignored) == 0;

	for (size_t i = 0; i < listed->revision_count; i++)
		buf_join(&typed, " ", span_of(listed->revisions[i]));
	buf_puts(&typed, typed.n ? "" : "HEAD");
	if (is_same) {
		struct span range = span_of(text_at(report.fields, "range.description"));

		is_same = says(report.fields, "range.chosen_by", "since-tag")
				  ? span_ends(range, buf_span(&typed))
				  : span_equal(range, buf_span(&typed));
	}
	buf_release(&typed);
	arena_release(&scratch);
	return is_same;
}

/* The audit's own list shows that no repository was left out. The user's says where they are. */
static int check_list(struct product *product, const char *given)
{
	struct recheck *recheck = product->recheck;
	const char *name = text_at(recheck->report.fields, "options.repos");
	bool is_here = name && !given && os_kind_followed(name) == FILE_REGULAR;
	struct listed_repositories *reported = &product->many.list, list = { 0 };
	int status = 0;

	if (is_here || given)
		status = list_load(&list, given ? given : name, &recheck->run, recheck->err);
	if (!status && given && list.n != reported->n)
		status = error_set(recheck->err, "usage",
				   "%s has %zu repositories, and the report %zu", given, list.n,
				   reported->n);
	for (size_t i = 0; !status && i < list.n; i++) {
		if (given)
			reported->at[i].directory = list.at[i].directory;
		else if (!is_reported(product, i, &list.at[i]))
			verification_differs(recheck->result,
					     "%s: the report does not have it as %s lists it",
					     list.at[i].path, name);
	}
	if (!is_here && name) {
		recheck->run.inputs.used.n = 0;
		json_array_clear(json_at(recheck->report.fields, "inputs"));
		lines_add(&recheck->result->caveats,
			  "The list %.*s was not read, so nothing shows that the report has all of "
			  "its repositories.",
			  BRIEF(span_of(name)));
	}
	VEC_RELEASE(list);
	return status;
}

/* With a list, files are named from the current directory; else from the superproject's top. */
static int choose_shared_inputs(const struct product *product)
{
	struct recheck *recheck = product->recheck;
	struct run *run = &recheck->run;
	struct outline first;

	if (json_at(recheck->report.fields, "options.repos"))
		return replay_inputs(recheck->report.fields, NULL, &recheck->options, &run->arena,
				     recheck->err);
	if (run_open_repo(run, recheck->err) < 0 ||
	    outline_parse(&first, product->parts.at[0].text, &run->arena, recheck->err) < 0)
		return -1;
	return replay_inputs(first.fields, replay_top(run), &recheck->options, &run->arena,
			     recheck->err);
}

/* The two lists are in the same order, but either may lack a submodule. */
static int gather_parts(struct product *product)
{
	struct recheck *recheck = product->recheck;
	const struct outcome *outcome = &recheck->run.outcome;
	size_t next = 0;

	if (!outcome->parts) {
		*recheck->err = outcome->error;
		return -1;
	}
	VEC_EACH(entry, *outcome->parts) {
		const struct part *part = *entry;
		const char *path = part->repository.path;

		if (part->result == RESULT_ERROR && !error_is_difference(part->error_code)) {
			error_set(recheck->err, part->error_code, "%s: %s", path, part->error);
			return error_hint(recheck->err, "%s", part->hint);
		}
		if (next < product->parts.n && !strcmp(product->parts.at[next].path, path))
			verification_adopt(recheck->result, &product->parts.at[next++].result,
					   path);
		else
			verification_differs(recheck->result, "%s: the report leaves it out", path);
	}
	for (; next < product->parts.n; next++)
		verification_differs(recheck->result,
				     "%.*s: the report has it, but it is not part of this audit",
				     BRIEF(span_of(product->parts.at[next].path)));
	return 0;
}

int recheck_many(struct recheck *recheck, const char *list)
{
	struct product product = {
		.recheck = recheck,
		.many = { .submodules = json_is_true(
				  json_at(recheck->report.fields, "options.recurse_submodules")),
			  .prepare = prepare_part,
			  .inspect = compare_part,
			  .context = &product },
		.by_place.arena = &recheck->run.arena,
	};
	int status = -1;

	if (list_parts(&product) == 0 && check_list(&product, list) == 0 &&
	    choose_shared_inputs(&product) == 0) {
		many_audit(&product.many, &recheck->run, NULL);
		status = gather_parts(&product);
	}
	VEC_EACH(part, product.parts)
		verification_release(&part->result);
	VEC_RELEASE(product.parts);
	VEC_RELEASE(product.many.list);
	return status;
}
