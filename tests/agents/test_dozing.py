"""An idle body in a large fleet skips ticks, and does all that it would have done."""

import math
from collections import Counter
from itertools import pairwise
from types import SimpleNamespace

import pytest

from npcfleet_agents.api.messages import Reacted
from npcfleet_agents.body.body import Arrival, Body
from npcfleet_agents.host.cohorts import CohortClock, gather
from npcfleet_agents.host.dozing import (
    CYCLE_TICKS,
    DEEP_DOZE_TICKS,
    DOZE_TICKS,
    HUGE_FLEET,
    LARGE_FLEET,
    MOST_PAUSES,
    VAST_FLEET,
)
from npcfleet_agents.host.session import Session
from npcfleet_agents.skills.reflexes import REFLEXES
from tests.agents.rig import Rig
from tests.sandbox.rig import START


class Tape:
    """Keeps what a transport read and wrote, and plays it to another session."""

    closed = None

    def __init__(self, inner=None):
        self.inner, self.reads = inner, 0
        self.received = self.sent = b""

    def read(self):
        self.reads += 1
        if self.inner is not None:
            self.received = self.inner.read()
        return self.received

    def write(self, data):
        self.sent += data
        if self.inner is not None:
            self.inner.write(data)


class Twins:
    """Steve may doze. His twin never does, and gets his bytes on the ticks that he read them."""

    def __init__(self):
        self.rig = Rig(view_distance=3)
        arrival = Arrival("steve", self.rig.sandbox.world.data.version, "localhost", 0)
        self.steve, self.twin = (
            Session(Body(arrival, self.rig.shared), tape, self.rig.events.append)
            for tape in (Tape(self.rig.sandbox.connect()), Tape())
        )
        self.steve.doze.fleet_size = LARGE_FLEET
        self.now = 0
        self.tick(60)
        self.rig.sandbox.teleport("steve", START)
        self.tick(20)

    def tick(self, ticks):
        """Returns on how many of them he read."""
        return len(self.reading_ticks(ticks))

    def reading_ticks(self, ticks):
        steve, his, twins = self.steve, self.steve.transport, self.twin.transport
        found = []
        for _ in range(ticks):
            his.received = his.sent = twins.sent = b""
            his.reads, is_held = 0, steve.doze.held
            self.now += 1
            self.rig.tick()
            if steve.listen(self.now):
                steve.sense()
                steve.act()
                assert steve.end_tick() is None
            twins.received = his.received
            assert is_held or self.twin.tick() is None
            assert his.sent == twins.sent
            found += [self.now] * his.reads
        return found

    def order(self, text):
        for session in (self.steve, self.twin):
            session.start(1, self.rig.parse(session.body, text), self.rig.registry)


@pytest.fixture
def twins():
    return Twins()


def test_it_reads_seldom_and_sends_the_same(twins):
    assert 250 <= twins.tick(1000) <= 300
    assert not twins.rig.sandbox.kicks


@pytest.mark.parametrize("phase", range(DOZE_TICKS))
def test_an_order_wakes_it_at_once(twins, phase):
    twins.tick(phase)
    twins.order("travel to ~9 ~ ~")
    assert twins.tick(20) == 20
    assert twins.steve.body.tick == twins.twin.body.tick
    twins.tick(60)
    assert twins.rig.result(1).code == "arrived"


def test_in_a_huge_fleet_a_walker_reads_as_seldom_and_heeds_a_set_back(twins):
    twins.steve.doze.fleet_size = HUGE_FLEET
    assert twins.tick(100) == 100 // DOZE_TICKS
    twins.order("travel to ~12 ~ ~")
    assert twins.tick(20) <= 1 + 20 // DOZE_TICKS
    twins.rig.sandbox.teleport("steve", START)
    twins.tick(120)
    assert twins.rig.result(1).code == "arrived"
    assert twins.rig.sandbox.players["steve"].position[0] == pytest.approx(START[0] + 12, abs=0.5)
    assert not twins.rig.sandbox.kicks


def test_it_falls_dies_and_comes_back(twins):
    x, y, z = START
    twins.rig.sandbox.teleport("steve", (x, y + 2, z))
    twins.tick(20)
    assert twins.steve.body.player.y == y
    twins.rig.sandbox.kill("steve")
    twins.tick(DOZE_TICKS + 1)
    assert twins.steve.status == "dead"
    twins.tick(80)
    assert twins.steve.status == "online"


def test_it_sleeps_through_no_reflex_but_that_for_air():
    assert [each.name for each in REFLEXES if each.every % DOZE_TICKS] == ["breathe"]


@pytest.fixture
def vast(twins):
    twins.steve.doze.fleet_size = VAST_FLEET
    twins.tick(6 * CYCLE_TICKS)
    return twins


