"""How the large fleet's benchmark counts."""

from benchmarks.thousand.__main__ import cost_checks, cost_per_npc
from benchmarks.thousand.figures import tick_figures
from benchmarks.thousand.timed import TICK


def on_time(*ticks):
    """Of ten seconds. Each tick is its lag and its work."""
    packed = [TICK.pack(n / 20, lag, lag + work, work, 0, 0) for n, (lag, work) in enumerate(ticks)]
    return tick_figures(b"".join(packed) + b"half", 0, 10)["on_time"]


def fleet(npcs, megabytes, cores, ticks_per_second=20):
    found = {"npcs": npcs, "mb_by_fifth": [megabytes], "fleet_cores": cores, "median_speed": 4}
    return found | {"ticks_per_second": ticks_per_second, "calls_per_second": 2}


def test_a_tick_that_ends_after_the_next_is_due_is_late():
    assert on_time(*[(0.01, 0.03)] * 198, (0.03, 0.03), (0, 0.051)) == 0.99


def test_a_tick_that_never_ran_is_late():
    assert on_time(*[(0, 0.01)] * 150) == 0.75
    assert on_time() == 0


def test_neither_the_fixed_cost_nor_dropped_work_flatter_a_large_fleet():
    lone, small, large = fleet(1, 100, 0.01), fleet(101, 110, 0.11), fleet(1001, 300, 1.005, 10)
    assert cost_per_npc(lone, small) == {"kB": 100, "CPU µs a tick": 50}
    assert cost_per_npc(lone, large) == {"kB": 200, "CPU µs a tick": 100}
    assert list(cost_checks(lone, small, large).values()) == [False, False, True, False]
