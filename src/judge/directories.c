#include "directories.h"

#include "commitgate/repo/git.h"
#include "commitgate/repo/tree.h"

static struct paths hand_over(struct path_list list, struct arena *arena)
{
	arena_defer(arena, free, list.at);
	return (struct paths){ list.at, list.n };
}

int directories_of_commit(struct reader *reader, const struct commit_header *header,
			  struct span directory, struct arena *arena, struct paths *names,
			  struct error *err)
{
	struct oid tree = oid_from_hex(header->tree);
	struct path_list list = { 0 };
	int status = tree_list_directories(reader, &tree, directory, arena, &list, err);

	*names = hand_over(list, arena);
	return status < 0 ? -1 : 1;
}

int directories_of_pending(const struct pending *pending, struct span directory,
			   struct arena *arena, struct paths *names, struct error *err)
{
	const char *tree = arena_format(arena, "HEAD:%.*s", SPAN_ARG(directory));
	struct path_list list = { 0 };
	struct span listing, name;

	if (!pending->merge_head)
		return 0;
	if (git_ask(arena, GIT_COMMAND("ls-tree", "-d", "-z", "--name-only", "--full-tree", tree),
		    &listing, err) < 0)
		return -1;
	while (span_next(&listing, '\0', &name))
		VEC_PUSH(list, name);
	*names = hand_over(list, arena);
	return 1;
}
