"""Queens, paths, words, cover and tile: the forms of their arguments and solutions."""

import itertools
from pathlib import Path

import backtrack
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

EXAMPLES = Path(__file__).parents[1] / "data/examples"
patient = settings(deadline=None, derandomize=True)


@patient
@given(st.integers(1, 6), st.sets(st.tuples(st.integers(0, 5), st.integers(0, 5)), max_size=5))
def test_queens_against_brute_force(n, blocked):
    expected = [
        columns
        for columns in itertools.permutations(range(n))
        if len({r + c for r, c in enumerate(columns)}) == n
        and len({r - c for r, c in enumerate(columns)}) == n
        and not blocked & set(enumerate(columns))
    ]
    cells = [[".#"[(r, c) in blocked] for c in range(n)] for r in range(n)]
    for board in cells, list(map("".join, cells)), "\r\n".join(map("".join, cells)):
        assert list(backtrack.queens(board)) == expected


def test_queens_of_other_sizes():
    assert backtrack.queens(np.int64(8), unique=True).count() == 12
    assert sorted(backtrack.queens(70000).first()) == list(range(70000))
    assert backtrack.queens(10).array().tolist() == list(map(list, backtrack.queens(10)))
    assert backtrack.queens(3).array().size == 0


def walks(open_cells, path, goal):
    if path[-1] == goal:
        yield path
        return
    r, c = path[-1]
    for cell in {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)} & open_cells - set(path):
        yield from walks(open_cells, (*path, cell), goal)


@patient
@given(st.sets(st.integers(1, 10), max_size=4))
def test_paths_against_brute_force(walls):
    grid = np.array([i in walls for i in range(12)]).reshape(3, 4)
    expected = sorted(walks({divmod(i, 4) for i in range(12) if i not in walls}, ((0, 0),), (2, 3)))
    text = ["".join(".#"[wall] for wall in row) for row in grid.tolist()]
    for maze, wall in (text, None), (pd.DataFrame(grid), 1), ((1 - grid).tolist(), 0):
        found = backtrack.paths(maze, (0, 0), (2, 3), wall=wall)
        assert sorted(found) == expected
        assert found.count() == len(expected)
    short = backtrack.paths(text, (0, 0), (2, 3), length=range(8))
    assert sorted(short) == [path for path in expected if len(path) <= 8]


def test_the_forms_of_paths():
    assert backtrack.paths("7x7").count() == backtrack.paths((7, 7)).count() == 575780564
    assert backtrack.paths((3, 3), hamiltonian=True).count() == 2
    assert sorted(backtrack.paths((2, 2), moves=["right", "down"], directions=True)) == [
        ("D", "R"),
        ("R", "D"),
    ]
    diagonal = backtrack.paths((300, 300), moves=8, shortest=True)
    assert list(diagonal) == [tuple((i, i) for i in range(300))]
    picture = EXAMPLES / "maze.png"
    assert backtrack.paths(picture).first() == backtrack.paths(picture.read_bytes()).first()
    assert backtrack.paths(picture).count() > 0


def test_spaces_at_the_edges_of_given_rows_are_cells():
    ring = ["   ", " # ", "   "]
    for maze in ring, [list(row) for row in ring], [["", "", ""], [".", "#", ""], ["", "", ""]]:
        assert sorted(backtrack.paths(maze, directions=True)) == [tuple("DDRR"), tuple("RRDD")]
    assert backtrack.paths(["S ", "G "]).count() == 2


def test_words(tmp_path):
    for board in "CA/ÑT", ["ca", "ñt"], [["c", "a"], ["ñ", "t"]], "c a\nñ t\n":
        assert list(backtrack.words(board, "Tñ")) == [((1, 1), (1, 0))]
    assert backtrack.words([["qu", "i"], ["?", "t"]], "quits").count() == 1
    (tmp_path / "list").write_bytes(b"\xef\xbb\xbfCat\r\nact\rat\r\n")
    dictionary = backtrack.WordList(tmp_path / "list")
    assert list(dictionary) == ["act", "at", "cat"]
    assert (dictionary[-1], "at" in dictionary) == ("cat", True)
    assert list(backtrack.words("ca/xt", dictionary=dictionary, boggle=True)) == ["act", "cat"]
    assert list(backtrack.words("ca/xt", dictionary={"at", "ct"}, min_length=2)) == ["at"]
    assert backtrack.score_boards(["caxt", "ca\nxt", "xxxx"], dictionary) == [2, 2, 0]


