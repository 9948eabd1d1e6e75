#include "commitgate/repo/verify.h"

#include "verify_kinds.h"

int signature_verify(const struct commit *commit, const struct signature_keys *keys,
		     struct span email, struct arena *arena, struct signature *result,
		     struct error *err)
{
	struct verification job = {
		.keys = keys, .email = email, .time = commit->time, .arena = arena, .err = err
	};

	*result = (struct signature){ .status = SIGNATURE_UNKNOWN_KEY };
	if (!commit_split_signature(commit->object, arena, &job.signature, &job.payload))
		result->status = SIGNATURE_MISSING;
	else if (span_starts(job.signature, SPAN("-----BEGIN SSH SIGNATURE-----")))
		return verify_ssh(&job, result);
	else if (span_starts(job.signature, SPAN("-----BEGIN PGP ")))
		return verify_openpgp(&job, result);
	else
		result->status = SIGNATURE_UNSUPPORTED;
	return 0;
}
