"""A hit, and how much of it armour, enchantments and the difficulty let through."""

from collections.abc import Iterable
from typing import NamedTuple

from npcfleet_protocol.values import ItemStack
from npcfleet_sandbox.entities.entity import Entity
from npcfleet_sandbox.player import Player
from npcfleet_sandbox.wire import entities
from npcfleet_sandbox.wire.dialect import Dialect, Text, translated

IMMUNE_TICKS = 10
FIERY = frozenset({"in_fire", "lava", "on_fire"})
ATTACKS = frozenset({"arrow", "mob_attack", "player_attack", "player_explosion", "spear"})
# Armour works against these, and wears; they also make a player hungry.
PHYSICAL = ATTACKS | {"cactus", "in_fire", "lava"}
UNSTOPPABLE = frozenset({"generic_kill", "out_of_world", "starve"})
_SPECIAL_PROTECTION = {  # the enchantment, and its points for each level
    "arrow": ("projectile_protection", 2),
    "fall": ("feather_falling", 3),
    "player_explosion": ("blast_protection", 2),
    **dict.fromkeys(FIERY, ("fire_protection", 2)),
}


class Hit(NamedTuple):
    amount: float
    cause: str  # a key of DAMAGE_TYPES
    attacker: Player | Entity | None = None
    missile: Entity | None = None

    @property
    def source(self) -> Player | Entity | None:
        return self.missile or self.attacker

    def event(self, wire: Dialect, victim_id: int) -> bytes:
        return entities.damage(
            wire, victim_id, self.cause, id_of(self.attacker), id_of(self.source)
        )


def id_of(who: Player | Entity | None) -> int:
    if who is None:
        return -1
    return who.entity_id if isinstance(who, Player) else who.id


def name_of(who: Player | Entity) -> Text:
    if isinstance(who, Player):
        return {"text": who.name}
    name = who.metadata.get("custom_name")
    return {"text": name} if name else translated(f"entity.minecraft.{who.type}")


def enchantment(stack: ItemStack | None, name: str) -> int:
    return stack.enchantments.get(name, 0) if stack else 0


def by_difficulty(amount: float, difficulty: str) -> float:
    """What a mob's attack does to a player."""
    if difficulty == "easy":
        return min(amount, amount / 2 + 1)
    return amount * {"peaceful": 0, "normal": 1, "hard": 1.5}[difficulty]


def through_armor(amount: float, points: float, toughness: float = 0.0) -> float:
    holding = max(points / 5, points - amount / (2 + toughness / 4))
    return amount * (1 - min(20, holding) / 25)


def through_enchantments(amount: float, cause: str, worn: Iterable[ItemStack]) -> float:
    special, worth = _SPECIAL_PROTECTION.get(cause, ("", 0))
    points = sum(enchantment(s, "protection") + worth * enchantment(s, special) for s in worn)
    return amount * (1 - min(20, points) / 25)
