"""Many sudoku puzzles in one call."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, Unpack, overload

from backtrack import _core
from backtrack._inputs import TEXT_TYPES, Text, contents
from backtrack._options import Limits, only_limits
from backtrack._puzzles import (
    BLOCK,
    VERDICTS,
    Puzzle,
    Regions,
    read_puzzle,
    shape_of,
    spell,
    spell_all,
    zero_is_symbol,
)

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Puzzles: TypeAlias = Text | Iterable[Puzzle]

PROVE, FIRST, COUNT, RATE = range(4)


class Answers(Sequence[str | None]):
    """The answers to many puzzles: a sequence of each one's solution as text, or None."""

    def __init__(self, rows: NDArray[np.uint8], size: int, proved: bool) -> None:
        self._rows, self._size = rows, size
        self._names = VERDICTS if proved else ("none", "solved")

    @property
    def grids(self) -> NDArray[np.uint8]:
        """The solutions, shaped (puzzles, size, size). A puzzle with none has zeros."""
        return self._rows[:, :-1].reshape(len(self), self._size, self._size)

    @property
    def counts(self) -> NDArray[np.uint8]:
        """For each puzzle, 0 for no solution, 1 for one, and 2 if it is proved to have more."""
        return self._rows[:, -1]

    @property
    def verdicts(self) -> list[str]:
        """The same as "none", "unique" or "multiple"; or without proof, "none" or "solved"."""
        return [self._names[count] for count in self.counts.tolist()]

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> str | None: ...
    @overload
    def __getitem__(self, index: slice) -> list[str | None]: ...
    def __getitem__(self, index: int | slice) -> str | list[str | None] | None:
        if isinstance(index, slice):
            rows = self._rows[index]
            solutions = zip(spell_all(rows[:, :-1]), rows[:, -1].tolist(), strict=True)
            return [solution if count else None for solution, count in solutions]
        row = self._rows[index].tobytes()
        return spell(row[:-1]) if row[-1] else None

    def __iter__(self) -> Iterator[str | None]:
        for first in range(0, len(self), BLOCK):
            yield from self[first : first + BLOCK]

    def __repr__(self) -> str:
        verdicts = self.verdicts
        tally = [f"{verdicts.count(name)} {name}" for name in self._names if name in verdicts]
        return f"<backtrack.Answers: {', '.join(tally) or 'no puzzles'}>"


def _check_numbers(puzzles: NDArray[Any], side: int) -> None:
    if int(puzzles.min(initial=0)) < -1 or int(puzzles.max(initial=0)) > min(side, 255):
        for number, cells in enumerate(puzzles):
            for cell in cells.ravel().tolist():
                if not -1 <= cell <= min(side, 255):
                    raise ValueError(
                        f"puzzle {number}: {cell} is neither a number from 1 to {side} nor a blank"
                    )


def _from_array(puzzles: NDArray[Any], size: int | None) -> NDArray[np.uint8]:
    """Bytes are taken as they are, so they may still hold numbers that are too large."""
    import numpy as np

    side = puzzles.shape[2] if puzzles.ndim == 3 else round(puzzles.shape[-1] ** 0.5)
    if puzzles.shape[1:] not in ((side * side,), (side, side)) or size not in (None, side):
        raise ValueError(
            f"the array is {puzzles.shape}, not (puzzles, size, size) or (puzzles, size * size)"
        )
    if puzzles.dtype != np.uint8:
        _check_numbers(puzzles, side)
        puzzles = puzzles.clip(0).astype(np.uint8)
    return np.ascontiguousarray(puzzles).reshape(len(puzzles), side, side)


def _read_block(
    puzzles: list[Any], first: int, size: int | None, symbols: str | None
) -> tuple[Any, int]:
    """Reads lines together where each is one puzzle, and anything else a puzzle at a time."""
    stop = min(first + BLOCK, len(puzzles))
    if (lines := _core.join_lines(puzzles, first, stop)) is not None:
        try:
            grids = _core.Grids(lines, size, symbols, False)
            if grids.count == stop - first:
                return grids, grids.size
        except ValueError:
            pass  # Reading them singly names the one at fault.
    cells = bytearray()
    side = size
    for number, puzzle in enumerate(puzzles[first:stop], first):
        try:
            grid, side = read_puzzle(puzzle, side, symbols)
        except ValueError as error:
            raise ValueError(f"puzzle {number}: {error}") from None
        cells += memoryview(grid)
    return cells, side or 9


