/* People, as commits and trailers name them. */
#ifndef COMMITGATE_COMMIT_IDENTITY_H
#define COMMITGATE_COMMIT_IDENTITY_H

#include "commitgate/base/map.h"

struct identity {
	struct span name, email;
};

/*
 * Reads "Name <email>" and returns the text after it. As in git, the first address counts. With no
 * brackets, all of the text is the name, and the result and `email` are absent.
 */
struct span identity_parse(struct span text, struct identity *identity);
/* Reads a trailer's value. Returns NULL if it is well formed, else what is wrong with it. */
const char *identity_parse_trailer(struct span value, struct identity *identity);

/* The form in which identities compare; see utf8_fold(). */
struct identity identity_fold(struct arena *arena, struct identity identity);
struct identity identity_copy(struct arena *arena, struct identity identity);
const char *identity_format(struct arena *arena, struct identity identity);

/* Whether the address has the shape user@host.domain. */
bool identity_has_valid_email(struct identity identity);
/* Whether this is a bot or a coding agent. It is the one place that says so; see bots.c. */
bool identity_is_bot(struct identity identity);
/* Whether this is the committer of what GitHub or GitLab commits for a user. */
bool identity_is_forge(struct identity identity);
/* A bot, a coding agent or the forge: whatever is not a person. */
bool identity_is_automation(struct identity identity);
/* The account name in a GitHub or GitLab noreply address; absent for any other address. */
struct span identity_noreply_login(struct identity identity);

/* A .mailmap. Read-only once parsed, so threads may share it. */
struct mailmap {
	struct map by_email, by_name_and_email;
	bool is_of_base_policy; /* Then the repository's .mailmap is no part of it. */
};

/* Adds the entries of `text`; later entries win. A zeroed mailmap is empty. */
void mailmap_parse(struct mailmap *mailmap, struct arena *arena, struct span text);
struct identity mailmap_resolve(const struct mailmap *mailmap, struct arena *scratch,
				struct identity identity);

/* Whether the two have one address, as written or through the mailmap. */
bool identity_same_address(const struct mailmap *mailmap, struct arena *scratch, struct identity a,
			   struct identity b);
bool identity_same_name(struct arena *scratch, struct identity a, struct identity b);
/* The folded name; absent if it is a single word, such as "Alex" or "root", that many share. */
struct span identity_full_name(struct arena *scratch, struct identity identity);
/* Whether the two have one address or one full name, as written or through the mailmap. */
bool identity_same_person(const struct mailmap *mailmap, struct arena *scratch, struct identity a,
			  struct identity b);
/*
 * A looser test, which is good for a warning and no more. The full name or the forge account of
 * one is found in the other, however it is spelt: "Ann Test" and "x <test.ann@example.test>".
 */
bool identity_resembles(struct arena *scratch, struct identity a, struct identity b);
/* The same, or one name of any length. */
bool identity_shares_name(struct arena *scratch, struct identity a, struct identity b);
/* Whether a user means this person by `typed`: a name, an address, or "Name <address>". */
bool identity_answers_to(const struct mailmap *mailmap, struct arena *scratch,
			 struct identity identity, struct span typed);

#endif
