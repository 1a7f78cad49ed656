"""The blocks around a camera, for many rays at once. A section is read when a ray enters it."""

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from npcfleet_protocol.values import Vec3
from npcfleet_worldmodel.chunks import ChunkKey, Column, Section
from npcfleet_worldmodel.pictures.paints import Matter, paints_of
from npcfleet_worldmodel.pictures.tiles import Land

# A code is a block's state, or else EMPTY + n where the aligned cube of 2**n around it is all air.
EMPTY = 0xFFF0
_UNREAD, _ALL_AIR = -1, 0
_SECTIONS_PER_STEP = 6


class Voxels:
    """Coordinates here are from `corner`, and stay small however far out in the world it is."""

    def __init__(
        self, land: Land, columns: Mapping[ChunkKey, Column], centre: Vec3, reach: float
    ) -> None:
        radius = int(reach // 16) + 2
        self.corner = np.array([(int(at // 16) - radius) * 16 for at in centre])
        self._land, self._columns = land, columns
        self._side = 2 * radius + 1
        self._slots = np.full(self._side**3, _UNREAD, np.int32)
        self._codes = np.empty((64, 4096), np.uint16)
        self._codes[_ALL_AIR] = EMPTY + 4
        self._used = 1

    def sections_of(self, cells: NDArray[np.int32]) -> NDArray[np.int32]:
        x, y, z = cells >> 4
        numbers: NDArray[np.int32] = (y * self._side + z) * self._side + x
        return numbers

    def read(self, sections: NDArray[np.int32]) -> Iterator[None]:
        """Makes these sections ready for `codes`, a few at a step."""
        unread = self._slots.take(sections) == _UNREAD
        if unread.any():
            for count, number in enumerate(set(sections[unread].tolist()), 1):
                self._slots[number] = self._slot_for(number)
                if count % _SECTIONS_PER_STEP == 0:
                    yield

    def codes(self, cells: NDArray[np.int32], sections: NDArray[np.int32]) -> NDArray[np.uint16]:
        x, y, z = cells & 15
        places: NDArray[np.int32] = self._slots.take(sections) << 12 | y << 8 | z << 4 | x
        return self._codes.reshape(-1).take(places)

    def _slot_for(self, number: int) -> int:
        up, rest = divmod(number, self._side**2)
        south, east = divmod(rest, self._side)
        x, y, z = (self.corner >> 4).tolist()
        column = self._columns.get((x + east, z + south))
        level = y + up - (self._land.min_y >> 4)
        if column is None or not 0 <= level < len(column.sections):
            return _ALL_AIR
        codes = column.sections[level].derived((Voxels, self._land.data), self._encode)
        if codes is None:
            return _ALL_AIR
        if self._used == len(self._codes):
            self._codes = np.concatenate([self._codes, np.empty_like(self._codes)])
        self._codes[self._used] = codes
        self._used += 1
        return self._used - 1

    def _encode(self, section: Section) -> NDArray[np.uint16] | None:
        paints = paints_of(self._land.data)
        if not paints.shows_anything(section):
            return None
        clear = paints.matter[section.array] == Matter.AIR
        codes = np.where(clear, np.uint16(EMPTY), section.array)
        for size in (2, 4, 8):
            clear = clear[::2] & clear[1::2]
            clear = clear[:, ::2] & clear[:, 1::2]
            clear = clear[:, :, ::2] & clear[:, :, 1::2]
            codes += clear.repeat(size, 2).repeat(size, 1).repeat(size, 0)
        return codes.ravel()
