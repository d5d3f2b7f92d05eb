"""Times one program, and takes its answer and peak memory."""

from __future__ import annotations

import contextlib
import os
import shutil
import signal
import subprocess
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from case import Argv, Program

# A run that writes less than this to a file takes as long as one that writes to /dev/null.
SMALL_OUTPUT = 100_000
REPEAT_SECONDS = 1.5
MOST_RUNS = 25


class BenchError(Exception):
    """A program failed, or answers differ."""


@dataclass(frozen=True)
class Timing:
    """The best of several runs."""

    seconds: float
    answer: str | None = None
    megabytes: float | None = None
    stopped: bool = False


def is_present(program: Program) -> bool:
    """Whether the executables exist."""
    return all(shutil.which(command[0]) for command in program.commands)


def run_command(program: Program, command: Argv, out: IO[bytes], env: dict[str, str]) -> float:
    """Returns the seconds that one command line took; raises TimeoutError past the timeout."""
    with contextlib.ExitStack() as stack:
        source = stack.enter_context((program.stdin or Path(os.devnull)).open("rb"))
        if program.piped:
            reader = stack.enter_context(subprocess.Popen("cat", stdin=subprocess.PIPE, stdout=out))
            out = reader.stdin or out
        start = time.perf_counter()
        process = subprocess.Popen(
            command,
            stdin=source,
            stdout=out,
            stderr=subprocess.DEVNULL,
            env=env,
            start_new_session=True,
        )
        # Popen.wait polls when it has a timeout, which is too coarse for short runs.
        timer = threading.Timer(program.timeout, os.killpg, (process.pid, signal.SIGKILL))
        timer.start()
        try:
            code = process.wait()
            seconds = time.perf_counter() - start
        finally:
            timer.cancel()
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
    if seconds >= program.timeout:
        raise TimeoutError
    if code not in program.exit_codes:
        raise BenchError(f"{program.name} exited with {code}: {' '.join(map(str, command))}")
    return seconds


def run_all(program: Program, commands: Sequence[Argv], path: Path, env: dict[str, str]) -> float:
    """Runs command lines in turn, with their output in one file."""
    with path.open("wb") as out:
        return sum(run_command(program, command, out, env) for command in commands)


def measure(program: Program, scratch: Path, env: dict[str, str]) -> Timing:
    """The first run gives the answer and the memory; more follow while they are cheap."""
    output, memory = scratch / "output", scratch / "memory"
    memory.write_text("")
    gnu_time = shutil.which("time")
    watch: Argv = [gnu_time, "-qao", memory, "-f", "%M"] if gnu_time else []
    keeps_output = bool(program.seconds or (program.answer and not program.answer_commands))
    first_output = output if keeps_output else Path(os.devnull)
    try:
        spent = run_all(program, [[*watch, *c] for c in program.commands], first_output, env)
        text = output.read_bytes() if keeps_output else b""
        times = []
        if len(text) < SMALL_OUTPUT:
            times.append(program.seconds(text) if program.seconds else spent)
        while not times or (spent < REPEAT_SECONDS and len(times) < MOST_RUNS):
            path = output if program.seconds else Path(os.devnull)
            seconds = run_all(program, program.commands, path, env)
            times.append(program.seconds(output.read_bytes()) if program.seconds else seconds)
            spent = spent + seconds if len(times) > 1 else seconds
        if program.answer_commands:
            run_all(program, program.answer_commands, output, env)
            text = output.read_bytes()
    except TimeoutError:
        return Timing(program.timeout, stopped=True)
    kilobytes = [int(word) for word in memory.read_text().split() if word.isdigit()]
    return Timing(
        min(times),
        program.answer(text) if program.answer else None,
        max(kilobytes) / 1024 if kilobytes else None,
    )
