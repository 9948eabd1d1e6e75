/* The conventions that people follow in titles, and the marks that forges read or write. */
#ifndef COMMITGATE_COMMIT_TITLE_H
#define COMMITGATE_COMMIT_TITLE_H

#include "commitgate/base/span.h"

/* Reads the tags that lead a title: [a], [a][b], [a] [b], [a/b], [a, b] and [a]:. */
struct tag_reader {
	struct span rest;  /* Set this to the subject. It ends as the text after the tags. */
	struct span group; /* What is left between the current brackets. */
};

/* Skip markers are passed over. A tag may be empty, as in "[]". */
bool tags_next(struct tag_reader *reader, struct span *tag);
struct span title_after_tags(struct span subject);
/* The words that describe the change: after any tags and any "area: " or "type(scope): ". */
struct span title_description(struct span subject);
/* Removes one leading "fixup!", "squash!" or "amend!", if there is one. */
bool title_eat_fixup(struct span *title);
/* The mark of unfinished work, such as "WIP" or "[draft]"; absent if there is none. */
struct span title_wip_mark(struct span subject);
/* Whether the description could stand on any commit, as "updated" or "fix" could. */
bool title_is_vague(struct span subject);

/* A Conventional Commits header: type(scope)!: description. */
struct conventional {
	struct span type, scope, description; /* `scope` is absent if there are no parentheses. */
	bool breaking;
	const char *problem; /* Why this is not such a header, or NULL. */
	struct span problem_at;
};

struct conventional conventional_parse(struct span subject);

/* Finds the next marker that stops GitHub or GitLab from running CI, such as [skip ci]. */
bool skip_marker_next(struct span *text, struct span *marker);
/* The first line that says "skip-checks: true"; absent if there is none. */
struct span skip_trailer_find(struct span text);

/* The title that a squash lists on this line, after "* "; absent if the line is no bullet. */
struct span squash_bullet(struct span line);

#endif
