/* Records as declarations. Committing one vouches for all that it then lists. */
#include "commitgate/base/file.h"
#include "commitgate/commit/record.h"
#include "steps.h"

enum {
	RECORD_SIZE_LIMIT = 16 * MEBIBYTE
};

/* 1 with the cleaned text, 0 if there is a link or no file at all, or -1. */
static int read_plain_file(struct reader *reader, const struct oid *commit, const char *path,
			   struct arena *arena, struct span *text, struct error *err)
{
	struct tree_stop stop;
	int found;

	if (tree_follow(reader, commit, path, &stop, err) < 0)
		return -1;
	if (stop.kind != TREE_FILE)
		return 0;
	found = tree_read_file(reader, commit, path, RECORD_SIZE_LIMIT, arena, text, err);
	if (found > 0)
		*text = record_clean(arena, *text);
	return found;
}

/* The sign-off of the commit's author; absent if there is none. */
static struct identity own_signoff(const struct commit *commit, const struct signers *terms,
				   struct arena *scratch)
{
	struct signers author = { terms->options,
				  terms->mailmap,
				  { commit->author, commit->author, commit->kind == KIND_SQUASH },
				  { 0 } };
	struct span text = commit->body;
	struct identity signer;
	struct trailer line;

	while (signoff_next(&text, &terms->options->keys, &line))
		if (!identity_parse_trailer(line.value, &signer) &&
		    signers_standing(&author, scratch, signer) == STANDING_SIGNER)
			return signer;
	return (struct identity){ 0 };
}

static bool is_in_name_of(const struct record *record, struct identity who, struct arena *scratch)
{
	struct identity named;

	if (!record->name.p)
		return true;
	identity_parse(record->name, &named);
	return identity_shares_name(scratch, named, who) ||
	       record_lists_address(record->addresses, who.email);
}

static struct declaration read_heading(struct arena *keep, struct arena *scratch, struct span text,
				       const struct commit *commit, const struct signers *terms)
{
	struct identity signer = own_signoff(commit, terms, scratch);
	struct declaration model = { 0 };
	struct record record;

	if (!record_parse(text, &record)) {
		model.fault = "it does not start with 'I, NAME hereby sign-off-by ...'";
	} else if (!is_in_name_of(&record, commit->author, scratch) &&
		   !(signer.email.n && is_in_name_of(&record, signer, scratch))) {
		model.fault = arena_format(keep, "it is in the name of %.*s, but %.*s committed it",
					   BRIEF(record.name), BRIEF(commit->author.name));
	} else if (!signer.email.n) {
		model.fault = "its author did not sign that commit off";
	} else {
		model.person = model.speaker = identity_copy(keep, signer);
		model.addresses = arena_copy(keep, record.addresses);
		model.makers = makers_copy(keep, (struct makers){ commit->author, commit->author,
								  commit->kind == KIND_SQUASH });
	}
	return model;
}

/* 1 with the terms of the first rule that takes the file for a record, 0 if none does, or -1. */
static int find_terms(const struct waiting *waiting, struct span path, const struct signers **terms,
		      struct error *err)
{
	int found = 0;

	for (size_t i = 0; !found && i < waiting->n; i++) {
		*terms = waiting->at[i];
		found = items_search(&(*terms)->options->records, path, NULL, err);
	}
	return found;
}

static int read_record(struct record_reader *reader, const struct walk_visit *visit,
		       const struct commit *commit, struct span path, struct found *found,
		       struct error *err)
{
	const struct signers *terms = NULL;
	struct span text = NO_SPAN, rest, id;
	struct buf ids = { 0 };
	struct found_record *record;
	int status = find_terms(reader->waiting, path, &terms, err);

	if (status > 0)
		status = read_plain_file(visit->reader, visit->id,
					 arena_copy(reader->scratch, path).p, reader->scratch,
					 &text, err);
	if (status <= 0)
		return status;
	rest = text;
	while (record_next_id(&rest, &id))
		buf_join(&ids, " ", utf8_fold(reader->scratch, id));
	record = ARENA_NEW(reader->keep, struct found_record);
	*record = (struct found_record){
		.next = found->records,
		.declaration = read_heading(reader->keep, reader->scratch, text, commit, terms),
		.ids = buf_finish(&ids, reader->keep),
	};
	record->declaration.record = arena_copy(reader->keep, path).p;
	found->records = record;
	return 0;
}

int records_visit(struct record_reader *reader, const struct walk_visit *visit,
		  const struct commit *commit, struct found *found, struct error *err)
{
	if (commit->parent_count > 1)
		return 0;
	reader->paths.n = 0;
	if (tree_changed_paths(visit->reader, &reader->trees, visit->header, NULL, reader->scratch,
			       &reader->paths, err) < 0)
		return -1;
	VEC_EACH(path, reader->paths)
		if (read_record(reader, visit, commit, *path, found, err) < 0)
			return -1;
	return 0;
}

void record_reader_release(struct record_reader *reader)
{
	tree_cache_release(&reader->trees);
	VEC_RELEASE(reader->paths);
}

/* Adds the ids that the file lists at any of the tips. */
static int list_present(struct dco *dco, const char *path, const struct oid_list *tips,
			struct map *present)
{
	struct arena scratch = { 0 };
	bool is_wide = false;
	int status = 0;

	for (size_t i = 0; status >= 0 && i < tips->n; i++) {
		struct span text = NO_SPAN, id;

		arena_reset(&scratch);
		status = read_plain_file(repo_reader(dco->repo), &tips->at[i], path, &scratch,
					 &text, dco->err);
		is_wide |= span_find_byte(text, '\0') != NULL;
		while (status > 0 && record_next_id(&text, &id))
			map_put(present, utf8_fold(&scratch, id));
	}
	arena_release(&scratch);
	if (is_wide)
		VEC_PUSH(dco->outcome->notes,
			 arena_format(
				 dco->outcome->arena,
				 "The record %.*s holds NUL bytes; save it as UTF-8, not UTF-16.",
				 BRIEF(span_of(path))));
	return status < 0 ? -1 : 0;
}

int records_add(struct dco *dco, const struct found_list *commits, const struct oid_list *tips,
		struct declarations *all)
{
	struct map paths = { .arena = &dco->scratch }, present = paths;

	VEC_EACH(found, *commits)
		for (struct found_record *record = (*found)->records; record; record = record->next)
			if (map_first_sight(&paths, span_of(record->declaration.record)) &&
			    list_present(dco, record->declaration.record, tips, &present) < 0)
				return -1;
	VEC_EACH(found, *commits)
		for (struct found_record *record = (*found)->records; record; record = record->next)
			for (struct span ids = record->ids, id; span_next_word(&ids, &id);)
				if (map_find(&present, id))
					declarations_add(all, &record->declaration, id,
							 &(*found)->id);
	return 0;
}
