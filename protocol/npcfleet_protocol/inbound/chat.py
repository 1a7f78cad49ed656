"""Chat from players, from plugins that speak for them, and from the server."""

from typing import Any, Literal

from npcfleet_protocol.codec import Fields
from npcfleet_protocol.cursor import Cursor
from npcfleet_protocol.events import ChatReceived, Notice
from npcfleet_protocol.registries import ChatFormat
from npcfleet_protocol.session import Session
from npcfleet_protocol.text import (
    key_and_colour,
    plain_text,
    translation_arguments,
    translation_key,
)

MAX_UNACKNOWLEDGED = 64

_MOST_RECENT = 64
_recent_lines: dict[bytes, ChatReceived | Notice] = {}  # by fingerprint
_PLAIN_CHAT = ChatFormat("chat.type.text", ("sender", "content"))
_KINDS: dict[str | None, Literal["chat", "whisper", "echo"]] = {
    _PLAIN_CHAT.key: "chat",
    "commands.message.display.incoming": "whisper",
    "commands.message.display.outgoing": "echo",
}


def declare_commands(session: Session, received: bytes) -> None:
    session.commands = received


def player_chat(session: Session, data: bytes, offset: int) -> ChatReceived:
    layout = session.layout("player_chat")
    # Counted even if the rest is unreadable: the server kicks a client whose list differs.
    head = layout.split_at("plainMessage")[0].read(Cursor(data, offset))
    _count_signed(session, head["signature"])
    fields = layout.read_to_end(Cursor(data, offset))
    # The unsigned content is a plugin's dressing of the line, often with the name in it.
    text = plain_text(fields["plainMessage"], {})
    return ChatReceived(
        text or session.optional_text(fields["unsignedChatContent"]) or "",
        _KINDS.get(_format(session, fields["type"]).key, "chat"),
        fields["senderUuid"],
        session.text(fields["networkName"]),
    )


def disguised_chat(session: Session, fields: Fields) -> ChatReceived:
    form = _format(session, fields["type"])
    sent = {"sender": fields["name"], "target": fields["target"], "content": fields["message"]}
    arguments = [session.optional_text(sent[parameter]) for parameter in form.parameters]
    return _unattested(session, {"translate": form.key, "with": arguments})


def system_chat(session: Session, received: bytes) -> ChatReceived | Notice:
    """A whole fleet is sent the same line, so the last few are remembered."""
    fingerprint = session.fingerprint(received)
    if (event := _recent_lines.get(fingerprint)) is None:
        fields = session.fields_of("system_chat", received)
        read = _notice if fields["isActionBar"] else _unattested
        event = _recent_lines[fingerprint] = read(session, session.component(fields["content"]))
        if len(_recent_lines) > _MOST_RECENT:
            del _recent_lines[next(iter(_recent_lines))]
    return event


def action_bar(session: Session, fields: Fields) -> Notice:
    return _notice(session, session.component(fields["text"]))


def _notice(session: Session, line: Any) -> Notice:
    return Notice(plain_text(line, session.data.translations), key_and_colour(line)[0])


def _unattested(session: Session, line: Any) -> ChatReceived:
    """Some servers relay players' chat as text in the game's own format. It names no sender."""
    translations = session.data.translations
    kind = _KINDS.get(translation_key(line))
    if kind is None or len(arguments := translation_arguments(line)) != 2:
        text, (key, colour) = plain_text(line, translations), key_and_colour(line)
        return ChatReceived(text, "system", key=key, is_error=colour == "red")
    name, text = (plain_text(argument, translations) for argument in arguments)
    return ChatReceived(
        text, kind, None, None if kind == "echo" else name
    )  # an echo names its target


def _format(session: Session, sent: int | Fields) -> ChatFormat:
    if isinstance(sent, dict) and "data" in sent:
        chat = sent["data"]["chat"]
        return ChatFormat(chat["translationKey"], tuple(chat["parameters"]))
    type_id = sent["chatType"] if isinstance(sent, dict) else sent
    return session.registries["chat_type"].detail(type_id) or _PLAIN_CHAT


def _count_signed(session: Session, signature: bytes | None) -> None:
    """A server tracks each signed message until we acknowledge it."""
    if signature is None:
        return
    session.last_seen.add(signature)
    if session.last_seen.unreported > MAX_UNACKNOWLEDGED:
        session.send("message_acknowledgement", count=session.last_seen.take_offset())
