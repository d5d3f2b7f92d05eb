"""Fails each allocation and each call on a file in turn, in the build of tests/faults.

A run must then give the usual answer, or say what went wrong and exit with 2, 3 or 4. It must not
crash or leak, and no file that was there may be harmed.
"""

import os
import re
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]
EARLIER = b"an earlier result\n"

# A long run repeats the same calls, so past the first few only a spread of them is failed.
EVERY_CALL = int(os.environ.get("BACKTRACK_FAULTS", 150))
SPREAD = 40

# Enough amounts that the search turns to its tables.
SMALL = " ".join(str(pow(7, n, 1009)) for n in range(40))
LARGE = " ".join(str(pow(7, n + 20, 10**11 + 3)) for n in range(24))

RUNS = f"""
queens 6
queens 6 --format pretty
queens 6 --unique --format svg
queens 6 --format jsonl -o result
queens 13 --unique --count
queens 40 -n 2
queens 7 --shard 1/3
queens 70000 --first
queens 4 --trace tree.txt
queens 4 --trace tree.dot
queens 4 --trace tree.svg
queens 4 --trace tree.html
queens seeds/queens/sheet.csv
queens seeds/queens/open.txt --unique
queens 15 --count -j 2
queens seeds/queens/large.txt --first
queens --help
sudoku seeds/sudoku/lines.txt -o result
sudoku seeds/sudoku/grid.txt --format pretty
sudoku seeds/sudoku/sheet.csv --rate --format jsonl
sudoku seeds/sudoku/sparse.txt --count -n 500
sudoku seeds/sudoku/sparse.txt --all -n 3
sudoku seeds/sudoku/lines.txt --all -n 7 --format pretty
sudoku seeds/sudoku/small.txt --format csv
sudoku seeds/sudoku/numbers.txt
sudoku seeds/sudoku/lines.txt --count
sudoku seeds/sudoku/utf-16.txt --encoding utf-16 --first
sudoku 1............... --regions seeds/regions/letters.txt --count
sudoku --generate 2 --seed 1 --format svg
sudoku --generate 1 --seed 1 --size 4 --symmetry rotate
latin seeds/latin/rows.txt
latin 3 --all
latin 5 --reduced --count
latin 20 --first
latin 60 --all -n 2
latin seeds/latin/rows.txt --count --format jsonl
subsets a b b c --format csv
subsets --file seeds/items/lines.txt --format jsonl
combinations -k 2 --repeat a b c --skip 2
combinations -k 3 a b c d e f --sample 3 --seed 1
permutations a b c d e f g -o result
permutations -k 4 --file seeds/items/letters.txt --count
permutations a b b c --rank 'c b a b'
permutations a b c d e --shard 1/2
permutations -k 3 a a b b c c d --skip 20
permutations a a b --trace tree.html
sums --equal 7 --repeat 2 3 6 7
sums --at-most 20 1 2 3 4 5 6 7 8 9 10 11 12 --count
sums --closest 1000.5 700.25 310 290.75 -3
sums --equal 1234.56 --file examples/open-items.csv --first --format pretty
sums --equal 1234.56 --file examples/open-items.csv --where Customer=Acme --explain
sums --at-least 0 --file seeds/ledger/european.csv --where Date>2026-01-10 --format jsonl
sums --equal 12 1 2 3 4 5 6 7 100 --explain
sums --equal 3 --file seeds/ledger/debits.tsv --include A-101 --trace tree.txt
sums --equal 9000 {SMALL} -k 10..12 -n 3000
sums --equal 9000 {SMALL} --count
sums --at-most 500000000000 {LARGE} -k 1..9 --count
sums --closest 500000000000 {LARGE} --first
paths 3x3 --cells
paths 4x4 --shard 0/2
paths 9x9 --count
paths 6x6 --count
paths 4x4 --moves 8 --count
paths 5x5 --hamiltonian --count
paths 5x5 --hamiltonian --first --format pretty
paths 4x4 --moves right,down --length 6 --count
paths seeds/maze/grid.txt --count
paths seeds/maze/drawing.txt --trace tree.txt
paths seeds/maze/arena.map --shortest --count
paths seeds/maze/digits.csv --wall 1
paths examples/maze.png --shortest --first --format svg
words --board ca/bt --word cat --trace tree.txt
words --board q̃a/bt --word q̃at
words --board aaa/aaa --word aaaa --count
words --board aaaa/aaaa/aaaa/aaaa --word aaaaaaaaaaaaaaaa --count
words examples/puzzle.txt --dict examples/list.txt --straight --format pretty
words seeds/board/sheet.csv --dict seeds/word-list/words.txt --boggle
words examples/boards.txt --dict examples/list.txt --boggle --score
cover examples/puzzle.dlx
cover seeds/cover/plain.dlx --count
cover seeds/cover/plain.dlx --first --format pretty --trace tree.txt
cover seeds/cover/bounds.dlx --count
tile 2x4 --pieces dominoes --repeat --unique --format pretty
tile 8x8 --pieces dominoes --repeat --count
tile 4x4 --pieces seeds/pieces/flat.txt --repeat --unique --count
tile 40x40 --pieces tetrominoes --repeat --first
tile 3x3x3 --pieces soma --first
""".strip().splitlines()

