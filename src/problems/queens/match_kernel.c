/* Counts the pairs of a held half and a probe half that share no diagonal.
 *
 * A block of held halves has one bit of a vector each. A table gives, for a few diagonals of a
 * probe, the held halves that avoid them, so six lookups compare it with the whole block. Before
 * that, the held halves are split by one diagonal at a time: those that hold it need not meet the
 * probes that do. */
#include "problems/queens/join_lanes.h"

enum { BLOCK = 32 * LANES };

/* Bit j of word i goes to bit i of word j, in every lane. */
LANES_INLINE void transpose(lanes_u32 *words) {
#pragma GCC unroll 5
    for (unsigned step = 16; step; step /= 2) {
        uint32_t low = UINT32_MAX / ((1U << step) + 1);
#pragma GCC unroll 16
        for (unsigned pair = 0; pair < 16; pair++) {
            unsigned i = pair / step * 2 * step + pair % step;
            lanes_u32 a = words[i], b = words[i + step];
            words[i] = (a & low) | (b << step & ~low);
            words[i + step] = (a >> step & low) | (b & ~low);
        }
    }
}

/* A word of a probe is cut into chunks, each with a table. */
LANES_INLINE unsigned chunks_of(unsigned crossings) {
    return crossings <= 3 * JOIN_CHUNK_BITS ? 3 : JOIN_CHUNKS;
}

LANES_INLINE unsigned chunk_start(unsigned crossings, unsigned chunk) {
    return chunk * crossings / chunks_of(crossings);
}

LANES_INLINE size_t table_start(unsigned word, unsigned chunk) {
    return (size_t)(word * JOIN_CHUNKS + chunk) << JOIN_CHUNK_BITS;
}

/* Fills the tables for a block, and returns its tied halves. */
static lanes_u32 build_tables(lanes_u32 *tables, unsigned crossings, join_list block) {
    /* Entry i is bit i / LANES of lane i % LANES. */
    size_t whole = block.count / LANES;
    lanes_u32 present = lanes_splat((uint32_t)(((uint64_t)1 << whole) - 1)), tied = {0};
    if (whole < 32)
        present |= lanes_select(lanes_mask_of(first_lanes(block.count % LANES)),
                                lanes_splat(1U << whole), lanes_splat(0));
    for (unsigned word = 0; word < 2; word++) {
        lanes_u32 holders[32];
        for (size_t i = 0; i < 32; i++)
            holders[i] = lanes_load(block.words[word] + (i <= whole ? i * LANES : 0));
        transpose(holders);
        if (word == 0)
            tied = holders[31] & present;
        for (unsigned chunk = 0; chunk < chunks_of(crossings); chunk++) {
            lanes_u32 *table = tables + table_start(!word, chunk);
            table[0] = present;
            size_t filled = 1;
            for (unsigned bit = chunk_start(crossings, chunk);
                 bit < chunk_start(crossings, chunk + 1); bit++, filled *= 2) {
                lanes_u32 avoiders = ~holders[crossings - 1 - bit];
                for (size_t i = 0; i < filled; i++)
                    table[filled + i] = table[i] & avoiders;
            }
        }
    }
    return tied;
}

LANES_INLINE lanes_u32 partners(const lanes_u32 *tables, const unsigned crossings,
                                const join_list *probes, size_t at) {
    lanes_u32 found = lanes_splat(UINT32_MAX);
#pragma GCC unroll 2
    for (unsigned word = 0; word < 2; word++) {
        /* Scaled to bytes once, so that a lookup takes one shift and one mask. */
        size_t scaled = (size_t)probes->words[word][at] * LANES_BYTES;
#pragma GCC unroll 4
        for (unsigned chunk = 0; chunk < chunks_of(crossings); chunk++) {
            unsigned start = chunk_start(crossings, chunk);
            size_t entries = (size_t)1 << (chunk_start(crossings, chunk + 1) - start);
            const char *table = (const char *)(tables + table_start(word, chunk));
            found &= *(const lanes_u32 *)(table + (scaled >> start & (entries - 1) * LANES_BYTES));
        }
    }
    return found;
}

LANES_INLINE uint64_t probe_all(const lanes_u32 *tables, const unsigned crossings, lanes_u32 tied,
                                join_list probes) {
    lanes_u64 once = {0}, twice = {0};
    size_t at = 0;
    for (; at < probes.count && (probes.words[0][at] & JOIN_TIED); at++)
        once += lanes_popcount64((lanes_u64)partners(tables, crossings, &probes, at));
    if (lanes_any(tied))
        for (; at < probes.count; at++) {
            lanes_u32 found = partners(tables, crossings, &probes, at);
            twice += lanes_popcount64((lanes_u64)found);
            once -= lanes_popcount64((lanes_u64)(found & tied));
        }
#pragma GCC unroll 2
    for (; at < probes.count; at++)
        twice += lanes_popcount64((lanes_u64)partners(tables, crossings, &probes, at));
    uint64_t pairs = 0;
    for (int lane = 0; lane < LANES / 2; lane++)
        pairs += once[lane] + 2 * twice[lane];
    return pairs;
}