@patient
@given(st.lists(st.sets(st.sampled_from([0, "b", (1, 2), None, "spare"]), min_size=1), max_size=8))
def test_cover_against_brute_force(options):
    primary = [0, "b", (1, 2), None]
    expected = [
        chosen
        for size in range(5)
        for chosen in itertools.combinations(range(len(options)), size)
        if all(sum(item in options[i] for i in chosen) == 1 for item in primary)
        and sum("spare" in options[i] for i in chosen) <= 1
        and all(options[i] != {"spare"} for i in chosen)
    ]
    assert sorted(backtrack.cover(dict(enumerate(options)), primary, ["spare"])) == sorted(expected)


def test_the_forms_of_cover():
    options = [[1, 2], [3], [2, 3]]
    ((first, second),) = backtrack.cover(options)
    assert first is options[0]
    assert second is options[1]
    assert list(backtrack.cover(iter(option) for option in options)) == [((1, 2), (3,))]
    letters = [frozenset(letter) for letter in "abcdefgh"]
    assert list(backtrack.cover(set(letters))) == [tuple(letters)]
    assert backtrack.cover([["x"]] * 5, {"x": (2, 3)}).count() == 20
    assert backtrack.cover([["x"]] * 5, {"x": (1, None)}).count() == 31
    coloured = {"p": {"a": None, "s": 0}, "q": {"b": None, "s": 0}, "r": {"b": None, "s": "red"}}
    assert list(backtrack.cover(coloured, secondary="s")) == [("p", "q")]
    assert "</script>" in backtrack.cover({"</script>": [1]}).trace().text


def test_text_is_not_taken_for_options():
    with pytest.raises(TypeError, match="not text"):
        backtrack.cover("a b\na\nb")


def test_blank_cells_of_a_board_are_open():
    board = [["", "Q", "", " "], *[[""] * 4] * 3]
    assert list(backtrack.queens(board)) == [(1, 3, 0, 2)]
    assert backtrack.tile([["", "#"], ["", ""]], ["LL/L"]).first() == (("L", "#"), ("L", "L"))


def test_tile():
    assert backtrack.tile("8x8", "dominoes", repeat=True).count() == 12988816
    assert list(backtrack.tile(["..", ".#"], ["LL/L"])) == [(("L", "L"), ("L", "#"))]
    assert backtrack.tile((2, 3), "LL\nL\n\nJJ\n.J\n").count() == 2
    layers = backtrack.tile((2, 3, 4), "dominoes", repeat=True).first()
    assert np.array(layers).shape == (4, 2, 3)
    assert backtrack.tile((3, 3, 3), "soma", unique=True).count() == 240


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: backtrack.queens(0), "size|queens"),
        (lambda: backtrack.queens(-1), "at least"),
        (lambda: backtrack.queens(2**70), "too large"),
        (lambda: backtrack.queens("..\n.z"), "line 2"),
        (lambda: backtrack.combinations("abc", -1), "at least 0"),
        (lambda: backtrack.subsets("abc", range(0, 4, 2)), "step of 1"),
        (lambda: backtrack.permutations("abc", repeat=True), "needs k"),
        (lambda: backtrack.permutations("abc").rank("abd"), "'d' is not"),
        (lambda: backtrack.paths([[0, 1], [0, 0]]), "wall=1"),
        (lambda: backtrack.paths([[0, 2], [0, 0]], wall=1), "only 0 and 1"),
        (lambda: backtrack.paths([[0, 1], [0]], wall=1), "row 1"),
        (lambda: backtrack.paths((3, 3), (5, 5)), "outside"),
        (lambda: backtrack.paths((3, 3), moves="sideways"), "sideways"),
        (lambda: backtrack.words("ab/cd"), "word or a dictionary"),
        (lambda: backtrack.words("ab/cd", dictionary="words.txt"), "Path"),
        (lambda: backtrack.score_boards(["abcd", " "], ["abc"]), "board 1"),
        (lambda: backtrack.cover([[1, 2]], [1]), "2 is neither"),
        (lambda: backtrack.cover([[1, 1]]), r"option \[1, 1\]: 1 appears twice"),
        (lambda: backtrack.cover([{"a": "red"}]), "'a' has a colour"),
        (lambda: backtrack.cover([[1]], [1], [1]), "twice"),
        (lambda: backtrack.tile((2, 2), "hexagons"), "built-in pieces"),
    ],
)
def test_bad_input_raises_at_once(call, message):
    with pytest.raises(ValueError, match=message):
        call()
