"""Several NPCs at one order: each has a share, and what one leaves undone goes to the others."""

from collections import Counter
from collections.abc import Sequence

import anyio
from anyio.abc import TaskGroup

from npcfleet_agents.api.askers import Asker
from npcfleet_agents.api.ports import Clock
from npcfleet_agents.api.results import Result, failure, success
from npcfleet_agents.dispatch.dispatcher import Dispatcher
from npcfleet_agents.dispatch.order import Order
from npcfleet_agents.dispatch.shares import Typed, shares_of

_MOST_SHARES = 24  # for one NPC, since what it got may be lost again and again
_MOST_NAMED = 8
_COUNTING_TICKS = 5


class Crew:
    def __init__(
        self, dispatcher: Dispatcher, npcs: Sequence[str], text: str, request: Typed, asker: Asker
    ) -> None:
        self._dispatcher, self._text, self._asker = dispatcher, text, asker
        self._shares = shares_of(request, npcs, dispatcher.link)
        self._working: dict[str, Order] = {}
        # Each with the last order that it was given. Any later one has taken it off the crew.
        self._hands = {npc: dispatcher.last_asked(npc) for npc in npcs}
        self._turns: Counter[str] = Counter()
        self._dealing = anyio.Lock()
        self._trouble: Result | None = None

    async def run(self, clock: Clock) -> Result:
        async with anyio.create_task_group() as watching:
            watching.start_soon(self._stop_at_the_total, clock)
            async with anyio.create_task_group() as tasks:
                await self._deal(tasks)
            watching.cancel_scope.cancel()
        return await self._report()

    async def _stop_at_the_total(self, clock: Clock) -> None:
        shares = self._shares
        while not (shares.overlap and sum((await shares.done()).values()) >= shares.total):
            await clock.sleep(_COUNTING_TICKS)
        for order in list(self._working.values()):
            self._dispatcher.cancel(order, "we have enough between us")

    async def _deal(self, tasks: TaskGroup) -> None:
        async with self._dealing:
            free = list(filter(self._is_free, self._hands))
            for npc, request in (await self._shares.deal(free, len(self._working))).items():
                was_called_away = self._dispatcher.last_asked(npc) is not self._hands[npc]
                self._turns[npc] += 1
                order = self._working[npc] = self._dispatcher.submit(npc, request, self._asker)
                if self._turns[npc] > 1 and (former := self._hands[npc]) is not None:
                    order.after = (former.id,)  # so that it yields to a stop still being read
                if was_called_away:  # while the shares were counted; its own goes back to the rest
                    self._dispatcher.cancel(order, "I got another order")
                tasks.start_soon(self._await_share, npc, tasks)

    def _is_free(self, npc: str) -> bool:
        return (
            npc not in self._working
            and npc.lower() in self._dispatcher.names
            and self._dispatcher.last_asked(npc) is self._hands[npc]
            and self._turns[npc] < _MOST_SHARES
        )

    async def _await_share(self, npc: str, tasks: TaskGroup) -> None:
        order = self._hands[npc] = self._working[npc]
        outcome = await order.ended()
        del self._working[npc]
        if not self._shares.settle(npc, outcome) or order.replaced:
            del self._hands[npc]
        if not outcome.ok and (self._trouble is None or self._trouble.code == "interrupted"):
            self._trouble = outcome.retold(f"{npc} says: {outcome.message}")
        await self._deal(tasks)

    async def _report(self) -> Result:
        shares = self._shares
        done = {npc: count for npc, count in sorted((await shares.done()).items()) if count}
        tally = f"{sum(done.values())} of {shares.total}{shares.unit}"
        if 0 < len(done) <= _MOST_NAMED:
            tally += f" ({', '.join(f'{npc} {count}' for npc, count in done.items())})"
        if sum(done.values()) >= shares.total:
            return success("done", f"We finished `{self._text}`: {tally}", done=done)
        cause = self._trouble or failure("interrupted", "nobody is left to go on")
        return cause.retold(f"We gave up `{self._text}` at {tally}; {cause.message}", done=done)
