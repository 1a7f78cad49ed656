"""What entities are and do."""

from collections.abc import Mapping
from typing import Any, TypeAlias
from uuid import UUID

from npcfleet_protocol.events.base import Event
from npcfleet_protocol.values import (
    Attribute,
    ItemStack,
    Vec3,
)


class EntitySpawned(Event):
    entity_id: int
    uuid: UUID
    type: str
    position: Vec3
    yaw: float
    pitch: float
    data: int = 0  # by type: a projectile's or bobber's owner, a falling block's state
    velocity: Vec3 = (0.0, 0.0, 0.0)


class EntityMoved(Event):
    entity_id: int
    dx: float
    dy: float
    dz: float
    yaw: float | None = None
    pitch: float | None = None


class EntityPlaced(Event):
    entity_id: int
    position: Vec3
    yaw: float
    pitch: float
    relative_position: tuple[bool, bool, bool] = (False, False, False)
    relative_yaw: bool = False
    relative_pitch: bool = False


class EntityVelocity(Event):
    entity_id: int
    velocity: Vec3


class EntityMetadata(Event):
    """Values by index, which `EntityType.metadata_keys` names. Items are `ItemStack`s."""

    entity_id: int
    values: Mapping[int, Any]


class EntityAttributes(Event):
    entity_id: int
    attributes: tuple[Attribute, ...]


class EntityEquipped(Event):
    """The slots that changed: main_hand, off_hand, feet, legs, chest, head, body or saddle."""

    entity_id: int
    equipment: Mapping[str, ItemStack | None]


EntityChange: TypeAlias = (
    EntityMoved | EntityPlaced | EntityVelocity | EntityMetadata | EntityAttributes | EntityEquipped
)


class EntityHurt(Event):
    entity_id: int
    cause: str  # the damage type: "fall", "mob_attack"
    attacker_id: int | None


class EntityStatus(Event):
    """A passing event by the game's number: 3 is death, 9 a finished meal, 47 a broken tool."""

    entity_id: int
    status: int


class ItemPickedUp(Event):
    """Also sent for experience orbs and arrows. What is left of the stack stays on the ground."""

    entity_id: int
    collector_id: int
    count: int


class EntitiesRemoved(Event):
    entity_ids: list[int]


class EffectAdded(Event):
    entity_id: int
    effect: str  # "speed", "jump_boost"
    amplifier: int
    ticks: int  # -1 is endless


class EffectRemoved(Event):
    entity_id: int
    effect: str
