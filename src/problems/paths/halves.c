#include "problems/paths/halves.h"

#include <stdlib.h>
#include <string.h>

#include "search/numbers.h"

void bkt_half_measure(bkt_half *half, unsigned width, bool left) {
    memset(half, 0, sizeof *half);
    bkt_brackets_init(&half->near, left ? 1 : 0);
    bkt_brackets_init(&half->far, left ? 0 : 1);
    unsigned left_length = (width + 1) / 2;
    half->length = left ? left_length : width + 1 - left_length;
    half->far_length = width - half->length;
    for (unsigned height = 0;
         half->near.count[half->length][height] && half->far.count[half->far_length][height];
         height++) {
        uint32_t full = half->near.count[half->length - 1][height];
        uint32_t rows = half->near.count[half->length][height] + full;
        uint32_t columns = half->far.count[half->far_length][height];
        half->columns[height] = columns;
        half->stride[height] = (columns + BKT_ROW_ALIGN - 1) / BKT_ROW_ALIGN * BKT_ROW_ALIGN;
        half->entries += (uint64_t)rows * half->stride[height];
        half->first_group[height + 1] = half->first_group[height] + full;
        half->first_row[height + 1] = half->first_row[height] + rows;
        half->first_rerank[height + 1] = half->first_rerank[height] + columns * height;
        /* Two such brackets side by side are as one in a shorter word. */
        half->most_saved[height] =
            height ? (height - 1) * half->near.count[half->length - 1][height - 1] : 0;
        half->saved_entries += (uint64_t)half->most_saved[height] * half->stride[height];
        half->heights++;
    }
}

uint64_t bkt_half_table_bytes(const bkt_half *half) {
    uint64_t rows = half->first_row[half->heights];
    uint64_t step = (half->first_group[half->heights] + 1ULL) * sizeof(bkt_row_group) +
                    rows / 2 * (sizeof(bkt_row_join) + sizeof(bkt_row_save));
    return step * half->length + rows * sizeof(bkt_word) +
           half->first_rerank[half->heights] * sizeof(bkt_rerank);
}

static bkt_rerank *reranks_of(const bkt_half *half, unsigned height, unsigned level) {
    return half->reranks + half->first_rerank[height] + (size_t)level * half->columns[height];
}

