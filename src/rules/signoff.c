#include "commitgate/rules/rules.h"
#include "core/signoff_parts.h"

static const char *const match_names[] = { "person", "email",	"name-and-email",
					   "any",    "present", NULL };
static const char *const signer_names[] = { "author-or-committer", "author", NULL };
static const char *const placement_names[] = { "anywhere", "trailers", NULL };
static const char *const remediation_names[] = { "individual", "third-party", "off", NULL };

struct inquiry {
	struct rule_run *run;
	const struct commit *commit;
	const struct signoff_options *opt;
	struct signers signers;
	struct span text; /* Where sign-offs count. */
	/* For comparing people. It is reset at each line, as there may be thousands. */
	struct arena *scratch;
};

/* What the sign-off lines of a text come to. */
struct survey {
	struct trailer best; /* The first well-formed line of the best standing; or absent. */
	struct identity signer;
	enum standing standing;

	struct trailer malformed; /* The author's first malformed line, or else anyone's. */
	const char *problem;
	struct span mended; /* Its value put right, if it is the author's. */
};

static bool is_accepted(const struct survey *found)
{
	return found->standing == STANDING_SIGNER;
}

static enum standing standing_of(const struct inquiry *in, struct identity signer)
{
	enum standing standing;

	if (in->opt->people_only && identity_is_automation(signer))
		return STANDING_NOT_A_PERSON;
	/* With no known author, as for a message read outside a repository, any signer will do. */
	if (!in->commit->author.email.p)
		return STANDING_SIGNER;
	arena_reset(in->scratch);
	standing = signers_standing(&in->signers, in->scratch, signer);
	return in->opt->match == MATCH_ANY && standing != STANDING_NOT_A_PERSON ? STANDING_SIGNER
										: standing;
}

static void note_malformed(const struct inquiry *in, struct survey *found,
			   const struct trailer *line, const char *problem)
{
	struct span mended;

	if (found->mended.p)
		return;
	arena_reset(in->scratch);
	mended = signoff_mend(in->scratch, line->value, in->commit->author);
	if (found->problem && !mended.p)
		return;
	found->malformed = *line;
	found->problem = problem;
	if (mended.p)
		found->mended = arena_copy(in->run->scratch, mended);
}

static struct survey survey_signoffs(const struct inquiry *in, struct span text)
{
	struct map seen = { .arena = in->run->scratch };
	struct survey found = { 0 };
	struct trailer line;

	while (!is_accepted(&found) && signoff_next(&text, &in->opt->keys, &line)) {
		enum standing standing = STANDING_SIGNER;
		struct identity signer;
		const char *problem = identity_parse_trailer(line.value, &signer);

		/* A squash may repeat a few sign-offs thousands of times. */
		if (found.best.text.p && !map_first_sight(&seen, line.value))
			continue;
		if (in->opt->match != MATCH_PRESENT && problem) {
			note_malformed(in, &found, &line, problem);
			continue;
		}
		if (in->opt->match != MATCH_PRESENT)
			standing = standing_of(in, signer);
		if (found.best.text.p && standing <= found.standing)
			continue;
		found.best = line;
		found.signer = signer;
		found.standing = standing;
	}
	return found;
}

/* Only the author may complete their own line, and only if it is plain what they meant. */
static bool may_mend(const struct inquiry *in, struct span mended)
{
	struct identity reader = signoff_reader(in->run, in->commit);

	return mended.p &&
	       (!reader.email.n || identity_same_person(in->run->mailmap, in->run->scratch, reader,
							in->commit->author));
}

static bool has_signoff(const struct inquiry *in, struct span value)
{
	struct span text = in->commit->body;
	struct trailer line;

	while (signoff_next(&text, &in->opt->keys, &line))
		if (span_equal(line.value, value))
			return true;
	return false;
}

static struct span with_newline(struct span text, struct span line)
{
	return span_take(span_between(line.p, span_end(text)), line.n + 1);
}