def longest_gap(ticks):
    return max(later - earlier for earlier, later in pairwise(ticks))


@pytest.mark.parametrize("cohort", [0, 1, 7, 19])
def test_in_a_vast_fleet_it_falls_in_with_its_cohort_and_reads_twice_a_second(vast, cohort):
    vast.steve.doze.cohort = cohort
    assert longest_gap(vast.reading_ticks(7 * CYCLE_TICKS)) == DEEP_DOZE_TICKS
    reads = vast.reading_ticks(1000)
    phases = Counter((each - cohort) % CYCLE_TICKS for each in reads)
    assert phases[0] == phases[8] == 50
    assert len(phases) <= 3  # the second's report of its position may fall on a look
    assert not vast.rig.sandbox.kicks


def test_an_order_ends_a_hold(vast):
    vast.steve.doze.cohort = 9
    while not vast.steve.doze.held:
        vast.tick(1)
    vast.order("travel to ~9 ~ ~")
    vast.tick(2)
    assert vast.steve.body.controls.forward


def test_with_a_monster_near_it_dozes_lightly(vast):
    x, y, z = START
    vast.rig.sandbox.run(f"summon zombie {x + 40} {y} {z}", check=True)
    assert longest_gap(vast.reading_ticks(2 * CYCLE_TICKS)) == DEEP_DOZE_TICKS
    vast.rig.sandbox.run(f"summon zombie {x + 15} {y} {z}", check=True)
    vast.tick(DEEP_DOZE_TICKS + 2)
    assert longest_gap(vast.reading_ticks(2 * CYCLE_TICKS)) <= DOZE_TICKS
    vast.tick(400)
    assert "fight" in [each.reflex for each in vast.rig.events if isinstance(each, Reacted)]


@pytest.mark.parametrize("phase", range(0, CYCLE_TICKS, 3))
def test_from_a_deep_doze_it_digs_itself_out_as_its_twin_does(vast, phase):
    vast.tick(phase)
    x, y, z = map(math.floor, START)
    vast.rig.sandbox.run(f"fill {x} {y} {z} {x} {y + 1} {z} sand", check=True)
    vast.tick(DEEP_DOZE_TICKS + 2)
    assert vast.steve.work.reflex.text == "escape"
    vast.tick(200)


def test_a_deep_doze_sleeps_through_no_reflex_that_time_alone_could_call():
    assert [each.name for each in REFLEXES if each.every % CYCLE_TICKS] == [
        "escape",
        "breathe",
        "fight",
    ]


def test_cohorts_are_of_one_size_and_keep_neighbours_together():
    def session(x):
        return SimpleNamespace(
            body=SimpleNamespace(player=SimpleNamespace(x=x, z=0)), doze=SimpleNamespace()
        )

    sessions = [session(1000 * (number % 10)) for number in range(400)]
    gather(sessions)
    assert set(Counter(each.doze.cohort for each in sessions).values()) == {400 // CYCLE_TICKS}
    assert len({(each.body.player.x, each.doze.cohort) for each in sessions}) == CYCLE_TICKS


def cohort_ticks(seconds_left, cost):
    """For each tick, whether the cohorts had it."""
    left, had = [0.0], []
    clock = CohortClock(lambda: left[0])

    def step():
        left[0] -= cost
        had[-1] = True

    for left[0] in seconds_left:
        had.append(False)
        clock.advance(step)
    assert (clock.now, clock.pauses) == (had.count(True), had.count(False))
    return had


def test_cohorts_wait_out_a_tick_that_has_less_time_left_than_they_took():
    assert cohort_ticks([0.03, 0.03, 0.012, 0.03], cost=0.012) == [True, True, False, True]
    assert all(cohort_ticks([0.03, 0.03, 0.012, 0.03], cost=0.002))
    assert all(cohort_ticks([math.inf] * 5, cost=1))


def test_a_stall_among_the_cohorts_costs_them_one_tick():
    assert cohort_ticks([0.03] * 3, cost=0.045) == [True, False, True]


def test_a_silent_server_is_given_up_on_the_tick_that_its_twin_does(vast):
    vast.steve.transport.inner = None
    vast.steve.transport.received = vast.twin.transport.received = b""
    for session in (vast.steve, vast.twin):
        while (ending := session.tick()) is None:
            pass
        assert "nothing for 30 seconds" in ending.reason
    assert vast.steve.body.tick == vast.twin.body.tick


def test_however_late_the_ticks_a_doze_is_drawn_out_by_so_many_and_no_more():
    had = [tick for tick, has in enumerate(cohort_ticks([-1] * 300, cost=0.01)) if has]
    dozes = [end - start for start, end in zip(had, had[DEEP_DOZE_TICKS:], strict=False)]
    assert max(dozes) == DEEP_DOZE_TICKS + MOST_PAUSES
