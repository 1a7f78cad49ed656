"""The governor's levels, and the spreading of bursts between ticks."""

import math
from collections import Counter

import anyio
import pytest
from structlog.testing import capture_logs

from npcfleet_agents.body.shared import Shared
from npcfleet_agents.host import clock
from npcfleet_agents.host.gaps import Gaps
from npcfleet_agents.host.governor import Governor
from npcfleet_worldmodel.paths.budget import DEFAULT_NODES_PER_TICK

pytestmark = pytest.mark.anyio


def levels(governor, fullnesses, start=0):
    seen = []
    for tick, fullness in enumerate(fullnesses):
        governor.note(fullness, start + tick / 20, math.inf)
        seen.append(governor.level)
    return seen


async def test_a_stall_or_a_rare_late_tick_sheds_nothing():
    stall = [140] + [2.8 - tick / 10 for tick in range(20)]  # full ticks catch up slowly
    assert max(levels(Governor(), stall + [0.3] * 40 + ([1.5] + [0.2] * 9) * 50)) == 0


async def test_it_sheds_within_a_second_and_lets_go_a_level_at_a_time():
    governor, shared = Governor(), Shared(int)
    governor.govern(shared)
    assert levels(governor, [3] * 20)[-1] == 3
    shared.search_budget.refill()
    assert shared.search_budget.claim() == DEFAULT_NODES_PER_TICK // 2
    assert set(levels(governor, [0.95] * 500, 1)) == {3}
    assert levels(governor, [0.3] * 300, 26)[::100] == [3, 2, 1]
    assert (governor.level, governor.summary) == (0, "")
    assert governor.health().seconds == pytest.approx(40.8, abs=0.1)


async def test_it_settles_where_the_load_fits():
    governor, seen = Governor(), []
    for _ in range(2000):
        seen += levels(governor, [0.7 + 0.5 / governor.slowdown])
    assert set(seen[20:]) == {1}


async def test_where_a_lower_level_does_not_fit_it_tries_that_ever_less_often():
    governor, seen = Governor(), []
    for _ in range(8000):
        seen += levels(governor, [0.2 + 1 / governor.slowdown])
    assert set(seen) == {0, 1}
    assert seen[4000:].count(0) < 4000 / 200


async def test_a_busy_fleet_sheds_for_two_late_ticks_in_a_hundred():
    assert levels(Governor(), ([0.6] * 49 + [1.2]) * 3)[-1] == 1


async def test_full_ticks_that_end_on_time_shed_nothing():
    assert max(levels(Governor(), [0.97] * 500)) == 0


async def test_the_log_gets_a_line_a_minute_at_most():
    with capture_logs() as lines:
        levels(Governor(), ([3] * 20 + [0.1] * 400) * 5 + [0.1] * 2000)
    assert 2 <= len(lines) <= 4
    assert "thinking, scans and the map" in lines[0]["event"]
    assert lines[-1]["event"] == "No longer overloaded"


@pytest.mark.parametrize(("speed", "level"), [(1, 3), (20, 0)])
async def test_only_ticks_in_real_time_feed_it(monkeypatch, speed, level):
    now, rests, ticking = [0.0], [], clock.TickClock()

    async def sleep(seconds):
        rests.append(seconds)
        if len(rests) == 30:
            raise TimeoutError

    with monkeypatch.context() as patch, pytest.raises(TimeoutError):
        patch.setattr(clock.anyio, "current_time", lambda: now[0])
        patch.setattr(clock.anyio, "sleep", sleep)
        await clock.tick_forever(lambda: now.append(now.pop() + 0.5), speed, ticking)
    assert ticking.governor.level == level
    assert (min(rests) > 0) == (speed == 1)  # for the sockets to be read


async def let_tasks_run():
    for _ in range(200):
        await anyio.lowlevel.checkpoint()


async def served(burst, until, slowdown=1, cancelled=()):
    """Who got a turn in each gap."""
    gaps, turns, scopes = Gaps(), [[]], [anyio.CancelScope() for _ in burst]

    async def wait(number, kind):
        with scopes[number]:
            await gaps.turn(kind)
            turns[-1].append((kind, number))

    gaps.open(until, slowdown)
    async with anyio.create_task_group() as tasks:
        for number, kind in enumerate(burst):
            tasks.start_soon(wait, number, kind)
        await let_tasks_run()
        for number in cancelled:
            scopes[number].cancel()
        while any(gaps.waiting.values()):
            turns.append([])
            gaps.open(until, slowdown)
            await let_tasks_run()
    return turns


async def test_a_burst_is_spread_in_order_and_other_kinds_do_not_wait_for_it():
    turns = await served(["queries"] * 40 + ["orders"], math.inf, slowdown=2, cancelled=[30])
    assert ("orders", 40) in turns[0] + turns[1]
    assert max(Counter(kind for kind, _ in gap)["queries"] for gap in turns) <= 4
    numbers = [number for gap in turns for kind, number in gap if kind == "queries"]
    assert numbers == [number for number in range(40) if number != 30]


async def test_with_no_gap_at_all_a_query_still_gets_a_turn_a_tick_and_a_thought_one_in_five():
    turns = await served(["queries", "thoughts"] * 3, -math.inf, slowdown=8)
    ticks = {"queries": [], "thoughts": []}
    for tick, gap in enumerate(turns):
        for kind, _ in gap:
            ticks[kind].append(tick)
    assert ticks == {"queries": [0, 1, 2], "thoughts": [0, 5, 10]}


async def test_where_there_is_a_gap_a_thought_gets_a_turn_a_tick_at_any_level():
    turns = await served(["thoughts"] * 3, math.inf, slowdown=8)
    assert [len(gap) for gap in turns if gap] == [1, 1, 1]
