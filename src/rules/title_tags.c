#include "commitgate/rules/labels.h"
#include "commitgate/rules/parts.h"
#include "commitgate/rules/rules.h"

struct options {
	bool required, accept_aliases;
	size_t max;
	struct items allowed, aliases, forbidden, paths;
};

static bool eat_any(struct span *text, const char *const *brackets)
{
	for (; *brackets; brackets++)
		if (span_eat(text, span_of(*brackets)))
			return true;
	return false;
}

static void offer_ascii_brackets(struct rule_run *run, struct span text)
{
	static const char *const opening[] = { "[", "【", "［", NULL };
	static const char *const closing[] = { "]", "】", "］", NULL };
	struct span rest = text, inside;

	eat_any(&rest, opening);
	for (inside = span_take(rest, 0); rest.n && !eat_any(&rest, opening);
	     inside = span_between(inside.p, rest.p)) {
		if (!eat_any(&rest, closing)) {
			utf8_next(&rest);
			continue;
		}
		rule_edit(run, span_between(text.p, rest.p),
			  span_of(arena_format(run->scratch, "[%.*s]", SPAN_ARG(inside))));
		return;
	}
}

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
	offer_ascii_brackets(run, rest);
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
	} else if (label_check_allowed(run, "unknown", "tag", tag, &opt->allowed) && alias &&
		   !opt->accept_aliases && !span_equal(written, tag.folded)) {
		rule_report(run, "alias", text, "tag '%.*s' is written '%.*s' here", BRIEF(text),
			    BRIEF(alias->values.at[0].text));
		rule_fix(run, "Write '%.*s'.", BRIEF(alias->values.at[0].text));
		rule_edit(run, text, alias->values.at[0].text);
	}
	return tag;
}

/* A tag that the policy names may itself hold a separator, as "ci/cd" does. */
static bool next_tag(struct rule_run *run, const struct options *opt, struct tag_reader *reader,
		     struct span *text)
{
	bool is_first = !reader->group.n;
	struct label whole;

	if (!tags_next(reader, text))
		return false;
	if (!is_first || !reader->group.n)
		return true;
	whole = label_of(run, span_trim(span_between(text->p, span_end(reader->group))));
	if (items_find(&opt->allowed, whole.folded) || items_find(&opt->aliases, whole.folded) ||
	    items_find(&opt->forbidden, whole.folded) || items_find(&opt->paths, whole.folded)) {
		*text = whole.text;
		reader->group = NO_SPAN;
	}
	return true;
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	const struct options *opt = options;
	const struct title *title = rule_title(run);
	struct tag_reader reader = { .rest = title->draft };
	struct labels tags = { 0 };
	struct span text;

	(void)commit;
	/* A merge request's "[Draft]" is no tag, but a policy can forbid it as one. */
	if (tags_next(&reader, &text) && label_is_listed(run, label_of(run, text), &opt->forbidden))
		check_tag(run, opt, text);
	for (reader = (struct tag_reader){ .rest = title->tags };
	     next_tag(run, opt, &reader, &text);)
		VEC_PUSH(tags, check_tag(run, opt, text));
	if (!report_malformed(run, title->rest) && !tags.n && opt->required) {
		rule_report(run, "missing", span_take(title->rest, 0),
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

	return aliases_validate(&opt->aliases);
}

const struct rule rule_title_tags = {
	.id = "title-tags",
	.summary = "The title starts with bracket tags from the project's vocabulary.",
	.why = "Tags sort a log by area only if everyone spells them alike. The rule reads `[a]`, "
	       "`[a][b]`, `[a] [b]`, `[a/b]`, `[a, b]` and `[a]:`, in any letter case. `[a/b]` is "
	       "one tag only if the policy names `a/b`. A skip marker is not a tag.",
	.fix = "Start the title with a tag in brackets, as in '[doc] Explain the pump'.",
	.edits = "turns full-width brackets into ASCII ones and, with `accept-aliases: false`, "
		 "writes an alias as the tag that it stands for.",
	.codes =
		CODES("missing", "unknown", "forbidden", "too-many", "malformed", "alias", "paths"),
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
			{ .key = "accept-aliases",
			  OPTION_BOOL(struct options, accept_aliases),
			  .fallback = "true",
			  .help = "An alias passes. With `false` it is a finding, which "
				  "`commitgate fix` corrects." },
			{ .key = "forbidden",
			  OPTION_LIST(struct options, forbidden, TYPE_WORDS),
			  .help = "Tags that must not appear." },
			{ .key = "max",
			  OPTION_SIZE(struct options, max),
			  .fallback = "none",
			  .help = "Most tags in one title." },
			{ .key = "paths",
			  OPTION_KEYED(struct options, paths, TYPE_PATHS),
			  .help = "The files that a tag is for. A commit with that tag must change "
				  "one of them. If all of its tags are listed here, it may change "
				  "no other file." },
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
			{ .with = "aliases: {docs: doc}, accept-aliases: false",
			  .message = "[docs] Explain the pump\n",
			  .finds = "alias",
			  .fixed = "[doc] Explain the pump\n" },
			{ .message = "【doc】 Explain the pump\n",
			  .finds = "malformed",
			  .fixed = "[doc] Explain the pump\n" },
			{ 0 },
		},
};
