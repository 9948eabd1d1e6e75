/* Reads YAML into the structs that option tables describe. */
#ifndef COMMITGATE_POLICY_OPTIONS_H
#define COMMITGATE_POLICY_OPTIONS_H

#include "node.h"

struct decoder {
	struct arena *arena;
	const struct policy_files *files;
	struct error *err;
};

/*
 * Adds the keys of a table, which may be NULL, to a NULL-terminated list. Returns its new length.
 */
size_t options_list_keys(const struct rule_option *table, const char **keys, size_t count);
int options_set_defaults(const struct decoder *decoder, const struct rule_option *table,
			 void *target);
/* Reads the keys of `mapping` that the table has, and sets their bits in `*given`. */
int options_decode(const struct decoder *decoder, const struct rule_option *table,
		   const struct node *mapping, void *target, unsigned *given);
/* The same for a mapping that has no other keys. `what` names it in messages. */
int options_decode_all(const struct decoder *decoder, const struct rule_option *table,
		       const struct node *mapping, const char *what, void *target, unsigned *given);
void options_copy(const struct rule_option *table, unsigned given, void *target,
		  const void *source);
/* Whether the options whose bits are set have the same values in both. */
bool options_equal(const struct rule_option *table, unsigned given, const void *a, const void *b);
bool items_equal(const struct items *a, const struct items *b);
/* For each key of `mapping` that the table has, puts its place at the same row of `places`. */
void options_note_places(const struct rule_option *table, const struct node *mapping,
			 struct place *places);

/* Reads a node as a list of `type`. */
int options_decode_items(const struct decoder *decoder, const char *key, enum option_type type,
			 const struct node *node, struct items *items);
/* 1 for true, 0 for false, -1 for any other word. */
int options_parse_bool(struct span text);

/* people.c: reads the content of an item that was written {file: PATH} into its `values`. */
int people_parse(struct arena *arena, struct item *file, struct place place, struct error *err);

#endif
