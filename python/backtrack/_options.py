"""The keyword arguments that all searches share. None gives the default of any of them."""

from collections.abc import Callable
from os import PathLike
from typing import Any, TypedDict

from backtrack._reports import Progress


class Limits(TypedDict, total=False):
    """What any call may use.

    threads: by default, the processors that the process may use.
    time_limit: seconds, after which `TimeLimitError` is raised.
    memory_limit: bytes, past which `MemoryError` is raised; by default a safe share of the machine.
    progress: called with a `Progress` about 20 times a second. It stops the search by raising.
    """

    threads: int | None
    time_limit: float | None
    memory_limit: int | None
    progress: Callable[[Progress], object] | None


class Options(Limits, total=False):
    """The `Limits`, and what shapes one search.

    limit: stop after this many solutions.
    unordered: give up the fixed order for speed.
    shard: (index, count), to do one part of the search, from 0.
    checkpoint: a file to save progress in, and to resume from if it exists.
    checkpoint_every: seconds between saves; by default 30.
    store: called before each checkpoint of a listing, to make the solutions so far durable. It
        returns where they end, which is the iterator's `position` after resuming.
    plain: walk the plain model, not the fast solver.
    check: the same, and raise `ModelError` at the first undo that does not restore the state.
    """

    limit: int | None
    unordered: bool
    shard: tuple[int, int] | None
    checkpoint: str | PathLike[str] | None
    checkpoint_every: float | None
    store: Callable[[], int] | None
    plain: bool
    check: bool


def limits_among(options: Options) -> dict[str, Any]:
    """The options that also apply to work other than the search itself."""
    return {name: value for name, value in options.items() if name in Limits.__optional_keys__}


def only_limits(limits: Limits) -> dict[str, Any]:
    """Refuses the options that would drop or reorder the answers of a bulk call."""
    for name in limits.keys() - Limits.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {name!r}")
    return dict(limits)
