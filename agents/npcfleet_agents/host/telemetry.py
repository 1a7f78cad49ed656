"""The `Telemetry` of bodies in this process. A tick costs it nothing while nobody uses it."""

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass

from npcfleet_agents.api.errors import Unavailable
from npcfleet_agents.api.inputs import Gesture, LetGo, TakeOver
from npcfleet_agents.api.ports import Clock
from npcfleet_agents.api.telemetry import Controller, Ignored, Left, Watcher
from npcfleet_agents.host.session import Session
from npcfleet_agents.host.ticker import Ticker
from npcfleet_agents.skills.piloting.pilot import MOST_WAITING_CLICKS
from npcfleet_agents.skills.piloting.readout import game_state


class Controlled:
    """The NPCs that have a controller. None may have two."""

    def __init__(self) -> None:
        self._npcs: set[str] = set()

    @contextmanager
    def claiming(self, npc: str) -> Iterator[None]:
        if npc in self._npcs:
            raise Unavailable(f"another controller has {npc}: wait until it disconnects")
        self._npcs.add(npc)
        try:
            yield
        finally:
            self._npcs.discard(npc)


class LocalTelemetry:
    def __init__(self, ticker: Ticker, clock: Clock, screen: tuple[int, int]) -> None:
        self._ticker = ticker
        self._clock = clock
        self._screen = screen
        self._controlled = Controlled()

    @asynccontextmanager
    async def watching(self, npc: str, tick_interval: int, watcher: Watcher) -> AsyncIterator[None]:
        watch = _Watch(self._ticker, self._clock, npc, tick_interval, watcher)
        with self._after_each_tick(watch.step):
            yield

    @asynccontextmanager
    async def controlling(
        self, npc: str, listener: Callable[[Ignored], None]
    ) -> AsyncIterator[Controller]:
        control = _Control(self._ticker, npc, TakeOver(self._screen), listener)
        with self._controlled.claiming(npc), self._after_each_tick(control.step):
            try:
                control.step()
                yield control
            finally:
                control.let_go()

    @contextmanager
    def _after_each_tick(self, step: Callable[[], None]) -> Iterator[None]:
        self._ticker.after_tick.append(step)
        try:
            yield
        finally:
            self._ticker.after_tick.remove(step)


@dataclass(slots=True, eq=False)
class _Watch:
    ticker: Ticker
    clock: Clock
    npc: str
    interval: int
    watcher: Watcher
    rotation: tuple[float, float] | None = None  # after the tick before
    due: int = 0
    has_left: bool = False

    def step(self) -> None:
        if (seat := self.ticker.seats.get(self.npc)) is None:
            if not self.has_left:
                self.watcher(Left())
            self.has_left, self.rotation = True, None
            return
        self.has_left = False
        if (session := seat.session) is None or seat.status not in ("online", "dead"):
            self.rotation = None
            return
        body = session.body
        yaw, pitch = now = body.player.yaw, body.player.pitch
        before, self.rotation = self.rotation or now, now
        if self.clock.ticks >= self.due:
            self.due = self.clock.ticks + self.interval
            turn = yaw - before[0], pitch - before[1]
            self.watcher(game_state(body, session.work.pilot, self.clock.now_ms(), turn))


@dataclass(slots=True, eq=False)
class _Control:
    ticker: Ticker
    npc: str
    take_over: TakeOver
    listener: Callable[[Ignored], None]

    async def send(self, gesture: Gesture) -> None:
        if (session := self._session()) is None:
            self.listener(Ignored("I am not in the world"))
        elif not session.steer(gesture):
            raise Unavailable(
                f"{MOST_WAITING_CLICKS} clicks are waiting to be played, so this one was dropped: "
                "send fewer"
            )

    def step(self) -> None:
        """Takes over each new connection before an order can reach it."""
        if (session := self._session()) is None:
            return
        if (pilot := session.work.pilot) is None or pilot.leaving:
            session.steer(self.take_over)
        while pilot and pilot.notices:
            self.listener(Ignored(pilot.notices.popleft()))

    def let_go(self) -> None:
        if (session := self._session()) is not None:
            session.steer(LetGo())

    def _session(self) -> Session | None:
        seat = self.ticker.seats.get(self.npc)
        return None if seat is None else seat.session
