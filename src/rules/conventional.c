#include "commitgate/rules/directories.h"
#include "commitgate/rules/labels.h"
#include "commitgate/rules/parts.h"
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
enum {
	CHECK_HEADER,
	CHECK_TYPE,
	CHECK_TYPE_CASE
};

static const char *const scope_names[] = { "optional", "required", "forbidden", NULL };
static const char *const breaking_names[] = { "any", "consistent", "forbidden", NULL };
static const char *const check_names[] = { "header", "type", "type-case", NULL };

struct options {
	struct items types, aliases, scopes, scopes_from, forbidden_scopes, paths;
	const char *separators;
	int scope, breaking;
	unsigned checks;
	size_t max_description;
	bool any_case;
};

/* The listed type that an unlisted one stands for; absent if there is none. */
static struct span type_behind_alias(const struct options *opt, struct label type)
{
	const struct item *alias = items_find(&opt->aliases, type.folded);
	const struct item *known =
		alias ? items_find(&opt->types, alias->values.at[0].folded) : NULL;

	return known ? known->text : NO_SPAN;
}

static void report_header(struct rule_run *run, const struct options *opt,
			  const struct conventional *header)
{
	struct label type = label_of(run, header->type);

	rule_report(run, "header", header->problem_at, "%s", header->problem);
	/* Only a known type shows that a header was meant, and not "Note (see x)" or a link. */
	if (header->correction &&
	    (label_is_listed(run, type, &opt->types) || type_behind_alias(opt, type).p))
		rule_edit(run, header->problem_at, span_of(header->correction));
}

static void report_case(struct rule_run *run, const char *code, const char *noun, struct span text,
			struct span proper)
{
	rule_report(run, code, text, "%s '%.*s' is in the wrong letter case", noun, BRIEF(text));
	rule_fix(run, "Write it as '%.*s'.", BRIEF(proper));
	rule_edit(run, text, proper);
}

static void check_type(struct rule_run *run, const struct options *opt, struct span text)
{
	struct label type;
	const struct item *known;
	struct span proper;

	if (label_is_listed_exactly(run, (struct label){ .text = text }, &opt->types))
		return;
	type = label_of(run, text);
	if (chosen(opt->checks, CHECK_TYPE) &&
	    !label_check_allowed(run, "type", "type", type, &opt->types)) {
		if ((proper = type_behind_alias(opt, type)).p) {
			rule_fix(run, "Write it as '%.*s'.", BRIEF(proper));
			rule_edit(run, text, proper);
		}
		return;
	}
	known = items_find(&opt->types, type.folded);
	proper = known ? known->text : type.folded;
	if (chosen(opt->checks, CHECK_TYPE_CASE) && !opt->any_case && !span_equal(text, proper))
		report_case(run, "type-case", "type", text, proper);
}

static bool lists_all(struct rule_run *run, const struct labels *scopes, const struct items *names)
{
	VEC_EACH(scope, *scopes)
		if (!label_is_listed(run, *scope, names))
			return false;
	return true;
}

/* Reads no more of the repository than it takes to find the scopes. Empty if any is allowed. */
static struct items allowed_scopes(struct rule_run *run, const struct options *opt,
				   const struct labels *scopes)
{
	struct items names;

	if (!opt->scopes_from.n || lists_all(run, scopes, &opt->scopes))
		return opt->scopes;
	if (!rule_directory_names(run, &opt->scopes_from, &opt->scopes, false, &names))
		return (struct items){ 0 };
	if (!lists_all(run, scopes, &names))
		rule_directory_names(run, &opt->scopes_from, &opt->scopes, true, &names);
	if (!names.n) {
		rule_report(run, "scope", scopes->at[0].text, "unknown scope '%.*s'",
			    BRIEF(scopes->at[0].text));
		rule_fix(run, "No directory matches %s, so leave the scope out.",
			 items_format(run->scratch, &opt->scopes_from));
	}
	return names;
}

