/* The sparse-set engine, for large instances: a move costs only the options that it removes.
 *
 * Each item keeps its entries in an array with the live ones in front. Removing an option swaps its
 * entries behind the live ones, where they stay, so undoing only has to restore the sizes. Where
 * items have few options the swaps cost more than they save, and lists of rivals are sifted. */
#include "problems/cover/engine.h"
#include "problems/cover/window.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "search/numbers.h"

enum {
    POLL_WORK = 1 << 20, /* one move of a huge cover can outlast a stop */
    LONG_FOCUS = 256,    /* options of an item that is tried in batches */
};

typedef struct {
    uint32_t removed, chosen, first_open, forced_done, forced_count;
    bool failed, solved;
} level;

/* A node that tries a long column takes it in batches. What clashes with the colours of a whole
 * batch is removed once, so n options of n colours cost n sqrt(n) removals and not n squared. */
typedef struct {
    uint32_t item, size; /* the size is 0 in other nodes */
    uint32_t first, end; /* the options that the present batch spans */
    level start;
} batches;

typedef struct {
    bkt_cover_engine engine;
    __typeof__(bkt_cover_least_key_plain) *least_key;
    const bkt_cover_rivals *rivals; /* or NULL, to keep sets */
    uint32_t *sets;                 /* entries, laid out as the matrix's columns */
    uint32_t *places;               /* of each entry in `sets` */
    uint32_t *xors; /* in place of those two: of each primary item, its live options XORed */
    uint32_t *sizes;
    uint32_t *removed; /* the options that are not live, oldest first */
    uint32_t removed_count;
    uint32_t *forced; /* items that have no option to spare */
    uint32_t forced_done, forced_count;
    uint32_t first_open; /* no earlier item has a need */
    bool failed, solved;
    level *levels;
    uint32_t depth;
    batches *batches;  /* at each depth; NULL where no column is long */
    uint32_t *colours; /* scratch, for a batch */
    uint64_t next_poll;
} sparse;

static level level_of(const sparse *s) {
    return (level){s->removed_count, s->engine.chosen_count, s->first_open,
                   s->forced_done,   s->forced_count,        s->failed,
                   s->solved};
}

/* After a stop the engine drops its move, and every node is dead from then on. */
static __attribute__((noinline)) bool poll(sparse *s) {
    bool stopped = bkt_run_stopped(s->engine.pool.run);
    s->next_poll = stopped ? 0 : s->engine.work + POLL_WORK;
    if (stopped)
        s->engine.ops = &bkt_cover_halted_ops;
    s->failed |= stopped;
    return stopped;
}

static inline bool halts(sparse *s) {
    return __builtin_expect(s->engine.work >= s->next_poll, 0) && poll(s);
}

static inline void shrink(sparse *s, uint32_t item, uint32_t *forced_count) {
    int32_t size = (int32_t)--s->sizes[item];
    int32_t need = s->engine.needs[item];
    s->forced[*forced_count] = item;
    *forced_count += (size == need) & (need > 0);
    if (__builtin_expect(size < need, 0)) {
        s->failed = true;
        s->engine.culprit = item;
    }
}

/* Where the entries end that have sizes to keep. */
static inline const uint32_t *sized_ends(const sparse *s) {
    return s->rivals ? s->engine.matrix->primary_ends : s->engine.matrix->starts + 1;
}

/* Takes the removed options from a place on out of their items' sizes and sets. */
static inline void unlink_removed(sparse *s, uint32_t from, const bool sifts) {
    const bkt_cover_matrix *m = s->engine.matrix;
    const uint32_t *ends = sized_ends(s);
    uint32_t forced = s->forced_count;
    uint32_t entries = 0;
    for (uint32_t k = from, count = s->removed_count; k < count; k++) {
        uint32_t option = s->removed[k];
        entries += ends[option] - m->starts[option];
        for (uint32_t e = m->starts[option], end = ends[option]; e < end; e++) {
            uint32_t item = m->entry_items[e];
            shrink(s, item, &forced);
            if (sifts) {
                s->xors[item] ^= option;
                continue;
            }
            uint32_t last = m->column_starts[item] + s->sizes[item];
            uint32_t other = s->sets[last];
            uint32_t place = s->places[e];
            s->sets[place] = other;
            s->places[other] = place;
            s->sets[last] = e;
            s->places[e] = last;
        }
    }
    s->forced_count = forced;
    s->engine.work += (sifts ? 4 : 5) * (uint64_t)entries;
}

