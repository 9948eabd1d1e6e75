#include "commitgate/base/thread.h"

#include "commitgate/base/file.h"

enum {
	STACK_SIZE = 8 * MEBIBYTE /* Trees are compared by recursion, and macOS gives less. */
};

bool thread_start(pthread_t *thread, void *(*run)(void *argument), void *argument)
{
	pthread_attr_t attributes;
	bool has_started;

	if (pthread_attr_init(&attributes) != 0)
		return false;
	pthread_attr_setstacksize(&attributes, STACK_SIZE);
	has_started = pthread_create(thread, &attributes, run, argument) == 0;
	pthread_attr_destroy(&attributes);
	return has_started;
}
