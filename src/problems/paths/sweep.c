#include "problems/paths/sweep.h"

enum { BITS_A_PRIME = 30 };
#define ABOVE_PRIMES (UINT32_C(1) << 31)

static double power(double base, uint32_t exponent) {
    double result = 1;
    while (exponent-- > 0)
        result *= base;
    return result;
}

/* Leaves in the room the cells that some path of at most `most` moves may use. */
static bool find_room(bkt_run *run, const bkt_survey *survey, uint32_t most, bkt_room *room) {
    const bkt_paths *paths = survey->paths;
    uint32_t *from_start = bkt_run_alloc(run, paths->size, 2 * sizeof *from_start + 1);
    if (!from_start)
        return false;
    uint8_t *too_far = (uint8_t *)(from_start + 2 * (size_t)paths->size);
    bool found = bkt_paths_distances(run, paths, false, from_start, from_start + paths->size);
    for (size_t cell = 0, size = paths->size; found && cell < size; cell++) {
        too_far[cell] = from_start[cell] + survey->to_goal[cell] > most;
        found = !bkt_paths_interrupted(run, cell);
    }
    found = found && bkt_room_find(run, room, too_far, paths->start);
    bkt_run_free(from_start);
    return found;
}

/* The side of the largest square with no wall in it, or 0 after a failure or a stop. */
static uint32_t largest_square(bkt_run *run, const bkt_room *room) {
    enum { UP = 1 << BKT_MOVE_UP, LEFT = 1 << BKT_MOVE_LEFT };
    const bkt_paths *paths = room->paths;
    const uint8_t *links = room->links;
    uint32_t *sides = bkt_run_alloc(run, paths->columns, sizeof *sides), largest = 0;
    for (size_t row = 0, cell = 0; sides && row < paths->rows; row++) {
        for (uint32_t column = 0, corner = 0; column < paths->columns; column++, cell++) {
            if (bkt_paths_interrupted(run, cell)) {
                bkt_run_free(sides);
                return 0;
            }
            uint32_t above = sides[column], side = 0;
            if ((links[cell] & (UP | LEFT)) == (UP | LEFT) && links[cell - 1] & UP &&
                links[cell - paths->columns] & LEFT) {
                side = above < corner ? above : corner;
                side = sides[column - 1] < side ? sides[column - 1] : side;
            }
            corner = above;
            sides[column] = side + 1;
            largest = side + 1 > largest ? side + 1 : largest;
        }
    }
    bkt_run_free(sides);
    return largest;
}

static bool refuse_as_too_wide(bkt_run *run) {
    bkt_run_fail(run, BKT_MEMORY_LIMIT,
                 "the maze is too wide for its paths to be counted in any memory; try --shortest "
                 "or --limit");
    return false;
}

/* The frontier must cross the largest square, and hold all its slots at once. The rates of growth
 * are well below any that has been seen, but directions may rule out nearly all states. */
static bool sparse_may_fit(bkt_run *run, const bkt_paths *paths, const bkt_paths_sweep *sweep,
                           uint32_t square) {
    if (!sweep->schedule.decisions)
        return refuse_as_too_wide(run);
    if (sweep->rules.directed)
        return true;
    bool hamiltonian = sweep->rules.hamiltonian;
    double growth = paths->moves == BKT_MOVES_8 ? 4 : hamiltonian ? 2.4 : 2.8;
    double in_square = power(growth, square) / growth / growth;
    double in_slots = hamiltonian ? 0 : power(1.6, sweep->schedule.slots);
    return bkt_run_needs(run,
                         (in_square > in_slots ? in_square : in_slots) * BKT_SPARSE_STATE_BYTES);
}

/* The constants are measured nanoseconds; they need only be right to a factor of two or three. */
static void prefer_dense_if_faster(bkt_paths_sweep *sweep) {
    const bkt_strip *strip = &sweep->strip;
    uint32_t primes = strip->cycles / BITS_A_PRIME + 1;
    double cell =
        0.01 * power(BKT_STATES_A_SLOT, strip->width) + 4 * power(1.7, strip->width) + 100;
    sweep->nanoseconds = cell * strip->width * strip->height * primes;
    double sparse = 4 * sweep->schedule.cost * (1 + primes / 100.0);
    if (!sweep->schedule.decisions || sweep->nanoseconds < sparse)
        sweep->primes = primes;
}

