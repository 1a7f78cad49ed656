"""Slows what can wait while the ticks are under strain, and says so."""

import math
import time

import anyio
import structlog

from npcfleet_agents.api.health import Shedding
from npcfleet_agents.api.ports import TICKS_PER_SECOND
from npcfleet_agents.body.shared import Shared
from npcfleet_agents.host.cohorts import CohortClock
from npcfleet_agents.host.gaps import Gaps
from npcfleet_agents.host.strain import MOST_LEVEL, Strain
from npcfleet_worldmodel.paths.budget import Stopwatch

log = structlog.get_logger()

_FULL = 0.85  # of a period
_KEPT_SECONDS = 0.018  # of a tick, from searches
_LOG_SECONDS = 60
_PASSING_SECONDS = 12  # a shorter spell, as when a world loads, is not worth a line


class Governor:
    """Each level halves idle thinking, scans and drawing. Path searches follow the spare time.

    Only ticks in real time feed it. In lockstep and in a sandbox that is sped up it stays at 0.
    """

    def __init__(self) -> None:
        self.gaps = Gaps()
        self.cohorts = CohortClock(self._seconds_left)
        self.workers_level = 0  # the highest in the processes that hold this fleet's bodies
        self._strain = Strain()
        self._shared: Shared | None = None
        self._seconds = self._at_ease_at = 0.0
        self._noted_at: float | None = None
        self._ends_at = math.inf
        self._logged_level, self._logged_at = 0, -math.inf

    @property
    def is_fed(self) -> bool:
        return self._noted_at is not None

    @property
    def level(self) -> int:
        return max(self._strain.level, self.workers_level)

    @property
    def slowdown(self) -> int:
        return 1 << self.level

    @property
    def summary(self) -> str:
        if not self.level:
            return ""
        return (
            f"Overloaded (level {self.level} of {MOST_LEVEL}): idle thinking, scans and the map"
            f" are slowed to 1/{self.slowdown} of their pace, and path searches to half or less"
        )

    def govern(self, shared: Shared) -> None:
        """Takes charge of the budget of this process's bodies."""
        self._shared = shared

    def note(self, fullness: float, now: float, next_due: float) -> None:
        """After a tick. `fullness` is its lateness and its work together, in periods."""
        if self.level and self._noted_at is not None:
            self._seconds += now - self._noted_at
        self._noted_at, self._ends_at = now, next_due + 1 / TICKS_PER_SECOND
        self._strain.note(fullness)
        if self._shared is not None:
            budget = self._shared.search_budget
            budget.slowdown = self.slowdown
            budget.stopwatch = budget.stopwatch or Stopwatch(time.thread_time, self._is_pressed)
            budget.stopwatch.note_tick(was_full=fullness > _FULL)
        self.gaps.open(next_due, self.slowdown)
        self._log(now)

    def health(self) -> Shedding:
        waiting, early = self.gaps.waiting, 0
        deferred = {kind: self.gaps.deferred[kind] for kind in waiting}
        deferred["dozers"] = self.cohorts.pauses
        if self._shared is not None:
            budget = self._shared.search_budget
            waiting |= {"scans": budget.scans.waiting, "paths": budget.waiting}
            deferred |= {"scans": budget.scans.deferred, "paths": budget.deferred}
            early = self._shared.tally.early_keep_alives
        seconds = round(self._seconds, 1)
        return Shedding(self.level, self.summary, self.slowdown, seconds, waiting, deferred, early)

    def _seconds_left(self) -> float:
        """Of the tick under way, if it is to end on time."""
        return self._ends_at - anyio.current_time() if self.is_fed else math.inf

    def _is_pressed(self) -> bool:
        return self._seconds_left() < _KEPT_SECONDS

    def _log(self, now: float) -> None:
        if not self.level:
            self._at_ease_at = now
        if self.level == self._logged_level or now < self._logged_at + _LOG_SECONDS:
            return
        if not self.level:
            log.info("No longer overloaded")
        elif now >= self._at_ease_at + _PASSING_SECONDS:
            log.warning(f"{self.summary}; run fewer NPCs, or spread them with --shards")
        else:
            return
        self._logged_level, self._logged_at = self.level, now
