/*
 * libgit2 has no setting for two things that cost much of a run. Where it is a shared library on
 * glibc, it calls the functions below in place of its own libraries'. A release needs neither: it
 * has no networking, and musl's locks already spin.
 */
#include <pthread.h>

#ifdef __GLIBC__
#include <dlfcn.h>

/*
 * libgit2 takes one lock for the whole process, briefly, four times for each object. Under glibc's
 * default a thread that finds it taken goes to sleep, which takes longer than reading the object.
 */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int pthread_mutex_init(pthread_mutex_t *mutex, const pthread_mutexattr_t *attributes)
{
	int (*original)(pthread_mutex_t *, const pthread_mutexattr_t *);

	if (!attributes) {
		/* NOLINTNEXTLINE(cert-fio38-c,misc-non-copyable-objects) */
		*mutex = (pthread_mutex_t)PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;
		return 0;
	}
	*(void **)&original = dlsym(RTLD_NEXT, "pthread_mutex_init");
	return original(mutex, attributes);
}

/*
 * As it starts, libgit2 has Mbed TLS or OpenSSL load the system's certificates. This program opens
 * no connection, so it loads none and trusts nobody.
 */
int mbedtls_x509_crt_parse_file(void *chain, const char *path);
int mbedtls_x509_crt_parse_path(void *chain, const char *path);
int SSL_CTX_set_default_verify_paths(void *context);

int mbedtls_x509_crt_parse_file(void *chain, const char *path)
{
	(void)chain, (void)path;
	return 0;
}

int mbedtls_x509_crt_parse_path(void *chain, const char *path)
{
	(void)chain, (void)path;
	return 0;
}

int SSL_CTX_set_default_verify_paths(void *context)
{
	(void)context;
	return 1;
}
#endif
