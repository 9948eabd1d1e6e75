#include "commitgate/commit/trailers.h"
#include "commitgate/rules/rules.h"

enum {
	MATCH_EMAIL,
	MATCH_NAME_AND_EMAIL,
	MATCH_ANY
};
enum {
	SIGNER_EITHER,
	SIGNER_AUTHOR
};
enum {
	PLACEMENT_ANYWHERE,
	PLACEMENT_TRAILERS
};
enum {
	REMEDIATION_INDIVIDUAL,
	REMEDIATION_THIRD_PARTY,
	REMEDIATION_OFF
};

static const char *const match_names[] = { "email", "name-and-email", "any", NULL };
static const char *const signer_names[] = { "author-or-committer", "author", NULL };
static const char *const placement_names[] = { "anywhere", "trailers", NULL };
static const char *const remediation_names[] = { "individual", "third-party", "off", NULL };

struct options {
	int match, signer, placement, remediation;
	bool co_authors, required, app_compatible;
};

struct inquiry {
	struct rule_run *run;
	const struct commit *commit;
	const struct options *opt;
	struct span text; /* Where sign-offs count. */
	struct arena
		*scratch; /* For comparing people. Reset at each line, as there may be thousands. */
};

enum form {
	AS_WRITTEN,
	MAILMAPPED,
	FORMS
};

/* A string that is equal for two identities if they are the same person. */
static const char *key_of(const struct inquiry *in, struct identity who, enum form form)
{
	struct arena *scratch = in->scratch;

	if (form == MAILMAPPED && !in->opt->app_compatible)
		who = mailmap_resolve(in->run->mailmap, scratch, who);
	who = identity_fold(scratch, who);
	return arena_format(scratch, "%d%.*s<%.*s", (int)form,
			    SPAN_ARG(in->opt->match == MATCH_NAME_AND_EMAIL ? who.name : NO_SPAN),
			    SPAN_ARG(who.email));
}

static bool is_same_person(const struct inquiry *in, struct identity a, struct identity b)
{
	if (span_equal(a.email, b.email) &&
	    (in->opt->match != MATCH_NAME_AND_EMAIL || span_equal(a.name, b.name)))
		return true;
	for (enum form form = 0; form < FORMS; form++)
		if (!strcmp(key_of(in, a, form), key_of(in, b, form)))
			return true;
	return false;
}

/* The author of a squash is a forge account: its profile name, and perhaps a noreply address. */
static bool is_same_account(const struct inquiry *in, struct identity a, struct identity b)
{
	struct span login_a, login_b;

	a = identity_fold(in->scratch, a);
	b = identity_fold(in->scratch, b);
	login_a = identity_noreply_login(a);
	login_b = identity_noreply_login(b);
	return span_equal(a.name, b.name) || span_equal(a.email, b.email) ||
	       (login_a.n && (span_equal(login_a, login_b) || span_equal(login_a, b.name))) ||
	       (login_b.n && span_equal(login_b, a.name));
}

static bool is_tolerant(const struct inquiry *in)
{
	return in->commit->kind == KIND_SQUASH && !in->opt->app_compatible;
}

static bool is_author(const struct inquiry *in, struct identity signer)
{
	struct identity author = in->commit->author;

	if (is_same_person(in, signer, author))
		return true;
	if (identity_is_bot(author) && !in->opt->app_compatible &&
	    span_equal_nocase(signer.name, author.name))
		return true;
	return is_tolerant(in) && is_same_account(in, signer, author);
}

static bool may_sign(const struct inquiry *in, struct identity signer)
{
	struct identity author = in->commit->author, committer = in->commit->committer;

	/* With no known author, as for a message read outside a repository, any signer will do. */
	if (in->opt->match == MATCH_ANY || !author.email.p || is_author(in, signer))
		return true;
	if (in->opt->signer == SIGNER_AUTHOR)
		return false;
	return is_same_person(in, signer, committer) ||
	       (in->opt->app_compatible &&
		(is_same_person(in, signer, (struct identity){ author.name, committer.email }) ||
		 is_same_person(in, signer, (struct identity){ committer.name, author.email })));
}

/* The first sign-off line of each sort. */
struct survey {
	struct span accepted, other, malformed;
	struct identity other_signer;
	const char *problem;
};

static struct survey survey_signoffs(const struct inquiry *in, struct span text)
{
	struct survey found = { 0 };
	struct trailer line;

	while (!found.accepted.p && trailers_find(&text, SIGNED_OFF_BY, &line)) {
		struct identity signer;
		const char *problem = identity_parse_trailer(line.value, &signer);

		arena_reset(in->scratch);

		if (problem && !found.problem) {
			found.malformed = line.text;
			found.problem = problem;
		} else if (problem || !in->opt->required) {
			continue;
		} else if (may_sign(in, signer)) {
			found.accepted = line.text;
		} else if (!found.other.p) {
			found.other = line.value;
			found.other_signer = signer;
		}
	}
	return found;
}

