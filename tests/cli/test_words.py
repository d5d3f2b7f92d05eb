"""words, against a brute force that shares nothing with it."""

import itertools
import json
import random
import unicodedata

import pytest

STEPS = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)]
POINTS = [0, 0, 0, 1, 1, 2, 3, 5]


def letters(text):
    found = []
    for point in unicodedata.normalize("NFC", text.casefold()):
        if unicodedata.category(point).startswith("M"):
            found[-1] += point
        else:
            found.append(point)
    return found


def paths(board, word, moves, straight, boggle):
    tiles = {
        (row, column): letters("qu" if boggle and cell == "q" else cell)
        for row, cells in enumerate(board, 1)
        for column, cell in enumerate(cells, 1)
    }

    def extend(path, cell, rest, steps):
        tile = tiles.get(cell)
        if not tile or cell in path or tile not in (["?"], rest[: len(tile)]):
            return
        if len(tile) == len(rest):
            yield [*path, cell]
            return
        for down, right in steps:
            onward = [(down, right)] if straight else steps
            after = (cell[0] + down, cell[1] + right)
            yield from extend([*path, cell], after, rest[len(tile) :], onward)

    return [path for cell in tiles for path in extend([], cell, letters(word), STEPS[:moves])]


@pytest.mark.parametrize("seed", range(40))
def test_agrees_with_brute_force(backtrack, tmp_path, seed):
    draw = random.Random(seed)
    alphabet = draw.choice(
        ["a b", "a q u", "É e\u0301 e Σ ς", "ß s S a", "नि न क", "th t h q u"]
    ).split()
    weights = [5] * len(alphabet) + [draw.choice([0, 0, 2])]
    columns = draw.randint(2, 4)
    board = [draw.choices([*alphabet, "?"], weights, k=columns) for _ in range(draw.randint(1, 3))]
    words = ["".join(draw.choices(alphabet, k=draw.randint(1, 5))) for _ in range(60)]
    (tmp_path / "list").write_text("\n".join(words))
    rules = moves, straight, boggle = draw.choice([4, 8]), draw.random() < 0.2, draw.random() < 0.5
    least = draw.randint(1, 4)
    arguments = ["words", "--board", "/".join(map(" ".join, board)) + "/", "--moves", moves]
    arguments += ["--min-length", least] + ["--straight"] * straight + ["--boggle"] * boggle

    found = {w for w in words if len(letters(w)) >= least and paths(board, w, *rules)}
    folded = sorted({"".join(letters(word)) for word in found})
    assert backtrack(*arguments, "--dict", "list", code=0 if found else 1).stdout.split() == folded
    score = sum([*POINTS, 11][min(len(letters(word)), 8)] for word in folded)
    assert backtrack(*arguments, "--dict", "list", "--score").stdout == f"{score}\n"
    for word in [*sorted(found, key=lambda w: (len(w), w))[-1:], words[0]]:
        expected = paths(board, word, *rules) if word in found else []
        lines = backtrack(*arguments, "--word", word, code=0 if expected else 1).stdout.splitlines()
        assert sorted(lines) == sorted(" ".join(f"{r},{c}" for r, c in path) for path in expected)


def field(*others, size=12):
    cells = [["a"] * size for _ in range(size)]
    for row, column, letter in others:
        cells[row][column] = letter
    return "/".join(map("".join, cells))


WALL = [(6, column, "x") for column in range(12)]


