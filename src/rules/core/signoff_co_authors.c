/* A squash may have thousands of sign-offs and co-authors, so they meet in maps, not in pairs. */
#include "signoff_parts.h"

enum {
	ALIASES = 4
};

struct aliases {
	struct span at[ALIASES]; /* The first is never empty; the others may be. */
};

static struct span key_of(struct arena *scratch, const struct signoff_options *opt,
			  struct identity who)
{
	who = identity_fold(scratch, who);
	return span_of(arena_format(
		scratch, "%.*s<%.*s",
		SPAN_ARG(opt->match == MATCH_NAME_AND_EMAIL || !who.email.n ? who.name : NO_SPAN),
		SPAN_ARG(who.email)));
}

/* Two people who share any of these are the same. */
static struct aliases aliases_of(struct arena *scratch, const struct signers *signers,
				 struct identity who)
{
	const struct signoff_options *opt = signers->options;
	struct aliases aliases = { { key_of(scratch, opt, who) } };

	if (!opt->app_compatible)
		aliases.at[1] =
			key_of(scratch, opt, mailmap_resolve(signers->mailmap, scratch, who));
	if (signers->makers.is_squash) {
		who = identity_fold(scratch, who);
		aliases.at[2] = who.name;
		aliases.at[3] = identity_noreply_login(who);
	}
	return aliases;
}

static bool knows_any(const struct map *known, const struct aliases *aliases)
{
	for (size_t i = 0; i < ALIASES; i++)
		if (aliases->at[i].n && map_find(known, aliases->at[i]))
			return true;
	return false;
}

static void learn(struct map *known, const struct aliases *aliases)
{
	for (size_t i = 0; i < ALIASES; i++)
		if (aliases->at[i].n)
			map_put(known, aliases->at[i]);
}

/* Fills `known` with every signer's aliases, and `by_name` with the line of each full name. */
static void list_signers(const struct signers *signers, struct span text, struct map *known,
			 struct map *by_name)
{
	struct arena scratch = { 0 };
	struct identity who;
	struct trailer line;

	while (signoff_next(&text, &signers->options->keys, &line)) {
		struct aliases aliases;
		struct span name;

		if (identity_parse_trailer(line.value, &who) || identity_is_automation(who))
			continue;
		aliases = aliases_of(&scratch, signers, who);
		learn(known, &aliases);
		name = identity_full_name(&scratch, who);
		if (name.n && signers->options->match == MATCH_PERSON && !map_find(by_name, name)) {
			struct span *value = ARENA_NEW(by_name->arena, struct span);

			*value = line.value;
			map_put(by_name, name)->value = value;
		}
		arena_reset(&scratch);
	}
	arena_release(&scratch);
}

void signoff_check_co_authors(struct rule_run *run, const struct commit *commit,
			      const struct signers *signers, struct span text)
{
	struct map known = { .arena = run->scratch }, by_name = known;
	struct signers co_author = *signers;
	struct arena scratch = { 0 };
	struct identity who, signer;
	struct trailer line;

	list_signers(signers, text, &known, &by_name);
	for (text = commit->body; trailers_find(&text, CO_AUTHORED_BY, &line);) {
		const struct span *namesake;
		struct aliases aliases;

		arena_reset(&scratch);
		identity_parse(line.value, &who);
		aliases = aliases_of(&scratch, signers, who);
		/* A bot has nothing to certify. */
		if (knows_any(&known, &aliases) || identity_is_bot(who))
			continue;
		learn(&known, &aliases);
		co_author.makers.author = co_author.makers.committer = who;
		namesake = map_get(&by_name, identity_full_name(&scratch, who));
		if (namesake && who.email.n) {
			identity_parse(*namesake, &signer);
			signoff_report_other_address(run, &co_author, *namesake, signer);
			continue;
		}
		rule_report(run, "co-author", line.value, "co-author %.*s has not signed off",
			    BRIEF(line.value));
		signoff_ask_co_author(run, commit, &co_author);
	}
	arena_release(&scratch);
}
