"""Your own problem, written as choose, apply, undo."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Protocol, Unpack

from backtrack import _core
from backtrack._options import Options
from backtrack._search import Search

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Model(Protocol):
    """A state at the root of a search tree. Any class with these four methods is one.

    It may also have:

    refuse(choice): True, or the reason as text, to pass over a choice.
    solution(): what to give for a solution, which is copied; by default, the choices made.
    name(choice): its text in traces; by default str(choice).
    describe(): the state in traces: a `Grid`, a list or a text; by default, the choices made.
    fingerprint: for checkpoints, text that changes whenever the tree does, such as "tour v2 8x8".
    max_choices: the most choices at one node; by default 65,536.
    """

    def choices(self) -> Iterable[Any]:
        """The choices at this node, which may be any objects. It is also called at solutions."""

    def apply(self, choice: Any, /) -> object:
        """Make a choice."""

    def undo(self, choice: Any, /) -> object:
        """Take back the latest choice, and leave the state as it was before."""

    def solved(self) -> object:
        """Whether this node is a solution."""


class ModelSearch(Search[Any]):
    """A search whose solutions are any objects."""

    __slots__ = ()

    def batches(
        self, size: int | None = None, **options: Unpack[Options]
    ) -> Iterator[NDArray[np.integer[Any]]]:
        """Not for a model, whose choices have no indices."""
        raise TypeError("a model's solutions are objects, not indices: iterate over them")


def search(model: Model, **options: Unpack[Options]) -> Search[Any]:
    """The solutions of your own `Model`, depth first, each as the tuple of the choices made.

    >>> class Climb:
    ...     left = 3
    ...     def choices(self): return [step for step in (1, 2) if step <= self.left]
    ...     def apply(self, step): self.left -= step
    ...     def undo(self, step): self.left += step
    ...     def solved(self): return self.left == 0
    >>> list(search(Climb()))
    [(1, 1, 1), (1, 2), (2, 1)]

    Each search works on a `copy.deepcopy` of the model, on the calling thread. What a method raises
    stops the search and comes out of it. `check=True` finds an undo that is faulty.
    """
    if isinstance(model, type):
        raise TypeError(f"give an instance, such as {model.__name__}(), and not the class")
    return ModelSearch(_core.ModelProblem(model), options)
