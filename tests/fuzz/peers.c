#include "../../src/convert/conversion.h"
#include "commitgate/policy/policy.h"
#include "targets.h"

/* `*yaml` stays absent if the settings are refused, as they may be. */
static const char *convert(struct peer_file file, struct span *yaml, struct arena *arena)
{
	struct converted result;
	struct policy policy = { 0 };
	struct error err = { 0 };
	int status;

	if (convert_files(&result, &(struct peer_files){ &file, 1 }, arena, &err) < 0)
		return err.code ? NULL : "settings were refused without a reason";
	*yaml = result.yaml;
	status = policy_add_text(&policy, "converted", result.yaml, NULL, &err);
	policy_release(&policy);
	return status < 0 ? "a converted policy does not load" : NULL;
}

/* The input is a file of any peer. */
const char *fuzz_peer(struct span input, struct arena *arena)
{
	struct span yaml;

	return convert((struct peer_file){ "settings", input }, &yaml, arena);
}

/* The input is the rest of a .gitlint. */
const char *fuzz_peer_ini(struct span input, struct arena *arena)
{
	struct span text = span_of(arena_format(arena, "[general]\n%.*s", SPAN_ARG(input))), yaml;

	return convert((struct peer_file){ ".gitlint", text }, &yaml, arena);
}

/* The input is the name of an unknown rule and also a scope, and must stay text, but trimmed. */
const char *fuzz_peer_text(struct span input, struct arena *arena)
{
	const char *text = arena_format(arena, "x%.*s", SPAN_ARG(utf8_repair(arena, input)));
	json_t *settings =
		json_pack("{ss s{s[is] s[is[s]]}}", "extends", "@commitlint/config-conventional",
			  "rules", text, 2, "always", "scope-enum", 2, "always", text);
	struct span yaml = NO_SPAN;
	const char *problem = convert(
		(struct peer_file){ "settings.json", json_finish(settings, arena) }, &yaml, arena);
	json_t *policy, *scope;

	if (problem || !yaml.p)
		return problem ? problem : "valid settings were refused";
	policy = syntax_constant(arena, yaml.p);
	scope = json_array_get(json_at(policy, "rules.conventional.scopes"), 0);
	if (json_object_size(policy) > 2)
		return "text became a key of the policy";
	if (scope ? !span_equal(json_to_span(scope), span_trim(span_of(text)))
		  : !span_find(yaml, SPAN("# Not converted: the settings for conventional")))
		return "a scope was changed or dropped in silence";
	return NULL;
}
