"""What a new user does first, with a freshly installed package."""

import importlib.resources
import subprocess
import sys
from pathlib import Path

import backtrack

PUZZLE = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
ANSWER = "812753649943682175675491283154237896369845721287169534521974368438526917796318452"
command = Path(sys.prefix, "bin", "backtrack")

assert Path(backtrack.__file__).is_relative_to(sys.prefix)
for name in ("py.typed", "_core.pyi"):
    assert (importlib.resources.files("backtrack") / name).is_file()
assert backtrack.queens(8).count() == 92
assert backtrack.combinations(range(30), 3).array().shape == (4060, 3)
assert list(backtrack.solve_sudoku([PUZZLE])) == [ANSWER]
assert "<html" in backtrack.queens(4).trace().html
assert subprocess.check_output([command, "sudoku", PUZZLE], text=True).strip() == ANSWER

# A closed pipe ends the command silently, also behind a repaired wheel's launcher.
with subprocess.Popen(
    [command, "queens", "20"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
) as listing:
    assert listing.stdout.readline()
    listing.stdout.close()
    assert listing.stderr.read() == b""
