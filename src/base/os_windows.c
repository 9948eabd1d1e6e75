/*
 * The program's manifest (ci/release/windows.manifest) makes UTF-8 its code page, so arguments, the
 * environment and the narrow functions that are called here all carry UTF-8.
 */
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/stat.h>

#include "commitgate/base/os.h"
#include "windows_shared.h"

enum {
	LONGEST_PATH = 3 * 32767 + 1,
	SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
	RETRY_MILLISECONDS = 10,
	RETRIES = 200,
	ISO_2022_JP = 50220,
};

int windows_failed(void)
{
	switch (GetLastError()) {
	case ERROR_FILE_NOT_FOUND:
	case ERROR_PATH_NOT_FOUND:
	case ERROR_INVALID_NAME:
	case ERROR_DIRECTORY:
		errno = ENOENT;
		break;
	case ERROR_FILE_EXISTS:
	case ERROR_ALREADY_EXISTS:
		errno = EEXIST;
		break;
	case ERROR_ACCESS_DENIED:
	case ERROR_SHARING_VIOLATION:
		errno = EACCES;
		break;
	case ERROR_DIR_NOT_EMPTY:
		errno = ENOTEMPTY;
		break;
	case ERROR_DISK_FULL:
		errno = ENOSPC;
		break;
	case ERROR_BAD_EXE_FORMAT:
		errno = ENOEXEC;
		break;
	case ERROR_FILENAME_EXCED_RANGE:
		errno = ENAMETOOLONG;
		break;
	default:
		errno = EIO;
	}
	return -1;
}

static HANDLE handle_of(int fd)
{
	return (HANDLE)_get_osfhandle(fd);
}

/* The console's code page outlives us, and atexit() passes no argument. */
static UINT code_page_before;

static void restore_console(void)
{
	SetConsoleOutputCP(code_page_before);
}

void os_setup(void)
{
	DWORD mode;

	for (int stream = OS_STDIN; stream <= OS_STDERR; stream++) {
		if (os_is_closed(stream))
			continue;
		_setmode(stream, _O_BINARY);
		if (stream == OS_STDIN || !GetConsoleMode(handle_of(stream), &mode))
			continue;
		SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
		if (!code_page_before) {
			code_page_before = GetConsoleOutputCP();
			SetConsoleOutputCP(CP_UTF8);
			atexit(restore_console);
		}
	}
}

bool os_is_closed(int stream)
{
	return _get_osfhandle(stream) < 0;
}

bool os_is_device(int fd)
{
	return GetFileType((HANDLE)_get_osfhandle(fd)) == FILE_TYPE_CHAR;
}

bool os_is_terminal(int fd)
{
	DWORD mode;

	/* _isatty() also says yes to NUL. */
	return GetConsoleMode(handle_of(fd), &mode);
}

static HANDLE open_handle(const char *path, DWORD access, DWORD flags)
{
	return CreateFileA(path, access, SHARE_ALL, NULL, OPEN_EXISTING, flags, NULL);
}

WCHAR *windows_widen(struct arena *arena, struct span text)
{
	WCHAR *wide = ARENA_ARRAY(arena, WCHAR, text.n + 2);

	MultiByteToWideChar(CP_UTF8, 0, text.p, (int)text.n, wide, (int)text.n);
	return wide;
}

static void add_wide(struct buf *out, const WCHAR *text, int length)
{
	int room = length * 3;

	out->n += (size_t)WideCharToMultiByte(CP_UTF8, 0, text, length,
					      buf_reserve(out, (size_t)room), room, NULL, NULL);
}

bool os_ask(struct arena *arena, const char *question, struct span *answer)
{
	HANDLE keyboard = open_handle("CONIN$", GENERIC_READ | GENERIC_WRITE, 0);
	HANDLE screen = open_handle("CONOUT$", GENERIC_READ | GENERIC_WRITE, 0);
	WCHAR text[4096];
	int length = MultiByteToWideChar(CP_UTF8, 0, question, -1, text, COUNT_OF(text));
	struct buf line = { 0 };
	DWORD count = 0;
	bool answered = length && WriteConsoleW(screen, text, (DWORD)length - 1, NULL, NULL) &&
			ReadConsoleW(keyboard, text, COUNT_OF(text), &count, NULL) && count;

	CloseHandle(keyboard);
	CloseHandle(screen);
	add_wide(&line, text, (int)count);
	*answer = span_trim(buf_finish(&line, arena));
	return answered;
}

size_t os_cpu_count(void)
{
	DWORD_PTR allowed, all;

	if (!GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) || !allowed)
		return 1;
	return (size_t)__builtin_popcountll(allowed);
}

size_t os_open_file_limit(void)
{
	return 8192; /* The C runtime's, for descriptors. */
}

int64_t os_milliseconds(void)
{
	return (int64_t)GetTickCount64();
}

