#include "commitgate/commit/title.h"
#include "commitgate/rules/labels.h"
#include "commitgate/rules/rules.h"

enum {
	SCOPE_OPTIONAL,
	SCOPE_REQUIRED,
	SCOPE_FORBIDDEN
};
enum {
	BREAKING_ANY,
	BREAKING_BOTH,
	BREAKING_FORBIDDEN
};

static const char *const scope_names[] = { "optional", "required", "forbidden", NULL };
static const char *const breaking_names[] = { "any", "consistent", "forbidden", NULL };

struct options {
	struct items types, scopes, paths;
	int scope, breaking;
	size_t max_description;
	bool any_case;
};

static void check_type(struct rule_run *run, const struct options *opt, struct span type)
{
	struct label label = { .text = type, .folded = utf8_fold(run->scratch, type) };
	const struct item *known = items_find(&opt->types, label.folded);
	struct span proper = known ? known->text : label.folded;

	label_check_allowed(run, "type", "type", label, &opt->types);
	if (!rule_reported(run) && !opt->any_case && !span_equal(type, proper)) {
		rule_report(run, "type-case", type, "type '%.*s' is in the wrong letter case",
			    BRIEF(type));
		rule_fix(run, "Write it as '%.*s'.", BRIEF(proper));
	}
}

static bool is_scope_byte(char c)
{
	return c != ',' && c != '/' && c != '\\';
}

static void check_scopes(struct rule_run *run, const struct options *opt,
			 const struct conventional *header)
{
	struct span rest = header->scope;
	struct labels scopes = { 0 };
	bool whole;

	if (opt->scope == SCOPE_REQUIRED && !span_trim(rest).n) {
		rule_report(run, "scope-missing", header->type, "the title has no scope");
		rule_fix(run, "Name what changed after the type, as in '%.*s(SCOPE): ...'.",
			 BRIEF(header->type));
	} else if (opt->scope == SCOPE_FORBIDDEN && rest.p) {
		rule_report(run, "scope", rest, "scopes are not used here");
		rule_fix(run, "Remove the scope and its parentheses.");
		return;
	}
	if (!opt->scopes.n && !opt->paths.n)
		return;
	/* A listed scope may itself hold a separator, as "@app/core" does. */
	whole = items_find(&opt->scopes, utf8_fold(run->scratch, rest)) ||
		items_find(&opt->paths, utf8_fold(run->scratch, rest));
	while (rest.n) {
		struct span piece = whole ? rest : span_while(rest, is_scope_byte);
		struct label scope = { .text = span_trim(piece),
				       .folded = utf8_fold(run->scratch, piece) };

		rest = span_skip(rest, piece.n + 1);
		label_check_allowed(run, "scope", "scope", scope, &opt->scopes);
		VEC_PUSH(scopes, scope);
	}
	labels_check_paths(run, "scope-paths", "scope", &scopes, &opt->paths);
	VEC_RELEASE(scopes);
}

static void check_breaking(struct rule_run *run, const struct options *opt,
			   const struct commit *commit, const struct conventional *header)
{
	struct span rest = commit->body, line, note = NO_SPAN;

	while (!note.p && span_next_line(&rest, &line))
		if (span_starts(line, SPAN("BREAKING CHANGE:")) ||
		    span_starts(line, SPAN("BREAKING-CHANGE:")))
			note = line;
	if (opt->breaking == BREAKING_FORBIDDEN && (header->breaking || note.p)) {
		rule_report(run, "breaking", note.p ? note : header->type,
			    "breaking changes are not allowed here");
		rule_fix(run, "Make the change compatible, or propose it for another branch.");
	} else if (header->breaking != (note.p != NULL)) {
		rule_report(run, "breaking", note.p ? note : header->type,
			    note.p ? "the title of a breaking change has no '!'"
				   : "the title has a '!', but no note says what breaks");
		rule_fix(run, "Use both: a '!' before the colon, and a 'BREAKING CHANGE: ...' line "
			      "in the body.");
	}
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	const struct options *opt = options;
	struct conventional header = conventional_parse(rule_header(run, commit));
	size_t length = utf8_length(header.description);

	if (header.problem) {
		rule_report(run, "header", header.problem_at, "%s", header.problem);
		return;
	}
	check_type(run, opt, header.type);
	check_scopes(run, opt, &header);
	if (opt->breaking != BREAKING_ANY)
		check_breaking(run, opt, commit, &header);
	if (length > opt->max_description) {
		rule_report(run, "description", utf8_skip(header.description, opt->max_description),
			    "the description has %zu characters; the limit is %zu", length,
			    opt->max_description);
		rule_measure(run, length, opt->max_description);
		rule_fix(run, "Move the detail into the body.");
	}
}

const struct rule rule_conventional = {
	.id = "conventional",
	.summary = "The title is a Conventional Commits header.",
	.why = "Release tools read the type and the breaking marker to write changelogs and choose "
	       "versions. "
	       "Where `title-tags` or `skip-ci` is on, the header may follow leading brackets.",
	.fix = "Write the title as 'type: description' or 'type(scope): description', as in 'fix: "
	       "mend the pump'.",
	.codes = CODES("header", "type", "type-case", "scope", "scope-missing", "scope-paths",
		       "breaking", "description"),
	.flags = RULE_TITLE_SHAPE | RULE_PULL_REQUEST,
	.traits = TRAIT_CONVENTIONAL,
	.check = check,
	.options_size = sizeof(struct options),
	.options =
		(const struct rule_option[]){
			{ .key = "types",
			  OPTION_LIST(struct options, types, TYPE_WORDS),
			  .fallback = "[build, chore, ci, docs, feat, fix, perf, refactor, revert, "
				      "style, test]",
			  .help = "Allowed types. If empty, any is." },
			{ .key = "any-case",
			  OPTION_BOOL(struct options, any_case),
			  .help = "Accept a type in any letter case." },
			{ .key = "scope",
			  OPTION_CHOICE(struct options, scope, scope_names),
			  .help = "Whether the header has a scope." },
			{ .key = "scopes",
			  OPTION_LIST(struct options, scopes, TYPE_WORDS),
			  .help = "Allowed scopes. If empty, any is. A header may join several "
				  "with commas or slashes." },
			{ .key = "paths",
			  OPTION_KEYED(struct options, paths, TYPE_PATHS),
			  .help = "The files that a scope is for, as in `title-tags`." },
			{ .key = "breaking",
			  OPTION_CHOICE(struct options, breaking, breaking_names),
			  .help = "With `consistent`, a `!` and a `BREAKING CHANGE:` note come "
				  "together or not at all." },
			{ .key = "max-description",
			  OPTION_SIZE(struct options, max_description),
			  .fallback = "none",
			  .help = "Most characters after the colon." },
			{ 0 },
		},
	.examples =
		(const struct rule_example[]){
			{ .with = "scopes: [pump, valve]",
			  .message = "feat(pump, valve)!: drop the bypass\n" },
			{ .message = "fix:mend the pump\n", .finds = "header" },
			{ .message = "feature: add a pump\n", .finds = "type" },
			{ .with = "paths: {pump: ['pump/**']}",
			  .message = "fix(pump): stop a leak\n",
			  .paths = "valve/seal.c",
			  .finds = "scope-paths" },
			{ .with = "breaking: consistent",
			  .message = "feat!: drop the bypass\n",
			  .finds = "breaking" },
			{ 0 },
		},
};
