/* The words of a list on one board. A task is a range of word numbers, and walks the whole board.
 */
#include "problems/words/all_words.h"

#include <stdlib.h>

#include "problems/words/finder.h"
#include "problems/words/hunter.h"
#include "search/picture.h"

/* Each task has to try every cell. So a smaller board is one task, and a large one is never split
 * into very many. */
enum { LARGE_BOARD = 1024, LARGE_BOARD_TASKS = 16, MOST_LARGE_BOARD_TASKS = 48 };

static const bkt_all_words *words_of(const bkt_job *job) {
    return (const bkt_all_words *)job->problem;
}

static bool is_large(const bkt_all_words *words) {
    return words->tiles.rows * words->tiles.columns >= LARGE_BOARD;
}

static void plan(bkt_run *run) {
    const bkt_all_words *words = words_of(run->job);
    uint64_t count = words->list->count;
    uint64_t size = is_large(words) ? count / LARGE_BOARD_TASKS + LARGE_BOARD : count;
    for (uint64_t begin = 0; begin < count; begin += size) {
        uint64_t end = begin + size < count ? begin + size : count;
        bkt_run_defer(run, (const uint32_t[]){(uint32_t)begin, 0, (uint32_t)end, 0}, 4, 0);
    }
}

static void *open_hunter(bkt_run *run) {
    const bkt_all_words *words = words_of(run->job);
    return bkt_hunter_new(words->list, &words->play, bkt_tiles_places(&words->tiles), run);
}

static void close_hunter(void *hunter) {
    bkt_hunter_free(hunter);
}

static int compare_catches(const void *a, const void *b) {
    return (((const bkt_catch *)a)->word > ((const bkt_catch *)b)->word) -
           (((const bkt_catch *)a)->word < ((const bkt_catch *)b)->word);
}

static void run_range(bkt_run *run, void *hunter, bkt_task task) {
    bkt_catch *catches;
    size_t count;
    if (!bkt_hunt(hunter, run, &words_of(run->job)->tiles, bkt_task_range(task), &catches, &count))
        return;
    qsort(catches, count, sizeof *catches, compare_catches);
    for (size_t i = 0; i < count; i++)
        if (catches[i].length && !bkt_run_solution(run, &catches[i].word, 1))
            return;
}

static void split(bkt_run *run, void *hunter, bkt_task task) {
    const bkt_all_words *words = words_of(run->job);
    bkt_range range = bkt_task_range(task);
    if (!is_large(words) || range.end - range.begin > words->list->count / MOST_LARGE_BOARD_TASKS)
        bkt_range_split(run, hunter, task);
}

static bool valid(const bkt_job *job, bkt_task task) {
    return bkt_task_is_range(task, words_of(job)->list->count);
}

static const bkt_solver *choose(const bkt_job *job) {
    static const bkt_solver solver = {.method = "trie",
                                      .tasks = "words/list",
                                      .plan = plan,
                                      .open = open_hunter,
                                      .close = close_hunter,
                                      .run = run_range,
                                      .split = split,
                                      .valid = valid};
    (void)job;
    return &solver;
}

static bool fingerprint(const bkt_problem *problem, bkt_fingerprint *print) {
    const bkt_all_words *words = (const bkt_all_words *)problem;
    bkt_play_fingerprint(&words->play, print);
    bkt_tiles_fingerprint(&words->tiles, print);
    bkt_list_fingerprint(words->list, print);
    return true;
}

void bkt_all_words_draw(const bkt_all_words *words, bkt_text text, bool open_ended,
                        bkt_picture *picture) {
    uint32_t *cells = malloc((text.size + 1) * sizeof *cells), length;
    bkt_tiles_draw(&words->tiles, picture);
    if (cells &&
        bkt_find_first(&words->tiles, &words->play, text, open_ended, NULL, cells, &length))
        for (uint32_t i = 0; i < length; i++)
            bkt_tiles_draw_step(&words->tiles, cells[i], picture);
    else
        picture->steps.failed = true;
    bkt_picture_caption(picture, "%.*s", (int)text.size, text.data);
    free(cells);
}

static void draw(const bkt_problem *problem, const bkt_batch *batch, size_t row,
                 bkt_picture *picture) {
    const bkt_all_words *words = (const bkt_all_words *)problem;
    bkt_all_words_draw(words, bkt_list_text(words->list, bkt_batch_value(batch, row, 0)), false,
                       picture);
}

static void destroy(bkt_problem *problem) {
    bkt_tiles_store_free(&((bkt_all_words *)problem)->store);
    free(problem);
}

bkt_status bkt_words_on_board(const bkt_board *board, const bkt_word_list *list,
                              const bkt_word_rules *rules, bkt_problem **problem,
                              bkt_error *error) {
    static const bkt_problem_kind kind = {.name = "words",
                                          .choose = choose,
                                          .fingerprint = fingerprint,
                                          .draw = draw,
                                          .destroy = destroy};
    *problem = NULL;
    bkt_all_words *words = calloc(1, sizeof *words);
    if (!words)
        return bkt_out_of_memory(error);
    size_t start;
    bkt_status status;
    if ((status = bkt_play_of(rules, &words->play, error)) ||
        (status = bkt_tiles_add(&words->store, board, &words->play, &start, error))) {
        destroy(&words->problem);
        return status;
    }
    words->tiles = bkt_tiles_in(&words->store, start, board->rows, board->columns);
    words->list = list;
    words->problem =
        (bkt_problem){&kind, bkt_all_words_model(words), bkt_value_size(list->count), 1};
    *problem = &words->problem;
    return BKT_OK;
}
