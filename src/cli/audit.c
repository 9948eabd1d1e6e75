#include <time.h>

#include "cli.h"
#include "commitgate/audit/many.h"
#include "commitgate/base/date.h"

static int audit_many(struct cli *cli)
{
	const char *list = cli->given[FLAG_REPOS];
	struct many many = { .submodules = cli->given[FLAG_RECURSE_SUBMODULES] != NULL };
	int status = 0;

	if (list && cli->argument_count)
		return error_set(cli->err, "usage",
				 "with --repos, revisions go in the list, after each path");
	if (list)
		status = list_load(&many.list, list, &cli->run, cli->err);
	else
		VEC_PUSH(many.list,
			 (struct listed_repository){ .path = ".",
						     .revisions = cli->arguments,
						     .revision_count = cli->argument_count });
	if (!status) {
		many_audit(&many, &cli->run, &cli->reports);
		report_deliver(&cli->run.outcome, &cli->reports);
	}
	VEC_RELEASE(many.list);
	return status;
}

int command_audit(struct cli *cli)
{
	const char *since = cli->given[FLAG_SINCE];
	bool is_many = cli->given[FLAG_REPOS] || cli->given[FLAG_RECURSE_SUBMODULES];
	int64_t *cutoff = &cli->options.entry.since;

	cli->options.entry.kind = ENTRY_AUDIT;
	if (since && !date_parse(since, cutoff) &&
	    !date_parse_relative(since, time(NULL), cutoff)) {
		error_set(cli->err, "usage", "cannot read the date '%s'", since);
		return error_hint(
			cli->err,
			"Write it as 2024-01-31, 2024-01-31T09:00:00+01:00 or '3 months ago'.");
	}
	if (*cutoff < 0)
		*cutoff = 0;
	if (cli->options.write_baseline && (is_many || cli->options.author)) {
		error_set(cli->err, "usage",
			  "--write-baseline takes the whole range of one repository");
		return error_hint(cli->err, "Write it for each repository in turn. The entries of "
					    "the others are kept.");
	}
	if (is_many)
		return audit_many(cli);
	run_all(&cli->run, &cli->reports);
	return 0;
}
