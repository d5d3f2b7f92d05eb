import json
from xml.dom import minidom

import pytest

PUZZLE = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
SOLUTION = "812753649943682175675491283154237896369845721287169534521974368438526917796318452"
CLASH = "88" + PUZZLE[2:]
SEVERAL = "." * 18 + SOLUTION[18:]
MIXED = f"{PUZZLE}\n{SEVERAL}\n{CLASH}\n123\n"
REGIONS = "AAABB\nAACBB\nDCCCB\nDDCEE\nDDEEE\n"


def test_answers_and_exit_codes(backtrack):
    assert backtrack("sudoku", PUZZLE).stdout == SOLUTION + "\n"
    assert backtrack("sudoku", SEVERAL).stdout.endswith("\tmultiple\n")
    assert len(backtrack("sudoku", SEVERAL, "--first").stdout) == 82
    done = backtrack("sudoku", CLASH, PUZZLE, code=1)
    assert (done.stdout, done.stderr) == (f"none\n{SOLUTION}\n", "")
    assert backtrack("sudoku", PUZZLE, "missing.txt", code=2).stdout == ""


def test_counts_and_lists(backtrack):
    solutions = backtrack("sudoku", SEVERAL, "--all").stdout.split()
    assert SOLUTION in solutions and len(set(solutions)) == len(solutions) > 3
    counts = backtrack("sudoku", "--count", stdin=MIXED, code=2).stdout.split()
    assert counts == ["1", str(len(solutions)), "0", "invalid"]
    for limit in (2, 3):
        counts = backtrack("sudoku", "-c", "-n", limit, stdin=MIXED, code=2).stdout.split()
        assert counts == ["1", str(limit), "0", "invalid"]
    listed = backtrack("sudoku", "--all", "-n", 2, stdin=MIXED, code=2).stdout.split()
    assert listed == [SOLUTION, *solutions[:2]]


def test_formats(backtrack):
    def output(*options):
        return backtrack("sudoku", "--format", *options, stdin=MIXED, code=2).stdout

    records = [json.loads(line) for line in output("jsonl").splitlines()]
    assert records[0]["solution"] == [*map(int, SOLUTION)]
    assert [r["answer"] for r in records[:4]] == ["unique", "multiple", "none", "invalid"]
    assert json.loads(output("jsonl", "--count").splitlines()[2]) == {"count": "0"}
    lines = output("csv").splitlines()
    assert lines[0] == ",".join(SOLUTION) and lines[1].endswith(",multiple")
    assert all(word in output("pretty") for word in ("multiple", "none", "invalid"))
    assert len(minidom.parseString(output("svg")).getElementsByTagName("text")) > 2 * 81


@pytest.mark.parametrize("form", ["text", "csv", "pretty", "jsonl"])
@pytest.mark.parametrize("size", [4, 6, 9, 12])
def test_generated_puzzles_read_back(backtrack, form, size):
    text = backtrack(
        "sudoku", "--generate", 3, "--seed", 1, "--size", size, "--format", form
    ).stdout
    assert backtrack("sudoku", "--count", stdin=text).stdout == "1\n" * 3


def test_shapes(backtrack, tmp_path):
    (tmp_path / "regions.txt").write_text("Jigsaw 1\n" + REGIONS)
    for shape in (["--box", "3x2"], ["--diagonal", "--size", 8], ["--regions", "regions.txt"]):
        puzzles = backtrack("sudoku", "--generate", 3, *shape).stdout
        assert backtrack("sudoku", "--count", *shape, stdin=puzzles).stdout == "1\n" * 3
    colours = "red,red,green,green\n" * 2 + "tan,tan,blue,blue\n" * 2
    (tmp_path / "regions.txt").write_text(colours)
    assert backtrack("sudoku", "." * 16, "-c", "--regions", "regions.txt").stdout == "288\n"
    (tmp_path / "regions.txt").write_text(REGIONS.replace("DDEEE", "DDDEE"))
    assert "6 cells, not 5" in backtrack("sudoku", "--regions", "regions.txt", code=2).stderr
    assert "no boxes" in backtrack("sudoku", stdin=("." * 7 + "\n") * 7, code=2).stderr


