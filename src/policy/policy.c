/* A policy's files, each merged over those that it extends. */
#include "commitgate/base/nearest.h"
#include "commitgate/base/path.h"
#include "loader.h"

const struct rule_option policy_options[] = {
	{ .key = "long-lived",
	  OPTION_LIST(struct policy, long_lived, TYPE_BRANCHES),
	  .fallback = "[develop, 'release/*', 'release-*', 'stable*', 'maint*']",
	  .help = "Branches that, like the default branch, are not topics." },
	{ .key = "prefix",
	  OPTION_LIST(struct policy, prefix, TYPE_PATTERNS),
	  .help = "Patterns for text that may lead any title, such as an emoji or a ticket." },
	{ .key = "mailmap",
	  OPTION_LIST(struct policy, mailmaps, TYPE_FILES),
	  .help = "Mailmap files to read before the repository's own." },
	{ 0 },
};

/* The files being read, innermost first. */
struct chain {
	const char *name;
	const struct chain *outer;
	int depth;
};

static int read_source(const struct loader *loader, const char *name, struct span *text)
{
	const struct policy_files *files = loader->decoder.files;
	struct error *err = loader->decoder.err;
	int found;

	*text = builtin_text(name);
	found = text->p ? 1 : files->read(files->self, name, text, err);
	if (found)
		return found;
	error_set(err, "invalid-policy", "there is no policy '%s'", name);
	name = path_name(name);
	if (strchr(name, '.'))
		return error_hint(
			err, "Check the path. In 'extends' it starts from the file that names it.");
	return nearest_hint(err, span_of(name), policy_builtin_names(&loader->policy->arena));
}

static int load_text(const struct loader *loader, const struct chain *chain, struct span text);

static int load_extends(const struct loader *loader, const struct chain *chain,
			const struct node *node)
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

static int add_each(const struct loader *loader, const struct node *root, const char *key,
		    int (*add)(const struct loader *loader, const struct node *node))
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

static int load_options(const struct loader *loader, const struct node *root)
{
	struct policy *policy = loader->policy;
	unsigned given = 0;

	if (options_decode(&loader->decoder, policy_options, root, policy, &given) < 0)
		return -1;
	options_note_places(policy_options, root, policy->option_origins);
	VEC_EACH(file, policy->mailmaps) {
		const char *problem = policy_mailmap_problem(file->content);

		if (problem)
			return place_error(node_get(root, "mailmap")->place, loader->decoder.err,
					   "'%s' %s", file->text.p, problem);
	}
	return locks_check_options(loader, root);
}

static int load_rules(const struct loader *loader, const struct node *owner, enum section section,
		      struct ruleset *ruleset)
{
	struct ruleset patch;

	if (ruleset_decode(&loader->decoder, loader->policy, node_get(owner, "rules"), section,
			   &patch) < 0 ||
	    locks_screen(loader, &patch, section, false) < 0)
		return -1;
	*ruleset = ruleset_merge(&loader->policy->arena, ruleset, &patch);
	return 0;
}

static int load_pull_request(const struct loader *loader, const struct node *node)
{
	static const char *const keys[] = { "rules", "inherit", NULL };
	struct policy *policy = loader->policy;
	const struct node *inherit;

	if (!node)
		return 0;
	if (node_expect_mapping(node, "'pull-request'", keys, loader->decoder.err) < 0)
		return -1;
	if ((inherit = node_get(node, "inherit"))) {
		policy->inherited_at = inherit->place;
		if (options_decode_items(&loader->decoder, "inherit", TYPE_WORDS, inherit,
					 &policy->inherited) < 0)
			return -1;
	}
	return load_rules(loader, node, SECTION_PULL_REQUEST, &policy->pull_request);
}

