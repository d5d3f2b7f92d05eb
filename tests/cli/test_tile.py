import json
import math
from itertools import permutations, product

import pytest

CORNER_AND_BAR = "AA\nA.\n\nBBB\n\nCC\n.C\n"


def tiles(line):
    """A tiling as a set of sets of (layer, row, column)."""
    cells = {}
    for z, layer in enumerate(line.split("//")):
        for y, row in enumerate(layer.split("/")):
            for x, label in enumerate(row.split() if " " in row else row):
                cells.setdefault(label, set()).add((z, y, x))
    cells.pop("#", None)
    return frozenset(map(frozenset, cells.values()))


def images(tiling):
    """All 48 rotations and reflections, moved back to the origin."""
    for axes, signs in product(permutations(range(3)), product((1, -1), repeat=3)):
        turned = [
            [[s * cell[a] for a, s in zip(axes, signs, strict=True)] for cell in tile]
            for tile in tiling
        ]
        low = [min(cell[i] for tile in turned for cell in tile) for i in range(3)]
        yield frozenset(
            frozenset(tuple(cell[i] - low[i] for i in range(3)) for cell in tile) for tile in turned
        )


def test_copies_get_different_labels(backtrack):
    lines = backtrack("tile", "2x3", "--pieces", "dominoes", "--repeat").stdout.split()
    assert sorted(lines) == ["AAB/CCB", "ABB/ACC", "ABC/ABC"]


def test_layers_and_walls(backtrack):
    assert backtrack("tile", "1x1x2", "--pieces", "dominoes").stdout == "A//A\n"
    assert backtrack("tile", "--pieces", "dominoes", stdin="#.\n#.\n").stdout == "#A/#A\n"


def test_a_large_board_has_numbered_labels(backtrack):
    line = backtrack("tile", "30x30", "--pieces", "tetrominoes", "--repeat", "--first").stdout
    assert [len(tile) for tile in tiles(line.strip())] == [4] * 225


def test_jsonl_has_a_label_for_each_cell(backtrack):
    out = backtrack("tile", "1x2", "--pieces", "dominoes", "--format", "jsonl").stdout
    assert json.loads(out.splitlines()[0]) == {"solution": ["A", "A"]}


@pytest.mark.parametrize(
    ("board", "pieces", "flags"),
    [
        ("4x4", "AA", ["--repeat"]),
        ("4x4", "AAA/A\n\nBB/BB", ["--repeat"]),
        ("2x2x3", "AA", ["--repeat"]),
        ("2x2x2", "A\n\nBB/B\n\nCC\n\nDD", []),
        ("3x3", CORNER_AND_BAR, []),
        ("3x3", "A\n\nBB\n\nCC\n\nDD/DD", []),
        ("4x4", "AAA/A\n\nBBB/..B", ["--repeat", "--one-sided"]),
        ("3x4", "AAA/A\n\nBBB/..B\n\nCC\n\nDD", ["--one-sided"]),
        ("4x4", "AAA/A", ["--repeat", "--one-sided"]),
        ("2x2x3", "AA/A//.A\n\nBB/B//./B\n\nCC\n\nDD", []),
        ("2x2x3", "AA/A//.A\n\nCC", ["--repeat"]),
    ],
)
def test_unique_keeps_one_of_each_class(backtrack, board, pieces, flags):
    def run(*more):
        return backtrack("tile", board, "--pieces", "-", *flags, *more, stdin=pieces).stdout.split()

    every = set(map(tiles, run()))
    kept = [tiles(line) for line in run("--unique")]
    symmetric = [
        all(turned in every for turned in column)
        for column in zip(*map(images, every), strict=True)
    ]
    classes = [{t for t, ok in zip(images(k), symmetric, strict=True) if ok} for k in kept]
    assert set().union(*classes) == every
    assert sum(map(len, classes)) == len(every)
    assert run("--count") == [str(len(every))]
    assert run("--unique", "--count") == [str(len(kept))]


def test_one_sided_and_solid_pieces_are_not_mirrored(backtrack, tmp_path):
    (tmp_path / "board").write_text("...\n##.\n")
    backtrack("tile", "board", "--pieces", "-", stdin="LLL\nL\n")
    backtrack("tile", "board", "--pieces", "-", "--one-sided", stdin="LLL\nL\n", code=1)
    backtrack("tile", "2x2x2", "--pieces", "-", stdin="AA/A//.A\n\nBB/B//.B")
    backtrack("tile", "2x2x2", "--pieces", "-", stdin="AA/A//.A\n\nBB/B//./B", code=1)


