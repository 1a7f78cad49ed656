"""The other entities that the server has shown one NPC."""

import sys
from collections.abc import Iterable, Iterator
from math import dist
from typing import Any
from uuid import UUID

from npcfleet_protocol.events import (
    EntitiesRemoved,
    EntityChange,
    EntitySpawned,
    Event,
)
from npcfleet_protocol.gamedata import EntityType, GameData
from npcfleet_protocol.values import Vec3
from npcfleet_worldmodel.bounds import in_world
from npcfleet_worldmodel.entity import Entity
from npcfleet_worldmodel.entity_states import (
    CHANGES,
    EntityState,
    States,
    work_out,
    work_out_alone,
)
from npcfleet_worldmodel.players import Player

__all__ = ["Entities", "Entity", "is_monster"]

_NOT_MOBS = ("player", "other", "projectile")
_OTHER_MONSTERS = frozenset(
    ("slime", "magma_cube", "phantom", "ghast", "shulker", "hoglin", "ender_dragon")
)
_PLAYER_REACH = 8  # from the feet, with room for lag


class Entities:
    """Entities by id. News of an unknown id or type, or of a place beyond the world, is dropped."""

    __slots__ = ("_data", "_named", "_states", "_unnamed", "by_id", "mobs", "monsters")

    def __init__(self, data: GameData) -> None:
        self._data = data
        self._states: States = {}
        self._named: dict[str, tuple[Entity, ...]] = {}  # the players, in lower case
        self.by_id: dict[int, Entity] = {}
        self.mobs: dict[int, Entity] = {}  # the creatures among them, without players
        self.monsters: dict[int, Entity] = {}  # among the mobs
        self._unnamed: dict[UUID, Entity] = {}  # players who appeared before their list row

    def __iter__(self) -> Iterator[Entity]:
        return iter(self.by_id.values())

    def __len__(self) -> int:
        return len(self.by_id)

    def get(self, entity_id: int) -> Entity | None:
        return self.by_id.get(entity_id)

    def player(self, name: str) -> Entity | None:
        """Find a player in range by name, in any case; the exact spelling comes first."""
        matches = self._named.get(name.lower(), ())
        return min(matches, key=lambda entity: entity.player_name != name, default=None)

    def near(self, point: Vec3, radius: float) -> list[Entity]:
        """Return those within the radius, nearest first."""
        found = [(dist((at.x, at.y, at.z), point), id_) for id_, at in self._states.items()]
        return [self.by_id[id_] for _, id_ in sorted(row for row in found if row[0] <= radius)]

    def is_in_players_reach(self, block: Vec3) -> bool:
        return any(each.is_player and each.distance_to(block) <= _PLAYER_REACH for each in self)

    def spawn(self, event: EntitySpawned, player: Player | None) -> None:
        self._forget(event.entity_id)
        kind = self._data.entities.get(event.type)
        if kind is None or not in_world(event.position):
            return
        state = EntityState(kind, *event.position, event.yaw, event.pitch, event.velocity)
        self._states[event.entity_id] = state
        entity = Entity(event.entity_id, event.uuid, kind, self._states, data=event.data)
        self.by_id[entity.id] = entity
        if kind.category not in _NOT_MOBS:
            self.mobs[entity.id] = entity
            if is_monster(kind):
                self.monsters[entity.id] = entity
        if entity.is_player:
            if player is None:
                self._unnamed[entity.uuid] = entity
            else:
                entity.uuid = player.uuid
                self._name(entity, player.name)

    def name_player(self, player: Player) -> None:
        entity = self._unnamed.pop(player.uuid, None)
        if entity is not None:
            self._name(entity, player.name)

    def change(self, change: EntityChange) -> None:
        if (state := self._states.get(change.entity_id)) is not None:
            after = state.after if state.change is change else work_out(state, change)
            self._states[change.entity_id] = after

    def follow(self, batches: Iterable[Iterable[Any]]) -> Iterator[Event]:
        """Applies the changes to its entities, which are most of all traffic. Yields the rest."""
        states, apply = self._states, work_out if self._named else work_out_alone
        for batch in batches:
            for event in batch:
                try:  # quicker than to ask each its type
                    entity_id = event.entity_id
                    state = states[entity_id]
                    if state.change is event:
                        states[entity_id] = state.after
                        continue
                except (AttributeError, KeyError):
                    pass
                else:
                    if type(event) in CHANGES:
                        states[entity_id] = apply(state, event)
                        continue
                yield event

    def remove(self, event: EntitiesRemoved) -> None:
        for entity_id in event.entity_ids:
            self._forget(entity_id)

    def clear(self) -> None:
        for entity_id in list(self.by_id):
            self._forget(entity_id)
        self._unnamed.clear()

    def _name(self, entity: Entity, name: str) -> None:
        entity.player_name, key = name, sys.intern(name.lower())
        self._named[key] = (*self._named.get(key, ()), entity)

    def _forget(self, entity_id: int) -> None:
        if (entity := self.by_id.pop(entity_id, None)) is None:
            return
        entity.states = {entity_id: self._states.pop(entity_id)}  # for those who still hold it
        if entity.player_name is not None:
            key = entity.player_name.lower()
            if namesakes := tuple(each for each in self._named.pop(key) if each is not entity):
                self._named[key] = namesakes
        self.mobs.pop(entity_id, None)
        self.monsters.pop(entity_id, None)
        if self._unnamed:
            self._unnamed.pop(entity.uuid, None)


def is_monster(kind: EntityType) -> bool:
    return kind.category == "hostile" or kind.name in _OTHER_MONSTERS
