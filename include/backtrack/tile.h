/* The ways to fill a flat or solid board with pieces made of squares or cubes. See docs/tile.md. */
#ifndef BACKTRACK_TILE_H
#define BACKTRACK_TILE_H

#include "backtrack/maze.h"
#include "backtrack/search.h"

enum {
    BKT_TILE_MAX_CELLS = 1 << 20, /* of a board, or of the boxes around all pieces, with walls */
    BKT_TILE_MAX_PIECES = 1 << 11,
    BKT_TILE_MAX_PIECE_CELLS = 1 << 16, /* of all pieces together */
    BKT_TILE_MAX_ENTRIES = 1 << 24, /* cells of all the ways to put a piece in the board's box */
};

/* A board or a piece. Cells run row by row, then layer by layer, and are those of a maze: 0 belongs
 * to the shape and BKT_MAZE_WALL does not. No piece lies across a board's fences. */
typedef struct bkt_tile_shape {
    uint32_t rows, columns, layers;
    const uint8_t *cells; /* NULL for the whole box */
} bkt_tile_shape;

typedef struct bkt_tile_piece {
    bkt_tile_shape shape;
    uint32_t letter; /* a code point to label it with; 0, or one already taken, gets a free label */
} bkt_tile_piece;

typedef struct bkt_tile_pieces {
    const bkt_tile_piece *pieces;
    size_t count;
} bkt_tile_pieces;

/* A built-in set: "pentominoes", "tetrominoes", "dominoes" or "soma". */
BKT_API bkt_status bkt_tile_pieces_named(const char *name, bkt_tile_pieces *pieces,
                                         bkt_error *error);

/* Reads UTF-8 drawings with blank lines between them, each in its own letter. */
BKT_API bkt_status bkt_tile_pieces_parse(const char *text, size_t size, bkt_tile_pieces *pieces,
                                         bkt_error *error);

/* Frees what either of those two made. */
BKT_API void bkt_tile_pieces_clear(bkt_tile_pieces *pieces);

/* By default each piece is used exactly once, and may be rotated in space: so a flat one may be
 * turned over, and a solid one is never mirrored. Identical pieces are interchangeable. */
typedef struct bkt_tile_rules {
    bool repeat;    /* each piece may be used any number of times */
    bool one_sided; /* pieces are not turned over; only for a board of one layer */

    /* One tiling of each class under those rotations and reflections of the board that map the set
     * of pieces to itself. */
    bool unique;
} bkt_tile_rules;

/* The board and the pieces are copied, and `rules` may be NULL.
 *
 * A row has a value for each cell of the board: 0 for a wall, and otherwise one that only the cells
 * of the same copy of a piece share. That piece's index is (value - 1) % pieces->count. */
BKT_API bkt_status bkt_tile_problem(const bkt_tile_shape *board, const bkt_tile_pieces *pieces,
                                    const bkt_tile_rules *rules, bkt_problem **problem,
                                    bkt_error *error);

/* Writes the label of a value in the problem's rows, then a NUL, and returns its length in bytes. A
 * wall is "#". Different values of one row have different labels. */
enum { BKT_TILE_LABEL_SIZE = 24 };
BKT_API size_t bkt_tile_label(const bkt_problem *problem, uint32_t value, char *label);

#endif
