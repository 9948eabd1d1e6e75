#include "support.h"

#include "commitgate/base/utf8.h"

static const char every_rule[] =
	"extends: [default, dco, bracket-tags, squash, conventional, gitlint, kernel]\n"
	"rules: {signoff: {co-authors: true, remediation: third-party}, title-mood: , "
	"issue-reference: , title-words: {vague: true},\n"
	"  title-tags: {allowed: [doc], aliases: {docs: doc}, max: 2}, conventional: {scopes: [a], "
	"breaking: consistent},\n"
	"  title-area: {allowed: a}, message-part: {in: scope, case: [camel, kebab], ends-with: "
	"a},\n"
	"  trailers: {placement: true, last: Refs, required: [Refs], allowed: [Link]}, placed: "
	"{rule: signoff, placement: "
	"trailers, match: name-and-email}}\n";

struct inputs *shared_inputs(void)
{
	static struct inputs inputs;
	struct error err;

	if (!inputs.policy.rules.n &&
	    policy_add_text(&inputs.policy, "every rule", span_of(every_rule), NULL, &err) < 0)
		abort();
	inputs.digest = "0";
	return &inputs;
}

bool is_within(struct span part, struct span whole)
{
	return !part.n || (part.p >= whole.p && span_end(part) <= span_end(whole));
}

struct commit as_message(struct span input, struct arena *arena)
{
	struct commit commit = { .parent_count = 1 };

	identity_parse(utf8_repair(arena, span_take(input, 60)), &commit.author);
	commit_set_message(&commit, arena, input);
	return commit;
}
