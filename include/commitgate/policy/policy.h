/* Policies: YAML files, merged and validated into configured rules. */
#ifndef COMMITGATE_POLICY_POLICY_H
#define COMMITGATE_POLICY_POLICY_H

#include "commitgate/rules/rule.h"

enum {
	POLICY_SIZE_LIMIT = 4 * 1024 * 1024,
	POLICY_DEEPEST_NESTING = 32,
	POLICY_DEEPEST_EXTENDS = 16,
	POLICY_MOST_FILES = 256,
	POLICY_MOST_RULES = 1000,
};

/* The name under which the checker reports a commit object that it cannot judge in full. */
#define COMMIT_OBJECT_RULE "commit-object"

struct place {
	const char *file;
	unsigned line, column;
};

/* The options that every rule has. */
struct common {
	int severity; /* An `enum severity`. */
	bool reverts;
	const char *help;
	bool merges;
};

/* One configured rule. In an override it is a patch, of which only the given options count. */
struct setting {
	const char *name;
	const struct rule *rule;
	struct common common;
	void *options;
	unsigned common_given, options_given; /* A bit for each row of the option table. */
	struct place place;
};

struct ruleset {
	struct setting *at;
	size_t n;
};

/* Every condition that is given must hold. */
struct when {
	struct items author, committer, branch, title, paths;
	unsigned kind, context;
	const char *before;
};

struct override {
	struct when when;
	unsigned when_given;
	struct ruleset rules, pull_request;
	const char *reason;
	struct place place;
};

struct waiver {
	const char *commit; /* A lower-case id, perhaps abbreviated. */
	struct items rules; /* Empty for all. */
	const char *reason;
	const char *approved_by; /* NULL if it is not given. */
	struct place place;
};

/* Zero is an empty policy. */
struct policy {
	VEC(const char *) names; /* As added, without what they extend. */
	struct ruleset rules, pull_request;
	VEC(struct override) overrides;
	VEC(struct waiver) waivers;
	struct items long_lived; /* Globs of branch names, for items_search(). */
	struct items prefix;	 /* Patterns for text that may lead any title. */
	unsigned options_given;	 /* A bit for each row of policy_options. */
	size_t files_read;
	struct arena arena;
};

/* Where a policy's files come from. */
struct policy_files {
	/* The name of the file that `path` means inside the file named `from`. NULL on error. */
	const char *(*locate)(void *self, const char *from, const char *path, struct error *err);
	/* 1 with the content, 0 if there is no such file, -1 on error. */
	int (*read)(void *self, const char *name, struct span *content, struct error *err);
	void *self;
};

extern const struct rule_option policy_options[], common_options[], when_options[],
	waiver_options[];

bool policy_is_builtin(const char *name);
/* The names of the built-in policies, NULL-terminated. */
const char *const *policy_builtin_names(struct arena *arena);

/* Merges in a built-in policy, or the file that `files` knows by this name. */
int policy_add(struct policy *policy, const char *name, const struct policy_files *files,
	       struct error *err);
/* The same, for text that is already at hand. */
int policy_add_text(struct policy *policy, const char *name, struct span text,
		    const struct policy_files *files, struct error *err);
/* Checks what can only be checked once everything is merged. */
int policy_finish(struct policy *policy, struct error *err);
void policy_release(struct policy *policy);

/* `base` with `patch` applied, option by option. Neither is changed. */
struct ruleset ruleset_merge(struct arena *arena, const struct ruleset *base,
			     const struct ruleset *patch);
struct setting *ruleset_find(const struct ruleset *ruleset, struct span name);

/* The policy's first rule that requires a sign-off, or NULL. */
const struct setting *policy_signoff(const struct policy *policy);

/* The policy with every default spelt out, as YAML that loads again, or as JSON. */
struct span policy_to_yaml(const struct policy *policy, struct arena *arena);
struct span policy_to_json(const struct policy *policy, struct arena *arena);
/* The SHA-256 of policy_to_yaml(), in hexadecimal. */
const char *policy_digest(const struct policy *policy, struct arena *arena);

#endif
