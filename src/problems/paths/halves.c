#include "problems/paths/halves.h"

#include <stdlib.h>
#include <string.h>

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
        half->groups += full;
        half->rows += rows;
        half->first_row[height + 1] = half->rows;
        half->first_rerank[height + 1] = half->first_rerank[height] + columns * height;
        half->heights++;
    }
}

uint64_t bkt_half_table_bytes(const bkt_half *half) {
    uint64_t step = (half->groups + 1ULL) * sizeof(bkt_row_group) +
                    (uint64_t)half->rows / 2 * sizeof(bkt_row_join);
    return step * half->length + half->rows * (sizeof(bkt_word) + 1 + sizeof(uint32_t)) +
           half->first_rerank[half->heights] * sizeof(uint32_t);
}

static uint32_t *reranks_of(const bkt_half *half, unsigned height, unsigned level) {
    return half->reranks + half->first_rerank[height] + (size_t)level * half->columns[height];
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
            reranks_of(half, height, level)[rank] =
                bkt_brackets_rank(&half->far, bkt_word_flip(word, at), half->far_length);
        }
    }
}

bool bkt_half_build(bkt_half *half) {
    half->words = calloc(half->rows, sizeof *half->words);
    half->height = malloc(half->rows);
    half->reranks = calloc(half->first_rerank[half->heights] + 1, sizeof *half->reranks);
    if (!half->words || !half->height || !half->reranks)
        return false;
    for (unsigned height = 0; height < half->heights; height++) {
        uint32_t first = half->first_row[height];
        uint32_t first_full = bkt_half_first_full(half, height);
        for (uint32_t row = first; row < half->first_row[height + 1]; row++) {
            bool full = row >= first_full;
            half->height[row] = (uint8_t)height;
            half->words[row] = bkt_brackets_word(&half->near, half->length - full, height,
                                                 row - (full ? first_full : first));
        }
        for (uint32_t rank = 0; rank < half->columns[height]; rank++)
            rerank_far_word(half, height, rank);
    }
    return true;
}

static uint32_t row_of(const bkt_half *half, bkt_word word, unsigned height) {
    return half->first_row[height] + bkt_brackets_rank(&half->near, word, half->length);
}

/* The group that a row joins into, or BKT_NO_ROW if it joins nothing or would close a loop. */
static uint32_t join_target(const bkt_half *half, uint32_t row, unsigned at, uint32_t *rerank) {
    bkt_word word = half->words[row];
    unsigned height = half->height[row];
    unsigned outer = bkt_word_symbol(word, at);
    unsigned inner = bkt_word_symbol(word, at + 1);
    *rerank = BKT_NO_ROW;
    if (row >= bkt_half_first_full(half, height) || outer == BKT_BLANK || inner == BKT_BLANK ||
        (outer == BKT_OPEN && inner == BKT_CLOSE))
        return BKT_NO_ROW;
    if (outer == inner) {
        int partner = bkt_word_partner(word, half->length, outer == BKT_OPEN ? at + 1 : at);
        if (partner >= 0) {
            word = bkt_word_flip(word, (unsigned)partner);
        } else {
            unsigned level = half->near.base + (unsigned)bkt_word_rise(word, at + 1);
            *rerank = (uint32_t)(reranks_of(half, height, level) - half->reranks);
            height -= 2;
        }
    }
    uint32_t group =
        bkt_brackets_rank(&half->near, bkt_word_merge_pair(word, at), half->length - 1);
    while (height-- > 0) {
        group += half->near.count[half->length - 1][height];
    }
    return group;
}

/* A counting sort of the joining rows by their group. */
static bool build_joins(const bkt_half *half, unsigned at, bkt_half_step *step) {
    uint32_t rerank = 0;
    for (uint32_t row = 0; row < half->rows; row++) {
        uint32_t group = join_target(half, row, at, &rerank);
        if (group != BKT_NO_ROW)
            step->groups[group].joins++;
    }
    for (uint32_t group = 0; group < half->groups; group++)
        step->groups[group + 1].joins += step->groups[group].joins;
    step->joins = calloc(step->groups[half->groups].joins + 1, sizeof *step->joins);
    if (!step->joins)
        return false;
    for (uint32_t row = half->rows; row-- > 0;) {
        uint32_t group = join_target(half, row, at, &rerank);
        if (group != BKT_NO_ROW) {
            step->joins[--step->groups[group].joins] = (bkt_row_join){row, rerank};
        }
    }
    return true;
}

bool bkt_half_build_step(bkt_half *half, unsigned at) {
    bkt_half_step *step = &half->steps[at];
    step->groups = calloc(half->groups + 1, sizeof *step->groups);
    if (!step->groups)
        return false;
    bkt_row_group *group = step->groups;
    for (unsigned height = 0; height < half->heights; height++) {
        for (uint32_t row = bkt_half_first_full(half, height); row < half->first_row[height + 1];
             row++, group++) {
            bkt_word word = half->words[row];
            bkt_word inner = bkt_word_insert_blank(word, at);
            if (bkt_word_symbol(word, at) == BKT_BLANK)
                inner |= (bkt_word)(BKT_OPEN | BKT_CLOSE << 2) << 2 * at;
            group->full = row;
            group->outer = row_of(half, bkt_word_insert_blank(word, at + 1), height);
            group->inner = row_of(half, inner, height);
        }
    }
    return build_joins(half, at, step);
}

void bkt_half_free(bkt_half *half) {
    for (unsigned at = 0; at < BKT_WORD_MAX; at++) {
        free(half->steps[at].groups);
        free(half->steps[at].joins);
    }
    free(half->words);
    free(half->height);
    free(half->reranks);
}
