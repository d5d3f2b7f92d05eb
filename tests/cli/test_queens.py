import json

import pytest

ROWS = [".Q...", ".....", "..#..", ".....", "#...."]


def is_solution(line):
    columns = [int(word) for word in line.split()]
    size = len(columns)
    lines = [{column + slope * row for row, column in enumerate(columns)} for slope in (1, -1)]
    return set(columns) == set(range(1, size + 1)) and all(len(held) == size for held in lines)


def test_lists_in_order(backtrack):
    assert backtrack("queens", 4).stdout == "2 4 1 3\n3 1 4 2\n"
    assert backtrack("queens", 6, "--unique").stdout == "2 4 6 1 3 5\n"
    assert backtrack("queens", 3, code=1).stdout == ""


def test_counts(backtrack):
    """OEIS A000170 and A002562."""
    assert backtrack("queens", 16, "--count").stdout == "14772512\n"
    assert backtrack("queens", 17, "--count", "--unique").stdout == "11977939\n"
    assert backtrack("queens", 30, "--count", "--limit", 7).stdout == "7\n"


def test_count_resumes(backtrack):
    arguments = ["queens", 17, "--count", "--unique", "-j", 1, "--checkpoint", "saved"]
    backtrack(*arguments, "--time-limit", "15ms", code=3)
    assert backtrack(*arguments).stdout == "11977939\n"


@pytest.mark.parametrize("size", [32, 33, 1000, 100_001])
def test_large_boards(backtrack, size):
    lines = backtrack("queens", size, "--limit", 3).stdout.splitlines()
    assert len(set(lines)) == 3
    assert all(is_solution(line) and line.count(" ") == size - 1 for line in lines)
    assert backtrack("queens", size, "--first").stdout.splitlines() == lines[:1]


def test_a_very_long_row_is_whole_in_every_format(backtrack):
    line = backtrack("queens", 600_000, "--first").stdout
    assert is_solution(line)
    record = backtrack("queens", 600_000, "--first", "--format", "jsonl").stdout.splitlines()[0]
    assert json.loads(record) == {"solution": list(map(int, line.split()))}


@pytest.mark.parametrize("size", [32, 60])
@pytest.mark.parametrize(
    "blocked",
    [
        lambda size, row, column: row >= size - 12 and column < size - 11,
        lambda _, row, column: (row + column) % 2,
    ],
    ids=["columns", "diagonals"],
)
def test_rows_that_reach_too_few_lines_have_no_solution(backtrack, size, blocked):
    rows = ("".join(".#"[blocked(size, r, c)] for c in range(size)) for r in range(size))
    assert backtrack("queens", "--count", stdin="\n".join(rows), code=1).stdout == "0\n"


def test_records(backtrack):
    lines = backtrack("queens", 4, "--format", "jsonl").stdout.splitlines()
    assert json.loads(lines[0]) == {"solution": [2, 4, 1, 3]}


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(ROWS),
        "\ufeff\r\n" + " \r\n".join(ROWS) + "\r\n\r\n",
        "Puzzle 3, from the book\n\n" + "\n".join(ROWS).lower(),
        "\n".join(" ".join(row) for row in ROWS).replace("Q", "♛"),
        "\n".join(",".join(f'"{square}"' for square in row) for row in ROWS) + "\n,,,,\n",
        "\n".join(";".join(row) for row in ROWS).replace(".", ""),
        "\n".join("\t".join(row) for row in ROWS).replace(".", ""),
        "\n+-+-+-+-+-+\n".join(f"|{'|'.join(row)}|" for row in ROWS),
        "\n|-|-|-|-|-|\n".join(f"|{'|'.join(row)}|" for row in ROWS),
        "\n".join(ROWS) + "\n# from the book\n",
    ],
)
def test_board_forms(backtrack, text):
    assert backtrack("queens", "-", stdin=text).stdout == "2 4 1 3 5\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no board"),
        ("...\n..\n...\n", ":2: row 2 has 2 squares"),
        ("...\n...\n", "must be square"),
        ("...\n.K.\n...\n", ":2: 'K' is not a square"),
        (".é.\n...\n...\n", ":1: 'é' is not a square"),
        ("." * 2001, "at most 2000"),
    ],
)
def test_bad_boards(backtrack, text, message):
    assert message in backtrack("queens", "-", stdin=text, code=2).stderr


@pytest.mark.parametrize("size", [0, -4, 10**9, 10**30])
def test_bad_sizes(backtrack, size):
    assert "from 1 to" in backtrack("queens", size, code=2).stderr


def test_attacking_queens_have_no_solution(backtrack):
    assert backtrack("queens", "--count", stdin="QQ..\n....\n....\n....\n", code=1).stdout == "0\n"


@pytest.mark.parametrize(("limit", "count"), [(20000, 20000), (45752, 45752), (45753, 45752)])
def test_a_limit_keeps_the_fast_count_of_classes(backtrack, limit, count):
    done = backtrack("queens", "14", "--unique", "--count", "--limit", str(limit), "--stats")
    assert done.stdout == f"{count}\n"
    assert "join of half boards" in done.stderr


def test_a_row_with_a_slip_is_no_title(backtrack):
    assert ":1: 'z'" in backtrack("queens", stdin=".Qz.\n" + "....\n" * 4, code=2).stderr
