/* The entries of `waivers`, as they are read. excuse/waivers.c applies them. */
#include "commitgate/repo/oid.h"
#include "loader.h"

enum {
	SHORTEST_WAIVED_ID = 7
};

const struct rule_option waiver_options[] = {
	{ .key = "commit",
	  OPTION_TEXT(struct waiver, commit),
	  .help = "The commit's id, of at least 7 digits." },
	{ .key = "rules",
	  OPTION_LIST(struct waiver, rules, TYPE_WORDS),
	  .help = "The rules to waive. If left out, all are." },
	{ .key = "reason",
	  OPTION_TEXT(struct waiver, reason),
	  .help = "Why the commit is excused." },
	{ .key = "approved-by",
	  OPTION_TEXT(struct waiver, approved_by),
	  .help = "Who agreed to it." },
	{ 0 },
};

int waiver_add(const struct loader *loader, const struct node *node)
{
	struct waiver waiver = { .place = node->place };
	struct error *err = loader->decoder.err;
	unsigned given = 0;
	struct span id;

	if (options_decode_all(&loader->decoder, waiver_options, node, "a waiver", &waiver,
			       &given) < 0)
		return -1;
	id = span_of(waiver.commit);
	if (id.n < SHORTEST_WAIVED_ID || !oid_could_abbreviate(id))
		return place_error(
			node->place, err,
			"a waiver needs a 'commit': an id of at least %d hexadecimal digits",
			SHORTEST_WAIVED_ID);
	if (!waiver.reason)
		return place_error(node->place, err, "a waiver needs a 'reason'");
	if (!waiver.rules.n && node_get(node, "rules"))
		return place_error(node->place, err,
				   "'rules' has an empty list; leave it out to waive every rule");
	if (locks_check_waiver(loader, &waiver) < 0)
		return -1;
	waiver.commit = utf8_fold(&loader->policy->arena, id).p;
	VEC_PUSH(loader->policy->waivers, waiver);
	return 0;
}

int waivers_validate(const struct policy *policy, struct error *err)
{
	VEC_EACH(waiver, policy->waivers)
		VEC_EACH(name, waiver->rules)
			if (!span_equal(name->folded, SPAN(COMMIT_OBJECT_RULE)) &&
			    !policy_find_rule(policy, name->text))
				return policy_unknown_rule(policy, waiver->place, name->text, err);
	return 0;
}
