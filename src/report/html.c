/*
 * One page with no outside resources. The verdict and what was judged are plain HTML, for a reader
 * without JavaScript. page.js draws the rest from the JSON report.
 */
#include "commitgate/base/embedded.h"
#include "formats.h"

enum {
	LONGEST_RANGE = 200
};

static const char *const headings[] = { "Passed", "Failed", "Could not check" };

static void put_element(struct writer *writer, const char *open, const char *text,
			const char *close)
{
	put(writer, open);
	put_text(writer, text);
	put(writer, close);
}

static void put_file(struct writer *writer, const char *path)
{
	buf_add(&writer->out, embedded_find(path));
}

/* "example/pump, branch main, v1.0..HEAD" */
static const char *say_what(struct writer *writer)
{
	const struct outcome *outcome = writer->outcome;
	struct span range = span_of(outcome->selection->description);
	struct buf out = { 0 };

	buf_add(&out, span_of(outcome->repository.name));
	if (outcome->repository.branch) {
		buf_join(&out, ", ", SPAN("branch "));
		buf_puts(&out, outcome->repository.branch);
	}
	if (range.n && !(outcome->repository.branch && span_equal(range, SPAN("HEAD"))))
		buf_join(&out, ", ", utf8_take(range, LONGEST_RANGE));
	return out.n ? buf_finish(&out, &writer->scratch).p : "commitgate";
}

static void put_header(struct writer *writer)
{
	const struct outcome *outcome = writer->outcome;

	put_format(writer, "<header class=\"%s\"><h1><b>%s</b> ", result_names[outcome->result],
		   headings[outcome->result]);
	put_element(writer, "<bdi>", say_what(writer), "</bdi></h1>\n");
	put_element(writer, "<p>", say_summary(writer), "</p></header>\n<dl id=\"facts\">\n");
	for (const struct fact *fact = say_facts(writer); fact->label; fact++) {
		put_element(writer, "<dt>", fact->label, "</dt>");
		put_element(writer, "<dd>", fact->text, "</dd>\n");
	}
	VEC_EACH(advice, outcome->advice) {
		put_element(writer, "<dt>next</dt><dd>", advice->text, "");
		if (advice->command)
			put_element(writer, " <code>", advice->command, "</code>");
		put(writer, "</dd>\n");
	}
	put(writer, "</dl>\n");
}

void html_write_data(struct writer *writer)
{
	writer->escape = ESCAPE_JSON;
	writer->in_script = true;
	json_write_object(writer);
}

void html_write(struct writer *writer)
{
	put_format(writer,
		   "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n<meta "
		   "name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
		   "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
		   "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n<title>%s: ",
		   headings[writer->outcome->result]);
	put_element(writer, "", say_what(writer), "</title>\n<style>\n");
	put_file(writer, "src/report/page.css");
	put(writer, "</style></head><body>\n");
	put_header(writer);
	put_file(writer, "src/report/page.html");
	put(writer, "<script type=\"application/json\" id=\"report\">\n");
	html_write_data(writer);
	put(writer, "\n</script>\n<script>\n");
	put_file(writer, "src/report/page.data.js");
	put_file(writer, "src/report/page.draw.js");
	put_file(writer, "src/report/page.js");
	put(writer, "</script></body></html>\n");
}
