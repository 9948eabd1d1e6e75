#include "commitgate/base/path.h"
#include "private.h"

static bool is_for(const struct advice_flag *flag, enum advised_command command)
{
	if (command == ADVISED_FIX)
		return flag->for_fix;
	return command == ADVISED_REMEDIATE ? flag->for_remediate : flag->for_message;
}

/* A reader at another clone has neither this machine's files nor its refs. */
static bool means_something_only_here(const struct advice_flag *flag)
{
	return flag->value && (path_is_absolute(flag->value) || !strcmp(flag->name, "policy-ref"));
}

const char *words_flags(const struct adviser *adviser, enum advised_command command)
{
	struct buf out = { 0 };

	VEC_EACH(flag, adviser->options->flags) {
		if (!is_for(flag, command) ||
		    (adviser->elsewhere && means_something_only_here(flag)))
			continue;
		buf_format(&out, " --%s", flag->name);
		if (flag->value)
			buf_format(&out, " %s", shell_quote(adviser->arena, span_of(flag->value)));
	}
	if (adviser->policy_ref)
		buf_format(&out, " --policy-ref %s", adviser->policy_ref);
	if (adviser->target && command == ADVISED_FIX)
		buf_format(&out, " --branch %s",
			   shell_quote(adviser->arena, span_of(adviser->target)));
	return buf_finish(&out, adviser->arena).p;
}

/* Adds the commit unless the list reaches it, and drops those of the list that it reaches. */
static void add_highest(struct oid_list *highest, struct oid id, struct repo *repo)
{
	struct oid_list alone = { .at = &id, .n = 1 };
	struct error ignored; /* Then the range is only longer than it need be. */
	size_t kept = 0;

	if (highest->n && range_reaches(repo, highest, &id, &ignored) == 1)
		return;
	VEC_EACH(other, *highest)
		if (range_reaches(repo, &alone, other, &ignored) != 1)
			highest->at[kept++] = *other;
	highest->n = kept;
	VEC_PUSH(*highest, id);
}

const char *words_range(const struct adviser *adviser, const char *tip,
			const struct oid_list *below)
{
	enum {
		MOST_TO_COMPARE = 64
	};
	struct oid_list highest = { 0 };
	struct buf out = { 0 };

	VEC_EACH(id, *below) {
		if (id < below->at + MOST_TO_COMPARE &&
		    adviser->outcome->selection->context != CONTEXT_AUDIT)
			add_highest(&highest, *id, adviser->repo);
		else
			VEC_PUSH(highest, *id);
	}
	if (highest.n == 1) {
		buf_format(&out, " %s..%s", oid_short(&highest.at[0]).text, tip);
	} else {
		buf_format(&out, " %s", tip);
		VEC_EACH(id, highest)
			buf_format(&out, " ^%s", oid_short(id).text);
	}
	VEC_RELEASE(highest);
	return buf_finish(&out, adviser->arena).p;
}
