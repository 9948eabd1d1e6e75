/* One program, from its start to its last answer. */
#ifndef COMMITGATE_JUDGE_PROGRAM_RUN_H
#define COMMITGATE_JUDGE_PROGRAM_RUN_H

#include "commitgate/judge/programs.h"

struct program_run;

/*
 * Starts the program for at most `commits` questions. `repo` may be NULL. The arena owns the
 * result, and releasing it stops the program. NULL on error.
 */
struct program_run *program_start(const struct program *program, size_t commits,
				  const struct repo *repo, struct arena *arena, struct error *err);
/* `id` is absent for a message. A commit that was sent before is not sent again. */
int program_send(struct program_run *run, const struct program_question *question, struct span id,
		 struct arena *scratch, struct error *err);
/*
 * Fails unless the program ends well, having answered each question once. Adds the ids that have
 * findings to `faulted`. The text of the findings goes in `keep`.
 */
int program_finish(struct program_run *run, struct map *faulted, struct arena *keep,
		   struct error *err);
/* Only after program_finish(). */
struct program_answer program_answer_for(const struct program_run *run, struct span id);

#endif
