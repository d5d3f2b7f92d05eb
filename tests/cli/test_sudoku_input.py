"""Every way of writing a puzzle gives the clean line's answer, or a message that says why not."""

import subprocess
from itertools import chain, product

import pytest

PUZZLE = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
SOLUTION = "812753649943682175675491283154237896369845721287169534521974368438526917796318452"
ROWS = [PUZZLE[i : i + 9] for i in range(0, 81, 9)]


def grid(separator="", blank=".", rows=ROWS, end=""):
    return "".join(separator.join(blank if c == "." else c for c in r) + end + "\n" for r in rows)


def bands(between, upright=""):
    rows = [upright.join(r[i : i + 3] for i in (0, 3, 6)) + "\n" for r in ROWS]
    return between.join("".join(rows[i : i + 3]) for i in (0, 3, 6))


def labelled(labels, text, separator=","):
    return "".join(f"{a}{separator}{b}\n" for a, b in zip(labels, text.splitlines(), strict=True))


def quoted(text):
    return "".join('"' + row.replace(",", '","') + '"\n' for row in text.splitlines())


NUMBERS = [[int(c) for c in row.replace(".", "0")] for row in ROWS]

FORMS = {
    "line": PUZZLE + "\n",
    "zeros": PUZZLE.replace(".", "0") + "\r\n",
    "underscores": PUZZLE.replace(".", "_") + "  \n\n",
    "stars": "\n" + PUZZLE.replace(".", "*") + "\n",
    "ellipses": PUZZLE.replace("...", "…") + "\n",
    "comments": f"# from a book\n{PUZZLE} # hard\n",
    "id and rating": f"0000183b305c {PUZZLE}  10.7\n",
    "hash id": f"{'3fa9' * 16}\t{PUZZLE}\n",
    "numbered": f"Puzzle #3: {PUZZLE}\n",
    "titled line": f"Puzzle 1\n{PUZZLE}\n",
    "count above": f"1\n{PUZZLE}\n",
    "with solution": f"quizzes,solutions\n{PUZZLE},{SOLUTION}\n",
    "quoted csv": f'id;puzzle;rating\n"17";"{PUZZLE}";"10,7"\n',
    "spaced line": " ".join(PUZZLE) + "\n",
    "fields": ",".join(PUZZLE).replace(".", "") + "\n",
    "groups": " ".join(ROWS) + "\n",
    "rows": grid(),
    "fenced": f"```\n{grid()}```\n",
    "titled rows": "Grid 01\n" + grid(blank="0"),
    "id above rows": "12\n" + grid(),
    "rating below rows": grid() + "10.7\n",
    "spaced rows": grid(" ", "-1"),
    "double spaced": grid(" ", end="\n"),
    "stray empty line": grid(rows=ROWS[:4]) + "\n" + grid(rows=ROWS[4:]) + "\n",
    "bands": bands("\n", " "),
    "ruled": bands("---+---+---\n", "|"),
    "framed": "*-----------*\n" + bands("|---+---+---|\n", "|") + "*-----------*\n",
    "drawn": bands("───┼───┼───\n", "│").replace(".", "·"),
    "lists": "[" + "".join(f"[{', '.join(r.replace('.', '0'))}],\n" for r in ROWS) + "]\n",
    "spreadsheet": grid(",", ""),
    "spreadsheet with title": "My sudoku;;;;;;;;\n;;;;;;;;\n" + grid(";", "") + ";;;;;;;;\n",
    "spreadsheet with header": "c1,c2,c3,c4,c5,c6,c7,c8,c9\n" + grid(",", "0"),
    "spare column": grid(",", "", end=",") + "\n",
    "trailing comma": grid(", ", end=","),
    "decimals": grid(",", "-1", end=",").replace(",", ".0,"),
    "tabs": grid("\t", ""),
    "data frame": ",0,1,2,3,4,5,6,7,8\n"
    + "".join(f"{i},{row}\n" for i, row in enumerate(grid(",", "0").split())),
    "numbered columns": "1 2 3 4 5 6 7 8 9\n" + bands("---+---+---\n", "|"),
    "columns from zero": "0,1,2,3,4,5,6,7,8\n" + grid(",", "0"),
    "missing values": '"V1","V2","V3","V4","V5","V6","V7","V8","V9"\n' + grid(",", "NA"),
    "markdown": "".join(f"| {' | '.join(r.replace('.', ' '))} |\n" for r in ROWS),
    "assignment": "board = ["
    + "".join(f"({', '.join(r.replace('.', '0'))}),\n" for r in ROWS)
    + "]\n",
    "dated": "2024-01-05\n" + grid(),
    "quoted cells": quoted(grid(",", "")),
    "quoted list": f'7,"{NUMBERS}","{[*map(int, SOLUTION)]}"\n',
    "fields with solution": ",".join(PUZZLE + SOLUTION).replace(".", "") + "\n",
    "fields with words": "a17," + ",".join(PUZZLE) + ",10.7,multiple\n",
    "tags": f'{{"tags": ["hard"], "puzzle": "{PUZZLE}"}}\n',
    "solution as an array": f'{{"puzzle": "{PUZZLE}", "other": {[1] * 81}}}\n',
    "array of decimals": f"{[[float(n) for n in row] for row in NUMBERS]}\n",
    "named id": f'"Puzzle-17","{PUZZLE}"\n',
    "margin": ",,,,,,,,,\n" + labelled([""] * 9, grid(",", "")),
    "wide margins": labelled([","] * 9, grid(",", "", end=",,")) + "," * 12 + "\n",
    "row names": '"","V1","V2","V3","V4","V5","V6","V7","V8","V9"\n'
    + labelled([f'"{i + 1}"' for i in range(9)], grid(",", "NA")),
    "coordinates": "  1 2 3 4 5 6 7 8 9\n" + labelled("ABCDEFGHI", grid(" "), " "),
    "exponents": "".join(" ".join(f"{n:.18e}" for n in row) + "\n" for row in NUMBERS),
    "floats": "[" + "".join(f" [{'. '.join(map(str, row))}.]\n" for row in NUMBERS) + "]\n",
    "array": "array([" + ",\n".join(map(str, NUMBERS)) + "], dtype=uint8)\n",
    "json": f'{{"id": 3, "puzzle": {NUMBERS}, "clues": 21}}\n'.replace("0", "null"),
}


