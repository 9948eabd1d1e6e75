#include "commitgate/rules/signers.h"

#include "commitgate/rules/engine.h"

static bool same_name_and_email(struct arena *scratch, struct identity a, struct identity b)
{
	return identity_same_name(scratch, a, b) &&
	       span_equal(utf8_fold(scratch, a.email), utf8_fold(scratch, b.email));
}

/* Whether the two are equal in all that `match` compares. */
static bool matches(const struct signers *signers, struct arena *scratch, struct identity a,
		    struct identity b)
{
	static const struct mailmap none;
	const struct mailmap *mailmap = signers->options->app_compatible ? &none : signers->mailmap;

	if (signers->options->match != MATCH_NAME_AND_EMAIL)
		return identity_same_address(mailmap, scratch, a, b);
	return same_name_and_email(scratch, a, b) ||
	       same_name_and_email(scratch, mailmap_resolve(mailmap, scratch, a),
				   mailmap_resolve(mailmap, scratch, b));
}

/* The author of a squash is a forge account: its profile name, and perhaps a noreply address. */
static bool is_same_account(struct arena *scratch, struct identity a, struct identity b)
{
	struct span login_a, login_b;

	a = identity_fold(scratch, a);
	b = identity_fold(scratch, b);
	login_a = identity_noreply_login(a);
	login_b = identity_noreply_login(b);
	return span_equal(a.name, b.name) || span_equal(a.email, b.email) ||
	       (login_a.n && (span_equal(login_a, login_b) || span_equal(login_a, b.name))) ||
	       (login_b.n && span_equal(login_b, a.name));
}

bool signers_include_committer(const struct signers *signers)
{
	return signers->options->signer == SIGNOFF_BY_EITHER &&
	       !identity_is_automation(signers->makers.committer);
}

/* The DCO app looks the name and the address up separately, and knows nothing of bots. */
static bool counts_for_app(const struct signers *signers, struct arena *scratch,
			   struct identity signer)
{
	struct identity author = signers->makers.author, committer = signers->makers.committer;

	if (matches(signers, scratch, signer, author))
		return true;
	return signers->options->signer == SIGNOFF_BY_EITHER &&
	       (matches(signers, scratch, signer, committer) ||
		matches(signers, scratch, signer,
			(struct identity){ author.name, committer.email }) ||
		matches(signers, scratch, signer,
			(struct identity){ committer.name, author.email }));
}

static bool seems_to_be(const struct signers *signers, struct arena *scratch,
			struct identity signer, struct identity person)
{
	return identity_same_person(signers->mailmap, scratch, signer, person) ||
	       identity_resembles(scratch, signer, person);
}

enum standing signers_standing(const struct signers *signers, struct arena *scratch,
			       struct identity signer)
{
	const struct signoff_options *opt = signers->options;
	const struct makers *makers = &signers->makers;
	bool by_committer;

	if (span_equal(signer.email, makers->author.email) &&
	    span_equal(signer.name, makers->author.name))
		return STANDING_SIGNER;
	if (opt->app_compatible)
		return counts_for_app(signers, scratch, signer) ? STANDING_SIGNER
								: STANDING_STRANGER;
	/* A bot's address often differs between its commits and its sign-offs. */
	if (identity_is_automation(signer))
		return identity_is_automation(makers->author) &&
				       is_same_account(scratch, signer, makers->author)
			       ? STANDING_SIGNER
			       : STANDING_NOT_A_PERSON;
	if (matches(signers, scratch, signer, makers->author) ||
	    (makers->is_squash && is_same_account(scratch, signer, makers->author)))
		return STANDING_SIGNER;
	by_committer = signers_include_committer(signers);
	if (by_committer && matches(signers, scratch, signer, makers->committer))
		return STANDING_SIGNER;
	if (opt->match == MATCH_EMAIL || opt->match == MATCH_NAME_AND_EMAIL)
		return STANDING_STRANGER;
	if (seems_to_be(signers, scratch, signer, makers->author) ||
	    (by_committer && seems_to_be(signers, scratch, signer, makers->committer)))
		return STANDING_OTHER_ADDRESS;
	return STANDING_STRANGER;
}

/* The author, unless it is the committer whom the signer seems to be. */
static const struct identity *nearest_maker(const struct signers *signers, struct arena *scratch,
					    struct identity signer)
{
	const struct makers *makers = &signers->makers;

	if (signers_include_committer(signers) &&
	    !seems_to_be(signers, scratch, signer, makers->author) &&
	    seems_to_be(signers, scratch, signer, makers->committer))
		return &makers->committer;
	return &makers->author;
}

const char *signers_say_other_address(const struct signers *signers, struct arena *arena,
				      struct identity signer)
{
	const struct identity *maker = nearest_maker(signers, arena, signer);

	return arena_format(arena, "signed off by %s, who seems to be %s under another address",
			    identity_format(arena, signer), identity_format(arena, *maker));
}

const char *signers_say_mailmap_fix(const struct signers *signers, struct arena *arena,
				    struct identity signer)
{
	struct identity maker = *nearest_maker(signers, arena, signer);
	/* The address to keep is one that reaches the person. */
	bool keep_signers = !maker.email.n || identity_noreply_login(maker).p;
	struct identity kept = keep_signers ? signer : maker, other = keep_signers ? maker : signer;

	return arena_format(arena, "If they are the same person, %s: %s <%.*s>",
			    signers->mailmap->is_of_base_policy
				    ? "ask for this line in the base policy's mailmap"
				    : "add this line to .mailmap",
			    identity_format(arena, mailmap_resolve(signers->mailmap, arena, kept)),
			    BRIEF(other.email));
}

void rule_await_signers(struct rule_run *run, const struct signers *signers)
{
	const struct rule_engine *engine = rule_engine_of(run);
	struct signers *copy;
	struct span id;

	if (engine->reported > MOST_FINDINGS)
		return;
	engine->last->signers = copy = ARENA_NEW(engine->keep, struct signers);
	*copy = (struct signers){ .options = signers->options,
				  .mailmap = signers->mailmap,
				  .makers = makers_copy(engine->keep, signers->makers) };
	for (struct span text = engine->commit->body; cherry_pick_next(&text, &id);)
		copy->picked_from.n++;
	if (!copy->picked_from.n)
		return;
	copy->picked_from.at = ARENA_ARRAY(engine->keep, struct span, copy->picked_from.n);
	copy->picked_from.n = 0;
	for (struct span text = engine->commit->body; cherry_pick_next(&text, &id);)
		copy->picked_from.at[copy->picked_from.n++] = arena_copy(engine->keep, id);
}
