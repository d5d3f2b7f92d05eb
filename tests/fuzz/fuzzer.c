/* The libFuzzer front end. FUZZ_READER names the reader, and FUZZ_CORPUS a folder for its seeds.
 * An input's first byte picks the command line, and the rest is the file. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <xxhash.h>

#include "harness.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

static const fuzz_reader *chosen;

static void save_seed(const fuzz_reader *reader, size_t line, bkt_text bytes) {
    bkt_buffer input = {0}, path = {0};
    bkt_buffer_append(&input, &(uint8_t){line}, 1);
    bkt_buffer_append(&input, bytes.data, bytes.size);
    bkt_buffer_printf(&path, "%s/%s-%" PRIx64, getenv("FUZZ_CORPUS"), reader->name,
                      XXH64(input.data, input.size, 0));
    fuzz_write_file(path.data, bkt_buffer_text(&input));
    bkt_buffer_free(&input);
    bkt_buffer_free(&path);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    const char *name = getenv("FUZZ_READER");
    for (chosen = fuzz_readers; chosen->name; chosen++)
        if (name && strcmp(name, chosen->name) == 0) {
            fuzz_enter();
            if (getenv("FUZZ_CORPUS"))
                fuzz_each_seed(chosen, save_seed);
            return 0;
        }
    (void)argc;
    fprintf(stderr, "%s: FUZZ_READER must name a folder of tests/fuzz/seeds\n", **argv);
    exit(EXIT_FAILURE);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size)
        fuzz_run(chosen, data[0] % fuzz_line_count(chosen),
                 (bkt_text){(const char *)data + 1, size - 1});
    return 0;
}

/* Tasks are mostly small numbers, which changes of bytes seldom make. */
static size_t mutate_words(void *user, uint32_t *words, size_t size, size_t room) {
    unsigned seed = *(unsigned *)user, small = seed >> 8 & 15;
    switch (seed >> 2 & 3) {
    case 0:
        return LLVMFuzzerMutate((uint8_t *)words, size * sizeof *words, room * sizeof *words) /
               sizeof *words;
    case 1:
        words[size] = small;
        return size + 1;
    default:
        words[(seed >> 12) % (size + 1)] += small - 8;
        return size;
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    bkt_buffer changed = {0};
    if (fuzz_reads_checkpoints(chosen) && size && seed % 4 &&
        fuzz_change_task((bkt_text){(const char *)data + 1, size - 1}, seed >> 20, mutate_words,
                         &seed, &changed) &&
        changed.size < room) {
        memcpy(data + 1, changed.data, changed.size);
        size = changed.size + 1;
    } else {
        size = LLVMFuzzerMutate(data, size, room);
    }
    bkt_buffer_free(&changed);
    return size;
}
