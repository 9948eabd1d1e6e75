/* Unicode text, on utf8proc. Every function accepts invalid bytes and reads them as U+FFFD. */
#ifndef COMMITGATE_BASE_UTF8_H
#define COMMITGATE_BASE_UTF8_H

#include "commitgate/base/buf.h"

enum {
	UTF8_REPLACEMENT = 0xfffd
};

/* Whether the text is only printable ASCII, tabs and newlines. */
bool utf8_is_plain(struct span text);
/* Removes the first code point from `*rest`, which must not be empty, and returns it. */
int32_t utf8_next(struct span *rest);
void utf8_put(struct buf *out, int32_t code_point);

bool utf8_is_valid(struct span text);
/* `text` itself if it is valid, else a copy with U+FFFD for each bad byte. */
struct span utf8_repair(struct arena *arena, struct span text);
/* Converts from an iconv encoding; `text` comes back as it is if that cannot be done. */
struct span utf8_convert(struct arena *arena, struct span text, const char *encoding);
/* Its reverse. Absent if the encoding is unknown, or lacks one of the characters. */
struct span utf8_encode(struct arena *arena, struct span text, const char *encoding);
/* How many bytes of `text` give the first `converted` bytes of its conversion. */
size_t utf8_source_length(struct span text, const char *encoding, size_t converted);

/* Length in characters as people see them (grapheme clusters). */
size_t utf8_length(struct span text);
/* All but the first `count` such characters. */
struct span utf8_skip(struct span text, size_t count);
/* At most `bytes` bytes, ending between code points. */
struct span utf8_take(struct span text, size_t bytes);
/* Untrusted text as the arguments of "%.*s", cut to a length that suits a message. */
#define BRIEF(s) SPAN_ARG(utf8_take(s, 120))
/* Terminal columns. */
size_t utf8_width(struct span text);

/* The form in which names compare: trimmed, single-spaced, NFC and case-folded. May borrow. */
struct span utf8_fold(struct arena *arena, struct span text);

bool utf8_is_upper(int32_t code_point);
bool utf8_is_lower(int32_t code_point);
/* The small letter of a capital, or the capital that starts a sentence for a small letter. */
int32_t utf8_other_case(int32_t code_point);
bool utf8_is_word(int32_t code_point);
bool utf8_is_space(int32_t code_point);
bool utf8_is_right_to_left(int32_t code_point);
/* Controls, format characters and fillers: whatever draws nothing. Tab and newline count. */
bool utf8_is_invisible(int32_t code_point);
/* Those, and the two non-characters that XML and YAML forbid. */
bool utf8_is_unprintable(int32_t code_point);
/* The joiners and the emoji selector: invisible, but part of the symbol before them. */
bool utf8_is_joiner(int32_t code_point);

#endif
