"""Brings neighbours who doze deeply to wake on the same ticks.

They then read much the same bytes one after another, and all but the first find what those
mean still in the processor's cache. Cohorts are of one size, so that the ticks are too.
"""

import math
from collections import deque
from collections.abc import Callable, Iterable

from npcfleet_agents.host.dozing import CYCLE_TICKS, MOST_PAUSES
from npcfleet_agents.host.session import Session

_REGION = 256  # blocks; in a smaller one, a walker would often change its cohort
_USUAL_SECONDS = 0.012  # at most
_SPARE_SECONDS = 0.007  # for the rest of a tick, and for a cohort that has more to read


class CohortClock:
    """Counts the ticks of those who doze deeply. It pauses for one that has no time for them."""

    def __init__(self, seconds_left: Callable[[], float] = lambda: math.inf) -> None:
        """`seconds_left` are those of the tick under way."""
        self.now = self.pauses = 0
        self._seconds_left = seconds_left
        self._needed = 0.0
        self._paused_at: deque[int] = deque(maxlen=MOST_PAUSES)

    def advance(self, step_cohorts: Callable[[], None]) -> None:
        left, paused_at = self._seconds_left(), self._paused_at
        may_pause = len(paused_at) < MOST_PAUSES or self.now - paused_at[0] > CYCLE_TICKS
        if left < self._needed + _SPARE_SECONDS and may_pause:
            paused_at.append(self.now)
            self.pauses += 1
            self._needed = min(self._needed, _USUAL_SECONDS)  # a stall will not come again
            return
        self.now += 1
        step_cohorts()
        if math.isfinite(left):
            self._needed = left - self._seconds_left()


def gather(sessions: Iterable[Session]) -> None:
    by_region = sorted(sessions, key=_region_of)
    for rank, session in enumerate(by_region):
        session.doze.cohort = rank * CYCLE_TICKS // len(by_region)


def _region_of(session: Session) -> tuple[float, float]:
    player = session.body.player
    return player.x // _REGION, player.z // _REGION
