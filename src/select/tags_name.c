#include "commitgate/select/tags.h"

enum {
	FIRST_YEAR = 1970
};

static const char *const prerelease_words[] = { "rc",	     "cr",	"alpha",    "beta",
						"pre",	     "preview", "dev",	    "next",
						"ea",	     "canary",	"snapshot", "nightly",
						"milestone", NULL };
/* These count only before a number, as in "1.0b2": "1.1.1b" is a release. */
static const char *const prerelease_letters[] = { "a", "b", "c", "m", NULL };
/* These leave the tag a release of its family. */
static const char *const release_words[] = { "post",  "patch",	 "hotfix", "fix",
					     "final", "release", "ga",	   NULL };
static const char *const deployment_words[] = { "deploy",     "deployed", "deployment", "prod",
						"production", "stage",	  "staging",	"qa",
						"uat",	      "test",	  "build",	"ci",
						"nightly",    "snapshot", "backup",	"rc",
						NULL };

static bool is_not_alpha(char c)
{
	return !ascii_is_alpha(c);
}

static bool next_word(struct span *rest, struct span *word)
{
	*rest = span_skip(*rest, span_while(*rest, is_not_alpha).n);
	*word = span_while(*rest, ascii_is_alpha);
	*rest = span_skip(*rest, word->n);
	return word->n > 0;
}

static bool has_word(struct span text, const char *const *words)
{
	for (struct span word; next_word(&text, &word);)
		if (span_index(word, words) >= 0)
			return true;
	return false;
}

static bool leads_to_digit(struct span text, const char *separators)
{
	return text.n > 1 && strchr(separators, text.p[0]) && ascii_is_digit(text.p[1]);
}

/* The last component's first number that has several parts, as in "k8s/log4j-2.1", or else one. */
static const char *find_version(struct span name)
{
	const char *slash = span_find_last_byte(name, '/'), *found = NULL;
	struct span rest = slash ? span_between(slash + 1, span_end(name)) : name;

	while (rest.n) {
		struct span digits = span_while(rest, ascii_is_digit);
		bool starts_word = rest.p == name.p || !ascii_is_alpha(rest.p[-1]) ||
				   strchr("vVr", rest.p[-1]);

		rest = span_skip(rest, digits.n ? digits.n : 1);
		if (digits.n && leads_to_digit(rest, "._") && (starts_word || !found))
			return digits.p;
		if (digits.n && starts_word && !found)
			found = digits.p;
	}
	return found;
}

static struct span read_parts(struct tag_name *tag, struct span rest)
{
	for (;;) {
		struct span digits = span_while(rest, ascii_is_digit);

		if (!span_to_number(digits, &tag->parts[tag->part_count]))
			tag->parts[tag->part_count] = UINT64_MAX;
		rest = span_skip(rest, digits.n);
		if (++tag->part_count == VERSION_PARTS ||
		    !leads_to_digit(rest, tag->parts[0] >= FIRST_YEAR ? "._-" : "._"))
			return rest;
		rest = span_skip(rest, 1);
	}
}

static void read_suffix(struct tag_name *tag)
{
	/* What follows a '+' describes the build. */
	struct span rest = tag->suffix, text = NO_SPAN, word;

	span_next(&rest, '+', &text);
	while (next_word(&text, &word)) {
		bool has_number =
			text.n && (ascii_is_digit(text.p[0]) || leads_to_digit(text, "."));

		if (span_index(word, prerelease_words) >= 0 ||
		    (has_number && span_index(word, prerelease_letters) >= 0)) {
			tag->is_prerelease = true;
			return;
		}
		if (word.n > 1 && span_index(word, release_words) < 0 && !tag->variant.n)
			tag->variant = word;
	}
	/* Semantic versioning makes "1.2.0-0" a pre-release. */
	if (tag->numbering == NUMBERING_VERSION && leads_to_digit(tag->suffix, "-"))
		tag->is_prerelease = true;
}

struct tag_name tag_name_parse(struct span name)
{
	const char *start = find_version(name);
	struct tag_name tag = { .prefix = name };
	bool has_v, is_dotted;

	if (!start)
		return tag;
	tag.prefix = span_between(name.p, start);
	has_v = tag.prefix.n && ascii_lower(start[-1]) == 'v' &&
		(tag.prefix.n == 1 || !ascii_is_alpha(start[-2]));
	if (has_v)
		tag.prefix.n--;
	tag.suffix = read_parts(&tag, span_between(start, span_end(name)));
	is_dotted = span_find_byte(span_between(start, tag.suffix.p), '.') != NULL;
	if (tag.parts[0] >= FIRST_YEAR)
		tag.numbering = has_v || is_dotted ? NUMBERING_CALENDAR : NUMBERING_SERIAL;
	else
		tag.numbering = has_v || tag.part_count > 1 ? NUMBERING_VERSION : NUMBERING_SERIAL;
	read_suffix(&tag);
	tag.is_deployment = span_index(tag.variant, deployment_words) >= 0 ||
			    has_word(tag.prefix, deployment_words);
	return tag;
}

bool tag_same_family(const struct tag_name *a, const struct tag_name *b)
{
	return a->numbering == b->numbering && span_equal(a->prefix, b->prefix) &&
	       span_equal_nocase(a->variant, b->variant);
}

/* Text in which each run of digits counts as a number, so that "rc9" comes before "rc10". */
static int compare_naturally(struct span a, struct span b)
{
	while (a.n && b.n) {
		struct span left = span_while(a, ascii_is_digit),
			    right = span_while(b, ascii_is_digit);
		int order;

		if (!left.n || !right.n) {
			left = span_take(a, 1);
			right = span_take(b, 1);
		}
		if (left.n != right.n)
			return left.n < right.n ? -1 : 1;
		if ((order = span_compare(left, right)))
			return order;
		a = span_skip(a, left.n);
		b = span_skip(b, right.n);
	}
	return span_compare(a, b);
}

int tag_compare(const struct tag_name *a, const struct tag_name *b)
{
	for (size_t i = 0; i < VERSION_PARTS; i++)
		if (a->parts[i] != b->parts[i])
			return a->parts[i] < b->parts[i] ? -1 : 1;
	if (a->is_prerelease != b->is_prerelease)
		return a->is_prerelease ? -1 : 1;
	return compare_naturally(a->suffix, b->suffix);
}
