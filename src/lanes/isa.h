/* The instruction sets, and the choice among the builds of a kernel.
 *
 * A file named *_kernel.c is compiled once for each set. It includes lanes/lanes.h and exports
 * functions or tables as BKT_KERNEL(name); all else in it is static. Other files declare them with
 *     BKT_DECLARE_KERNEL(uint64_t, bkt_rows_count, (const board *board));
 * and call BKT_PICK_KERNEL(job->isa, bkt_rows_count)(board). For a table, leave the parameters
 * empty and take BKT_PICK_KERNEL(job->isa, &bkt_table). */
#ifndef BKT_LANES_ISA_H
#define BKT_LANES_ISA_H

#include <stdbool.h>

/* In rising order, so that a cap is a minimum. */
typedef enum bkt_isa { BKT_ISA_PLAIN, BKT_ISA_NEON, BKT_ISA_AVX2, BKT_ISA_AVX512 } bkt_isa;
enum { BKT_ISA_COUNT = 4 };

const char *bkt_isa_name(bkt_isa isa);
bool bkt_isa_supported(bkt_isa isa);

/* The best set under a cap, which is BACKTRACK_ISA if NULL. False if the cap is no set's name. */
bool bkt_isa_choose(const char *cap, bkt_isa *isa);

// NOLINTBEGIN(bugprone-macro-parentheses)
#if defined(__x86_64__)
#define BKT_DECLARE_KERNEL(type, name, parameters)                                                 \
    extern type name##_plain parameters;                                                           \
    extern type name##_avx2 parameters;                                                            \
    extern type name##_avx512 parameters
#define BKT_PICK_KERNEL(isa, name)                                                                 \
    ((isa) == BKT_ISA_AVX512 ? name##_avx512 : (isa) == BKT_ISA_AVX2 ? name##_avx2 : name##_plain)
#elif defined(__aarch64__)
#define BKT_DECLARE_KERNEL(type, name, parameters)                                                 \
    extern type name##_plain parameters;                                                           \
    extern type name##_neon parameters
#define BKT_PICK_KERNEL(isa, name) ((isa) == BKT_ISA_NEON ? name##_neon : name##_plain)
#else
#define BKT_DECLARE_KERNEL(type, name, parameters) extern type name##_plain parameters
#define BKT_PICK_KERNEL(isa, name) ((void)(isa), name##_plain)
#endif
// NOLINTEND(bugprone-macro-parentheses)

#endif
