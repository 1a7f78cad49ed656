"""Sessions that write down all that goes into their bodies, and the packets that come out."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path

import msgspec

from npcfleet_agents.api.inputs import Input
from npcfleet_agents.api.messages import Action, BodyEvent
from npcfleet_agents.api.ports import TICKS_PER_SECOND, Transport
from npcfleet_agents.api.results import Result
from npcfleet_agents.body.body import Arrival, Body
from npcfleet_agents.body.shared import Shared
from npcfleet_agents.host.backlog import looked_ahead
from npcfleet_agents.host.endings import Ending
from npcfleet_agents.host.recorded_inputs import Meter, settings_of
from npcfleet_agents.host.session import Session
from npcfleet_agents.host.work import Handlers
from npcfleet_agents.net.captures import CaptureFile, CaptureFolder
from npcfleet_protocol.capture import records
from npcfleet_protocol.capture.blocks import MAX_RECORD
from npcfleet_protocol.capture.masking import Masker
from npcfleet_protocol.capture.tap import Tap
from npcfleet_protocol.signing import ChatKey

_PIECE = MAX_RECORD // 2
_release = cache(version)


@dataclass(slots=True)
class _Recording:
    """One NPC's, through all its connections."""

    file: CaptureFile
    masker: Masker
    tick: int = 0


class Recorder:
    def __init__(self, folder: Path, shared: Shared) -> None:
        """Raises `BadInput` for a folder that cannot be written to."""
        self._folder = CaptureFolder(folder)
        self._shared = shared
        self._recordings: dict[str, _Recording] = {}

    def session(
        self, arrival: Arrival, transport: Transport, emit: Callable[[BodyEvent], None]
    ) -> Session:
        name, shared = arrival.name, self._shared
        if name not in self._recordings:
            file = CaptureFile(self._folder, name)
            self._recordings[name] = _Recording(file, Masker(shared.login_password))
        return _RecordedSession(self._recordings[name], arrival, shared, transport, emit)


class _Watched:
    """Keeps what passed through a transport in one tick."""

    def __init__(self, inner: Transport) -> None:
        self.inner = inner
        self.received = self.sent = b""
        self.found_closed: str | None = None

    @property
    def closed(self) -> str | None:
        self.found_closed = self.inner.closed
        return self.found_closed

    def read(self) -> bytes:
        self.received = self.inner.read()
        return self.received

    def write(self, data: bytes) -> None:
        self.sent += data
        self.inner.write(data)

    def close(self) -> None:
        self.inner.close()


class _RecordedSession(Session):
    def __init__(
        self,
        recording: _Recording,
        arrival: Arrival,
        shared: Shared,
        transport: Transport,
        emit: Callable[[BodyEvent], None],
    ) -> None:
        self._recording = recording
        self._meter = Meter(shared)
        self._watched = _Watched(transport)
        self._tap = Tap(arrival.version, recording.masker)
        super().__init__(Body(arrival, self._meter.shared), self._watched, emit)
        cookies, masker = arrival.cookies, recording.masker
        connected = records.Connected(
            recording.tick,
            _release("npcfleet"),
            shared.now_ms(),
            self._text(arrival.name),
            arrival.version.protocol,
            self._text(arrival.host),
            arrival.port,
            settings_of(shared, arrival.atlas),
            arrival.profile_id,
            None
            if cookies is None
            else {masker.text(key): masker.cookie(value) for key, value in cookies.items()},
        )
        self._add(connected)

    def listen(self, now: int = 0) -> bool:
        recording = self._recording
        if not self.doze.held:
            if recording.tick % TICKS_PER_SECOND == 0:
                recording.file.flush()
            recording.tick += 1
        return super().listen(now)

    def end_tick(self) -> Ending | None:
        recording, watched = self._recording, self._watched
        ending = super().end_tick()
        self._guarded(self._add_tick)
        watched.received = watched.sent = b""
        self._meter.take(recording.tick)  # so that none pile up once recording has stopped
        return ending

    def start(self, order_id: int, action: Action, handlers: Handlers) -> None:
        super().start(order_id, action, handlers)
        self._guarded(self._add_order, order_id, action)

    def query(self, action: Action, handlers: Handlers) -> Result:
        try:
            return super().query(action, handlers)
        finally:
            self._guarded(self._add_order, None, action)

    def cancel(self, order_id: int, reason: str) -> None:
        super().cancel(order_id, reason)
        self._add(records.Cancelled(self._recording.tick, order_id, self._text(reason)))

    def steer(self, given: Input) -> bool:
        if taken := super().steer(given):
            self._add(records.Steered(self._recording.tick, msgspec.json.encode(given).decode()))
        return taken

    def encrypt(self) -> None:
        """The cipher goes beneath the watch, and so does the reply that carries its key."""
        self.transport = self._watched.inner
        super().encrypt()
        self._watched.inner, self.transport = self.transport, self._watched

    def use_chat_key(self, key: ChatKey) -> None:
        super().use_chat_key(key)
        public = key.session_id, key.expires_ms, key.public_key, key.key_signature
        self._add(records.KeyGiven(self._recording.tick, *public))

    def close(self, reason: str) -> None:
        super().close(reason)
        self._add(records.Disconnected(self._recording.tick, self._text(reason)))
        self._recording.file.flush()

    def _look_ahead(self) -> None:
        """Beneath the watch, which sees only what the body does."""
        self._watched.inner = looked_ahead(self._watched.inner, self.body)

    def _guarded(self, add: Callable[..., None], *arguments: object) -> None:
        """No fault in recording may reach the body."""
        file = self._recording.file
        try:
            if not file.stopped:
                add(*arguments)
        except Exception as error:
            file.stop(f"{type(error).__name__} in the recorder: please report it")

    def _add_tick(self) -> None:
        tick, file, watched = self._recording.tick, self._recording.file, self._watched
        if watched.received:
            frames = self._tap.received(watched.received)
            for start in range(0, len(frames) or 1, _PIECE):
                file.add(records.Received(tick, frames[start : start + _PIECE]))
        readings = self._meter.take(tick)
        if readings is not None:
            file.add(readings)
        if readings or watched.received or watched.sent or watched.found_closed is not None:
            file.add(records.Ticked(tick, self._tap.sent(watched.sent), watched.found_closed))

    def _add_order(self, order_id: int | None, action: Action) -> None:
        plain = json.loads(json.dumps(msgspec.to_builtins(action, enc_hook=repr, str_keys=True)))
        masked = json.dumps(self._recording.masker.value(plain))
        self._add(records.Ordered(self._recording.tick, order_id, masked))

    def _add(self, record: records.Record) -> None:
        if (readings := self._meter.take(record.tick)) is not None:
            self._recording.file.add(readings)
        self._recording.file.add(record)

    def _text(self, text: str) -> str:
        return self._recording.masker.text(text).encode(errors="replace").decode()
