#include "problems/sudoku/latin_graph.h"
#include "support/check.h"

enum { ORDER = BKT_LATIN_COUNTED_ORDER };

/* The number of perfect matchings, by the sets of columns that the first rows take. */
static uint64_t permanent(bkt_latin_graph graph) {
    uint64_t ways[1 << ORDER] = {1};
    for (unsigned used = 0; used + 1 < 1U << ORDER; used++) {
        unsigned row = bkt_latin_row(graph, ORDER, (unsigned)__builtin_popcount(used));
        for (unsigned rest = row & ~used; rest; rest &= rest - 1)
            ways[used | (rest & -rest)] += ways[used];
    }
    return ways[(1 << ORDER) - 1];
}

/* Removes random matchings from the full graph. */
static bkt_latin_graph random_graph(bkt_random *random, unsigned degree) {
    bkt_latin_graph graph = bkt_latin_full_graph(ORDER);
    for (unsigned left = ORDER; left > degree;) {
        uint32_t columns[ORDER];
        for (unsigned row = 0; row < ORDER; row++)
            columns[row] = row;
        bkt_random_shuffle(random, columns, ORDER);
        bkt_latin_graph matching = 0;
        for (unsigned row = 0; row < ORDER; row++)
            matching |= (bkt_latin_graph)1 << (row * ORDER + columns[row]);
        if ((graph & matching) == matching) {
            graph ^= matching;
            left--;
        }
    }
    return graph;
}

/* The count of the largest order is too slow for a test, so its names are checked instead. */
static void names_keep_the_shape(void **state) {
    (void)state;
    for (size_t i = 0; i < test_cases(100); i++) {
        bkt_random random = bkt_random_stream(1, i);
        bkt_latin_graph graph = random_graph(&random, 4 + i % 6);
        bkt_latin_graph name = bkt_latin_name(BKT_ISA_PLAIN, graph, ORDER);
        assert_int_equal(permanent(name), permanent(graph));
        for (bkt_isa isa = 0; isa <= BKT_ISA_AVX512; isa++)
            assert_true(!bkt_isa_supported(isa) || bkt_latin_name(isa, graph, ORDER) == name);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(names_keep_the_shape)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
