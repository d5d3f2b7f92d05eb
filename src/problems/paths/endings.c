#include "problems/paths/endings.h"

#include "search/random.h"

enum {
    STRAIGHT_REGION = 18, /* the most cells in a region that is kept; also the depth of recursion */
    DIAGONAL_REGION = 8,
    POOL_BYTES = 4 << 20, /* past this, all is forgotten */
    LONG_TRAIL = 1 << 12, /* a block of paths this long would be far more than a slice */
    CHUNK = 32,
};

/* The endings from a place through a region. In the pool, each is a 32-bit size and its bytes. */
typedef struct block {
    uint64_t region;
    uint32_t head, count;
    uint32_t begin, end;
} block;

struct bkt_endings {
    bkt_trail *trail;
    const bkt_paths *paths;
    const bkt_tokens *tokens; /* NULL when the output is rows of values */
    bkt_buffer pool;
    bkt_buffer prefix;  /* the trail, as output */
    bkt_buffer closing; /* the one ending of a trail that is at the goal */
    size_t block_mask;
    block blocks[]; /* by hash; a newcomer replaces what was there */
};

bkt_endings *bkt_endings_new(bkt_run *run, bkt_trail *trail) {
    const bkt_paths *paths = trail->survey->paths;
    size_t blocks = paths->open_cells <= 25 || run->job->limit < 1000 ? 1 << 7 : 1 << 15;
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

bool bkt_endings_cover(const bkt_endings *endings, uint64_t region) {
    const bkt_trail *trail = endings->trail;
    unsigned size = (unsigned)__builtin_popcountll(region);
    return size <= (trail->window.move_count == 4 ? STRAIGHT_REGION : DIAGONAL_REGION) &&
           trail->length < LONG_TRAIL &&
           (!trail->survey->bounded || trail->length + size <= trail->survey->most);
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

/* Appends the endings of `rest` with a value in front of each, or the value alone for no `rest`. */
static void extend_block(bkt_endings *endings, uint32_t value, const block *rest) {
    const bkt_tokens *tokens = endings->tokens;
    size_t count = rest ? rest->count : 1;
    size_t bytes = rest ? rest->end - rest->begin : endings->closing.size;
    char *out = bkt_buffer_reserve(&endings->pool, bytes + count * longest_value(endings));
    if (!out)
        return;
    const char *at = endings->pool.data + (rest ? rest->begin : 0);
    for (size_t i = 0; i < count; i++) {
        char *begin = out + sizeof(uint32_t);
        out = put_value(endings, value, begin);
        if (rest) {
            bkt_text ending = take_ending(&at);
            out = copy(out, ending.data, ending.size);
        } else if (tokens) {
            out = mempcpy(out - tokens->separator.size, tokens->close.data, tokens->close.size);
        }
        uint32_t size = (uint32_t)(out - begin);
        memcpy(begin - sizeof size, &size, sizeof size);
    }
    endings->pool.size = (size_t)(out - endings->pool.data);
}

static block find_block(bkt_endings *endings, uint32_t head, uint64_t region) {
    block *slot = &endings->blocks[bkt_mix(region * 67 + head) & endings->block_mask];
    if (slot->region == region && slot->head == head)
        return *slot;
    const bkt_window *window = &endings->trail->window;
    unsigned moves[BKT_MOVE_COUNT], count = 0;
    block rests[BKT_MOVE_COUNT];
    bkt_trail *trail = endings->trail;
    bool hamiltonian = trail->survey->hamiltonian;
    for (unsigned exits = bkt_window_exits(window, head, region); exits;) {
        unsigned move = hamiltonian ? bkt_trail_tightest(trail, window->cells[head], exits)
                                    : bkt_survey_nearest(trail->survey, window->cells[head], exits);
        exits ^= 1U << move;
        unsigned next = (head + window->offset[move]) % 64;
        uint64_t others = region ^ bkt_window_bit(next);
        uint64_t rest = next == window->goal ? 0 : bkt_window_region(window, others);
        if (hamiltonian && rest != others)
            continue;
        trail->taken[window->cells[next]] = true; /* the order of moves looks at this */
        rests[count] = rest ? find_block(endings, next, rest) : (block){.head = next, .count = 1};
        trail->taken[window->cells[next]] = false;
        moves[count++] = move;
    }
    block made = {.region = region, .head = head, .begin = (uint32_t)endings->pool.size};
    for (unsigned i = 0; i < count && !endings->pool.failed; i++) {
        extend_block(endings, endings->paths->rules.cells ? window->cells[rests[i].head] : moves[i],
                     rests[i].head == window->goal ? NULL : &rests[i]);
        made.count += rests[i].count;
    }
    made.end = (uint32_t)endings->pool.size;
    return *slot = made;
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

static bool write_text(bkt_run *run, bkt_text prefix, bkt_text rests, size_t count) {
    count = count < run->wanted - run->found ? count : run->wanted - run->found;
    bkt_buffer *text = bkt_run_text(run);
    char *out = bkt_buffer_reserve(text, count * prefix.size + rests.size);
    if (!out)
        return false;
    for (size_t i = 0; i < count; i++) {
        bkt_text ending = take_ending(&rests.data);
        out = copy(copy(out, prefix.data, prefix.size), ending.data, ending.size);
    }
    text->size = (size_t)(out - text->data);
    bkt_run_wrote(run, count);
    return true;
}

/* `found` is NULL for a trail at the goal. */
static bool write_paths(bkt_run *run, bkt_endings *endings, const block *found) {
    if (!spell_trail(endings))
        return false;
    const bkt_tokens *tokens = endings->tokens;
    bkt_text prefix = bkt_buffer_text(&endings->prefix), rests = bkt_buffer_text(&endings->closing);
    if (found)
        rests = (bkt_text){endings->pool.data + found->begin, found->end - found->begin};
    else if (tokens && prefix.size > tokens->open.size)
        prefix.size -= tokens->separator.size;
    size_t count = found ? found->count : 1;
    return tokens ? write_text(run, prefix, rests, count)
                  : write_rows(run, prefix, rests.data, count);
}

bool bkt_endings_report(bkt_run *run, bkt_endings *endings, uint64_t region) {
    if (endings->pool.size > POOL_BYTES) {
        endings->pool.size = 0;
        memset(endings->blocks, 0, (endings->block_mask + 1) * sizeof(block));
    }
    const bkt_footstep *head = bkt_trail_head(endings->trail);
    bool finished = head->cell == endings->paths->goal;
    block found = finished ? (block){.count = 1} : find_block(endings, head->place, region);
    bool written = !endings->pool.failed;
    if (run->job->counting)
        bkt_run_count(run, found.count);
    else if (written && found.count)
        written = write_paths(run, endings, finished ? NULL : &found);
    if (!written)
        bkt_run_out_of_memory(run);
    return written;
}
