/* The solver for large boards, where row-by-row search finds nothing in a lifetime. It backtracks
 * outwards from a known solution, the seed, so that the next ones differ only in the last rows.
 *
 * The open rows start with the seed's columns. The choice at each is an offset: exchange its column
 * with that of the open row so many further down. All zeros is the seed. A task is a depth and then
 * the offsets from that depth on, with zeros before it, and means that node and all that follow in
 * tree order. On an empty board the staircase comes first, as the task of no words. */
#include "problems/queens/last_rows.h"
#include "problems/queens/symmetry.h"

enum { SLICE_STEPS = 1 << 17, TEXT_PIECE = 1 << 18 };

typedef struct origin {
    uint32_t *staircase, *seed, *rows;
    uint32_t count; /* of open rows */
} origin;

/* Queens stand in the open rows before `depth`. Offsets are zero before `base` and after `depth`.
 */
typedef struct swapper {
    const queens_problem *queens;
    const origin *from;
    uint64_t *held;
    uint32_t *columns, *offsets, *scratch;
    uint32_t base, depth;
    uint32_t first_last; /* the depth from which `last` stands in for `held` */
    last_rows last;
} swapper;

/* As bkt_run_alloc, but NULL on a stop too. Getting the pages of a huge board takes longer than any
 * loop over them, so it is done here, where it can be stopped. */
static void *alloc_pages(bkt_run *run, size_t bytes) {
    enum { CHUNK = 2 << 20 };
    char *memory = bkt_run_alloc(run, bytes, 1);
    for (size_t done = 0; memory && done < bytes; done += CHUNK) {
        if (bkt_run_stopped(run)) {
            bkt_run_free(memory);
            return NULL;
        }
        memset(memory + done, 0, bytes - done < CHUNK ? bytes - done : CHUNK);
    }
    return memory;
}

static bool needs_only_staircase(const bkt_job *job) {
    return !queens_of(job)->squares && job->limit == 1;
}

static void release_origin(void *shared) {
    origin *from = shared;
    bkt_run_free(from->staircase);
    bkt_run_free(from->seed);
    bkt_run_free(from->rows);
    bkt_run_free(from);
}

static void find_origin(bkt_run *run, origin *from, void *scratch) {
    const queens_problem *queens = queens_of(run->job);
    size_t size = queens->size;
    if (!needs_only_staircase(run->job)) {
        from->seed = alloc_pages(run, size * sizeof(uint32_t));
        from->rows = alloc_pages(run, size * sizeof(uint32_t));
        if (!from->seed || !from->rows)
            return;
        from->count = bkt_queens_open_rows(queens, from->rows);
        if (bkt_run_stopped(run))
            return;
        if (queens->seed)
            memcpy(from->seed, queens->seed, size * sizeof(uint32_t));
        else if (!bkt_queens_find_seed(queens, run, UINT64_MAX, from->seed, scratch))
            return;
    }
    if (!queens->squares && (from->staircase = alloc_pages(run, size * sizeof(uint32_t)))) {
        bkt_queens_staircase(queens->size, from->staircase);
        bkt_queens_make_least(queens->size, from->staircase, queens->symmetries, scratch);
    }
}

static void *prepare_origin(bkt_run *run) {
    origin *from = bkt_run_alloc(run, 1, sizeof *from);
    const queens_problem *queens = queens_of(run->job);
    bool idle = needs_only_staircase(run->job) && !queens->symmetries;
    void *scratch = alloc_pages(run, idle ? 1 : seed_scratch(queens->size));
    if (from && scratch)
        find_origin(run, from, scratch);
    bkt_run_free(scratch);
    return from;
}

static void toggle_depth(swapper *state, uint32_t depth) {
    uint32_t row = state->from->rows[depth];
    toggle_diagonals(state->held, state->queens->size, row, state->columns[row]);
}

