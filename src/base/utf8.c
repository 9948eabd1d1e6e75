#include "commitgate/base/utf8.h"

#include <utf8proc.h>

#include "commitgate/base/os.h"

bool utf8_is_plain(struct span text)
{
	/* Every message passes through here, so it is read sixteen bytes at a time. */
	typedef signed char block __attribute__((vector_size(16)));
	block unusual = { 0 };
	char padded[sizeof(block)];
	uint64_t halves[2];

	if (text.n && text.n < sizeof(block))
		text = (struct span){ memcpy(memset(padded, ' ', sizeof(block)), text.p, text.n),
				      sizeof(block) };
	for (size_t i = 0; i < text.n; i += sizeof(block)) {
		size_t last =
			text.n - sizeof(block); /* The last block overlaps the one before it. */
		block bytes;

		memcpy(&bytes, text.p + (i < last ? i : last), sizeof(block));
		unusual |= ((bytes < ' ') & (bytes != '\t') & (bytes != '\n')) | (bytes == 0x7f);
	}
	memcpy(halves, &unusual, sizeof(halves));
	return !(halves[0] | halves[1]);
}

int32_t utf8_next(struct span *rest)
{
	int32_t code_point = (unsigned char)rest->p[0];
	utf8proc_ssize_t size = 1;

	if (code_point >= 0x80)
		size = utf8proc_iterate((const uint8_t *)rest->p, (utf8proc_ssize_t)rest->n,
					&code_point);
	*rest = span_skip(*rest, size > 0 ? (size_t)size : 1);
	return size > 0 ? code_point : UTF8_REPLACEMENT;
}

void utf8_put(struct buf *out, int32_t code_point)
{
	uint8_t *room = (uint8_t *)buf_reserve(out, 4);

	out->n += (size_t)utf8proc_encode_char(code_point, room);
}

static struct span skip_ascii(struct span text)
{
	size_t n = 0;

	for (uint64_t word; n + sizeof(word) <= text.n; n += sizeof(word)) {
		memcpy(&word, text.p + n, sizeof(word));
		if (word & UINT64_C(0x8080808080808080))
			break;
	}
	return span_skip(text, n);
}

static const char *find_bad_byte(struct span text)
{
	while ((text = skip_ascii(text)).n) {
		const char *at = text.p;

		if (utf8_next(&text) == UTF8_REPLACEMENT && text.p == at + 1)
			return at;
	}
	return NULL;
}

bool utf8_is_valid(struct span text)
{
	return utf8_is_plain(text) || !find_bad_byte(text);
}

struct span utf8_repair(struct arena *arena, struct span text)
{
	struct buf out = { 0 };

	for (const char *bad; (bad = find_bad_byte(text));
	     text = span_between(bad + 1, span_end(text))) {
		buf_add(&out, span_between(text.p, bad));
		utf8_put(&out, UTF8_REPLACEMENT);
	}
	if (!out.n)
		return text;
	buf_add(&out, text);
	return buf_finish(&out, arena);
}

struct span utf8_convert(struct arena *arena, struct span text, const char *encoding)
{
	struct span rest = text, converted;
	struct buf out = { 0 };

	os_convert(&rest, encoding, "UTF-8", &out, text.n * 4);
	converted = buf_finish(&out, arena);
	return rest.n ? text : converted;
}

struct span utf8_encode(struct arena *arena, struct span text, const char *encoding)
{
	enum {
		MOST_BYTES_EACH = 8 /* With the escape sequences around a character. */
	};
	struct span rest = text, encoded;
	struct buf out = { 0 };

	os_convert(&rest, "UTF-8", encoding, &out, text.n * MOST_BYTES_EACH);
	encoded = buf_finish(&out, arena);
	/* Some systems put a stand-in for a character that does not fit, and do not say so. */
	return !rest.n && span_equal(utf8_convert(arena, encoded, encoding), text) ? encoded
										   : NO_SPAN;
}

size_t utf8_source_length(struct span text, const char *encoding, size_t converted)
{
	struct span rest = text;
	struct buf out = { 0 };

	os_convert(&rest, encoding, "UTF-8", &out, converted);
	buf_release(&out);
	return text.n - rest.n;
}

/* Advances over at most `limit` characters and returns how many there were. */
static size_t advance(struct span *rest, size_t limit)
{
	int32_t previous = 0, state = 0;
	size_t count = 0;

	if (utf8_is_plain(*rest)) {
		count = rest->n < limit ? rest->n : limit;
		*rest = span_skip(*rest, count);
		return count;
	}
	while (rest->n) {
		struct span after = *rest;
		int32_t current = utf8_next(&after);

		if (!count || utf8proc_grapheme_break_stateful(previous, current, &state)) {
			if (count == limit)
				break;
			count++;
		}
		previous = current;
		*rest = after;
	}
	return count;
}

size_t utf8_length(struct span text)
{
	return advance(&text, SIZE_MAX);
}

