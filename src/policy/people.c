/* Lists of people: names, addresses, patterns, and files that have one person on each line. */
#include "options.h"

static int compare_people(const void *a, const void *b)
{
	return span_compare(((const struct item *)a)->folded, ((const struct item *)b)->folded);
}

/* As in a mailmap, except that a '#' within a word is part of it. */
static struct span without_comment(struct span line)
{
	for (size_t i = 0; i < line.n; i++)
		if (line.p[i] == '#' && (!i || ascii_is_space(line.p[i - 1])))
			return span_take(line, i);
	return line;
}

/* One of the three forms that people_have() tries, however the line is spaced. */
static struct span person_on(struct arena *arena, struct span line)
{
	struct identity who;

	if (!identity_parse(line, &who).p)
		return line;
	return who.name.n ? span_of(identity_format(arena, who)) : who.email;
}

int people_parse(struct arena *arena, struct item *file, struct place place, struct error *err)
{
	struct span rest = file->content, line;
	struct items *people = &file->values;

	if (span_starts(rest, SPAN("\xff\xfe")) || span_starts(rest, SPAN("\xfe\xff")))
		rest = utf8_convert(arena, rest, "UTF-16");
	rest = span_without_bom(rest);
	people->at = ARENA_ARRAY(arena, struct item, span_count(rest, '\n') + 1);
	for (unsigned number = 1; span_next_line(&rest, &line); number++) {
		bool has_lone_cr = span_find_byte(span_trim(line), '\r') != NULL;

		line = span_trim(without_comment(line));
		if (has_lone_cr || !utf8_is_valid(line) || span_find_byte(line, '\0')) {
			place_error(place, err, "line %u of '%s' is not a line of UTF-8 text",
				    number, file->text.p);
			return error_hint(err,
					  "Save the file as UTF-8, with LF or CRLF line ends.");
		}
		line = person_on(arena, line);
		if (line.n)
			people->at[people->n++] =
				(struct item){ .text = line, .folded = utf8_fold(arena, line) };
	}
	VEC_SORT(*people, compare_people);
	return 0;
}

static int is_listed(const struct items *people, struct span form, struct arena *scratch,
		     struct error *err)
{
	const struct item wanted = { .folded = utf8_fold(scratch, form) };

	VEC_EACH(item, *people) {
		if (item->values.at ? bsearch(&wanted, item->values.at, item->values.n,
					      sizeof(wanted), compare_people) != NULL
				    : !item->regex && span_equal(item->folded, wanted.folded))
			return 1;
	}
	return items_search(people, form, NULL, err);
}

int people_have(const struct items *people, struct identity who, struct arena *scratch,
		struct error *err)
{
	struct span forms[] = { who.name, who.email, span_of(identity_format(scratch, who)) };
	int found = 0;

	for (size_t i = 0; !found && i < COUNT_OF(forms); i++)
		found = is_listed(people, forms[i], scratch, err);
	return found;
}
