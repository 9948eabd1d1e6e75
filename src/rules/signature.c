#include "commitgate/rules/rules.h"

enum {
	SIGNER_COMMITTER,
	SIGNER_AUTHOR,
	SIGNER_ANY
};
static const char *const signer_names[] = { "committer", "author", "any", NULL };

struct options {
	struct items allowed_signers, revoked_keys, keyring;
	int signer;
};

static bool is_one_krl(const struct items *files)
{
	return files->n == 1 && span_starts(files->at[0].content, SPAN("SSHKRL"));
}

/* The files as one, in the form that ssh-keygen reads however they were saved. */
static struct span join_ssh_files(const struct items *files, struct arena *scratch)
{
	struct buf joined = { 0 };
	struct span line;

	if (is_one_krl(files))
		return files->at[0].content;
	VEC_EACH(file, *files)
		for (struct span rest = span_without_bom(file->content);
		     span_next_line(&rest, &line);)
			buf_format(&joined, "%.*s\n", SPAN_ARG(span_trim(line)));
	return buf_finish(&joined, scratch);
}

static struct signature_keys keys_of(const struct options *opt, struct arena *scratch)
{
	struct signature_keys keys = {
		.allowed_signers = join_ssh_files(&opt->allowed_signers, scratch),
		.revoked = join_ssh_files(&opt->revoked_keys, scratch),
	};

	VEC_EACH(file, opt->keyring)
		keys.keyring = signature_add_keyring(scratch, keys.keyring, file->content);
	return keys;
}

static struct span expected_signer(const struct options *opt, const struct commit *commit)
{
	if (opt->signer == SIGNER_ANY)
		return NO_SPAN;
	return opt->signer == SIGNER_AUTHOR ? commit->author.email : commit->committer.email;
}

static void report_status(struct rule_run *run, enum signature_status status, const char *key)
{
	switch (status) {
	case SIGNATURE_MISSING:
		rule_report(run, "missing", NO_SPAN, "the commit is not signed");
		break;
	case SIGNATURE_UNSUPPORTED:
		rule_report(run, "unsupported", NO_SPAN,
			    "the signature is neither SSH nor OpenPGP");
		break;
	case SIGNATURE_UNKNOWN_KEY:
		rule_report(run, "unknown-key", NO_SPAN,
			    "the signature is by %s, which the policy does not trust", key);
		rule_fix(run,
			 "Add the key to the policy's files, or sign with one that they list.");
		break;
	case SIGNATURE_EXPIRED:
		rule_report(run, "expired", NO_SPAN,
			    "the signature is by %s, which was not valid when it signed", key);
		rule_fix(run, "If the key was extended, update it in the policy's files. Otherwise "
			      "sign with a current key.");
		break;
	case SIGNATURE_REVOKED:
		rule_report(run, "revoked", NO_SPAN, "the signature is by %s, which is revoked",
			    key);
		break;
	default:
		rule_report(run, "bad", NO_SPAN, "the signature does not verify");
	}
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	const struct options *opt = options;
	struct signature_keys keys = keys_of(opt, run->scratch);
	struct span email = expected_signer(opt, commit);
	struct signature found;
	const char *key;

	if (!rule_verify(run, &keys, email, &found))
		return;
	key = found.key.n ? arena_format(run->scratch, "the key %.*s", BRIEF(found.key)) : "a key";
	if (found.status != SIGNATURE_GOOD)
		report_status(run, found.status, key);
	else if (opt->signer != SIGNER_ANY && !found.is_signers)
		rule_report(run, "wrong-signer", NO_SPAN,
			    "the signature is good, but %s is not listed for the %s, %.*s", key,
			    signer_names[opt->signer], BRIEF(email));
	else
		rule_evidence(run, "key", found.key);
}

/* Given a list that it cannot read, ssh-keygen would take every key for revoked. */
static bool are_public_keys(const struct items *files)
{
	struct span line;

	VEC_EACH(file, *files) {
		for (struct span rest = span_without_bom(file->content);
		     span_next_line(&rest, &line);) {
			line = span_trim(line);
			if (line.n && !span_starts(line, SPAN("#")) &&
			    !span_starts(line, SPAN("ssh-")) &&
			    !span_starts(line, SPAN("ecdsa-")) && !span_starts(line, SPAN("sk-")))
				return false;
		}
	}
	return true;
}

static const char *validate(const void *options)
{
	const struct options *opt = options;

	if (!opt->allowed_signers.n && !opt->keyring.n)
		return "name the trusted keys in 'allowed-signers' or 'keyring'";
	if (!is_one_krl(&opt->revoked_keys) && !are_public_keys(&opt->revoked_keys))
		return "'revoked-keys' takes files with a public key on each line, or one KRL";
	return NULL;
}

const struct rule rule_signature = {
	.id = "signature",
	.summary = "The commit has a good SSH or OpenPGP signature by a trusted key.",
	.why = "Anyone can put any name on a commit. Signatures are verified by ssh-keygen and "
	       "gpgv against the policy's keys alone. "
	       "A key that has expired since it signed still counts. A revoked key never does, as "
	       "whoever stole it could choose any date.",
	.fix = "Sign the commit with --gpg-sign, using a key that the policy lists.",
	.codes = CODES("missing", "unknown-key", "bad", "expired", "revoked", "wrong-signer",
		       "unsupported"),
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
			{ .key = "revoked-keys",
			  OPTION_LIST(struct options, revoked_keys, TYPE_FILES),
			  .help = "SSH keys that no longer count, in the format of git's "
				  "gpg.ssh.revocationFile." },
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
