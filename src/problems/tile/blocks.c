/* A box has a tiling if a straight cut parts it into two that have. Small boxes that no cut helps
 * are searched, the smallest first, until the board follows from those found. */
#include "problems/tile/blocks.h"

#include "problems/cover/learning/learning.h"

enum {
    SMALL_BOARD = 100,   /* cells; a search of the whole copes with these */
    LARGEST_BLOCK = 400, /* cells of a box that is searched */
    LONGEST_CUT = 64,    /* some part of a box is no longer than this across the cut */
    FIRST_TURNS = 4,     /* of the search of one box; each pass gives eight times as many */
    PASSES = 4,
    MOST_WANTED = 1000,
    POLL_BOXES = 4096,
    MOST_TURNS = 8192, /* of all searches, and fewer on a small board, which may need no blocks */
    CELL_PAIRS_A_TURN = 128,
};

typedef enum { UNKNOWN, NO_TILING, SEARCHED, CUT } box_state;

/* Boxes start at the board's first cell, and are numbered by their last cell. */
typedef struct {
    uint8_t state;
    bool needed;           /* with a tiling of this one, the board would follow */
    uint8_t axis, length;  /* of a cut, and of the first part along that axis */
    uint32_t first, count; /* in `found`, the placements of a searched box */
} box;

typedef struct {
    bkt_run *run;
    const bkt_tiling *tiling;
    uint32_t cells;
    box *boxes;
    bkt_buffer found; /* bkt_placement */
    int64_t turns;    /* that are left for all searches */
} builder;

bool bkt_tile_suits_blocks(const bkt_job *job) {
    const bkt_tiling *tiling = (const bkt_tiling *)job->problem;
    return job->limit <= (tiling->rules.unique ? 1 : MOST_WANTED) && tiling->rules.repeat &&
           tiling->area > SMALL_BOARD && bkt_tile_is_bare(tiling);
}

static uint32_t volume_of(bkt_point last) {
    return (uint32_t)((last.at[0] + 1) * (last.at[1] + 1) * (last.at[2] + 1));
}

/* The cuts across one axis of a box: the first part is from 1 to `longest` cells long. */
typedef struct {
    uint32_t whole, stride, side, longest;
} cuts;

static cuts cuts_of(const builder *self, uint32_t whole, unsigned axis) {
    const bkt_tile_shape *board = &self->tiling->board;
    uint32_t side = (uint32_t)bkt_point_of(board, whole).at[axis] + 1;
    uint32_t stride = axis == 2 ? 1 : axis == 1 ? board->columns : board->rows * board->columns;
    return (cuts){whole, stride, side, side / 2 < LONGEST_CUT ? side / 2 : LONGEST_CUT};
}

static uint32_t first_part(cuts all, uint32_t length) {
    return all.whole - (all.side - length) * all.stride;
}

static uint32_t second_part(cuts all, uint32_t length) {
    return all.whole - length * all.stride;
}

static void try_cuts(builder *self, uint32_t whole) {
    box *boxes = self->boxes;
    for (unsigned axis = 0; axis < 3 && boxes[whole].state == UNKNOWN; axis++) {
        cuts all = cuts_of(self, whole, axis);
        for (uint32_t length = 1; length <= all.longest && boxes[whole].state == UNKNOWN; length++)
            if (boxes[first_part(all, length)].state >= SEARCHED &&
                boxes[second_part(all, length)].state >= SEARCHED)
                boxes[whole] =
                    (box){.state = CUT, .axis = (uint8_t)axis, .length = (uint8_t)length};
    }
}

/* Returns whether that reaches the board. */
static bool cut_all(builder *self) {
    for (uint32_t whole = 0; whole < self->cells; whole++) {
        if (whole % POLL_BOXES == 0 && bkt_run_stopped(self->run))
            return false;
        try_cuts(self, whole);
    }
    return self->boxes[self->cells - 1].state == CUT;
}

