"""Times the cases beside their peers, checks that the answers agree, and prints a table."""

from __future__ import annotations

import argparse
import importlib
import os
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from case import Bench, Case, Program
from timing import BenchError, Timing, is_present, measure

HERE = Path(__file__).parent
AREAS = sorted(path.stem for path in (HERE / "cases").glob("[a-z]*.py"))
HEADER = (
    "| job | ours | memory | best peer | its time | its memory | ratio | target | AVX2 ratio |\n"
    "| --- | --- | --- | --- | --- | --- | --- | --- | --- |"
)


@dataclass(frozen=True)
class Outcome:
    """Ours and the best peer, if there is one."""

    ours: Timing
    peer_name: str = ""
    peer: Timing | None = None

    def ratio(self) -> str:
        """The peer's time over ours."""
        if not self.peer:
            return ""
        ratio = self.peer.seconds / self.ours.seconds
        return (
            f"{'over ' * self.peer.stopped}{ratio:.{2 if ratio < 10 else 1 if ratio < 100 else 0}f}"
        )


class Runner:
    """Measures cases. A peer's command line is timed once, however many rows name it."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.known: dict[str, Timing] = {}

    def time_peer(self, program: Program, env: dict[str, str], own: bool) -> Timing:
        """A row may compare us with ourselves, and then the instruction set matters."""
        key = repr((program.commands, program.stdin, program.piped, own and env["BACKTRACK_ISA"]))
        if key not in self.known:
            self.known[key] = measure(program, self.scratch, env)
        return self.known[key]

    def outcome(self, case: Case, bench: Bench) -> Outcome:
        """Raises BenchError if the answers differ."""
        env = os.environ | {"BACKTRACK_ISA": "avx2" if bench.avx2 else "avx512"}
        ours = measure(case.ours, self.scratch, env)
        if ours.stopped:
            raise BenchError(f"ours was stopped after {ours.seconds} s")
        peers = {
            peer.name: self.time_peer(peer, env, str(bench.build) in repr(peer.commands))
            for peer in case.peers
            if is_present(peer)
        }
        for name, timing in peers.items():
            if None not in (ours.answer, timing.answer) and timing.answer != ours.answer:
                raise BenchError(
                    f"ours says {ours.answer!r:.80}, {name} says {timing.answer!r:.80}"
                )
        if not peers:
            return Outcome(ours)
        best = min(peers, key=lambda name: peers[name].seconds)
        return Outcome(ours, best, peers[best])


def spell(timing: Timing | None) -> list[str]:
    """The cells for time and memory."""
    if not timing:
        return ["", ""]
    seconds = timing.seconds
    time = f"{seconds * 1e3:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"
    return [
        f"{'over ' * timing.stopped}{time}",
        f"{timing.megabytes:.0f} MB" if timing.megabytes else "",
    ]


def row(case: Case, wide: Outcome, narrow: Outcome | None) -> str:
    """One line of the table. A ratio below its target is in bold."""
    ratio = wide.ratio()
    if wide.peer and case.target and wide.peer.seconds / wide.ours.seconds < case.target:
        ratio = f"**{ratio}**"
    cells = [case.job, *spell(wide.ours), wide.peer_name, *spell(wide.peer), ratio]
    cells += [f"{case.target:.3g}" if case.target else "", narrow.ratio() if narrow else ""]
    return f"| {' | '.join(cells)} |"


def area_rows(area: str, options: argparse.Namespace, runner: Runner) -> Iterator[str]:
    """Measures an area's cases as it goes."""
    module = importlib.import_module(f"cases.{area}")
    places = [options.build, options.inputs / "data", options.inputs / "make-cover", options.peers]
    build, data, make_cover, peers = (place.resolve() for place in places)
    wide = Bench(build, data, make_cover, peers, runner.scratch, avx2=False)
    narrow = Bench(build, data, make_cover, peers, runner.scratch, avx2=True)
    try:
        narrow_cases = {case.job: case for case in module.cases(narrow)} if options.avx2 else {}
        for case in module.cases(wide):
            if (case.slow and not options.slow) or options.match not in case.job:
                continue
            try:
                outcome = runner.outcome(case, wide)
                twin = narrow_cases.get(case.job) if outcome.peer and not case.slow else None
                yield row(case, outcome, runner.outcome(twin, narrow) if twin else None)
            except BenchError as error:
                yield f"| {case.job} | FAILED: {error} |"
    except FileNotFoundError as error:
        print(f"the rest of {area} needs {error.filename}", file=sys.stderr)


def main() -> int:
    """Returns 1 if a case failed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("areas", nargs="*", metavar="AREA", help=", ".join(AREAS))
    parser.add_argument("--build", type=Path, default=HERE.parent / "build")
    parser.add_argument("--peers", type=Path, default=Path("peers"), help="their executables")
    parser.add_argument("--inputs", type=Path, default=HERE.parent.parent / "shared")
    parser.add_argument("--avx2", action="store_true", help="run the quick rows with AVX2 too")
    parser.add_argument("--slow", action="store_true", help="include rows that take minutes")
    parser.add_argument("--match", default="", help="only jobs whose name holds this")
    options = parser.parse_args()
    if unknown := set(options.areas) - set(AREAS):
        parser.error(f"no such area: {', '.join(unknown)}")
    failed = False
    with tempfile.TemporaryDirectory() as scratch:
        runner = Runner(Path(scratch))
        for area in options.areas or AREAS:
            print(f"\n### {area}\n\n{HEADER}")
            for line in area_rows(area, options, runner):
                print(line, flush=True)
                failed |= "| FAILED" in line
    return failed


if __name__ == "__main__":
    sys.exit(main())
