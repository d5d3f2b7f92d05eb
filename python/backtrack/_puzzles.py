"""One sudoku or Latin square, and new puzzles."""

from __future__ import annotations

import math
import operator
from array import array
from collections.abc import Hashable, Iterable, Sized
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, Unpack

from backtrack import _core
from backtrack._amounts import is_missing
from backtrack._inputs import (
    TEXT_TYPES,
    Sizes,
    Text,
    bounds,
    contents,
    listed,
    rectangle,
    seed_or_random,
)
from backtrack._options import Limits, Options, only_limits
from backtrack._search import Search

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Square: TypeAlias = tuple[tuple[int, ...], ...]
Puzzle: TypeAlias = Text | Iterable[int | None] | Iterable[Iterable[int | str | None]]
Regions: TypeAlias = str | Iterable[Hashable] | Iterable[Iterable[Hashable]]

# In the order of the C library's values.
VERDICTS = ("none", "unique", "multiple", "invalid", "easy", "medium", "hard", "expert")
SYMMETRIES = ("none", "rotate", "mirror")
DIGITS = b".123456789".ljust(256)
# Puzzles are read and spelled in blocks that stay in the processor's cache.
BLOCK = 1024


def _labels(regions: Regions) -> list[Any]:
    """A label for each cell, from labels or from rows of them."""
    given: list[Any] = regions.split() if isinstance(regions, str) else listed(regions)
    rows = [row.split() if isinstance(row, str) and " " in row else row for row in given]
    if all(isinstance(row, Sized) and len(row) == len(rows) for row in rows) or len(rows) == 1:
        return [label for row in rows if isinstance(row, Iterable) for label in row]
    return given


def shape_of(
    size: int, box: tuple[int, int] | None, regions: Regions | None, diagonal: bool
) -> _core.Shape:
    """The rules of a sudoku, with the labels of its regions numbered."""
    if regions is None:
        return _core.Shape(size, box, None, diagonal)
    labels = _labels(regions)
    if len(labels) != size * size:
        raise ValueError(f"regions must have a label for each of the {size * size} cells")
    numbers: dict[Hashable, int] = {}
    cells = array("I", [numbers.setdefault(label, len(numbers)) for label in labels])
    return _core.Shape(size, box, cells, diagonal)


def _number(cell: Any, size: int) -> int:
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    number = 0 if type(cell) is not int and is_missing(cell) else operator.index(cell)
    if not -1 <= number <= min(size, 255):
        raise ValueError(f"{number} is neither a number from 1 to {size} nor a blank (0, -1, None)")
    return max(number, 0)


def _word(cell: Any) -> str:
    return "." if is_missing(cell) else str(cell).strip().removesuffix(".0") or "."


def _is_zero(cell: Any) -> bool:
    return cell == 0 if type(cell) is int else _word(cell) == "0"


def zero_is_symbol(symbols: str | None) -> bool:
    """Whether numbers must be read as symbols, as they are in text."""
    return symbols is not None and "0" in symbols


def read_puzzle(
    puzzle: Puzzle, size: int | None, symbols: str | None, latin: bool = False
) -> tuple[Any, int]:
    """A buffer of the cells, and the side."""
    if not isinstance(puzzle, TEXT_TYPES):
        rows = listed(puzzle)
        texts = all(isinstance(row, str) for row in rows)
        # Texts this short are cells; only a square of up to three rows has rows as short.
        longest = 3 if len(rows) > 3 else 1
        if texts and (len(rows) <= 1 or any(len(str(row)) > longest for row in rows)):
            puzzle = contents(rows)
        else:
            nested = not texts and all(isinstance(row, Iterable) for row in rows)
            cells, side = rectangle(rows, "the puzzle") if nested else (rows, math.isqrt(len(rows)))
            if side * side != len(cells) or size not in (None, side):
                raise ValueError(f"{len(cells)} cells in this shape are not one square puzzle")
            if not zero_is_symbol(symbols) and not any(isinstance(cell, str) for cell in cells):
                numbers = bytes([_number(cell, side) for cell in cells])
                # Beside blanks of another kind, 0 may be a symbol. The reader of text decides.
                if sum(map(_is_zero, cells)) in (0, numbers.count(0)):
                    return numbers, side
            words = [_word(cell) for cell in cells]
            puzzle = "\n".join(map(" ".join, _core.chunks(tuple(words), side)))
    grids = _core.Grids(contents(puzzle), size, symbols, latin)
    if grids.count > 1:
        advice = "" if latin else "; solve_sudoku takes many"
        raise ValueError(f"there are {grids.count} puzzles here, not one{advice}")
    return grids, grids.size


