"""A player's blows: reach, the cooldown, critical hits, sweeps and a spear's stab."""

from math import hypot

from npcfleet_protocol.gear import BARE_HAND, Weapon
from npcfleet_protocol.values import ItemStack
from npcfleet_sandbox.combat import blows
from npcfleet_sandbox.combat.blows import Living
from npcfleet_sandbox.combat.damage import Hit, enchantment, id_of
from npcfleet_sandbox.entities import rays
from npcfleet_sandbox.entities.entity import STILL, Entity
from npcfleet_sandbox.game import Game
from npcfleet_sandbox.items import hands
from npcfleet_sandbox.kick import Kick
from npcfleet_sandbox.mobs import vitality
from npcfleet_sandbox.mobs.mob import Mob
from npcfleet_sandbox.player import Player
from npcfleet_sandbox.rules import contact
from npcfleet_sandbox.traits import CLIMBABLE, WATER
from npcfleet_sandbox.wire import entities, senses
from npcfleet_sandbox.wire.requests import Attack, Stab

_REACH = 3 + 3  # the player's own, and what the server allows for lag
_NEVER_ATTACKED = ("arrow", "item")
_CHARGED = 0.9
_CRITICAL = 1.5
_SWEEP_RANGE = 3
_EXHAUSTION = 0.1
_FIRE_ASPECT_TICKS = 80
_STAB_FROM, _STAB_TO, _STAB_MARGIN, _STAB_GRACE_TICKS = 2.0, 4.5, 0.125, 5


def within_reach(game: Game, player: Player, entity_id: int) -> Player | Entity | None:
    """What a click on this id meets, if anything."""
    found: Player | Entity | None = game.mobs.entities.by_id.get(entity_id)
    found = found or next((p for p in game.players.values() if p.entity_id == entity_id), None)
    if not (found and player.active):
        return None
    box = blows.box_of(found) if isinstance(found, Player) else found.box
    return found if contact.from_eyes(player, box) < _REACH else None


def on_attack(game: Game, player: Player, attack: Attack) -> None:
    victim = within_reach(game, player, attack.entity_id)
    if victim is player or (isinstance(victim, Entity) and victim.type in _NEVER_ATTACKED):
        raise Kick("multiplayer.disconnect.invalid_entity_attacked")
    if isinstance(victim, Player | Mob) and not _holds(player, "_spear"):
        _attack(game, player, victim)


def on_stab(game: Game, player: Player, stab: Stab) -> None:
    """A spear needs a full charge, cannot hit what is close, and goes through all in its line."""
    if not (player.active and _holds(player, "_spear")):
        return
    if _charge(game, player, _STAB_GRACE_TICKS) < 1:
        return
    charge, player.fighting.charge_ticks = _charge(game, player), 0
    eyes, gaze = contact.eyes(player), rays.heading(player.yaw, player.pitch)
    wall = rays.first_block(game.world, eyes, rays.scaled(gaze, _STAB_TO))
    if (length := _STAB_TO * (1 if wall is None else wall) - _STAB_FROM) <= 0:
        return
    start, line = rays.along(eyes, gaze, _STAB_FROM), rays.scaled(gaze, length)
    for victim in blows.living_near(game, eyes, 2 * _STAB_TO):
        box = rays.widened(blows.box_of(victim), _STAB_MARGIN, _STAB_MARGIN)
        if victim is not player and rays.enters(box, start, line) is not None:
            amount = _strength(game, player, charge) + _bonus(hands.held(player), victim) * charge
            if blows.strike(game, victim, Hit(amount, "spear", player)):
                _follow_through(game, player, victim)


def tick(player: Player) -> None:
    """A new weapon counts from the end of the tick, and starts the cooldown again."""
    fighting, held = player.fighting, player.slots[player.held_slot]
    fighting.charge_ticks += 1
    if (name := held.name if held else None) != fighting.weapon:
        fighting.weapon, fighting.charge_ticks = name, 0


