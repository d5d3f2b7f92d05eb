"""The examples in docstrings and in the manual, and the promises about docstrings and stubs."""

import doctest
import importlib
import inspect
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import backtrack
import pytest

ROOT = Path(__file__).parents[2]
PAGES = [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))]
MODULES = ["backtrack"] + [m.name for m in pkgutil.iter_modules(backtrack.__path__, "backtrack.")]


@pytest.mark.parametrize("name", MODULES)
def test_docstring_examples(name):
    assert doctest.testmod(importlib.import_module(name), extraglobs=vars(backtrack)).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_of_a_page(page, tmp_path, monkeypatch):
    """Each block of Python is run, and one with prompts must also print what it shows."""
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for body in re.findall(r"^```(?:python|pycon)\n(.*?)^```$", page.read_text(), re.M | re.S):
        if not body.startswith(">>>"):
            exec(body, names)
            continue
        examples = doctest.DocTestParser().get_doctest(body, names, page.name, None, 0)
        runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
        assert runner.run(examples, clear_globs=False).failed == 0
        names = examples.globs


def test_everything_public_has_a_docstring():
    for name in backtrack.__all__:
        thing = getattr(backtrack, name)
        assert thing.__doc__, name
        for member, value in getattr(thing, "__dict__", {}).items():
            if inspect.isfunction(value) or isinstance(value, property):
                assert member.startswith("_") or value.__doc__, (name, member)
    for lister in backtrack.subsets, backtrack.combinations, backtrack.permutations, backtrack.sums:
        assert re.search("distinct.*equal", lister.__doc__.splitlines()[0])


def test_the_stub_names_all_that_the_extension_defines():
    stub = (Path(backtrack.__file__).parent / "_core.pyi").read_text()
    defined = {
        name
        for name, value in vars(backtrack._core).items()
        if getattr(value, "__module__", "") == "backtrack._core"
    }
    assert set(re.findall(r"^(?:def|class) (\w+)", stub, re.M)) == defined


def test_importing_does_not_load_numpy():
    code = "import sys, backtrack; list(backtrack.queens(4)); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
