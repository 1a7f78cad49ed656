"""Who has a body: a controller, a reflex or one order, and any skills that run alongside."""

from collections.abc import Callable
from typing import Protocol

from npcfleet_agents.api.inputs import Input, TakeOver
from npcfleet_agents.api.messages import Action, BodyEvent, Reacted, SkillEnded, SkillStarted
from npcfleet_agents.api.results import Result, failure
from npcfleet_agents.body.body import Body
from npcfleet_agents.host.instinct import Instinct
from npcfleet_agents.host.job import Job, crashed
from npcfleet_agents.skills.piloting.pilot import Pilot
from npcfleet_agents.skills.reflexes import REFLEXES
from npcfleet_agents.skills.waiting import ANSWER_TICKS

__all__ = ["Handlers", "Job", "Work", "crashed"]

_RECALL_TICKS = ANSWER_TICKS + 20
_PILOTED = "an outside controller has my body"


class Handlers(Protocol):
    """Turns actions into work. The host knows no action by name."""

    def job(self, body: Body, action: Action) -> Job: ...

    def query(self, body: Body, action: Action) -> Result: ...


class Work:
    """A skill that awaits the server's word on a change keeps the body until it has it."""

    def __init__(self, body: Body, emit: Callable[[BodyEvent], None]) -> None:
        self.jobs: dict[int, Job] = {}  # by order
        self.main: Job | None = None
        self.reflex: Job | None = None
        self.aside: Job | None = None  # an order of an owner's reflex
        self.pilot: Pilot | None = None  # while an outside controller has the body
        self.last_end: tuple[int, Result | None] = 0, None  # of a main job: tick and result
        self._body = body
        self._emit = emit
        self._instinct = Instinct(body, REFLEXES)
        self._flight: Job | None = None  # the pilot's
        self._holder: Job | None = None  # whose skill last worked the body, and is still open
        self._farewell: Result | None = None  # how the holder's order ends, once it lets go
        self._recalled_at = 0

    @property
    def is_idle(self) -> bool:
        return not (self.jobs or self.reflex or self._flight or self._holder)

    @property
    def has_resting_reflex(self) -> bool:
        return self._instinct.has_resting

    def start(self, order_id: int, job: Job) -> None:
        if not job.alongside:
            if (refusal := self._refusal(job)) is not None:
                self._emit(SkillEnded(self._body.name, order_id, job.close(self._body) or refusal))
                return
            if job.aside_for is not None:
                self.aside = job
            else:
                self.end_main(failure("interrupted", "I got another order"))
                if (cut := self.reflex and self.reflex.reflex) and cut.gives_way:
                    self._instinct.given_way.add(cut.name)
                self.main, self.reflex = job, None
        self.jobs[order_id] = job

    def steer(self, given: Input) -> bool:
        """Returns whether the input was taken."""
        if not isinstance(given, TakeOver):
            return self.pilot is not None and self.pilot.give(given)
        self.end_main(failure("interrupted", _PILOTED))
        self.reflex = None
        if self.pilot is None:
            self.pilot = Pilot(self._body, given.screen)
            self._flight = Job(None, "piloted", "idle", False, None, restart=self.pilot.fly)
        self.pilot.leaving = False
        return True

    def step(self) -> None:
        if self.jobs:
            self._step_orders()
        if self._instinct.is_due:
            self._heed_instinct()
        job_now = self._first_claim
        if self._holder is not None and self._holder is not job_now:
            self._recall(self._holder)
            job_now = self._first_claim
        if job_now is not None and self._holder in (None, job_now):
            self._holder, self._body.progress = job_now, job_now.progress
            self._body.attention.recalled = False
            self._run(job_now)
        elif self._holder is None and self._body.view.inventory.open:
            self._body.hands.close_window()  # a plugin's menu, or one that came too late

    def end(self, order_id: int, result: Result) -> None:
        job = self.jobs.get(order_id)
        if job is None:
            return
        if job is self._holder and self._body.attention.unconfirmed:
            self._farewell = self._farewell or result
            self._dismiss(job, result)
        else:
            self._finish(job, job.with_progress(result))

    def end_main(self, result: Result) -> None:
        """And an aside, which a new order cuts short as it does any reflex."""
        for order_id in [key for key, job in self.jobs.items() if job in (self.main, self.aside)]:
            self.end(order_id, result)

    def end_all(self, result: Result) -> None:
        self.interrupt(result)
        for job in list(self.jobs.values()):
            self._finish(job, job.with_progress(result))

    def interrupt(self, result: Result) -> None:
        """The body has left the world, so no answer will come. A begun skill cannot pause."""
        self.reflex = None
        if self.pilot is not None:
            self.pilot.forget()
        if self._holder is not None:
            self._let_go(self._holder)
        if (aside := self.aside) is not None:
            self._finish(aside, aside.with_progress(result))
        if (main := self.main) is not None and main.begun and not main.outlasts_death:
            self._finish(main, main.with_progress(result))

    @property
    def _first_claim(self) -> Job | None:
        return self._flight or self.reflex or self.aside or self.main

    def _step_orders(self) -> None:
        for order_id, job in list(self.jobs.items()):
            if (job.alongside or job in (self.main, self.aside)) and (overdue := job.count_tick()):
                self.end(order_id, overdue)
            elif job.alongside:
                self._run(job)

    def _refusal(self, job: Job) -> Result | None:
        if self.pilot is not None and not self.pilot.leaving:
            return failure("busy", f"{_PILOTED}, until it disconnects")
        if job.aside_for is not None and self.aside is not None:
            return failure("busy", f"the {self.aside.aside_for} reflex has my body")
        return None

    def _heed_instinct(self) -> None:
        main = self.aside or self.main
        if self.pilot is not None:
            return
        if main is not None and not (main.begun and main.restart):
            return  # an order's first tick answers for its preconditions
        running = self.reflex.reflex if self.reflex else None
        if urge := self._instinct.urge(main.activity if main else "idle", running):
            reflex, skill = urge
            self.reflex = Job(skill, reflex.name, "idle", False, None, reflex=reflex)

    def _recall(self, holder: Job) -> None:
        body, attention = self._body, self._body.attention
        if not attention.recalled:
            attention.recalled, self._recalled_at = True, body.tick
        if attention.unconfirmed:
            self._run(holder)
        patience_over = body.tick - self._recalled_at > _RECALL_TICKS
        if self._holder is holder and (not attention.unconfirmed or patience_over):
            self._let_go(holder)

    def _let_go(self, holder: Job) -> None:
        if self._farewell is not None:
            self._finish(holder, holder.with_progress(self._farewell))
        elif (crash := self._close(holder)) is not None:
            self._finish(holder, crash)

    def _run(self, job: Job) -> None:
        if (result := job.advance(self._body)) is not None:
            self._finish(job, result)
        elif not job.begun:
            job.begun = True
            if (order_id := self._order_of(job)) is not None:
                self._emit(SkillStarted(self._body.name, order_id))

    def _finish(self, job: Job, result: Result) -> None:
        result = self._close(job) or result
        self._dismiss(job, result)
        if job.reflex is not None:
            if not result.ok:
                self._instinct.rest(job.reflex)
            self._emit(Reacted(self._body.name, job.reflex.name, result))
        elif (order_id := self._order_of(job)) is not None:
            del self.jobs[order_id]
            self._emit(SkillEnded(self._body.name, order_id, result))

    def _dismiss(self, job: Job, result: Result) -> None:
        if job is self.main:
            self.main, self.last_end = None, (self._body.tick, result)
            self._instinct.given_way.clear()
        elif job is self.reflex:
            self.reflex = None
        elif job is self.aside:
            self.aside = None
        elif job is self._flight:
            self._flight = self.pilot = None

    def _close(self, job: Job) -> Result | None:
        crash = job.close(self._body)
        if job is self._holder:
            self._holder = self._farewell = None
            self._body.rest()
        return crash

    def _order_of(self, job: Job) -> int | None:
        return next((key for key, each in self.jobs.items() if each is job), None)