const char *os_executable(struct arena *arena)
{
	char *path = arena_alloc(arena, LONGEST_PATH);

	return GetModuleFileNameA(NULL, path, LONGEST_PATH) ? os_real_path(arena, path) : NULL;
}

void os_set_environment(const char *name, const char *value)
{
	if (_putenv_s(name, value ? value : "") != 0)
		memory_exhausted();
}

int os_change_directory(const char *path)
{
	return SetCurrentDirectoryA(path) ? 0 : windows_failed();
}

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

static enum file_kind kind_of(const char *path, DWORD flags)
{
	HANDLE file = open_handle(path, FILE_READ_ATTRIBUTES, FILE_FLAG_BACKUP_SEMANTICS | flags);
	FILE_ATTRIBUTE_TAG_INFO about;
	bool is_on_disk;

	if (file == INVALID_HANDLE_VALUE)
		return FILE_MISSING;
	is_on_disk =
		GetFileType(file) == FILE_TYPE_DISK &&
		GetFileInformationByHandleEx(file, FileAttributeTagInfo, &about, sizeof(about));
	CloseHandle(file);
	if (!is_on_disk)
		return FILE_SPECIAL;
	/* Files in OneDrive are reparse points too, but do not stand for another name. */
	if (flags && (about.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
	    IsReparseTagNameSurrogate(about.ReparseTag))
		return FILE_LINK;
	return about.FileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_DIRECTORY : FILE_REGULAR;
}

enum file_kind os_kind(const char *path)
{
	return kind_of(path, FILE_FLAG_OPEN_REPARSE_POINT);
}

enum file_kind os_kind_followed(const char *path)
{
	return kind_of(path, 0);
}

bool os_is_executable(const char *path)
{
	return os_kind_followed(path) == FILE_REGULAR;
}

const char *os_real_path(struct arena *arena, const char *path)
{
	HANDLE file = open_handle(path, 0, FILE_FLAG_BACKUP_SEMANTICS);
	const char *start = "", *result;
	struct buf real = { 0 };
	struct span rest;
	WCHAR *wide;

	if (file == INVALID_HANDLE_VALUE) {
		windows_failed();
		return NULL;
	}
	wide = memory_zeroed(LONGEST_PATH, sizeof(*wide));
	/* Some drivers of virtual disks cannot resolve links. */
	if (!GetFinalPathNameByHandleW(file, wide, LONGEST_PATH, 0))
		GetFullPathNameW(windows_widen(arena, span_of(path)), LONGEST_PATH, wide, NULL);
	CloseHandle(file);
	for (WCHAR *at = wide; (at = wcschr(at, L'\\'));)
		*at = L'/';
	add_wide(&real, wide, lstrlenW(wide));
	free(wide);
	rest = buf_span(&real);
	if (span_eat(&rest, SPAN("//?/")) && span_eat(&rest, SPAN("UNC")))
		start = "/";
	result = arena_format(arena, "%s%.*s", start, SPAN_ARG(rest));
	buf_release(&real);
	return result;
}

int os_list(const char *path, void (*visit)(const char *name, void *context), void *context)
{
	/* The narrow version has too little room for a long name in UTF-8. */
	WIN32_FIND_DATAW entry;
	struct arena arena = { 0 };
	HANDLE search = FindFirstFileW(
		windows_widen(&arena, span_of(arena_format(&arena, "%s/*", path))), &entry);
	int status;

	for (bool found = search != INVALID_HANDLE_VALUE; found;
	     found = FindNextFileW(search, &entry)) {
		struct buf name = { 0 };

		if (!wcscmp(entry.cFileName, L".") || !wcscmp(entry.cFileName, L".."))
			continue;
		add_wide(&name, entry.cFileName, lstrlenW(entry.cFileName));
		visit(buf_finish(&name, &arena).p, context);
	}
	status = GetLastError() == ERROR_NO_MORE_FILES ? 0 : windows_failed();
	FindClose(search);
	arena_release(&arena);
	return status;
}

int os_make_directory(const char *path)
{
	return CreateDirectoryA(path, NULL) ? 0 : windows_failed();
}

/* Replaces the last six characters, differently each time. */
static void vary_ending(char *name)
{
	static atomic_uint calls;
	unsigned value = (unsigned)(GetCurrentProcessId() * 7919 + GetTickCount()) + calls++;

	snprintf(name + strlen(name) - 6, 7, "%06x", value & 0xffffff);
}

const char *os_make_temporary_directory(struct arena *arena)
{
	char *parent = arena_alloc(arena, LONGEST_PATH), *name;
	int status;

	GetTempPathA(LONGEST_PATH, parent);
	name = (char *)arena_format(arena, "%scommitgate-XXXXXX", parent);
	do
		vary_ending(name);
	while ((status = os_make_directory(name)) < 0 && errno == EEXIST);
	return status < 0 ? NULL : os_real_path(arena, name);
}

int os_remove(const char *path)
{
	DWORD attributes = GetFileAttributesA(path);

	if (attributes == INVALID_FILE_ATTRIBUTES)
		return windows_failed();
	if (attributes & FILE_ATTRIBUTE_READONLY)
		SetFileAttributesA(path, attributes & ~(DWORD)FILE_ATTRIBUTE_READONLY);
	if (attributes & FILE_ATTRIBUTE_DIRECTORY)
		return RemoveDirectoryA(path) ? 0 : windows_failed();
	return DeleteFileA(path) ? 0 : windows_failed();
}

int os_rename(const char *from, const char *to, bool replace)
{
	/* A virus scanner may have either file open for a moment. */
	for (int tries = 0; !MoveFileExA(from, to, replace ? MOVEFILE_REPLACE_EXISTING : 0);
	     tries++) {
		windows_failed();
		if (errno != EACCES || tries == RETRIES)
			return -1;
		Sleep(RETRY_MILLISECONDS);
	}
	return 0;
}

static int open_file(const char *path, int flags)
{
	return _open(path, flags | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
}

int os_open_to_read(const char *path)
{
	return open_file(path, _O_RDONLY);
}

int os_open_to_append(const char *path)
{
	return open_file(path, _O_WRONLY | _O_CREAT | _O_APPEND);
}

int os_create_unique(char *name, const char *like, bool executable)
{
	int fd;

	(void)like, (void)executable; /* Permissions come from the directory. */
	do
		vary_ending(name);
	while ((fd = open_file(name, _O_WRONLY | _O_CREAT | _O_EXCL)) < 0 && errno == EEXIST);
	return fd;
}

int os_lock(const char *path)
{
	for (int refusals = 0; refusals < RETRIES; Sleep(RETRY_MILLISECONDS)) {
		HANDLE file =
			CreateFileA(path, GENERIC_WRITE, 0, NULL, OPEN_ALWAYS,
				    FILE_FLAG_DELETE_ON_CLOSE | FILE_FLAG_OPEN_REPARSE_POINT, NULL);

		if (file != INVALID_HANDLE_VALUE)
			return _open_osfhandle((intptr_t)file, _O_NOINHERIT);
		if (GetLastError() == ERROR_SHARING_VIOLATION)
			continue;
		/* Access is also denied while the last holder's file is being deleted. */
		windows_failed();
		if (errno != EACCES)
			break;
		refusals++;
	}
	return -1;
}

void os_unlock(const char *path, int fd)
{
	(void)path;
	_close(fd);
}

ptrdiff_t os_read(int fd, char *bytes, size_t size)
{
	return _read(fd, bytes, size < INT_MAX ? (unsigned)size : INT_MAX);
}

ptrdiff_t os_write(int fd, struct span bytes)
{
	return _write(fd, bytes.p, (unsigned)span_take(bytes, INT_MAX).n);
}

size_t os_size(int fd)
{
	int64_t size = _filelengthi64(fd);

	return size > 0 ? (size_t)size : 0;
}

int os_sync(int fd)
{
	return _commit(fd);
}

int os_close(int fd)
{
	return _close(fd);
}

struct span os_map(const char *path)
{
	HANDLE file = open_handle(path, GENERIC_READ, 0), mapping = NULL;
	LARGE_INTEGER size;
	const char *bytes = NULL;

	if (file == INVALID_HANDLE_VALUE)
		return NO_SPAN;
	if (GetFileSizeEx(file, &size))
		mapping = CreateFileMappingA(file, NULL, PAGE_READONLY, 0, 0, NULL);
	if (mapping) {
		bytes = MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0);
		CloseHandle(mapping);
	}
	CloseHandle(file);
	return bytes ? (struct span){ bytes, (size_t)size.QuadPart } : NO_SPAN;
}

void os_unmap(struct span mapped)
{
	if (mapped.p)
		UnmapViewOfFile(mapped.p);
}

/* Windows handles Ctrl-C on a thread of its own, which this lock holds up. */
static SRWLOCK interrupts = SRWLOCK_INIT;
static _Thread_local int holds;

static BOOL WINAPI wait_for_release(DWORD event)
{
	(void)event;
	AcquireSRWLockExclusive(&interrupts);
	return FALSE;
}

void os_hold_signals(void)
{
	static atomic_flag installed = ATOMIC_FLAG_INIT;

	if (!atomic_flag_test_and_set(&installed))
		SetConsoleCtrlHandler(wait_for_release, TRUE);
	if (!holds++)
		AcquireSRWLockShared(&interrupts);
}

void os_release_signals(void)
{
	if (!--holds)
		ReleaseSRWLockShared(&interrupts);
}
