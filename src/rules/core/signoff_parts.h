/* The parts of the signoff rule that have files of their own. */
#ifndef COMMITGATE_RULES_CORE_SIGNOFF_PARTS_H
#define COMMITGATE_RULES_CORE_SIGNOFF_PARTS_H

#include "commitgate/rules/signers.h"

/* signoff_ask.c */

/* Who will read the findings; absent if that is not known, as in CI. */
struct identity signoff_reader(const struct rule_run *run, const struct commit *commit);
/* Ends a finding that a sign-off by one of `signers` would settle, with who must do what. */
void signoff_ask(struct rule_run *run, const struct commit *commit, const struct signers *signers);
/* The same where another person, `signer`, did sign. On a squash that is only a warning. */
void signoff_ask_about_stranger(struct rule_run *run, const struct commit *commit,
				const struct signers *signers, struct identity signer);
/* The same for a co-author, whom `signers` names. */
void signoff_ask_co_author(struct rule_run *run, const struct commit *commit,
			   const struct signers *signers);
/* Reports a sign-off, `at`, that may be by one of `signers` under another address. */
void signoff_report_other_address(struct rule_run *run, const struct signers *signers,
				  struct span at, struct identity signer);

/* signoff_backport.c: whether the commit is a copy of a squash, and so has a squash's author. */
bool signoff_is_backported_squash(const struct commit *commit);

/* signoff_co_authors.c. `text` is the part of the message in which sign-offs count. */
void signoff_check_co_authors(struct rule_run *run, const struct commit *commit,
			      const struct signers *signers, struct span text);

#endif
