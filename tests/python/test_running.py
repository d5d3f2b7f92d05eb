"""Threads, the GIL, signals, limits, checkpoints and memory."""

import gc
import os
import signal
import sys
import threading
import time

import backtrack
import pytest


class Endless:
    def choices(self):
        return (0, 1) if self.depth < 60 else ()

    def apply(self, choice):
        self.depth += 1

    def undo(self, choice):
        self.depth -= 1

    def solved(self):
        return False

    depth = 0


LONG_CALLS = {
    "count": lambda **limits: backtrack.queens(22).count(**limits),
    "sweep": lambda **limits: backtrack.paths((19, 19)).count(**limits),
    "iteration in C": lambda **limits: max(backtrack.permutations(range(20), **limits)),
    "iteration by threads": lambda **limits: max(backtrack.queens(20, **limits)),
    "prune": lambda **limits: backtrack.subsets(range(99), prune=callable).count(**limits),
    "model": lambda **limits: backtrack.search(Endless()).first(**limits),
    "bulk": lambda **limits: backtrack.count_sudoku(["." * 81], **limits),
}


def thread_count():
    return len(os.listdir("/proc/self/task"))


@pytest.mark.parametrize("call", [*LONG_CALLS, "estimate"])
def test_ctrl_c_stops_a_search(call):
    """Processor time is measured, since a busy machine may hold up any process."""
    previous = signal.signal(signal.SIGPROF, signal.default_int_handler)
    start = time.process_time()
    signal.setitimer(signal.ITIMER_PROF, 0.1)
    try:
        with pytest.raises(KeyboardInterrupt):
            LONG_CALLS.get(call, backtrack.queens(24).estimate)(threads=1)
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, previous)
    assert time.process_time() - start < 0.2


@pytest.mark.parametrize("call", LONG_CALLS)
def test_a_time_limit_stops_a_search(call):
    with pytest.raises(TimeoutError, match="time limit"):
        LONG_CALLS[call](time_limit=0.05)


def test_other_limits():
    with pytest.raises(backtrack.TimeLimitError) as caught:
        backtrack.queens(14).count(plain=True, time_limit=0.1, threads=1)
    assert 0 <= caught.value.count < 365596
    with pytest.raises(MemoryError, match="memory"):
        backtrack.paths((18, 18)).count(memory_limit=1 << 20)
    assert backtrack.queens(8, limit=5).count(limit=None) == 92


def test_other_threads_run_during_a_search():
    ticks, started = [], threading.Event()

    def progress(now):
        started.set()
        if len(ticks) == 20:
            raise LookupError

    def tick():
        started.wait()
        for _ in range(20):
            time.sleep(0.001)
            ticks.append(None)

    interval = sys.getswitchinterval()
    sys.setswitchinterval(100)
    thread = threading.Thread(target=tick)
    thread.start()
    try:
        with pytest.raises(LookupError):
            backtrack.queens(22).count(progress=progress, time_limit=20)
    finally:
        sys.setswitchinterval(interval)
        thread.join()


@pytest.mark.parametrize("how", ["drop", "close", "with"])
def test_an_iterator_frees_its_threads(how):
    before = thread_count()
    rows = iter(backtrack.queens(16, threads=4))
    while thread_count() == before:
        next(rows)
    if how == "drop":
        rows = iter(())
    elif how == "close":
        rows.close()
    else:
        with rows:
            next(rows)
    assert next(rows, None) is None
    deadline = time.monotonic() + 5
    while thread_count() > before:
        assert time.monotonic() < deadline


def test_an_iterator_cannot_be_entered_twice():
    for misuse in next, lambda rows: rows.close():
        box = []
        box.append(iter(backtrack.subsets("abc", prune=lambda _, m=misuse, b=box: m(b[0]))))
        with pytest.raises(ValueError, match="already running"):
            list(box[0])


def test_the_order_is_the_same_on_any_threads():
    rows = list(backtrack.queens(12, threads=1))
    assert list(backtrack.queens(12, threads=5)) == rows
    assert sorted(backtrack.queens(12, threads=5, unordered=True)) == rows
    assert sorted(row for i in range(3) for row in backtrack.queens(12, shard=(i, 3))) == rows


def test_a_count_resumes(tmp_path):
    search = backtrack.queens(12, plain=True, threads=1, checkpoint=tmp_path / "saved")
    with pytest.raises(backtrack.TimeLimitError):
        search.count(time_limit=0.002)
    assert search.count() == search.count() == 14200
    with pytest.raises(ValueError, match="checkpoint"):
        backtrack.queens(11).count(checkpoint=tmp_path / "saved")


def test_first_finds_its_answer_again_after_a_checkpoint(tmp_path):
    search = backtrack.queens(8, checkpoint=tmp_path / "saved", checkpoint_every=1e-9)
    assert search.first() == search.first() == backtrack.queens(8).first()


def test_a_listing_resumes_with_each_solution_once(tmp_path):
    stored = []
    options = {"checkpoint": tmp_path / "saved", "checkpoint_every": 1e-9, "store": stored.__len__}
    search = backtrack.combinations(range(20), 10, **options)
    positions = []
    for stop in 70000, 130000, None:
        with iter(search) as rows:
            positions.append(rows.position)
            del stored[rows.position :]
            for row in rows:
                stored.append(row)
                if len(stored) == stop:
                    break
    assert positions[0] == 0 < positions[1] < positions[2]
    assert stored == list(backtrack.combinations(range(20), 10))


def test_shards_of_a_sweep_are_merged(tmp_path):
    search = backtrack.paths((13, 13))
    for index in range(2):
        search.save_shard(index, 2, tmp_path / str(index))
    assert backtrack.merge([tmp_path / "0", tmp_path / "1"]) == search.count()
    with pytest.raises(ValueError, match="missing"):
        backtrack.merge([tmp_path / "0"])


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"limt": 1}, TypeError),
        ({"limit": 1.5}, TypeError),
        ({"limit": 0}, ValueError),
        ({"threads": -1}, ValueError),
        ({"time_limit": float("nan")}, ValueError),
        ({"checkpoint": "a\0b"}, ValueError),
    ],
)
def test_bad_options_raise_at_once(options, error):
    with pytest.raises(error):
        backtrack.queens(8, **options)


def test_nothing_is_leaked():
    item = object()

    def work():
        for make in backtrack.subsets, backtrack.permutations:
            for _ in make([item, 1, 2], prune=lambda prefix: False):
                next(iter(make([item, 1, 2])))
        backtrack.cover({item: [1]}).trace(3)
        backtrack.solve_sudoku(["." * 16])
        with pytest.raises(TimeoutError):
            backtrack.search(Endless()).count(time_limit=1e-4)

    def measure():
        for _ in range(100):
            work()
        gc.collect()
        return sys.getrefcount(item), sys.getallocatedblocks()

    (references, blocks), (later_references, later_blocks) = measure(), measure()
    assert later_references == references
    assert later_blocks < blocks + 90
