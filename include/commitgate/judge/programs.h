/*
 * Running the programs that a policy names. The walk, whose order varies, leaves them out.
 * Afterwards each one gets its commits in the order of the report, and answers for them all.
 */
#ifndef COMMITGATE_JUDGE_PROGRAMS_H
#define COMMITGATE_JUDGE_PROGRAMS_H

#include "commitgate/judge/selection.h"
#include "commitgate/rules/program.h"

/* The commits that programs have yet to judge. Zero is empty. */
struct pending_walks {
	struct pending_walk *at;
	size_t n, capacity;
};

/* Adds the commits of a pass that has run, if its policy has programs. */
void programs_defer(struct pending_walks *walks, const struct pass *pass);
/* Adds the programs' findings to the outcome's verdicts, each of which must have its detail. */
int programs_judge(const struct pending_walks *walks, struct outcome *outcome, struct repo *repo,
		   const struct map *drafts, struct error *err);
void programs_release(struct pending_walks *walks);

/* Appends the programs' findings on a message that is not yet a commit. */
int programs_judge_message(struct judge *judge, const struct commit *message,
			   struct finding **findings, struct error *err);

/* program_lines.c: the line for a commit, or with an absent `id` for a message. */
void program_write_question(struct buf *out, const struct program_question *question,
			    struct span id, struct arena *scratch);
/* Reads one line of a program's output. The arena owns the results. */
int program_read_answer(struct span line, struct arena *arena, struct span *id,
			struct program_answer *answer, struct error *err);

#endif
