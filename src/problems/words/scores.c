/* Scores boards: in lanes where a board is small and plain, and with a hunter otherwise. A task is
 * a range of boards. */
#include "problems/words/scores.h"

#include <stdlib.h>

#include "problems/words/hunter.h"
#include "problems/words/score_kernel.h"

enum { SLICE_WORK = 1 << 20, WORK_PER_BOARD = 64, HALF = BKT_SMALL_CELLS / 2 };

typedef struct stored_board {
    size_t start;
    uint32_t rows, columns;
} stored_board;

typedef struct board_set {
    bkt_problem problem;
    const bkt_word_list *list;
    bkt_play play;
    bkt_tiles_store store;
    bkt_buffer boards; /* stored_board */
    size_t most_places;
} board_set;

typedef struct scorer {
    bkt_score_space *space;
    bkt_small_board small;
    uint32_t rows, columns; /* that small.neighbours are for */
    bkt_hunter *hunter;     /* made when first needed */
} scorer;

static const board_set *set_of(const bkt_job *job) {
    return (const board_set *)job->problem;
}

static size_t board_count(const board_set *set) {
    return set->boards.size / sizeof(stored_board);
}

static bkt_tiles board_at(const board_set *set, size_t index) {
    const stored_board *board = (const stored_board *)set->boards.data + index;
    return bkt_tiles_in(&set->store, board->start, board->rows, board->columns);
}

static uint8_t points_for(size_t length) {
    static const uint8_t points[] = {0, 0, 0, 1, 1, 2, 3, 5};
    return length < sizeof points ? points[length] : 11;
}

static void *open_scorer(bkt_run *run) {
    const board_set *set = set_of(run->job);
    scorer *scorer = bkt_run_alloc(run, 1, sizeof *scorer);
    if (!scorer)
        return NULL;
    bkt_score_space *space = bkt_run_alloc(run, 1, sizeof *space + set->list->node_count);
    if ((scorer->space = space)) {
        space->nodes = set->list->nodes;
        space->node_count = set->list->node_count;
        for (size_t length = set->play.min_length; length <= BKT_LONGEST_LENGTH; length++)
            space->points[length] = points_for(length);
    }
    return scorer;
}

static void close_scorer(void *state) {
    scorer *scorer = state;
    bkt_hunter_free(scorer->hunter);
    bkt_run_free(scorer->space);
    bkt_run_free(scorer);
}

static void find_neighbours(scorer *scorer, const bkt_tiles *tiles, unsigned move_count) {
    scorer->rows = tiles->rows;
    scorer->columns = tiles->columns;
    for (uint32_t cell = 0; cell < scorer->small.cells; cell++) {
        unsigned inside =
            bkt_grid_moves_inside(bkt_grid_cell(cell, tiles->columns), tiles->rows, tiles->columns);
        uint64_t neighbours = 0;
        for (unsigned move = 0; move < move_count; move++)
            if (inside >> move & 1)
                neighbours |= (uint64_t)1 << (cell + bkt_move_offset(move, tiles->columns));
        scorer->small.neighbours[0][cell] = (uint32_t)neighbours;
        scorer->small.neighbours[1][cell] = (uint32_t)(neighbours >> 32);
    }
}

/* Gives the wild cell's place to the second word of cells, which has one for each letter. */
static void spread_wild(scorer *scorer, uint32_t wild) {
    bkt_small_board *small = &scorer->small;
    memset(small->bits + small->cells, BKT_RARE, HALF - small->cells);
    for (uint32_t cell = 0; cell < small->cells; cell++)
        small->neighbours[1][cell] = -(small->neighbours[0][cell] >> wild & 1);
    for (uint32_t bit = 0; bit < BKT_QU_BIT; bit++) {
        small->bits[HALF + bit] = (uint8_t)bit;
        small->neighbours[0][HALF + bit] = small->neighbours[0][wild];
        small->neighbours[1][HALF + bit] = 0;
    }
    small->cells = HALF + BKT_QU_BIT;
    small->wild = true;
    scorer->rows = 0;
}

/* Whether the kernel can do with the tiles that have no bit: they must be in no word, but for one
 * wild tile, whose letters must all have bits. */
static bool admit_odd_tiles(scorer *scorer, const bkt_word_list *list, const bkt_tiles *tiles) {
    const bkt_small_board *small = &scorer->small;
    uint32_t wild = 0, wilds = 0;
    bool qu = false;
    for (uint32_t cell = 0; cell < small->cells; cell++) {
        uint32_t tile = tiles->at[bkt_tiles_place(tiles, cell)];
        qu |= small->bits[cell] == BKT_QU_BIT;
        if (tile == BKT_TILES_WILD) {
            wild = cell;
            wilds++;
        } else if (small->bits[cell] == BKT_RARE &&
                   (tile >= BKT_TILES_LONG || list->rare & bkt_rare_flag(tile))) {
            return false;
        }
    }
    if (wilds == 0)
        return true;
    if (wilds > 1 || small->cells > HALF || list->rare || list->has_marks ||
        (qu && list->ends_in_qu))
        return false;
    spread_wild(scorer, wild);
    return true;
}

