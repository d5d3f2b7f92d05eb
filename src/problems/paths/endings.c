#include "problems/paths/endings.h"

#include "search/random.h"

enum {
    BLOCK_BYTES = 64 << 10, /* the most that is kept for one situation */
    BLOCK_WORK = 1 << 12,   /* while one is being kept no other is, so it must be brief */
    POOL_BYTES = 4 << 20,   /* past this, all is forgotten */
    MOST_AT_ONCE = 16 * BKT_SLICE_BYTES,
    CHUNK = 32,
};

typedef enum knowledge { NOTHING, SEEN, KEPT, TOO_MANY } knowledge;

/* The endings of a situation. In the pool, each is a 32-bit size and its bytes. */
typedef struct block {
    bkt_situation situation;
    uint64_t count;
    uint32_t begin;
    uint32_t size : 30, known : 2;
} block;

struct bkt_endings {
    bkt_trail *trail;
    const bkt_paths *paths;
    const bkt_tokens *tokens; /* NULL when the output is rows of values */
    bkt_buffer pool;
    bkt_buffer prefix;  /* the trail, as output */
    bkt_buffer closing; /* the one ending of a trail that is at the goal */

    /* The block that is growing at the end of the pool, unless `level` is 0. */
    block growing;
    uint32_t level;
    uint64_t last_work;

    size_t block_mask;
    block blocks[]; /* by hash; a newcomer replaces what was there */
};

bkt_endings *bkt_endings_new(bkt_run *run, bkt_trail *trail) {
    const bkt_paths *paths = trail->survey->paths;
    size_t blocks = paths->open_cells <= 25 || run->job->limit < 1000 ? 1 << 7 : 1 << 14;
    bkt_endings *endings = bkt_run_alloc(run, 1, sizeof *endings + blocks * sizeof(block));
    if (!endings)
        return NULL;
    endings->trail = trail;
    endings->paths = paths;
    endings->tokens = run->job->tokens && run->job->tokens->count ? run->job->tokens : NULL;
    endings->block_mask = blocks - 1;
    bkt_text close = endings->tokens ? endings->tokens->close : (bkt_text){NULL, 0};
    bkt_buffer_append(&endings->closing, &(uint32_t){(uint32_t)close.size}, sizeof(uint32_t));
    bkt_buffer_append(&endings->closing, close.data, close.size);
    if (endings->tokens)
        bkt_buffer_append(&endings->prefix, endings->tokens->open.data, endings->tokens->open.size);
    if (endings->closing.failed || endings->prefix.failed)
        bkt_run_out_of_memory(run);
    return endings;
}

void bkt_endings_free(bkt_endings *endings) {
    if (!endings)
        return;
    bkt_buffer_free(&endings->pool);
    bkt_buffer_free(&endings->prefix);
    bkt_buffer_free(&endings->closing);
    bkt_run_free(endings);
}

/* Both have slack after them, and do not overlap. */
static inline char *copy(char *to, const char *from, size_t size) {
    size_t done = 0;
    do {
        char chunk[CHUNK];
        memcpy(chunk, from + done, CHUNK);
        memcpy(to + done, chunk, CHUNK);
        done += CHUNK;
    } while (done < size);
    return to + size;
}

static inline bkt_text take_ending(const char **at) {
    uint32_t size;
    memcpy(&size, *at, sizeof size);
    *at += sizeof size + size;
    return (bkt_text){*at - size, size};
}

static size_t longest_value(const bkt_endings *endings) {
    return endings->tokens ? endings->tokens->longest : endings->paths->base.value_size;
}

/* In text, each value is followed by a separator, until `close` takes the place of the last. */
static inline char *put_value(const bkt_endings *endings, uint32_t value, char *out) {
    const bkt_tokens *tokens = endings->tokens;
    if (tokens)
        return copy(out, tokens->pool + tokens->starts[value],
                    tokens->starts[value + 1] - tokens->starts[value]);
    unsigned size = endings->paths->base.value_size;
    if (size == sizeof(uint32_t))
        return mempcpy(out, &value, size);
    if (size == sizeof(uint16_t))
        return mempcpy(out, &(uint16_t){(uint16_t)value}, size);
    *out = (char)value;
    return out + 1;
}

/* Brings the prefix up to date, from the first step that has changed. */
static bool spell_trail(bkt_endings *endings) {
    bkt_trail *trail = endings->trail;
    bkt_footstep *steps = bkt_trail_steps(trail);
    bool cells = endings->paths->rules.cells;
    size_t first = trail->spelled_steps;
    if (first > 0)
        endings->prefix.size = steps[first - 1].spelled;
    char *out =
        bkt_buffer_reserve(&endings->prefix, (trail->length + 1 - first) * longest_value(endings));
    if (!out)
        return false;
    for (size_t i = first; i <= trail->length; i++) {
        if (cells || i > 0)
            out = put_value(endings, cells ? steps[i].cell : steps[i].move, out);
        steps[i].spelled = (uint32_t)(out - endings->prefix.data);
    }
    endings->prefix.size = bkt_trail_head(trail)->spelled;
    trail->spelled_steps = trail->length + 1;
    return true;
}

