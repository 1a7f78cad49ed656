"""Lying down, sleeping the night away, getting up, and respawning by a bed."""

from collections.abc import Iterator, Sequence
from math import dist

from npcfleet_protocol.values import BlockPos, Vec3
from npcfleet_sandbox.blocks import changes, grid, protection
from npcfleet_sandbox.entities import roster
from npcfleet_sandbox.game import Game
from npcfleet_sandbox.player import Player
from npcfleet_sandbox.rules import movement
from npcfleet_sandbox.sky import DAY
from npcfleet_sandbox.traits import CACTUS, FIRE, LAVA
from npcfleet_sandbox.wire import blocks as packets
from npcfleet_sandbox.wire import speech
from npcfleet_sandbox.wire.dialect import translated
from npcfleet_sandbox.wire.requests import LeaveBed
from npcfleet_sandbox.world import World
from npcfleet_worldmodel.physics.collision import overlaps, player_box

_NIGHT_DARKNESS = 4
_DEEP_SLEEP_TICKS = 100
_PILLOW = 0.6875
_REACH, _DANGER = (3, 2, 3), (8, 5, 8)  # along each axis
# Where one may get up, in steps ahead of and aside from the head: around the bed, then on it.
_RING = ((0, 1), (-1, 1), (-2, 1), (-2, 0), (-2, -1), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1))
_ON_TOP = ((0, 0), (-1, 0))


def use(game: Game, player: Player, position: BlockPos) -> None:
    world = game.world
    other = grid.partner(world, position)
    if not other or player.digging.bed or protection.forbids(game, player, position):
        return
    head, foot = (
        (position, other) if world.block_at(position)["part"] == "head" else (other, position)
    )
    problem = _unusable(world, player, head, foot)
    if not problem and player.respawn_point != head:
        player.respawn_point = head
        player.send(speech.system(game.wire, translated("block.minecraft.set_spawn")))
    if problem := problem or _unrestful(game, head):
        player.send(packets.action_bar(game.wire, translated(f"block.minecraft.bed.{problem}")))
        return
    player.digging.bed, player.digging.slept = head, 0
    changes.put(game, head, world.block_at(head).but(occupied=True).state)
    movement.teleport(game, player, grid.centre(head, _PILLOW))
    _announce(game)


def on_leave_bed(game: Game, player: Player, request: LeaveBed) -> None:
    wake(game, player)


def wake(game: Game, player: Player) -> None:
    """Get a player out of bed, if it is in one."""
    if not (head := player.digging.bed):
        return
    vacate(game, player)
    frame = packets.wake_up(game.wire, player.entity_id)
    player.send_and_show(frame)
    if game.world.block_at(head).kind == "bed":
        movement.teleport(game, player, _bedside(game.world, head) or grid.centre(head, 1.1))


def vacate(game: Game, player: Player) -> None:
    head, player.digging.bed = player.digging.bed, None
    if head and (bed := game.world.block_at(head)).kind == "bed":
        changes.put(game, head, bed.but(occupied=False).state)


def tick(game: Game, player: Player) -> None:
    if not (head := player.digging.bed):
        return
    player.digging.slept += 1
    pillow = grid.centre(head, _PILLOW)
    if game.world.block_at(head).kind != "bed" or not _is_night(game) or not player.alive:
        wake(game, player)
    elif all(p.digging.bed and p.digging.slept >= _DEEP_SLEEP_TICKS for p in game.players.values()):
        _skip_night(game)
    elif dist(player.position, pillow) > 1:
        movement.teleport(game, player, pillow)


def respawn_position(game: Game, player: Player) -> Vec3 | None:
    """None is the world's spawn. A bed that is gone or walled in is forgotten."""
    if not (head := player.respawn_point):
        return None
    if game.world.block_at(head).kind == "bed" and (spot := _bedside(game.world, head)):
        return spot
    player.respawn_point = None
    player.send(packets.no_respawn_block(game.wire))
    return None


def _unusable(world: World, player: Player, head: BlockPos, foot: BlockPos) -> str | None:
    if world.block_at(head)["occupied"] == "true":
        return "occupied"
    if not any(_within(player.position, half, _REACH) for half in (head, foot)):
        return "too_far_away"
    if any(grid.beside(world, half, "up").opaque for half in (head, foot)):
        return "obstructed"
    return None


def _unrestful(game: Game, head: BlockPos) -> str | None:
    if not _is_night(game):
        return "no_sleep"
    for mob in roster.near(game, grid.centre(head), 2 * _DANGER[0]):
        if game.world.data.entities[mob.type].category == "hostile":
            x, y, z = mob.position
            margins = mob.width / 2, mob.height / 2, mob.width / 2
            limits = [limit + margin for limit, margin in zip(_DANGER, margins, strict=True)]
            if _within((x, y + mob.height / 2, z), head, limits):
                return "not_safe"
    return None


def _within(point: Vec3, half: BlockPos, limits: Sequence[float]) -> bool:
    rows = zip(point, grid.centre(half, 0), limits, strict=True)
    return all(abs(at - middle) <= limit for at, middle, limit in rows)


def _is_night(game: Game) -> bool:
    return game.sky.darkness >= _NIGHT_DARKNESS


def _announce(game: Game) -> None:
    asleep, everyone = sum(bool(p.digging.bed) for p in game.players.values()), len(game.players)
    message = translated("sleep.players_sleeping", str(asleep), str(everyone))
    if asleep == everyone:
        message = translated("sleep.skipping_night")
    game.broadcast(packets.action_bar(game.wire, message))


def _skip_night(game: Game) -> None:
    if game.options.day_cycle:
        game.sky.time += DAY - game.sky.time % DAY
    game.sky.raining = False
    for player in game.players.values():
        wake(game, player)


def _bedside(world: World, head: BlockPos) -> Vec3 | None:
    for cell in _spots(head, world.block_at(head)["facing"]):
        here, below = world.block_at(cell), grid.beside(world, cell, "down")
        tops = [box[4] for box in here.shape] or [box[4] - 1 for box in below.shape]
        harmful = (world.traits[here.state] | world.traits[below.state]) & (LAVA | FIRE | CACTUS)
        if tops and max(tops) < 1 and not harmful:
            feet = grid.centre(cell, max(tops))
            if not overlaps(world, player_box(*feet)):
                return feet
    return None


def _spots(head: BlockPos, facing: str) -> Iterator[BlockPos]:
    (x, y, z), (dx, _, dz) = head, grid.STEPS[facing]
    for ahead, aside in _RING + _ON_TOP:
        yield x + ahead * dx - aside * dz, y, z + ahead * dz + aside * dx
