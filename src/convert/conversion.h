/*
 * What the importers share. Each peer has a table of its settings, from which the tables of
 * docs/migrating.md are made too. An importer applies rows to say in full which rules it wants,
 * and shorten.c then leaves out whatever the presets already say.
 */
#ifndef COMMITGATE_CONVERT_CONVERSION_H
#define COMMITGATE_CONVERT_CONVERSION_H

#include "syntax.h"

#define PRINT_CONFIG_PIPE "npx commitlint --print-config json | commitgate init --from -"
#define SEMANTIC_ACTION "/action-semantic-pull-request"
#define OWN_GRAMMAR                                                                                \
	"Titles are read as Conventional Commits. For an emoji or a ticket before the type, set "  \
	"the key 'prefix'."
#define NO_EFFECT "It has no effect on a verdict."

struct row {
	const char *setting; /* As the peer spells it. NULL ends a table. */
	/*
	 * One rule, as YAML. A word in capitals stands for the peer's value; see values.c. If this
	 * is NULL, the importer's own code does as `how` says, or else nothing is converted.
	 */
	const char *becomes;
	const char *how;
	const char *refusal;	/* Why it is not converted. */
	const char *difference; /* How the result differs, which the user is told. */

	/* For a setting that is a rule of the peer: its short name, its option, and the value of
	 * that option by default. */
	const char *id, *option, *fallback;
};

/* One of the peer's settings, as the user wrote it. */
struct use {
	const char *name;
	json_t *value;
	bool is_warning;
	bool stands_alone; /* Its rule takes `name`, and is shared with no other setting. */
	const char *part;  /* What PART stands for. */
};

struct conversion {
	struct arena *arena;
	json_t *sketch;
	json_t *rules;	 /* Those of the peer that is being converted. */
	json_t *earlier; /* Those of the peers before it, whose names are taken. */
	json_t *remarks; /* As keys, so that none is made twice. */
	struct error *err;
};

enum peer_role {
	ROLE_SIGNOFF,
	ROLE_MESSAGES,
	ROLE_PULL_REQUESTS,
	ROLE_COUNT
};

struct peer {
	const char *name;
	enum peer_role role; /* A policy is made from at most one peer of each. */
	const struct row *rows;
	/* `settings` is an object. Returns 0, or -1 with `conversion->err` set. */
	int (*convert)(struct conversion *conversion, json_t *settings);
};

extern const struct peer peer_commitlint, peer_gitlint, peer_conform, peer_dco_app,
	peer_semantic_pull_request;

/* recognise.c: whose file this is, and its settings. NULL on error. */
const struct peer *peer_recognise(const struct peer_file *file, json_t **settings,
				  struct arena *arena, struct error *err);
/* Whether the name shows that the file is a program. */
bool peer_file_is_script(const char *name);

/* remarks.c. Tells the user that a setting is not carried over, or not exactly. */
void conversion_refuse(struct conversion *conversion, const char *setting, const char *why);
void conversion_differs(struct conversion *conversion, const char *setting, const char *how);

/* conversion.c */
const struct row *row_find(const struct row *rows, const char *setting);
/*
 * Adds what the row makes of a setting, and returns the rule that holds it. If there is no row, or
 * the value does not suit it, the user is told and the result is NULL.
 */
json_t *conversion_apply(struct conversion *conversion, const struct row *row, struct use use);
void conversion_extend(struct conversion *conversion, const char *preset);
/* Sets an option of each of the peer's rules to true. */
void conversion_set_all(struct conversion *conversion, const char *option);
/* Adds an override, which takes the reference to `when`. NULL `rules` turns the peer's off. */
void conversion_override(struct conversion *conversion, json_t *when, json_t *rules,
			 const char *reason);
/* Whether a rule that `preset`, which may be NULL, lacks would judge more than a title. */
bool conversion_adds_body_rules(struct conversion *conversion, const char *preset);

/* values.c. Each takes the forms that any syntax gives, and the arena owns what it returns. */
bool value_to_number(json_t *value, uint64_t *number);
bool value_to_flag(json_t *value, bool *flag);
/* Whether it is absent, null, false, zero or empty. */
bool value_is_unset(json_t *value);
bool value_is_pattern(struct arena *arena, json_t *value);
/* Sets an option. Where it is a list already, the items that it lacks are added. */
void value_merge(json_t *options, const char *option, json_t *value);
bool value_list_has(json_t *list, json_t *item);
/* Absent unless the value is a scalar. */
struct span value_to_text(struct arena *arena, json_t *value);
/* The trimmed pieces of a text that are not empty. */
json_t *value_split(struct arena *arena, json_t *value, char separator);
/* A list as it is, and any other value as a list of one. Null is empty. */
json_t *value_to_list(struct arena *arena, json_t *value);
/* A word as it is, and anything else as `{matches: PATTERN}` for the whole of a value. */
json_t *value_whole_match(struct arena *arena, struct span pattern);
/* Our name for one of commitlint's letter cases, or NULL. */
const char *value_case(json_t *name);
/* A template with the value in place of its capitals. NULL, with the reason, if it does not suit.
 */
json_t *value_fill(struct arena *arena, const char *template, const struct use *use,
		   const char **problem);

/* shorten.c. The arena owns each result. */
/* A policy with every option spelt out; NULL, with `err` set, if it does not load. */
json_t *policy_resolve(json_t *sketch, struct arena *arena, struct error *err);
json_t *preset_resolve(const char *name, struct arena *arena);
/* The peer's rules as they go into a policy. Any that would not load is refused and removed. */
json_t *rules_complete(struct conversion *conversion, json_t *rules);
/* The least that turns the rules of the sketch `from` into the complete rules `to`. */
json_t *rules_difference(struct conversion *conversion, json_t *from, json_t *to);

#endif
