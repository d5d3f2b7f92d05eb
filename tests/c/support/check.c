/* The grid of modes, instruction sets and thread counts that every problem goes through. */
#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "formats/spelling.h"
#include "search/request.h"

enum { MOST_SHARDS = 3, MOST_STOPS = 6 };

typedef struct trial {
    const bkt_problem *problem;
    bool same_order;
    test_rows expected, sorted; /* in the solver's order, and sorted */
    bkt_random random;
} trial;

static const char *mode;

static void describe_failure(const bkt_request *request, const char *what) {
    const bkt_options *options = &request->options;
    fail_msg("%s: %s (%s, %s, %u threads, limit %zu, room %zu)", mode, what,
             request->counting ? "count" : "list", options->instruction_set, options->threads,
             (size_t)options->limit, request->room);
}

static bkt_request random_request(trial *self, bool counting) {
    static const unsigned threads[] = {1, 2, 7};
    const char *const *sets = test_instruction_sets();
    size_t set_count = 0;
    while (sets[set_count])
        set_count++;
    return (bkt_request){
        .options = {.threads = threads[bkt_random_below(&self->random, 3)],
                    .instruction_set = sets[bkt_random_below(&self->random, set_count)]},
        .counting = counting};
}

/* Few enough values that a listing takes several slices. */
static size_t small_room(trial *self) {
    return 1 + self->sorted.values.size / 64 + bkt_random_below(&self->random, 8);
}

/* Returns the count; `rows` gets the rows of a listing. */
static uint64_t run_whole(trial *self, const bkt_request *request, test_rows *rows) {
    bkt_result result;
    bkt_error error;
    if (bkt_search_whole(self->problem, request, test_rows_add_batch, rows, &result, &error))
        describe_failure(request, error.message);
    uint64_t count = result.count64;
    bkt_result_clear(&result);
    return count;
}

static void expect_count(const bkt_request *request, uint64_t count, uint64_t expected) {
    char what[80];
    snprintf(what, sizeof what, "%zu solutions, and the model has %zu", (size_t)count,
             (size_t)expected);
    if (count != expected)
        describe_failure(request, what);
}

static void expect_all(trial *self, const bkt_request *request, test_rows *rows, bool ordered) {
    expect_count(request, rows->count, self->sorted.count);
    if (!ordered)
        test_rows_sort(rows);
    assert_same_rows(rows, ordered ? &self->expected : &self->sorted);
    test_rows_free(rows);
}

static void check_everywhere(trial *self) {
    static const unsigned threads[] = {1, 2, 7};
    mode = "whole";
    size_t turn = bkt_random_below(&self->random, 3);
    for (const char *const *set = test_instruction_sets(); *set; set++) {
        bkt_request request = {
            .options = {.instruction_set = *set, .threads = threads[turn++ % 3]}};
        test_rows rows = {0};
        run_whole(self, &request, &rows);
        expect_all(self, &request, &rows, true);
        request.counting = true;
        expect_count(&request, run_whole(self, &request, NULL), self->sorted.count);
    }
    mode = "small slices";
    bkt_request request = random_request(self, false);
    request.room = small_room(self);
    request.options.unordered = bkt_random_below(&self->random, 3) == 0;
    test_rows rows = {0};
    run_whole(self, &request, &rows);
    expect_all(self, &request, &rows, self->same_order && !request.options.unordered);
}

static void expect_distinct_solutions(trial *self, const bkt_request *request, test_rows *rows) {
    test_rows_sort(rows);
    for (size_t row = 0, at = 0; row < rows->count; row++)
        for (size_t length, other_length;;) {
            if (at == self->sorted.count)
                describe_failure(request, "a row is no solution, or is there twice");
            const uint32_t *values = test_row(rows, row, &length);
            const uint32_t *others = test_row(&self->sorted, at++, &other_length);
            if (length == other_length && memcmp(values, others, length * sizeof *values) == 0)
                break;
        }
}

static void check_limit(trial *self, uint64_t limit) {
    mode = "limit";
    uint64_t expected = limit < self->sorted.count ? limit : self->sorted.count;
    test_rows rows[2] = {0};
    bkt_request request;
    for (int i = 0; i < 3; i++) {
        request = random_request(self, i == 0);
        request.options.limit = limit;
        expect_count(&request, run_whole(self, &request, &rows[i / 2]), expected);
    }
    assert_same_rows(&rows[0], &rows[1]);
    if (self->same_order) {
        test_rows first = self->expected;
        first.count = expected;
        assert_same_rows(&rows[0], &first);
    }
    expect_distinct_solutions(self, &request, &rows[0]);
    test_rows_free(&rows[0]);
    test_rows_free(&rows[1]);
}

