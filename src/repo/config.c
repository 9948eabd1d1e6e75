#include "commitgate/repo/config.h"

#include "commitgate/base/file.h"
#include "commitgate/base/utf8.h"

void config_add(struct config *config, struct arena *arena, struct span key, struct span value)
{
	VEC_PUSH(*config,
		 (struct config_entry){ arena_copy(arena, key).p, arena_copy(arena, value).p });
}

void config_add_listing(struct config *config, struct arena *arena, struct span listing,
			char after_key, char after_value)
{
	struct span entry, key;

	while (span_next(&listing, after_value, &entry)) {
		bool has_value = span_find_byte(entry, after_key) != NULL;

		if (span_next(&entry, after_key, &key))
			config_add(config, arena, key, has_value ? entry : SPAN("true"));
	}
}

bool config_is_on(const char *value)
{
	static const char *const off[] = { "false", "no", "off", "0", NULL };

	return value && span_index(span_of(value), off) < 0;
}

const char *config_get(const struct config *config, const char *key)
{
	for (size_t i = config->n; i-- > 0;)
		if (!strcmp(config->at[i].key, key))
			return config->at[i].value[0] ? config->at[i].value : NULL;
	return NULL;
}

static struct span first_of(const struct config *config, const char *variable, const char *key,
			    const char *fallback_key)
{
	const char *value = environment(variable);

	if (!value)
		value = config_get(config, key);
	return span_of(value ? value : config_get(config, fallback_key));
}

struct identity config_user(const struct config *config, enum role role, struct arena *arena)
{
	static const struct {
		const char *ident, *name_variable, *email_variable, *name_key, *email_key;
	} roles[] = {
		{ "GIT_AUTHOR_IDENT", "GIT_AUTHOR_NAME", "GIT_AUTHOR_EMAIL", "author.name",
		  "author.email" },
		{ "GIT_COMMITTER_IDENT", "GIT_COMMITTER_NAME", "GIT_COMMITTER_EMAIL",
		  "committer.name", "committer.email" },
	};
	const char *ident = config_get(config, roles[role].ident);
	struct identity who = {
		first_of(config, roles[role].name_variable, roles[role].name_key, "user.name"),
		first_of(config, roles[role].email_variable, roles[role].email_key, "user.email"),
	};

	if (ident)
		identity_parse(utf8_repair(arena, span_of(ident)), &who);
	/* That is how git ends an address that it had to guess. */
	return who.email.n && !span_ends(who.email, SPAN(".(none)")) ? who : (struct identity){ 0 };
}
