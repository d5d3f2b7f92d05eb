#include "problems/sums/ways.h"

/* Cells between two looks at the clock, and in a block that stays in the cache. */
enum { POLL_CELLS = 1 << 20, BLOCK_CELLS = 1 << 10 };

/* An addition too small to share among threads, and the shape of those that are: see `addition`. */
enum { SMALL_CELLS = 1 << 18, BAND_CELLS = 1 << 23, BAND_LINES = 16, COLUMN_CELLS = 1 << 14 };

static size_t plane_count(const bkt_ways *ways) {
    return ways->planes.size / sizeof(bkt_ways_plane);
}

static bkt_ways_plane *plane_at(const bkt_ways *ways, size_t plane) {
    return (bkt_ways_plane *)ways->planes.data + plane;
}

static uint64_t *cell_at(const bkt_ways *ways, size_t plane, int64_t sum) {
    return plane_at(ways, plane)->cells + (sum - ways->sums.low);
}

static bkt_sums_span overlap(bkt_sums_span a, bkt_sums_span b) {
    return (bkt_sums_span){bkt_sums_max(a.low, b.low), bkt_sums_min(a.high, b.high)};
}

static bkt_sums_span shifted(bkt_sums_span span, int64_t shift) {
    return (bkt_sums_span){span.low + shift, span.high + shift};
}

static size_t length_of(bkt_sums_span span) {
    return (size_t)(span.high - span.low + 1);
}

/* Takes up to `cells` sums off the top of a span. */
static bkt_sums_span take_top(bkt_sums_span *span, int64_t cells) {
    bkt_sums_span top = {bkt_sums_max(span->low, span->high - cells + 1), span->high};
    span->high = top.low - 1;
    return top;
}

/* Makes the cells of `sums` in a plane ready to be added to. */
static bool use(bkt_run *run, bkt_ways *ways, size_t plane, bkt_sums_span sums) {
    while (plane_count(ways) <= plane) {
        bkt_ways_plane fresh = {.used = {BKT_SUMS_FAR, -BKT_SUMS_FAR}};
        if (!bkt_buffer_append(&ways->planes, &fresh, sizeof fresh)) {
            bkt_run_out_of_memory(run);
            return false;
        }
    }
    bkt_ways_plane *to = plane_at(ways, plane);
    if (!to->cells && !(to->cells = bkt_run_alloc(run, length_of(ways->sums), sizeof *to->cells)))
        return false;
    to->used.low = bkt_sums_min(to->used.low, sums.low);
    to->used.high = bkt_sums_max(to->used.high, sums.high);
    return true;
}

bool bkt_ways_seed(bkt_run *run, bkt_ways *ways) {
    if (!use(run, ways, 0, (bkt_sums_span){0, 0}))
        return false;
    *cell_at(ways, 0, 0) = 1;
    return true;
}

/* One plane's addition over a band of sums. The band is laid out in lines of `stride` sums from the
 * top. If a row is added to itself the stride is the shift, so that a column of those lines depends
 * on no other: threads can take one each, and what a line reads is still in the cache when the next
 * line is written. */
typedef struct addition {
    void (*add)(uint64_t *to, const uint64_t *from, size_t count);
    const bkt_ways *to, *from;
    size_t plane;
    bkt_sums_span source, band;
    int64_t shift, stride, width;
    uint32_t copies;
} addition;

/* Sums several copies aside first, since the block may be among its own sources. */
static void add_block(const addition *self, bkt_sums_span block) {
    uint64_t *to = cell_at(self->to, self->plane, block.low);
    if (self->copies == 1) {
        self->add(to, cell_at(self->from, self->plane, block.low - self->shift), length_of(block));
        return;
    }
    uint64_t extra[BLOCK_CELLS];
    memset(extra, 0, length_of(block) * sizeof *extra);
    for (int64_t copy = 1; copy <= self->copies; copy++) {
        bkt_sums_span part = overlap(block, shifted(self->source, copy * self->shift));
        if (part.low <= part.high)
            self->add(extra + (part.low - block.low),
                      cell_at(self->from, self->plane, part.low - copy * self->shift),
                      length_of(part));
    }
    self->add(to, extra, length_of(block));
}

static void add_column(void *user, size_t column, unsigned thread) {
    (void)thread;
    const addition *self = user;
    int64_t offset = (int64_t)column * self->width;
    int64_t width = bkt_sums_min(self->width, self->stride - offset);
    for (int64_t top = self->band.high - offset; top >= self->band.low; top -= self->stride) {
        bkt_sums_span rest = {bkt_sums_max(self->band.low, top - width + 1), top};
        while (rest.low <= rest.high)
            add_block(self, take_top(&rest, self->copies == 1 ? width : BLOCK_CELLS));
    }
}

