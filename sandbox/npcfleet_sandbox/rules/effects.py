"""Status effects on players."""

from npcfleet_sandbox.game import Game
from npcfleet_sandbox.mobs.state import Effect
from npcfleet_sandbox.player import Player
from npcfleet_sandbox.rules import health, hunger
from npcfleet_sandbox.wire import condition

INSTANT = ("instant_health", "instant_damage", "saturation")
_SPEED_SHARES = {"speed": 0.2, "slowness": -0.15}  # for each level
_SPRINT_SHARE = 0.3
_PULSE_TICKS = {"regeneration": 50, "poison": 25}  # halved with each further level
_HUNGER_EXHAUSTION = 0.005
_ABSORBED_A_LEVEL = 4.0


def level(player: Player, name: str) -> int:
    """0 where the player does not have the effect."""
    return player.fighting.level(name)


def add(game: Game, player: Player, name: str, strength: int, ticks: int) -> bool:
    """It replaces a weaker one, or an equal one that would end sooner. Return whether it took."""
    fighting = player.fighting
    if (old := fighting.effects.get(name)) and (old.level, old.ticks) >= (strength, ticks):
        return False
    fighting.effects[name] = Effect(strength, ticks)
    player.send(condition.effect(game.wire, player.entity_id, name, strength, ticks))
    _apply(game, player, name)
    return True


def act_at_once(game: Game, player: Player, name: str, strength: int, times: int) -> None:
    """One of INSTANT. What the game spreads over `times` ticks comes in one."""
    doubled = 2.0 ** (strength - 1)
    if name == "instant_damage":
        health.harm(game, player, 6 * doubled, "magic")
    elif name == "instant_health" and player.alive:
        health.heal(player, 4 * doubled * times)
    elif name == "saturation":
        hunger.feed(player.fighting, strength * times, 2 * strength * times)


def remove(game: Game, player: Player, name: str) -> None:
    del player.fighting.effects[name]
    player.send(condition.effect_ended(game.wire, player.entity_id, name))
    _apply(game, player, name)


def tick(game: Game, player: Player) -> None:
    for name, effect in list(player.fighting.effects.items()):
        if name == "hunger":
            player.fighting.exhaust(_HUNGER_EXHAUSTION * effect.level)
        elif name in _PULSE_TICKS:
            _pulse(game, player, name, effect)
        effect.ticks -= 1
        if not effect.ticks:
            remove(game, player, name)


def _pulse(game: Game, player: Player, name: str, effect: Effect) -> None:
    if effect.ticks % max(1, _PULSE_TICKS[name] >> effect.level - 1):
        return
    if name == "regeneration":
        health.heal(player, 1)
    elif player.health > 1:
        health.harm(game, player, 1, "magic")


def _apply(game: Game, player: Player, name: str) -> None:
    if name == "absorption":
        player.fighting.absorption = _ABSORBED_A_LEVEL * level(player, name)
    elif name in _SPEED_SHARES:
        shares = {f"effect.{n}": share * level(player, n) for n, share in _SPEED_SHARES.items()}
        shares["sprinting"] = _SPRINT_SHARE * player.body.sprinting
        acting = {modifier: share for modifier, share in shares.items() if share}
        player.send(condition.speed(game.wire, player.entity_id, acting))
