/* Advice in plain git: for what `fix` does not do, and for readers who do not have it. */
#include "private.h"

#define AMEND "git commit --amend --only --allow-empty"

enum {
	MOST_REMEDIATED = 100
};

/* An earlier command may have changed the ids from further down, so a later one starts there too.
 */
static const char *base_of(const struct adviser *adviser, struct need *need,
			   const struct topic_commit *oldest)
{
	struct oid parent;

	keep_oldest(&need->rebased, oldest);
	oldest = need->rebased;
	if (!oldest->header.parent_count)
		return "--root";
	parent = oid_from_hex(commit_header_parent(&oldest->header, 0));
	return arena_format(adviser->arena, "%s", oid_short(&parent).text);
}

static const char *signoff_command(const struct adviser *adviser, struct need *need,
				   const struct topic_commit *oldest)
{
	if (need_rebase_length(need, oldest) == 1)
		return AMEND " --no-edit --signoff";
	return arena_format(adviser->arena, "git rebase --signoff %s",
			    base_of(adviser, need, oldest));
}

void advise_autosquash(const struct adviser *adviser, struct need *need)
{
	/* Before git 2.44, --autosquash does nothing without --interactive. */
	if (need->fixup_target)
		advise(adviser, "To fold the fixups into their commits:",
		       arena_format(adviser->arena, "git rebase --autosquash --interactive %s",
				    base_of(adviser, need, need->fixup_target)));
}

void advise_change(const struct adviser *adviser, struct need *need)
{
	if (need->to_change)
		advise(adviser, "To squash, drop or change commits:",
		       arena_format(adviser->arena, "git rebase --interactive %s",
				    base_of(adviser, need, need->to_change)));
}

void advise_committer_signoff(const struct adviser *adviser, struct need *need)
{
	if (need->to_sign_as_committer)
		advise(adviser,
		       "You committed someone else's work. If you may pass it on, sign it off:",
		       signoff_command(adviser, need, need->to_sign_as_committer));
}

void advise_signing(const struct adviser *adviser, struct need *need)
{
	if (need->to_sign)
		advise(adviser, "To sign your commits, once git has a key that the policy lists:",
		       arena_format(adviser->arena, "git rebase --force-rebase --gpg-sign %s",
				    base_of(adviser, need, need->to_sign)));
}

/* Completes "Or, without commitgate, ..." or "To repair this, ...". */
static void advise_plain(const struct adviser *adviser, const struct need *need, const char *step,
			 const char *command)
{
	advise(adviser,
	       arena_format(adviser->arena, "%s, %s:",
			    need->is_readers_default ? "To repair this" : "Or, without commitgate",
			    step),
	       command);
}

void advise_git_remediation(const struct adviser *adviser, const struct need *need)
{
	struct buf command = { 0 };

	if (need->other_key || !need->own_unsigned.n || need->own_unsigned.n > MOST_REMEDIATED)
		return;
	/* The name is the reader's own, so that nobody is led to sign for someone else. */
	buf_puts(&command, "me=\"$(git config user.name) <$(git config user.email)>\"; "
			   "git commit --only --allow-empty --signoff "
			   "-m \"DCO Remediation Commit for $me\" -m \"$(git show -s "
			   "--format=\"I, $me, hereby add my Signed-off-by to this commit: %H\"");
	for (size_t i = need->own_unsigned.n; i-- > 0;)
		buf_format(&command, " %s", oid_short(&need->own_unsigned.at[i]).text);
	buf_puts(&command, ")\"");
	advise_plain(adviser, need, "add your sign-offs in a new commit",
		     buf_finish(&command, adviser->arena).p);
}

void advise_git_rewording(const struct adviser *adviser, struct need *need)
{
	size_t length = need_rebase_length(need, need->fixable);
	const char *signoff = need->signoff && !need->other_key ? " --signoff" : "";

	if (!length && !need->reader_remediates)
		advise_git_remediation(adviser, need);
	if (!length)
		return;
	if (!need->edits && !need->editor && !need->other_key)
		advise_plain(adviser, need, "sign off",
			     signoff_command(adviser, need, need->fixable));
	else if (length == 1)
		advise_plain(adviser, need, "reword the last commit",
			     arena_format(adviser->arena, AMEND "%s", signoff));
	else
		advise_plain(adviser, need, "mark each failing commit as 'reword' in",
			     arena_format(adviser->arena, "git rebase --interactive%s %s", signoff,
					  base_of(adviser, need, need->fixable)));
}
