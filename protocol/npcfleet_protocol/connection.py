"""One client's side of the protocol: bytes in, events out; commands in, bytes out."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from uuid import UUID

from npcfleet_protocol.cipher import Cipher
from npcfleet_protocol.codec import BAD_VALUE, State
from npcfleet_protocol.commands import Command
from npcfleet_protocol.errors import EncodeError, ProtocolError
from npcfleet_protocol.events import Event
from npcfleet_protocol.framing import without_length
from npcfleet_protocol.inbound.known_frames import KnownFrames, known_frames
from npcfleet_protocol.inbound.login import introduce, log_in
from npcfleet_protocol.inbound.routing import DELIMITER, UNKNOWN, Decoded, Route
from npcfleet_protocol.inbound.states import routes_for
from npcfleet_protocol.outbound.encoders import ENCODERS
from npcfleet_protocol.profile import offline_uuid
from npcfleet_protocol.session import Session
from npcfleet_protocol.varint import read_varint
from npcfleet_protocol.versions import Version

MAX_BUNDLE_PACKETS = 4096
MAX_BUNDLE_BYTES = 1 << 23


def _never(fingerprint: bytes) -> bool:
    return False


class Connection:
    """Logs in at once. To follow a transfer, pass `transferred` and the old `cookies`."""

    __slots__ = (
        "_bundle",
        "_bundle_bytes",
        "_closed",
        "_due_events",
        "_due_frames",
        "_known",
        "_routes",
        "_session",
        "_short_frames",
        "skipped",
    )

    def __init__(
        self,
        version: Version,
        host: str,
        port: int,
        name: str,
        *,
        view_distance: int = 6,
        knows_chunk: Callable[[bytes], bool] = _never,
        profile_id: UUID | None = None,
        transferred: bool = False,
        cookies: Mapping[str, bytes] | None = None,
    ) -> None:
        self.skipped: Counter[str] = Counter()  # packets that we could not read, by name
        self._session = Session(
            version,
            profile_id or offline_uuid(name),
            view_distance,
            knows_chunk,
            dict(cookies or {}),
        )
        self._closed = False
        self._bundle: list[bytes] | None = None  # the frames since an opening delimiter
        self._bundle_bytes = 0
        self._known: KnownFrames | None = None  # in play
        # These are kept here so that a consumer may stop at any event.
        self._short_frames: Iterator[bytes] | None = None  # cut from the reader already
        self._due_frames: list[bytes] = []  # in reverse order
        self._due_events: list[Event] = []  # too
        log_in(self._session, host, port, name, transferred)
        self._routes = routes_for(version, "login")

    @property
    def playing(self) -> bool:
        """True from `Joined` until `Reconfiguring`, `Kicked` or an error."""
        return self._session.playing

    @property
    def cookies(self) -> Mapping[str, bytes]:
        return self._session.cookies

    @property
    def sequence(self) -> int:
        """The number of the last dig or use sent, which `Acknowledged` answers."""
        return self._session.sequence

    @property
    def threshold(self) -> int:
        """The size from which packets are compressed."""
        return self._session.frames.threshold

    @property
    def unread(self) -> bytes:
        """Once all events have been taken, the start of a frame whose end has yet to come."""
        return self._session.frames.unread

    @property
    def has_output(self) -> bool:
        return bool(self._session.output)

    @property
    def knows_commands(self) -> bool:
        """Whether the server has declared its commands. Not all do."""
        return self._session.command_tree() is not None

    def has_command(self, word: str) -> bool:
        """Whether the server has declared a command with that first word."""
        tree = self._session.command_tree()
        return tree is not None and tree.has(word)

    def data_to_send(self) -> bytes:
        data = bytes(self._session.output)
        self._session.output.clear()
        return data

    def send(self, command: Command) -> None:
        """Commands are dropped unless `playing`: the server would misread them."""
        if self._session.playing:
            ENCODERS[type(command)](self._session, command)

    def answer_encryption(self) -> Cipher:
        """Queue the reply to `EncryptionRequested`. What is queued so far goes out as it is.

        The connection itself stays in plain text: the caller passes every later byte, in both
        directions, through the cipher.
        """
        agreement = self._session.agreement
        if agreement is None or self._session.state != "login":
            raise EncodeError("the server is not waiting for encryption")
        self._session.send("encryption_begin", **agreement.reply)
        return agreement.cipher

    def receive(self, data: bytes | bytearray | memoryview) -> None:
        if not self._closed:
            self._session.frames.feed(data)

    def events(self) -> Iterator[Event]:
        """Each packet is decoded, and answered, only once the event before it has been handled.

        Other connections may be given the same event, so none is to be changed.
        Raises `ProtocolError`, after which the connection is closed.
        """
        due = self._due_events
        for batch in self.batches():
            due += reversed(batch)
            while due:
                yield due.pop()

    def batches(self) -> Iterator[Sequence[Event]]:
        """As `events`, for a consumer that handles each batch whole."""
        frames = self._session.frames
        if left_over := self._due_events[::-1]:
            self._due_events.clear()
            yield left_over
        try:
            while not self._closed:
                received: bytes | None
                if self._due_frames:
                    received = self._due_frames.pop()
                elif self._short_frames is not None:
                    if known := self._take_known(self._short_frames):
                        yield known
                    continue
                elif not frames:
                    return
                elif self._known is not None and (short := frames.short_frames()):
                    self._short_frames = iter(short)
                    continue
                elif (received := frames.next_frame()) is None:
                    return
                if decoded := self._dispatch(received):
                    yield (decoded,) if isinstance(decoded, Event) else decoded
        except ProtocolError:
            self._close()
            raise

    def _take_known(self, frames: Iterator[bytes]) -> list[Event]:
        """And makes the frame that follows them due."""
        if self._known is not None and self._bundle is None:
            known, other = self._known.take(frames)
        else:
            known, other = [], next(frames, None)
        if other is None:
            self._short_frames = None
        else:
            self._due_frames.append(without_length(other))
        return known

    def _dispatch(self, received: bytes) -> Decoded:
        frames = self._session.frames
        start = int(frames.threshold >= 0)
        # Nearly every packet is small, so not deflated, and has an id of one byte.
        plain = len(received) > start and received[start] < 0x80 and not (start and received[0])
        packet_id = received[start] if plain else frames.packet_id_of(received)
        route = self._routes.get(packet_id, UNKNOWN)
        if route is None:
            return None
        if route is DELIMITER:
            self._open_or_close_bundle()
        elif route is UNKNOWN:
            self._skip_unknown(packet_id)
        elif self._bundle is not None:
            self._hold(self._bundle, received)
        elif plain or route.takes_frame:
            return self._decode(route, received, start + 1)
        else:
            payload = frames.payload_of(received)
            return self._decode(route, payload, read_varint(payload, 0)[1])
        return None

    def _decode(self, route: Route, data: bytes, offset: int) -> Decoded:
        try:
            decoded = route.decode(self._session, data, offset)
        except (ProtocolError, *BAD_VALUE) as error:
            if route.vital:
                cause = error if isinstance(error, ProtocolError) else repr(error)
                raise ProtocolError(
                    f"the server sent a bad {route.name} packet: {cause}"
                ) from error
            self.skipped[route.name] += 1
            return None
        if route.then == "closed":
            self._close()
        elif route.then:
            self._enter(route.then)
        return decoded

    def _enter(self, state: State) -> None:
        session = self._session
        leaving_login = session.state == "login"
        session.state = state
        self._routes = routes_for(session.version, state)
        compressed = session.frames.threshold >= 0
        self._known = known_frames(session.version, compressed) if state == "play" else None
        if leaving_login and state == "configuration":
            introduce(session)

    def _close(self) -> None:
        self._closed = True
        self._session.leave_world()

    def _skip_unknown(self, packet_id: int) -> None:
        if self._session.state == "login":
            raise ProtocolError(
                f"login has no packet {packet_id:#04x}: check that this is a Minecraft Java server"
            )
        self.skipped["unknown"] += 1

    def _open_or_close_bundle(self) -> None:
        if self._bundle is None:
            self._bundle, self._bundle_bytes = [], 0
        else:
            self._due_frames, self._bundle = self._bundle[::-1], None

    def _hold(self, bundle: list[bytes], received: bytes) -> None:
        bundle.append(received)
        self._bundle_bytes += len(received)
        if len(bundle) > MAX_BUNDLE_PACKETS or self._bundle_bytes > MAX_BUNDLE_BYTES:
            raise ProtocolError(
                f"a bundle has over {MAX_BUNDLE_PACKETS} packets or {MAX_BUNDLE_BYTES} bytes"
            )
