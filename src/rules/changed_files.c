#include "commitgate/rules/rules.h"

#define MERGE_FIX                                                                                  \
	"Make the merge again, and keep what git merges. If the file conflicts, first undo your "  \
	"branch's change to it."

struct options {
	size_t max;
	struct items forbidden, allowed, mentioned;
};

static bool is_forbidden(struct rule_run *run, const struct options *opt, struct span path)
{
	return rule_search(run, &opt->forbidden, path, NULL) ||
	       (opt->allowed.n && !rule_search(run, &opt->allowed, path, NULL));
}

static bool is_unmentioned(struct rule_run *run, const struct commit *commit,
			   const struct options *opt, struct span path)
{
	return rule_search(run, &opt->mentioned, path, NULL) && !span_find(commit->body, path);
}

/* Most merges could not break the rule whatever is in their files, which then stay unread. */
static bool is_surely_fine(struct rule_run *run, const struct commit *commit,
			   const struct options *opt, bool roughly)
{
	struct paths paths;

	if (!rule_possible_paths(run, roughly, &paths) || paths.n > opt->max)
		return false;
	VEC_EACH(path, paths)
		if (is_forbidden(run, opt, *path) || is_unmentioned(run, commit, opt, *path))
			return false;
	return true;
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	const struct options *opt = options;
	bool is_merge = commit->kind == KIND_MERGE;
	const char *subject = is_merge ? "the merge itself" : "the commit";
	bool accepts_most = opt->max == NO_LIMIT && !opt->allowed.n;
	struct paths paths;

	if (is_merge && accepts_most && is_surely_fine(run, commit, opt, true))
		return;
	if ((is_merge && is_surely_fine(run, commit, opt, false)) || !rule_paths(run, true, &paths))
		return;
	if (paths.n > opt->max) {
		rule_report(run, "too-many", NO_SPAN, "%s changes %zu file%s; the limit is %zu",
			    subject, paths.n, plural(paths.n), opt->max);
		rule_measure(run, paths.n, opt->max);
		rule_fix(run, "%s", is_merge ? MERGE_FIX : "Split the commit.");
	}
	VEC_EACH(path, paths) {
		if (is_forbidden(run, opt, *path)) {
			rule_report(run, "forbidden", NO_SPAN,
				    "%s changes %.*s, which is not allowed", subject, BRIEF(*path));
			if (is_merge)
				rule_fix(run, MERGE_FIX);
		} else if (is_unmentioned(run, commit, opt, *path)) {
			rule_report(run, "unmentioned", NO_SPAN, "the body does not mention %.*s",
				    BRIEF(*path));
			rule_fix(run, "Say in the body why this file changes.");
		}
	}
}

static const char *validate(const void *options)
{
	const struct options *opt = options;

	return opt->max != NO_LIMIT || opt->forbidden.n || opt->allowed.n || opt->mentioned.n
		       ? NULL
		       : "set 'max', 'forbidden', 'allowed' or 'mentioned'";
}

const struct rule rule_changed_files = {
	.id = "changed-files",
	.summary = "The commit changes few enough files, and no forbidden ones.",
	.why = "Huge commits hide mistakes, and some files should never be committed. Deleting a "
	       "file changes it, and a rename changes two. A merge changes the files in which it "
	       "differs from git's automatic merge, and those that conflicted.",
	.fix = "Take the file out of the commit.",
	.codes = CODES("too-many", "forbidden", "unmentioned"),
	.flags = RULE_SCREENS_MERGES,
	.repair = REPAIR_CHANGE,
	.check = check,
	.validate = validate,
	.options_size = sizeof(struct options),
	.options =
		(const struct rule_option[]){
			{ .key = "max",
			  OPTION_SIZE(struct options, max),
			  .fallback = "none",
			  .help = "Most changed files." },
			{ .key = "forbidden",
			  OPTION_LIST(struct options, forbidden, TYPE_PATHS),
			  .help = "Paths that must not change." },
			{ .key = "allowed",
			  OPTION_LIST(struct options, allowed, TYPE_PATHS),
			  .help = "The only paths that may change. If empty, any may." },
			{ .key = "mentioned",
			  OPTION_LIST(struct options, mentioned, TYPE_PATHS),
			  .help = "Paths that the body must name if they change." },
			{ 0 },
		},
	.examples =
		(const struct rule_example[]){
			{ .with = "forbidden: ['*.pem']",
			  .message = "Stop the leak\n",
			  .paths = "src/pump.c" },
			{ .with = "forbidden: ['*.pem']",
			  .message = "Add a key\n",
			  .paths = "deploy/key.pem",
			  .finds = "forbidden" },
			{ .with = "max: 1",
			  .message = "Stop the leak\n",
			  .paths = "pump.c valve.c",
			  .finds = "too-many" },
			{ 0 },
		},
};
