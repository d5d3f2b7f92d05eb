"""Exact cover."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Any, TypeVar, Unpack, overload

from backtrack import _core
from backtrack._inputs import TEXT_TYPES, Sizes, bounds, in_fixed_order
from backtrack._options import Options
from backtrack._search import Search

K = TypeVar("K")
Option = TypeVar("Option", bound=Iterable[Hashable])


class Covers(Search[tuple[Any, ...]]):
    """A search whose solutions are tuples of options."""

    __slots__ = ("_labelled",)
    _labelled: Callable[[], _core.Problem]

    def _named_problem(self) -> _core.Problem:
        return self._labelled()


def _fault(
    items: tuple[Hashable, ...], colours: tuple[Any, ...] | None, secondary: tuple[Hashable, ...]
) -> str | None:
    """What the library can say of an option only in its own numbers."""
    for item, times in Counter(items).items():
        if times > 1:
            return f"{item!r} appears twice; list each item once, not a row of a 0/1 matrix"
    for item, colour in zip(items, colours or (), strict=False):
        if colour is not None and item not in secondary:
            return f"{item!r} has a colour, so it must be among the secondary items"
    return None


@overload
def cover(  # type: ignore[overload-overlap]  # A mapping is also an iterable.
    options: Mapping[K, Iterable[Hashable]],
    /,
    primary: Iterable[Hashable] | Mapping[Any, Sizes] | None = None,
    secondary: Iterable[Hashable] = (),
    **search_options: Unpack[Options],
) -> Search[tuple[K, ...]]: ...
@overload
def cover(
    options: Iterable[Option],
    /,
    primary: Iterable[Hashable] | Mapping[Any, Sizes] | None = None,
    secondary: Iterable[Hashable] = (),
    **search_options: Unpack[Options],
) -> Search[tuple[Option, ...]]: ...
def cover(
    options: Any,
    /,
    primary: Iterable[Hashable] | Mapping[Any, Sizes] | None = None,
    secondary: Iterable[Hashable] = (),
    **search_options: Unpack[Options],
) -> Search[tuple[Any, ...]]:
    """The choices of options that cover each item exactly once. Equal options are distinct.

    >>> list(cover({"A": [1, 2], "B": [3], "C": [2, 3], "D": [1]}, limit=1))
    [('A', 'B')]

    An option is a collection of any hashable items, or a mapping from its items to their colours
    (None for no colour). A solution is a tuple of the options, or of their keys if `options` is a
    mapping. An option is used at most once, and one with no primary item is never chosen.

    primary: the items to cover; by default, all that occur and are not secondary. A mapping says
        how many times each is covered: a number, a range or (least, most).
    secondary: items that are covered at most once, or by any options that agree on a colour.
    """
    if isinstance(options, TEXT_TYPES):
        raise TypeError("options must be collections of items, not text or a file")
    named = isinstance(options, Mapping)
    given = [
        tuple(option) if isinstance(option, Iterator) else option
        for option in (options.values() if named else in_fixed_order(options))
    ]
    names = tuple(options if named else given)
    rows = [
        (in_fixed_order(option), tuple(option.values()) if isinstance(option, Mapping) else None)
        for option in given
    ]
    needs: list[tuple[Hashable, tuple[int, int | None]]]
    if isinstance(primary, Mapping):
        needs = [(item, bounds(times, "a multiplicity")) for item, times in primary.items()]
    else:
        needs = [(item, (1, 1)) for item in in_fixed_order(() if primary is None else primary)]
    spare = in_fixed_order(secondary)

    def make(labelled: bool) -> _core.Problem:
        builder = _core.CoverBuilder()
        builder.open = primary is None
        for item, (least, most) in needs:
            builder.add_primary(item, least, most)
        for item in spare:
            builder.add_secondary(item)
        for name, (items, colours) in zip(names, rows, strict=True):
            try:
                builder.add_option(items, colours)
            except ValueError as error:
                fault = _fault(items, colours, spare) or error
                raise ValueError(f"option {name!r:.80}: {fault}") from None
            if labelled:
                builder.label_option(name)
        return builder.problem()

    found = Covers(make(False), search_options, names)
    found._labelled = lambda: make(True)
    return found
