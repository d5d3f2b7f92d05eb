/* The left sums are taken a slab at a time: a range of values whose sums fit the cache. They go
 * into a table by value, and the right sums that could meet the slab look there. */
#include "problems/sums/join.h"

#include "problems/sums/sort.h"

enum { MIN_SLAB = 1 << 11, MAX_SLAB = 1 << 16, SLAB_PER_OUTER = 32, MAX_MATCHES = 1 << 25 };
enum { CELL_BITS = 5, BIN_CELLS = 1 << CELL_BITS, MAX_OVERRUN = 8 };

typedef struct record {
    uint32_t outer, inner;
    uint32_t next; /* in its bin; records count from 1 */
} record;

/* A bit for each cell of values that holds a sum, and a list of those sums. */
typedef struct bin {
    uint32_t cells, first;
} bin;

typedef struct join {
    bkt_run *run;
    const bkt_sums_pool *pool;
    const bkt_sums_halves *halves;

    uint32_t slab; /* sums to aim at; there are as many bins, and room for twice as many */
    record *records;
    bin *bins;
    uint32_t *left, *left_after, *right; /* cursors: see bkt_sums_half_seek */

    /* The slab has the left sums from `low` to `high`. Its cells start at `origin`, which leaves
     * room on both sides for every need that overlaps it. */
    int64_t low, high, origin;
    unsigned cell_shift, bin_shift;

    uint64_t *found;
    size_t count, room;
    uint64_t swept, compared; /* sums of either half, and pairs of them */
} join;

/* Returns the number of sums in the slab, or UINT32_MAX if they do not fit. */
static uint32_t fill_slab(join *self) {
    const bkt_sums_half half = self->halves->left;
    int64_t width = self->pool->high - self->pool->low;
    self->origin = self->low - width;
    uint64_t last = (uint64_t)(self->high + width - self->origin);
    unsigned finest = bkt_sums_bits((uint64_t)width); /* so that a window meets two cells at most */
    unsigned bin_shift = (unsigned)bkt_sums_max(finest, bkt_sums_bits(last / self->slab));
    unsigned cell_shift = (unsigned)bkt_sums_max(finest, (int64_t)bin_shift - CELL_BITS);
    self->bin_shift = bin_shift;
    self->cell_shift = cell_shift;
    bin *bins = memset(self->bins, 0, ((last >> bin_shift) + 1) * sizeof *bins);
    record *records = self->records;
    uint32_t count = 0, room = 2 * self->slab;
    for (uint32_t outer = 0; outer < half.outer.count; outer++) {
        int64_t limit = self->high - half.outer.sums[outer];
        int64_t offset = half.outer.sums[outer] - self->origin;
        uint32_t inner = self->left[outer];
        for (; half.inner.sums[inner] <= limit; inner++) {
            if (count == room)
                return UINT32_MAX;
            uint64_t place = (uint64_t)(half.inner.sums[inner] + offset);
            bin *into = &bins[place >> bin_shift];
            records[++count] = (record){outer, inner, into->first};
            *into = (bin){into->cells | 1U << (place >> cell_shift) % BIN_CELLS, count};
        }
        self->left_after[outer] = inner;
    }
    return count;
}

static bool keep(join *self, uint64_t set) {
    if (self->count == self->room) {
        size_t room = self->room ? 4 * self->room : MAX_MATCHES >> 14;
        uint64_t *found = room <= MAX_MATCHES && bkt_run_affords(self->run, 32.0 * (double)room)
                              ? bkt_run_try_alloc(self->run, room, sizeof *found)
                              : NULL;
        if (!found)
            return false;
        if (self->count)
            memcpy(found, self->found, self->count * sizeof *found);
        bkt_run_free(self->found);
        self->found = found;
        self->room = room;
    }
    self->found[self->count++] = ~set;
    return true;
}

/* Whether it has taken far longer than planned, or the matches come at such a rate that they will
 * not fit, or that the search by size would find them as fast. */
static bool hopeless(const join *self) {
    double cost = (double)self->halves->cost, swept = (double)self->swept;
    double excess = (double)self->count - MAX_SLAB;
    return swept + (double)self->compared > MAX_OVERRUN * (cost + MAX_SLAB) || 4 * excess > swept ||
           excess * cost > 2.0 * MAX_MATCHES * swept;
}

/* Completes a right selection with each left sum from `need` to the end of the window. */
static bool meet(join *self, int64_t need, uint64_t set) {
    const bkt_sums_half *left = &self->halves->left;
    uint64_t width = (uint64_t)(self->pool->high - self->pool->low);
    uint64_t offset = (uint64_t)(need - self->origin);
    for (uint64_t at = offset >> self->bin_shift; at <= (offset + width) >> self->bin_shift; at++) {
        for (uint32_t i = self->bins[at].first; i; i = self->records[i].next) {
            record one = self->records[i];
            int64_t sum = left->outer.sums[one.outer] + left->inner.sums[one.inner];
            if ((uint64_t)(sum - need) <= width &&
                !keep(self, set | left->outer.sets[one.outer] | left->inner.sets[one.inner]))
                return false;
            if (bkt_sums_stopped_at(self->run, self->compared++))
                return false;
        }
    }
    return !hopeless(self);
}

static inline bool holds(const bin *bins, unsigned bin_shift, unsigned cell_shift, uint64_t place) {
    return bins[place >> bin_shift].cells >> (place >> cell_shift) % BIN_CELLS & 1;
}

