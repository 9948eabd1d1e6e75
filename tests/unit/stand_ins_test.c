/* The functions that stand in for zlib's and the C library's must still do those ones' jobs. */
#include <errno.h>
#include <pthread.h>
#include <zlib.h>

#include "commitgate/base/inflater.h"
#include "support.h"

enum {
	LONGEST = 5000
};

/* What one call of inflate() returns. `*out` has room for `out->n` bytes, and gets the result. */
static int inflate_once(struct span packed, struct span *out, size_t *left)
{
	z_stream stream = { .next_in = (Bytef *)packed.p,
			    .avail_in = (uInt)packed.n,
			    .next_out = (Bytef *)out->p,
			    .avail_out = (uInt)out->n };
	int code;

	assert_int_equal(inflateInit(&stream), Z_OK);
	code = inflate(&stream, Z_NO_FLUSH);
	out->n = stream.total_out;
	*left = stream.avail_in;
	inflateEnd(&stream);
	return code;
}

static void an_inflater_unpacks_whole_streams_and_zlib_the_rest(void **state)
{
	struct inflater *inflater = inflater_new();
	char text[LONGEST], packed[2 * LONGEST] = { 0 }, room[LONGEST];
	uint64_t seed = 1;

	(void)state;
	for (int round = 0; round < 200; round++) {
		size_t length = 2 + random_below(&seed, LONGEST - 2), left;
		uLongf size = sizeof(packed);
		struct span out = { room, length };

		for (size_t i = 0; i < length; i++)
			text[i] = (char)('a' + random_below(&seed, 1 + (size_t)round % 26));
		compress2((Bytef *)packed, &size, (Bytef *)text, length, round % 10);

		inflater_use(inflater);
		assert_int_equal(inflate_once((struct span){ packed, size + 7 }, &out, &left),
				 Z_STREAM_END);
		assert_true(span_equal(out, (struct span){ text, length }));
		assert_int_equal(left, 7);
		assert_int_equal(inflate_once((struct span){ packed, size - 1 }, &out, &left),
				 Z_DATA_ERROR);
		out.n = length / 2;
		assert_int_equal(inflate_once((struct span){ packed, size }, &out, &left),
				 Z_DATA_ERROR);

		inflater_use(NULL);
		out.n = length / 2;
		assert_int_equal(inflate_once((struct span){ packed, size }, &out, &left), Z_OK);
		assert_true(span_equal(out, (struct span){ text, length / 2 }));
	}
	inflater_free(inflater);
}

static void a_lock_keeps_the_kind_that_was_asked_for(void **state)
{
	pthread_mutexattr_t recursive;
	pthread_mutex_t lock;

	(void)state;
	pthread_mutexattr_init(&recursive);
	pthread_mutexattr_settype(&recursive, PTHREAD_MUTEX_RECURSIVE);
	assert_int_equal(pthread_mutex_init(&lock, &recursive), 0);
	pthread_mutex_lock(&lock);
	assert_int_equal(pthread_mutex_trylock(&lock), 0);
	pthread_mutex_unlock(&lock);
	pthread_mutex_unlock(&lock);
	pthread_mutex_destroy(&lock);
	pthread_mutexattr_destroy(&recursive);

	assert_int_equal(pthread_mutex_init(&lock, NULL), 0);
	pthread_mutex_lock(&lock);
	assert_int_equal(pthread_mutex_trylock(&lock), EBUSY);
	pthread_mutex_unlock(&lock);
	pthread_mutex_destroy(&lock);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(an_inflater_unpacks_whole_streams_and_zlib_the_rest),
		cmocka_unit_test(a_lock_keeps_the_kind_that_was_asked_for),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
