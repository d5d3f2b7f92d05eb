"""Sudoku and Latin squares, singly and in bulk."""

import backtrack
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

PUZZLE = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
ANSWER = "812753649943682175675491283154237896369845721287169534521974368438526917796318452"
ROWS = [PUZZLE[start : start + 9] for start in range(0, 81, 9)]
JIGSAW = ["AAAB", "CABB", "CCDB", "CDDD"]


def numbers(text):
    return np.array([0 if cell == "." else int(cell) for cell in text]).reshape(9, 9)


FORMS = [
    PUZZLE,
    PUZZLE.replace(".", "0").encode(),
    "\ufeffGrid 01\r\n" + "\r\n".join(ROWS) + "\r\n\r\n",
    ROWS,
    list(PUZZLE),
    [cell.strip(".") for cell in PUZZLE],
    [list(row) for row in ROWS],
    numbers(PUZZLE),
    numbers(PUZZLE).T.copy().T,
    numbers(PUZZLE).ravel(),
    [[cell or None for cell in row] for row in numbers(PUZZLE).tolist()],
    np.where(numbers(PUZZLE), numbers(PUZZLE), -1),
    pd.DataFrame(np.where(numbers(PUZZLE), numbers(PUZZLE), np.nan)),
]


def test_every_form_of_a_puzzle():
    for puzzle in FORMS:
        assert list(backtrack.sudoku(puzzle)) == [tuple(map(tuple, numbers(ANSWER).tolist()))]
    assert list(backtrack.solve_sudoku(FORMS)) == [ANSWER] * len(FORMS)


def test_every_form_of_many_puzzles(tmp_path):
    puzzles = backtrack.generate_sudoku(2500, seed=1)
    grids = np.array([numbers(puzzle) for puzzle in puzzles])
    (tmp_path / "file").write_text("quizzes\n" + "\n".join(puzzles))
    expected = np.array([backtrack.sudoku(puzzle).first() for puzzle in puzzles])
    for form in [
        puzzles,
        iter(puzzles),
        [puzzle + "\r\n" for puzzle in puzzles],
        "\n".join(puzzles),
        tmp_path / "file",
        pd.Series(puzzles),
        np.array(puzzles),
        grids,
        grids.reshape(-1, 81).astype(np.uint8),
        np.asfortranarray(np.where(grids, grids, -1).astype(np.int8)),
    ]:
        answers = backtrack.solve_sudoku(form, threads=2)
        assert np.array_equal(answers.grids, expected)
        assert answers.verdicts == ["unique"] * len(puzzles)
    assert len(backtrack.solve_sudoku([])) == len(backtrack.rate_sudoku(grids[:0])) == 0


@settings(deadline=None, derandomize=True)
@given(st.lists(st.text("....1234", min_size=16, max_size=16), max_size=5), st.booleans())
def test_bulk_calls_agree_with_single_ones(puzzles, diagonal):
    counts = [backtrack.sudoku(puzzle, size=4, diagonal=diagonal).count() for puzzle in puzzles]
    assert backtrack.count_sudoku(puzzles, size=4, diagonal=diagonal) == counts
    answers = backtrack.solve_sudoku(puzzles, size=4, diagonal=diagonal)
    assert answers.counts.tolist() == [min(count, 2) for count in counts]
    assert [answer is None for answer in answers] == [count == 0 for count in counts]


def test_no_claim_of_uniqueness_without_proof():
    assert backtrack.solve_sudoku(["." * 81], prove=False).verdicts == ["solved"]
    assert backtrack.count_sudoku(["." * 81, PUZZLE], limit=1234) == [1234, 1]


@pytest.mark.parametrize(
    "shape",
    [
        {"size": 4, "regions": JIGSAW},
        {"size": 4, "regions": "\n".join(JIGSAW)},
        {"size": 4, "regions": [[ord(label) for label in row] for row in JIGSAW]},
        {"size": 6, "box": (3, 2)},
        {"size": 9, "diagonal": True},
        {"size": 12},
    ],
)
def test_generated_puzzles_have_one_solution(shape):
    puzzles = backtrack.generate_sudoku(2, seed=5, **shape)
    assert puzzles == backtrack.generate_sudoku(2, seed=5, threads=3, **shape)
    assert [backtrack.sudoku(puzzle, **shape).count() for puzzle in puzzles] == [1, 1]


