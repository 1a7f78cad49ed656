"""Brings neighbours who doze deeply to wake on the same ticks.

They then read much the same bytes one after another, and all but the first find what those
mean still in the processor's cache. Cohorts are of one size, so that the ticks are too.
"""

from collections.abc import Iterable

from npcfleet_agents.host.dozing import CYCLE_TICKS
from npcfleet_agents.host.session import Session

_REGION = 256  # blocks; in a smaller one, a walker would often change its cohort


def gather(sessions: Iterable[Session]) -> None:
    by_region = sorted(sessions, key=_region_of)
    for rank, session in enumerate(by_region):
        session.doze.cohort = rank * CYCLE_TICKS // len(by_region)


def _region_of(session: Session) -> tuple[float, float]:
    player = session.body.player
    return player.x // _REGION, player.z // _REGION
