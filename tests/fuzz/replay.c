/* Runs every seed, which includes every past finding, and checkpoints with a word of a task
 * changed. It needs no libFuzzer, so it is a test in every build. */
#include "harness.h"

enum { WORDS_CHANGED = 6 };

typedef struct change {
    size_t place;
    uint32_t step;
} change;

static size_t change_word(void *user, uint32_t *words, size_t size, size_t room) {
    const change *wanted = user;
    if (wanted->step == 0)
        return wanted->place < size ? wanted->place : room;
    words[wanted->place % (size ? size : 1)] += wanted->step;
    return size;
}

static void replay(const fuzz_reader *reader, size_t line, bkt_text bytes) {
    static const uint32_t steps[] = {0, 1, UINT32_MAX, 1U << 31};
    fuzz_run(reader, line, bytes);
    for (size_t place = 0; fuzz_reads_checkpoints(reader) && place < WORDS_CHANGED; place++)
        for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
            bkt_buffer changed = {0};
            if (fuzz_change_task(bytes, 0, change_word, &(change){place, steps[i]}, &changed))
                fuzz_run(reader, line, bkt_buffer_text(&changed));
            bkt_buffer_free(&changed);
        }
}

int main(void) {
    fuzz_enter();
    for (const fuzz_reader *reader = fuzz_readers; reader->name; reader++)
        fuzz_each_seed(reader, replay);
    return 0;
}
