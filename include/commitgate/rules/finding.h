/* What a rule found. A finding owns copies of its text, and outlives the commit. */
#ifndef COMMITGATE_RULES_FINDING_H
#define COMMITGATE_RULES_FINDING_H

#include "commitgate/base/arena.h"

enum severity {
	SEVERITY_ERROR,
	SEVERITY_WARNING,
	SEVERITY_OFF
};
extern const char *const severity_names[];

/* What it takes to put a finding right. */
enum repair {
	REPAIR_REWORD,
	REPAIR_SIGN_OFF,     /* By the author. */
	REPAIR_ASK_SIGN_OFF, /* By someone else, such as a co-author. */
	REPAIR_MAILMAP,
	REPAIR_AUTOSQUASH,
	REPAIR_CHANGE, /* To the commit's files or people, or to the branch. */
	REPAIR_COUNT
};

/* Bytes of the message as it is stored, before any change of encoding or line ends. */
struct byte_range {
	size_t start, end;
};

/* Replacing the range with `text`, which is UTF-8, cannot change what the message means. */
struct edit {
	struct byte_range range;
	struct span text;
};

/* What satisfied a rule, for a report of the commits that passed. */
struct evidence {
	struct evidence *next;
	const char *rule; /* The rule's id, or the name of its instance. */
	const char *kind; /* "signoff" or "key". */
	const char *text;
};

enum finding_state {
	FINDING_OPEN,
	FINDING_WAIVED,
	FINDING_BASELINED,
	FINDING_REMEDIATED,
};

/* Why a finding does not count. */
struct excuse {
	enum finding_state state;
	const char *reason;	 /* For a remediation, the id of its commit. */
	const char *record;	 /* For a remediation by a record, its path. */
	const char *approved_by; /* For a waiver that says who approved it. */
};

/* Once the rule has returned, only `next` and `excuse` are set, or `message` told why not. */
struct finding {
	struct finding *next;
	const struct excuse *excuse; /* NULL while the finding is open. */

	const struct rule *rule; /* NULL for the checker's own findings. */
	const char *name;	 /* The rule's id, or the name of its instance. */
	const char *code;
	const char *message, *fix;
	enum severity severity;

	unsigned line, column;	 /* From 1; 0 in a finding about a whole range. */
	struct byte_range range; /* Empty if no text is at fault. */
	const char *part;	 /* For a pull request: "title" or "description". */
	struct span excerpt;	 /* The line, or a window on it. Absent if no text is at fault. */
	struct span mark;	 /* Within `excerpt`. */

	bool measured;
	size_t actual, limit;

	enum repair repair;
	const struct edit *edit;       /* NULL unless there is a safe one. */
	const struct signers *signers; /* If a sign-off would settle it: whose; see signers.h. */
	const struct verdict *source;  /* If it is about a commit behind this squash: which. */
};

static inline enum finding_state finding_state(const struct finding *finding)
{
	return finding->excuse ? finding->excuse->state : FINDING_OPEN;
}

/* The reason of the excuse, or NULL if the finding is open. */
static inline const char *finding_reason(const struct finding *finding)
{
	return finding->excuse ? finding->excuse->reason : NULL;
}

/* Whether a waiver or the baseline excuses it. A remediated finding has been put right. */
static inline bool finding_is_excused(const struct finding *finding)
{
	return finding->excuse && finding->excuse->state != FINDING_REMEDIATED;
}

/* A copy of `model` that the arena owns, for findings that no rule reports. */
struct finding *finding_new(struct arena *arena, struct finding model);
void findings_append(struct finding **list, struct finding *more);

#endif
