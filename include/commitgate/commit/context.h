/* Why commits are being judged. Selection decides it; policies and rules may depend on it. */
#ifndef COMMITGATE_COMMIT_CONTEXT_H
#define COMMITGATE_COMMIT_CONTEXT_H

enum context {
	CONTEXT_CHECK,
	CONTEXT_PULL_REQUEST,
	CONTEXT_MERGE_QUEUE,
	CONTEXT_PUSH,
	CONTEXT_COMMIT_MSG,
	CONTEXT_PRE_PUSH,
	CONTEXT_PRE_RECEIVE,
	CONTEXT_AUDIT,
};
extern const char *const context_names[];

#endif
