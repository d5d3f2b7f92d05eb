"""Pictures of a search tree."""

import os
from typing import Any

from backtrack import _core
from backtrack._errors import ModelError


class Trace:
    """The tree of a plain search. Jupyter shows it as a step-through viewer, and `print` as text.

    Each form is recorded when it is first asked for.
    """

    def __init__(
        self, problem: _core.Problem, options: dict[str, Any], nodes: int | None, title: str | None
    ) -> None:
        self._problem, self._options, self._nodes, self._title = problem, options, nodes, title
        html, fault = problem.trace(options, "trace.html", nodes, title)
        self._documents = {".html": html}
        if isinstance(fault, ModelError):
            fault.trace = self
        if fault:
            raise fault

    def _document(self, extension: str) -> str:
        if extension not in self._documents:
            path = f"trace{extension}"
            document, _ = self._problem.trace(self._options, path, self._nodes, self._title)
            self._documents[extension] = document
        return self._documents[extension]

    @property
    def html(self) -> str:
        """The viewer, as one page that works offline."""
        return self._document(".html")

    @property
    def svg(self) -> str:
        """A drawing of the tree."""
        return self._document(".svg")

    @property
    def dot(self) -> str:
        """The tree for Graphviz."""
        return self._document(".dot")

    @property
    def text(self) -> str:
        """The tree as indented text."""
        return self._document(".txt")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the form that the extension names: .html, .svg, .dot or .txt."""
        document = self._document(os.path.splitext(path)[1].lower())
        with open(path, "w", encoding="utf-8") as file:
            file.write(document)

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        """A frame keeps the viewer's script, style and keys apart from the notebook's."""
        from html import escape

        return (
            f'<iframe srcdoc="{escape(self.html)}" sandbox="allow-scripts" title="search tree" '
            'style="width: 100%; height: 600px; border: 0"></iframe>'
        )
