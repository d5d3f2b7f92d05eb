#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "faults.h"
#include "session.h"

enum { HANG_SECONDS = 30 };

static const char *chosen_kind = "";
static size_t first, last;
static atomic_size_t calls;

bool fault_strikes(const char *kind, int number) {
    if (strncmp(chosen_kind, kind, strlen(kind)) != 0)
        return false;
    size_t call = ++calls;
    if (call < first || call > last)
        return false;
    errno = number;
    return true;
}

int main(int argc, char **argv) {
    const char *fault = getenv("FAULT");
    if (fault && strchr(fault, ' ')) {
        char *end;
        chosen_kind = fault;
        first = strtoul(strchr(fault, ' '), &end, 10);
        last = *end == '+' ? SIZE_MAX : first;
    }
    alarm(HANG_SECONDS);
    fault_watch_libraries();
    int code = cli_main(argc, argv, NULL);
    chosen_kind = ""; /* a coverage build still has its counts to write */
    fprintf(stderr, "calls %zu leaks %zu\n", (size_t)calls, fault_leaks());
    return code;
}
