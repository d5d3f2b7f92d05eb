#include "lanes/tally.h"
#include "problems/cover/endgame.h"

enum { LIVE = BKT_ENDGAME_LIVE_WORDS, WORDS = BKT_ENDGAME_WORDS, KEY = WORDS };

/* A key is an item plus this for each of its live options. With no open item it is all ones. */
enum { PER_OPTION = BKT_ENDGAME_ITEMS };

typedef struct {
    lanes_u32 words[WORDS + 1];
} nodes;

/* Narrow vectors would need more permutes for a long table than it has lanes to load. */
LANES_INLINE lanes_u32 look_up(const uint32_t *table, const int size, lanes_u32 index) {
    if (size <= LANES * LANES / 2)
        return lanes_lookup(table, size, index);
    lanes_u32 found = {0};
    index &= size - 1;
#pragma GCC unroll 16
    for (int lane = 0; lane < LANES; lane++)
        found[lane] = table[index[lane]];
    return found;
}

LANES_INLINE lanes_u32 least_keys(const bkt_endgame_board *board, const nodes *n) {
    lanes_u32 best = lanes_splat(UINT32_MAX);
    lanes_u32 number = lanes_splat(0);
#pragma GCC unroll 8
    for (int part = 0; part < WORDS - LIVE; part++) {
        lanes_u32 closed = ~n->words[LIVE + part];
        for (uint32_t item = 32 * part; item < board->items && item < 32U * part + 32; item++) {
            lanes_u32 tally = lanes_splat(0);
#pragma GCC unroll 8
            for (int w = 0; w < LIVE; w++) {
                if (board->columns[w][item])
                    tally = lanes_tally(tally, n->words[w], lanes_splat(board->columns[w][item]));
            }
            lanes_u32 key = lanes_tally_total(tally) * PER_OPTION | number;
            best = lanes_min(best, key | -(closed & 1));
            closed >>= 1;
            number += 1;
        }
    }
    return best;
}

/* Takes the first live option of each node's item out of the node, and returns its number. */
LANES_INLINE lanes_u32 take_option(const bkt_endgame_board *board, nodes *n) {
    lanes_u32 option = lanes_splat(0);
    lanes_u32 unfound = lanes_splat(UINT32_MAX);
#pragma GCC unroll 8
    for (int w = 0; w < LIVE; w++) {
        lanes_u32 bits =
            n->words[w] & unfound & look_up(board->columns[w], BKT_ENDGAME_ITEMS, n->words[KEY]);
        lanes_u32 below = (bits - 1) & ~bits;
        option = lanes_tally(option, below, unfound);
        n->words[w] ^= bits & -bits;
        unfound &= (lanes_u32)((lanes_i32)below >> 31);
    }
    n->words[KEY] -= PER_OPTION;
    return lanes_tally_total(option);
}

/* Stacks those of the nodes that have an option left to try. */
LANES_INLINE size_t push(bkt_endgame_board *board, size_t top, const nodes *n, unsigned present) {
    present &= lanes_bits(lanes_greater(n->words[KEY], lanes_splat(PER_OPTION - 1)));
#pragma GCC unroll 8
    for (int w = 0; w < WORDS + 1; w++)
        lanes_store(board->stack[w] + top, lanes_compress(n->words[w], present));
    return top + __builtin_popcount(present);
}

bool BKT_KERNEL(bkt_endgame_search)(bkt_endgame_board *board, uint64_t budget) {
    const uint64_t step_work = 30 + board->items;
    uint64_t count = 0, moves = 0, work = 0;
    size_t top = 0;
    unsigned present = 1;
    nodes n;
#pragma GCC unroll 8
    for (int w = 0; w < WORDS; w++)
        n.words[w] = lanes_splat(board->root[w]);
    for (;;) {
        n.words[KEY] = least_keys(board, &n);
        count += __builtin_popcount(present & lanes_bits(lanes_zero(~n.words[KEY])));
        top = push(board, top, &n, present);
        work += step_work;
        if (top == 0 || top > BKT_ENDGAME_STACK - 2 * LANES || work > budget)
            break;
        size_t taken = top < LANES ? top : LANES;
        present = (1U << taken) - 1;
        moves += taken;
        top -= taken;
#pragma GCC unroll 8
        for (int w = 0; w < WORDS + 1; w++)
            n.words[w] = lanes_load(board->stack[w] + top);
        lanes_u32 option = take_option(board, &n);
        top = push(board, top, &n, present);
#pragma GCC unroll 8
        for (int w = 0; w < WORDS; w++)
            n.words[w] &= ~look_up(board->removes[w], BKT_ENDGAME_OPTIONS, option);
    }
    board->count = count;
    board->nodes = moves;
    board->work = work;
    return top == 0;
}

bool BKT_KERNEL(bkt_endgame_fits)(const bkt_cover_engine *engine, uint32_t options) {
    lanes_u32 open = lanes_splat(0);
    for (uint32_t item = 0; item < engine->matrix->padded; item += LANES)
        open += lanes_load(engine->needs + item);
    if (lanes_sum(open) > BKT_ENDGAME_ITEMS)
        return false;
    uint32_t live = 0;
    for (uint32_t w = 0; w <= engine->matrix->options / 32; w++)
        live += __builtin_popcount(engine->live[w]);
    return live <= options;
}
