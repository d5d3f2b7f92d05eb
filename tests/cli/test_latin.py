import pytest

ROWS = ["2 1 3 4", "1 3 . 2", ". 2 . 3", ". . 2 1"]
SOLUTION = "2 1 3 4 1 3 4 2 4 2 1 3 3 4 2 1\n"


@pytest.mark.parametrize("title", ["", "order 4\n", "4\n"])
@pytest.mark.parametrize(
    ("separator", "blank"), [(" ", "."), (" ", "0"), (",", "-1"), (", ", "0"), (";", ""), ("", ".")]
)
def test_forms(backtrack, title, separator, blank):
    text = "".join(row.replace(" ", separator).replace(".", blank) + "\n" for row in ROWS)
    assert backtrack("latin", stdin=title + text).stdout == SOLUTION


@pytest.mark.parametrize(("order", "count"), [(1, 1), (2, 2), (3, 12), (4, 576)])
def test_listed_squares_read_back(backtrack, order, count):
    squares = backtrack("latin", order, "--all").stdout
    assert len(set(squares.splitlines())) == count
    assert backtrack("latin", stdin=squares).stdout == squares


def test_empty_squares(backtrack):
    assert backtrack("latin", 3, "--reduced").stdout == "1 2 3 2 3 1 3 1 2\n"
    assert backtrack("latin", 8, "--reduced", "--count").stdout == "535281401856\n"
    assert backtrack("latin", 7, "--count", "--limit", 10**9).stdout == "1000000000\n"
    assert backtrack("latin", 12, "--count", "--limit", 1000).stdout == "1000\n"
    square, verdict = backtrack("latin", 100).stdout.split("\t")
    cells = square.split()
    assert verdict == "multiple\n"
    assert all(len({*cells[i::100]}) == len({*cells[100 * i :][:100]}) == 100 for i in range(100))
    assert "--size" in backtrack("latin", 3, "--size", 4, code=2).stderr
    assert "1 to 100" in backtrack("latin", 101, code=2).stderr


def test_numbered_from_zero(backtrack):
    text = "0 1 2\n1 . .\n. . .\n"
    assert "--symbols 0-2" in backtrack("latin", stdin=text, code=2).stderr
    assert backtrack("latin", "--symbols", "0-9", stdin=text).stdout == "0 1 2 1 2 0 2 0 1\n"


def test_no_completion(backtrack):
    assert backtrack("latin", stdin="1 .\n. 2\n", code=1).stdout == "none\n"
    assert backtrack("latin", "--reduced", stdin="\n".join(ROWS), code=1).stdout == "none\n"
    assert "5 at 1,1" in backtrack("latin", stdin="5 .\n. 2\n", code=2).stderr


@pytest.mark.parametrize("isa", ["plain", "avx2"])
def test_shards_of_a_count_agree_between_instruction_sets(backtrack, isa):
    first = backtrack("latin", 9, "--count", "--shard", "0/2", env={"BACKTRACK_ISA": isa}).stdout
    second = backtrack("latin", 9, "--count", "--shard", "1/2").stdout
    assert int(first) and int(second)
    assert int(first) + int(second) == 5524751496156892842531225600


def test_long_lists_of_a_large_square(backtrack):
    squares = backtrack("latin", 24, "--all", "--limit", 1000).stdout.splitlines()
    assert len(set(squares)) == 1000
    text = "\n".join(squares) + "\n"
    assert backtrack("latin", stdin=text).stdout == text


def test_a_heading_wider_than_any_square(backtrack):
    text = (" ".join(map(str, range(1, 103))) + "\n") * 104
    assert "102x102" in backtrack("latin", "--size", 100, stdin=text, code=2).stderr


def test_a_huge_limit_is_met_by_renaming_numbers(backtrack):
    assert backtrack("latin", 30, "--count", "--limit", 10**15).stdout == f"{10**15}\n"


def test_numbered_rows_and_columns_are_in_doubt(backtrack):
    rows = "".join(f"{i},{row.replace(' ', ',')}\n" for i, row in enumerate(ROWS))
    text = ",0,1,2,3\n" + rows.replace(".", "")
    assert "--size 4" in backtrack("latin", stdin=text, code=2).stderr
    assert backtrack("latin", "--size", 4, stdin=text).stdout == SOLUTION