/* Where a cut of a needed box leaves one part that has a tiling, the other is needed. */
static void find_needed(builder *self) {
    box *boxes = self->boxes;
    boxes[self->cells - 1].needed = true;
    for (uint32_t whole = self->cells; whole--;) {
        if (whole % POLL_BOXES == 0 && bkt_run_stopped(self->run))
            return;
        for (unsigned axis = 0; axis < 3 && boxes[whole].needed; axis++) {
            cuts all = cuts_of(self, whole, axis);
            for (uint32_t length = 1; length <= all.longest; length++) {
                box *first = &boxes[first_part(all, length)],
                    *second = &boxes[second_part(all, length)];
                first->needed |= second->state >= SEARCHED;
                second->needed |= first->state >= SEARCHED;
            }
        }
    }
}

/* Whether a placement lies in the box that ends at `last`. */
static bool lies_within(const bkt_tiling *tiling, uint32_t placement, bkt_point last) {
    for (uint32_t i = 0; i < bkt_tile_pose(tiling, placement)->size; i++) {
        bkt_point point = bkt_point_of(&tiling->board, bkt_tile_cell(tiling, placement, i));
        if (point.at[0] > last.at[0] || point.at[1] > last.at[1] || point.at[2] > last.at[2])
            return false;
    }
    return true;
}

/* Lists the placements that lie inside a box, and makes them a cover of its cells. */
static bkt_cover *cover_of(const bkt_tiling *tiling, bkt_point last, bkt_buffer *options) {
    bkt_tile_shape block = {.layers = (uint32_t)last.at[0] + 1,
                            .rows = (uint32_t)last.at[1] + 1,
                            .columns = (uint32_t)last.at[2] + 1};
    bkt_cover *cover = bkt_cover_new();
    bkt_cover_add_primary(cover, volume_of(last), 1, 1, NULL);
    for (uint32_t item = 0; item < volume_of(last); item++) {
        uint32_t cell = (uint32_t)bkt_cell_of(&tiling->board, bkt_point_of(&block, item));
        for (uint32_t p = tiling->placement_starts[cell]; p < tiling->placement_starts[cell + 1];
             p++) {
            if (!lies_within(tiling, p, last))
                continue;
            uint32_t items[LARGEST_BLOCK], size = bkt_tile_cells(tiling, p, items);
            for (uint32_t i = 0; i < size; i++)
                items[i] = (uint32_t)bkt_cell_of(&block, bkt_point_of(&tiling->board, items[i]));
            bkt_cover_add_option(cover, items, NULL, size, NULL);
            bkt_buffer_append(options, &tiling->placements[p], sizeof(bkt_placement));
        }
    }
    return cover;
}

static void search_matrix(builder *self, box *block, const bkt_cover_matrix *matrix,
                          const bkt_placement *options, unsigned turns) {
    bkt_learning *learning = bkt_learning_open(self->run, matrix);
    bkt_learning_news news = learning ? BKT_LEARNING_PAUSED : BKT_LEARNING_FAILED;
    uint32_t chosen[LARGEST_BLOCK], count = 0;
    for (; news == BKT_LEARNING_PAUSED && turns-- && !bkt_run_stopped(self->run); self->turns--)
        news = bkt_learning_next(learning, chosen, &count);
    bkt_learning_close(learning);
    if (news == BKT_LEARNING_EXHAUSTED)
        block->state = NO_TILING;
    if (news != BKT_LEARNING_FOUND)
        return;
    *block = (box){
        .state = SEARCHED, .first = (uint32_t)(self->found.size / sizeof *options), .count = count};
    for (uint32_t i = 0; i < count; i++)
        bkt_buffer_append(&self->found, &options[matrix->option_numbers[chosen[i]]],
                          sizeof *options);
}

static void search(builder *self, uint32_t block, unsigned turns) {
    bkt_buffer options = {0};
    bkt_cover *cover = cover_of(self->tiling, bkt_point_of(&self->tiling->board, block), &options);
    if (!options.size) {
        self->boxes[block].state = NO_TILING;
    } else if (!bkt_cover_failed(cover)) {
        bkt_cover_instance instance = bkt_cover_view(cover);
        bkt_cover_matrix matrix = {0};
        if (bkt_cover_matrix_init(&matrix, self->run, &instance, NULL) && !options.failed)
            search_matrix(self, &self->boxes[block], &matrix, (const bkt_placement *)options.data,
                          turns);
        bkt_cover_matrix_free(&matrix);
    }
    if (bkt_cover_failed(cover) || options.failed || self->found.failed)
        bkt_run_out_of_memory(self->run);
    bkt_cover_free(cover);
    bkt_buffer_free(&options);
}

