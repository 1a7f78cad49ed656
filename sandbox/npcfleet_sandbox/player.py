"""All that the server holds true of one player. The modules in `rules` change it."""

from dataclasses import dataclass, field
from math import floor
from typing import TYPE_CHECKING
from uuid import UUID

from npcfleet_protocol.values import BlockPos, GameMode, ItemStack, Vec3
from npcfleet_sandbox.blocks.state import Digging
from npcfleet_sandbox.client import Client
from npcfleet_sandbox.mobs.state import Fighting
from npcfleet_sandbox.terrain.column import ChunkPos
from npcfleet_sandbox.wire.entities import Looks, Placement, Pose
from npcfleet_sandbox.wire.requests import ChatSession, Settings

if TYPE_CHECKING:
    from npcfleet_sandbox.items.window import Window

MAX_HEALTH = 20.0
MAX_AIR = 300
HOTBAR = range(36, 45)
OFF_HAND = 45
WINDOW = 20  # signed lines that a client gives account of


@dataclass(slots=True)
class Motion:
    """What the movement checks remember."""

    teleport_id: int = 0
    confirmed_id: int = 0
    teleported_at: int | None = None  # the tick, until the client confirms
    tick_start: Vec3 = (0.0, 0.0, 0.0)
    moves_this_tick: int = 0
    placed: bool = False  # a position has come since the client's last tick end
    pushed_speed: float = 0.0
    floating: bool = False
    floating_ticks: int = 0
    loading_ticks: int = 0  # how much longer to wait for `player_loaded`


@dataclass(slots=True)
class Body:
    """What starts afresh with each life."""

    pose: Pose = "standing"
    sprinting: bool = False
    swimming: bool = False
    fall_distance: float = 0.0
    air: int = MAX_AIR
    fire_ticks: int = 0
    shielded_ticks: int = 0  # after a hit, only a harder one counts
    last_hit: float = 0.0
    dead_ticks: int = 0
    level: int = 0  # of experience
    points: int = 0  # towards the next level
    total_points: int = 0
    # Traits of the blocks at the body and at the eyes, and the facts that they were read from.
    touching: int = 0
    at_eyes: int = 0
    sensed: object = None


@dataclass(slots=True)
class ChunkFeed:
    view: tuple[ChunkPos, int] | None = None  # the centre and the distance
    sent: set[ChunkPos] = field(default_factory=set)
    wanted: list[ChunkPos] = field(default_factory=list)  # the nearest last
    rate: float = 9.0
    quota: float = 0.0
    unanswered: int = 0
    max_unanswered: int = 1


@dataclass(slots=True)
class Appearance:
    """What others have been told. `viewers` is by entity id, for a repeatable order."""

    viewers: dict[int, "Player"] = field(default_factory=dict)
    placement: Placement | None = None
    looks: Looks | None = None
    shown_in: ChunkPos | None = None
    sight_changed: bool = True


@dataclass(slots=True)
class Tracked:
    signature: bytes
    marked: bool = False


@dataclass(slots=True)
class Speech:
    spam: int = 0
    command_spam: int = 0
    last_timestamp: int = 0
    lines_heard: int = 0
    session: ChatSession | None = None
    index: int | None = 0  # of its next signed line; None once the chain is broken
    # The window, then the signed lines that it has yet to acknowledge.
    tracked: list[Tracked | None] = field(default_factory=lambda: [None] * WINDOW)
    last_tracked: bytes | None = None


@dataclass(slots=True)
class Pace:
    idle_ticks: int = 0
    uses: int = 0
    uses_since: int = 0
    drops: int = 0
    dropped_at: int = 0


@dataclass(slots=True, frozen=True)
class Whereabouts:
    """How a player left the game, and so comes back."""

    position: Vec3 | None  # None for the dead, who start afresh
    health: float
    food: int
    saturation: float
    respawn_point: BlockPos | None


@dataclass(slots=True, eq=False)
class Player:
    name: str
    uuid: UUID
    entity_id: int
    client: Client = field(repr=False)
    position: Vec3 = (0.0, 0.0, 0.0)
    yaw: float = 0.0
    pitch: float = 0.0
    on_ground: bool = False
    sneaking: bool = False
    health: float = MAX_HEALTH
    game_mode: GameMode = "survival"
    respawn_point: BlockPos | None = None  # a bed
    set_backs: int = 0
    last_set_back: str | None = None  # the rule that it broke, and where
    deaths: int = 0
    damage_taken: float = 0.0
    slots: list[ItemStack | None] = field(default_factory=lambda: [None] * 46, repr=False)
    held_slot: int = HOTBAR[0]
    own_window: "Window" = field(init=False, repr=False)  # made at each spawn
    window: "Window" = field(init=False, repr=False)  # the one that is open, or else its own
    last_window_id: int = 0
    unacknowledged: int | None = None  # the highest block sequence number of this tick
    motion: Motion = field(default_factory=Motion, repr=False)
    body: Body = field(default_factory=Body, repr=False)
    feed: ChunkFeed = field(default_factory=ChunkFeed, repr=False)
    appearance: Appearance = field(default_factory=Appearance, repr=False)
    speech: Speech = field(default_factory=Speech, repr=False)
    digging: Digging = field(default_factory=Digging, repr=False)
    fighting: Fighting = field(default_factory=Fighting, repr=False)
    pace: Pace = field(default_factory=Pace, repr=False)

    @property
    def settings(self) -> Settings:
        return self.client.settings

    @property
    def alive(self) -> bool:
        return self.health > 0

    @property
    def active(self) -> bool:
        """Whether the player can act and be harmed."""
        return self.health > 0 and not self.motion.loading_ticks

    @property
    def chunk(self) -> ChunkPos:
        return floor(self.position[0]) >> 4, floor(self.position[2]) >> 4

    def close_windows(self) -> None:
        if self.window is not self.own_window:
            self.window.shut()
        self.own_window.close()

    def whereabouts(self) -> Whereabouts:
        fed = self.fighting.food, self.fighting.saturation
        position = self.position if self.alive else None
        return Whereabouts(position, self.health, *fed, self.respawn_point)

    def send(self, *frames: bytes) -> None:
        self.client.link.send(*frames)

    def show(self, *frames: bytes) -> None:
        """Send to those who see this player."""
        for viewer in self.appearance.viewers.values():
            viewer.send(*frames)

    def send_and_show(self, frame: bytes) -> None:
        self.send(frame)
        self.show(frame)
