/* The empty cells of a Latin square in which each number is placed everywhere or nowhere, as a
 * regular graph that joins rows to columns. Placing one more number takes out a perfect matching.
 */
#ifndef BKT_SUDOKU_LATIN_GRAPH_H
#define BKT_SUDOKU_LATIN_GRAPH_H

#include "problems/sudoku/puzzle.h"

/* Bit row * order + column is an empty cell. */
typedef unsigned __int128 bkt_latin_graph;

static inline bkt_latin_graph bkt_latin_full_graph(unsigned order) {
    return ((bkt_latin_graph)1 << order * order) - 1;
}

static inline unsigned bkt_latin_row(bkt_latin_graph graph, unsigned order, unsigned row) {
    return (unsigned)(graph >> order * row) & ((1U << order) - 1);
}

enum { BKT_LATIN_BATCH = 16 };

typedef struct {
    _Alignas(64) uint32_t rows[BKT_LATIN_COUNTED_ORDER][BKT_LATIN_BATCH];
} bkt_latin_batch;

/* A graph's name is the graph with its rows and columns exchanged, and put in an order that
 * depends, nearly always, on its shape alone. Where it does not, one shape has two names, which
 * costs time and never changes a count. Names are the same on every instruction set. */
BKT_DECLARE_KERNEL(void, bkt_latin_names,
                   (const bkt_latin_batch *batch, unsigned order, unsigned count,
                    bkt_latin_graph *names));
bkt_latin_graph bkt_latin_name(bkt_isa isa, bkt_latin_graph graph, unsigned order);

/* Walks the perfect matchings that have the graph's first edge. */
typedef struct {
    unsigned order;
    int row;
    unsigned rows[BKT_LATIN_COUNTED_ORDER], untried[BKT_LATIN_COUNTED_ORDER];
    unsigned used[BKT_LATIN_COUNTED_ORDER + 1]; /* the columns that the rows above have taken */
} bkt_matchings;

bkt_matchings bkt_matchings_of(bkt_latin_graph graph, unsigned order);

/* Names what the next matchings leave, and returns how many they were: 0 after the last. */
unsigned bkt_matchings_next(bkt_isa isa, bkt_matchings *walk,
                            bkt_latin_graph left[BKT_LATIN_BATCH]);

#endif
