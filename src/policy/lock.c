/* The key `locked`: rules that no file which is merged later can change, override or waive. */
#include "loader.h"

static const struct lock *lock_of(const struct policy *policy, enum section section,
				  struct span name)
{
	if (!policy->locks.n)
		return NULL;
	/* No rule has read a commit that has such a finding, so it stands for all of them. */
	if (span_equal_nocase(name, SPAN(COMMIT_OBJECT_RULE)))
		return policy->locks.at[0];
	for (size_t i = 0; i <= policy->overrides.n; i++) {
		const struct setting *setting =
			ruleset_find(policy_ruleset(policy, section, i), name);

		if (setting)
			return setting->lock;
	}
	return NULL;
}

/* Whether any setting has this name. One that is locked already keeps its earlier lock. */
static bool mark_locked(struct policy *policy, struct span name, const struct lock *lock)
{
	bool found = false;

	for (enum section section = 0; section < SECTION_COUNT; section++) {
		for (size_t i = 0; i <= policy->overrides.n; i++) {
			struct setting *setting =
				ruleset_find(policy_ruleset(policy, section, i), name);

			found = found || setting;
			if (setting && !setting->lock)
				setting->lock = lock;
		}
	}
	return found;
}

/* Later files may change `inherit`, so a rule that is being locked takes its copy now. */
static void keep_inherited(struct policy *policy, const struct ruleset *pull_request,
			   struct span name)
{
	struct ruleset whole = { .at = ruleset_find(pull_request, name), .n = 1 };

	if (whole.at)
		policy->pull_request = ruleset_merge(&policy->arena, &policy->pull_request, &whole);
}

static unsigned forms_of_title(const struct ruleset *rules)
{
	unsigned traits = 0;

	VEC_EACH(setting, *rules)
		if (setting->common.severity != SEVERITY_OFF)
			traits |= setting->rule->traits;
	return traits & (TRAIT_LEADING_TAGS | TRAIT_AREAS);
}

static int cannot_lock(const struct policy *policy, struct place place, struct span name,
		       struct error *err)
{
	if (!policy_find_rule(policy, name))
		return policy_unknown_rule(policy, place, name, err);
	place_error(place, err, "'locked' names '%.*s', which the policy does not set",
		    BRIEF(name));
	return error_hint(err, "Set it under 'rules', in this file or in one that it extends.");
}

int lock_add(const struct loader *loader, const struct node *node)
{
	struct policy *policy = loader->policy;
	struct items names = { 0 };
	struct ruleset pull_request;
	struct lock *lock;

	if (node && node->type != NODE_NULL &&
	    options_decode_items(&loader->decoder, "locked", TYPE_WORDS, node, &names) < 0)
		return -1;
	if (!names.n)
		return 0;
	lock = ARENA_NEW(&policy->arena, struct lock);
	*lock = (struct lock){ .place = node->place,
			       .waivers = policy->waivers.n,
			       .long_lived = policy->long_lived,
			       .prefix = policy->prefix,
			       .traits = forms_of_title(&policy->rules) };
	pull_request = inherit_rules(policy);
	VEC_EACH(name, names) {
		keep_inherited(policy, &pull_request, name->text);
		if (!mark_locked(policy, name->text, lock))
			return cannot_lock(policy, node->place, name->text, loader->decoder.err);
	}
	VEC_PUSH(policy->locks, lock);
	return 0;
}

static int refuse(struct place place, const char *name, const struct lock *lock, const char *what,
		  struct error *err)
{
	place_error(place, err, "rule '%s' is locked by %s:%u, so %s", name, lock->place.file,
		    lock->place.line, what);
	return error_hint(err,
			  "Take this out, or ask for the change in %s. For a stricter check, use "
			  "the rule again under a name of your own.",
			  lock->place.file);
}

