/* Lists the placements in a quadrant, and pairs those of two quadrants into halves. */
#include "problems/queens/join_lanes.h"

/* Asking whether to stop is worth its cost only after this much work. */
enum { POLL_WORK = 4096 };

/* The placements with one more column. Those of a set of rows come from the sets with one row
 * fewer, so they need no sorting. */
static bool add_column(bkt_run *run, join_state *state, const join_quadrant *from, uint32_t column,
                       uint32_t queens, join_quadrant *to) {
    const uint16_t *sets = state->sets + state->first_set[queens];
    size_t set_count = (size_t)state->first_set[queens + 1] - state->first_set[queens];
    const uint32_t *firsts = from->list.words[0], *seconds = from->list.words[1];
    join_list out = to->list;
    out.count = 0;
    for (size_t rank = 0; rank < set_count; rank++) {
        to->starts[rank] = (uint32_t)out.count;
        for (uint32_t rest = sets[rank]; rest; rest &= rest - 1) {
            uint32_t row = (uint32_t)__builtin_ctz(rest);
            const uint32_t *range = from->starts + state->ranks[sets[rank] ^ 1U << row];
            size_t begin = range[0], end = range[1];
            if (out.count + end - begin >= out.capacity) {
                to->list = out;
                if (!bkt_queens_grow_list(run, &to->list, out.count + end - begin))
                    return false;
                out = to->list;
            }
            uint32_t first = 1U << (state->half - 1 - column + row), second = 1U << (column + row);
            for (size_t at = begin; at < end; at += LANES) {
                lanes_u32 a = lanes_load(firsts + at), b = lanes_load(seconds + at);
                unsigned safe = lanes_bits(lanes_zero((a & first) | (b & second)));
                append_lanes(&out, safe & first_lanes(end - at), a | first, b | second);
            }
        }
    }
    to->starts[set_count] = (uint32_t)out.count;
    to->list = out;
    state->work += out.count + 4 * set_count * queens;
    return !bkt_run_stopped(run);
}

bool BKT_KERNEL(bkt_queens_fill_quadrant)(bkt_run *run, join_state *state, uint32_t columns,
                                          join_quadrant *quadrant) {
    join_quadrant *from = columns ? &state->growing[0] : quadrant;
    if (!join_reserve(run, &from->list, 1))
        return false;
    from->list.words[0][0] = from->list.words[1][0] = from->starts[0] = 0;
    from->list.count = from->starts[1] = 1;
    for (uint32_t queens = 1; columns; queens++) {
        uint32_t column = (uint32_t)__builtin_ctz(columns);
        columns &= columns - 1;
        join_quadrant *to = columns ? &state->growing[queens & 1] : quadrant;
        if (!add_column(run, state, from, column, queens, to))
            return false;
        from = to;
    }
    return true;
}

/* The placements of one set of rows, as a list that owns nothing. */
LANES_INLINE join_list group_of(const join_state *state, const join_quadrant *quadrant,
                                uint32_t rows) {
    const uint32_t *range = quadrant->starts + state->ranks[rows];
    const join_list *list = &quadrant->list;
    return (join_list){.words = {list->words[0] + range[0], list->words[1] + range[0]},
                       .count = range[1] - range[0]};
}

/* Adds the halves whose left quadrant has these rows. A left quadrant's words are a half's, once
 * the second is shifted; a right quadrant's are the same, exchanged. So either can be in lanes. */
LANES_INLINE bool pair_groups(bkt_run *run, join_state *state, const join_request *request,
                              uint32_t left_rows, uint32_t tied, join_list *halves) {
    join_list groups[2] = {group_of(state, request->left, left_rows),
                           group_of(state, request->right, request->rows ^ left_rows)};
    size_t most = groups[0].count * groups[1].count;
    if (!most)
        return true;
    if (!join_reserve(run, halves, halves->count + most))
        return false;
    bool own = groups[1].count > groups[0].count, other = !own;
    join_list longer = groups[own], shorter = groups[other];
    join_list out = {.words = {halves->words[own], halves->words[other]}, .count = halves->count};
    uint32_t shift = state->size - state->half, on_board = (1U << (state->size - 1)) - 1;
    uint32_t avoid_a = request->avoid[own], avoid_b = request->avoid[other];
    uint32_t add[2] = {request->add[0] | tied, request->add[1]};

    for (size_t at = 0; at < longer.count; at += LANES) {
        lanes_u32 a = lanes_load(longer.words[0] + at);
        lanes_u32 b = lanes_load(longer.words[1] + at) << shift & on_board;
        unsigned live =
            lanes_bits(lanes_zero((a & avoid_a) | (b & avoid_b))) & first_lanes(longer.count - at);
        lanes_u32 held_a = a | avoid_a, held_b = b | avoid_b;
        a |= add[own];
        b |= add[other];
        for (size_t i = 0; i < shorter.count; i++) {
            lanes_u32 other_a = lanes_splat(shorter.words[1][i]) << shift & on_board;
            lanes_u32 other_b = lanes_splat(shorter.words[0][i]);
            unsigned safe = lanes_bits(lanes_zero((held_a & other_a) | (held_b & other_b)));
            append_lanes(&out, safe & live, a | other_a, b | other_b);
        }
    }
    halves->count = out.count;
    state->work += most / 8 + 10;
    return most < POLL_WORK || !bkt_run_stopped(run);
}

bool BKT_KERNEL(bkt_queens_list_halves)(bkt_run *run, join_state *state,
                                        const join_request *request, join_list *halves) {
    int queens = __builtin_popcount(request->left->columns);
    uint32_t rows = request->rows, bound = request->bound;
    for (int side = 0; side < 2 && bound <= rows; side++) {
        uint32_t set = side ? rows ^ bound : bound;
        if (__builtin_popcount(set) == queens &&
            !pair_groups(run, state, request, set, JOIN_TIED, halves))
            return false;
    }
    for (size_t i = state->first_set[queens]; i < state->first_set[queens + 1]; i++) {
        uint32_t set = state->sets[i];
        if (!(set & ~rows) && (set < bound || (rows ^ set) < bound) &&
            !pair_groups(run, state, request, set, 0, halves))
            return false;
    }
    return true;
}
