"""Boggle scoring, as whole processes that load the word list."""

from __future__ import annotations

from collections.abc import Iterator

from case import Bench, Case, Program


def cases(bench: Bench) -> Iterator[Case]:
    words = bench.data / "words" / "enable2k.txt"
    for boards in sorted(bench.data.glob("words/?x?-*.txt")):
        ours = bench.backtrack("words", "--boggle", "--score", "--dict", words, boards)
        theirs = [bench.peer("hybrid-boggle"), words, boards]
        yield Case(
            f"score words/{boards.name}",
            Program("backtrack", [ours], bytes.decode),
            [Program("hybrid-boggle, compact trie", [theirs], bytes.decode)],
            target=2,
        )