/* Ends a finding that a sign-off by `who` would settle. */
static void ask_for_signoff(const struct inquiry *in, struct identity who)
{
	bool remediable = in->opt->remediation != REMEDIATION_OFF;

	if (in->run->context != CONTEXT_AUDIT)
		rule_fix(in->run, "End the message with: Signed-off-by: %s",
			 who.email.n ? identity_format(in->run->scratch, who) : "NAME <ADDRESS>");
	else if (remediable)
		rule_fix(in->run, "The author can sign off in a new commit, which 'commitgate "
				  "remediate' drafts.");
	else
		rule_fix(in->run, "Get the author's agreement, and record it in a waiver.");
	for (enum form form = 0; remediable && form < FORMS; form++)
		rule_accept_remediation(in->run, key_of(in, who, form));
}

static void check_author(const struct inquiry *in)
{
	const struct commit *commit = in->commit;
	struct survey found = survey_signoffs(in, in->text), anywhere;
	struct rule_run *run = in->run;

	if (found.accepted.p)
		return;
	anywhere = survey_signoffs(in, commit->message);
	if (anywhere.accepted.p) {
		rule_report(run, "misplaced", anywhere.accepted, "the sign-off is %s",
			    anywhere.accepted.p < commit->body.p
				    ? "the title, not a line of the body"
				    : "outside the trailer block, where git does not see it");
	} else if (found.other.p) {
		rule_report(run, is_tolerant(in) ? "unmatched" : "mismatch", found.other,
			    "signed off by %s, but the author is %s",
			    identity_format(run->scratch, found.other_signer),
			    identity_format(run->scratch, commit->author));
		if (is_tolerant(in))
			rule_soften(run);
	} else if (anywhere.problem) {
		rule_report(run, "malformed", anywhere.malformed, "the sign-off %s",
			    anywhere.problem);
	} else if (anywhere.other.p && in->opt->placement == PLACEMENT_TRAILERS) {
		rule_report(run, "misplaced", anywhere.other,
			    "the sign-off is outside the trailer block, and is not the author's");
	} else {
		rule_report(run, "missing", NO_SPAN, "there is no Signed-off-by line");
	}
	ask_for_signoff(in, commit->author);
	if (!anywhere.accepted.p && found.other.p && is_tolerant(in)) {
		rule_fix(run, "If they are the same person, say so in .mailmap.");
		rule_repair(run, REPAIR_MAILMAP);
	}
}

/* Adds or looks up each name that a person goes by. Returns whether one was already known. */
static bool match_aliases(const struct inquiry *in, struct map *known, struct identity who,
			  bool add)
{
	arena_reset(in->scratch);
	struct identity folded = identity_fold(in->scratch, who);
	struct span aliases[] = { span_of(key_of(in, who, AS_WRITTEN)),
				  span_of(key_of(in, who, MAILMAPPED)),
				  is_tolerant(in) ? folded.name : NO_SPAN,
				  is_tolerant(in) ? identity_noreply_login(folded) : NO_SPAN };
	bool found = false;

	for (size_t i = 0; i < COUNT_OF(aliases); i++) {
		found |= aliases[i].n && map_find(known, aliases[i]);
		if (add && aliases[i].n)
			map_put(known, aliases[i]);
	}
	return found;
}

static void check_co_authors(const struct inquiry *in)
{
	struct map signers = { .arena = in->run->scratch }, seen = { .arena = in->run->scratch };
	struct identity who;
	struct trailer line;

	for (struct span text = in->text; trailers_find(&text, SIGNED_OFF_BY, &line);)
		if (!identity_parse_trailer(line.value, &who))
			match_aliases(in, &signers, who, true);
	for (struct span text = in->commit->body; trailers_find(&text, CO_AUTHORED_BY, &line);) {
		identity_parse(line.value, &who);
		if (match_aliases(in, &signers, who, false) ||
		    !map_first_sight(&seen, span_of(key_of(in, who, MAILMAPPED))))
			continue;
		rule_report(in->run, "co-author", line.value, "co-author %.*s has not signed off",
			    BRIEF(line.value));
		ask_for_signoff(in, who);
		rule_repair(in->run, REPAIR_ASK_SIGN_OFF);
	}
}

static void offer_remediations(const struct inquiry *in)
{
	struct span text = in->commit->message;
	struct remediation line;

	while (remediation_next(&text, &line)) {
		bool by_committer =
			line.third_party && is_same_person(in, line.signer, in->commit->committer);

		arena_reset(in->scratch);
		if (line.third_party && in->opt->remediation != REMEDIATION_THIRD_PARTY)
			continue;
		if (!by_committer && !is_author(in, line.signer))
			continue;
		for (enum form form = 0; form < FORMS; form++)
			rule_offer_remediation(in->run, line.target, key_of(in, line.author, form));
	}
}

