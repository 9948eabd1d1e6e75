#include "commitgate/rules/rules.h"

enum {
	SIGNER_COMMITTER,
	SIGNER_AUTHOR,
	SIGNER_ANY
};
static const char *const signer_names[] = { "committer", "author", "any", NULL };

struct options {
	struct items allowed_signers, keyring;
	int signer;
};

static struct signature_keys keys_of(const struct options *opt, struct arena *scratch)
{
	struct signature_keys keys = { 0 };
	struct buf signers = { 0 };
	struct span line;

	VEC_EACH(file, opt->allowed_signers)
		for (struct span rest = span_without_bom(file->content);
		     span_next_line(&rest, &line);)
			buf_format(&signers, "%.*s\n", SPAN_ARG(span_trim(line)));
	keys.allowed_signers = buf_finish(&signers, scratch);
	VEC_EACH(file, opt->keyring)
		keys.keyring = signature_add_keyring(scratch, keys.keyring, file->content);
	return keys;
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	const struct options *opt = options;
	struct signature_keys keys = keys_of(opt, run->scratch);
	struct span email = opt->signer == SIGNER_ANY	   ? NO_SPAN
			    : opt->signer == SIGNER_AUTHOR ? commit->author.email
							   : commit->committer.email;
	struct signature found;

	if (!rule_verify(run, &keys, email, &found))
		return;
	if (found.status == SIGNATURE_MISSING)
		rule_report(run, "missing", NO_SPAN, "the commit is not signed");
	else if (found.status == SIGNATURE_UNSUPPORTED)
		rule_report(run, "unsupported", NO_SPAN,
			    "the signature is neither SSH nor OpenPGP");
	else if (found.status == SIGNATURE_BAD)
		rule_report(run, "bad", NO_SPAN, "the signature does not verify");
	else if (found.status == SIGNATURE_UNKNOWN_KEY)
		rule_report(run, "unknown-key", NO_SPAN,
			    "the signature is by no key that the policy trusts");
	else if (opt->signer != SIGNER_ANY && !found.is_signers)
		rule_report(run, "wrong-signer", NO_SPAN,
			    "the signature is good, but its key is not listed for the %s, %.*s",
			    signer_names[opt->signer], BRIEF(email));
}

static const char *validate(const void *options)
{
	const struct options *opt = options;

	return opt->allowed_signers.n || opt->keyring.n
		       ? NULL
		       : "name the trusted keys in 'allowed-signers' or 'keyring'";
}

const struct rule rule_signature = {
	.id = "signature",
	.summary = "The commit has a good SSH or OpenPGP signature by a trusted key.",
	.why = "Anyone can put any name on a commit. Signatures are verified by ssh-keygen and "
	       "gpgv against the policy's keys alone. "
	       "gpgv trusts each key that it is given, so remove a revoked one from the keyring.",
	.fix = "Sign the commit with --gpg-sign, using a key that the policy lists.",
	.codes = CODES("missing", "unknown-key", "bad", "wrong-signer", "unsupported"),
	.flags = RULE_MERGES | RULE_STORED,
	.repair = REPAIR_CHANGE,
	.check = check,
	.validate = validate,
	.options_size = sizeof(struct options),
	.options =
		(const struct rule_option[]){
			{ .key = "allowed-signers",
			  OPTION_LIST(struct options, allowed_signers, TYPE_FILES),
			  .help = "SSH keys, in the format of git's gpg.ssh.allowedSignersFile." },
			{ .key = "keyring",
			  OPTION_LIST(struct options, keyring, TYPE_FILES),
			  .help = "OpenPGP public keys from `gpg --export`, armoured or not." },
			{ .key = "signer",
			  OPTION_CHOICE(struct options, signer, signer_names),
			  .help = "Whose address the key must be listed for." },
			{ 0 },
		},
	.examples =
		(const struct rule_example[]){
			{ .with = "allowed-signers: allowed_signers",
			  .message = "Stop the leak\n",
			  .is_signed = true },
			{ .with = "allowed-signers: allowed_signers",
			  .message = "Stop the leak\n",
			  .finds = "missing" },
			{ 0 },
		},
};
