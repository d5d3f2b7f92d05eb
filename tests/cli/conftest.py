"""Runs the built command. BACKTRACK_BUILD names the build folder."""

import os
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
