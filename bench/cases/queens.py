"""Queens: counting against Kluev's join, listing, and boards with blocked diagonals."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from case import Bench, Case, Program, line_count


def first_number(output: bytes) -> str:
    return str(int(re.findall(rb"\d+", output)[0]))


def counts(bench: Bench) -> Iterator[Case]:
    """Kluev's program has the size compiled in, and takes the number of threads."""
    for size in range(16, 21):
        yield Case(
            f"count {size} queens",
            Program("backtrack", [bench.backtrack("queens", str(size), "--count")], first_number),
            [Program("Kluev", [[bench.peer(f"kluev-{size}"), "1"]], first_number)],
            target=3 if size == 17 else 2,
            slow=size > 18,
        )


def listing(bench: Bench) -> Case:
    scalar = bench.program("queens_scalar")
    return Case(
        "list 15 queens as text",
        Program("backtrack", [bench.backtrack("queens", "15")], line_count),
        [Program("scalar bitmask search, no output", [[scalar, "15"]], first_number)],
        target=2,
    )


def blocked_diagonals(board: Path) -> str:
    """A board in the input form of the authors' solver: its wholly blocked diagonals."""
    rows = board.read_text().split()
    size = len(rows)
    free = [(r, c) for r, row in enumerate(rows) for c, square in enumerate(row) if square == "."]
    used = {(c - r + size - 1, 0) for r, c in free} | {(c + r, 1) for r, c in free}
    blocked = sorted({(line, kind) for line in range(2 * size - 1) for kind in (0, 1)} - used)
    return f"{size} {len(blocked)}\n" + "".join(f"{line} {kind}\n" for line, kind in blocked)


def solutions_of_the_authors(output: bytes) -> str:
    found = output.split(b"Solution Found\n")[1:]
    columns = (re.findall(rb"^\d+ (\d+)$", part, re.MULTILINE) for part in found)
    return "".join(" ".join(str(int(column) + 1) for column in row) + "\n" for row in columns)


def diagonals(bench: Bench, boards: list[Path]) -> Case:
    """Both programs give the lexicographically first solution, so the solutions are compared."""
    for board in boards:
        (bench.scratch / board.name).write_text(blocked_diagonals(board))
    ours = [bench.backtrack("queens", board, "--first") for board in boards]
    theirs = [[bench.peer("shiftqueensdiags"), bench.scratch / board.name] for board in boards]
    return Case(
        "first solution of each queens/diagonals-*",
        Program("backtrack", ours, bytes.decode),
        [Program("Gent, Jefferson and Nightingale", theirs, solutions_of_the_authors)],
        target=5,
    )


def cases(bench: Bench) -> Iterator[Case]:
    yield from counts(bench)
    yield listing(bench)
    if boards := sorted(bench.data.glob("queens/diagonals-*.txt")):
        yield diagonals(bench, boards)
