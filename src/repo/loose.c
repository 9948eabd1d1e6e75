#include "loose.h"

#include <zlib.h>

#include "commitgate/base/digest.h"
#include "object_store.h"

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
			ptrdiff_t got = os_read(fd, (char *)in, sizeof(in));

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

/* Whether any loose file of the object passes `test`, or with no test, whether there is one. */
static bool any_file(const struct repo *repo, const struct oid *id,
		     bool (*test)(int fd, size_t enough), size_t enough)
{
	struct oid_text hex = oid_hex(id);
	struct buf path = { 0 };
	bool found = false;

	for (size_t i = 0; !found && i < repo->object_dirs.n; i++) {
		int fd;

		path.n = 0;
		buf_format(&path, "%s/%.2s/%s", repo->object_dirs.at[i], hex.text, hex.text + 2);
		buf_putc(&path, '\0');
		fd = os_open_to_read(path.p);
		if (fd >= 0) {
			found = !test || test(fd, enough);
			os_close(fd);
		}
	}
	buf_release(&path);
	return found;
}

bool loose_exists(const struct repo *repo, const struct oid *id)
{
	return any_file(repo, id, NULL, 0);
}

bool loose_is_truncated(const struct repo *repo, const struct oid *id, size_t limit)
{
	return any_file(repo, id, ends_early, limit + CHUNK);
}

bool loose_matches_id(const struct oid *id, const struct object *object)
{
	unsigned char digest[DIGEST_SHA256];
	struct buf head = { 0 };

	buf_format(&head, "%s %zu%c", object_type_name(object->type), object->size, '\0');
	digest_of((enum digest_size)id->size, buf_span(&head), object->data, digest);
	buf_release(&head);
	return !memcmp(digest, id->bytes, id->size);
}
