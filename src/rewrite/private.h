/* What the files of this directory share. */
#ifndef COMMITGATE_REWRITE_PRIVATE_H
#define COMMITGATE_REWRITE_PRIVATE_H

#include "commitgate/repo/git.h"
#include "commitgate/rewrite/rewrite.h"

struct node_order {
	const struct walk_node **at;
	size_t n, capacity;
};

/* order.c: lists the commits of a walk with parents before children, whatever their dates say. */
void order_parents_first(const struct walk *walk, struct node_order *order);

/* topic.c: appends the `struct topic_commit` of a node. Its parents must have been added. */
void topic_add(struct topic *topic, const struct walk_node *node);

/* obstacles.c: sets `signed_by`, `obstacle` and `blocker` on each commit. */
int obstacles_find(struct topic *topic, const struct outcome *outcome, struct error *err);

/* object.c */

/* One header of a commit object. */
struct field {
	struct span key;
	struct span text; /* All of its lines, with the key and the final newline. */
};

/* Start with `*rest` as the whole object. It ends at the blank line before the message. */
bool field_next(struct span *rest, struct field *field);
bool field_is_signature(const struct field *field);
/* Whether the user becomes the committer when this commit moves. */
bool object_is_remade_by_user(const struct topic_commit *commit);
/* The commit as planned, without a signature. It keeps its encoding if the new text fits that. */
struct span object_build(const struct rewrite *rewrite, const struct topic_commit *commit);

/* sign.c */

/* What keeps git from making this very commit again with a signature, or NULL. */
const char *sign_find_problem(const struct topic_commit *commit);
/*
 * Has git sign `object`, which is stored as `*id`, and sets that to the signed commit. Fails if git
 * would change anything else in it.
 */
int sign_object(const struct rewrite *rewrite, struct span object, struct oid *id,
		struct error *err);

/* references.c: makes the ids that a commit cites follow the commits that have been written. */
void references_follow_ids(const struct topic *topic, struct topic_commit *commit);

/* notes.c: gives each new commit the notes of the old one, and records the refs that this moves. */
int notes_copy(struct rewrite *rewrite, struct error *err);

/* git.c: runs git in the repository, which must succeed. `output` may be NULL. */
int rewrite_git(const struct rewrite *rewrite, const char *const *argv, struct span input,
		struct span *output, struct error *err);
/* Reads the id that git has printed. */
int rewrite_parse_id(struct oid *id, struct span output, struct error *err);
/* Asks git, which unlike the repository remembers no ref, what a revision means right now. */
int rewrite_resolve(const struct rewrite *rewrite, const char *revision, struct oid *id,
		    struct error *err);

#endif
