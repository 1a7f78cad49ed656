"""What changes about an entity, as values that the fleet shares.

All who see an entity are given the same events. The first works out the state that follows, and
the others look it up, so in a crowd an NPC holds one reference for each entity and no numbers.
"""

import math
from collections import deque
from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import astuple, replace

from npcfleet_protocol.events import (
    EntityAttributes,
    EntityChange,
    EntityEquipped,
    EntityMetadata,
    EntityMoved,
    EntityPlaced,
    EntityVelocity,
    Event,
)
from npcfleet_protocol.gamedata import EntityType
from npcfleet_protocol.values import ItemStack, Vec3
from npcfleet_worldmodel.bounds import in_world
from npcfleet_worldmodel.vitals import max_health_of

MOST_OUTCOMES = 16384  # a change is of use until the last NPC has read it
_NOTHING: Mapping[str, ItemStack] = MappingProxyType({})


class EntityState(Struct, eq=False, gc=False):
    """Its facts never change. It remembers the last change that it met, and what followed."""

    kind: EntityType
    x: float
    y: float
    z: float
    yaw: float
    pitch: float
    velocity: Vec3
    metadata: Mapping[str, Any] | None = None
    equipment: Mapping[str, ItemStack] = _NOTHING
    max_health: float | None = None
    change: Event | None = None
    after: Any = None

    @property
    def facts(self) -> tuple[object, ...]:
        return astuple(self)[:-2]


States: TypeAlias = dict[int, EntityState]  # one NPC's, by the entity's id


_remembering: deque[EntityState] = deque()  # oldest first
_newest: dict[int, EntityState] = {}  # what a change, by `id()`, last led to


def work_out_alone(state: EntityState, change: EntityChange) -> EntityState:
    """For an NPC with nobody near to share the outcome."""
    after = CHANGES[type(change)](state, change)
    if after is not state:
        after.change = after.after = None
    return after


def work_out(state: EntityState, change: EntityChange) -> EntityState:
    after = work_out_alone(state, change)
    # Those who come to the same state by different ways go on together.
    newest = _newest.get(id(change), state)
    if newest is not state and newest.x == after.x and newest.facts == after.facts:
        after = newest
    if state.change is None:
        _remembering.append(state)
    else:
        _newest.pop(id(state.change), None)
    state.change, state.after = change, after
    _newest[id(change)] = after
    if len(_remembering) > MOST_OUTCOMES:
        _forget(_remembering.popleft())
    return after


def _forget(state: EntityState) -> None:
    """Or whoever held an old state would keep all that followed it."""
    if _newest.get(id(state.change)) is state.after:
        del _newest[id(state.change)]
    state.change = state.after = None


def named_metadata(kind: EntityType, event: EntityMetadata) -> dict[str, Any]:
    keys = kind.metadata_keys
    return {keys[index]: value for index, value in event.values.items() if 0 <= index < len(keys)}


def _move(state: EntityState, event: EntityMoved) -> EntityState:
    return EntityState(
        state.kind,
        state.x + event.dx,
        state.y + event.dy,
        state.z + event.dz,
        state.yaw if event.yaw is None else event.yaw,
        state.pitch if event.pitch is None else event.pitch,
        state.velocity,
        state.metadata,
        state.equipment,
        state.max_health,
    )


def _place(state: EntityState, event: EntityPlaced) -> EntityState:
    (x, y, z), (add_x, add_y, add_z) = event.position, event.relative_position
    x, y, z = x + state.x * add_x, y + state.y * add_y, z + state.z * add_z
    if in_world((x, y, z)):
        state = replace(state, x=x, y=y, z=z)
    if not math.isfinite(event.yaw + event.pitch):
        return state
    yaw = event.yaw + state.yaw * event.relative_yaw
    return replace(state, yaw=yaw, pitch=event.pitch + state.pitch * event.relative_pitch)


def _describe(state: EntityState, event: EntityMetadata) -> EntityState:
    return replace(state, metadata={**(state.metadata or {}), **named_metadata(state.kind, event)})


def _set_attributes(state: EntityState, event: EntityAttributes) -> EntityState:
    max_health = state.max_health
    for attribute in event.attributes:
        if attribute.name == "max_health":
            max_health = max_health_of(attribute)
    return replace(state, max_health=max_health)


def _equip(state: EntityState, event: EntityEquipped) -> EntityState:
    slots = {**state.equipment, **event.equipment}
    return replace(state, equipment={slot: stack for slot, stack in slots.items() if stack})


# They make a new state even if nothing differs, as a state remembers one change only.
CHANGES: dict[type[Event], Callable[[EntityState, Any], EntityState]] = {
    EntityMoved: _move,
    EntityPlaced: _place,
    EntityVelocity: lambda state, event: replace(state, velocity=event.velocity),
    EntityMetadata: _describe,
    EntityAttributes: _set_attributes,
    EntityEquipped: _equip,
}
