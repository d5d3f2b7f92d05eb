"""Counting and listing self-avoiding paths.

`ggcount` has 192-bit counts and `ggcount-128` has 128, the fewest that hold each answer; both take
the number of squares on a side. `tdzdd-paths FILE` and `igraph-paths N` print a count.
"""

from collections.abc import Iterator

from case import Argv, Bench, Case, Program, line_count


def counting(name: str, command: Argv) -> Program:
    return Program(name, [command], answer=lambda output: output.decode().strip())


def cases(bench: Bench) -> Iterator[Case]:
    blocked = bench.data / "paths" / "blocked-16.txt"
    yield Case(
        "count the paths of 16x16",
        counting("backtrack", bench.backtrack("paths", "16x16", "--count")),
        [counting("GGCount", [bench.peer("ggcount"), "-q", "15"])],
        target=2,
    )
    yield Case(
        "count the Hamiltonian paths of 15x15",
        counting("backtrack", bench.backtrack("paths", "15x15", "--hamiltonian", "--count")),
        [counting("GGCount", [bench.peer("ggcount-128"), "-q", "-h", "14"])],
        target=2,
    )
    yield Case(
        "count the paths of blocked-16.txt",
        counting("backtrack", bench.backtrack("paths", blocked, "--count")),
        [counting("TdZdd", [bench.peer("tdzdd-paths"), blocked])],
        target=2,
    )
    yield Case(
        "list the paths of 6x6 (ours as text, the peer in memory)",
        Program(
            "backtrack",
            [bench.backtrack("paths", "6x6")],
            answer=line_count,
        ),
        [counting("igraph", [bench.peer("igraph-paths"), "6"])],
        target=10,
    )
