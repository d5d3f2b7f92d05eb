"""Queens, paths and tilings."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any, Literal, TypeAlias, Unpack, overload

from backtrack import _core
from backtrack._inputs import TEXT_TYPES, Cells, Sizes, Text, bounds, contents, listed, rectangle
from backtrack._options import Options
from backtrack._search import Search

Cell: TypeAlias = tuple[int, int]
Board: TypeAlias = tuple[int, ...] | Text | Iterable[Iterable[Any]]

MOVE_NAMES = ("U", "D", "L", "R", "UL", "UR", "DL", "DR")
SIZE = re.compile(r"\s*([0-9]+)\s*[xX]\s*([0-9]+)(?:\s*[xX]\s*([0-9]+))?\s*")
# Up to here, a table of all cells costs less than making them as they are needed.
FEW_CELLS = 256


def queens(
    board: int | Text | Iterable[Iterable[str]], *, unique: bool = False, **options: Unpack[Options]
) -> Search[tuple[int, ...]]:
    """The ways to put a queen in each row, none attacking another, as their columns from 0.

    >>> list(queens(4))
    [(1, 3, 0, 2), (2, 0, 3, 1)]

    `board` is a size, or a square board as text, rows or a `Path`: "." is free, "#" blocked and
    "Q" a placed queen. `unique` keeps one solution of each class under rotation and reflection.
    """
    if isinstance(board, int) or not isinstance(board, (*TEXT_TYPES, Iterable)):
        return Search(_core.queens(board, unique), options)
    text = contents(board) if isinstance(board, TEXT_TYPES) else _text_grid(listed(board) or [""])
    return Search(_core.queens_board(text, unique), options)


def _digits(rows: list[Any]) -> bytes:
    """A grid of 0 and 1 as text."""
    cells, columns = rectangle(rows, "the grid")
    if not set(cells) <= {0, 1}:
        raise ValueError("a grid of numbers holds only 0 and 1")
    digits = bytes(map(bool, cells)).translate(b"01".ljust(256))
    return b"\n".join(digits[at : at + columns] for at in range(0, len(digits), columns or 1))


def _text_grid(rows: list[Any]) -> bytes:
    """Rows as text. In a rectangle spaces are cells even at the edges, where a file's are not."""
    if not isinstance(rows[0], str):
        return contents("".join(str.strip(cell) or "." for cell in row) for row in rows)
    text = contents(rows)
    if len(set(map(len, rows))) == 1 and not text.translate(None, b"# SGEsge\n"):
        return text.replace(b" ", b".")
    return text


def _read_board(board: Board, wall: int | None) -> tuple[_core.Maze, int | None]:
    """The board, and its number of layers if it is given as three lengths."""
    if isinstance(board, str) and (size := SIZE.fullmatch(board)):
        board = tuple(int(length) for length in size.groups() if length)
    if isinstance(board, TEXT_TYPES):
        return _core.parse_maze(contents(board), wall), None
    rows = listed(board)
    if not any(isinstance(row, Iterable) for row in rows):
        if len(rows) not in (2, 3):
            raise ValueError("the size of a board is (rows, columns)")
        return _core.open_maze(rows[0], rows[1]), rows[2] if len(rows) == 3 else None
    if isinstance(next(iter(rows[0]), ""), str):
        return _core.parse_maze(_text_grid(rows), wall), None
    if wall is None:
        raise ValueError("a grid of 0 and 1 needs wall=1 or wall=0, since both are common")
    return _core.parse_maze(_digits(rows), wall), None


def cell_table(rows: int, columns: int) -> object:
    """What turns cell numbers into (row, column)."""
    if rows * columns > FEW_CELLS:
        return Cells(columns)
    return tuple([(row, column) for row in range(rows) for column in range(columns)])


