#include "commitgate/base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "commitgate/base/buf.h"
#include "commitgate/base/file.h"

enum {
	DESCRIPTORS = 5,
	OUTPUT_LIMIT = 64 * MEBIBYTE
};

/* A file in memory, numbered above the descriptors that the child gets. */
static int open_memory(struct span content, struct error *err)
{
	int low = memfd_create("commitgate", MFD_CLOEXEC);
	int fd = low < 0 ? -1 : fcntl(low, F_DUPFD_CLOEXEC, DESCRIPTORS);

	if (fd < 0)
		error_set(err, "write-failed", "cannot create a file in memory: %s",
			  strerror(errno));
	if (low >= 0)
		close(low);
	if (fd >= 0 && file_write_fd(fd, "a file in memory", content, err) < 0) {
		close(fd);
		return -1;
	}
	lseek(fd, 0, SEEK_SET);
	return fd;
}

static int spawn_and_wait(struct process *process, const int *fds, struct error *err)
{
	const char *name = process->argv[0];
	posix_spawn_file_actions_t actions;
	int code = 0, status;
	pid_t child;

	posix_spawn_file_actions_init(&actions);
	for (int i = 0; i < DESCRIPTORS && !code; i++)
		code = posix_spawn_file_actions_adddup2(&actions, fds[i], i);
	if (!code)
		code = posix_spawnp(&child, name, &actions, NULL, (char *const *)process->argv,
				    process->env ? (char *const *)process->env : environ);
	posix_spawn_file_actions_destroy(&actions);
	if (code) {
		error_set(err, "missing-program", "cannot run %s: %s", name, strerror(code));
		return error_hint(err, "Install %s and put it on PATH.", name);
	}
	while (waitpid(child, &status, 0) < 0)
		if (errno != EINTR)
			return error_set(err, "program-failed", "lost %s: %s", name,
					 strerror(errno));
	if (!WIFEXITED(status))
		return error_set(err, "program-failed", "%s was killed by signal %d", name,
				 WTERMSIG(status));
	process->status = WEXITSTATUS(status);
	return 0;
}

static int read_back(int fd, struct arena *arena, struct span *content, struct error *err)
{
	lseek(fd, 0, SEEK_SET);
	return file_read_fd(arena, fd, "a program's output", OUTPUT_LIMIT, content, err);
}

int process_run(struct process *process, struct arena *arena, struct error *err)
{
	const struct span contents[DESCRIPTORS] = { process->input, NO_SPAN, NO_SPAN,
						    process->files[0], process->files[1] };
	int fds[DESCRIPTORS], opened = 0, status = -1;

	while (opened < DESCRIPTORS && (fds[opened] = open_memory(contents[opened], err)) >= 0)
		opened++;
	if (opened == DESCRIPTORS && spawn_and_wait(process, fds, err) == 0 &&
	    read_back(fds[STDOUT_FILENO], arena, &process->output, err) == 0)
		status = read_back(fds[STDERR_FILENO], arena, &process->errors, err);
	while (opened)
		close(fds[--opened]);
	return status;
}

static bool is_shell_safe(char c)
{
	return ascii_is_alnum(c) || (c && strchr("_-+=.,:/@", c));
}

const char *shell_quote(struct arena *arena, struct span word)
{
	struct buf out = { 0 };

	if (word.n && span_while(word, is_shell_safe).n == word.n)
		return arena_copy(arena, word).p;
	buf_putc(&out, '\'');
	for (size_t i = 0; i < word.n; i++) {
		if (word.p[i] == '\'')
			buf_puts(&out, "'\\'");
		buf_putc(&out, word.p[i]);
	}
	buf_putc(&out, '\'');
	return buf_finish(&out, arena).p;
}
