"""Checkpoints that release 0.1.0 saved part of the way through. They must never be made again."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SAVED = ROOT / "tests/data/checkpoints"
COMMANDS = dict(line.split(" ", 1) for line in (SAVED / "commands.txt").read_text().splitlines())


@pytest.mark.parametrize("name", COMMANDS)
def test_a_saved_run_ends_as_a_fresh_one_does(backtrack, tmp_path, name):
    shutil.copytree(SAVED, tmp_path, dirs_exist_ok=True)
    arguments = shlex.split(COMMANDS[name])
    assert "unfinished" in backtrack("merge", f"{name}.saved", code=2).stderr
    backtrack(*arguments, "--checkpoint", f"{name}.saved", "--output", f"{name}.out")
    resumed = (tmp_path / f"{name}.out").read_text().splitlines()
    assert sorted(resumed) == sorted(backtrack(*arguments).stdout.splitlines())


def test_every_scheme_of_tasks_has_a_saved_run():
    source = "".join(path.read_text() for path in (ROOT / "src").rglob("*.c"))
    schemes = set(re.findall(r'(?:\.tasks = |_SOLVER\()"(\w+/\w+)"', source))
    saved = b"".join(path.read_bytes() for path in SAVED.glob("*.saved"))
    never_saved = {"arrangements/rank"}
    assert {scheme for scheme in schemes if scheme.encode() not in saved} == never_saved
