"""Find, list and count the solutions of combinatorial problems.

Each problem's function returns a lazy `Search`: iterate over it, or call its `count`, `first`,
`batches`, `array`, `estimate` or `trace`.

>>> import backtrack
>>> backtrack.queens(8).count()
92
>>> list(backtrack.permutations("aab"))
[('a', 'a', 'b'), ('a', 'b', 'a'), ('b', 'a', 'a')]
"""

from backtrack._arrangements import Arrangements, combinations, permutations, subsets
from backtrack._boards import paths, queens, tile
from backtrack._core import VERSION, instruction_set
from backtrack._cover import cover
from backtrack._errors import ModelError, TimeLimitError
from backtrack._model import Model, search
from backtrack._options import Limits, Options
from backtrack._pictures import Grid
from backtrack._puzzle_sets import Answers, count_sudoku, rate_sudoku, solve_sudoku
from backtrack._puzzles import generate_sudoku, latin, sudoku
from backtrack._reports import Estimate, Guess, Progress
from backtrack._search import Search, Solutions, merge
from backtrack._sums import Explanation, Sums, sums
from backtrack._trace import Trace
from backtrack._words import WordList, score_boards, words

__version__ = VERSION

__all__ = [
    "Answers",
    "Arrangements",
    "Estimate",
    "Explanation",
    "Grid",
    "Guess",
    "Limits",
    "Model",
    "ModelError",
    "Options",
    "Progress",
    "Search",
    "Solutions",
    "Sums",
    "TimeLimitError",
    "Trace",
    "WordList",
    "combinations",
    "count_sudoku",
    "cover",
    "generate_sudoku",
    "instruction_set",
    "latin",
    "merge",
    "paths",
    "permutations",
    "queens",
    "rate_sudoku",
    "score_boards",
    "search",
    "solve_sudoku",
    "subsets",
    "sudoku",
    "sums",
    "tile",
    "words",
]
