"""The `Telemetry` of bodies in workers. It follows an NPC from one worker to the next."""

from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import NoReturn

import anyio

from npcfleet_agents.api.game_state import GameState
from npcfleet_agents.api.inputs import Gesture
from npcfleet_agents.api.ports import Clock
from npcfleet_agents.api.tasks import own_tasks
from npcfleet_agents.api.telemetry import Controller, Ignored, Left, Watcher
from npcfleet_agents.host.telemetry import Controlled
from npcfleet_agents.shards import wire
from npcfleet_agents.shards.ports import ChannelLost
from npcfleet_agents.shards.post import Tell
from npcfleet_agents.shards.shard import RemoteSeat


class RemoteTelemetry:
    def __init__(
        self, seats: Mapping[str, RemoteSeat], clock: Clock, screen: tuple[int, int]
    ) -> None:
        self._seats = seats
        self._clock = clock
        self._screen = screen
        self._controlled = Controlled()

    @asynccontextmanager
    async def watching(self, npc: str, tick_interval: int, watcher: Watcher) -> AsyncIterator[None]:
        async with own_tasks() as tasks:
            tasks.start_soon(self._follow, wire.Watch(npc, tick_interval), GameState, watcher)
            yield

    @asynccontextmanager
    async def controlling(
        self, npc: str, listener: Callable[[Ignored], None]
    ) -> AsyncIterator[Controller]:
        with self._controlled.claiming(npc):
            async with own_tasks() as tasks:
                tasks.start_soon(self._follow, wire.Control(npc, self._screen), Ignored, listener)
                await anyio.lowlevel.checkpoint()  # so that it goes ahead of the first input
                yield _Controller(self._seats, npc, listener)

    async def _follow(
        self, question: wire.Watch | wire.Control, kind: type, listener: Tell
    ) -> NoReturn:
        has_left = False
        while True:
            seat = self._seats.get(question.npc)
            if seat is not None and seat.shard is not None:
                with suppress(ChannelLost):
                    await seat.shard.post.ask(question, kind, listener)
            elif seat is None and not has_left and isinstance(question, wire.Watch):
                listener(Left())
            has_left = seat is None
            await self._clock.sleep(1)


@dataclass(frozen=True)
class _Controller:
    seats: Mapping[str, RemoteSeat]
    npc: str
    listener: Callable[[Ignored], None]

    async def send(self, gesture: Gesture) -> None:
        seat = self.seats.get(self.npc)
        with suppress(ChannelLost):
            if seat and seat.shard and await seat.shard.post.ask(wire.Steer(self.npc, gesture)):
                return
        self.listener(Ignored("I am not in the world"))
