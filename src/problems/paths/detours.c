/* All paths grow a move at a time. A loop is a detour of its own length, so a path with few moves
 * to spare can only run into its last few cells, and paths that agree in those are one state.
 *
 * A key is the head's cell, and above it the moves that matter: the last first, and then a 1. */
#include "problems/paths/detours.h"

#include "problems/paths/layers.h"

typedef unsigned __int128 wide;

enum { CELL_BITS = 26, MOVE_BITS = 3 };
_Static_assert(BKT_MAZE_MAX_CELLS <= 1 << CELL_BITS, "a key holds any cell");
_Static_assert(CELL_BITS + MOVE_BITS * BKT_LONGEST_DETOUR < 128, "a key holds the longest loop");

typedef struct walks {
    const bkt_survey *survey;
    uint32_t least, most;
    uint32_t length; /* after the present step */
} walks;

/* The cells that a path remembers, from its head backwards, and where they lie from the head. */
typedef struct recent {
    int rows[BKT_LONGEST_DETOUR], columns[BKT_LONGEST_DETOUR];
    uint32_t to_goal[BKT_LONGEST_DETOUR];
    unsigned count;
} recent;

static void recall(const bkt_survey *survey, uint32_t cell, wide moves, recent *cells) {
    int row = 0, column = 0;
    for (cells->count = 0; moves; moves >>= MOVE_BITS) {
        cells->rows[cells->count] = row;
        cells->columns[cells->count] = column;
        cells->to_goal[cells->count++] = survey->to_goal[cell];
        unsigned move = moves & (BKT_MOVE_COUNT - 1); /* the closing 1 leads nowhere that is read */
        row -= bkt_move_rows(move);
        column -= bkt_move_columns(move);
        cell -= survey->paths->offset[move];
    }
}

/* How many of the cells a path must remember after a move, or -1 if it runs into one. */
static int still_in_reach(const bkt_paths *paths, const recent *cells, unsigned move,
                          uint32_t left) {
    int remembered = 0;
    bool collides = false;
    for (unsigned i = 0; i < cells->count; i++) {
        uint32_t distance = bkt_paths_least_moves(paths, cells->rows[i] - bkt_move_rows(move),
                                                  cells->columns[i] - bkt_move_columns(move));
        collides |= distance == 0;
        remembered = distance + cells->to_goal[i] <= left ? (int)i + 1 : remembered;
    }
    return collides ? -1 : remembered;
}

static unsigned children_of(const void *user, const uint64_t *key, uint64_t *children,
                            size_t stride, bool *finished) {
    const walks *w = user;
    const bkt_paths *paths = w->survey->paths;
    uint32_t head = key[0] & ((1U << CELL_BITS) - 1), left = w->most - w->length;
    wide moves = ((wide)key[1] << 64 | key[0]) >> CELL_BITS;
    recent cells;
    recall(w->survey, head, moves, &cells);
    unsigned count = 0;
    for (unsigned exits = bkt_paths_exits(paths, head); exits;) {
        unsigned move = bkt_take_move(&exits);
        uint32_t next = head + paths->offset[move];
        *finished |= next == paths->goal && w->length >= w->least;
        if (next == paths->goal || w->survey->to_goal[next] > left)
            continue;
        int remembered = still_in_reach(paths, &cells, move, left);
        if (remembered < 0)
            continue;
        wide end = (wide)1 << MOVE_BITS * remembered;
        wide child = (end | ((moves << MOVE_BITS | move) & (end - 1))) << CELL_BITS | next;
        children[count * stride] = (uint64_t)child;
        children[count++ * stride + 1] = (uint64_t)(child >> 64);
    }
    return count;
}

static void begin_step(void *user, size_t step) {
    ((walks *)user)->length = (uint32_t)step + 1;
}

bool bkt_paths_detours_count(bkt_run *run, const bkt_survey *survey, uint32_t least, uint32_t most,
                             mpz_t count) {
    bkt_run_method(run, "table of detours");
    bkt_layers layers = {.steps = most,
                         .key_words = 2,
                         .most_children = bkt_count_moves(survey->paths->moves),
                         .first = (const uint64_t[]){1U << CELL_BITS | survey->paths->start, 0},
                         .user = &(walks){survey, least, most, 0},
                         .begin_step = begin_step,
                         .children = children_of};
    return bkt_layers_count(run, &layers, count);
}
