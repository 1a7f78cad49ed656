"""One journey to a goal: plan, walk, and plan again until it ends one way or another."""

from collections.abc import Callable, Generator
from math import dist, inf

from npcfleet_agents.api.results import FailureCode, failure, success
from npcfleet_agents.body.body import Body
from npcfleet_agents.skills.navigation.log import TripLog
from npcfleet_agents.skills.navigation.planner import Planner
from npcfleet_agents.skills.navigation.walker import Outcome, Walker, hold
from npcfleet_agents.skills.waiting import Skill
from npcfleet_protocol.values import Vec3
from npcfleet_worldmodel.paths.goals import Goal
from npcfleet_worldmodel.paths.moves import WALK
from npcfleet_worldmodel.paths.path import Path
from npcfleet_worldmodel.paths.route import Route
from npcfleet_worldmodel.paths.search import MAX_NODES

_CHUNK_WAIT_TICKS = 200
_MAX_DETOUR_TICKS = 1800  # spent on legs that end no nearer than an earlier one
_MAX_TROUBLES = 5  # in one place
_SAME_PLACE = 8  # blocks
_AVOID_TICKS = {Outcome.STRAYED: 20, Outcome.STUCK: 100, Outcome.SET_BACK: 100, Outcome.LOCKED: inf}


class GiveUp(Exception):
    def __init__(self, code: FailureCode, reason: str) -> None:
        self.code: FailureCode = code
        self.reason = reason


class Trip:
    """It ends as `interrupted` once `is_outdated()` holds and the body can safely stop."""

    def __init__(
        self,
        body: Body,
        goal: Goal,
        log: TripLog,
        *,
        max_nodes: int = MAX_NODES,
        is_outdated: Callable[[], bool] = lambda: False,
    ) -> None:
        self._body, self._goal, self._log, self._is_outdated = body, goal, log, is_outdated
        self._planner = Planner(body, goal, max_nodes)
        self._met_locked_door = False
        self._nearest, self._gained_at = inf, body.own_tick
        self._troubles, self._troubled_at = 0, body.player.position

    def run(self) -> Skill:
        player = self._body.player
        try:
            yield from self._journey()
        except GiveUp as end:
            message = f"{end.reason}; {self._goal.distance(player.position):.0f} blocks short"
            return failure(end.code, message, **self._log.facts(self._goal))
        finally:
            self._body.controls.release()
            self._body.route = ()
            self._planner.abandon()
        message = f"arrived at {player.x:.1f} {player.y:.1f} {player.z:.1f}"
        return success("arrived", message, **self._log.facts(self._goal))

    def _journey(self) -> Generator[None, None, None]:
        body = self._body
        while True:
            self._check_time()
            path = yield from self._plan()
            avoid, is_fresh = self._planner.avoid, self._planner.saw_these_blocks
            route = Route(body.view.terrain, body.player.position, path, avoid, is_fresh=is_fresh)
            walker = Walker(body, route)
            outcome = yield from self._walk(route, walker)
            if outcome is Outcome.FINISHED:
                if route.path.status == "partial":
                    continue
                outcome = yield from self._finish(route, walker)
                if outcome is Outcome.FINISHED:
                    return
            self._learn_from(outcome, route.spot_ahead(body.player.position))
            body.controls.release()
            yield

    def _plan(self) -> Generator[None, None, Path]:
        """A path that leads somewhere, from where the body is."""
        body, planner = self._body, self._planner
        yield from self._land()
        while True:
            start = planner.start or planner.begin(body.player.position)
            while not (path := planner.poll()):
                yield from self._idle(start)
            if path.status == "none":
                if self._met_locked_door:
                    raise GiveUp("refused", "a door on the way would not open")
                raise GiveUp("no_path", "found no way there")
            if path.steps or path.status == "complete":
                return path
            yield from self._await_chunks(start)

    def _land(self) -> Generator[None, None, None]:
        while not WALK.can_cancel(self._body.player):
            yield from self._idle(None)

    def _await_chunks(self, position: Vec3) -> Generator[None, None, None]:
        for _ in range(_CHUNK_WAIT_TICKS):
            yield from self._idle(position)
            if self._planner.has_new_chunks():
                return
        raise GiveUp("no_path", "the server sends no chunks beyond here")

    def _walk(
        self, route: Route, walker: Walker, weighed: Path | None = None
    ) -> Generator[None, None, Outcome]:
        body, doors, terrain = self._body, self._log.doors, self._body.view.terrain
        doorless, revision = None, 0  # the step that was last found free of doors, and when
        while not (outcome := walker.review()):
            if route.path is not weighed:
                weighed = route.path
                self._weigh(route)
            self._check_time()
            if doors.opened and (yield from doors.shut_behind(s.end for s in route.steps[:3])):
                continue
            if route.step is not doorless or terrain.revision != revision:
                if door := route.door_in_way():
                    if not (yield from doors.swing(door)):
                        return Outcome.LOCKED
                    continue
                doorless, revision = route.step, terrain.revision
            self._planner.plan_ahead(route)
            walker.drive()
            yield
            if route.step.move.can_cancel(body.player):
                self._check_goal()
        return outcome

    def _finish(self, route: Route, walker: Walker) -> Generator[None, None, Outcome]:
        outcome = yield from walker.settle(self._check_goal)
        if outcome is Outcome.FINISHED and (yield from self._log.doors.shut_behind(())):
            outcome = yield from walker.settle(self._check_goal)
        inside = route.path.goal.contains(self._body.player.position)
        return Outcome.STRAYED if outcome is Outcome.FINISHED and not inside else outcome

    def _weigh(self, route: Route) -> None:
        """Take a new path's measure: a long way round earns time, an endless one ends the trip."""
        body, path = self._body, route.path
        body.route = [step.end for step in route.steps]
        self._log.legs += 1
        if path.status == "complete":
            self._log.allow_for(path.ticks)
        elif (left := self._goal.distance(path.end)) < self._nearest - 1:
            self._nearest, self._gained_at = left, body.own_tick + round(path.ticks)
        elif body.own_tick - self._gained_at > _MAX_DETOUR_TICKS:
            raise GiveUp("no_path", "found no way round")

    def _learn_from(self, outcome: Outcome, spot: Vec3) -> None:
        self._planner.abandon()
        self._log.replans += 1
        if outcome is Outcome.BLOCKED:
            return
        self._log.retries += 1
        self._met_locked_door |= outcome is Outcome.LOCKED
        avoid, position = self._planner.avoid, self._body.player.position
        avoid[spot] = avoid.get(spot, 0) + _AVOID_TICKS[outcome]
        if dist(position, self._troubled_at) > _SAME_PLACE:
            self._troubles, self._troubled_at = 0, position
        self._troubles += 1
        if self._troubles > _MAX_TROUBLES:
            if outcome in (Outcome.SET_BACK, Outcome.LOCKED):
                raise GiveUp("refused", "the server would not let me pass")
            raise GiveUp("timeout", "stuck")

    def _idle(self, position: Vec3 | None) -> Generator[None, None, None]:
        self._check_time()
        self._body.controls.release()
        if position:
            hold(self._body, position)
        yield

    def _check_goal(self) -> None:
        if self._is_outdated():
            raise GiveUp("interrupted", "the goal moved")

    def _check_time(self) -> None:
        if self._log.is_overdue:
            raise GiveUp("timeout", "ran out of time")