static bool plan_in_room(bkt_run *run, const bkt_survey *survey, uint32_t most,
                         const bkt_room *room, bkt_paths_sweep *sweep) {
    const bkt_paths *paths = survey->paths;
    bkt_frontier_rules *rules = &sweep->rules;
    uint32_t slack = most - survey->shortest;
    rules->hamiltonian = survey->hamiltonian;
    sweep->none = survey->hamiltonian && room->usable_count + 1 < paths->open_cells;
    if (sweep->none)
        return true;
    rules->budgeted = most + !(paths->moves & ~BKT_MOVES_4) < room->usable_count;
    /* Directions multiply the states, but a detour is known early, while a length is not. */
    rules->directed = paths->moves != paths->reversed_moves ||
                      (rules->budgeted && slack <= room->usable_count / 8);
    rules->budget = rules->directed ? slack : most;

    uint32_t square = largest_square(run, room);
    if (square == 0)
        return false;
    if (square >= BKT_MAX_SLOTS)
        return refuse_as_too_wide(run);
    bkt_junctions graph;
    bool going = bkt_junctions_find(run, survey, room, &graph) &&
                 bkt_schedule_make(run, &graph, &sweep->schedule);
    bkt_junctions_clear(&graph);
    if (going && paths->moves == BKT_MOVES_4 && !rules->budgeted)
        going = bkt_strip_make(run, room, rules->hamiltonian, &sweep->strip);
    if (going && sweep->strip.cells)
        prefer_dense_if_faster(sweep);
    return going && (sweep->primes || sparse_may_fit(run, paths, sweep, square));
}

bool bkt_paths_sweep_plan(bkt_run *run, const bkt_survey *survey, uint32_t most,
                          bkt_paths_sweep *sweep) {
    *sweep = (bkt_paths_sweep){0};
    bkt_room *room = bkt_room_new(run, survey->paths);
    bool planned =
        room && find_room(run, survey, most, room) && plan_in_room(run, survey, most, room, sweep);
    bkt_room_free(room);
    return planned;
}

void bkt_paths_sweep_clear(bkt_paths_sweep *sweep) {
    bkt_schedule_clear(&sweep->schedule);
    bkt_strip_clear(&sweep->strip);
}

/* GMP's test is exact for numbers this small. */
static uint32_t prime_below(uint32_t bound) {
    mpz_t view;
    mp_limb_t candidate = (bound - 2) | 1;
    while (!mpz_probab_prime_p(mpz_roinit_n(view, &candidate, 1), 1))
        candidate -= 2;
    return (uint32_t)candidate;
}

/* Adds to `count` the multiple of `others` that gives it this residue modulo the prime. */
static void match_residue(mpz_t count, const mpz_t others, uint32_t residue, uint32_t prime) {
    mpz_t inverse, view;
    mpz_init(inverse);
    mpz_invert(inverse, others, mpz_roinit_n(view, &(mp_limb_t){prime}, 1));
    uint64_t missing = (uint64_t)residue + prime - mpz_fdiv_ui(count, prime);
    mpz_addmul_ui(count, others, missing * mpz_get_ui(inverse) % prime);
    mpz_clear(inverse);
}

bool bkt_paths_sweep_count(bkt_run *run, const bkt_paths_sweep *sweep, mpz_t count) {
    mpz_set_ui(count, 0);
    if (!sweep->primes)
        return sweep->none || bkt_paths_sparse_count(run, &sweep->schedule, sweep->rules, count);
    bkt_dense *dense = bkt_paths_dense_new(run, &sweep->strip);
    mpz_t product;
    mpz_init_set_ui(product, 1);
    uint32_t pass = 0, prime = ABOVE_PRIMES, residue = 0;
    for (; dense && pass < sweep->primes; pass++) {
        prime = prime_below(prime);
        if (!bkt_paths_dense_count(run, dense, prime, pass, sweep->primes, &residue))
            break;
        match_residue(count, product, residue, prime);
        mpz_mul_ui(product, product, prime);
    }
    mpz_clear(product);
    bkt_paths_dense_free(dense);
    return pass == sweep->primes;
}

void bkt_paths_sweep_modulus(const bkt_paths_sweep *sweep, mpz_t modulus) {
    mpz_set_ui(modulus, 1);
    for (uint32_t i = 0, prime = ABOVE_PRIMES; i < sweep->primes; i++)
        mpz_mul_ui(modulus, modulus, prime = prime_below(prime));
}

bool bkt_paths_sweep_count_modulo(bkt_run *run, const bkt_paths_sweep *sweep, uint32_t index,
                                  mpz_t count) {
    uint32_t prime = ABOVE_PRIMES, residue = 0;
    for (uint32_t i = 0; i <= index; i++)
        prime = prime_below(prime);
    bkt_dense *dense = bkt_paths_dense_new(run, &sweep->strip);
    bool counted = dense && bkt_paths_dense_count(run, dense, prime, 0, 1, &residue);
    bkt_paths_dense_free(dense);
    mpz_t others;
    mpz_init(others);
    bkt_paths_sweep_modulus(sweep, others);
    mpz_divexact_ui(others, others, prime);
    mpz_set_ui(count, 0);
    match_residue(count, others, residue, prime);
    mpz_clear(others);
    return counted;
}
