#include "formats/sudoku/strokes.h"

#include "search/numbers.h"

enum { BOTH_PENS = BKT_PEN_UNDERSCORE | BKT_PEN_STAR };

/* Only lines of the grid's width are counted. Sets of pens are sums of BKT_PEN_ flags. */
typedef struct {
    unsigned width;
    unsigned rows, strokes[BOTH_PENS]; /* the second by pen */
    unsigned blank_pens;               /* those that the rows write their blanks with */
    unsigned band;                     /* divides the width, and the rows above each stroke */
    unsigned longest_run;              /* of strokes */
    unsigned gaps;                     /* runs of empty lines */
    bool blanks;                       /* the rows have some */
    bool heading;                      /* the first row may only number the columns */
} tally;

static const bkt_grid_row *line_at(const bkt_held_lines *held, const bkt_grid_rows *above,
                                   unsigned index) {
    return index < above->count ? &above->rows[index] : &held->lines[index - above->count];
}

/* The width of most rows, or that of most strokes if there is nothing else. */
static unsigned find_width(const bkt_held_lines *held, const bkt_grid_rows *above) {
    unsigned votes[BKT_ROW_ROOM + 1] = {0}, usual = 0;
    for (unsigned i = 0; i < above->count + held->count; i++) {
        const bkt_sudoku_line *line = &line_at(held, above, i)->line;
        if (!line->count || line->count > BKT_ROW_ROOM)
            continue;
        votes[line->count] += line->stroke || line->label ? 1 : BKT_MOST_HELD;
        usual = votes[line->count] > votes[usual] ? line->count : usual;
    }
    return usual;
}

static tally take_tally(const bkt_held_lines *held, const bkt_grid_rows *above) {
    tally found = {.width = find_width(held, above)};
    found.band = found.width;
    bool in_gap = false;
    unsigned run = 0;
    for (unsigned i = 0; i < above->count + held->count; i++) {
        const bkt_grid_row *row = line_at(held, above, i);
        found.gaps += !row->line.count && !in_gap;
        in_gap = !row->line.count;
        if (in_gap || row->line.count != found.width)
            continue;
        if (row->line.stroke && i >= above->count) {
            found.strokes[row->line.pens]++;
            run++;
            found.longest_run = run > found.longest_run ? run : found.longest_run;
            found.band = (unsigned)bkt_gcd(found.band, found.rows);
            continue;
        }
        found.heading |= i == 0 && bkt_signs_count_up(row->signs, found.width);
        found.blank_pens |= row->line.pens;
        found.blanks |= row->line.marks_blanks;
        found.rows++;
        run = 0;
    }
    return found;
}

/* How many rows there are if these pens draw rules. */
static unsigned rows_without(const tally *found, unsigned pens) {
    return found->rows + (pens & BKT_PEN_UNDERSCORE ? 0 : found->strokes[BKT_PEN_UNDERSCORE]) +
           (pens & BKT_PEN_STAR ? 0 : found->strokes[BKT_PEN_STAR]);
}

static bool makes_grids(const tally *found, unsigned pens) {
    unsigned rows = rows_without(found, pens);
    return rows && (rows % found->width == 0 || (found->heading && rows == found->width + 1));
}

/* Whether the strokes stand where rules would: between bands, or between all rows. Two frames may
 * meet, but three strokes together are a band of blanks. */
static bool looks_ruled(const tally *found) {
    unsigned all = rows_without(found, 0), strokes = all - found->rows;
    return found->rows && found->longest_run <= 2 &&
           ((found->band > 1 && strokes * found->width >= all) || strokes >= found->rows);
}

static bkt_strokes_verdict drop_rules(bkt_held_lines *held, unsigned width, unsigned pens) {
    unsigned kept = 0;
    for (unsigned i = 0; i < held->count; i++) {
        const bkt_sudoku_line *line = &held->lines[i].line;
        if (!line->stroke || (line->count == width && !(line->pens & pens)))
            held->lines[kept++] = held->lines[i];
    }
    held->count = kept;
    return BKT_STROKES_SETTLED;
}

bkt_strokes_verdict bkt_strokes_settle(bkt_held_lines *held, const bkt_grid_rows *above,
                                       bool ended) {
    tally found = take_tally(held, above);
    unsigned width = found.width, all = rows_without(&found, 0);
    if (!width || (all == found.rows && all >= width && width > 1))
        return drop_rules(held, width, BOTH_PENS);
    /* Where blanks are written in another way, a pen most likely draws rules. */
    unsigned likely = found.blanks && found.longest_run <= 2 ? BOTH_PENS & ~found.blank_pens : 0;
    if (looks_ruled(&found))
        likely = BOTH_PENS;
    if (held->count == BKT_MOST_HELD)
        return drop_rules(held, width, likely);
    bool at_gap = !held->lines[held->count - 1].line.count && all >= width;
    if ((ended || at_gap) && makes_grids(&found, likely))
        return drop_rules(held, width, likely);
    /* After one empty line inside a grid, another need not be its end. */
    if (!ended && !(at_gap && found.gaps == 1 && (all > width || makes_grids(&found, 0))))
        return BKT_STROKES_WAIT;
    for (unsigned pens = 0; pens <= BOTH_PENS; pens++)
        if (makes_grids(&found, pens))
            return drop_rules(held, width, pens);
    if (all > width && all > found.rows)
        return BKT_STROKES_AMBIGUOUS;
    return drop_rules(held, width, found.rows ? likely : BOTH_PENS);
}
