#include "commitgate/base/date.h"
#include "commitgate/base/embedded.h"
#include "commitgate/base/nearest.h"
#include "commitgate/repo/oid.h"
#include "ruleset.h"

enum {
	SHORTEST_WAIVED_ID = 7
};

const struct rule_option policy_options[] = {
	{ .key = "long-lived",
	  OPTION_LIST(struct policy, long_lived, TYPE_BRANCHES),
	  .fallback = "[develop, 'release/*', 'release-*', 'stable*', 'maint*']",
	  .help = "Branches that, like the default branch, are not topics." },
	{ .key = "prefix",
	  OPTION_LIST(struct policy, prefix, TYPE_PATTERNS),
	  .help = "Patterns for text that may lead any title, such as an emoji or a ticket." },
	{ 0 },
};

const struct rule_option when_options[] = {
	{ .key = "author",
	  OPTION_LIST(struct when, author, TYPE_PEOPLE),
	  .help = "The author's name or address, as written or through the mailmap." },
	{ .key = "committer",
	  OPTION_LIST(struct when, committer, TYPE_PEOPLE),
	  .help = "The same for the committer." },
	{ .key = "kind",
	  OPTION_CHOICES(struct when, kind, commit_kind_names),
	  .help = "The kind of commit." },
	{ .key = "branch",
	  OPTION_LIST(struct when, branch, TYPE_BRANCHES),
	  .help = "The branch that the commits are going to." },
	{ .key = "context",
	  OPTION_CHOICES(struct when, context, context_names),
	  .help = "Why the commits are being judged." },
	{ .key = "title",
	  OPTION_LIST(struct when, title, TYPE_PATTERNS),
	  .help = "Patterns of which the title matches one." },
	{ .key = "paths",
	  OPTION_LIST(struct when, paths, TYPE_PATHS),
	  .help = "The commit changes something, and only these paths." },
	{ .key = "before",
	  OPTION_TEXT(struct when, before),
	  .help = "The commit is an ancestor of this one; or, in an audit, was committed before "
		  "this date." },
	{ 0 },
};

const struct rule_option waiver_options[] = {
	{ .key = "commit",
	  OPTION_TEXT(struct waiver, commit),
	  .help = "The commit's id, of at least 7 digits." },
	{ .key = "rules",
	  OPTION_LIST(struct waiver, rules, TYPE_WORDS),
	  .help = "The rules to waive. If left out, all are." },
	{ .key = "reason",
	  OPTION_TEXT(struct waiver, reason),
	  .help = "Why the commit is excused." },
	{ .key = "approved-by",
	  OPTION_TEXT(struct waiver, approved_by),
	  .help = "Who agreed to it." },
	{ 0 },
};

/* The files being read, innermost first. */
struct chain {
	const char *name;
	const struct chain *outer;
	int depth;
};

struct loader {
	struct policy *policy;
	struct decoder decoder;
};

static struct span builtin_name(const struct embedded *file)
{
	struct span name = span_of(file->path);

	return span_eat(&name, SPAN("policies/")) ? span_take(name, name.n - SPAN(".yaml").n)
						  : NO_SPAN;
}

static struct span builtin_text(const char *name)
{
	for (const struct embedded *file = embedded_files; file->path; file++)
		if (builtin_name(file).n && span_equal_nocase(builtin_name(file), span_of(name)))
			return file->content;
	return NO_SPAN;
}

bool policy_is_builtin(const char *name)
{
	return builtin_text(name).p != NULL;
}

const char *const *policy_builtin_names(struct arena *arena)
{
	size_t count = 0, used = 0;
	const char **names;

	while (embedded_files[count].path)
		count++;
	names = ARENA_ARRAY(arena, const char *, count + 1);
	for (size_t i = 0; i < count; i++)
		if (builtin_name(&embedded_files[i]).n)
			names[used++] = arena_copy(arena, builtin_name(&embedded_files[i])).p;
	return names;
}

static int read_source(struct loader *loader, const char *name, struct span *text)
{
	const struct policy_files *files = loader->decoder.files;
	struct error *err = loader->decoder.err;
	int found;

	*text = builtin_text(name);
	found = text->p ? 1 : files->read(files->self, name, text, err);
	if (found)
		return found;
	error_set(err, "invalid-policy", "there is no policy '%s'", name);
	name = strrchr(name, '/') ? strrchr(name, '/') + 1 : name;
	if (strchr(name, '.'))
		return error_hint(
			err, "Check the path. In 'extends' it starts from the file that names it.");
	return nearest_hint(err, span_of(name), policy_builtin_names(&loader->policy->arena));
}

