#include "problems/words/one_word.h"

#include <stdlib.h>

static const bkt_solver *choose(const bkt_job *job) {
    (void)job;
    return &bkt_one_word_solver;
}

static bool fingerprint(const bkt_problem *problem, bkt_fingerprint *print) {
    const bkt_one_word *word = (const bkt_one_word *)problem;
    bkt_play_fingerprint(&word->play, print);
    bkt_tiles_fingerprint(&word->tiles, print);
    bkt_fingerprint_bytes(print, word->folded.data, word->folded.size);
    return true;
}

static void draw(const bkt_problem *problem, const bkt_batch *batch, size_t row,
                 bkt_picture *picture) {
    const bkt_one_word *word = (const bkt_one_word *)problem;
    bkt_tiles_draw(&word->tiles, picture);
    for (size_t i = 0; i < bkt_batch_length(batch, row); i++)
        bkt_tiles_draw_step(&word->tiles, bkt_batch_value(batch, row, i), picture);
    bkt_picture_caption(picture, "%.*s", (int)word->folded.size, word->folded.data);
}

static void destroy(bkt_problem *problem) {
    bkt_one_word *word = (bkt_one_word *)problem;
    bkt_tiles_store_free(&word->store);
    bkt_buffer_free(&word->folded);
    bkt_pattern_free(&word->pattern);
    free(word);
}

static bool has_tile_of_several_letters(const bkt_tiles *tiles) {
    for (uint32_t place = 0; place < bkt_tiles_end(tiles); place++) {
        const uint32_t *points;
        for (uint32_t i = bkt_tiles_points(tiles, place, &points); i-- > 1;)
            if (!bkt_is_mark(points[i]))
                return true;
    }
    return false;
}

static bkt_status build(bkt_one_word *word, const bkt_board *board, const char *text,
                        const bkt_word_rules *rules, bkt_error *error) {
    size_t start;
    bkt_status status;
    if ((status = bkt_play_of(rules, &word->play, error)) ||
        (status = bkt_tiles_add(&word->store, board, &word->play, &start, error)) ||
        (status = bkt_fold(bkt_text_of(text), &word->folded, error)))
        return status;
    if (!bkt_pattern_init(&word->pattern, bkt_buffer_text(&word->folded)))
        return bkt_out_of_memory(error);
    if (word->pattern.length == 0)
        return bkt_fail_at(error, 0, "the word is empty");
    if (word->pattern.length > BKT_MAX_WORD_LETTERS)
        return bkt_fail_at(error, 0, "the word has more letters than the limit of %d",
                           BKT_MAX_WORD_LETTERS);
    word->tiles = bkt_tiles_in(&word->store, start, board->rows, board->columns);
    word->problem.model = bkt_one_word_model(word);
    word->problem.value_size = bkt_value_size(board->rows * board->columns);
    word->problem.width =
        has_tile_of_several_letters(&word->tiles) ? BKT_RAGGED : word->pattern.length;
    return BKT_OK;
}

bkt_status bkt_word_paths(const bkt_board *board, const char *text, const bkt_word_rules *rules,
                          bkt_problem **problem, bkt_error *error) {
    static const bkt_problem_kind kind = {.name = "word paths",
                                          .choose = choose,
                                          .fingerprint = fingerprint,
                                          .draw = draw,
                                          .destroy = destroy};
    *problem = NULL;
    bkt_one_word *word = calloc(1, sizeof *word);
    if (!word)
        return bkt_out_of_memory(error);
    word->problem.kind = &kind;
    bkt_status status = build(word, board, text, rules, error);
    if (status)
        destroy(&word->problem);
    else
        *problem = &word->problem;
    return status;
}
