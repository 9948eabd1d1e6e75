/* What a rule is, and what it may do. Rules only observe: they never print or read files. */
#ifndef COMMITGATE_RULES_RULE_H
#define COMMITGATE_RULES_RULE_H

#include "commitgate/base/utf8.h"
#include "commitgate/commit/context.h"
#include "commitgate/commit/signature.h"
#include "commitgate/rules/finding.h"
#include "commitgate/rules/option.h"

/* With none of the first three, a rule judges every commit but merges. */
enum rule_flag {
	RULE_MERGES = 1 << 0,	      /* Judges merges too. */
	RULE_SCREENS_MERGES = 1 << 1, /* The same, but a clean merge still counts as exempt. */
	RULE_STYLE = 1 << 2,	      /* Leaves a fixup alone where no-fixup deals with it. */
	RULE_TITLE_SHAPE = 1 << 3,    /* Leaves reverts and remediations alone too. */
	RULE_PULL_REQUEST = 1 << 4,   /* Can judge a pull request's title and description. */
	RULE_STORED = 1 << 5,	      /* Cannot judge a message that is not yet a commit. */
	RULE_ONE_BRANCH = 1 << 6,     /* Has check_branch() in place of check(). */
	RULE_TITLE_ONLY = 1 << 7,     /* Reads only the title, as RULE_TITLE_SHAPE also says. */
};

/* Facts that one rule gives to the others, so that one fault makes one finding. */
enum rule_trait {
	TRAIT_LEADING_TAGS = 1 << 0,
	TRAIT_CONVENTIONAL = 1 << 1,
	TRAIT_JUDGES_FIXUPS = 1 << 2,
	TRAIT_AREAS = 1 << 3,
};

struct header_demands {
	const struct items *types; /* Those that the title's grammar is to know, or NULL. */
	bool required;		   /* A title without a header is an error. */
};

struct branch_commit {
	struct span id, title;
	bool is_fixup;
};

/* One proposed branch, against its base. */
struct branch {
	struct span name;		   /* Absent if unknown. */
	VEC(struct branch_commit) commits; /* Newest first, without merges. */
};

struct paths {
	const struct span *at;
	size_t n;
};

enum lookup {
	LOOKUP_FOUND,
	LOOKUP_UNKNOWN,
	LOOKUP_AMBIGUOUS
};

enum {
	CITED_BYTES = 512
};

struct program_question;
struct program_answer;

/* What a rule can ask about the repository. Each function returns -1 on error. */
struct rule_queries {
	/* 1, or 0 if unknown. A merge lists its own changes and its conflicts, and without
	 * `own` also what it brings to its first parent. */
	int (*changed_paths)(void *self, bool own, struct paths *paths, struct error *err);
	/* 1 if the commit changes nothing, else 0. */
	int (*is_empty)(void *self, struct error *err);
	/* Returns an `enum lookup`. The commit has no people, and only CITED_BYTES of message. */
	int (*find_commit)(void *self, struct span id, struct commit *commit, struct error *err);
	int (*verify)(const struct commit *commit, const struct signature_keys *keys,
		      struct span email, struct arena *arena, struct signature *result,
		      struct error *err);
	/* A merge's own changes alone. Returns 0. NULL where they cannot be known. */
	int (*own_changes)(void *self, struct paths *paths, struct error *err);
	/* Optional. Like changed_paths() with `own`, but cheaper, and a merge may list too many. */
	int (*possible_paths)(void *self, bool roughly, struct paths *paths, struct error *err);
	/* Optional; see program.h. It gets `asker` in place of `self`. */
	int (*ask)(void *asker, const struct program_question *question,
		   struct program_answer *answer, struct error *err);
	void *asker;
	/* Optional. The directories in one, where "" is the top: 1, or 0 if unknown. */
	int (*subdirectories)(void *self, struct span directory, struct arena *arena,
			      struct paths *names, struct error *err);
};

/* One rule at work on one commit. */
struct rule_run {
	struct arena *scratch; /* Reset after each commit. */

	struct identity user; /* Who runs a local check; else absent. It may change only advice. */
	const struct mailmap *mailmap;
	enum context context;
	const char *branch; /* The one that the commit was made or proposed on; NULL if unknown. */
	unsigned traits;    /* Of all the rules in force. */
	struct header_demands header; /* Likewise. */
	bool shape_exempt;	      /* A tool wrote the title, and this rule leaves it alone. */
	bool is_remediation;	      /* The commit changes nothing, and only signs off others. */
};

struct rule_example {
	const char *with; /* Options, as the inside of a YAML flow mapping. */
	const char *message;
	const char *author; /* By default EXAMPLE_AUTHOR. */
	const char *paths;  /* Changed paths, between spaces. */
	const char *titles; /* For a branch rule: one commit on each line. */
	const char *branch;
	bool merge, is_signed;
	const char *finds; /* The code of the one finding, or NULL for a pass. */
	const char *fixed; /* The message after the finding's safe edit, which must then pass. */
	const char *file;  /* The content of any file that `with` names. */
};

