"""Simulates MPI ranks on recorded task times, by the rules of src/search/lending.c."""

from __future__ import annotations

import bisect
import heapq
from collections.abc import Sequence
from dataclasses import dataclass

# Assumed: what rank 0 spends on one reply and the next loan, and a message's delay on the way.
SERVICE_SECONDS = 50e-6
DELAY_SECONDS = 200e-6
SLICE_SECONDS = 3e-3
PIECES = 8

Span = tuple[float, float]


@dataclass(frozen=True)
class Replay:
    """How a simulated job went."""

    seconds: float
    efficiency: float
    leader_busy: float


class Work:
    """Recorded tasks laid end to end. A task is a span of that line, and a slice cuts the rest
    evenly by position, as a solver would, without knowing where the time lies."""

    def __init__(self, times: Sequence[float], total: float) -> None:
        scale = total / sum(times)
        self.before = [0.0]
        for seconds in times:
            self.before.append(self.before[-1] + seconds * scale)
        self.size = len(times)

    def time_to(self, position: float) -> float:
        """The seconds of work before a position."""
        index = min(int(position), self.size - 1)
        return self.before[index] + (position - index) * (
            self.before[index + 1] - self.before[index]
        )

    def position_at(self, seconds: float) -> float:
        """The inverse of time_to."""
        index = min(bisect.bisect_right(self.before, seconds), self.size) - 1
        return index + (seconds - self.before[index]) / (
            self.before[index + 1] - self.before[index]
        )

    def run(self, loan: list[Span], term: float) -> tuple[float, list[Span]]:
        """Works on a loan for a term. Returns the seconds spent and the spans left."""
        spent = 0.0
        while loan and spent < term:
            begin, end = loan.pop()
            start = self.time_to(begin)
            needed = self.time_to(end) - start
            if spent + needed <= term + SLICE_SECONDS:
                spent += needed
                continue
            begin = self.position_at(start + term - spent)
            step = (end - begin) / PIECES
            loan += [(begin + i * step, begin + (i + 1) * step) for i in range(PIECES)]
            spent = term
        return spent, loan


def replay(times: Sequence[float], ranks: int, seconds_each: float) -> Replay:
    """Scales the recorded times so that each single-threaded rank has `seconds_each` to do."""
    total = ranks * seconds_each
    work = Work(times, total)
    waiting: list[Span] = [(0, work.size)]
    idle = list(range(ranks))
    appetite = [1] * ranks
    replies: list[tuple[float, int, float, list[Span]]] = []
    now = done = busy = 0.0
    while waiting or replies:
        if waiting and idle:
            rank = idle.pop()
            count = min(appetite[rank], len(waiting) // (2 * ranks) + 1)
            left = 1 - done / total
            term = min(max((now * left / (1 - left) if left < 0.5 else now) / 16, 0.01), 10)
            spent, rest = work.run([waiting.pop() for _ in range(count)], term)
            now += SERVICE_SECONDS
            busy += SERVICE_SECONDS
            heapq.heappush(replies, (now + spent + 2 * DELAY_SECONDS, rank, spent, rest))
            continue
        arrival, rank, spent, rest = heapq.heappop(replies)
        now = max(now, arrival)
        done += spent
        waiting += rest
        appetite[rank] = (appetite[rank] + 1) // 2 if rest else min(2 * appetite[rank], 4096)
        idle.append(rank)
    return Replay(now, seconds_each / now, busy / now)
