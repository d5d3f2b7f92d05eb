"""How a model shows its state."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple


class Grid(NamedTuple):
    """A state as a grid, for a model's `describe` to return.

    Cells show as their text. None, "", " " and "." are empty, and "#" is a wall. `path` is a line
    through (row, column) cells.
    """

    rows: Iterable[Iterable[object]]
    path: Iterable[tuple[int, int]] = ()
    chequered: bool = False
    caption: str = ""


def digest_of(choices: tuple[object, ...], refuse: Callable[[object], object] | None) -> int:
    """Equal for the same choices in any order, even if they are new objects without __eq__."""
    outcomes = [
        (re.sub(r" at 0x[0-9a-f]+", "", repr(choice)), bool(refuse and refuse(choice)))
        for choice in choices
    ]
    return hash(tuple(sorted(outcomes))) % 2**64