static int load_text(const struct loader *loader, const struct chain *chain, struct span text)
{
	const char *keys[MOST_OPTIONS];
	static const char *const own_keys[] = { "extends", "rules",  "pull-request", "overrides",
						"waivers", "locked", "min-version",  "$schema" };
	struct policy *policy = loader->policy;
	const struct node *root;

	/* Merged a second time, the base policy would break its own locks. */
	if (map_find(&policy->base.files, span_of(chain->name)))
		return 0;
	if (loader->base_files && !policy_is_builtin(chain->name))
		map_put(loader->base_files, span_of(chain->name));
	memcpy(keys, own_keys, sizeof(own_keys));
	options_list_keys(policy_options, keys, COUNT_OF(own_keys));
	root = node_parse(&policy->arena, chain->name, text, loader->decoder.err);
	/* The version comes first, since a newer policy may have keys that we do not know. */
	if (!root || min_version_check(loader, root) < 0 ||
	    node_expect_mapping(root, "a policy", keys, loader->decoder.err) < 0 ||
	    load_extends(loader, chain, node_get(root, "extends")) < 0 ||
	    load_options(loader, root) < 0 ||
	    load_rules(loader, root, SECTION_RULES, &policy->rules) < 0 ||
	    load_pull_request(loader, node_get(root, "pull-request")) < 0 ||
	    add_each(loader, root, "overrides", override_add) < 0 ||
	    add_each(loader, root, "waivers", waiver_add) < 0)
		return -1;
	return lock_add(loader, node_get(root, "locked"));
}

static int load_top(const struct loader *loader, const char *name, struct span text)
{
	struct policy *policy = loader->policy;
	struct chain chain = { .name = arena_copy(&policy->arena, span_of(name)).p };

	if (!policy->names.n && options_set_defaults(&loader->decoder, policy_options, policy) < 0)
		return -1;
	VEC_PUSH(policy->names, chain.name);
	return load_text(loader, &chain, text);
}

int policy_add_text(struct policy *policy, const char *name, struct span text,
		    const struct policy_files *files, struct error *err)
{
	struct loader loader = { .policy = policy, .decoder = { &policy->arena, files, err } };

	return load_top(&loader, name, text);
}

int policy_add(struct policy *policy, const char *name, const struct policy_files *files,
	       struct error *err)
{
	struct loader loader = { .policy = policy, .decoder = { &policy->arena, files, err } };
	struct span text;

	return read_source(&loader, name, &text) < 0 ? -1 : load_top(&loader, name, text);
}

int policy_add_base(struct policy *policy, const char *name, const struct policy_files *files,
		    struct error *err)
{
	struct map names = { .arena = &policy->arena };
	struct loader loader = { policy, { &policy->arena, files, err }, &names };
	struct span text;

	if (read_source(&loader, name, &text) < 0 || load_top(&loader, name, text) < 0)
		return -1;
	policy->base.files = names;
	policy->base.overrides = policy->overrides.n;
	policy->base.waivers = policy->waivers.n;
	policy_add_mailmaps(policy, &policy->base.mailmap, &policy->arena);
	policy->base.mailmap.is_of_base_policy = true;
	VEC_EACH(lock, policy->locks)
		(*lock)->is_base = true;
	return 0;
}

const char *policy_mailmap_problem(struct span text)
{
	text = span_trim(text);
	if (span_find_byte(text, '\0'))
		return "holds NUL bytes; save it as UTF-8, not UTF-16";
	if (span_find_byte(text, '\r') && !span_find_byte(text, '\n'))
		return "has CR for line ends; save it with LF or CRLF";
	return NULL;
}

void policy_add_mailmaps(const struct policy *policy, struct mailmap *mailmap, struct arena *arena)
{
	VEC_EACH(file, policy->mailmaps)
		mailmap_parse(mailmap, arena, file->content);
}

int policy_finish(struct policy *policy, struct error *err)
{
	if (inherit_validate(policy, err) < 0)
		return -1;
	policy->pull_request = inherit_rules(policy);
	programs_list(policy);
	/* An empty file is more likely a mistake than a wish to pass everything. */
	if (!policy->rules.n && !policy->pull_request.n && !policy->overrides.n) {
		place_error((struct place){ policy->names.at[policy->names.n - 1], 1, 1 }, err,
			    "the policy has no rules");
		return error_hint(err, "A policy has only the rules that it lists or inherits. "
				       "Start with 'extends: [default]'.");
	}
	if (waivers_validate(policy, err) < 0 || ruleset_validate(&policy->rules, err) < 0 ||
	    ruleset_validate(&policy->pull_request, err) < 0)
		return -1;
	return overrides_validate(policy, err);
}

void policy_release(struct policy *policy)
{
	VEC_RELEASE(policy->names);
	VEC_RELEASE(policy->overrides);
	VEC_RELEASE(policy->waivers);
	VEC_RELEASE(policy->locks);
	VEC_RELEASE(policy->programs);
	arena_release(&policy->arena);
	*policy = (struct policy){ 0 };
}
