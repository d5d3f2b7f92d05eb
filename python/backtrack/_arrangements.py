"""Subsets, combinations and permutations."""

from __future__ import annotations

import operator
from array import array
from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import TYPE_CHECKING, Any, TypeVar, Unpack

from backtrack import _core
from backtrack._inputs import Sizes, bounds, in_fixed_order, seed_or_random
from backtrack._options import Limits, Options, limits_among, only_limits
from backtrack._search import Search

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

T = TypeVar("T")


class Arrangements(Search[tuple[T, ...]]):
    """A search whose solutions are tuples of items, in lexicographic order of first appearance."""

    __slots__ = ()
    _table: tuple[T, ...]

    def array(self, **options: Unpack[Options]) -> NDArray[np.integer[Any]]:
        """All the `batches` as one array."""
        merged = self._options | options
        if merged.get("checkpoint") is None:
            whole = _core.Cursor(self._problem, merged).whole_array(merged)
            if whole is not None:
                return whole
        return super().array(**options)

    def rank(self, solution: Iterable[T], **limits: Unpack[Limits]) -> int:
        """The number of a solution, from 0: the `skip` that starts the listing at it."""
        place_of = _finder(self._table)
        indices = array("I")
        for item in solution:
            try:
                indices.append(place_of(item))
            except (KeyError, TypeError, ValueError):
                raise ValueError(f"{item!r} is not one of the items") from None
        if self._problem.tells_apart and _keys_of(self._table) is not None:
            raise ValueError("with positions=True, equal items leave a solution's rank in doubt")
        return self._problem.rank(indices, limits_among(self._options) | only_limits(limits))

    if TYPE_CHECKING:
        _problem: _core.Arrangement


def _finder(items: tuple[object, ...]) -> Callable[[object], int]:
    """A function from an item to the index of one of its equals."""
    try:
        return {item: place for place, item in enumerate(items)}.__getitem__
    except TypeError:
        return items.index


def _keys_of(items: tuple[object, ...]) -> array[int] | None:
    """For each item, a number that only its equals share; or None if all differ."""
    try:
        if len(set(items)) == len(items):
            return None
        numbers: dict[object, int] = {}
        return array("Q", [numbers.setdefault(item, len(numbers)) for item in items])
    except TypeError:
        pass
    try:
        keys = array("Q", map(items.index, items))
    except ValueError as error:
        raise ValueError("the items cannot be compared with ==; give positions=True") from error
    return keys if len(set(keys)) < len(keys) else None


def _arrange(
    items: tuple[T, ...],
    ordered: bool,
    k: Sizes,
    positions: bool,
    repeat: bool,
    prune: Callable[[tuple[T, ...]], object] | None,
    skip: int,
    sample: int | None,
    seed: int | None,
    options: Options,
) -> Arrangements[T]:
    least, most = (k, k) if type(k) is int else bounds(k, "k")
    if skip < 0:
        raise ValueError("skip must be at least 0")
    if prune is not None and not callable(prune):
        raise TypeError("prune must be a function of a prefix")
    problem = _core.arrangement(
        items,
        None if positions else _keys_of(items),
        positions,
        ordered,
        least,
        most,
        repeat,
        prune,
        # Decimal spells integers of any length, which str refuses.
        str(Decimal(operator.index(skip))) if skip else None,
        sample,
        0 if sample is None else seed_or_random(seed),
    )
    return Arrangements(problem, options, items)


def combinations(
    items: Iterable[T],
    k: int,
    *,
    positions: bool = False,
    repeat: bool = False,
    prune: Callable[[tuple[T, ...]], object] | None = None,
    skip: int = 0,
    sample: int | None = None,
    seed: int | None = None,
    **options: Unpack[Options],
) -> Arrangements[T]:
    """The distinct selections of `k` items: equal items give each result once.

    >>> list(combinations("aab", 2))
    [('a', 'a'), ('a', 'b')]

    positions: tell equal items apart, exactly as `itertools.combinations` does.
    repeat: use an item any number of times, as `itertools.combinations_with_replacement` does.
    prune: a test of a prefix, which returns True to cut it off with all that starts with it.
    skip: start at this result, from 0, without visiting the earlier ones.
    sample, seed: draw this many distinct results uniformly.
    """
    return _arrange(
        in_fixed_order(items), False, k, positions, repeat, prune, skip, sample, seed, options
    )


def subsets(
    items: Iterable[T],
    k: Sizes | None = None,
    *,
    positions: bool = False,
    repeat: bool = False,
    prune: Callable[[tuple[T, ...]], object] | None = None,
    skip: int = 0,
    sample: int | None = None,
    seed: int | None = None,
    **options: Unpack[Options],
) -> Arrangements[T]:
    """The distinct subsets, a prefix first: equal items give each result once.

    >>> list(subsets("aab"))
    [(), ('a',), ('a', 'a'), ('a', 'a', 'b'), ('a', 'b'), ('b',)]

    `k` bounds their size: a number, a range or (least, most). The other arguments are those of
    `combinations`.
    """
    sizes = (0, None) if k is None else k
    return _arrange(
        in_fixed_order(items), False, sizes, positions, repeat, prune, skip, sample, seed, options
    )


def permutations(
    items: Iterable[T],
    k: Sizes | None = None,
    *,
    positions: bool = False,
    repeat: bool = False,
    prune: Callable[[tuple[T, ...]], object] | None = None,
    skip: int = 0,
    sample: int | None = None,
    seed: int | None = None,
    **options: Unpack[Options],
) -> Arrangements[T]:
    """The distinct orders of the items, or of `k` of them: equal items give each result once.

    >>> permutations("mississippi").count()
    34650

    `positions=True` is exactly `itertools.permutations`, and with `repeat` it is
    `itertools.product`. The other arguments are those of `combinations`.
    """
    if repeat and k is None:
        raise ValueError("repeat needs k, the length")
    pool = in_fixed_order(items)
    sizes = len(pool) if k is None else k
    return _arrange(pool, True, sizes, positions, repeat, prune, skip, sample, seed, options)
