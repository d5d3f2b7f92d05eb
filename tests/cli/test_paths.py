import json
import random
import re
import struct
import zlib

import pytest

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
STEPS |= {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}


def brute_force(cells, moves, path, goal):
    row, column = path[-1]
    if path[-1] == goal:
        yield ""
        return
    for move in moves:
        down, across = STEPS[move]
        to = (row + down, column + across)
        if to not in path and {to, (row, to[1]), (to[0], column)} <= cells:
            for rest in brute_force(cells, moves, [*path, to], goal):
                yield f"{move} {rest}".strip()


@pytest.mark.parametrize("seed", range(12))
def test_agrees_with_brute_force(backtrack, seed):
    chance = random.Random(seed)
    cells = {(r, c) for r in range(4) for c in range(4) if chance.random() < 0.8}
    start, goal = chance.sample(sorted(cells), 2)
    moves = chance.sample(sorted(STEPS), chance.randint(5, 8))
    marks = dict.fromkeys(cells, ".") | {start: "S", goal: "G"}
    grid = "\n".join("".join(marks.get((r, c), "#") for c in range(4)) for r in range(4))
    expected = sorted(brute_force(cells, moves, [start], goal))
    arguments = ("paths", "--moves", ",".join(moves))
    code = 0 if expected else 1
    assert sorted(backtrack(*arguments, stdin=grid, code=code).stdout.splitlines()) == expected
    assert backtrack(*arguments, "--count", stdin=grid, code=code).stdout == f"{len(expected)}\n"


def png(rows):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 0, 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + bytes(row) for row in rows))
    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")
    )


@pytest.mark.parametrize(
    "maze",
    [
        "..#\n#..\n##.\n",
        "\ufeff\r\n..#  \r\n#..\r\n##.\r\n\r\n",
        "My first maze\n\ns.#\n#..\n##e",
        "S #\n#\n##G\n",
        ". . #\n# . .\n# # .\n",
        ",,#\n#,,\n#,#,\n",
        '"S";".";"#"\n"#";;\n"#";"#";"G"\n;;\n',
        "001\n100\n110\n",
        "sep=;\n0.0;0.0;1.0\n1.0;0.0;0.0\n1.0;1.0;0.0\n",
        "0.00e+00 0.00e+00 1.00e+00\n1.00e+00 0.00e+00 0.00e+00\n1 1 0\n",
        "```\n..#\n#..\n##.\n```\n",
        "```csv\n.,.,#,\n#,.,.,\n#,#,.,\n```\n",
        "    ..#\n    #..\n    ##.\n",
        "\tS #\n\t#\n\t##G\n",
        "[[0, 0, 1], [1, 0, 0], [1, 1, 0]]",
        "{{0,0,1},{1,0,0},{1,1,0}};",
        "[0 0 1; 1 0 0; 1 1 0]",
        json.dumps([[0, 0, 1], [1, 0, 0], [1, 1, 0]], indent=2),
        "0,0,1\n\n1,0,0\n1,1,0\n",
        ",0,0,1,\n,1,0,0,\n,1,1,0,\n",
        ",,,\n,.,.,#\n,#,.,.\n,#,#,.\n",
        "3 3\n..#\n#..\n##.\n",
        "3 3\n0 0 1\n1 0 0\n1 1 0\n",
        "[\n  [0, 0, 1],\n  [1, 0, 0],\n  [1, 1, 0]\n]\n",
        "type octile\nheight 3\nwidth 3\nmap\n.G@\nTS.\nWO.\n",
        "+--+--+--+\n      |  |\n+--+  +--+\n|  |     |\n+  +--+  +\n|     |  |\n+--+--+  +\n",
        "  +-+-+-+\n  S   | |\n  +-+ +-+\n  | |   |\n  | +-+ |\n  |   |G|\n  +---+-+\n",
        png([[255, 200, 0], [90, 255, 255], [0, 0, 255]]),
    ],
)
def test_every_form_gives_the_same_path(backtrack, maze):
    assert backtrack("paths", "--wall", "1", stdin=maze).stdout == "R D R D\n"


@pytest.mark.parametrize(
    ("maze", "arguments", "cells"),
    [
        ("##.#\n#..#\n#.##\n", [], "1,3 2,3 2,2 3,2"),
        ("  ## #\n  #  #\n  # ##\n", [], "1,3 2,3 2,2 3,2"),
        ("S\t\t\n#\t\tG\n", ["--shortest", "--first"], "1,1 1,2 2,2 2,3"),
        ("### \n\n ###\n\n### \n", ["--from", "3,1"], "3,1 4,1 4,2 4,3 4,4 5,4"),
        (" #\n  G\n", [], "1,1 2,1 2,2 2,3"),
        ("####\n#S..\n####\n", [], "2,2 2,3 2,4"),
        ("####\n#G..\n####\n", [], "2,4 2,3 2,2"),
        ("..\n.#\n", ["--moves", "down,left"], "1,2 1,1 2,1"),
        ("S.G\n", ["--from", "1,2"], "1,2 1,3"),
        ("S.G\n", ["--to", "1,1"], "1,1"),
    ],
)
def test_default_ends(backtrack, maze, arguments, cells):
    assert backtrack("paths", "--cells", *arguments, stdin=maze).stdout == f"{cells}\n"