static inline void remove_option(sparse *s, uint32_t option, const bool sifts) {
    s->engine.live[option / 32] &= ~(1U << option % 32);
    s->removed[s->removed_count++] = option;
    unlink_removed(s, s->removed_count - 1, sifts);
}

/* Removes the options that clash with a chosen entry. With `hasty`, stops at the first failure. */
static inline void remove_clashes(sparse *s, uint32_t entry, bool hasty) {
    const bkt_cover_matrix *m = s->engine.matrix;
    uint32_t item = m->entry_items[entry];
    uint32_t colour = m->entry_colours[entry];
    const uint32_t *set = s->sets + m->column_starts[item];
    for (uint32_t k = s->sizes[item]; k > 0 && !(hasty && s->failed) && !halts(s); k--) {
        if (!colour || m->entry_colours[set[k - 1]] != colour)
            remove_option(s, m->entry_options[set[k - 1]], false);
    }
}

/* Removes a chosen option and its rivals, with no branch on which of them are live. */
static inline void sift_rivals(sparse *s, uint32_t option) {
    const bkt_cover_rivals *rivals = s->rivals;
    uint32_t *live = s->engine.live;
    uint32_t from = s->removed_count;
    uint32_t count = from;
    uint32_t start = rivals->starts[option];
    uint32_t end = rivals->starts[option + 1];
    for (uint32_t k = start; k < end; k++) {
        uint32_t rival = rivals->options[k];
        s->removed[count] = rival;
        count += live[rival / 32] >> rival % 32 & 1;
    }
    for (uint32_t k = from; k < count; k++)
        live[s->removed[k] / 32] &= ~(1U << s->removed[k] % 32);
    s->removed_count = count;
    s->engine.work += end - start;
    unlink_removed(s, from, true);
}

static inline void cover_items(sparse *s, uint32_t option) {
    const bkt_cover_matrix *m = s->engine.matrix;
    s->engine.chosen[s->engine.chosen_count++] = option;
    for (uint32_t e = m->starts[option], end = m->primary_ends[option]; e < end; e++)
        s->engine.needs[m->entry_items[e]]--;
}

static void choose(sparse *s, uint32_t option, bool hasty) {
    const bkt_cover_matrix *m = s->engine.matrix;
    const int32_t *needs = s->engine.needs;
    uint32_t primary_end = m->primary_ends[option];
    cover_items(s, option);
    if (s->rivals) {
        sift_rivals(s, option);
        return;
    }
    /* Choosing leaves its items' spare options as they were, so none of them is newly forced. */
    uint32_t forced = s->forced_count;
    if (bkt_cover_is_live(&s->engine, option))
        remove_option(s, option, false);
    s->forced_count = forced;
    for (uint32_t e = m->starts[option]; e < m->starts[option + 1]; e++) {
        uint32_t item = m->entry_items[e];
        if (e >= primary_end || m->low[item] - needs[item] == m->high[item])
            remove_clashes(s, e, hasty);
    }
}

/* One of a forced item's live options. Without sets no item repeats, so it is the only one. */
static uint32_t any_option(const sparse *s, uint32_t item) {
    const bkt_cover_matrix *m = s->engine.matrix;
    return s->rivals ? s->xors[item] : m->entry_options[s->sets[m->column_starts[item]]];
}

static inline void relink_removed(sparse *s, uint32_t from, const bool sifts) {
    const bkt_cover_matrix *m = s->engine.matrix;
    const uint32_t *ends = sized_ends(s);
    for (uint32_t k = from, count = s->removed_count; k < count; k++) {
        if (k % 0x10000 == 0xFFFF && poll(s))
            return;
        uint32_t option = s->removed[k];
        s->engine.live[option / 32] |= 1U << option % 32;
        for (uint32_t e = m->starts[option], end = ends[option]; e < end; e++) {
            uint32_t item = m->entry_items[e];
            s->sizes[item]++;
            if (sifts)
                s->xors[item] ^= option;
        }
    }
}

