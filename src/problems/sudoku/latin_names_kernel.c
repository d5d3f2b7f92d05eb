/* Names graphs by refining the colours of their rows, one graph in each lane. */
#include "lanes/lanes.h"
#include "problems/sudoku/latin_graph.h"

enum { MAX_ORDER = BKT_LATIN_COUNTED_ORDER };

LANES_INLINE lanes_u32 mix(lanes_u32 v) {
    v = (v ^ v >> 15) * 0x9E3779B1U + 1;
    return v ^ v >> 13;
}

LANES_INLINE lanes_u32 add_where(lanes_mask mask, lanes_u32 sum, lanes_u32 term) {
    return lanes_select(mask, sum + term, sum);
}

/* For each column, the sum of the values of the rows that have it. */
LANES_INLINE void sum_columns(unsigned order, const lanes_u32 *rows, const lanes_u32 *values,
                              lanes_u32 *sums) {
    for (unsigned column = 0; column < order; column++) {
        lanes_u32 sum = {0}, bit = lanes_splat(1U << column);
        for (unsigned row = 0; row < order; row++)
            sum = add_where(lanes_overlap(rows[row], bit), sum, values[row]);
        sums[column] = sum;
    }
}

/* Mixes into each row's colour the colours of the rows that it shares columns with. */
static void refine(unsigned order, const lanes_u32 *rows, lanes_u32 *colours) {
    lanes_u32 columns[MAX_ORDER];
    sum_columns(order, rows, colours, columns);
    for (unsigned column = 0; column < order; column++)
        columns[column] = mix(columns[column]);
    for (unsigned row = 0; row < order; row++) {
        lanes_u32 sum = colours[row];
        for (unsigned column = 0; column < order; column++)
            sum = add_where(lanes_overlap(rows[row], lanes_splat(1U << column)), sum,
                            columns[column]);
        colours[row] = mix(sum);
    }
}

/* Ranks by key, then by place. */
static void rank(unsigned order, const lanes_u32 *keys, lanes_u32 *ranks) {
    for (unsigned i = 0; i < order; i++) {
        ranks[i] = lanes_splat(i);
        for (unsigned earlier = 0; earlier < i; earlier++) {
            lanes_mask passes = lanes_greater(keys[earlier], keys[i]);
            ranks[earlier] = add_where(passes, ranks[earlier], lanes_splat(1));
            ranks[i] = add_where(passes, ranks[i], lanes_splat(UINT32_MAX));
        }
    }
}

/* The first row of the least colour that several rows have, or `order`. */
static lanes_u32 first_tie(unsigned order, const lanes_u32 *colours) {
    lanes_u32 tied = lanes_splat(order), least = lanes_splat(INT32_MAX);
    for (unsigned row = 0; row < order; row++) {
        lanes_mask shared = lanes_mask_of(0);
        for (unsigned later = row + 1; later < order; later++)
            shared |= lanes_equal(colours[row], colours[later]);
        shared &= lanes_greater(least, colours[row]);
        least = lanes_select(shared, colours[row], least);
        tied = lanes_select(shared, lanes_splat(row), tied);
    }
    return tied;
}

/* Starts from how many columns a row shares with each other, and singles out one row at a time
 * where that leaves ties. A lane that is done keeps its colours, so no lane depends on another. */
static void colour_rows(unsigned order, const lanes_u32 *rows, lanes_mask open,
                        lanes_u32 *colours) {
    for (unsigned row = 0; row < order; row++) {
        colours[row] = lanes_splat(0);
        for (unsigned other = 0; other < row; other++) {
            lanes_u32 overlap = lanes_splat(1) << lanes_popcount(rows[row] & rows[other]) * 3;
            colours[row] += overlap;
            colours[other] += overlap;
        }
    }
    for (unsigned round = 0; round < order && lanes_bits(open); round++) {
        lanes_u32 next[MAX_ORDER];
        memcpy(next, colours, sizeof next);
        refine(order, rows, next);
        refine(order, rows, next);
        lanes_u32 tied = first_tie(order, next);
        for (unsigned row = 0; row < order; row++) {
            next[row] = add_where(lanes_equal(tied, lanes_splat(row)), next[row], lanes_splat(1));
            colours[row] = lanes_select(open, next[row], colours[row]);
        }
        open &= lanes_greater(lanes_splat(order), tied);
    }
}

void BKT_KERNEL(bkt_latin_names)(const bkt_latin_batch *batch, unsigned order, unsigned count,
                                 bkt_latin_graph *names) {
    for (unsigned first = 0; first < count; first += LANES) {
        lanes_u32 rows[MAX_ORDER], colours[MAX_ORDER], ranks[MAX_ORDER], columns[MAX_ORDER];
        for (unsigned row = 0; row < order; row++)
            rows[row] = lanes_load(&batch->rows[row][first]);
        colour_rows(order, rows, lanes_greater(lanes_splat(count - first), lanes_index()), colours);
        rank(order, colours, ranks);
        for (unsigned row = 0; row < order; row++)
            ranks[row] = lanes_splat(1) << ranks[row];
        sum_columns(order, rows, ranks, columns);
        rank(order, columns, ranks);

        /* Three lines fit a lane. */
        lanes_u32 thirds[(MAX_ORDER + 2) / 3] = {0};
        for (unsigned line = 0; line < order; line++)
            for (unsigned column = 0; column < order; column++)
                thirds[line / 3] = add_where(lanes_equal(ranks[column], lanes_splat(line)),
                                             thirds[line / 3], columns[column] << line % 3 * order);
        for (unsigned lane = 0; lane < LANES && first + lane < count; lane++)
            names[first + lane] =
                (bkt_latin_graph)(thirds[2][lane] | (uint64_t)thirds[3][lane] << 3 * order)
                    << 6 * order |
                thirds[0][lane] | (uint64_t)thirds[1][lane] << 3 * order;
    }
}
