"""A user's class as a problem."""

import itertools
import random
import sys

import backtrack
import pytest


class Queens:
    def __init__(self, size):
        self.size, self.columns = size, []
        self.fingerprint = f"queens {size}"

    def choices(self):
        return range(self.size) if len(self.columns) < self.size else ()

    def refuse(self, column):
        for row, other in enumerate(self.columns):
            if abs(column - other) in (0, len(self.columns) - row):
                return f"attacked from row {row}"
        return None

    def apply(self, column):
        self.columns.append(column)

    def undo(self, column):
        self.columns.pop()

    def solved(self):
        return len(self.columns) == self.size


class Shown(Queens):
    def name(self, column):
        return f"queen on <{column}>" + "é" * 100 * (column == 3)

    def solution(self):
        return self.columns

    def describe(self):
        rows = [[".♛"[c == column] for c in range(self.size)] for column in self.columns]
        return backtrack.Grid(rows, enumerate(self.columns), chequered=True, caption="so far")


class Shuffled(Queens):
    def choices(self):
        columns = list(super().choices())
        random.shuffle(columns)
        return columns


class Forgetful(Queens):
    def undo(self, column):
        if column != 2:
            super().undo(column)


def test_a_model_lists_and_counts_and_is_left_alone():
    model = Queens(7)
    search = backtrack.search(model)
    assert search.first() == (0, 2, 4, 6, 1, 3, 5)
    assert list(zip(search, search, strict=True)) == [(row, row) for row in backtrack.queens(7)]
    assert (search.count(), search.count(limit=7), search.count(check=True)) == (40, 7, 40)
    assert model.columns == []


def test_a_solution_is_copied():
    assert list(backtrack.search(Shown(4))) == [[1, 3, 0, 2], [2, 0, 3, 1]]


def test_choices_may_come_in_any_order():
    assert sorted(backtrack.search(Shuffled(8))) == list(backtrack.queens(8))
    assert backtrack.search(Shuffled(6), check=True).count() == 4
    reports = []
    assert backtrack.search(Shuffled(10), progress=reports.append).count() == 724
    assert reports


def test_choices_may_be_any_objects_at_any_depth():
    class Ladder:
        height = 0

        def choices(self):
            return [object(), {"unhashable": []}][: self.height < 3 * sys.getrecursionlimit()]

        def apply(self, choice):
            self.height += 1

        def undo(self, choice):
            self.height -= 1

        def solved(self):
            return not self.choices()

    assert len(backtrack.search(Ladder()).first()) == 3 * sys.getrecursionlimit()
    assert backtrack.search(Ladder()).trace(50).text


def test_traces(tmp_path):
    trace = backtrack.search(Shown(4)).trace(title="mine")
    assert "queen on <1>" in trace.text
    assert "attacked from row 0" in trace.text
    assert "queen on &lt;1&gt;" in trace.svg
    assert "so far" in trace.html
    assert trace.dot.count('class="solution"') == 2
    assert trace._repr_html_().count("<") == 2
    trace.save(tmp_path / "tree.SVG")
    assert (tmp_path / "tree.SVG").read_text() == trace.svg
    with pytest.raises(ValueError, match=r"\.html"):
        trace.save(tmp_path / "tree.png")
    assert not (tmp_path / "tree.png").exists()


def test_a_faulty_undo_is_found():
    with pytest.raises(backtrack.ModelError, match='undo of "2"'):
        backtrack.search(Forgetful(5), check=True).count()
    with pytest.raises(backtrack.ModelError, match='undo of "2"') as caught:
        backtrack.search(Forgetful(5)).trace()
    assert "attacked" in caught.value.trace.text


def test_an_estimate():
    estimate = backtrack.search(Queens(6)).estimate(1)
    assert estimate.solutions.value == pytest.approx(4, rel=0.5)
    assert estimate.nodes.value > 100


@pytest.mark.parametrize("method", ["choices", "refuse", "apply", "undo", "solved", "solution"])
@pytest.mark.parametrize("calls", [0, 3])
def test_an_exception_comes_out(method, calls):
    counter = itertools.count()

    def fail(self, *arguments):
        if next(counter) >= calls:
            raise LookupError("mine")
        return getattr(Shown, method)(self, *arguments)

    search = backtrack.search(type("Failing", (Shown,), {method: fail})(6))
    with pytest.raises(LookupError, match="mine"):
        list(search)
    if method != "solution":
        for call in search.count, search.trace, search.estimate:
            with pytest.raises(LookupError, match="mine"):
                call()


def test_a_count_resumes_exactly_after_exceptions(tmp_path):
    counter = itertools.count(1)

    class Flaky(Queens):
        def solved(self):
            if next(counter) % 1501 == 0:
                raise LookupError
            return super().solved()

    search = backtrack.search(Flaky(9), checkpoint=tmp_path / "saved")
    for attempt in range(100):
        try:
            assert search.count() == 352
            assert attempt > 0
            return
        except LookupError:
            Flaky.solved = Flaky.solved if attempt < 3 else Queens.solved
    pytest.fail("it never finished")


def test_shards_of_a_model(tmp_path):
    for index in range(3):
        backtrack.search(Queens(7)).save_shard(index, 3, tmp_path / str(index))
    assert backtrack.merge(tmp_path.glob("[0-9]")) == 40
    with pytest.raises(ValueError, match="checkpoint"):
        backtrack.search(Queens(6)).save_shard(0, 3, tmp_path / "0")


def test_what_a_model_needs(tmp_path):
    with pytest.raises(TypeError, match="choices"):
        backtrack.search(object())
    with pytest.raises(TypeError, match="instance"):
        backtrack.search(Queens)
    model = Queens(5)
    model.fingerprint = None
    with pytest.raises(ValueError, match="fingerprint"):
        backtrack.search(model).count(checkpoint=tmp_path / "saved")
    model.max_choices = 4
    with pytest.raises(backtrack.ModelError, match="5 choices"):
        backtrack.search(model).count()
