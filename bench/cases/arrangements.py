"""Listing arrangements, as text and into a reused buffer."""

from __future__ import annotations

import string
from collections.abc import Iterator

from case import Argv, Bench, Case, Program

MULTISET = ["3", "3", "3", "3", "2"]


def numbers(count: int) -> list[str]:
    return [str(number) for number in range(1, count + 1)]


def size(output: bytes) -> str:
    """The peers list in other orders, so texts are compared by their lines and bytes."""
    lines = output.count(b"\n")
    return f"{lines} lines, {len(output)} bytes"


def fills(bench: Bench) -> Iterator[Case]:
    jobs = [
        ("10 of 30", ["combinations", "30", "10"], "discreture", ["combinations", "30", "10"]),
        ("permutations of 11", ["permutations", *"1" * 11], "discreture", ["permutations", "11"]),
        (
            "multiset 3,3,3,3,2",
            ["permutations", *MULTISET],
            "next-permutation",
            ["multiset", *MULTISET],
        ),
    ]
    for job, ours, peer, theirs in jobs:
        yield Case(
            f"{job} into a buffer",
            Program("backtrack", [[bench.program("arrangements_fill"), *ours]], bytes.decode),
            [Program(peer, [[bench.peer(peer), *theirs, "bytes"]], bytes.decode)],
            target=3,
        )


def texts(bench: Bench, piped: bool) -> Iterator[Case]:
    def side(name: str, command: Argv) -> Program:
        return Program(name, [command], size, piped=piped)

    where = "into a pipe" if piped else "as text"
    yield Case(
        f"10 of 30 {where}",
        side("backtrack", bench.backtrack("combinations", "-k", "10", *numbers(30))),
        [side("discreture", [bench.peer("discreture"), "combinations", "30", "10", "text"])],
        target=None if piped else 3,
    )
    items = [str(kind) for kind, copies in enumerate(MULTISET, 1) for _ in range(int(copies))]
    yield Case(
        f"multiset 3,3,3,3,2 {where}",
        side("backtrack", bench.backtrack("permutations", *items)),
        [side("next-permutation", [bench.peer("next-permutation"), "multiset", *MULTISET, "text"])],
        target=None if piped else 3,
        slow=piped,
    )
    word = bench.scratch / "eleven-letters.txt"
    word.write_text(string.ascii_lowercase[:11] + "\n")
    permute = [bench.peer("hashcat-permute")]
    yield Case(
        f"permutations of 11 with no separator {where}",
        side(
            "backtrack",
            bench.backtrack("permutations", *string.ascii_lowercase[:11], "--separator", ""),
        ),
        [Program("hashcat permute", [permute], size, stdin=word, piped=piped)],
        target=None if piped else 2,
        slow=piped,
    )


def other_shapes(bench: Bench) -> Iterator[Case]:
    """These have no peer. They show that no shape or format is far slower than the rest."""
    long_words = [letter * 20 for letter in string.ascii_lowercase]
    jobs = {
        "2 of 5,000": ["combinations", "-k", "2", *numbers(5000)],
        "28 of 30": ["combinations", "-k", "28", *numbers(30)],
        "10 of 26 long words": ["combinations", "-k", "10", *long_words],
        "subsets of 26": ["subsets", *numbers(26)],
        "sequences of 5 of 30": ["permutations", "-k", "5", *numbers(30)],
        "10 of 30 as csv": ["combinations", "-k", "10", *numbers(30), "--format", "csv"],
        "10 of 30 as jsonl": ["combinations", "-k", "10", *numbers(30), "--format", "jsonl"],
    }
    for job, arguments in jobs.items():
        yield Case(job, Program("backtrack", [bench.backtrack(*arguments)]))


def cases(bench: Bench) -> Iterator[Case]:
    yield from fills(bench)
    yield from texts(bench, piped=False)
    yield from texts(bench, piped=True)
    yield from other_shapes(bench)
