#include "commitlint.h"

#define PART(options) .becomes = "message-part: {in: PART, " options "}"

const struct row commitlint_rows[] = {
	{ "type-enum always",
	  .becomes = "conventional: {types: WORDS, checks: [type, type-case]}" },
	{ "type-case always lower-case", .becomes = "conventional: {checks: [type-case]}" },
	{ "type-empty never", .becomes = "conventional: {checks: [header]}" },
	{ "scope-enum always", .becomes = "conventional: {scopes: WORDS}" },
	{ "scope-empty never", .becomes = "conventional: {scope: required, checks: [header]}" },
	{ "scope-empty always", .becomes = "conventional: {scope: forbidden}" },
	{ "scope-delimiter-style always",
	  .becomes = "message-part: {in: scope, other-separators: false}" },
	{ "scope-delimiter-style never", .refusal = "No option forbids a separator." },
	{ "subject-empty never", .becomes = "conventional: {checks: [header]}" },
	{ "subject-case always one-case", .becomes = "title-case: {style: CASE, names: false}" },
	{ "subject-case never sentence-case",
	  .becomes = "title-case: {style: lower-first, names: false}" },
	{ "subject-full-stop never",
	  .becomes = "title-punctuation: {forbidden: CHAR, ellipsis: true}", .fallback = "." },
	{ "subject-exclamation-mark always",
	  .becomes = "message-part: {in: breaking-mark, presence: required}" },
	{ "subject-exclamation-mark never",
	  .becomes = "message-part: {in: breaking-mark, presence: forbidden}" },
	{ "breaking-change-exclamation-mark always",
	  .becomes = "conventional: {breaking: consistent}" },
	{ "breaking-change-exclamation-mark never",
	  .refusal = "No option asks for one mark without the other." },
	{ "header-max-length", .becomes = "title-length: {max: N}" },
	{ "header-min-length", .becomes = "title-length: {min: N}" },
	{ "header-full-stop never",
	  .becomes = "title-punctuation: {forbidden: CHAR, ellipsis: false}", .fallback = "." },
	{ "header-trim", .becomes = "whitespace: {title: [leading, trailing]}" },
	{ "body-leading-blank always",
	  .becomes = "blank-line: {after-title: true, forbidden: false}" },
	{ "body-leading-blank never",
	  .becomes = "blank-line: {after-title: true, forbidden: true}" },
	{ "body-max-line-length",
	  .becomes = "body-line-length: {max: N, exempt: [urls], in: [body]}" },
	{ "footer-leading-blank always",
	  .becomes = "blank-line: {before-trailers: true, forbidden: false}" },
	{ "footer-leading-blank never",
	  .becomes = "blank-line: {before-trailers: true, forbidden: true}" },
	{ "footer-max-line-length",
	  .becomes = "body-line-length: {max: N, exempt: [urls], in: [footer]}" },
	{ "references-empty never", .becomes = "issue-reference: {mode: require}" },
	{ "references-empty always", .becomes = "issue-reference: {mode: forbid}" },
	{ "signed-off-by always", .becomes = "trailers: {last: KEY}", .fallback = "Signed-off-by" },
	{ "signed-off-by never", .becomes = "trailers: {forbidden: KEY}",
	  .fallback = "Signed-off-by",
	  .difference = "The trailer is forbidden on every line, not only on the last." },
	{ "trailer-exists always", .becomes = "trailers: {required: KEY}" },
	{ "trailer-exists never", .becomes = "trailers: {forbidden: KEY}" },
	{ "PART-enum never", PART("forbidden: WORDS") },
	{ "PART-case always", PART("case: CASES") },
	{ "PART-case never", PART("not-case: CASES") },
	{ "PART-empty always", PART("presence: forbidden") },
	{ "PART-empty never", PART("presence: required") },
	{ "PART-full-stop always", PART("ends-with: CHAR"), .fallback = "." },
	{ "PART-full-stop never", PART("not-ends-with: CHAR"), .fallback = "." },
	{ "PART-max-length", PART("max: N") },
	{ "PART-min-length", PART("min: N") },
	{ "workspace scopes", .becomes = "conventional: {scopes-from: ['packages/*']}",
	  .difference =
		  "Scopes are the names of the directories in packages/, not of the packages. "
		  "Check that scopes-from fits your layout." },
	{ "extends", .how = "The rules of config-conventional and config-angular are built in. For "
			    "any other package or file, use the pipe." },
	{ "rules", .how = "As above. Level 1 is a warning, and level 0 is off." },
	{ "parserPreset",
	  .how = "`issuePrefixes` become the `references` of `issue-reference`. Any "
		 "other parser option is not converted." },
	{ "defaultIgnores",
	  .how = "With `false`, each rule gets `merges: true` and `reverts: true`." },
	{ "ignores", .refusal = "They are functions. Write an override for each." },
	{ "plugins", .refusal = "They are programs. Use the rule 'pattern' or 'program'." },
	{ "helpUrl", .refusal = "Give a rule a 'help' text instead." },
	{ "formatter", .refusal = "Choose a report with --format instead." },
	{ "prompt", .refusal = NO_EFFECT },
	{ "$schema", .how = "It is for an editor, and is left out." },
	{ 0 },
};

#define SHARED_RULES                                                                               \
	"type-empty: [2, never]\n"                                                                 \
	"subject-empty: [2, never]\n"                                                              \
	"type-case: [2, always, lower-case]\n"                                                     \
	"subject-case: [2, never, [sentence-case, start-case, pascal-case, upper-case]]\n"         \
	"subject-full-stop: [2, never, .]\n"                                                       \
	"body-leading-blank: [1, always]\n"                                                        \
	"footer-leading-blank: [1, always]\n"
#define WORKSPACE_RULES "scope-enum: [2, always, workspace]\n"

const struct shared_config commitlint_configs[] = {
	{ "@commitlint/config-conventional", .reads_breaking_mark = true,
	  .rules = SHARED_RULES "type-enum: [2, always, [" CONVENTIONAL_TYPES "]]\n"
				"header-max-length: [2, always, 100]\n"
				"header-trim: [2, always]\n"
				"body-max-line-length: [2, always, 100]\n"
				"footer-max-line-length: [2, always, 100]\n" },
	{ "@commitlint/config-angular", .reads_breaking_mark = true,
	  .rules = SHARED_RULES "type-enum: [2, always, [build, ci, docs, feat, fix, perf, "
				"refactor, revert, style, test]]\n"
				"header-max-length: [2, always, 72]\n"
				"scope-case: [2, always, lower-case]\n"
				"subject-exclamation-mark: [2, never]\n" },
	{ "@commitlint/config-lerna-scopes", .rules = WORKSPACE_RULES },
	{ "@commitlint/config-nx-scopes", .rules = WORKSPACE_RULES },
	{ "@commitlint/config-pnpm-scopes", .rules = WORKSPACE_RULES },
	{ "@commitlint/config-workspace-scopes", .rules = WORKSPACE_RULES },
	{ 0 },
};
