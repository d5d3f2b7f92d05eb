#include "problems/cover/sparse.h"

#include <string.h>

enum { POLL_WORK = 1 << 20 };

bool bkt_sparse_poll(sparse *s) {
    bool stopped = bkt_run_stopped(s->engine.pool.run);
    s->next_poll = stopped ? 0 : s->engine.work + POLL_WORK;
    if (stopped)
        s->engine.ops = &bkt_cover_halted_ops;
    s->failed |= stopped;
    return stopped;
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
        if (k % 0x10000 == 0xFFFF && bkt_sparse_poll(s))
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

void bkt_sparse_rewind(sparse *s, level to) {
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
        if (place % 0x10000 == 0xFFFF && bkt_sparse_poll(s))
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
    bkt_sparse_rewind(s, (level){0});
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
    bkt_sparse_rewind(s, s->levels[--s->depth]);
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

static uint32_t descend(bkt_cover_engine *engine, uint32_t option) {
    sparse *s = (sparse *)engine;
    if (s->batches) {
        batches *b = &s->batches[s->depth];
        if (b->size)
            bkt_sparse_enter_batch(s, option);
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

/* Items that this leaves short are on the queue. They fail only in children that miss them. */
static void focus(bkt_cover_engine *engine, uint32_t item) {
    sparse *s = (sparse *)engine;
    const bkt_cover_matrix *m = engine->matrix;
    uint32_t size = s->sizes[item];
    while (s->sizes[item] > 0 && !halts(s))
        remove_option(s, m->entry_options[s->sets[m->column_starts[item]]], false);
    s->failed = false;
    if (s->batches)
        bkt_sparse_start_batches(s, item, size);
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
    bkt_sparse_allocate_batches(s, &pool, m);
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
