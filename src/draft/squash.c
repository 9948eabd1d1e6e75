#include "commitgate/commit/editor.h"
#include "commitgate/commit/footer.h"
#include "commitgate/commit/title.h"
#include "commitgate/commit/trailers.h"
#include "commitgate/draft/draft.h"
#include "commitgate/rules/hidden.h"

struct squash {
	struct arena *arena;
	const struct mailmap *mailmap;
	struct map seen; /* Everything that has been written, so that nothing is written twice. */
	struct span title;
	struct buf body, paragraph, notes, trailers, co_authors, signoffs;
	bool in_footer; /* The paragraph is from one, and so goes to `notes`. */
};

static bool is_new(struct squash *squash, struct span text)
{
	return map_first_sight(&squash->seen, utf8_fold(squash->arena, text));
}

static bool is_new_person(struct squash *squash, struct span role, struct identity who)
{
	who = mailmap_resolve(squash->mailmap, squash->arena, who);
	return is_new(squash, span_of(arena_format(squash->arena, "%.*s<%.*s", SPAN_ARG(role),
						   SPAN_ARG(who.email.n ? who.email : who.name))));
}

/* A line without its skip markers, and without hidden characters. */
static struct span tidy(struct squash *squash, struct span line)
{
	const size_t longest = sizeof("[actions skip]");
	struct buf out = { 0 };

	for (line = hidden_remove(squash->arena, line).text; line.n;) {
		int32_t c = utf8_next(&line);
		struct span tail, marker;

		utf8_put(&out, c);
		if (c != ']')
			continue;
		/* Looking back also catches a marker that is left by removing another. */
		tail = span_skip(buf_span(&out), out.n > longest ? out.n - longest : 0);
		if (skip_marker_next(&tail, &marker)) {
			out.n = (size_t)(marker.p - out.p);
			if (!out.n || span_ends(buf_span(&out), SPAN(" ")))
				span_eat(&line, SPAN(" "));
		}
	}
	return span_trim_end(buf_finish(&out, squash->arena));
}

static bool is_meaningful(struct span title)
{
	struct title parts = title_parse(title, NULL);

	return title.n && !title_is_vague(&parts) && !title_wip_mark(&parts).p &&
	       !title_eat_fixup(&title) && !title_is_remediation(title) &&
	       !span_starts_nocase(title, SIGNED_OFF_BY);
}

static void add_block(struct squash *squash, struct span text)
{
	struct span body = buf_span(&squash->body), last;
	bool in_list =
		span_last_line(&body, &last) && squash_bullet(last).p && squash_bullet(text).p;

	buf_format(&squash->body, "%s%.*s\n", in_list ? "" : "\n", SPAN_ARG(text));
}

static void end_paragraph(struct squash *squash)
{
	struct span text = buf_span(&squash->paragraph);

	if (text.n && (squash_bullet(text).p || is_new(squash, text))) {
		if (squash->in_footer)
			buf_format(&squash->notes, "\n%.*s\n", SPAN_ARG(text));
		else
			add_block(squash, text);
	}
	squash->paragraph.n = 0;
}

/* Moves a line that names a person into `list`. Returns whether it was such a line. */
static bool take_person(struct squash *squash, struct span line, struct span key, struct buf *list)
{
	struct trailer trailer;
	struct identity who;

	if (!trailers_find(&line, key, &trailer))
		return false;
	identity_parse(trailer.value, &who);
	if (trailer.value.n && is_new_person(squash, key, who))
		buf_format(list, "%.*s: %.*s\n", SPAN_ARG(key), SPAN_ARG(trailer.value));
	return true;
}

static bool is_dropped(struct squash *squash, struct span line)
{
	struct span bullet = squash_bullet(line), rest = line;
	struct remediation remediation;

	return skip_trailer_find(line).p || remediation_next(&rest, &remediation) ||
	       span_equal(line, SPAN("---------")) ||
	       (bullet.p && (!is_meaningful(bullet) || !is_new(squash, bullet)));
}

