/* What the files of this directory share. */
#ifndef COMMITGATE_ADVICE_PRIVATE_H
#define COMMITGATE_ADVICE_PRIVATE_H

#include "commitgate/advice/advice.h"
#include "commitgate/base/process.h"
#include "commitgate/rewrite/topic.h"
#include "commitgate/rules/signers.h"

struct adviser {
	struct outcome *outcome;
	struct arena *arena;
	struct repo *repo;
	const struct advice_options *options;
	/* The reader is at another clone, as for a report from CI or from a server. */
	bool elsewhere;

	/* Values for --branch and --policy-ref that the run did not need; each may be NULL. */
	const char *target, *policy_ref;
};

static inline void advise(const struct adviser *adviser, const char *text, const char *command)
{
	VEC_PUSH(adviser->outcome->advice, (struct advice){ .text = text, .command = command });
}

/* Whether the finding wants a sign-off under a key that git's --signoff does not write. */
static inline bool wants_other_key(const struct finding *finding)
{
	return finding->signers && !signoff_takes_gits_key(&finding->signers->options->keys);
}

/* What the failing commits of one branch need. Each commit is the oldest of its kind, or NULL. */
struct need {
	struct topic topic;
	const struct proposal *proposal;
	const char
		*closure; /* If set, the topic is empty, and this is the obstacle to any rewrite. */
	const char *tip;  /* How a command names the end of the range. */
	bool is_checked_out; /* Plain git commands would work on this branch. */

	/* The request is from the default branch of a fork, which `fix` there takes for landed. */
	bool is_readers_default;

	/* What `fix` can do. */
	const struct topic_commit *fixable;
	bool edits, signoff, editor;
	bool author_may_be_away; /* A sign-off is wanted on a commit that someone else committed. */
	struct oid_list blockers; /* `fix` must stay above these. */

	/* What takes plain git. */
	bool other_key; /* See wants_other_key(). */
	const struct topic_commit *fixup_target, *to_change, *to_sign_as_committer, *to_sign;
	const struct topic_commit *rebased; /* By the commands that have been advised so far. */

	/* What cannot be rewritten. */
	const char *obstacle; /* Why not, to follow "it would". */
	bool reader_remediates, others_remediate;

	/* The reader's own commits that a remediation could settle, whether or not `fix` can. */
	struct oid_list own_unsigned;
};

#define LANDED "rewrite history that has landed"

/* branch.c: reads the proposal's topic. `author` is taken for the reader where git knows nobody. */
void branch_read(struct adviser *adviser, struct need *need, struct identity author);

/* terms.c */

/* Sets the adviser's `target` and `policy_ref`. */
void terms_find(struct adviser *adviser, const struct proposal *proposal);
/* Follows the commands that have the --policy-ref. */
void terms_explain(const struct adviser *adviser);

/* need.c */

/* Sets `*oldest` to the commit, unless it has an older one. */
void keep_oldest(const struct topic_commit **oldest, const struct topic_commit *commit);
/* Adds what one finding needs. `commit` is NULL if the verdict's commit has landed. */
void need_add(struct need *need, const struct adviser *adviser, const struct verdict *verdict,
	      const struct topic_commit *commit, const struct finding *finding);
/* Call after the last finding. */
void need_finish(struct need *need);
/* How many commits a rebase from `oldest` would rewrite; 0 unless that is safe. */
size_t need_rebase_length(const struct need *need, const struct topic_commit *oldest);

/* words.c: the parts of a command. Each starts with a space, unless it is empty. */

enum advised_command {
	ADVISED_FIX,
	ADVISED_REMEDIATE,
	ADVISED_MESSAGE
};

const char *words_flags(const struct adviser *adviser, enum advised_command command);
/* "BASE..TIP", or "TIP ^BASE..." if no one of the commits in `below` reaches all the others. */
const char *words_range(const struct adviser *adviser, const char *tip,
			const struct oid_list *below);

/* git.c: advice in plain git. */

void advise_autosquash(const struct adviser *adviser, struct need *need);
void advise_change(const struct adviser *adviser, struct need *need);
void advise_committer_signoff(const struct adviser *adviser, struct need *need);
void advise_signing(const struct adviser *adviser, struct need *need);
/* What stands in for `fix`, and for `remediate`, where commitgate is not installed. */
void advise_git_rewording(const struct adviser *adviser, struct need *need);
void advise_git_remediation(const struct adviser *adviser, const struct need *need);

/* message.c */
void advise_message(const struct adviser *adviser);

#endif
