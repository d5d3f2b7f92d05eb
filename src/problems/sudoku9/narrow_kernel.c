/* The narrow kernel: one node in registers. Each quad of a vector holds the three words of a digit
 * and a spare lane, so a node takes three vectors on AVX-512, five on AVX2 and nine elsewhere. */
#include "lanes/logic.h"
#include "lanes/quads.h"
#include "problems/sudoku9/kernel.h"

enum {
    VECTORS = (9 + LANES_QUADS - 1) / LANES_QUADS,
    GUARDS = (BOX_CELLS + 1) * EACH_BOX,
    FIRST_COLUMN = 0111 * EACH_BOX,
    FIRST_ROW = 07 * EACH_BOX,
};

typedef struct {
    lanes_u32 x[VECTORS]; /* lanes that stand for no word are 0 */
} state;

/* The cells with at least one digit, with two, and those that some digit has taken; in every quad.
 */
typedef struct {
    lanes_u32 one, two, taken;
} summary;

typedef enum { DEAD, SOLVED, STUCK } outcome;

LANES_INLINE lanes_u32 digit_of_lane(unsigned vector) {
    return lanes_index() / 4 + vector * LANES_QUADS;
}

/* All ones in the lanes that stand for a word. */
LANES_INLINE lanes_u32 used_lanes(unsigned vector) {
    return (lanes_u32)((lanes_index() % 4 < 3) & (digit_of_lane(vector) < 9));
}

/* Vector by vector, since a compiler keeps a structure that is copied whole in memory. */
LANES_INLINE void copy_state(state *to, const state *from) {
    UNROLL
    for (unsigned v = 0; v < VECTORS; v++)
        to->x[v] = from->x[v];
}

LANES_INLINE void load_state(state *s, const node *n) {
    UNROLL
    for (unsigned v = 0; v < VECTORS; v++) {
        const uint8_t *words[LANES_QUADS];
        UNROLL
        for (unsigned q = 0; q < LANES_QUADS; q++)
            words[q] = (const uint8_t *)&n->words[3 * ((v * LANES_QUADS + q) % 9)];
        s->x[v] = lanes_load_quads(words, 1, 0) & used_lanes(v);
    }
}

/* Each digit's spare lane is overwritten by the next digit, and the last one clears the branch. */
LANES_INLINE void store_state(node *n, const state *s) {
    state copy;
    copy_state(&copy, s);
    UNROLL
    for (unsigned digit = 0; digit < 9; digit++)
        memcpy((uint8_t *)n + 12 * digit, (const uint8_t *)&copy + 16 * digit, 16);
}

/* All the cells of those boxes that have any of `cells`. */
LANES_INLINE lanes_u32 whole_boxes(lanes_u32 cells) {
    lanes_u32 guards = (cells + BAND_CELLS) & GUARDS;
    return guards - (guards >> 9);
}

/* Both rules below say that a box may put a digit on a line only if the two boxes beside it can
 * share the other two lines. A line is known by its first cell. */
LANES_INLINE lanes_u32 next_row(lanes_u32 rows) {
    return lanes_logic(lanes_splat(EACH_BOX << 6), rows << 6, rows >> 3,
                       (LANES_A & LANES_B) | (~LANES_A & LANES_C));
}

LANES_INLINE lanes_u32 allowed_rows(lanes_u32 x) {
    lanes_u32 rows = (x | x >> 1 | x >> 2) & FIRST_COLUMN;
    lanes_u32 one = rows >> BOX_BITS | rows << 2 * BOX_BITS;
    lanes_u32 other = rows >> 2 * BOX_BITS | rows << BOX_BITS;
    rows = next_row((one & next_row(other)) | (other & next_row(one))) & FIRST_COLUMN;
    return (rows << 3) - rows;
}

LANES_INLINE lanes_u32 allowed_columns(lanes_u32 x) {
    lanes_u32 columns = (x | x >> 3 | x >> 6) & FIRST_ROW;
    columns |= columns << 3; /* twice over, so that a shift turns them */
    lanes_u32 one = lanes_rotate_three(columns), other = lanes_rotate_three(one);
    columns = ((one >> 1 & other >> 2) | (one >> 2 & other >> 1)) & FIRST_ROW;
    return columns | columns << 3 | columns << 6;
}

LANES_INLINE summary join(summary a, summary b) {
    return (summary){a.one | b.one, a.two | b.two | (a.one & b.one), a.taken | b.taken};
}

LANES_INLINE summary join_quads(summary s) {
    UNROLL
    for (unsigned distance = 1; distance < LANES_QUADS; distance *= 2)
        s = join(s, (summary){lanes_swap_quads(s.one, distance), lanes_swap_quads(s.two, distance),
                              lanes_swap_quads(s.taken, distance)});
    return s;
}

LANES_INLINE summary summarise(const state *s) {
    summary all = {0};
    UNROLL
    for (unsigned v = 0; v < VECTORS; v++)
        all = join(all, (summary){.one = s->x[v]});
    return join_quads(all);
}

