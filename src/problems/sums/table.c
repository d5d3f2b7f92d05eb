/* Counts by dynamic programming: the items join, largest first, a table of the number of ways to
 * make each sum. That order keeps the counts short for long, and at the end only the sums near the
 * target still matter. The table has a row for each size if sizes matter, and otherwise one row. */
#include "problems/sums/sums.h"
#include "problems/sums/ways.h"

#define CELL_LIMIT (UINT64_C(1) << 63)

typedef struct table {
    bkt_run *run;
    const bkt_sums_pool *pool;
    bkt_ways *rows;
    uint32_t row_count;
    unsigned radix;
    uint64_t largest; /* no cell is above it */
} table;

/* In one row, a negative item is taken from the start, and its magnitude is what leaving it out
 * adds. The window may also be seen from the top, as what the items left out add up to. */
typedef struct one_row {
    bkt_sums_span window;
    int64_t total;   /* of the magnitudes */
    bool complement; /* the window holds the selections that do not match */
} one_row;

static one_row one_row_of(const bkt_sums_pool *pool) {
    if (pool->repeat)
        return (one_row){pool->negatives ? (bkt_sums_span){-pool->high, -pool->low}
                                         : (bkt_sums_span){pool->low, pool->high},
                         BKT_SUMS_FAR, false};
    int64_t negative = bkt_sums_least_within(pool, 0, pool->count);
    int64_t total = bkt_sums_most_within(pool, 0, pool->count) - negative;
    bkt_sums_span window = {pool->low - negative, pool->high - negative};
    if (total - window.low < window.high)
        window = (bkt_sums_span){total - window.high, total - window.low};
    if (window.low == 0 && total - window.high <= window.high)
        return (one_row){{0, total - window.high - 1}, total, true};
    return (one_row){window, total, false};
}

/* The sums in a row that the items from `start` on can still bring into the window. */
static bkt_sums_span live_sums(const bkt_sums_pool *pool, uint32_t size, uint32_t start) {
    uint32_t rest = pool->max_size - size;
    return (bkt_sums_span){pool->low - bkt_sums_most_within(pool, start, rest),
                           pool->high - bkt_sums_least_within(pool, start, rest)};
}

/* Makes sure that every cell can grow by `factor`. `live` is for a table of one row; otherwise the
 * items from `start` on are still to come. */
static bool make_room(table *self, uint64_t factor, uint32_t start, const bkt_sums_span *live) {
    if (self->largest > CELL_LIMIT / factor) {
        self->largest = 1;
        for (uint32_t size = 0; size < self->row_count; size++)
            if (!bkt_ways_carry(self->run, &self->rows[size], self->radix,
                                (UINT64_C(8) << self->radix) - 1,
                                live ? *live : live_sums(self->pool, size, start), &self->largest))
                return false;
    }
    self->largest *= factor;
    return true;
}

static bool add_to_one_row(table *self, int64_t weight, uint32_t copies, int64_t rest,
                           bkt_sums_span window) {
    bkt_sums_span before = {window.low - rest - copies * weight, window.high};
    bkt_sums_span after = {window.low - rest, window.high};
    return make_room(self, copies + 1, 0, &before) &&
           bkt_ways_add(self->run, self->rows, self->rows, weight, copies, after);
}

static bool fill_one_row(table *self, one_row shape) {
    const bkt_sums_pool *pool = self->pool;
    int64_t rest = shape.total;
    for (uint32_t first = 0, end = pool->count; first < end;) {
        bool from_end = -pool->places[end - 1].value > pool->places[first].value;
        uint32_t position = from_end ? end - 1 : first, copies = bkt_sums_copies_at(pool, position);
        int64_t weight = from_end ? -pool->places[position].value : pool->places[position].value;
        first += from_end ? 0 : copies;
        end -= from_end ? copies : 0;
        if (!pool->repeat &&
            !add_to_one_row(self, weight, copies, rest -= copies * weight, shape.window))
            return false;
        /* Any number of repeats is a sum of distinct powers of two. */
        for (; pool->repeat && weight <= shape.window.high; weight *= 2)
            if (!add_to_one_row(self, weight, 1, rest, shape.window))
                return false;
        bkt_run_progress(self->run, 1 - (double)(end - first) / pool->count);
    }
    return true;
}

static bool count_in_one_row(table *self, mpz_t count) {
    const bkt_sums_pool *pool = self->pool;
    one_row shape = one_row_of(pool);
    self->rows->sums = (bkt_sums_span){0, shape.window.high};
    if (shape.window.high >= 0 &&
        !(bkt_ways_seed(self->run, self->rows) && fill_one_row(self, shape) &&
          bkt_ways_total(self->run, self->rows, self->radix, shape.window, count)))
        return false;
    if (shape.complement) {
        mpz_t all;
        mpz_init_set_ui(all, 1);
        for (uint32_t at = 0; at < pool->count && !bkt_run_stopped(self->run);
             at = pool->places[at].end)
            mpz_mul_ui(all, all, bkt_sums_copies_at(pool, at) + 1);
        mpz_sub(count, all, count);
        mpz_clear(all);
    }
    if (pool->min_size > 0 && pool->low <= 0 && pool->high >= 0)
        mpz_sub_ui(count, count, 1);
    return true;
}

