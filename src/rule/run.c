#include "commitgate/rule/rule.h"

const char *const severity_names[] = { "error", "warning", "off", NULL };
const char *const context_names[] = { "check",	     "pull-request", "merge-queue",
				      "push",	     "commit-msg",   "pre-push",
				      "pre-receive", "audit",	     NULL };

/* A long line is shown from a little before the fault to a little after it. */
enum {
	BYTES_BEFORE = 120,
	BYTES_MARKED = 120,
	BYTES_AFTER = 60
};

static void copy_excerpt(struct finding *finding, struct arena *keep, struct span line,
			 struct span at)
{
	struct span before = span_between(line.p, at.p), rest = span_between(at.p, span_end(line));
	struct span mark = utf8_take(span_take(rest, at.n), BYTES_MARKED);
	struct span window = utf8_take(rest, mark.n + BYTES_AFTER), cut = span_skip(rest, window.n);
	struct buf out = { 0 };
	size_t start;

	if (before.n > BYTES_BEFORE) {
		before = span_skip(before, utf8_take(before, before.n - BYTES_BEFORE).n);
		buf_puts(&out, "…");
	}
	buf_add(&out, before);
	start = out.n;
	buf_add(&out, window);
	buf_puts(&out, cut.n ? "…" : "");
	finding->excerpt = buf_finish(&out, keep);
	finding->mark = span_take(span_skip(finding->excerpt, start), mark.n);
}

static void locate(struct finding *finding, struct arena *keep, struct span message, struct span at)
{
	struct span line;

	finding->line = finding->column = 1;
	if (!at.p)
		return;
	line = span_line_at(message, at.p);
	finding->column += (unsigned)utf8_length(span_between(line.p, at.p));
	copy_excerpt(finding, keep, line, at);
	finding->line += (unsigned)span_count(span_between(message.p, line.p), '\n');
}

/* The finding that was just reported, unless it was one too many. */
static struct finding *current(const struct rule_run *run)
{
	return run->reported <= MOST_FINDINGS ? run->last : NULL;
}

void rule_report(struct rule_run *run, const char *code, struct span at, const char *format, ...)
{
	struct finding *finding;
	va_list args;

	if (++run->reported > MOST_FINDINGS)
		return;
	finding = ARENA_NEW(run->keep, struct finding);
	*finding = (struct finding){ .rule = run->rule,
				     .name = run->name,
				     .code = code,
				     .fix = run->rule->fix,
				     .severity = run->severity };
	va_start(args, format);
	finding->message = arena_vformat(run->keep, format, args);
	va_end(args);
	if (run->commit)
		locate(finding, run->keep, run->commit->message, at);
	*(run->last ? &run->last->next : &run->findings) = finding;
	run->last = finding;
}

void rule_fix(struct rule_run *run, const char *format, ...)
{
	va_list args;

	if (!current(run))
		return;
	va_start(args, format);
	run->last->fix = arena_vformat(run->keep, format, args);
	va_end(args);
}

void rule_share_fix(struct rule_run *run, const char *fix)
{
	if (current(run))
		run->last->fix = fix;
}

void rule_measure(struct rule_run *run, size_t actual, size_t limit)
{
	if (!current(run))
		return;
	run->last->measured = true;
	run->last->actual = actual;
	run->last->limit = limit;
}

void rule_soften(struct rule_run *run)
{
	if (current(run))
		run->last->severity = SEVERITY_WARNING;
}

static struct consent *push_consent(struct rule_run *run, struct consent **list, const char *person)
{
	struct consent *consent = ARENA_NEW(run->keep, struct consent);

	*consent = (struct consent){ .next = *list,
				     .person = arena_copy(run->keep, span_of(person)).p,
				     .rule = run->name };
	*list = consent;
	return consent;
}

void rule_accept_cure(struct rule_run *run, const char *person)
{
	if (current(run))
		push_consent(run, &run->last->cures, person);
}

void rule_offer_cure(struct rule_run *run, struct span target, const char *person)
{
	push_consent(run, &run->offers, person)->target = utf8_fold(run->keep, target).p;
}

bool rule_try(struct rule_run *run, int result)
{
	run->failed |= result < 0;
	return result > 0;
}

bool rule_search(struct rule_run *run, const struct items *patterns, struct span subject,
		 struct span *match)
{
	return !run->failed && rule_try(run, items_search(patterns, subject, match, run->err));
}

bool rule_paths(struct rule_run *run, bool own, struct paths *paths)
{
	return !run->failed &&
	       rule_try(run, run->host->changed_paths(run->host_self, own, paths, run->err));
}

struct span rule_path_outside(struct rule_run *run, const struct items *globs, struct paths paths)
{
	VEC_EACH(path, paths)
		if (!rule_search(run, globs, *path, NULL))
			return *path;
	return NO_SPAN;
}

struct span rule_end_of_message(const struct commit *commit)
{
	return (struct span){ span_end(span_trim_end(commit->message)), 0 };
}
