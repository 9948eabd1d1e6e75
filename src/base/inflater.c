#include "commitgate/base/inflater.h"

#include <libdeflate.h>
#include <zlib.h>

#include "commitgate/base/memory.h"

/* A release links zlib statically, and so has to compile its inflate() under this name. */
#ifdef STATIC_ZLIB
int zlib_inflate(z_streamp stream, int flush);
#else
#include <dlfcn.h>

static int zlib_inflate(z_streamp stream, int flush)
{
	int (*original)(z_streamp, int);

	*(void **)&original = dlsym(RTLD_NEXT, "inflate");
	return original(stream, flush);
}
#endif

/* inflate() has no parameter for this. */
static _Thread_local struct libdeflate_decompressor *in_use;

struct inflater *inflater_new(void)
{
	return memory_check(libdeflate_alloc_decompressor());
}

void inflater_free(struct inflater *inflater)
{
	libdeflate_free_decompressor((struct libdeflate_decompressor *)inflater);
}

void inflater_use(struct inflater *inflater)
{
	in_use = (struct libdeflate_decompressor *)inflater;
}

int inflate(z_streamp strm, int flush)
{
	size_t taken, made;

	if (!in_use)
		return zlib_inflate(strm, flush);
	if (libdeflate_zlib_decompress_ex(in_use, strm->next_in, strm->avail_in, strm->next_out,
					  strm->avail_out, &taken, &made) != LIBDEFLATE_SUCCESS)
		return Z_DATA_ERROR;
	strm->next_in += taken;
	strm->avail_in -= (uInt)taken;
	strm->total_in += (uLong)taken;
	strm->next_out += made;
	strm->avail_out -= (uInt)made;
	strm->total_out += (uLong)made;
	return Z_STREAM_END;
}
