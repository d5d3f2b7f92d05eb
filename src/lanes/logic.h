/* lanes_logic(a, b, c, formula): any bitwise formula of LANES_A, LANES_B and LANES_C, which stand
 * for the three vectors. On AVX-512 that is one instruction, which compilers often fail to find. */
#ifndef BKT_LANES_LOGIC_H
#define BKT_LANES_LOGIC_H

#include "lanes/lanes.h"

#if defined(BKT_LANES_AVX512)
enum { LANES_A = 0xF0, LANES_B = 0xCC, LANES_C = 0xAA };
#define lanes_logic(a, b, c, formula)                                                              \
    ((lanes_u32)_mm512_ternarylogic_epi32((__m512i)(a), (__m512i)(b), (__m512i)(c), (formula)&255))
#else
#define lanes_logic(a, b, c, formula)                                                              \
    __extension__({                                                                                \
        lanes_u32 LANES_A = (a), LANES_B = (b), LANES_C = (c);                                     \
        formula;                                                                                   \
    })
#endif

#endif
