#include "commitgate/rules/labels.h"
#include "commitgate/rules/letter_case.h"
#include "commitgate/rules/lines.h"
#include "commitgate/rules/parts.h"
#include "commitgate/rules/rules.h"

enum {
	PRESENCE_OPTIONAL,
	PRESENCE_REQUIRED,
	PRESENCE_FORBIDDEN
};
static const char *const presence_names[] = { "optional", "required", "forbidden", NULL };

struct options {
	int in, presence;
	unsigned cases, not_cases;
	size_t min, max;
	struct items allowed, forbidden;
	const char *ends_with, *not_ends_with, *separators;
	bool other_separators;
};

/* The part that is being judged, and its pieces. Only a scope or an area has more than one. */
struct subject {
	const char *noun;
	struct span text;
	struct labels pieces;
};

static const char *separators_of(const struct options *opt)
{
	if (opt->separators)
		return opt->separators;
	if (opt->in == PART_AREA)
		return ",:";
	return opt->in == PART_SCOPE ? SCOPE_SEPARATORS : "";
}

static struct span first_fault(const struct subject *subject, enum case_style style)
{
	VEC_EACH(piece, subject->pieces) {
		struct span fault = case_fault(piece->text, style);

		if (fault.p)
			return fault;
	}
	return NO_SPAN;
}

/* Text that starts with a digit, a symbol or a script without capitals is in no case at all. */
static void check_case(struct rule_run *run, const struct options *opt,
		       const struct subject *subject)
{
	struct span fault = NO_SPAN;
	struct buf wanted = { 0 };
	bool fits = !opt->cases;

	if (!case_applies(span_trim_start(subject->text)))
		return;
	for (enum case_style style = 0; style < CASE_STYLE_COUNT; style++) {
		if (chosen(opt->not_cases, (int)style) && !first_fault(subject, style).p) {
			rule_report(run, "case", subject->text,
				    "the %s is in %s case, which is forbidden", subject->noun,
				    case_style_names[style]);
			rule_fix(run, "Write the %s in another letter case.", subject->noun);
			fits = true;
			break;
		}
		if (fits || !chosen(opt->cases, (int)style))
			continue;
		fault = first_fault(subject, style);
		fits = !fault.p;
		buf_join(&wanted, " or ", span_of(case_style_names[style]));
	}
	if (!fits) {
		rule_report(run, "case", fault, "the %s is not in %.*s case", subject->noun,
			    SPAN_ARG(buf_span(&wanted)));
		rule_fix(run, "Write the %s in %.*s case.", subject->noun,
			 SPAN_ARG(buf_span(&wanted)));
	}
	buf_release(&wanted);
}

static void check_length(struct rule_run *run, const struct options *opt,
			 const struct subject *subject)
{
	size_t length;

	if (!opt->min && subject->text.n <= opt->max)
		return;
	length = utf8_length(subject->text);
	if (length > opt->max) {
		rule_report(run, "too-long", utf8_skip(subject->text, opt->max),
			    "the %s has %zu characters; the limit is %zu", subject->noun, length,
			    opt->max);
		rule_measure(run, length, opt->max);
		rule_fix(run, "Shorten the %s.", subject->noun);
	} else if (length < opt->min) {
		rule_report(run, "too-short", subject->text,
			    "the %s has %zu character%s; the minimum is %zu", subject->noun, length,
			    plural(length), opt->min);
		rule_measure(run, length, opt->min);
		rule_fix(run, "Say more in the %s.", subject->noun);
	}
}

