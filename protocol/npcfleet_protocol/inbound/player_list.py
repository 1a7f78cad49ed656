"""The list of players online."""

from npcfleet_protocol.codec import Fields
from npcfleet_protocol.events import Event, PlayerListed, PlayersUnlisted
from npcfleet_protocol.inbound.parts import game_mode
from npcfleet_protocol.session import Session
from npcfleet_protocol.varint import read_varint

_ADD, _GAME_MODE, _DISPLAY_NAME = 1 << 0, 1 << 2, 1 << 5


def update(session: Session, received: bytes) -> list[Event]:
    """The game lists everyone's latency twice a minute, and that need not even be inflated."""
    head = session.frames.head_of(received)
    if not head[read_varint(head, 0)[1]] & (_ADD | _GAME_MODE | _DISPLAY_NAME):
        return []
    fields = session.fields_of("player_info", received)
    return [_listed(session, row, fields["action"]) for row in fields["data"]]


def _listed(session: Session, row: Fields, action: int) -> PlayerListed:
    display_name = session.optional_text(row["displayName"])
    if display_name is None and action & _DISPLAY_NAME and not action & _ADD:
        display_name = ""
    return PlayerListed(
        row["uuid"],
        row["player"]["name"] if action & _ADD else None,
        display_name,
        game_mode(row["gamemode"]) if action & _GAME_MODE else None,
    )


def remove(session: Session, fields: Fields) -> PlayersUnlisted:
    return PlayersUnlisted(fields["players"])
