#include "cli.h"
#include "commitgate/base/file.h"
#include "commitgate/draft/draft.h"

static int refuse_if_policy_exists(struct cli *cli, struct input_files *files)
{
	const char *name;
	int found = input_files_find_policy(files, &name, cli->err);

	if (found <= 0)
		return found;
	error_set(cli->err, "policy-exists", "%s already exists", name);
	return error_hint(cli->err,
			  "'commitgate init --print' shows a new draft without writing it.");
}

int command_init(struct cli *cli)
{
	struct input_files files = { .arena = &cli->arena };
	struct range *range = &cli->run.selection.range;
	bool print = cli->given[FLAG_PRINT];
	struct history history;
	struct span yaml;
	struct oid head;
	size_t passing;

	if (run_open_repo(&cli->run, cli->err) < 0)
		return -1;
	files.root = repo_work_tree(cli->run.repo);
	if (!print && !files.root) {
		error_set(cli->err, "usage", "a bare repository has nowhere to keep a policy");
		return error_hint(cli->err, "'commitgate init --print' shows the draft.");
	}
	if (!print && refuse_if_policy_exists(cli, &files) < 0)
		return -1;
	if (repo_ref(cli->run.repo, "HEAD", &head))
		VEC_PUSH(range->include, head);
	/* Of the inputs only the mailmap is wanted. */
	VEC_PUSH(cli->options.inputs.policies, "default");
	if (run_load_inputs(&cli->run, cli->err) < 0 ||
	    history_read(&history, &cli->arena, cli->run.repo, range, DRAFT_SAMPLE, cli->err) < 0 ||
	    draft_policy(&history, &cli->run.inputs.mailmap, &cli->arena, &yaml, &passing,
			 cli->err) < 0)
		return -1;
	if (print ? cli_print(cli, yaml)
		  : file_write(path_join(&cli->arena, files.root, ".commitgate.yaml"), yaml,
			       FILE_MUST_BE_NEW, cli->err))
		return -1;
	yaml = span_of(history.n ? arena_format(&cli->arena,
						"%zu%% of the last %zu commit%s pass (%zu).",
						passing * 100 / history.n, history.n,
						plural(history.n), passing)
				 : "There are no commits yet, so it holds only the defaults.");
	if (!print)
		return cli_print(
			cli, span_of(arena_format(&cli->arena,
						  "Wrote .commitgate.yaml. %s\nNext: read it, "
						  "commit it, and run 'commitgate hook install'.\n",
						  yaml.p)));
	report_say("note", yaml.p, &cli->reports.options);
	return 0;
}
