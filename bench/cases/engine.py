"""The driver: start-up, a user's model, threads, checkpoints and ranks."""

from __future__ import annotations

from collections.abc import Iterator

from case import Argv, Bench, Case, Program, digest


def program(name: str, *commands: Argv) -> Program:
    """A program whose whole output is its answer."""
    return Program(name, commands, answer=digest)


def cases(bench: Bench) -> Iterator[Case]:
    """None of these depends on the width of vectors."""
    if bench.avx2:
        return
    yield Case("start-up: 4 queens", program("ours", bench.backtrack("queens", "4")))

    model = bench.program("model_queens")
    recursive = program("a recursive function", [model, "recursive", "14", "1"])
    for job, way, target in (("", "model", 2.5), (", walk inlined", "inlined", 1.2)):
        ours = program("ours", [model, way, "14", "1"])
        yield Case(f"14 queens as a user's model{job}", ours, [recursive], 1 / target)

    lopsided: Argv = [model, "lopsided", "18"]
    one, two = ([*lopsided, threads] for threads in "12")
    yield Case("two threads: a lopsided model", program("", two), [program("one thread", one)], 1.8)
    jobs: dict[str, Argv] = {
        "count 18 queens": ["queens", "18", "--count"],
        "list 15 queens": ["queens", "15"],
        "list 16 queens": ["queens", "16"],
        "`hardest-11plus.txt`": ["sudoku", bench.data / "sudoku/hardest-11plus.txt"],
        "count pentominoes in a 3x4x5 box": ["tile", "3x4x5", "--pieces", "pentominoes", "--count"],
        "count the paths of 17x17": ["paths", "17x17", "--count"],
    }
    for job, arguments in jobs.items():
        alone = program("one thread", bench.backtrack(*arguments))
        both = program("ours", bench.backtrack(*arguments, threads=2))
        yield Case(f"two threads: {job}", both, [alone], 1.8)

    count = bench.backtrack("queens", "19", "--count")
    alone = program("one process", count)
    saved = bench.scratch / "checkpoint"
    saving = [*count, "--checkpoint", saved, "--checkpoint-every", "1s"]
    ours = program("ours", saving, ["rm", saved])
    yield Case("count 19 queens, with a checkpoint every second", ours, [alone], 0.99, slow=True)
    if (mpi := bench.build / "backtrack-mpi").exists():
        ranks = program(
            "ours",
            [bench.build.parent / "tools/on-loopback", "mpiexec", "-n", "2", mpi, *count[1:]],
        )
        yield Case("count 19 queens, two MPI ranks", ranks, [alone], 1.8, slow=True)
