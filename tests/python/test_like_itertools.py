"""Subsets, combinations and permutations, against itertools."""

import collections
import gc
import itertools
import math
import weakref

import backtrack
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

pools = st.lists(st.sampled_from("abcde"), max_size=6)
sizes = st.integers(0, 7)
patient = settings(deadline=None, derandomize=True)


def distinct(rows, pool, ordered):
    rank = list(dict.fromkeys(pool)).index
    rows = {row if ordered else tuple(sorted(row, key=rank)) for row in rows}
    return sorted(rows, key=lambda row: [rank(item) for item in row])


def assert_gives(search, pool, expected):
    assert list(search) == expected
    assert [tuple(list(row)) for row in search] == expected
    assert search.count() == len(expected)
    assert search.first() == (expected[0] if expected else None)
    for array in search.array(), search.array(time_limit=60):
        assert [tuple(pool[i] for i in row if i >= 0) for row in array.tolist()] == expected


@patient
@given(pools, sizes)
def test_positions_are_exactly_itertools(pool, k):
    for ours, theirs, repeat in [
        (backtrack.combinations, itertools.combinations(pool, k), False),
        (backtrack.permutations, itertools.permutations(pool, k), False),
        (backtrack.combinations, itertools.combinations_with_replacement(pool, k), True),
    ]:
        assert_gives(ours(pool, k, positions=True, repeat=repeat), pool, list(theirs))
    product = list(itertools.product(pool, repeat=k % 4))
    assert_gives(backtrack.permutations(pool, k % 4, positions=True, repeat=True), pool, product)


@patient
@given(pools, sizes)
def test_equal_items_give_each_result_once(pool, k):
    chosen = distinct(itertools.combinations(pool, k), pool, False)
    assert_gives(backtrack.combinations(pool, k), pool, chosen)
    orders = distinct(itertools.permutations(pool), pool, True)
    assert_gives(backtrack.permutations(iter(pool)), pool, orders)
    every = [row for size in range(7) for row in itertools.combinations(pool, size)]
    assert_gives(backtrack.subsets(pool), pool, distinct(every, pool, False))
    small = [row for row in distinct(every, pool, False) if len(row) <= k]
    assert_gives(backtrack.subsets(pool, range(k + 1)), pool, small)
    assert_gives(backtrack.subsets(pool, (0, k)), pool, small)


@patient
@given(st.lists(st.integers(0, 5), max_size=6), st.integers(0, 12))
def test_prune_cuts_off_all_that_starts_with_a_prefix(pool, most):
    for make in backtrack.subsets, backtrack.permutations:
        kept = [row for row in make(pool) if sum(row) <= most]
        assert_gives(make(pool, prune=lambda prefix: sum(prefix) > most), pool, kept)


@patient
@given(pools, st.integers(0, 50), st.integers(1, 50))
def test_skip_rank_limit_and_sample(pool, skip, limit):
    rows = list(backtrack.permutations(pool))
    assert_gives(backtrack.permutations(pool, skip=skip, limit=limit), pool, rows[skip:][:limit])
    assert_gives(backtrack.permutations(pool, limit=limit), pool, rows[:limit])
    assert backtrack.permutations(pool).rank(rows[skip % len(rows)]) == skip % len(rows)
    drawn = list(backtrack.permutations(pool, sample=limit, seed=skip))
    assert len(set(drawn) & set(rows)) == len(drawn) == min(limit, len(rows))


def test_solutions_hold_the_callers_own_objects():
    lists = [[1], [2], [1]]
    assert list(backtrack.combinations(lists, 2)) == [([1], [1]), ([1], [2])]
    assert backtrack.combinations(lists, 3).first()[2] is lists[1]
    arrays = [np.zeros(2), np.ones(2)]
    assert backtrack.permutations(arrays, positions=True).count() == 2
    with pytest.raises(ValueError, match="positions=True"):
        backtrack.permutations(arrays)


@pytest.mark.parametrize("held", [0, 1, 2, 3])
@pytest.mark.parametrize(("n", "k"), [(16, 8), (22, 19), (300, 2), (70000, 1)])
def test_a_tuple_that_is_held_never_changes(n, k, held):
    theirs = itertools.combinations(range(n), k)
    window = collections.deque(maxlen=held)
    for row in backtrack.combinations(range(n), k):
        expected = next(theirs)
        assert row == expected
        assert hash(row) == hash(expected)
        assert all(ours == copy for ours, copy in window)
        window.append((row, tuple(list(row))))
        del row
    assert next(theirs, None) is None


def test_a_reused_tuple_is_still_collected():
    class Node:
        pass

    node = Node()
    rows = iter(backtrack.combinations([1, node], 1))
    next(rows)
    gc.collect()
    node.row, alive = next(rows), weakref.ref(node)
    del node, rows
    gc.collect()
    assert alive() is None


@pytest.mark.parametrize("options", [{}, {"time_limit": 60, "threads": 3}])
@pytest.mark.parametrize("size", [None, 1000, 10**9])
def test_batches_are_new_arrays_of_at_most_a_size(size, options):
    batches = list(backtrack.combinations(range(20), 9).batches(size, **options))
    assert all(0 < len(batch) <= (size or 10**9) for batch in batches)
    assert batches[0].dtype == np.uint8
    assert np.array_equal(np.concatenate(batches), list(itertools.combinations(range(20), 9)))


def test_long_ragged_rows_keep_batches_small():
    batches = list(backtrack.subsets(range(5000), limit=3000).batches())
    assert sum(map(len, batches)) == 3000
    assert batches[-1][-1].tolist() == list(range(2999))
    assert max(batch.nbytes for batch in batches) <= 1 << 23


def test_counts_and_skips_of_any_length():
    everything = math.factorial(3000)
    assert backtrack.permutations(range(3000)).count() == everything
    last = backtrack.permutations(range(3000), skip=everything - 1)
    assert list(last) == [tuple(reversed(range(3000)))]
    with pytest.raises(MemoryError):
        backtrack.permutations(range(30)).array()
