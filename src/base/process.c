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

struct child {
	pid_t pid;
	int fds[DESCRIPTORS], opened;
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

static int spawn(const struct process *process, struct child *child, struct error *err)
{
	const struct span contents[DESCRIPTORS] = { process->input, NO_SPAN, NO_SPAN,
						    process->files[0], process->files[1] };
	const char *name = process->argv[0];
	posix_spawn_file_actions_t actions;
	int code = 0;

	for (; child->opened < DESCRIPTORS; child->opened++) {
		child->fds[child->opened] = open_memory(contents[child->opened], err);
		if (child->fds[child->opened] < 0)
			return -1;
	}
	posix_spawn_file_actions_init(&actions);
	for (int i = 0; i < DESCRIPTORS && !code; i++)
		code = posix_spawn_file_actions_adddup2(&actions, child->fds[i], i);
	if (!code)
		code = posix_spawnp(&child->pid, name, &actions, NULL, (char *const *)process->argv,
				    process->env ? (char *const *)process->env : environ);
	posix_spawn_file_actions_destroy(&actions);
	if (code) {
		error_set(err, "missing-program", "cannot run %s: %s", name, strerror(code));
		return error_hint(err, "Install %s and put it on PATH.", name);
	}
	return 0;
}

static int read_back(int fd, struct arena *arena, struct span *content, struct error *err)
{
	lseek(fd, 0, SEEK_SET);
	return file_read_fd(arena, fd, "a program's output", OUTPUT_LIMIT, content, err);
}

static int collect(struct process *process, const struct child *child, struct arena *arena,
		   struct error *err)
{
	const char *name = process->argv[0];
	int status;

	while (waitpid(child->pid, &status, 0) < 0)
		if (errno != EINTR)
			return error_set(err, "program-failed", "lost %s: %s", name,
					 strerror(errno));
	if (!WIFEXITED(status))
		return error_set(err, "program-failed", "%s was killed by signal %d", name,
				 WTERMSIG(status));
	process->status = WEXITSTATUS(status);
	if (read_back(child->fds[STDOUT_FILENO], arena, &process->output, err) < 0)
		return -1;
	return read_back(child->fds[STDERR_FILENO], arena, &process->errors, err);
}

int process_run_all(struct process *processes, size_t count, struct arena *arena, struct error *err)
{
	struct child child = { 0 };
	int status = spawn(processes, &child, err);

	if (!status) {
		if (count > 1)
			status = process_run_all(processes + 1, count - 1, arena, err);
		if (collect(processes, &child, arena, err) < 0)
			status = -1;
	}
	while (child.opened)
		close(child.fds[--child.opened]);
	return status;
}

int process_run(struct process *process, struct arena *arena, struct error *err)
{
	return process_run_all(process, 1, arena, err);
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
