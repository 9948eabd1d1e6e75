/*
 * A git.exe for wine, where Git for Windows is not to be had. It starts the script $WINE_GIT on the
 * host, and carries the standard streams to it and back over loopback.
 */
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <winsock2.h>

typedef LONG(WINAPI *unix_spawn)(char *const *argv, int wait);

static SOCKET listener, streams[3];

static DWORD WINAPI carry_input(void *unused)
{
	char bytes[4096];
	int size;

	_setmode(0, _O_BINARY);
	while ((size = _read(0, bytes, sizeof(bytes))) > 0)
		send(streams[0], bytes, size, 0);
	return (DWORD)shutdown(streams[0], SD_SEND);
}

static DWORD WINAPI carry_output(void *number)
{
	int stream = (int)(intptr_t)number, size;
	char bytes[4096];

	_setmode(stream, _O_BINARY);
	while ((size = recv(streams[stream], bytes, sizeof(bytes), 0)) > 0)
		_write(stream, bytes, (unsigned)size);
	return 0;
}

static DWORD WINAPI carry_all(void *unused)
{
	HANDLE errors;

	for (int i = 0; i < 3; i++)
		streams[i] = accept(listener, NULL, NULL);
	CreateThread(NULL, 0, carry_input, NULL, 0, NULL);
	errors = CreateThread(NULL, 0, carry_output, (void *)2, 0, NULL);
	carry_output((void *)1);
	return WaitForSingleObject(errors, INFINITE);
}

static void listen_on_loopback(char port[8])
{
	struct sockaddr_in address = { .sin_family = AF_INET,
				       .sin_addr.s_addr = htonl(INADDR_LOOPBACK) };
	int size = sizeof(address);

	WSAStartup(MAKEWORD(2, 2), &(WSADATA){ 0 });
	listener = socket(AF_INET, SOCK_STREAM, 0);
	bind(listener, (struct sockaddr *)&address, size);
	listen(listener, 3);
	getsockname(listener, (struct sockaddr *)&address, &size);
	snprintf(port, 8, "%d", ntohs(address.sin_port));
}

int main(int argc, char **argv)
{
	unix_spawn spawn =
		(unix_spawn)GetProcAddress(GetModuleHandleA("ntdll"), "__wine_unix_spawnvp");
	char **words = calloc((size_t)argc + 4096, sizeof(*words)), **next = words;
	char here[MAX_PATH], port[8];
	HANDLE carrier;
	int status;

	listen_on_loopback(port);
	GetCurrentDirectoryA(sizeof(here), here);
	*next++ = getenv("WINE_GIT");
	*next++ = port;
	*next++ = here;
	for (char **variable = _environ; *variable; variable++)
		if (!strncmp(*variable, "GIT_", 4))
			*next++ = *variable;
	*next++ = "git";
	memcpy(next, argv + 1, (size_t)argc * sizeof(*argv));
	carrier = CreateThread(NULL, 0, carry_all, NULL, 0, NULL);
	status = spawn(words, TRUE);
	WaitForSingleObject(carrier, 10000);
	/* The thread that carries input may be waiting for more. */
	TerminateProcess(GetCurrentProcess(), (UINT)status);
}
#else
/* The linters read this file as Linux does. */
typedef int nothing;
#endif
