/* How a call ended. The library never prints or exits: it returns a status and a message. */
#ifndef BACKTRACK_STATUS_H
#define BACKTRACK_STATUS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define BKT_API extern "C" __attribute__((visibility("default")))
#else
#define BKT_API __attribute__((visibility("default")))
#endif
#define BKT_PRINTF(string, first) __attribute__((format(printf, string, first)))

#define BKT_VERSION "0.1.0"

typedef enum bkt_status {
    BKT_OK,
    BKT_BAD_INPUT,    /* an argument, a file or a checkpoint is not acceptable */
    BKT_BAD_MODEL,    /* a model broke its contract, such as by a faulty undo */
    BKT_TIME_LIMIT,   /* stopped by `time_limit` */
    BKT_MEMORY_LIMIT, /* stopped by `memory_limit`, or the system has no more */
    BKT_CANCELLED,
    BKT_WRITE_FAILED,
    BKT_INTERNAL_ERROR,
} bkt_status;

/* Filled in when a call fails. Every `bkt_error *` argument may be NULL. */
typedef struct bkt_error {
    bkt_status status;
    size_t line; /* of the input text, from 1; 0 if no one line is at fault */
    char message[512];
} bkt_error;

/* The version of the library that is running. */
BKT_API const char *bkt_version(void);

/* The instruction set that searches use by default: "avx512", "avx2", "neon" or "plain". */
BKT_API const char *bkt_instruction_set(void);

#endif
