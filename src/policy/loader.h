/* What the readers of a policy's top-level keys share. */
#ifndef COMMITGATE_POLICY_LOADER_H
#define COMMITGATE_POLICY_LOADER_H

#include "ruleset.h"

struct loader {
	struct policy *policy;
	struct decoder decoder;
	struct map *base_files; /* While the base policy is read, this collects its files' names. */
};

/* builtin.c: absent unless the name, in any letter case, is that of a built-in policy. */
struct span builtin_text(const char *name);

/* min_version.c: fails if the file asks for a newer program. */
int min_version_check(const struct loader *loader, const struct node *root);

/* override.c and waiver.c: each adds one entry of its list. */
int override_add(const struct loader *loader, const struct node *node);
int waiver_add(const struct loader *loader, const struct node *node);
/* These check what can only be checked once everything is merged. */
int overrides_validate(const struct policy *policy, struct error *err);
int waivers_validate(const struct policy *policy, struct error *err);

/* inherit.c: the `pull-request` rules, over those that they inherit. */
struct ruleset inherit_rules(struct policy *policy);
int inherit_validate(const struct policy *policy, struct error *err);

/* programs.c: fills `policy->programs`. */
void programs_list(struct policy *policy);

/* lock.c: reads `locked`, which must be the last key of its file to be read. */
int lock_add(const struct loader *loader, const struct node *node);
/*
 * Fails if a patch would change a locked rule. What it merely repeats is taken out of it, and so
 * is a built-in policy's change, which its user cannot edit.
 */
int locks_screen(const struct loader *loader, struct ruleset *patch, enum section section,
		 bool in_override);
/* Fails if a top-level key has changed that a locked rule depends on. */
int locks_check_options(const struct loader *loader, const struct node *root);
/* Fails if the waiver, which is not yet added, names a locked rule. */
int locks_check_waiver(const struct loader *loader, const struct waiver *waiver);

#endif
