/* What git's settings and the command line hold. */
#include "commitgate/base/date.h"
#include "commitgate/outcome/origin.h"
#include "commitgate/repo/pending.h"
#include "support.h"
#include "targets.h"

/* The input is a listing of settings, and also the address of the remote. */
const char *fuzz_settings(struct span input, struct arena *arena)
{
	struct pending pending = { .arena = arena, .root = "/project" };
	struct repository repository = { 0 };

	config_add_listing(&pending.config, arena, input, '=', '\n');
	config_user(&pending.config, ROLE_COMMITTER, arena);
	config_add(&pending.config, arena, SPAN("remote.origin.url"), input);
	repository_describe(&repository, NULL, &(struct selection){ .pending = &pending }, arena);
	VEC_RELEASE(pending.config);
	return repository.url && strpbrk(repository.url, "@?\"<> \n")
		       ? "a link holds a user, a query or markup"
		       : NULL;
}

const char *fuzz_date(struct span input, struct arena *arena)
{
	const char *text = arena_copy(arena, input).p;
	char day[DATE_SIZE], again[DATE_SIZE];
	int64_t time;

	if (!date_parse(text, &time) && !date_parse_relative(text, INT32_MAX, &time))
		return NULL;
	date_format(time, day);
	if (!date_parse(day, &time))
		return "a date that was written cannot be read";
	date_format(time, again);
	return strcmp(day, again) != 0 ? "a date changes when it is read back" : NULL;
}
