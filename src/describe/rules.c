#include "commitgate/rules/rules.h"

#include "commitgate/describe/describe.h"
#include "commitgate/policy/policy.h"

enum {
	WIDTH = 80,
	FACT_INDENT = 9,
};

void describe_wrap(struct buf *out, size_t indent, const char *text)
{
	const char *newline = span_find_last_byte(buf_span(out), '\n');
	size_t column = newline ? (size_t)(out->p + out->n - newline - 1) : out->n;
	struct span rest = span_of(text), word;

	for (bool first = true; span_next_word(&rest, &word); first = false) {
		if (first ? column > indent : column + 1 + word.n > WIDTH) {
			buf_putc(out, '\n');
			column = 0;
		}
		if (column < indent) {
			buf_repeat(out, ' ', indent - column);
			column = indent;
		} else if (column && !first) {
			buf_putc(out, ' ');
			column++;
		}
		buf_add(out, word);
		column += word.n;
	}
	buf_putc(out, '\n');
}

static const char *joined(struct arena *arena, const char *const *names, const char *quote)
{
	struct buf out = { 0 };

	for (; *names; names++)
		buf_format(&out, "%s%s%s%s", out.n ? ", " : "", quote, *names, quote);
	return buf_finish(&out, arena).p;
}

static const char *takes(struct arena *arena, const struct rule_option *option, const char *quote)
{
	static const char *const nouns[] = { [TYPE_BOOL] = "true or false",
					     [TYPE_SIZE] = "a number",
					     [TYPE_TEXT] = "text",
					     [TYPE_WORDS] = "words",
					     [TYPE_PATTERNS] = "patterns",
					     [TYPE_PATHS] = "path globs",
					     [TYPE_BRANCHES] = "branch globs",
					     [TYPE_PEOPLE] = "people",
					     [TYPE_FILES] = "files",
					     [TYPE_NAMES] = "words, or {matches: PATTERN}" };

	if (option->choices)
		return arena_format(arena, "%s%s", option->type == TYPE_CHOICES ? "any of " : "",
				    joined(arena, option->choices, quote));
	return arena_format(arena, "%s%s", option->keyed ? "names, each with " : "",
			    nouns[option->type]);
}

static const char *default_of(const struct rule_option *option)
{
	if (option->fallback)
		return option->fallback;
	if (option->type == TYPE_CHOICE)
		return option->choices[0];
	if (option->type == TYPE_BOOL)
		return "false";
	return option->type == TYPE_SIZE ? "0" : NULL;
}

static const char *scope_of(struct arena *arena, const struct rule *rule)
{
	const char *commits = "Every commit but merges";

	if (rule->flags & RULE_ONE_BRANCH)
		return "One proposed branch; not an audit, a merge queue, or a push to the default "
		       "or a long-lived branch.";
	if (rule->flags & (RULE_MERGES | RULE_SCREENS_MERGES))
		commits = "Every commit";
	else if (rule->judges_own_changes)
		commits = "Every commit but merges that have no changes of their own";
	else if (rule->flags & RULE_TITLE_SHAPE)
		commits = "Every commit but merges and reverts";
	return arena_format(arena, "%s%s%s.", commits,
			    rule->flags & RULE_STORED ? ", once it has been made" : "",
			    rule->flags & RULE_PULL_REQUEST ? "; also usable under pull-request"
							    : "");
}

static const char *fixability_of(struct arena *arena, const struct rule *rule)
{
	if (!rule->edits)
		return "No.";
	return arena_format(arena, "Yes. `commitgate fix` %s", rule->edits);
}

static void add_example_text(struct buf *out, struct span text)
{
	struct span line;

	while (span_next_line(&text, &line)) {
		buf_puts(out, line.n ? "    | " : "    |");
		while (line.n) {
			int32_t c = utf8_next(&line);

			if (utf8_is_invisible(c))
				buf_format(out, "<U+%04X>", (unsigned)c);
			else
				utf8_put(out, c);
		}
		buf_putc(out, '\n');
	}
}