@pytest.mark.parametrize(
    ("board", "word", "code"),
    [
        (field(), "a" * 145, 1),
        (field(), "a" * 144, 0),
        (field((5, 5, "b")), "a" * 143 + "b", 0),
        (field((5, 5, "b")), "a" * 50 + "b" + "a" * 50, 0),
        (field((0, 0, "b"), (11, 11, "b")), "a" * 30 + "bab" + "a" * 30, 1),
        (field((0, 0, "b"), (11, 11, "c")), "b" + "a" * 100 + "c", 1),
        (field((0, 0, "b"), (11, 11, "c")), "b" + "a" * 101 + "c", 0),
        (field((0, 0, "b"), (0, 1, "c"), (1, 0, "x")), "a" * 40 + "cb" + "a" * 40, 1),
        (field((0, 0, "x"), (11, 11, "x")), "a" * 142, 1),
        (field(*WALL), "a" * 73, 1),
    ],
    ids=range(10),
)
def test_boards_of_nearly_one_letter(backtrack, board, word, code):
    arguments = ["words", "--board", board, "--time-limit", "10s"]
    backtrack(*arguments, "--word", word, "--first", code=code)
    listed = backtrack(*arguments, "--dict", "-", stdin=f"aaa\n{word}\n").stdout.split()
    assert listed == ["aaa", word][: 2 - code]


def test_many_words_that_lack_a_letter_on_a_large_board(backtrack):
    words = ["a" * size + end for size in range(1, 500) for end in "bcdefghi"] + ["aaa"]
    arguments = ["words", "--board", field(size=200), "--dict", "-", "--time-limit", "10s"]
    assert backtrack(*arguments, stdin="\n".join(words)).stdout == "aaa\n"


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff\r\nC A X \r\n\r\nx t x",
        "c,a,x\nx,t,x\n,,\n",
        'sep=;\n"c";"a";"x"\n"x";"t";"x"\n',
        "+---+---+---+\n| c | a | x |\n+---+---+---+\n| x | t | x |\n+---+---+---+\n",
        "  cax\n  xtx\n",
        "cax xtx xxx",
        "Word search 12\ncax\nxtx\n",
        "# my board\nAnimals\n\ncax\nxtx\n",
        "Board,,\nc,a,x\nx,t,x\n",
        "```text\ncax\nxtx\n```\n",
        "No:\ncax\nxtx\n",
        "\tc\ta\tx\n\tx\tt\tx\n",
        '[["c","a","x"],["x","t","x"]]',
        "[\n  ['c', 'a', 'x'],\n  ['x', 't', 'x']\n]\n",
        "{'c','a','x'},\n{'x','t','x'}\n",
        "(('c', 'a', 'x'), ('x', 't', 'x'))",
        "Animals (easy)\ncax\nxtx\n",
        "| c | a | x |\n|---|:-:|---|\n| x | t | x |\n",
        "┌─┬─┬─┐\n│c│a│x│\n├─┼─┼─┤\n│x│t│x│\n└─┴─┴─┘\n",
    ],
)
def test_boards_as_people_save_them(backtrack, text):
    assert backtrack("words", "--word", "cat", stdin=text).stdout == "1,1 1,2 2,2\n"


def test_shards_of_a_list_on_a_large_board(backtrack, tmp_path):
    draw = random.Random(1)
    board = "/".join("".join(draw.choices("abcdefghij", k=40)) for _ in range(40))
    words = {"".join(draw.choices("abcdefghij", k=draw.randint(3, 7))) for _ in range(3000)}
    (tmp_path / "list").write_text("\n".join(sorted(words)))
    arguments = ["words", "--board", board, "--dict", "list"]
    parts = [backtrack(*arguments, "--shard", f"{i}/3").stdout.split() for i in range(3)]
    rows = [list(row) for row in board.split("/")]
    some = sorted(words)[::100]
    assert [any(word in part for part in parts) for word in some] == [
        bool(paths(rows, word, 4, False, False)) for word in some
    ]
    assert sorted(itertools.chain(*parts)) == backtrack(*arguments).stdout.split()


def test_lists_as_people_save_them(backtrack):
    text = '\ufeffTAC\xa0\r\n\r\n  "cat",\r\ntop cat\r\ncat'
    done = backtrack("words", "--board", "cat", "--dict", "-", "--format", "jsonl", stdin=text)
    assert [json.loads(line).get("solution") for line in done.stdout.splitlines()] == [
        "cat",
        "tac",
        None,
    ]


