#include "commitgate/rules/file_index.h"
#include "commitgate/rules/rules.h"

enum {
	AUTHOR,
	COMMITTER
};
static const char *const role_names[] = { "author", "committer", NULL };

struct options {
	unsigned who;
	struct items name, email, domains, listed_in;
	bool noreply, placeholders;
};

static struct span domain_of(struct span email)
{
	const char *at = span_find_last_byte(email, '@');

	return at ? span_between(at + 1, span_end(email)) : NO_SPAN;
}

/* What git makes up, or people copy from its advice, when user.name or user.email is not set. */
static bool is_placeholder(struct span name, struct span domain)
{
	static const char *const names[] = { "your name", "root", "unknown", "=", NULL };
	static const char *const domains[] = { "localhost", "example.com", "example.org", NULL };
	return span_index(name, names) >= 0 || span_index(domain, domains) >= 0 ||
	       span_ends(domain, SPAN("(none)")) || span_ends(domain, SPAN(".localdomain")) ||
	       span_ends(domain, SPAN(".local"));
}

static bool is_in_domains(struct span domain, const struct items *domains)
{
	VEC_EACH(allowed, *domains) {
		struct span wanted = allowed->folded, rest = domain;

		span_eat(&wanted, SPAN("@"));
		if (span_eat_end(&rest, wanted) && (!rest.n || span_ends(rest, SPAN("."))))
			return true;
	}
	return false;
}

static void index_addresses(struct map *index, struct span text, struct arena *scratch)
{
	struct identity listed;
	struct span line;

	while (span_next_line(&text, &line))
		if (!span_starts(line, SPAN("#")) && identity_parse(line, &listed).p)
			map_put(index, utf8_fold(scratch, listed.email));
}

static bool is_listed(struct rule_run *run, struct span email, const struct items *files)
{
	return map_find(rule_index_files(run, files, index_addresses),
			utf8_fold(run->scratch, email));
}

static void check_person(struct rule_run *run, const struct options *opt, struct identity who,
			 const char *role)
{
	struct span domain = utf8_fold(run->scratch, domain_of(who.email));
	bool refused_placeholder = !opt->placeholders && is_placeholder(who.name, domain);
	const char *code, *problem, *expected = "";

	if (!who.name.n || !identity_has_valid_email(who)) {
		code = refused_placeholder ? "placeholder" : "malformed";
		problem = "lacks a name or a full address";
	} else if (refused_placeholder) {
		code = "placeholder";
		problem = "is a placeholder";
	} else if (!opt->noreply && identity_noreply_login(who).p) {
		code = "noreply";
		problem = "is a noreply address";
	} else if (opt->domains.n && !is_in_domains(domain, &opt->domains)) {
		code = "domain";
		problem = "is not in the domains ";
		expected = items_format(run->scratch, &opt->domains);
	} else if (opt->name.n && !rule_search(run, &opt->name, who.name, NULL)) {
		code = "name";
		problem = "has a name that does not match ";
		expected = items_format(run->scratch, &opt->name);
	} else if (opt->email.n && !rule_search(run, &opt->email, who.email, NULL)) {
		code = "email";
		problem = "has an address that does not match ";
		expected = items_format(run->scratch, &opt->email);
	} else if (opt->listed_in.n && !is_listed(run, who.email, &opt->listed_in)) {
		code = "unlisted";
		problem = "is not listed in ";
		expected = items_format(run->scratch, &opt->listed_in);
	} else {
		return;
	}
	rule_report(run, code, NO_SPAN, "the %s, %s, %s%s", role,
		    identity_format(run->scratch, who), problem, expected);
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	const struct options *opt = options;
	struct identity author = commit->author, committer = commit->committer;
	bool with_author = chosen(opt->who, AUTHOR);

	if (with_author && author.email.p)
		check_person(run, opt, author, "author");
	if (!chosen(opt->who, COMMITTER) || !committer.email.p)
		return;
	/* Anyone can claim to be the forge, so its commits are judged by their author instead. */
	if (identity_is_forge(committer) && !with_author)
		check_person(run, opt, author, "author");
	else if (!identity_is_forge(committer) &&
		 !(with_author && span_equal(author.name, committer.name) &&
		   span_equal(author.email, committer.email)))
		check_person(run, opt, committer, "committer");
}

const struct rule rule_identity = {
	.id = "identity",
	.summary = "The author and committer are real, reachable identities.",
	.why = "An address that git made up reaches nobody. Where a forge is the committer, the "
	       "author is judged in its place. Identities are self-declared: only `signature` "
	       "proves one.",
	.fix = "Set user.name and user.email with 'git config', then amend with --reset-author.",
	.codes =
		CODES("malformed", "placeholder", "noreply", "domain", "name", "email", "unlisted"),
	.flags = RULE_MERGES,
	.repair = REPAIR_CHANGE,
	.check = check,
	.options_size = sizeof(struct options),
	.options =
		(const struct rule_option[]){
			{ .key = "who",
			  OPTION_CHOICES(struct options, who, role_names),
			  .fallback = "[author, committer]",
			  .help = "Whom to judge." },
			{ .key = "name",
			  OPTION_LIST(struct options, name, TYPE_PATTERNS),
			  .help = "Patterns of which the name must match one." },
			{ .key = "email",
			  OPTION_LIST(struct options, email, TYPE_PATTERNS),
			  .help = "Patterns of which the address must match one." },
			{ .key = "domains",
			  OPTION_LIST(struct options, domains, TYPE_WORDS),
			  .help = "Allowed domains, with their subdomains. If empty, any is "
				  "allowed." },
			{ .key = "listed-in",
			  OPTION_LIST(struct options, listed_in, TYPE_FILES),
			  .help = "Files such as AUTHORS, one of which must hold the address in "
				  "angle brackets." },
			{ .key = "noreply",
			  OPTION_BOOL(struct options, noreply),
			  .fallback = "true",
			  .help = "Accept GitHub's and GitLab's noreply addresses." },
			{ .key = "placeholders",
			  OPTION_BOOL(struct options, placeholders),
			  .help = "Accept `Your Name`, `you@example.com`, `me@laptop.local` and "
				  "the like." },
			{ 0 },
		},
	.examples =
		(const struct rule_example[]){
			{ .with = "domains: [example.test]", .message = "Stop the leak\n" },
			{ .message = "Stop the leak\n",
			  .author = "root <root@localhost>",
			  .finds = "placeholder" },
			{ .with = "domains: [example.test]",
			  .message = "Stop the leak\n",
			  .author = "Bo Test <bo@notexample.test>",
			  .finds = "domain" },
			{ 0 },
		},
};