/* Takes the next band off the top of `rest`, and returns the number of its columns. */
static size_t lay_out(bkt_run *run, addition *self, bkt_sums_span *rest) {
    bool in_place = self->to == self->from;
    bool whole = length_of(*rest) <= SMALL_CELLS || (in_place && self->shift < 2 * COLUMN_CELLS);
    /* One thread gains from columns only if the row is far beyond the cache. */
    whole = whole || (length_of(*rest) <= 2 * (size_t)BAND_CELLS && bkt_run_threads(run) == 1);
    int64_t cells = bkt_sums_max((whole ? POLL_CELLS : BAND_CELLS) / self->copies, BLOCK_CELLS);
    bool lines = in_place && !whole;
    self->band = take_top(rest, lines ? bkt_sums_max(cells, BAND_LINES * self->shift) : cells);
    int64_t length = (int64_t)length_of(self->band);
    self->stride = lines ? bkt_sums_min(self->shift, length) : length;
    self->width = whole ? length : lines ? COLUMN_CELLS : SMALL_CELLS / 2;
    return (size_t)((self->stride + self->width - 1) / self->width);
}

bool bkt_ways_add(bkt_run *run, bkt_ways *to, const bkt_ways *from, int64_t shift, uint32_t copies,
                  bkt_sums_span wanted) {
    addition self = {.add = BKT_PICK_KERNEL(run->job->isa, bkt_ways_add_cells),
                     .to = to,
                     .from = from,
                     .shift = shift,
                     .copies = copies};
    for (; self.plane < plane_count(from); self.plane++) {
        bkt_sums_span source = self.source = plane_at(from, self.plane)->used;
        bkt_sums_span reach = {source.low + bkt_sums_min(shift, copies * shift),
                               source.high + bkt_sums_max(shift, copies * shift)};
        bkt_sums_span rest = overlap(reach, overlap(wanted, to->sums));
        if (source.low > source.high || rest.low > rest.high)
            continue;
        if (!use(run, to, self.plane, rest))
            return false;
        run->nodes += length_of(rest);
        while (rest.low <= rest.high)
            if (!bkt_run_parallel(run, lay_out(run, &self, &rest), add_column, &self))
                return false;
    }
    return true;
}

static uint64_t bits_in(bkt_run *run, const bkt_ways *ways, size_t plane, bkt_sums_span sums) {
    return BKT_PICK_KERNEL(run->job->isa, bkt_ways_or_cells)(cell_at(ways, plane, sums.low),
                                                             length_of(sums));
}

static bool carry_block(bkt_run *run, bkt_ways *ways, size_t plane, unsigned radix,
                        bkt_sums_span block) {
    if (!use(run, ways, plane + 1, block))
        return false;
    uint64_t *cells = cell_at(ways, plane, block.low), *above = cell_at(ways, plane + 1, block.low);
    for (size_t i = 0, length = length_of(block); i < length; i++) {
        above[i] += cells[i] >> radix;
        cells[i] &= (UINT64_C(1) << radix) - 1;
    }
    return true;
}

bool bkt_ways_carry(bkt_run *run, bkt_ways *ways, unsigned radix, uint64_t limit,
                    bkt_sums_span wanted, uint64_t *largest) {
    for (size_t plane = 0; plane < plane_count(ways); plane++) {
        bkt_sums_span rest = overlap(plane_at(ways, plane)->used, wanted);
        plane_at(ways, plane)->used = rest;
        while (rest.low <= rest.high) {
            bkt_sums_span block = take_top(&rest, 8 * BLOCK_CELLS);
            uint64_t bits = bits_in(run, ways, plane, block);
            if (bits > limit) {
                if (!carry_block(run, ways, plane, radix, block))
                    return false;
                bits = (UINT64_C(1) << radix) - 1;
            }
            *largest = bits > *largest ? bits : *largest;
            if (bkt_run_stopped(run))
                return false;
        }
    }
    return true;
}

bool bkt_ways_total(bkt_run *run, const bkt_ways *ways, unsigned radix, bkt_sums_span sums,
                    mpz_t total) {
    mpz_t part;
    mpz_init(part);
    bool going = true;
    for (size_t plane = 0; plane < plane_count(ways); plane++) {
        bkt_sums_span rest = overlap(plane_at(ways, plane)->used, sums);
        unsigned __int128 sum = 0;
        while (rest.low <= rest.high && (going = !bkt_run_stopped(run))) {
            bkt_sums_span block = take_top(&rest, POLL_CELLS);
            const uint64_t *cells = cell_at(ways, plane, block.low);
            for (size_t i = 0; i < length_of(block); i++)
                sum += cells[i];
        }
        mpz_import(part, 1, 1, sizeof sum, 0, 0, &sum);
        mpz_mul_2exp(part, part, plane * radix);
        mpz_add(total, total, part);
    }
    mpz_clear(part);
    return going;
}

void bkt_ways_free(bkt_ways *ways) {
    for (size_t plane = 0; plane < plane_count(ways); plane++)
        bkt_run_free(plane_at(ways, plane)->cells);
    bkt_buffer_free(&ways->planes);
}