static void add_body(struct squash *squash, const struct commit *commit, bool with_text)
{
	struct footer footer = footer_parse(commit);
	struct span block = footer.trailers, rest = commit->body, line, written;
	struct trailer trailer;

	while (span_next_line(&rest, &line)) {
		bool is_trailer = line.p >= block.p && trailer_parse_line(line, &trailer);

		if (line.p == footer.text.p) {
			end_paragraph(squash);
			squash->in_footer = true;
		}
		/* A folded trailer moves as a whole. */
		if (is_trailer) {
			rest = span_between(line.p, span_end(commit->message));
			trailers_next(&rest, &trailer);
			line = span_of(
				arena_format(squash->arena, "%.*s: %.*s", SPAN_ARG(trailer.key),
					     SPAN_ARG(trailer_unfold(squash->arena, &trailer))));
		}
		/* Tidying must not turn other text into a sign-off. */
		written = line;
		line = tidy(squash, line);
		if (span_starts_nocase(span_trim(line), SIGNED_OFF_BY) &&
		    !trailers_find(&written, SIGNED_OFF_BY, &trailer))
			continue;
		if (take_person(squash, line, SIGNED_OFF_BY, &squash->signoffs) ||
		    take_person(squash, line, CO_AUTHORED_BY, &squash->co_authors) || !with_text ||
		    is_dropped(squash, line))
			continue;
		if (is_trailer && is_new(squash, line))
			buf_format(&squash->trailers, "%.*s\n", SPAN_ARG(line));
		else if (!is_trailer && line.n)
			buf_join(&squash->paragraph, "\n", line);
		else
			end_paragraph(squash);
	}
	end_paragraph(squash);
	squash->in_footer = false;
}

static void add_commit(struct squash *squash, const struct commit *commit,
		       const struct commit *amendment)
{
	struct commit worded = *commit;
	struct span title;

	/*
	 * As in `git rebase --autosquash`: amend! replaces a message, squash! adds to it, fixup! is
	 * lost.
	 */
	if (amendment) {
		worded = (struct commit){ 0 };
		commit_set_message(&worded, squash->arena, amendment->body);
		add_body(squash, commit, false);
	}
	title = span_trim(tidy(squash, worded.subject));
	if (!worded.is_fixup && is_meaningful(title) && is_new(squash, title)) {
		if (squash->title.n)
			add_block(squash,
				  span_of(arena_format(squash->arena, "* %.*s", SPAN_ARG(title))));
		else
			squash->title = title;
	}
	add_body(squash, &worded, !worded.is_fixup || span_starts(worded.title, SPAN("squash!")));
}

static void add_commits(struct squash *squash, const struct history *history,
			const struct commit *first)
{
	struct map amendments = { .arena = squash->arena };

	for (size_t i = history->n; i-- > 0;)
		if (span_starts(history->at[i]->commit.title, SPAN("amend!")))
			map_put(&amendments, history->at[i]->commit.subject)->value =
				&history->at[i]->commit;
	is_new_person(squash, CO_AUTHORED_BY, first->author);
	for (size_t i = history->n; i-- > 0;) {
		const struct commit *commit = &history->at[i]->commit;

		if (commit->kind == KIND_MERGE)
			continue;
		add_commit(squash, commit,
			   commit->is_fixup ? NULL : map_get(&amendments, commit->subject));
		/* The squash has one author, so the others would lose their credit. */
		take_person(squash,
			    tidy(squash, span_of(arena_format(
						 squash->arena, "Co-authored-by: %s",
						 identity_format(squash->arena, commit->author)))),
			    CO_AUTHORED_BY, &squash->co_authors);
	}
}

int draft_squash(const struct history *history, const struct mailmap *mailmap, struct span title,
		 struct arena *arena, struct commit *squash, struct error *err)
{
	struct squash draft = { .arena = arena, .mailmap = mailmap, .seen = { .arena = arena } };
	const struct commit *first = NULL;
	const char *message;

	VEC_EACH(entry, *history)
		if ((*entry)->commit.kind != KIND_MERGE)
			first = &(*entry)->commit;
	if (!first)
		return error_set(err, "empty-range", "the range has no commits to squash");
	title = span_trim(title);
	if (span_next_line(&title, &draft.title))
		is_new(&draft, draft.title);
	add_commits(&draft, history, first);
	if (!draft.title.n)
		draft.title = span_trim(tidy(&draft, first->subject));
	message = arena_format(arena, "%.*s\n%s%s\n%s%s%s", SPAN_ARG(draft.title),
			       buf_finish(&draft.body, arena).p, buf_finish(&draft.notes, arena).p,
			       buf_finish(&draft.trailers, arena).p,
			       buf_finish(&draft.co_authors, arena).p,
			       buf_finish(&draft.signoffs, arena).p);
	buf_release(&draft.paragraph);
	*squash = (struct commit){ .author = first->author, .parent_count = 1 };
	commit_set_message(squash, arena,
			   editor_clean(arena, span_of(message), &(struct editor_cleanup){ 0 }));
	return 0;
}