static bool only_repeats(const struct setting *patch, const struct setting *locked)
{
	return locked && patch->rule == locked->rule &&
	       options_equal(common_options, patch->common_given, &patch->common,
			     &locked->common) &&
	       options_equal(patch->rule->options, patch->options_given, patch->options,
			     locked->options);
}

int locks_screen(const struct loader *loader, struct ruleset *patch, enum section section,
		 bool in_override)
{
	const struct policy *policy = loader->policy;
	size_t kept = 0;

	VEC_EACH(setting, *patch) {
		struct span name = span_of(setting->name);
		const struct lock *lock = lock_of(policy, section, name);

		if (!lock)
			patch->at[kept++] = *setting;
		else if (policy_is_builtin(setting->place.file))
			continue;
		else if (in_override)
			return refuse(setting->place, setting->name, lock,
				      "it cannot be overridden here", loader->decoder.err);
		else if (!only_repeats(setting,
				       ruleset_find(policy_ruleset(policy, section, 0), name)))
			return refuse(setting->place, setting->name, lock,
				      "it cannot be changed here", loader->decoder.err);
	}
	patch->n = kept;
	return 0;
}

static const struct setting *locked_with_flag(const struct policy *policy, const struct lock *lock,
					      unsigned flag)
{
	for (enum section section = 0; section < SECTION_COUNT; section++)
		for (size_t i = 0; i <= policy->overrides.n; i++)
			VEC_EACH(setting, *policy_ruleset(policy, section, i))
				if (setting->lock == lock && (setting->rule->flags & flag))
					return setting;
	return NULL;
}

/* Fails if the lock holds a rule that has the flag, and so depends on the key. */
static int check_key(const struct loader *loader, const struct node *root, const char *key,
		     const struct lock *lock, unsigned flag)
{
	const struct node *value = node_get(root, key);
	const struct setting *setting = value ? locked_with_flag(loader->policy, lock, flag) : NULL;

	if (!setting)
		return 0;
	return refuse(value->place, setting->name, lock,
		      arena_format(loader->decoder.arena,
				   "'%s', on which it depends, cannot be changed here", key),
		      loader->decoder.err);
}

int locks_check_options(const struct loader *loader, const struct node *root)
{
	const struct policy *policy = loader->policy;

	VEC_EACH(lock, policy->locks) {
		if (!items_equal(&policy->long_lived, &(*lock)->long_lived) &&
		    check_key(loader, root, "long-lived", *lock, RULE_ONE_BRANCH) < 0)
			return -1;
		if (!items_equal(&policy->prefix, &(*lock)->prefix) &&
		    check_key(loader, root, "prefix", *lock, RULE_TITLE_SHAPE) < 0)
			return -1;
	}
	return 0;
}

int locks_check_waiver(const struct loader *loader, const struct waiver *waiver)
{
	VEC_EACH(name, waiver->rules) {
		const struct lock *lock = lock_of(loader->policy, SECTION_RULES, name->text);

		if (lock)
			return refuse(waiver->place, name->text.p, lock, "it cannot be waived here",
				      loader->decoder.err);
	}
	return 0;
}

bool policy_may_excuse(const struct policy *policy, const struct waiver *waiver, const char *name)
{
	const struct lock *lock = lock_of(policy, SECTION_RULES, span_of(name));

	if (!lock)
		return true;
	return waiver ? (size_t)(waiver - policy->waivers.at) < lock->waivers : !lock->is_base;
}

const struct mailmap *setting_mailmap(const struct policy *policy, const struct setting *setting,
				      const struct mailmap *of_repository)
{
	return is_locked_by_base(setting) ? &policy->base.mailmap : of_repository;
}

const struct mailmap *override_mailmap(const struct policy *policy, size_t index,
				       const struct mailmap *of_repository)
{
	bool base_has_locks = policy->locks.n && policy->locks.at[0]->is_base;

	return base_has_locks && index < policy->base.overrides ? &policy->base.mailmap
								: of_repository;
}
