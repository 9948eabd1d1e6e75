/* What an entry point has chosen to have judged. Everything after this is the same for all. */
#ifndef COMMITGATE_SELECT_SELECTION_H
#define COMMITGATE_SELECT_SELECTION_H

#include "commitgate/commit/context.h"
#include "commitgate/repo/pending.h"
#include "commitgate/repo/range.h"

/* One branch or ref that the commits are proposed for. */
struct proposal {
	struct oid tip;
	struct oid old;	    /* Where the target stands before the change; zero if it is new. */
	const char *branch; /* The name of the branch that holds the commits, or NULL. */
	const char *target; /* The branch that they are going to, or NULL. */
	const char *ref;    /* On a server: the full name of the ref that moves. */
	/* For a local branch: the ref that it tracks under another name, or NULL. */
	const char *tracked;
	/* Whether this is one topic branch, so that rules about a branch apply. */
	bool is_topic;
};

/* Proposals that are judged alike, and so share one walk. Nearly always there is one batch. */
struct batch {
	const struct proposal *first;
	struct range range;
};

struct pull_request {
	struct span title, body; /* Each is absent if it is not known. */
	bool is_body_cut;	 /* The forge gave only its start, so `body` is absent. */
	const char *author;	 /* An account name, or NULL. */
	struct {
		const char **at;
		size_t n;
	} labels;
	bool is_draft, is_from_fork;
};

/* A tip whose files may become the trusted inputs of a later run. */
struct input_change {
	struct oid tip;
	struct oid old;	  /* As in a proposal. */
	const char *ref;  /* As in a proposal. */
	bool is_merged;	  /* It will be merged with the trusted revision, and not replace it. */
	bool may_be_next; /* It goes where the gate reads from, whatever --policy-ref says. */
};

/* A ref that a push to this server creates or deletes. */
struct ref_change {
	const char *name;
	struct oid tip; /* Zero if it will no longer lead to a commit. */
};

/* Where the policy, all that it names, the mailmap and the baseline come from. */
struct trust {
	/* Whether this run decides what may land. If not, they come from the working tree. */
	bool is_gate;
	struct oid revision; /* In a gate; zero if there is no trusted side yet. */
	VEC(struct input_change) changes;
	VEC(struct ref_change) refs;
	const struct error *lockout; /* Set if a push would leave a server no branch to trust. */
};

/* The side that the commits are going to. */
struct receiver {
	const char *remote;	    /* The remote whose branches stand for it, or NULL. */
	bool is_here;		    /* It is this repository. */
	const char *default_branch; /* NULL if that is not known. */
	struct oid default_tip;	    /* Zero if that is not known. */
	bool has_outer_default; /* It is a namespace, in a repository that has a default branch. */
	const char *next_default; /* On a server: the default branch after the push, or NULL. */
};

/* How a policy treats one branch. */
struct branch_traits {
	bool is_long_lived;
	/* The policy calls it long-lived, but a lock or the floor below that policy does not. */
	bool is_topic_to_base;
	struct span rules; /* Equal for two branches if the same rules apply to both. */
};

/* What selection needs to know of a policy. */
struct branch_policy {
	/* `branch` is NULL for a tag, or for commits that are going nowhere in particular. */
	int (*describe)(const void *policy, const char *branch, struct arena *arena,
			struct branch_traits *traits, struct error *err);
	const void *policy;
	bool measures_branches; /* It has a rule about a whole branch. */
	bool reads_names;	/* It has a rule that compares a commit with its branch's name. */
};

/* Zero is an empty check. */
struct selection {
	enum context context;
	struct range range;	 /* All the tips, and what every batch leaves out. */
	const char *chosen_by;	 /* A stable word for reports. */
	const char *description; /* The same for people, such as "main..HEAD". */
	VEC(struct proposal) proposals;
	struct pull_request pull_request;
	struct receiver receiver;
	struct trust trust;
	bool is_range_given; /* The exclusions in `range` are final. */

	/* Set by select_bases(). */
	struct branch_policy branch_policy;
	VEC(struct batch) batches;
	/* If not empty, topics are measured from these, and not from the range's exclusions... */
	struct oid_list measured_from;
	/* ...and from any of these pushed branches that they are stacked on. */
	struct oid_list stacked_on;

	/* In place of commits: a message that is not yet one, and what git knows about it. */
	const struct commit *message;
	const char *message_file; /* NULL for standard input. */
	struct pending *pending;

	VEC(const char *) notes; /* Whatever else a reader of the report should know. */
};

/* Adds the proposal's tip to the range. */
void selection_propose(struct selection *selection, struct proposal proposal);
void selection_release(struct selection *selection);

#endif
