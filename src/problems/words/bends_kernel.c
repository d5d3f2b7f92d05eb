/* Finds words that bend, with one path in each lane. It is score_kernel.c for a board too large for
 * its cells to be the bits of a word, so a path holds the keys round its last tile, and a "spot"
 * for each tile: a byte of 16 times the rows, plus the columns, from the first.
 *
 * Here moves are numbered in reading order, which is the order of the keys in memory. */
#include <endian.h>

#include "lanes/lanes.h"
#include "problems/words/hunter_kernel.h"

enum { BATCH = 256, ROOM = BATCH + LANES, MOST_TILES = 16, SPOT_WORDS = MOST_TILES / 4 };

/* The trie's labels stay in the cache for this many tiles, so a path is asked that far whether it
 * leads into the range of words. */
enum { CHECKED_TILES = 3 };

enum { MOST_FRUITLESS = 1 << 18, BATCHES_BETWEEN_POLLS = 512 };

/* A new path has the fields before KEYS. MOVES are the untried ones, below the number of tiles. */
enum { PLACE, MOVES, SPOTS, NODE = SPOTS + SPOT_WORDS, KEYS, BITS = KEYS + 2, FIELDS };
enum { ALL_MOVES = 0xff, STRAIGHT_MOVES = 0x5a, ONE_TILE = 1 << BKT_MOVE_COUNT };
_Static_assert((int)FIELDS == BKT_PATH_FIELDS, "the hunter has room for each");

typedef struct batch {
    uint32_t fields[FIELDS][ROOM], link[ROOM];
    size_t count;
} batch;

typedef struct crowd {
    bkt_hunter *hunter;
    uint32_t (*waiting)[BKT_WAITING_PATHS]; /* with the first child in place of NODE */
    size_t top;
    uint32_t moves, place_steps[LANES + 4], spot_steps[LANES + 4];
} crowd;

LANES_INLINE lanes_u32 key_of_move(const lanes_u32 *path, lanes_u32 move) {
    return lanes_select(lanes_nonzero(move & 4), path[KEYS + 1], path[KEYS]) >> 8 * (move & 3);
}

LANES_INLINE lanes_mask has_spot(const lanes_u32 *path, lanes_u32 spot) {
    lanes_u32 equal = {0};
    spot |= spot << 8;
    for (int word = 0; word < SPOT_WORDS; word++)
        equal |= (lanes_u32)((lanes_u8)path[SPOTS + word] == (lanes_u8)(spot | spot << 16));
    return lanes_nonzero(equal);
}

/* Takes the first move of each of the last paths that wait, and puts back those that have more. */
LANES_INLINE void step(crowd *c, batch *out) {
    enum { TABLE = LANES < 8 ? 8 : LANES };
    size_t end = c->top, top = end < BATCH ? 0 : end - BATCH, count = 0;
    for (size_t at = top; at < end; at += LANES) {
        lanes_u32 path[FIELDS], made[KEYS];
#pragma GCC unroll 16
        for (int field = 0; field < FIELDS; field++)
            path[field] = lanes_load(c->waiting[field] + at);
        lanes_u32 move = lanes_popcount((path[MOVES] - 1) & ~path[MOVES]) & 7;
        lanes_u32 below = (lanes_splat(1) << (key_of_move(path, move) & 31)) - 1;
        lanes_u32 spot = (path[SPOTS] + lanes_lookup(c->spot_steps, TABLE, move)) & 0xff;
        made[PLACE] = path[PLACE] + lanes_lookup(c->place_steps, TABLE, move);
        made[MOVES] = (path[MOVES] & ~ALL_MOVES) + ONE_TILE + (c->moves & ~(0x80 >> move));
        made[NODE] = path[NODE] + lanes_popcount(path[BITS] & below);
        for (int word = 0; word < SPOT_WORDS; word++)
            made[SPOTS + word] =
                path[SPOTS + word] << 8 | (word ? path[SPOTS + word - 1] >> 24 : spot);
        path[MOVES] &= path[MOVES] - 1;
        unsigned live = lanes_first(end - at), going = live & ~lanes_bits(has_spot(path, spot));
        unsigned more = live & lanes_bits(lanes_nonzero(path[MOVES] & ALL_MOVES));
#pragma GCC unroll 16
        for (int field = 0; field < FIELDS; field++) {
            lanes_store(c->waiting[field] + top, lanes_compress(path[field], more));
            if (field < KEYS)
                lanes_store(out->fields[field] + count, lanes_compress(made[field], going));
        }
        top += (size_t)__builtin_popcount(more);
        count += (size_t)__builtin_popcount(going);
    }
    c->top = top;
    out->count = count;
}

LANES_INLINE uint32_t four_keys(const uint8_t *keys) {
    uint32_t bytes;
    memcpy(&bytes, keys, sizeof bytes);
    return le32toh(bytes);
}

