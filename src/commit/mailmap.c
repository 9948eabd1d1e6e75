/* libgit2's mailmap differs from git's: it heeds letter case and loses names that hold a '#'. */
#include "commitgate/base/utf8.h"
#include "commitgate/commit/identity.h"

static struct span pair_key(struct arena *arena, struct identity identity)
{
	identity = identity_fold(arena, identity);
	return span_of(arena_format(arena, "%.*s<%.*s", SPAN_ARG(identity.name),
				    SPAN_ARG(identity.email)));
}

static struct identity overlay(struct identity old, struct identity proper)
{
	return (struct identity){ proper.name.n ? proper.name : old.name,
				  proper.email.n ? proper.email : old.email };
}

static void add_line(struct mailmap *mailmap, struct arena *arena, struct span line)
{
	struct identity proper, old, *known;
	struct span rest = span_trim(identity_parse(line, &proper));
	struct map_entry *entry;

	if (!proper.email.p)
		return;
	if (span_starts(rest, SPAN("#")) || !identity_parse(rest, &old).p) {
		old = (struct identity){ .email = proper.email };
		proper.email = NO_SPAN;
	}
	entry = old.name.n ? map_put(&mailmap->by_name_and_email, pair_key(arena, old))
			   : map_put(&mailmap->by_email, utf8_fold(arena, old.email));
	if (!entry->value)
		entry->value = ARENA_NEW(arena, struct identity);
	known = entry->value;
	*known = overlay(*known, proper);
	/* Lets mailmap_resolve() rule most people out by their address alone. */
	if (old.name.n)
		map_put(&mailmap->by_email, utf8_fold(arena, old.email))->count++;
}

void mailmap_parse(struct mailmap *mailmap, struct arena *arena, struct span text)
{
	struct span line;

	mailmap->by_email.arena = mailmap->by_name_and_email.arena = arena;
	text = utf8_repair(arena, span_without_bom(text));
	while (span_next_line(&text, &line))
		if (!span_starts(span_trim(line), SPAN("#")))
			add_line(mailmap, arena, line);
}

struct identity mailmap_resolve(const struct mailmap *mailmap, struct arena *scratch,
				struct identity identity)
{
	const struct identity *proper = NULL;
	const struct map_entry *entry;

	if (!mailmap->by_email.n ||
	    !(entry = map_find(&mailmap->by_email, utf8_fold(scratch, identity.email))))
		return identity;
	if (entry->count)
		proper = map_get(&mailmap->by_name_and_email, pair_key(scratch, identity));
	if (!proper)
		proper = entry->value;
	return proper ? overlay(identity, *proper) : identity;
}
