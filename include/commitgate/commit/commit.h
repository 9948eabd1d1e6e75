/* A parsed commit. Parsing never fails on odd text: that is for the rules to judge. */
#ifndef COMMITGATE_COMMIT_COMMIT_H
#define COMMITGATE_COMMIT_COMMIT_H

#include "commitgate/commit/identity.h"

enum {
	COMMIT_SIZE_LIMIT = 16 * 1024 * 1024,
};

enum commit_kind {
	KIND_NORMAL,
	KIND_MERGE,
	KIND_SQUASH,
	KIND_REVERT,
	KIND_FIXUP,
	KIND_COUNT
};
extern const char *const commit_kind_names[];

/* What a walk needs from a commit object. The spans borrow from it. */
struct commit_header {
	struct span tree;
	struct span parent_lines;
	size_t parent_count;
	struct span author, committer, encoding; /* Absent if there is no such line. */
	int64_t time;				 /* The committer's; 0 if unreadable. */
	struct span message;
};

/* Ids may have any one length. False if the tree or a parent line is damaged, which git does not
 * accept either. */
bool commit_header_parse(struct commit_header *header, struct span object);
struct span commit_header_parent(const struct commit_header *header, size_t index);

/* All text is valid UTF-8 with LF line ends. `title`, `subject` and `body` lie within `message`. */
struct commit {
	struct span object; /* The stored bytes; absent for a message that is not yet a commit. */
	struct identity author, committer; /* Both parts are absent where the person is unknown. */
	size_t parent_count;
	int64_t time;

	struct span stored;   /* The message as git has it. */
	const char *encoding; /* What `stored` was converted from, or NULL if it was not. */
	struct span decoded;  /* `stored` after that conversion. */

	struct span message;
	struct span title; /* The first line that is not blank. */
	/* The title, trimmed, without fixup prefixes or the marks of a forge's squash. */
	struct span subject;
	struct span body;    /* All the lines after the subject's, footer included; see footer.h. */
	struct span request; /* The number of the request, in the title of any forge's squash. */
	struct span pull_number; /* The same, if it is the N of a final " (#N)". */

	enum commit_kind kind;
	bool is_revert, is_fixup; /* Also set where `kind` is something else. */
	bool is_plain;		  /* The message is printable ASCII. */
	bool has_nul;		  /* Text after a NUL, which git hides, was left out. */
};

/* The commit borrows from `object` and `arena`. */
void commit_parse(struct commit *commit, struct arena *arena, struct span object,
		  const struct commit_header *header);
/* Sets the message and the kind. Set the people and `parent_count` first. */
void commit_set_message(struct commit *commit, struct arena *arena, struct span message);

/* The same for a message in a named encoding. An unusable name is ignored, as by git. */
void commit_set_encoded_message(struct commit *commit, struct arena *arena, struct span message,
				struct span encoding);
/* How many bytes of `stored` come before `at`, a place in `message`. */
size_t commit_stored_offset(const struct commit *commit, const char *at);

/* The digits that `text` starts with, as far as they can be the number of a request. */
struct span request_number_at(struct span text);
/* The number in GitLab's "See merge request group/project!12"; absent for any other line. */
struct span merge_request_of_line(struct span line);
/* The pull or merge request that the forge squashed into this commit; empty if none. */
struct span commit_squashed_request(const struct commit *commit);

/* Splits a signed object into its signature and the bytes that were signed. False if unsigned. */
bool commit_split_signature(struct span object, struct arena *arena, struct span *signature,
			    struct span *payload);

#endif
