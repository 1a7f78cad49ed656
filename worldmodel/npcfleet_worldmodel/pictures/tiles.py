"""A column seen from above: one tile of the map. The viewer adds the light and shade."""

from collections.abc import Mapping
from math import floor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from npcfleet_protocol.gamedata import GameData
from npcfleet_protocol.values import Vec3
from npcfleet_worldmodel.chunks import ChunkKey, Column
from npcfleet_worldmodel.packing import value_at
from npcfleet_worldmodel.pictures.colours import climate_tint
from npcfleet_worldmodel.pictures.paints import Matter, Paints, paints_of
from npcfleet_worldmodel.terrain import Terrain

# A tile is 256 of these, row by row from the north-west.
CELL = np.dtype(
    [
        ("colour", np.uint8, 3),
        ("kind", np.uint8),
        ("height", "<i2"),  # the y of the block that is shown
        ("depth", np.uint8),  # of the water over it
        ("dot", np.uint8, 3),  # the colour of a trifle on it, or black
    ]
)
VOID, GROUND, LEAVES, GLOWING, ROCK, ORE = range(6)  # kinds; the last two are cut through

_CUT_DEPTH = 5  # a cut-away shows hollows that begin this far under the head
_CELLS = np.arange(256)


class Land(NamedTuple):
    """What it takes to read a dimension's columns."""

    data: GameData
    min_y: int
    biomes: tuple[str, ...]


class Spot(NamedTuple):
    y: int  # of the feet of someone who stands there
    block: str  # the one that the map shows


class _Sounding(NamedTuple):
    """The top of a column, downwards, and what a look from above meets in each of its cells."""

    states: NDArray[np.uint16]  # [level, cell]
    top_y: int  # of level 0
    level: NDArray[np.intp]
    is_void: NDArray[np.bool_]
    is_rock: NDArray[np.bool_]


def land_of(terrain: Terrain) -> Land:
    return Land(terrain.data, terrain.min_section * 16, terrain.biomes)


def tile(land: Land, column: Column, cut: int | None = None) -> bytes:
    """With `cut`, whatever is above the head of someone whose feet are at that y is left out."""
    paints = paints_of(land.data)
    states, top_y, level, is_void, is_rock = _sound(land, column, cut)
    shown, above = states[level, _CELLS], states[np.maximum(level - 1, 0), _CELLS]
    cells = np.zeros(256, CELL)
    cells["height"] = top_y - level
    tint = _tints(land, column, top_y - level)
    cells["colour"] = _coloured(paints, shown, tint)
    dotted = (paints.matter[above] == Matter.TRIFLE) & ~is_rock
    cells["dot"] = _coloured(paints, above, tint) * dotted[:, None]
    # The water that counts is the unbroken stretch that lies on the shown block.
    levels = np.arange(len(states))[:, None]
    last_dry = np.where(~paints.is_wet[states] & (levels < level), levels, -1).max(0)
    cells["depth"] = np.clip(level - last_dry - 1, 0, 255) * ~is_rock
    cells["kind"] = np.select(
        [
            is_void,
            is_rock & paints.is_ore[shown],
            is_rock,
            paints.glows[shown],
            paints.matter[shown] == Matter.LEAVES,
        ],
        [VOID, ORE, ROCK, GLOWING, LEAVES],
        GROUND,
    )
    return cells.tobytes()


def spot(land: Land, column: Column, x: int, z: int, cut: int | None = None) -> Spot | None:
    """Where a click leads: under a tree where there is room, and onto water. None over the void."""
    paints, cell = paints_of(land.data), (z & 15) << 4 | x & 15
    sounding = _sound(land, column, cut)
    if sounding.is_void[cell]:
        return None
    y = sounding.top_y - int(sounding.level[cell])
    shown = _state_at(land, column, cell, y)
    if cut is not None and sounding.is_rock[cell]:
        return Spot(cut, land.data.block_of(shown).name)

    def matter(at: int) -> int:
        return int(paints.matter[_state_at(land, column, cell, at)])

    if matter(y) == Matter.LEAVES:
        passable = (Matter.AIR, Matter.WATER, Matter.TRIFLE, Matter.LEAVES)
        under = next((at for at in range(y, land.min_y - 1, -1) if matter(at) not in passable), y)
        if max(matter(under + 1), matter(under + 2)) < Matter.GROUND:
            y = under
    y += 1
    if matter(y) == Matter.WATER:
        shown = land.data.state_of("water")
        while matter(y + 1) == Matter.WATER:
            y += 1
    return Spot(y, land.data.block_of(shown).name)