static void rewind_to(sparse *s, level to) {
    const bkt_cover_matrix *m = s->engine.matrix;
    const uint32_t *items = m->entry_items;
    if (s->rivals)
        relink_removed(s, to.removed, true);
    else
        relink_removed(s, to.removed, false);
    for (uint32_t k = to.chosen; k < s->engine.chosen_count; k++) {
        uint32_t option = s->engine.chosen[k];
        for (uint32_t e = m->starts[option], end = m->primary_ends[option]; e < end; e++)
            s->engine.needs[items[e]]++;
    }
    s->removed_count = to.removed;
    s->engine.chosen_count = to.chosen;
    s->first_open = to.first_open;
    s->forced_done = to.forced_done;
    s->forced_count = to.forced_count;
    s->failed = to.failed;
    s->solved = to.solved;
    s->engine.spent = false;
}

static uint32_t judge(sparse *s) {
    bkt_cover_engine *engine = &s->engine;
    const bkt_cover_matrix *m = engine->matrix;
    while (s->forced_done < s->forced_count && !s->failed) {
        uint32_t item = s->forced[s->forced_done++];
        if ((int32_t)s->sizes[item] < engine->needs[item]) { /* by `focus` */
            s->failed = true;
            engine->culprit = item;
        }
        while (engine->needs[item] > 0 && !s->failed && !halts(s))
            choose(s, any_option(s, item), true);
    }
    if (s->failed)
        return BKT_COVER_DEAD;
    uint32_t first = 0;
    if (m->padded > BKT_COVER_WINDOW) {
        while (s->first_open < m->primaries && engine->needs[s->first_open] <= 0)
            s->first_open++;
        first = s->first_open - s->first_open % BKT_COVER_PAD;
    }
    uint32_t count = m->padded - first < BKT_COVER_WINDOW ? m->padded - first : BKT_COVER_WINDOW;
    uint32_t key = s->least_key(s->sizes + first, engine->needs + first,
                                engine->scales ? engine->scales + first : NULL, count);
    engine->work += 20 + count / 16;
    s->solved = key == BKT_COVER_MET;
    return s->solved ? BKT_COVER_SOLVED : first + key % BKT_COVER_WINDOW;
}

/* False on a stop. */
static bool sort_sets(sparse *s) {
    const bkt_cover_matrix *m = s->engine.matrix;
    uint32_t entries = m->starts[m->options];
    for (uint32_t place = 0; place < entries; place++) {
        if (place % 0x10000 == 0xFFFF && poll(s))
            return false;
        s->sets[place] = m->columns[place];
        s->places[m->columns[place]] = place;
    }
    s->engine.work += entries;
    return true;
}

static void reset(bkt_cover_engine *engine) {
    sparse *s = (sparse *)engine;
    s->depth = 0;
    s->next_poll = engine->work + POLL_WORK;
    if (s->batches)
        s->batches->size = 0;
    rewind_to(s, (level){0});
    /* Which item fails first depends on the sets' order, and weights must not show the past. */
    if (engine->scales && !s->rivals)
        sort_sets(s);
}

static void put(bkt_cover_engine *engine, uint32_t option) {
    choose((sparse *)engine, option, false);
}

static void exclude(bkt_cover_engine *engine, uint32_t option) {
    sparse *s = (sparse *)engine;
    remove_option(s, option, s->rivals);
}

static uint32_t settle(bkt_cover_engine *engine) {
    sparse *s = (sparse *)engine;
    s->forced_count = 0;
    for (uint32_t item = 0; item < engine->matrix->primaries; item++) {
        int32_t need = engine->needs[item];
        if ((int32_t)s->sizes[item] < need) {
            engine->culprit = item;
            return BKT_COVER_DEAD;
        }
        if (need > 0 && (int32_t)s->sizes[item] == need)
            s->forced[s->forced_count++] = item;
    }
    return judge(s);
}

static void ascend(bkt_cover_engine *engine) {
    sparse *s = (sparse *)engine;
    rewind_to(s, s->levels[--s->depth]);
}

/* Whether an option would fill an item that every live option holds. */
static bool leaves_nothing(const sparse *s, uint32_t option) {
    const bkt_cover_matrix *m = s->engine.matrix;
    for (uint32_t e = m->starts[option]; e < m->primary_ends[option]; e++) {
        uint32_t item = m->entry_items[e];
        if (m->low[item] - s->engine.needs[item] + 1 == m->high[item] &&
            s->sizes[item] == m->options - s->removed_count)
            return true;
    }
    return false;
}

