"""The checks on a client's moves, and the teleports that correct them."""

from math import dist, hypot, isfinite, isnan

from npcfleet_protocol.gamedata import Box
from npcfleet_protocol.values import Vec3
from npcfleet_sandbox.entities.rays import between
from npcfleet_sandbox.game import Game
from npcfleet_sandbox.kick import Kick
from npcfleet_sandbox.player import Player
from npcfleet_sandbox.rules import hazards, hunger
from npcfleet_sandbox.rules.contact import box_at, cells, walker
from npcfleet_sandbox.terrain.column import AIR
from npcfleet_sandbox.wire import entities, own
from npcfleet_sandbox.wire.requests import ConfirmTeleport, EndTick, Loaded, Move, Sneak, Sprint
from npcfleet_sandbox.world import World
from npcfleet_worldmodel.physics.collision import block_boxes, overlaps, shrunk, sweep

_INVALID = "multiplayer.disconnect.invalid_player_movement"
_RESEND_TICKS = 20
_MAX_SQUARED_STEP = 100
_MAX_MOVES_COUNTED = 5
_TOLERANCE = 0.25
_SLOWEST_FALL = -0.03125
_FLOATING_TICKS = 80
_LIMITS = (3e7, 2e7, 3e7)
_AIR_DRAG = 0.91
_LEAST_ACTIVE_STEP = 1e-5**0.5


def teleport(game: Game, player: Player, position: Vec3) -> None:
    motion = player.motion
    motion.teleport_id += 1
    motion.teleported_at = game.ticks
    player.position = motion.tick_start = position
    player.send(own.teleport(game.wire, motion.teleport_id, position, player.yaw, player.pitch))


def push(game: Game, player: Player, velocity: Vec3) -> None:
    player.motion.pushed_speed = hypot(*velocity)
    frame = entities.velocity(game.wire, player.entity_id, velocity)
    player.send_and_show(frame)


def on_confirm(game: Game, player: Player, request: ConfirmTeleport) -> None:
    motion = player.motion
    motion.confirmed_id = request.teleport_id
    if request.teleport_id == motion.teleport_id:
        if motion.teleported_at is None:
            raise Kick(_INVALID)
        motion.teleported_at = None
        if request.move:
            _check_numbers(request.move)
            _follow(game, player, request.move)  # which is not this tick's one position


def on_end_tick(game: Game, player: Player, request: EndTick) -> None:
    player.motion.placed = False


def on_loaded(game: Game, player: Player, request: Loaded) -> None:
    player.motion.loading_ticks = 0


def on_sneak(game: Game, player: Player, request: Sneak) -> None:
    player.sneaking = request.held


def on_sprint(game: Game, player: Player, request: Sprint) -> None:
    if player.active:
        player.body.sprinting = request.held


def on_move(game: Game, player: Player, move: Move) -> None:
    _check_numbers(move)
    motion = player.motion
    if move.position and game.wire.has("one_position_a_tick"):
        if motion.placed:
            raise Kick(_INVALID)
        motion.placed = True
    if not player.active:
        return
    if motion.teleported_at is not None:
        if game.ticks - motion.teleported_at > _RESEND_TICKS:
            teleport(game, player, player.position)
        return
    _follow(game, player, move)


def _check_numbers(move: Move) -> None:
    if any(map(isnan, move.position or ())) or not all(map(isfinite, move.rotation or ())):
        raise Kick(_INVALID)


def turn(player: Player, yaw: float, pitch: float) -> None:
    player.yaw, player.pitch = (yaw + 180) % 360 - 180, max(-90.0, min(90.0, pitch))


def _follow(game: Game, player: Player, move: Move) -> None:
    if move.rotation:
        turn(player, *move.rotation)
    motion = player.motion
    motion.moves_this_tick += 1
    start, target = player.position, _bounded(move.position or player.position)
    if fault := _fault(game.world, player, target):
        player.set_backs += 1
        player.last_set_back = f"{fault}: from {start} to {target}"
        teleport(game, player, start)
        return
    if dist(start, target) > _LEAST_ACTIVE_STEP:
        player.pace.idle_ticks = 0
    rise = target[1] - start[1]
    unaided = not player.fighting.level("levitation")
    motion.floating = (
        unaided and rise >= _SLOWEST_FALL and _only_air_around(game.world, box_at(player, target))
    )
    was_on_ground = player.on_ground
    player.position, player.on_ground = target, move.on_ground
    hazards.follow_fall(game, player, rise)
    hunger.follow_move(game, player, between(start, target), was_on_ground)


def tick(player: Player) -> None:
    motion = player.motion
    motion.tick_start, motion.moves_this_tick = player.position, 0
    motion.pushed_speed *= _AIR_DRAG
    if motion.loading_ticks:
        motion.loading_ticks -= 1
    motion.floating_ticks = motion.floating_ticks + 1 if motion.floating and player.alive else 0
    if motion.floating_ticks > _FLOATING_TICKS:
        raise Kick("multiplayer.disconnect.flying")


def _bounded(position: Vec3) -> Vec3:
    x, y, z = (max(-limit, min(limit, at)) for at, limit in zip(position, _LIMITS, strict=True))
    return x, y, z


def _fault(world: World, player: Player, target: Vec3) -> str | None:
    start, motion = player.position, player.motion
    moves = motion.moves_this_tick if motion.moves_this_tick <= _MAX_MOVES_COUNTED else 1
    if dist(target, motion.tick_start) ** 2 - motion.pushed_speed**2 > _MAX_SQUARED_STEP * moves:
        return "moved too quickly"
    if target == start:
        return None
    before, who = box_at(player, start), walker(player)
    step = target[0] - start[0], target[1] - start[1], target[2] - start[2]
    reached = sweep(world, before, step, player.on_ground, who)
    missed_by = hypot(step[0] - reached[0], step[2] - reached[2])
    # As in the game, one who is already inside a block may leave it by any way.
    if missed_by > _TOLERANCE and not overlaps(world, before, who):
        return "moved wrongly"
    entered = block_boxes(world, shrunk(box_at(player, target), 1e-5), who)
    if entered and not set(entered) <= set(block_boxes(world, shrunk(before, 1e-5), who)):
        return "moved into a block"
    return None


def _only_air_around(world: World, box: Box) -> bool:
    x0, y0, z0, x1, y1, z1 = shrunk(box, -0.0625)
    return all(world.state_at(*cell) == AIR for cell in cells((x0, y0 - 0.55, z0, x1, y1, z1)))
