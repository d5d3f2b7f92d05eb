/* A path is its trie node (the bits of its children, and the first child), the cells that it has
 * not used, and the cells that it may step to: neighbours, unused, and with a letter that the node
 * has. So every step succeeds, and nothing branches on one path. Paths wait on a stack, and a batch
 * from the top goes through three loops:
 * - `step` takes each path's lowest cell, and puts back the paths that have more.
 * - `fetch` reads the new nodes; apart from the rest, so that the cache misses overlap.
 * - `arrive` pushes the new paths that can go on, and gathers the words. */
#include "problems/words/score_kernel.h"

#include "lanes/lanes.h"

enum {
    MOST_WORK = 1 << 20,
    GROUP_BITS = LANES == 8 ? 3 : 4, /* letters that one table covers */
    GROUPS = (32 + GROUP_BITS - 1) / GROUP_BITS,
    GROUP_SIZE = 1 << GROUP_BITS,
    ROOM = BKT_SCORE_BATCH + LANES,
};

typedef struct tables {
    uint32_t below[BKT_SMALL_CELLS];       /* the bits below each cell's */
    uint32_t cells[2][GROUPS][GROUP_SIZE]; /* those whose letter is in a subset of a group */
} tables;

typedef struct batch {
    uint32_t node[ROOM], bits[ROOM], link[ROOM], unused[2][ROOM], near[2][ROOM], words[ROOM];
} batch;

LANES_INLINE void fill_tables(tables *tables, const bkt_small_board *board, int halves) {
    uint32_t of_letter[2][GROUPS * GROUP_BITS + 1] = {0};
    for (uint32_t cell = 0; cell < board->cells; cell++) {
        of_letter[cell / 32][board->bits[cell]] |= 1U << cell % 32;
        tables->below[cell] = (uint32_t)((uint64_t)1 << board->bits[cell]) - 1;
    }
    for (int half = 0; half < halves; half++)
        for (int group = 0; group < GROUPS; group++)
            for (int first = 0; first < GROUP_SIZE; first += LANES) {
                lanes_u32 cells = {0};
                for (int bit = 0; bit < GROUP_BITS; bit++)
                    cells |= -((lanes_index() + first) >> bit & 1) &
                             of_letter[half][group * GROUP_BITS + bit];
                lanes_store(tables->cells[half][group] + first, cells);
            }
}

/* Steps the paths from `first` up to `end`, and returns the new top of the stack. */
LANES_INLINE size_t step(bkt_score_space *space, const bkt_small_board *board, const tables *tables,
                         batch *out, size_t first, size_t end, int size, bool wild) {
    const int halves = size > 32 ? 2 : 1;
    size_t top = first;
    for (size_t at = first; at < end; at += LANES) {
        unsigned live = lanes_first(end - at);
        lanes_u32 bits = lanes_load(space->bits + at), children = lanes_load(space->children + at);
        lanes_u32 unused[2], rest[2] = {{0}}, taken[2], cell = {0}, borrow = lanes_splat(1);
        for (int half = 0; half < halves; half++) {
            lanes_u32 next = lanes_load(space->next[half] + at), less = next - borrow;
            unused[half] = lanes_load(space->unused[half] + at);
            rest[half] = next & less;
            taken[half] = next & ~less;
            cell += lanes_popcount(less & ~next);
            borrow = (less & ~next) >> 31;
        }
        if (wild)
            taken[1] = lanes_select(lanes_nonzero(taken[1]), unused[1], taken[1]);
        lanes_u32 node = children + lanes_popcount(bits & lanes_lookup(tables->below, size, cell));
        lanes_store(out->node + (at - first),
                    lanes_select(lanes_mask_of(live), node, lanes_splat(0)));
        unsigned more = live & lanes_bits(lanes_nonzero(rest[0] | rest[1]));
        lanes_store(space->bits + top, lanes_compress(bits, more));
        lanes_store(space->children + top, lanes_compress(children, more));
        for (int half = 0; half < halves; half++) {
            lanes_store(out->unused[half] + (at - first), unused[half] ^ taken[half]);
            lanes_store(out->near[half] + (at - first),
                        unused[half] & lanes_lookup(board->neighbours[half], size, cell));
            lanes_store(space->unused[half] + top, lanes_compress(unused[half], more));
            lanes_store(space->next[half] + top, lanes_compress(rest[half], more));
        }
        top += (size_t)__builtin_popcount(more);
    }
    return top;
}

