"""The process that joins the cluster, owns the actors and carries their frames over its stdio."""

import asyncio
import os
import sys
from collections.abc import Callable
from importlib import metadata
from logging import WARNING
from textwrap import shorten
from threading import Thread
from typing import Any, NoReturn

import msgspec
import ray
from ray.exceptions import RayError

from npcfleet_agents.shards.ray import actor as actor_module
from npcfleet_agents.shards.ray.actor import NpcfleetWorker, all_waiting
from npcfleet_agents.shards.ray.messages import (
    Ended,
    Failed,
    Frame,
    Joined,
    Kill,
    Launch,
    Started,
    ToFleet,
    ToRelay,
)
from npcfleet_agents.shards.streams import HEADER_BYTES, with_length

_ray: Any = ray  # much of it has no types
# With task events on, the head would keep a record of every frame.
_OPTIONS = {"num_cpus": 1, "scheduling_strategy": "SPREAD", "enable_task_events": False}
_START_S = 60

Tell = Callable[[ToFleet], None]


class _Actor:
    def __init__(self, order: Launch, tell: Tell) -> None:
        self.frames: asyncio.Queue[bytes] = asyncio.Queue()
        self._id, self._tell = order.actor, tell
        self._handle = _ray.remote(NpcfleetWorker).options(**_OPTIONS).remote()
        self._life = asyncio.create_task(self._live(order.number))

    def kill(self) -> None:
        self._life.cancel()
        ray.kill(self._handle)

    async def _live(self, number: int) -> None:
        try:
            reason = await self._start(number) or await self._carry()
        except RayError as error:
            reason = f"Ray reports: {_gist(error)}"
        self._tell(Ended(self._id, reason))

    async def _start(self, number: int) -> str | None:
        """Why it has not started, if it has not."""
        if number > (cpus := ray.cluster_resources().get("CPU", 0)):
            return f"each worker takes a CPU, and the cluster has {cpus:g}: lower --shards"
        version = metadata.version("npcfleet")
        try:
            async with asyncio.timeout(_START_S):
                node, obstacle = await self._handle.start.remote(version)
        except TimeoutError:
            return f"no node took it in {_START_S} s: see whether `ray status` shows a free CPU"
        if obstacle:
            return f"the node {node} {obstacle}: install npcfleet {version} beside Ray there"
        self._tell(Started(self._id, node, node != _ray.util.get_node_ip_address()))
        return None

    async def _carry(self) -> str:
        both = [asyncio.create_task(self._take()), asyncio.create_task(self._put())]
        try:
            return await next(asyncio.as_completed(both))
        finally:
            for task in both:
                task.cancel()

    async def _put(self) -> NoReturn:
        while True:  # one call at a time, as an async actor's calls keep no order
            await self._handle.put.remote(await all_waiting(self.frames))

    async def _take(self) -> str:
        while True:
            for frame in await self._handle.take.remote():
                if isinstance(frame, str):
                    return frame
                self._tell(Frame(self._id, frame))


def main() -> None:
    to_fleet = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # Ray prints

    def tell(message: ToFleet) -> None:
        to_fleet.write(with_length(msgspec.msgpack.encode(message)))
        to_fleet.flush()

    try:
        asyncio.run(_relay(sys.argv[1], tell))
    except Exception as error:
        tell(Failed(_gist(error)))
    os._exit(1)  # the thread that reads would hold up a gentler end


async def _relay(address: str, tell: Tell) -> NoReturn:
    orders: asyncio.Queue[ToRelay] = asyncio.Queue()
    Thread(target=_read_orders, args=(asyncio.get_running_loop(), orders), daemon=True).start()
    _ray.cloudpickle.register_pickle_by_value(actor_module)
    ray.init(address, logging_level=WARNING, log_to_driver=False)  # logs come as frames
    tell(Joined(sum(node["Alive"] and "CPU" in node["Resources"] for node in _ray.nodes())))
    actors: dict[int, _Actor] = {}
    while True:
        match await orders.get():
            case Launch() as order:
                actors[order.actor] = _Actor(order, tell)
            case Frame(actor, data):
                actors[actor].frames.put_nowait(data)
            case Kill(actor):
                actors.pop(actor).kill()


def _read_orders(loop: asyncio.AbstractEventLoop, orders: asyncio.Queue[ToRelay]) -> None:
    """When the fleet has gone, so does this process, and Ray ends its actors."""
    read, decoder = sys.stdin.buffer.read, msgspec.msgpack.Decoder(ToRelay)
    try:
        while header := read(HEADER_BYTES):
            order = decoder.decode(read(int.from_bytes(header)))
            loop.call_soon_threadsafe(orders.put_nowait, order)
    finally:
        os._exit(0)


def _gist(error: Exception) -> str:
    """Without the indented lines, which list ids."""
    lines = [line for line in str(error).splitlines() if not line.startswith("\t")]
    return shorten(" ".join(lines), 600) or type(error).__name__
