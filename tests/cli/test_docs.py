"""Runs the examples in the README, the pages of docs/ and each command's help.

In a page:

- A `console` block is run. Lines that start with `$ ` are commands for bash, continued by a closing
  backslash or pipe, or by lines that start with `> `. The lines after one are its standard output
  and error, where `...` stands for any text, and a last line such as `[exit 1]` gives a code other
  than 0. `$ cat FILE` makes a file that does not exist yet from the lines shown. A page's blocks
  share one folder.
- A `c` block with a `main` is compiled and run. An `output` block after it is what it prints.
- Other blocks, such as `sh`, are not run.

Examples may read the files of tests/data/examples and the folder examples/.
"""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))]
COMMANDS = re.findall(r"^COMMAND\((\w+)\)", (ROOT / "cli/commands.def").read_text(), re.M)
STEP = re.compile(r"^\$ ((?:.*[\\|]\n)*.*(?:\n> .*)*)\n((?:(?!\$ ).*\n)*)", re.M)


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```$", page.read_text(), re.M | re.S)


def sessions():
    for page in PAGES:
        text = "".join(body for kind, body in blocks(page) if kind == "console")
        if text:
            yield pytest.param(text, id=page.name)


def programs():
    for page in PAGES:
        found = blocks(page)
        for (kind, body), (next_kind, printed) in zip(found, [*found[1:], ("", "")], strict=False):
            if kind == "c" and "int main(" in body:
                yield pytest.param(body, printed if next_kind == "output" else "...", id=page.name)


def assert_shows(expected, actual):
    pattern = re.escape(expected).replace(re.escape("...\n"), "(?s:.*)")
    pattern = pattern.replace(re.escape("..."), "(?s:.*)")
    if not re.fullmatch(pattern, actual):
        assert actual == expected


@pytest.fixture
def shell(build, tmp_path):
    shutil.copytree(ROOT / "tests/data/examples", tmp_path, dirs_exist_ok=True)
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    environment = os.environ | {"PATH": f"{build}:{os.environ['PATH']}", "LC_ALL": "C.UTF-8"}

    def run(command):
        done = subprocess.run(
            ["bash", "-c", command],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=tmp_path,
            env=environment,
            timeout=120,
            encoding="utf-8",
        )
        return done.stdout + (f"[exit {done.returncode}]\n" if done.returncode else "")

    return run


@pytest.mark.parametrize("session", list(sessions()))
def test_sessions(shell, tmp_path, session):
    assert session.startswith("$ ")
    for command, expected in STEP.findall(session):
        shown = re.fullmatch(r"cat ([\w.-]+)", command)
        if shown and not (tmp_path / shown[1]).exists():
            (tmp_path / shown[1]).write_text(expected)
        actual = shell(command.replace("\n> ", "\n"))
        print("$", command)
        assert ("[exit " in actual) == ("[exit " in expected), actual
        assert_shows(expected, actual)


@pytest.mark.parametrize(("source", "expected"), list(programs()))
def test_programs(shell, build, tmp_path, source, expected):
    (tmp_path / "program.c").write_text(source)
    flags = f"-std=c11 -Wall -Wextra -Werror -I'{ROOT}/include' {os.environ.get('CFLAGS', '')}"
    assert shell(f"cc {flags} program.c -L'{build}' -Wl,-rpath,'{build}' -lbacktrack") == ""
    actual = shell("./a.out")
    assert "[exit " not in actual
    assert_shows(expected, actual)


@pytest.mark.parametrize("command", COMMANDS)
def test_help_examples(shell, command):
    text = shell(f"backtrack {command} --help")
    examples = re.search(r"^Examples:\n((?:  .*\n)+)", text, re.M)[1]
    for example in examples.splitlines():
        assert shell(f"set -o pipefail; {{ {example}; }} >/dev/null") == "", example


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    prose = re.sub(r"^```.*?^```$|`[^`\n]*`", "", page.read_text(), flags=re.M | re.S)
    targets = re.findall(r"\]\((?!\w+:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
