/* SSH signatures, through `ssh-keygen -Y`. */
#include "commitgate/base/date.h"
#include "verify_kinds.h"

enum {
	MINUTE = 60,
	HOUR = 60 * MINUTE,
	MOST_ARGUMENTS = 16,
};

/* As in git, a key counts if it was valid when the commit was made. */
static const char *verify_time(const struct verification *job)
{
	int second = (int)(job->time % DAY);
	char day[DATE_SIZE];

	date_format(job->time, day);
	return arena_format(job->arena, "-Overify-time=%.4s%.2s%.2s%02d%02d%02d", day, day + 5,
			    day + 8, second / HOUR, second % HOUR / MINUTE, second % MINUTE);
}

/* `arguments` come after those that every operation takes. */
static int run_ssh_keygen(const struct verification *job, const char *const *arguments,
			  struct process *ended, struct error *err)
{
	const char *argv[MOST_ARGUMENTS] = { "ssh-keygen", "-n", "git", "-s", PROCESS_FILE_1 };
	struct process process = { .argv = argv,
				   .env = VERIFIER_ENV,
				   .input = job->payload,
				   .files = { job->keys->allowed_signers, job->signature,
					      job->keys->revoked } };
	size_t count = 0;

	while (argv[count])
		count++;
	while (*arguments)
		argv[count++] = *arguments++;
	if (process_run(&process, job->arena, err) < 0)
		return -1;
	*ended = (struct process){ .output = process.output,
				   .errors = process.errors,
				   .status = process.status };
	return 0;
}

/* It says: Good "git" signature ... with ED25519 key SHA256:... */
static struct span fingerprint_in(struct span output)
{
	struct span word, last = NO_SPAN;

	while (span_next_word(&output, &word))
		last = word;
	return last;
}

/* 1 if the signature is good for the principal, whether or not the key is revoked; 0; or -1. */
static int verify_as(const struct verification *job, struct span principal,
		     struct signature *result)
{
	const char *name = arena_copy(job->arena, principal).p, *time = verify_time(job);
	struct process process;

	if (run_ssh_keygen(job,
			   PROCESS_LIST("-Y", "verify", "-f", PROCESS_FILE_0, "-I", name, time),
			   &process, job->err) < 0)
		return -1;
	if (process.status)
		return 0;
	*result = (struct signature){ .status = SIGNATURE_GOOD,
				      .is_signers = span_equal_nocase(principal, job->email),
				      .key = fingerprint_in(process.output) };
	if (!job->keys->revoked.n)
		return 1;
	if (run_ssh_keygen(job,
			   PROCESS_LIST("-Y", "verify", "-f", PROCESS_FILE_0, "-I", name, time,
					"-r", PROCESS_FILE_2),
			   &process, job->err) < 0)
		return -1;
	if (process.status)
		result->status = SIGNATURE_REVOKED;
	return 1;
}

/* Names a key that is not trusted, and finds out whether the signature is at least its own. */
static int identify(const struct verification *job, struct signature *result, struct error *err)
{
	struct process process;

	if (run_ssh_keygen(job, PROCESS_LIST("-Y", "check-novalidate"), &process, err) < 0)
		return -1;
	if (process.status)
		result->status = SIGNATURE_BAD;
	else
		result->key = fingerprint_in(process.output);
	return 0;
}

static int verify_as_anyone(const struct verification *job, struct signature *result)
{
	struct span principals, principal;
	struct process found;
	int verified = 0;

	if (run_ssh_keygen(
		    job,
		    PROCESS_LIST("-Y", "find-principals", "-f", PROCESS_FILE_0, verify_time(job)),
		    &found, job->err) < 0)
		return -1;
	principals = found.status ? NO_SPAN : found.output;
	while (!verified && span_next_line(&principals, &principal))
		verified = verify_as(job, span_trim(principal), result);
	if (verified)
		return verified < 0 ? -1 : 0;
	if (span_find(found.errors, SPAN("expired")) ||
	    span_find(found.errors, SPAN("not yet valid")))
		result->status = SIGNATURE_EXPIRED;
	return identify(job, result, job->err);
}

int verify_ssh(const struct verification *job, struct signature *result)
{
	struct error ignored;
	int verified;

	if (!job->keys->allowed_signers.n) {
		identify(job, result, &ignored);
		return 0;
	}
	verified = job->email.n ? verify_as(job, job->email, result) : 0;
	if (verified)
		return verified < 0 ? -1 : 0;
	return verify_as_anyone(job, result);
}
