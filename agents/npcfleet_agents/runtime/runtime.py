"""A running fleet: its parts put together, and the `FleetControl` onto them."""

import math
from collections import Counter
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any, get_args
from uuid import UUID

import anyio
from anyio.abc import TaskGroup
from msgspec import to_builtins

from npcfleet_agents.api.askers import CONSOLE
from npcfleet_agents.api.control import (
    ActionHelp,
    FleetInfo,
    GoalInfo,
    NpcInfo,
    OrderInfo,
    PersonaInfo,
    Request,
)
from npcfleet_agents.api.errors import BadInput, Unavailable
from npcfleet_agents.api.feed import EventFeed
from npcfleet_agents.api.health import Health
from npcfleet_agents.api.messages import BodyEvent, Hurt, Reacted, Status, StatusChanged, Warned
from npcfleet_agents.api.names import check_player
from npcfleet_agents.api.results import Result
from npcfleet_agents.api.tasks import own_tasks
from npcfleet_agents.chat.router import ChatRouter
from npcfleet_agents.dispatch.dispatcher import Dispatcher
from npcfleet_agents.dispatch.habits import Habits
from npcfleet_agents.goals.goals import Goals
from npcfleet_agents.host.bodies import Bodies, LocalBodies
from npcfleet_agents.host.clock import tick_forever
from npcfleet_agents.host.ticker import Ticker
from npcfleet_agents.llm.pool import ModelPool, open_pool
from npcfleet_agents.memory.database import open_database
from npcfleet_agents.memory.store import Memory
from npcfleet_agents.mind.minds import Minds
from npcfleet_agents.runtime.guide import FleetGuide, help_for
from npcfleet_agents.runtime.housing import housed
from npcfleet_agents.runtime.keeping import Keeper, KeepingLink
from npcfleet_agents.runtime.members import Members
from npcfleet_agents.runtime.narration import Narrator
from npcfleet_agents.runtime.pace import all_shedding, worst_ticks
from npcfleet_agents.runtime.personas import Personas
from npcfleet_agents.runtime.recollections import StoredRecollections
from npcfleet_agents.runtime.reconnects import ReconnectLog
from npcfleet_agents.runtime.rows import Rows
from npcfleet_agents.runtime.setup import Setup
from npcfleet_protocol.profile import offline_uuid
from npcfleet_worldmodel.observation import Observation


@asynccontextmanager
async def running(setup: Setup) -> AsyncIterator["Runtime"]:
    """Runs a fleet with no NPC in it yet. Leaving logs everyone out."""
    async with (
        open_database(setup.folder, inline=setup.lockstep) as database,
        open_pool(
            setup.model, setup.model_timeout, setup.clock, setup.mind.max_concurrent_calls
        ) as pool,
        own_tasks() as tasks,
        housed(setup, tasks) as bodies,
    ):
        memory = Memory(database, setup.clock.now_ms, setup.memory)
        runtime = Runtime(setup, bodies, memory, setup.pool or pool, tasks)
        try:
            yield runtime
        finally:
            with anyio.CancelScope(shield=True):
                await runtime.close()


