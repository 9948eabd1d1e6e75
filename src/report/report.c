#include "commitgate/base/file.h"
#include "formats.h"

/* GitHub drops a job summary of more than 1 MiB whole. */
enum {
	JOB_SUMMARY_LIMIT = 1000 * 1000
};

const char *const format_names[] = { "text",  "json", "github", "markdown", "junit",
				     "sarif", "csv",  "html",	"in-toto",  NULL };

static const struct {
	void (*write)(struct writer *writer);
	void (*write_part)(struct writer *writer);
	enum escape escape;
} formats[] = {
	[FORMAT_TEXT] = { text_write, text_write_part, ESCAPE_TEXT },
	[FORMAT_JSON] = { json_write, json_write_object, ESCAPE_JSON },
	[FORMAT_GITHUB] = { github_write, github_write_part, ESCAPE_COMMAND },
	[FORMAT_MARKDOWN] = { markdown_write, markdown_write_part, ESCAPE_MARKDOWN },
	[FORMAT_JUNIT] = { junit_write, junit_write_part, ESCAPE_XML },
	[FORMAT_SARIF] = { sarif_write, sarif_write_part, ESCAPE_JSON },
	[FORMAT_CSV] = { csv_write, csv_write_part, ESCAPE_CSV },
	[FORMAT_HTML] = { html_write, html_write_data, ESCAPE_XML },
	[FORMAT_IN_TOTO] = { in_toto_write, json_write_object, ESCAPE_JSON },
};

static struct writer writer_for(const struct outcome *outcome, enum format format,
				const struct report_options *options)
{
	return (struct writer){ .outcome = outcome,
				.options = options,
				.escape = formats[format].escape };
}

int report_write(const struct outcome *outcome, enum format format,
		 const struct report_options *options, int fd, const char *name, struct error *err)
{
	struct writer writer = writer_for(outcome, format, options);

	writer.fd = fd;
	writer.name = name;
	writer.err = err;
	formats[format].write(&writer);
	return writer_finish(&writer);
}

struct piece *report_pieces(const struct outcome *outcome, enum format format,
			    const struct report_options *options, struct part_store *store)
{
	struct writer writer = writer_for(outcome, format, options);
	struct piece *pieces = NULL;

	writer.keep = store;
	writer.last_piece = &pieces;
	formats[format].write_part(&writer);
	writer_cut(&writer, PIECE_REST, NULL);
	writer_finish(&writer);
	return pieces;
}

struct span report_json(const struct outcome *outcome, const struct report_options *options,
			struct arena *arena)
{
	struct writer writer = writer_for(outcome, FORMAT_JSON, options);

	json_write(&writer);
	arena_release(&writer.scratch);
	arena_defer(arena, free, writer.out.p);
	return buf_span(&writer.out);
}

static const char *job_summary(const struct report_plan *plan)
{
	return plan->format == FORMAT_GITHUB ? environment("GITHUB_STEP_SUMMARY") : NULL;
}

size_t destination_count(const struct report_plan *plan)
{
	return plan->files.n + (job_summary(plan) ? 2 : 1);
}

struct destination destination_at(const struct report_plan *plan, size_t index)
{
	struct destination to = { .options = { .all = plan->options.all,
					       .redact = plan->options.redact,
					       .destination = index } };

	if (!index) {
		to.format = plan->format;
		to.options = plan->options;
		to.options.error_said = true;
	} else if (index <= plan->files.n) {
		to.format = plan->files.at[index - 1].format;
		to.path = plan->files.at[index - 1].path;
	} else {
		to.format = FORMAT_MARKDOWN;
		to.path = job_summary(plan);
		to.options.size_limit = JOB_SUMMARY_LIMIT;
	}
	return to;
}

bool report_plan_has(const struct report_plan *plan, enum format format)
{
	VEC_EACH(file, plan->files)
		if (file->format == format)
			return true;
	return plan->format == format;
}

int report_line(int fd, const char *label, const char *text, const struct report_options *options,
		struct error *err)
{
	struct writer writer = { .options = options,
				 .fd = fd,
				 .name = fd == OS_STDERR ? "standard error" : "standard output",
				 .err = err };

	put_format(&writer, "%s: ", label);
	put_text(&writer, text);
	put(&writer, "\n");
	return writer_finish(&writer);
}

void report_say(const char *label, const char *text, const struct report_options *options)
{
	struct error ignored; /* There is nowhere left to report it. */
	struct arena arena = { 0 };

	report_line(OS_STDERR, arena_format(&arena, "commitgate: %s", label), text, options,
		    &ignored);
	arena_release(&arena);
}
