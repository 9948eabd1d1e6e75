/* Whose sign-off counts on a commit. The signoff rule and dco/ both decide that here. */
#ifndef COMMITGATE_RULES_SIGNERS_H
#define COMMITGATE_RULES_SIGNERS_H

#include "commitgate/commit/declaration.h"
#include "commitgate/commit/trailers.h"
#include "commitgate/rules/rule.h"

enum signoff_match {
	MATCH_PERSON,
	MATCH_EMAIL,
	MATCH_NAME_AND_EMAIL,
	MATCH_ANY,
	MATCH_PRESENT,
};

enum signoff_signer {
	SIGNOFF_BY_EITHER,
	SIGNOFF_BY_AUTHOR
};

enum signoff_placement {
	PLACEMENT_ANYWHERE,
	PLACEMENT_TRAILERS
};

enum signoff_remediation {
	REMEDIATION_INDIVIDUAL,
	REMEDIATION_THIRD_PARTY,
	REMEDIATION_OFF
};

struct signoff_options {
	int match, signer, placement, remediation;
	struct items keys, records;
	bool co_authors, people_only, required, app_compatible;
};

/* The people who can sign for one commit, and the terms on which they do. */
struct signers {
	const struct signoff_options *options;
	const struct mailmap *mailmap;
	/* Where a co-author's sign-off is wanted, that person is both author and committer. */
	struct makers makers;
	struct {
		struct span *at;
		size_t n;
	} picked_from; /* In a finding: the ids of the commit's `cherry-pick -x` lines. */
};

/* How a sign-off stands to the people of a commit, from worst to best. */
enum standing {
	STANDING_NOT_A_PERSON, /* By the forge, or by a bot that is not the author. */
	STANDING_STRANGER,
	STANDING_OTHER_ADDRESS, /* By one of them, it seems, but under another address. */
	STANDING_SIGNER,
};

/* `match: any` and `match: present` are the caller's to heed; here they compare as `person`. */
enum standing signers_standing(const struct signers *signers, struct arena *scratch,
			       struct identity signer);
/* Whether the committer's sign-off would do in place of the author's. */
bool signers_include_committer(const struct signers *signers);
/* The message and the fix of the warning `other-address`. */
const char *signers_say_other_address(const struct signers *signers, struct arena *arena,
				      struct identity signer);
const char *signers_say_mailmap_fix(const struct signers *signers, struct arena *arena,
				    struct identity signer);

/* Lets a later sign-off by these people settle the finding that was just reported. */
void rule_await_signers(struct rule_run *run, const struct signers *signers);

/* Whether a remediation commit can settle the finding. `finding->signers` says by whom. */
static inline bool finding_takes_remediation(const struct finding *finding)
{
	return finding->signers && finding->signers->options->remediation != REMEDIATION_OFF;
}

/* signoff_lines.c */

/* Finds the next line of `*text` with one of the keys, in any letter case and however indented. */
bool signoff_next(struct span *text, const struct items *keys, struct trailer *line);
/* The key to write in a new sign-off. */
struct span signoff_key(const struct items *keys);
/* Whether the line that `git commit --signoff` writes has one of the keys. */
bool signoff_takes_gits_key(const struct items *keys);
/*
 * The well-formed value that a malformed one stands for, if it names `author` and says nothing
 * more. Otherwise absent: nobody's sign-off may be guessed.
 */
struct span signoff_mend(struct arena *arena, struct span value, struct identity author);

#endif
