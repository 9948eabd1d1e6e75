#include "commitgate/base/digest.h"
#include "commitgate/base/file.h"
#include "private.h"

/* A rule shows only its first few findings, so a long message can take many rounds. */
enum {
	MOST_ROUNDS = 1000,
	MOST_BYTES_JUDGED = 128 * MEBIBYTE
};

static void release(void *rounds)
{
	arena_release(&((struct rounds *)rounds)->arena);
}

struct rounds *rounds_start(struct run *run, struct error *err)
{
	struct rounds *rounds = ARENA_NEW(&run->arena, struct rounds);

	*rounds = (struct rounds){ .run = run, .options = *run->options };
	arena_defer(&run->arena, release, rounds);
	run->options = &rounds->options;
	if (run_select(run, err) < 0 || run_load_inputs(run, err) < 0)
		return NULL;
	run->outcome.arena = &rounds->arena;
	rounds->blank = run->outcome;
	rounds->note_count = run->outcome.notes.n;
	return rounds;
}

void rounds_clear(struct rounds *rounds)
{
	struct outcome *outcome = &rounds->run->outcome;
	struct outcome next = rounds->blank;

	/* The notes from selection and the inputs still hold, and their list may have moved. */
	next.notes = outcome->notes;
	next.notes.n = rounds->note_count;
	outcome->notes.at = NULL;
	outcome_release(outcome);
	arena_release(&rounds->arena);
	*outcome = next;
}

int rounds_judge(struct rounds *rounds, struct error *err)
{
	if (run_judge(rounds->run, err) < 0 || run_excuse(rounds->run, err) < 0)
		return -1;
	outcome_settle(&rounds->run->outcome);
	return 0;
}

bool rounds_may_go_on(struct map *seen, struct span text)
{
	return seen->n < MOST_ROUNDS && (uint64_t)seen->n * text.n < MOST_BYTES_JUDGED &&
	       map_first_sight(seen, span_of(sha256_hex(seen->arena, text)));
}