/* Infers until a pass changes nothing. `open` gets the cells that have several digits. */
LANES_INLINE outcome infer(state *s, lanes_u32 *open) {
    summary all = summarise(s);
    lanes_u32 unplaced[VECTORS] = {0};
    for (;;) {
        summary next = {0};
        lanes_u32 changed = {0}, missing = {0}, clashes = {0};
        UNROLL
        for (unsigned v = 0; v < VECTORS; v++) {
            /* Taken cells lose their other digits; a cell's only digit leaves the rest of the box.
             */
            lanes_u32 alone = whole_boxes(s->x[v] & ~all.two);
            lanes_u32 x = s->x[v] & ~(all.taken & unplaced[v]) & ~(all.two & alone);
            x &= allowed_rows(x) & allowed_columns(x);
            lanes_u32 lowered = x + BAND_CELLS; /* each box less one, under a guard if not empty */
            missing |= ~lowered & used_lanes(v);
            unplaced[v] = whole_boxes(x & lowered);
            clashes |= alone & unplaced[v];
            changed |= x ^ s->x[v];
            s->x[v] = x;
            next = join(next, (summary){.one = x, .taken = x & ~unplaced[v]});
        }
        next = join_quads(next);
        /* A cell that is still shared a pass after it was taken is needed by two digits. */
        if (lanes_any((missing & GUARDS) | clashes | (next.two & all.taken) |
                      (~next.one & used_lanes(0) & BAND_CELLS)))
            return DEAD;
        if (!lanes_any(all.two))
            return SOLVED;
        if (!lanes_any(changed | (next.two & next.taken))) {
            *open = next.two;
            return STUCK;
        }
        all = next;
    }
}

/* A cell is 32 * band + bit here. */
#define BIT_BOX(bit) (BOX_CELLS << (bit) / BOX_BITS * BOX_BITS)
#define BIT_ROW(bit) (FIRST_ROW << (bit) % BOX_BITS / 3 * 3)
#define BIT_COLUMN(bit) (0111 << ((bit) / BOX_BITS * BOX_BITS + (bit) % BOX_BITS % 3))
#define SEEN(band, bit, other)                                                                     \
    (uint64_t)((band) == (other) ? (BIT_BOX(bit) ^ BIT_ROW(bit)) & ~BIT_COLUMN(bit)                \
                                 : BIT_COLUMN(bit))
#define SIGHT(band, bit)                                                                           \
    [32 * (band) + (bit)] = {SEEN(band, bit, 0) | SEEN(band, bit, 1) << 32, SEEN(band, bit, 2)}
#define SIGHT_3(band, bit) SIGHT(band, bit), SIGHT(band, (bit) + 1), SIGHT(band, (bit) + 2)
#define SIGHT_9(band, bit) SIGHT_3(band, bit), SIGHT_3(band, (bit) + 3), SIGHT_3(band, (bit) + 6)
#define SIGHT_27(band) SIGHT_9(band, 0), SIGHT_9(band, 10), SIGHT_9(band, 20)

/* The cells that share exactly one of a cell's row, column and box. */
static const uint64_t sight[96][2] = {SIGHT_27(0), SIGHT_27(1), SIGHT_27(2)};

LANES_INLINE lanes_u32 three_or_more(const state *s) {
    lanes_u32 one = {0}, two = {0}, three = {0};
    UNROLL
    for (unsigned v = 0; v < VECTORS; v++) {
        three |= two & s->x[v];
        two |= one & s->x[v];
        one |= s->x[v];
    }
    UNROLL
    for (unsigned distance = 1; distance < LANES_QUADS; distance *= 2) {
        lanes_u32 far_one = lanes_swap_quads(one, distance);
        lanes_u32 far_two = lanes_swap_quads(two, distance);
        three |= lanes_swap_quads(three, distance) | (two & far_one) | (one & far_two);
        two |= far_two | (one & far_one);
        one |= far_one;
    }
    return three;
}

LANES_INLINE unsigned crowded_cell(const state *s, lanes_u32 open) {
    lanes_u32 pairs = open & ~three_or_more(s);
    if (!lanes_any(pairs))
        pairs = open;
    uint64_t open_low = open[0] | (uint64_t)open[1] << 32, open_high = open[2];
    uint64_t halves[2] = {pairs[0] | (uint64_t)pairs[1] << 32, pairs[2]};
    unsigned best = 0;
    UNROLL
    for (unsigned half = 0; half < 2; half++)
        for (uint64_t cells = halves[half]; cells; cells &= cells - 1) {
            unsigned cell = 64 * half + __builtin_ctzll(cells);
            unsigned score = __builtin_popcountll(open_low & sight[cell][0]) +
                             __builtin_popcountll(open_high & sight[cell][1]);
            unsigned key = score << 8 | cell;
            best = key > best ? key : best;
        }
    return best & 255;
}

LANES_INLINE unsigned first_cell(lanes_u32 open) {
    unsigned band = open[0] ? 0 : open[1] ? 1 : 2;
    uint32_t cells = open[0] ? open[0] : open[1] ? open[1] : open[2];
    uint32_t top = cells & FIRST_ROW, middle = cells & FIRST_ROW << 3;
    return 32 * band + __builtin_ctz(top ? top : middle ? middle : cells);
}

