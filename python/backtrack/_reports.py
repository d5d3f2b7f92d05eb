"""What a search says about itself."""

from typing import NamedTuple


class Guess(NamedTuple):
    """An expected value and its standard error. Both are NaN where sampling cannot tell."""

    value: float
    error: float


class Estimate(NamedTuple):
    """The solutions, the plain search's nodes and the real solver's seconds, from `probes`."""

    solutions: Guess
    nodes: Guess
    seconds: Guess
    probes: int


class Progress(NamedTuple):
    """The state of a running search. `share` runs from 0 to 1; what is not known yet is None."""

    seconds: float
    share: float
    seconds_left: float | None
    solutions: float | None
    nodes_per_second: float