class Runtime:
    def __init__(
        self, setup: Setup, bodies: Bodies, memory: Memory, pool: ModelPool, tasks: TaskGroup
    ) -> None:
        clock = self.clock = setup.clock
        self.connector = setup.connector
        self.feed = EventFeed(clock.now_ms)
        self.bodies = bodies
        self.keeper = Keeper(memory.places, clock)
        self.personas = Personas(memory.roster, setup.traits, clock)
        self.link = KeepingLink(bodies.link(setup.registry), self.keeper)
        self.memory = memory
        self.dispatcher = Dispatcher(
            setup.registry,
            self.link,
            self.feed,
            tasks,
            setup.data_dir,
            memory,
            governor=clock.governor,
        )
        self.minds = Minds(
            self.dispatcher, clock, self.feed, pool, setup.mind, memory, self.personas.of
        )
        self._goals = Goals(self.dispatcher, self.minds, memory, clock, tasks)
        self.dispatcher.goals = self._goals
        self.members = Members(
            memory,
            bodies,
            self.minds,
            self.dispatcher.ledger,
            self.feed,
            self.keeper,
            self.personas,
            self._goals,
        )
        self.dispatcher.names = self.members.names
        self.recollections = StoredRecollections(memory, self.members, self.personas)
        self.guide = FleetGuide(self.dispatcher, self.members, pool, setup.connector)
        self._rows = Rows(self.dispatcher, self.minds, self.personas, pool, memory.revisions)
        self._reconnects = ReconnectLog(clock.now_ms)
        self.members.on_log_out.append(self._reconnects.forget)
        self._began = anyio.current_time()
        self._setup = setup
        self._pool = pool
        self.router = ChatRouter(
            self.dispatcher, self.minds, self.members, setup.ranks, clock, self.feed, tasks
        )
        self.link.subscribe(self._on_body_event)
        self._narrator = Narrator(self.feed)
        self.warnings = self._narrator.warnings
        tasks.start_soon(self._narrator.run)
        tasks.start_soon(self.keeper.run)
        tasks.start_soon(self.personas.age_forever, self.members.is_in_the_world)
        if not setup.lockstep:
            tasks.start_soon(tick_forever, self.tick, setup.speed, clock, bodies.ready)
        tasks.start_soon(self.minds.run)
        Habits(self.dispatcher, clock, tasks).start(setup.reflexes)

    @property
    def ticker(self) -> Ticker:
        """For looking into a body, which only one in this process allows."""
        if not isinstance(self.bodies, LocalBodies):
            raise Unavailable("the bodies are in workers: leave out --shards and --ray")
        return self.bodies.ticker

    async def close(self) -> None:
        self.members.log_everyone_out()
        await self.bodies.settle()
        if self._setup.tick_sandbox is not None:
            self._setup.tick_sandbox()
        self._narrator.catch_up()
        await self.keeper.store_all()
        await self.personas.store_lives()
        await self.members.whereabouts.store_all()

    def describe(self) -> FleetInfo:
        connector, model, mind = self.connector, self._pool.choice, self._setup.mind
        intervals = math.ceil(mind.think_interval), math.ceil(mind.min_interval)
        return FleetInfo(
            server=connector.address,
            sandbox=self._setup.tick_sandbox is not None,
            mc_version=connector.version.name if connector.version else None,
            llm_type=model.kind,
            llm_model=model.model,
            llm_url=model.url,
            ticks=self.clock.ticks,
            server_note=self._setup.server_note,
            llm_note=model.note,
            llm_problem=self._pool.problem,
            revisions=self.memory.revisions.of_fleet,
            llm_processing_interval=intervals[0],
            llm_min_interval=intervals[1],
            refresh_interval=max(*intervals, 1),
            overload=self.clock.governor.summary,
        )

    def health(self) -> Health:
        statuses = Counter(seat.status for seat in self.bodies.seats.values())
        workers = self.bodies.workers()
        return Health(
            uptime_seconds=round(anyio.current_time() - self._began, 1),
            ticks=worst_ticks(self.clock.pace.health(self.clock.ticks), workers),
            npcs={status: statuses[status] for status in get_args(Status)},
            models=[gate.health(self.minds.waiting_at(gate)) for gate in self._pool.gates],
            reconnects=self._reconnects.summary(),
            shedding=all_shedding(self.clock.governor.health(), workers),
            workers=workers,
        )

    def actions(self) -> list[ActionHelp]:
        return [help_for(spec) for spec in self.dispatcher.registry]

    def npcs(self) -> list[NpcInfo]:
        return [self._rows.active(name) for name in self.members.names.values()]

    async def removed_npcs(self) -> list[NpcInfo]:
        return [await self._rows.removed(name) for name in await self.members.removed()]

    def npc(self, npc: str) -> NpcInfo:
        return self._rows.active(self.members.find(npc))

    def uuid_of(self, name: str) -> UUID:
        return self.npc(name).uuid if name.lower() in self.members.names else offline_uuid(name)

    def persona(self, npc: str) -> PersonaInfo:
        return self._rows.persona(self.members.find(npc), self._setup.origins)

    def goal(self, npc: str) -> GoalInfo | None:
        return self._goals.info(self.members.find(npc))

    async def add(self, name: str, traits: Mapping[str, Any]) -> NpcInfo:
        return self.npc(await self.members.add(name, traits=traits))

    async def edit(self, npc: str, traits: Mapping[str, Any]) -> None:
        await self.members.edit(npc, traits)

    async def pause(self, npc: str, paused: bool) -> None:
        await self.members.pause(npc, paused)

    async def bring_back(self, npc: str, traits: Mapping[str, Any]) -> None:
        if (name := await self.members.find_stored(npc)).lower() not in self.members.names:
            await self.members.add(name, exist_ok=True, traits=traits)

    async def remove(self, npc: str) -> None:
        await self.members.remove(npc)

    async def delete(self, npc: str) -> None:
        await self.members.delete(npc)

    async def observe(self, npc: str) -> Observation:
        name = self.members.find(npc)
        if (observation := await self.dispatcher.observe(name)) is None:
            raise Unavailable(f"{name} is not in the world: wait until it is online")
        return observation

    def submit(self, npc: str, request: Request) -> OrderInfo:
        return self.dispatcher.submit(self.members.find(npc), request, CONSOLE).info()

    def order(self, order_id: int) -> OrderInfo:
        return self.dispatcher.ledger.get(order_id).info()

    async def result(self, order_id: int) -> Result:
        return await self.dispatcher.ledger.get(order_id).answered()

    async def chat(self, text: str, speaker: str | None = None) -> list[str]:
        if not isinstance(text, str) or not text.strip():
            raise BadInput("the message is empty: say something, as in 'all: status'")
        if speaker is not None:
            check_player(speaker)
        return await self.router.speak(text.strip(), speaker)

    async def think(self, npc: str) -> dict[str, Any]:
        return await self.minds.think(self.members.find(npc))

    def tick(self) -> None:
        if math.isinf(self._setup.speed) and (self.members.changing.locked() or self.memory.busy):
            return  # at full speed, a slow disk must not cost game time
        self.clock.advance()
        if self._setup.tick_sandbox is not None:
            self._setup.tick_sandbox()
        self.bodies.tick()

    def _on_body_event(self, event: BodyEvent) -> None:
        if isinstance(event, StatusChanged):
            self._reconnects.note(event)
            self.feed.publish("status", event.npc, status=event.status, detail=event.detail)
        elif isinstance(event, Warned):
            self._narrator.warn(event.npc, event.text)
        elif isinstance(event, Reacted):
            self.feed.publish(
                "reflex", event.npc, reflex=event.reflex, result=to_builtins(event.result)
            )
        if event.npc.lower() not in self.members.names:
            return
        if isinstance(event, Hurt):
            self.minds.hurt(event.npc, event.cause, event.health)
        elif isinstance(event, StatusChanged) and event.status == "dead":
            self.minds.notice(event.npc, "You died.", event.detail)