static bool add_to_rows(table *self, uint32_t position) {
    const bkt_sums_pool *pool = self->pool;
    uint32_t end = pool->places[position].end, most = pool->max_size;
    uint32_t copies =
        pool->repeat ? 1 : (uint32_t)bkt_sums_min(bkt_sums_copies_at(pool, position), most);
    if (!make_room(self, (pool->repeat ? most : copies) + 1, position, NULL))
        return false;
    for (uint32_t step = 0; step < most; step++) {
        /* Going up lets the item join selections that have it already. */
        uint32_t size = pool->repeat ? step + 1 : most - step;
        bkt_sums_span live = live_sums(pool, size, pool->repeat ? position : end);
        for (uint32_t taken = 1; taken <= copies && taken <= size; taken++)
            if (!bkt_ways_add(self->run, &self->rows[size], &self->rows[size - taken],
                              taken * pool->places[position].value, 1, live))
                return false;
    }
    bkt_run_progress(self->run, (double)end / pool->count);
    return !bkt_run_stopped(self->run);
}

/* With a little more for each row, which costs time even when it is empty. */
static double cells_by_size(const bkt_sums_pool *pool) {
    double cells = 0;
    for (uint32_t size = 1; size <= pool->max_size; size++) {
        bkt_sums_span sums = bkt_sums_useful(pool, size);
        cells += (double)bkt_sums_max(sums.high - sums.low, 0) + 64;
    }
    return cells;
}

static bool count_by_size(table *self, mpz_t count, mpz_t *by_size) {
    const bkt_sums_pool *pool = self->pool;
    for (uint32_t size = 1; size < self->row_count; size++)
        self->rows[size].sums = bkt_sums_useful(pool, size);
    /* Rows get their memory one by one, so a refusal would otherwise come late. */
    if (!bkt_run_needs(self->run, sizeof(uint64_t) * cells_by_size(pool)) ||
        !bkt_ways_seed(self->run, self->rows))
        return false;
    for (uint32_t at = 0; at < pool->count; at = pool->places[at].end)
        if (!add_to_rows(self, at))
            return false;
    for (uint32_t size = pool->min_size; size <= pool->max_size; size++) {
        if (!bkt_ways_total(self->run, &self->rows[size], self->radix,
                            (bkt_sums_span){pool->low, pool->high},
                            by_size ? by_size[size] : count))
            return false;
        if (by_size)
            mpz_add(count, count, by_size[size]);
    }
    return true;
}

/* A cell just after its carry must have room for the greatest growth in one step. */
static unsigned choose_radix(const bkt_sums_pool *pool, bool sized) {
    uint32_t factor = pool->repeat && sized ? pool->max_size + 1 : 2;
    for (uint32_t at = 0; at < pool->count; at = pool->places[at].end)
        factor = (uint32_t)bkt_sums_max(factor, bkt_sums_copies_at(pool, at) + 1);
    return (unsigned)bkt_sums_min(48, 60 - bkt_sums_bits(factor));
}

static void run_table(bkt_run *run, void *state, bkt_task task) {
    (void)state;
    (void)task;
    const bkt_sums_problem *problem = bkt_sums_of(run->job->problem);
    const bkt_sums_pool *pool = &problem->pool;
    bool sized = problem->by_size || !pool->any_size;
    table self = {.run = run,
                  .pool = pool,
                  .row_count = sized ? pool->max_size + 1 : 1,
                  .radix = choose_radix(pool, sized),
                  .largest = 1};
    self.rows = bkt_run_alloc(run, self.row_count, sizeof *self.rows);
    if (!self.rows)
        return;
    mpz_t count;
    mpz_init(count);
    if (sized ? count_by_size(&self, count, problem->by_size) : count_in_one_row(&self, count))
        bkt_run_count_big(run, count);
    mpz_clear(count);
    for (uint32_t size = 0; size < self.row_count; size++)
        bkt_ways_free(&self.rows[size]);
    bkt_run_free(self.rows);
}

static void plan_table(bkt_run *run) {
    bkt_run_defer(run, (uint32_t[]){0}, 1, 1);
}

static bool valid_task(const bkt_job *job, bkt_task task) {
    (void)job;
    return task.size == 1 && task.words[0] == 0;
}

const bkt_solver bkt_sums_table_solver = {
    .method = "table of counts",
    .tasks = "sums/table",
    .plan = plan_table,
    .run = run_table,
    .valid = valid_task,
    .phased = true,
};

double bkt_sums_table_cells(const bkt_sums_pool *pool, bool by_size) {
    return by_size || !pool->any_size ? cells_by_size(pool)
                                      : (double)one_row_of(pool).window.high + 1;
}
