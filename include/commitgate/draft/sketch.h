/*
 * A policy under construction, and its text as a person would write it. A sketch is JSON in the
 * shape of a policy file. Its top level, its rules and its overrides may also have comments.
 */
#ifndef COMMITGATE_DRAFT_SKETCH_H
#define COMMITGATE_DRAFT_SKETCH_H

#include "commitgate/base/json.h"

/* The key of an object's comments, which is the name of no rule or option. */
#define SKETCH_COMMENTS "#"

/* The text of a string; absent for any other value. */
static inline struct span json_to_span(const json_t *value)
{
	return (struct span){ json_string_value(value), json_string_length(value) };
}

/* Hands the reference to the arena. */
json_t *sketch_keep(struct arena *arena, json_t *value);
/* The object, or the list, under a key. It is added if it is not there. */
json_t *sketch_object(json_t *parent, const char *key);
json_t *sketch_list(json_t *parent, const char *key);
/* Adds a comment, which may hold any valid UTF-8, above the object. */
void sketch_comment(json_t *object, const char *text);

/* The YAML, which libyaml cannot write because it has comments. Empty sections are left out. */
struct span sketch_write(json_t *sketch, struct arena *arena);

#endif
