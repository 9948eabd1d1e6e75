/* Trailers, and the lines of the same shape that people put elsewhere in a message. */
#ifndef COMMITGATE_COMMIT_TRAILERS_H
#define COMMITGATE_COMMIT_TRAILERS_H

#include "commitgate/commit/commit.h"

struct trailer {
	struct span key;
	struct span value; /* Trimmed. It may span several lines; see trailer_unfold(). */
	struct span text;  /* The whole trailer, from its key to the end of its value. */
};

/* The lines that git's %(trailers) prints under its default settings. Empty if there are none. */
struct span trailers_block(struct span message);
/* Moves the next trailer of a block into `*trailer`, passing over lines of prose. */
bool trailers_next(struct span *block, struct trailer *trailer);
/* The value on one line. */
struct span trailer_unfold(struct arena *arena, const struct trailer *trailer);

/* Reads one line as "Key: value". */
bool trailer_parse_line(struct span line, struct trailer *trailer);
/* Finds the next line of `*text` with this key, in any letter case and however it is indented. */
bool trailers_find(struct span *text, struct span key, struct trailer *trailer);

/* Whether the value is "Name <address>" with this person's address. */
bool trailer_names(struct span value, struct identity person);

#define CHERRY_PICK_NOTE SPAN("(cherry picked from commit ")
#define SIGNED_OFF_BY SPAN("Signed-off-by")
#define CO_AUTHORED_BY SPAN("Co-authored-by")

/* A line that adds a sign-off to an earlier commit, in the DCO app's words. */
struct remediation {
	struct identity author; /* Whose sign-off it is. */
	struct identity signer; /* Who says so: the author again, unless `third_party`. */
	bool third_party;
	struct span target; /* Hexadecimal digits. */
};

bool remediation_next(struct span *text, struct remediation *remediation);
/* The line by which `author` signs off commit `id`. */
const char *remediation_format(struct arena *arena, struct identity author, const char *id);

#endif
