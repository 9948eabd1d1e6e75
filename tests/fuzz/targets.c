#include "targets.h"

#include <libxml/parser.h>
#include <sys/mman.h>
#include <unistd.h>

#include "../../src/repo/merge_narrow.h"
#include "../../src/repo/pack_index.h"
#include "../../src/select/event.h"
#include "commitgate/audit/many.h"
#include "commitgate/audit/outline.h"
#include "commitgate/base/file.h"
#include "commitgate/base/json.h"
#include "commitgate/base/regex.h"
#include "commitgate/commit/citation.h"
#include "commitgate/commit/dictionary.h"
#include "commitgate/commit/editor.h"
#include "commitgate/commit/footer.h"
#include "commitgate/commit/record.h"
#include "commitgate/commit/ticket.h"
#include "commitgate/commit/title.h"
#include "commitgate/commit/trailers.h"
#include "commitgate/draft/draft.h"
#include "commitgate/judge/programs.h"
#include "commitgate/report/report.h"
#include "commitgate/rules/signers.h"
#include "commitgate/select/ref_line.h"
#include "commitgate/select/tags.h"

static const char every_rule[] =
	"extends: [default, dco, bracket-tags, squash, conventional, gitlint, kernel]\n"
	"rules: {signoff: {co-authors: true, remediation: third-party}, title-mood: , "
	"issue-reference: , title-words: {vague: true},\n"
	"  title-tags: {allowed: [doc], aliases: {docs: doc}, max: 2}, conventional: {scopes: [a], "
	"breaking: consistent},\n"
	"  title-area: {allowed: a}, message-part: {in: scope, case: [camel, kebab], ends-with: "
	"a},\n"
	"  trailers: {placement: true, last: Refs, required: [Refs], allowed: [Link]}, placed: "
	"{rule: signoff, placement: "
	"trailers, match: name-and-email}}\n";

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

static struct inputs *shared_inputs(void)
{
	static struct inputs inputs;
	struct error err;

	if (!inputs.policy.rules.n &&
	    policy_add_text(&inputs.policy, "every rule", span_of(every_rule), NULL, &err) < 0)
		abort();
	inputs.digest = "0";
	return &inputs;
}

static bool is_within(struct span part, struct span whole)
{
	return !part.n || (part.p >= whole.p && span_end(part) <= span_end(whole));
}

static struct commit as_message(struct span input, struct arena *arena)
{
	struct commit commit = { .parent_count = 1 };

