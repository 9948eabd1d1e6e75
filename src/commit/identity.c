#include "commitgate/commit/identity.h"

#include "commitgate/base/utf8.h"

struct span identity_parse(struct span text, struct identity *identity)
{
	const char *open = span_find_byte(text, '<');
	const char *close = open ? span_find_byte(span_between(open, span_end(text)), '>') : NULL;

	if (!close) {
		*identity = (struct identity){ .name = span_trim(text) };
		return NO_SPAN;
	}
	identity->name = span_trim(span_between(text.p, open));
	identity->email = span_trim(span_between(open + 1, close));
	return span_between(close + 1, span_end(text));
}

static bool is_address(struct span email)
{
	const char *at = span_find_last_byte(email, '@');

	return at && at > email.p && at + 1 < span_end(email) && !span_find_byte(email, ' ');
}

const char *identity_parse_trailer(struct span value, struct identity *identity)
{
	struct span rest = identity_parse(value, identity);

	if (!value.n)
		return "names nobody";
	if (!rest.p)
		return "has no address in angle brackets";
	if (!identity->name.n)
		return "has no name";
	if (!is_address(identity->email))
		return "has an address that is not user@host";
	/* Kernel developers note what they changed: "<a@b> # for x" or "<a@b> [fixed typo]". */
	rest = span_trim(rest);
	if (rest.n && !span_find_byte(SPAN("#[("), rest.p[0]))
		return "has text after the address";
	return NULL;
}

struct identity identity_fold(struct arena *arena, struct identity identity)
{
	struct span name = identity.name;

	/* Git drops a name's quotes, and some versions its final dot; a sign-off keeps both. */
	if (name.n > 1 && name.p[0] == '"' && name.p[name.n - 1] == '"')
		name = span_skip(span_take(name, name.n - 1), 1);
	span_eat_end(&name, SPAN("."));
	return (struct identity){ utf8_fold(arena, name), utf8_fold(arena, identity.email) };
}

struct identity identity_copy(struct arena *arena, struct identity identity)
{
	return (struct identity){ arena_copy(arena, identity.name),
				  arena_copy(arena, identity.email) };
}

const char *identity_format(struct arena *arena, struct identity identity)
{
	enum {
		LONGEST = 256
	};

	return arena_format(arena, "%.*s <%.*s>", SPAN_ARG(utf8_take(identity.name, LONGEST)),
			    SPAN_ARG(utf8_take(identity.email, LONGEST)));
}

bool identity_has_valid_email(struct identity identity)
{
	const char *dot = span_find_last_byte(identity.email, '.');

	return is_address(identity.email) && dot &&
	       dot > span_find_last_byte(identity.email, '@') + 1 &&
	       dot + 1 < span_end(identity.email);
}

bool identity_is_forge(struct identity identity)
{
	return span_equal_nocase(identity.email, SPAN("noreply@github.com")) ||
	       span_equal_nocase(identity.email, SPAN("noreply@gitlab.com")) ||
	       span_equal(identity.name, SPAN("GitHub Enterprise"));
}

struct span identity_noreply_login(struct identity identity)
{
	static const char *const hosts[] = { "users.noreply.github.com", "users.noreply.gitlab.com",
					     NULL };
	static const char id_separators[] = "+-";
	struct span host = identity.email, user, id;
	int forge;

	if (!span_next(&host, '@', &user) || (forge = span_index(host, hosts)) < 0)
		return NO_SPAN;
	id = span_while(user, ascii_is_digit);
	return id.n && id.n < user.n && user.p[id.n] == id_separators[forge]
		       ? span_skip(user, id.n + 1)
		       : user;
}