@overload
def paths(
    maze: Board,
    start: Cell | None = None,
    goal: Cell | None = None,
    *,
    moves: int | str | Iterable[str] = 4,
    shortest: bool = False,
    hamiltonian: bool = False,
    length: Sizes | None = None,
    wall: int | None = None,
    directions: Literal[False] = False,
    **options: Unpack[Options],
) -> Search[tuple[Cell, ...]]: ...
@overload
def paths(
    maze: Board,
    start: Cell | None = None,
    goal: Cell | None = None,
    *,
    moves: int | str | Iterable[str] = 4,
    shortest: bool = False,
    hamiltonian: bool = False,
    length: Sizes | None = None,
    wall: int | None = None,
    directions: Literal[True],
    **options: Unpack[Options],
) -> Search[tuple[str, ...]]: ...
def paths(
    maze: Board,
    start: Cell | None = None,
    goal: Cell | None = None,
    *,
    moves: int | str | Iterable[str] = 4,
    shortest: bool = False,
    hamiltonian: bool = False,
    length: Sizes | None = None,
    wall: int | None = None,
    directions: bool = False,
    **options: Unpack[Options],
) -> Search[tuple[Any, ...]]:
    """The paths from start to goal that visit no cell twice, as (row, column) cells from 0.

    >>> list(paths(["S.", "#G"]))
    [((0, 0), (0, 1), (1, 1))]

    `maze` is (rows, columns); text or rows with "#" for walls; the `Path` or bytes of any maze
    that the command reads; or a grid of 0 and 1, of which `wall` says which is the wall.

    start, goal: by default the cells marked "S" and "G", or two gaps in the border, or corners.
    moves: 4, 8, or names such as "right,down,down-right". A diagonal move cuts no corner.
    shortest, hamiltonian: only the paths with the fewest moves, or through every open cell.
    length: the number of moves: a number, a range or (least, most).
    directions: give each path as moves, "U", "D", "L", "R", "UL", "UR", "DL" or "DR".

    In batches a cell is row * columns + column, and a move is its place in that list.
    """
    board, layers = _read_board(maze, wall)
    if layers is not None:
        raise ValueError("a maze has rows and columns, but no layers")
    least, most = (0, None) if length is None else bounds(length, "length")
    names = ",".join(moves) if isinstance(moves, Iterable) and not isinstance(moves, str) else moves
    problem = _core.paths(
        board, start, goal, str(names), shortest, hamiltonian, least, most, not directions
    )
    return Search(problem, options, MOVE_NAMES if directions else cell_table(*board.shape))


class Labels(dict[int, str]):
    """The labels of a tiling's values, made as they are needed."""

    def __init__(self, problem: _core.Problem) -> None:
        self.problem = problem

    def __missing__(self, value: int) -> str:
        label = self[value] = _core.tile_label(self.problem, value)
        return label


def tile(
    board: Board,
    pieces: Text | Iterable[str],
    *,
    repeat: bool = False,
    one_sided: bool = False,
    unique: bool = False,
    wall: int | None = None,
    **options: Unpack[Options],
) -> Search[tuple[tuple[Any, ...], ...]]:
    """The distinct ways to fill a board with pieces: identical pieces give each result once.

    >>> tile((3, 20), "pentominoes", unique=True).count()
    2

    A solution is the rows of the board, or its layers of rows, with the label of the piece on each
    cell and "#" on walls. `board` is (rows, columns), (rows, columns, layers), or a grid as for
    `paths`. `pieces` is "pentominoes", "tetrominoes", "dominoes" or "soma"; or drawings, each in
    its own letter, as a list such as ["LLL/L", "TTT/.T"], or as a text or `Path` with blank lines
    between them.

    repeat: use each piece any number of times, and not exactly once.
    one_sided: never turn a piece over.
    unique: keep one tiling of each class under rotation and reflection.

    In batches a wall is 0, and any other value is shared by the cells of one copy of the piece
    numbered (value - 1) % len(pieces).
    """
    shape, layers = _read_board(board, wall)
    source: str | bytes
    if isinstance(pieces, str) and pieces.isalpha() and len(set(pieces)) > 1:
        source = pieces
    else:
        source = contents(pieces if isinstance(pieces, TEXT_TYPES) else "\n\n".join(pieces))
    problem = _core.tile(shape, 1 if layers is None else layers, source, repeat, one_sided, unique)
    rows, columns = shape.shape

    def arrange(cells: tuple[str, ...]) -> tuple[tuple[Any, ...], ...]:
        lines = _core.chunks(cells, columns)
        return lines if layers is None else _core.chunks(lines, rows)

    return Search(problem, options, Labels(problem), arrange)
