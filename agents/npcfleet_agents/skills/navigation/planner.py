"""A trip's searches, paid for from the fleet's budget, and what they learn from each other."""

from collections import Counter
from math import floor

from npcfleet_agents.body.body import Body
from npcfleet_protocol.values import Vec3
from npcfleet_worldmodel.chunks import ChunkKey, Column
from npcfleet_worldmodel.paths.goals import Goal
from npcfleet_worldmodel.paths.path import Path
from npcfleet_worldmodel.paths.route import Route
from npcfleet_worldmodel.paths.search import Search

# With this many steps of a leg left, the next is planned from a spot half as far ahead.
_PLAN_AHEAD_STEPS = 32
_REMEMBERED_CHUNKS = 14  # each way from the goal


class Planner:
    def __init__(self, body: Body, goal: Goal, max_nodes: int) -> None:
        self.avoid: dict[Vec3, float] = {}
        self._body, self._goal, self._max_nodes = body, goal, max_nodes
        self._search: Search | None = None
        self._seen: Counter[ChunkKey] = Counter()
        self._searched: dict[ChunkKey, Column] = {}
        self._revision: int | None = None
        self._remembered: dict[ChunkKey, Column] = {}

    @property
    def start(self) -> Vec3 | None:
        """Where the search under way starts from."""
        return self._search.start if self._search else None

    @property
    def nodes(self) -> int:
        """How many the search under way has looked at."""
        return self._search.nodes if self._search else 0

    @property
    def saw_these_blocks(self) -> bool:
        """Whether the last search read the terrain as it is now, and nothing else."""
        return self._revision == self._body.view.terrain.revision and not self._remembered

    def begin(self, start: Vec3) -> Vec3:
        """Start a search, and return the spot that it starts from."""
        terrain = self._body.view.terrain
        self._searched, self._revision = dict(terrain.columns), terrain.revision
        self._search = Search(
            terrain,
            start,
            self._goal,
            avoid=self.avoid,
            seen=self._seen,
            remembered=self._remembered,
            max_nodes=self._max_nodes,
        )
        return self._search.start

    def abandon(self) -> None:
        if self._search:
            self._search.close()
        self._search = None

    def poll(self) -> Path | None:
        """Do this tick's share of the search. Hands over the path once there is one."""
        path = self.work()
        if path:
            self._search = None
            if path.status == "partial" and path.steps:
                self._seen.update(self._searched.keys())
                self._remember()
        return path

    def has_new_chunks(self) -> bool:
        return not self._body.view.terrain.columns.keys() <= self._searched.keys()

    def plan_ahead(self, route: Route) -> None:
        """Find the next leg while the last of this one is walked."""
        if self._search is None:
            if route.path.status != "partial":
                return
            left = route.blocks_left(self._body.player.position)
            if left > min(_PLAN_AHEAD_STEPS, len(route.path.steps)) or not self.has_new_chunks():
                return
            self.begin(route.cut(_PLAN_AHEAD_STEPS // 2))
        path = self.work()
        if path and path.steps:
            self.poll()
            route.extend(path)

    def _remember(self) -> None:
        """Keep what lies around a goal that has been seen but not reached, to go round to it."""
        x, z = floor(self._goal.x) >> 4, floor(self._goal.z) >> 4
        if self._remembered or (x, z) in self._searched:
            for key, column in self._searched.items():
                if max(abs(key[0] - x), abs(key[1] - z)) <= _REMEMBERED_CHUNKS:
                    self._remembered[key] = column

    def work(self) -> Path | None:
        """As `poll`, but it keeps the path to be polled for."""
        search, budget = self._search, self._body.search_budget
        if search and not search.path:
            share = budget.claim()
            budget.refund(share - search.advance(share))
        return search.path if search else None