def _read_list(
    puzzles: list[Any], size: int | None, symbols: str | None
) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """The cells lie at the end of the room for the answers, which are a byte longer. So each answer
    overwrites only puzzles that are done, and fresh memory, which is the main cost, is halved."""
    import numpy as np

    count = len(puzzles)
    block, side = _read_block(puzzles, 0, size, symbols) if puzzles else (b"", size or 9)
    room = np.empty(count * (side * side + 1), np.uint8)
    cells = room[count:].reshape(count, side, side)
    for first in range(0, count, BLOCK):
        if first:
            block, _ = _read_block(puzzles, first, side, symbols)
        cells[first : first + BLOCK] = np.frombuffer(block, np.uint8).reshape(-1, side, side)
    return cells, room


def _read(
    puzzles: Puzzles, size: int | None, symbols: str | None
) -> tuple[NDArray[np.uint8], NDArray[np.uint8] | None]:
    """An array shaped (puzzles, size, size), and for a list the room for its answers."""
    import numpy as np

    if isinstance(puzzles, TEXT_TYPES):
        grids = _core.Grids(contents(puzzles), size, symbols, False)
        return np.frombuffer(memoryview(grids), np.uint8).reshape(-1, grids.size, grids.size), None
    if (
        isinstance(puzzles, np.ndarray)
        and puzzles.dtype.kind in "iu"
        and not zero_is_symbol(symbols)
    ):
        return _from_array(puzzles, size), None
    if hasattr(puzzles, "columns"):
        raise TypeError('give one column of the table, such as table["puzzle"], or an array')
    return _read_list(puzzles if isinstance(puzzles, list) else list(puzzles), size, symbols)


def solve_sudoku(
    puzzles: Puzzles,
    *,
    prove: bool = True,
    box: tuple[int, int] | None = None,
    diagonal: bool = False,
    regions: Regions | None = None,
    size: int | None = None,
    symbols: str | None = None,
    **limits: Unpack[Limits],
) -> Answers:
    """A solution of each of many puzzles of one size, and whether it is the only one.

    >>> answers = solve_sudoku(["1..4.4..2..3..2.", "1...............", "11.............."])
    >>> answers[0], answers.verdicts
    ('1234341221434321', ['unique', 'multiple', 'none'])

    `puzzles` is a list of puzzles, a text or `Path` that holds them, or an integer array shaped
    (puzzles, size, size) or (puzzles, size * size). `prove=False` does not look for second
    solutions. The other arguments are those of `sudoku`.
    """
    import numpy as np

    cells, room = _read(puzzles, size, symbols)
    count, side, _ = cells.shape
    shape = shape_of(side, box, regions, diagonal)
    problem = _core.sudoku_set(shape, cells, count, PROVE if prove else FIRST, None)
    width = side * side + 1
    rows = np.empty((count, width), np.uint8) if room is None else room.reshape(count, width)
    cursor = _core.Cursor(problem, only_limits(limits))
    # Looking at the verdicts while they are in the cache spares a pass over the puzzles.
    for first in range(0, count, 4 * BLOCK):
        block = rows[first : first + 4 * BLOCK]
        cursor.read_into(block)
        if block[:, -1].max() == VERDICTS.index("invalid"):
            _check_numbers(cells, side)
    return Answers(rows, side, prove)


def count_sudoku(
    puzzles: Puzzles,
    *,
    limit: int | None = None,
    box: tuple[int, int] | None = None,
    diagonal: bool = False,
    regions: Regions | None = None,
    size: int | None = None,
    symbols: str | None = None,
    **limits: Unpack[Limits],
) -> list[int]:
    """The number of solutions of each puzzle, up to `limit`. See `solve_sudoku`.

    >>> count_sudoku(["1..4.4..2..3..2.", "................"])
    [1, 288]
    """
    cells, _ = _read(puzzles, size, symbols)
    _check_numbers(cells, cells.shape[1])
    shape = shape_of(cells.shape[1], box, regions, diagonal)
    problem = _core.sudoku_set(shape, cells, len(cells), COUNT, limit)
    rows = _core.Cursor(problem, only_limits(limits), tuple("0123456789"))
    return [int("".join(row[:-1]) or 0) for row in rows]


def rate_sudoku(
    puzzles: Puzzles,
    *,
    box: tuple[int, int] | None = None,
    diagonal: bool = False,
    regions: Regions | None = None,
    size: int | None = None,
    symbols: str | None = None,
    **limits: Unpack[Limits],
) -> list[str]:
    """Each puzzle's difficulty: "easy", "medium", "hard" or "expert"; or "none" or "multiple".

    >>> rate_sudoku(["1..4.4..2..3..2.", "................"])
    ['easy', 'multiple']

    The arguments are those of `solve_sudoku`.
    """
    cells, _ = _read(puzzles, size, symbols)
    _check_numbers(cells, cells.shape[1])
    shape = shape_of(cells.shape[1], box, regions, diagonal)
    problem = _core.sudoku_set(shape, cells, len(cells), RATE, None)
    return [verdict for (verdict,) in _core.Cursor(problem, only_limits(limits), VERDICTS)]
