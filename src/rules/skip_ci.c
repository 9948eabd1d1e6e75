#include "commitgate/commit/title.h"
#include "commitgate/rules/rules.h"

struct options {
	struct items paths;
};

static struct span first_marker(const struct commit *commit)
{
	struct span text = commit->message, found;

	return skip_marker_next(&text, &found) ? found : skip_trailer_find(commit->body);
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	const struct options *opt = options;
	struct span marker = first_marker(commit), outside = NO_SPAN;
	const char *code = "body", *where = "the body";
	struct paths paths;

	if (!marker.p)
		return;
	if (opt->paths.n && (!rule_paths(run, false, &paths) ||
			     !(outside = rule_path_outside(run, &opt->paths, paths)).p))
		return;
	if (marker.p < commit->body.p) {
		code = "title";
		where = "the title";
	} else if (commit->request.n && squash_bullet(span_line_at(commit->message, marker.p)).p) {
		code = "bullet";
		where = "a bullet inherited by a squash";
	}
	if (!outside.p) {
		rule_report(run, code, marker, "'%.*s' in %s skips CI", BRIEF(marker), where);
		return;
	}
	rule_report(run, code, marker, "'%.*s' in %s skips CI, but the commit changes %.*s",
		    BRIEF(marker), where, BRIEF(outside));
	rule_fix(run, "Remove the marker. It is allowed only on changes to %s.",
		 items_format(run->scratch, &opt->paths));
}

const struct rule rule_skip_ci = {
	.id = "skip-ci",
	.summary = "The message does not tell CI to skip the commit.",
	.why = "GitHub and GitLab obey a skip marker anywhere in a message, even one that is "
	       "quoted or that a squash inherited, and the change then lands untested. The rule "
	       "finds `[skip ci]`, `[ci skip]`, `[no ci]`, `[skip actions]` and `[actions skip]` "
	       "in any letter case, the first two also with `-` or `_`, and `skip-checks: true`.",
	.fix = "Remove the marker. To mention one, leave out its brackets.",
	.codes = CODES("title", "body", "bullet"),
	.flags = RULE_SCREENS_MERGES | RULE_PULL_REQUEST,
	.traits = TRAIT_LEADING_TAGS,
	.check = check,
	.options_size = sizeof(struct options),
	.options =
		(const struct rule_option[]){
			{ .key = "paths",
			  OPTION_LIST(struct options, paths, TYPE_PATHS),
			  .help = "A marker is allowed if every changed path matches. If empty, it "
				  "never is." },
			{ 0 },
		},
	.examples =
		(const struct rule_example[]){
			{ .with = "paths: ['docs/**']",
			  .message = "[ci skip] Explain the pump\n",
			  .paths = "docs/pump.md" },
			{ .with = "paths: ['docs/**']",
			  .message = "[ci skip] Fix the pump\n",
			  .paths = "src/pump.c",
			  .finds = "title" },
			{ .message = "Explain CI\n\nSay what [skip ci] does.\n", .finds = "body" },
			{ .message = "Add a pump (#7)\n\n* Fix a typo [skip ci]\n",
			  .finds = "bullet" },
			{ 0 },
		},
};