@pytest.mark.parametrize(
    "options",
    [
        ["--generate", 1, "--clues", "10..16"],
        ["--generate", 1, "--size", 4, "--difficulty", "hard"],
        ["--generate", 1, "--size", 6, "--symmetry", "mirror", "--clues", 15],
        ["--generate", 1, "--size", 16, "--clues", 40],
        ["--generate", 1, "--size", 25, "--clues", 200, "--difficulty", "expert"],
        ["--generate", 1, PUZZLE],
        ["--symmetry", "rotate", PUZZLE],
        ["--rate", "--count", PUZZLE],
        ["--box", "2x3", "--size", 9],
        ["--symbols", "AA", PUZZLE],
    ],
)
def test_requests_that_cannot_be_met(backtrack, options):
    done = backtrack("sudoku", *options, code=2)
    assert done.stderr and not done.stdout


def test_ratings(backtrack):
    ratings = backtrack("sudoku", "--rate", stdin=f"{MIXED}.{SOLUTION[1:]}", code=2).stdout
    assert ratings.split() == ["expert", "multiple", "none", "invalid", "easy"]


def test_shards_of_one_count_and_of_many_puzzles(backtrack):
    puzzle = "." * 27 + SOLUTION[27:]
    parts = [backtrack("sudoku", puzzle, "-c", "--shard", f"{i}/3").stdout for i in range(3)]
    assert sum(map(int, parts)) == int(backtrack("sudoku", puzzle, "-c").stdout)
    whole = backtrack("sudoku", stdin=MIXED, code=2).stdout
    parts = [backtrack("sudoku", "--shard", f"{i}/2", stdin=MIXED, code=2).stdout for i in range(2)]
    assert sorted("".join(parts).splitlines()) == sorted(whole.splitlines())


def test_a_resumed_run_keeps_its_answers_and_exit_code(backtrack, tmp_path):
    for _ in range(2):
        backtrack("sudoku", CLASH, PUZZLE, "--checkpoint", "saved", "-o", "answers", code=1)
        assert (tmp_path / "answers").read_text() == f"none\n{SOLUTION}\n"


def test_a_trace_gives_reasons(backtrack, tmp_path):
    backtrack("sudoku", "12..34..........", "--trace", "tree.txt")
    tree = (tmp_path / "tree.txt").read_text()
    assert "3 at 1,3" in tree and "same row as 1,1" in tree


def test_diagonals_are_shaded(backtrack):
    sheet = backtrack("sudoku", "." * 16, "--diagonal", "--format", "svg").stdout
    assert sheet.count('class="dark"') == 6  # neighbours share one shape


def test_the_kernels_count_against_the_memory_limit(backtrack):
    assert "memory" in backtrack("sudoku", "." * 81, "--memory-limit", "1M", code=3).stderr


def test_a_resumed_run_remembers_a_puzzle_with_no_solution(backtrack):
    for _ in range(2):
        backtrack("sudoku", "11" + "." * 79, "." * 81, "--checkpoint", "saved", "-o", "out", code=1)


@pytest.mark.parametrize("limit", [[], ["--limit", 1], ["--limit", 4000]])
@pytest.mark.parametrize("size", [6, 9])
def test_lists_of_several_puzzles_are_those_of_each(backtrack, tmp_path, size, limit):
    puzzles = [SEVERAL, CLASH, "." * 38 + SOLUTION[38:], PUZZLE, "." * 36 + SOLUTION[36:]]
    if size == 6:
        puzzles = ["123456456" + "." * 27, "11" + "." * 34, "123456456123" + "." * 24]
    listing = ["sudoku", "--all", *limit]
    expected = "".join(backtrack(*listing, puzzle, code=None).stdout for puzzle in puzzles)
    (tmp_path / "puzzles").write_text("\n".join([puzzles[0], "12345", *puzzles[1:]]))
    assert backtrack(*listing, "puzzles", "-j", 3, code=2).stdout == expected

    (tmp_path / "puzzles").write_text("\n".join(puzzles))
    resumed, seconds = [*listing, "puzzles", "--checkpoint", "saved", "-o", "out"], 0.002
    while (code := backtrack(*resumed, "--time-limit", seconds, code=None).returncode) == 3:
        seconds = round(seconds * 1.5, 4)
    assert code == 1
    assert (tmp_path / "out").read_text() == expected
    if not limit:
        parts = [backtrack(*listing, "puzzles", "--shard", f"{i}/2", code=None) for i in range(2)]
        assert sorted((parts[0].stdout + parts[1].stdout).split()) == sorted(expected.split())


