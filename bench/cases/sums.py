"""Matching a payment. Our time is the whole process; a library peer's is its calls alone.

The rows marked "call against call" time only our C calls, in the same way.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from case import Argv, Bench, Case, Program, first_word, line_count

PAYMENTS = {
    "30": "21100.67",
    "40": "29473.82",
    "50": "42152.73",
    "200": "28179.28",
    "40-large": "2840917.52",
    "200-large": "1033497.58",
}
PEERS = {"FLSSS": "flsss", "RcppAlgos": "rcppalgos-sums", "CP-SAT": "cpsat-sums"}
LIBRARIES = ("FLSSS", "RcppAlgos")
PEER_SECONDS = 10


def words(output: bytes) -> str:
    return str(len(output.split()))


def own_seconds(output: bytes) -> float:
    return float(output.split()[1])


def ours(bench: Bench, answer: Callable[[bytes], str], file: Path, *arguments: str) -> Program:
    command = bench.backtrack("sums", "--file", file, "--equal", *arguments)
    return Program("backtrack", [command], answer=answer)


def peers(bench: Bench, names: Sequence[str], *arguments: str | Path) -> list[Program]:
    """Each takes `first` or `list`, the file and the target, and prints an answer and seconds."""
    return [
        Program(
            name,
            [[bench.peer(PEERS[name]), *arguments]],
            answer=first_word,
            seconds=own_seconds,
            timeout=PEER_SECONDS,
        )
        for name in names
    ]


def generated(bench: Bench, rows: int, low: int, high: int) -> Path:
    draw = random.Random(rows)
    file = bench.scratch / f"invoices-{rows}-generated.csv"
    cents = [draw.randrange(low, high) for _ in range(rows)]
    file.write_text(
        "id,amount\n" + "".join(f"R{i},{c // 100}.{c % 100:02}\n" for i, c in enumerate(cents))
    )
    return file


def cases(bench: Bench) -> Iterator[Case]:
    def invoices(name: str) -> Path:
        return bench.data / "sums" / f"invoices-{name}.csv"

    for job, name, payment, target in (
        ("list all matches, 30 invoices", "30", PAYMENTS["30"], 30),
        ("list all matches, 40 invoices", "40", PAYMENTS["40"], 100),
        ("prove that none matches, 40 round invoices", "40-round", "35160.50", 100),
    ):
        yield Case(
            job,
            ours(bench, line_count, invoices(name), payment),
            peers(bench, LIBRARIES, "list", invoices(name), payment),
            target=target,
            slow=name != "30",
        )
    yield Case(
        "prove that none matches, 40 round invoices, against a constraint solver",
        ours(bench, line_count, invoices("40-round"), "35160.50"),
        peers(bench, ["CP-SAT"], "list", invoices("40-round"), "35160.50"),
    )
    for name, payment in PAYMENTS.items():
        yield Case(
            f"the match with fewest items, invoices-{name}",
            ours(bench, words, invoices(name), payment, "--first"),
            peers(bench, LIBRARIES, "first", invoices(name), payment),
            target=2,
        )
        call: Argv = [bench.program("sums_first"), invoices(name), payment]
        yield Case(
            f"the match with fewest items, invoices-{name}, call against call",
            Program("backtrack", [call], answer=first_word, seconds=own_seconds),
            peers(bench, LIBRARIES, "first", invoices(name), payment),
        )
    table: Argv = [bench.program("sums_plain_table"), invoices("200"), PAYMENTS["200"]]
    yield Case(
        "count the matches, 200 invoices",
        ours(bench, first_word, invoices("200"), PAYMENTS["200"], "--count"),
        [Program("plain table", [table], answer=first_word)],
        target=1,
    )
    many = generated(bench, 2000, 1000, 500000)
    yield Case(
        "list the matches of at most 4 items, 2,000 invoices",
        ours(bench, line_count, many, "7500.00", "-k", "1..4"),
        peers(bench, ["FLSSS"], "list", many, "7500.00", "4"),
        slow=True,
    )
    large = generated(bench, 60, 10**9, 10**10)
    yield Case(
        "prove that none matches, 60 invoices of eight digits, a payment of a few of them",
        ours(bench, line_count, large, "250000000.00"),
        peers(bench, LIBRARIES, "list", large, "250000000.00"),
        slow=True,
    )
