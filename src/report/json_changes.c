/* What `fix` changed, as JSON. */
#include "json.h"

static void put_id(struct writer *writer, const char *before, const struct oid *id)
{
	if (!oid_is_zero(id))
		put_field(writer, before, oid_hex(id).text);
}

void changes_write_json(struct writer *writer)
{
	const struct changes *changes = writer->outcome->changes;

	if (!changes)
		return;
	put(writer, "  \"changes\": {\"reworded\": [");
	VEC_EACH(rewording, changes->rewordings) {
		put(writer, rewording == changes->rewordings.at ? "" : ",");
		put_quoted(writer, "\n    {\"message\": ", rewording->message);
		put_id(writer, ", \"old\": ", &rewording->old);
		put_id(writer, ", \"new\": ", &rewording->new);
		put(writer, "}");
		writer_pause(writer);
	}
	put(writer, "]");
	if (changes->ref) {
		put_field(writer, ",\n    \"ref\": ", changes->ref);
		put_id(writer, ", \"old\": ", &changes->old_tip);
		put_id(writer, ", \"new\": ", &changes->new_tip);
		put_count(writer, ", \"carried\": ", changes->carried);
		put_flag(writer, ", \"dry_run\": ", changes->dry_run);
		put_flag(writer, ", \"forced_push\": ", changes->pushed_to != NULL);
		put_field(writer, ", \"undo\": ", changes->undo);
		put_field(writer, ", \"push\": ", changes->push);
	}
	put(writer, "},\n");
}
