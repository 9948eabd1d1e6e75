/* Shared by rules that read labels from a title: bracket tags and conventional scopes. */
#ifndef COMMITGATE_RULES_LABELS_H
#define COMMITGATE_RULES_LABELS_H

#include "commitgate/rules/rule.h"

struct label {
	struct span text;   /* Within the title. */
	struct span folded; /* After any alias. */
};

struct labels {
	struct label *at;
	size_t n, capacity;
};

/* Reports `code`, with the nearest allowed name, unless `allowed` is empty or has the label. */
void label_check_allowed(struct rule_run *run, const char *code, const char *noun,
			 struct label label, const struct items *allowed);

/*
 * Reports `code` if a label with globs in `areas` matches no changed path, or if every label has
 * globs and some changed path is outside them all.
 */
void labels_check_paths(struct rule_run *run, const char *code, const char *noun,
			const struct labels *labels, const struct items *areas);

/*
 * The subject that the conventional rule reads: behind leading tags, where another rule reads
 * those.
 */
struct span rule_header(const struct rule_run *run, const struct commit *commit);
/* Whether the conventional rule is on and rejects this header, which is then its fault to name. */
bool rule_header_is_broken(const struct rule_run *run, const struct commit *commit);

#endif
