"""Selections of amounts by their sum."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

from backtrack import _core
from backtrack._amounts import Amount, is_missing, spell
from backtrack._inputs import Sizes, bounds, in_fixed_order
from backtrack._options import Limits, Options, limits_among, only_limits
from backtrack._search import Search

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

INCLUDED, EXCLUDED = 1, 2
MOST_DECIMALS = 18


class Explanation(NamedTuple):
    """How many matches there are of each size, and what is in all of them or in none."""

    total: int
    sizes: dict[int, int]
    always: tuple[Any, ...]
    never: tuple[Any, ...]


class Sums(Search[tuple[Any, ...]]):
    """A search whose solutions are tuples of amounts or of labels, fewest first."""

    __slots__ = ("_kept", "_labelled")
    _table: tuple[Any, ...]
    _kept: list[int] | None  # the caller's indices of the amounts, if some were left out
    _labelled: Callable[[], _core.Problem] | None

    def _named_problem(self) -> _core.Problem:
        return self._labelled() if self._labelled else self._problem

    def batches(
        self, size: int | None = None, **options: Unpack[Options]
    ) -> Iterator[NDArray[np.integer[Any]]]:
        """The matches as NumPy arrays of the amounts' positions, with short rows padded by -1."""
        import numpy as np

        batches = super().batches(size, **options)
        if self._kept is None:
            return batches
        positions = np.array([*self._kept, -1], np.int32)
        return (positions[batch] for batch in batches)

    def explain(self, **limits: Unpack[Limits]) -> Explanation:
        """Count the matches by size, and find the amounts that are in all of them or in none."""
        chosen = limits_among(self._options) | only_limits(limits)
        sizes, roles = _core.explain_sums(self._problem, len(self._table), chosen)
        always, never = (
            tuple(name for name, role in zip(self._table, roles, strict=False) if role == wanted)
            for wanted in (INCLUDED, EXCLUDED)
        )
        return Explanation(sum(sizes.values()), sizes, always, never)


def _rows_of(amounts: Any) -> tuple[tuple[Any, ...], tuple[Any, ...] | None]:
    """The amounts, and their labels if they have any."""
    if isinstance(amounts, (list, tuple)):
        return tuple(amounts), None
    if isinstance(amounts, Mapping):
        return tuple(amounts.values()), tuple(amounts)
    if isinstance(amounts, (str, bytes)):
        raise TypeError("give the amounts as a list, not as one text")
    if not hasattr(amounts, "iloc"):
        return in_fixed_order(amounts), None
    if amounts.ndim != 1:
        raise TypeError('give one column of the table, such as table["amount"]')
    if not amounts.index.is_unique:
        twice = amounts.index[amounts.index.duplicated()].tolist()[0]
        raise ValueError(f"the index has {twice!r} twice, so matches could not name their rows")
    # Iterating over the column itself would widen a float32, and change how it prints.
    return tuple(amounts.array), tuple(amounts.index)


def _roles(
    labels: tuple[Any, ...] | None, include: Iterable[Hashable], exclude: Iterable[Hashable]
) -> bytes | None:
    wanted = [(label, INCLUDED) for label in include] + [(label, EXCLUDED) for label in exclude]
    if not wanted:
        return None
    if labels is None:
        raise ValueError("include and exclude name rows, so they need a mapping or a pandas column")
    places = {label: place for place, label in enumerate(labels)}
    roles = bytearray(len(labels))
    for label, role in wanted:
        if label not in places:
            raise ValueError(f"no row with an amount has the label {label!r}")
        if roles[places[label]] not in (0, role):
            raise ValueError(f"{label!r} is both included and excluded")
        roles[places[label]] = role
    return bytes(roles)


def sums(
    amounts: Iterable[Amount] | Mapping[Any, Amount],
    equal: Amount | None = None,
    *,
    tolerance: Amount | None = None,
    closest: Amount | None = None,
    less_than: Amount | None = None,
    at_most: Amount | None = None,
    at_least: Amount | None = None,
    k: Sizes | None = None,
    repeat: bool = False,
    positions: bool = False,
    include: Iterable[Hashable] = (),
    exclude: Iterable[Hashable] = (),
    decimals: int | None = None,
    **options: Unpack[Options],
) -> Sums:
    """The distinct selections with a given sum: equal amounts of a list give each result once.

    >>> list(sums([1, 2, 2, 3, 5], 5))
    [(5,), (2, 3), (1, 2, 2)]

    Amounts are ints, Decimals, strings, or floats, which stand for the decimal that they print as.
    The rows of a pandas column or of a mapping are all distinct, and come back as their labels.

    The condition is `equal` with an optional `tolerance`, or `closest` (whose distance is searched
    for at once), or any of `less_than`, `at_most` and `at_least` together.

    k: the size of a match: a number, a range or (least, most). By default, at least 1.
    repeat: use an amount any number of times.
    positions: tell the equal amounts of a list apart.
    include, exclude: the labels of rows that are in every match, or in none.
    decimals: round the amounts to this many places, halves away from zero, and leave out any NaN
        with a warning. Without it, NaN and floats of over 15 significant digits are refused.
    """
    values, labels = _rows_of(amounts)
    kept = None
    if decimals is not None:
        if decimals not in range(MOST_DECIMALS + 1):
            raise ValueError(f"decimals must be from 0 to {MOST_DECIMALS}")
        if missing := sum(map(is_missing, values)):
            warnings.warn(f"left out {missing} of the amounts, as missing", stacklevel=2)
            kept = [place for place, value in enumerate(values) if not is_missing(value)]
            values = tuple(values[place] for place in kept)
            labels = labels and tuple(labels[place] for place in kept)
    texts: list[str] = []
    try:
        for value in values:
            texts.append(spell(value, decimals))
    except ValueError as error:
        row = f"row {labels[len(texts)]!r}" if labels else f"amount {len(texts)}"
        raise ValueError(f"{row}: {error}") from None
    condition = tuple(
        [
            None if bound is None else spell(bound, decimals, bound=True)
            for bound in (equal, tolerance, closest, less_than, at_most, at_least)
        ]
    )
    if isinstance(include, str) or isinstance(exclude, str):
        raise TypeError("include and exclude take lists of labels")
    sizes = None if k is None else bounds(k, "k")
    roles = _roles(labels, include, exclude)
    distinct = positions or labels is not None
    limits = limits_among(options) if options else {}

    def make(names: tuple[Any, ...] | None) -> _core.Problem:
        return _core.sums(texts, condition, sizes, repeat, distinct, roles, names, limits)

    found = Sums(make(None), options, values if labels is None else labels)
    found._kept = kept
    found._labelled = None if labels is None else lambda: make(labels)
    return found
