#include "problems/cover/endgame.h"

#include <string.h>

enum {
    LIVE = BKT_ENDGAME_LIVE_WORDS,
    MAX_ENTRIES = 16 * BKT_ENDGAME_OPTIONS,
    ENTRY_WORK = 4,
    BUDGET = 1000000,  /* for one node */
    RACE_SPACING = 64, /* the work between races, over that of the endgame in the latest */
    MAX_MISFITS = 256,
    MAX_LOSSES = 8,
};

/* The live options that hold an item, or those that give it one colour. */
typedef struct {
    uint32_t options[LIVE];
    uint32_t label; /* the item or the colour */
    uint32_t next;  /* the item's next colour, or 0 */
} group;

typedef struct bkt_endgame_scratch {
    group groups[2 * MAX_ENTRIES + 1]; /* the first stays empty */
    uint32_t group_count;
    uint32_t options[BKT_ENDGAME_OPTIONS];
    uint32_t option_count;
    uint32_t *item_groups; /* of each item; 0 between calls */
    uint8_t *item_numbers; /* on the board, of each open item */
} scratch;

bkt_cover_endgame *bkt_cover_endgame_new(bkt_pool *pool, const bkt_cover_matrix *matrix) {
    bkt_cover_endgame *endgame = bkt_pool_array(pool, 1, sizeof *endgame);
    scratch *s = bkt_pool_array(pool, 1, sizeof *s);
    uint32_t *item_groups = bkt_pool_array(pool, matrix->items, sizeof *item_groups);
    uint8_t *item_numbers = bkt_pool_array(pool, matrix->primaries, sizeof *item_numbers);
    if (pool->failed)
        return NULL;
    s->item_groups = item_groups;
    s->item_numbers = item_numbers;
    endgame->scratch = s;
    endgame->search = BKT_PICK_KERNEL(pool->run->job->isa, bkt_endgame_search);
    endgame->fits = BKT_PICK_KERNEL(pool->run->job->isa, bkt_endgame_fits);
    endgame->most_options = BKT_ENDGAME_OPTIONS;
    return endgame;
}

/* Lists the live options, and returns how many entries they have. */
static uint32_t list_options(scratch *s, const bkt_cover_engine *engine) {
    const bkt_cover_matrix *m = engine->matrix;
    uint32_t entries = 0;
    s->option_count = 0;
    for (uint32_t w = 0; w <= m->options / 32; w++) {
        for (uint32_t bits = engine->live[w]; bits; bits &= bits - 1) {
            uint32_t option = w * 32 + __builtin_ctz(bits);
            s->options[s->option_count++] = option;
            entries += m->starts[option + 1] - m->starts[option];
        }
    }
    return entries;
}

static group *linked_group(scratch *s, uint32_t *link, uint32_t label) {
    if (!*link)
        s->groups[ *link = ++s->group_count] = (group){.label = label};
    return &s->groups[*link];
}

static group *colour_group(scratch *s, group *item, uint32_t colour) {
    uint32_t *link = &item->next;
    while (*link && s->groups[*link].label != colour)
        link = &s->groups[*link].next;
    return linked_group(s, link, colour);
}

static void group_options(scratch *s, const bkt_cover_matrix *m) {
    s->group_count = 0;
    for (uint32_t k = 0; k < s->option_count; k++) {
        for (uint32_t e = m->starts[s->options[k]]; e < m->starts[s->options[k] + 1]; e++) {
            group *item = linked_group(s, &s->item_groups[m->entry_items[e]], m->entry_items[e]);
            item->options[k / 32] |= 1U << k % 32;
            if (m->entry_colours[e])
                colour_group(s, item, m->entry_colours[e])->options[k / 32] |= 1U << k % 32;
        }
    }
}

static void write_items(bkt_endgame_board *board, scratch *s, const bkt_cover_engine *engine) {
    board->items = 0;
    for (uint32_t item = 0; item < engine->matrix->primaries; item++) {
        if (engine->needs[item] == 0)
            continue;
        uint32_t number = board->items++;
        s->item_numbers[item] = (uint8_t)number;
        board->root[LIVE + number / 32] |= 1U << number % 32;
        for (int w = 0; w < LIVE; w++)
            board->columns[w][number] = s->groups[s->item_groups[item]].options[w];
    }
}