/* The colour that an option gives a secondary item, or 0. */
static uint32_t colour_of(const bkt_cover_matrix *m, uint32_t option, uint32_t item) {
    for (uint32_t e = m->primary_ends[option]; e < m->starts[option + 1]; e++) {
        if (m->entry_items[e] == item)
            return m->entry_colours[e];
    }
    return 0;
}

/* If the options of these entries all colour an item, removes those that agree with none. */
static void remove_other_colours(sparse *s, const uint32_t *batch, uint32_t size, uint32_t item) {
    const bkt_cover_matrix *m = s->engine.matrix;
    for (uint32_t k = 0; k < size; k++) {
        s->colours[k] = colour_of(m, m->entry_options[batch[k]], item);
        if (!s->colours[k])
            return;
    }
    qsort(s->colours, size, sizeof *s->colours, bkt_compare_uint32);
    const uint32_t *set = s->sets + m->column_starts[item];
    for (uint32_t k = s->sizes[item]; k > 0 && !halts(s); k--, s->engine.work += 10) {
        if (!bsearch(&m->entry_colours[set[k - 1]], s->colours, size, sizeof *s->colours,
                     bkt_compare_uint32))
            remove_option(s, m->entry_options[set[k - 1]], false);
    }
}

static void enter_batch(sparse *s, batches *b, uint32_t option) {
    const bkt_cover_matrix *m = s->engine.matrix;
    const uint32_t *batch = m->columns + m->column_starts[b->item];
    uint32_t left = bkt_cover_column_size(m, b->item);
    for (; left > b->size && m->entry_options[batch[b->size]] <= option; left -= b->size)
        batch += b->size;
    uint32_t size = left < b->size ? left : b->size;
    b->first = m->entry_options[batch[0]];
    b->end = m->entry_options[batch[size - 1]] + 1;
    rewind_to(s, b->start);
    for (uint32_t e = m->primary_ends[option]; e < m->starts[option + 1]; e++)
        remove_other_colours(s, batch, size, m->entry_items[e]);
    s->failed = false; /* as after `focus` */
}

static uint32_t descend(bkt_cover_engine *engine, uint32_t option) {
    sparse *s = (sparse *)engine;
    if (s->batches) {
        batches *b = &s->batches[s->depth];
        if (b->size && (option < b->first || option >= b->end))
            enter_batch(s, b, option);
        if (halts(s))
            return BKT_COVER_DEAD;
        b[1].size = 0;
    }
    s->levels[s->depth++] = level_of(s);
    /* Removing all the others for each of them would take quadratic time. */
    if (s->solved && leaves_nothing(s, option)) {
        cover_items(s, option);
        engine->spent = true;
        return BKT_COVER_SOLVED;
    }
    choose(s, option, true);
    uint32_t verdict = judge(s);
    if (verdict == BKT_COVER_DEAD) {
        uint32_t forced_end = s->forced_done;
        ascend(engine);
        engine->suspects = s->forced + s->forced_done;
        engine->suspect_count = forced_end - s->forced_done;
    }
    return verdict;
}

static uint32_t list(const bkt_cover_engine *engine, uint32_t item, uint32_t *options) {
    const sparse *s = (const sparse *)engine;
    const bkt_cover_matrix *m = engine->matrix;
    uint32_t size = s->sizes[item];
    uint32_t start = m->column_starts[item];
    /* The set's order depends on the past. Sort it, or sift the whole column if that is less work.
     */
    if (s->rivals || (uint64_t)size * size > bkt_cover_column_size(m, item)) {
        for (uint32_t count = 0, k = start; count < size; k++) {
            options[count] = m->entry_options[m->columns[k]];
            count += bkt_cover_is_live(engine, options[count]);
        }
        return size;
    }
    for (uint32_t count = 0; count < size; count++) {
        uint32_t option = m->entry_options[s->sets[start + count]];
        uint32_t k = count;
        for (; k > 0 && options[k - 1] > option; k--)
            options[k] = options[k - 1];
        options[k] = option;
    }
    return size;
}

