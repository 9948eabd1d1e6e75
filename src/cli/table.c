/* The parser, --help, the man page and the completions all come from these two tables. */
#include "cli.h"

#define WORDS(...) ((const char *const[]){ __VA_ARGS__, NULL })
#define FOR(command) (1U << COMMAND_##command)
#define FOR_RANGES (FOR(CHECK) | FOR(AUDIT))

const struct command commands[COMMAND_COUNT] = {
	[COMMAND_CHECK] = { .name = "check",
			    .arguments = "[REV...]",
			    .summary = "Judge proposed commits",
			    .details = "A..B, A...B and 'B ^A' mean what they do in git; a bare "
				       "REV is that one commit. With no revisions, the range is "
				       "that of the "
				       "GitHub Actions or GitLab CI event. Elsewhere it is this "
				       "branch's commits that the default branch lacks, or on the "
				       "default branch the unpushed ones.",
			    .most_arguments = SIZE_MAX,
			    .reports = true,
			    .run = command_check },
	[COMMAND_AUDIT] = { .name = "audit",
			    .arguments = "[REV...]",
			    .summary = "Judge landed history, with totals",
			    .details = "A bare REV is everything reachable from it, and the "
				       "default is HEAD. To audit a release, give its range, as in "
				       "v1.0..v1.1, or use --since-tag.",
			    .most_arguments = SIZE_MAX,
			    .reports = true,
			    .run = command_audit },
	[COMMAND_MESSAGE] = { .name = "message",
			      .arguments = "FILE",
			      .summary = "Judge a message that is not yet a commit",
			      .details = "This is the commit-msg hook. A file loses its comments "
					 "as it would in git; '-' reads standard input as it is. "
					 "Nothing is printed for a clean message.",
			      .most_arguments = 1,
			      .reports = true,
			      .run = command_message },
	[COMMAND_HOOK] = { .name = "hook",
			   .arguments = "ACTION [ARGUMENT...]",
			   .summary = "Install, remove or run git hooks",
			   .details = "'hook install [NAME...]' installs pre-push (the default), "
				      "commit-msg or pre-receive, with any --policy, --policy-ref, "
				      "--baseline or --strict "
				      "that is given. It never replaces a hook that it did not "
				      "write. 'hook uninstall [NAME...]' removes its hooks. 'hook "
				      "pre-push REMOTE URL' and "
				      "'hook pre-receive' are what the hooks call, with git's ref "
				      "lines on standard input.",
			   .words = WORDS("install", "uninstall", "pre-push", "pre-receive",
					  "commit-msg"),
			   .most_arguments = SIZE_MAX,
			   .reports = true,
			   .run = command_hook },
	[COMMAND_REMEDIATE] = { .name = "remediate",
				.arguments = "[REV...]",
				.summary = "Print a message that signs off your unsigned commits",
				.details = "Pipe it to 'git commit --allow-empty -F -'. A bare REV "
					   "is everything reachable from it; with no revisions, "
					   "the range is that of check.",
				.most_arguments = SIZE_MAX,
				.run = command_remediate },
	[COMMAND_SQUASH] = { .name = "squash",
			     .arguments = "[REV...]",
			     .summary = "Print one clean message for a range",
			     .details =
				     "It keeps the meaningful text and each sign-off and co-author "
				     "once, and drops fixups, repeats and skip markers. It warns "
				     "if the result breaks the policy. Revisions are as for check.",
			     .most_arguments = SIZE_MAX,
			     .run = command_squash },
	[COMMAND_INIT] = { .name = "init",
			   .arguments = "",
			   .summary = "Draft .commitgate.yaml from recent history",
			   .details = "It reads the last 500 commits and writes a policy that they "
				      "nearly meet. It never overwrites a policy.",
			   .run = command_init },
	[COMMAND_POLICY] = { .name = "policy",
			     .arguments = "",
			     .summary = "Validate the policy and print it resolved",
			     .details = "The policy is .commitgate.yaml at the top of the "
					"repository or in .github, or else the built-in 'default'. "
					"It is printed as YAML, or with --format json as JSON.",
			     .run = command_policy },
	[COMMAND_EXPLAIN] = { .name = "explain",
			      .arguments = "[RULE]",
			      .summary = "List the rules, or describe one",
			      .details = "A rule is shown with its options and examples. --format "
					 "markdown gives the manual's reference.",
			      .most_arguments = 1,
			      .run = command_explain },
	[COMMAND_COMPLETION] = { .name = "completion",
				 .arguments = "SHELL",
				 .summary = "Print completions for bash, zsh or fish",
				 .details = "The packages install these already.",
				 .words = WORDS("bash", "zsh", "fish"),
				 .most_arguments = 1,
				 .run = command_completion },
	[COMMAND_HELP] = { .name = "help",
			   .arguments = "[COMMAND]",
			   .summary = "Describe a command",
			   .details = "With no command, it lists them all.",
			   .most_arguments = 1,
			   .run = command_help },
};