static void check_scope(struct rule_run *run, const struct options *opt,
			const struct items *allowed, struct label scope)
{
	const struct item *known = items_find(allowed, scope.folded);

	if (label_is_listed(run, scope, &opt->forbidden_scopes)) {
		rule_report(run, "scope", scope.text, "scope '%.*s' is forbidden",
			    BRIEF(scope.text));
		rule_fix(run, "Use another scope.");
	} else if (label_check_allowed(run, "scope", "scope", scope, allowed) && known &&
		   !opt->any_case && !label_is_listed_exactly(run, scope, allowed)) {
		report_case(run, "scope-case", "scope", scope.text, known->text);
	}
}

static void check_scopes(struct rule_run *run, const struct options *opt,
			 const struct conventional *header)
{
	struct span text = span_trim(header->scope);
	struct labels scopes = { 0 };
	struct items allowed;
	struct label whole;

	if (opt->scope == SCOPE_REQUIRED && !text.n) {
		rule_report(run, "scope-missing", header->type, "the title has no scope");
		rule_fix(run, "Name what changed after the type, as in '%.*s(SCOPE): ...'.",
			 BRIEF(header->type));
	} else if (opt->scope == SCOPE_FORBIDDEN && header->scope.p) {
		rule_report(run, "scope", header->scope, "scopes are not used here");
		rule_fix(run, "Remove the scope and its parentheses.");
		return;
	}
	if (!text.n ||
	    (!opt->scopes.n && !opt->scopes_from.n && !opt->forbidden_scopes.n && !opt->paths.n))
		return;
	/* A listed scope may itself hold a separator, as "@app/core" does. */
	whole = label_of(run, text);
	if (label_is_whole(run, whole, &opt->scopes) || items_find(&opt->paths, whole.folded) ||
	    label_is_whole(run, whole, &opt->forbidden_scopes))
		VEC_PUSH(scopes, whole);
	else
		labels_split(run, text, opt->separators, &scopes);
	allowed = allowed_scopes(run, opt, &scopes);
	VEC_EACH(scope, scopes)
		check_scope(run, opt, &allowed, *scope);
	labels_check_paths(run, "scope-paths", "scope", &scopes, &opt->paths);
	VEC_RELEASE(scopes);
}

static void check_breaking(struct rule_run *run, const struct options *opt,
			   const struct conventional *header)
{
	struct span note = rule_footer(run)->breaking, at = note.p ? note : header->type;
	bool has_mark = header->has_colon && header->mark.p;

	if (opt->breaking == BREAKING_FORBIDDEN && (has_mark || note.p)) {
		rule_report(run, "breaking", at, "breaking changes are not allowed here");
		rule_fix(run, "Make the change compatible, or propose it for another branch.");
		rule_repair(run, REPAIR_CHANGE);
	} else if (has_mark != (note.p != NULL)) {
		rule_report(run, "breaking", at,
			    note.p ? "the title of a breaking change has no '!'"
				   : "the title has a '!', but no note says what breaks");
		rule_fix(run, "Use both: a '!' before the colon, and a 'BREAKING CHANGE: ...' line "
			      "in the footer.");
	}
}

static void check_description(struct rule_run *run, struct span description, size_t max)
{
	size_t length = description.n > max ? utf8_length(description) : 0;

	if (length <= max)
		return;
	rule_report(run, "description", utf8_skip(description, max),
		    "the description has %zu characters; the limit is %zu", length, max);
	rule_measure(run, length, max);
	rule_fix(run, "Move the detail into the body.");
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	const struct options *opt = options;
	const struct title *title = rule_title(run);
	const struct conventional *header = &title->header;

	(void)commit;
	if (chosen(opt->checks, CHECK_HEADER) && title->tags.n &&
	    !(run->traits & TRAIT_LEADING_TAGS)) {
		rule_report(run, "header", span_trim(title->tags),
			    "the title does not start with a type");
		return;
	}
	if (chosen(opt->checks, CHECK_HEADER) && header->problem) {
		report_header(run, opt, header);
		return;
	}
	if (header->has_colon) {
		check_type(run, opt, header->type);
		check_scopes(run, opt, header);
	}
	if (opt->breaking != BREAKING_ANY)
		check_breaking(run, opt, header);
	check_description(run, header->description, opt->max_description);
}

static struct header_demands header_demands(const void *options)
{
	const struct options *opt = options;

	return (struct header_demands){ .types = opt->types.n ? &opt->types : NULL,
					.required = chosen(opt->checks, CHECK_HEADER) };
}