/* `step` has filled whole vectors, with the root in the spare lanes. */
LANES_INLINE void fetch(const bkt_trie_node *nodes, batch *paths, size_t count) {
    for (size_t first = 0; first < count; first += LANES)
#pragma GCC unroll 16
        for (size_t i = first; i < first + LANES; i++) {
            /* Volatile, because plain loads beat what the compiler would build vectors from. */
            // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.ArraySubscript)
            bkt_trie_node node = nodes[((volatile uint32_t *)paths->node)[i]];
            paths->bits[i] = node.bits;
            paths->link[i] = node.link;
        }
}

/* Returns the new top of the stack, and sets *words to how many words the paths spell. */
LANES_INLINE size_t arrive(bkt_score_space *space, const tables *tables, batch *in, size_t count,
                           size_t top, size_t *words, int halves) {
    for (size_t at = 0; at < count; at += LANES) {
        unsigned live = lanes_first(count - at);
        lanes_u32 bits = lanes_load(in->bits + at), link = lanes_load(in->link + at);
        lanes_u32 next[2] = {{0}};
        for (int half = 0; half < halves; half++) {
#pragma GCC unroll 16
            for (int group = 0; group < GROUPS; group++)
                next[half] |= lanes_lookup(tables->cells[half][group], GROUP_SIZE,
                                           bits >> group * GROUP_BITS);
            next[half] &= lanes_load(in->near[half] + at);
        }
        unsigned going = live & lanes_bits(lanes_nonzero(next[0] | next[1]));
        lanes_store(space->bits + top, lanes_compress(bits, going));
        lanes_store(space->children + top, lanes_compress(link >> BKT_LENGTH_BITS, going));
        for (int half = 0; half < halves; half++) {
            lanes_store(space->unused[half] + top,
                        lanes_compress(lanes_load(in->unused[half] + at), going));
            lanes_store(space->next[half] + top, lanes_compress(next[half], going));
        }
        top += (size_t)__builtin_popcount(going);

        lanes_u32 length = link & BKT_LONGEST_LENGTH;
        unsigned spelled = live & lanes_bits(lanes_nonzero(length));
        lanes_store(in->words + *words,
                    lanes_compress(lanes_load(in->node + at) << BKT_LENGTH_BITS | length, spelled));
        *words += (size_t)__builtin_popcount(spelled);
    }
    return top;
}

LANES_INLINE uint32_t tally(bkt_score_space *space, const uint32_t *words, size_t count) {
    uint32_t score = 0;
    const uint8_t stamp = space->stamp;
    for (size_t i = 0; i < count; i++) {
        uint32_t word = words[i];
        uint8_t *last = &space->stamps[word >> BKT_LENGTH_BITS];
        score += space->points[word & BKT_LONGEST_LENGTH] & -(uint32_t)(*last != stamp);
        *last = stamp;
    }
    return score;
}

/* `size`, which is no less than the cells, and `wild` are constants. */
LANES_INLINE bool score_board(bkt_score_space *space, const bkt_small_board *board, uint32_t *score,
                              uint64_t *work, int size, bool wild) {
    const int halves = size > 32 ? 2 : 1;
    _Alignas(64) tables tables = {0};
    _Alignas(64) batch paths;
    fill_tables(&tables, board, halves);
    size_t top = 0, steps = 0;
    const bkt_trie_node root = space->nodes[0];
    for (uint32_t cell = 0; cell < board->cells; cell++) {
        space->bits[top] = root.bits;
        space->children[top] = root.link >> BKT_LENGTH_BITS;
        for (int half = 0; half < halves; half++) {
            space->unused[half][top] = UINT32_MAX;
            space->next[half][top] = (uint32_t)((uint64_t)1 << cell >> 32 * half);
        }
        top += (uint64_t)root.bits >> board->bits[cell] & 1;
    }
    *score = 0;
    while (top && top + BKT_SCORE_BATCH <= BKT_SCORE_STACK && steps < MOST_WORK) {
        size_t count = top < BKT_SCORE_BATCH ? top : BKT_SCORE_BATCH, words = 0;
        top = step(space, board, &tables, &paths, top - count, top, size, wild);
        fetch(space->nodes, &paths, count);
        top = arrive(space, &tables, &paths, count, top, &words, halves);
        *score += tally(space, paths.words, words);
        steps += count;
    }
    *work += steps;
    return top == 0;
}

bool BKT_KERNEL(bkt_score_small)(bkt_score_space *space, const bkt_small_board *board,
                                 uint32_t *score, uint64_t *work) {
    if (++space->stamp == 0) {
        memset(space->stamps, 0, space->node_count);
        space->stamp = 1;
    }
    return board->cells <= 16   ? score_board(space, board, score, work, 16, false)
           : board->cells <= 32 ? score_board(space, board, score, work, 32, false)
           : board->wild        ? score_board(space, board, score, work, 64, true)
                                : score_board(space, board, score, work, 64, false);
}
