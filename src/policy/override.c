/* The entries of `overrides`, as they are read. judge/overrides.c applies them. */
#include "commitgate/base/date.h"
#include "loader.h"

static const char *const wanted_names[] = { "false", "true", NULL };

const struct rule_option when_options[] = {
	{ .key = "author",
	  OPTION_LIST(struct when, author, TYPE_PEOPLE),
	  .help = "The author's name or address, as written or through the mailmap." },
	{ .key = "committer",
	  OPTION_LIST(struct when, committer, TYPE_PEOPLE),
	  .help = "The same for the committer." },
	{ .key = "bot",
	  OPTION_CHOICE(struct when, bot, wanted_names),
	  .help = "Whether the author is a bot or a coding agent." },
	{ .key = "kind",
	  OPTION_CHOICES(struct when, kind, commit_kind_names),
	  .help = "The kind of commit." },
	{ .key = "branch",
	  OPTION_LIST(struct when, branch, TYPE_BRANCHES),
	  .help = "The branch that the commits are going to." },
	{ .key = "source-branch",
	  OPTION_LIST(struct when, source_branch, TYPE_BRANCHES),
	  .help = "The topic branch that holds the commits, unless it is a fork's." },
	{ .key = "label",
	  OPTION_LIST(struct when, label, TYPE_NAMES),
	  .help = "Labels of which the pull request has one." },
	{ .key = "draft",
	  OPTION_CHOICE(struct when, draft, wanted_names),
	  .help = "Whether the run is for a draft pull request." },
	{ .key = "context",
	  OPTION_CHOICES(struct when, context, context_names),
	  .help = "Why the commits are being judged." },
	{ .key = "title",
	  OPTION_LIST(struct when, title, TYPE_PATTERNS),
	  .help = "Patterns of which the title matches one." },
	{ .key = "message",
	  OPTION_LIST(struct when, message, TYPE_PATTERNS),
	  .help = "Patterns of which the whole message matches one." },
	{ .key = "paths",
	  OPTION_LIST(struct when, paths, TYPE_PATHS),
	  .help = "The commit changes something, and only these paths." },
	{ .key = "before",
	  OPTION_TEXT(struct when, before),
	  .help = "The commit is an ancestor of this one; or, in an audit, was committed before "
		  "this date." },
	{ 0 },
};

static bool is_number_byte(char c)
{
	return ascii_is_digit(c) || c == '-' || c == '/' || c == '.';
}

/* Numbers such as 2024-13-01, 01/02/24 or 31.01.2024, or words such as 31 Jan 2024. */
static bool looks_like_date(struct span text)
{
	struct span numbers = span_while(text, is_number_byte), rest = span_skip(text, numbers.n);
	const char *last_dot = span_find_last_byte(numbers, '.');

	/* In a revision, a space comes only after "@{", "^{" or ":/". */
	if (span_find_byte(text, ' ') && !span_find_byte(text, '{') && text.p[0] != ':')
		return true;
	if (rest.n && rest.p[0] != 'T')
		return false;
	/* With dots it is more likely a version, unless a year comes last. */
	if (last_dot)
		return span_count(numbers, '.') == 2 &&
		       span_end(numbers) - last_dot == sizeof("2024");
	return span_count(numbers, '-') == 2 || span_count(numbers, '/') == 2;
}

static int check_conditions(const struct override *override, const struct node *when,
			    struct error *err)
{
	const char *before = override->when.before;
	int64_t date;

	if (before && looks_like_date(span_of(before)) && !date_parse(before, &date)) {
		place_error(node_get(when, "before")->place, err, "'%s' is not a valid date",
			    before);
		return error_hint(err, "Write a date as YYYY-MM-DD. For a tag with such a name, "
				       "write refs/tags/NAME.");
	}
	if (!override->when_given)
		return place_error(override->place, err,
				   "an override needs a 'when' with at least one condition");
	/* An empty list would read as "no condition", and so match every commit. */
	for (const struct node *key = when->first; key; key = key->next)
		if (key->value->type == NODE_LIST && !key->value->count)
			return place_error(key->value->place, err, "'%s' has an empty list",
					   key->text.p);
	return 0;
}

static int decode_patch(const struct loader *loader, const struct node *owner, enum section section,
			struct ruleset *patch)
{
	const struct node *rules = owner ? node_get(owner, "rules") : NULL;

	if (rules && options_parse_bool(rules->text) == 0) {
		*patch = (struct ruleset){ .all_off = true };
		return 0;
	}
	if (ruleset_decode(&loader->decoder, loader->policy, rules, section, patch) < 0)
		return -1;
	return locks_screen(loader, patch, section, true);
}

int override_add(const struct loader *loader, const struct node *node)
{
	static const char *const keys[] = { "when", "rules", "pull-request", "reason", NULL };
	static const char *const pull_request_keys[] = { "rules", NULL };
	static const struct rule_option reason[] = {
		{ .key = "reason", OPTION_TEXT(struct override, reason) }, { 0 }
	};
	struct override override = { .when = { .bot = WANTED_EITHER, .draft = WANTED_EITHER },
				     .place = node->place };
	const struct decoder *decoder = &loader->decoder;
	const struct node *when, *pull_request;
	unsigned given = 0;

	if (node_expect_mapping(node, "an override", keys, decoder->err) < 0)
		return -1;
	when = node_get(node, "when");
	pull_request = node_get(node, "pull-request");
	if ((when && options_decode_all(decoder, when_options, when, "'when'", &override.when,
					&override.when_given) < 0) ||
	    check_conditions(&override, when ? when : node, decoder->err) < 0 ||
	    options_decode(decoder, reason, node, &override, &given) < 0)
		return -1;
	if ((pull_request && node_expect_mapping(pull_request, "an override's 'pull-request'",
						 pull_request_keys, decoder->err) < 0) ||
	    decode_patch(loader, node, SECTION_RULES, &override.rules) < 0 ||
	    decode_patch(loader, pull_request, SECTION_PULL_REQUEST, &override.pull_request) < 0)
		return -1;
	VEC_PUSH(loader->policy->overrides, override);
	return 0;
}

/* Each override must make sense on its own, since the others may not apply. */
int overrides_validate(const struct policy *policy, struct error *err)
{
	struct ruleset rules, pull_request;
	struct arena arena = { 0 };
	int status = 0;

	for (size_t i = 0; !status && i < policy->overrides.n; i++) {
		rules = ruleset_merge(&arena, &policy->rules, &policy->overrides.at[i].rules);
		pull_request = ruleset_merge(&arena, &policy->pull_request,
					     &policy->overrides.at[i].pull_request);
		status = ruleset_validate(&rules, err) < 0 ? -1
							   : ruleset_validate(&pull_request, err);
		arena_reset(&arena);
	}
	arena_release(&arena);
	return status;
}

int policy_topic_matches(const struct policy *policy, const struct items *globs, const char *branch,
			 struct error *err)
{
	struct span name = span_of(branch);
	int matches = branch ? items_search(globs, name, NULL, err) : 0, is_long_lived;

	if (matches <= 0)
		return matches;
	is_long_lived = items_search(&policy->long_lived, name, NULL, err);
	/* Or a shorter list would widen an exemption from a locked rule. */
	for (size_t i = 0; !is_long_lived && i < policy->locks.n; i++)
		is_long_lived = items_search(&policy->locks.at[i]->long_lived, name, NULL, err);
	return is_long_lived < 0 ? -1 : !is_long_lived;
}
