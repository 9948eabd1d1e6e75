/* The attribute `merge`. libgit2 reads attributes only for a git_repository. */
#include "commitgate/base/regex.h"
#include "merge_step.h"

/* A line of a .gitattributes that chooses a driver. */
struct choice {
	struct choice *earlier;
	const struct regex *glob;
	enum merge_driver driver;
};

/* The driver that one attribute chooses, or -1 if it chooses none. */
static int driver_of(struct span attribute)
{
	if (span_equal(attribute, SPAN("merge")) || span_equal(attribute, SPAN("!merge")) ||
	    span_equal(attribute, SPAN("merge=text")))
		return DRIVER_TEXT;
	if (span_equal(attribute, SPAN("merge=union")))
		return DRIVER_UNION;
	if (span_equal(attribute, SPAN("-merge")) || span_equal(attribute, SPAN("binary")) ||
	    span_starts(attribute, SPAN("merge=")))
		return DRIVER_OTHER;
	return -1;
}

/* Takes the pattern from the start of a line. One with spaces is in quotes. */
static bool next_pattern(struct span *line, struct span *pattern)
{
	*line = span_trim_start(*line);
	if (span_eat(line, SPAN("\"")))
		return span_next(line, '"', pattern);
	return span_next_word(line, pattern) && pattern->p[0] != '#';
}

/* Returns the last choice that the file makes. */
static struct choice *parse(struct arena *arena, struct span text)
{
	struct map macros = { .arena = arena };
	struct choice *last = NULL, *choice;
	struct span line, pattern, attribute;
	struct error ignored; /* Git, too, skips a line that it cannot use. */

	for (text = span_without_bom(text); span_next_line(&text, &line);) {
		int driver = -1;

		if (!next_pattern(&line, &pattern))
			continue;
		while (span_next_word(&line, &attribute)) {
			const struct map_entry *macro = map_find(&macros, attribute);

			if (macro)
				driver = (int)macro->count;
			else if (driver_of(attribute) >= 0)
				driver = driver_of(attribute);
		}
		if (driver < 0)
			continue;
		if (span_eat(&pattern, SPAN("[attr]"))) {
			map_put(&macros, pattern)->count = (size_t)driver;
			continue;
		}
		choice = ARENA_NEW(arena, struct choice);
		*choice = (struct choice){ .earlier = last,
					   .driver = (enum merge_driver)driver,
					   .glob = regex_compile(arena, pattern, REGEX_PATH_GLOB,
								 &ignored) };
		if (choice->glob)
			last = choice;
	}
	return last;
}

static int read_choices(struct remerge *remerge, struct version directory,
			const struct choice **last)
{
	struct map_entry *known;
	struct version file = directory;
	struct blob blob;
	int status;

	*last = NULL;
	if (tree_pass_descend(&remerge->pass, &file, SPAN(".gitattributes")) < 0)
		return -1;
	if (!version_is_file(&file))
		return 0;
	known = map_put(&remerge->attribute_files, oid_bytes(&file.id));
	if (known->count++ == 0) {
		status = tree_pass_read_blob(&remerge->pass, &file, &blob);
		known->value = parse(&remerge->pass.arena, blob.content);
		object_release(&blob.uncached);
		if (status < 0)
			return -1;
	}
	*last = known->value;
	return 0;
}

int merge_driver(struct merge_step *step)
{
	struct tree_pass *pass = &step->remerge->pass;
	struct version directory = step->trees[OURS];
	struct span path = buf_span(&pass->path), name;
	enum merge_driver driver = DRIVER_TEXT;

	/* A deeper file wins, and within a file the later line. */
	while (directory.mode == MODE_TREE) {
		const struct choice *choice;
		int found = 0;

		if (read_choices(step->remerge, directory, &choice) < 0)
			return -1;
		while (choice && !(found = regex_search(choice->glob, path, NULL, pass->err)))
			choice = choice->earlier;
		if (found > 0)
			driver = choice->driver;
		if (found < 0 || !span_next(&path, '/', &name))
			return found < 0 ? -1 : (int)driver;
		if (tree_pass_descend(pass, &directory, name) < 0)
			return -1;
	}
	return (int)driver;
}
