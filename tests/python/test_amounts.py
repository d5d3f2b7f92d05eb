"""Sums of ints, Decimals, strings, floats and pandas columns."""

import itertools
from decimal import Decimal
from fractions import Fraction

import backtrack
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

FORMS = [
    lambda cents: Decimal(cents).scaleb(-2),
    lambda cents: str(Decimal(cents).scaleb(-2)),
    lambda cents: cents / 100,
    lambda cents: np.float32(cents / 100),
    lambda cents: cents,
]


def matches(cents, target):
    places = range(len(cents))
    rows = (row for size in places for row in itertools.combinations(places, size + 1))
    return [row for row in rows if sum(cents[i] for i in row) == target]


@settings(deadline=None, derandomize=True)
@given(st.lists(st.integers(-9, 20), max_size=8), st.integers(-5, 30), st.sampled_from(FORMS))
def test_every_form_gives_the_matches_of_brute_force(cents, target, form):
    amounts, expected = [form(c) for c in cents], matches(cents, target)
    column = pd.Series(amounts, index=[f"r{i}" for i in range(len(cents))])
    by_label = backtrack.sums(column, form(target))
    assert sorted(by_label) == sorted(tuple(f"r{i}" for i in row) for row in expected)
    assert by_label.count() == by_label.explain().total == len(expected)
    found = [sorted(row) for row in backtrack.sums(amounts, form(target))]
    distinct = {tuple(sorted(amounts[i] for i in row)) for row in expected}
    assert sorted(map(tuple, found)) == sorted(distinct)
    assert [len(row) for row in found] == sorted(map(len, found))


def test_a_float_is_the_decimal_that_it_prints_as():
    assert list(backtrack.sums([0.1, 0.2, 0.7], 0.3)) == [(0.1, 0.2)]
    assert list(backtrack.sums([1e-07, 2e-07], "0.0000003")) == [(1e-07, 2e-07)]
    assert backtrack.sums([1e17, Decimal("1E+17")], 2 * 10**17).count() == 1
    assert backtrack.sums([1234567890123.45], "1234567890123.45").count() == 1


def test_noisy_floats_need_decimals():
    noisy = 0.1 + 0.2
    for amounts, target in ([noisy], 1), ([1], noisy):
        with pytest.raises(ValueError, match="decimals="):
            backtrack.sums(amounts, target)
    assert list(backtrack.sums([noisy, 0.125], "0.43", decimals=2)) == [(noisy, 0.125)]
    assert backtrack.sums(["0.30"], noisy, decimals=2).count() == 1
    assert backtrack.sums(["0.30"], "0.29", tolerance=0.005, decimals=2).count() == 0


@pytest.mark.parametrize("dtype", ["float64", "float32", "Int64", "object"])
def test_missing_amounts_need_decimals(dtype):
    column = pd.Series([1, None, 2], index=list("abc"), dtype=dtype)
    with pytest.raises(ValueError, match=r"row 'b'.*decimals="):
        backtrack.sums(column, 3)
    with pytest.warns(UserWarning, match="left out 1"):
        found = backtrack.sums(column, at_least=2, decimals=0)
    assert list(found) == [("c",), ("a", "c")]
    assert found.array().tolist() == [[2, -1], [0, 2]]


def test_conditions_and_roles():
    rows = {"a": 1, "b": 2, "c": 2, "d": 9}
    assert list(backtrack.sums(rows, closest=7)) == [("d",), ("a", "b", "c")]
    assert list(backtrack.sums(rows, 3, exclude=["b"])) == [("a", "c")]
    assert backtrack.sums(rows, less_than=4, include=["b"]).count() == 2
    assert backtrack.sums(rows, at_most=2, k=(0, None)).count() == 4
    assert backtrack.sums([1, 2, 5], 10, repeat=True).count() == 10
    assert backtrack.sums([1, 2, 2], 3, positions=True).count() == 2
    assert backtrack.sums(rows, 3).explain() == (2, {2: 2}, ("a",), ("d",))
    assert "invoice 7" in backtrack.sums({"invoice 7": 3}, 3).trace().text


@pytest.mark.parametrize(
    ("amounts", "error", "message"),
    [
        (["12 apples"], ValueError, "12 apples"),
        (["1\0" + "5"], ValueError, "NUL"),
        ([float("inf")], ValueError, "out of range"),
        ([Decimal("1E+999999")], ValueError, "out of range"),
        ([10**5000], ValueError, "out of range"),
        ([Fraction(1, 3)], TypeError, "Fraction"),
        ("123", TypeError, "list"),
        (pd.DataFrame({"amount": [1]}), TypeError, "one column"),
        (pd.Series([1, 2], index=[7, 7]), ValueError, "7 twice"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_amounts(amounts, error, message):
    with pytest.raises(error, match=message):
        backtrack.sums(amounts, 1)