static void check_form(const struct inquiry *in)
{
	struct survey found = survey_signoffs(in, in->commit->body);

	if (!found.problem)
		return;
	rule_report(in->run, "malformed", found.malformed, "the sign-off %s", found.problem);
	rule_fix(in->run, "Write it as: Signed-off-by: NAME <ADDRESS>");
}

/* The DCO app refuses even a matching sign-off if its address is not a full one. */
static bool report_bad_address(const struct inquiry *in)
{
	const struct commit *commit = in->commit;
	struct identity addressee = commit->author.email.n ? commit->author : commit->committer;

	if (!addressee.email.p || identity_has_valid_email(addressee) ||
	    !survey_signoffs(in, in->text).accepted.p)
		return false;
	rule_report(in->run, "malformed", NO_SPAN, "'%.*s' is not a valid address",
		    BRIEF(addressee.email));
	rule_fix(in->run,
		 "Set user.email to a full address, then amend with --reset-author --signoff.");
	return true;
}

static void check_required(struct inquiry *in)
{
	const struct options *opt = in->opt;

	in->text = opt->app_compatible ? in->commit->message : in->commit->body;
	if (opt->placement == PLACEMENT_TRAILERS)
		in->text = trailers_block(in->commit->message);
	if (!opt->app_compatible || !report_bad_address(in))
		check_author(in);
	if (opt->co_authors)
		check_co_authors(in);
	if (opt->remediation != REMEDIATION_OFF)
		offer_remediations(in);
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	struct arena scratch = { 0 };
	struct inquiry in = { .run = run, .commit = commit, .opt = options, .scratch = &scratch };

	if (in.opt->required)
		check_required(&in);
	else
		check_form(&in);
	arena_release(&scratch);
}

bool signoff_is_required(const void *options)
{
	return ((const struct options *)options)->required;
}

bool signoff_takes_remediation(const void *options)
{
	return ((const struct options *)options)->remediation != REMEDIATION_OFF;
}

const struct rule rule_signoff = {
	.id = "signoff",
	.summary = "The commit is signed off by the person who made it.",
	.why = "A sign-off certifies the Developer Certificate of Origin, which only a contributor "
	       "can do. "
	       "Identities compare after trimming, NFC and case folding, as written and then "
	       "through the mailmap. "
	       "A `[bot]` may sign under its own name with another address. GitHub replaces the "
	       "author of a squash, "
	       "so a squash also matches by name or noreply login, and a sign-off that cannot be "
	       "tied to its author "
	       "is only the warning `unmatched`.",
	.fix = "Commit with --signoff.",
	.codes = CODES("missing", "malformed", "mismatch", "misplaced", "co-author", "unmatched",
		       "unsigned-source"),
	.repair = REPAIR_SIGN_OFF,
	.judges_own_changes = signoff_is_required,
	.check = check,
	.options_size = sizeof(struct options),
	.options =
		(const struct rule_option[]){
			{ .key = "match",
			  OPTION_CHOICE(struct options, match, match_names),
			  .help = "What must be equal in the sign-off and the signer." },
			{ .key = "signer",
			  OPTION_CHOICE(struct options, signer, signer_names),
			  .help = "Whose sign-off counts." },
			{ .key = "placement",
			  OPTION_CHOICE(struct options, placement, placement_names),
			  .help = "On a line of its own anywhere in the body, or in git's trailer "
				  "block." },
			{ .key = "co-authors",
			  OPTION_BOOL(struct options, co_authors),
			  .help = "Each Co-authored-by must sign off too." },
			{ .key = "remediation",
			  OPTION_CHOICE(struct options, remediation, remediation_names),
			  .help = "Which of the DCO app's remediation sentences count, anywhere in "
				  "the range." },
			{ .key = "required",
			  OPTION_BOOL(struct options, required),
			  .fallback = "true",
			  .help = "If false, only the form of any sign-off is checked." },
			{ .key = "app-compatible",
			  OPTION_BOOL(struct options, app_compatible),
			  .help = "Match as the DCO app does: no mailmap, no tolerance for "
				  "squashes or bots, the title counts, the author needs a valid "
				  "address, and name and address may come one each from author and "
				  "committer." },
			{ 0 },
		},
	.examples =
		(const struct rule_example[]){
			{ .message =
				  "Fix the pump\n\nSigned-off-by: Ann Test <Ann@Example.test>\n" },
			{ .message = "Fix the pump\n", .finds = "missing" },
			{ .message = "Fix the pump\n\nSigned-off-by: Ann Test ann@example.test\n",
			  .finds = "malformed" },
			{ .message = "Fix the pump\n\nSigned-off-by: Bo Test <bo@example.test>\n",
			  .finds = "mismatch" },
			{ .with = "placement: trailers",
			  .message = "Fix the pump\n\nSigned-off-by: " EXAMPLE_AUTHOR
				     "\n\nIt leaked.\n",
			  .finds = "misplaced" },
			{ 0 },
		},
};