const bkt_rerank *bkt_half_first_rerank(const bkt_half *half, unsigned height, unsigned level,
                                        uint32_t column) {
    const bkt_rerank *first = reranks_of(half, height, level), *end = first + half->columns[height];
    while (first < end) {
        const bkt_rerank *middle = first + (end - first) / 2;
        if (middle->to < column)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

/* Joining the near brackets that rise from level - 1 and from level makes a pair of their
 * partners, so the far bracket that rises from `level` turns round. */
static void rerank_far_word(bkt_half *half, unsigned height, uint32_t rank) {
    bkt_word word = bkt_brackets_word(&half->far, half->far_length, height, rank);
    unsigned lowest = height;
    unsigned level = height;
    for (unsigned at = half->far_length; at-- > 0 && lowest > 1;) {
        level -= (unsigned)bkt_symbol_rise(bkt_word_symbol(word, at));
        if (level < lowest) {
            lowest = level;
            reranks_of(half, height, level)[rank] = (bkt_rerank){
                rank, bkt_brackets_rank(&half->far, bkt_word_flip(word, at), half->far_length)};
        }
    }
}

static int compare_reranks(const void *a, const void *b) {
    return bkt_compare_uint32(&((const bkt_rerank *)a)->to, &((const bkt_rerank *)b)->to);
}

bool bkt_half_build(bkt_half *half) {
    bkt_word *word = half->words = calloc(half->first_row[half->heights], sizeof *half->words);
    half->reranks = calloc(half->first_rerank[half->heights] + 1, sizeof *half->reranks);
    if (!half->words || !half->reranks)
        return false;
    for (unsigned height = 0; height < half->heights; height++) {
        for (unsigned length = half->length; length + 1 >= half->length; length--)
            for (uint32_t rank = 0; rank < half->near.count[length][height]; rank++)
                *word++ = bkt_brackets_word(&half->near, length, height, rank);
        for (uint32_t rank = 0; rank < half->columns[height]; rank++)
            rerank_far_word(half, height, rank);
        for (unsigned level = 1; level < height; level++)
            qsort(reranks_of(half, height, level), half->columns[height], sizeof(bkt_rerank),
                  compare_reranks);
    }
    return true;
}

/* The group that a row joins into, or NULL if it joins nothing or would close a loop. */
static bkt_row_group *join_target(const bkt_half *half, unsigned at, unsigned height,
                                  bkt_row_join *join) {
    bkt_word word = half->words[half->first_row[height] + join->row];
    unsigned outer = bkt_word_symbol(word, at);
    unsigned inner = bkt_word_symbol(word, at + 1);
    if (outer == BKT_BLANK || inner == BKT_BLANK || (outer == BKT_OPEN && inner == BKT_CLOSE))
        return NULL;
    if (outer == inner) {
        int partner = bkt_word_partner(word, half->length, outer == BKT_OPEN ? at + 1 : at);
        if (partner >= 0) {
            word = bkt_word_flip(word, (unsigned)partner);
        } else {
            join->level = half->near.base + (unsigned)bkt_word_rise(word, at + 1);
            height -= 2;
        }
    }
    return half->steps[at].groups + half->first_group[height] +
           bkt_brackets_rank(&half->near, bkt_word_merge_pair(word, at), half->length - 1);
}

/* A counting sort of the joining rows by their group. */
static bool build_joins(bkt_half *half, unsigned at) {
    bkt_half_step *step = &half->steps[at];
    uint32_t groups = half->first_group[half->heights], saves = 0;
    for (unsigned height = 0; height < half->heights; height++) {
        for (uint32_t row = 0; row < bkt_half_first_full(half, height); row++) {
            bkt_row_join join = {row, 0};
            bkt_row_group *group = join_target(half, at, height, &join);
            if (group)
                group->joins++;
            saves += join.level != 0;
        }
        step->first_save[height + 1] = saves;
    }
    for (uint32_t group = 0; group < groups; group++)
        step->groups[group + 1].joins += step->groups[group].joins;
    step->joins = calloc(step->groups[groups].joins + 1, sizeof *step->joins);
    step->saves = calloc(saves + 1, sizeof *step->saves);
    if (!step->joins || !step->saves)
        return false;
    bkt_row_save *save = step->saves;
    for (unsigned height = 0; height < half->heights; height++) {
        for (uint32_t row = 0; row < bkt_half_first_full(half, height); row++) {
            bkt_row_join join = {row, 0};
            bkt_row_group *group = join_target(half, at, height, &join);
            if (join.level) {
                join.row = half->saved[height]++;
                *save++ = (bkt_row_save){row, join.row};
            }
            if (group)
                step->joins[--group->joins] = join;
        }
    }
    return true;
}

bool bkt_half_build_step(bkt_half *half, unsigned at) {
    bkt_row_group *group = half->steps[at].groups =
        calloc(half->first_group[half->heights] + 1, sizeof *group);
    if (!group)
        return false;
    for (unsigned height = 0; height < half->heights; height++) {
        for (uint32_t row = bkt_half_first_full(half, height); row < bkt_half_rows(half, height);
             row++, group++) {
            bkt_word word = half->words[half->first_row[height] + row];
            bkt_word outer = bkt_word_insert_blank(word, at + 1);
            bkt_word inner = bkt_word_insert_blank(word, at);
            if (bkt_word_symbol(word, at) == BKT_BLANK)
                inner |= (bkt_word)(BKT_OPEN | BKT_CLOSE << 2) << 2 * at;
            group->outer = bkt_brackets_rank(&half->near, outer, half->length);
            group->inner = bkt_brackets_rank(&half->near, inner, half->length);
        }
    }
    return build_joins(half, at);
}

void bkt_half_free(bkt_half *half) {
    for (unsigned at = 0; at < BKT_WORD_MAX; at++) {
        free(half->steps[at].groups);
        free(half->steps[at].joins);
        free(half->steps[at].saves);
    }
    free(half->words);
    free(half->reranks);
}
