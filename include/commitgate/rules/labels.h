/* Shared by rules that read labels from a title: tags, types, scopes and areas. */
#ifndef COMMITGATE_RULES_LABELS_H
#define COMMITGATE_RULES_LABELS_H

#include "commitgate/rules/rule.h"

/* What joins several scopes in one header, unless the policy says otherwise. */
#define SCOPE_SEPARATORS ",/\\"

struct label {
	struct span text;   /* Within the title. */
	struct span folded; /* After any alias. */
};

struct labels {
	struct label *at;
	size_t n, capacity;
};

struct label label_of(struct rule_run *run, struct span text);
/* Appends the pieces of `text` that lie between any of the `separators`, trimmed. */
void labels_split(struct rule_run *run, struct span text, const char *separators,
		  struct labels *labels);

/* Whether a word of `names` is the label in any letter case, or a pattern of them matches it. */
bool label_is_listed(struct rule_run *run, struct label label, const struct items *names);
/* The same, but a word has to be in the label's letter case. */
bool label_is_listed_exactly(struct rule_run *run, struct label label, const struct items *names);

/* Whether `names` has all of the label as one name, so that it is not to be split. */
bool label_is_whole(struct rule_run *run, struct label label, const struct items *names);

/* What is wrong with an `aliases` option, or NULL. */
const char *aliases_validate(const struct items *aliases);

/* True if `allowed` is empty or lists the label. Else reports `code`, with the nearest name. */
bool label_check_allowed(struct rule_run *run, const char *code, const char *noun,
			 struct label label, const struct items *allowed);

/*
 * Reports `code` if a label with globs in `areas` matches no changed path, or if every label has
 * globs and some changed path is outside them all.
 */
void labels_check_paths(struct rule_run *run, const char *code, const char *noun,
			const struct labels *labels, const struct items *areas);

#endif
