"""Steps every body once a tick."""

from collections.abc import Callable
from pathlib import Path

import structlog
from anyio.abc import TaskGroup

from npcfleet_agents.api.messages import BodyEvent
from npcfleet_agents.api.ports import Clock, Opened
from npcfleet_agents.body.body import Arrival, Body
from npcfleet_agents.body.shared import Shared
from npcfleet_agents.host.admission import Admission
from npcfleet_agents.host.cohorts import CohortClock, gather
from npcfleet_agents.host.dialer import Dialer
from npcfleet_agents.host.dozing import HUGE_FLEET, VAST_FLEET
from npcfleet_agents.host.garbage import collect_young
from npcfleet_agents.host.logins import Logins
from npcfleet_agents.host.recording import Recorder
from npcfleet_agents.host.seat import Seat
from npcfleet_agents.host.session import Session
from npcfleet_agents.net.tcp import TcpTransport
from npcfleet_protocol.profile import offline_uuid

log = structlog.get_logger()

_RESIZE_TICKS, _REVIEW_TICKS = 20, 600  # a review of 1,000 takes 4 ms


class Ticker:
    def __init__(
        self,
        dialer: Dialer,
        shared: Shared,
        clock: Clock,
        tasks: TaskGroup,
        join_delay: float | None = None,
        record: Path | None = None,
        admission: Admission | None = None,
        cohorts: CohortClock | None = None,
    ) -> None:
        self.seats: dict[str, Seat] = {}
        self.listeners: list[Callable[[BodyEvent], None]] = []
        self.after_tick: list[Callable[[], None]] = []  # run before any event is handed out
        self._shared = shared
        self._over_tcp = False
        self._ticks = self._reviewed_size = 0
        self._cohorts = cohorts or CohortClock()
        self._recorder = None if record is None else Recorder(record, shared)
        self._outbox: list[BodyEvent] = []
        self.emit = self._outbox.append
        admission = admission or Admission(join_delay, shared.seed)
        self._logins = Logins(dialer, admission, clock, tasks, self._open_session, self.emit)

    def add(self, name: str) -> None:
        seat = self.seats[name] = Seat(name, offline_uuid(name))
        self._logins.queue(seat)

    def remove(self, name: str) -> None:
        seat = self.seats.pop(name)
        seat.given_up = True
        self._logins.hang_up(seat, "it logged out")
        self.deliver()

    def tick(self) -> None:
        self._shared.search_budget.refill()
        self._shared.claims.tick()
        self._ticks += 1
        is_resized = self._dozing_size != self._reviewed_size
        if self._ticks % (_RESIZE_TICKS if is_resized else _REVIEW_TICKS) == 0:
            self._review_dozing()
        self._step_bodies()
        self._logins.admit_next()
        for follow_up in tuple(self.after_tick):
            try:
                follow_up()
            except Exception:
                log.exception("what follows a tick crashed")
        self.deliver()
        if len(self.seats) >= HUGE_FLEET:
            collect_young()

    def deliver(self) -> None:
        """Hands out events between ticks, when a listener may safely give new orders."""
        events = self._outbox[:]
        self._outbox.clear()
        for event in events:
            for listener in self.listeners:
                try:
                    listener(event)
                except Exception:
                    log.exception("an event could not be handled", npc=event.npc)

    def _step_bodies(self) -> None:
        awake: list[tuple[Seat, Session]] = []
        dozing: list[tuple[Seat, Session]] = []
        for seat in self.seats.values():
            if (session := seat.session) is not None:
                (dozing if session.doze.deep_until else awake).append((seat, session))
        self._step(awake, self._cohorts.now + 1)
        if dozing:
            self._cohorts.advance(lambda: self._step(dozing, self._cohorts.now))

    def _step(self, seated: list[tuple[Seat, Session]], now: int) -> None:
        """Stage by stage, which is quicker than body by body: the code stays in cache."""
        awake = [each for each in seated if each[1].listen(now)]
        for _, session in awake:
            session.sense()
        for _, session in awake:
            session.act()
        for seat, session in awake:
            if (ending := session.end_tick()) is not None:
                self._logins.end(seat, ending)
            elif session.status != seat.status or seat.logging_in:
                self._logins.follow(seat, session)

    def _review_dozing(self) -> None:
        sessions = [seat.session for seat in self.seats.values() if seat.session is not None]
        size = self._reviewed_size = self._dozing_size
        for session in sessions:
            session.doze.fleet_size = size
        if size >= VAST_FLEET:
            gather(sessions)

    def _open_session(self, arrival: Arrival, opened: Opened) -> Session:
        if self._recorder is None:
            session = Session(Body(arrival, self._shared), opened.transport, self.emit)
        else:
            session = self._recorder.session(arrival, opened.transport, self.emit)
        self._over_tcp = isinstance(opened.transport, TcpTransport)
        session.doze.fleet_size = self._dozing_size
        return session

    @property
    def _dozing_size(self) -> int:
        """None dozes in lockstep, where the size of a fleet must not change what a body does."""
        return len(self.seats) if self._over_tcp else 0
