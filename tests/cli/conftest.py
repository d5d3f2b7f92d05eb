"""Runs the built command. BACKTRACK_BUILD names the build folder."""

import contextlib
import os
import pty
import shutil
import subprocess
from pathlib import Path

import pytest

BUILD = Path(os.environ.get("BACKTRACK_BUILD", Path(__file__).parents[2] / "build")).resolve()


@pytest.fixture
def build():
    return BUILD


@pytest.fixture
def backtrack(tmp_path):
    """Calls the command in a scratch folder, and checks its exit code unless `code` is None."""

    def run(*arguments, stdin="", code=0, env=None, timeout=60):
        done = subprocess.run(
            [BUILD / "backtrack", *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            cwd=tmp_path,
            env=os.environ | (env or {}),
            timeout=timeout,
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode(errors="replace")
        assert code is None or done.returncode == code, done.stderr
        return done

    return run


@pytest.fixture
def needs():
    """Finds a program, or skips the test. In CI, which installs them all, it fails instead."""

    def find(program):
        path = shutil.which(program)
        if not path:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {program}")
        return path

    return find


@pytest.fixture
def on_terminal(tmp_path):
    """Calls the command with a terminal as its output, and returns all that it showed."""

    def run(*arguments, env=None):
        reader, terminal = pty.openpty()
        process = subprocess.Popen(
            [BUILD / "backtrack", *map(str, arguments)],
            stdin=subprocess.DEVNULL,
            stdout=terminal,
            stderr=terminal,
            cwd=tmp_path,
            env=os.environ | {"TERM": "xterm", "NO_COLOR": "1"} | (env or {}),
        )
        os.close(terminal)
        shown = b""
        with contextlib.suppress(OSError):  # Linux reports the end of a terminal as an error
            while chunk := os.read(reader, 65536):
                shown += chunk
        os.close(reader)
        process.wait()
        return shown.decode().replace("\r\n", "\n")

    return run