static bool probe_slab(join *self) {
    const bkt_sums_half half = self->halves->right;
    const bin *bins = self->bins;
    int64_t width = self->pool->high - self->pool->low;
    unsigned bin_shift = self->bin_shift, cell_shift = self->cell_shift;
    for (uint32_t outer = 0; outer < half.outer.count; outer++) {
        int64_t base = half.outer.sums[outer] + self->pool->low;
        int64_t limit = self->high - base, offset = base - self->origin;
        uint32_t start = self->right[outer], inner = start;
        for (; half.inner.sums[inner] <= limit; inner++) {
            uint64_t need = (uint64_t)(half.inner.sums[inner] + offset);
            if ((holds(bins, bin_shift, cell_shift, need) ||
                 (width && holds(bins, bin_shift, cell_shift, need + (uint64_t)width))) &&
                !meet(self, base + half.inner.sums[inner],
                      half.outer.sets[outer] | half.inner.sets[inner]))
                return false;
        }
        uint64_t before = self->swept;
        self->swept += inner - start + 1;
        if (before >> 20 != self->swept >> 20 && bkt_run_stopped(self->run))
            return false;
        /* A window that reaches past this slab meets the next one too. */
        while (width && inner > start && half.inner.sums[inner - 1] + width > limit)
            inner--;
        self->right[outer] = inner;
    }
    return true;
}

/* Slabs widen and narrow to follow the density of the sums. */
static bool sweep(join *self) {
    bkt_sums_span useful = self->halves->useful;
    bkt_sums_half_seek(&self->halves->left, useful.low, self->left);
    bkt_sums_half_seek(&self->halves->right, useful.low - self->pool->high, self->right);
    int64_t span = useful.high - useful.low + 1;
    int64_t reach = span / (int64_t)(self->halves->cost / self->slab + 1) + 1;
    for (self->low = useful.low; self->low <= useful.high;) {
        self->high = bkt_sums_min(self->low + reach - 1, useful.high);
        uint32_t count = fill_slab(self);
        self->swept += self->slab + self->halves->left.outer.count;
        if (hopeless(self) || bkt_run_stopped(self->run) || (count == UINT32_MAX && reach == 1))
            return false;
        if (count == UINT32_MAX) {
            reach /= 2;
            continue;
        }
        if (!probe_slab(self))
            return false;
        uint32_t *left = self->left;
        self->left = self->left_after;
        self->left_after = left;
        self->low = self->high + 1;
        double factor = 2 * count > self->slab ? (double)self->slab / count : 2;
        reach = bkt_sums_min((int64_t)((double)reach * factor) + 1, span);
    }
    return true;
}

static unsigned size_of(uint64_t gaps) {
    return (unsigned)__builtin_popcountll(~gaps);
}

static bool sort_by_size(bkt_run *run, const uint64_t *from, uint64_t *to, size_t count,
                         bkt_sums_matches *matches) {
    uint32_t next[BKT_SUMS_SET_POSITIONS + 2] = {0};
    for (size_t i = 0; i < count && !bkt_sums_stopped_at(run, i); i++)
        next[size_of(from[i]) + 1]++;
    for (int size = 1; size < BKT_SUMS_SET_POSITIONS + 2; size++)
        next[size] += next[size - 1];
    memcpy(matches->starts, next, sizeof next);
    for (size_t i = 0; i < count && !bkt_sums_stopped_at(run, i); i++)
        to[next[size_of(from[i])]++] = from[i];
    return !bkt_run_stopped(run);
}

/* The matches take over one of the two arrays that sorting needs. */
static void put_in_order(join *self, bkt_sums_matches *matches) {
    uint64_t *spare = bkt_sums_claim(self->run, self->count + 1, sizeof *spare);
    uint64_t *sorted = self->found;
    unsigned bits = self->pool->count;
    if (spare && self->count)
        sorted = bkt_sums_sort(self->run, self->found, spare, self->count, 64 - bits, bits);
    uint64_t **other = sorted == spare ? &self->found : &spare;
    if (spare && (sorted || !self->count) &&
        sort_by_size(self->run, sorted, *other, self->count, matches)) {
        matches->gaps = *other;
        *other = NULL;
    }
    bkt_run_free(spare);
}

void bkt_sums_join(bkt_run *run, const bkt_sums_pool *pool, const bkt_sums_halves *halves,
                   bkt_sums_matches *matches) {
    size_t lefts = halves->left.outer.count;
    join self = {.run = run, .pool = pool, .halves = halves};
    self.slab =
        (uint32_t)bkt_sums_min(MAX_SLAB, bkt_sums_max(MIN_SLAB, SLAB_PER_OUTER * (int64_t)lefts));
    self.records = bkt_run_try_alloc(run, 2 * self.slab + 1, sizeof *self.records);
    self.bins = bkt_run_try_alloc(run, self.slab + 1, sizeof *self.bins);
    uint32_t *cursors =
        bkt_run_try_alloc(run, 2 * lefts + halves->right.outer.count, sizeof *cursors);
    if (self.records && self.bins && cursors) {
        self.left = cursors;
        self.left_after = cursors + lefts;
        self.right = cursors + 2 * lefts;
        if (sweep(&self))
            put_in_order(&self, matches);
    }
    bkt_run_free(self.records);
    bkt_run_free(self.bins);
    bkt_run_free(cursors);
    bkt_run_free(self.found);
}
