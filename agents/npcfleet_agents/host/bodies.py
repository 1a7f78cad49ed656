"""All that the layers above need of a fleet's bodies, wherever those run."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Protocol

import anyio
from anyio.abc import TaskGroup
from msgspec import Struct

from npcfleet_agents.api.conduct import Conduct
from npcfleet_agents.api.health import WorkerHealth
from npcfleet_agents.api.messages import BodyState, Status
from npcfleet_agents.api.ports import BodyLink
from npcfleet_agents.api.sights import Sights
from npcfleet_agents.api.telemetry import Telemetry
from npcfleet_agents.body.claims import ClaimBoard
from npcfleet_agents.body.shared import Shared
from npcfleet_agents.host.admission import Admission
from npcfleet_agents.host.clock import TickClock
from npcfleet_agents.host.dialer import Dialer
from npcfleet_agents.host.link import LocalLink
from npcfleet_agents.host.telemetry import LocalTelemetry
from npcfleet_agents.host.ticker import Ticker
from npcfleet_agents.host.work import Handlers
from npcfleet_agents.memory.places import Atlases
from npcfleet_protocol.values import Vec3
from npcfleet_worldmodel.observation import Perception


class BodySetup(Struct, frozen=True, kw_only=True):
    """The settings that bodies go by, as plain data."""

    seed: int
    view_distance: int
    perception: Perception
    chat_pattern: tuple[str, int] | None  # with its flags
    login_password: str | None
    end_every_tick: bool
    conduct: Conduct
    record: str | None

    def __repr__(self) -> str:
        return "BodySetup(...)"  # without the password


class Seated(Protocol):
    """One NPC's standing with the server."""

    name: str
    status: Status
    detail: str
    on_course: bool
    given_up: bool

    def state(self) -> BodyState: ...


class Bodies(Protocol):
    @property
    def seats(self) -> Mapping[str, Seated]: ...

    def add(self, name: str, atlases: Atlases, near: Vec3 | None = None) -> None:
        """Starts it joining. What its body learns goes into `atlases`; `near` is where it was."""

    def remove(self, name: str) -> None:
        """Its orders have ended when this returns."""

    async def settle(self) -> None:
        """Waits until those that were removed have hung up, and their atlases are complete."""

    async def ready(self) -> None:
        """Waits until the next tick can be run."""

    def tick(self) -> None: ...

    def workers(self) -> list[WorkerHealth]: ...

    def link(self, handlers: Handlers) -> BodyLink: ...

    def sights(self, find: Callable[[str], str]) -> Sights: ...

    def telemetry(self, screen: tuple[int, int]) -> Telemetry: ...


class LocalBodies:
    """Those of this process, be it the fleet's own or a worker."""

    def __init__(
        self,
        setup: BodySetup,
        dialer: Dialer,
        admission: Admission,
        clock: TickClock,
        tasks: TaskGroup,
        claims: ClaimBoard | None = None,
    ) -> None:
        shared = Shared(
            clock.now_ms,
            setup.seed,
            setup.view_distance,
            setup.perception,
            setup.chat_pattern and re.compile(*setup.chat_pattern),
            setup.login_password,
            setup.end_every_tick,
            conduct=setup.conduct,
            claims=claims or ClaimBoard(),
        )
        clock.governor.govern(shared)
        record = None if setup.record is None else Path(setup.record)
        self.ticker = Ticker(
            dialer,
            shared,
            clock,
            tasks,
            record=record,
            admission=admission,
            cohorts=clock.governor.cohorts,
        )
        self.seats = self.ticker.seats
        self._clock = clock

    def add(self, name: str, atlases: Atlases, near: Vec3 | None = None) -> None:
        self.ticker.add(name)
        self.seats[name].atlases = atlases

    def remove(self, name: str) -> None:
        self.ticker.remove(name)

    async def settle(self) -> None:
        await anyio.lowlevel.checkpoint()  # for the sockets to close

    async def ready(self) -> None:
        """They always are."""

    def tick(self) -> None:
        self.ticker.tick()

    def workers(self) -> list[WorkerHealth]:
        return []

    def link(self, handlers: Handlers) -> LocalLink:
        return LocalLink(self.ticker, handlers)

    def sights(self, find: Callable[[str], str]) -> Sights:
        from npcfleet_agents.host.sights.local import LocalSights  # most fleets are never drawn

        return LocalSights(self.ticker, self._clock, find)

    def telemetry(self, screen: tuple[int, int]) -> Telemetry:
        return LocalTelemetry(self.ticker, self._clock, screen)