/* Text that a solver writes itself must be what its rows would give. */
static void check_text(trial *self) {
    mode = "text";
    bkt_spelling spelling = {.count = 1};
    const uint32_t *values = (const uint32_t *)self->sorted.values.data;
    for (size_t i = 0; i < self->sorted.values.size / sizeof *values; i++)
        spelling.count = values[i] < spelling.count ? spelling.count : values[i] + (size_t)1;
    spelling.count = spelling.count < 256 ? 256 : spelling.count;
    bkt_speller speller;
    assert_true(bkt_speller_init(&speller, &spelling, BKT_FORMAT_JSONL));
    bkt_request request = random_request(self, false);
    request.options.limit = 1 + bkt_random_below(&self->random, 2 * self->sorted.count + 1);
    bkt_buffer texts[2] = {0};
    for (int direct = 0; direct < 2; direct++) {
        request.tokens = direct ? &speller.tokens : NULL;
        bkt_search *search;
        bkt_batch batch;
        bkt_text text;
        assert_int_equal(bkt_search_start(self->problem, &request, &search, NULL), BKT_OK);
        while (bkt_search_pull(search, &batch, &text, NULL) == BKT_OK && batch.count)
            if (direct)
                bkt_buffer_append(&texts[1], text.data, text.size);
            else
                bkt_tokens_render(&speller.tokens, &batch, &texts[0]);
        bkt_search_close(search, NULL);
    }
    if (!bkt_text_equal(bkt_buffer_text(&texts[0]), bkt_buffer_text(&texts[1])))
        describe_failure(&request, "the text is not that of the rows");
    bkt_buffer_free(&texts[0]);
    bkt_buffer_free(&texts[1]);
    bkt_speller_clear(&speller);
}

/* In memory where there is such a folder, since every checkpoint is synced. */
void test_scratch_path(char path[TEST_PATH_SIZE], unsigned number) {
    snprintf(path, TEST_PATH_SIZE, "%s/backtrack-test-%d-%u",
             access("/dev/shm", W_OK) ? "/tmp" : "/dev/shm", (int)getpid(), number);
    unlink(path);
}

static bool has_fingerprint(const bkt_problem *problem) {
    return problem->kind->fingerprint(problem, &(bkt_fingerprint){0});
}

static void check_shards(trial *self, bool counting) {
    mode = "shards";
    char paths[MOST_SHARDS][TEST_PATH_SIZE];
    const char *names[MOST_SHARDS];
    unsigned shards = 2 + (unsigned)bkt_random_below(&self->random, MOST_SHARDS - 1);
    bool merges = counting && has_fingerprint(self->problem);
    test_rows rows = {0};
    bkt_request request = {0};
    uint64_t sum = 0;
    for (unsigned shard = 0; shard < shards; shard++) {
        test_scratch_path(paths[shard], shard);
        names[shard] = paths[shard];
        request = random_request(self, counting);
        request.options.shard = shard;
        request.options.shards = shards;
        request.options.checkpoint = merges ? paths[shard] : NULL;
        sum += run_whole(self, &request, &rows);
    }
    if (merges) {
        bkt_result result;
        bkt_error error;
        if (bkt_merge(names, shards, &result, &error))
            describe_failure(&request, error.message);
        sum = result.count64;
        bkt_result_clear(&result);
        for (unsigned shard = 0; shard < shards; shard++)
            unlink(paths[shard]);
    }
    expect_count(&request, sum, self->sorted.count);
    if (!counting)
        expect_all(self, &request, &rows, false);
}

static void check_resuming(trial *self, bool counting) {
    mode = "resume";
    char path[TEST_PATH_SIZE];
    test_scratch_path(path, 0);
    test_rows rows = {0};
    bkt_request request;
    for (uint64_t stops = 0;; stops++) {
        request = random_request(self, counting);
        request.options.checkpoint = path;
        request.room = small_room(self);
        request.slices = stops < MOST_STOPS ? 1 + stops : 0;
        bkt_error error;
        bkt_status status =
            bkt_search_whole(self->problem, &request, test_rows_add_batch, &rows, NULL, &error);
        if (status == BKT_OK)
            break;
        if (status != BKT_CANCELLED)
            describe_failure(&request, error.message);
    }
    expect_count(&request, run_whole(self, &request, &rows), self->sorted.count);
    if (!counting)
        expect_all(self, &request, &rows, self->same_order);
    unlink(path);
}

uint64_t check_against_model(const bkt_problem *problem, bool same_order) {
    static uint64_t calls;
    trial self = {problem, same_order, .random = bkt_random_stream(1, calls++)};
    self.sorted = test_list(problem, &(bkt_options){.check = true});
    self.expected = test_list(problem, &(bkt_options){.threads = 1});
    if (same_order)
        assert_same_rows(&self.expected, &self.sorted);
    test_rows_sort(&self.sorted);
    uint64_t count = self.sorted.count;

    mode = "first run";
    test_rows again = test_list(problem, &(bkt_options){.threads = 1});
    expect_all(&self, &(bkt_request){.options.instruction_set = "best"}, &again, false);
    check_everywhere(&self);
    check_limit(&self, 1 + bkt_random_below(&self.random, 2));
    check_limit(&self, 1 + bkt_random_below(&self.random, count + 2));
    check_text(&self);
    check_shards(&self, calls % 2);
    for (int counting = 0; counting < 2 && has_fingerprint(problem); counting++)
        check_resuming(&self, counting);
    test_rows_free(&self.expected);
    test_rows_free(&self.sorted);
    return count;
}
