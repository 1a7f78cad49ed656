"""A body on an open transport, from its login until the connection ends."""

from collections.abc import Callable

import structlog

from npcfleet_agents.api.inputs import Input
from npcfleet_agents.api.messages import Action, BodyEvent, SkillEnded, Status
from npcfleet_agents.api.ports import TICKS_PER_SECOND, Transport
from npcfleet_agents.api.results import Result, failure, not_in_the_world
from npcfleet_agents.body.body import Body
from npcfleet_agents.host.backlog import Arrears, looked_ahead
from npcfleet_agents.host.dozing import Doze
from npcfleet_agents.host.endings import Ending, ending_of_error, ending_of_kick
from npcfleet_agents.host.work import Handlers, Work, crashed
from npcfleet_agents.net.encrypted import EncryptedTransport
from npcfleet_agents.net.tcp import READ_PER_TICK
from npcfleet_protocol.errors import NpcfleetError
from npcfleet_protocol.signing import ChatKey

log = structlog.get_logger()

_SILENT_SECONDS = 30  # twice the gap between keep-alives
_LIMBO_MINUTES = 10
_ORDERS_WAIT_SECONDS = 30  # for a respawn or a new world
_SHORT_OF_AIR = 100
_INTERRUPTIONS = {
    "dead": "I died",
    "joining": "the server moved me to another server",
    "loading": "the server moved me to another world",
    "settling": "the server made me wait",
}


class Session:
    """Whatever changes the body from outside must be a method here, for captures to see it.

    A tick has four stages: `listen`, `sense`, `act` and `end_tick`. Whatever goes wrong in one
    ends this session and no other.
    """

    __slots__ = (
        "_arrears",
        "_data",
        "_emit",
        "_ending",
        "_heard_at",
        "_output",
        "_played_at",
        "body",
        "doze",
        "status",
        "transport",
        "work",
    )

    def __init__(self, body: Body, transport: Transport, emit: Callable[[BodyEvent], None]):
        self.body = body
        self.transport = transport
        self.work = Work(body, emit)
        self.status: Status = "connecting"
        self.doze = Doze(body, self.work)
        self._emit = emit
        self._arrears = Arrears()
        self._heard_at = self._played_at = 0
        self._data = self._output = b""  # of the tick under way
        self._ending: Ending | None = None

    def tick(self) -> Ending | None:
        if not self.listen():
            return None
        self.sense()
        self.act()
        return self.end_tick()

    def listen(self, now: int = 0) -> bool:
        """Begins tick `now` of the cohorts' clock. False if it dozes through it."""
        if self.doze.lasts(now):
            return False
        self._ending = None
        self._guarded_stage(Session._listen)
        return True

    def sense(self) -> None:
        self._guarded_stage(Session._sense)

    def act(self) -> None:
        self._guarded_stage(Session._act)

    def end_tick(self) -> Ending | None:
        self._guarded_stage(Session._send)
        return self._ending

    def start(self, order_id: int, action: Action, handlers: Handlers) -> None:
        self.doze.end()
        try:
            self.work.start(order_id, handlers.job(self.body, action))
        except Exception as error:
            name = self.body.name
            self._emit(SkillEnded(name, order_id, crashed(name, repr(action), error)))

    def cancel(self, order_id: int, reason: str) -> None:
        self.work.end(order_id, failure("interrupted", reason))

    def steer(self, given: Input) -> bool:
        """Returns whether the input was taken. One that was not has changed nothing."""
        self.doze.end()
        return self.work.steer(given)

    def query(self, action: Action, handlers: Handlers) -> Result:
        self.doze.end()
        return handlers.query(self.body, action)

    def encrypt(self) -> None:
        """Answers the server's request. The answer is the last thing to go out plain."""
        connection = self.body.connection
        cipher = connection.answer_encryption()
        self.transport.write(connection.data_to_send())
        self.transport = EncryptedTransport(self.transport, cipher)

    def use_chat_key(self, key: ChatKey) -> None:
        self.doze.end()
        self.body.use_chat_key(key)

    def close(self, reason: str) -> None:
        self.work.end_all(failure("offline", f"{self.body.name} went offline: {reason}"))
        self.transport.close()

    def _guarded_stage(self, stage: Callable[["Session"], Ending | None]) -> None:
        try:
            self._ending = self._ending or stage(self)
        except NpcfleetError as error:
            self._ending = ending_of_error(error)
        except Exception as error:
            log.error("a body crashed", npc=self.body.name, exc_info=error)
            self._ending = Ending(f"its body crashed: {type(error).__name__}: {error}")

    def _listen(self) -> None:
        if self.body.presence.phase == "playing":
            self._played_at = self.body.tick
        self._data = b"" if self.doze.puts_off_reading() else self.transport.read()
        self.doze.note_read(len(self._data))

    def _sense(self) -> Ending | None:
        body, data = self.body, self._data
        body.sense(data)
        if data:
            self._heard_at = body.tick
            for event in body.news:
                self._emit(event)
            body.news.clear()
            if body.kick is not None:
                return ending_of_kick(body.kick, body.name, playing=body.view.joined)
            if body.transfer is not None:
                return Ending("the server asked for a transfer")
        elif (reason := self.transport.closed) is not None:
            return Ending(reason)
        elif body.tick - self._heard_at > _SILENT_SECONDS * TICKS_PER_SECOND:
            return Ending(f"the server sent nothing for {_SILENT_SECONDS} seconds")

        if body.presence.phase != "playing" or self.status != "online":
            self._follow_presence()
            if body.tick - self._played_at > _LIMBO_MINUTES * 60 * TICKS_PER_SECOND:
                return Ending(f"the server kept it out of the world for {_LIMBO_MINUTES} minutes")
        return None

    def _act(self) -> None:
        body = self.body
        self.doze.note_look()
        if body.presence.phase == "playing":
            self.work.step()
        self._output = self._act_afloat() if body.player.eyes_in_water else body.act()
        self.doze.begin()

    def _send(self) -> None:
        if self._output:
            self.transport.write(self._output)
        is_behind = len(self._data) >= READ_PER_TICK and self.body.connection.playing
        self._data = self._output = b""
        if is_behind and self._arrears.is_long_after(self.body.tick):
            self._look_ahead()

    def _look_ahead(self) -> None:
        self.transport = looked_ahead(self.transport, self.body)

    def _follow_presence(self) -> None:
        body, phase = self.body, self.body.presence.phase
        if phase == "playing":
            self.status = "online"
            return
        if phase in ("dead", "joining"):
            self.status = "dead" if phase == "dead" else "connecting"
        self.work.interrupt(failure("interrupted", _INTERRUPTIONS[phase]))
        if (
            phase == "joining"
            or body.tick - self._played_at > _ORDERS_WAIT_SECONDS * TICKS_PER_SECOND
        ):
            self.work.end_all(not_in_the_world(body.name))

    def _act_afloat(self) -> bytes:
        """Swims up for air, unless a journey means to be under water and can afford it."""
        body, main, reflex = self.body, self.work.main, self.work.reflex
        diving = main and main.activity == "traveling" and body.view.vitals.air > _SHORT_OF_AIR
        seeking_air = reflex and reflex.text == "breathe"  # its way out may lead downwards
        if diving or seeking_air or self.work.pilot or not body.shared.conduct.floats:
            return body.act()
        held, body.controls.jump = body.controls.jump, True
        output = body.act()
        body.controls.jump = held
        return output
