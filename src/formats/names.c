#include "formats/names.h"

#include <stdlib.h>
#include <xxhash.h>

static bkt_text text_of(const bkt_names *names, uint32_t number) {
    const size_t *ends = (const size_t *)names->ends.data;
    size_t start = number ? ends[number - 1] : 0;
    return (bkt_text){names->pool.data + start, ends[number] - start};
}

static uint64_t hash_of(bkt_text text) {
    return XXH3_64bits(text.data, text.size) >> 32;
}

/* The text's slot, or the empty one where it belongs. */
static uint64_t *slot_of(const bkt_names *names, bkt_text text, uint64_t hash) {
    for (size_t at = hash;; at++) {
        uint64_t *slot = &names->slots[at & (names->slot_count - 1)];
        if (!*slot ||
            (*slot >> 32 == hash && bkt_text_equal(text, text_of(names, (uint32_t)*slot - 1))))
            return slot;
    }
}

static bool grow(bkt_names *names) {
    size_t count = names->slot_count ? 2 * names->slot_count : 256;
    uint64_t *slots = calloc(count, sizeof *slots);
    if (!slots)
        return false;
    for (size_t k = 0; k < names->slot_count; k++) {
        size_t at = names->slots[k] >> 32;
        if (!names->slots[k])
            continue;
        while (slots[at & (count - 1)])
            at++;
        slots[at & (count - 1)] = names->slots[k];
    }
    free(names->slots);
    names->slots = slots;
    names->slot_count = count;
    return true;
}

uint32_t bkt_names_find(const bkt_names *names, bkt_text text) {
    return names->count ? (uint32_t)*slot_of(names, text, hash_of(text)) - 1 : BKT_NO_NAME;
}

uint32_t bkt_names_add(bkt_names *names, bkt_text text) {
    if (names->count >= names->slot_count / 4 && !grow(names))
        return BKT_NO_NAME;
    uint64_t hash = hash_of(text);
    uint64_t *slot = slot_of(names, text, hash);
    if (!*slot) {
        if (!bkt_buffer_append(&names->pool, text.data, text.size) ||
            !bkt_buffer_append(&names->ends, &names->pool.size, sizeof(size_t)))
            return BKT_NO_NAME;
        *slot = hash << 32 | ++names->count;
    }
    return (uint32_t)*slot - 1;
}

void bkt_names_free(bkt_names *names) {
    bkt_buffer_free(&names->pool);
    bkt_buffer_free(&names->ends);
    free(names->slots);
}
