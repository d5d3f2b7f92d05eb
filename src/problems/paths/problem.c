#include "problems/paths/problem.h"

#include <stdlib.h>

#include "problems/grid/size.h"

/* Up to this limit, visiting the paths is quick, and works where a sweep would not fit. */
enum { MOST_TO_VISIT = 1 << 20 };

bool bkt_moves_are_one_way(unsigned moves) {
    for (unsigned heading = 0; heading < BKT_MOVE_COUNT; heading++) {
        bool forward = true;
        for (unsigned rest = moves; rest && forward;) {
            unsigned move = bkt_take_move(&rest);
            forward = bkt_move_rows(move) * bkt_move_rows(heading) +
                          bkt_move_columns(move) * bkt_move_columns(heading) >=
                      0;
        }
        if (forward)
            return true;
    }
    return false;
}

static const bkt_solver *choose(const bkt_job *job) {
    return job->counting && job->limit > MOST_TO_VISIT ? &bkt_paths_counter : &bkt_paths_walker;
}

static bool fingerprint(const bkt_problem *problem, bkt_fingerprint *print) {
    const bkt_paths *paths = (const bkt_paths *)problem;
    const bkt_paths_rules *rules = &paths->rules;
    const uint64_t stated[] = {
        paths->rows,     paths->columns,     paths->start,      paths->goal,       paths->moves,
        rules->shortest, rules->hamiltonian, rules->min_length, rules->max_length, rules->cells};
    for (size_t i = 0; i < sizeof stated / sizeof *stated; i++)
        bkt_fingerprint_number(print, stated[i]);
    bkt_fingerprint_bytes(print, paths->cells, paths->size);
    return true;
}

static void draw(const bkt_problem *problem, const bkt_batch *batch, size_t row,
                 bkt_picture *picture) {
    const bkt_paths *paths = (const bkt_paths *)problem;
    bkt_paths_draw_maze(paths, picture);
    size_t length = bkt_batch_length(batch, row);
    uint32_t cell = paths->start;
    for (size_t i = paths->rules.cells; i < length; i++) {
        uint32_t value = bkt_batch_value(batch, row, i);
        uint32_t next = paths->rules.cells ? value : cell + paths->offset[value];
        bkt_paths_draw_move(paths, cell, next, picture);
        cell = next;
    }
    length -= paths->rules.cells;
    bkt_picture_caption(picture, "%zu move%s", length, length == 1 ? "" : "s");
}

static void destroy(bkt_problem *problem) {
    bkt_paths *paths = (bkt_paths *)problem;
    free(paths->cells);
    free(paths->passages);
    free(paths);
}

static const bkt_problem_kind kind = {.name = "paths",
                                      .choose = choose,
                                      .fingerprint = fingerprint,
                                      .draw = draw,
                                      .promise = bkt_paths_promise,
                                      .destroy = destroy};

/* Each loop is plain enough for the compiler to vectorise. */
static void find_straight_passages(const uint8_t *restrict cells, uint8_t *restrict passages,
                                   size_t size, size_t columns) {
    enum { RIGHT_SHUT = BKT_MAZE_WALL | BKT_MAZE_FENCE_RIGHT };
    enum { BELOW_SHUT = BKT_MAZE_WALL | BKT_MAZE_FENCE_BELOW };
    for (size_t i = 0; i + 1 < size; i++)
        passages[i] = !((cells[i] & RIGHT_SHUT) | (cells[i + 1] & BKT_MAZE_WALL)) << BKT_MOVE_RIGHT;
    for (size_t i = columns - 1; i < size; i += columns)
        passages[i] = 0;
    for (size_t i = 0; i + columns < size; i++)
        passages[i] |= !((cells[i] & BELOW_SHUT) | (cells[i + columns] & BKT_MAZE_WALL))
                       << BKT_MOVE_DOWN;
}

/* Adds `added` to each cell of `to` whose cell in `from` has the move `seen`. */
static void mirror_passages(const uint8_t *from, unsigned seen, uint8_t *to, unsigned added,
                            size_t count) {
    enum { BLOCK = 1024 };
    uint8_t found[BLOCK]; /* a copy, since the two overlap */
    for (size_t done = 0; done < count; done += BLOCK) {
        size_t size = count - done < BLOCK ? count - done : BLOCK;
        for (size_t i = 0; i < size; i++)
            found[i] = from[done + i] & (uint8_t)(1U << seen) ? (uint8_t)(1U << added) : 0;
        for (size_t i = 0; i < size; i++)
            to[done + i] |= found[i];
    }
}

