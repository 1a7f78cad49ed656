"""What stands between a hit and a player's health: a shield, armour and effects."""

from math import floor

from npcfleet_protocol.gear import Armor
from npcfleet_sandbox.combat import damage
from npcfleet_sandbox.combat.damage import Hit
from npcfleet_sandbox.entities import rays
from npcfleet_sandbox.game import Game
from npcfleet_sandbox.items import hands
from npcfleet_sandbox.player import Player
from npcfleet_sandbox.wire import condition, entities, senses

_RISING_TICKS = 5
_DISABLED_TICKS = 100
_LEAST_WEARING_HIT = 3
_BLOCKED, _DISABLED = 29, 30


def blocks(game: Game, player: Player, hit: Hit) -> bool:
    """Take the hit on a raised shield, if it comes from the front."""
    use = player.fighting.using
    if not (use and use.item == "shield" and use.ticks >= _RISING_TICKS and hit.source):
        return False
    facing, to = rays.heading(player.yaw), rays.between(player.position, hit.source.position)
    if facing[0] * to[0] + facing[2] * to[2] <= 0:
        return False
    _sound(game, player, _BLOCKED, "item.shield.block")
    if hit.amount >= _LEAST_WEARING_HIT:
        hands.wear(game, player, use.slot, 1 + floor(hit.amount))
    weapon = hands.held(hit.source) if isinstance(hit.source, Player) else None
    if weapon and weapon.name.endswith("_axe"):
        player.fighting.using = None
        player.fighting.shield_ready_at = game.ticks + _DISABLED_TICKS
        player.send(condition.cooldown(game.wire, "shield", _DISABLED_TICKS))
        _sound(game, player, _DISABLED, "item.shield.break")
    return True


def soften(game: Game, player: Player, amount: float, cause: str) -> float:
    """Return what is left for the health to bear. The armour wears."""
    fighting, worn = player.fighting, hands.worn(player)
    if cause in damage.PHYSICAL and (pieces := armor_of(game, player)):
        for slot in pieces:
            hands.wear(game, player, slot, max(1, floor(amount / 4)))
        points = sum(piece.points for piece in pieces.values())
        amount = damage.through_armor(amount, points, sum(p.toughness for p in pieces.values()))
    if cause not in damage.UNSTOPPABLE:
        amount *= max(0, 1 - fighting.level("resistance") / 5)
        amount = damage.through_enchantments(amount, cause, worn.values())
    absorbed = min(amount, fighting.absorption)
    fighting.absorption -= absorbed
    return amount - absorbed


def armor_of(game: Game, player: Player) -> dict[int, Armor]:
    known = game.wire.data.gear.armor
    return {slot: known[s.name] for slot, s in hands.worn(player).items() if s.name in known}


def _sound(game: Game, player: Player, event: int, name: str) -> None:
    if game.wire.has("shield_sounds"):
        frame = senses.sound(game.wire, name, "player", player.position)
    else:
        frame = entities.status(game.wire, player.entity_id, event)
    player.send_and_show(frame)
