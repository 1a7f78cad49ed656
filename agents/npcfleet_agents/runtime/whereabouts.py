"""Where each NPC logged out, by which it is given a worker when it returns."""

import math
from contextlib import suppress

from npcfleet_agents.api.errors import Unavailable
from npcfleet_agents.memory.roster import Roster
from npcfleet_agents.runtime.personas import Personas
from npcfleet_protocol.values import Vec3

_KEY = "last_position"  # in the persona's document, which is read at every join anyway


class Whereabouts:
    def __init__(self, roster: Roster, personas: Personas) -> None:
        self._roster = roster
        self._personas = personas
        self._noted: dict[str, list[int]] = {}

    def of(self, npc: str) -> Vec3 | None:
        at = self._noted.get(npc) or self._personas.stored(npc).get(_KEY)
        return (at[0], at[1], at[2]) if at else None

    def note(self, npc: str, position: Vec3 | None) -> None:
        if position is not None and all(map(math.isfinite, position)):
            self._noted[npc] = [round(each) for each in position]

    def forget(self, npc: str) -> None:
        self._noted.pop(npc, None)

    async def store_all(self) -> None:
        for npc, at in list(self._noted.items()):
            with suppress(Unavailable):  # the database reports it
                await self._roster.set_persona(npc, {_KEY: at})
