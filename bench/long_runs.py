"""Prints the tables on long runs: accuracy of estimates, balance of shards, and a replay."""

from __future__ import annotations

import argparse
import json
import re
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from case import Argv
from replay import replay

HERE = Path(__file__).parent
SHARDS = 64


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    """Runs a command line that must succeed."""
    return subprocess.run(command, capture_output=True, text=True, check=True)


class Count(NamedTuple):
    """What a count reports."""

    solutions: int
    seconds: float
    nodes: int


def timed_count(program: Path, arguments: Argv) -> Count:
    """Counts on one thread."""
    done = run(program, *arguments, "--count", "-j", "1", "--stats")
    seconds, nodes = (re.findall(rf"{name}: (\S+)", done.stderr)[0] for name in ("time", "nodes"))
    return Count(int(done.stdout), float(seconds), int(nodes))


def best_count(program: Path, arguments: Argv) -> Count:
    """A short run is noisy, so it is the best of three."""
    runs = [timed_count(program, arguments)]
    if runs[0].seconds < 0.5:
        runs += [timed_count(program, arguments) for _ in range(2)]
    return min(runs)


def miss(record: dict[str, float | None], name: str, truth: float) -> str:
    """How far an estimate is from the truth, and its own error bar."""
    value, error = record[name], record[f"{name}_error"]
    if value is None or error is None:
        return "unknown"
    return f"{value / truth - 1:+.1%} (± {error / truth:.1%})"


def print_estimates(program: Path, jobs: dict[str, Argv]) -> None:
    """Each job is estimated, and then run."""
    print("| count | solutions | estimate | seconds | estimate |\n| --- | --- | --- | --- | --- |")
    for name, arguments in jobs.items():
        options = ["--count", "-j", "1", "--estimate", "--format", "jsonl"]
        record = json.loads(run(program, *arguments, *options).stdout)
        count, seconds, _ = timed_count(program, arguments)
        cells = [name, f"{count:.4g}", miss(record, "solutions", count)]
        print(f"| {' | '.join(cells)} | {seconds:.3g} | {miss(record, 'seconds', seconds)} |")


def print_balance(program: Path, jobs: dict[str, Argv]) -> None:
    """A shard's time includes cutting the plan, which is the same for all; its nodes do not."""
    print(f"\n| {SHARDS} shards of | one run | mean shard | slowest / mean | most nodes / mean |")
    print("| --- | --- | --- | --- | --- |")
    for name, arguments in jobs.items():
        whole = timed_count(program, arguments)
        shards = [
            best_count(program, [*arguments, "--shard", f"{i}/{SHARDS}"]) for i in range(SHARDS)
        ]
        counts, times, nodes = zip(*shards, strict=True)
        if sum(counts) != whole.solutions:
            raise SystemExit(f"the shards of {name} do not add up")
        cells = [name, f"{whole.seconds:.3g} s", f"{statistics.mean(times):.3g} s"]
        cells += [f"{max(sizes) / statistics.mean(sizes):.2f}" for sizes in (times, nodes)]
        print(f"| {' | '.join(cells)} |")


def print_replay(build: Path) -> None:
    """The times of 18 queens' tasks, scaled up."""
    times = [float(line) for line in run(build / "bench/task_times", "18", "50000").stdout.split()]
    print(
        "\n| ranks | work for each | efficiency | rank 0 busy lending |\n| --- | --- | --- | --- |"
    )
    for ranks, seconds in ((1000, 10), (1000, 600), (10000, 10), (10000, 600)):
        result = replay(times, ranks, seconds)
        print(f"| {ranks:,} | {seconds} s | {result.efficiency:.1%} | {result.leader_busy:.1%} |")


def main() -> None:
    """Runs the parts that are asked for, or all."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["estimates", "shards", "replay"])
    parser.add_argument("--build", type=Path, default=HERE.parent / "build")
    parser.add_argument("--inputs", type=Path, default=HERE.parent.parent / "shared")
    options = parser.parse_args()
    program = options.build / "backtrack"
    with tempfile.TemporaryDirectory() as scratch:

        def cover(*family: str) -> Argv:
            path = Path(scratch) / "-".join(family)
            path.write_text(run(options.inputs / "make-cover", *family, "--seed", "3").stdout)
            return ["cover", path]

        sudoku = (options.inputs / "data/sudoku/16-clue.txt").read_text().split()[0]
        sparse = sudoku[::-1].replace("7", ".", 1).replace("9", ".", 1)[::-1]
        if options.only in (None, "estimates"):
            jobs: dict[str, Argv] = {
                "19 queens": ["queens", "19"],
                "Langford pairs of 15": cover("langford", "15"),
                "a 16x16 sudoku of 103 clues": cover("sudoku", "4", "103", "1"),
                "pentominoes in a 3x4x5 box": ["tile", "3x4x5", "--pieces", "pentominoes"],
                "17 queens as a cover": cover("queens", "17"),
                "a sudoku of 14 clues": ["sudoku", sparse],
                "paths across 17x17": ["paths", "17x17"],
            }
            print_estimates(program, jobs)
        if options.only in (None, "shards"):
            jobs = {
                "18 queens": ["queens", "18"],
                "pentominoes in a 3x4x5 box, as a cover": cover("pentacubes", "5", "4", "3"),
                "a 16x16 sudoku of 103 clues, as a cover": cover("sudoku", "4", "103", "1"),
            }
            print_balance(program, jobs)
    if options.only in (None, "replay"):
        print_replay(options.build)


if __name__ == "__main__":
    main()
