/* Starting threads. */
#ifndef COMMITGATE_BASE_THREAD_H
#define COMMITGATE_BASE_THREAD_H

#include <pthread.h>
#include <stdbool.h>

/* Like pthread_create(), with as large a stack on every system. False if it cannot be started. */
bool thread_start(pthread_t *thread, void *(*run)(void *argument), void *argument);

#endif
