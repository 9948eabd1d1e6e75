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
	RETRY_MILLISECONDS = 10,
	RETRIES = 200,
};

static enum file_kind kind_of(const char *path, DWORD flags)
{
	HANDLE file = windows_open(path, FILE_READ_ATTRIBUTES, FILE_FLAG_BACKUP_SEMANTICS | flags);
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

const char *path_real(struct arena *arena, const char *path)
{
	HANDLE file = windows_open(path, 0, FILE_FLAG_BACKUP_SEMANTICS);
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
	windows_add_narrow(&real, wide, lstrlenW(wide));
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
		windows_add_narrow(&name, entry.cFileName, lstrlenW(entry.cFileName));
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
	return status < 0 ? NULL : path_real(arena, name);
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
	HANDLE file = windows_open(path, GENERIC_READ, 0), mapping = NULL;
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
