#include "search/machine.h"

#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

double bkt_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* A control group's limit: "N", or "N M" for N / M. Anything else, such as "max", is none. */
static double read_limit(const char *path) {
    char line[64];
    FILE *file = fopen(path, "re");
    if (!file)
        return INFINITY;
    char *rest = line;
    double limit = fgets(line, sizeof line, file) ? strtod(line, &rest) : 0;
    fclose(file);
    if (limit <= 0)
        return INFINITY;
    double period = strtod(rest, NULL);
    return period > 0 ? limit / period : limit;
}

/* The tightest limit among the process's group and its parents; batch systems set one there. */
static double group_limit(const char *name) {
    char group[1024] = "", line[sizeof group], path[sizeof group + 64];
    FILE *file = fopen("/proc/self/cgroup", "re");
    while (file && fgets(line, sizeof line, file))
        if (strncmp(line, "0::", 3) == 0)
            snprintf(group, sizeof group, "%.*s", (int)strcspn(line + 3, "\n"), line + 3);
    if (file)
        fclose(file);
    for (double limit = INFINITY;;) {
        snprintf(path, sizeof path, "/sys/fs/cgroup%s/%s", group, name);
        limit = fmin(limit, read_limit(path));
        char *slash = strrchr(group, '/');
        if (!slash)
            return limit;
        *slash = '\0';
    }
}

unsigned bkt_machine_processors(void) {
    cpu_set_t allowed;
    double count = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                       ? CPU_COUNT(&allowed)
                       : (double)sysconf(_SC_NPROCESSORS_ONLN);
    return (unsigned)fmax(1, fmin(fmin(count, BKT_MAX_THREADS), ceil(group_limit("cpu.max"))));
}

size_t bkt_machine_memory(void) {
    double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    bytes = fmin(bytes, group_limit("memory.max"));
    bytes = fmin(bytes, read_limit("/sys/fs/cgroup/memory/memory.limit_in_bytes"));
    struct rlimit space;
    if (getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur != RLIM_INFINITY)
        bytes = fmin(bytes, (double)space.rlim_cur);
    return (size_t)bytes;
}
