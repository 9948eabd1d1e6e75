/* The bytes of a rewritten commit. Every header that need not change is copied, known or not. */
#include "commitgate/base/utf8.h"
#include "private.h"

bool field_next(struct span *rest, struct field *field)
{
	const char *start = rest->p;
	struct span line;

	if (span_starts(*rest, SPAN("\n")) || !span_next_line(rest, &line))
		return false;
	if (!span_next(&line, ' ', &field->key))
		field->key = line;
	while (span_starts(*rest, SPAN(" ")))
		span_next_line(rest, &line);
	field->text = span_between(start, rest->p);
	return true;
}

bool field_is_signature(const struct field *field)
{
	return span_starts(field->key, SPAN("gpgsig"));
}

bool object_is_remade_by_user(const struct topic_commit *commit)
{
	/* Another person's commit keeps the forge as its committer, on which its verdict may rest.
	 */
	return commit->message.p || commit->committed_by_user ||
	       (commit->is_own && commit->signed_by == SIGNED_BY_FORGE);
}

/* What the commit's text was decoded from, or NULL if its bytes are read as they are. */
static const char *encoding_of(const struct topic_commit *commit, struct arena *arena)
{
	if (!commit->header.message.n && commit->header.encoding.n)
		return arena_copy(arena, commit->header.encoding).p;
	return commit->commit.encoding;
}

/* The parts of a commit that may be new, in the encoding that the commit will have. */
struct parts {
	struct span committer; /* Absent to keep the old one. */
	struct span message;
	const char *convert_from; /* If set, the rest is converted from this to UTF-8. */
};

static struct parts parts_in_utf8(const struct rewrite *rewrite, const struct topic_commit *commit,
				  struct arena *arena)
{
	return (struct parts){
		.committer = commit->moves && object_is_remade_by_user(commit) ? rewrite->committer
									       : NO_SPAN,
		.message = topic_commit_message(commit),
		.convert_from = encoding_of(commit, arena),
	};
}

static void add_parents(struct buf *out, const struct topic_commit *commit)
{
	for (size_t i = 0; i < commit->header.parent_count; i++) {
		const struct topic_commit *parent = commit->parents[i];

		if (parent && !oid_is_zero(&parent->new_id))
			buf_format(out, "parent %s\n", oid_hex(&parent->new_id).text);
		else
			buf_format(out, "parent %.*s\n",
				   SPAN_ARG(commit_header_parent(&commit->header, i)));
	}
}

static struct span assemble(const struct topic_commit *commit, const struct parts *parts,
			    struct arena *arena)
{
	struct span rest = commit->commit.object;
	struct buf out = { 0 };
	struct field field;

	buf_format(&out, "tree %.*s\n", SPAN_ARG(commit->header.tree));
	add_parents(&out, commit);
	rest = span_skip(rest, out.n);
	while (field_next(&rest, &field)) {
		bool is_person = span_equal(field.key, SPAN("author")) ||
				 span_equal(field.key, SPAN("committer"));

		if (field_is_signature(&field) ||
		    (parts->convert_from && span_equal(field.key, SPAN("encoding"))))
			continue;
		if (parts->committer.p && span_equal(field.key, SPAN("committer")))
			buf_format(&out, "committer %.*s\n", SPAN_ARG(parts->committer));
		else if (parts->convert_from && is_person)
			buf_add(&out, utf8_convert(arena, field.text, parts->convert_from));
		else
			buf_add(&out, field.text);
	}
	if (!span_ends(buf_span(&out), SPAN("\n")))
		buf_putc(&out, '\n');
	buf_putc(&out, '\n');
	buf_add(&out, parts->message);
	return buf_finish(&out, arena);
}

/* False if the text would not come back the same from that encoding. Absent text stays absent. */
static bool encode(struct span *text, const char *encoding, struct arena *arena)
{
	struct span original = *text;

	if (!original.n)
		return true;
	*text = utf8_encode(arena, original, encoding);
	return text->p && span_equal(utf8_convert(arena, *text, encoding), original);
}

struct span object_build(const struct rewrite *rewrite, const struct topic_commit *commit)
{
	struct arena *arena = rewrite->arena;
	struct parts utf8 = parts_in_utf8(rewrite, commit, arena);
	struct parts encoded = { .committer = utf8.committer, .message = commit->message };

	if (!utf8.convert_from || !encode(&encoded.committer, utf8.convert_from, arena) ||
	    !encode(&encoded.message, utf8.convert_from, arena))
		return assemble(commit, &utf8, arena);
	if (!encoded.message.p)
		encoded.message = commit->header.message;
	return assemble(commit, &encoded, arena);
}

const struct commit *rewrite_draft(const struct rewrite *rewrite, const struct topic_commit *commit,
				   struct arena *arena)
{
	struct parts parts = parts_in_utf8(rewrite, commit, arena);
	struct span object = assemble(commit, &parts, arena);
	struct commit *draft = ARENA_NEW(arena, struct commit);
	struct commit_header header;

	commit_header_parse(&header, object);
	commit_parse(draft, arena, object, &header);
	/* Until it is signed again, the old signature stands for the new one. */
	if (!commit->moves || commit->signed_by == SIGNED_BY_USER)
		draft->object = commit->commit.object;
	return draft;
}
