"""The fleet's allowance of searching, counted in work so that no clock decides a path.

A clock may decide how soon it is found. Captures record the answers that a body gets here.
"""

from collections import deque
from collections.abc import Callable

DEFAULT_NODES_PER_TICK = 1200
_LEAST_SECONDS, _MOST_SECONDS = 0.005, 0.010  # of path searches in a tick, where they are timed
_FADE = 0.8  # of what was timed, with each tick of searching
SCAN_PRICE_PER_TICK = 8  # a price of 1 is about a millisecond
_LEAST_NODES = 150  # on offer however overloaded, so that walkers walk on
_LEAST_SPARE = 30  # nodes: enough for a plain walk of as many blocks
_LEAST_SHARE = 100  # nodes. In smaller ones, the time would go on taking searches up again.


class ScanLine:
    """Scans take their turns in the order in which they came, so many to a tick."""

    def __init__(self) -> None:
        self.deferred = 0
        self._booked = 0.0  # the price of all the scans that ever joined
        self._served: float = SCAN_PRICE_PER_TICK
        self._time_left: float = SCAN_PRICE_PER_TICK
        self._tickets: deque[float] = deque()

    @property
    def waiting(self) -> int:
        return len(self._tickets)

    def advance(self, price: float) -> None:
        """Start a new tick. What the last one left is lost, and what it overspent is owed."""
        self._served = min(self._served, self._booked) + price
        self._time_left = price
        while self._tickets and self._tickets[0] < self._served:
            self._tickets.popleft()

    def join(self, price: float) -> float:
        """Returns a ticket."""
        ticket = self._booked
        self._booked += price
        if ticket >= self._served:
            self._tickets.append(ticket)
            self.deferred += 1
        return ticket

    def is_due(self, ticket: float) -> bool:
        return ticket < self._served

    def spend(self, price: float) -> bool:
        """For work that has had its turn and goes on: the line waits. Whether the tick has more."""
        self._served -= price
        self._time_left -= price
        return self._time_left > 0


class Stopwatch:
    """Learns what a node costs, which depends on the machine, the terrain and warm caches."""

    def __init__(
        self, cpu_time: Callable[[], float], is_pressed: Callable[[], bool] = lambda: False
    ) -> None:
        self.is_pressed = is_pressed  # whether the tick under way is running out of time
        self._cpu_time = cpu_time
        self._allowed = _MOST_SECONDS
        self._seconds = self._nodes = 0.0
        self._started: tuple[float, int] | None = None
        self._has_news = False

    def start(self, share: int) -> None:
        self._started = self._cpu_time(), share

    def stop(self, unused: int) -> None:
        if self._started is not None:
            (began, share), self._started = self._started, None
            self._seconds += self._cpu_time() - began
            self._nodes += max(share - unused, 1)
            self._has_news = True

    def note_tick(self, *, was_full: bool) -> None:
        """Searches give way at once to a full tick, and take the time back by degrees."""
        allowed = self._allowed * (0.8 if was_full else 1.02)
        self._allowed = min(max(allowed, _LEAST_SECONDS), _MOST_SECONDS)

    def nodes_that_fit(self, most: int) -> int:
        """For a new tick."""
        if self._has_news:
            self._seconds, self._nodes = self._seconds * _FADE, self._nodes * _FADE
        self._started, self._has_news = None, False
        fit = self._allowed * self._nodes / self._seconds if self._seconds else most
        return min(int(fit), most)


class SearchBudget:
    """Splits each tick's nodes evenly among the searches that asked on the tick before.

    Where they are too many for each to get a useful share, they take turns.
    """

    def __init__(self, nodes_per_tick: int = DEFAULT_NODES_PER_TICK) -> None:
        if nodes_per_tick < 1:
            raise ValueError(f"nodes_per_tick is {nodes_per_tick}; it must be at least 1")
        self.nodes_per_tick = nodes_per_tick
        self.slowdown = 1  # divides the scans of a tick, and halves its nodes
        self.stopwatch: Stopwatch | None = None  # only in real time
        self.scans = ScanLine()
        self.waiting = 0  # searches that got nothing on the last tick
        self.deferred = 0
        self._left = self._share = nodes_per_tick
        self._spare = 0  # in real time, what short searches gave back, for those without a turn
        self._claims = self._refusals = 0
        self._sharers = self._turns = 1
        self._first_in_line = 0
        self._ticks = 0

    def refill(self) -> None:
        """Start a new tick."""
        self.scans.advance(SCAN_PRICE_PER_TICK / self.slowdown)
        self.waiting, self._refusals = self._refusals, 0
        self.deferred += self.waiting
        self._ticks += 1
        # Beyond a half, they give way only as far as the ticks are full: walkers wait on them.
        nodes = self.nodes_per_tick // min(self.slowdown, 2)
        if self.stopwatch is not None:
            nodes = self.stopwatch.nodes_that_fit(nodes)
        self._left = max(nodes, min(_LEAST_NODES, self.nodes_per_tick))
        self._spare = min(self._spare, self._left)
        self._sharers, self._claims = max(1, self._claims), 0
        self._first_in_line = (self._first_in_line + self._turns) % self._sharers
        self._turns = min(self._sharers, max(1, self._left // _LEAST_SHARE))
        self._share = self._left // self._turns

    def claim(self) -> int:
        """Take one search's share of this tick, which may be nothing."""
        has_turn = (self._claims - self._first_in_line) % self._sharers < self._turns
        is_pressed = self.stopwatch is not None and self.stopwatch.is_pressed()
        if is_pressed and self._claims != self._ticks % self._sharers:
            share = 0  # a tick that is running out serves one search, each in its turn
        elif has_turn or is_pressed:
            share = min(self._share, self._left)
            self._left -= share
        else:
            share = min(self._share, self._spare) if self._spare >= _LEAST_SPARE else 0
            self._spare -= share
        self._claims += 1
        self._refusals += not share
        if share and self.stopwatch is not None:
            self.stopwatch.start(share)
        return share

    def refund(self, nodes: int) -> None:
        """Give back what a finished search did not use."""
        if self.stopwatch is None:
            self._left += nodes
        else:
            self._spare += nodes
            self.stopwatch.stop(nodes)