static int load_text(struct loader *loader, const struct chain *chain, struct span text);

static int load_extends(struct loader *loader, const struct chain *chain, const struct node *node)
{
	const struct policy_files *files = loader->decoder.files;
	struct error *err = loader->decoder.err;
	struct items names = { 0 };

	if (node && node->type != NODE_NULL &&
	    options_decode_items(&loader->decoder, "extends", TYPE_WORDS, node, &names) < 0)
		return -1;
	VEC_EACH(name, names) {
		struct chain inner = { .name = name->text.p,
				       .outer = chain,
				       .depth = chain->depth + 1 };
		struct span text;

		if (!policy_is_builtin(inner.name))
			inner.name = files->locate(files->self, chain->name, inner.name, err);
		if (!inner.name || read_source(loader, inner.name, &text) < 0)
			return error_prefix(err, "%s:%u:%u: ", node->place.file, node->place.line,
					    node->place.column);
		for (const struct chain *link = chain; link; link = link->outer)
			if (!strcmp(link->name, inner.name))
				return place_error(node->place, err,
						   "'extends' goes in a cycle through %s",
						   inner.name);
		if (inner.depth > POLICY_DEEPEST_EXTENDS ||
		    ++loader->policy->files_read > POLICY_MOST_FILES)
			return place_error(node->place, err,
					   "'extends' passes the limit of %d levels or %d files",
					   POLICY_DEEPEST_EXTENDS, POLICY_MOST_FILES);
		inner.name = arena_copy(&loader->policy->arena, span_of(inner.name)).p;
		if (load_text(loader, &inner, text) < 0)
			return -1;
	}
	return 0;
}

/* Reads the `rules` and `pull-request` keys, which a policy and an override share. */
static int decode_rulesets(struct loader *loader, const struct node *owner, struct ruleset *rules,
			   struct ruleset *pull_request)
{
	static const char *const keys[] = { "rules", NULL };
	const struct node *section = node_get(owner, "pull-request");

	if (section &&
	    node_expect_mapping(section, "'pull-request'", keys, loader->decoder.err) < 0)
		return -1;
	if (ruleset_decode(&loader->decoder, loader->policy, node_get(owner, "rules"), false,
			   rules) < 0)
		return -1;
	return ruleset_decode(&loader->decoder, loader->policy,
			      section ? node_get(section, "rules") : NULL, true, pull_request);
}