static void find_passages(bkt_paths *paths) {
    uint8_t *passages = paths->passages;
    size_t size = paths->size, columns = paths->columns;
    find_straight_passages(paths->cells, passages, size, columns);
    if (bkt_paths_has_diagonals(paths) && size > columns) {
        /* Both diagonals of a square need all four of its sides. */
        enum { RIGHT = 1 << BKT_MOVE_RIGHT, DOWN = 1 << BKT_MOVE_DOWN };
        size_t squares = size - columns - 1;
        for (size_t i = 0; i < squares; i++)
            passages[i] |=
                (passages[i] & ((passages[i + 1] & DOWN) | (passages[i + columns] & RIGHT))) ==
                        (RIGHT | DOWN)
                    ? 1 << BKT_MOVE_DOWN_RIGHT
                    : 0;
        mirror_passages(passages, BKT_MOVE_DOWN_RIGHT, passages + 1, BKT_MOVE_DOWN_LEFT, squares);
        mirror_passages(passages, BKT_MOVE_DOWN_RIGHT, passages + columns, BKT_MOVE_UP_RIGHT,
                        squares);
        mirror_passages(passages, BKT_MOVE_DOWN_RIGHT, passages + columns + 1, BKT_MOVE_UP_LEFT,
                        squares);
    }
    mirror_passages(passages, BKT_MOVE_RIGHT, passages + 1, BKT_MOVE_LEFT, size - 1);
    mirror_passages(passages, BKT_MOVE_DOWN, passages + columns, BKT_MOVE_UP, size - columns);
}

static bkt_status copy_cells(bkt_paths *paths, const bkt_maze *maze, bkt_error *error) {
    enum { THIN = BKT_MAZE_FENCE_RIGHT | BKT_MAZE_FENCE_BELOW | BKT_MAZE_DOOR };
    paths->cells = calloc(paths->size, 1);
    paths->passages = calloc(paths->size, 1);
    if (!paths->cells || !paths->passages)
        return bkt_out_of_memory(error);
    if (maze->cells)
        memcpy(paths->cells, maze->cells, paths->size);
    uint32_t walls = 0;
    uint8_t flags = 0;
    for (size_t i = 0; i < paths->size; i++) {
        walls += paths->cells[i] & BKT_MAZE_WALL;
        flags |= paths->cells[i];
    }
    if (flags & ~(BKT_MAZE_WALL | THIN))
        return bkt_fail(error, BKT_BAD_INPUT, "a cell is neither 0 nor a sum of BKT_MAZE_ flags");
    paths->open_cells = paths->size - walls;
    paths->fenced = flags & THIN;
    return BKT_OK;
}

static bkt_status fill(bkt_paths *paths, bkt_maze maze, bkt_error *error) {
    paths->rows = maze.rows;
    paths->columns = maze.columns;
    paths->size = maze.rows * maze.columns;
    paths->moves = paths->rules.moves ? paths->rules.moves : BKT_MOVES_4;
    if (!paths->rules.has_max_length)
        paths->rules.max_length = UINT64_MAX;
    if (paths->moves > BKT_MOVES_8)
        return bkt_fail(error, BKT_BAD_INPUT, "the set of moves has a bit that is no move's");
    if (paths->rules.min_length > paths->rules.max_length)
        return bkt_fail(error, BKT_BAD_INPUT, "the least length is above the greatest");
    for (unsigned move = 0; move < BKT_MOVE_COUNT; move++) {
        paths->offset[move] = (uint32_t)bkt_move_offset(move, maze.columns);
        paths->reversed_moves |= (paths->moves >> move & 1) << bkt_move_opposite(move);
    }
    bkt_status status = copy_cells(paths, &maze, error);
    maze.cells = paths->cells;
    if (status == BKT_OK)
        status = bkt_paths_find_ends(&maze, paths->moves, error);
    if (status != BKT_OK)
        return status;
    paths->start = bkt_grid_number(maze.start, maze.columns);
    paths->goal = bkt_grid_number(maze.goal, maze.columns);
    find_passages(paths);
    paths->base.model = bkt_paths_model;
    paths->base.model.max_row = paths->open_cells;
    paths->base.value_size = paths->rules.cells ? bkt_value_size(paths->size) : 1;
    paths->base.width = BKT_RAGGED;
    return BKT_OK;
}

bkt_status bkt_paths_problem(const bkt_maze *maze, const bkt_paths_rules *rules,
                             bkt_problem **problem, bkt_error *error) {
    *problem = NULL;
    bkt_status status = bkt_grid_check_size(maze->rows, maze->columns, error);
    if (status != BKT_OK)
        return status;
    bkt_paths *paths = calloc(1, sizeof *paths);
    if (!paths)
        return bkt_out_of_memory(error);
    paths->base.kind = &kind;
    if (rules)
        paths->rules = *rules;
    status = fill(paths, *maze, error);
    if (status == BKT_OK)
        *problem = &paths->base;
    else
        destroy(&paths->base);
    return status;
}
