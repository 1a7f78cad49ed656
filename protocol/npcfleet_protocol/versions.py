"""The supported game versions, and the named features in which they differ."""

import re

from msgspec import Struct

from npcfleet_protocol.errors import UnsupportedVersion

# The first protocol number with each feature. A difference that shows in the packet schema, such
# as a new packet or field, needs no row: ask the codec.
FEATURES = {
    "configuration": 764,  # 1.20.2: a state between login and play
    "nbt_text": 765,  # 1.20.3: text components are NBT, not JSON
    "crafter": 765,  # 1.20.3: its window takes a number from those after it
    "item_components": 766,  # 1.20.5: stacks carry components, not one NBT tag
    "move_flags": 768,  # 1.21.2: moves report walls as well as the ground
    "unsized_palette_data": 770,  # 1.21.5: a section's longs have no length before them
    "hashed_slots": 770,  # 1.21.5: a click describes stacks by hash, and an empty one as absent
    "sneak_in_input": 771,  # 1.21.6: sneaking is a key, not a player command
    "spears": 774,  # 1.21.11: a stab is an action of its own
    "fluid_counts": 775,  # 26.1: a section counts its fluids after its blocks
    "world_clocks": 775,  # 26.1: the time of day is that of a clock in the server's registry
    "position_in_confirm": 777,  # 26.3: a teleport's confirmation is also the move
    "one_position_a_tick": 777,  # 26.3: a second one before the tick's end is a kick
    "stepped_moves": 777,  # 26.3: an entity's move may be a path of several steps
    # Commands
    "snbt_text": 770,  # 1.21.5: an item's name is SNBT, not JSON in a string
    "bare_enchantments": 770,  # 1.21.5: the component has no `levels` round them
    "game_rule_ids": 774,  # 1.21.11: game rules are renamed, in snake case
    # Player physics
    "exact_eye_level": 766,  # 1.20.5: water must reach the eyes, not a ninth of a block lower
    "ledge_below_feet": 766,  # 1.20.5: only blocks under the feet keep a sneaking player going
    "lowest_step_up": 767,  # 1.21: a step goes to the lowest ledge that helps
    "tiny_moves": 768,  # 1.21.2: an unhindered move counts however short it is
    "jump_keeps_rise": 768,  # 1.21.2: a jump never slows a player who is rising faster
    "block_effects_last": 768,  # 1.21.2: cobwebs, bubbles and slime act after gravity and drag
    "round_speed_cutoff": 770,  # 1.21.5: tiny x and z speeds are dropped together or not at all
    "square_input": 770,  # 1.21.5: diagonal keys are normalised, scaled, then stretched back
    "swept_block_effects": 773,  # 1.21.9: blocks act all along a move, however short
    "double_sine_index": 774,  # 1.21.11: the sine table is indexed in double precision
    "joint_fluid_check": 775,  # 26.1: water and lava are felt together, their depth from the feet
}


class Version(Struct, frozen=True, cache_hash=True):
    name: str
    protocol: int
    aliases: tuple[str, ...] = ()  # other releases with the same protocol number
    experimental: bool = False  # derived from the version before: see docs/versions.md

    def has(self, feature: str) -> bool:
        return self.protocol >= FEATURES[feature]


# Oldest first, with no protocol number missing.
SUPPORTED = (
    Version("1.20.1", 763, ("1.20",)),
    Version("1.20.2", 764),
    Version("1.20.4", 765, ("1.20.3",)),
    Version("1.20.6", 766, ("1.20.5",)),
    Version("1.21.1", 767, ("1.21",)),
    Version("1.21.3", 768, ("1.21.2",)),
    Version("1.21.4", 769),
    Version("1.21.5", 770),
    Version("1.21.6", 771),
    Version("1.21.8", 772, ("1.21.7",)),
    Version("1.21.10", 773, ("1.21.9",)),
    Version("1.21.11", 774),
    Version("26.1", 775, ("26.1.1", "26.1.2")),
    Version("26.2", 776, experimental=True),
    Version("26.3", 777, experimental=True),
)

# What to ask for where a server, such as a proxy, speaks many.
PREFERRED = next(version for version in reversed(SUPPORTED) if not version.experimental)

_OLDEST, _NEWEST = SUPPORTED[0], SUPPORTED[-1]
_SNAPSHOT_BIT = 1 << 30
# ViaVersion lets newer clients join a server, and ViaBackwards older ones.
_TOO_OLD = "is too old", "upgrade the server, or put ViaVersion on it"
_TOO_NEW = "is too new", "upgrade npcfleet, or put ViaVersion and ViaBackwards on the server"
_UNKNOWN = "is not a known release", "use one of those, or put ViaVersion on the server"


def version_named(name: str) -> Version:
    for version in SUPPORTED:
        if name == version.name or name in version.aliases:
            return version
    numbers, verdict = _numbers(name), _UNKNOWN
    if numbers and numbers < _numbers(_OLDEST.name):
        verdict = _TOO_OLD
    elif numbers > _numbers(_NEWEST.name):
        verdict = _TOO_NEW
    raise _unsupported(f"Minecraft {name!r}", *verdict)


def version_for_protocol(protocol: int) -> Version:
    for version in SUPPORTED:
        if protocol == version.protocol:
            return version
    verdict = _TOO_OLD if protocol < _OLDEST.protocol else _TOO_NEW
    is_release = 0 < protocol < _SNAPSHOT_BIT
    raise _unsupported(f"Minecraft protocol {protocol}", *(verdict if is_release else _UNKNOWN))


def _numbers(name: str) -> list[int]:
    is_release = re.fullmatch(r"\d{1,3}(\.\d{1,3}){1,2}", name)
    return [int(part) for part in name.split(".")] if is_release else []


def _unsupported(what: str, fault: str, remedy: str) -> UnsupportedVersion:
    return UnsupportedVersion(
        f"{what} {fault}: npcfleet supports {_OLDEST.name} to {_NEWEST.name}; {remedy}"
    )
