"""Another entity, as one NPC knows it."""

import math
from collections.abc import Mapping
from typing import Any
from uuid import UUID

from msgspec import Struct

from npcfleet_protocol.gamedata import Box, EntityType
from npcfleet_protocol.values import ItemStack, Vec3
from npcfleet_worldmodel.entity_states import States

# A player's height by pose: gliding, sleeping, swimming, spinning, crouching.
_POSE_HEIGHTS = {1: 0.6, 2: 0.2, 3: 0.6, 4: 0.6, 5: 1.5}
_EYE_LEVEL = 0.85  # of the height, the game's default
_PLAYER_EYE_LEVEL = 0.9


class Entity(Struct, gc=False):
    """An entity's position is the middle of its feet."""

    id: int
    uuid: UUID
    kind: EntityType
    states: States  # where its own is kept up
    player_name: str | None = None  # kept even if the player leaves the list
    data: int = 0  # as in `EntitySpawned`

    @property
    def x(self) -> float:
        return self.states[self.id].x

    @property
    def y(self) -> float:
        return self.states[self.id].y

    @property
    def z(self) -> float:
        return self.states[self.id].z

    @property
    def yaw(self) -> float:
        return self.states[self.id].yaw

    @property
    def pitch(self) -> float:
        return self.states[self.id].pitch

    @property
    def velocity(self) -> Vec3:
        """The last that the server sent."""
        return self.states[self.id].velocity

    @property
    def metadata(self) -> Mapping[str, Any] | None:
        """Only what the server sent; read it with `get`."""
        return self.states[self.id].metadata

    @property
    def equipment(self) -> Mapping[str, ItemStack]:
        """By the slots of `EntityEquipped`."""
        return self.states[self.id].equipment

    @property
    def max_health(self) -> float | None:
        """If the server sent it; read it with `full_health`."""
        return self.states[self.id].max_health

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Entity) and self.id == other.id and self._facts == other._facts

    @property
    def _facts(self) -> tuple[object, ...]:
        return self.uuid, self.player_name, self.data, *self.states[self.id].facts

    def __repr__(self) -> str:
        return f"Entity({self.id}, {self.name!r}, {self.position})"

    def get(self, key: str, default: Any = None) -> Any:
        """Read metadata by its name in `EntityType.metadata_keys`."""
        metadata = self.states[self.id].metadata
        return default if metadata is None else metadata.get(key, default)

    @property
    def type(self) -> str:
        return self.kind.name

    @property
    def is_player(self) -> bool:
        return self.kind.name == "player"

    @property
    def custom_name(self) -> str | None:
        name = self.get("custom_name")
        return name if isinstance(name, str) and name else None

    @property
    def name(self) -> str:
        """The player's name, else the name tag's, else the type."""
        return self.player_name or self.custom_name or self.kind.name

    @property
    def item(self) -> ItemStack | None:
        """The stack, if this is a dropped one."""
        stack = self.get("item") if self.kind.name == "item" else None
        return stack if isinstance(stack, ItemStack) else None

    @property
    def position(self) -> Vec3:
        state = self.states[self.id]
        return state.x, state.y, state.z

    @property
    def size(self) -> tuple[float, float]:
        """Width and height."""
        width, height = self.kind.width, self.kind.height
        if self.get("baby") is True:
            return width / 2, height / 2
        pose = self.get("pose")
        if self.is_player and isinstance(pose, int):
            return width, _POSE_HEIGHTS.get(pose, height)
        return width, height

    @property
    def box(self) -> Box:
        width, height = self.size
        half = width / 2
        x, y, z = self.position
        return x - half, y, z - half, x + half, y + height, z + half

    @property
    def eyes(self) -> Vec3:
        level = _PLAYER_EYE_LEVEL if self.is_player else _EYE_LEVEL
        return self.x, self.y + self.size[1] * level, self.z

    def distance_to(self, point: Vec3) -> float:
        return math.dist(self.position, point)