@pytest.mark.parametrize(
    ("maze", "arguments", "message"),
    [
        ("S.\n.S\n", [], ":2: a second start at 2,2; the first is at 1,1"),
        ("..\n.é\n", [], ":2: unknown character 'é' at 2,2"),
        (".#.\n...\n", ["--from", "1,2"], "the start, 1,2, is in a wall"),
        ("..\n..\n", ["--to", "3,1"], "the goal, 3,1, is outside the 2x2 grid"),
        ("#..\n...\n", [], "--from"),
        ("01\n00\n", [], "--wall"),
        ("010\n00\n", ["--wall", "1"], ":2: row 2 has 2 cells"),
        ("Infinity,0\n0,0\n", ["--wall", "1"], ":1: unknown character 'I' at 1,1"),
        ("0.01,0\n0,0\n", ["--wall", "1"], ":1: unknown character '.'"),
        ("..\n\n..\n", [], ":2: an empty line"),
        ("####\n\n#SG#\n\n####\n", [], ":2: an empty line"),
        (",,\n,#,\n#,,\n", [], ":1: an empty row beside the grid"),
        (",,#\n,#,\n,,\n", [], ":3: an empty row beside the grid"),
        (",,1\n1,,\n,1,\n", ["--wall", "0"], ":2: a cell is empty"),
        ("0,,0\n0,0,\n", ["--wall", "1"], ":1: a cell is empty"),
        ("S\xa0G\n", [], "unknown character U+00A0 at 1,2"),
        ("+-----+\n|S | G|\n|     |\n+-----+\n", [], ":3: the wall at character 4"),
        ("+---+\n|S..|\n|..G|\n+---+\n", [], ":3: the start and the goal are in one cell"),
        ("\n", [], "there is no grid"),
        ("+--+--+\n|   | |\n+--+--+\n", [], ":2: the '|' at character 5"),
        ("type octile\nheight 2\nwidth 2\nmap\n..\n", [], "1 of its 2 rows"),
        ("type octile\nheight 99999\nwidth 99999\nmap\n..\n", [], "too large"),
        (png([[255] * 9] * 9)[:-20], [], "PNG"),
        ("", ["0x4"], "at least one row"),
        ("", ["4294967297x2"], "too large"),
        ("", ["2x2", "--moves", "right,sideways"], "'sideways' is not a move"),
        ("", ["2x2", "--from", "0,1"], "--from takes a row and a column"),
    ],
)
def test_bad_input_is_explained(backtrack, maze, arguments, message):
    done = backtrack("paths", *arguments, stdin=maze, code=2)
    assert message in done.stderr
    assert done.stdout == ""


def test_a_limit_cuts_the_same_listing(backtrack):
    lines = backtrack("paths", "5x5").stdout.splitlines(keepends=True)
    assert backtrack("paths", "5x5", "--limit", 1234).stdout == "".join(lines[:1234])


def test_json_lines_hold_the_same_paths(backtrack):
    *records, _ = map(
        json.loads, backtrack("paths", "4x4", "--format", "jsonl").stdout.splitlines()
    )
    assert [" ".join(r["solution"]) for r in records] == backtrack(
        "paths", "4x4"
    ).stdout.splitlines()


def test_listing_stays_out_of_a_large_pocket(backtrack):
    maze = "S..G" + "#" * 56 + "\n#." + "#" * 58 + "\n" + ("." * 60 + "\n") * 60
    assert backtrack("paths", stdin=maze, timeout=20).stdout == "R R R\n"


def test_a_sweep_is_sharded_by_prime(backtrack):
    for shard in range(3):
        done = backtrack(
            "paths", "14x14", "--count", "--shard", f"{shard}/3", "--checkpoint", shard
        )
        assert done.stdout == ""
    assert backtrack("merge", 0, 1, 2).stdout == "69450664761521361664274701548907358996488\n"


@pytest.mark.parametrize(
    "rules",
    ["", "--moves 8", "--moves 4,DR", "--length 0..20000", "--hamiltonian --to 1,2", "--from 9,9"],
)
def test_a_hopeless_count_is_refused_before_any_planning(backtrack, rules):
    """A survey of the cells would pass this memory limit, and say so."""
    done = backtrack("paths", "4096x4096", "-c", "--memory-limit", "16M", *rules.split(), code=3)
    assert "too wide" in done.stderr


@pytest.mark.parametrize("rules", ["25x25 --moves R,D,UL", "100x100 --length 0..300"])
def test_a_sweep_with_directions_is_refused_before_it_fills_the_memory(backtrack, rules):
    done = backtrack("paths", *rules.split(), "-c", "--memory-limit", "1G", code=3)
    assert re.search(r"needs at least \S+ [GT]B", done.stderr)
    assert "at least 1 GB" not in done.stderr


def test_a_wide_maze_is_refused_without_storing_its_forks(backtrack):
    maze = ("." * 1000 + "\n" + ".#.." * 250 + "\n") * 500
    done = backtrack("paths", "-c", "--memory-limit", "32M", stdin=maze, code=3)
    assert "too wide" in done.stderr


def test_wide_ground_is_counted_where_it_can_be(backtrack):
    for rules, count in [("--hamiltonian", 0), ("--to 1,1", 1), ("--to 1,2 --length 0..3", 2)]:
        done = backtrack("paths", "200x200", "-c", *rules.split(), code=None)
        assert done.stdout == f"{count}\n"


@pytest.mark.parametrize(
    "maze",
    ["..S\n.##\n.##\n..G\n", "....#\n.##.#\n.#...\n", "..#\n.#.\n...\n.#.\n", ".#S\n.#.\n..G\n"],
)
def test_an_open_first_column_of_spaces_is_no_indentation(backtrack, maze):
    spaced = backtrack("paths", "--cells", stdin=maze.replace(".", " "))
    assert spaced.stdout == backtrack("paths", "--cells", stdin=maze).stdout


def test_spaces_outside_a_walled_maze_are_indentation(backtrack):
    maze = "  # ###\n  #   #\n  ### #\n"
    assert backtrack("paths", "--cells", stdin=maze).stdout == "1,2 2,2 2,3 2,4 3,4\n"
