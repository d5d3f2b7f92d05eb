/* Exact cover in Knuth's DLX text format, as docs/cover.md describes it. */
#ifndef BKT_FORMATS_DLX_H
#define BKT_FORMATS_DLX_H

#include "backtrack/cover.h"
#include "formats/input.h"

typedef struct bkt_dlx {
    bkt_cover *cover; /* each option labelled with its line */
    size_t option_count;

    /* Options with no primary item, which are never chosen, and the line of the first. */
    size_t idle_count, idle_line;
} bkt_dlx;

/* Free `cover` whether or not this succeeds. */
bkt_status bkt_dlx_read(bkt_input *input, bkt_dlx *dlx, bkt_error *error);

#endif
