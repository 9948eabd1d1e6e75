/* libgit2 spins for ever on a loose object whose file was cut short, so that is ruled out first. */
#include <fcntl.h>
#include <unistd.h>
#include <zlib.h>

#include "private.h"

enum {
	CHUNK = 16 * 1024
};

static bool ends_early(int fd, size_t enough)
{
	unsigned char in[CHUNK], out[CHUNK];
	z_stream stream = { 0 };
	int code = Z_OK;

	if (inflateInit(&stream) != Z_OK)
		memory_exhausted();
	while (code == Z_OK && stream.total_out <= enough) {
		if (!stream.avail_in) {
			ssize_t got = read(fd, in, sizeof(in));

			stream.next_in = in;
			stream.avail_in = got > 0 ? (unsigned)got : 0;
		}
		stream.next_out = out;
		stream.avail_out = sizeof(out);
		code = inflate(&stream, Z_NO_FLUSH);
	}
	inflateEnd(&stream);
	return code == Z_BUF_ERROR;
}

bool loose_is_truncated(const struct repo *repo, const struct oid *id, size_t limit)
{
	struct oid_text hex = oid_hex(id);
	struct arena arena = { 0 };
	bool truncated = false;

	for (size_t i = 0; !truncated && i < repo->object_dirs.n; i++) {
		int fd = open(arena_format(&arena, "%s/%.2s/%s", repo->object_dirs.at[i], hex.text,
					   hex.text + 2),
			      O_RDONLY | O_CLOEXEC);

		if (fd >= 0) {
			truncated = ends_early(fd, limit + CHUNK);
			close(fd);
		}
	}
	arena_release(&arena);
	return truncated;
}
