"""What is slowed gets its turn in the end, and does not fail for having waited."""

import math
from collections import Counter

import pytest

from npcfleet.testing import assert_replays
from npcfleet_agents.api.askers import CONSOLE
from npcfleet_agents.host.recorded_inputs import _PromptedScans
from npcfleet_agents.host.work import Job
from npcfleet_agents.skills.navigation.travel import travel
from npcfleet_worldmodel.paths.budget import SCAN_PRICE_PER_TICK, ScanLine, SearchBudget, Stopwatch
from npcfleet_worldmodel.paths.goals import Near
from tests.agents.mind.rig import minds_rig
from tests.agents.rig import Rig, fleet_on
from tests.replay.rig import capture_of
from tests.sandbox.rig import flat


def test_two_hundred_searches_take_turns_at_useful_shares():
    budget, ticks = SearchBudget(1200), []
    for _ in range(51):
        budget.refill()
        ticks.append([budget.claim() for _ in range(200)])
    assert all(Counter(tick) == {100: 12, 0: 188} for tick in ticks[1:])
    assert {sum(search) for search in zip(*ticks[1:], strict=True)} == {300}
    assert budget.waiting == 188


def test_in_real_time_the_nodes_of_a_tick_follow_what_they_cost():
    budget, now = SearchBudget(1200), [0.0]
    budget.stopwatch = Stopwatch(lambda: now[0])

    def share_at(node_seconds):
        for _ in range(40):
            budget.refill()
            now[0] += (share := budget.claim()) * node_seconds
            budget.refund(0)
        return share

    assert [share_at(each) for each in (40e-6, 1e-6, 1e-3)] == pytest.approx(
        [250, 1200, 150], abs=1
    )
    for _ in range(10):
        budget.stopwatch.note_tick(was_full=True)
    assert [share_at(10e-6) for _ in range(2)][-1] == pytest.approx(500, abs=1)


def test_in_real_time_short_searches_pass_on_what_they_leave():
    budget, served = SearchBudget(150), 0
    budget.stopwatch = Stopwatch(lambda: 0.0)
    for _ in range(100):
        budget.refill()
        for _ in range(50):
            if share := budget.claim():
                served += 1
                budget.refund(share - 20)
    assert 600 <= served <= 100 * 150 / 20


def test_a_tick_that_is_running_out_serves_one_search_and_each_in_its_turn():
    budget, served = SearchBudget(), []
    budget.stopwatch = Stopwatch(lambda: 0.0, is_pressed=lambda: True)
    for _ in range(31):
        budget.refill()
        served.append([search for search in range(3) if budget.claim()])
    assert {len(each) for each in served[1:]} == {1}
    assert {each for (each,) in served[1:]} == {0, 1, 2}


@pytest.mark.parametrize("slowdown", [1, 8])
def test_a_thousand_scans_are_served_in_order_at_the_price_of_a_tick(slowdown):
    budget = SearchBudget()
    budget.slowdown = slowdown
    for _ in range(100):  # which saves nothing up
        budget.refill()
    tickets, ticks = [budget.scans.join(2) for _ in range(1000)], 0
    assert sum(map(budget.scans.is_due, tickets)) == 1000 - budget.scans.waiting <= 4
    while not budget.scans.is_due(tickets[-1]):
        budget.refill()
        ticks += 1
    assert ticks == pytest.approx(2000 * slowdown / SCAN_PRICE_PER_TICK, abs=2)


def test_what_a_long_plan_overspends_holds_up_the_line():
    line = ScanLine()
    assert line.spend(1)
    assert not line.spend(2 * SCAN_PRICE_PER_TICK)
    ticket, due = line.join(1), []
    for _ in range(2):
        line.advance(SCAN_PRICE_PER_TICK)
        due.append(line.is_due(ticket))
    assert due == [False, True]


def test_an_order_that_waits_beyond_its_deadline_still_ends_well():
    rig = Rig(view_distance=2)
    body = rig.join()
    x, y, z = body.player.position

    def errand():
        yield from body.search_budget.scan()
        return (yield from travel(body, Near((x + 3, y, z), 1)))

    rig.shared.search_budget.scans.join(200 * SCAN_PRICE_PER_TICK)
    rig.sessions["steve"].work.start(1, Job(errand(), "errand", "traveling", False, 60))
    began = rig.ticks
    assert rig.wait(body, 1).code == "arrived"
    assert rig.ticks - began > 200


@pytest.mark.anyio
async def test_npcs_that_waited_to_plan_replay_alone(tmp_path, monkeypatch):
    sandbox, names = flat(), ["ann", "bob", "cat"]
    async with fleet_on(sandbox, *names, record=tmp_path, view_distance=2) as fleet:
        for name in names:
            sandbox.give(name, "oak_log", 2)
        await fleet.clock.sleep(3)
        orders = [fleet.dispatcher.submit(name, "get stick 4", CONSOLE) for name in names]
        assert all([(await order.answered()).ok for order in orders])
    assert_replays(capture_of(tmp_path, "cat"))
    monkeypatch.setattr(_PromptedScans, "is_due", lambda *_: True)
    with pytest.raises(AssertionError, match="differs"):  # so it did wait
        assert_replays(capture_of(tmp_path, "cat"))


@pytest.mark.anyio
async def test_overload_stretches_idle_thought_and_a_player_is_answered_at_once():
    async with minds_rig(think_interval=5) as rig:
        rig.dispatcher.governor.workers_level = 2
        await rig.pass_seconds(19)
        assert rig.model.calls == []
        await rig.pass_seconds(1)
        await rig.ask("hello")
        assert [thought["wokenBy"] for thought in rig.thoughts] == ["interval", "chat"]


@pytest.mark.anyio
async def test_a_crowd_that_wakes_in_one_tick_thinks_in_turn_and_a_player_goes_first():
    crowd = tuple(f"npc{number}" for number in range(10))
    async with minds_rig(npcs=crowd, max_concurrent_calls=16) as rig:
        gaps = rig.dispatcher.governor.gaps
        gaps.open(-math.inf, 1)  # a tick has left no time
        for npc in crowd[1:]:
            rig.minds.notice(npc, "You heard thunder")
        await rig.settle()
        assert (len(rig.model.calls), gaps.waiting["thoughts"]) == (1, 8)
        gaps.open(-math.inf, 1)
        await rig.ask("hello", npc="npc0")
        gaps.open(-math.inf, 1)
        await rig.settle()
        assert "chat" in [thought["wokenBy"] for thought in rig.thoughts]
        assert gaps.waiting["thoughts"] == 8