static uint32_t size(const bkt_cover_engine *engine, uint32_t item) {
    return ((const sparse *)engine)->sizes[item];
}

static uint32_t batch_size(const bkt_cover_matrix *m, uint32_t item) {
    return (uint32_t)sqrt(bkt_cover_column_size(m, item));
}

static void allocate_batches(sparse *s, bkt_pool *pool, const bkt_cover_matrix *m) {
    uint32_t longest = 0;
    for (uint32_t item = 1; item < m->primaries; item++)
        if (bkt_cover_column_size(m, item) > bkt_cover_column_size(m, longest))
            longest = item;
    if (m->items == m->primaries || bkt_cover_column_size(m, longest) < LONG_FOCUS)
        return;
    s->batches = bkt_pool_array(pool, m->max_depth + 1, sizeof *s->batches);
    s->colours = bkt_pool_array(pool, batch_size(m, longest), sizeof *s->colours);
}

/* Items that this leaves short are on the queue. They fail only in children that miss them. */
static void focus(bkt_cover_engine *engine, uint32_t item) {
    sparse *s = (sparse *)engine;
    const bkt_cover_matrix *m = engine->matrix;
    uint32_t size = s->sizes[item];
    while (s->sizes[item] > 0 && !halts(s))
        remove_option(s, m->entry_options[s->sets[m->column_starts[item]]], false);
    s->failed = false;
    if (s->batches && size >= LONG_FOCUS)
        s->batches[s->depth] = (batches){item, batch_size(m, item), .start = level_of(s)};
}

static const bkt_cover_engine_ops set_ops = {reset,  put,  exclude, settle, descend,
                                             ascend, list, size,    focus};
static const bkt_cover_engine_ops rival_ops = {reset,  put,  exclude, settle, descend,
                                               ascend, list, size,    NULL};

bkt_cover_engine *bkt_cover_sparse_open(bkt_run *run, const bkt_cover_matrix *m,
                                        const bkt_cover_rivals *rivals) {
    size_t entries = m->starts[m->options];
    size_t items = (size_t)m->items + BKT_COVER_PAD;
    bkt_pool pool = {.run = run};
    sparse *s = bkt_pool_array(&pool, 1, sizeof *s);
    if (!s)
        return NULL;
    bkt_cover_engine *engine = &s->engine;
    engine->live = bkt_pool_array(&pool, m->options / 32 + 2, sizeof *engine->live);
    engine->needs = bkt_pool_array(&pool, items, sizeof *engine->needs);
    engine->chosen = bkt_pool_array(&pool, m->max_depth, sizeof *engine->chosen);
    s->sets = bkt_pool_array(&pool, rivals ? 0 : entries, sizeof *s->sets);
    s->rivals = rivals;
    s->xors = bkt_pool_array(&pool, rivals ? items : 0, sizeof *s->xors);
    s->places = bkt_pool_array(&pool, rivals ? 0 : entries, sizeof *s->places);
    s->sizes = bkt_pool_array(&pool, items, sizeof *s->sizes);
    s->removed = bkt_pool_array(&pool, m->options + 1, sizeof *s->removed);
    s->forced = bkt_pool_array(&pool, items, sizeof *s->forced);
    s->levels = bkt_pool_array(&pool, m->max_depth, sizeof *s->levels);
    allocate_batches(s, &pool, m);
    if (pool.failed) {
        bkt_pool_free(&pool);
        return NULL;
    }
    engine->ops = rivals ? &rival_ops : &set_ops;
    engine->matrix = m;
    engine->pool = pool;
    s->least_key = BKT_PICK_KERNEL(run->job->isa, bkt_cover_least_key);
    memcpy(engine->needs, m->low, m->items * sizeof *m->low);
    for (uint32_t option = 0; option < m->options; option++)
        engine->live[option / 32] |= 1U << option % 32;
    for (uint32_t item = 0; item < m->items; item++)
        s->sizes[item] = bkt_cover_column_size(m, item);
    if (!rivals && !sort_sets(s)) {
        bkt_cover_engine_close(engine);
        return NULL;
    }
    for (uint32_t e = 0; rivals && e < entries; e++)
        s->xors[m->entry_items[e]] ^= m->entry_options[e];
    return engine;
}