LANES_INLINE void fetch(const bkt_hunter *hunter, batch *restrict paths) {
    const bkt_word_list *list = hunter->list;
    const size_t row = hunter->tiles->columns + 1;
    for (size_t i = 0; i < paths->count; i++) {
        bkt_trie_node node = list->nodes[paths->fields[NODE][i]];
        const uint8_t *left = hunter->keys + paths->fields[PLACE][i] - 1;
        paths->fields[BITS][i] = node.bits;
        paths->link[i] = node.link;
        paths->fields[KEYS][i] = (four_keys(left - row) & 0xffffff) | (uint32_t)left[0] << 24;
        paths->fields[KEYS + 1][i] = left[2] | four_keys(left + row) << 8;
    }
    if (hunter->end - hunter->begin == list->count)
        return;
    for (size_t i = 0; i < paths->count; i++) {
        bool checked = paths->fields[MOVES][i] / ONE_TILE <= CHECKED_TILES;
        bkt_trie_label label = list->labels[paths->fields[NODE][i] & -(uint32_t)checked];
        paths->fields[BITS][i] &=
            -(uint32_t)((label.begin < hunter->end) & (label.end > hunter->begin));
    }
}

/* Takes the words of new paths, and lets those that can go on wait. False if one has no spot left.
 */
LANES_INLINE bool arrive(crowd *c, const batch *in) {
    uint32_t words[ROOM];
    size_t top = c->top, spelled = 0;
    unsigned too_long = 0;
    for (size_t at = 0; at < in->count; at += LANES) {
        lanes_u32 path[FIELDS], link = lanes_load(in->link + at), open = lanes_splat(~ALL_MOVES);
#pragma GCC unroll 16
        for (int field = 0; field < FIELDS; field++)
            path[field] = lanes_load(in->fields[field] + at);
#pragma GCC unroll 8
        for (int move = 0; move < BKT_MOVE_COUNT; move++) {
            lanes_u32 key = path[KEYS + move / 4] >> 8 * (move % 4); /* from 32 up it has no bit */
            open |= (path[BITS] >> (key & 31) & ~key >> 5 & 1) << move;
        }
        path[MOVES] &= open;
        unsigned live = lanes_first(in->count - at);
        unsigned going = live & lanes_bits(lanes_nonzero(path[MOVES] & ALL_MOVES));
        unsigned spelling = live & lanes_bits(lanes_nonzero(link & BKT_LONGEST_LENGTH));
        too_long |= going & lanes_bits(lanes_nonzero(path[MOVES] & MOST_TILES * ONE_TILE));
        lanes_store(words + spelled, lanes_compress(path[NODE], spelling));
        path[NODE] = link >> BKT_LENGTH_BITS;
#pragma GCC unroll 16
        for (int field = 0; field < FIELDS; field++)
            lanes_store(c->waiting[field] + top, lanes_compress(path[field], going));
        top += (size_t)__builtin_popcount(going);
        spelled += (size_t)__builtin_popcount(spelling);
    }
    c->top = top;
    c->hunter->fruitless += in->count;
    bkt_hunter_take_words(c->hunter, words, spelled);
    return !too_long;
}

/* Follows new paths to their ends. Nothing here skips what is spent, so it gives up when words have
 * become scarce, and also when paths are too long or too many. */
LANES_INLINE bool follow(crowd *c, batch *paths, bkt_run *run) {
    uint64_t patience = bkt_hunter_patience(c->hunter);
    patience = patience < MOST_FRUITLESS ? patience : MOST_FRUITLESS;
    for (size_t batches = 0;; batches++) {
        run->nodes += paths->count;
        fetch(c->hunter, paths);
        if (c->top + ROOM > BKT_WAITING_PATHS || c->hunter->fruitless > patience ||
            (batches % BATCHES_BETWEEN_POLLS == 0 && bkt_run_stopped(run)) || !arrive(c, paths))
            return false;
        if (c->top == 0)
            return true;
        step(c, paths);
    }
}

uint32_t BKT_KERNEL(bkt_hunter_bends)(bkt_hunter *hunter, bkt_run *run) {
    crowd c = {hunter, hunter->waiting,
               .moves = hunter->play.move_count == BKT_MOVE_COUNT ? ALL_MOVES : STRAIGHT_MOVES};
    for (int move = 0; move < BKT_MOVE_COUNT; move++) {
        int cell = move + move / 4, rows = cell / 3 - 1, columns = cell % 3 - 1;
        c.place_steps[move] = (uint32_t)(rows * (int)(hunter->tiles->columns + 1) + columns);
        c.spot_steps[move] = (uint32_t)(rows * MOST_TILES + columns);
    }
    const uint64_t first_keys = bkt_hunter_first_keys(hunter) & hunter->list->nodes[0].bits;
    const uint32_t end = bkt_tiles_end(hunter->tiles);
    _Alignas(64) batch paths = {0};
    for (uint32_t first = 0, place = 0; first < end; first = place) {
        memset(paths.fields[SPOTS], 0, SPOT_WORDS * sizeof *paths.fields);
        for (paths.count = 0; place < end && paths.count < BATCH; place++) {
            unsigned key = hunter->keys[place];
            paths.fields[PLACE][paths.count] = place;
            paths.fields[MOVES][paths.count] = ONE_TILE + c.moves;
            paths.fields[NODE][paths.count] = bkt_trie_child_by_bit(hunter->list, 0, key);
            paths.count += first_keys >> key & 1;
        }
        if (!follow(&c, &paths, run))
            return first;
    }
    return end;
}