static void write_option(bkt_endgame_board *board, scratch *s, const bkt_cover_matrix *m,
                         uint32_t k) {
    uint32_t option = s->options[k];
    uint32_t rivals[LIVE] = {0};
    for (uint32_t e = m->starts[option]; e < m->starts[option + 1]; e++) {
        group *item = &s->groups[s->item_groups[m->entry_items[e]]];
        group *alike = m->entry_colours[e] ? colour_group(s, item, m->entry_colours[e]) : s->groups;
        for (int w = 0; w < LIVE; w++)
            rivals[w] |= item->options[w] & ~alike->options[w];
    }
    for (uint32_t e = m->starts[option]; e < m->primary_ends[option]; e++) {
        uint32_t number = s->item_numbers[m->entry_items[e]];
        board->removes[LIVE + number / 32][k] |= 1U << number % 32;
    }
    for (int w = 0; w < LIVE; w++)
        board->removes[w][k] = rivals[w];
    board->root[k / 32] |= 1U << k % 32;
}

static void write_board(bkt_endgame_board *board, scratch *s, const bkt_cover_engine *engine) {
    const bkt_cover_matrix *m = engine->matrix;
    memset(board->root, 0, sizeof board->root);
    memset(board->removes, 0, sizeof board->removes);
    group_options(s, m);
    write_items(board, s, engine);
    for (uint32_t k = 0; k < s->option_count; k++)
        write_option(board, s, m, k);
    for (uint32_t k = 1; k <= s->group_count; k++) {
        uint32_t label = s->groups[k].label;
        if (label < m->items)
            s->item_groups[label] = 0;
    }
}

static void lose(bkt_cover_endgame *endgame, uint64_t now, uint64_t waste) {
    endgame->rest_until = endgame->next_race = now + (waste << endgame->losses);
    endgame->losses += endgame->losses < MAX_LOSSES;
    endgame->misfits = 0;
}

/* The endgame wins when the tree has spent half as much again, and loses if that ends sooner. */
static void judge_race(bkt_cover_endgame *endgame, uint64_t now, uint32_t depth) {
    uint64_t work = endgame->race_work;
    if (now > endgame->race_start + work + work / 2) {
        endgame->next_race = now + (RACE_SPACING * work >> endgame->losses);
        endgame->losses /= 2;
        endgame->race_work = 0;
    } else if (depth <= endgame->race_depth) {
        lose(endgame, now, 2 * work);
        endgame->race_work = 0;
    }
}

void bkt_cover_endgame_rewind(bkt_cover_endgame *endgame, uint64_t work) {
    endgame->rest_until -= work < endgame->rest_until ? work : endgame->rest_until;
    endgame->next_race -= work < endgame->next_race ? work : endgame->next_race;
    endgame->race_work = 0;
}

bool bkt_cover_endgame_count(bkt_cover_endgame *endgame, bkt_cover_engine *engine, uint32_t depth) {
    if (endgame->race_work)
        judge_race(endgame, engine->work, depth);
    if (endgame->race_work || engine->work < endgame->rest_until)
        return false;
    uint64_t look_work = 8 + engine->matrix->options / 128 + engine->matrix->padded / 32;
    uint32_t entries = endgame->fits(engine, endgame->most_options)
                           ? list_options(endgame->scratch, engine)
                           : UINT32_MAX;
    if (entries > MAX_ENTRIES) {
        if (++endgame->misfits == MAX_MISFITS)
            lose(endgame, engine->work, MAX_MISFITS * look_work);
        return false;
    }
    endgame->misfits = 0;
    write_board(&endgame->board, endgame->scratch, engine);
    bool counted = endgame->search(&endgame->board, BUDGET);
    uint64_t work = endgame->board.work + 8 * look_work + (uint64_t)ENTRY_WORK * entries;
    engine->work += work;
    if (!counted) {
        endgame->most_options = endgame->scratch->option_count * 7 / 8;
        return false;
    }
    if (engine->work - work < endgame->next_race)
        return true;
    endgame->race_work = work;
    endgame->race_start = engine->work;
    endgame->race_depth = depth;
    return false;
}
