/* Boards as the searches see them: a tile in each cell, and a border of empty ones, so that a step
 * needs no test of the edge. A "place" is an index into that array; rows are columns + 1 apart. */
#ifndef BKT_WORDS_TILES_H
#define BKT_WORDS_TILES_H

#include "backtrack/words.h"
#include "problems/grid/grid.h"
#include "problems/words/letters.h"
#include "search/problem.h"

/* A tile is a code point, one of these, or BKT_TILES_LONG plus an index into a pool, where the
 * number of its code points comes before them. */
#define BKT_TILES_BORDER 0U
#define BKT_TILES_WILD 0x7FFFFFFFU
#define BKT_TILES_LONG 0x80000000U
#define BKT_TILES_QU BKT_TILES_LONG /* the first in every pool */

typedef struct bkt_tiles {
    uint32_t rows, columns;
    const uint32_t *at; /* of each place */
    const uint32_t *pool;
} bkt_tiles;

static inline uint32_t bkt_tiles_places(const bkt_tiles *tiles) {
    return (tiles->rows + 2) * (tiles->columns + 1) + 1;
}

/* The places of cells lie in this range, with border places among them. */
static inline uint32_t bkt_tiles_first(const bkt_tiles *tiles) {
    return tiles->columns + 2;
}

static inline uint32_t bkt_tiles_end(const bkt_tiles *tiles) {
    return (tiles->rows + 1) * (tiles->columns + 1);
}

static inline uint32_t bkt_tiles_place(const bkt_tiles *tiles, uint32_t cell) {
    return bkt_tiles_first(tiles) + cell + cell / tiles->columns;
}

static inline uint32_t bkt_tiles_cell(const bkt_tiles *tiles, uint32_t place) {
    place -= bkt_tiles_first(tiles);
    return place - place / (tiles->columns + 1);
}

/* The code points of a tile that is not wild, and how many they are. */
static inline uint32_t bkt_tiles_points(const bkt_tiles *tiles, uint32_t place,
                                        const uint32_t **points) {
    uint32_t tile = tiles->at[place];
    *points = tile < BKT_TILES_LONG ? &tiles->at[place] : tiles->pool + (tile - BKT_TILES_LONG) + 1;
    return tile < BKT_TILES_LONG ? 1 : (*points)[-1];
}

/* The rules with their defaults filled in. */
typedef struct bkt_play {
    unsigned move_count; /* the first 4 or 8 of bkt_move */
    bool straight, boggle;
    size_t min_length;
} bkt_play;

bkt_status bkt_play_of(const bkt_word_rules *rules, bkt_play *play, bkt_error *error);

/* What each move adds to a place. */
static inline void bkt_tiles_steps(const bkt_tiles *tiles, uint32_t *steps) {
    for (unsigned move = 0; move < BKT_MOVE_COUNT; move++)
        steps[move] = (uint32_t)bkt_move_offset(move, tiles->columns + 1);
}

/* A cell of one code point. */
typedef struct bkt_folded_cell {
    uint32_t point, tile;
} bkt_folded_cell;

/* The memory of any number of boards. Zero it to start. */
typedef struct bkt_tiles_store {
    bkt_buffer tiles, pool;
    bkt_folded_cell folded[64]; /* those lately read, since folding is slow */
} bkt_tiles_store;

/* Append a board, and set *start to where it is. The second is for `side` by `side` ASCII letters.
 */
bkt_status bkt_tiles_add(bkt_tiles_store *store, const bkt_board *board, const bkt_play *play,
                         size_t *start, bkt_error *error);
bkt_status bkt_tiles_add_square(bkt_tiles_store *store, const char *letters, uint32_t side,
                                const bkt_play *play, size_t *start, bkt_error *error);

/* Valid until the next board is added. */
static inline bkt_tiles bkt_tiles_in(const bkt_tiles_store *store, size_t start, size_t rows,
                                     size_t columns) {
    return (bkt_tiles){(uint32_t)rows, (uint32_t)columns,
                       (const uint32_t *)store->tiles.data + start,
                       (const uint32_t *)store->pool.data};
}

void bkt_tiles_store_free(bkt_tiles_store *store);

void bkt_play_fingerprint(const bkt_play *play, bkt_fingerprint *fingerprint);
void bkt_tiles_fingerprint(const bkt_tiles *tiles, bkt_fingerprint *fingerprint);

/* Writes a tile's text in BKT_LABEL_SIZE bytes. */
void bkt_tiles_label(const bkt_tiles *tiles, uint32_t place, char *label);

/* Draws the board, and then a path on it, a cell at a time. */
void bkt_tiles_draw(const bkt_tiles *tiles, bkt_picture *picture);
void bkt_tiles_draw_step(const bkt_tiles *tiles, uint32_t cell, bkt_picture *picture);

#endif
