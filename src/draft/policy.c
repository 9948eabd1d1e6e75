#include "commitgate/commit/title.h"
#include "habits.h"
#include "vocabulary.h"

/* Shares of recent commits, in percent. */
enum {
	CONVENTION = 60,     /* Makes a habit a convention. */
	TAG_CONVENTION = 40, /* Lower, since nobody writes tags by accident. */
	MERGE_FLOW = 10,     /* Shows that branches are merged. */
	TARGET = 90,	     /* Must pass the draft. */
};

enum {
	MOST_CLAUSES = 12
};

/* One rule of the draft. */
struct clause {
	const char *name, *comment, *options;
	bool about_titles;
	bool inherited; /* From `default`, and so written only if it is softened. */
	bool softened;
	size_t failures;
};

struct draft {
	struct arena *arena;
	struct habits habits;
	struct clause at[MOST_CLAUSES];
	size_t n;
	bool wants_signoff;
};

static size_t percent(size_t part, size_t whole)
{
	return whole ? part * 100 / whole : 0;
}

static const char *share(const struct draft *draft, size_t count, const char *habit)
{
	return arena_format(draft->arena, "%zu%% of recent commits %s.",
			    percent(count, draft->habits.commits), habit);
}

static void add_tags(struct draft *draft)
{
	struct vocabulary tags = vocabulary_of(&draft->habits.tags, draft->arena);
	struct buf options = { 0 };

	buf_puts(&options, "    required: true\n");
	if (tags.allowed.n)
		buf_format(&options, "    allowed: [%s]\n", tags.allowed.p);
	if (tags.aliases.n)
		buf_format(&options, "    aliases: {%s}\n", tags.aliases.p);
	draft->at[draft->n++] =
		(struct clause){ "title-tags",
				 share(draft, draft->habits.tagged, "start with a tag"),
				 buf_finish(&options, draft->arena).p, .about_titles = true };
}

/* "area: text" has the same shape, but not these types. */
static void add_conventional(struct draft *draft)
{
	struct buf extra = { 0 };
	size_t count = 0;

	VEC_EACH(type, draft->habits.types) {
		if (span_find(SPAN(" " CONVENTIONAL_TYPES ","),
			      span_of(arena_format(draft->arena, " %.*s,", SPAN_ARG(type->key)))))
			count += type->count;
		else if (type->count > 2)
			buf_format(&extra, ", %s", yaml_quote(draft->arena, type->key));
	}
	if (percent(count, draft->habits.commits) >= CONVENTION)
		draft->at[draft->n++] = (struct clause){
			"conventional", share(draft, count, "follow Conventional Commits"),
			extra.n ? arena_format(draft->arena,
					       "    types: [" CONVENTIONAL_TYPES "%.*s]\n",
					       SPAN_ARG(buf_span(&extra)))
				: "",
			.about_titles = true
		};
	buf_release(&extra);
}

static void add_length(struct draft *draft)
{
	static const size_t customary[] = { 72, 80, 100, 120 };
	const struct habits *habits = &draft->habits;
	size_t usual = habits->commits ? habits->title_lengths[habits->commits * 95 / 100] : 0,
	       i = 0;

	while (i + 1 < COUNT_OF(customary) && customary[i] < usual)
		i++;
	draft->at[draft->n++] = (struct clause){
		"title-length",
		usual ? arena_format(draft->arena,
				     "95%% of recent titles have at most %zu characters.", usual)
		      : "The customary limit.",
		arena_format(draft->arena, "    max: %zu\n", customary[i]), .softened = true
	};
}

static bool lands_as_squashes(const struct habits *habits)
{
	return percent(habits->squashes, habits->commits) >= CONVENTION;
}

static void add_workflow(struct draft *draft)
{
	const struct habits *habits = &draft->habits;

	if (lands_as_squashes(habits))
		draft->at[draft->n++] = (struct clause){ "squash-message",
							 share(draft, habits->squashes,
							       "are squashed pull requests"),
							 "", .softened = true };
	else if (percent(habits->merges, habits->commits) >= MERGE_FLOW)
		draft->at[draft->n++] = (struct clause){
			"title-words",
			"Branches are merged, not squashed, so the title of every commit lands.",
			"", .softened = true
		};
}

static void choose_clauses(struct draft *draft)
{
	static const char *const from_default[] = { "empty-message", "no-fixup", "no-wip",
						    "hidden-unicode" };
	const struct habits *habits = &draft->habits;

	draft->wants_signoff = percent(habits->signed_off, habits->commits) >= CONVENTION;
	if (draft->wants_signoff)
		draft->at[draft->n++] = (struct clause){
			"signoff", share(draft, habits->signed_off, "are signed off"), .options = ""
		};
	if (percent(habits->tagged, habits->commits) >= TAG_CONVENTION)
		add_tags(draft);
	add_conventional(draft);
	add_length(draft);
	add_workflow(draft);
	for (size_t i = 0; i < COUNT_OF(from_default); i++)
		draft->at[draft->n++] =
			(struct clause){ from_default[i], "Many recent commits break this rule.",
					 "", .inherited = true };
}

