#include "problems/paths/endings.h"

#include "search/random.h"

enum {
    STRAIGHT_REGION = 18, /* the most cells in a region that is kept; also the depth of recursion */
    DIAGONAL_REGION = 8,
    POOL_BYTES = 4 << 20, /* past this, all is forgotten */
    CHUNK = 32,
};

/* The endings from a head through a region. In the pool, each is a 32-bit size and its bytes. */
typedef struct block {
    uint64_t region;
    uint32_t head, count;
    uint32_t begin, end;
} block;

struct bkt_endings {
    const bkt_survey *survey;
    const bkt_tokens *tokens; /* NULL when the output is rows of one byte a value */
    unsigned largest_region, move_count;
    uint64_t can_move[BKT_MOVE_COUNT]; /* the cells from which each move may be made */
    bkt_buffer pool, prefix;
    size_t block_mask;
    block blocks[]; /* by hash; a newcomer replaces what was there */
};

bkt_endings *bkt_endings_new(bkt_run *run, const bkt_survey *survey) {
    const bkt_paths *paths = survey->paths;
    size_t blocks = paths->open_cells <= 25 || run->job->limit < 1000 ? 1 << 7 : 1 << 15;
    bkt_endings *endings = bkt_run_alloc(run, 1, sizeof *endings + blocks * sizeof(block));
    if (!endings)
        return NULL;
    bool diagonal = paths->moves & ~BKT_MOVES_4;
    endings->survey = survey;
    endings->tokens = run->job->tokens && run->job->tokens->count ? run->job->tokens : NULL;
    endings->largest_region = diagonal ? DIAGONAL_REGION : STRAIGHT_REGION;
    endings->move_count = diagonal ? BKT_MOVE_COUNT : 4;
    endings->block_mask = blocks - 1;
    for (uint32_t cell = 0; cell < paths->size; cell++)
        for (unsigned exits = bkt_paths_exits(paths, cell); exits;)
            endings->can_move[bkt_take_move(&exits)] |= UINT64_C(1) << cell;
    return endings;
}

void bkt_endings_free(bkt_endings *endings) {
    if (!endings)
        return;
    bkt_buffer_free(&endings->pool);
    bkt_buffer_free(&endings->prefix);
    bkt_run_free(endings);
}

static inline uint64_t flood(const bkt_endings *endings, uint64_t free, unsigned move_count) {
    const bkt_paths *paths = endings->survey->paths;
    uint64_t region = UINT64_C(1) << paths->goal, before;
    do {
        before = region;
        for (unsigned move = 0; move < move_count; move++) {
            uint32_t turn = paths->offset[move];
            region |= (before >> turn % 64 | before << -turn % 64) & endings->can_move[move] & free;
        }
    } while (region != before);
    return region;
}

uint64_t bkt_endings_region(const bkt_endings *endings, uint64_t free) {
    return endings->move_count == 4 ? flood(endings, free, 4)
                                    : flood(endings, free, BKT_MOVE_COUNT);
}

unsigned bkt_endings_exits(const bkt_endings *endings, uint32_t cell, uint64_t region) {
    const bkt_paths *paths = endings->survey->paths;
    unsigned inside = 0;
    for (unsigned move = 0; move < endings->move_count; move++)
        inside |= (unsigned)(region >> (cell + paths->offset[move]) % 64 & 1) << move;
    return inside & bkt_paths_exits(paths, cell);
}

bool bkt_endings_cover(const bkt_endings *endings, const bkt_trail *trail, uint64_t region) {
    unsigned size = (unsigned)__builtin_popcountll(region);
    return size <= endings->largest_region &&
           (!endings->survey->bounded || trail->length + size <= endings->survey->most);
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
    return endings->tokens ? endings->tokens->longest : 1;
}

/* In text, each value is followed by a separator, until `close` takes the place of the last. */
static inline char *put_value(const bkt_tokens *tokens, uint32_t value, char *out) {
    if (!tokens) {
        *out = (char)value;
        return out + 1;
    }
    return copy(out, tokens->pool + tokens->starts[value],
                tokens->starts[value + 1] - tokens->starts[value]);
}

