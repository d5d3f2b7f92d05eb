"""The forms that arguments of several problems may take."""

import os
from codecs import BOM_UTF8
from collections.abc import Iterable
from typing import Any, TypeAlias, TypeVar

T = TypeVar("T")

Text: TypeAlias = str | bytes | os.PathLike[str]
"""Text itself, a file's bytes, or a `Path`. A str is never taken for the name of a file."""

Sizes: TypeAlias = int | range | tuple[int, int | None]
"""One number, a range, or (least, most) with both included and None for no bound."""

TEXT_TYPES = (str, bytes, os.PathLike)


def contents(source: Text | Iterable[str]) -> bytes:
    """The bytes of a text, of a file, or of a text that is given line by line."""
    if isinstance(source, str):
        data = source.encode()
    elif isinstance(source, bytes):
        data = source
    elif isinstance(source, os.PathLike):
        with open(source, "rb") as file:
            data = file.read()
    else:
        data = "\n".join([str.rstrip(line, "\r\n") for line in source]).encode()
    return data.removeprefix(BOM_UTF8)


def bounds(sizes: Sizes, name: str) -> tuple[int, int | None]:
    """The least and the most, both included."""
    if isinstance(sizes, range):
        if sizes.step != 1 or not sizes:
            raise ValueError(f"{name} must be a range with a step of 1 that is not empty")
        return sizes.start, sizes.stop - 1
    if isinstance(sizes, (tuple, list)):
        if len(sizes) != 2:
            raise ValueError(f"{name} must be a number, a range or (least, most)")
        return sizes[0], sizes[1]
    return sizes, sizes


def in_fixed_order(things: Iterable[T]) -> tuple[T, ...]:
    """Sorts a set, whose own order changes with its history and from one process to the next."""
    if not isinstance(things, (set, frozenset)):
        return tuple(things)
    ordered: list[Any] = list(things)
    try:
        # Sets compare by inclusion, which is no order.
        ordered.sort(key=lambda one: in_fixed_order(one) if isinstance(one, frozenset) else one)
    except TypeError:
        ordered.sort(key=repr)
    return tuple(ordered)


def seed_or_random(seed: int | None) -> int:
    """The seed, or a fresh one."""
    return int.from_bytes(os.urandom(8)) if seed is None else seed


def listed(rows: Any) -> list[Any]:
    """The rows of a grid, which may be an array or a data frame, holding plain Python values."""
    array = rows.to_numpy() if hasattr(rows, "to_numpy") else rows
    return list(array.tolist() if hasattr(array, "tolist") else array)


def rectangle(rows: Iterable[Iterable[T]], what: str) -> tuple[list[T], int]:
    """The cells row by row, and the number of columns."""
    cells: list[T] = []
    columns = 0
    for number, row in enumerate(rows):
        start = len(cells)
        cells.extend(row)
        columns = columns if number else len(cells)
        if len(cells) - start != columns:
            raise ValueError(
                f"row {number} of {what} has {len(cells) - start} cells, but row 0 has {columns}"
            )
    return cells, columns


class Cells(dict[int, tuple[int, int]]):
    """Cell numbers as (row, column), made as they are needed, since a grid may be huge."""

    __slots__ = ("columns",)

    def __init__(self, columns: int) -> None:
        self.columns = columns

    def __missing__(self, number: int) -> tuple[int, int]:
        cell = self[number] = divmod(number, self.columns)
        return cell
