/* An in-toto Statement, version 1. Its subjects are the tips, and its predicate the JSON report. */
#include "formats.h"

/* `count` is how many subjects have been written. */
static void put_subjects(struct writer *writer, const char *name, const struct oid_list *tips,
			 size_t *count)
{
	VEC_EACH(tip, *tips) {
		struct oid_text id = oid_hex(tip);

		put(writer, (*count)++ ? "," : "");
		/* Names should be unique among the subjects. */
		put_field(writer, "\n  {\"name\": ",
			  tips->n > 1 ? arena_format(&writer->scratch, "%s#%s", name, id.text)
				      : name);
		put_format(writer, ", \"digest\": {\"gitCommit\": \"%s\"}}", id.text);
	}
	writer_pause(writer);
}

void in_toto_write(struct writer *writer)
{
	const struct outcome *outcome = writer->outcome;
	const char *name = outcome->repository.name;
	size_t count = 0;

	put(writer, "{\"_type\": \"" IN_TOTO_STATEMENT "\",\n\"subject\": [");
	if (outcome->parts)
		VEC_EACH(part, *outcome->parts)
			put_subjects(writer, (*part)->repository.path, &(*part)->tips, &count);
	else
		put_subjects(writer, name ? name : "_", &outcome->selection->range.include, &count);
	put(writer, "],\n\"predicateType\": \"" IN_TOTO_PREDICATE "\",\n\"predicate\": ");
	json_write_object(writer);
	put(writer, "}\n");
}
