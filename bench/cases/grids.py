"""Grid jobs that no peer does: they are timed so that a slowdown shows."""

from __future__ import annotations

from collections.abc import Iterator

from case import Bench, Case, Program


def cases(bench: Bench) -> Iterator[Case]:
    empty = bench.scratch / "empty-64x64.txt"
    empty.write_text((". " * 64 + "\n") * 64)
    jobs = {
        "count the Latin squares of order 9": bench.backtrack("latin", "9", "--count"),
        "two Latin squares of order 100": bench.backtrack("latin", "100"),
        "two solutions of the empty 64x64 sudoku": bench.backtrack("sudoku", empty),
        "rate 17-clue.txt": bench.backtrack("sudoku", "--rate", bench.data / "sudoku/17-clue.txt"),
        "generate 100 hard sudoku": bench.backtrack(
            "sudoku", "--generate", "100", "--seed", "1", "--difficulty", "hard"
        ),
        "generate 5 minimal 16x16 sudoku": bench.backtrack(
            "sudoku", "--generate", "5", "--seed", "1", "--size", "16"
        ),
    }
    for job, command in jobs.items():
        yield Case(job, Program("backtrack", [command]))
