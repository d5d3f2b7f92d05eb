"""The exceptions that are the package's own."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from backtrack._trace import Trace


class ModelError(ValueError):
    """A model broke its contract, such as by an undo that does not restore the state."""

    __module__ = "backtrack"

    trace: Trace | None = None
    """The search up to the fault, if it was being traced."""


class TimeLimitError(TimeoutError):
    """A search was stopped by its `time_limit`."""

    __module__ = "backtrack"

    count: int | None = None
    """The solutions so far, after a count by a method that can tell."""
