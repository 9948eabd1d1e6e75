#include "conversion.h"

struct source {
	const struct peer *peer;
	const char *name;
	json_t *settings;
};

/* Two peers with one role would give two opinions of each commit, so the first is taken. */
static int choose_sources(struct conversion *conversion, const struct peer_files *files,
			  struct source sources[ROLE_COUNT])
{
	VEC_EACH(file, *files) {
		struct source source = { .name = file->name };

		if (sources[ROLE_MESSAGES].peer && peer_file_is_script(file->name))
			source.peer = &peer_commitlint;
		else
			source.peer = peer_recognise(file, &source.settings, conversion->arena,
						     conversion->err);
		if (!source.peer)
			return -1;
		if (!sources[source.peer->role].peer)
			sources[source.peer->role] = source;
		else
			conversion_refuse(conversion, file->name,
					  arena_format(conversion->arena,
						       "%s does the same job, and was converted. "
						       "Choose a file with --from.",
						       sources[source.peer->role].name));
	}
	return 0;
}

static int convert_source(struct conversion *conversion, const struct source *source)
{
	struct arena *arena = conversion->arena;
	json_t *commit_rules = conversion->earlier, *none = sketch_keep(arena, json_object());

	sketch_comment(conversion->sketch,
		       arena_format(arena, "Converted from %.*s (%s).",
				    SPAN_ARG(utf8_repair(arena, span_of(source->name))),
				    source->peer->name));
	conversion->rules = sketch_keep(arena, json_object());
	if (source->peer->role == ROLE_PULL_REQUESTS)
		conversion->earlier = none;
	if (source->peer->convert(conversion, source->settings) < 0)
		return error_prefix(conversion->err, "%s: ", source->name);
	conversion->earlier = commit_rules;
	rules_complete(conversion, conversion->rules);
	if (source->peer->role == ROLE_PULL_REQUESTS)
		json_object_set(sketch_object(conversion->sketch, "pull-request"), "rules",
				rules_difference(conversion, none, conversion->rules));
	else
		json_object_update(commit_rules, conversion->rules);
	return 0;
}

static void add_remarks(struct conversion *conversion, struct converted *result)
{
	const char *remark;
	json_t *unused;

	if (json_at(conversion->earlier, "no-fixup"))
		sketch_comment(conversion->sketch, "A leftover 'fixup!' commit now fails in CI.");
	sketch_comment(conversion->sketch,
		       "commitgate's docs/migrating.md lists the deliberate differences.");
	result->remarks =
		ARENA_ARRAY(conversion->arena, const char *, json_object_size(conversion->remarks));
	json_object_foreach(conversion->remarks, remark, unused) {
		result->remarks[result->remark_count++] = remark;
		sketch_comment(conversion->sketch, remark);
	}
}

int convert_files(struct converted *result, const struct peer_files *files, struct arena *arena,
		  struct error *err)
{
	struct conversion conversion = { .arena = arena,
					 .sketch = sketch_keep(arena, json_object()),
					 .earlier = sketch_keep(arena, json_object()),
					 .remarks = sketch_keep(arena, json_object()),
					 .err = err };
	json_t *presets = sketch_keep(
		arena, json_pack("{sO}", "extends", sketch_list(conversion.sketch, "extends")));
	struct source sources[ROLE_COUNT] = { 0 };

	if (choose_sources(&conversion, files, sources) < 0)
		return -1;
	for (size_t role = 0; role < ROLE_COUNT; role++)
		if (sources[role].peer && convert_source(&conversion, &sources[role]) < 0)
			return -1;
	json_object_set(conversion.sketch, "rules",
			rules_difference(&conversion, presets, conversion.earlier));
	*result = (struct converted){ .judges_commits = json_object_size(conversion.earlier) > 0 };
	add_remarks(&conversion, result);
	if (!result->judges_commits && !json_at(conversion.sketch, "pull-request")) {
		error_set(err, INVALID_SETTINGS, "%s has no rule that can be converted",
			  files->at[0].name);
		return error_hint(err, "%s", result->remark_count ? result->remarks[0] : "");
	}
	if (!policy_resolve(conversion.sketch, arena, err))
		return error_prefix(err, "the settings cannot be converted: ");
	result->yaml = sketch_write(conversion.sketch, arena);
	return 0;
}
