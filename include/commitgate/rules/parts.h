/* The parts of the message that is being judged. Each is parsed at most once, for all rules. */
#ifndef COMMITGATE_RULES_PARTS_H
#define COMMITGATE_RULES_PARTS_H

#include "commitgate/commit/footer.h"
#include "commitgate/commit/title.h"
#include "commitgate/rules/rule.h"

const struct title *rule_title(struct rule_run *run);
const struct footer *rule_footer(struct rule_run *run);

/* The parts that a policy can name. */
enum part {
	PART_MESSAGE,
	PART_TITLE,
	PART_TYPE,
	PART_SCOPE,
	PART_BREAKING_MARK,
	PART_AREA,
	PART_SUBJECT, /* The title's description. */
	PART_BODY,
	PART_FOOTER,
	PART_DESCRIPTION, /* As of a pull request: the body and the footer. */
};
extern const char *const part_names[];

#define PART_HELP                                                                                  \
	"`subject` is the title's own description, after any tags, header or area. `body` leaves " \
	"out the footer, where trailers are. `description` is the body and the footer together."

static inline bool part_is_in_title(enum part part)
{
	return part >= PART_TITLE && part <= PART_SUBJECT;
}

/* The part's text. If the message lacks it, the span is empty and lies where it would be. */
struct span rule_part(struct rule_run *run, enum part part);
/* Whether nothing can be demanded of the part, since git or commitgate wrote it. */
bool rule_part_is_exempt(struct rule_run *run, enum part part);

#endif