	identity_parse(utf8_repair(arena, span_take(input, 60)), &commit.author);
	commit_set_message(&commit, arena, input);
	return commit;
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

static const char *fuzz_commit(struct span input, struct arena *arena)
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

static const char *fuzz_message(struct span input, struct arena *arena)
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

static const char *fuzz_trailers(struct span input, struct arena *arena)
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

static const char *fuzz_identity(struct span input, struct arena *arena)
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

static const char *fuzz_signoff(struct span input, struct arena *arena)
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

static const char *fuzz_body(struct span input, struct arena *arena)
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

static const char *fuzz_title(struct span input, struct arena *arena)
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

static const char *locate(void *self, const char *from, const char *path, struct error *err)
{
	(void)self, (void)from, (void)err;
	return path;
}

static int read_nothing(void *self, const char *name, struct span *content, struct error *err)
{
	(void)self, (void)name, (void)content, (void)err;
	return 0;
}

static const char *fuzz_policy(struct span input, struct arena *arena)
{
	struct policy_files files = { locate, read_nothing, NULL };
	struct policy policy = { 0 }, again = { 0 };
	const char *problem = NULL;
	struct error err;

	if (policy_add_text(&policy, "fuzz", input, &files, &err) == 0 &&
	    policy_finish(&policy, &err) == 0 &&
	    (policy_add_text(&again, "resolved", policy_to_yaml(&policy, arena), &files, &err) <
		     0 ||
	     strcmp(policy_digest(&policy, arena), policy_digest(&again, arena)) != 0))
		problem = "a resolved policy does not load as the same policy";
	policy_release(&policy);
	policy_release(&again);
	return problem;
}

static int read_input(void *self, const char *name, struct span *content, struct error *err)
{
	(void)name, (void)err;
	*content = *(const struct span *)self;
	return 1;
}

static const char *fuzz_people(struct span input, struct arena *arena)
{
	struct policy_files files = { locate, read_input, &input };
	struct policy policy = { 0 };
	const char *problem = NULL;
	struct error err;

	if (policy_add_text(&policy, "fuzz", SPAN("overrides: [{when: {author: {file: a}}}]"),
			    &files, &err) == 0) {
		const struct items *people = &policy.overrides.at[0].when.author;

		VEC_EACH(person, people->at[0].values)
			if (people_have(people, (struct identity){ person->text, SPAN("") }, arena,
					&err) != 1)
				problem = "a person of the file is not found in it";
	}
	policy_release(&policy);
	return problem;
}

static const char *fuzz_answer(struct span input, struct arena *arena)
{
	struct program_answer answer = { 0 };
	struct error err;
	struct span id;

	if (program_read_answer(input, arena, &id, &answer, &err) < 0)
		return NULL;
	VEC_EACH(finding, answer)
		if (!finding->message[0] || strpbrk(finding->code, " \n") ||
		    !utf8_is_valid(span_of(finding->message)))
			return "a program's finding is not fit for a report";
	return NULL;
}

static const char *fuzz_hook(struct span input, struct arena *arena)
{
	struct ref_line parsed;
	struct span line;

	(void)arena;
	while (span_next_line(&input, &line))
		if ((ref_line_parse_push(&parsed, line) || ref_line_parse_receive(&parsed, line)) &&
		    (!parsed.ref.n || !is_within(parsed.ref, line)))
			return "a ref line has no ref";
	return NULL;
}

static const char *fuzz_event(struct span input, struct arena *arena)
{
	static const char *const names[] = { "pull_request", "merge_group", "push" };
	struct event event;
	struct error err;

	for (size_t i = 0; i < COUNT_OF(names); i++)
		if (!github_parse_event(&event, names[i], input, arena, &err))
			return "a known event has no range";
	return NULL;
}

static const char *fuzz_baseline(struct span input, struct arena *arena)
{
	struct error err = { 0 };

	return baseline_parse(&(struct map){ .arena = arena }, &(struct baseline_frame){ 0 }, input,
			      "fuzz", &err) < 0 &&
			       !err.code
		       ? "an error has no code"
		       : NULL;
}

static bool is_csv(struct span text)
{
	enum {
		SEPARATORS = 16
	};
	struct span line;

	while (span_next_line(&text, &line)) {
		size_t separators = 0;
		bool quoted = false;

		for (size_t i = 0; i < line.n; i++) {
			if (!quoted && line.p[i] == '"' && i && line.p[i - 1] == ',' &&
			    strchr("=+-@", line.p[i + 1]))
				return false;
			quoted ^= line.p[i] == '"';
			separators += !quoted && line.p[i] == ',';
		}
		if (quoted || separators != SEPARATORS)
			return false;
	}
	return true;
}

static bool parses(enum format format, struct span text)
{
	if (format == FORMAT_JSON || format == FORMAT_SARIF) {
		json_t *root = json_loadb(text.p, text.n, JSON_ALLOW_NUL, NULL);

		json_decref(root);
		return root != NULL;
	}
	if (format == FORMAT_JUNIT) {
		xmlDoc *document = xmlReadMemory(text.p, (int)text.n, NULL, NULL, XML_PARSE_NONET);

		xmlFreeDoc(document);
		return document != NULL;
	}
	return format != FORMAT_CSV || is_csv(text);
}

static const char *check_report(const struct outcome *outcome, enum format format, bool redact)
{
	static const char right_to_left_override[] = { '\xe2', '\x80', '\xae' };
	int fd = memfd_create("report", 0);
	struct span text = NO_SPAN, line;
	struct error err;

	report_write(outcome, format, &(struct report_options){ .all = true, .redact = redact }, fd,
		     "memory", &err);
	lseek(fd, 0, SEEK_SET);
	file_read_fd(outcome->arena, fd, "memory", COMMIT_SIZE_LIMIT, &text, &err);
	close(fd);
	if (!parses(format, text))
		return "a report does not parse";
	if (span_find(text, SPAN("##[")) || span_find_byte(text, 0x1b) ||
	    span_find(text,
		      (struct span){ right_to_left_override, sizeof(right_to_left_override) }))
		return "a report holds a workflow command or a control character";
	while (span_next_line(&text, &line))
		if (span_starts(span_trim(line), SPAN("::")) &&
		    !(format == FORMAT_GITHUB && span_find(span_take(line, 16), SPAN(" title="))))
			return "a line of a report is a workflow command";
	return NULL;
}

static const char *fuzz_report(struct span input, struct arena *arena)
{
	struct selection selection = { .context = CONTEXT_AUDIT,
				       .chosen_by = "fuzz",
				       .description = arena_copy(arena, input).p };
	struct outcome outcome = { .arena = arena,
				   .selection = &selection,
				   .inputs = shared_inputs() };
	struct commit commit = as_message(input, arena);
	const char *problem = NULL;

	selection.message = &commit;
	if (judge_selection(&outcome, NULL, &(struct judge_options){ 0 }, &outcome.error) < 0)
		outcome.result = RESULT_ERROR;
	else
		outcome_settle(&outcome);
	totals_count(&outcome);
	for (int format = 0; format_names[format] && !problem; format++)
		problem = check_report(&outcome, (enum format)format, input.n % 2);
	outcome_release(&outcome);
	return problem;
}

/* The input is all that follows an index's table of first bytes, whose count is made to fit. */
static const char *fuzz_pack_index(struct span input, struct arena *arena)
{
	struct buf file = { 0 };
	struct pack_entries entries;
	struct pack_index index;
	const char *problem = NULL;
	uint32_t offset, previous = 0;

	buf_add(&file, SPAN("\377tOc\0\0\0\2"));
	buf_repeat(&file, '\0', 256 * sizeof(uint32_t) - 1);
	buf_putc(&file, (char)(input.n / 27));
	buf_add(&file, input);
	pack_index_parse(&index, buf_finish(&file, arena), OID_SHA1_SIZE);
	entries = pack_index_list(&index, 0, INT32_MAX);
	VEC_EACH(entry, entries) {
		struct oid id = pack_index_id(&index, entry->number);

		pack_index_find(&index, &id, &offset);
		if (entry->offset < previous)
			problem = "the objects of a pack are out of order";
		previous = entry->offset;
	}
	VEC_RELEASE(entries);
	return problem;
}

/* Cuts the input at each 0x01 byte into the three sides of a merge. */
static void split_sides(struct span input, struct span *sides)
{
	for (enum side side = BASE; side < SIDES; side++)
		if (!span_next(&input, '\1', &sides[side]))
			sides[side] = NO_SPAN;
}

static const char *fuzz_tree(struct span input, struct arena *arena)
{
	struct error err;
	struct tree_pass pass = { .id_size = OID_SHA1_SIZE, .err = &err };
	struct span rest[SIDES];
	struct tree_row row;

	(void)arena;
	split_sides(input, rest);
	while (tree_next_difference(&pass, rest, SIDES, &row) > 0)
		if (!row.name.n || span_find_byte(row.name, '\0'))
			return "an entry's name is empty, or holds a NUL";
	return NULL;
}

/* The input is a .gitattributes, and also the three versions of a file. */
static const char *fuzz_merge(struct span input, struct arena *arena)
{
	struct remerge remerge = { .attribute_files.arena = arena };
	struct merge_step step = { .remerge = &remerge };
	struct tree_cache cache = { 0 };
	struct narrowed lines = { 0 };
	struct buf tree = { 0 };
	struct error err;
	struct oid blob;
	size_t size;

	tree_pass_begin(&remerge.pass, NULL, &cache, OID_SHA1_SIZE, &err);
	blob = tree_pass_unused_id(&remerge.pass);
	step.trees[OURS] = version_of_tree(tree_pass_unused_id(&remerge.pass));
	buf_puts(&tree, "100644 .gitattributes");
	buf_putc(&tree, '\0');
	buf_add(&tree, oid_bytes(&blob));
	tree_pass_keep(&remerge.pass, &blob, arena_copy(arena, input));
	tree_pass_keep(&remerge.pass, &step.trees[OURS].id, buf_finish(&tree, arena));
	buf_puts(&remerge.pass.path, "src/pump.c");
	merge_driver(&step);
	tree_pass_end(&remerge.pass);

	split_sides(input, lines.texts);
	size = lines.texts[OURS].n + lines.texts[THEIRS].n - lines.texts[BASE].n;
	merge_narrow(&lines);
	size -= lines.texts[OURS].n + lines.texts[THEIRS].n - lines.texts[BASE].n;
	return size == lines.head.n + lines.tail.n ? NULL
						   : "narrowing a merge lost or gained bytes";
}

/* Whatever jansson reads as an object with members, the outline does too, with the same commits. */
static const char *fuzz_outline(struct span input, struct arena *arena)
{
	json_t *whole = outline_value(input, arena), *commits = json_object_get(whole, "commits");
	struct outline_items items = { 0 };
	struct outline outline;
	struct error err;

	if (outline_parse(&outline, input, arena, &err) < 0)
		return json_object_size(whole) ? "a JSON object is refused" : NULL;
	items.rest = outline.text[LONG_COMMITS];
	while (outline_next(&items))
		if (whole && !json_equal(outline_value(items.item, arena),
					 json_array_get(commits, items.count - 1)))
			return "an item is misread";
	return json_is_array(commits) &&
			       (items.is_malformed || items.count != json_array_size(commits))
		       ? "a list is misread"
		       : NULL;
}

static const char *fuzz_repos(struct span input, struct arena *arena)
{
	struct listed_repositories list = { 0 };
	const char *problem = NULL;
	struct error err;

	if (list_parse(&list, input, "fuzz", arena, &err) == 0 && !list.n)
		problem = "an empty list is accepted";
	VEC_EACH(listed, list)
		if (!listed->path[0] || strchr(listed->path, '\n'))
			problem = "a path is empty, or spans lines";
	VEC_RELEASE(list);
	return problem;
}

static const char *fuzz_tag(struct span input, struct arena *arena)
{
	struct span first = NO_SPAN;
	struct tag_name a, b;

	(void)arena;
	span_next_line(&input, &first);
	a = tag_name_parse(first);
	b = tag_name_parse(input);
	return tag_compare(&a, &a) || (tag_compare(&a, &b) < 0) != (tag_compare(&b, &a) > 0)
		       ? "tags have no order"
		       : NULL;
}

/* The first line is a glob, and the rest a name. */
static const char *fuzz_glob(struct span input, struct arena *arena)
{
	struct span glob = SPAN(""), match;
	struct error err;

	span_next_line(&input, &glob);
	for (int syntax = REGEX_PATH_GLOB; syntax <= REGEX_NAME_GLOB; syntax++) {
		const struct regex *regex =
			regex_compile(arena, glob, (enum regex_syntax)syntax, &err);

		if (regex && regex_search(regex, input, &match, &err) > 0 && match.n &&
		    (match.p < input.p || span_end(match) > span_end(input)))
			return "a match lies outside the name";
	}
	return NULL;
}

const struct fuzz_target fuzz_targets[] = {
	{ "commit", fuzz_commit },     { "message", fuzz_message },
	{ "trailers", fuzz_trailers }, { "identity", fuzz_identity },
	{ "signoff", fuzz_signoff },   { "title", fuzz_title },
	{ "body", fuzz_body },	       { "policy", fuzz_policy },
	{ "people", fuzz_people },     { "answer", fuzz_answer },
	{ "hook", fuzz_hook },	       { "event", fuzz_event },
	{ "baseline", fuzz_baseline }, { "report", fuzz_report },
	{ "outline", fuzz_outline },   { "repos", fuzz_repos },
	{ "tag", fuzz_tag },	       { "tree", fuzz_tree },
	{ "merge", fuzz_merge },       { "pack-index", fuzz_pack_index },
	{ "glob", fuzz_glob },	       { 0 },
};

const char *fuzz_run(const struct fuzz_target *target, struct span input)
{
	struct arena arena = { 0 };
	const char *problem = target->run(input, &arena);

	arena_release(&arena);
	return problem;
}