def sudoku(
    puzzle: Puzzle,
    *,
    box: tuple[int, int] | None = None,
    diagonal: bool = False,
    regions: Regions | None = None,
    size: int | None = None,
    symbols: str | None = None,
    **options: Unpack[Options],
) -> Search[Square]:
    """The solutions of one sudoku, from 4x4 to 64x64, each as rows of numbers from 1.

    >>> sudoku("1..4 .4.. 2..3 ..2.".split()).first()
    ((1, 2, 3, 4), (3, 4, 1, 2), (2, 1, 4, 3), (4, 3, 2, 1))

    `puzzle` is a text or `Path` in any form that the command reads, a list of rows, or an array,
    with -1, NaN, None or 0 (unless it is a symbol) for blanks. Givens that clash are no error:
    there is no solution. For many puzzles, `solve_sudoku` is far faster.

    box: the (rows, columns) of a box; by default, as near to a square as the size allows.
    diagonal: both diagonals hold each number once, too.
    regions: in place of boxes, a grid with the label of each cell's region.
    size, symbols: settle a text's doubts, as in symbols="0-F". The first symbol is the number 1.

    In batches a row is a whole grid.
    """
    cells, side = read_puzzle(puzzle, size, symbols)
    problem = _core.sudoku(shape_of(side, box, regions, diagonal), cells)
    return Search(problem, options, None, lambda grid: _core.chunks(grid, side))


def latin(
    square: int | Puzzle,
    *,
    reduced: bool = False,
    symbols: str | None = None,
    **options: Unpack[Options],
) -> Search[Square]:
    """The Latin squares of an order, or the completions of one, each as rows of numbers from 1.

    >>> latin(5, reduced=True).count()
    56

    A partial `square` and its `symbols` are given as for `sudoku`. `reduced` keeps the squares
    whose first row and first column are in order.
    """
    if isinstance(square, int) or not isinstance(square, (*TEXT_TYPES, Iterable)):
        cells, order = None, square
    else:
        cells, order = read_puzzle(square, None, symbols, latin=True)
    problem = _core.latin(order, cells, reduced)
    return Search(problem, options, None, lambda grid: _core.chunks(grid, order))


def spell(cells: bytes) -> str:
    """A grid as the command prints it: digits up to 9x9, and above that numbers with spaces."""
    if len(cells) <= 81:
        return cells.translate(DIGITS).decode()
    return " ".join([str(cell) if cell else "." for cell in cells])


def spell_all(grids: NDArray[np.uint8]) -> list[str]:
    """The same for each row of an array."""
    width = grids.shape[1]
    if width > 81:
        return [spell(grid.tobytes()) for grid in grids]
    text = grids.tobytes().translate(DIGITS).decode()
    return [text[start : start + width] for start in range(0, len(text), width)]


def _implied_size(box: tuple[int, int] | None, regions: Regions | None) -> int:
    if box is not None:
        return math.prod(box)
    return 9 if regions is None else math.isqrt(len(_labels(regions)))


def generate_sudoku(
    count: int = 1,
    *,
    seed: int | None = None,
    difficulty: Literal["easy", "medium", "hard", "expert"] | None = None,
    symmetry: Literal["none", "rotate", "mirror"] = "none",
    clues: Sizes | None = None,
    size: int | None = None,
    box: tuple[int, int] | None = None,
    diagonal: bool = False,
    regions: Regions | None = None,
    **limits: Unpack[Limits],
) -> list[str]:
    """New puzzles with exactly one solution each, as text with "." for blanks.

    >>> rate_sudoku(generate_sudoku(2, seed=1, difficulty="hard"))
    ['hard', 'hard']

    A `seed` gives the same puzzles on any machine. `clues` is a number, a range or (least, most).
    With no wishes, puzzles up to 16x16 are minimal. Wishes that cannot be met raise ValueError.
    The shape is given as for `sudoku`; the `size` is that of `box` or `regions`, or else 9.
    """
    import numpy as np

    levels = VERDICTS[VERDICTS.index("easy") :]
    if difficulty is not None and difficulty not in levels:
        raise ValueError(f"difficulty must be one of {', '.join(levels)}")
    if symmetry not in SYMMETRIES:
        raise ValueError(f"symmetry must be one of {', '.join(SYMMETRIES)}")
    if regions is not None and not isinstance(regions, str):
        regions = listed(regions)
    size = _implied_size(box, regions) if size is None else size
    problem = _core.sudoku_generator(
        shape_of(size, box, regions, diagonal),
        count,
        seed_or_random(seed),
        SYMMETRIES.index(symmetry),
        VERDICTS.index(difficulty) if difficulty else 0,
        *((0, None) if clues is None else bounds(clues, "clues")),
    )
    cursor = _core.Cursor(problem, only_limits(limits))
    puzzles: list[str] = []
    while len(puzzles) < count:
        block = np.empty((min(count - len(puzzles), BLOCK), size * size), np.uint8)
        cursor.read_into(block)
        puzzles += spell_all(block)
    return puzzles