LANES_INLINE unsigned choose_cell(const state *s, lanes_u32 open, branch_rule rule) {
    return rule == BRANCH_FIRST ? first_cell(open) : crowded_cell(s, open);
}

/* Leaves the left child in `s`. */
LANES_INLINE void branch(state *s, unsigned cell, state *right) {
    lanes_u32 here = (lanes_u32)(lanes_index() % 4 == cell / 32) & 1U << cell % 32;
    uint64_t holders = 0;
    UNROLL
    for (unsigned v = 0; v < VECTORS; v++)
        holders |= (uint64_t)lanes_bits(lanes_overlap(s->x[v], here)) << v * LANES;
    unsigned lowest = __builtin_ctzll(holders);
    UNROLL
    for (unsigned v = 0; v < VECTORS; v++) {
        lanes_u32 own = (lanes_u32)(lanes_index() + v * LANES == lowest);
        right->x[v] = s->x[v] & ~(here & own);
        s->x[v] &= ~(here & ~own);
    }
}

static unsigned search(const node *root, branch_rule rule, unsigned limit, unsigned budget,
                       node *solution) {
    state stack[MAX_DEPTH], s;
    load_state(&s, root);
    unsigned depth = 0, found = 0;
    for (; budget > 0; budget--) {
        lanes_u32 open;
        outcome result = infer(&s, &open);
        if (result == STUCK) {
            branch(&s, choose_cell(&s, open, rule), &stack[depth++]);
            continue;
        }
        if (result == SOLVED && found++ == 0)
            store_state(solution, &s);
        if (found == limit || depth == 0)
            return found;
        copy_state(&s, &stack[--depth]);
    }
    return GAVE_UP;
}

static outcome step_node(const node *from, node *to, branch_rule rule) {
    state s, right;
    load_state(&s, from);
    if (from->branch) {
        unsigned box = __builtin_ctz(from->branch >> BRANCH_BOX_SHIFT);
        unsigned place = __builtin_ctz(from->branch >> BRANCH_PLACE_SHIFT);
        branch(&s, box / 3 * 32 + box % 3 * BOX_BITS + place, &right);
        if (from->branch & BRANCH_RIGHT)
            copy_state(&s, &right);
    }
    lanes_u32 open;
    outcome result = infer(&s, &open);
    store_state(to, &s);
    if (result == STUCK) {
        unsigned cell = choose_cell(&s, open, rule), bit = cell % 32;
        to->branch = 1U << (BRANCH_BOX_SHIFT + cell / 32 * 3 + bit / BOX_BITS) |
                     1U << (BRANCH_PLACE_SHIFT + bit % BOX_BITS);
    }
    return result;
}

static void step_nodes(lane_step *step, const lane_set *busy) {
    for (unsigned word = 0; word < LANE_WORDS; word++) {
        uint64_t stuck = 0, solved = 0;
        for (uint64_t lanes = busy->words[word]; lanes; lanes &= lanes - 1) {
            unsigned bit = __builtin_ctzll(lanes), lane = 64 * word + bit;
            outcome result =
                step_node((const node *)step->from[lane], (node *)step->to[lane], step->rule);
            stuck |= (uint64_t)(result == STUCK) << bit;
            solved |= (uint64_t)(result == SOLVED) << bit;
        }
        step->branched.words[word] = stuck;
        step->ended.words[word] = ~stuck;
        step->solved.words[word] = solved;
    }
}

static bool infer_node(node *n) {
    outcome result = step_node(n, n, BRANCH_FIRST);
    n->branch = 0;
    return result != DEAD;
}

LANES_INLINE state open_cells(const node *n) {
    state s;
    load_state(&s, n);
    lanes_u32 open = summarise(&s).two;
    UNROLL
    for (unsigned v = 0; v < VECTORS; v++)
        s.x[v] &= open;
    return s;
}

static uint32_t hash_open_cells(const node *n) {
    state s = open_cells(n);
    lanes_u32 sum = {0};
    UNROLL
    for (unsigned v = 0; v < VECTORS; v++) {
        lanes_u32 word = lanes_index() + v * LANES + 1;
        sum += s.x[v] * (word * word * word * 0x9E3779B9 | 1);
    }
    UNROLL
    for (unsigned distance = 1; distance < LANES_QUADS; distance *= 2)
        sum += lanes_swap_quads(sum, distance);
    return bkt_mix((sum[0] | (uint64_t)sum[1] << 32) + sum[2]);
}

static bool same_open_cells(const node *a, const node *b) {
    state one = open_cells(a), other = open_cells(b);
    lanes_u32 different = {0};
    UNROLL
    for (unsigned v = 0; v < VECTORS; v++)
        different |= one.x[v] ^ other.x[v];
    return !lanes_any(different);
}

const narrow_kernel BKT_KERNEL(bkt_sudoku9_narrow) = {
    .step = step_nodes,
    .infer = infer_node,
    .search = search,
    .hash_open_cells = hash_open_cells,
    .same_open_cells = same_open_cells,
};
