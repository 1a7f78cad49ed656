"""How each block state is drawn. A state is worked out when it is first met."""

from enum import IntEnum
from functools import cache

import numpy as np

from npcfleet_protocol.gamedata import Box, GameData
from npcfleet_worldmodel.chunks import Section
from npcfleet_worldmodel.pictures.colours import block_colour, has_word, side_colour, takes_tint

BOXES = 3  # to a shape

_TURF_SEAM = 0.8
_CUBE: Box = (0, 0, 0, 1, 1, 1)
_BLADES: tuple[Box, ...] = (
    (0.2, 0, 0.3, 0.26, 0.35, 0.36),
    (0.5, 0, 0.68, 0.56, 0.55, 0.74),
    (0.72, 0, 0.25, 0.78, 0.45, 0.31),
)
_STALKS = tuple((x, 0.0, z, x + 0.1, 1.0, z + 0.1) for x, _, z, *_ in _BLADES)
_FLOWER: tuple[Box, ...] = ((0.37, 0.35, 0.37, 0.63, 0.55, 0.63), (0.47, 0, 0.47, 0.53, 0.35, 0.53))
_INVISIBLE = ("air", "cave_air", "void_air", "barrier", "light", "structure_void", "moving_piston")
_WATERY = ("water", "bubble_column", "kelp", "kelp_plant", "seagrass", "tall_seagrass")
# The shapes of blocks that nobody bumps into, by words in their names.
_SOFT_SHAPES: dict[str, tuple[Box, ...]] = {
    "lava powder_snow portal gateway": (_CUBE,),
    "snow rail plate wire tripwire petals litter wildflowers vein frogspawn": (
        (0, 0, 0, 1, 0.08, 1),
    ),
    "torch lever button": ((0.44, 0, 0.44, 0.56, 0.62, 0.56),),
    "cane vine vines tall large cobweb fire hanging": _STALKS,
    "grass fern bush roots sprouts wheat carrots potatoes beetroots stem lichen": _BLADES,
}


class Matter(IntEnum):
    AIR = 0
    WATER = 1
    TRIFLE = 2  # such as a flower: a dot on the map
    GROUND = 3
    LEAVES = 4
    GLASS = 5
    LAVA = 6


class Paints:
    """Tables by state. Call `learn` on a section before looking its states up."""

    def __init__(self, data: GameData) -> None:
        count = data.state_count
        self.matter = np.zeros(count, np.uint8)
        self.top = np.zeros((count, 3), np.uint8)
        self.side = np.zeros((count, 3), np.uint8)
        self.seam = np.zeros(count, np.float32)  # a side has the top's colour above this height
        self.tinted = np.zeros(count, np.bool_)
        self.glows = np.zeros(count, np.bool_)
        self.is_ore = np.zeros(count, np.bool_)
        self.is_wet = np.zeros(count, np.bool_)
        self.is_cube = np.zeros(count, np.bool_)
        self.boxes = np.zeros((count, BOXES, 6), np.float32)
        self._data = data
        self._known: set[int] = set()

    def learn(self, section: Section) -> None:
        for state in section.palette:
            if state not in self._known:
                self._learn(state)

    def shows_anything(self, section: Section) -> bool:
        """It learns the section too."""
        self.learn(section)
        return any(self.matter[state] for state in section.palette)

    def _learn(self, state: int) -> None:
        data, name = self._data, self._data.block_of(state).name
        self._known.add(state)
        matter = self.matter[state] = _matter(name, bool(data.shape(state)))
        if matter == Matter.AIR:
            return
        self.top[state], self.side[state] = block_colour(name), side_colour(name)
        self.tinted[state] = takes_tint(name)
        self.glows[state] = data.light_of(state) > 7
        self.is_ore[state] = has_word(name, "ore debris")
        self.is_wet[state] = matter == Matter.WATER or (
            matter == Matter.TRIFLE and data.properties(state).get("waterlogged") == "true"
        )
        if matter != Matter.WATER:
            boxes = _boxes(name, data.shape(state))
            self.is_cube[state] = boxes == (_CUBE,) and matter != Matter.GLASS
            self.boxes[state] = (boxes * BOXES)[:BOXES]
            self.seam[state] = 0 if matter in (Matter.TRIFLE, Matter.LEAVES) else _TURF_SEAM
            if boxes is _FLOWER:
                self.side[state], self.seam[state] = block_colour("bush"), _FLOWER[0][1]


def _matter(name: str, collides: bool) -> Matter:
    if name in _INVISIBLE:
        return Matter.AIR
    if name in _WATERY:
        return Matter.WATER
    if name == "lava":
        return Matter.LAVA
    if name.endswith("_leaves"):
        return Matter.LEAVES
    if has_word(name, "glass"):
        return Matter.GLASS
    return Matter.GROUND if collides or has_word(name, "snow portal gateway") else Matter.TRIFLE


def _boxes(name: str, shape: tuple[Box, ...]) -> tuple[Box, ...]:
    if not shape:
        return next((s for words, s in _SOFT_SHAPES.items() if has_word(name, words)), _FLOWER)
    boxes = np.clip(shape, 0, 1)  # fences collide higher than they look
    if len(boxes) > BOXES:
        boxes = np.concatenate([boxes[:, :3].min(0), boxes[:, 3:].max(0)])[None]
    return tuple(map(tuple, boxes.tolist()))


@cache
def paints_of(data: GameData) -> Paints:
    return Paints(data)
