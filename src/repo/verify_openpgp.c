/* OpenPGP signatures, through gpgv. */
#include "verify_kinds.h"

/* What gpgv's status lines say. */
struct status {
	size_t signatures, valid;
	bool lacks_key, is_revoked;
	struct span key;
	uint64_t signed_at, expired_at; /* `expired_at` is 0 if the key has not expired. */
};

/* The word at this index, or absent. */
static struct span word_at(struct span line, size_t index)
{
	struct span word;

	while (span_next_word(&line, &word))
		if (!index--)
			return word;
	return NO_SPAN;
}

static void read_status_line(struct status *status, struct span line)
{
	enum {
		ERRSIG_FINGERPRINT = 6,
		VALIDSIG_TIME = 2
	};
	uint64_t time;

	if (span_starts(line, SPAN("NEWSIG"))) {
		status->signatures++;
	} else if (span_eat(&line, SPAN("VALIDSIG "))) {
		status->valid++;
		status->key = word_at(line, 0);
		if (!span_to_number(word_at(line, VALIDSIG_TIME), &status->signed_at))
			status->signed_at = UINT64_MAX;
	} else if (span_eat(&line, SPAN("ERRSIG "))) {
		/* An old signature holds only the end of the fingerprint. */
		status->key = word_at(line, ERRSIG_FINGERPRINT);
		if (status->key.n <= 1)
			status->key = word_at(line, 0);
	} else if (span_eat(&line, SPAN("KEYEXPIRED "))) {
		if (!span_to_number(word_at(line, 0), &time) || !time)
			time = 1;
		if (!status->expired_at || time < status->expired_at)
			status->expired_at = time;
	}
	status->lacks_key |= span_starts(line, SPAN("NO_PUBKEY "));
	status->is_revoked |= span_starts(line, SPAN("REVKEYSIG "));
}

/* Moves the next line that starts with `prefix` into `*line`, without that. */
static bool next_line_after(struct span *text, struct span prefix, struct span *line)
{
	while (span_next_line(text, line)) {
		if (span_eat(line, prefix)) {
			*line = span_trim(*line);
			return true;
		}
	}
	return false;
}

/* The status lines give only a key's first user id; the log gives them all. */
static bool log_names(struct span log, struct span email)
{
	struct identity user;
	struct span line;

	while (next_line_after(&log, SPAN("gpgv:"), &line)) {
		if (!span_eat(&line, SPAN("Good signature from \"")) &&
		    !span_eat(&line, SPAN("aka \"")))
			continue;
		span_eat_end(&line, SPAN("\""));
		identity_parse(line, &user);
		if (span_equal_nocase(user.email.p ? user.email : user.name, email))
			return true;
	}
	return false;
}

/* Of a key that is both expired and revoked, the status lines say only the first. */
static bool log_says_revoked(struct span log)
{
	struct span line;

	while (next_line_after(&log, SPAN("gpgv: Note: signature key "), &line))
		if (span_ends(line, SPAN("has been revoked")))
			return true;
	return false;
}

static enum signature_status conclude(const struct status *status, struct span log)
{
	if (status->lacks_key)
		return SIGNATURE_UNKNOWN_KEY;
	if (status->signatures != 1 || status->valid != 1)
		return SIGNATURE_BAD;
	if (status->is_revoked || log_says_revoked(log))
		return SIGNATURE_REVOKED;
	if (status->expired_at && status->signed_at >= status->expired_at)
		return SIGNATURE_EXPIRED;
	return SIGNATURE_GOOD;
}

int verify_openpgp(const struct verification *job, struct signature *result)
{
	bool has_keys = job->keys->keyring.n;
	struct process gpgv = {
		.argv = PROCESS_LIST("gpgv", "--verbose", "--status-fd=1", "--keyring",
				     PROCESS_FILE_0, PROCESS_FILE_1, "-"),
		.env = VERIFIER_ENV,
		.input = job->payload,
		.files = { has_keys ? job->keys->keyring : SPAN(""), job->signature }
	};
	struct status status = { 0 };
	struct error ignored;
	struct span line;

	if (process_run(&gpgv, job->arena, has_keys ? job->err : &ignored) < 0)
		return has_keys ? -1 : 0;
	while (next_line_after(&gpgv.output, SPAN("[GNUPG:] "), &line))
		read_status_line(&status, line);
	*result = (struct signature){ .status = conclude(&status, gpgv.errors),
				      .is_signers = log_names(gpgv.errors, job->email),
				      .key = status.key };
	return 0;
}
