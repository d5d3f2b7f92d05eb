#include "problems/sudoku/latin_graph.h"

bkt_latin_graph bkt_latin_name(bkt_isa isa, bkt_latin_graph graph, unsigned order) {
    bkt_latin_batch batch = {0};
    for (unsigned row = 0; row < order; row++)
        batch.rows[row][0] = bkt_latin_row(graph, order, row);
    BKT_PICK_KERNEL(isa, bkt_latin_names)(&batch, order, 1, &graph);
    return graph;
}

bkt_matchings bkt_matchings_of(bkt_latin_graph graph, unsigned order) {
    bkt_matchings walk = {.order = order};
    for (unsigned row = 0; row < order; row++)
        walk.rows[row] = bkt_latin_row(graph, order, row);
    walk.untried[0] = walk.rows[0] & -walk.rows[0];
    return walk;
}

unsigned bkt_matchings_next(bkt_isa isa, bkt_matchings *walk,
                            bkt_latin_graph left[BKT_LATIN_BATCH]) {
    bkt_latin_batch batch = {0};
    unsigned count = 0, order = walk->order;
    int row = walk->row;
    while (row >= 0 && count < BKT_LATIN_BATCH) {
        unsigned column = walk->untried[row] & -walk->untried[row];
        if (!column) {
            row--;
            continue;
        }
        walk->untried[row] ^= column;
        walk->used[row + 1] = walk->used[row] | column;
        if ((unsigned)row + 1 < order) {
            row++;
            walk->untried[row] = walk->rows[row] & ~walk->used[row];
            continue;
        }
        for (unsigned i = 0; i < order; i++)
            batch.rows[i][count] = walk->rows[i] ^ walk->used[i] ^ walk->used[i + 1];
        count++;
    }
    walk->row = row;
    BKT_PICK_KERNEL(isa, bkt_latin_names)(&batch, order, count, left);
    return count;
}
