"""What all clicks on blocks share: reach, sequence numbers and corrections."""

from math import dist

from npcfleet_protocol.values import BlockPos
from npcfleet_sandbox.game import Game
from npcfleet_sandbox.kick import Kick
from npcfleet_sandbox.player import Player
from npcfleet_sandbox.rules.contact import eyes, from_eyes
from npcfleet_sandbox.wire import chunks, own
from npcfleet_sandbox.wire.requests import Sequenced

_REACH_TO_BOX = 4.5 + 1
_REACH_TO_CENTRE = 6


def on_sequenced(game: Game, player: Player, request: Sequenced) -> None:
    """Note that a click was handled, which does not say that it did anything."""
    if request.sequence < 0:
        raise Kick("disconnect.packetError", "a negative sequence number")
    if player.active:
        player.unacknowledged = max(request.sequence, player.unacknowledged or 0)


def acknowledge(game: Game, player: Player) -> None:
    if player.unacknowledged is not None:
        player.send(own.acknowledge(game.wire, player.unacknowledged))
        player.unacknowledged = None


def in_reach(game: Game, player: Player, block: BlockPos) -> bool:
    x, y, z = block
    if not game.wire.has("reach_to_box"):
        return dist(eyes(player), (x + 0.5, y + 0.5, z + 0.5)) <= _REACH_TO_CENTRE
    return from_eyes(player, (x, y, z, x + 1, y + 1, z + 1)) < _REACH_TO_BOX


def correct(game: Game, player: Player, position: BlockPos) -> None:
    """Tell the truth about a block, which undoes whatever the client wrongly foresaw."""
    player.send(chunks.block_change(game.wire, position, game.world.state_at(*position)))
