"""Counting exact covers. Our input is shuffled, and the peers get the natural order."""

from __future__ import annotations

import re
import secrets
import subprocess
from collections.abc import Iterator
from pathlib import Path

from case import Bench, Case, Program

# The family, its fastest peers, and the ratio to reach. The geometric mean must reach 4.
# dlx6-small is dlx6 with 2^25 hash slots, not 2^30, which is up to seven times as fast here.
ROWS: list[tuple[str, list[str], float]] = [
    ("pentominoes 10 6", ["aaw-dc"], 8),
    ("pentacubes 10 3 2", ["aaw-dc"], 8),
    ("wordrect 4 4 4", ["ssxcc-wtd"], 8),
    ("wordrect 5 5 6", ["ssxcc-wtd"], 8),
    ("macmahon 4 6", ["aaw-dc"], 1),
    ("langford 12", ["miniexact-count -x"], 1),
    ("queens 14", ["miniexact-count -x"], 1),
    ("ypentomino 20 10", ["dlx6-small"], 1),
    ("partitions 12", ["dlx6-small"], 1),
    ("dominoes 12 12", ["dlx6-small"], 1),
    ("latin 7", ["dlx6-small"], 1),
    ("sudoku 4 105 1", ["ssxcc-wtd"], 1),
    ("sudoku 5 315 1", ["ssxcc-wtd"], 1),
    ("partridge 6", ["ssmcc"], 1),
    ("regular 10 3", ["miniexact-count -m"], 1),
    ("domination 8 5", ["miniexact-count -m"], 1),
]


def generate(bench: Bench, *arguments: str) -> str:
    """An instance in DLX text."""
    return subprocess.check_output([bench.make_cover, *arguments], text=True)


def for_miniexact(items: str, options: list[str]) -> list[str]:
    """The dialect of miniexact."""
    primary, _, secondary = items.partition(" | ")
    primary = re.sub(r"(\S+)\|(\S+)", lambda m: f"{m[2]}:{m[1].replace(':', ';')}", primary)
    head = f"< {primary} >" + (f" [ {secondary} ]" if secondary else "")
    return [head, *(f"{option};" for option in options)]


def count_in(output: bytes) -> str:
    """The count, wherever each program prints it."""
    found = re.search(rb"(?:Altogether |\[solutions\] = |\A)(\d+)(?: solution|\s*$)", output, re.M)
    return found[1].decode() if found else "no count"


def peer(bench: Bench, command: str, text: str, stem: Path) -> Program:
    """A peer, with the instance written in its dialect."""
    name, *flags = command.split()
    _comment, items, *options = text.splitlines()
    lines = for_miniexact(items, options) if name.startswith("miniexact") else [items, *options]
    path = stem.with_suffix(f".{name}")
    path.write_text("\n".join(lines) + "\n")
    if name.startswith(("aaw", "miniexact")):
        return Program(name, [[bench.peer(name), *flags, path]], answer=count_in)
    # Knuth's programs read standard input, and report on standard error.
    return Program(
        name,
        [[bench.peer(name)]],
        stdin=path,
        answer=count_in,
        answer_commands=[["sh", "-c", '"$0" <"$1" 2>&1', bench.peer(name), path]],
    )


def cases(bench: Bench) -> Iterator[Case]:
    """One row for each family, shuffled afresh so that nothing can be tuned to one order."""
    seed = str(secrets.randbelow(1_000_000))
    for family, peers, target in ROWS:
        stem = bench.scratch / family.replace(" ", "-")
        shuffled = stem.with_suffix(f".{seed}.dlx")
        shuffled.write_text(generate(bench, *family.split(), "--seed", seed))
        natural = generate(bench, *family.split())
        yield Case(
            f"count {family}",
            Program("backtrack", [bench.backtrack("cover", shuffled, "--count")], answer=count_in),
            [peer(bench, command, natural, stem) for command in peers],
            target=target,
        )