def _attack(game: Game, player: Player, victim: Living) -> None:
    body, held = player.body, hands.held(player)
    charge, player.fighting.charge_ticks = _charge(game, player), 0
    rushing = charge > _CHARGED and body.sprinting
    poised = charge > _CHARGED and not body.sprinting
    falling = body.fall_distance > 0 and not player.on_ground
    critical = poised and falling and not body.touching & (WATER | CLIMBABLE)
    amount = _strength(game, player, charge) * (_CRITICAL if critical else 1)
    amount += _bonus(held, victim) * charge
    knockback = (enchantment(held, "knockback") + rushing) / 2
    if not blows.strike(game, victim, Hit(amount, "player_attack", player), knockback):
        return
    if knockback:
        body.sprinting = False
    if critical:
        player.send_and_show(entities.critical_hit(game.wire, id_of(victim)))
    elif poised and player.on_ground and _holds(player, "_sword") and _is_steady(game, player):
        _sweep(game, player, victim, amount)
    _follow_through(game, player, victim)


def _sweep(game: Game, player: Player, victim: Living, amount: float) -> None:
    held = hands.held(player)
    edge = enchantment(held, "sweeping_edge") or enchantment(held, "sweeping")
    hit = Hit(1 + amount * edge / (edge + 1), "player_attack", player)
    arc = rays.widened(blows.box_of(victim), 1, 0.25)
    for other in blows.living_near(game, player.position, _SWEEP_RANGE):
        if other not in (player, victim) and rays.overlap(arc, blows.box_of(other)):
            blows.strike(game, other, hit)
    x, y, z = rays.along(player.position, rays.heading(player.yaw))
    player.send_and_show(senses.particles(game.wire, "sweep_attack", (x, y + 0.9, z), 0, STILL, 0))


def _follow_through(game: Game, player: Player, victim: Living) -> None:
    held, gear = hands.held(player), game.wire.data.gear
    player.fighting.exhaust(_EXHAUSTION)
    if burn_ticks := _FIRE_ASPECT_TICKS * enchantment(held, "fire_aspect"):
        if isinstance(victim, Mob):
            vitality.ignite(game, victim, burn_ticks)
        else:
            victim.body.fire_ticks = max(victim.body.fire_ticks, burn_ticks)
    if held and held.name in gear.weapons:
        misused = held.name in gear.tools and not _holds(player, "_sword")
        hands.wear(game, player, player.held_slot, 2 if misused else 1)


def _weapon(game: Game, player: Player) -> Weapon:
    return game.wire.data.gear.weapons.get(player.fighting.weapon or "", BARE_HAND)


def _charge(game: Game, player: Player, grace_ticks: float = 0.5) -> float:
    fighting = player.fighting
    pace = (1 + fighting.level("haste") / 10) * max(0, 1 - fighting.level("mining_fatigue") / 10)
    return min(1, (fighting.charge_ticks + grace_ticks) * _weapon(game, player).speed * pace / 20)


def _strength(game: Game, player: Player, charge: float) -> float:
    level = player.fighting.level
    full = _weapon(game, player).damage + 3 * level("strength") - 4 * level("weakness")
    return max(0, full) * (0.2 + 0.8 * charge**2)


def _bonus(held: ItemStack | None, victim: Living) -> float:
    sharpness = enchantment(held, "sharpness")
    bonus = (sharpness + 1) / 2 if sharpness else 0
    if isinstance(victim, Mob):
        bonus += 2.5 * enchantment(held, "smite") * victim.kind.undead
        bonus += 2.5 * enchantment(held, "bane_of_arthropods") * (victim.type == "spider")
    return bonus


def _is_steady(game: Game, player: Player) -> bool:
    dx, _, dz = player.fighting.step
    return hypot(dx, dz) < (0.25 if game.wire.has("sweep_at_a_walk") else 0.1 / 0.6)


def _holds(player: Player, ending: str) -> bool:
    held = hands.held(player)
    return held is not None and held.name.endswith(ending)
