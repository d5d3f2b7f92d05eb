#include "search/problem.h"

#include <endian.h>
#include <xxhash.h>

void bkt_fingerprint_bytes(bkt_fingerprint *fingerprint, const void *bytes, size_t size) {
    fingerprint->hash = XXH64(bytes, size, fingerprint->hash);
}

void bkt_fingerprint_number(bkt_fingerprint *fingerprint, uint64_t number) {
    uint64_t bytes = htole64(number);
    bkt_fingerprint_bytes(fingerprint, &bytes, sizeof bytes);
}

void bkt_problem_free(bkt_problem *problem) {
    if (problem)
        problem->kind->destroy(problem);
}
