/* The plain search: from the end of the path, try each move that stays on the grid. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "problems/paths/survey.h"

/* A pocket of more cells than this is taken for open ground, so that a step has a bounded cost. */
enum { LARGEST_POCKET = 1024 };

typedef struct walk {
    const bkt_paths *paths;
    uint32_t length;
    uint32_t *cells; /* of the path so far */
    uint8_t *moves;
    uint8_t *on_path;
    uint32_t *to_goal; /* the fewest moves, were the path not in the way */
} walk;

static void close_walk(void *state) {
    walk *w = state;
    free(w->cells);
    free(w->moves);
    free(w->on_path);
    free(w->to_goal);
    free(w);
}

static void *open_walk(void *user) {
    const bkt_paths *paths = user;
    walk *w = calloc(1, sizeof *w);
    if (!w)
        return NULL;
    w->paths = paths;
    w->cells = calloc(paths->open_cells, sizeof *w->cells);
    w->moves = calloc(paths->open_cells, sizeof *w->moves);
    w->on_path = calloc(paths->size, sizeof *w->on_path);
    w->to_goal = calloc(paths->size, sizeof *w->to_goal);
    if (!w->cells || !w->moves || !w->on_path || !w->to_goal) {
        close_walk(w);
        return NULL;
    }
    bkt_paths_distances(NULL, paths, true, w->to_goal, w->cells);
    w->cells[0] = paths->start;
    w->on_path[paths->start] = true;
    return w;
}

static uint32_t head(const walk *w) {
    return w->cells[w->length];
}

static size_t choices(void *state, bkt_choice *moves) {
    const walk *w = state;
    const bkt_paths *paths = w->paths;
    if (head(w) == paths->goal)
        return 0;
    bkt_cell cell = bkt_grid_cell(head(w), paths->columns);
    size_t count = 0;
    for (unsigned rest = paths->moves & bkt_grid_moves_inside(cell, paths->rows, paths->columns);
         rest;)
        moves[count++] = bkt_take_move(&rest);
    return count;
}

static const char *too_short(const bkt_paths *paths, uint32_t length) {
    if (paths->rules.hamiltonian && length + 1 < paths->open_cells)
        return "the goal, with cells left out";
    return length < paths->rules.min_length ? "the goal, in too few moves" : NULL;
}

typedef struct filling {
    uint32_t cells, links; /* a link between two of the cells counts twice */
    bool whole, has_goal;
} filling;

/* Fills the free cells that some moves lead to from this one, with `on_path` as the mark. */
static filling fill(walk *w, uint32_t first, unsigned moves, bool until_goal) {
    enum { FILLED = 2 };
    const bkt_paths *paths = w->paths;
    uint32_t filled[LARGEST_POCKET + BKT_MOVE_COUNT], done = 0, count = 0, links = 0;
    w->on_path[filled[count++] = first] = FILLED;
    while (done < count && count < LARGEST_POCKET && !(until_goal && w->on_path[paths->goal])) {
        uint32_t cell = filled[done++];
        for (unsigned exits = paths->passages[cell] & moves; exits;) {
            uint32_t next = cell + paths->offset[bkt_take_move(&exits)];
            if (!w->on_path[next])
                w->on_path[filled[count++] = next] = FILLED;
            links += w->on_path[next] == FILLED;
        }
    }
    filling found = {count, links, done == count, w->on_path[paths->goal]};
    while (count > 0)
        w->on_path[filled[--count]] = false;
    return found;
}

static bool is_pocket(walk *w, uint32_t first) {
    filling found = fill(w, first, w->paths->moves, true);
    return found.whole && !found.has_goal;
}

/* With no bound on their length, paths multiply by a steady factor with each cycle that is left. */
double bkt_paths_promise(void *state) {
    walk *w = state;
    const bkt_paths *paths = w->paths;
    if (paths->moves != paths->reversed_moves || paths->rules.shortest || head(w) == paths->goal ||
        paths->rules.max_length < paths->open_cells || paths->open_cells >= LARGEST_POCKET)
        return 1;
    filling left = fill(w, paths->goal, paths->moves, false);
    return pow(paths->moves == BKT_MOVES_8 ? 1.45 : 1.745, 0.5 * left.links - left.cells + 1);
}

static const char *objection(walk *w, unsigned move) {
    const bkt_paths *paths = w->paths;
    uint32_t next = head(w) + paths->offset[move];
    if (paths->cells[next] & BKT_MAZE_WALL)
        return "wall";
    if (!(paths->passages[head(w)] >> move & 1))
        return bkt_move_is_diagonal(move) ? "cuts a corner" : "wall";
    if (w->on_path[next])
        return "already on the path";
    if (w->length + w->to_goal[next] >= paths->rules.max_length)
        return "too far from the goal for the moves left";
    if (paths->rules.shortest && w->to_goal[next] >= w->to_goal[head(w)])
        return "no nearer to the goal";
    if (!paths->rules.shortest && paths->moves & paths->reversed_moves && is_pocket(w, next))
        return "the path cuts it off from the goal";
    return next == paths->goal ? too_short(paths, w->length + 1) : NULL;
}

static bool refuse(void *state, bkt_choice move, char *reason) {
    const char *why = objection(state, move);
    if (why && reason)
        snprintf(reason, BKT_LABEL_SIZE, "%s", why);
    return why != NULL;
}

static void apply(void *state, bkt_choice move) {
    walk *w = state;
    uint32_t next = head(w) + w->paths->offset[move];
    w->moves[w->length++] = (uint8_t)move;
    w->cells[w->length] = next;
    w->on_path[next] = true;
}

static void undo(void *state, bkt_choice move) {
    (void)move;
    walk *w = state;
    w->on_path[head(w)] = false;
    w->length--;
}

static bool solved(void *state) {
    const walk *w = state;
    return head(w) == w->paths->goal && !too_short(w->paths, w->length);
}

static size_t row(void *state, uint32_t *values) {
    const walk *w = state;
    bool cells = w->paths->rules.cells;
    for (size_t i = 0; i < w->length + cells; i++)
        values[i] = cells ? w->cells[i] : w->moves[i];
    return w->length + cells;
}

static void name(void *state, bkt_choice move, char *text) {
    const walk *w = state;
    bkt_cell next = bkt_grid_cell(head(w) + w->paths->offset[move], w->paths->columns);
    snprintf(text, BKT_LABEL_SIZE, "%s to %" PRIu32 ",%" PRIu32, bkt_move_name(move), next.row + 1,
             next.column + 1);
}

static void describe(void *state, bkt_picture *picture) {
    const walk *w = state;
    bkt_paths_draw_maze(w->paths, picture);
    for (uint32_t i = 0; i < w->length; i++)
        bkt_paths_draw_move(w->paths, w->cells[i], w->cells[i + 1], picture);
}

const bkt_model bkt_paths_model = {
    .open = open_walk,
    .close = close_walk,
    .choices = choices,
    .apply = apply,
    .undo = undo,
    .solved = solved,
    .refuse = refuse,
    .row = row,
    .name = name,
    .describe = describe,
    .max_choices = BKT_MOVE_COUNT,
};
