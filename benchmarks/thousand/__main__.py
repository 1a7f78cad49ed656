"""A large fleet on Minestom, against its goals. Exits with 1 if one is missed."""

import argparse
import asyncio
import json
import signal
import sys

from benchmarks.thousand.process import leave_the_fleet_a_core
from benchmarks.thousand.trial import Load, measure

CAMP_SIZE, WALKS_ONE_IN = 25, 5
MOST_BYTES, MOST_CHUNKS = 1e9, 10_000
ENTITY_PACKETS = 9, 14
ON_TIME, TICK_RATE = 0.99, 19.9
MOST_COST_RATIO = 1.5
MODES = ("stay", "cost", "crowd")
_STEP_FIGURES = (
    "on_time",
    "ticks_per_second",
    "work_ms",
    "fleet_cores",
    "server_cores",
    "peak_mb",
    "median_speed",
    "calls_per_second",
    "seconds_shedding",
    "ticks_without_dozers",
    "yardstick_ns",
)


def steadiness(load, found, think_every):
    checks = {
        "no kick": not found["kicks"] and not found["reconnects"] and found["online"] == load.npcs,
        "the server keeps time": found["server_ticks_per_second"] >= 19,
        "the walkers walk": found["walking"] == len(load.walkers),
    }
    if least := int(load.seconds / think_every / 2):  # a shorter run cannot tell
        checks[f"each NPC makes {least} or more calls"] = found["fewest_calls"] >= least
    return checks


def stay_checks(found):
    least, most = ENTITY_PACKETS
    return {
        "under 1 GB": found["peak_mb"] * 1e6 < MOST_BYTES,
        "99 of 100 ticks on time": found["on_time"] >= ON_TIME,
        "at most 10,000 chunks": found["chunks"] <= MOST_CHUNKS,
        "about ten entity packets a tick": least <= found["entity_packets_per_tick"] <= most,
    }


def crowd_checks(found):
    return {
        "in sight of each other": found["fewest_in_sight"] >= found["npcs"] - 1,
        "20 Hz": found["ticks_per_second"] >= TICK_RATE,
    }


def cost_per_npc(lone, found):
    """Beyond what a fleet of one costs, so that the fixed part does not flatter a large one.

    CPU time is by the tick, or a fleet that drops ticks would look cheap.
    """
    added = found["npcs"] - 1
    cpu = [each["fleet_cores"] / each["ticks_per_second"] for each in (lone, found)]
    return {
        "kB": round(1000 * (found["mb_by_fifth"][-1] - lone["mb_by_fifth"][-1]) / added),
        "CPU µs a tick": round(1e6 * (cpu[1] - cpu[0]) / added, 1),
    }


def cost_checks(lone, small, large):
    few, many = cost_per_npc(lone, small), cost_per_npc(lone, large)
    checks = {f"{name} within 1.5 times": many[name] <= MOST_COST_RATIO * few[name] for name in few}
    # Or shedding would pay for the ratio.
    thinking = [each["calls_per_second"] / each["npcs"] for each in (small, large)]
    return checks | {
        "the larger fleet walks as fast": large["median_speed"] >= 0.9 * small["median_speed"],
        "the larger fleet thinks as often": thinking[1] >= 0.8 * thinking[0] > 0,
    }


class Benchmark:
    def __init__(self, options):
        self._options = options
        self._found = {}
        self.missed = []

    def camps(self, *, with_cost):
        """One fleet, which stops at each smaller size on its way to the whole."""
        options = self._options
        tenth = max(options.npcs // 10, CAMP_SIZE)
        seconds = dict.fromkeys(options.steps, options.short_seconds)
        if with_cost:
            seconds |= {1: max(options.short_seconds / 4, 8), tenth: options.short_seconds}
        sizes = sorted(size for size in seconds if size < options.npcs)
        loads = [Load(size, CAMP_SIZE, WALKS_ONE_IN, seconds[size]) for size in sizes]
        loads.append(Load(options.npcs, CAMP_SIZE, WALKS_ONE_IN, options.seconds))
        asyncio.run(measure(loads, options.think_every, self._note_camps, stock=options.stock))
        if with_cost:
            lone, *others = fleets = [self._found[size] for size in (1, tenth, options.npcs)]
            costs = {f"at {each['npcs']}": cost_per_npc(lone, each) for each in others}
            self._report("Cost per NPC", costs, cost_checks(*fleets))

    def crowd(self):
        options = self._options
        load = Load(options.crowd, options.crowd, 1, options.short_seconds)
        asyncio.run(measure([load], options.think_every, self._note_crowd, stock=options.stock))

    def _note_camps(self, load, found):
        self._found[load.npcs] = found
        if load.npcs == self._options.npcs:
            checks = steadiness(load, found, self._options.think_every) | stay_checks(found)
            self._report(f"{load.npcs} in camps", found, checks)
        else:
            self._report(f"On the way: {load.npcs}", {n: found[n] for n in _STEP_FIGURES}, {})

    def _note_crowd(self, load, found):
        checks = steadiness(load, found, self._options.think_every) | crowd_checks(found)
        self._report(f"{load.npcs} walking in one camp", found, checks)

    def _report(self, title, figures, checks):
        lines = [
            f"{name}: {json.dumps(each, ensure_ascii=False)}" for name, each in figures.items()
        ]
        lines += [f"{'met' if holds else 'MISSED'}: {name}" for name, holds in checks.items()]
        print(title, *lines, sep="\n  ", flush=True)
        self.missed += [name for name, holds in checks.items() if not holds]


def _options():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.thousand", description=__doc__)
    add = parser.add_argument
    add("modes", nargs="*", help="stay, cost (which includes stay) or crowd; by default, all")
    add("--npcs", type=int, default=1000, help="that stay; cost compares them with a tenth")
    add("--seconds", type=float, default=600, help="of the stay, once all are in")
    add("--steps", type=int, nargs="+", default=[], help="smaller sizes to time on the way")
    add("--crowd", type=int, default=250, help="NPCs in the crowd")
    add(
        "--short-seconds",
        type=float,
        default=60,
        help="of the crowd, the tenth and each step",
    )
    add("--think-every", type=float, default=60, help="seconds, for each NPC")
    add("--stock", action="store_true", help="let Minestom broadcast each player's every latency")
    options = parser.parse_args()
    if not set(options.modes) <= set(MODES):
        parser.error(f"the modes are {', '.join(MODES)}")
    if options.npcs <= CAMP_SIZE or min(options.crowd, options.think_every, *options.steps) < 1:
        parser.error(f"--npcs must be over {CAMP_SIZE}, and the other numbers 1 or more")
    if min(options.seconds, options.short_seconds) < 8:
        parser.error("--seconds and --short-seconds must be 8 or more")
    return options


def main():
    options = _options()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the children end too
    leave_the_fleet_a_core()
    benchmark, modes = Benchmark(options), options.modes or MODES
    if {"stay", "cost"} & set(modes):
        benchmark.camps(with_cost="cost" in modes)
    if "crowd" in modes:
        benchmark.crowd()
    print(f"Missed: {'; '.join(benchmark.missed)}" if benchmark.missed else "All goals are met")
    return bool(benchmark.missed)


if __name__ == "__main__":
    sys.exit(main())
