/*
 * The program's manifest (ci/release/windows.manifest) makes UTF-8 its code page, so arguments, the
 * environment and the narrow functions that are called here all carry UTF-8.
 */
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>

#include "commitgate/base/os.h"
#include "windows_shared.h"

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
	return GetFileType(handle_of(fd)) == FILE_TYPE_CHAR;
}

bool os_is_terminal(int fd)
{
	DWORD mode;

	/* _isatty() also says yes to NUL. */
	return GetConsoleMode(handle_of(fd), &mode);
}

HANDLE windows_open(const char *path, DWORD access, DWORD flags)
{
	return CreateFileA(path, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
			   NULL, OPEN_EXISTING, flags, NULL);
}

WCHAR *windows_widen(struct arena *arena, struct span text)
{
	WCHAR *wide = ARENA_ARRAY(arena, WCHAR, text.n + 2);

	MultiByteToWideChar(CP_UTF8, 0, text.p, (int)text.n, wide, (int)text.n);
	return wide;
}

void windows_add_narrow(struct buf *out, const WCHAR *text, int length)
{
	int room = length * 3;

	out->n += (size_t)WideCharToMultiByte(CP_UTF8, 0, text, length,
					      buf_reserve(out, (size_t)room), room, NULL, NULL);
}

bool os_ask(struct arena *arena, const char *question, struct span *answer)
{
	HANDLE keyboard = windows_open("CONIN$", GENERIC_READ | GENERIC_WRITE, 0);
	HANDLE screen = windows_open("CONOUT$", GENERIC_READ | GENERIC_WRITE, 0);
	WCHAR text[4096];
	int length = MultiByteToWideChar(CP_UTF8, 0, question, -1, text, COUNT_OF(text));
	struct buf line = { 0 };
	DWORD count = 0;
	bool answered = length && WriteConsoleW(screen, text, (DWORD)length - 1, NULL, NULL) &&
			ReadConsoleW(keyboard, text, COUNT_OF(text), &count, NULL) && count;

	CloseHandle(keyboard);
	CloseHandle(screen);
	windows_add_narrow(&line, text, (int)count);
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

	return GetModuleFileNameA(NULL, path, LONGEST_PATH) ? path_real(arena, path) : NULL;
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
