"""What an explosion does to all that is near it."""

from itertools import product
from math import dist, floor, hypot

from npcfleet_protocol.gamedata import Box
from npcfleet_protocol.values import Vec3
from npcfleet_sandbox.blocks.explosions import blast_blocks
from npcfleet_sandbox.combat import blows
from npcfleet_sandbox.combat.damage import Hit
from npcfleet_sandbox.entities import rays, roster
from npcfleet_sandbox.entities.entity import Entity
from npcfleet_sandbox.game import Game
from npcfleet_sandbox.items import drops
from npcfleet_sandbox.mobs.mob import Mob
from npcfleet_sandbox.player import Player
from npcfleet_sandbox.wire import senses

_HEARD_WITHIN = 64
_ITEM_HEALTH = 5
_OFF_THE_FLOOR = (0.0, 1e-4, 0.0)  # a line that grazes the ground must not count as blocked


def explode(game: Game, culprit: Entity, power: float) -> None:
    centre, radius = rays.along(culprit.position, _OFF_THE_FLOOR), 2 * power
    for entity in roster.near(game, centre, radius):
        if isinstance(entity, drops.ItemEntity):
            impact = _impact(game, centre, radius, entity.position, entity.box)
            if _damage(impact, radius) >= _ITEM_HEALTH:
                entity.destroy(game)
    pushes: dict[Player, Vec3] = {}
    for victim in blows.living_near(game, centre, radius):
        if victim is culprit:
            continue
        impact = _impact(game, centre, radius, victim.position, blows.box_of(victim))
        blows.land(game, victim, Hit(_damage(impact, radius), "player_explosion", culprit))
        away = rays.between(centre, blows.eyes_of(victim))
        push = rays.scaled(away, impact / (hypot(*away) or 1))
        if not isinstance(victim, Mob):
            pushes[victim], victim.motion.pushed_speed = push, impact
        elif victim.ai:
            victim.velocity = rays.along(victim.velocity, push)
    blast_blocks(game, centre, power)
    for player in game.players.values():
        if dist(player.position, centre) < _HEARD_WITHIN:
            player.send(senses.explosion(game.wire, centre, power, pushes.get(player)))


def _impact(game: Game, centre: Vec3, radius: float, position: Vec3, box: Box) -> float:
    """It fades with distance, and by the share of a grid of points in the box that is covered."""
    spans = [(box[axis], box[axis + 3] - box[axis]) for axis in range(3)]
    grid = [
        [low + size * step / (2 * size + 1) for step in range(floor(2 * size + 1) + 1)]
        for low, size in spans
    ]
    points = [rays.along((x, y, z), _OFF_THE_FLOOR) for x, y, z in product(*grid)]
    exposed = sum(rays.clear(game.world, point, centre) for point in points)
    return (1 - dist(position, centre) / radius) * exposed / len(points)


def _damage(impact: float, radius: float) -> float:
    return (impact**2 + impact) / 2 * 7 * radius + 1