static bool write_rows(bkt_run *run, bkt_text prefix, const char *at, size_t count) {
    unsigned value_bits = (unsigned)__builtin_ctz(run->job->problem->value_size);
    for (size_t i = 0; i < count; i++) {
        bkt_text ending = take_ending(&at);
        char *row = bkt_run_row(run, (prefix.size + ending.size) >> value_bits);
        if (!row)
            return false;
        copy(copy(row, prefix.data, prefix.size), ending.data, ending.size);
    }
    return true;
}

/* Writes the prefix with each ending in turn; if `sized`, in the form of the pool. */
static inline bool append_all(bkt_buffer *to, bkt_text prefix, const bkt_buffer *from, block found,
                              bool sized) {
    char *out = bkt_buffer_reserve(to, found.count * prefix.size + found.size);
    if (!out)
        return false;
    const char *at = from->data + found.begin;
    for (size_t i = 0; i < found.count; i++) {
        bkt_text ending = take_ending(&at);
        if (sized)
            out =
                mempcpy(out, &(uint32_t){(uint32_t)(prefix.size + ending.size)}, sizeof(uint32_t));
        out = copy(copy(out, prefix.data, prefix.size), ending.data, ending.size);
    }
    to->size = (size_t)(out - to->data);
    return true;
}

static block *slot_of(bkt_endings *endings, bkt_situation at) {
    uint64_t hash = bkt_mix(at.cells[0] + at.cells[1] * 0x9E3779B97F4A7C15U);
    hash = bkt_mix(hash + ((uint64_t)at.length << 32 | at.head));
    return &endings->blocks[hash & endings->block_mask];
}

void bkt_endings_interrupt(bkt_endings *endings) {
    if (endings->level)
        endings->pool.size = endings->growing.begin;
    endings->level = 0;
}

static void stop_growing(bkt_endings *endings, knowledge known) {
    endings->growing.known = known;
    endings->growing.size = (uint32_t)(endings->pool.size - endings->growing.begin);
    *slot_of(endings, endings->growing.situation) = endings->growing;
    if (known == KEPT)
        endings->level = 0;
    bkt_endings_interrupt(endings);
}

/* Adds paths that are being reported to the growing block. */
static bool keep(bkt_endings *endings, bkt_text prefix, const bkt_buffer *from, block found) {
    size_t shared = bkt_trail_steps(endings->trail)[endings->level].spelled;
    bkt_text rest = {prefix.data + shared, prefix.size - shared};
    size_t size = endings->pool.size - endings->growing.begin;
    if (size + found.count * rest.size + found.size <= BLOCK_BYTES)
        return append_all(&endings->pool, rest, from, found, true);
    stop_growing(endings, TOO_MANY);
    return true;
}

static bool write_paths(bkt_run *run, bkt_endings *endings, const bkt_buffer *from, block found) {
    if (!spell_trail(endings))
        return false;
    const bkt_tokens *tokens = endings->tokens;
    bkt_text prefix = bkt_buffer_text(&endings->prefix);
    if (from == &endings->closing && tokens && prefix.size > tokens->open.size)
        prefix.size -= tokens->separator.size;
    if (endings->level && !keep(endings, prefix, from, found))
        return false;
    if (!tokens)
        return write_rows(run, prefix, from->data + found.begin, found.count);
    found.count = found.count < run->wanted - run->found ? found.count : run->wanted - run->found;
    if (!append_all(bkt_run_text(run), prefix, from, found, false))
        return false;
    bkt_run_wrote(run, found.count);
    return true;
}

static void report(bkt_run *run, bkt_endings *endings, const bkt_buffer *from, block found) {
    endings->growing.count += found.count;
    if (run->job->counting) {
        bkt_run_count(run, found.count);
    } else if (found.count && !write_paths(run, endings, from, found)) {
        bkt_endings_interrupt(endings); /* the walk goes on a while, and the block lacks these */
        bkt_run_out_of_memory(run);
    }
}

void bkt_endings_report(bkt_run *run, bkt_endings *endings) {
    report(run, endings, &endings->closing,
           (block){.count = 1, .size = (uint32_t)endings->closing.size});
}

static void start_growing(bkt_endings *endings, bkt_situation situation) {
    if (endings->pool.size > POOL_BYTES) {
        endings->pool.size = 0;
        memset(endings->blocks, 0, (endings->block_mask + 1) * sizeof(block));
    }
    endings->growing = (block){.situation = situation, .begin = (uint32_t)endings->pool.size};
    endings->level = endings->trail->length;
    endings->last_work = endings->trail->work + BLOCK_WORK;
}

bool bkt_endings_recall(bkt_run *run, bkt_endings *endings, bkt_situation situation) {
    const bkt_trail *trail = endings->trail;
    if (endings->level && trail->work > endings->last_work)
        stop_growing(endings, TOO_MANY);
    block *slot = slot_of(endings, situation);
    if (slot->known == NOTHING || memcmp(&slot->situation, &situation, sizeof situation) != 0)
        *slot = (block){.situation = situation, .known = SEEN};
    else if (slot->known == SEEN && !endings->level)
        start_growing(endings, situation);
    else if (slot->known == KEPT &&
             (run->job->counting || slot->count <= MOST_AT_ONCE / trail->length + 1)) {
        report(run, endings, &endings->pool, *slot);
        return true;
    }
    return false;
}

void bkt_endings_leave(bkt_endings *endings) {
    if (endings->level == endings->trail->length)
        stop_growing(endings, KEPT);
}
