"""Checks the actions that a model has chosen, has them done, and follows them up."""

import json
from collections.abc import Sequence

from msgspec import structs

from npcfleet_agents.actions.scene import ParseError
from npcfleet_agents.actions.spec import ActionSpec
from npcfleet_agents.api.askers import Level
from npcfleet_agents.api.control import Request
from npcfleet_agents.api.results import Result
from npcfleet_agents.dispatch.dispatcher import Dispatcher
from npcfleet_agents.dispatch.order import Order
from npcfleet_agents.mind.cues import Cue
from npcfleet_agents.mind.journal import brief_result_line, result_line
from npcfleet_agents.mind.quoting import NOT_ITS_DOING, is_an_answer, message_level, name_tags
from npcfleet_agents.mind.settings import MindSettings
from npcfleet_agents.mind.situation import Situation
from npcfleet_agents.mind.state import Mind


class Deeds:
    """Those of one turn."""

    def __init__(
        self, dispatcher: Dispatcher, settings: MindSettings, mind: Mind, situation: Situation
    ) -> None:
        self._dispatcher = dispatcher
        self._settings = settings
        self._mind = mind
        self._cue = situation.cue
        self._failed = situation.failed

    async def check(self, request: Request) -> str | None:
        """What is wrong with an action, in words that the turn may be shown."""
        try:
            spec, text = await self._read(request)
        except ParseError as error:
            return await self._without_strangers_words(error)
        if spec.level > self._cue.asker.level:
            return f"{spec.name} is not allowed for this asker"
        if text in self._failed:
            return f"`{text}` has just failed, and nothing has changed since"
        return None

    async def still_wanted(self, requests: Sequence[Request]) -> list[Request]:
        """Leaves out repeats, and what a direct order has overruled while the model thought."""
        wanted = []
        for request in requests if self._cue.may_act else []:
            try:
                spec, text = await self._read(request)
            except ParseError:  # it goes on, so that its failure reaches the next prompt
                spec, text = None, _as_written(request)
            if text in self._failed:
                break  # what comes after may depend on it
            if text not in self._cue.done:
                wanted.append((request, spec is not None and spec.occupies_body))
        # Last, since a `stop` may come while a worker answers the reading.
        overruled = self._mind.latest_order(self._dispatcher) > self._cue.latest_order
        return [request for request, takes_body in wanted if not (overruled and takes_body)]

    async def carry_out(self, requests: Sequence[Request]) -> Cue | None:
        """Returns the cue for a follow-up, if one is due."""
        mind, cue = self._mind, self._cue
        orders = await self._dispatcher.do_all(mind.npc, requests, cue.asker, cue.turn)
        last = orders[-1]
        outcome = await last.ended()
        if outcome.code in NOT_ITS_DOING:
            return None
        if not outcome.ok and (seen := await self._dispatcher.observe(mind.npc)):
            text = last.text if last.spec else _as_written(requests[len(orders) - 1])
            mind.failures.note(text, outcome.code, cue.asker, seen)
        pastime = cue.woken_by == "interval" and last.spec and last.spec.kind != "query"
        if cue.follow_ups >= self._settings.max_follow_ups or (pastime and outcome.ok):
            return None
        return self._follow_up(orders, outcome)

    def _follow_up(self, orders: list[Order], outcome: Result) -> Cue:
        cue, last = self._cue, orders[-1]
        asker, level = cue.asker, message_level(last, outcome)
        if is_an_answer(last, outcome):
            asker = structs.replace(asker, level=level)
        wording = result_line if level >= asker.level else brief_result_line
        return Cue(
            "result",
            asker,
            result=wording(last.text, outcome),
            follow_ups=cue.follow_ups + 1,
            done=cue.done | {order.text for order in orders if order.result and order.result.ok},
            latest_order=cue.latest_order,
            about="\n".join(cue.lines) or cue.about,
            silent=cue.silent,
            may_act=cue.follow_ups + 1 < self._settings.max_follow_ups,  # the last only reports
        )

    async def _read(self, request: Request) -> tuple[ActionSpec, str]:
        action = await self._dispatcher.parse(self._mind.npc, request, self._cue.asker)
        spec = self._dispatcher.registry.spec_of(action)
        return spec, spec.show(action)

    async def _without_strangers_words(self, error: ParseError) -> str:
        surroundings = await self._dispatcher.surroundings(self._mind.npc)
        message = str(error)
        if surroundings and self._cue.asker.level > Level.ANYONE:
            for tag in sorted(name_tags(surroundings, self._cue.lines), key=len, reverse=True):
                message = message.replace(tag, "...") if tag in error.suggestions else message
        return message


def _as_written(request: Request) -> str:
    return (request if isinstance(request, str) else json.dumps(request, default=str))[:120]