def cover(land: Land, columns: Mapping[ChunkKey, Column], point: Vec3) -> int:
    """How many blocks are above this point, leaving out leaves and glass."""
    x, y, z = map(floor, point)
    if (column := columns.get((x >> 4, z >> 4))) is None:
        return 0
    paints, count = paints_of(land.data), 0
    first, lowest = divmod(max(y + 1 - land.min_y, 0), 16)
    for section in column.sections[first:]:
        if paints.shows_anything(section):
            overhead = section.array[lowest:, z & 15, x & 15]
            count += int(np.count_nonzero(paints.matter[overhead] == Matter.GROUND))
        lowest = 0
    return count


def _state_at(land: Land, column: Column, cell: int, y: int) -> int:
    number, level = divmod(y - land.min_y, 16)
    if not 0 <= number < len(column.sections):
        return 0
    paints_of(land.data).learn(column.sections[number])
    return column.sections[number].states[level << 8 | cell]


def _sound(land: Land, column: Column, cut: int | None) -> _Sounding:
    """Unpacks sections from the top only until every cell has met something."""
    paints, sections = paints_of(land.data), column.sections
    ceiling = 16 * len(sections) - 1
    if cut is None:
        while ceiling > 15 and not paints.shows_anything(sections[ceiling >> 4]):
            ceiling -= 16
    else:
        ceiling = min(max(cut + 1 - land.min_y, 1), ceiling)
    states = np.empty((0, 256), np.uint16)
    is_rock = np.zeros(256, np.bool_)
    for number in range(ceiling >> 4, -1, -1):
        paints.learn(sections[number])
        layers = sections[number].array.reshape(16, 256)[: ceiling - 16 * number + 1]
        states = np.concatenate([states, layers[::-1]])
        stops = paints.matter[states] >= Matter.GROUND
        if cut is not None:
            # Lava is a hollow too: it is what one most needs to see.
            hollow = ~stops | (paints.matter[states] == Matter.LAVA)
            is_rock = ~hollow[:_CUT_DEPTH].any(0)
            stops &= np.logical_or.accumulate(hollow)
        met = stops.any(0) | is_rock
        if met.all() and len(states) >= _CUT_DEPTH:
            break
    level = stops.argmax(0)
    level[is_rock] = np.where(paints.is_ore[states[0]], 0, 1)[is_rock]
    return _Sounding(states, land.min_y + ceiling, level, ~met, is_rock)


def _tints(land: Land, column: Column, heights: NDArray[np.intp]) -> NDArray[np.float64]:
    """For each cell, by the biome of its four by four blocks."""
    tints = []
    for index, y in enumerate(heights.reshape(16, 16)[::4, ::4].ravel().tolist()):
        above = y - land.min_y
        biome = value_at(column.biomes[above >> 4], (above >> 2 & 3) << 4 | index)
        tints.append(climate_tint(land.biomes[biome] if 0 <= biome < len(land.biomes) else ""))
    return np.array(tints, np.float64).reshape(4, 4, 3).repeat(4, 0).repeat(4, 1).reshape(256, 3)


def _coloured(
    paints: Paints, states: NDArray[np.uint16], tint: NDArray[np.float64]
) -> NDArray[np.float64]:
    factor = np.where(paints.tinted[states, None], tint, 1)
    colours: NDArray[np.float64] = np.minimum(paints.top[states] * factor, 255)
    return colours