#define EXAMPLE_AUTHOR "Ann Test <ann@example.test>"
/* The one other commit that examples can refer to. */
#define EXAMPLE_COMMIT "1234567890abcdef1234567890abcdef12345678"
#define EXAMPLE_COMMIT_TITLE "Add the pump"

struct rule {
	const char *id; /* Permanent. */
	const char *summary, *why;
	const char *fix; /* For findings that give no fix of their own. */
	/* What its safe edits do, in words that follow "commitgate fix". NULL if it has none. */
	const char *edits;
	const char *const *codes;
	unsigned flags, traits;
	/* Optional. Gives the traits where they depend on how the rule is used. */
	unsigned (*traits_under)(enum severity severity, enum context context);
	/* Optional. Whether `merges` is `own-changes` where the policy does not set it. */
	bool (*judges_own_changes)(const void *options);
	enum repair repair; /* For findings that name none of their own. */

	void (*check)(struct rule_run *run, const struct commit *commit, const void *options);
	void (*check_branch)(struct rule_run *run, const struct branch *branch,
			     const void *options);
	/* Optional. Says what is wrong with the options as a whole, or returns NULL. */
	const char *(*validate)(const void *options);

	/* Optional. Overrules the flags on whether it reads what follows the title. */
	bool (*reads_description)(const void *options);
	/* Optional. Whether it needs `branch` in struct rule_run, which takes time to learn. */
	bool (*reads_branch)(const void *options);
	/* With TRAIT_CONVENTIONAL: what it asks of the header. */
	struct header_demands (*header_demands)(const void *options);

	size_t options_size;
	const struct rule_option *options;
	const struct rule_example *examples; /* Ends at one with no message, titles or branch. */
};

#define CODES(...) ((const char *const[]){ __VA_ARGS__, NULL })
/* Past this many findings on one commit, a rule's further ones are only counted. */
enum {
	MOST_FINDINGS = 10
};

/* Reports a finding. `at` lies within the message, or is absent if no text is at fault. */
PRINTF_LIKE(4, 5)
void rule_report(struct rule_run *run, const char *code, struct span at, const char *format, ...);
/* These add to the finding that was just reported. */
PRINTF_LIKE(2, 3) void rule_fix(struct rule_run *run, const char *format, ...);
/* The same for text from the memo, which needs no copy. */
void rule_share_fix(struct rule_run *run, const char *fix);
void rule_measure(struct rule_run *run, size_t actual, size_t limit);
void rule_soften(struct rule_run *run);
void rule_repair(struct rule_run *run, enum repair repair);
/* Gives the safe edit: `at`, which lies within the message, becomes `text`. */
void rule_edit(struct rule_run *run, struct span at, struct span text);

/* How many findings this rule has reported on this commit, those past the limit included. */
size_t rule_reported(struct rule_run *run);
/* Whether the finding just reported is within the limit, so that more work on it is of use. */
bool rule_is_listed(struct rule_run *run);
/* A map that lasts as long as the findings, for text that many of them share. */
struct map *rule_memo(struct rule_run *run);

/* Records what satisfied the rule; see `struct evidence`. `kind` is static text. */
void rule_evidence(struct rule_run *run, const char *kind, struct span text);

/*
 * Passes on the result of a call that can fail. A failure ends in exit 2, whatever the rule does.
 */
bool rule_try(struct rule_run *run, int result);
bool rule_search(struct rule_run *run, const struct items *patterns, struct span subject,
		 struct span *match);
/* False if the paths are unknown. */
bool rule_paths(struct rule_run *run, bool own, struct paths *paths);
/*
 * At least the commit's own paths. A rule that accepts all of these need not ask for those. A list
 * that is made `roughly` is quicker still, but far longer, and may repeat a path.
 */
bool rule_possible_paths(struct rule_run *run, bool roughly, struct paths *paths);
/* The first changed path that none of the globs match; absent if there is none. */
struct span rule_path_outside(struct rule_run *run, const struct items *globs, struct paths paths);

bool rule_commit_is_empty(struct rule_run *run);
/* An `enum lookup`, or -1 after a failure. With `surely`, a shallow clone's doubt is one. */
int rule_find_commit(struct rule_run *run, struct span id, bool surely, struct commit *commit);
/* Verifies the commit's signature. False after a failure. */
bool rule_verify(struct rule_run *run, const struct signature_keys *keys, struct span email,
		 struct signature *result);

/* The empty span after the message's last text, for something that is missing. */
struct span rule_end_of_message(const struct commit *commit);

#endif
