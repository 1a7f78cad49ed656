"""Most packets are news of an entity, sent to all who see it. A process decodes each only once."""

from collections import deque
from collections.abc import Iterator, Mapping
from functools import cache
from uuid import UUID

from npcfleet_protocol.codec import BAD_VALUE
from npcfleet_protocol.errors import ProtocolError
from npcfleet_protocol.events import EntityMetadata, Event
from npcfleet_protocol.framing import UNCOMPRESSED, without_length
from npcfleet_protocol.inbound.routing import UNKNOWN, Route
from npcfleet_protocol.inbound.states import routes_for
from npcfleet_protocol.session import Session
from npcfleet_protocol.values import ItemStack
from npcfleet_protocol.varint import read_varint
from npcfleet_protocol.versions import Version

MOST_KNOWN = 16384  # a frame is of use until the last NPC has read it


@cache
def known_frames(version: Version, compressed: bool) -> "KnownFrames":
    return KnownFrames(version, routes_for(version, "play"), compressed)


class KnownFrames(dict[bytes, Event | None]):
    """Short frames of the play state that mean the same to every connection, with their lengths.

    None stands for a frame that says nothing to us.
    """

    def __init__(
        self, version: Version, routes: Mapping[int, Route | None], compressed: bool
    ) -> None:
        self._routes, self._compressed = routes, compressed
        self._nobody = Session(version, UUID(int=0), 0, lambda _: False, {})
        self._nobody.state = "play"
        self._nobody.frames.threshold = 0 if compressed else UNCOMPRESSED
        self._oldest_first: deque[bytes] = deque()

    def take(self, frames: Iterator[bytes]) -> tuple[list[Event], bytes | None]:
        """The events of such frames, until another comes, and that one."""
        found: list[Event] = []
        try:
            found += filter(None, map(self.__getitem__, frames))  # no Python runs for a known one
        except KeyError as other:
            return found, other.args[0]
        return found, None

    def __missing__(self, frame: bytes) -> Event | None:
        try:
            event = self[frame] = self._decode(without_length(frame))
        except (ProtocolError, *BAD_VALUE):
            raise KeyError(frame) from None
        self._oldest_first.append(frame)
        # One for each, since to free thousands at once would stall a tick.
        if len(self._oldest_first) > MOST_KNOWN:
            del self[self._oldest_first.popleft()]
        return event

    def _decode(self, received: bytes) -> Event | None:
        """Raises for one that is left to each connection, as any that is malformed is."""
        inflated_size, start = read_varint(received, 0) if self._compressed else (0, 0)
        packet_id, start = read_varint(received, start)
        route = self._routes.get(packet_id, UNKNOWN)
        if inflated_size or not (route is None or route.shared):
            raise ValueError("not the same for all")
        decoded = None if route is None else route.decode(self._nobody, received, start)
        if isinstance(decoded, list):
            if len(decoded) > 1:
                raise ValueError("several events")
            decoded = decoded[0] if decoded else None
        if type(decoded) is EntityMetadata and ItemStack in map(type, decoded.values.values()):
            raise ValueError("a stack is read by its server's registries")
        return decoded
