#include "conversion.h"

static const struct row rows[] = {
	{ "allowRemediationCommits.individual", .becomes = "signoff: {remediation: individual}" },
	{ "allowRemediationCommits.thirdParty", .becomes = "signoff: {remediation: third-party}" },
	{ "require.members",
	  .refusal = "Only GitHub knows the members, so here everyone needs a sign-off. To exempt "
		     "them, list their addresses in a file, and add the override `{when: {author: "
		     "{file: members.txt}}, rules: {signoff: off}}`. Anyone can claim an address, "
		     "so turn on the rule `signature` in it too." },
	{ "allowOverrideAction", .refusal = "Write a waiver in place of the override button." },
	{ 0 },
};

static void name_the_rest(struct conversion *conversion, const char *path, json_t *value)
{
	const struct row *row = row_find(rows, path);
	const char *key;
	json_t *inner;
	bool flag;

	if (!row && (json_is_object(value) || json_is_null(value)))
		json_object_foreach(value, key, inner)
			name_the_rest(conversion,
				      arena_format(conversion->arena, "%s%s%s", path,
						   *path ? "." : "", key),
				      inner);
	else if (row && !value_to_flag(value, &flag))
		conversion_refuse(conversion, path, "Its value is not true or false.");
	else if (!row || (row->refusal && flag != !strcmp(path, "require.members")))
		conversion_apply(conversion, row, (struct use){ .name = path });
}

static bool is_on(json_t *settings, const struct row *row)
{
	bool flag;

	return value_to_flag(json_at(settings, row->setting), &flag) && flag;
}

static int convert(struct conversion *conversion, json_t *settings)
{
	const struct row *individual = &rows[0], *third_party = &rows[1];

	conversion_extend(conversion, "dco-app");
	/* As in the app, thirdParty does nothing by itself. */
	if (is_on(settings, individual))
		conversion_apply(conversion,
				 is_on(settings, third_party) ? third_party : individual,
				 (struct use){ .name = "allowRemediationCommits" });
	json_object_update_missing(
		sketch_object(conversion->rules, "signoff"),
		json_at(preset_resolve("dco-app", conversion->arena), "rules.signoff"));
	name_the_rest(conversion, "", settings);
	return 0;
}

const struct peer peer_dco_app = { "the DCO app", ROLE_SIGNOFF, rows, convert };
