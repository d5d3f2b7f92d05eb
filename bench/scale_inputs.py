"""Seeded input files of any size, for scale.py."""

from __future__ import annotations

import random
import string
from collections.abc import Iterable
from pathlib import Path


class Inputs:
    """Each method writes a file into the folder and returns its path."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.draw = random.Random(1)

    def file(self, name: str, lines: Iterable[str]) -> Path:
        """A file that is already there is kept."""
        path = self.folder / name
        if not path.exists():
            with path.open("w") as out:
                out.writelines(f"{line}\n" for line in lines)
        return path

    def letters(self, count: int) -> str:
        """Vowels are as common as in English."""
        return "".join(self.draw.choices(string.ascii_lowercase + "aeiou", k=count))

    def items(self, count: int) -> Path:
        """All different."""
        return self.file(f"items-{count}", (f"item{number}" for number in range(count)))

    def ledger(self, rows: int, digits: int = 6) -> Path:
        """Invoices with amounts of so many digits, the cents among them."""
        cents = (self.draw.randrange(10 ** (digits - 2), 10**digits) for _ in range(rows))
        lines = (f"INV{row},{c // 100}.{c % 100:02}" for row, c in enumerate(cents))
        return self.file(f"ledger-{rows}-{digits}", ["Invoice,Amount", *lines])

    def maze(self, rows: int, columns: int) -> Path:
        """A fifth is wall, except along the top and the right, so there is always a path."""

        def row(number: int) -> str:
            cells = self.draw.choices("....#" if number else ".", k=columns - 1)
            return "".join(cells) + "."

        return self.file(f"maze-{rows}x{columns}", map(row, range(rows)))

    def board(self, rows: int, columns: int) -> Path:
        """Rows of letters, which also serve as a word list or as Boggle boards."""
        return self.file(f"board-{rows}x{columns}", (self.letters(columns) for _ in range(rows)))

    def strip_cover(self, cells: int) -> Path:
        """A row of cells, to be covered by pieces of two and three."""
        names = [f"c{cell}" for cell in range(cells)]
        options = (
            " ".join(names[at : at + size]) for size in (2, 3) for at in range(cells - size + 1)
        )
        return self.file(f"strip-{cells}", [" ".join(names), *options])

    def repeated(self, line: str, count: int) -> Path:
        """One line, many times."""
        return self.file(f"repeated-{len(line)}-{count}", [line] * count)
