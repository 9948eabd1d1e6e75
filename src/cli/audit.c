#include <time.h>

#include "cli.h"
#include "commitgate/base/date.h"

int command_audit(struct cli *cli)
{
	const char *since = cli->given[FLAG_SINCE];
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
	run_all(&cli->run, &cli->reports);
	return 0;
}
