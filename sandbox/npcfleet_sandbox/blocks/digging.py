"""A dig from start to finish, timed by the server's own ticks."""

from npcfleet_protocol.values import BlockPos, ItemStack
from npcfleet_sandbox.blocks import changes, grid, protection, speed
from npcfleet_sandbox.blocks.block import Block
from npcfleet_sandbox.blocks.state import Deed, Dig
from npcfleet_sandbox.game import Game
from npcfleet_sandbox.items import hands
from npcfleet_sandbox.player import Player
from npcfleet_sandbox.rules import blocks as clicks
from npcfleet_sandbox.wire import blocks as packets
from npcfleet_sandbox.wire import requests
from npcfleet_worldmodel.physics.floats import f32

_ENOUGH = f32(0.7)  # of a dig, for the server to take the client's word that it is done
_EXHAUSTION = 0.005
_NO_CRACKS = -1


def on_dig(game: Game, player: Player, request: requests.Dig) -> None:
    clicks.on_sequenced(game, player, request)
    if not (player.active and clicks.in_reach(game, player, request.position)):
        return
    if request.stage == "start":
        _start(game, player, request.position)
    elif request.stage == "finish":
        _finish(game, player, request.position)
    else:
        _stop(game, player)


def tick(game: Game, player: Player) -> None:
    digging = player.digging
    if not (dig := digging.deferred or digging.current):
        return
    block = game.world.block_at(dig.position)
    gone = block.kind == "air" or not player.alive
    # The game counts this tick before it looks, and then adds one as it always does.
    dug = _dug(game, player, block, game.ticks - dig.started + 2)
    if digging.deferred and (gone or dug >= 1):
        digging.deferred = None
        _show_cracks(game, player, dig, _NO_CRACKS)
        if not gone:
            _break(game, player, dig.position)
    elif gone:
        _stop(game, player)
    else:
        _show_cracks(game, player, dig, int(min(dug, 1) * 10))


def _start(game: Game, player: Player, position: BlockPos) -> None:
    if protection.guards_spawn(game, player, position) or player.game_mode == "adventure":
        clicks.correct(game, player, position)
        return
    block, current = game.world.block_at(position), player.digging.current
    if block.kind != "air" and _dug(game, player, block, 1) >= 1:
        if current:
            current.started = game.ticks  # the game has one stopwatch for each player
        _break(game, player, position)
        return
    if current:
        clicks.correct(game, player, current.position)
        _stop(game, player)
    player.digging.current = Dig(position, game.ticks)


def _finish(game: Game, player: Player, position: BlockPos) -> None:
    digging, block = player.digging, game.world.block_at(position)
    dig = digging.current
    if not dig or dig.position != position or block.kind == "air":
        return
    if _dug(game, player, block, game.ticks - dig.started + 1) >= _ENOUGH:
        _stop(game, player)
        _break(game, player, position)
    elif not digging.deferred:
        digging.current, digging.deferred = None, dig


def _stop(game: Game, player: Player) -> None:
    if dig := player.digging.current:
        player.digging.current = None
        _show_cracks(game, player, dig, _NO_CRACKS)


def _dug(game: Game, player: Player, block: Block, ticks: int) -> float:
    """All of a dig's ticks count at the speed of this moment."""
    return f32(speed.progress(game, player, block) * ticks)


def _show_cracks(game: Game, player: Player, dig: Dig, stage: int) -> None:
    if stage != dig.cracks:
        dig.cracks = stage
        player.show(packets.cracks(game.wire, player.entity_id, dig.position, stage))


def _break(game: Game, player: Player, position: BlockPos) -> None:
    world = game.world
    if player.game_mode == "adventure" or protection.forbids(game, player, position):
        clicks.correct(game, player, position)
        return
    block, held = world.block_at(position), hands.held(player)
    harvested = speed.harvests(speed.tool_of(world.data, held), block)
    game.blocks.history.append(Deed(game.ticks, player.name, "broke", position, block.name))
    changes.destroy(game, position, harvested, by=player, tool=held)
    if block.name == "ice" and not (held and "silk_touch" in held.enchantments):
        below = grid.beside(world, position, "down")
        if below.solid or below.kind == "fluid":
            changes.put(game, position, world.data.state_of("water"))
    if held and (wear := _wear(game, held, block)):
        hands.wear(game, player, player.held_slot, wear)
    if harvested:
        player.fighting.exhaust(_EXHAUSTION)


def _wear(game: Game, held: ItemStack, block: Block) -> int:
    tool = speed.tool_of(game.world.data, held)
    kind = tool.kind if tool else held.name
    if kind == "shears":
        return int(not block.tagged("fire"))
    if not block.type.hardness:
        return 0
    return 2 if kind in ("sword", "trident", "mace") else int(tool is not None)
