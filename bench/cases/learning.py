"""One solution of hard Latin squares, blocked queens and 25x25 sudoku, against SAT solvers.

The peers get the direct encoding with what the givens rule out already removed: a clause for each
item that must be covered, and one for each pair of options that share an item. Writing it is not
timed. We read the puzzle itself.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product
from math import isqrt
from pathlib import Path

from case import Bench, Case, Program

Item = tuple[str, int, int]
# The options, and the items that one of them must cover.
Cover = tuple[list[list[Item]], set[Item]]


def grid_cover(path: Path, boxes: bool) -> Cover:
    grid = [line.split() for line in path.read_text().splitlines() if line.strip()]
    size = len(grid)
    side = isqrt(size)

    def items(row: int, column: int, number: int) -> list[Item]:
        box = [("box", row // side * side + column // side, number)] if boxes else []
        return [("cell", row, column), ("row", row, number), ("column", column, number), *box]

    cells = list(product(range(size), repeat=2))
    given = {i for r, c in cells if grid[r][c] != "." for i in items(r, c, int(grid[r][c]))}
    options = [items(r, c, number) for r, c in cells for number in range(1, size + 1)]
    needed = {item for option in options for item in option} - given
    return [option for option in options if given.isdisjoint(option)], needed


def queens_cover(path: Path) -> Cover:
    board = path.read_text().split()
    options = [
        [("row", r, 0), ("column", c, 0), ("rising", r + c, 0), ("falling", r - c, 0)]
        for r, c in product(range(len(board)), repeat=2)
        if board[r][c] != "#"
    ]
    return options, {(line, i, 0) for line in ("row", "column") for i in range(len(board))}


def write_cnf(cover: Cover, path: Path) -> Path:
    options, needed = cover
    holders: dict[Item, list[int]] = {item: [] for item in sorted(needed)}
    for variable, option in enumerate(options, 1):
        for item in option:
            holders.setdefault(item, []).append(variable)
    clauses: list[Sequence[int]] = [holders[item] for item in sorted(needed)]
    clauses += sorted({(-a, -b) for group in holders.values() for a, b in combinations(group, 2)})
    lines = (" ".join(map(str, [*clause, 0])) for clause in clauses)
    path.write_text("\n".join([f"p cnf {len(options)} {len(clauses)}", *lines, ""]))
    return path


def solved_by_us(output: bytes) -> str:
    return f"{sum(line[:1].isdigit() for line in output.splitlines())} solved"


def solved_by_peer(output: bytes) -> str:
    return f"{output.count(b's SATISFIABLE')} solved"


def row(bench: Bench, pattern: str, cover: Callable[[Path], Cover], slow: bool = False) -> Case:
    command = pattern.split("/")[0]
    files = sorted(bench.data.glob(f"{pattern}.txt"))
    formulas = [write_cnf(cover(f), bench.scratch / f"{command}-{f.stem}.cnf") for f in files]
    return Case(
        f"one solution of each {pattern}",
        Program("backtrack", [bench.backtrack(command, f, "--first") for f in files], solved_by_us),
        [
            Program(
                name,
                [[bench.peer(name), *flags, formula] for formula in formulas],
                solved_by_peer,
                exit_codes=(10, 20),
            )
            for name, *flags in (["kissat"], ["cadical", "-q"])
        ],
        target=2,
        slow=slow,
    )


def cases(bench: Bench) -> Iterator[Case]:
    yield row(bench, "sudoku/25x25-*", lambda path: grid_cover(path, boxes=True))
    yield row(bench, "latin/order30-*", lambda path: grid_cover(path, boxes=False))
    yield row(bench, "queens/blocked-*", queens_cover, slow=True)
