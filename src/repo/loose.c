/* A loose object's file is a zlib stream of "TYPE SIZE", a NUL and the content. */
#include "loose.h"

#include <errno.h>
#include <zlib.h>

enum {
	CHUNK = 16 * 1024,
	LONGEST_HEADER = 32,
};

struct loose_file {
	int fd;
	z_stream stream;
	int code; /* zlib's last. */
	unsigned char input[CHUNK];
};

/* Inflates at most `size` bytes, and returns how many there were. */
static size_t inflate_some(struct loose_file *file, char *out, size_t size)
{
	z_stream *stream = &file->stream;

	stream->next_out = (Bytef *)out;
	stream->avail_out = (uInt)size;
	while (file->code == Z_OK && stream->avail_out) {
		if (!stream->avail_in) {
			ptrdiff_t got = os_read(file->fd, (char *)file->input, CHUNK);

			stream->next_in = file->input;
			stream->avail_in = got > 0 ? (uInt)got : 0;
		}
		file->code = inflate(stream, Z_NO_FLUSH);
	}
	stream->next_out = NULL;
	if (file->code == Z_MEM_ERROR)
		memory_exhausted();
	return size - stream->avail_out;
}

static const char *damage_of(const struct loose_file *file)
{
	return file->code == Z_BUF_ERROR ? "its file is cut short" : "its file is garbled";
}

/* `start` is the content that came with the header. These return what is wrong, or NULL. */
static const char *read_content(struct loose_file *file, const struct request *request,
				struct span start)
{
	struct object *object = request->object;
	bool is_whole = object->size <= request->limit;
	size_t wanted = is_whole ? object->size : HEAD_SIZE, got = start.n;
	char *data = memory_check(malloc(wanted + LONGEST_HEADER));

	object->data = (struct span){ memcpy(data, start.p, start.n), wanted };
	/* Room for one more byte lets the stream reach its end. */
	if (got <= wanted)
		got += inflate_some(file, data + got, wanted + 1 - got);
	if (got < wanted || (is_whole && (got > wanted || file->code != Z_STREAM_END)))
		return damage_of(file);
	return !is_whole || loose_matches_id(request->id, object) ? NULL : WRONG_CONTENT;
}

static const char *read_object(struct loose_file *file, const struct request *request)
{
	char bytes[LONGEST_HEADER];
	struct span rest = { bytes, inflate_some(file, bytes, sizeof(bytes)) }, header;

	if (!span_find_byte(rest, '\0') || !span_next(&rest, '\0', &header) ||
	    !object_parse_header(request->object, header))
		return damage_of(file);
	return request_wants_content(request) ? read_content(file, request, rest) : NULL;
}

static int fetch_from(int fd, const struct request *request, struct error *err)
{
	struct loose_file file;
	const char *damage;

	file.fd = fd;
	file.stream = (z_stream){ 0 };
	file.code = inflateInit(&file.stream);
	damage = read_object(&file, request);
	inflateEnd(&file.stream);
	os_close(fd);
	if (!damage)
		return 1;
	object_release(request->object);
	return object_damaged(request->id, damage, err);
}

/* A descriptor, or -1 with errno set. */
static int open_in(const char *directory, const struct oid *id)
{
	struct oid_text hex = oid_hex(id);
	struct buf path = { 0 };
	int fd, failure;

	buf_format(&path, "%s/%.2s/%s", directory, hex.text, hex.text + 2);
	fd = os_open_to_read(path.p);
	failure = errno;
	buf_release(&path);
	errno = failure;
	return fd;
}

int loose_fetch(const struct repo *repo, const struct request *request, struct error *err)
{
	int found = 0;

	for (size_t i = 0; found <= 0 && i < repo->object_dirs.n; i++) {
		int fd = open_in(repo->object_dirs.at[i], request->id);

		if (fd >= 0)
			found = fetch_from(fd, request, err);
		else if (errno != ENOENT && errno != ENOTDIR)
			found = object_damaged(request->id, strerror(errno), err);
	}
	return found;
}

bool loose_exists(const struct repo *repo, const struct oid *id)
{
	struct request request = { .id = id, .object = &(struct object){ 0 } };
	struct error ignored;

	return loose_fetch(repo, &request, &ignored) != 0;
}

bool loose_matches_id(const struct oid *id, const struct object *object)
{
	struct oid actual = object_id_of(id->size, object->type, object->data);

	return oid_equal(&actual, id);
}
