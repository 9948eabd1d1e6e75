#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "commitgate/base/file.h"
#include "formats.h"

const char *const format_names[] = { "text",  "json", "github", "markdown", "junit",
				     "sarif", "csv",  "html",	NULL };

static const struct {
	void (*write)(struct writer *writer);
	enum escape escape;
} formats[] = {
	[FORMAT_TEXT] = { text_write, ESCAPE_TEXT },
	[FORMAT_JSON] = { json_write, ESCAPE_JSON },
	[FORMAT_GITHUB] = { github_write, ESCAPE_COMMAND },
	[FORMAT_MARKDOWN] = { markdown_write, ESCAPE_MARKDOWN },
	[FORMAT_JUNIT] = { junit_write, ESCAPE_XML },
	[FORMAT_SARIF] = { sarif_write, ESCAPE_JSON },
	[FORMAT_CSV] = { csv_write, ESCAPE_CSV },
	[FORMAT_HTML] = { html_write, ESCAPE_XML },
};

int report_write(const struct outcome *outcome, enum format format,
		 const struct report_options *options, int fd, const char *name, struct error *err)
{
	struct writer writer = { .outcome = outcome,
				 .options = options,
				 .escape = formats[format].escape,
				 .fd = fd,
				 .name = name,
				 .err = err };

	formats[format].write(&writer);
	return writer_finish(&writer);
}

int report_write_file(const struct outcome *outcome, enum format format,
		      const struct report_options *options, const char *path, struct error *err)
{
	struct file_draft draft;

	if (file_draft_open(&draft, outcome->arena, path, 0, err) < 0)
		return -1;
	return file_draft_close(&draft, 0,
				report_write(outcome, format, options, draft.fd, path, err), err);
}

int report_write_job_summary(const struct outcome *outcome, const struct report_options *options,
			     const char *path, struct error *err)
{
	/*
	 * GitHub drops a summary of more than 1 MiB whole. The step may have written some already.
	 */
	enum {
		LIMIT = 1000 * 1000
	};
	struct report_options limited = *options;
	int fd = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666), status;
	off_t used;

	if (fd < 0)
		return error_set(err, "write-failed", "cannot write the job summary %s: %s", path,
				 strerror(errno));
	used = lseek(fd, 0, SEEK_END);
	limited.size_limit = used >= LIMIT ? 1 : (size_t)(LIMIT - used);
	status = report_write(outcome, FORMAT_MARKDOWN, &limited, fd, path, err);
	close(fd);
	return status;
}

void report_say(const char *label, const char *text, const struct report_options *options)
{
	struct error ignored; /* There is nowhere left to report it. */
	struct writer writer = {
		.options = options, .fd = STDERR_FILENO, .name = "stderr", .err = &ignored
	};

	put_format(&writer, "commitgate: %s: ", label);
	put_text(&writer, text);
	put(&writer, "\n");
	writer_finish(&writer);
}
