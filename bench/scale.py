"""Prints the tables on limits: growth at ten times the size, delays of stops, and refusals."""

from __future__ import annotations

import argparse
import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from case import Argv, Program
from run import spell
from scale_inputs import Inputs
from timing import measure

PUZZLE = "4.....8.5.3..........7......2.....6.....8.4......1.......6.3.7.5..2.....1.4......"
STOP_SECONDS = (0.05, 0.3, 1.0)
CAP_KILOBYTES = 1_000_000


def line(text: str, *files: Path) -> Argv:
    """The words of a command line, with a file in the place of each {}."""
    rest = iter(files)
    return [next(rest) if word == "{}" else word for word in text.split()]


def growing_jobs(make: Inputs) -> dict[str, tuple[int, Callable[[int], Argv]]]:
    """Each has its usual size N, and its command line at any size."""
    words = make.board(20_000, 4)
    return {
        "`queens N --first`": (1_000_000, lambda n: line(f"queens {n} --first")),
        "`sudoku`, N puzzles": (100_000, lambda n: line("sudoku {}", make.repeated(PUZZLE, n))),
        "`sudoku --generate N`": (5_000, lambda n: line(f"sudoku --generate {n} --seed 1")),
        "`latin 8 --all`, N squares": (100_000, lambda n: line(f"latin 8 --all -n {n}")),
        "`subsets -k 0..1` of N items": (
            200_000,
            lambda n: line("subsets -k 0..1 --file {}", make.items(n)),
        ),
        "`combinations -k 5` of 100, a sample of N": (
            50_000,
            lambda n: line(f"combinations -k 5 --sample {n} --seed 1 --file {{}}", make.items(100)),
        ),
        "`permutations --count` of N items": (
            20_000,
            lambda n: line("permutations --count --file {}", make.items(n)),
        ),
        "`sums --first`, N invoices": (
            20_000,
            lambda n: line("sums --equal 23456.78 --first --file {}", make.ledger(n)),
        ),
        "`paths --first`, a maze of N cells": (
            1_000_000,
            lambda n: line("paths {} --first", make.maze(n // 1000, 1000)),
        ),
        "`paths 10xN --count`": (100, lambda n: line(f"paths 10x{n} --count")),
        "`words --dict`, a board of N cells": (
            100_000,
            lambda n: line("words {} --dict {}", make.board(n // 500, 500), words),
        ),
        "`words --score`, N boards": (
            50_000,
            lambda n: line("words {} --boggle --score --dict {}", make.board(n, 16), words),
        ),
        "`cover --first`, N options": (
            100_000,
            lambda n: line("cover {} --first", make.strip_cover(n // 2)),
        ),
        "`tile --first`, dominoes on N cells": (
            10_000,
            lambda n: line(f"tile 100x{n // 100} --pieces dominoes --repeat --first"),
        ),
    }


def print_growth(program: Path, make: Inputs) -> None:
    """Whole processes, on one thread."""
    print("| job | N | time | memory | time at 10 N | memory at 10 N |")
    print("| --- | --- | --- | --- | --- | --- |")
    for name, (usual, arguments) in growing_jobs(make).items():
        cells = [name, f"{usual:,}"]
        for size in (usual, 10 * usual):
            job = Program(name, [[program, *arguments(size), "-j", "1"]], exit_codes=[0])
            cells += spell(measure(job, make.folder, dict(os.environ)))
        print(f"| {' | '.join(cells)} |", flush=True)


def long_jobs(make: Inputs) -> list[Argv]:
    """Every solver, on jobs that outlast the stops."""
    return [
        line("queens 24 --count"),
        line("queens 24"),
        line("queens 20000000 --first"),
        line("queens 1000 --format pretty"),
        line(f"sudoku {'.' * 81} --count"),
        line("sudoku --generate 1000 --size 25 --seed 1"),
        line("latin 100 --all"),
        line("latin 11 --count"),
        line("permutations --file {}", make.items(100_000)),
        line("combinations -k 500 --sample 1000000 --seed 1 --file {}", make.items(100_000)),
        line("sums --equal 50000 --count --file {}", make.ledger(2000)),
        line("sums --equal 15000000000000 --first --file {}", make.ledger(70, 14)),
        line("paths 20x20 --count"),
        line("paths 12x12 --moves 8 --count"),
        line("paths {}", make.maze(4000, 4000)),
        line(f"words --board {'/'.join(['a' * 9] * 9)} --word {'a' * 50} --count"),
        line("cover {}", make.strip_cover(2_000_000)),
        line("tile 20x20 --pieces pentominoes --repeat --count"),
        line("tile 400x400 --pieces tetrominoes --repeat"),
    ]


def delay(command: Argv, seconds: float, folder: Path, interrupt: bool) -> float:
    """How long a run outlasts a stop. With a checkpoint, a signal waits for it to be saved."""
    saved = folder / "saved"
    saved.unlink(missing_ok=True)
    stop: Argv = ["--checkpoint", saved] if interrupt else ["--time-limit", f"{seconds}s"]
    out = folder / "out" if interrupt else os.devnull
    with subprocess.Popen([*command, *stop, "-o", out], stderr=subprocess.DEVNULL) as process:
        stopped = time.perf_counter() + seconds
        if interrupt:
            time.sleep(seconds)
            process.send_signal(signal.SIGINT)
    late = time.perf_counter() - stopped
    (folder / "out").unlink(missing_ok=True)
    if process.returncode not in (0, 3, -signal.SIGINT):
        raise SystemExit(f"{title(command)} exited with {process.returncode}")
    return max(late, 0)


def title(arguments: Argv) -> str:
    """A command line, short enough for a table."""
    return f"`{' '.join(Path(word).name[:24] for word in arguments)}`"


def print_stops(program: Path, make: Inputs) -> None:
    """The worst of several moments, in seconds. A signal's includes syncing what was listed."""
    print("\n| job | after a time limit | after SIGINT, with a checkpoint |\n| --- | --- | --- |")
    for arguments in long_jobs(make):
        cells = [
            max(delay([program, *arguments], at, make.folder, interrupt) for at in STOP_SECONDS)
            for interrupt in (False, True)
        ]
        print(f"| {title(arguments)} | {cells[0]:.3f} | {cells[1]:.3f} |", flush=True)


def oversized_jobs(make: Inputs) -> list[Argv]:
    """Each is past a stated limit, or needs more memory than the cap."""
    return [
        line("queens 20000001 --first"),
        line("queens {}", make.repeated("." * 2001, 2001)),
        line("sudoku {}", make.repeated(". " * 65, 65)),
        line("latin 101"),
        line("subsets --file {}", make.repeated("a", 10_000_001)),
        line("permutations --count --file {}", make.items(1_000_000)),
        line("sums --equal 1 --file {}", make.repeated("12", 2_000_001)),
        line("paths 8193x8193"),
        line("paths 30x30 --count"),
        line("paths {} --count", make.maze(4000, 4000)),
        line("words {} --word a", make.repeated("a" * 4097, 4097)),
        line("cover /dev/zero"),
        line("tile 1025x1025 --pieces dominoes --repeat"),
        line("tile 50x50 --pieces dominoes --repeat --count"),
    ]


def print_refusals(program: Path, make: Inputs) -> None:
    """Under `ulimit -v`."""
    print("\n| job | seconds | exit | message |\n| --- | --- | --- | --- |")
    capped: Argv = ["sh", "-c", f'ulimit -v {CAP_KILOBYTES}; exec "$@"', "sh", program]
    for arguments in oversized_jobs(make):
        start = time.perf_counter()
        done = subprocess.run(
            [*capped, *arguments, "--time-limit", "20s"], capture_output=True, text=True
        )
        seconds = time.perf_counter() - start
        message = done.stderr.partition("\n")[0].partition(": ")[2]
        print(f"| {title(arguments)} | {seconds:.3f} | {done.returncode} | {message} |", flush=True)


def main() -> None:
    """Runs the parts that are asked for, or all."""
    parts = {"growth": print_growth, "stops": print_stops, "refusals": print_refusals}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=list(parts))
    parser.add_argument("--build", type=Path, default=Path(__file__).parents[1] / "build")
    options = parser.parse_args()
    # A job in the background ignores SIGINT, and its children would too.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as scratch:
        for name, part in parts.items():
            if options.only in (None, name):
                part(options.build / "backtrack", Inputs(Path(scratch)))


if __name__ == "__main__":
    main()