@pytest.mark.parametrize(("limit", "status"), [(2, "limit"), (10**6, "complete")])
def test_the_closing_record_of_several_lists(backtrack, limit, status):
    lines = backtrack("sudoku", SEVERAL, PUZZLE, "--all", "-n", limit, "--format", "jsonl").stdout
    *records, last = map(json.loads, lines.splitlines())
    assert last == {"status": status, "count": str(len(records))}


@pytest.mark.parametrize("options", [[], ["--all"], ["--rate"]])
@pytest.mark.parametrize("form", ["svg", "pretty"])
def test_a_shard_draws_the_same_boards(backtrack, form, options):
    arguments = ["sudoku", PUZZLE, CLASH, "--format", form, *options]
    drawn = backtrack(*arguments, code=1).stdout
    assert backtrack(*arguments, "--shard", "0/1").stdout == drawn
    if form == "svg":
        assert drawn.count("given") >= 21


@pytest.mark.parametrize("puzzle", [SEVERAL, "." * 16])
def test_an_estimate_of_several_lists(backtrack, puzzle):
    estimate = backtrack("sudoku", puzzle, puzzle, "--all", "--estimate", "--format", "jsonl")
    count = int(backtrack("sudoku", puzzle, "--count").stdout)
    assert json.loads(estimate.stdout)["solutions"] == 2 * count


@pytest.mark.parametrize("options", [[], ["--count"]])
def test_a_whole_job_with_no_sound_puzzle_has_its_lines(backtrack, options):
    assert backtrack("sudoku", PUZZLE[1:], *options, "--shard", "0/1", code=2).stdout == "invalid\n"


def test_an_argument_in_letters(backtrack):
    letters = PUZZLE.translate(str.maketrans("123456789", "WORDPLAYS"))
    assert backtrack("sudoku", letters, "--symbols", "WORDPLAYS").stdout == SOLUTION + "\n"


def test_a_list_that_is_held_whole_keeps_to_the_memory_limit(backtrack):
    arguments = ["sudoku", "." * 256, "." * 256, "--all", "--shard", "0/1", "--memory-limit", "20M"]
    assert "memory" in backtrack(*arguments, code=3).stderr


def test_counts_with_interchangeable_numbers(backtrack):
    assert backtrack("sudoku", "." * 36, "-c").stdout == "28200960\n"
    assert backtrack("sudoku", "." * 36, "-c", "-n", 1000).stdout == "1000\n"
    assert backtrack("sudoku", "..3.1." + "." * 30, "-c").stdout == f"{28200960 // 30}\n"
    parts = [backtrack("sudoku", "." * 36, "-c", "--shard", f"{i}/3").stdout for i in range(3)]
    assert sum(map(int, parts)) == 28200960


@pytest.mark.parametrize("level", ["medium", "hard", "expert"])
def test_hard_puzzles_with_many_clues(backtrack, level):
    wishes = ["--difficulty", level, "--clues", "52..54", "--symmetry", "rotate"]
    puzzles = backtrack("sudoku", "--generate", 3, "--seed", 1, *wishes).stdout
    assert backtrack("sudoku", "--rate", stdin=puzzles).stdout.split() == [level] * 3
    for puzzle in puzzles.split():
        blanks = [cell == "." for cell in puzzle]
        assert 52 <= blanks.count(False) <= 54 and blanks == blanks[::-1]


def test_counts_of_several_puzzles_resume_exactly(backtrack, tmp_path):
    sparse = "".join("." * blanks + SOLUTION[blanks:] + "\n" for blanks in range(30, 44))
    (tmp_path / "puzzles").write_text((MIXED + sparse) * 40)
    arguments = ["sudoku", "--count", "puzzles", "--checkpoint", "saved"]
    assert "--output" in backtrack(*arguments, code=2).stderr
    assert not (tmp_path / "saved").exists()
    seconds = 0.01
    while backtrack(*arguments, "-o", "out", "--time-limit", seconds, code=None).returncode == 3:
        seconds = round(seconds * 1.5, 3)
    assert seconds > 0.01
    assert (tmp_path / "out").read_text() == backtrack(*arguments[:3], code=2).stdout
