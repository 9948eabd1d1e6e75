#include "commitgate/rules/labels.h"
#include "commitgate/rules/parts.h"
#include "commitgate/rules/rules.h"

enum {
	LONGEST_GROUP = 256 /* Spelling out a longer one could take memory without bound. */
};

struct options {
	bool required;
	struct items allowed, paths;
};

static bool is_not_slash(char c)
{
	return c != '/';
}

/* "docs/install" belongs to "docs", unless the policy knows it as an area of its own. */
static struct label known_area(struct rule_run *run, const struct options *opt, struct label area)
{
	struct label first = { span_while(area.text, is_not_slash),
			       span_while(area.folded, is_not_slash) };

	if (label_is_listed(run, area, &opt->allowed) || items_find(&opt->paths, area.folded))
		return area;
	if (label_is_listed(run, first, &opt->allowed) || items_find(&opt->paths, first.folded))
		return first;
	return area;
}

/* Adds the areas that "cmd/{go,vet}" stands for. Each has the text of the whole. */
static void add_group(struct rule_run *run, struct span group, struct labels *areas)
{
	struct span after = group, before = NO_SPAN, inside = NO_SPAN, one = NO_SPAN;

	if (group.n > LONGEST_GROUP || !span_find_byte(group, '{')) {
		VEC_PUSH(*areas, label_of(run, group));
		return;
	}
	span_next(&after, '{', &before);
	span_next(&after, '}', &inside);
	do {
		span_next(&inside, ',', &one);
		one = span_of(arena_format(run->scratch, "%.*s%.*s%.*s", SPAN_ARG(before),
					   SPAN_ARG(span_trim(one)), SPAN_ARG(after)));
		VEC_PUSH(*areas, (struct label){ group, label_of(run, one).folded });
	} while (inside.n);
}

static void split_areas(struct rule_run *run, struct span list, struct labels *areas)
{
	while (list.n) {
		bool in_braces = false;
		size_t n = 0;

		for (; n < list.n && (in_braces || list.p[n] != ','); n++)
			in_braces = list.p[n] == '{' || (in_braces && list.p[n] != '}');
		add_group(run, span_trim(span_take(list, n)), areas);
		list = span_skip(list, n + 1);
	}
}

static void report_missing(struct rule_run *run, const struct options *opt, struct span rest)
{
	rule_report(run, "missing", span_take(rest, 0),
		    "the title does not start with an area, a colon and a space");
	if (opt->allowed.n)
		rule_fix(run, "Start the title with 'AREA: ', where AREA is one of: %s.",
			 items_format(run->scratch, &opt->allowed));
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	const struct options *opt = options;
	struct span nested = rule_title(run)->area, outer;
	struct labels areas = { 0 };
	const char *end;

	(void)commit;
	if (!nested.n && opt->required)
		report_missing(run, opt, rule_title(run)->rest);
	if (!nested.n || (!opt->allowed.n && !opt->paths.n))
		return;
	end = span_find(nested, SPAN(": "));
	outer = end ? span_between(nested.p, end) : nested;
	split_areas(run, outer, &areas);
	VEC_EACH(area, areas) {
		*area = known_area(run, opt, *area);
		label_check_allowed(run, "unknown", "area", *area, &opt->allowed);
	}
	labels_check_paths(run, "paths", "area", &areas, &opt->paths);
	VEC_RELEASE(areas);
}

const struct rule rule_title_area = {
	.id = "title-area",
	.summary = "The title has the form `area: summary`.",
	.why = "This is the style of git, curl, Linux and Go. The rule reads `pump: `, "
	       "`pump/seal.c: `, `git gui: `, a list such as `pump, valve: ` or `cmd/{go,vet}: ` "
	       "and nested areas such "
	       "as `net: ipv4: `. "
	       "Only the outer area is compared with `allowed` and `paths`, in any letter case, "
	       "and `pump/seal.c` counts as `pump`.",
	.fix = "Start the title with the part of the project that it changes, as in 'pump: stop "
	       "the leak'.",
	.codes = CODES("missing", "unknown", "paths"),
	.flags = RULE_TITLE_SHAPE | RULE_PULL_REQUEST,
	.traits = TRAIT_AREAS,
	.check = check,
	.options_size = sizeof(struct options),
	.options =
		(const struct rule_option[]){
			{ .key = "required",
			  OPTION_BOOL(struct options, required),
			  .fallback = "true",
			  .help = "The title must have an area." },
			{ .key = "allowed",
			  OPTION_LIST(struct options, allowed, TYPE_NAMES),
			  .help = "The project's areas. If empty, any is allowed." },
			{ .key = "paths",
			  OPTION_KEYED(struct options, paths, TYPE_PATHS),
			  .help = "The files that an area is for, as in `title-tags`." },
			{ 0 },
		},
	.examples =
		(const struct rule_example[]){
			{ .with = "allowed: [pump, valve]",
			  .message = "pump/seal.c, valve: stop the leak\n" },
			{ .message = "Stop the leak\n", .finds = "missing" },
			{ .with = "allowed: [pump, valve]",
			  .message = "pmup: stop the leak\n",
			  .finds = "unknown" },
			{ .with = "paths: {doc: ['docs/**']}",
			  .message = "doc: explain the pump\n",
			  .paths = "src/pump.c",
			  .finds = "paths" },
			{ 0 },
		},
};