@pytest.mark.parametrize("form", FORMS)
def test_forms(backtrack, form):
    done = backtrack("sudoku", stdin=FORMS[form] * 3)
    assert (done.stdout.split(), done.stderr) == ([SOLUTION] * 3, "")


DAMAGE = {
    "short line": (PUZZLE[1:], "80 cells"),
    "long line": (PUZZLE + "1", "82 cells"),
    "half a line": (PUZZLE[:30], "30 cells"),
    "a few digits": ("12345", "5 cells"),
    "letter": ("x" + PUZZLE[1:], "'x' at 1,1"),
    "sign": ("?" + PUZZLE[1:], "'?'"),
    "words": ("not a puzzle", "not a puzzle"),
    "beside its solution": (f"{PUZZLE[1:]},{SOLUTION}", "80 cells"),
    "endless": ("1" * 200_000, "longer than"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_bad_line_costs_only_its_own_answer(backtrack, damage):
    line, reason = DAMAGE[damage]
    done = backtrack("sudoku", stdin=f"{PUZZLE}\n{line}\n{line}\n{PUZZLE}", code=2)
    assert done.stdout.split() == [SOLUTION, "invalid", "invalid", SOLUTION]
    assert ":2: " in done.stderr and reason in done.stderr


@pytest.mark.parametrize("between", ["\n", "Grid 02\n"])
@pytest.mark.parametrize("row", [0, 1, 4, 8])
@pytest.mark.parametrize("text", [None, "12.", "12......", "12........", "1x.......", "1ab......"])
def test_a_bad_grid_costs_only_its_own_answer(backtrack, between, row, text):
    damaged = grid(rows=ROWS[:row] + ([text] if text else []) + ROWS[row + 1 :])
    done = backtrack("sudoku", stdin=between.join([grid(), damaged, grid()]), code=2)
    assert done.stdout.split() == [SOLUTION, "invalid", SOLUTION]


def test_empty_spreadsheet_rows_inside_and_around_a_grid(backtrack):
    def count(*rows, code=0):
        return backtrack("sudoku", "-c", stdin="\n".join(rows), code=code).stdout

    assert count(",,,", "3,4,1,2", ",,,", "4,3,2,") == count("....3412....432.")
    assert count(",,,", "1,2,,", "3,4,1,2", "2,,,", ",,,", code=2) == "invalid\n"


def blanked(rows=(), columns=()):
    """The solution's rows, with these lines and one cell of each row left empty."""
    keep = [[r not in rows and c not in (*columns, r) for c in range(9)] for r in range(9)]
    return ["".join(SOLUTION[9 * r + c] if keep[r][c] else "." for c in range(9)) for r in range(9)]


@pytest.mark.parametrize("empty", [[], [0], [4], [8], [0, 8]])
def test_empty_rows_of_a_data_frame(backtrack, empty):
    rows = blanked(empty)
    text, heading = grid(",", "", rows), "0,1,2,3,4,5,6,7,8\n"
    expected = backtrack("sudoku", "--all", "".join(rows)).stdout
    for form in (text, heading + text, f",{heading}" + labelled(range(9), text)):
        assert backtrack("sudoku", "--all", stdin=f"{form}\n{form}").stdout == expected * 2


def test_a_margin_that_leaves_doubt(backtrack):
    text = labelled([""] * 9, grid(",", "", blanked(columns=[8])))
    assert "column to the left" in backtrack("sudoku", stdin=text, code=2).stderr
    text, values = sixteen("123456789ABCDEFG", "", ",")
    numbers = text.translate({ord(c): str(int(c, 17)) for c in "ABCDEFG"})
    text = "," * 16 + "\n" + labelled([""] * 16, numbers)
    assert "--size 16" in backtrack("sudoku", stdin=text, code=2).stderr
    solution = backtrack("sudoku", "--size", 16, stdin=text).stdout
    assert solution.split() == [str(value + 1) for value in values]


def sixteen(symbols, blank=".", separator=""):
    """A patterned grid that lacks its diagonal, and its solution's values from 0."""
    values = [[(4 * r + r // 4 + c) % 16 for c in range(16)] for r in range(16)]
    rows = [[blank if r == c else symbols[values[r][c]] for c in range(16)] for r in range(16)]
    return "".join(separator.join(row) + "\n" for row in rows), [*chain(*values)]


@pytest.mark.parametrize("symbols", ["123456789ABCDEFG", "abcdefghijklmnop"])
@pytest.mark.parametrize("separator", ["", " ", ","])
@pytest.mark.parametrize("blank", ".0")
def test_letters(backtrack, symbols, separator, blank):
    text, values = sixteen(symbols, blank, separator)
    expected = " ".join(str(value + 1) for value in values) + "\n"
    one_line = text.replace("\n", separator).rstrip(",")
    assert backtrack("sudoku", stdin=text + one_line).stdout == expected * 2


def test_a_zero_that_may_be_a_symbol_is_not_guessed(backtrack):
    text, values = sixteen("0123456789ABCDEF")
    assert "--symbols 0-F" in backtrack("sudoku", stdin=text, code=2).stderr
    assert backtrack("sudoku", "--symbols", "0-F", stdin=text).stdout.split() == [*map(str, values)]
    from_zero = PUZZLE.translate(str.maketrans("123456789", "012345678"))
    done = backtrack("sudoku", stdin=f"{PUZZLE}\n{from_zero}\n", code=2)
    assert done.stdout.split() == [SOLUTION, "invalid"]


def test_sixteen_cells_are_a_puzzle_unless_told(backtrack):
    empty = ("." * 16 + "\n") * 16
    assert backtrack("sudoku", "--count", stdin=empty).stdout == "288\n" * 16
    assert len(backtrack("sudoku", "--size", 16, "--first", stdin=empty).stdout.split()) == 256
    mistyped = "5" + (".2343412214343.1\n" * 16)[1:]
    assert backtrack("sudoku", "-c", stdin=mistyped, code=2).stdout == "invalid\n" + "1\n" * 15
    clash = "1 1" + " ." * 14 + "\n" + (". " * 16 + "\n") * 15
    assert backtrack("sudoku", stdin=clash, code=1).stdout == "none\n"


def test_text_without_a_puzzle(backtrack):
    for text in ["", "# nothing\n", "hello world\n"]:
        assert "no puzzle" in backtrack("sudoku", stdin=text, code=2).stderr


def test_other_encodings(backtrack):
    text = f"Rätsel 1\n{PUZZLE}\n".encode("utf-16")
    assert backtrack("sudoku", stdin=text, code=2).stderr.count("name its encoding") == 1
    assert backtrack("sudoku", "--encoding", "UTF-16", stdin=text).stdout == SOLUTION + "\n"


@pytest.mark.parametrize("form", ["line", "rows", "bands"])
def test_a_lone_puzzle_is_answered_at_once(build, form):
    command = ["timeout", "20", build / "backtrack", "sudoku"]
    with subprocess.Popen(command, stdin=-1, stdout=-1, text=True) as process:
        for _ in range(2):
            process.stdin.write(FORMS[form])
            process.stdin.flush()
            assert process.stdout.readline() == SOLUTION + "\n"


def test_many_batches_keep_order_and_line_numbers(backtrack):
    easy = "." + SOLUTION[1:] + "\n"
    done = backtrack("sudoku", stdin=easy * 70_000 + "12\n" + PUZZLE, code=2)
    assert done.stdout == (SOLUTION + "\n") * 70_000 + "invalid\n" + SOLUTION + "\n"
    assert ":70001: " in done.stderr


def test_a_grid_with_other_blanks_is_not_a_title(backtrack):
    done = backtrack("sudoku", stdin=grid() + "\n" + grid(blank="x") + "\n" + grid(), code=2)
    assert done.stdout.split() == [SOLUTION, "invalid", SOLUTION]
    assert "'x'" in done.stderr


@pytest.mark.parametrize("gap", ["", "\n"])
def test_a_first_row_in_order_is_no_heading(backtrack, gap):
    clashing = grid(rows=["123456789", "1........", *ROWS[2:]])
    done = backtrack("sudoku", stdin=clashing + gap + grid() + gap + clashing, code=1)
    assert done.stdout.split() == ["none", SOLUTION, "none"]


def ruled(text, rule, frame):
    lines = text.splitlines(keepends=True)
    inner = (rule + "\n").join("".join(lines[i : i + 3]) for i in (0, 3, 6))
    return f"{rule}\n{inner}{rule}\n" if frame else inner


@pytest.mark.parametrize("blank", "._*")
@pytest.mark.parametrize(
    "rule",
    [
        "_" * 11,
        "_" * 9,
        "*" * 9,
        "*-----*",
        "___|___|___",
        "___+___+___",
        "*" * 25,
        "_" * 40,
        "_" * 16,
        "*" * 36,
    ],
)
def test_rules_of_underscores_and_stars(backtrack, rule, blank):
    for frame in (False, True):
        text = ruled(grid(blank=blank), rule, frame)
        for times, gap in [(1, ""), (3, ""), (3, "\n"), (3, "Next 1\n"), (100, "")]:
            assert backtrack("sudoku", stdin=(text + gap) * times).stdout == f"{SOLUTION}\n" * times


@pytest.mark.parametrize("blank", "_*")
@pytest.mark.parametrize("at", [0, 3, 8])
def test_a_row_of_blanks_is_no_rule(backtrack, blank, at):
    rows = ["." * 9 if i == at else "." + SOLUTION[9 * i + 1 : 9 * i + 9] for i in range(9)]
    text = grid(blank=blank, rows=rows)
    forms = [text, text + "\n", grid(" ", blank, rows, "\n"), ruled(text, blank * 11, True)]
    forms.append(ruled(text, "*" * 9 if blank == "_" else "_" * 9, False))
    for form in forms:
        for times in (1, 2, 100):
            assert backtrack("sudoku", stdin=form * times).stdout == f"{SOLUTION}\n" * times
    mixed = grid(rows=rows).replace("." * 9 + "\n", blank * 9 + "\n")
    assert backtrack("sudoku", stdin=mixed).stdout == SOLUTION + "\n"
    for empty in (blank * 16, (blank * 4 + "\n") * 4):
        assert backtrack("sudoku", "-c", stdin=empty).stdout == "288\n"
    done = backtrack("sudoku", stdin=ruled(text, blank * 9, False) + "\n" + grid(), code=2)
    assert done.stdout.split() == ["invalid", SOLUTION]
    assert "rules or rows of blanks" in done.stderr


def test_rules_as_wide_as_rows_and_in_the_same_character(backtrack):
    rule, text = "_" * 9, grid(blank="_")
    for form in (ruled(text, f"\n{rule}\n", True), text.replace("\n", f"\n{rule}\n")):
        assert backtrack("sudoku", stdin=form).stdout == SOLUTION + "\n"
    open_band = grid(
        blank="_", rows=["." * 9] * 3 + [SOLUTION[i : i + 9] for i in range(27, 81, 9)]
    )
    count = backtrack("sudoku", "-c", "." * 27 + SOLUTION[27:]).stdout
    assert backtrack("sudoku", "-c", stdin=open_band * 3).stdout == count * 3


def test_empty_puzzles_of_underscores_keep_their_places(backtrack):
    text = f"{PUZZLE}\n{'_' * 81}\n{PUZZLE}\n{'_' * 16}\n{'_' * 16}\n\n{grid()}"
    assert backtrack("sudoku", "-c", "-n", 5, stdin=text).stdout.split() == list("151551")


def sheet_of(puzzle, padding=0):
    rows = [puzzle[i : i + 9] for i in range(0, 81, 9)]
    return "".join(",".join(c.strip(".") for c in row) + "," * padding + "\n" for row in rows)


@pytest.mark.parametrize("padding", [0, 1])
@pytest.mark.parametrize("between", ["", "\n", "empty row"])
def test_stacked_spreadsheet_grids_are_never_read_out_of_step(backtrack, padding, between):
    gap = "," * (8 + padding) + "\n" if between == "empty row" else between
    puzzles = [PUZZLE, "." * 9 + SOLUTION[9:], SOLUTION[:72] + "." * 9]
    for three in product(puzzles, repeat=3):
        text = gap.join(sheet_of(puzzle, padding) for puzzle in three)
        done = backtrack("sudoku", stdin=text, code=None)
        if between == "\n" or done.returncode != 2:
            assert done.stdout == f"{SOLUTION}\n" * 3, text
        else:
            assert set(done.stdout.splitlines()) <= {SOLUTION, "invalid"}, text


def test_a_small_grid_inside_margins_is_not_taken_for_a_larger_one(backtrack):
    text = ",,,,,\n,1,,,4,\n,,4,,,\n,2,,,3,\n,,,2,,\n,,,,,\n"
    assert "--size 4" in backtrack("sudoku", stdin=text, code=2).stderr
    assert backtrack("sudoku", "--size", 4, stdin=text).stdout == "1234341221434321\n"
