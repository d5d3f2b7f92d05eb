/* Lists one word's paths with a finder. A task is a range of cells for the first tile (FIRST_TILES,
 * begin, end), or a node and some of its branches (BRANCHES, set of moves, cell, moves made...).
 * Above its low byte, a move made has a set of others to try in its place. */
#include <stdlib.h>

#include "problems/words/finder.h"
#include "problems/words/one_word.h"

enum { FIRST_TILES, BRANCHES, HEADER_WORDS = 3, SLICE_WORK = 1 << 17, RANGE_PARTS = 8 };

/* The levels that are handed back one by one. For all, the words would be the depth squared. */
enum { NEAR_TASKS = 32 };

typedef struct worker {
    bkt_finder finder;
    uint32_t words[]; /* a task or a path */
} worker;

static const bkt_one_word *word_of(const bkt_run *run) {
    return (const bkt_one_word *)run->job->problem;
}

static void *prepare(bkt_run *run) {
    const bkt_one_word *word = word_of(run);
    return bkt_guide_new(&word->tiles, &word->play, &word->pattern, run);
}

static void release(void *guide) {
    bkt_guide_free(guide);
}

static void defer_cells(bkt_run *run, uint32_t begin, uint32_t end, double share) {
    if (begin < end)
        bkt_run_defer(run, (const uint32_t[]){FIRST_TILES, begin, end}, HEADER_WORDS, share);
}

/* Hands back cells in a few equal parts, out of a task of `whole` cells. */
static void defer_cell_parts(bkt_run *run, uint32_t begin, uint32_t end, uint32_t whole) {
    for (uint32_t size = (end - begin + RANGE_PARTS - 1) / RANGE_PARTS; begin < end;
         begin += size) {
        size = size < end - begin ? size : end - begin;
        defer_cells(run, begin, begin + size, (double)size / whole);
    }
}

static void plan(bkt_run *run) {
    const bkt_guide *guide = run->job->shared;
    if (guide->possible && guide->pattern->length >= guide->play.min_length)
        defer_cells(run, 0, guide->tiles.rows * guide->tiles.columns, 1);
}

static void *open_worker(bkt_run *run) {
    const bkt_guide *guide = run->job->shared;
    worker *worker =
        calloc(1, sizeof *worker + (HEADER_WORDS + guide->pattern->length) * sizeof(uint32_t));
    if (!worker || !bkt_finder_init(&worker->finder, guide))
        bkt_run_out_of_memory(run);
    return worker;
}

static void close_worker(void *state) {
    worker *worker = state;
    bkt_finder_free(&worker->finder);
    free(worker);
}

/* Hands back some branches of the finder's node at a depth, and the untried ones of the nodes above
 * it from `first` on. */
static void defer_branches(bkt_run *run, worker *worker, uint32_t first, uint32_t depth,
                           unsigned moves, double share) {
    const bkt_finder *finder = &worker->finder;
    worker->words[0] = BRANCHES;
    worker->words[1] = moves;
    worker->words[2] = bkt_tiles_cell(&finder->guide->tiles, finder->levels[0].place);
    for (uint32_t i = 1; i < depth; i++)
        worker->words[HEADER_WORDS + i - 1] =
            finder->levels[i].move | (i >= first ? finder->levels[i - 1].untried << 8 : 0);
    bkt_run_defer(run, worker->words, HEADER_WORDS + depth - 1, share);
}

/* Hands back all that is untried, deepest first. Branches count as equal. */
static void defer_untried(bkt_run *run, worker *worker, double whole) {
    const bkt_finder_level *levels = worker->finder.levels;
    uint32_t depth = 1, tasks = 0;
    double share = whole;
    for (; depth <= worker->finder.depth && share > 1e-30; depth++)
        share /= __builtin_popcount(levels[depth - 1].untried) + 1;
    for (uint32_t at = worker->finder.depth; at > 0 && tasks <= NEAR_TASKS; at--) {
        int branches = __builtin_popcount(levels[at - 1].untried);
        bool last = branches && tasks++ == NEAR_TASKS;
        if (branches)
            defer_branches(run, worker, last ? 1 : at, at, levels[at - 1].untried,
                           last ? whole - share : share * branches);
        share *= at < depth ? branches + 1 : 1;
    }
}