/* Puts the board in the kernel's form, if it has one. */
static bool make_small(scorer *scorer, const board_set *set, const bkt_tiles *tiles) {
    scorer->small.cells = tiles->rows * tiles->columns;
    if (scorer->small.cells > BKT_SMALL_CELLS || set->play.straight ||
        set->play.min_length > BKT_LONGEST_LENGTH)
        return false;
    /* Without Boggle's rule a "q" tile could reach a word that a "qu" tile also reaches. */
    bool has_qu = set->play.boggle && bkt_trie_bit(set->list, 'q') != BKT_RARE;
    const uint32_t *tile = tiles->at + bkt_tiles_first(tiles);
    uint8_t *bit = scorer->small.bits, all = 0;
    for (uint32_t row = 0; row < tiles->rows; row++, tile++)
        for (uint32_t column = 0; column < tiles->columns; column++, tile++, all |= *bit++)
            *bit = *tile == BKT_TILES_QU && has_qu ? BKT_QU_BIT : bkt_trie_bit(set->list, *tile);
    if (scorer->rows != tiles->rows || scorer->columns != tiles->columns)
        find_neighbours(scorer, tiles, set->play.move_count);
    scorer->small.wild = false;
    return !(all & BKT_RARE) || admit_odd_tiles(scorer, set->list, tiles);
}

static bool score_board(bkt_run *run, scorer *scorer, const bkt_tiles *tiles, uint32_t *score) {
    const board_set *set = set_of(run->job);
    if (make_small(scorer, set, tiles) && BKT_PICK_KERNEL(run->job->isa, bkt_score_small)(
                                              scorer->space, &scorer->small, score, &run->nodes))
        return true;
    if (!scorer->hunter)
        scorer->hunter = bkt_hunter_new(set->list, &set->play, set->most_places, run);
    bkt_catch *catches;
    size_t count;
    if (!scorer->hunter ||
        !bkt_hunt(scorer->hunter, run, tiles, (bkt_range){0, set->list->count}, &catches, &count))
        return false;
    *score = 0;
    for (size_t i = 0; i < count; i++)
        *score += points_for(catches[i].length);
    return true;
}

static void plan(bkt_run *run) {
    size_t count = board_count(set_of(run->job));
    if (run->job->counting)
        bkt_run_count(run, count);
    else
        bkt_run_defer_range(run, (bkt_range){0, count}, count);
}

static void run_range(bkt_run *run, void *scorer, bkt_task task) {
    bkt_range range = bkt_task_range(task);
    uint64_t done = 0, before = run->nodes;
    for (; range.begin < range.end && run->nodes - before + done * WORK_PER_BOARD < SLICE_WORK;
         done++) {
        bkt_tiles tiles = board_at(set_of(run->job), range.begin++);
        uint32_t score;
        if (!score_board(run, scorer, &tiles, &score) || !bkt_run_solution(run, &score, 1) ||
            run->found >= run->wanted)
            return;
    }
    bkt_run_defer_range(run, range, done);
}

static bool valid(const bkt_job *job, bkt_task task) {
    return bkt_task_is_range(task, board_count(set_of(job)));
}

static const bkt_solver *choose(const bkt_job *job) {
    static const bkt_solver solver = {.method = "paths in lanes",
                                      .tasks = "words/scores",
                                      .plan = plan,
                                      .open = open_scorer,
                                      .close = close_scorer,
                                      .run = run_range,
                                      .split = bkt_range_split,
                                      .valid = valid};
    (void)job;
    return &solver;
}

static bool fingerprint(const bkt_problem *problem, bkt_fingerprint *print) {
    const board_set *set = (const board_set *)problem;
    bkt_play_fingerprint(&set->play, print);
    bkt_list_fingerprint(set->list, print);
    for (size_t index = 0; index < board_count(set); index++) {
        bkt_tiles tiles = board_at(set, index);
        bkt_tiles_fingerprint(&tiles, print);
    }
    return true;
}

static void destroy(bkt_problem *problem) {
    board_set *set = (board_set *)problem;
    bkt_tiles_store_free(&set->store);
    bkt_buffer_free(&set->boards);
    free(set);
}

bkt_status bkt_scores_new(const bkt_word_list *list, const bkt_word_rules *rules,
                          bkt_problem **problem, bkt_error *error) {
    static const bkt_problem_kind kind = {
        .name = "scores", .choose = choose, .fingerprint = fingerprint, .destroy = destroy};
    *problem = NULL;
    bkt_play play;
    bkt_status status = bkt_play_of(rules, &play, error);
    if (status)
        return status;
    board_set *set = malloc(sizeof *set);
    if (!set)
        return bkt_out_of_memory(error);
    *set = (board_set){{.kind = &kind, .value_size = 4, .width = 1}, list, .play = play};
    *problem = &set->problem;
    return BKT_OK;
}

static bkt_status note_board(board_set *set, stored_board board, bkt_error *error) {
    size_t places = set->store.tiles.size / sizeof(uint32_t) - board.start;
    set->most_places = places > set->most_places ? places : set->most_places;
    return bkt_buffer_append(&set->boards, &board, sizeof board) ? BKT_OK
                                                                 : bkt_out_of_memory(error);
}

bkt_status bkt_scores_add(bkt_problem *problem, const bkt_board *board, bkt_error *error) {
    board_set *set = (board_set *)problem;
    stored_board stored = {0, (uint32_t)board->rows, (uint32_t)board->columns};
    bkt_status status = bkt_tiles_add(&set->store, board, &set->play, &stored.start, error);
    return status ? status : note_board(set, stored, error);
}

bkt_status bkt_scores_add_square(bkt_problem *problem, const char *letters, uint32_t side,
                                 bkt_error *error) {
    board_set *set = (board_set *)problem;
    stored_board stored = {0, side, side};
    bkt_status status =
        bkt_tiles_add_square(&set->store, letters, side, &set->play, &stored.start, error);
    return status ? status : note_board(set, stored, error);
}
