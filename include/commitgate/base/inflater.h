/*
 * Lends libdeflate to a library that calls zlib. It is much the quicker on small streams, which is
 * most of the work of reading a pack, but it can only unpack a stream whole.
 */
#ifndef COMMITGATE_BASE_INFLATER_H
#define COMMITGATE_BASE_INFLATER_H

struct inflater;

struct inflater *inflater_new(void);
void inflater_free(struct inflater *inflater);

/*
 * From now on, each inflate() on this thread fails unless it is given a whole stream and room for
 * the result. NULL goes back to zlib. A library that is bound to zlib itself is not affected.
 */
void inflater_use(struct inflater *inflater);

#endif
