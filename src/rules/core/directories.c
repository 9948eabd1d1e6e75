#include "commitgate/rules/directories.h"

#include "commitgate/rules/engine.h"

struct search {
	struct rule_run *run;
	struct item *glob;
	struct map found; /* The names, in the order that they were met. */
	bool is_known;
};

static struct span without_outer_slashes(struct span glob)
{
	span_eat(&glob, SPAN("/"));
	span_eat_end(&glob, SPAN("/"));
	return glob;
}

const char *directory_globs_validate(const struct items *globs)
{
	VEC_EACH(glob, *globs) {
		struct span rest = glob->text, segment;

		while (span_next(&rest, '/', &segment))
			if (span_equal(segment, SPAN("**")) ||
			    span_count(segment, '{') != span_count(segment, '}'))
				return "a glob of directories has one depth; in place of 'a/**', "
				       "list 'a/*' and 'a/*/*'";
	}
	return NULL;
}

static bool is_literal_byte(char c)
{
	return !span_find_byte(SPAN("*?[{\\"), c);
}

static struct span below(struct arena *arena, struct span directory, struct span name)
{
	struct buf path = { 0 };

	buf_add(&path, directory);
	buf_join(&path, "/", name);
	return buf_finish(&path, arena);
}

/* A glob that ends in a slash matches only the files in a directory. */
static void offer(struct search *search, struct span directory)
{
	const char *slash = span_find_last_byte(directory, '/');
	struct span name = slash ? span_between(slash + 1, span_end(directory)) : directory;

	if (span_ends(search->glob->text, SPAN("/")))
		directory = below(search->run->scratch, directory, SPAN("file"));
	if (!span_starts(name, SPAN(".")) &&
	    rule_search(search->run, &(struct items){ search->glob, 1 }, directory, NULL))
		map_put(&search->found, name);
}

/* Goes down one level for each of the glob's `segments`, and lists a directory only if it must. */
static void descend(struct search *search, struct span directory, struct span segments)
{
	struct rule_engine *engine = rule_engine_of(search->run);
	struct arena *scratch = search->run->scratch;
	struct paths names = { 0 };
	struct span segment;

	if (!span_next(&segments, '/', &segment)) {
		offer(search, directory);
		return;
	}
	if (segments.n && span_while(segment, is_literal_byte).n == segment.n) {
		descend(search, below(scratch, directory, segment), segments);
		return;
	}
	search->is_known = search->is_known && !engine->failed &&
			   rule_try(search->run,
				    engine->queries->subdirectories(engine->queried, directory,
								    scratch, &names, engine->err));
	VEC_EACH(name, names)
		descend(search, below(scratch, directory, *name), segments);
}

static void offer_changed(struct search *search, size_t depth)
{
	struct paths paths;

	if (!rule_paths(search->run, false, &paths))
		return;
	VEC_EACH(path, paths) {
		struct span rest = *path, segment = NO_SPAN;

		for (size_t i = 0; i < depth; i++)
			span_next(&rest, '/', &segment);
		if (rest.n)
			offer(search, span_between(path->p, span_end(segment)));
	}
}

bool rule_directory_names(struct rule_run *run, const struct items *globs,
			  const struct items *listed, bool changed, struct items *names)
{
	struct search search = { .run = run,
				 .found = { .arena = run->scratch },
				 .is_known = rule_engine_of(run)->queries->subdirectories != NULL };

	VEC_EACH(glob, *globs) {
		struct span segments = without_outer_slashes(glob->text);

		search.glob = glob;
		descend(&search, SPAN(""), segments);
		if (changed)
			offer_changed(&search, span_count(segments, '/') + 1);
	}
	*names = (struct items){ ARENA_ARRAY(run->scratch, struct item, listed->n + search.found.n),
				 0 };
	VEC_EACH(item, *listed)
		names->at[names->n++] = *item;
	VEC_EACH(entry, search.found)
		names->at[names->n++] =
			(struct item){ .text = entry->key,
				       .folded = utf8_fold(run->scratch, entry->key) };
	return search.is_known;
}
