"""How far a player may be from what its window belongs to."""

from math import dist

from npcfleet_protocol.values import BlockPos
from npcfleet_sandbox.game import Game
from npcfleet_sandbox.player import Player
from npcfleet_sandbox.rules.contact import from_eyes

_EYES_TO_BLOCK = 4.5 + 4
_FEET_TO_CENTRE = 8


def still_serves(game: Game, player: Player, position: BlockPos, block: str) -> bool:
    x, y, z = position
    if game.world.name_at(x, y, z) != block:
        return False
    if game.wire.has("reach_to_box"):
        return from_eyes(player, (x, y, z, x + 1, y + 1, z + 1)) < _EYES_TO_BLOCK
    return dist(player.position, (x + 0.5, y + 0.5, z + 0.5)) <= _FEET_TO_CENTRE
