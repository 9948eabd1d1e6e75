#include "commitgate/commit/title.h"
#include "commitgate/rules/labels.h"
#include "commitgate/rules/rules.h"

struct options {
	bool required;
	size_t max;
	struct items allowed, aliases, forbidden, paths;
};

/* Reports brackets that were meant as a tag but cannot be read as one. */
static bool report_malformed(struct rule_run *run, struct span rest)
{
	if (span_starts(rest, SPAN("【")) || span_starts(rest, SPAN("［")))
		rule_report(run, "malformed", span_take(rest, SPAN("【").n),
			    "the tag opens with a full-width bracket");
	else if (span_starts(rest, SPAN("[")))
		rule_report(run, "malformed", rest,
			    span_find(rest, SPAN("】")) || span_find(rest, SPAN("］"))
				    ? "the tag closes with a full-width bracket"
				    : "the tag has no closing bracket");
	else
		return false;
	rule_fix(run, "Write the tag between the ASCII brackets [ and ].");
	return true;
}

static struct label check_tag(struct rule_run *run, const struct options *opt, struct span text)
{
	struct span written = utf8_fold(run->scratch, text);
	const struct item *alias = items_find(&opt->aliases, written);
	struct label tag = { .text = text, .folded = alias ? alias->values.at[0].folded : written };

	if (!text.n) {
		rule_report(run, "malformed", text, "the tag is empty");
	} else if (items_find(&opt->forbidden, written) ||
		   items_find(&opt->forbidden, tag.folded)) {
		rule_report(run, "forbidden", text, "tag '%.*s' is forbidden", BRIEF(text));
		rule_fix(run, "Remove the tag once the change is ready.");
	} else {
		label_check_allowed(run, "unknown", "tag", tag, &opt->allowed);
	}
	return tag;
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	const struct options *opt = options;
	struct tag_reader reader = { .rest = commit->subject };
	struct labels tags = { 0 };
	struct span text;

	while (tags_next(&reader, &text))
		VEC_PUSH(tags, check_tag(run, opt, text));
	if (!report_malformed(run, reader.rest) && !tags.n && opt->required) {
		rule_report(run, "missing", span_take(commit->subject, 0),
			    "the title does not start with a tag");
		if (opt->allowed.n)
			rule_fix(run, "Start the title with a tag in brackets, one of: %s.",
				 items_format(run->scratch, &opt->allowed));
	}
	if (tags.n > opt->max) {
		rule_report(run, "too-many", tags.at[opt->max].text,
			    "the title has %zu tag%s; the limit is %zu", tags.n, plural(tags.n),
			    opt->max);
		rule_measure(run, tags.n, opt->max);
		rule_fix(run, "Keep the tags that matter most.");
	}
	labels_check_paths(run, "paths", "tag", &tags, &opt->paths);
	VEC_RELEASE(tags);
}

static const char *validate(const void *options)
{
	const struct options *opt = options;

	VEC_EACH(alias, opt->aliases)
		if (alias->values.n != 1)
			return "each alias stands for exactly one tag";
	return NULL;
}

const struct rule rule_title_tags = {
	.id = "title-tags",
	.summary = "The title starts with bracket tags from the project's vocabulary.",
	.why = "Tags sort a log by area only if everyone spells them alike. The rule reads `[a]`, "
	       "`[a][b]`, "
	       "`[a] [b]`, `[a/b]`, `[a, b]` and `[a]:`, in any letter case. A skip marker is not "
	       "a tag.",
	.fix = "Start the title with a tag in brackets, as in '[doc] Explain the pump'.",
	.codes = CODES("missing", "unknown", "forbidden", "too-many", "malformed", "paths"),
	.flags = RULE_TITLE_SHAPE | RULE_PULL_REQUEST,
	.traits = TRAIT_LEADING_TAGS,
	.check = check,
	.validate = validate,
	.options_size = sizeof(struct options),
	.options =
		(const struct rule_option[]){
			{ .key = "required",
			  OPTION_BOOL(struct options, required),
			  .help = "The title must have a tag." },
			{ .key = "allowed",
			  OPTION_LIST(struct options, allowed, TYPE_WORDS),
			  .help = "The vocabulary. If empty, any tag is allowed." },
			{ .key = "aliases",
			  OPTION_KEYED(struct options, aliases, TYPE_WORDS),
			  .help = "Other spellings, each with the tag that it stands for." },
			{ .key = "forbidden",
			  OPTION_LIST(struct options, forbidden, TYPE_WORDS),
			  .help = "Tags that must not appear." },
			{ .key = "max",
			  OPTION_SIZE(struct options, max),
			  .fallback = "none",
			  .help = "Most tags in one title." },
			{ .key = "paths",
			  OPTION_KEYED(struct options, paths, TYPE_PATHS),
			  .help = "The files that a tag is for. The tag must match a changed path, "
				  "and unless the title has a tag with no entry here, its tags "
				  "must cover them all." },
			{ 0 },
		},
	.examples =
		(const struct rule_example[]){
			{ .with = "allowed: [doc, examples], aliases: {docs: doc}",
			  .message = "[Docs/examples] Add a demo\n" },
			{ .with = "required: true",
			  .message = "[ci skip] Add a demo\n",
			  .finds = "missing" },
			{ .with = "allowed: [doc, examples]",
			  .message = "[exmaples] Add a demo\n",
			  .finds = "unknown" },
			{ .with = "paths: {doc: ['docs/**']}",
			  .message = "[doc] Explain the pump\n",
			  .paths = "docs/pump.md src/pump.c",
			  .finds = "paths" },
			{ 0 },
		},
};
