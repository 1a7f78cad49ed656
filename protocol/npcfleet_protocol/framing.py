"""Splits a byte stream into frames, and wraps a payload (packet id and body) as one."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from npcfleet_protocol.errors import EncodeError, ProtocolError
from npcfleet_protocol.varint import read_varint, varint_bytes

if TYPE_CHECKING:
    import zlib
else:
    try:
        from zlib_ng import zlib_ng as zlib
    except ImportError:
        import zlib

MAX_FRAME = (1 << 21) - 1  # what a length of three bytes can say
MAX_INFLATED = 1 << 23
_ID_BYTES = 5  # at most
_HEAD_BYTES = 256  # of a deflated packet, which nearly always reach past its id
_USUAL_SIZES = (*range(9, 18), *range(60, 66))  # those of an entity's moves and places
UNCOMPRESSED = -1  # the threshold until the server sets one


class FrameReader:
    """Frames are cut one at a time, so `threshold` may change between two in the same buffer."""

    __slots__ = ("_buffer", "threshold")

    def __init__(self) -> None:
        self._buffer = bytearray()
        self.threshold = UNCOMPRESSED

    @property
    def unread(self) -> bytes:
        return bytes(self._buffer)

    def __len__(self) -> int:
        return len(self._buffer)

    def feed(self, data: bytes | bytearray | memoryview) -> None:
        self._buffer += data

    def next_frame(self) -> bytes | None:
        """Return the next whole frame without its length, and not inflated."""
        buffer = self._buffer
        if not buffer:
            return None
        size, start = buffer[0], 1
        if size >= 0x80:
            if min(buffer[:3]) >= 0x80:
                if len(buffer) < 3:
                    return None
                raise ProtocolError(f"a frame is longer than {MAX_FRAME} bytes")
            size, start = read_varint(buffer, 0)
        if not size:
            raise ProtocolError("a frame is empty")
        end = start + size
        if end > len(buffer):
            return None
        found = bytes(buffer[start:end])
        del buffer[:end]  # takes constant time, and gives memory back as the buffer drains
        return found

    def short_frames(self) -> list[bytes]:
        """Cuts all the short frames that are next, each with its length. It is much the quicker."""
        buffer = self._buffer
        found: list[bytes] = _short_frames(padded=buffer[0] >= 0x80).findall(buffer)
        if found[-1]:
            buffer.clear()
        else:
            found.pop()
            del buffer[: sum(map(len, found))]
        return found

    def next_payload(self) -> bytes | None:
        """Like the game's server, refuse a packet that is compressed below the threshold."""
        found = self.next_frame()
        if found is None:
            return None
        if self.threshold >= 0 and 0 < read_varint(found, 0)[0] < self.threshold:
            raise ProtocolError(f"a packet under {self.threshold} bytes is compressed")
        return self.payload_of(found)

    def payload_of(self, found: bytes) -> bytes:
        if self.threshold < 0:
            return found
        size, start = read_varint(found, 0)
        if not size:
            return found[start:]
        if not 0 < size <= MAX_INFLATED:
            raise ProtocolError(f"a packet claims {size} bytes; the limit is {MAX_INFLATED}")
        payload = _inflate(found, start, size + 1)
        if len(payload) != size:
            raise ProtocolError(f"a packet does not inflate to the {size} bytes that it claims")
        return payload

    def packet_id_of(self, found: bytes) -> int:
        return read_varint(self.head_of(found), 0)[0]

    def head_of(self, found: bytes) -> bytes:
        """The first five bytes of the payload, for which no more is inflated."""
        if self.threshold < 0:
            return found[:_ID_BYTES]
        size, start = read_varint(found, 0)
        if not size:
            return found[start : start + _ID_BYTES]
        head = _inflated_head(found[start : start + _HEAD_BYTES])
        return head if len(head) == _ID_BYTES else _inflate(found, start, _ID_BYTES)


def without_length(short_frame: bytes) -> bytes:
    return short_frame[1 if short_frame[0] < 0x80 else 3 :]


@cache
def _short_frames(padded: bool) -> re.Pattern[bytes]:
    """Finds each, and then nothing for whatever is left. Minestom pads a length to three bytes."""
    length = rb"\x%02x\x80\x00" if padded else rb"\x%02x"
    sizes = sorted(range(1, 0x80), key=lambda size: size not in _USUAL_SIZES)  # as they are tried
    frames = (length % (size + 0x80 * padded) + b".{%d}+" % size for size in sizes)
    return re.compile(b"(%b)|.+" % b"|".join(frames), re.DOTALL)


@lru_cache(maxsize=1024)
def _inflated_head(deflated: bytes) -> bytes:
    """NPCs in one area are sent the same chunks, whose ids would cost as much as the rest."""
    return _inflate(deflated, 0, _ID_BYTES)


def _inflate(found: bytes, start: int, limit: int) -> bytes:
    try:
        return zlib.decompressobj().decompress(memoryview(found)[start:], limit)
    except zlib.error as error:
        raise ProtocolError(f"a packet does not inflate: {error}") from None


def frame(payload: bytes, threshold: int = UNCOMPRESSED) -> bytes:
    size = len(payload)
    if size < threshold:
        if size < 0x7F:
            return _SHORT_HEADERS[size] + payload
        payload = b"\0" + payload
    elif threshold >= 0:
        payload = varint_bytes(size) + zlib.compress(payload)
    if len(payload) > MAX_FRAME or size > MAX_INFLATED:
        raise EncodeError(f"a packet of {size} bytes is too big for a frame")
    return varint_bytes(len(payload)) + payload


_SHORT_HEADERS = tuple(bytes((size + 1, 0)) for size in range(0x7F))
