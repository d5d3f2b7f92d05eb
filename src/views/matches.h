/* Matches of a sum as tables, and the explanation of them all. The problem must have labels. */
#ifndef BKT_VIEWS_MATCHES_H
#define BKT_VIEWS_MATCHES_H

#include "backtrack/sums.h"
#include "formats/spelling.h"

/* Each appends to `out`, and returns false if there is no memory. */

/* Ids and amounts, their total, and its difference from the target. `number` counts from 1. */
bool bkt_match_table(const bkt_problem *problem, const bkt_batch *batch, size_t row,
                     uint64_t number, bool colour, bkt_buffer *out);

/* As JSON for `jsonl`, as CSV for `csv`, and otherwise as text. */
bool bkt_match_explanation(const bkt_problem *problem, const bkt_sums_explanation *explanation,
                           bkt_format format, bkt_buffer *out);

#endif