/* Checks a task. For branches, goes to their node and leaves only them untried. */
static bool enter(bkt_run *run, bkt_finder *finder, bkt_task task) {
    const bkt_tiles *tiles = &finder->guide->tiles;
    uint32_t cells = tiles->rows * tiles->columns;
    bool good = finder->guide->possible && task.size >= HEADER_WORDS;
    if (good && task.words[0] == FIRST_TILES) {
        good = task.size == HEADER_WORDS && task.words[1] < task.words[2] && task.words[2] <= cells;
    } else {
        good = good && task.words[0] == BRANCHES && task.words[2] < cells &&
               bkt_finder_start(finder, bkt_tiles_place(tiles, task.words[2]));
        for (size_t i = HEADER_WORDS; good && i < task.size; i++) {
            uint8_t *untried = &finder->levels[finder->depth - 1].untried;
            unsigned move = task.words[i] & 0xff;
            good = move < BKT_MOVE_COUNT && *untried >> move & 1;
            *untried &= task.words[i] >> 8;
            if (good)
                bkt_finder_push(finder, move);
        }
        if (good)
            finder->levels[finder->depth - 1].untried &= task.words[1];
    }
    if (!good)
        bkt_run_bad_task(run);
    return good;
}

static bool report(bkt_run *run, worker *worker) {
    if (run->job->counting) {
        bkt_run_count(run, 1);
        return true;
    }
    bkt_finder_path(&worker->finder, worker->words);
    return bkt_run_solution(run, worker->words, worker->finder.depth);
}

/* Searches all that the finder has untried, and returns false if the slice ends first. */
static bool search(bkt_run *run, worker *worker, uint64_t until, double share) {
    bkt_finding finding;
    while ((finding = bkt_finder_next(&worker->finder, until)) == BKT_FOUND_PATH)
        if (!report(run, worker) || bkt_run_full(run))
            break;
    if (finding != BKT_FOUND_ALL)
        defer_untried(run, worker, share);
    return finding == BKT_FOUND_ALL;
}

static void run_task(bkt_run *run, void *state, bkt_task task) {
    worker *worker = state;
    bkt_finder *finder = &worker->finder;
    if (!enter(run, finder, task))
        return;
    /* A slice outlasts a check for room, so that it always gets further. */
    uint64_t before = finder->work, until = before + SLICE_WORK + 2 * finder->patience;
    if (task.words[0] == BRANCHES) {
        search(run, worker, until, 1);
    } else {
        uint32_t cell = task.words[1], end = task.words[2], whole = end - cell;
        for (bool going = true; going && cell < end; cell++) {
            if (bkt_finder_start(finder, bkt_tiles_place(&finder->guide->tiles, cell)))
                going = bkt_finder_complete(finder) ? report(run, worker)
                                                    : search(run, worker, until, 1.0 / whole);
            going = going && finder->work < until && !bkt_run_full(run);
        }
        defer_cell_parts(run, cell, end, whole);
    }
    run->nodes += finder->work - before;
}

static void split(bkt_run *run, void *state, bkt_task task) {
    worker *worker = state;
    bkt_finder *finder = &worker->finder;
    if (!enter(run, finder, task))
        return;
    if (task.words[0] == FIRST_TILES) {
        uint32_t begin = task.words[1], end = task.words[2];
        if (end - begin > 1) {
            defer_cell_parts(run, begin, end, end - begin);
            return;
        }
        if (!bkt_finder_start(finder, bkt_tiles_place(&finder->guide->tiles, begin)))
            return;
    }
    for (uint32_t depth = 1; depth < finder->depth; depth++) {
        if (finder->levels[depth - 1].untried) { /* parts the highest branches from the rest */
            defer_branches(run, worker, depth + 1, finder->depth,
                           finder->levels[finder->depth - 1].untried, 0);
            defer_branches(run, worker, depth, depth, finder->levels[depth - 1].untried, 0);
            return;
        }
    }
    while (__builtin_popcount(finder->levels[finder->depth - 1].untried) == 1)
        bkt_finder_push(finder, bkt_finder_best_move(finder));
    for (uint8_t *untried = &finder->levels[finder->depth - 1].untried; *untried;) {
        unsigned move = bkt_finder_best_move(finder);
        defer_branches(run, worker, finder->depth, finder->depth, 1U << move, 0);
        *untried &= ~(1U << move);
    }
}

const bkt_solver bkt_one_word_solver = {.method = "rarest letter first",
                                        .tasks = "words/paths",
                                        .prepare = prepare,
                                        .release = release,
                                        .plan = plan,
                                        .open = open_worker,
                                        .close = close_worker,
                                        .run = run_task,
                                        .split = split};
