#include "event.h"

int event_has_no_range(const char *name, struct error *err)
{
	error_set(err, "no-range", "the event '%s' implies no range of commits", name ? name : "");
	error_hint(err, "Run this job on pull requests, pushes or a merge queue; or name a range, "
			"as in 'commitgate check origin/main..HEAD'.");
	return 0;
}
