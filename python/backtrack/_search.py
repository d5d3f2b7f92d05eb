"""A lazy search, and all that can be asked of it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Generic, Protocol, Self, TypeVar, Unpack

from backtrack import _core
from backtrack._options import Limits, Options, limits_among, only_limits
from backtrack._reports import Estimate
from backtrack._trace import Trace

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

S_co = TypeVar("S_co", covariant=True)


class Solutions(Protocol[S_co]):
    """The iterator of a search. Dropping it, or leaving its `with` block, frees its threads."""

    @property
    def position(self) -> int:
        """What `store` returned for the checkpoint that this resumed from, or 0."""

    def close(self) -> None:
        """Stop the search."""

    def __iter__(self) -> Self: ...
    def __next__(self) -> S_co: ...
    def __enter__(self) -> Self: ...
    def __exit__(self, *exception: object) -> None: ...


class Search(Generic[S_co]):
    """The solutions of a problem, in a fixed order. Nothing is searched until it is asked for.

    Each iteration and each method is a search of its own, from the start. `Options` may be given
    with the problem, or to a method, whose own come first.
    """

    __slots__ = ("_convert", "_options", "_problem", "_table")

    def __init__(
        self,
        problem: _core.Problem,
        options: Options,
        table: object = None,
        convert: Callable[[Any], object] | None = None,
    ) -> None:
        # A row's values are looked up in `table`, and the tuple of them goes through `convert`.
        if options:
            _core.check_options(options)
        self._problem = problem
        self._options = options
        self._table = table
        self._convert = convert

    def __iter__(self) -> Solutions[S_co]:
        return _core.Cursor(self._problem, self._options, self._table, self._convert)

    def count(self, **options: Unpack[Options]) -> int:
        """The exact number of solutions, which is often found without visiting them."""
        count = self._problem.count(self._options | options)
        if count is None:
            raise ValueError(
                "a shard of this count is a remainder, which means nothing alone: "
                "use save_shard() and merge()"
            )
        return count

    def first(self, **options: Unpack[Options]) -> S_co | None:
        """The first solution, or None if there is none."""
        options = self._options | options
        if options.get("shard") is None:
            options["limit"] = 1
        return next(_core.Cursor(self._problem, options, self._table, self._convert), None)

    def batches(
        self, size: int | None = None, **options: Unpack[Options]
    ) -> Iterator[NDArray[np.integer[Any]]]:
        """The solutions as new two-dimensional NumPy arrays, of at most `size` rows each.

        A row holds indices, or the numbers that the problem's function names, in the narrowest
        unsigned type. Where lengths vary, the type is signed and short rows are padded with -1.
        """
        cursor = _core.Cursor(self._problem, self._options | options)
        while (batch := cursor.next_array(size)) is not None:
            yield batch

    def array(self, **options: Unpack[Options]) -> NDArray[np.integer[Any]]:
        """All the `batches` as one array."""
        import numpy as np

        if (self._options | options).get("checkpoint") is not None:
            raise ValueError("an array is lost with its process, so it cannot have a checkpoint")
        batches = list(self.batches(**options))
        if not batches:
            return np.empty((0, 0), np.uint8)
        width = max(batch.shape[1] for batch in batches)
        return np.concatenate(
            [
                np.pad(batch, [(0, 0), (0, width - batch.shape[1])], constant_values=-1)
                if batch.shape[1] < width
                else batch
                for batch in batches
            ]
        )

    def estimate(
        self, seconds: float = 3, *, listing: bool = False, **options: Unpack[Options]
    ) -> Estimate:
        """Sample the search for `seconds`, to tell how large it is and how long a count takes.

        With `listing`, the time is that of making the solutions, without Python's objects.
        """
        return self._problem.estimate(self._options | options | {"time_limit": seconds}, listing)

    def trace(
        self, nodes: int | None = None, *, title: str | None = None, **options: Unpack[Options]
    ) -> Trace:
        """Record the tree of the plain search, up to `nodes` nodes (by default, under 5 MB)."""
        options = self._options | options
        chosen = limits_among(options) | {"limit": options.get("limit")}
        return Trace(self._named_problem(), chosen, nodes, title)

    def _named_problem(self) -> _core.Problem:
        """The problem with labels, which only traces need and which cost time to spell."""
        return self._problem

    def save_shard(
        self, index: int, count: int, checkpoint: str | os.PathLike[str], **limits: Unpack[Limits]
    ) -> None:
        """Count part `index` of `count`, from 0, into a checkpoint that `merge` adds up."""
        part = {"shard": (index, count), "checkpoint": checkpoint}
        self._problem.count(self._options | only_limits(limits) | part)

    def __repr__(self) -> str:
        return f"<backtrack.{type(self).__name__}: iterate over it, or call count() or first()>"


def merge(checkpoints: Iterable[str | os.PathLike[str]]) -> int:
    """The total of a finished set of shards. It is refused unless they are one whole set."""
    if isinstance(checkpoints, (str, os.PathLike)):
        raise TypeError("merge takes a list of checkpoints")
    return _core.merge([os.fsencode(path) for path in checkpoints])
