/* What a finding asks for. A sign-off is a legal statement, so nobody is told to write another's.
 */
#include "signoff_parts.h"

#define CAN_REMEDIATE "can sign off in a new commit, which 'commitgate remediate' drafts."

struct identity signoff_reader(const struct rule_run *run, const struct commit *commit)
{
	return run->context == CONTEXT_COMMIT_MSG ? commit->committer : run->user;
}

static void ask_for_line(struct rule_run *run, const struct signoff_options *opt,
			 const char *preface, struct identity who)
{
	rule_fix(run, "%sEnd the message with: %.*s: %s", preface,
		 SPAN_ARG(signoff_key(&opt->keys)),
		 who.email.n ? identity_format(run->scratch, who) : "NAME <ADDRESS>");
	rule_repair(run, REPAIR_SIGN_OFF);
}

static void ask_someone_else(struct rule_run *run, const struct signers *signers)
{
	rule_fix(run, "Ask %s to sign off%s. Nobody else may write that line.",
		 identity_format(run->scratch, signers->makers.author),
		 signers->options->remediation == REMEDIATION_OFF
			 ? ""
			 : ", in this commit or with 'commitgate remediate'");
	rule_repair(run, REPAIR_ASK_SIGN_OFF);
}

static void ask_about_bot(struct rule_run *run, const struct signoff_options *opt)
{
	rule_fix(run, "%sexempt bots in the policy, with an override 'when: {bot: true}'.",
		 opt->signer == SIGNOFF_BY_EITHER
			 ? "Take responsibility for it, by amending it with --signoff; or "
			 : "Make a person its author, who signs off; or ");
	rule_repair(run, REPAIR_ASK_SIGN_OFF);
}

static const char *say_for_audit(struct arena *arena, const struct signoff_options *opt,
				 const char *role)
{
	if (opt->remediation != REMEDIATION_OFF)
		return arena_format(arena, "The %s " CAN_REMEDIATE, role);
	if (opt->records.n)
		return arena_format(arena, "The %s can list the commit in a record, under %s.",
				    role, items_format(arena, &opt->records));
	return arena_format(arena, "Get the %s's agreement, and record it in a waiver.", role);
}

/* This may be the fix of every commit in a long history. */
static void ask_in_audit(struct rule_run *run, const struct signoff_options *opt)
{
	if (opt->remediation != REMEDIATION_OFF)
		rule_share_fix(run, "The author " CAN_REMEDIATE);
	else
		rule_fix(run, "%s", say_for_audit(run->scratch, opt, "author"));
}

static bool is_same(struct rule_run *run, struct identity a, struct identity b)
{
	return identity_same_person(run->mailmap, run->scratch, a, b);
}

/* Either of the commit's people may be the one who reads this. */
static void ask_unknown_reader(struct rule_run *run, const struct signers *signers)
{
	struct identity author = signers->makers.author, committer = signers->makers.committer;

	if (!committer.email.n || is_same(run, author, committer) || identity_is_forge(committer))
		ask_for_line(run, signers->options, "", author);
	else if (signers_include_committer(signers) &&
		 signoff_takes_gits_key(&signers->options->keys))
		rule_fix(
			run,
			"Its author, %.*s, or its committer, %.*s, must add their own sign-off, as "
			"'git commit --amend --signoff' does.",
			BRIEF(author.name), BRIEF(committer.name));
	else
		ask_someone_else(run, signers);
}

/* `--signoff` writes who the author is today, which the commit may have as another address. */
static void ask_author(struct rule_run *run, const struct signers *signers, struct identity today)
{
	ask_for_line(run, signers->options, "", signers->makers.author);
	if (today.email.n && signers->makers.author.email.p &&
	    signers->options->signer == SIGNOFF_BY_AUTHOR &&
	    signers_standing(signers, run->scratch, today) < STANDING_OTHER_ADDRESS)
		rule_repair(run, REPAIR_REWORD);
}

static void ask_reader(struct rule_run *run, const struct signers *signers, struct identity reader)
{
	const struct signoff_options *opt = signers->options;
	struct identity author = signers->makers.author;
	bool is_author = !author.email.p || is_same(run, reader, author);
	bool counts = opt->match == MATCH_ANY || opt->match == MATCH_PRESENT ||
		      (reader.email.n &&
		       signers_standing(signers, run->scratch, reader) == STANDING_SIGNER);

	if (is_author && !(opt->people_only && identity_is_bot(author)))
		ask_author(run, signers, counts ? author : reader);
	else if (counts && !is_author)
		ask_for_line(run, opt, "Your own sign-off counts, if you may submit this. ",
			     reader);
	else if (identity_is_bot(author))
		ask_about_bot(run, opt);
	else if (reader.email.n)
		ask_someone_else(run, signers);
	else
		ask_unknown_reader(run, signers);
}

void signoff_ask(struct rule_run *run, const struct commit *commit, const struct signers *signers)
{
	if (run->context == CONTEXT_AUDIT)
		ask_in_audit(run, signers->options);
	else
		ask_reader(run, signers, signoff_reader(run, commit));
	rule_await_signers(run, signers);
}

void signoff_ask_about_stranger(struct rule_run *run, const struct commit *commit,
				const struct signers *signers, struct identity signer)
{
	signoff_ask(run, commit, signers);
	if (signers->makers.is_squash) {
		rule_fix(run, "%s", signers_say_mailmap_fix(signers, run->scratch, signer));
		rule_soften(run);
		rule_repair(run, REPAIR_MAILMAP);
	} else if (run->context == CONTEXT_AUDIT && !signers->options->app_compatible) {
		/* In history that has landed, the stranger is often the author's nickname. */
		rule_fix(run, "%s %s", say_for_audit(run->scratch, signers->options, "author"),
			 signers_say_mailmap_fix(signers, run->scratch, signer));
	}
}

void signoff_ask_co_author(struct rule_run *run, const struct commit *commit,
			   const struct signers *signers)
{
	struct identity co_author = signers->makers.author;

	rule_repair(run, REPAIR_ASK_SIGN_OFF);
	if (run->context == CONTEXT_AUDIT)
		rule_fix(run, "%s", say_for_audit(run->scratch, signers->options, "co-author"));
	else if (is_same(run, signoff_reader(run, commit), co_author))
		ask_for_line(run, signers->options, "", co_author);
	else
		ask_someone_else(run, signers);
	rule_await_signers(run, signers);
}

void signoff_report_other_address(struct rule_run *run, const struct signers *signers,
				  struct span at, struct identity signer)
{
	rule_report(run, "other-address", at, "%s",
		    signers_say_other_address(signers, run->scratch, signer));
	rule_fix(run, "%s", signers_say_mailmap_fix(signers, run->scratch, signer));
	rule_soften(run);
	rule_repair(run, REPAIR_MAILMAP);
	rule_await_signers(run, signers);
}
