import json
from itertools import product

import pytest

SMALL = "a b c | x\na b\nc x\na x\nb c\n"


def solutions(done):
    return sorted(done.stdout.splitlines())


@pytest.mark.parametrize(
    "text",
    [
        SMALL,
        "| a title\n// and a comment\n\n" + SMALL.replace("c x\n", "c x\n\n  | no number\n"),
        "\ufeff" + SMALL.replace("\n", " \r\n").rstrip(),
        SMALL.replace("| x", "|x"),
        SMALL.replace(" ", "\t"),
        SMALL.replace(" ", "\u00a0"),
        SMALL.replace("a", "å" * 300),
    ],
)
def test_options_are_numbered_from_one_however_the_file_is_typed(backtrack, text):
    assert solutions(backtrack("cover", stdin=text)) == ["1 2", "3 4"]


def test_colours_of_any_length_must_agree(backtrack):
    text = "l r | s\nl s:dark-red\nr s:dark-rose\nr s:dark-red\nr s\n"
    assert backtrack("cover", stdin=text).stdout == "1 3\n"


@pytest.mark.parametrize(
    ("bounds", "count"), [("2", 6), ("1:2", 10), ("0:99999999999", 16), ("0", 1), ("5", 0)]
)
def test_multiplicities(backtrack, bounds, count):
    text = f"{bounds}|a\n" + "a\n" * 4
    assert backtrack("cover", "-c", stdin=text, code=int(not count)).stdout == f"{count}\n"


def test_the_empty_choice_is_an_empty_line(backtrack):
    assert backtrack("cover", stdin="0:1|a\na\n").stdout == "\n1\n"


def test_an_option_with_no_primary_item_keeps_its_number(backtrack):
    done = backtrack("cover", stdin="a | x\nx\na\n")
    assert done.stdout == "2\n"
    assert ":2: " in done.stderr
    assert "no primary item" in done.stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("| only a comment\n", "no line that names the items"),
        ("a b\n\na z\n", "bad.dlx:3: item 'z' is not among the items on line 1"),
        ("My puzzle\na b\na b\n", "start a title or comment with '|'"),
        ("a,b,c\na,b\n", "not commas"),
        ("a b\na b a\n", "bad.dlx:2: item 'a' appears twice"),
        ("a b | a\n", "bad.dlx:1: item 'a' is named twice"),
        ("a | b | c\n", "second '|'"),
        ("a| b\n", "needs a space before it"),
        ("3:2|a\n", "lower bound above"),
        ("a | 2|b\n", "takes no bounds"),
        ("a x:red\n", "':' or '|' in its name"),
        ("a\na:red\n", "item 'a' is primary"),
        ("a | x\na x:\n", "item 'x' has no colour"),
    ],
)
def test_errors_name_the_line_and_the_item(backtrack, tmp_path, text, message):
    (tmp_path / "bad.dlx").write_text(text)
    done = backtrack("cover", "bad.dlx", code=2)
    assert done.stdout == ""
    assert message in done.stderr


def test_other_formats(backtrack):
    lines = backtrack("cover", "--format", "jsonl", stdin=SMALL).stdout.splitlines()
    assert sorted(json.loads(line)["solution"] for line in lines[:-1]) == [[1, 2], [3, 4]]
    assert "1 (a b) 2 (c x)" in backtrack("cover", "--format", "pretty", stdin=SMALL).stdout


def langford(n):
    items = [f"v{k}" for k in range(1, n + 1)] + [f"p{i}" for i in range(2 * n)]
    options = [f"v{k} p{i} p{i + k + 1}" for k in range(1, n + 1) for i in range(2 * n - k - 1)]
    return "\n".join([" ".join(items), *options])


def dominoes(rows, columns):
    cells = [(r, c) for r in range(rows) for c in range(columns)]
    options = [f"{r},{c} {r},{c + 1}" for r, c in cells if c + 1 < columns]
    options += [f"{r},{c} {r + 1},{c}" for r, c in cells if r + 1 < rows]
    return "\n".join([" ".join(f"{r},{c}" for r, c in cells), *options])


@pytest.mark.parametrize(("text", "count"), [(langford(11), 35584), (dominoes(6, 8), 167089)])
def test_long_listings_have_one_order(backtrack, text, count):
    listing = backtrack("cover", "-j", 1, stdin=text).stdout
    assert len(set(listing.splitlines())) == listing.count("\n") == count
    other = backtrack("cover", "-j", 3, stdin=text, env={"BACKTRACK_ISA": "plain"})
    assert other.stdout == listing


def test_a_tidy_file_of_latin_squares_is_swept(backtrack):
    options = [
        [f"c{c},{v}", f"p{r},{c}", f"r{r},{v}"]
        for r, c, v in product(range(1, 7), range(1, 7), range(7))
        if v not in (r, c)
    ]
    items = sorted({item for option in options for item in option})
    text = "\n".join(map(" ".join, [items, *options]))
    done = backtrack("cover", "--count", "--stats", stdin=text)
    assert done.stdout == "16942080\n"
    assert "frontier sweep" in done.stderr


def test_shards_of_a_sweep_add_up(backtrack):
    counts = [backtrack("cover", "-c", "--shard", f"{i}/3", stdin=dominoes(8, 8)) for i in range(3)]
    assert sum(int(done.stdout) for done in counts) == 12988816


def test_a_count_that_only_a_sweep_can_do_stops_at_the_memory_limit(backtrack):
    limits = ["--memory-limit", "4M", "--time-limit", "60s"]
    done = backtrack("cover", "-c", *limits, stdin=dominoes(40, 40), code=3)
    assert "memory" in done.stderr