static void report_malformed(const struct inquiry *in, const struct trailer *line,
			     const char *problem, struct span mended)
{
	rule_report(in->run, "malformed", line->text, "the sign-off %s", problem);
	rule_repair(in->run, REPAIR_REWORD);
	if (!may_mend(in, mended)) {
		rule_fix(in->run,
			 "Remove the line, or have its signer write it as: %.*s: NAME <ADDRESS>",
			 SPAN_ARG(line->key));
		return;
	}
	if (has_signoff(in, mended)) {
		struct span body = in->commit->body;

		rule_fix(in->run, "Remove the line, as the message also has it in full.");
		rule_edit(in->run, with_newline(body, span_line_at(body, line->text.p)), SPAN(""));
		return;
	}
	rule_fix(in->run, "Write it as: %.*s: %.*s", SPAN_ARG(line->key), SPAN_ARG(mended));
	rule_edit(in->run, line->value, mended);
}

static void check_form(const struct inquiry *in)
{
	struct span text = in->commit->body;
	struct identity signer;
	struct trailer line;

	while (signoff_next(&text, &in->opt->keys, &line)) {
		const char *problem = identity_parse_trailer(line.value, &signer);

		if (!problem)
			continue;
		report_malformed(in, &line, problem,
				 signoff_mend(in->run->scratch, line.value, in->commit->author));
		return;
	}
}

/* A malformed line of the author's own needs mending. Any other leaves their sign-off to add. */
static void report_only_malformed(const struct inquiry *in, const struct survey *found)
{
	if (in->run->context != CONTEXT_AUDIT && may_mend(in, found->mended)) {
		report_malformed(in, &found->malformed, found->problem, found->mended);
		rule_await_signers(in->run, &in->signers);
		return;
	}
	rule_report(in->run, "malformed", found->malformed.text, "the %ssign-off %s",
		    found->mended.p || in->run->context == CONTEXT_AUDIT ? "" : "only ",
		    found->problem);
	signoff_ask(in->run, in->commit, &in->signers);
}

static void report_stranger(const struct inquiry *in, const struct survey *found)
{
	struct rule_run *run = in->run;
	const char *signer = identity_format(run->scratch, found->signer);
	const char *author = identity_format(run->scratch, in->commit->author);
	bool is_person = found->standing == STANDING_STRANGER;
	bool tolerated = is_person && in->signers.makers.is_squash;

	rule_report(run, tolerated ? "unmatched" : "mismatch", found->best.value,
		    "signed off by %s, %sbut the author is %s", signer,
		    is_person ? "" : "which is not a person, ", author);
	if (is_person)
		signoff_ask_about_stranger(run, in->commit, &in->signers, found->signer);
	else
		signoff_ask(run, in->commit, &in->signers);
}

static void report_misplaced(const struct inquiry *in, const struct survey *anywhere)
{
	const char *place = anywhere->best.text.p < in->commit->body.p
				    ? "the title, not a line of the body"
				    : "outside the trailer block, where git does not see it";

	if (anywhere->standing < STANDING_OTHER_ADDRESS)
		place = "outside the trailer block, and is not the author's";
	rule_report(in->run, "misplaced", anywhere->best.text, "the sign-off is %s", place);
	signoff_ask(in->run, in->commit, &in->signers);
}

/* Reports the one fault that best explains why no sign-off was accepted. */
static void report_unsigned(const struct inquiry *in, const struct survey *found)
{
	struct survey anywhere = survey_signoffs(in, in->commit->message);
	bool has_other = found->best.text.p;

	if (found->standing == STANDING_OTHER_ADDRESS) {
		signoff_report_other_address(in->run, &in->signers, found->best.value,
					     found->signer);
	} else if (has_other && in->opt->people_only &&
		   anywhere.standing == STANDING_NOT_A_PERSON) {
		rule_report(in->run, "missing", NO_SPAN, "no person has signed the commit off");
		signoff_ask(in->run, in->commit, &in->signers);
	} else if (has_other && anywhere.standing < STANDING_OTHER_ADDRESS) {
		report_stranger(in, found);
	} else if (anywhere.problem && anywhere.standing < STANDING_OTHER_ADDRESS) {
		report_only_malformed(in, &anywhere);
	} else if (anywhere.standing >= STANDING_OTHER_ADDRESS ||
		   (anywhere.best.text.p && in->opt->placement == PLACEMENT_TRAILERS)) {
		report_misplaced(in, &anywhere);
	} else {
		rule_report(in->run, "missing", NO_SPAN, "there is no %.*s line",
			    SPAN_ARG(signoff_key(&in->opt->keys)));
		signoff_ask(in->run, in->commit, &in->signers);
	}
}

