"""Classic 9x9 sudoku.

The peers are `tdoku`, `schoku` and `emerentius`, each a thin program over its library that takes
`solve FILE`, `first FILE` or `count FILE` and prints what `backtrack sudoku` does. Schoku does not
count, and `emerentius` alone has `generate N`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path

from case import Argv, Bench, Case, Program, digest

SOLVERS = ("tdoku", "schoku", "emerentius")
GENERATED = 10000


def verdicts(output: bytes) -> str:
    """What is left of the answers where programs may choose different solutions."""
    return digest(output.translate(None, b"123456789"))


def distinct_lines(output: bytes) -> str:
    return str(len(set(output.splitlines())))


def copies(bench: Bench, name: str, times: int) -> Path:
    """A file of a set's puzzles, repeated."""
    original = bench.data / "sudoku" / f"{name}.txt"
    if times == 1:
        return original
    path = bench.scratch / f"{name}-{times}.txt"
    path.write_bytes(original.read_bytes() * times)
    return path


def cases(bench: Bench) -> Iterator[Case]:
    def row(
        job: str,
        ours: Argv,
        theirs: Argv,
        target: float | None,
        answer: Callable[[bytes], str] = digest,
        peers: tuple[str, ...] = SOLVERS,
    ) -> Case:
        return Case(
            job,
            Program("backtrack", [ours], answer),
            [Program(name, [[bench.peer(name), *theirs]], answer) for name in peers],
            target,
        )

    files = {}
    for name, times, target in [
        ("easy", 25, 4),
        ("17-clue", 10, 8),
        ("top1465", 10, None),
        ("hardest-11plus", 1, 5),
        ("hardest-1106", 1, 5),
        ("many-solutions", 1, 2),
    ]:
        file = files[name] = copies(bench, name, times)
        title = f"sudoku {name}" + (f", {times} copies" if times > 1 else "")
        answer = verdicts if name == "many-solutions" else digest
        yield row(title, bench.backtrack("sudoku", file), ["solve", file], target, answer)
        if name.startswith(("17", "hardest")):
            ours = bench.backtrack("sudoku", file, "--first")
            yield row(f"{title}, --first", ours, ["first", file], 3)

    for name, job in [("easy", "solve"), ("hardest-11plus", "solve"), ("hardest-11plus", "first")]:
        title = f"sudoku {name}, one C call a puzzle" + (", first" if job == "first" else "")
        yield row(title, [bench.program("sudoku_calls"), job, files[name]], [job, files[name]], 1.5)

    file = copies(bench, "16-clue", 1)
    ours = bench.backtrack("sudoku", file, "--count")
    yield row("sudoku 16-clue, --count", ours, ["count", file], 5, peers=("tdoku", "emerentius"))

    ours = bench.backtrack("sudoku", file, "--all")
    yield row("sudoku 16-clue, --all", ours, [], None, peers=())

    ours = bench.backtrack("sudoku", "--generate", str(GENERATED), "--seed", "1")
    job = f"sudoku, generate {GENERATED:,} minimal puzzles"
    yield row(job, ours, ["generate", str(GENERATED)], 5, distinct_lines, ("emerentius",))
