/*
 * Whether a declaration counts. It must come from the person who makes it, and is then worth what
 * that person's sign-off would have been worth on the commit itself.
 */
#include "commitgate/commit/record.h"
#include "steps.h"

/* For the DCO app, only a commit's author can make or need a remediation. */
static bool is_author_for_app(const struct signers *signers, struct arena *scratch,
			      struct identity who)
{
	struct signers author = *signers;

	author.makers.committer = author.makers.author;
	return signers_standing(&author, scratch, who) == STANDING_SIGNER;
}

static const char *fault_of_form(const struct declaration *declaration,
				 const struct signoff_options *opt)
{
	if (declaration->record)
		return declaration->fault;
	if (opt->remediation == REMEDIATION_OFF)
		return "the policy accepts no remediation commits";
	if (declaration->third_party && opt->remediation != REMEDIATION_THIRD_PARTY)
		return "the policy lets nobody sign on another's behalf";
	if (declaration->is_wrapped && opt->app_compatible)
		return "the DCO app needs it on one line";
	return NULL;
}

static bool made_it(const struct declaration *declaration, const struct signers *signers,
		    struct arena *scratch)
{
	struct signers makers = { signers->options, signers->mailmap, declaration->makers, { 0 } };
	struct identity speaker = declaration->speaker, committer = makers.makers.committer;

	if (declaration->third_party &&
	    identity_same_address(signers->mailmap, scratch, speaker, committer) &&
	    (!signers->options->app_compatible ||
	     identity_shares_name(scratch, speaker, committer)))
		return true;
	if (signers->options->app_compatible)
		return is_author_for_app(&makers, scratch, speaker);
	if (signers_standing(&makers, scratch, speaker) != STANDING_SIGNER)
		return false;
	/* A squash or a bot matches by name alone, which gives no right to someone's address. */
	return declaration->third_party ||
	       identity_same_address(signers->mailmap, scratch, speaker, makers.makers.author) ||
	       identity_same_address(signers->mailmap, scratch, speaker, committer) ||
	       identity_shares_name(scratch, speaker, signers->makers.author) ||
	       identity_shares_name(scratch, speaker, signers->makers.committer);
}

/* A record lists its author's earlier addresses. Each still needs the name to go with it. */
static bool is_past_self(const struct declaration *declaration, struct identity author,
			 struct arena *scratch)
{
	return declaration->record && record_lists_address(declaration->addresses, author.email) &&
	       identity_shares_name(scratch, declaration->person, author);
}

static bool is_namesake(const struct signers *signers, struct arena *scratch, struct identity who)
{
	return identity_same_person(signers->mailmap, scratch, who, signers->makers.author) ||
	       (signers_include_committer(signers) &&
		identity_same_person(signers->mailmap, scratch, who, signers->makers.committer));
}

static struct weight refuse(struct arena *scratch, struct identity who, const char *problem)
{
	return (struct weight){ .fault = arena_format(scratch, "%s %s",
						      identity_format(scratch, who), problem) };
}

struct weight declaration_weigh(const struct declaration *declaration,
				const struct signers *signers, struct arena *scratch)
{
	const struct signoff_options *opt = signers->options;
	struct weight weight = { .fault = fault_of_form(declaration, opt) };
	struct identity person = declaration->person;
	enum standing standing;

	if (weight.fault)
		return weight;
	if (!made_it(declaration, signers, scratch))
		return refuse(scratch, declaration->speaker, "did not make that commit");
	if (opt->app_compatible)
		return is_author_for_app(signers, scratch, person)
			       ? weight
			       : refuse(scratch, person, "is not the author");
	standing = signers_standing(signers, scratch, person);
	if (standing == STANDING_NOT_A_PERSON || ((opt->people_only || declaration->third_party) &&
						  identity_is_automation(declaration->speaker)))
		return refuse(scratch,
			      standing == STANDING_NOT_A_PERSON ? person : declaration->speaker,
			      "is not a person");
	if (standing == STANDING_SIGNER ||
	    is_past_self(declaration, signers->makers.author, scratch))
		return weight;
	if (standing == STANDING_OTHER_ADDRESS && is_namesake(signers, scratch, person))
		return (struct weight){ .is_other_address = true };
	return refuse(scratch, person,
		      "is not, by address or mailmap, someone who can sign for this");
}

bool dco_can_remediate(const struct finding *finding, struct identity person)
{
	struct declaration declaration = { .person = person,
					   .speaker = person,
					   .makers = { .author = person, .committer = person } };
	struct arena scratch = { 0 };
	struct weight weight;
	bool counts;

	if (!finding->signers)
		return false;
	weight = declaration_weigh(&declaration, finding->signers, &scratch);
	counts = !weight.fault && !(weight.is_other_address && finding->repair == REPAIR_MAILMAP);
	arena_release(&scratch);
	return counts;
}