static void check_lists(struct rule_run *run, const struct options *opt,
			const struct subject *subject)
{
	struct label whole = { .text = subject->text };
	const struct label *forbidden = NULL;

	VEC_EACH(piece, subject->pieces)
		if (!forbidden && label_is_listed_exactly(run, *piece, &opt->forbidden))
			forbidden = piece;
	if (!forbidden && label_is_listed_exactly(run, whole, &opt->forbidden))
		forbidden = &whole;
	if (forbidden)
		rule_report(run, "forbidden", forbidden->text, "%s '%.*s' is forbidden",
			    subject->noun, BRIEF(forbidden->text));
	if (!opt->allowed.n || label_is_listed_exactly(run, whole, &opt->allowed))
		return;
	VEC_EACH(piece, subject->pieces) {
		if (label_is_listed_exactly(run, *piece, &opt->allowed))
			continue;
		rule_report(run, "unknown", piece->text, "unknown %s '%.*s'", subject->noun,
			    BRIEF(piece->text));
		rule_fix(run, "Use one of: %s.", items_format(run->scratch, &opt->allowed));
	}
}

static void check_ending(struct rule_run *run, const struct options *opt,
			 const struct subject *subject)
{
	struct span last = last_character(span_trim_end(subject->text));

	if (opt->ends_with && !span_find(span_of(opt->ends_with), last)) {
		rule_report(run, "ending", last, "the %s does not end with any of '%s'",
			    subject->noun, opt->ends_with);
		rule_fix(run, "End the %s with such a character.", subject->noun);
	} else if (opt->not_ends_with && span_find(span_of(opt->not_ends_with), last)) {
		rule_report(run, "ending", last, "the %s ends with '%.*s'", subject->noun,
			    SPAN_ARG(last));
		rule_fix(run, "Remove the last character.");
	}
}

static void check_separators(struct rule_run *run, const struct options *opt,
			     const struct subject *subject)
{
	VEC_EACH(piece, subject->pieces) {
		for (struct span rest = piece->text; rest.n;) {
			const char *at = rest.p;
			int32_t c = utf8_next(&rest);

			if (utf8_is_word(c) || c == '-')
				continue;
			rule_report(run, "separator", span_between(at, rest.p),
				    "'%.*s' may not join the words of the %s",
				    SPAN_ARG(span_between(at, rest.p)), subject->noun);
			rule_fix(run, "Join them with one of '%s'.", separators_of(opt));
			return;
		}
	}
}

static void check(struct rule_run *run, const struct commit *commit, const void *options)
{
	const struct options *opt = options;
	struct subject subject = { .noun = part_names[opt->in],
				   .text = rule_part(run, (enum part)opt->in) };

	(void)commit;
	if (rule_part_is_exempt(run, (enum part)opt->in))
		return;
	if (!span_trim(subject.text).n) {
		if (opt->presence == PRESENCE_REQUIRED) {
			rule_report(run, "missing", subject.text, "there is no %s", subject.noun);
			rule_fix(run, "Add the %s.", subject.noun);
		}
		return;
	}
	if (opt->presence == PRESENCE_FORBIDDEN) {
		rule_report(run, "forbidden", subject.text, "no %s is allowed here", subject.noun);
		rule_fix(run, "Remove the %s.", subject.noun);
		return;
	}
	if (*separators_of(opt))
		labels_split(run, subject.text, separators_of(opt), &subject.pieces);
	else
		VEC_PUSH(subject.pieces, (struct label){ .text = span_trim(subject.text) });
	check_case(run, opt, &subject);
	check_length(run, opt, &subject);
	check_lists(run, opt, &subject);
	check_ending(run, opt, &subject);
	if (!opt->other_separators)
		check_separators(run, opt, &subject);
	VEC_RELEASE(subject.pieces);
}

static const char *validate(const void *options)
{
	const struct options *opt = options;

	if (opt->min > opt->max)
		return "'min' is above 'max'";
	return opt->cases & opt->not_cases ? "a style is in both 'case' and 'not-case'" : NULL;
}

static bool reads_description(const void *options)
{
	return !part_is_in_title((enum part)((const struct options *)options)->in);
}

