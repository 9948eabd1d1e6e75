/* Whether two identities are one person. */
#include "commitgate/base/utf8.h"
#include "commitgate/commit/identity.h"

enum {
	FIRST_HAN_OR_KANA = 0x3040,
};

static bool same_folded(struct arena *scratch, struct span a, struct span b)
{
	return a.n && (span_equal_nocase(a, b) ||
		       span_equal(utf8_fold(scratch, a), utf8_fold(scratch, b)));
}

bool identity_same_address(const struct mailmap *mailmap, struct arena *scratch, struct identity a,
			   struct identity b)
{
	return same_folded(scratch, a.email, b.email) ||
	       same_folded(scratch, mailmap_resolve(mailmap, scratch, a).email,
			   mailmap_resolve(mailmap, scratch, b).email);
}

bool identity_same_name(struct arena *scratch, struct identity a, struct identity b)
{
	return span_equal(identity_fold(scratch, a).name, identity_fold(scratch, b).name);
}

/* Chinese, Japanese and Korean names are written in full without a space. */
static bool is_full_name(struct span folded)
{
	struct span rest = folded;

	if (span_find_byte(folded, ' '))
		return !span_equal(folded, SPAN("your name"));
	return rest.n && utf8_next(&rest) >= FIRST_HAN_OR_KANA && rest.n;
}

struct span identity_full_name(struct arena *scratch, struct identity identity)
{
	struct span name = identity_fold(scratch, identity).name;

	return is_full_name(name) ? name : NO_SPAN;
}

static bool same_full_name(struct arena *scratch, struct identity a, struct identity b)
{
	struct span name = identity_full_name(scratch, a);

	return name.n && span_equal(name, identity_full_name(scratch, b));
}

bool identity_same_person(const struct mailmap *mailmap, struct arena *scratch, struct identity a,
			  struct identity b)
{
	return identity_same_address(mailmap, scratch, a, b) || same_full_name(scratch, a, b) ||
	       same_full_name(scratch, mailmap_resolve(mailmap, scratch, a),
			      mailmap_resolve(mailmap, scratch, b));
}

static bool is_name_byte(char c)
{
	return ascii_is_alnum(c) || (c & 0x80);
}

/* The text without its spaces and punctuation. */
static struct span run_together(struct arena *scratch, struct span text)
{
	char *letters = arena_alloc(scratch, text.n + 1);
	size_t n = 0;

	for (size_t i = 0; i < text.n; i++)
		if (is_name_byte(text.p[i]))
			letters[n++] = text.p[i];
	return (struct span){ letters, n };
}

/* What someone goes by, each folded and run together. */
struct handles {
	struct span name, user, login;
	/* Of a name with two or more words; else empty. A middle name is often left out. */
	struct span first_last, last_first;
	bool has_full_name;
};

static struct handles handles_of(struct arena *scratch, struct identity who)
{
	struct span user = NO_SPAN, first = NO_SPAN, last = NO_SPAN, rest;
	struct handles handles;

	who = identity_fold(scratch, who);
	rest = who.email;
	span_next(&rest, '@', &user);
	handles = (struct handles){ .name = run_together(scratch, who.name),
				    .user = run_together(scratch, user),
				    .login = run_together(scratch, identity_noreply_login(who)),
				    .has_full_name = is_full_name(who.name) };
	rest = who.name;
	span_next_word(&rest, &first);
	for (struct span word; span_next_word(&rest, &word);)
		last = word;
	first = run_together(scratch, first);
	last = run_together(scratch, last);
	if (handles.has_full_name && first.n > 1 && last.n > 1) {
		handles.first_last =
			span_of(arena_format(scratch, "%.*s%.*s", SPAN_ARG(first), SPAN_ARG(last)));
		handles.last_first =
			span_of(arena_format(scratch, "%.*s%.*s", SPAN_ARG(last), SPAN_ARG(first)));
	}
	return handles;
}

static bool goes_by(const struct handles *who, struct span handle)
{
	return handle.n && (span_equal(handle, who->name) || span_equal(handle, who->user) ||
			    span_equal(handle, who->login) || span_equal(handle, who->first_last));
}

static bool is_found_in(const struct handles *a, const struct handles *b)
{
	if (a->login.n && (span_equal(a->login, b->name) || span_equal(a->login, b->login)))
		return true;
	return (a->has_full_name && goes_by(b, a->name)) || goes_by(b, a->first_last) ||
	       goes_by(b, a->last_first);
}

bool identity_resembles(struct arena *scratch, struct identity a, struct identity b)
{
	struct handles of_a = handles_of(scratch, a), of_b = handles_of(scratch, b);

	return is_found_in(&of_a, &of_b) || is_found_in(&of_b, &of_a);
}

bool identity_shares_name(struct arena *scratch, struct identity a, struct identity b)
{
	return identity_same_name(scratch, a, b) || identity_resembles(scratch, a, b);
}

bool identity_answers_to(const struct mailmap *mailmap, struct arena *scratch,
			 struct identity identity, struct span typed)
{
	struct identity wanted, mapped = mailmap_resolve(mailmap, scratch, identity);

	if (identity_parse(typed, &wanted).p)
		return identity_same_address(mailmap, scratch, identity, wanted);
	return identity_same_address(mailmap, scratch, identity,
				     (struct identity){ .email = wanted.name }) ||
	       same_folded(scratch, wanted.name, identity.name) ||
	       same_folded(scratch, wanted.name, mapped.name);
}
