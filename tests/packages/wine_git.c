/*
 * A git.exe for wine, where Git for Windows is not to be had. It starts the script $WINE_GIT on the
 * host, and carries the standard streams to it and back through named pipes of the host's.
 */
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

typedef LONG(WINAPI *unix_spawn)(char *const *argv, int wait);

static char directory[MAX_PATH];

static const char *path_of(int stream, char path[2 * MAX_PATH])
{
	snprintf(path, 2 * MAX_PATH, "%s/%d", directory, stream);
	return path;
}

static DWORD WINAPI carry(void *number)
{
	int stream = (int)(intptr_t)number, size;
	char bytes[4096], path[2 * MAX_PATH];
	int host = _open(path_of(stream, path), (stream ? _O_RDONLY : _O_WRONLY) | _O_BINARY);

	_setmode(stream, _O_BINARY);
	while ((size = _read(stream ? host : stream, bytes, sizeof(bytes))) > 0)
		_write(stream ? stream : host, bytes, (unsigned)size);
	return (DWORD)_close(host);
}

int main(int argc, char **argv)
{
	unix_spawn spawn =
		(unix_spawn)GetProcAddress(GetModuleHandleA("ntdll"), "__wine_unix_spawnvp");
	char **words = calloc((size_t)argc + 4096, sizeof(*words)), **next = words, here[MAX_PATH];
	HANDLE streams[3];
	int status;

	snprintf(directory, sizeof(directory), "%s/git-%lu-%lu", getenv("WINE_GIT_PIPES"),
		 GetCurrentProcessId(), GetTickCount());
	GetCurrentDirectoryA(sizeof(here), here);
	*next++ = getenv("WINE_GIT");
	*next++ = directory;
	if (spawn(words, TRUE) != 0)
		return 127;
	for (int i = 0; i < 3; i++)
		streams[i] = CreateThread(NULL, 0, carry, (void *)(intptr_t)i, 0, NULL);
	*next++ = here;
	for (char **variable = _environ; *variable; variable++)
		if (!strncmp(*variable, "GIT_", 4))
			*next++ = *variable;
	*next++ = "git";
	memcpy(next, argv + 1, (size_t)argc * sizeof(*argv));
	status = spawn(words, TRUE);
	WaitForMultipleObjects(2, streams + 1, TRUE, INFINITE);
	TerminateProcess(GetCurrentProcess(), (UINT)status);
}
#else
/* The linters read this file as Linux does. */
typedef int nothing;
#endif
