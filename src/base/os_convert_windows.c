#include "commitgate/base/os.h"
#include "windows_shared.h"

enum {
	ISO_2022_JP = 50220
};

/* 0 if Windows has none for this name. */
static UINT code_page_of(const char *encoding)
{
	/* The names are in lower case, without punctuation. */
	static const struct {
		const char *name;
		UINT page;
		bool is_numbered;
	} pages[] = {
		{ "iso8859", 28590, true },  { "windows", 0, true },
		{ "cp", 0, true },	     { "latin1", 28591, false },
		{ "latin2", 28592, false },  { "latin9", 28605, false },
		{ "koi8r", 20866, false },   { "koi8u", 21866, false },
		{ "shiftjis", 932, false },  { "sjis", 932, false },
		{ "eucjp", 20932, false },   { "iso2022jp", ISO_2022_JP, false },
		{ "gbk", 936, false },	     { "gb2312", 936, false },
		{ "gb18030", 54936, false }, { "big5", 950, false },
		{ "euckr", 949, false },     { "utf8", CP_UTF8, false },
	};
	char letters[32];
	size_t n = 0;

	for (; *encoding && n < sizeof(letters); encoding++)
		if (ascii_is_alnum(*encoding))
			letters[n++] = ascii_lower(*encoding);
	for (size_t i = 0; i < COUNT_OF(pages); i++) {
		struct span rest = { letters, n };
		uint64_t number = 0;

		if (span_eat(&rest, span_of(pages[i].name)) &&
		    (pages[i].is_numbered ? span_to_number(rest, &number) : !rest.n))
			return pages[i].page + (UINT)number;
	}
	return 0;
}

/* Adds all of `text`, or nothing if it is not valid or needs more than `room` bytes. */
static bool convert(struct span text, UINT from, UINT to, struct buf *out, size_t room)
{
	/* The code pages with escape sequences take no flags. */
	DWORD flags = from == ISO_2022_JP ? 0 : MB_ERR_INVALID_CHARS;
	WCHAR *wide = memory_zeroed(text.n, sizeof(WCHAR));
	int length = MultiByteToWideChar(from, flags, text.p, (int)text.n, wide, (int)text.n);
	int size = 0;

	if (length && room)
		size = WideCharToMultiByte(to, 0, wide, length, buf_reserve(out, room), (int)room,
					   NULL, NULL);
	free(wide);
	out->n += (size_t)size;
	return size > 0;
}

void os_convert(struct span *text, const char *from, const char *to, struct buf *out, size_t room)
{
	enum {
		LONGEST_CHARACTER = 4
	};
	UINT from_page = code_page_of(from), to_page = code_page_of(to);
	size_t end = out->n + room;

	if (!from_page || !to_page)
		return;
	if (convert(*text, from_page, to_page, out, room))
		*text = span_skip(*text, text->n);
	for (size_t size = 1; size <= LONGEST_CHARACTER && size <= text->n; size++) {
		if (convert(span_take(*text, size), from_page, to_page, out, end - out->n)) {
			*text = span_skip(*text, size);
			size = 0;
		}
	}
}
