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

/* The values of the option `merges`. */
enum merges {
	MERGES_UNSET = -1,
	MERGES_FALSE,
	MERGES_TRUE,
	MERGES_OWN_CHANGES
};

/* The options that every rule has. */
struct common {
	int severity; /* An `enum severity`. */
	bool reverts;
	const char *help;
	int merges; /* An `enum merges`; read it through setting_merges(). */
};

/* Where each option was last set, by its row in the table. `file` is NULL if it never was. */
struct origins {
	struct place common[MOST_OPTIONS], options[MOST_OPTIONS];
};

/* One configured rule. In an override it is a patch, of which only the given options count. */
struct setting {
	const char *name;
	const struct rule *rule;
	struct common common;
	void *options;
	unsigned common_given, options_given; /* A bit for each row of the option table. */
	struct place place;
	const struct origins *origins;
	const struct lock *lock; /* NULL unless the rule is locked. */
};

/* The two places for rules, in a policy and in an override. */
enum section {
	SECTION_RULES,
	SECTION_PULL_REQUEST,
	SECTION_COUNT
};

/* The option `merges`, or where it is not set, the rule's default for it. */
enum merges setting_merges(const struct setting *setting);

/* One value of a choice, as a policy has it: true and false are not text. */
struct json_t *choice_to_json(const char *name);

struct ruleset {
	struct setting *at;
	size_t n;
	bool all_off; /* A patch that turns off every rule that is not locked. */
};

/* Every condition that is given must hold. */
struct when {
	struct items author, committer, branch, source_branch, label, title, message, paths;
	unsigned kind, context;
	int bot, draft; /* Each is an `enum wanted`. */
	const char *before;
};

/* The value of a condition that takes true or false. */
enum wanted {
	WANTED_EITHER = -1,
	WANTED_FALSE,
	WANTED_TRUE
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

/* One file's `locked` key, and the policy as it stood at the end of that file. */
struct lock {
	struct place place;
	size_t waivers; /* How many there were. */
	struct items long_lived, prefix;
	unsigned traits; /* The forms of title that its rules allowed, locked or not. */
	bool is_base;	 /* It is part of the base policy. */
};

static inline bool is_locked_by_base(const struct setting *setting)
{
	return setting->lock && setting->lock->is_base;
}

/* Zero is an empty policy. */
struct policy {
	VEC(const char *) names; /* As added, without what they extend. */
	struct ruleset rules, pull_request;
	VEC(struct override) overrides;
	VEC(struct waiver) waivers;
	VEC(struct lock *) locks;
	/* One setting for each name under which `program` may be on. policy_finish() fills it. */
	VEC(const struct setting *) programs;

	struct items long_lived;		   /* Globs of branch names, for items_search(). */
	struct items prefix;			   /* Patterns for text that may lead any title. */
	struct items mailmaps;			   /* See policy_add_mailmaps(). */
	struct place option_origins[MOST_OPTIONS]; /* Of the rows of policy_options. */

	/* What the base policy gave. All zero if there is none. */
	struct {
		struct map files;
		struct mailmap mailmap;
		size_t overrides, waivers; /* How many. */
	} base;

	/* The rules that `pull-request` takes from `rules`, which policy_finish() copies. */
	struct items inherited;
	struct place inherited_at;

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
/*
 * The same for an organisation's policy, which comes before any file. The repository's mailmap and
 * baseline do not reach the rules that it locks.
 */
int policy_add_base(struct policy *policy, const char *name, const struct policy_files *files,
		    struct error *err);
/* Like policy_add(), for text that is already at hand. */
int policy_add_text(struct policy *policy, const char *name, struct span text,
		    const struct policy_files *files, struct error *err);
/* Checks what can only be checked once everything is merged. */
int policy_finish(struct policy *policy, struct error *err);
/* Fails if the policy has a `program` rule that may be on. */
int policy_refuse_programs(const struct policy *policy, struct error *err);
/* Turns off every `program` rule, and says whether any was not the base policy's. */
bool policy_drop_programs(struct policy *policy);
void policy_release(struct policy *policy);

/* One section of the top level for index 0, or else of the override at `index - 1`. */
const struct ruleset *policy_ruleset(const struct policy *policy, enum section section,
				     size_t index);
/* Whether a rule for commits passes the test, at the top level or in any override. */
bool policy_has_setting(const struct policy *policy, bool (*test)(const struct setting *setting));
/* `base` with `patch` applied, option by option. Neither is changed. */
struct ruleset ruleset_merge(struct arena *arena, const struct ruleset *base,
			     const struct ruleset *patch);
struct setting *ruleset_find(const struct ruleset *ruleset, struct span name);

/* Why this text cannot be read as a mailmap, to follow the file's name; or NULL. */
const char *policy_mailmap_problem(struct span text);
/* Adds the entries of the files that the key `mailmap` names. */
void policy_add_mailmaps(const struct policy *policy, struct mailmap *mailmap, struct arena *arena);
/* The mailmap that a rule may use: the repository's, unless the base policy locks the rule. */
const struct mailmap *setting_mailmap(const struct policy *policy, const struct setting *setting,
				      const struct mailmap *of_repository);
/* The same for the conditions of the override with this index. */
const struct mailmap *override_mailmap(const struct policy *policy, size_t index,
				       const struct mailmap *of_repository);
/*
 * Whether the locks let one of the policy's waivers, or with NULL a baseline, excuse a finding of
 * the rule with this name.
 */
bool policy_may_excuse(const struct policy *policy, const struct waiver *waiver, const char *name);

/*
 * 1 if a `source-branch` condition matches a branch that is pushed to or checked, 0 if not or if
 * the branch is NULL or long-lived, -1 on error.
 */
int policy_topic_matches(const struct policy *policy, const struct items *globs, const char *branch,
			 struct error *err);
/* 1 if a list of people has this name, address or both, 0 if not, -1 on error. */
int people_have(const struct items *people, struct identity who, struct arena *scratch,
		struct error *err);

/*
 * Where one instance of a rule must be chosen, it is the first, unless the base policy locks a
 * later one. `earlier` is the choice so far, or NULL.
 */
bool setting_outranks(const struct setting *setting, const struct setting *earlier);
/* The rule, chosen in that way, that requires a sign-off; or NULL. */
const struct setting *policy_signoff(const struct policy *policy);

/* The policy with every default spelt out, as YAML that loads again, or as JSON. */
struct span policy_to_yaml(const struct policy *policy, struct arena *arena);
struct span policy_to_json(const struct policy *policy, struct arena *arena);
/* Each value with the place that set it, one to a line or as a JSON list. */
struct span policy_origins_to_text(const struct policy *policy, struct arena *arena);
struct span policy_origins_to_json(const struct policy *policy, struct arena *arena);
/* The SHA-256 of policy_to_yaml(), in hexadecimal. */
const char *policy_digest(const struct policy *policy, struct arena *arena);

#endif
