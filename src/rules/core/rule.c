/* Running one rule, and the findings that it reports. */
#include "commitgate/rules/engine.h"

/* A long line is shown from a little before the fault to a little after it. */
enum {
	BYTES_BEFORE = 120,
	BYTES_MARKED = 120,
	BYTES_AFTER = 60,
	DESCRIPTION_LINE = 3,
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

static struct byte_range stored_range(const struct commit *commit, struct span at)
{
	return (struct byte_range){ commit_stored_offset(commit, at.p),
				    commit_stored_offset(commit, span_end(at)) };
}

static void locate(struct finding *finding, const struct rule_engine *engine, struct span at)
{
	struct span message = engine->commit->message, line;

	finding->line = finding->column = 1;
	if (!at.p)
		return;
	line = span_line_at(message, at.p);
	finding->column += (unsigned)utf8_length(span_between(line.p, at.p));
	finding->line += (unsigned)span_count(span_between(message.p, line.p), '\n');
	finding->range = stored_range(engine->commit, at);
	copy_excerpt(finding, engine->keep, line, at);
}

/* A finding that something is missing points at the end of the text, which may be the title's. */
static void locate_in_pull_request(struct finding *finding, const struct commit *text)
{
	if (finding->line == 1 && (finding->mark.n || finding->column <= utf8_length(text->title) ||
				   (finding->rule->flags & RULE_TITLE_SHAPE))) {
		finding->part = "title";
		return;
	}
	finding->part = "description";
	if (finding->line >= DESCRIPTION_LINE) {
		finding->line -= DESCRIPTION_LINE - 1;
		return;
	}
	finding->excerpt = finding->mark = NO_SPAN;
	finding->line = finding->column = 1;
}

/* The finding that was just reported, unless it was one too many. */
static struct finding *current(struct rule_run *run)
{
	const struct rule_engine *engine = rule_engine_of(run);

	return engine->reported <= MOST_FINDINGS ? engine->last : NULL;
}

void rule_report(struct rule_run *run, const char *code, struct span at, const char *format, ...)
{
	struct rule_engine *engine = rule_engine_of(run);
	struct finding *finding;
	va_list args;

	if (++engine->reported > MOST_FINDINGS)
		return;
	finding =
		finding_new(engine->keep, (struct finding){ .rule = engine->rule,
							    .name = engine->name,
							    .code = code,
							    .fix = engine->help ? engine->help
										: engine->rule->fix,
							    .severity = engine->severity,
							    .repair = engine->rule->repair });
	va_start(args, format);
	finding->message = arena_vformat(engine->keep, format, args);
	va_end(args);
	if (engine->label)
		finding->message =
			arena_format(engine->keep, "%s: %s", engine->label, finding->message);
	if (engine->commit)
		locate(finding, engine, at);
	if (engine->commit && engine->is_pull_request)
		locate_in_pull_request(finding, engine->commit);
	*(engine->last ? &engine->last->next : &engine->findings) = finding;
	engine->last = finding;
}

size_t rule_reported(struct rule_run *run)
{
	return rule_engine_of(run)->reported;
}

bool rule_is_listed(struct rule_run *run)
{
	return current(run) != NULL;
}

void rule_share_fix(struct rule_run *run, const char *fix)
{
	if (current(run) && !rule_engine_of(run)->help)
		current(run)->fix = fix;
}

void rule_fix(struct rule_run *run, const char *format, ...)
{
	va_list args;

	if (!current(run))
		return;
	va_start(args, format);
	rule_share_fix(run, arena_vformat(rule_engine_of(run)->keep, format, args));
	va_end(args);
}

struct map *rule_memo(struct rule_run *run)
{
	return rule_engine_of(run)->memo;
}

void rule_measure(struct rule_run *run, size_t actual, size_t limit)
{
	struct finding *finding = current(run);

	if (!finding)
		return;
	finding->measured = true;
	finding->actual = actual;
	finding->limit = limit;
}

void rule_soften(struct rule_run *run)
{
	if (current(run))
		current(run)->severity = SEVERITY_WARNING;
}

void rule_repair(struct rule_run *run, enum repair repair)
{
	if (current(run))
		current(run)->repair = repair;
}

void rule_edit(struct rule_run *run, struct span at, struct span text)
{
	const struct rule_engine *engine = rule_engine_of(run);
	struct edit *edit;

	if (!current(run) || !engine->commit || engine->is_pull_request ||
	    !edit_is_harmless(engine->commit->message, at, text))
		return;
	edit = ARENA_NEW(engine->keep, struct edit);
	*edit = (struct edit){ .range = stored_range(engine->commit, at),
			       .text = edit_text_for(engine->commit, text, engine->keep) };
	current(run)->edit = edit;
}

void rule_evidence(struct rule_run *run, const char *kind, struct span text)
{
	struct rule_engine *engine = rule_engine_of(run);
	struct evidence **end = &engine->evidence;

	if (!engine->keeps_evidence)
		return;
	while (*end)
		end = &(*end)->next;
	*end = ARENA_NEW(engine->keep, struct evidence);
	**end = (struct evidence){ .rule = engine->name,
				   .kind = kind,
				   .text = arena_format(engine->keep, "%.*s",
							SPAN_ARG(utf8_take(text, CITED_BYTES))) };
}

struct span rule_end_of_message(const struct commit *commit)
{
	return (struct span){ span_end(span_trim_end(commit->message)), 0 };
}

/* The last finding stands for those past the limit, so no remediation of its own can settle it. */
static void count_the_rest(struct rule_engine *engine)
{
	engine->last->message =
		arena_format(engine->keep, "%s (and %zu more from this rule)",
			     engine->last->message, engine->reported - MOST_FINDINGS);
	engine->last->signers = NULL;
}

int rule_engine_run(struct rule_engine *engine, const struct branch *branch, const void *options,
		    struct finding **findings)
{
	engine->findings = engine->last = NULL;
	engine->reported = 0;
	if (engine->commit)
		engine->rule->check(&engine->run, engine->commit, options);
	else
		engine->rule->check_branch(&engine->run, branch, options);
	if (engine->failed)
		return error_prefix(engine->err, "rule '%s': ", engine->name);
	if (!engine->last)
		return 0;
	if (engine->reported > MOST_FINDINGS)
		count_the_rest(engine);
	findings_append(findings, engine->findings);
	return 0;
}
