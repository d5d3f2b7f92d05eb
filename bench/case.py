"""What a row of the benchmark is. Each module in `cases` yields them from `cases(bench)`."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

Argv = Sequence[str | Path]


def digest(output: bytes) -> str:
    """The answer of programs that must print the same bytes."""
    return hashlib.sha256(output).hexdigest()


def line_count(output: bytes) -> str:
    """The answer of programs that list in different orders or spellings."""
    return str(output.count(b"\n"))


def first_word(output: bytes) -> str:
    """The answer of programs that print a count first."""
    return output.split()[0].decode()


@dataclass(frozen=True)
class Program:
    """One side of a row. Timed runs write to /dev/null, unless they report their own time."""

    name: str
    # One command line, or several that run in turn and whose times and outputs add up.
    commands: Sequence[Argv]
    # Turns standard output into text that must be equal for all programs of the row.
    answer: Callable[[bytes], str] | None = None
    # Reads the seconds from standard output, for jobs that are timed inside the process.
    seconds: Callable[[bytes], float] | None = None
    # Command lines to take the answer from, where the timed ones print none.
    answer_commands: Sequence[Argv] | None = None
    stdin: Path | None = None
    # Write to a pipe that is drained, and not to /dev/null.
    piped: bool = False
    exit_codes: Sequence[int] = (0, 1)
    # A peer that is stopped here counts as taking this long, and the ratio as a lower bound.
    timeout: float = 600


@dataclass(frozen=True)
class Case:
    """A job. The ratio is the best peer's time over ours; peers that are absent are passed over."""

    job: str
    ours: Program
    peers: Sequence[Program] = field(default_factory=tuple)
    target: float | None = None
    # Slow rows run only when asked for.
    slow: bool = False


@dataclass(frozen=True)
class Bench:
    """Where things are."""

    build: Path
    data: Path
    make_cover: Path
    peer_folder: Path
    scratch: Path
    # Whether this pass caps us at AVX2 and takes the peers' AVX2 builds.
    avx2: bool

    def backtrack(self, *arguments: str | Path, threads: int = 1) -> Argv:
        """A command line of ours."""
        return [self.build / "backtrack", *arguments, "-j", str(threads)]

    def program(self, name: str) -> Path:
        """The program built from bench/c/NAME.c."""
        return self.build / "bench" / name

    def peer(self, name: str) -> Path:
        """A peer's executable. One that has no AVX2 build of its own serves both passes."""
        narrow = self.peer_folder / "avx2" / name
        return narrow if self.avx2 and narrow.exists() else self.peer_folder / name
