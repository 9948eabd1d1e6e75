#include "commitgate/base/ancestor.h"
#include "commitgate/base/buf.h"
#include "windows_shared.h"

/* These need windows.h first. */
#include <shellapi.h>
#include <tlhelp32.h>
#include <winternl.h>

static bool describe(HANDLE snapshot, DWORD id, PROCESSENTRY32 *process)
{
	BOOL more;

	process->dwSize = sizeof(*process);
	for (more = Process32First(snapshot, process); more && process->th32ProcessID != id;)
		more = Process32Next(snapshot, process);
	return more;
}

static struct span split(struct arena *arena, const WCHAR *line)
{
	int count = 0;
	WCHAR **words = CommandLineToArgvW(line, &count);
	struct buf out = { 0 };

	for (int i = 0; i < count; i++) {
		windows_add_narrow(&out, words[i], lstrlenW(words[i]));
		buf_putc(&out, '\0');
	}
	LocalFree((HLOCAL)words);
	return buf_finish(&out, arena);
}

static const WCHAR *read_line(struct arena *arena, HANDLE process)
{
	RTL_USER_PROCESS_PARAMETERS given;
	PROCESS_BASIC_INFORMATION basics;
	WCHAR *line;
	PEB block;

	if (!NT_SUCCESS(NtQueryInformationProcess(process, ProcessBasicInformation, &basics,
						  sizeof(basics), NULL)) ||
	    !ReadProcessMemory(process, basics.PebBaseAddress, &block, sizeof(block), NULL) ||
	    !ReadProcessMemory(process, block.ProcessParameters, &given, sizeof(given), NULL))
		return NULL;
	line = arena_alloc(arena, given.CommandLine.Length + sizeof(WCHAR));
	return ReadProcessMemory(process, given.CommandLine.Buffer, line, given.CommandLine.Length,
				 NULL)
		       ? line
		       : NULL;
}

static struct span command_of(struct arena *arena, DWORD id)
{
	HANDLE process = OpenProcess(PROCESS_QUERY_INFORMATION | PROCESS_VM_READ, FALSE, id);
	const WCHAR *line;

	if (!process)
		return NO_SPAN;
	line = read_line(arena, process);
	CloseHandle(process);
	return line ? split(arena, line) : NO_SPAN;
}

struct span ancestor_command(struct arena *arena, const char *name)
{
	struct span file = span_of(arena_format(arena, "%s.exe", name)), command = NO_SPAN;
	HANDLE snapshot = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
	DWORD id = GetCurrentProcessId();
	PROCESSENTRY32 process;

	for (int i = 0; i <= ANCESTOR_FARTHEST && describe(snapshot, id, &process); i++) {
		if (span_equal_nocase(span_of(process.szExeFile), file)) {
			command = command_of(arena, id);
			break;
		}
		id = process.th32ParentProcessID;
	}
	CloseHandle(snapshot);
	return command;
}
