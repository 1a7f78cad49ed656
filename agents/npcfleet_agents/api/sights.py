"""What the dashboard asks of the bodies in order to draw the world. See docs/dashboard.md."""

from collections.abc import Sequence
from typing import Literal, Protocol

from msgspec import Struct

Point = tuple[float, float, float]


class Figure(Struct, frozen=True, gc=False, array_like=True):
    id: str
    kind: Literal["npc", "dead", "player", "hostile", "animal", "item"]
    name: str
    x: float
    y: float
    z: float
    yaw: int


class MapFocus(Struct, frozen=True):
    """Where an NPC is, and which way it looks."""

    dimension: str
    position: Point
    yaw: float
    pitch: float
    roofed: bool


class MarkerInfo(Struct, frozen=True):
    name: str
    x: float
    y: float
    z: float
    items: dict[str, int]


class MapScene(Struct, frozen=True):
    dimension: str | None  # None while no NPC is in the world
    dimensions: dict[str, int]  # with the number of NPCs in each
    revision: int = 0
    whole: bool = True  # whether `chunks` has them all, or only those changed since a revision
    chunks: Sequence[tuple[int, int, int]] = ()  # x, z, and a version that is 0 once out of sight
    figures: Sequence[Figure] = ()
    paths: dict[str, list[Point]] = {}
    time_of_day: int = 0
    focus: MapFocus | None = None
    sandbox: bool = False  # whether there can be a marker
    marker: MarkerInfo | None = None


class MapTile(Struct, frozen=True):
    x: int
    z: int
    version: int
    cells: bytes


class MapSpot(Struct, frozen=True):
    x: int
    y: int
    z: int
    block: str


class Sights(Protocol):
    """A `dimension` of None, or one with no NPC in it, means that of most NPCs."""

    async def scene(self, dimension: str | None, since: int, npc: str | None) -> MapScene:
        """The `focus` is on `npc`. There is none if no NPC of that exact name is in the world."""

    async def pose(self, npc: str) -> MapFocus | None:
        """None for an NPC that is not in the world."""

    async def tiles(
        self, dimension: str | None, chunks: Sequence[tuple[int, int]], cut: int | None
    ) -> list[MapTile]:
        """Leaves out the chunks that no NPC sees."""

    async def spot(self, dimension: str | None, x: int, z: int, cut: int | None) -> MapSpot:
        """Raises `NotFound` where no NPC sees any ground."""

    async def picture(self, npc: str, width: int) -> bytes:
        """A PNG file. Raises `Unavailable` for an NPC that is not in the world."""


class Marker(Protocol):
    """The user's own player in the sandbox."""

    async def info(self) -> MarkerInfo | None:
        """None until it has been placed."""

    async def place(self, x: float | None, y: float | None, z: float | None) -> MarkerInfo:
        """With no x and z, it only appears."""