def test_a_shape_implies_the_size():
    assert len(backtrack.generate_sudoku(box=(3, 2))[0]) == 36
    assert len(backtrack.generate_sudoku(regions=iter(JIGSAW))[0]) == 16


def test_cells_of_two_digits_as_texts():
    (puzzle,) = backtrack.generate_sudoku(seed=1, size=12)
    assert list(backtrack.sudoku(puzzle.split())) == list(backtrack.sudoku(puzzle))


def test_answers_are_a_sequence():
    answers = backtrack.solve_sudoku([PUZZLE, "88" + PUZZLE[2:]] * 3000, threads=3)
    assert list(answers) == [ANSWER, None] * 3000
    assert (answers[-2], answers[::-3001], answers[5:5]) == (ANSWER, [None, ANSWER], [])


def test_wishes():
    puzzles = backtrack.generate_sudoku(3, difficulty="medium", symmetry="rotate", clues=(26, 32))
    assert backtrack.rate_sudoku(puzzles) == ["medium"] * 3
    for given_cells in (numbers(puzzle) > 0 for puzzle in puzzles):
        assert 26 <= given_cells.sum() <= 32
        assert np.array_equal(given_cells, given_cells[::-1, ::-1])


def test_latin_squares():
    assert backtrack.latin(4).count() == len(set(backtrack.latin(4))) == 576
    assert list(backtrack.latin([[2, 0], [0, 0]])) == [((2, 1), (1, 2))]
    assert list(backtrack.latin("0 .\n. .", symbols="0-1")) == [((1, 2), (2, 1))]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: backtrack.sudoku(PUZZLE[1:]), "80 cells"),
        (lambda: backtrack.sudoku(""), "no puzzle"),
        (lambda: backtrack.sudoku([]), "no puzzle"),
        (lambda: backtrack.sudoku([PUZZLE, PUZZLE]), "solve_sudoku"),
        (lambda: backtrack.sudoku([[0] * 8] * 2), "square"),
        (lambda: backtrack.sudoku([257] + [0] * 80), "257"),
        (lambda: backtrack.sudoku(PUZZLE, regions="AB"), "81 cells"),
        (lambda: backtrack.sudoku(PUZZLE, symbols="11"), "symbols"),
        (lambda: backtrack.sudoku(PUZZLE, size=1000), "sizes run"),
        (lambda: backtrack.solve_sudoku([PUZZLE] * 1500 + [PUZZLE[1:]]), "puzzle 1500"),
        (lambda: backtrack.solve_sudoku([PUZZLE, "", PUZZLE]), "puzzle 1"),
        (lambda: backtrack.solve_sudoku(["title", f"{PUZZLE}\n{PUZZLE}"]), "puzzle 0"),
        (lambda: backtrack.solve_sudoku(f"{PUZZLE}\n1..4.4..2..3..2."), "line 2.*4x4"),
        (lambda: backtrack.solve_sudoku(np.full((2, 81), 256)), "puzzle 0: 256"),
        (lambda: backtrack.solve_sudoku(10 * np.eye(3, 81, -2, np.uint8)), "puzzle 2: 10"),
        (lambda: backtrack.count_sudoku(np.full((2, 81), 10, np.uint8)), "puzzle 0: 10"),
        (lambda: backtrack.rate_sudoku(np.full((2, 81), 10, np.uint8)), "puzzle 0: 10"),
        (lambda: backtrack.solve_sudoku(np.zeros((2, 80), int)), r"\(2, 80\)"),
        (lambda: backtrack.generate_sudoku(difficulty="unique"), "easy, medium"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_limit_cannot_drop_answers():
    with pytest.raises(TypeError, match="limit"):
        backtrack.solve_sudoku([PUZZLE] * 3, limit=1)


def test_a_zero_that_may_be_a_symbol_is_never_taken_for_a_blank():
    assert backtrack.latin([[0, 1, None], [None, None, 0], [None] * 3], symbols="0-2").count() == 1
    grid = np.full((4, 4), -1)
    grid[0, 0] = 0
    assert backtrack.sudoku(grid, symbols="0-3").count() == 72
    assert backtrack.count_sudoku(grid[np.newaxis], symbols="0-3") == [72]
    with pytest.raises(ValueError, match="symbols"):
        backtrack.latin([[0, 1, 2], [1, 2, 0], [2, 0, -1]])
    assert backtrack.latin([[1, 2, 3], [0, 0, None], [-1, 0, 0]]).count() == 2
