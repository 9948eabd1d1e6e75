#include "commitgate/commit/dictionary.h"
#include "commitgate/commit/trailers.h"
#include "commitgate/rules/file_index.h"
#include "commitgate/rules/lines.h"
#include "commitgate/rules/parts.h"
#include "commitgate/rules/rules.h"

enum {
	LONGEST_WORD = 64
};

struct options {
	struct items dictionaries, allowed;
};

/* An entry's value and count are the start and the length of what the dictionary suggests. */
static void index_dictionary(struct map *index, struct span text, struct arena *scratch)
{
	struct misspelling entry;

	while (dictionary_next(&text, &entry)) {
		struct map_entry *word = map_put(index, utf8_fold(scratch, entry.wrong));

		word->value = (void *)entry.right.p;
		word->count = entry.right.n;
	}
}

static void check_word(struct rule_run *run, const struct options *opt, const struct map *index,
		       struct span word)
{
	struct span folded = utf8_fold(run->scratch, word);
	const struct map_entry *found = map_find(index, folded);

	if (!found || items_find(&opt->allowed, folded))
		return;
	rule_report(run, "misspelt", word, "'%.*s' may be misspelt", SPAN_ARG(word));
	rule_fix(run, "The dictionary suggests: %.*s. If the word is meant, put it in backticks.",
		 BRIEF(((struct span){ found->value, found->count })));
}

static bool is_word_byte(char c)
{
	return ascii_is_alnum(c) || (c & 0x80) || c == '_' || c == '\'' || c == '-';
}

static bool is_token_byte(char c)
{
	return !ascii_is_space(c) && c != '`' && c != '"';
}

/* The word in a token such as "(seal),"; empty for a path, a link, a call or an address. */
static struct span word_in(struct span token)
{
	struct span word;

	while (token.n && span_find_byte(SPAN("(['*"), token.p[0]))
		token = span_skip(token, 1);
	word = span_while(token, is_word_byte);
	if (span_trim_end_of(token, SPAN(".,;:!?)]*")).n > word.n)
		return NO_SPAN;
	return span_trim_end_of(word, SPAN("'-"));
}

static void check_line(struct rule_run *run, const struct options *opt, const struct map *index,
		       struct span line)
{
	while ((line = span_trim_start(line)).n) {
		struct span token = span_while(line, is_token_byte), word = word_in(token);
		const char *close = token.n ? NULL : span_find_byte(span_skip(line, 1), line.p[0]);

		if (word.n && word.n <= LONGEST_WORD)
			check_word(run, opt, index, word);
		if (close)
			line = span_between(close + 1, span_end(line));
		else
			line = span_skip(line, token.n ? token.n : 1);
	}
}

/* Names, output and other people's words are not the writer's to correct. */
static bool is_own_prose(struct span line)
{
	struct remediation remediation;

	if (span_starts(line, SPAN("BREAKING")))
		return true;
	return !footer_owns_line(line) && !line_gives_credit(line) &&
	       !span_starts(line, SPAN("    ")) && !span_starts(line, SPAN("\t")) &&
	       !span_starts(line, SPAN(">")) && !remediation_next(&line, &remediation);
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	const struct options *opt = options;
	const struct map *index = rule_index_files(run, &opt->dictionaries, index_dictionary);
	struct span rest = commit->body, line;
	bool fenced = false;

	if (!run->shape_exempt)
		check_line(run, opt, index, rule_title(run)->description);
	while (span_next_line(&rest, &line)) {
		if (line_is_fence(line))
			fenced = !fenced;
		else if (!fenced && is_own_prose(line))
			check_line(run, opt, index, line);
	}
}

static const char *validate(const void *options)
{
	const struct options *opt = options;
	struct misspelling entry;

	VEC_EACH(dictionary, opt->dictionaries) {
		if (span_find_byte(dictionary->content, '\0'))
			return "a dictionary holds NUL bytes, as UTF-16 does; save it as UTF-8";
		for (struct span rest = dictionary->content; dictionary_next(&rest, &entry);)
			if (!entry.right.p)
				return "a dictionary has a line that is not 'wrong->right', "
				       "'wrong||right' or a '#' comment";
	}
	return opt->dictionaries.n ? NULL : "set 'dictionaries'; none is built in";
}

const struct rule rule_spelling = {
	.id = "spelling",
	.summary = "The message has none of the misspellings that a dictionary lists.",
	.why = "A typo in history cannot be corrected later, and hides the commit from a search. "
	       "Only listed mistakes are flagged, so jargon passes. "
	       "Text in double quotes or backticks, indented and fenced code, paths, links and "
	       "trailers are not read.",
	.fix = "Correct the word.",
	.codes = CODES("misspelt"),
	.flags = RULE_STYLE | RULE_PULL_REQUEST,
	.check = check,
	.validate = validate,
	.options_size = sizeof(struct options),
	.options =
		(const struct rule_option[]){
			{ .key = "dictionaries",
			  OPTION_LIST(struct options, dictionaries, TYPE_FILES),
			  .help = "Files with one mistake on each line, in the format of codespell "
				  "or of the kernel's `spelling.txt`. None is built in." },
			{ .key = "allowed",
			  OPTION_LIST(struct options, allowed, TYPE_WORDS),
			  .help = "Words to accept although a dictionary lists them." },
			{ 0 },
		},
	.examples =
		(const struct rule_example[]){
			{ .with = "dictionaries: typos.txt",
			  .file = "vavle->valve\n",
			  .message = "Rename `vavle` in src/vavle.c\n" },
			{ .with = "dictionaries: typos.txt",
			  .file = "vavle||valve\n",
			  .message = "Close the vavle\n",
			  .finds = "misspelt" },
			{ 0 },
		},
};
