"""Each NPC's persona: what is stored, what the settings override, and the years it has lived."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, NoReturn

import msgspec

from npcfleet_agents.api.errors import BadInput, Unavailable
from npcfleet_agents.api.persona import Persona, Traits
from npcfleet_agents.api.ports import TICKS_PER_SECOND, Clock
from npcfleet_agents.llm.addresses import tidy_url
from npcfleet_agents.memory.roster import Roster

YEAR_TICKS = 24_000  # a game day
LIVED = "lived_ticks"  # stored beside the traits
PAUSED = "paused"  # and so is this

_ROUND_TICKS = 10 * TICKS_PER_SECOND


class Personas:
    def __init__(self, roster: Roster, settings: Mapping[str, Traits], clock: Clock) -> None:
        self._roster = roster
        self._clock = clock
        self._settings = {
            name.lower(): msgspec.to_builtins(each) for name, each in settings.items()
        }
        self._stored: dict[str, dict[str, Any]] = {}
        self._current: dict[str, Persona] = {}

    def of(self, npc: str) -> Persona:
        if npc not in self._current:
            self._current[npc] = self._merged(npc)
        return self._current[npc]

    def stored(self, npc: str) -> Mapping[str, Any]:
        return self._stored.get(npc, {})

    def _merged(self, npc: str) -> Persona:
        stored = self._stored.get(npc, {})
        traits = stored | self._settings.get(npc.lower(), {})
        persona = Persona(npc, **{k: v for k, v in traits.items() if k in Traits.__struct_fields__})
        return msgspec.structs.replace(
            persona, age=persona.age + stored.get(LIVED, 0) // YEAR_TICKS
        )

    def overridden(self, npc: str) -> tuple[str, ...]:
        """The traits that the settings fix, whatever is stored."""
        return tuple(self._settings.get(npc.lower(), ()))

    async def load(self, npc: str) -> None:
        if npc not in self._stored:
            self._stored[npc] = await self._roster.persona(npc)
            self._current.pop(npc, None)

    def forget(self, npc: str) -> None:
        self._stored = {k: v for k, v in self._stored.items() if k.lower() != npc.lower()}
        self._current.clear()

    async def change(self, npc: str, changes: Mapping[str, Any]) -> None:
        """`changes` are checked traits. None puts a trait back to its default."""
        changes = {**changes, LIVED: 0} if "age" in changes else changes
        await self._roster.set_persona(npc, changes)
        merged = self._stored.get(npc, {}) | dict(changes)
        self._stored[npc] = {key: value for key, value in merged.items() if value is not None}
        self._current.pop(npc, None)

    async def age_forever(self, is_in_the_world: Callable[[str], bool]) -> NoReturn:
        while True:
            await self._clock.sleep(_ROUND_TICKS)
            for npc in [npc for npc in self._stored if is_in_the_world(npc)]:
                stored = self._stored.get(npc, {})
                stored[LIVED] = stored.get(LIVED, 0) + _ROUND_TICKS
                if stored[LIVED] % YEAR_TICKS < _ROUND_TICKS:
                    self._current.pop(npc, None)
                    await self._store_life(npc)

    async def store_lives(self) -> None:
        for npc in list(self._stored):
            await self._store_life(npc)

    async def _store_life(self, npc: str) -> None:
        if lived := self.stored(npc).get(LIVED):
            with suppress(Unavailable):  # the database reports it
                await self._roster.set_persona(npc, {LIVED: lived})


def checked(changes: Mapping[str, Any]) -> dict[str, Any]:
    """Raises `BadInput` unless they are traits."""
    try:
        traits = msgspec.convert(changes, Traits)
    except msgspec.ValidationError as error:
        known = ", ".join(Traits.__struct_fields__)
        raise BadInput(f"that is no persona ({error}): it has {known}") from None
    if traits.llm_url is not None:
        tidy_url(traits.llm_url)
    return dict(changes)
