"""python_jobs.py JOB ARGUMENT...: prints a job's answer, and its seconds without the set-up."""

from __future__ import annotations

import collections
import itertools
import sys
import time
import timeit
from collections.abc import Callable, Iterable
from pathlib import Path

import backtrack
import more_itertools
import numpy as np

Job = Callable[[], object]
Rows = Iterable[tuple[object, ...]]

MULTISET = "aaabbbcccdde"
LISTINGS: dict[str, dict[str, Callable[[], Rows]]] = {
    "combinations": {
        "ours": lambda: backtrack.combinations(range(24), 10),
        "theirs": lambda: itertools.combinations(range(24), 10),
    },
    "pairs": {
        "ours": lambda: backtrack.combinations(range(2000), 2),
        "theirs": lambda: itertools.combinations(range(2000), 2),
    },
    "permutations": {
        "ours": lambda: backtrack.permutations("abcdefghij"),
        "theirs": lambda: itertools.permutations("abcdefghij"),
    },
    "multiset": {
        "ours": lambda: backtrack.permutations(MULTISET),
        "theirs": lambda: more_itertools.distinct_permutations(MULTISET),
    },
}
EASY = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3.."
TINY: dict[str, Job] = {
    "combinations": lambda: list(backtrack.combinations("abcde", 3)),
    "permutations": lambda: backtrack.permutations("aabc").count(),
    "queens": lambda: list(backtrack.queens(4)),
    "sudoku": lambda: backtrack.sudoku(EASY).first(),
    "sums": lambda: backtrack.sums([3, 5, 8], 8).first(),
    "paths": lambda: backtrack.paths((2, 2)).first(),
    "words": lambda: backtrack.words("ca/xt", "cat").first(),
    "cover": lambda: backtrack.cover([[1, 2], [3]]).first(),
}


def loop(listing: str, side: str) -> Job:
    def job() -> object:
        row = None
        for row in LISTINGS[listing][side]():  # noqa: B007
            pass
        return "".join(map(str, row or ()))

    return job


def drain(listing: str, side: str) -> Job:
    """No row is held, which is where itertools is fastest."""
    return lambda: len(collections.deque(LISTINGS[listing][side](), maxlen=0))


def keep(listing: str, side: str) -> Job:
    return lambda: len(list(LISTINGS[listing][side]()))


def matrix(way: str) -> Job:
    def from_itertools() -> int:
        values = itertools.chain.from_iterable(itertools.combinations(range(30), 10))
        rows = 0
        while size := np.fromiter(itertools.islice(values, 1 << 19), np.uint8).size:
            rows += size
        return rows // 10

    search = backtrack.combinations(range(30), 10)
    return {
        "batches": lambda: sum(map(len, search.batches())),
        "array": lambda: len(search.array()),
        "itertools": from_itertools,
    }[way]


def sudoku(form: str, path: str, copies: str) -> Job:
    lines = [line[:81] for line in Path(path).read_text().splitlines() if line[:1] not in "#"]
    lines *= int(copies)
    digits = np.frombuffer("".join(lines).replace(".", "0").encode(), np.uint8) - ord("0")
    puzzles = lines if form == "strings" else digits.reshape(-1, 81)
    return lambda: np.count_nonzero(backtrack.solve_sudoku(puzzles, threads=1).counts == 1)


def main(name: str, *arguments: str) -> None:
    if name == "tiny":
        print("-", min(timeit.repeat(TINY[arguments[0]], number=1000, repeat=10)))
        return
    makers: list[Callable[..., Job]] = [loop, drain, keep, matrix, sudoku]
    job = {maker.__name__: maker for maker in makers}[name](*arguments)
    # The first touch of a machine's memory can cost more than the job, so quick jobs run again.
    times: list[float] = []
    while len(times) < 3 and sum(times) < 2:
        start = time.perf_counter()
        answer = job()
        times.append(time.perf_counter() - start)
    print(answer, min(times))


if __name__ == "__main__":
    main(*sys.argv[1:])