struct span utf8_skip(struct span text, size_t count)
{
	advance(&text, count);
	return text;
}

struct span utf8_take(struct span text, size_t bytes)
{
	while (bytes && bytes < text.n && (text.p[bytes] & 0xc0) == 0x80)
		bytes--;
	return span_take(text, bytes);
}

size_t utf8_width(struct span text)
{
	size_t width = 0;

	while (text.n)
		width += (size_t)utf8proc_charwidth(utf8_next(&text));
	return width;
}

/* Normalising sorts runs of combining marks in quadratic time. No real name has a long run. */
enum {
	LONGEST_MARK_RUN = 30,
	COMBINING_GRAPHEME_JOINER = 0x34f
};

static void add_normalised(struct buf *out, struct span text)
{
	struct buf spaced = { 0 };
	uint8_t *folded = NULL;
	utf8proc_ssize_t length;
	size_t marks = 0;

	while (text.n) {
		int32_t c = utf8_next(&text);

		marks = utf8proc_category(c) == UTF8PROC_CATEGORY_MN ||
					utf8proc_get_property(c)->combining_class
				? marks + 1
				: 0;
		if (marks && marks % LONGEST_MARK_RUN == 0)
			utf8_put(&spaced, COMBINING_GRAPHEME_JOINER);
		utf8_put(&spaced, utf8_is_space(c) ? ' ' : c);
	}
	length = utf8proc_map((const uint8_t *)spaced.p, (utf8proc_ssize_t)spaced.n, &folded,
			      UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD);
	buf_release(&spaced);
	buf_add(out, (struct span){ memory_check(folded), (size_t)length });
	free(folded);
}

/* Normalising is slow, so it gets only the part beyond ASCII, and the letter that a mark may join.
 */
static struct span fold_unicode(struct arena *arena, struct span text)
{
	size_t start = 0, end = text.n;
	struct buf out = { 0 };

	while (start + 1 < end && !((text.p[start] | text.p[start + 1]) & 0x80))
		start++;
	while (end > start + 1 && !(text.p[end - 1] & 0x80))
		end--;
	buf_add(&out, span_take(text, start));
	add_normalised(&out, span_skip(span_take(text, end), start));
	buf_add(&out, span_skip(text, end));
	return buf_finish(&out, arena);
}

struct span utf8_fold(struct arena *arena, struct span text)
{
	bool after_space = false;
	size_t n = 0;
	char *out;

	text = span_trim(utf8_is_plain(text) ? text : fold_unicode(arena, text));
	out = arena_alloc(arena, text.n + 1);
	/* Without branches, since spaces and capitals come at random. */
	for (size_t i = 0; i < text.n; i++) {
		bool space = ascii_is_space(text.p[i]);

		out[n] = (char)(space ? ' ' : ascii_lower(text.p[i]));
		n += !(space & after_space);
		after_space = space;
	}
	return (struct span){ out, n };
}

bool utf8_is_upper(int32_t code_point)
{
	return utf8proc_tolower(code_point) != code_point;
}

bool utf8_is_lower(int32_t code_point)
{
	/* Title case, as Georgian has capitals that never start a sentence. */
	return !utf8_is_upper(code_point) && utf8proc_totitle(code_point) != code_point;
}

int32_t utf8_other_case(int32_t code_point)
{
	return utf8_is_upper(code_point) ? utf8proc_tolower(code_point)
					 : utf8proc_totitle(code_point);
}

bool utf8_is_word(int32_t code_point)
{
	utf8proc_category_t category;

	if (code_point < 0x80)
		return ascii_is_alnum((char)code_point) || code_point == '_';
	category = utf8proc_category(code_point);
	return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
}

bool utf8_is_space(int32_t code_point)
{
	if (code_point < 0x80)
		return ascii_is_space((char)code_point);
	return utf8proc_category(code_point) == UTF8PROC_CATEGORY_ZS;
}

bool utf8_is_right_to_left(int32_t code_point)
{
	int direction = utf8proc_get_property(code_point)->bidi_class;

	return direction == UTF8PROC_BIDI_CLASS_R || direction == UTF8PROC_BIDI_CLASS_AL;
}

bool utf8_is_invisible(int32_t code_point)
{
	const utf8proc_property_t *property;

	if (code_point < 0xa0)
		return code_point < ' ' || code_point > '~';
	property = utf8proc_get_property(code_point);
	return property->ignorable || property->category == UTF8PROC_CATEGORY_ZL ||
	       property->category == UTF8PROC_CATEGORY_ZP ||
	       (code_point >= 0xfff9 && code_point <= 0xfffb); /* Annotation anchors. */
}

bool utf8_is_unprintable(int32_t code_point)
{
	return utf8_is_invisible(code_point) || code_point == 0xfffe || code_point == 0xffff;
}

bool utf8_is_joiner(int32_t code_point)
{
	return code_point == 0x200c || code_point == 0x200d || code_point == 0xfe0f;
}