static void write_clause(struct buf *out, const struct clause *clause, const char *indent,
			 bool softened)
{
	const char *severity = severity_names[softened ? SEVERITY_WARNING : SEVERITY_ERROR];
	struct span rest = span_of(clause->options), line;

	if (rest.n)
		buf_format(out, "%s  %s:\n%s    severity: %s\n", indent, clause->name, indent,
			   severity);
	else
		buf_format(out, "%s  %s: %s\n", indent, clause->name, severity);
	while (span_next_line(&rest, &line))
		buf_format(out, "%s%.*s\n", indent, SPAN_ARG(line));
}

static void write_overrides(struct buf *out, const struct draft *draft, const char *title_rules,
			    bool squashes)
{
	const struct habits *habits = &draft->habits;
	struct buf bots = { 0 };

	VEC_EACH(bot, habits->bots)
		buf_join(&bots, ", ", span_of(yaml_quote(draft->arena, bot->key)));
	if (squashes || bots.n)
		buf_puts(out, "\noverrides:\n");
	if (squashes)
		buf_format(out,
			   "  - when: {context: [commit-msg, pre-push, pull-request]}\n    rules: "
			   "{%s}\n    reason: These commits will be squashed under the pull "
			   "request's title.\n",
			   title_rules);
	if (bots.n)
		buf_format(out, "  - when: {author: [%s]}\n    rules: {title-length: off%s%s%s}\n",
			   buf_finish(&bots, draft->arena).p, *title_rules ? ", " : "", title_rules,
			   draft->wants_signoff && habits->unsigned_by_bots ? ", signoff: off"
									    : "");
	if (habits->bots.n && squashes)
		buf_format(out, "    pull-request: {rules: {%s}}\n", title_rules);
	buf_puts(out, habits->bots.n ? "    reason: Bots write their own messages.\n" : "");
}

static struct span write_draft(const struct draft *draft)
{
	struct buf out = { 0 }, title_rules = { 0 };
	bool squashes;

	buf_puts(&out, "# Drafted by 'commitgate init'. 'commitgate explain' lists every "
		       "rule.\nextends: [default]\n\nrules:\n");
	for (const struct clause *clause = draft->at; clause < draft->at + draft->n; clause++) {
		if (clause->inherited && !clause->softened)
			continue;
		buf_format(&out, "  # %s\n", clause->comment);
		if (clause->failures && !clause->inherited)
			buf_format(&out,
				   "  # As an error this would fail %zu of them. Make it one when "
				   "that is wanted.\n",
				   clause->failures);
		write_clause(&out, clause, "", clause->softened);
		if (clause->about_titles)
			buf_join(&title_rules, ", ",
				 span_of(arena_format(draft->arena, "%s: off", clause->name)));
	}
	squashes = title_rules.n && lands_as_squashes(&draft->habits);
	if (squashes)
		buf_puts(&out, "\n# Most changes land as squashes, which take the pull request's "
			       "title.\npull-request:\n  rules:\n");
	for (size_t i = 0; squashes && i < draft->n; i++)
		if (draft->at[i].about_titles)
			write_clause(&out, &draft->at[i], "  ", draft->at[i].softened);
	write_overrides(&out, draft, buf_finish(&title_rules, draft->arena).p, squashes);
	return buf_finish(&out, draft->arena);
}

/* Counts the commits that pass, and in `failures` those that each rule fails. */
static int try_draft(struct span yaml, const struct history *history, const struct mailmap *mailmap,
		     struct map *failures, size_t *passing, struct error *err)
{
	struct policy policy = { 0 };
	struct criteria criteria = { .policy = &policy,
				     .mailmap = mailmap,
				     .context = CONTEXT_AUDIT };
	struct judge judge = { .criteria = &criteria, .queries = &no_repository };
	int status = policy_add_text(&policy, "the draft", yaml, NULL, err);

	*passing = 0;
	for (size_t i = 0; !status && i < history->n; i++) {
		struct judgement judgement;
		const char *last = NULL;

		status = judge_commit(&judge, &history->at[i]->commit, NULL, &judgement, err);
		for (const struct finding *finding = judgement.findings; finding;
		     finding = finding->next) {
			if (finding->severity == SEVERITY_ERROR && finding->name != last) {
				map_put(failures, span_of(finding->name))->count++;
				last = finding->name;
			}
		}
		*passing += !last;
	}
	judge_finish(&judge, failures->arena);
	policy_release(&policy);
	return status;
}

/* Makes a warning of the rule that fails most commits. False if there is none left. */
static bool soften_worst(struct draft *draft, const struct map *failures)
{
	struct clause *worst = NULL;
	size_t most = 0;

	for (size_t i = 0; i < draft->n; i++) {
		const struct map_entry *entry = map_find(failures, span_of(draft->at[i].name));

		if (entry && entry->count > most) {
			most = entry->count;
			worst = &draft->at[i];
		}
	}
	if (worst) {
		worst->softened = true;
		worst->failures = most;
	}
	return worst != NULL;
}

int draft_policy(const struct history *history, const struct mailmap *mailmap, struct arena *arena,
		 struct span *yaml, size_t *passing, struct error *err)
{
	struct draft draft = { .arena = arena };
	struct map failures;

	habits_survey(&draft.habits, history, arena);
	choose_clauses(&draft);
	do {
		failures = (struct map){ .arena = arena };
		*yaml = write_draft(&draft);
		if (try_draft(*yaml, history, mailmap, &failures, passing, err) < 0)
			return -1;
	} while (percent(*passing, history->n) < TARGET && soften_worst(&draft, &failures));
	return 0;
}