const struct flag flags[FLAG_COUNT] = {
	[FLAG_DIRECTORY] = { .letter = 'C', .value = "DIR", .help = "Run as if started in DIR" },
	[FLAG_POLICY] = { .name = "policy",
			  .value = "NAME|FILE",
			  .help = "Use this built-in policy or file; repeat to merge several" },
	[FLAG_POLICY_REF] = { .name = "policy-ref",
			      .value = "REV",
			      .help = "Read the policy, mailmap and baseline from this revision" },
	[FLAG_FORMAT] = { .name = "format",
			  .value = "FORMAT",
			  .choices = format_names,
			  .help = "The report's format" },
	[FLAG_REPORT] = { .name = "report",
			  .value = "FORMAT=FILE",
			  .help = "Also write a report to a file; may be repeated" },
	[FLAG_ALL] = { .name = "all", .help = "List clean commits too" },
	[FLAG_STRICT] = { .name = "strict", .help = "Fail on warnings too" },
	[FLAG_JOBS] = { .name = "jobs",
			.letter = 'j',
			.value = "N",
			.help = "Use N threads; the default is one for each CPU" },
	[FLAG_COLOR] = { .name = "color",
			 .value = "WHEN",
			 .choices = WORDS("auto", "always", "never"),
			 .help = "When to use colour" },
	[FLAG_QUIET] = { .name = "quiet",
			 .letter = 'q',
			 .help = "In text, show only what fails the run" },
	[FLAG_REDACT] = { .name = "redact", .help = "Hide e-mail addresses in reports" },
	[FLAG_HELP] = { .name = "help", .letter = 'h', .help = "Describe the command" },
	[FLAG_FAIL_ON_EMPTY] = { .name = "fail-on-empty",
				 .commands = FOR_RANGES | FOR(HOOK),
				 .help = "Exit 2 if the range has no commits" },
	[FLAG_FIRST_PARENT] = { .name = "first-parent",
				.commands = FOR_RANGES | FOR(REMEDIATE) | FOR(SQUASH),
				.help = "Follow only the first parent of each merge" },
	[FLAG_BRANCH] = { .name = "branch",
			  .value = "NAME",
			  .commands = FOR_RANGES | FOR(MESSAGE),
			  .help = "The branch that the commits are going to, for overrides" },
	[FLAG_PR_TITLE] = { .name = "pr-title",
			    .value = "TEXT",
			    .commands = FOR(CHECK) | FOR(SQUASH),
			    .help = "The pull request's title" },
	[FLAG_PR_BODY_FILE] = { .name = "pr-body-file",
				.value = "FILE",
				.commands = FOR(CHECK),
				.help = "A file with the pull request's description, or -" },
	[FLAG_SINCE_TAG] = { .name = "since-tag",
			     .commands = FOR(AUDIT),
			     .help = "Start after the previous tag" },
	[FLAG_SINCE] = { .name = "since",
			 .value = "DATE",
			 .commands = FOR(AUDIT),
			 .help = "Only commits made since YYYY-MM-DD, or '3 months ago'" },
	[FLAG_SOURCES] = { .name = "sources",
			   .commands = FOR(AUDIT) | FOR(REMEDIATE),
			   .help = "Also judge the sign-offs of the commits behind each squash" },
	[FLAG_AUTHOR] = { .name = "author",
			  .value = "PERSON",
			  .commands = FOR(AUDIT) | FOR(REMEDIATE),
			  .help = "Only this person's commits: a name, an address, or both" },
	[FLAG_REMEDIATIONS_FROM] = { .name = "remediations-from",
				     .value = "REV",
				     .commands = FOR(AUDIT) | FOR(REMEDIATE),
				     .help = "Read later sign-offs from REV, in place of HEAD and "
					     "the default branch; may be repeated" },
	[FLAG_BASELINE] = { .name = "baseline",
			    .value = "FILE",
			    .commands = FOR_RANGES | FOR(HOOK),
			    .help = "Fail only on findings that are not in this file" },
	[FLAG_WRITE_BASELINE] = { .name = "write-baseline",
				  .value = "FILE",
				  .commands = FOR_RANGES,
				  .help = "Record the present findings in this file, and excuse "
					  "them" },
	[FLAG_FIX] = { .name = "fix",
		       .commands = FOR(MESSAGE) | FOR(HOOK),
		       .help = "Apply the safe edits to the message before judging it" },
	[FLAG_SCHEMA] = { .name = "schema",
			  .commands = FOR(POLICY),
			  .help = "Print the JSON Schema of policy files" },
	[FLAG_PRINT] = { .name = "print",
			 .commands = FOR(INIT),
			 .help = "Print the draft instead of writing it" },
	[FLAG_MAN] = { .name = "man",
		       .commands = FOR(HELP),
		       .help = "Print the man page's source" },
};