CHECKPOINTED = """
queens 7 -o result
queens 12 --count
paths 6x6 --count
permutations a b c d e f g -o result
sudoku seeds/sudoku/lines.txt -o result
cover examples/puzzle.dlx --count
""".strip().splitlines()

FAULTS = ["memory {}", "memory {}+", "files {}", "files {}+"]


@dataclass
class Outcome:
    code: int
    output: bytes
    messages: str
    files: dict
    calls: int

    def answer(self):
        return self.code, self.output, {k: v for k, v in self.files.items() if k != "saved"}


@pytest.fixture
def run(build, tmp_path):
    """Runs a command line in a folder that holds just the given files."""
    links = {"seeds": TESTS / "fuzz/seeds", "examples": TESTS / "data/examples"}
    for name, target in links.items():
        (tmp_path / name).symlink_to(target)
    environment = dict(os.environ)

    def call(line, fault, files):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content)
        command, *arguments = shlex.split(line)
        done = subprocess.run(
            [build / "tests/backtrack-faulty", command, "-j", "1", *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            cwd=tmp_path,
            env=environment | {"FAULT": fault},
        )
        left = {}
        for name in os.listdir(tmp_path) - links.keys():
            left[name] = (tmp_path / name).read_bytes()
            (tmp_path / name).unlink()
        report = re.fullmatch(r"(.*)calls (\d+) leaks 0\n", done.stderr.decode(), re.S)
        assert report, f"{fault}: a leak or a crash, exit {done.returncode}: {done.stderr.decode()}"
        return Outcome(done.returncode, done.stdout, report[1], left, int(report[2]))

    return call


def each_fault(run, line, files):
    """Gives the outcome of each fault, and the usual one."""
    for form in FAULTS:
        usual = run(line, form.replace("+", "").format(0), files)
        assert usual.calls > 0
        first = EVERY_CALL if form[-1] != "+" else 0
        step = max(1, (usual.calls - first) // SPREAD)
        for call in [*range(min(first, usual.calls)), *range(first, usual.calls, step)]:
            fault = form.format(call + 1)
            yield fault, run(line, fault, files), usual


def assert_explained(fault, outcome):
    cause = "memory" if fault.startswith("memory") else "Input/output error"
    assert outcome.code in (2, 3, 4) and cause in outcome.messages, (fault, outcome)
    assert outcome.code != 2 or cause != "memory", (fault, outcome)
    assert not re.search(rb'"status": "(complete|limit)".*\n', outcome.output), (fault, outcome)


@pytest.mark.parametrize("line", RUNS, ids=lambda line: line[:90])
def test_a_fault_gives_the_answer_or_an_error(run, line):
    files = {"result": EARLIER}
    for fault, outcome, usual in each_fault(run, line, files):
        assert usual.code in (0, 1), usual
        if outcome.answer() == usual.answer():
            assert outcome.messages == usual.messages or "memory" in outcome.messages, fault
            continue
        if outcome.code == 0 and re.search(rb"may be other matches|are at least", outcome.output):
            continue  # Only a count on the side was given up, and the verdict says so.
        assert_explained(fault, outcome)
        for name in outcome.files.keys() - usual.files.keys():
            assert name in outcome.messages or fault.endswith("+"), (fault, outcome)
        assert outcome.files["result"] == EARLIER, (fault, outcome)
        assert not line.endswith("--count") or usual.output.startswith(outcome.output), fault


@pytest.mark.parametrize("finished", [False, True], ids=["fresh", "finished"])
@pytest.mark.parametrize("line", CHECKPOINTED)
def test_a_checkpoint_survives_a_fault(run, line, finished):
    line += " --checkpoint saved"
    files = run(line, "", {}).files if finished else {}
    for fault, outcome, usual in each_fault(run, line, files):
        assert usual.code == 0
        if outcome.answer() != usual.answer():
            assert_explained(fault, outcome)
        assert run(line, "", outcome.files).answer() == usual.answer(), fault


@pytest.mark.parametrize("name", ["arrangements-spans", "paths-moves"])
def test_an_unfinished_checkpoint_survives_a_fault(run, name):
    folder = TESTS / "data/checkpoints"
    lines = dict(line.split(" ", 1) for line in (folder / "commands.txt").read_text().splitlines())
    line = lines[name].replace("inputs/", f"{folder}/inputs/") + " --checkpoint saved -o out"
    files = {path.suffix[1:]: path.read_bytes() for path in folder.glob(f"{name}.*")}
    for fault, outcome, usual in each_fault(run, line, files):
        if outcome.answer() != usual.answer():
            assert_explained(fault, outcome)
        assert run(line, "", outcome.files).answer() == usual.answer(), fault


def test_merge_survives_a_fault(run):
    files = {}
    for shard in range(2):
        files = run(f"queens 8 --count --shard {shard}/2 --checkpoint part{shard}", "", files).files
    for fault, outcome, _ in each_fault(run, "merge part0 part1", files):
        assert outcome.files == files
        if (outcome.code, outcome.output) != (0, b"92\n"):
            assert_explained(fault, outcome)


def test_an_estimate_survives_a_fault(run):
    for fault, outcome, _ in each_fault(run, "queens 5 --estimate --time-limit 5ms", {}):
        if outcome.code:
            assert_explained(fault, outcome)
        else:
            assert b"solutions" in outcome.output


READERS = [
    ("queens {}", "queens/small.txt"),
    ("sudoku {}", "sudoku/lines.txt"),
    ("sudoku 1............... --regions {}", "regions/letters.txt"),
    ("latin {}", "latin/rows.txt"),
    ("subsets --file {}", "items/lines.txt"),
    ("sums --equal 7 --file {}", "ledger/amounts.txt"),
    ("paths {}", "maze/grid.txt"),
    ("words {} --word cat", "board/puzzle.txt"),
    ("words --board ca/bt --dict {}", "word-list/words.txt"),
    ("words {} --boggle --score --dict examples/list.txt", "board/boards.txt"),
    ("cover {}", "cover/plain.dlx"),
    ("tile {} --pieces dominoes --repeat", "maze/grid.txt"),
    ("tile 4x4 --repeat --pieces {}", "pieces/flat.txt"),
    ("merge {}", "checkpoint/finished"),
]


@pytest.mark.parametrize(("line", "seed"), READERS)
def test_nothing_is_written_over_an_input(run, line, seed):
    files = {"input.txt": (TESTS / "fuzz/seeds" / seed).read_bytes()}
    line = line.format("input.txt")
    assert run(line, "", files).code in (0, 1)
    for option in ["--output", "--checkpoint", "--trace"]:
        outcome = run(f"{line} {option} ./input.txt", "", files)
        assert (outcome.code, outcome.files) == (2, files)


@pytest.mark.parametrize(("line", "seed"), READERS)
@pytest.mark.parametrize("options", ["", "--format jsonl", "--format csv", "--checkpoint saved"])
def test_bad_input_leaves_an_earlier_result(run, line, seed, options):
    good = (TESTS / "fuzz/seeds" / seed).read_bytes()
    for files in [{}, {"input": b"\xff\x00\n"}, {"input": good + b"\xff\x00\n"}]:
        outcome = run(
            f"{line.format('input')} -o result {options}", "", files | {"result": EARLIER}
        )
        assert (outcome.code, outcome.files["result"]) == (2, EARLIER), files
