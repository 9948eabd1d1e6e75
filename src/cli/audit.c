#include <time.h>

#include "cli.h"
#include "commitgate/base/date.h"

int run_audit(struct cli *cli)
{
	static char head[] = "HEAD";
	char *const just_head[] = { head };
	const char *since = cli->given[FLAG_SINCE];
	int64_t *cutoff = &cli->selection.range.since;

	cli->selection.context = CONTEXT_AUDIT;
	if (since && !date_parse(since, cutoff) &&
	    !date_parse_relative(since, time(NULL), cutoff)) {
		error_set(cli->err, "usage", "cannot read the date '%s'", since);
		return error_hint(
			cli->err,
			"Write it as 2024-01-31, 2024-01-31T09:00:00+01:00 or '3 months ago'.");
	}
	if (*cutoff < 0)
		*cutoff = 0;
	if (cli_open_repo(cli) < 0 ||
	    select_revisions(&cli->selector, cli->argument_count ? cli->arguments : just_head,
			     cli->argument_count ? cli->argument_count : 1, true) < 0)
		return -1;
	if (cli->given[FLAG_SINCE_TAG] && select_since_tag(&cli->selector) < 0)
		return -1;
	if (!cli->given[FLAG_POLICY_REF] && select_event_base(&cli->selector) < 0)
		return -1;
	return cli_judge(cli);
}
