"""A player's box and pose, and the blocks that it is in."""

from collections.abc import Iterator
from itertools import product
from math import dist, floor

from npcfleet_protocol.gamedata import Box
from npcfleet_protocol.values import BlockPos, Vec3
from npcfleet_sandbox.player import Player
from npcfleet_sandbox.traits import CLIMBABLE, LAVA, OPAQUE, SOLID, WATER
from npcfleet_sandbox.wire.entities import Pose
from npcfleet_sandbox.world import World
from npcfleet_worldmodel.physics.collision import Walker, overlaps, player_box, shrunk
from npcfleet_worldmodel.physics.player import CRAWLING_HEIGHT, CROUCHING_HEIGHT, STANDING_HEIGHT

_HEIGHTS = {
    "standing": STANDING_HEIGHT,
    "crouching": CROUCHING_HEIGHT,
    "swimming": CRAWLING_HEIGHT,
    "sleeping": 0.2,
}
_EYE_HEIGHTS = {"standing": 1.62, "crouching": 1.27, "swimming": 0.4, "sleeping": 0.2}
_HEAD_RADIUS = 0.24
_FLUIDS = WATER | LAVA


def box_at(player: Player, position: Vec3) -> Box:
    return player_box(*position, _HEIGHTS[player.body.pose])


def eyes(player: Player) -> Vec3:
    x, y, z = player.position
    return x, y + _EYE_HEIGHTS[player.body.pose], z


def from_eyes(player: Player, box: Box) -> float:
    eye = eyes(player)
    return dist(eye, [max(box[axis], min(box[axis + 3], at)) for axis, at in enumerate(eye)])


def walker(player: Player) -> Walker:
    return Walker(player.sneaking, falling_fast=player.body.fall_distance > 2.5)


def cells(box: Box) -> Iterator[BlockPos]:
    x0, y0, z0, x1, y1, z1 = map(floor, box)
    return product(range(x0, x1 + 1), range(y0, y1 + 1), range(z0, z1 + 1))


def sense(world: World, player: Player) -> None:
    """Bring `touching` and `at_eyes` up to date. This costs nothing while nothing changes."""
    body = player.body
    facts = player.position, body.pose, world.revision
    if facts == body.sensed:
        return
    body.sensed = facts
    x, y, z = player.position
    body.touching = _traits_in(world, shrunk(box_at(player, player.position), 1e-5))
    if body.touching & CLIMBABLE:  # only the block at the feet is climbed
        body.touching &= ~CLIMBABLE | _traits_in(world, (x, y, z, x, y, z))
    body.at_eyes = 0
    if body.touching & (OPAQUE | WATER):
        y, r = eyes(player)[1], _HEAD_RADIUS
        body.at_eyes = _traits_in(world, (x, y, z, x, y, z)) & WATER
        body.at_eyes |= _traits_in(world, (x - r, y, z - r, x + r, y, z + r)) & OPAQUE


def update_pose(world: World, player: Player) -> None:
    """Take the pose that the player wants, or a lower one where it does not fit."""
    body = player.body
    if player.digging.bed:
        body.pose = "sleeping"
    sense(world, player)
    if player.digging.bed:
        return
    wet = body.touching if body.swimming else body.at_eyes
    body.swimming = body.sprinting and bool(wet & WATER)
    wanted: Pose = "swimming" if body.swimming else "crouching" if player.sneaking else "standing"
    if wanted == body.pose and not body.touching & SOLID:
        return
    choices: tuple[Pose, ...] = (wanted, "crouching", "swimming")
    for pose in choices:
        if not overlaps(world, player_box(*player.position, _HEIGHTS[pose]), walker(player)):
            body.pose = pose
            break
    sense(world, player)


def floor_under(world: World, player: Player) -> BlockPos | None:
    """The block that bears the player: of those underfoot, the nearest."""
    x, y, z = player.position
    bearing = [
        cell
        for cell in cells(shrunk(player_box(x, y - 0.2, z, 2e-5), 1e-5))
        if world.traits[world.state_at(*cell)] & SOLID
    ]
    return min(bearing, key=lambda c: (c[0] + 0.5 - x) ** 2 + (c[2] + 0.5 - z) ** 2, default=None)


def _traits_in(world: World, box: Box) -> int:
    found = 0
    for x, y, z in cells(box):
        traits = world.traits[world.state_at(x, y, z)]
        if traits & _FLUIDS and box[1] > y and box[1] > y + _depth(world, x, y, z):
            traits &= ~_FLUIDS
        found |= traits
    return found


def _depth(world: World, x: int, y: int, z: int) -> float:
    if world.traits[world.state_at(x, y + 1, z)] & _FLUIDS:
        return 1
    level = int(world.data.properties(world.state_at(x, y, z)).get("level", 0))
    return (8 - level if level < 8 else 8) / 9
