/* How a branching key reads. Keys compare as unsigned numbers, and the least wins. */
#ifndef BKT_COVER_WINDOW_H
#define BKT_COVER_WINDOW_H

#include <stdint.h>

#include "lanes/isa.h"

/* One choice of item looks at this many items; a key modulo it is the item's place among them. */
#define BKT_COVER_WINDOW 4096U
/* Keys below this are failed items; the next BKT_COVER_WINDOW are items with no option to spare. */
#define BKT_COVER_FORCED 0x80000000U
/* The key of an item with no need. */
#define BKT_COVER_MET UINT32_MAX

/* The least key of `count` items, a multiple of BKT_COVER_PAD. `scales` may be NULL. */
BKT_DECLARE_KERNEL(uint32_t, bkt_cover_least_key,
                   (const uint32_t *sizes, const int32_t *needs, const float *scales,
                    uint32_t count));

#endif