@pytest.mark.parametrize("isa", ["avx512", "avx2", "plain"])
def test_scores_with_cells_that_are_wild_or_in_no_word(backtrack, tmp_path, isa):
    (tmp_path / "list").write_text("cat\ncot\ntot\ntoot\ntranq\nquit\n")
    boards = "c?/xt\nca/.t\nt?t/\nt??t/\nqi/?t\n" + "x" * 32 + "c?t/\n"
    arguments = ["words", "--boggle", "--score", "--dict", "list"]
    done = backtrack(*arguments, stdin=boards, env={"BACKTRACK_ISA": isa})
    assert done.stdout.split() == ["2", "1", "1", "4", "1", "2"]


def test_scores_trace_the_first_board(backtrack, tmp_path):
    (tmp_path / "list").write_text("cat\n")
    arguments = ["words", "--score", "--dict", "list", "--trace", "tree.dot"]
    assert backtrack(*arguments, stdin="\ncaxt\nxxxx\n").stdout == "1\n0\n"
    assert (tmp_path / "tree.dot").read_text().count('class="solution"') == 1


def test_rows_that_are_scored_as_boards_get_a_warning(backtrack, tmp_path):
    (tmp_path / "list").write_text("cat\n")
    assert "one board" in backtrack("words", "--score", "--dict", "list", stdin="caxt\n" * 4).stderr
    assert backtrack("words", "--score", "--dict", "list", stdin="caxt\n" * 5).stderr == ""


def test_scores_stream_up_to_a_bad_line(backtrack, tmp_path):
    (tmp_path / "list").write_text("cat\nact\nquit\nat\n")
    arguments = ["words", "--boggle", "--score", "--dict", "list"]
    boards = "CATX\n\nq i t x\nQu,i/t,x\nxxx/cat\n" * 20_000
    assert backtrack(*arguments, stdin=boards).stdout == "2\n1\n1\n1\n" * 20_000
    assert backtrack(*arguments, "-n", 50_001, stdin=boards).stdout.count("\n") == 50_001
    done = backtrack(*arguments, stdin=boards + "abcde\ncatx\n", code=2)
    assert done.stdout.count("\n") == 80_000
    assert ":100001: 5 cells do not make a square" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        (["--word", "a"], "abc\nab\n", ":2: row 2 has 2 cells"),
        (["--word", "a"], "abc d\nabcd\n", ":1: 'abc' is too long"),
        (["--word", "a"], "a ing c\nd e f\n", ":1: 'ing' is too long"),
        (["--word", "a"], "a b c   find: cab\nd e f\n", ":1: 'find:' is too long"),
        (["--word", "a"], "My board\nabcd\nabc\n", ":3: row 2 has 3 cells"),
        (["--word", "a"], "abc\nabcd\nabcd\n", ":2: row 2 has 4 cells"),
        (["--word", "a"], "Cats\n\nabcd\nabcd\n", ":1: this could be a title or a row"),
        (["--word", "a"], "a,b,\n,c,d\n", ":2: a cell is empty"),
        (["--word", "a"], "a\t\tb\nc\t\td\n", ":1: a cell is empty"),
        (["--board", "a", "--dict", "-"], "2\nact/SM\ncat/S\n", "one word a line"),
        (["--word", "a"], "\n", "no cells"),
        (["--word", "a"], "a,,b\n,c,d\n", ":1: a cell is empty"),
        (["--word", "", "--board", "a"], "", "empty"),
        (["--board", "a"], "", "--word"),
        (["--board", "a", "--word", "a", "--score"], "", "--dict"),
        (["--board", "a", "--dict", "-"], "the,100\ncat,5\n", "one word a line"),
        (["--dict", "-"], "a", "standard input"),
    ],
)
def test_refusals(backtrack, arguments, stdin, message):
    assert message in backtrack("words", *arguments, stdin=stdin, code=2).stderr