static uint64_t match_block(join_state *state, join_list block, join_list probes) {
    lanes_u32 *tables = (lanes_u32 *)state->tables;
    unsigned crossings = 2 * state->half - 1;
    lanes_u32 tied = build_tables(tables, crossings, block);
    state->work += probes.count + 300;
    switch (state->half) {
    case 6:
        return probe_all(tables, 11, tied, probes);
    case 7:
        return probe_all(tables, 13, tied, probes);
    case 8:
        return probe_all(tables, 15, tied, probes);
    case 9:
        return probe_all(tables, 17, tied, probes);
    case 10:
        return probe_all(tables, 19, tied, probes);
    case 11:
        return probe_all(tables, 21, tied, probes);
    case 12:
        return probe_all(tables, 23, tied, probes);
    default:
        return probe_all(tables, JOIN_MAX_CROSSINGS, tied, probes);
    }
}

/* Moves halves that hold a diagonal to `holders`. Any may stay, as the rest meet every probe: the
 * tied ones do, to end in few blocks, and so do those that would make one block more in all. */
static void split_held(join_list *held, join_list *holders, const uint32_t *diagonal) {
    size_t count = held->count;
    join_list rest = *held, moved = *holders;
    rest.count = moved.count = 0;
    uint32_t first = diagonal[0], second = diagonal[1];
    for (size_t at = 0; at < count; at += LANES) {
        lanes_u32 a = lanes_load(rest.words[0] + at), b = lanes_load(rest.words[1] + at);
        lanes_u32 seen = (a & (first | JOIN_TIED)) | (b & second);
        unsigned live = first_lanes(count - at);
        unsigned moves = lanes_bits(lanes_greater(seen, lanes_splat(0))) & live;
        append_lanes(&moved, moves, a, b);
        append_lanes(&rest, live ^ moves, a, b);
    }
    size_t spare = -count % BLOCK, over = moved.count % BLOCK;
    size_t back = over + spare < BLOCK ? over : 0;
    holders->count = moved.count - back;
    held->count = rest.count + back;
    for (int word = 0; word < 2; word++)
        memcpy(rest.words[word] + rest.count, moved.words[word] + holders->count,
               back * sizeof(uint32_t));
}

static void keep_avoiders(join_list probes, join_list *avoiders, const uint32_t *diagonal) {
    join_list kept = *avoiders;
    kept.count = 0;
    uint32_t first = diagonal[0], second = diagonal[1];
    for (size_t at = 0; at < probes.count; at += LANES) {
        lanes_u32 a = lanes_load(probes.words[0] + at), b = lanes_load(probes.words[1] + at);
        unsigned avoids = lanes_bits(lanes_zero((a & first) | (b & second)));
        append_lanes(&kept, avoids & first_lanes(probes.count - at), a, b);
    }
    avoiders->count = kept.count;
}

/* Splits by the diagonals from `step` on, the longest first since both sides hold those most often.
 * Each call goes one step further, so it nests no deeper than there are diagonals. */
static bool match(bkt_run *run, join_state *state, unsigned depth, unsigned step, uint64_t *pairs) {
    join_list *held = &state->held[depth], *probes = &state->probes[depth];
    unsigned crossings = 2 * state->half - 1;
    for (; probes->count && held->count > BLOCK && step < 2 * crossings; step++) {
        unsigned word = step % 2, offset = (step / 2 + 1) / 2;
        unsigned bit = step / 2 % 2 ? state->half - 1 + offset : state->half - 1 - offset;
        uint32_t in_held[2] = {0}, in_probes[2] = {0};
        in_held[word] = 1U << bit;
        in_probes[!word] = 1U << (crossings - 1 - bit);

        if (!join_reserve(run, held + 1, held->count) ||
            !join_reserve(run, probes + 1, probes->count))
            return false;
        split_held(held, held + 1, in_held);
        if (held[1].count) {
            keep_avoiders(*probes, probes + 1, in_probes);
            if (!match(run, state, depth + 1, step + 1, pairs))
                return false;
        } else if (held->count <= 2 * (size_t)BLOCK && step >= 3 * depth + 4) {
            break; /* shorter diagonals are unlikely to fill a block either */
        }
    }
    for (size_t at = 0; probes->count && at < held->count; at += BLOCK) {
        join_list block = {.words = {held->words[0] + at, held->words[1] + at},
                           .count = held->count - at < BLOCK ? held->count - at : BLOCK};
        *pairs += match_block(state, block, *probes);
        if (probes->count > 4 * (size_t)BLOCK && bkt_run_stopped(run))
            return false;
    }
    return true;
}

bool BKT_KERNEL(bkt_queens_match)(bkt_run *run, join_state *state, uint64_t *pairs) {
    return match(run, state, 0, 0, pairs);
}
