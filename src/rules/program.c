#include "commitgate/rules/program.h"

#include "commitgate/rules/rules.h"

enum {
	LONGEST_TIMEOUT = 3600
};

/* Absent for line 0. */
static struct span line_of(struct span message, unsigned number)
{
	struct span line = NO_SPAN;

	while (number && span_next_line(&message, &line))
		number--;
	return number ? NO_SPAN : line;
}

static void report(struct rule_run *run, const struct commit *commit,
		   const struct program_answer *answer, bool warnings)
{
	VEC_EACH(finding, *answer) {
		if (finding->is_warning != warnings)
			continue;
		rule_report(run, finding->code, line_of(commit->message, finding->line), "%s",
			    finding->message);
		if (finding->fix)
			rule_share_fix(run, finding->fix);
		if (warnings)
			rule_soften(run);
	}
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	struct program_question question = { .program = options, .commit = commit };
	struct program_answer answer = { 0 };
	struct paths paths;

	if (!rule_can_ask(run))
		return;
	if (question.program->paths && rule_paths(run, commit->kind == KIND_MERGE, &paths))
		question.paths = &paths;
	rule_ask(run, &question, &answer);
	/* Only the first findings are kept, so no warning may come before an error. */
	report(run, commit, &answer, false);
	report(run, commit, &answer, true);
}

static const char *validate(const void *options)
{
	const struct program *program = options;

	if (program->run.n != 1)
		return "set 'run' to the path of one file";
	if (!program->timeout || program->timeout > LONGEST_TIMEOUT)
		return "'timeout' must be from 1 to 3600 seconds";
	return NULL;
}

#define EXAMPLE_PROGRAM                                                                            \
	"#!/bin/sh\n"                                                                              \
	"sed -E "                                                                                  \
	"'s/^\\{(\"id\":[^,]*),.*\"title\":\"Misc.*/{\\1,\"findings\":[{\"message\":\"vague\"}]}/" \
	"; t\n"                                                                                    \
	"s/^\\{(\"id\":[^,]*),.*/{\\1,\"findings\":[]}/'\n"

const struct rule rule_program = {
	.id = "program",
	.summary = "A program of your own accepts the commit.",
	.why = "Use this for a check that no rule or pattern can make. The program starts once for "
	       "a run, "
	       "reads one line of JSON for each commit, and writes one line of findings for each. "
	       "A finding may have a code of its own in place of `failed`. Since this runs code "
	       "that the policy chooses, a policy that uses it is an error unless you give "
	       "`--allow-programs`. docs/programs.md has the format. In the examples, the program "
	       "refuses a title that starts with \"Misc\".",
	.fix = "Change the commit as this finding says.",
	.codes = CODES("failed"),
	.check = check,
	.validate = validate,
	.options_size = sizeof(struct program),
	.options =
		(const struct rule_option[]){
			{ .key = "run",
			  OPTION_LIST(struct program, run, TYPE_FILES),
			  .help = "The program: one file, such as a script that starts with "
				  "`#!`." },
			{ .key = "paths",
			  OPTION_BOOL(struct program, paths),
			  .help = "Also tell the program which paths each commit changes." },
			{ .key = "timeout",
			  OPTION_SIZE(struct program, timeout),
			  .fallback = "30",
			  .help = "How many seconds the program may keep commitgate waiting." },
			{ 0 },
		},
	.examples =
		(const struct rule_example[]){
			{ .with = "run: titles.sh",
			  .file = EXAMPLE_PROGRAM,
			  .message = "Stop the leak\n" },
			{ .with = "run: titles.sh",
			  .file = EXAMPLE_PROGRAM,
			  .message = "Misc changes\n",
			  .finds = "failed" },
			{ 0 },
		},
};