/* Appends the endings of `rest` with a value in front of each, or the value alone for no `rest`. */
static void extend_block(bkt_endings *endings, uint32_t value, const block *rest) {
    const bkt_tokens *tokens = endings->tokens;
    size_t count = rest ? rest->count : 1;
    size_t bytes =
        rest ? rest->end - rest->begin : sizeof(uint32_t) + (tokens ? tokens->close.size : 0);
    char *out = bkt_buffer_reserve(&endings->pool, bytes + count * longest_value(endings));
    if (!out)
        return;
    const char *at = endings->pool.data + (rest ? rest->begin : 0);
    for (size_t i = 0; i < count; i++) {
        char *begin = out + sizeof(uint32_t);
        out = put_value(tokens, value, begin);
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
    const bkt_paths *paths = endings->survey->paths;
    unsigned moves[BKT_MOVE_COUNT], count = 0;
    block rests[BKT_MOVE_COUNT];
    for (unsigned exits = bkt_endings_exits(endings, head, region); exits; count++) {
        moves[count] = bkt_survey_nearest(endings->survey, head, exits);
        exits &= ~(1U << moves[count]);
        uint32_t next = head + paths->offset[moves[count]];
        rests[count] =
            next == paths->goal
                ? (block){.head = next, .count = 1}
                : find_block(endings, next,
                             bkt_endings_region(endings, region & ~(UINT64_C(1) << next)));
    }
    block made = {.region = region, .head = head, .begin = (uint32_t)endings->pool.size};
    for (unsigned i = 0; i < count && !endings->pool.failed; i++) {
        extend_block(endings, paths->rules.cells ? rests[i].head : moves[i],
                     rests[i].head == paths->goal ? NULL : &rests[i]);
        made.count += rests[i].count;
    }
    made.end = (uint32_t)endings->pool.size;
    return *slot = made;
}

static bool make_prefix(bkt_endings *endings, const bkt_trail *trail) {
    const bkt_tokens *tokens = endings->tokens;
    size_t values = trail->length + endings->survey->paths->rules.cells;
    endings->prefix.size = 0;
    if (tokens)
        bkt_buffer_append(&endings->prefix, tokens->open.data, tokens->open.size);
    char *out = bkt_buffer_reserve(&endings->prefix, values * longest_value(endings));
    if (!out || endings->prefix.failed)
        return false;
    for (size_t i = 0; i < values; i++)
        out = put_value(tokens, bkt_trail_value(trail, i), out);
    endings->prefix.size = (size_t)(out - endings->prefix.data);
    if (!tokens || bkt_trail_head(trail)->cell != endings->survey->paths->goal)
        return true;
    endings->prefix.size -= values ? tokens->separator.size : 0;
    return bkt_buffer_append(&endings->prefix, tokens->close.data, tokens->close.size);
}

static bool write_paths(bkt_run *run, const bkt_endings *endings, const char *at, size_t count,
                        size_t bytes) {
    const bkt_text prefix = bkt_buffer_text(&endings->prefix);
    if (!endings->tokens) {
        for (size_t i = 0; i < count; i++) {
            bkt_text ending = take_ending(&at);
            char *row = bkt_run_row(run, prefix.size + ending.size);
            if (!row)
                return false;
            copy(copy(row, prefix.data, prefix.size), ending.data, ending.size);
        }
        return true;
    }
    count = count < run->wanted - run->found ? count : run->wanted - run->found;
    bkt_buffer *text = bkt_run_text(run);
    char *out = bkt_buffer_reserve(text, count * prefix.size + bytes);
    if (!out)
        return false;
    for (size_t i = 0; i < count; i++) {
        bkt_text ending = take_ending(&at);
        out = copy(copy(out, prefix.data, prefix.size), ending.data, ending.size);
    }
    text->size = (size_t)(out - text->data);
    bkt_run_wrote(run, count);
    return true;
}

bool bkt_endings_report(bkt_run *run, bkt_endings *endings, const bkt_trail *trail,
                        uint64_t region) {
    static const char empty_ending[sizeof(uint32_t) + CHUNK];
    if (endings->pool.size > POOL_BYTES) {
        endings->pool.size = 0;
        memset(endings->blocks, 0, (endings->block_mask + 1) * sizeof(block));
    }
    uint32_t head = bkt_trail_head(trail)->cell;
    bool finished = head == endings->survey->paths->goal;
    block found = finished ? (block){.count = 1} : find_block(endings, head, region);
    bool written = !endings->pool.failed;
    if (run->job->counting)
        bkt_run_count(run, found.count);
    else if (written && found.count)
        written =
            make_prefix(endings, trail) &&
            write_paths(run, endings, finished ? empty_ending : endings->pool.data + found.begin,
                        found.count, found.end - found.begin);
    if (!written)
        bkt_run_out_of_memory(run);
    return written;
}
