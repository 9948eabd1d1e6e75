/* Open findings, gathered by the person who has to act on them. */
#ifndef COMMITGATE_REPORT_PEOPLE_H
#define COMMITGATE_REPORT_PEOPLE_H

#include "writer.h"

struct open_finding {
	const struct verdict *verdict;
	const struct finding *finding;
};

struct person_findings {
	struct tally tally;		   /* Their name and address, errors and warnings. */
	VEC(struct open_finding) findings; /* Newest first. */
	size_t remediable;		   /* How many of those a sign-off would settle. */
};

/* Zero is empty. */
struct people {
	struct person_findings **at; /* Most errors first. */
	size_t n, capacity;
	struct map by_key;
	struct arena arena;
};

/* Gathers an audit's findings. `people` must not move afterwards. */
void people_gather(struct people *people, const struct outcome *outcome);
void people_release(struct people *people);

/* The place in `people` of the person who has this open finding. */
size_t people_index(const struct people *people, struct writer *writer,
		    const struct verdict *verdict, const struct finding *finding);
/* For sorting tallies of people: most errors first. */
int people_compare(const struct tally *a, const struct tally *b);

/* The command with which the person adds all their missing sign-offs, or NULL if none would help.
 */
const char *say_command(struct writer *writer, const struct person_findings *person);

#endif
