"""The NPCs that belong to a running fleet."""

from collections.abc import Callable, Mapping
from typing import Any
from uuid import UUID

import anyio

from npcfleet_agents.actions.scene import nearest
from npcfleet_agents.api.absences import LOGGED_OUT
from npcfleet_agents.api.errors import BadInput, NotFound, Unavailable
from npcfleet_agents.api.feed import EventFeed
from npcfleet_agents.api.names import check_name
from npcfleet_agents.dispatch.ledger import Ledger
from npcfleet_agents.goals.goals import Goals
from npcfleet_agents.host.bodies import Bodies
from npcfleet_agents.memory.store import Memory
from npcfleet_agents.mind.minds import Minds
from npcfleet_agents.runtime.keeping import Keeper
from npcfleet_agents.runtime.personas import PAUSED, Personas, checked
from npcfleet_agents.runtime.whereabouts import Whereabouts
from npcfleet_protocol.profile import offline_uuid


class Members:
    def __init__(
        self,
        memory: Memory,
        bodies: Bodies,
        minds: Minds,
        ledger: Ledger,
        feed: EventFeed,
        keeper: Keeper,
        personas: Personas,
        goals: Goals,
    ) -> None:
        self.names: dict[str, str] = {}  # by lower case
        self.roster = memory.roster
        self.whereabouts = Whereabouts(memory.roster, personas)
        self.on_log_out: list[Callable[[str], None]] = []
        self._revisions = memory.revisions
        self._bodies = bodies
        self._minds = minds
        self._ledger = ledger
        self._feed = feed
        self._keeper = keeper
        self._personas = personas
        self._goals = goals
        self.changing = anyio.Lock()

    def find(self, npc: str) -> str:
        """The name of the NPC with this name, in any case, or this UUID."""
        npc = str(npc)
        if (name := self.names.get(npc.lower()) or self._with_uuid(npc)) is not None:
            return name
        close = nearest(npc, self.names.values()) or list(self.names.values())[:5]
        remedy = f"try {' or '.join(close)}" if close else "add one first"
        raise NotFound(f"there is no NPC called {npc[:40]!r}: {remedy}")

    async def find_stored(self, npc: str) -> str:
        """As `find`, but it may have been removed."""
        if npc.lower() not in self.names:
            for name in await self.removed():
                if npc.lower() in (name.lower(), str(offline_uuid(name))):
                    return name
        return self.find(npc)

    async def removed(self) -> list[str]:
        """Those that are stored, but not in the fleet."""
        return [name for name in await self.roster.names() if name.lower() not in self.names]

    def is_in_the_world(self, name: str) -> bool:
        seat = self._bodies.seats.get(name)
        return seat is not None and seat.status in ("online", "dead")

    async def add(
        self, name: str, *, exist_ok: bool = False, traits: Mapping[str, Any] | None = None
    ) -> str:
        """Starts an NPC joining, and returns its name as stored."""
        changes = checked(traits or {})
        async with self.changing:
            name = await self.roster.activate(check_name(name))
            seat = self._bodies.seats.get(name)
            is_here = seat is not None and seat.status != "offline"
            if is_here and not exist_ok:
                raise BadInput(f"{name} is already in the fleet: choose another name")
            await self._personas.load(name)
            if changes:
                await self._change(name, changes)
            if is_here:
                return name
            atlases, goal = await self._keeper.load(name), await self._goals.stored(name)
            if seat is not None:
                self._bodies.remove(name)  # to try again at once
            else:
                self._minds.add(name)
                if PAUSED in self._personas.stored(name):
                    self._minds.suspend(name, PAUSED)
            self.names[name.lower()] = name
            self._bodies.add(name, atlases, self.whereabouts.of(name))
            self._goals.pursue(name, goal)
            self._revisions.note_for_all("roster")
        self._feed.publish("status", name, status="connecting", detail="")
        return name

    async def edit(self, npc: str, traits: Mapping[str, Any]) -> None:
        async with self.changing:
            await self._change(self.find(npc), checked(traits))

    async def pause(self, npc: str, paused: bool) -> None:
        async with self.changing:
            name = self.find(npc)
            if paused != (PAUSED in self._personas.stored(name)):
                await self._change(name, {PAUSED: paused or None})
                (self._minds.suspend if paused else self._minds.resume)(name, PAUSED)

    async def remove(self, npc: str) -> None:
        async with self.changing:
            name = self.find(npc)
            self._log_out(name)
            await self.roster.deactivate(name)

    async def delete(self, npc: str) -> None:
        """Also of an NPC that is only stored."""
        async with self.changing:
            name = await self.find_stored(npc)
            if name.lower() in self.names:
                self._log_out(name)
            await self.roster.erase(name)
            self._keeper.forget(name)
            self._personas.forget(name)
            self.whereabouts.forget(name)
            self._revisions.forget(name)
            self._revisions.note_for_all("roster")
            self._revisions.note_for_all("sharebook")  # its pages went with it

    def log_everyone_out(self) -> None:
        for name in list(self.names.values()):
            self._log_out(name)

    async def wait_until_online(self, name: str) -> None:
        """Raises `Unavailable` if the server refuses the NPC, or if it is removed."""
        while (seat := self._bodies.seats.get(name)) is None or seat.status != "online":
            if seat is None or seat.status == "offline":
                raise Unavailable(f"{name} cannot join: {seat.detail if seat else 'it has left'}")
            await self._feed.wait_after(self._feed.last_id)

    async def _change(self, name: str, changes: Mapping[str, Any]) -> None:
        await self._personas.change(name, changes)
        self._revisions.note(name, "persona")

    def _log_out(self, name: str) -> None:
        self._goals.pursue(name, None)
        self.whereabouts.note(name, self._bodies.seats[name].state().position)
        self._bodies.remove(name)
        del self.names[name.lower()]
        self._minds.remove(name)
        self._minds.resume(name, PAUSED)
        self._ledger.forget(name)
        self._revisions.note_for_all("roster")
        for listener in self.on_log_out:
            listener(name)
        self._feed.publish("status", name, status="offline", detail=LOGGED_OUT)

    def _with_uuid(self, text: str) -> str | None:
        try:
            uuid = UUID(text)
        except ValueError:
            return None
        seats = self._bodies.seats.values()
        return next((seat.name for seat in seats if seat.state().uuid == uuid), None)
