/* The commits of a branch that have not landed, and which of them may be rewritten. */
#ifndef COMMITGATE_REWRITE_TOPIC_H
#define COMMITGATE_REWRITE_TOPIC_H

#include "commitgate/outcome/outcome.h"

/* Whose signature a commit carries, going by its committer. */
enum signed_by {
	SIGNED_BY_NOBODY,
	SIGNED_BY_USER,
	SIGNED_BY_FORGE, /* And it may be dropped; else the forge counts as another person. */
	SIGNED_BY_OTHER,
};

struct topic_commit {
	struct oid id;
	struct commit_header header;
	struct commit commit;
	struct span subject;	       /* See message_subject(). */
	struct topic_commit **parents; /* NULL for each that is not in the topic. */
	size_t index;		       /* In the topic. */

	bool is_own;		/* The user is its author. */
	bool committed_by_user; /* The user is its committer. */
	enum signed_by signed_by;
	/* What giving it a new id would do, to follow "it would"; NULL if that loses nothing. */
	const char *obstacle;
	/* A commit with an obstacle that would move with this one, perhaps itself; or NULL. */
	const struct topic_commit *blocker;

	/* The rest is the plan, which starts empty. */
	struct span message; /* A new message in UTF-8, or absent. */
	bool moves;	     /* It, or a commit below it, has a new message. */
	struct oid new_id;   /* Zero until it has been written. */
};

struct topic {
	struct arena *arena;
	struct repo *repo;
	const char *ref; /* From topic_find_ref(); NULL if the branch is in another clone. */
	struct oid tip;
	struct identity user;

	struct {
		struct topic_commit **at; /* Parents before their children. */
		size_t n;
	} commits;
	struct oid_list boundary; /* The commits just below it. */
	struct oid_list landed;	  /* The tips of the default and long-lived branches. */
	struct map by_id, by_short_id;
};

/*
 * The ref whose commits a proposal is about, with its tip: the local branch that the proposal
 * names, else the current branch or a detached "HEAD". NULL if neither has the proposal's tip.
 */
const char *topic_find_ref(struct repo *repo, const struct proposal *proposal, struct arena *arena,
			   struct oid *tip);

/*
 * Reads what the tip reaches, but for what has landed or what the outcome's range excludes. Set the
 * topic's first five fields, and leave the rest zero. The outcome must have its excuses; the topic
 * does not borrow from it.
 */
int topic_read(struct topic *topic, const struct outcome *outcome, struct error *err);

/* These give NULL for a commit that is not in the topic. */
struct topic_commit *topic_find(const struct topic *topic, const struct oid *id);
/* `hex` is a whole id, or at least 7 digits that start only one id of the topic. */
struct topic_commit *topic_find_cited(const struct topic *topic, struct span hex);
/* The commit into which `git rebase --autosquash` would fold this fixup. */
struct topic_commit *topic_fixup_target(const struct topic *topic,
					const struct topic_commit *fixup);

/* Whether a commit is the user's to reword. A blocker may still be in the way. */
bool topic_commit_is_editable(const struct topic_commit *commit);
/* The planned message, or else the one that it has, in UTF-8. */
struct span topic_commit_message(const struct topic_commit *commit);
/* Sets `moves` on each commit from the planned messages, and returns how many move. */
size_t topic_mark_moves(struct topic *topic);

/* The first paragraph of a message, untrimmed. */
struct span message_first_paragraph(struct span message);
/* That paragraph on one line, which is what git takes for the subject. */
struct span message_subject(struct arena *arena, struct span message);
/* A subject without its "fixup! " prefixes. */
struct span subject_after_fixups(struct span subject);

#endif