@pytest.mark.parametrize(
    "text",
    [
        CORNER_AND_BAR.replace("\n", "\r\n"),
        "My pieces\n\n\n  AA\n  A\n\n# the bar\nBBB\n \nCC\n C",
        "A A\nA .\n\nB B B\n\nC C\n. C\n",
        "A,A,\nA,,\n,,\nB,B,B\n,,\nC,C,\n,C,\n",
        '"A";"A"\n"A";""\n\n"B";"B";"B"\n\n"C";"C"\n"";"C"\n',
        "AA/A\n\nBBB\n\nCC/.C",
        "##\n#\n\n###\n\n##\n.#\n",
        "AA\t\n A\t\n\n\tBBB\n\n\t C\n\tCC\n",
        "A A\t\nA\n\nB B B\n\nC C\n  C\n",
        "A A\nA .\n\nBBB\n\nCC\n.C\n",
        "```\nA:\nAA\nA\n\n# B\nBBB\n\nCC\n.C\n```\n",
    ],
)
def test_drawings_as_people_save_them(backtrack, text):
    def run(drawings):
        return sorted(backtrack("tile", "3x3", "--pieces", "-", stdin=drawings).stdout.split())

    assert run(text) == run(CORNER_AND_BAR)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("AA\nBB\n", ":2: 'B' is not the letter"),
        ("AABBCC\n\nDD\n", ":1: 'B' is not the letter"),
        ("AA\n\nB?\n", ":3: '?' means nothing"),
        ("## ##\n#  ##\n", ":1: this drawing has two parts"),
        ("\n", "there are no pieces"),
        ("A\n\n" * 3000, "at most 2048 pieces"),
    ],
)
def test_bad_drawings(backtrack, text, message):
    assert message in backtrack("tile", "2x2", "--pieces", "-", stdin=text, code=2).stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["6x10"], "--pieces"),
        (["6x10", "--pieces", "pentominos"], "pentominoes"),
        (["3x3x3", "--pieces", "soma", "--one-sided"], "flat board"),
        (["99999999999x2", "--pieces", "soma"], "at most"),
        (["0x2", "--pieces", "soma"], "no open cell"),
    ],
)
def test_bad_usage(backtrack, arguments, message):
    assert message in backtrack("tile", *arguments, code=2).stderr


@pytest.mark.parametrize(
    ("board", "piece"),
    [("100x102", "LLL/L"), ("40x44", "TTT/.T"), ("20x25", "YYYY/.Y"), ("8x9x10", "AA/A//.A")],
)
def test_large_boxes_are_built_from_small_ones(backtrack, board, piece):
    line = backtrack("tile", board, "--pieces", "-", "--repeat", "--first", stdin=piece).stdout
    shapes = set(images(tiles(piece.replace(".", "#"))))
    placed = tiles(line.strip())
    assert sum(map(len, placed)) == math.prod(map(int, board.split("x")))
    assert all(next(images([tile])) in shapes for tile in placed)


def test_stripes_refute_bars(backtrack):
    backtrack("tile", "50x50", "--pieces", "-", "--repeat", stdin="IIII", code=1)
    assert backtrack("tile", "4x5", "--pieces", "-", "--repeat", "-c", stdin="IIII").stdout == "3\n"


def test_each_part_of_a_board_must_balance(backtrack):
    rows = [["."] * 20 + ["#"] + ["."] * 20 for _ in range(20)]
    rows[0][0] = rows[19][19] = rows[0][21] = rows[19][40] = "#"
    board = "\n".join(map("".join, rows))
    backtrack("tile", "--pieces", "dominoes", "--repeat", "--first", stdin=board, code=1)
    parts = backtrack("tile", "--pieces", "dominoes", "--repeat", "-c", stdin="..#...\n..#...")
    assert parts.stdout == "6\n"


def test_a_piece_in_parts_may_span_a_wall(backtrack, tmp_path):
    (tmp_path / "board").write_text(".#.\n")
    assert backtrack("tile", "board", "--pieces", "-", stdin="A.A").stdout == "A#A\n"


def test_a_count_multiplies_classes_when_no_tiling_is_symmetric(backtrack):
    assert backtrack("tile", "2x3x10", "--pieces", "pentominoes", "-c").stdout == "96\n"
    assert backtrack("tile", "1x6", "--pieces", "-", "-c", stdin="A\n\nBB\n\nCCC").stdout == "6\n"
    assert backtrack("tile", "3x3", "--pieces", "-", "-c", stdin="A\n\nBBB/B.B/BBB").stdout == "1\n"


def test_many_large_tilings_come_out_whole(backtrack):
    arguments = ["tile", "60x60", "--pieces", "dominoes", "--repeat", "-n", 300]
    lines = backtrack(*arguments, "-j", 1).stdout.splitlines()
    assert len(set(lines)) == 300
    assert backtrack(*arguments, "-j", 3).stdout.splitlines() == lines


def test_a_few_tilings_of_a_large_box(backtrack):
    out = backtrack("tile", "60x60", "--pieces", "-", "--repeat", "-n", 50, stdin="LLL/L").stdout
    tilings = {tiles(line) for line in out.splitlines()}
    assert len(tilings) == 50
    shapes = set(images(tiles("LLL/L")))
    assert all(next(images([tile])) in shapes for tile in frozenset().union(*tilings))
    fewer = backtrack("tile", "4x32", "--pieces", "-", "--repeat", "-c", "-n", 9, stdin="OO/OO")
    assert fewer.stdout == "1\n"
