"""The tutorial's pictures are the product's own, and imports point one way."""

import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
LAYERS = {"lanes": 0, "search": 1, "problems": 2, "formats": 3, "views": 3}


def test_the_tutorial_shows_what_its_commands_draw(build, tmp_path):
    commands = re.findall(r"^\$ (.*)", (ROOT / "docs/backtracking.md").read_text(), re.MULTILINE)
    subprocess.run(
        ["sh", "-ec", "\n".join([f"PATH='{build}':$PATH", *commands])], cwd=tmp_path, check=True
    )
    pictures = list(tmp_path.glob("*.svg"))
    assert len(pictures) == 5
    for picture in pictures:
        assert picture.read_text() == (ROOT / "docs/pictures" / picture.name).read_text()


def test_imports_point_one_way():
    for source in (ROOT / "src").rglob("*.[ch]"):
        own = source.relative_to(ROOT / "src").parts[0]
        for folder in re.findall(r'#include "(\w+)/', source.read_text()):
            assert LAYERS.get(folder, -1) <= LAYERS[own], f"{source} imports {folder}"
