/* Git's settings, whether libgit2 read them or git itself listed them. */
#ifndef COMMITGATE_REPO_CONFIG_H
#define COMMITGATE_REPO_CONFIG_H

#include "commitgate/commit/identity.h"

struct config_entry {
	const char *key;   /* The section and the name are in lower case. */
	const char *value; /* Never NULL. */
};

/* In the order in which git reads them. Zero is empty. */
struct config {
	struct config_entry *at;
	size_t n, capacity;
};

enum role {
	ROLE_AUTHOR,
	ROLE_COMMITTER
};

void config_add(struct config *config, struct arena *arena, struct span key, struct span value);
/* Adds what `git config --list` or `git var -l` prints. The latter has GIT_AUTHOR_IDENT too. */
void config_add_listing(struct config *config, struct arena *arena, struct span listing,
			char after_key, char after_value);
/* Whether git takes the value of a setting or a variable, which may be NULL, for true. */
bool config_is_on(const char *value);
/* The value in force, or NULL if there is none or it is empty. `key` is spelt as in an entry. */
const char *config_get(const struct config *config, const char *key);
/* Who git would record in this role. Both parts are absent if it does not know. */
struct identity config_user(const struct config *config, enum role role, struct arena *arena);

#endif
