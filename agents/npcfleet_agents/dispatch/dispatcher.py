"""The one door through which chat, the model, the command line and HTTP get things done."""

import json
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from anyio.abc import TaskGroup
from msgspec import to_builtins

from npcfleet_agents.actions.parser import parse
from npcfleet_agents.actions.registry import Registry
from npcfleet_agents.actions.scene import ParseError, Scene
from npcfleet_agents.actions.spec import ActionSpec, GoalKeeper
from npcfleet_agents.api.askers import Asker, Level
from npcfleet_agents.api.control import Request
from npcfleet_agents.api.errors import Unavailable
from npcfleet_agents.api.feed import EventFeed
from npcfleet_agents.api.messages import (
    Action,
    Aside,
    BodyEvent,
    SkillEnded,
    SkillStarted,
    Surroundings,
)
from npcfleet_agents.api.ports import BodyLink
from npcfleet_agents.api.results import Result, failure, success
from npcfleet_agents.dispatch.holds import Holds
from npcfleet_agents.dispatch.ledger import Ledger
from npcfleet_agents.dispatch.order import Errand, Order
from npcfleet_agents.dispatch.rights import occupied, refusal, spoken_to
from npcfleet_agents.dispatch.services import OrderServices
from npcfleet_agents.dispatch.stops import Stops
from npcfleet_agents.host.governor import Governor
from npcfleet_agents.host.job import crashed
from npcfleet_agents.memory.store import Memory
from npcfleet_worldmodel.observation import Observation