/* Goes down from the queen that stands at this depth. */
static void step_down(swapper *state) {
    if (state->depth < state->first_last)
        toggle_depth(state, state->depth);
    if (++state->depth == state->first_last)
        last_rows_start(&state->last, state->queens, state->held, state->columns);
    if (state->depth >= state->first_last)
        last_rows_find_offsets(&state->last, state->depth - state->first_last, state->columns);
}

static void *open_swapper(bkt_run *run) {
    const queens_problem *queens = queens_of(run->job);
    const origin *from = run->job->shared;
    size_t size = from->seed ? queens->size : 0, words = diagonal_words(size);
    swapper *state = alloc_pages(run, sizeof *state + words * sizeof(uint64_t) +
                                          3 * size * sizeof(uint32_t) + size + 1);
    if (!state)
        return NULL;
    state->queens = queens;
    state->from = from;
    if (!from->seed)
        return state;
    state->held = (uint64_t *)(state + 1);
    state->columns = (uint32_t *)(state->held + words);
    state->offsets = state->columns + size;
    state->scratch = state->offsets + size;
    memcpy(state->columns, from->seed, size * sizeof *state->columns);

    /* They start on the way down, so at least one row lies above them. */
    state->last.count = from->count <= LAST_ROWS ? from->count - 1 : LAST_ROWS;
    state->base = state->first_last = from->count - state->last.count;
    state->last.size = queens->size;
    state->last.rows = from->rows + state->first_last;
    state->last.places = (uint8_t *)(state->scratch + size);
    while (state->depth < state->base &&
           (state->depth % SLICE_STEPS < SLICE_STEPS - 1 || !bkt_run_stopped(run)))
        step_down(state);
    return state;
}

static void exchange_at_depth(swapper *state) {
    const uint32_t *rows = state->from->rows + state->depth;
    uint32_t *own = state->columns + rows[0];
    uint32_t *other = state->columns + rows[state->offsets[state->depth]], column = *own;
    *own = *other;
    *other = column;
}

/* Takes the choice in offsets[depth] if its square is open and, with `prune`, it may lead on. */
static inline bool descend(swapper *state, bool prune) {
    const uint32_t *rows = state->from->rows + state->depth;
    uint32_t column = state->columns[rows[state->offsets[state->depth]]];
    uint32_t level = state->depth - state->first_last;
    if (state->depth < state->first_last
            ? !square_is_open(state->queens, state->held, rows[0], column)
            : !(state->last.offsets[level] >> state->offsets[state->depth] & 1) ||
                  (!last_rows_place(&state->last, level, column) && prune))
        return false;
    exchange_at_depth(state);
    step_down(state);
    return true;
}

static void ascend(swapper *state) {
    if (state->depth < state->from->count)
        state->offsets[state->depth] = 0;
    if (--state->depth < state->first_last)
        toggle_depth(state, state->depth);
    exchange_at_depth(state);
    state->base = state->depth < state->base ? state->depth : state->base;
}

/* Goes from wherever the last task ended to this one's node. False if there is no such node. */
static bool reach(swapper *state, bkt_task task) {
    uint32_t base = task.words[0];
    while (state->depth > state->base || state->depth > base)
        ascend(state);
    for (state->offsets[state->depth] = 0; state->depth < base;)
        descend(state, false); /* along the seed, which is always open */
    state->base = base;
    for (size_t i = 1; i < task.size; i++) {
        state->offsets[state->depth] = task.words[i];
        if (i + 1 < task.size && !descend(state, false))
            return false;
    }
    return true;
}

static bool is_new_solution(const swapper *state, uint64_t *steps) {
    const queens_problem *queens = state->queens;
    const uint32_t *staircase = state->from->staircase;
    *steps += queens->symmetries ? queens->size : 0;
    return (!staircase ||
            memcmp(staircase, state->columns, queens->size * sizeof *staircase) != 0) &&
           bkt_queens_is_least(queens->size, state->columns, queens->symmetries, state->scratch);
}

