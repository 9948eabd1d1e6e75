/* The key `min-version`. */
#include "commitgate/base/version.h"
#include "loader.h"

enum {
	VERSION_PARTS = 3
};

/* Parts that are left out are 0. */
static bool version_parse(struct span text, uint64_t parts[VERSION_PARTS])
{
	struct span part;

	span_eat_nocase(&text, SPAN("v"));
	if (!text.n || span_ends(text, SPAN(".")))
		return false;
	for (int i = 0; i < VERSION_PARTS; i++) {
		parts[i] = 0;
		if (span_next(&text, '.', &part) && !span_to_number(part, &parts[i]))
			return false;
	}
	return !text.n;
}

int min_version_check(const struct loader *loader, const struct node *root)
{
	const struct node *node = root->type == NODE_MAPPING ? node_get(root, "min-version") : NULL;
	uint64_t wanted[VERSION_PARTS], own[VERSION_PARTS];
	struct error *err = loader->decoder.err;
	int part = 0;

	if (!node)
		return 0;
	if (!version_parse(span_trim(node->text), wanted) ||
	    !version_parse(SPAN(COMMITGATE_VERSION), own))
		return place_error(node->place, err,
				   "'min-version' takes a version, such as '0.2'");
	while (part < VERSION_PARTS && wanted[part] == own[part])
		part++;
	if (part == VERSION_PARTS || wanted[part] < own[part])
		return 0;
	place_error(node->place, err,
		    "the policy needs commitgate %.*s or newer, and this is " COMMITGATE_VERSION,
		    BRIEF(span_trim(node->text)));
	return error_hint(err, "Upgrade commitgate where this check runs.");
}
