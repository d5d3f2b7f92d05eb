/* Gives bytes to the command as a file, in this process, and aborts on a fault: an internal error,
 * or a count on which the solver and the plain model disagree. Sanitizers find the rest. */
#ifndef FUZZ_HARNESS_H
#define FUZZ_HARNESS_H

#include "search/buffer.h"

enum { FUZZ_MOST_LINES = 40 };

/* A kind of file, and command lines that read it as `input`. */
typedef struct fuzz_reader {
    const char *name;
    const char *lines[FUZZ_MOST_LINES];
} fuzz_reader;

/* Ends with a null name. */
extern const fuzz_reader fuzz_readers[];

static inline bool fuzz_reads_checkpoints(const fuzz_reader *reader) {
    return strcmp(reader->name, "checkpoint") == 0;
}

size_t fuzz_line_count(const fuzz_reader *reader);

/* Moves to a scratch folder, which goes when the process exits. */
void fuzz_enter(void);

/* A checkpoint's checksum is mended first, so that the rest of it gets read. */
void fuzz_run(const fuzz_reader *reader, size_t line, bkt_text bytes);

/* Visits each file of seeds/READER with each line, and each line's own unfinished checkpoint. */
typedef void fuzz_visit(const fuzz_reader *reader, size_t line, bkt_text bytes);
void fuzz_each_seed(const fuzz_reader *reader, fuzz_visit *visit);

void fuzz_write_file(const char *path, bkt_text bytes);

/* Copies a checkpoint with just one of its tasks, whose words `change` has altered. It gets room
 * for `room` of them and returns how many it left. False if there is no such task. */
typedef size_t fuzz_change(void *user, uint32_t *words, size_t size, size_t room);
bool fuzz_change_task(bkt_text checkpoint, size_t task, fuzz_change *change, void *user,
                      bkt_buffer *changed);

#endif