/* The DCO app refuses even a matching sign-off if its address is not a full one. */
static bool report_bad_address(const struct inquiry *in)
{
	const struct commit *commit = in->commit;
	struct identity addressee = commit->author.email.n ? commit->author : commit->committer;

	if (!addressee.email.p || identity_has_valid_email(addressee))
		return false;
	rule_report(in->run, "malformed", NO_SPAN, "'%.*s' is not a valid address",
		    BRIEF(addressee.email));
	rule_fix(in->run,
		 "Set user.email to a full address, then amend with --reset-author --signoff.");
	rule_repair(in->run, REPAIR_CHANGE);
	return true;
}

static void check_required(struct inquiry *in)
{
	const struct signoff_options *opt = in->opt;
	struct makers *makers = &in->signers.makers;
	struct survey found;

	in->text = opt->app_compatible ? in->commit->message : in->commit->body;
	if (opt->placement == PLACEMENT_TRAILERS)
		in->text = trailers_block(in->commit->message);
	found = survey_signoffs(in, in->text);
	if ((!is_accepted(&found) || opt->co_authors) && !makers->is_squash &&
	    !opt->app_compatible && signoff_is_backported_squash(in->commit)) {
		makers->is_squash = true;
		found = survey_signoffs(in, in->text);
	}
	if (!is_accepted(&found))
		report_unsigned(in, &found);
	else if (!opt->app_compatible || !report_bad_address(in))
		rule_evidence(in->run, "signoff", found.best.value);
	if (opt->co_authors)
		signoff_check_co_authors(in->run, in->commit, &in->signers, in->text);
}

static void check_people_only(const struct inquiry *in)
{
	struct span text = in->commit->body;
	struct identity signer;
	struct trailer line;

	while (signoff_next(&text, &in->opt->keys, &line)) {
		identity_parse(line.value, &signer);
		if (!identity_is_automation(signer))
			continue;
		rule_report(in->run, "not-a-person", line.value,
			    "%.*s is not a person, and only people may sign off",
			    BRIEF(line.value));
		rule_fix(in->run, "Remove the line. To credit a tool, use Assisted-by.");
		rule_repair(in->run, REPAIR_REWORD);
	}
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	const struct signoff_options *opt = options;
	struct arena scratch = { 0 };
	struct inquiry in = {
		.run = run,
		.commit = commit,
		.opt = opt,
		.signers = { .options = opt,
			     .mailmap = run->mailmap,
			     .makers = { commit->author, commit->committer,
					 commit->kind == KIND_SQUASH && !opt->app_compatible } },
		.scratch = &scratch,
	};

	if (opt->required)
		check_required(&in);
	else
		check_form(&in);
	if (opt->people_only)
		check_people_only(&in);
	arena_release(&scratch);
}

static const char *validate(const void *options)
{
	const struct signoff_options *opt = options;

	return opt->keys.n ? NULL : "list at least one trailer key in 'keys'";
}

bool signoff_is_required(const void *options)
{
	return ((const struct signoff_options *)options)->required;
}

