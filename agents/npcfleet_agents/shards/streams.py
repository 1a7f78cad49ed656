"""A `Channel` on a byte stream: each frame follows its length."""

import anyio
from anyio.abc import ByteStream
from anyio.streams.buffered import BufferedByteReceiveStream

from npcfleet_agents.shards.ports import ChannelLost

MOST_FRAME_BYTES = 256 * 2**20
HEADER_BYTES = 4
_GONE = (anyio.BrokenResourceError, anyio.ClosedResourceError, anyio.IncompleteRead, OSError)


def with_length(frame: bytes) -> bytes:
    return len(frame).to_bytes(HEADER_BYTES) + frame


class StreamChannel:
    def __init__(self, stream: ByteStream) -> None:
        self._stream = stream
        self._incoming = BufferedByteReceiveStream(stream)

    async def send(self, frame: bytes) -> None:
        try:
            await self._stream.send(with_length(frame))
        except _GONE:
            raise ChannelLost("the connection closed") from None

    async def receive(self) -> bytes:
        try:
            length = int.from_bytes(await self._incoming.receive_exactly(HEADER_BYTES))
            if length > MOST_FRAME_BYTES:
                raise ChannelLost(f"it sent a frame of {length} bytes")
            return await self._incoming.receive_exactly(length)
        except _GONE:
            raise ChannelLost("the connection closed") from None