/* False if there is no further offset at this depth. */
static bool next_offset(swapper *state) {
    uint32_t *offset = &state->offsets[state->depth];
    if (state->depth < state->first_last)
        return ++*offset < state->from->count - state->depth;
    uint64_t later = state->last.offsets[state->depth - state->first_last] >> *offset >> 1;
    *offset += later ? 1 + (uint32_t)__builtin_ctzll(later) : 0;
    return later;
}

/* Moves on to the next choice, at this depth or above. False at the end of the tree. */
static bool next_choice(swapper *state) {
    while (state->depth == state->from->count || !next_offset(state)) {
        if (state->depth == 0)
            return false;
        ascend(state);
    }
    return true;
}

static void defer_position(bkt_run *run, swapper *state) {
    uint32_t length = state->depth - state->base + 1;
    bkt_buffer task = {0};
    uint32_t *words = bkt_buffer_extend(&task, (length + 1) * sizeof *words);
    if (words) {
        words[0] = state->base;
        memcpy(words + 1, state->offsets + state->base, length * sizeof *words);
        bkt_run_defer(run, words, length + 1, 1);
    } else {
        bkt_run_out_of_memory(run);
    }
    bkt_buffer_free(&task);
}

/* The text of millions of columns takes longer than a stop may, so it is made in pieces. */
static bool report(bkt_run *run, const uint32_t *columns, uint32_t size) {
    const bkt_tokens *whole = run->job->tokens;
    if (size <= TEXT_PIECE || !whole || run->job->counting)
        return bkt_run_solution(run, columns, size);
    for (uint32_t at = 0; at < size; at += TEXT_PIECE) {
        bkt_batch piece = {.count = 1, .values = columns + at, .value_size = 4};
        piece.width = size - at < TEXT_PIECE ? size - at : TEXT_PIECE;
        bkt_tokens tokens = *whole;
        tokens.open = at == 0 ? whole->open : bkt_text_of("");
        tokens.close = at + piece.width == size ? whole->close : whole->separator;
        if (!bkt_tokens_render(&tokens, &piece, bkt_run_text(run)))
            bkt_run_out_of_memory(run);
        if (bkt_run_stopped(run))
            return false;
    }
    bkt_run_wrote(run, 1);
    return true;
}

static void run_swaps(bkt_run *run, void *opened, bkt_task task) {
    swapper *state = opened;
    uint32_t size = state->queens->size;
    if (task.size == 0) {
        report(run, state->from->staircase, size);
        return;
    }
    if (!reach(state, task)) {
        bkt_run_bad_task(run);
        return;
    }
    uint64_t steps = 0;
    bool more = true;
    for (; more && steps < SLICE_STEPS && !bkt_run_full(run); steps++) {
        if (descend(state, true) && state->depth < state->from->count)
            continue;
        if (state->depth == state->from->count && is_new_solution(state, &steps) &&
            !report(run, state->columns, size))
            return;
        more = next_choice(state);
    }
    run->nodes += steps;
    if (more)
        defer_position(run, state);
}

static void plan_swaps(bkt_run *run) {
    const origin *from = run->job->shared;
    uint32_t start[2] = {from->count - 1, 0};
    if (from->staircase)
        bkt_run_defer(run, start, 0, 0);
    if (from->seed)
        bkt_run_defer(run, start, 2, 0);
}

static bool is_swap_task(const bkt_job *job, bkt_task task) {
    const origin *from = job->shared;
    if (task.size == 0)
        return from->staircase != NULL;
    for (size_t i = 1; i < task.size; i++)
        if ((uint64_t)task.words[0] + i - 1 + task.words[i] >= from->count)
            return false;
    return task.size > 1;
}

const bkt_solver bkt_queens_swap_solver = {
    .method = "outwards from a known solution",
    .tasks = "queens/swaps",
    .prepare = prepare_origin,
    .release = release_origin,
    .plan = plan_swaps,
    .open = open_swapper,
    .close = bkt_run_free,
    .run = run_swaps,
    .valid = is_swap_task,
};