const struct rule rule_signoff = {
	.id = "signoff",
	.summary = "The commit is signed off by the person who made it.",
	.why = "A sign-off certifies the Developer Certificate of Origin, which only a contributor "
	       "can do. It counts if its address is the author's or the committer's, as written or "
	       "through the mailmap. Their full name with another address is the warning "
	       "`other-address`. A sign-off by the forge, or by a bot or coding agent, counts only "
	       "on that bot's own commit. A forge replaces the author of a squash, so a squash and "
	       "its backports also match by name or account, and a person's sign-off that cannot "
	       "be tied to the author is the warning `unmatched`.",
	.fix = "Commit with --signoff.",
	.edits = "completes a malformed sign-off that names the commit's own author",
	.codes = CODES("missing", "malformed", "mismatch", "misplaced", "co-author",
		       "other-address", "unmatched", "not-a-person", "unsigned-source"),
	.repair = REPAIR_SIGN_OFF,
	.judges_own_changes = signoff_is_required,
	.check = check,
	.validate = validate,
	.options_size = sizeof(struct signoff_options),
	.options =
		(const struct rule_option[]){
			{ .key = "match",
			  OPTION_CHOICE(struct signoff_options, match, match_names),
			  .help = "How a sign-off is tied to its signer. `person` takes the same "
				  "address, and warns of the same full name with another one. "
				  "`any` "
				  "takes any person's sign-off, and `present` any line with the "
				  "key." },
			{ .key = "signer",
			  OPTION_CHOICE(struct signoff_options, signer, signer_names),
			  .help = "Whose sign-off counts." },
			{ .key = "keys",
			  OPTION_LIST(struct signoff_options, keys, TYPE_WORDS),
			  .fallback = "[Signed-off-by, Docker-DCO-1.1-Signed-off-by]",
			  .help = "The trailer keys that make a sign-off. Advice uses the first." },
			{ .key = "placement",
			  OPTION_CHOICE(struct signoff_options, placement, placement_names),
			  .help = "Whether a sign-off may be on a line of its own anywhere in the "
				  "body, or must be in git's trailer block." },
			{ .key = "co-authors",
			  OPTION_BOOL(struct signoff_options, co_authors),
			  .help = "Each person named in Co-authored-by must sign off too." },
			{ .key = "people-only",
			  OPTION_BOOL(struct signoff_options, people_only),
			  .help = "Refuse any sign-off by the forge, a bot or a coding agent, even "
				  "on "
				  "the bot's own commit." },
			{ .key = "remediation",
			  OPTION_CHOICE(struct signoff_options, remediation, remediation_names),
			  .help = "Who may add a missing sign-off in a later commit: the signer, "
				  "also someone on their behalf, or nobody." },
			{ .key = "records",
			  OPTION_LIST(struct signoff_options, records, TYPE_PATHS),
			  .help = "Globs of files in which authors sign off their past commits by "
				  "id. A record counts only if its author, signing off, committed "
				  "it." },
			{ .key = "required",
			  OPTION_BOOL(struct signoff_options, required),
			  .fallback = "true",
			  .help = "If false, a commit needs no sign-off, but any that it has must "
				  "be "
				  "well formed." },
			{ .key = "app-compatible",
			  OPTION_BOOL(struct signoff_options, app_compatible),
			  .help = "Match as the DCO app does: no mailmap, no special treatment of "
				  "squashes or bots, the title counts, the author needs a valid "
				  "address, name and address may come one each from author and "
				  "committer, and only the author remediates, by the full id." },
			{ 0 },
		},
	.examples =
		(const struct rule_example[]){
			{ .message =
				  "Fix the pump\n\nSigned-off-by: Ann Test <Ann@Example.test>\n" },
			{ .message = "Fix the pump\n", .finds = "missing" },
			{ .message = "Fix the pump\n\nSigned-off-by: Ann Test ann@example.test\n",
			  .finds = "malformed",
			  .fixed = "Fix the pump\n\nSigned-off-by: " EXAMPLE_AUTHOR "\n" },
			{ .message = "Fix the pump\n\nSigned-off-by: Bo Test <bo@example.test>\n",
			  .finds = "mismatch" },
			{ .message = "Fix the pump\n\nSigned-off-by: Ann Test "
				     "<ann@home.example.test>\n",
			  .finds = "other-address" },
			{ .with = "placement: trailers",
			  .message = "Fix the pump\n\nSigned-off-by: " EXAMPLE_AUTHOR
				     "\n\nIt leaked.\n",
			  .finds = "misplaced" },
			{ .with = "people-only: true",
			  .message = "Fix the pump\n\nSigned-off-by: helper[bot] "
				     "<helper@example.test>\nSigned-off-by: " EXAMPLE_AUTHOR "\n",
			  .finds = "not-a-person" },
			{ 0 },
		},
};
