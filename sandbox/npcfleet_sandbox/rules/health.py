"""A player's damage, healing and death."""

from npcfleet_sandbox.combat import damage, defence
from npcfleet_sandbox.combat.damage import Hit
from npcfleet_sandbox.entities.entity import Entity
from npcfleet_sandbox.game import Game
from npcfleet_sandbox.items import drops
from npcfleet_sandbox.player import MAX_HEALTH, Player
from npcfleet_sandbox.rules.chat import announce
from npcfleet_sandbox.wire import entities, own
from npcfleet_sandbox.wire.dialect import translated
from npcfleet_sandbox.wire.registries import DAMAGE_TYPES

_HURT_EXHAUSTION = 0.1


def harm(game: Game, player: Player, amount: float, cause: str) -> None:
    """Deal a hit that has no attacker. `cause` is a key of DAMAGE_TYPES."""
    take(game, player, Hit(amount, cause))


def take(game: Game, player: Player, hit: Hit) -> bool:
    """Return whether it landed. Soon after another, it counts only by how much harder it is."""
    body, amount = player.body, hit.amount
    if isinstance(hit.attacker, Entity):
        amount = damage.by_difficulty(amount, game.options.difficulty)
    fireproof = hit.cause in damage.FIERY and player.fighting.level("fire_resistance")
    if not player.active or fireproof or amount <= 0:
        return False
    if defence.blocks(game, player, hit._replace(amount=amount)):
        if not body.shielded_ticks:
            body.shielded_ticks, body.last_hit = damage.IMMUNE_TICKS, 0.0
        return False
    if body.shielded_ticks and amount <= body.last_hit:
        return False
    extra = amount - body.last_hit if body.shielded_ticks else amount
    if not body.shielded_ticks:
        body.shielded_ticks = damage.IMMUNE_TICKS
        _flinch(game, player, hit)
    body.last_hit = amount
    if hit.cause in damage.PHYSICAL:
        player.fighting.exhaust(_HURT_EXHAUSTION)
    _lose(game, player, hit._replace(amount=defence.soften(game, player, extra, hit.cause)))
    return True


def wound(game: Game, player: Player, amount: float, cause: str) -> None:
    """Take health, whatever shields the player."""
    if player.alive:
        _flinch(game, player, hit := Hit(amount, cause))
        _lose(game, player, hit)


def heal(player: Player, amount: float) -> None:
    player.health = min(MAX_HEALTH, player.health + amount)


def tell(game: Game, player: Player) -> None:
    """As in the game, a change of saturation alone is told only when it runs out or returns."""
    fighting = player.fighting
    now = player.health, fighting.food, fighting.saturation == 0
    if now != fighting.told_health:
        fighting.told_health = now
        player.send(own.health(game.wire, player.health, fighting.food, fighting.saturation))


def tick(game: Game, player: Player) -> None:
    body = player.body
    if body.shielded_ticks:
        body.shielded_ticks -= 1
    if not player.alive:
        body.dead_ticks += 1


def _flinch(game: Game, player: Player, hit: Hit) -> None:
    player.fighting.startled = True
    frame = hit.event(game.wire, player.entity_id)
    player.send_and_show(frame)


def _lose(game: Game, player: Player, hit: Hit) -> None:
    lost = min(hit.amount, player.health)
    player.health -= lost
    player.damage_taken += lost
    if not player.alive:
        _die(game, player, hit)
    tell(game, player)


def _die(game: Game, player: Player, hit: Hit) -> None:
    player.deaths += 1
    player.fighting.using = None
    ending = DAMAGE_TYPES[hit.cause]
    key = "death.fell.accident.generic" if hit.cause == "fall" else f"death.attack.{ending}"
    message = translated(key, player.name)
    if hit.attacker:
        message["with"].append(damage.name_of(hit.attacker))
    player.send(own.death(game.wire, player.entity_id, message))
    announce(game, message)
    drops.on_death(game, player)
    player.show(entities.death(game.wire, player.entity_id))
