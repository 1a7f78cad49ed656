"""Movement. Moves and tick ends go out every tick, so they are packed by hand."""

import struct
from functools import cache
from math import isfinite

from msgspec import Struct

from npcfleet_protocol.codec import packet_codec
from npcfleet_protocol.commands import ConfirmTeleport, EndTick, Move, SetInput, SetSprinting
from npcfleet_protocol.errors import EncodeError
from npcfleet_protocol.session import Session
from npcfleet_protocol.versions import Version

# By how many numbers a move has: its packet, and the layout of its id, numbers and flags.
_MOVES = {
    0: ("flying", struct.Struct(">BB")),
    2: ("look", struct.Struct(">BffB")),
    3: ("position", struct.Struct(">BdddB")),
    5: ("position_look", struct.Struct(">BdddffB")),
}
_AGAINST_WALL = 2


class _Prepared(Struct, frozen=True):
    moves: dict[int, tuple[int, struct.Struct]]
    wall_flag: int
    tick_end: bytes | None
    one_position_a_tick: bool


@cache
def _prepared(version: Version) -> _Prepared:
    codec = packet_codec(version, "play", "toServer")
    return _Prepared(
        {size: (codec.ids[packet], layout) for size, (packet, layout) in _MOVES.items()},
        _AGAINST_WALL if version.has("move_flags") else 0,
        codec.encode("tick_end", {}) if "tick_end" in codec.ids else None,
        version.has("one_position_a_tick"),
    )


def move(session: Session, command: Move) -> None:
    numbers = (*(command.position or ()), *(command.rotation or ()))
    _require_finite(command, numbers)
    prepared = _prepared(session.version)
    if command.position and prepared.one_position_a_tick:
        if session.moved_this_tick:
            end_tick(session, EndTick())
        session.moved_this_tick = True
    packet_id, layout = prepared.moves[len(numbers)]
    flags = command.on_ground + command.against_wall * prepared.wall_flag
    session.write(layout.pack(packet_id, *numbers, flags))


def end_tick(session: Session, command: EndTick) -> None:
    if payload := _prepared(session.version).tick_end:
        session.write(payload)
        session.moved_this_tick = False


def confirm_teleport(session: Session, command: ConfirmTeleport) -> None:
    (x, y, z), yaw, pitch = command.position, command.yaw, command.pitch
    _require_finite(command, (x, y, z, yaw, pitch))
    session.send(
        "teleport_confirm", teleportId=command.teleport_id, x=x, y=y, z=z, yaw=yaw, pitch=pitch
    )
    if not session.version.has("position_in_confirm"):
        move(session, Move(command.position, (yaw, pitch), on_ground=False))


def _require_finite(command: Move | ConfirmTeleport, numbers: tuple[float, ...]) -> None:
    if not isfinite(sum(numbers)):
        raise EncodeError(f"{command} has a number that is not finite, which a server kicks for")


def set_input(session: Session, keys: SetInput) -> None:
    if keys.sneak != session.sneaking and not session.version.has("sneak_in_input"):
        player_action(session, "start_sneaking" if keys.sneak else "stop_sneaking")
    session.sneaking = keys.sneak
    held = (keys.forward, keys.back, keys.left, keys.right, keys.jump, keys.sneak, keys.sprint)
    if payload := _input_payload(session.version, held):
        session.write(payload)


@cache
def _input_payload(version: Version, held: tuple[bool, ...]) -> bytes | None:
    codec = packet_codec(version, "play", "toServer")
    inputs = sum(key << bit for bit, key in enumerate(held))
    return codec.encode("player_input", {"inputs": inputs}) if "player_input" in codec.ids else None


def set_sprinting(session: Session, command: SetSprinting) -> None:
    player_action(session, "start_sprinting" if command.sprinting else "stop_sprinting")


def player_action(session: Session, action: str) -> None:
    session.send("entity_action", entityId=session.entity_id, actionId=action, jumpBoost=0)
