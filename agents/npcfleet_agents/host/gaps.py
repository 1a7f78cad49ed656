"""Spreads bursts of work over the gaps between ticks."""

import asyncio
from collections import Counter, deque
from typing import Literal, TypeAlias

Kind: TypeAlias = Literal["orders", "observations", "queries", "thoughts"]

# Much of their cost comes later, or in another process, where it cannot be timed.
_MOST_PER_TICK: dict[Kind, int] = {"orders": 32, "observations": 16, "queries": 8, "thoughts": 4}
_SECONDS_PER_TICK = 0.010
_MARGIN = 0.004  # seconds before a tick, in which only a first turn begins
_THOUGHT_TICKS = 5  # a thought takes a fifth of a tick, and one in each would keep the ticks late


class Gaps:
    """The kinds take turns, and within each it is first come, first served.

    Each kind gets one turn a tick however full the ticks are, but thoughts only one in several.
    Until `open` is first called, as in lockstep, nothing waits and no clock is read.
    """

    def __init__(self) -> None:
        self.deferred: Counter[str] = Counter()
        self._lines: dict[Kind, deque[asyncio.Future[None]]] = {k: deque() for k in _MOST_PER_TICK}
        self._taken: Counter[Kind] = Counter()
        self._ticks, self._slowdown = 0, 1
        self._thought_at = -_THOUGHT_TICKS
        self._closes_at: float | None = None
        self._seconds_spent = 0.0
        self._busy_since: float | None = None

    @property
    def waiting(self) -> dict[str, int]:
        return {kind: len(self._lines[kind]) for kind in _MOST_PER_TICK}

    def open(self, until: float, slowdown: int) -> None:
        """A tick has ended, and the next is due at `until`."""
        self._closes_at, self._slowdown = until - _MARGIN, slowdown
        self._seconds_spent = 0.0
        self._ticks += 1
        self._taken.clear()
        if self._busy_since is None:
            self._call_next()
        else:
            self._busy_since = asyncio.get_running_loop().time()

    async def turn(self, kind: Kind) -> None:
        """What the caller then does, up to its next wait, counts against this tick's time."""
        if self._closes_at is None:
            return
        loop = asyncio.get_running_loop()
        if self._busy_since is None and not self._lines[kind] and self._has_room(kind):
            self._begin(kind)
        else:
            ticks = self._ticks
            self._lines[kind].append(called := loop.create_future())
            try:
                await called
            except asyncio.CancelledError:
                if called.done() and not called.cancelled():
                    loop.call_soon(self._end)
                raise
            self.deferred[kind] += self._ticks > ticks
        loop.call_soon(self._end)

    def _has_room(self, kind: Kind) -> bool:
        assert self._closes_at is not None
        is_owed = kind != "thoughts" or self._ticks >= self._thought_at + _THOUGHT_TICKS
        if is_owed and not self._taken[kind]:
            return True
        # To spread orders is no shedding: they only keep to the time that there is.
        slowdown = 1 if kind == "orders" else self._slowdown
        return (
            self._taken[kind] < max(_MOST_PER_TICK[kind] // slowdown, 1)
            and self._seconds_spent < _SECONDS_PER_TICK / slowdown
            and asyncio.get_running_loop().time() < self._closes_at
        )

    def _begin(self, kind: Kind) -> None:
        self._taken[kind] += 1
        if kind == "thoughts":
            self._thought_at = self._ticks
        self._lines[kind] = self._lines.pop(kind)  # to the back
        self._busy_since = asyncio.get_running_loop().time()

    def _end(self) -> None:
        assert self._busy_since is not None
        self._seconds_spent += asyncio.get_running_loop().time() - self._busy_since
        self._busy_since = None
        self._call_next()

    def _call_next(self) -> None:
        for kind, line in self._lines.items():
            while line and line[0].cancelled():
                line.popleft()
            if line and self._has_room(kind):
                self._begin(kind)
                line.popleft().set_result(None)
                return
