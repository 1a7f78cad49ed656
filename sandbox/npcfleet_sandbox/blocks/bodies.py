"""The players and mobs that are in a block's way."""

from npcfleet_protocol.gamedata import Box
from npcfleet_protocol.values import BlockPos
from npcfleet_sandbox.blocks import grid
from npcfleet_sandbox.blocks.block import Block
from npcfleet_sandbox.entities import rays, roster
from npcfleet_sandbox.game import Game
from npcfleet_sandbox.player import Player
from npcfleet_sandbox.rules import contact
from npcfleet_worldmodel.physics.collision import EPSILON, shifted, shrunk

_TALLEST = 4  # how far from a block's centre the feet of something inside it can be
_INTANGIBLE = ("item", "arrow", "fishing_bobber", "experience_orb")


def obstruct(game: Game, position: BlockPos, block: Block) -> bool:
    """Whether the block, if it were set here, would be in somebody."""
    entities = roster.near(game, grid.centre(position), _TALLEST)
    return bool(players_in(game, position, block)) or any(
        _meets(entity.box, position, block) for entity in entities if entity.type not in _INTANGIBLE
    )


def players_in(game: Game, position: BlockPos, block: Block) -> list[Player]:
    return [
        player
        for player in game.players.values()
        if player.alive and _meets(contact.box_at(player, player.position), position, block)
    ]


def _meets(body: Box, position: BlockPos, block: Block) -> bool:
    body = shrunk(shifted(body, -position[0], -position[1], -position[2]), EPSILON)
    return any(rays.overlap(body, box) for box in block.shape)
