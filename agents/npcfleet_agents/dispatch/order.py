"""One request for an action, from its asking to its end."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

import anyio

from npcfleet_agents.actions.spec import ActionSpec
from npcfleet_agents.api.askers import Asker
from npcfleet_agents.api.control import OrderInfo
from npcfleet_agents.api.results import Result

# Work that nobody is standing by for: a goal's step, a favour for another NPC, a villager's chore.
Errand: TypeAlias = Literal["goal", "favour", "routine"]


@dataclass(eq=False)
class Order:
    """`result` is the asker's answer. An open-ended action has its `outcome` later."""

    id: int
    npc: str
    text: str
    asker: Asker
    by_model: bool = False
    is_reply: bool = False  # the NPC's own answer to the asker, which needs no rights
    spec: ActionSpec | None = None  # None until parsed, and where that failed
    result: Result | None = None
    outcome: Result | None = None
    errand: Errand | None = None
    turn: str | None = None  # of thought, which chose it
    reply_text: str | None = None
    may_replace: "Order | None" = None  # the only one whose place an errand may take
    replaced: bool = False  # by another order
    cancelled: bool = False
    delegate: "Order | None" = None  # another NPC's, which is cancelled with it
    within: tuple[int, ...] = ()  # the orders that it is a step of, the outermost first
    follows: int | None = None  # the last that was asked of its NPC when it was given
    after: tuple[int, ...] = ()  # those before it in a model's reply, or in a crew's work
    reflex: str | None = None  # the owner's, which gave it
    is_under_way: bool = False
    _changed: anyio.Event = field(default_factory=anyio.Event)

    @property
    def is_direct(self) -> bool:
        """Someone has just given it in these words."""
        return not (self.by_model or self.errand or self.reflex)

    def is_overtaken_by(self, asked: "Order") -> bool:
        """Whether a later wish took the body while this was being read, or awaited its turn."""
        outermost = (*asked.within, asked.id)[0]
        if self.within:
            return asked.id != self.follows and outermost > self.within[0]
        if self.by_model and asked.is_direct and asked.id != self.follows:
            return True  # even one that was given first, of which the model knew nothing
        return outermost > (*self.after, self.id)[0] and outermost not in (*self.after, self.id)

    def info(self) -> OrderInfo:
        asked_by = self.asker.name or self.asker.source
        return OrderInfo(self.id, self.npc, self.text, asked_by, self.result)

    def begin(self, answer: Result | None) -> None:
        self.is_under_way = True
        self.result = answer
        self._notify()

    def end(self, outcome: Result) -> None:
        self.outcome = outcome
        self.may_replace = self.delegate = None  # or each order would keep all before it alive
        self.result = self.result or outcome
        self._notify()

    async def began(self) -> bool:
        """Waits until the body is at work on it (True), or until it has ended at once (False)."""
        while not (self.is_under_way or self.outcome):
            await self._changed.wait()
        return self.is_under_way

    async def answered(self) -> Result:
        while self.result is None:
            await self._changed.wait()
        return self.result

    async def ended(self) -> Result:
        while self.outcome is None:
            await self._changed.wait()
        return self.outcome

    def _notify(self) -> None:
        self._changed.set()
        self._changed = anyio.Event()
