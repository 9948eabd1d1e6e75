/* A rule's questions that can fail. After one failure the rest say no, and the run is exit 2. */
#include "commitgate/rules/engine.h"
#include "commitgate/rules/program.h"

bool rule_try(struct rule_run *run, int result)
{
	rule_engine_of(run)->failed |= result < 0;
	return result > 0;
}

bool rule_search(struct rule_run *run, const struct items *patterns, struct span subject,
		 struct span *match)
{
	const struct rule_engine *engine = rule_engine_of(run);

	return !engine->failed &&
	       rule_try(run, items_search(patterns, subject, match, engine->err));
}

bool rule_paths(struct rule_run *run, bool own, struct paths *paths)
{
	const struct rule_engine *engine = rule_engine_of(run);

	return !engine->failed && rule_try(run, engine->queries->changed_paths(engine->queried, own,
									       paths, engine->err));
}

bool rule_possible_paths(struct rule_run *run, bool roughly, struct paths *paths)
{
	const struct rule_engine *engine = rule_engine_of(run);

	if (engine->failed || !engine->queries->possible_paths)
		return rule_paths(run, true, paths);
	return rule_try(
		run, engine->queries->possible_paths(engine->queried, roughly, paths, engine->err));
}

struct span rule_path_outside(struct rule_run *run, const struct items *globs, struct paths paths)
{
	VEC_EACH(path, paths)
		if (!rule_search(run, globs, *path, NULL))
			return *path;
	return NO_SPAN;
}

bool rule_commit_is_empty(struct rule_run *run)
{
	const struct rule_engine *engine = rule_engine_of(run);

	return !engine->failed &&
	       rule_try(run, engine->queries->is_empty(engine->queried, engine->err));
}

int rule_find_commit(struct rule_run *run, struct span id, bool surely, struct commit *commit)
{
	const struct rule_engine *engine = rule_engine_of(run);
	int found = engine->failed ? -1
				   : engine->queries->find_commit(engine->queried, id, commit,
								  engine->err);

	if (found < 0 && !surely && !engine->failed &&
	    !strcmp(engine->err->code, "incomplete-history"))
		found = LOOKUP_UNKNOWN;
	rule_try(run, found);
	return found;
}

bool rule_verify(struct rule_run *run, const struct signature_keys *keys, struct span email,
		 struct signature *result)
{
	const struct rule_engine *engine = rule_engine_of(run);

	rule_try(run, engine->queries->verify(engine->commit, keys, email, run->scratch, result,
					      engine->err));
	return !engine->failed;
}

bool rule_can_ask(struct rule_run *run)
{
	return rule_engine_of(run)->queries->ask != NULL;
}

void rule_ask(struct rule_run *run, const struct program_question *question,
	      struct program_answer *answer)
{
	const struct rule_engine *engine = rule_engine_of(run);

	if (!engine->failed)
		rule_try(run, engine->queries->ask(engine->queries->asker, question, answer,
						   engine->err));
}
