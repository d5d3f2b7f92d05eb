/* Minimal puzzles: fill a random grid, then visit its cells in a random order and blank each one
 * whose digit the other givens still force. A round asks that about one cell of every grid. */
#include <string.h>

#include "problems/sudoku9/forest.h"
#include "problems/sudoku9/single.h"

enum { MAX_DRAFTS = 2048, BUDGET = 1500 };

typedef struct {
    uint32_t givens[NODE_WORDS], blanks[3];
    uint16_t in_row[9], in_column[9], in_box[9]; /* the given digits */
    uint8_t order[CELLS];
    uint8_t tried;
    uint8_t *cells;
} draft;

typedef struct {
    node roots[MAX_DRAFTS];
    uint64_t found[MAX_DRAFTS];
    uint16_t asking[MAX_DRAFTS];
    draft drafts[MAX_DRAFTS];
} workshop;

_Static_assert(sizeof(workshop) <= WORK_BYTES, "the drafts fit");

static void shuffled(bkt_random *random, uint8_t *items, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        unsigned other = bkt_random_below(random, i + 1);
        items[i] = i;
        items[i] = items[other];
        items[other] = i;
    }
}

/* The boxes on a diagonal share no line, so any digits will do there. After them, cells get random
 * digits of those that inference leaves. False at a dead end. */
static bool try_fill(const narrow_kernel *kernel, bkt_random *random, uint8_t *grid) {
    uint8_t order[CELLS];
    memset(grid, 0, CELLS);
    for (unsigned box = 0; box < 9; box += 4) {
        shuffled(random, order, 9);
        for (unsigned place = 0; place < 9; place++)
            grid[box_cell(box, place)] = order[place] + 1;
    }
    node n;
    bkt_sudoku9_node_read(&n, grid, 0);
    kernel->infer(&n);
    shuffled(random, order, CELLS);
    for (unsigned i = 0; i < CELLS; i++) {
        unsigned cell = order[i];
        if (grid[cell])
            continue;
        unsigned digits = node_digits(&n, cell);
        for (; digits & (digits - 1); digits = node_digits(&n, cell)) {
            unsigned digit = random_digit(random, digits);
            node before = n;
            node_set(&n, cell, digit);
            if (kernel->infer(&n))
                break;
            n = before;
            node_set(&n, cell, digits & ~digit);
            if (!kernel->infer(&n))
                return false;
        }
    }
    bkt_sudoku9_node_write(&n, grid, 0);
    return true;
}

/* Makes a given of a blank, or a blank of a given. `cells` keeps the digit until that is final. */
static void toggle(draft *d, unsigned cell) {
    unsigned digit = d->cells[cell] - 1U;
    d->givens[3 * digit + CELL_BAND(cell)] ^= 1U << CELL_BIT(cell);
    d->blanks[CELL_BAND(cell)] ^= 1U << CELL_BIT(cell);
    d->in_row[cell / 9] ^= 1U << digit;
    d->in_column[cell % 9] ^= 1U << digit;
    d->in_box[CELL_BOX(cell)] ^= 1U << digit;
}

static void start_draft(const narrow_kernel *kernel, draft *d, bkt_random random, uint8_t *cells) {
    while (!try_fill(kernel, &random, cells))
        continue;
    *d = (draft){.blanks = {BAND_CELLS, BAND_CELLS, BAND_CELLS}, .cells = cells};
    UNROLL
    for (unsigned cell = 0; cell < CELLS; cell++)
        toggle(d, cell);
    shuffled(&random, d->order, CELLS);
}

/* Whether the givens leave a blank no other digit, or its digit no other cell of the box. */
static bool plainly_forced(const draft *d, unsigned cell) {
    unsigned digit = d->cells[cell] - 1U, box = CELL_BOX(cell);
    unsigned seen = d->in_row[cell / 9] | d->in_column[cell % 9] | d->in_box[box];
    unsigned places = d->blanks[box / 3] >> box % 3 * BOX_BITS & BOX_CELLS;
    for (unsigned i = 0; i < 3; i++) {
        places &= ~((d->in_row[box / 3 * 3 + i] >> digit & 1) * 07 << 3 * i);
        places &= ~((d->in_column[box % 3 * 3 + i] >> digit & 1) * 0111 << i);
    }
    return (seen == (BOX_CELLS ^ 1U << digit)) | (places == 1U << CELL_PLACE(cell));
}

/* Blanks cells up to one that needs a search, and writes the puzzle in which that cell differs.
 * False when every cell has been tried. */
static bool next_question(draft *d, node *question) {
    for (; d->tried < CELLS; d->tried++) {
        unsigned cell = d->order[d->tried];
        toggle(d, cell);
        if (plainly_forced(d, cell)) {
            d->cells[cell] = 0;
            continue;
        }
        UNROLL
        for (unsigned word = 0; word < NODE_WORDS; word++)
            question->words[word] = d->givens[word] | d->blanks[word % 3];
        question->words[3 * (d->cells[cell] - 1) + CELL_BAND(cell)] ^= 1U << CELL_BIT(cell);
        question->branch = 0;
        return true;
    }
    return false;
}

static void take_answer(draft *d, bool can_differ) {
    unsigned cell = d->order[d->tried++];
    if (can_differ)
        toggle(d, cell);
    else
        d->cells[cell] = 0;
}

static void finish_drafts(bkt_sudoku9 *solver, workshop *w, size_t count) {
    for (size_t i = 0; i < count; i++)
        w->asking[i] = i;
    while (count > 0) {
        size_t asked = 0;
        for (size_t i = 0; i < count; i++)
            if (next_question(&w->drafts[w->asking[i]], &w->roots[asked]))
                w->asking[asked++] = w->asking[i];
        count = asked;
        forest job = {.count = count,
                      .roots = w->roots,
                      .found = w->found,
                      .limit = 1,
                      .budget = BUDGET,
                      .rule = BRANCH_CROWDED};
        if (bkt_sudoku9_stopped(solver) || !bkt_sudoku9_search_forest(solver, &job))
            return;
        for (size_t i = 0; i < count; i++) {
            node solution;
            if (w->found[i] == UNFINISHED)
                w->found[i] =
                    bkt_sudoku9_find_stubbornly(solver->narrow, &w->roots[i], 1, &solution);
            take_answer(&w->drafts[w->asking[i]], w->found[i] > 0);
        }
    }
}

void bkt_sudoku9_generate(bkt_sudoku9 *solver, uint64_t seed, uint64_t first, size_t count,
                          uint8_t *puzzles) {
    workshop *w = solver->work;
    for (size_t done = 0; done < count && !bkt_sudoku9_stopped(solver);) {
        size_t size = count - done < MAX_DRAFTS ? count - done : MAX_DRAFTS;
        for (size_t i = 0; i < size; i++, done++)
            start_draft(solver->narrow, &w->drafts[i], bkt_random_stream(seed, first + done),
                        puzzles + done * CELLS);
        finish_drafts(solver, w, size);
    }
}
