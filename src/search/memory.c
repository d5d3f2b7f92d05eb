#include "search/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "search/machine.h"
#include "search/solver.h"

#define HUGE_PAGE ((size_t)2 << 20)
#define ALWAYS_AFFORDABLE ((size_t)16 << 20)
enum { ALIGNMENT = 64 };

/* Stands just before each allocation. */
typedef struct header {
    bkt_account *account;
    void *base;
    size_t bytes;
} header;

size_t bkt_account_limit(bkt_account *account) {
    if (account->limit == 0)
        account->limit = bkt_machine_memory() / 4 * 3;
    return account->limit;
}

bool bkt_account_affords(bkt_account *account, double bytes) {
    double total = (double)account->used + bytes;
    return (account->limit == 0 && total <= ALWAYS_AFFORDABLE) ||
           total <= (double)bkt_account_limit(account);
}

bkt_status bkt_check_memory(double bytes, size_t limit, const char *needs, bkt_error *error) {
    bkt_account account = {.limit = limit};
    if (bkt_account_affords(&account, bytes))
        return BKT_OK;
    return bkt_fail(error, BKT_MEMORY_LIMIT, "%s about %s of memory, and the limit is %s", needs,
                    bkt_spell_size(bytes).text, bkt_spell_size((double)account.limit).text);
}

static size_t mapped_size(size_t bytes) {
    return bytes + 2 * HUGE_PAGE;
}

static char *align_after_header(char *base, size_t alignment) {
    char *start = base + sizeof(header);
    return start + (-(uintptr_t)start & (alignment - 1));
}

static char *obtain(size_t bytes, char **base) {
    if (bytes < HUGE_PAGE) {
        *base = calloc(1, bytes + sizeof(header) + ALIGNMENT);
        return *base ? align_after_header(*base, ALIGNMENT) : NULL;
    }
    *base =
        mmap(NULL, mapped_size(bytes), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (*base == MAP_FAILED) // NOLINT(performance-no-int-to-ptr)
        return NULL;
    char *memory = align_after_header(*base, HUGE_PAGE);
    madvise(memory, bytes, MADV_HUGEPAGE);
    return memory;
}

void *bkt_account_alloc(bkt_account *account, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX >> 16)
        return NULL;
    account->used += bytes;
    char *base, *memory = bkt_account_affords(account, 0) ? obtain(bytes, &base) : NULL;
    if (!memory) {
        account->used -= bytes;
        return NULL;
    }
    ((header *)memory)[-1] = (header){account, base, bytes};
    return memory;
}

void bkt_run_free(void *memory) {
    if (!memory)
        return;
    header own = ((header *)memory)[-1];
    own.account->used -= own.bytes;
    if (own.bytes < HUGE_PAGE)
        free(own.base);
    else
        munmap(own.base, mapped_size(own.bytes));
}

bkt_size_text bkt_spell_size(double bytes) {
    static const char *const units[] = {"bytes", "KB", "MB", "GB", "TB"};
    int unit = 0;
    for (; unit < 4 && bytes >= 1000; unit++)
        bytes /= 1024;
    bkt_size_text size;
    snprintf(size.text, sizeof size.text, "%.3g %s", bytes, units[unit]);
    return size;
}
