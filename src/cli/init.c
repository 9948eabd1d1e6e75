#include "cli.h"
#include "commitgate/convert/convert.h"
#include "commitgate/draft/draft.h"

static int refuse_if_policy_exists(struct cli *cli, const char *root)
{
	struct input_files files = { .arena = &cli->arena, .root = root };
	const char *name;
	int found;

	if (!root) {
		error_set(cli->err, "usage", "a bare repository has nowhere to keep a policy");
		return error_hint(cli->err, "'commitgate init --print' shows the draft.");
	}
	found = input_files_find_policy(&files, &name, cli->err);
	if (found <= 0)
		return found;
	error_set(cli->err, "policy-exists", "%s already exists", name);
	return error_hint(cli->err,
			  "'commitgate init --print' shows a new draft without writing it.");
}

/* `result->yaml` stays absent if there is nothing to convert. */
static int convert_peers(struct cli *cli, const char *root, struct converted *result)
{
	const char *from = cli->given[FLAG_FROM];
	struct peer_file given = { .name = from };
	struct peer_files files = { &given, 1 };

	if (from) {
		if (file_require(&cli->arena, from, CONVERT_SIZE_LIMIT, &given.text, cli->err) < 0)
			return -1;
		if (!strcmp(from, "-"))
			given.name = "standard input";
		return convert_files(result, &files, &cli->arena, cli->err);
	}
	if (!root || cli->given[FLAG_FROM_HISTORY])
		return 0;
	if (convert_find(&files, root, &cli->arena, cli->err) < 0 ||
	    (files.n && convert_files(result, &files, &cli->arena, cli->err) < 0))
		return error_hint(
			cli->err, "%s",
			arena_format(&cli->arena,
				     "To draft from history instead, give --from-history.%s%s",
				     *cli->err->hint ? " " : "", cli->err->hint));
	return 0;
}

static int read_history(struct cli *cli, struct history *history)
{
	struct range *range = &cli->run.selection.range;
	struct oid head;

	if (repo_ref(cli->run.repo, "HEAD", &head))
		VEC_PUSH(range->include, head);
	/* Of the inputs only the mailmap is wanted. */
	VEC_PUSH(cli->options.inputs.policies, "default");
	if (run_load_inputs(&cli->run, cli->err) < 0)
		return -1;
	return history_read(history, &cli->arena, cli->run.repo, range, DRAFT_SAMPLE, cli->err);
}

static int draft_from(struct cli *cli, struct history history, struct span *yaml)
{
	if (draft_wants_words(&history, &cli->arena) &&
	    history_read(&history, &cli->arena, cli->run.repo, &cli->run.selection.range,
			 DRAFT_WORD_SAMPLE, cli->err) < 0)
		return -1;
	return draft_policy(&history, &cli->run.inputs.mailmap, &cli->arena, yaml, cli->err);
}

static const char *describe_trial(struct arena *arena, const struct trial *trial)
{
	const struct map_entry *worst = map_by_count(&trial->failures);
	struct buf text = { 0 };

	if (!trial->commits)
		return "There are no commits to try it on yet.";
	buf_format(&text, "%zu%% of the last %zu commit%s pass (%zu).",
		   trial->passing * 100 / trial->commits, trial->commits, plural(trial->commits),
		   trial->passing);
	if (trial->failures.n)
		buf_format(&text, " The rule that fails most is %.*s (%zu).", SPAN_ARG(worst->key),
			   worst->count);
	return buf_finish(&text, arena).p;
}

/* Drafts the policy if there is none yet, and says how the history fares under it. */
static int draft_and_try(struct cli *cli, struct converted *policy, const char **summary)
{
	const struct mailmap *mailmap = &cli->run.inputs.mailmap;
	struct trial trial = { .failures.arena = &cli->arena };
	struct history history;

	if (!cli->run.repo) {
		*summary = "There is no repository here to try it on.";
		return 0;
	}
	if (policy->yaml.p && !policy->judges_commits) {
		*summary = "It has no rules for commits, so every commit passes.";
		return 0;
	}
	if (read_history(cli, &history) < 0 ||
	    (!policy->yaml.p && draft_from(cli, history, &policy->yaml) < 0) ||
	    draft_try(&trial, policy->yaml, &history, mailmap, cli->err) < 0)
		return -1;
	*summary = describe_trial(&cli->arena, &trial);
	return 0;
}

/* Printing a conversion needs no repository. `*root` is NULL where there is no working tree. */
static int open_repo(struct cli *cli, const char **root)
{
	*root = NULL;
	if (run_open_repo(&cli->run, cli->err) == 0) {
		*root = repo_work_tree(cli->run.repo);
		return 0;
	}
	if (!cli->given[FLAG_PRINT] || !cli->given[FLAG_FROM] ||
	    strcmp(cli->err->code, "no-repository") != 0)
		return -1;
	*cli->err = (struct error){ 0 };
	return 0;
}

int command_init(struct cli *cli)
{
	bool print = cli->given[FLAG_PRINT];
	struct converted policy = { 0 };
	const char *root, *summary;

	if (cli->given[FLAG_FROM] && cli->given[FLAG_FROM_HISTORY])
		return cli_refuse_flag(cli, "init --from", FLAG_FROM_HISTORY);
	if (open_repo(cli, &root) < 0)
		return -1;
	if ((!print && refuse_if_policy_exists(cli, root) < 0) ||
	    convert_peers(cli, root, &policy) < 0 || draft_and_try(cli, &policy, &summary) < 0)
		return -1;
	for (size_t i = 0; i < policy.remark_count; i++)
		report_say("note", policy.remarks[i], &cli->reports.options);
	if (print) {
		if (cli_print(cli, policy.yaml) < 0)
			return -1;
		report_say("note", summary, &cli->reports.options);
		return 0;
	}
	if (file_write(path_join(&cli->arena, root, ".commitgate.yaml"), policy.yaml,
		       FILE_MUST_BE_NEW, cli->err) < 0)
		return -1;
	return cli_print(cli,
			 span_of(arena_format(&cli->arena,
					      "Wrote .commitgate.yaml. %s\nNext: read it, "
					      "commit it, and run 'commitgate hook install'.\n",
					      summary)));
}