static const char *validate(const void *options)
{
	const struct options *opt = options;
	const char *problem = aliases_validate(&opt->aliases);

	return problem ? problem : directory_globs_validate(&opt->scopes_from);
}

static bool reads_description(const void *options)
{
	return ((const struct options *)options)->breaking != BREAKING_ANY;
}

const struct rule rule_conventional = {
	.id = "conventional",
	.summary = "The title is a Conventional Commits header.",
	.why = "Release tools read the type and the breaking marker to write changelogs and choose "
	       "versions. The policy's `prefix` may come before the header. So may tags in "
	       "brackets, if `title-tags` or `skip-ci` is on.",
	.fix = "Write the title as 'type: description' or 'type(scope): description', as in 'fix: "
	       "mend the pump'.",
	.edits = "corrects the letter case of a type or a listed scope, writes an alias as its "
		 "type, and mends the spaces and the colon after a known type.",
	.codes = CODES("header", "type", "type-case", "scope", "scope-case", "scope-missing",
		       "scope-paths", "breaking", "description"),
	.flags = RULE_TITLE_SHAPE | RULE_PULL_REQUEST,
	.traits = TRAIT_CONVENTIONAL,
	.check = check,
	.reads_description = reads_description,
	.validate = validate,
	.header_demands = header_demands,
	.options_size = sizeof(struct options),
	.options =
		(const struct rule_option[]){
			{ .key = "types",
			  OPTION_LIST(struct options, types, TYPE_NAMES),
			  .fallback = "[" CONVENTIONAL_TYPES "]",
			  .help = "Allowed types, which may hold any characters. If empty, any one "
				  "word is allowed." },
			{ .key = "aliases",
			  OPTION_KEYED(struct options, aliases, TYPE_WORDS),
			  .fallback = "{bugfix: fix, doc: docs, feature: feat, tests: test}",
			  .help = "Common mistakes, each with the type that `commitgate fix` "
				  "writes in its place. A mistake is still a finding." },
			{ .key = "any-case",
			  OPTION_BOOL(struct options, any_case),
			  .help = "Accept a type or a listed scope in any letter case." },
			{ .key = "scope",
			  OPTION_CHOICE(struct options, scope, scope_names),
			  .help = "Whether the header has a scope." },
			{ .key = "scopes",
			  OPTION_LIST(struct options, scopes, TYPE_NAMES),
			  .help = "Allowed scopes. If empty, any is allowed." },
			{ .key = "scopes-from",
			  OPTION_LIST(struct options, scopes_from, TYPE_PATHS),
			  .help = "Globs of directories, such as `packages/*`, whose names are "
				  "allowed scopes too. They are read from the commit itself, which "
				  "may add or remove one." },
			{ .key = "forbidden-scopes",
			  OPTION_LIST(struct options, forbidden_scopes, TYPE_NAMES),
			  .help = "Scopes that must not appear, in any letter case." },
			{ .key = "separators",
			  OPTION_TEXT(struct options, separators),
			  .fallback = "'" SCOPE_SEPARATORS "'",
			  .help = "The characters that may join several scopes in one header." },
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
			{ .key = "checks",
			  OPTION_CHOICES(struct options, checks, check_names),
			  .fallback = "[header, type, type-case]",
			  .help = "Which of the basic checks to make. Without `header`, a title "
				  "that has no header passes." },
			{ 0 },
		},
	.examples =
		(const struct rule_example[]){
			{ .with = "scopes: [pump, valve]",
			  .message = "feat(pump, valve)!: drop the bypass\n" },
			{ .message = "fix:mend the pump\n",
			  .finds = "header",
			  .fixed = "fix: mend the pump\n" },
			{ .message = "feature: add a pump\n",
			  .finds = "type",
			  .fixed = "feat: add a pump\n" },
			{ .message = "Fix: mend the pump\n",
			  .finds = "type-case",
			  .fixed = "fix: mend the pump\n" },
			{ .with = "scopes: [pump, {matches: '^PROJ-[0-9]+$'}]",
			  .message = "fix(Pump, PROJ-7): stop a leak\n",
			  .finds = "scope-case",
			  .fixed = "fix(pump, PROJ-7): stop a leak\n" },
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
