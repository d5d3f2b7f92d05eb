/* The wide kernel: a node in each bit of a vector. */
#include "problems/sudoku9/kernel.h"
#include "problems/sudoku9/wide_branch.h"

enum {
    NODE_BYTES = 4 * (NODE_WORDS + 1),
    GRID_PIECES = (CELLS + 15) / 16,

    /* In a step. Moving nodes in and out costs as much as several. */
    PASSES = 4,

    /* Another pass over whole grids pays while this many of them gain from it. */
    FEW_LANES = PLANE_LANES / 16,
};

typedef struct {
    board board;
    word_planes text[4 * GRID_PIECES];
} scratch;

static void report(const board *b, lane_step *step) {
    lanes_store(&step->ended, b->dead | ~b->unsolved);
    lanes_store(&step->solved, ~(b->dead | b->unsolved));
}

static void step_nodes(void *memory, lane_step *step) {
    board *b = &((scratch *)memory)->board;
    planes_read(b->words, step->from, NODE_BYTES);
    take_branches(b);
    b->dead = (plane){0};
    for (unsigned pass = 0; pass < PASSES; pass++)
        infer_pass(b);
    report(b, step);

    plane marks[9][9];
    if (step->rule == BRANCH_FIRST)
        mark_first(b, marks);
    else
        mark_crowded(b, marks);
    lanes_store(&step->branched, write_branches(b, marks, b->unsolved & ~b->dead & ~b->progress));
    planes_write(b->words, step->to, NODE_BYTES);
}

/* The last cell of a grid is alone in the last piece, at its end. */
static plane *cell_byte(scratch *s, unsigned cell) {
    return byte_planes(s->text, cell < CELLS - 1 ? cell : 16 * GRID_PIECES - 1);
}

static void read_box(scratch *s, unsigned box, uint8_t zero) {
    board *b = &s->board;
    for (unsigned i = 0; i < 9; i++) {
        const plane *bits = cell_byte(s, box_cell(box, i));
        plane blank = bits[3] & (bits[2] | bits[1]);
        blank |= ~(any_of(bits[0], bits[1], bits[2]) | bits[3]);
        UNROLL
        for (unsigned bit = 4; bit < 8; bit++)
            blank |= bits[bit] ^ -(uint32_t)(zero >> bit & 1);
        plane low[4] = {~bits[0] & ~bits[1], bits[0] & ~bits[1], ~bits[0] & bits[1],
                        bits[0] & bits[1]};
        plane high[3] = {~bits[2] & ~bits[3], bits[2], bits[3]};
        UNROLL
        for (unsigned value = 1; value <= 9; value++)
            box_cells(b, box, value - 1)[i] = or_both(blank, low[value % 4], high[value / 4]);
        b->open[box][i] = blank;
    }
    /* Clearing the givens from their boxes now saves most of a pass. */
    for (unsigned digit = 0; digit < 9; digit++) {
        plane x[9], given = {0};
        UNROLL
        for (unsigned i = 0; i < 9; i++) {
            x[i] = box_cells(b, box, digit)[i];
            given |= x[i] & ~b->open[box][i];
        }
        UNROLL
        for (unsigned i = 0; i < 9; i++)
            x[i] &= ~(given & b->open[box][i]);
        store_digit(b, box, digit, x);
    }
}

static unsigned count_lanes(plane set) {
    unsigned count = 0;
    for (unsigned i = 0; i < LANES / 2; i++)
        count += __builtin_popcountll(((lanes_u64)set)[i]);
    return count;
}

static void infer_grids(void *memory, lane_step *step, uint8_t zero) {
    scratch *s = memory;
    board *b = &s->board;
    planes_read(s->text, step->from, CELLS);
    for (unsigned box = 0; box < 9; box++)
        read_box(s, box, zero);
    b->dead = (plane){0};
    do
        infer_pass(b);
    while (count_lanes(b->progress & ~b->dead) >= FEW_LANES);
    report(b, step);
}

static void write_grids(void *memory, uint8_t *const *to, uint8_t zero) {
    scratch *s = memory;
    for (unsigned byte = 0; byte < 16 * GRID_PIECES; byte++) {
        unsigned cell = piece_offset(byte / 16, CELLS) + byte % 16;
        plane is[10], *bits = byte_planes(s->text, byte);
        UNROLL
        for (unsigned value = 1; value <= 9; value++)
            is[value] = box_cells(&s->board, CELL_BOX(cell), value - 1)[CELL_PLACE(cell)];
        bits[0] = any_of(any_of(is[1], is[3], is[5]), is[7], is[9]);
        bits[1] = any_of(is[2], is[3], is[6]) | is[7];
        bits[2] = any_of(is[4], is[5], is[6]) | is[7];
        bits[3] = is[8] | is[9];
        UNROLL
        for (unsigned bit = 4; bit < 8; bit++)
            bits[bit] = lanes_splat(-(uint32_t)(zero >> bit & 1));
    }
    planes_write(s->text, to, CELLS);
}

static void write_nodes(void *memory, uint8_t *const *to) {
    board *b = &((scratch *)memory)->board;
    /* The planes that no cell owns may be left over from an earlier transposition. */
    for (unsigned word = 0; word < NODE_WORDS; word++) {
        UNROLL
        for (unsigned bit = 0; bit < 32; bit++)
            if (!((uint32_t)BAND_CELLS >> bit & 1))
                b->words[word].bits[bit] = (plane){0};
    }
    memset(branch_planes(b), 0, sizeof b->words->bits);
    planes_write(b->words, to, NODE_BYTES);
}

static void read_nodes(void *memory, const uint8_t *const *from) {
    planes_read(((scratch *)memory)->board.words, from, NODE_BYTES);
}

const wide_kernel BKT_KERNEL(bkt_sudoku9_wide) = {
    .lanes = PLANE_LANES,
    .scratch_bytes = sizeof(scratch),
    .step = step_nodes,
    .infer_grids = infer_grids,
    .write_grids = write_grids,
    .write_nodes = write_nodes,
    .read_nodes = read_nodes,
};