class Dispatcher:
    def __init__(
        self,
        registry: Registry,
        link: BodyLink,
        feed: EventFeed,
        tasks: TaskGroup,
        folder: Path | None = None,
        memory: Memory | None = None,
        names: Mapping[str, str] | None = None,
        governor: Governor | None = None,
    ):
        self.folder = folder
        self.memory = memory
        self.names = {} if names is None else names
        self.registry = registry
        self.link = link
        self.ledger = Ledger(feed, memory.ledger if memory else None)
        self.goals: GoalKeeper | None = None
        self.governor = governor or Governor()  # one that no tick feeds slows nothing
        self.stops = Stops()
        self.holds = Holds()
        self._tasks = tasks
        self._asked_for: dict[str, Order] = {}
        self._running: dict[str, Order] = {}
        self._listeners: list[Callable[[Order], None]] = []
        link.subscribe(self._on_body_event)

    def allowed(self, level: Level) -> list[ActionSpec]:
        return [spec for spec in self.registry if spec.level <= level]

    def running(self, npc: str) -> Order | None:
        """The order that occupies the NPC's body."""
        return self._running.get(npc)

    def last_asked(self, npc: str) -> Order | None:
        """The latest order for the body that a player or the owner wanted, ended or not."""
        return self._asked_for.get(npc)

    def goal_line(self, npc: str) -> tuple[str, Level] | None:
        """The goal and its plan, unless it was whispered."""
        return self.goals.line(npc) if self.goals else None

    def on_ended(self, listener: Callable[[Order], None]) -> None:
        self._listeners.append(listener)

    def submit(
        self,
        npc: str,
        request: Request,
        asker: Asker,
        *,
        by_model: bool = False,
        errand: Errand | None = None,
        parsed: Action | None = None,
    ) -> Order:
        """`parsed` is what `parse` has just made of the request."""
        text = (
            request
            if isinstance(request, str)
            else json.dumps(dict(request), default=str, skipkeys=True)
        )
        order = self.ledger.open(npc, text, asker, by_model)
        order.errand, order.may_replace = errand, self.running(npc)
        order.follows = asked.id if (asked := self.last_asked(npc)) else None
        self._tasks.start_soon(self._carry_out, order, parsed or request)
        return order

    def submit_within(self, outer: Order, request: Request, npc: str) -> Order:
        """A step of another order, which has that one's rights and is cancelled with it."""
        order = outer.delegate = self.submit(npc, request, outer.asker, by_model=outer.by_model)
        order.within = (*outer.within, outer.id)
        order.reflex = outer.reflex if npc == outer.npc else None
        return order

    def cancel(self, order: Order, reason: str) -> None:
        """Does nothing to one that has ended."""
        if order.outcome is None:
            order.cancelled = True
            self.link.cancel(order.npc, order.id, reason)
            if order.delegate is not None:
                self.cancel(order.delegate, reason)

    def hold(self, npc: str, why: str) -> None:
        """Ends what the model, a goal or another NPC has it doing, and refuses more of that."""
        self.holds.add(npc, why)
        if (order := self.running(npc)) is not None and not order.is_direct:
            order.replaced = True  # so that a goal takes the step again
            self.cancel(order, f"I am {why}")

    def reply(
        self, npc: str, text: str, asker: Asker, *, by_model: bool = False, turn: str | None = None
    ) -> None:
        """Answers the asker in chat, in a whisper if they whispered."""
        speech = {"action": "say", "text": text, "to": "me" if asker.whispered else None}
        order = self.submit(npc, speech, asker, by_model=by_model)
        order.is_reply, order.turn, order.reply_text = True, turn, text

    async def do(
        self, npc: str, request: Request, asker: Asker, *, by_model: bool = False
    ) -> Result:
        return await self.answer_to(self.submit(npc, request, asker, by_model=by_model))

    async def answer_to(self, order: Order) -> Result:
        """Cancelling the wait ends the order too."""
        try:
            return await order.answered()
        finally:
            if order.result is None:
                self.cancel(order, "it was cancelled")

    async def do_all(
        self, npc: str, requests: Iterable[Request], asker: Asker, turn: str | None = None
    ) -> list[Order]:
        """Runs a model's actions in order, and stops at the first failure."""
        orders: list[Order] = []
        for request in requests:
            order = self.submit(npc, request, asker, by_model=True)
            order.turn, order.after = turn, tuple(each.id for each in orders)
            orders.append(order)
            if not (await order.answered()).ok:
                break
        return orders

    async def parse(self, npc: str, request: Request, asker: Asker) -> Action:
        """Raises `ParseError`, or `Unavailable` while the NPC is not in the world."""
        surroundings = await self.link.surroundings(npc)
        if surroundings is None:
            raise Unavailable(f"{npc} is not in the world")
        return parse(request, self.registry, Scene(surroundings, asker.name, self.registry.topics))

    async def surroundings(self, npc: str) -> Surroundings | None:
        return await self.link.surroundings(npc)

    async def observe(self, npc: str) -> Observation | None:
        await self.governor.gaps.turn("observations")
        observation = await self.link.observe(npc)
        if observation is not None:
            observation.memory.recent = self.ledger.recent(npc)
        return observation

    async def _carry_out(self, order: Order, request: Request | Action) -> None:
        try:
            result = await self._begin(order, request)
        except ParseError as error:
            result = error.result
        except Unavailable as error:
            result = failure("offline", str(error))
        except Exception as error:
            result = crashed(order.npc, order.text, error)
        if result is not None:
            self._end(order, result)

    async def _begin(self, order: Order, request: Request | Action) -> Result | None:
        """Returns None where the body has taken the order over."""
        npc = order.npc
        await self.governor.gaps.turn("orders")
        if isinstance(request, Action):
            action = request
        else:
            action = await self.parse(npc, request, order.asker)
        spec = order.spec = self.registry.spec_of(action)
        order.text = spec.show(action)
        if not order.is_reply and (refused := self._refusal(order, spec, action)):
            return refused
        self.ledger.record_start(order)
        if spec.kind == "query":
            if spec.reads_only:  # any other must keep its place among the NPC's orders
                await self.governor.gaps.turn("queries")
            return await self.link.query(npc, action)
        if spec.kind == "service":
            if order.by_model and npc in self.stops and (overtaken := self._overtaken(order)):
                return overtaken  # or a goal that it sets would undo the stop
            result: Result = await spec.handler(OrderServices(self, order), action)
            return result
        if spec.prepare is not None:
            prepared = await spec.prepare(OrderServices(self, order), action)
            if isinstance(prepared, Result):
                return prepared
            action = prepared
        if order.cancelled:
            return failure("interrupted", "it was cancelled")
        if held := self._held_back(order):
            return held
        if spec.occupies_body and order.reflex is not None and spec.name != "stop":
            if spec.open_ended:
                return failure("invalid_args", f"{spec.name} never ends, so no reflex can use it")
            action = Aside(order.reflex, to_builtins(action))
        elif spec.occupies_body and (busy := self._take_body(order)):
            return busy
        self.link.start(npc, order.id, action)
        return None

    def _refusal(self, order: Order, spec: ActionSpec, action: Action) -> Result | None:
        if held := self._held_back(order):
            return held
        rival = None if order.errand or order.reflex else self.running(order.npc)
        if refused := refusal(spec, order.asker, rival):
            return refused
        listener = spoken_to(action, self.names)
        if listener is None or listener == order.npc:
            return None
        return occupied(listener, self.running(listener))

    def _held_back(self, order: Order) -> Result | None:
        if order.is_direct or order.npc not in self.holds:
            return None
        order.replaced = True
        return failure("interrupted", self.holds.explain(order.npc))

    def _overtaken(self, order: Order) -> Result | None:
        """It yields to a later order that has got to the body first."""
        if not ((asked := self.last_asked(order.npc)) and order.is_overtaken_by(asked)):
            return None
        order.replaced = True
        return failure("interrupted", "I got another order")

    def _take_body(self, order: Order) -> Result | None:
        if overtaken := self._overtaken(order):
            return overtaken
        if (former := self.running(order.npc)) is not None:
            if order.errand and former is not order.may_replace:
                order.replaced = True
                return failure("busy", "I got another order")
            former.replaced = True
        self._running[order.npc] = order
        if order.asker.source != "self" and not order.errand:
            self._asked_for[order.npc] = order
            self.stops.note(order)
        return None

    def _on_body_event(self, event: BodyEvent) -> None:
        if isinstance(event, SkillEnded | SkillStarted) and event.order_id < 0:
            return  # the god's, which no order can reach
        if isinstance(event, SkillEnded):
            self._end(self.ledger.get(event.order_id), event.result)
        elif isinstance(event, SkillStarted):
            order = self.ledger.get(event.order_id)
            open_ended = order.spec is not None and order.spec.open_ended
            order.begin(success("started", f"I started to {order.text}") if open_ended else None)

    def _end(self, order: Order, outcome: Result) -> None:
        if self._running.get(order.npc) is order:
            del self._running[order.npc]
        order.end(outcome)
        self.ledger.record_end(order)
        for listener in self._listeners:
            listener(order)
