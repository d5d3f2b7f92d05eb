/* Pictures of the search tree of any problem's plain model, or of your own. */
#ifndef BACKTRACK_TRACE_H
#define BACKTRACK_TRACE_H

#include "backtrack/search.h"

enum { BKT_TRACE_MAX_NODES = 1000000 };

typedef enum bkt_trace_format {
    BKT_TRACE_HTML, /* a step-through viewer in one file, which works offline */
    BKT_TRACE_SVG,
    BKT_TRACE_DOT,
    BKT_TRACE_TEXT,
} bkt_trace_format;

typedef struct bkt_trace_options {
    bkt_trace_format format;
    size_t nodes;      /* the most to record; the default keeps the document under 5 MB */
    const char *title; /* default: the kind of problem */
} bkt_trace_options;

/* The format that a file name's extension asks for: .html, .svg, .dot or .txt. */
BKT_API bkt_status bkt_trace_format_of(const char *path, bkt_trace_format *format,
                                       bkt_error *error);

/* Walks the plain model with the undo check on, and sets *document to UTF-8 text that the caller
 * frees with free(). Of the options, the limits, `cancel` and `progress` apply. A faulty undo gives
 * BKT_BAD_MODEL, and still a document, which ends at the fault. Both options may be NULL. */
BKT_API bkt_status bkt_trace(const bkt_problem *problem, const bkt_options *options,
                             const bkt_trace_options *trace, char **document, bkt_error *error);

#endif
