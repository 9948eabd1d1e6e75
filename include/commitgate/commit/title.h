/*
 * The one grammar of titles. After the marks that commit.h takes off, a title is
 *
 *     [draft mark] [prefix] [bracket tags] [conventional header | area] description
 */
#ifndef COMMITGATE_COMMIT_TITLE_H
#define COMMITGATE_COMMIT_TITLE_H

#include "commitgate/base/span.h"

/* The usual types of Conventional Commits, as the inside of a YAML list. */
#define CONVENTIONAL_TYPES "build, chore, ci, docs, feat, fix, perf, refactor, revert, style, test"

/* A Conventional Commits header: type(scope)!: description. */
struct conventional {
	struct span type, description;
	struct span scope; /* Absent if there are no parentheses. */
	struct span mark;  /* The "!" of a breaking change; absent if there is none. */
	bool has_colon;	   /* The type, the scope and the mark are sound, even if the description is
			      missing. */
	const char *problem; /* Why this is not such a header, or NULL. */
	struct span problem_at;
	const char *correction; /* What to put in place of `problem_at`, or NULL if unclear. */
};

/* Reads a header whose type is one word, in any script, which may have hyphens. */
struct conventional conventional_parse(struct span text);
/* The same where the type is known to be the first `type_length` bytes. */
struct conventional conventional_parse_typed(struct span text, size_t type_length);

/* What a policy adds to the grammar. Zero adds nothing. */
struct title_grammar {
	bool drafts;	   /* A forge may have put "Draft:" first, as on a merge request. */
	bool conventional; /* The description starts right after a header, whatever follows. */
	bool areas;	   /* An area may be two words, as "git gui" is. */
	/* Optional. Each gives the length of such a part at the start of `text`, or 0. */
	size_t (*prefix_length)(void *self, struct span text);
	size_t (*type_length)(void *self, struct span text);
	void *self;
};

/* Each part lies within the subject, and is empty where the title lacks it. */
struct title {
	struct span draft;
	struct span text; /* All that follows the draft mark. */
	struct span prefix;
	struct span tags; /* With their brackets, for tags_next(). */
	struct span rest; /* All that follows the tags. */
	struct conventional header;
	struct span area; /* What comes before the description's colon: "net: ipv4" or "a, b". */
	struct span description;
};

/* `grammar` may be NULL. */
struct title title_parse(struct span subject, const struct title_grammar *grammar);

/* Reads the tags that lead a title: [a], [a][b], [a] [b], [a/b], [a, b] and [a]:. */
struct tag_reader {
	struct span rest;  /* Set this to the text. It ends as the text after the tags. */
	struct span group; /* What is left between the current brackets. */
};

/* Skip markers are passed over. A tag may be empty, as in "[]". */
bool tags_next(struct tag_reader *reader, struct span *tag);

/* The mark of unfinished work, such as "WIP" or "[draft]"; absent if there is none. */
struct span title_wip_mark(const struct title *title);
/* Whether the description could stand on any commit, as "updated" or "fix" could. */
bool title_is_vague(const struct title *title);
/* Whether this is how the DCO app and `commitgate remediate` title a remediation. */
bool title_is_remediation(struct span subject);

/* Removes one leading "fixup!", "squash!" or "amend!", if there is one. */
bool title_eat_fixup(struct span *title);
/*
 * Each removes one mark that a forge adds when it squashes, and returns the request's number, or
 * else an absent span. Before the title that is "Merged PR 7: " or "Pull request #7: ", and after
 * it "(#7)", "(!7)", "(group/project!7)" or "(pull request #7)".
 */
struct span title_eat_forge_prefix(struct span *title);
struct span title_eat_forge_suffix(struct span *title);

/* Finds the next marker that stops GitHub or GitLab from running CI, such as [skip ci]. */
bool skip_marker_next(struct span *text, struct span *marker);
/* The first line that says "skip-checks: true"; absent if there is none. */
struct span skip_trailer_find(struct span text);

/* The title that a squash lists on this line, after "* "; absent if the line is no bullet. */
struct span squash_bullet(struct span line);

#endif
