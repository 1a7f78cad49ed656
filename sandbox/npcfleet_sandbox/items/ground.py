"""An item that lies, falls or floats in the world."""

from dataclasses import dataclass
from math import dist, floor

from npcfleet_protocol.gamedata import Box
from npcfleet_protocol.values import ItemStack
from npcfleet_sandbox.entities import motion, rays, roster
from npcfleet_sandbox.entities.entity import STILL, Entity
from npcfleet_sandbox.game import Game
from npcfleet_sandbox.items.stacking import alike, limit, resized
from npcfleet_sandbox.rules.chunk_feed import view_distance
from npcfleet_sandbox.traits import CACTUS, FIRE, LAVA, OPAQUE, WATER

LIFE_TICKS = 6000
_NAP_TICKS = 100
_MERGE_TICKS = 4
_BUOYANCY, _WATER_DRAG, _RISING_DRAG = 5e-4, 0.97, 0.98
_LEAP = 0.06  # an item that rises faster than this leaves the water
_WATERLINE = 0.78  # above the foot of the top block of water
_WAYS_OUT = ((0, 1, 0), (0, 0, -1), (0, 0, 1), (-1, 0, 0), (1, 0, 0))


@dataclass(slots=True, eq=False, kw_only=True)
class ItemEntity(Entity):
    type: str = "item"
    free_at: int  # the tick from which it may be picked up
    ticked_at: int
    age: int = 0

    @property
    def stack(self) -> ItemStack:
        stack: ItemStack = self.metadata["item"]
        return stack

    def become(self, game: Game, stack: ItemStack | None) -> None:
        if stack:
            self.metadata["item"] = stack
            roster.wake(game, self)
        else:
            roster.remove(game, self)

    def destroy(self, game: Game) -> None:
        if self.present:
            game.items.used[self.stack.name] += self.stack.count
            roster.remove(game, self)

    def touches(self, box: Box, sideways: float, upright: float) -> bool:
        """Whether it is in a box that is grown by these margins."""
        return rays.overlap(self.box, rays.widened(box, sideways, upright))

    def tick(self, game: Game) -> None:
        elapsed, self.ticked_at = game.ticks - self.ticked_at, game.ticks
        if not self._is_loaded(game):
            roster.sleep(game, self, _NAP_TICKS)
            return
        self.age += elapsed
        traits = motion.traits_at(game.world, self, 0.01)
        resting = self._move(game, traits)
        if self.age >= LIFE_TICKS or self.position[1] < roster.VOID_Y or self._perishes(traits):
            self.destroy(game)
            return
        if resting:
            roster.sleep(game, self, min(_NAP_TICKS, LIFE_TICKS - self.age))
        if resting or self.age % _MERGE_TICKS == 0:
            self._merge(game)

    def _is_loaded(self, game: Game) -> bool:
        """Time stands still in a chunk that no player is near."""
        x, z = self.chunk
        return bool(self.told.viewers) or any(
            max(abs(x - player.chunk[0]), abs(z - player.chunk[1])) <= view_distance(game, player)
            for player in game.players.values()
        )

    def _perishes(self, traits: int) -> bool:
        name = self.stack.name
        fireproof = "netherite" in name or name == "ancient_debris"
        return bool(traits & (CACTUS if fireproof else CACTUS | FIRE | LAVA))

    def _move(self, game: Game, traits: int) -> bool:
        """Return whether it has come to rest."""
        if traits & OPAQUE:
            self._squeeze_out(game)
            return False
        return self._float(game) if traits & WATER else motion.fall(game.world, self)

    def _float(self, game: Game) -> bool:
        vx, vy, vz = self.velocity
        vx, vy, vz = vx * _WATER_DRAG, vy * _RISING_DRAG, vz * _WATER_DRAG
        high = self.position[1] % 1 > _WATERLINE and 0 <= vy < _LEAP
        surfaced = high and not motion.traits_at(game.world, self, 1) & WATER
        self.velocity = vx, 0.0 if surfaced else vy + _BUOYANCY, vz
        before = self.position
        motion.move(game.world, self)
        if resting := dist(before, self.position) < 1e-3 and not self.velocity[1] and vy >= 0:
            self.velocity = STILL
        return resting and not self.on_ground

    def _squeeze_out(self, game: Game) -> None:
        """Leave a solid block by its nearest open side, or else upwards."""
        world, (x, y, z) = game.world, map(floor, self.position)
        cells = [(x + dx, y + dy, z + dz) for dx, dy, dz in _WAYS_OUT]
        free = [cell for cell in cells if not world.traits[world.state_at(*cell)] & OPAQUE]
        places = [(x + 0.5, float(y), z + 0.5) for x, y, z in free or cells[:1]]
        self.position, self.velocity = min(places, key=lambda at: dist(at, self.position)), STILL

    def _merge(self, game: Game) -> None:
        for other in roster.near(game, self.position, 1.1):
            if other is self or not isinstance(other, ItemEntity):
                continue
            total = self.stack.count + other.stack.count
            fits = total <= limit(game, self.stack) and alike(self.stack, other.stack)
            if fits and other.touches(self.box, 0.5, 0):
                big, small = (
                    (self, other) if self.stack.count > other.stack.count else (other, self)
                )
                big.free_at, big.age = max(big.free_at, small.free_at), min(big.age, small.age)
                big.become(game, resized(big.stack, total))
                small.become(game, None)
                return
