"""How a packet reaches its decoder: as fields, as its body's bytes, or as a frame."""

from collections.abc import Callable
from typing import Literal, TypeAlias

from msgspec import Struct

from npcfleet_protocol.codec import Fields, State
from npcfleet_protocol.cursor import Cursor
from npcfleet_protocol.events import Event
from npcfleet_protocol.schema.composites import Container
from npcfleet_protocol.session import Session

Decoded: TypeAlias = Event | list[Event] | None
BodyDecoder: TypeAlias = Callable[[Session, bytes, int], Decoded]
NextState: TypeAlias = State | Literal["closed"] | None


class Route(Struct, frozen=True):
    """A row of the state table, bound to one version's layout."""

    name: str
    decode: BodyDecoder
    takes_frame: bool = False
    vital: bool = False
    then: NextState = None
    shared: bool = False


class Rule(Struct, frozen=True, kw_only=True):
    vital: bool = False  # a failure to decode ends the connection, where another is skipped
    then: NextState = None
    shared: bool = False  # the decoder changes nothing, and needs only the session's version


class FromFields(Rule, frozen=True):
    """The usual way: the schema reads the packet."""

    decode: Callable[[Session, Fields], Decoded]

    def bind(self, name: str, layout: Container) -> Route:
        def decode(session: Session, data: bytes, offset: int) -> Decoded:
            return self.decode(session, layout.read_to_end(Cursor(data, offset)))

        return Route(name, decode, False, self.vital, self.then, self.shared)


class FromBody(Rule, frozen=True):
    """For packets so frequent that they are read by hand, from the data and the body's offset."""

    decode: BodyDecoder

    def bind(self, name: str, layout: Container) -> Route:
        return Route(name, self.decode, False, self.vital, self.then, self.shared)


class FromFrame(Rule, frozen=True):
    """For big packets that the fleet may have decoded already, and so need no inflating."""

    decode: Callable[[Session, bytes], Decoded]

    def bind(self, name: str, layout: Container) -> Route:
        def decode(session: Session, received: bytes, offset: int) -> Decoded:
            return self.decode(session, received)

        return Route(name, decode, True, self.vital, self.then, self.shared)


# Markers that the connection acts on itself.
DELIMITER = Route("bundle_delimiter", lambda session, data, offset: None)
UNKNOWN = Route("unknown", DELIMITER.decode)
