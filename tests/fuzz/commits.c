/* Commit objects, and each part of a message. */
#include "commitgate/commit/citation.h"
#include "commitgate/commit/dictionary.h"
#include "commitgate/commit/editor.h"
#include "commitgate/commit/footer.h"
#include "commitgate/commit/record.h"
#include "commitgate/commit/ticket.h"
#include "commitgate/commit/title.h"
#include "commitgate/commit/trailers.h"
#include "commitgate/draft/draft.h"
#include "commitgate/rules/signers.h"
#include "support.h"
#include "targets.h"

static int no_paths(void *self, bool own, struct paths *paths, struct error *err)
{
	return no_repository.changed_paths(self, own, paths, err);
}

/* Every cited commit is the one being judged, so that titles get compared. */
static int find_self(void *self, struct span id, struct commit *commit, struct error *err)
{
	(void)id, (void)err;
	*commit = *(const struct commit *)self;
	return LOOKUP_FOUND;
}

static const char *judge_all(const struct commit *commit, struct arena *arena)
{
	static const struct rule_queries queries = { .changed_paths = no_paths,
						     .find_commit = find_self };
	struct criteria criteria = { .policy = &shared_inputs()->policy,
				     .mailmap = &shared_inputs()->mailmap };
	struct judge judge = { .criteria = &criteria,
			       .queries = &queries,
			       .queried = (void *)commit };
	struct judgement judgement;
	struct error err;

	judge_commit(&judge, commit, &(struct oid){ 0 }, &judgement, &err);
	judge_finish(&judge, arena);
	for (const struct finding *finding = judgement.findings; finding; finding = finding->next)
		if (!finding->line || !finding->column || !finding->fix ||
		    !is_within(finding->mark, finding->excerpt) ||
		    finding->range.start > finding->range.end ||
		    finding->range.end > commit->stored.n)
			return "a finding has no place or no fix";
	return utf8_repair(arena, commit->message).p == commit->message.p
		       ? NULL
		       : "a message is not valid UTF-8";
}

const char *fuzz_commit(struct span input, struct arena *arena)
{
	struct span signature, payload;
	struct commit_header header;
	struct commit commit;

	signature_add_keyring(arena, NO_SPAN, input);
	if (!commit_header_parse(&header, input))
		return NULL;
	for (size_t i = 0; i < header.parent_count; i++)
		if (span_while(commit_header_parent(&header, i), ascii_is_hex).n != header.tree.n)
			return "a parent is not an id";
	commit_split_signature(input, arena, &signature, &payload);
	commit_parse(&commit, arena, input, &header);
	return judge_all(&commit, arena);
}

const char *fuzz_message(struct span input, struct arena *arena)
{
	struct editor_cleanup cleanup = { .comment = SPAN("#"),
					  .cut_at_scissors = true,
					  .strip_comments = true };
	struct read_commit read = { .commit = as_message(input, arena) },
			   *list[] = { &read, &read };
	struct history history = { list, COUNT_OF(list) };
	struct commit squash;
	struct span yaml;
	struct error err;

	editor_without_html_comments(arena, editor_clean(arena, input, &cleanup));
	if (draft_policy(&history, &shared_inputs()->mailmap, arena, &yaml, &err) < 0)
		return "a drafted policy does not load";
	if (draft_squash(&history, &shared_inputs()->mailmap, NO_SPAN, arena, &squash, &err) < 0)
		return "a squash could not be drafted";
	return judge_all(&read.commit, arena);
}

const char *fuzz_trailers(struct span input, struct arena *arena)
{
	struct span block = trailers_block(input), rest = input;
	struct remediation remediation;
	struct trailer trailer;

	while (trailers_next(&block, &trailer))
		if (!is_within(trailer.text, input) ||
		    span_find_byte(trailer_unfold(arena, &trailer), '\n'))
			return "a trailer is outside the message, or still folded";
	while (trailers_find(&rest, SIGNED_OFF_BY, &trailer))
		if (!is_within(trailer.text, input))
			return "a sign-off is outside the message";
	while (remediation_next(&input, &remediation))
		if (!remediation.target.n)
			return "a remediation has no full id";
	return NULL;
}

const char *fuzz_identity(struct span input, struct arena *arena)
{
	struct mailmap mailmap = { 0 };
	struct identity who;

	mailmap_parse(&mailmap, arena, input);
	identity_parse_trailer(input, &who);
	identity_has_valid_email(who);
	identity_fold(arena, mailmap_resolve(&mailmap, arena, who));
	return is_within(identity_noreply_login(who), input) && is_within(who.name, input)
		       ? NULL
		       : "an identity is outside its text";
}

const char *fuzz_signoff(struct span input, struct arena *arena)
{
	struct commit commit = as_message(input, arena);
	struct span mended = signoff_mend(arena, commit.title, commit.author), id;
	struct identity who;
	struct record record;

	if (mended.p && (identity_parse_trailer(mended, &who) ||
			 !identity_same_name(arena, who, commit.author)))
		return "a mended sign-off is malformed, or is not the author's";
	identity_parse(commit.title, &who);
	identity_is_bot(who);
	identity_resembles(arena, who, commit.author);
	declarations_read(arena, &commit);
	requests_read(arena, &commit);
	if (record_parse(input, &record))
		record_lists_address(record.addresses, commit.author.email);
	while (record_next_id(&input, &id) || cherry_pick_next(&commit.body, &id))
		if (span_while(id, ascii_is_hex).n != id.n)
			return "an id is not hexadecimal";
	return NULL;
}

const char *fuzz_body(struct span input, struct arena *arena)
{
	struct commit commit = as_message(input, arena);
	struct footer footer = footer_parse(&commit);
	struct citation_reader reader = { .text = input };
	struct span rest = input, ticket = ticket_in_branch(input);
	struct misspelling entry;
	struct citation cited;

	if (!is_within(footer.body, commit.body) || !is_within(footer.text, commit.body) ||
	    span_end(footer.body) > footer.text.p)
		return "the body and the footer overlap, or lie outside the message";
	while (citation_next(&reader, &cited))
		if (!is_within(cited.id, input) || !is_within(cited.title, input))
			return "a citation is outside the message";
	while (dictionary_next(&rest, &entry))
		if (!entry.wrong.n || !is_within(entry.right, input))
			return "a misspelling is empty, or outside the dictionary";
	if (ticket.n)
		ticket_is_named(commit.message, ticket);
	return is_within(ticket, input) ? NULL : "a ticket is outside the name";
}

const char *fuzz_title(struct span input, struct arena *arena)
{
	struct title title =
		title_parse(input, &(struct title_grammar){ .drafts = true, .areas = true });
	struct tag_reader reader = { .rest = input };
	struct span tag, rest = input;

	(void)arena;
	title_is_vague(&title);
	while (tags_next(&reader, &tag) || skip_marker_next(&rest, &tag))
		if (!is_within(tag, input))
			return "a tag is outside the title";
	return is_within(title.header.problem_at, input) && is_within(title.description, input) &&
			       is_within(title.area, input) &&
			       is_within(title_wip_mark(&title), input)
		       ? NULL
		       : "a part is outside the title";
}