const struct rule rule_message_part = {
	.id = "message-part",
	.summary = "One part of the message has the agreed case, length, value or ending.",
	.why = "Use this where no other rule has the option that you need, once for each part and "
	       "under a name of your own. "
	       "Only the options that you set are checked, and a part that is absent passes unless "
	       "it is required.",
	.fix = "Reword the marked text.",
	.codes = CODES("missing", "forbidden", "unknown", "case", "too-short", "too-long", "ending",
		       "separator"),
	.flags = RULE_STYLE | RULE_PULL_REQUEST,
	.check = check,
	.validate = validate,
	.reads_description = reads_description,
	.options_size = sizeof(struct options),
	.options =
		(const struct rule_option[]){
			{ .key = "in",
			  OPTION_CHOICE(struct options, in, part_names),
			  .help = "The part to judge. " PART_HELP },
			{ .key = "presence",
			  OPTION_CHOICE(struct options, presence, presence_names),
			  .help = "Whether the message has this part." },
			{ .key = "case",
			  OPTION_CHOICES(struct options, cases, case_style_names),
			  .help = "Styles of which the part must have one. Quoted text is not "
				  "judged, nor is a part that does not start with a capital or a "
				  "small letter." },
			{ .key = "not-case",
			  OPTION_CHOICES(struct options, not_cases, case_style_names),
			  .help = "Styles that the part must not have." },
			{ .key = "min",
			  OPTION_MINIMUM(struct options, min),
			  .help = "Fewest characters. A line end counts as one." },
			{ .key = "max",
			  OPTION_SIZE(struct options, max),
			  .fallback = "none",
			  .help = "Most characters." },
			{ .key = "allowed",
			  OPTION_LIST(struct options, allowed, TYPE_NAMES),
			  .help = "The only values allowed, in exactly this letter case. If empty, "
				  "any is allowed." },
			{ .key = "forbidden",
			  OPTION_LIST(struct options, forbidden, TYPE_NAMES),
			  .help = "Values that are not allowed, in exactly this letter case." },
			{ .key = "ends-with",
			  OPTION_TEXT(struct options, ends_with),
			  .help = "Characters of which one must come last." },
			{ .key = "not-ends-with",
			  OPTION_TEXT(struct options, not_ends_with),
			  .help = "Characters that may not come last." },
			{ .key = "separators",
			  OPTION_TEXT(struct options, separators),
			  .help = "Characters that split the part into pieces, each of which is "
				  "judged by the case and the lists. Unless this is set, a scope "
				  "splits at `" SCOPE_SEPARATORS "` and an area at `,:`." },
			{ .key = "other-separators",
			  OPTION_BOOL(struct options, other_separators),
			  .fallback = "true",
			  .help = "With `false`, a piece may hold only letters, digits, `-` and "
				  "`_`." },
			{ 0 },
		},
	.examples =
		(const struct rule_example[]){
			{ .with = "in: scope, case: kebab",
			  .message = "fix(drain-pump, valve): stop a leak\n" },
			{ .with = "in: scope, case: kebab",
			  .message = "fix(drainPump): stop a leak\n",
			  .finds = "case" },
			{ .with = "in: footer, presence: required",
			  .message = "Stop the leak\n\nThe seal was worn.\n",
			  .finds = "missing" },
			{ .with = "in: breaking-mark, presence: forbidden",
			  .message = "feat!: drop the bypass\n",
			  .finds = "forbidden" },
			{ .with = "in: subject, min: 8",
			  .message = "fix: leak\n",
			  .finds = "too-short" },
			{ .with = "in: body, ends-with: '.'",
			  .message = "Stop the leak\n\nThe seal was worn\n\nRefs: #7\n",
			  .finds = "ending" },
			{ .with = "in: type, max: 5",
			  .message = "refactor: move the pump\n",
			  .finds = "too-long" },
			{ .with = "in: area, allowed: [net, ipv4]",
			  .message = "net: IPv4: stop a leak\n",
			  .finds = "unknown" },
			{ .with = "in: scope, separators: '/', other-separators: false",
			  .message = "fix(pump,valve): stop a leak\n",
			  .finds = "separator" },
			{ 0 },
		},
};