/* Searches the boxes of one volume that nothing yet settles, and after the first pass only
 * those that are needed. Returns whether any has a tiling. */
static bool search_volume(builder *self, uint32_t volume, unsigned turns) {
    const bkt_tile_shape *board = &self->tiling->board;
    bool found = false;
    for (uint32_t layers = 1; layers <= board->layers && layers <= volume; layers++) {
        for (uint32_t rows = 1; rows <= board->rows && layers * rows <= volume; rows++) {
            uint32_t columns = volume / (layers * rows);
            if (layers * rows * columns != volume || columns > board->columns)
                continue;
            uint32_t block = ((layers - 1) * board->rows + rows - 1) * board->columns + columns - 1;
            box own = self->boxes[block];
            if (own.state != UNKNOWN || (turns > FIRST_TURNS && !own.needed) || self->turns <= 0 ||
                bkt_run_stopped(self->run))
                continue;
            search(self, block, turns);
            found |= self->boxes[block].state == SEARCHED;
        }
    }
    return found;
}

static bool reach_board(builder *self) {
    uint32_t step = self->tiling->area_step;
    for (unsigned pass = 0, turns = FIRST_TURNS; pass < PASSES; pass++, turns *= 8) {
        for (uint32_t volume = step; volume <= LARGEST_BLOCK && 3 * volume <= 2 * self->cells;
             volume += step)
            if (search_volume(self, volume, turns) && cut_all(self))
                return true;
        find_needed(self);
    }
    return false;
}

/* The number of a placement that is known to be on the board. */
static uint32_t find_placement(const bkt_tiling *tiling, uint32_t first_cell, uint32_t pose) {
    uint32_t placement = tiling->placement_starts[first_cell];
    while (tiling->placements[placement].pose != pose)
        placement++;
    return placement;
}

typedef struct {
    uint32_t box, first_cell;
} site;

static uint32_t assemble(builder *self, uint32_t *placements) {
    const bkt_placement *found = (const bkt_placement *)self->found.data;
    const bkt_tile_shape *board = &self->tiling->board;
    /* Each cut shortens a side, and leaves one part waiting. */
    site *waiting =
        bkt_run_alloc(self->run, board->layers + board->rows + board->columns, sizeof *waiting);
    if (!waiting)
        return 0;
    uint32_t count = 0;
    waiting[0] = (site){self->cells - 1, 0};
    for (size_t depth = 1; depth;) {
        site next = waiting[--depth];
        box own = self->boxes[next.box];
        for (uint32_t i = own.first; i < own.first + own.count; i++)
            placements[count++] =
                find_placement(self->tiling, next.first_cell + found[i].first_cell, found[i].pose);
        if (own.state == CUT) {
            cuts all = cuts_of(self, next.box, own.axis);
            waiting[depth++] =
                (site){second_part(all, own.length), next.first_cell + own.length * all.stride};
            waiting[depth++] = (site){first_part(all, own.length), next.first_cell};
        }
    }
    bkt_run_free(waiting);
    return count;
}

uint32_t bkt_tile_from_blocks(bkt_run *run, const bkt_tiling *tiling, uint32_t *placements) {
    builder self = {.run = run, .tiling = tiling, .cells = tiling->area};
    int64_t turns = (int64_t)self.cells * self.cells / CELL_PAIRS_A_TURN;
    self.turns = turns < MOST_TURNS ? turns : MOST_TURNS;
    self.boxes = bkt_run_alloc(run, self.cells, sizeof *self.boxes);
    uint32_t count = self.boxes && reach_board(&self) ? assemble(&self, placements) : 0;
    bkt_run_free(self.boxes);
    bkt_buffer_free(&self.found);
    return count;
}

uint32_t bkt_tile_free_corner(const bkt_tiling *tiling, int32_t side, uint32_t *placements,
                              uint32_t count) {
    bkt_point last = {{side - 1, side - 1, side - 1}};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!lies_within(tiling, placements[i], last))
            placements[kept++] = placements[i];
    for (uint32_t placement = 0; placement < tiling->placement_count; placement++)
        if (lies_within(tiling, placement, last))
            placements[kept++] = placement;
    return kept;
}