/* Three numbers between dashes or slashes. No abbreviated id has that form, and few tags do. */
static bool looks_like_date(struct span text)
{
	for (int i = 0; i < 3; i++) {
		size_t digits = span_while(text, ascii_is_digit).n;

		text = span_skip(text, digits);
		if (!digits ||
		    (i < 2 && !span_eat(&text, SPAN("-")) && !span_eat(&text, SPAN("/"))))
			return false;
	}
	return !text.n || text.p[0] == ' ' || text.p[0] == 'T';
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

static int add_override(struct loader *loader, const struct node *node)
{
	static const char *const keys[] = { "when", "rules", "pull-request", "reason", NULL };
	static const struct rule_option reason[] = {
		{ .key = "reason", OPTION_TEXT(struct override, reason) }, { 0 }
	};
	struct override override = { .place = node->place };
	const struct decoder *decoder = &loader->decoder;
	const struct node *when;
	unsigned given = 0;

	if (node_expect_mapping(node, "an override", keys, decoder->err) < 0)
		return -1;
	when = node_get(node, "when");
	if ((when && options_decode_all(decoder, when_options, when, "'when'", &override.when,
					&override.when_given) < 0) ||
	    check_conditions(&override, when ? when : node, decoder->err) < 0 ||
	    options_decode(decoder, reason, node, &override, &given) < 0 ||
	    decode_rulesets(loader, node, &override.rules, &override.pull_request) < 0)
		return -1;
	VEC_PUSH(loader->policy->overrides, override);
	return 0;
}

static int add_waiver(struct loader *loader, const struct node *node)
{
	struct waiver waiver = { .place = node->place };
	struct error *err = loader->decoder.err;
	unsigned given = 0;
	struct span id;

	if (options_decode_all(&loader->decoder, waiver_options, node, "a waiver", &waiver,
			       &given) < 0)
		return -1;
	id = span_of(waiver.commit);
	if (id.n < SHORTEST_WAIVED_ID || !oid_could_abbreviate(id))
		return place_error(
			node->place, err,
			"a waiver needs a 'commit': an id of at least %d hexadecimal digits",
			SHORTEST_WAIVED_ID);
	if (!waiver.reason)
		return place_error(node->place, err, "a waiver needs a 'reason'");
	if (!waiver.rules.n && node_get(node, "rules"))
		return place_error(node->place, err,
				   "'rules' has an empty list; leave it out to waive every rule");
	waiver.commit = utf8_fold(&loader->policy->arena, id).p;
	VEC_PUSH(loader->policy->waivers, waiver);
	return 0;
}

static int add_each(struct loader *loader, const struct node *root, const char *key,
		    int (*add)(struct loader *loader, const struct node *node))
{
	const struct node *list = node_get(root, key);

	if (list && list->type != NODE_LIST && list->type != NODE_NULL)
		return place_error(list->place, loader->decoder.err,
				   "'%s' must be a list, with a '-' before each entry", key);
	for (const struct node *node = list ? list->first : NULL; node; node = node->next)
		if (add(loader, node) < 0)
			return -1;
	return 0;
}

static int load_text(struct loader *loader, const struct chain *chain, struct span text)
{
	static const char *const keys[] = { "extends",	 "rules",   "pull-request",
					    "overrides", "waivers", "long-lived",
					    "prefix",	 "$schema", NULL };
	struct policy *policy = loader->policy;
	const struct node *root =
		node_parse(&policy->arena, chain->name, text, loader->decoder.err);
	struct ruleset rules, pull_request;

	if (!root || node_expect_mapping(root, "a policy", keys, loader->decoder.err) < 0 ||
	    load_extends(loader, chain, node_get(root, "extends")) < 0 ||
	    options_decode(&loader->decoder, policy_options, root, policy, &policy->options_given) <
		    0 ||
	    decode_rulesets(loader, root, &rules, &pull_request) < 0)
		return -1;
	policy->rules = ruleset_merge(&policy->arena, &policy->rules, &rules);
	policy->pull_request = ruleset_merge(&policy->arena, &policy->pull_request, &pull_request);
	if (add_each(loader, root, "overrides", add_override) < 0)
		return -1;
	return add_each(loader, root, "waivers", add_waiver);
}

int policy_add_text(struct policy *policy, const char *name, struct span text,
		    const struct policy_files *files, struct error *err)
{
	struct loader loader = { policy, { &policy->arena, files, err } };
	struct chain chain = { .name = arena_copy(&policy->arena, span_of(name)).p };

	VEC_PUSH(policy->names, chain.name);
	return load_text(&loader, &chain, text);
}

int policy_add(struct policy *policy, const char *name, const struct policy_files *files,
	       struct error *err)
{
	struct loader loader = { policy, { &policy->arena, files, err } };
	struct span text;

	return read_source(&loader, name, &text) < 0
		       ? -1
		       : policy_add_text(policy, name, text, files, err);
}

/* Each override must make sense on its own, since the others may not apply. */
static int validate_overrides(const struct policy *policy, struct error *err)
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

int policy_finish(struct policy *policy, struct error *err)
{
	const struct decoder decoder = { .arena = &policy->arena, .err = err };

	if (!policy->long_lived.at && options_set_defaults(&decoder, policy_options, policy) < 0)
		return -1;
	/* An empty file is more likely a mistake than a wish to pass everything. */
	if (!policy->rules.n && !policy->pull_request.n && !policy->overrides.n) {
		place_error((struct place){ policy->names.at[policy->names.n - 1], 1, 1 }, err,
			    "the policy has no rules");
		return error_hint(err, "A policy has only the rules that it lists or inherits. "
				       "Start with 'extends: [default]'.");
	}
	VEC_EACH(waiver, policy->waivers)
		VEC_EACH(name, waiver->rules)
			if (!span_equal(name->folded, SPAN(COMMIT_OBJECT_RULE)) &&
			    !policy_find_rule(policy, name->text))
				return policy_unknown_rule(policy, waiver->place, name->text, err);
	if (ruleset_validate(&policy->rules, err) < 0 ||
	    ruleset_validate(&policy->pull_request, err) < 0)
		return -1;
	return validate_overrides(policy, err);
}

void policy_release(struct policy *policy)
{
	VEC_RELEASE(policy->names);
	VEC_RELEASE(policy->overrides);
	VEC_RELEASE(policy->waivers);
	arena_release(&policy->arena);
	*policy = (struct policy){ 0 };
}
