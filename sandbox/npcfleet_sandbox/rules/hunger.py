"""Exhaustion, and the healing and starving that follow from food."""

from math import hypot

from npcfleet_protocol.values import Vec3
from npcfleet_sandbox.game import Game
from npcfleet_sandbox.mobs.state import MAX_FOOD, Fighting
from npcfleet_sandbox.player import MAX_HEALTH, Player
from npcfleet_sandbox.rules import health
from npcfleet_sandbox.traits import WATER

_EXHAUSTION_A_POINT = 4
_HEALING_COST = 6
_WELL_FED = 18
_QUICK_TICKS, _SLOW_TICKS = 10, 80
_STARVES_TO = {"peaceful": 10, "easy": 10, "normal": 1, "hard": 0}
_SWIMMING, _SPRINTING = 0.01, 0.1  # for each block
_JUMP, _SPRINT_JUMP = 0.05, 0.2


def feed(fighting: Fighting, food: int, saturation: float) -> None:
    fighting.food = min(MAX_FOOD, fighting.food + food)
    fighting.saturation = min(fighting.food, fighting.saturation + saturation)


def follow_move(game: Game, player: Player, step: Vec3, was_on_ground: bool) -> None:
    body, fighting = player.body, player.fighting
    fighting.step, fighting.stepped_at = step, game.ticks
    if was_on_ground and not player.on_ground and step[1] > 0:
        fighting.exhaust(_SPRINT_JUMP if body.sprinting else _JUMP)
    if body.touching & WATER:
        fighting.exhaust(_SWIMMING * hypot(*step))
    elif body.sprinting and player.on_ground:
        fighting.exhaust(_SPRINTING * hypot(step[0], step[2]))


def tick(game: Game, player: Player) -> None:
    fighting, peaceful = player.fighting, game.options.difficulty == "peaceful"
    if fighting.exhaustion > _EXHAUSTION_A_POINT:
        fighting.exhaustion -= _EXHAUSTION_A_POINT
        if fighting.saturation:
            fighting.saturation = max(0.0, fighting.saturation - 1)
        elif not peaceful:
            fighting.food = max(0, fighting.food - 1)
    if peaceful and game.ticks % _QUICK_TICKS == 0:
        feed(fighting, 1, 0)
        health.heal(player, game.ticks % (2 * _QUICK_TICKS) == 0)
    if player.health < MAX_HEALTH and fighting.food >= _WELL_FED:
        _mend(player)
    elif fighting.food:
        fighting.food_ticks = 0
    elif _elapsed(fighting, _SLOW_TICKS) and player.health > _STARVES_TO[game.options.difficulty]:
        health.harm(game, player, 1, "starve")


def _mend(player: Player) -> None:
    fighting = player.fighting
    sated = fighting.food == MAX_FOOD and fighting.saturation > 0
    if _elapsed(fighting, _QUICK_TICKS if sated else _SLOW_TICKS):
        spent = min(fighting.saturation, _HEALING_COST) if sated else _HEALING_COST
        health.heal(player, spent / _HEALING_COST)
        fighting.exhaust(spent)


def _elapsed(fighting: Fighting, ticks: int) -> bool:
    fighting.food_ticks = fighting.food_ticks + 1 if fighting.food_ticks + 1 < ticks else 0
    return not fighting.food_ticks
