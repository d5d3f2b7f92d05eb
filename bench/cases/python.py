"""The Python package of build/venv. Times are taken inside the process."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from case import Argv, Bench, Case, Program

JOBS = Path(__file__).parents[1] / "python_jobs.py"
TINY_CALLS = {
    "combinations": "list 3 of 5",
    "permutations": "count the orders of 4",
    "queens": "list 4 queens",
    "sudoku": "solve an easy sudoku",
    "sums": "a sum of 3 amounts",
    "paths": "a path on 2x2",
    "words": "a word on 2x2",
    "cover": "a cover of 2 options",
}


def self_timed(name: str, command: Argv) -> Program:
    """It prints an answer and its seconds."""
    return Program(
        name,
        [command],
        answer=lambda output: output.split()[0].decode(),
        seconds=lambda output: float(output.split()[1]),
        exit_codes=(0,),
    )


def cases(bench: Bench) -> Iterator[Case]:
    def python(name: str, *arguments: str | Path) -> Program:
        # The threads that NumPy starts for linear algebra spin for a while, and would take a core.
        interpreter: Argv = ["env", "OPENBLAS_NUM_THREADS=1", bench.build / "venv/bin/python"]
        return self_timed(name, [*interpreter, JOBS, *arguments])

    batches, array = (python("backtrack", "matrix", way) for way in ("batches", "array"))
    rcpp = self_timed("RcppAlgos", [bench.peer("rcppalgos-combinations"), "30", "10"])
    fill: Argv = [bench.program("arrangements_fill"), "combinations", "30", "10"]
    in_c = Program("our C", [fill], answer=lambda output: output.decode().strip())
    plain = python("itertools", "matrix", "itertools")
    yield Case("batches of 10 of 30", batches, [plain], 200)
    yield Case("batches of 10 of 30, against a byte matrix", batches, [rcpp], 2)
    yield Case("one new array of 10 of 30", array, [rcpp], 2)
    yield Case("batches of 10 of 30, against C", batches, [in_c], 0.9)

    for job, way, listing, peer, target in (
        ("loop over 10 of 24", "loop", "combinations", "itertools", 1 / 1.5),
        ("loop over 2 of 2,000", "loop", "pairs", "itertools", 1 / 1.5),
        ("loop over the orders of 10", "loop", "permutations", "itertools", 1 / 1.5),
        ("drain 10 of 24, holding no tuple", "drain", "combinations", "itertools", 1 / 1.5),
        ("a list of 10 of 24", "keep", "combinations", "itertools", 1 / 1.5),
        ("loop over the multiset 3,3,3,2,1", "loop", "multiset", "more-itertools", 5),
    ):
        ours = python("backtrack", way, listing, "ours")
        yield Case(job, ours, [python(peer, way, listing, "theirs")], target)

    for name, copies in ("easy", "25"), ("17-clue", "10"):
        file = bench.data / "sudoku" / f"{name}.txt"
        in_c = self_timed("our C", [bench.program("sudoku_matrix"), file, copies])
        ours = python("backtrack", "sudoku", "array", file, copies)
        yield Case(f"{copies} copies of {name} sudoku as an array", ours, [in_c], 0.9)
        command = Program("our command", [bench.backtrack("sudoku", *[file] * int(copies))])
        ours = python("backtrack", "sudoku", "strings", file, copies)
        yield Case(f"{copies} copies of {name} sudoku as strings", ours, [command], 0.9)

    for name, job in TINY_CALLS.items():
        yield Case(f"1,000 tiny calls, to be under 10 ms: {job}", python("backtrack", "tiny", name))
