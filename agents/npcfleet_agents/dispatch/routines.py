"""Runs an owner's coroutine, which works an NPC through ordinary orders alone."""

import math
import traceback
from collections.abc import Awaitable, Callable, Mapping
from pathlib import Path
from typing import Any, NoReturn

import anyio
import msgspec
import structlog

from npcfleet_agents.api.askers import UNPROMPTED
from npcfleet_agents.api.errors import BadInput
from npcfleet_agents.api.messages import BodyState
from npcfleet_agents.api.results import Result, failure, not_in_the_world, success
from npcfleet_agents.dispatch.dispatcher import Dispatcher
from npcfleet_agents.dispatch.order import Order
from npcfleet_worldmodel.observation import Observation

log = structlog.get_logger()

MOST_CALLS = 1000  # to its NPC, in one run
OWN_WAIT_SECONDS = 60.0  # of the wall's, on anything but its NPC
_DEEPEST = 16  # routines that call routines


class Actor:
    """The NPC for which an action or a reflex runs."""

    def __init__(self, routine: "Routine") -> None:
        self._routine = routine

    @property
    def name(self) -> str:
        return self._routine.npc

    @property
    def asker(self) -> str | None:
        """The player who gave the order. None for the console, and in a reflex."""
        return self._routine.asker.name

    @property
    def position(self) -> tuple[float, float, float]:
        return self._routine.state().position or (0.0, 0.0, 0.0)

    @property
    def health(self) -> float:
        return self._routine.state().health or 0.0

    @property
    def food(self) -> int:
        return self._routine.state().food or 0

    @property
    def busy(self) -> bool:
        """Whether an order has its body."""
        return self._routine.state().activity != "idle"

    async def do(self, action: str | Mapping[str, Any]) -> Result:
        """Runs an action to its result. A failure is a result too, not an exception."""
        return await self._routine.do(action)

    async def must(self, action: str | Mapping[str, Any]) -> Result:
        """As `do`, but a failure ends the whole function, with that result."""
        result = await self._routine.do(action)
        return result if result.ok else await self._routine.end(result)

    async def observe(self) -> Observation:
        return await self._routine.observe()


class Routine:
    """One run: for an order, or as a reflex if there is none. `source` is the owner's file."""

    def __init__(
        self, dispatcher: Dispatcher, npc: str, name: str, source: str, order: Order | None = None
    ) -> None:
        self.npc = npc
        self.asker = order.asker if order else UNPROMPTED
        self._dispatcher = dispatcher
        self._name = name
        self._source = source
        self._order = order
        self._last_asked = dispatcher.last_asked(npc)
        self._scope = anyio.CancelScope()
        self._calls = self._waits = 0
        self._outcome = success("done", "Done")  # the first failure, or else the latest result
        self._ending: Result | None = None
        self._is_over = False

    async def run(self, function: Callable[[Actor], Awaitable[object]]) -> Result:
        """Raises nothing of the function's."""
        if self._order and len(self._order.within) > _DEEPEST:
            return failure("invalid_args", f"`{self._name}` calls itself without end")
        try:
            with self._scope:
                self._mind_the_wait()
                returned = await function(Actor(self))
                return self._ending or (self._outcome if returned is None else _checked(returned))
        except (Exception, SystemExit) as error:
            return self._crashed(error)
        except anyio.get_cancelled_exc_class() as error:
            if anyio.current_effective_deadline() == -math.inf:
                raise  # the fleet is closing
            return self._ending or self._crashed(error)  # or it would cancel the fleet's tasks
        finally:
            self._is_over = True
        late = f"`{self._name}` waited {OWN_WAIT_SECONDS:g} seconds for something of its own"
        return self._ending or failure("timeout", late)

    def state(self) -> BodyState:
        return self._dispatcher.link.state(self.npc)

    async def do(self, request: str | Mapping[str, Any]) -> Result:
        if not isinstance(request, str | Mapping):
            raise BadInput(f"an action is text or a dict, not {type(request).__name__}")
        await self._go_on()
        inner = self._submit(request)
        self._mind_the_wait(+1)
        try:
            result = await self._answer_to(inner)
        finally:
            self._mind_the_wait(-1)
        if inner.replaced or inner.cancelled:
            await self.end(result)
        self._outcome = result if self._outcome.ok else self._outcome
        return result

    async def observe(self) -> Observation:
        await self._go_on()
        return await self._dispatcher.observe(self.npc) or await self.end(self._offline())

    async def end(self, result: Result) -> NoReturn:
        """By cancellation, which the function's own `except Exception` does not stop."""
        self._ending = self._ending or result
        self._scope.cancel()
        await anyio.lowlevel.checkpoint()
        raise anyio.get_cancelled_exc_class()  # in a task that the function left behind

    def _submit(self, request: str | Mapping[str, Any]) -> Order:
        if self._order is not None:
            return self._dispatcher.submit_within(self._order, request, self.npc)
        inner = self._dispatcher.submit(self.npc, request, self.asker)
        inner.reflex = self._name
        return inner

    async def _answer_to(self, inner: Order) -> Result:
        try:
            takes_the_body = await inner.began() and inner.spec and inner.spec.occupies_body
            if takes_the_body and self._order and not self._order.is_under_way:
                self._order.begin(None)
            return await inner.answered()
        finally:
            if inner.result is None:
                self._dispatcher.cancel(inner, "it was cancelled")

    async def _go_on(self) -> None:
        await anyio.lowlevel.checkpoint()
        is_away = await self._dispatcher.surroundings(self.npc) is None  # a `stop` may come in this
        self._calls += 1
        order, latest = self._order, self._dispatcher.last_asked(self.npc)
        is_its_own = order and latest and order.id in latest.within
        was_passed = order and latest and order.is_overtaken_by(latest)  # before it began
        if self._is_over or (order and order.cancelled):
            await self.end(failure("interrupted", "it was cancelled"))
        elif was_passed or (latest is not self._last_asked and not is_its_own):
            await self.end(failure("interrupted", "I got another order"))
        elif is_away:
            await self.end(self._offline())
        elif self._calls > MOST_CALLS:
            message = f"`{self._name}` did not end within {MOST_CALLS} steps"
            await self.end(failure("timeout", message))

    def _mind_the_wait(self, change: int = 0) -> None:
        """An order has a deadline of its own."""
        self._waits += change
        self._scope.deadline = math.inf if self._waits else anyio.current_time() + OWN_WAIT_SECONDS

    def _offline(self) -> Result:
        return not_in_the_world(self.npc)

    def _crashed(self, error: BaseException) -> Result:
        """Players read the result, so only the log has the path and the error's words."""
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {each.lineno}" for each in frames if each.filename == self._source]
        line, kind = "".join(lines[-1:]), type(error).__name__
        log.error(f"{self._source}{line}: `{self._name}` crashed: {kind}: {error}", npc=self.npc)
        where = f"{Path(self._source).name}{line}"
        return failure("interrupted", f"`{self._name}` crashed: {kind} ({where}); see the log")


def _checked(returned: object) -> Result:
    """A result is stored and served, so it must be plain data."""
    if not isinstance(returned, Result):
        kind = type(returned).__name__
        raise TypeError(f"it returned a {kind}: return done(...), failure(...) or nothing")
    return msgspec.json.decode(msgspec.json.encode(returned), type=Result)
