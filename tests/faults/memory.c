/* Allocations that may fail, and a record of those not yet freed. */
#include <errno.h>
#include <gmp.h>
#include <iconv.h>
#include <jansson.h>
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "faults.h"

enum { MOST_LIVE = 1 << 16 };

/* Complemented, so that LeakSanitizer does not take these for references. */
static uintptr_t live[MOST_LIVE];
static size_t live_count;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void *remember(void *memory) {
    pthread_mutex_lock(&lock);
    if (live_count == MOST_LIVE)
        abort();
    if (memory)
        live[live_count++] = ~(uintptr_t)memory;
    pthread_mutex_unlock(&lock);
    return memory;
}

/* What another library allocated for us is not in the record. */
static void forget(const void *memory) {
    pthread_mutex_lock(&lock);
    for (size_t i = live_count; memory && i--;)
        if (live[i] == ~(uintptr_t)memory) {
            live[i] = live[--live_count];
            break;
        }
    pthread_mutex_unlock(&lock);
}

size_t fault_leaks(void) {
    return live_count;
}

static bool fails(void) {
    return fault_strikes("memory", ENOMEM);
}

// NOLINTBEGIN(bugprone-reserved-identifier, performance-no-int-to-ptr)
WRAP(void *, malloc, (size_t size)) {
    return fails() ? NULL : remember(__real_malloc(size));
}

WRAP(void *, calloc, (size_t count, size_t size)) {
    return fails() ? NULL : remember(__real_calloc(count, size));
}

WRAP(void *, aligned_alloc, (size_t alignment, size_t size)) {
    return fails() ? NULL : remember(__real_aligned_alloc(alignment, size));
}

WRAP(void *, realloc, (void *memory, size_t size)) {
    if (fails())
        return NULL;
    forget(memory);
    return remember(__real_realloc(memory, size));
}

WRAP(char *, strdup, (const char *string)) {
    return fails() ? NULL : remember(__real_strdup(string));
}

WRAP(char *, strndup, (const char *string, size_t size)) {
    return fails() ? NULL : remember(__real_strndup(string, size));
}

WRAP(char *, realpath, (const char *path, char *resolved)) {
    if (resolved)
        return __real_realpath(path, resolved);
    return fails() ? NULL : remember(__real_realpath(path, resolved));
}

WRAP(void, free, (void *memory)) {
    forget(memory);
    __real_free(memory);
}

WRAP(void *, mmap, (void *at, size_t size, int protection, int flags, int file, off_t offset)) {
    return fails() ? MAP_FAILED : remember(__real_mmap(at, size, protection, flags, file, offset));
}

WRAP(int, munmap, (void *memory, size_t size)) {
    forget(memory);
    return __real_munmap(memory, size);
}

WRAP(iconv_t, iconv_open, (const char *to, const char *from)) {
    return fails() ? (iconv_t)-1 : __real_iconv_open(to, from);
}

WRAP(int, pthread_create,
     (pthread_t * thread, const pthread_attr_t *attributes, void *(*run)(void *), void *user)) {
    return fails() ? EAGAIN : __real_pthread_create(thread, attributes, run, user);
}

/* GMP cannot survive a failure, so its memory is only recorded. */
static void *gmp_grow(void *memory, size_t old_size, size_t size) {
    (void)old_size;
    forget(memory);
    return remember(__real_realloc(memory, size));
}

static void *gmp_allocate(size_t size) {
    return gmp_grow(NULL, 0, size);
}

static void gmp_release(void *memory, size_t size) {
    (void)size;
    __wrap_free(memory);
}

void fault_watch_libraries(void) {
    mp_set_memory_functions(gmp_allocate, gmp_grow, gmp_release);
    json_set_alloc_funcs(__wrap_malloc, __wrap_free);
}
// NOLINTEND(bugprone-reserved-identifier, performance-no-int-to-ptr)
