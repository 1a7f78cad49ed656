"""A path while it is walked: straightened where the ground allows, and checked as blocks change."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import product
from math import dist, floor, hypot

from npcfleet_protocol.values import BlockPos, Vec3
from npcfleet_worldmodel.paths.corners import Corner
from npcfleet_worldmodel.paths.ground import HEIGHT, Ground, Z
from npcfleet_worldmodel.paths.kinds import ALL_SIDES
from npcfleet_worldmodel.paths.moves import SWIM, WALK
from npcfleet_worldmodel.paths.neighbours import SIDES
from npcfleet_worldmodel.paths.path import Path, aim_at, edge_between, sideways, step_onto
from npcfleet_worldmodel.paths.spots import BODY, DANGERS, doors_across
from npcfleet_worldmodel.physics.player import HALF_WIDTH, STEP_HEIGHT
from npcfleet_worldmodel.scans import block_containing
from npcfleet_worldmodel.terrain import Terrain

_STEPS_CHECKED = 16
_STRIDES = (40, 20, 10, 5, 2, 1)  # how many steps to try to take in one straight line
_DEARER = 35  # ticks by which a step may grow; a shut door stays under this, a cobweb does not
# From a line to the middle of a cell: half a block and a body's half width, with some to spare.
_TOUCHES = 0.9
_TOO_CLOSE = 1.4


class Route:
    """`step` is being taken. It stands for the first few of `steps`, or for none at the start."""

    def __init__(
        self,
        terrain: Terrain,
        position: Vec3,
        path: Path,
        avoid: Mapping[Vec3, float],
        *,
        is_fresh: bool = False,
    ) -> None:
        """A path `is_fresh` if it was found on these very blocks, and so needs no checking."""
        self.path = path
        self.steps = list(path.steps)
        self._terrain, self._avoid = terrain, avoid
        self._survey(position)
        self._covered, self._checked = 0, len(self.steps) * is_fresh
        self.step = step_onto(self._ground, position, path.start)
        self._straighten(position)

    def advance(self, position: Vec3) -> bool:
        """Go on to the next step. False at the end, where `step` stays the last."""
        del self.steps[: self._covered]
        self._checked = max(0, self._checked - self._covered)
        self._covered = min(1, len(self.steps))
        if self.steps:
            self.step = self.steps[0]
            self._straighten(position)
            self._keep_off_panels()
        return bool(self.steps)

    def blocks_left(self, position: Vec3) -> float:
        """Roughly."""
        return dist(position, self.step.end) + len(self.steps) - self._covered

    def cut(self, keep: int) -> Vec3:
        """Drop all but the next steps, and return where they end."""
        del self.steps[max(keep, self._covered) :]
        return self.steps[-1].end if self.steps else self.step.end

    def extend(self, path: Path) -> None:
        """Carry on with a path that starts where this one ends."""
        self.path = path
        self.steps += path.steps
        self._survey(self.step.start)

    def is_open(self) -> bool:
        """Whether the next steps can still be taken, at about their cost."""
        if self._revision != self._terrain.revision:
            self._survey(self.step.start)
            self._keep_off_panels()
            if self._covered > 1 and not self._is_clear(self.step.start, self.step.end):
                return False
        ground, unchecked = self._ground, self.steps[self._checked : _STEPS_CHECKED]
        for step in unchecked:
            edge = edge_between(ground, ground.key(step.start), ground.key(step.end))
            if edge is None or edge[0] > step.ticks + _DEARER:
                return False
            if isinstance(edge[1], Corner) and edge[1] is not step.move:
                return False  # the way round has changed sides, or lost its floor
        self._checked += len(unchecked)
        return True

    def door_in_way(self) -> BlockPos | None:
        """A door, gate or trapdoor that must be clicked before the present step can be taken."""
        ground = self._ground
        start, end = ground.key(self.step.start), ground.key(self.step.end)
        # A shut trapdoor or gate fills its cell, whichever way that is entered.
        fillers = [base for base, kind in ground[end].panels if kind.lid or kind.sides == ALL_SIDES]
        doors = [(end, base) for base in fillers if base < BODY]
        if (side := sideways(end - start)) in SIDES:
            level = max(0, (end >> 20) - (start >> 20))
            for key, crossed in zip((start, start + side), SIDES[side], strict=True):
                doors += [(key, base) for base in doors_across(ground[key], crossed, level) or ()]
        if not doors:
            return None
        key, base = doors[0]
        return block_containing(ground.position(key + base * HEIGHT))

    def spot_ahead(self, position: Vec3) -> Vec3:
        """The spot that a player who has come this far would enter next."""
        end = self.step.end
        dx, dz = end[0] - position[0], end[2] - position[2]
        left = hypot(dx, dz)
        if self._covered <= 1 or left < 1:
            return end
        x, z = position[0] + dx / left * _TOUCHES, position[2] + dz / left * _TOUCHES
        return floor(x) + 0.5, end[1], floor(z) + 0.5

    def _survey(self, around: Vec3) -> None:
        self._ground = Ground(self._terrain, around, self._avoid)
        self._revision = self._terrain.revision
        self._checked = 0

    def _keep_off_panels(self) -> None:
        # A door that has swung since the search stands at another side of its cell.
        end = self._ground.key(self.step.end)
        if self._ground[end].panels:
            self.step = replace(self.step, aim=aim_at(self._ground, end), careful=True)

    def _straighten(self, position: Vec3) -> None:
        if not self.steps or self.steps[0].move not in (WALK, SWIM):
            return
        move, y = self.steps[0].move, self.steps[0].start[1]
        level = 0
        for step in self.steps[: _STRIDES[0]]:
            if step.move is not move or step.careful or step.end[1] != y:
                break
            level += 1
        start = position[0], y, position[2]
        for count in sorted({min(level, most) for most in _STRIDES} - {0}, reverse=True):
            last = self.steps[count - 1]
            if abs(position[1] - y) < STEP_HEIGHT and self._is_clear(start, last.end):
                ticks = sum(step.ticks for step in self.steps[:count])
                self.step, self._covered = replace(last, start=start, ticks=ticks), count
                return

    def _is_clear(self, start: Vec3, end: Vec3) -> bool:
        """Whether a straight line keeps to one level and one element, well away from danger."""
        ground = self._ground
        (x0, y, z0), (x1, _, z1) = start, end
        dx, dz = x1 - x0, z1 - z0
        breadth = abs(dx) + abs(dz)
        wet, origin = ground[ground.key(end)].wet, ground.key((0, y, 0))
        for x, z in product(_cells_between(x0, x1), _cells_between(z0, z1)):
            aside = abs((x + 0.5 - x0) * dz - (z + 0.5 - z0) * dx)
            if aside < _TOO_CLOSE * breadth:
                spot = ground[origin + z * Z + x]
                if spot in DANGERS:
                    return False
                if aside < _TOUCHES * breadth and (spot.rise or not spot.simple or spot.wet != wet):
                    return False
        return True


def _cells_between(a: float, b: float) -> range:
    """Along one axis, the cells that a body overlaps in going from one place to another."""
    half_width = HALF_WIDTH - 0.01
    return range(floor(min(a, b) - half_width), floor(max(a, b) + half_width) + 1)
