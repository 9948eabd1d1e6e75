/* Styles of letter case, for any part of a message. */
#ifndef COMMITGATE_RULES_LETTER_CASE_H
#define COMMITGATE_RULES_LETTER_CASE_H

#include "commitgate/rules/rule.h"

enum case_style {
	CASE_UPPER_FIRST,
	CASE_LOWER_FIRST,
	CASE_LOWER,
	CASE_UPPER,
	CASE_START,
	CASE_CAMEL,
	CASE_PASCAL,
	CASE_KEBAB,
	CASE_SNAKE,
	CASE_STYLE_COUNT
};
extern const char *const case_style_names[];

/* The first character that breaks the style; absent if none does. Quoted text never does. */
struct span case_fault(struct span text, enum case_style style);
/* Whether the text starts with a letter of a script that has capitals. */
bool case_applies(struct span text);
/* Whether the word is an acronym or an identifier, which no change of case would leave whole. */
bool case_is_name(struct span word);
/*
 * Gives the finding just reported the edit that turns `fault`, a letter of `text`, to the other
 * case, if that is the first letter of an ordinary word and all that the style asks of it.
 */
void case_offer_edit(struct rule_run *run, struct span text, struct span fault,
		     enum case_style style);

#endif
