"""Decides when a reflex takes a body."""

from collections.abc import Sequence
from functools import lru_cache
from math import lcm

from npcfleet_agents.body.body import Body
from npcfleet_agents.host.job import crashed
from npcfleet_agents.skills.reflex import Reflex
from npcfleet_agents.skills.waiting import Skill
from npcfleet_worldmodel.observation import ActionType


def _due(reflexes: Sequence[Reflex], tick: int) -> tuple[Reflex, ...]:
    return tuple(each for each in reflexes if tick % each.every == 0)


@lru_cache(maxsize=8)
def _timetable(reflexes: tuple[Reflex, ...]) -> list[tuple[Reflex, ...]]:
    """Those that are due, for each tick of their common cycle."""
    return [_due(reflexes, tick) for tick in range(lcm(*(each.every for each in reflexes)))]


class Instinct:
    __slots__ = ("_body", "_reflexes", "_resting_until", "_timetable", "given_way")

    def __init__(self, body: Body, reflexes: Sequence[Reflex]) -> None:
        wanted = body.shared.conduct.reflexes
        self._reflexes = tuple(each for each in reflexes if each.name in wanted)
        self._timetable = _timetable(self._reflexes)
        self.given_way: set[str] = set()  # to the running order
        self._body = body
        self._resting_until: dict[str, int] = {}

    @property
    def is_due(self) -> bool:
        """Whether any reflex is checked on this tick."""
        return bool(self._timetable[self._body.tick % len(self._timetable)])

    @property
    def has_resting(self) -> bool:
        return bool(self._resting_until) and self._body.tick < max(self._resting_until.values())

    def urge(self, activity: ActionType, running: Reflex | None) -> tuple[Reflex, Skill] | None:
        """The first reflex that is called for, of those more urgent than the running one."""
        tick = self._body.tick
        reflexes = self._timetable[tick % len(self._timetable)]
        if running is not None:
            reflexes = _due(self._reflexes[: self._reflexes.index(running)], tick)
        for reflex in reflexes:
            if tick < self._resting_until.get(reflex.name, 0):
                continue
            if reflex.name not in self.given_way and (skill := self._check(reflex, activity)):
                return reflex, skill
        return None

    def rest(self, reflex: Reflex) -> None:
        self._resting_until[reflex.name] = self._body.tick + reflex.rest

    def _check(self, reflex: Reflex, activity: ActionType) -> Skill | None:
        try:
            return reflex.check(self._body, activity)
        except Exception as error:
            crashed(self._body.name, f"the {reflex.name} reflex", error)
            self.rest(reflex)
            return None
