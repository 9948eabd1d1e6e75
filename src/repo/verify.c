#include "commitgate/repo/verify.h"

#include "commitgate/base/buf.h"
#include "commitgate/base/date.h"
#include "commitgate/base/process.h"

/* Keeps the verifiers' messages in English, and the user's own keys and time zone out of it. */
static const char *const neutral_env[] = { "LC_ALL=C", "TZ=UTC", "GNUPGHOME=/dev/null", NULL };

struct request {
	struct span signature, payload, email;
	int64_t time;
	struct arena *arena;
	struct error *err;
};

static int run_ssh_keygen(const struct request *request, struct span signers, const char *operation,
			  struct span principal, struct process *process)
{
	int64_t second = request->time % DAY;
	char day[DATE_SIZE];
	/* As in git, a key counts if it was valid when the commit was made. */
	const char *argv[] = { "ssh-keygen",
			       "-Y",
			       operation,
			       "-f",
			       PROCESS_FILE_0,
			       "-s",
			       PROCESS_FILE_1,
			       "-n",
			       "git",
			       NULL,
			       principal.p ? "-I" : NULL,
			       arena_copy(request->arena, principal).p,
			       NULL };
	int status;

	date_format(request->time, day);
	argv[9] = arena_format(request->arena, "-Overify-time=%.4s%.2s%.2s%02d%02d%02d", day,
			       day + 5, day + 8, (int)(second / 3600), (int)(second / 60 % 60),
			       (int)(second % 60));
	*process = (struct process){ .argv = argv,
				     .env = neutral_env,
				     .input = request->payload,
				     .files = { signers, request->signature } };
	status = process_run(process, request->arena, request->err);
	process->argv = NULL;
	return status;
}

static int verify_ssh(const struct request *request, struct span signers, struct signature *result)
{
	struct process process;
	struct span principals, principal = NO_SPAN;

	if (request->email.n) {
		if (run_ssh_keygen(request, signers, "verify", request->email, &process) < 0)
			return -1;
		if (!process.status) {
			*result =
				(struct signature){ .status = SIGNATURE_GOOD, .is_signers = true };
			return 0;
		}
	}
	if (run_ssh_keygen(request, signers, "find-principals", NO_SPAN, &process) < 0)
		return -1;
	for (principals = process.status ? NO_SPAN : process.output;
	     span_next_line(&principals, &principal);) {
		if (run_ssh_keygen(request, signers, "verify", principal, &process) < 0)
			return -1;
		result->status = process.status ? SIGNATURE_BAD : SIGNATURE_GOOD;
		if (!process.status)
			break;
	}
	result->is_signers =
		result->status == SIGNATURE_GOOD && span_equal_nocase(principal, request->email);
	return 0;
}

static size_t count_status(struct span output, struct span keyword)
{
	struct span line;
	size_t count = 0;

	while (span_next_line(&output, &line))
		count += span_eat(&line, SPAN("[GNUPG:] ")) && span_starts(line, keyword);
	return count;
}

/* The status lines give only a key's first user id; the log gives them all. */
static bool log_names(struct span log, struct span email)
{
	struct identity user;
	struct span line;

	while (span_next_line(&log, &line)) {
		if (!span_eat(&line, SPAN("gpgv:")))
			continue;
		line = span_trim(line);
		if (!span_eat(&line, SPAN("Good signature from \"")) &&
		    !span_eat(&line, SPAN("aka \"")))
			continue;
		identity_parse(span_take(line, line.n - span_ends(line, SPAN("\""))), &user);
		if (span_equal_nocase(user.email.p ? user.email : user.name, email))
			return true;
	}
	return false;
}

static int verify_openpgp(const struct request *request, struct span keyring,
			  struct signature *result)
{
	static const char *const argv[] = {
		"gpgv", "--status-fd=1", "--keyring", PROCESS_FILE_0, PROCESS_FILE_1, "-", NULL
	};
	struct process gpgv = { .argv = argv,
				.env = neutral_env,
				.input = request->payload,
				.files = { keyring, request->signature } };

	if (process_run(&gpgv, request->arena, request->err) < 0)
		return -1;
	if (!gpgv.status && count_status(gpgv.output, SPAN("GOODSIG ")) == 1 &&
	    count_status(gpgv.output, SPAN("VALIDSIG ")) == 1)
		*result =
			(struct signature){ .status = SIGNATURE_GOOD,
					    .is_signers = log_names(gpgv.errors, request->email) };
	else if (!count_status(gpgv.output, SPAN("NO_PUBKEY ")))
		result->status = SIGNATURE_BAD;
	return 0;
}

int signature_verify(const struct commit *commit, const struct signature_keys *keys,
		     struct span email, struct arena *arena, struct signature *result,
		     struct error *err)
{
	struct request request = {
		.email = email, .time = commit->time, .arena = arena, .err = err
	};

	*result = (struct signature){ .status = SIGNATURE_UNKNOWN_KEY };
	if (!commit_split_signature(commit->object, arena, &request.signature, &request.payload))
		result->status = SIGNATURE_MISSING;
	else if (span_starts(request.signature, SPAN("-----BEGIN SSH SIGNATURE-----")))
		return keys->allowed_signers.n ? verify_ssh(&request, keys->allowed_signers, result)
					       : 0;
	else if (span_starts(request.signature, SPAN("-----BEGIN PGP ")))
		return keys->keyring.n ? verify_openpgp(&request, keys->keyring, result) : 0;
	else
		result->status = SIGNATURE_UNSUPPORTED;
	return 0;
}
