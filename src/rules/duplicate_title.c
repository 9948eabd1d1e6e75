#include "commitgate/commit/title.h"
#include "commitgate/rules/rules.h"

enum {
	MOST_NAMED = 3
};

struct group {
	struct span title, ids[MOST_NAMED];
};

static void check_branch(struct rule_run *run, const struct branch *branch, const void *options)
{
	struct map groups = { .arena = run->scratch };

	(void)options;
	VEC_EACH(commit, branch->commits) {
		bool may_repeat = commit->is_fixup || title_is_remediation(commit->title);
		struct span title = may_repeat ? SPAN("") : commit->title;
		struct map_entry *entry = map_put(&groups, utf8_fold(run->scratch, title));
		struct group *group =
			entry->value ? entry->value : ARENA_NEW(run->scratch, struct group);

		group->title = commit->title;
		if (entry->count < MOST_NAMED)
			group->ids[entry->count] = commit->id;
		entry->value = group;
		entry->count++;
	}
	VEC_EACH(entry, groups) {
		const struct group *group = entry->value;
		struct buf ids = { 0 };

		if (entry->count < 2 || !entry->key.n)
			continue;
		for (size_t i = 0; i < entry->count && i <= MOST_NAMED; i++)
			buf_join(&ids, ", ", i < MOST_NAMED ? group->ids[i] : SPAN("…"));
		rule_report(run, "duplicate", NO_SPAN, "%zu commits are titled '%.*s': %s",
			    entry->count, BRIEF(group->title), buf_finish(&ids, run->scratch).p);
		rule_measure(run, entry->count, 1);
	}
}

const struct rule rule_duplicate_title = {
	.id = "duplicate-title",
	.summary = "No two commits of the branch have the same title.",
	.why = "Repeated titles mark commits that should be one, and make the log useless. Letter "
	       "case and spacing are ignored; fixups are left to `no-fixup`.",
	.fix = "Squash these commits, or say in each title what it changes.",
	.codes = CODES("duplicate"),
	.flags = RULE_ONE_BRANCH,
	.repair = REPAIR_CHANGE,
	.check_branch = check_branch,
	.examples =
		(const struct rule_example[]){
			{ .titles = "Add the pump\nTest the pump\n" },
			{ .titles = "updated\nAdd the pump\nUpdated\n", .finds = "duplicate" },
			{ 0 },
		},
};