static void add_examples(struct buf *out, const struct rule *rule)
{
	for (const struct rule_example *example = rule->examples; rule_example_exists(example);
	     example++) {
		const struct {
			const char *words, *value;
		} details[] = { { "by", example->author },
				{ "changing", example->paths },
				{ "on branch", example->branch },
				{ "as a", example->merge ? "merge" : NULL },
				{ "with a", example->is_signed ? "good signature" : NULL } };

		buf_puts(out, example == rule->examples ? "" : "\n");
		if (example->finds)
			buf_format(out, "  fails (%s)", example->finds);
		else
			buf_puts(out, "  passes");
		if (example->with)
			buf_format(out, " under {%s}", example->with);
		for (size_t i = 0; i < COUNT_OF(details); i++)
			if (details[i].value)
				buf_format(out, ", %s %s", details[i].words, details[i].value);
		buf_puts(out, example->titles ? ", with commits titled\n" : "\n");
		add_example_text(out,
				 span_of(example->titles ? example->titles : example->message));
		if (example->file) {
			buf_puts(out, "  where the file holds\n");
			add_example_text(out, span_of(example->file));
		}
		if (example->fixed) {
			buf_puts(out, "  and is fixed as\n");
			add_example_text(out, span_of(example->fixed));
		}
	}
}

void describe_rule_list(struct buf *out)
{
	for (const struct rule *const *rule = all_rules; *rule; rule++) {
		buf_puts(out, (*rule)->id);
		describe_wrap(out, 19, (*rule)->summary);
	}
	buf_puts(out, "\n'commitgate explain RULE' gives a rule's options and examples.\n");
}

void describe_rule_text(struct buf *out, const struct rule *rule)
{
	struct arena arena = { 0 };

	describe_wrap(out, 0, arena_format(&arena, "%s: %s", rule->id, rule->summary));
	buf_putc(out, '\n');
	describe_wrap(out, 0, rule->why);
	buf_puts(out, "\nJudges:");
	describe_wrap(out, FACT_INDENT, scope_of(&arena, rule));
	buf_puts(out, "Codes:");
	describe_wrap(out, FACT_INDENT, joined(&arena, rule->codes, ""));
	buf_puts(out, "Fix:");
	describe_wrap(out, FACT_INDENT, rule->fix);
	buf_puts(out, "Fixable:");
	describe_wrap(out, FACT_INDENT, fixability_of(&arena, rule));
	buf_puts(out, "\nOptions, besides severity, help, merges and reverts:\n");
	for (const struct rule_option *option = rule->options; option && option->key; option++) {
		buf_format(out, "  %s: %s", option->key, takes(&arena, option, ""));
		if (default_of(option))
			buf_format(out, " (default %s)", default_of(option));
		buf_putc(out, '\n');
		describe_wrap(out, 6, option->help);
	}
	buf_puts(out, rule->options ? "\nExamples:\n" : "  none\n\nExamples:\n");
	add_examples(out, rule);
	arena_release(&arena);
}

static void add_option_table(struct buf *out, struct arena *arena, const struct rule_option *option)
{
	buf_puts(out,
		 option ? "\n| Option | Takes | Default | Meaning |\n|---|---|---|---|\n" : "");
	for (; option && option->key; option++) {
		const char *fallback =
			default_of(option) ? arena_format(arena, "`%s`", default_of(option)) : "";

		buf_format(out, "| `%s` | %s | ", option->key, takes(arena, option, "`"));
		for (; *fallback; fallback++)
			buf_format(out, *fallback == '|' ? "\\%c" : "%c", *fallback);
		buf_format(out, " | %s |\n", option->help);
	}
}

void describe_rule_markdown(struct buf *out, const struct rule *rule)
{
	struct arena arena = { 0 };

	buf_format(out, "## %s\n\n%s\n\n", rule->id, rule->summary);
	describe_wrap(out, 0, rule->why);
	buf_format(out, "\n- Judges: %s\n- Codes: %s\n", scope_of(&arena, rule),
		   joined(&arena, rule->codes, "`"));
	buf_format(out, "- Fixable: %s\n", fixability_of(&arena, rule));
	add_option_table(out, &arena, rule->options);
	buf_puts(out, "\n```text\n");
	add_examples(out, rule);
	buf_puts(out, "```\n");
	arena_release(&arena);
}

void describe_reference(struct buf *out)
{
	struct arena arena = { 0 };

	buf_puts(out, "<!-- Made from src/rules by `make regen`. -->\n\n# Rules\n\n| Rule | Checks "
		      "that | Has safe edits |\n|---|---|---|\n");
	for (const struct rule *const *rule = all_rules; *rule; rule++)
		buf_format(out, "| [%s](#%s) | %s | %s |\n", (*rule)->id, (*rule)->id,
			   (*rule)->summary, (*rule)->edits ? "Yes" : "");
	buf_puts(out, "\nEvery rule also takes these options. [Policies](policies.md) says how to "
		      "write lists, patterns and globs.\n");
	add_option_table(out, &arena, common_options);
	for (const struct rule *const *rule = all_rules; *rule; rule++) {
		buf_putc(out, '\n');
		describe_rule_markdown(out, *rule);
	}
	arena_release(&arena);
}
