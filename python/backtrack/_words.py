"""Words on a board of letters."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator
from typing import Any, Self, Unpack, overload

from backtrack import _core
from backtrack._boards import Cell
from backtrack._inputs import TEXT_TYPES, Cells, Text, contents, listed, rectangle
from backtrack._options import Limits, Options, only_limits
from backtrack._search import Search


class WordList(_core.Words):
    """A dictionary that is prepared once, for use on many boards.

    It is made of words, or of a text or `Path` with one word a line, and is a sequence of the
    distinct words, case-folded, in code point order.
    """

    def __new__(cls, words: Text | Iterable[str]) -> Self:
        if isinstance(words, str) and "\n" not in words:
            raise ValueError(f"give a list of words, or a file as pathlib.Path({words!r:.80})")
        return super().__new__(cls, contents(words))

    def __iter__(self) -> Iterator[str]:
        return map(self.__getitem__, range(len(self)))


def _prepared(dictionary: WordList | Text | Iterable[str]) -> WordList:
    return dictionary if isinstance(dictionary, WordList) else WordList(dictionary)


@overload
def words(
    board: Text | Iterable[Iterable[str]],
    word: str,
    *,
    moves: int | None = None,
    straight: bool = False,
    boggle: bool = False,
    min_length: int | None = None,
    **options: Unpack[Options],
) -> Search[tuple[Cell, ...]]: ...
@overload
def words(
    board: Text | Iterable[Iterable[str]],
    *,
    dictionary: WordList | Text | Iterable[str],
    moves: int | None = None,
    straight: bool = False,
    boggle: bool = False,
    min_length: int | None = None,
    **options: Unpack[Options],
) -> Search[str]: ...
def words(
    board: Text | Iterable[Iterable[str]],
    word: str | None = None,
    *,
    dictionary: WordList | Text | Iterable[str] | None = None,
    moves: int | None = None,
    straight: bool = False,
    boggle: bool = False,
    min_length: int | None = None,
    **options: Unpack[Options],
) -> Search[Any]:
    """The paths that spell `word`, or the distinct words of `dictionary` that are on the board.

    >>> list(words("ca/xt", "cat"))
    [((0, 0), (0, 1), (1, 1))]
    >>> list(words("ca/xt", dictionary=["act", "At", "cat"]))
    ['at', 'cat']

    A word is a path of neighbouring cells that uses none twice. Case is ignored, and a "?" cell is
    any letter. `board` is a text with "/" or newlines between rows, a list of rows, or lists of
    cells, where a cell may have several letters.

    moves: 4 neighbours (the default) or 8.
    straight: only straight lines, in the eight directions.
    boggle: eight neighbours, at least three letters, and a "q" cell reads "qu".

    In batches a cell is row * columns + column, and a word is its place in the `WordList`.
    """
    if (word is None) == (dictionary is None):
        raise ValueError("give either a word or a dictionary")
    if word is not None and not isinstance(word, str):
        raise TypeError("a word is a str; give several as dictionary=")
    wanted = word if dictionary is None else _prepared(dictionary)
    rules = (None if moves is None else str(moves), straight, boggle, min_length)
    rows: Any = board if isinstance(board, TEXT_TYPES) else listed(board)
    if isinstance(rows, TEXT_TYPES) or all(isinstance(row, str) for row in rows):
        problem, columns = _core.words_in_text(contents(rows), wanted, rules)
    else:
        problem, columns = _core.words_in_cells(*rectangle(rows, "the board"), wanted, rules)
    if dictionary is None:
        return Search(problem, options, Cells(columns))
    return Search(problem, options, wanted, operator.itemgetter(0))


def score_boards(
    boards: Text | Iterable[str],
    dictionary: WordList | Text | Iterable[str],
    *,
    moves: int | None = None,
    straight: bool = False,
    boggle: bool = True,
    min_length: int | None = None,
    **limits: Unpack[Limits],
) -> list[int]:
    """The Boggle score of each board: 1 for a word of 3 or 4 letters, then 2, 3, 5 and 11.

    >>> score_boards(["cats", "dogs"], ["cat", "cats", "scat"])
    [3, 0]

    A board is the letters of a square, or rows split by "/". A text or `Path` has one a line. The
    rules are those of `words`.
    """
    if not isinstance(boards, TEXT_TYPES):
        boards = ["/".join(board.strip().splitlines()) for board in boards]
        if "" in boards:
            raise ValueError(f"board {boards.index('')} is empty")
        if not boards:
            return []
    rules = (None if moves is None else str(moves), straight, boggle, min_length)
    problem = _core.board_scores(contents(boards), _prepared(dictionary), rules)
    return [score for (score,) in _core.Cursor(problem, only_limits(limits))]
