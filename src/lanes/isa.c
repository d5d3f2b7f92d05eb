#include "lanes/isa.h"

#include <stdlib.h>
#include <strings.h>

#include "backtrack/status.h"

const char *bkt_isa_name(bkt_isa isa) {
    static const char *const names[BKT_ISA_COUNT] = {"plain", "neon", "avx2", "avx512"};
    return names[isa];
}

/* These lists match the flags in cmake/Kernels.cmake. */
bool bkt_isa_supported(bkt_isa isa) {
#if defined(__x86_64__)
#define HAS __builtin_cpu_supports
    bool avx2 = HAS("avx2") && HAS("bmi") && HAS("bmi2") && HAS("popcnt");
    if (isa == BKT_ISA_AVX2)
        return avx2;
    if (isa == BKT_ISA_AVX512)
        return avx2 && HAS("avx512f") && HAS("avx512bw") && HAS("avx512cd") && HAS("avx512dq") &&
               HAS("avx512vl") && HAS("avx512vbmi") && HAS("avx512vbmi2") &&
               HAS("avx512vpopcntdq") && HAS("avx512bitalg") && HAS("gfni");
#elif defined(__aarch64__)
    if (isa == BKT_ISA_NEON)
        return true;
#endif
    return isa == BKT_ISA_PLAIN;
}

bool bkt_isa_choose(const char *cap, bkt_isa *isa) {
    if (!cap)
        cap = getenv("BACKTRACK_ISA");
    int best = BKT_ISA_COUNT - 1;
    while (!bkt_isa_supported((bkt_isa)best))
        best--;
    *isa = (bkt_isa)best;
    if (!cap || !*cap)
        return true;
    for (int named = 0; named < BKT_ISA_COUNT; named++)
        if (strcasecmp(cap, bkt_isa_name((bkt_isa)named)) == 0) {
            if (bkt_isa_supported((bkt_isa)named))
                *isa = (bkt_isa)named;
            return true;
        }
    return false;
}

const char *bkt_instruction_set(void) {
    bkt_isa isa;
    bkt_isa_choose(NULL, &isa);
    return bkt_isa_name(isa);
}
