"""From the totals at the start and the end of a stay to its figures."""

from collections import Counter
from statistics import mean, median
from typing import NamedTuple

from benchmarks.thousand.timed import TICK

PERIOD = 0.05
WALKING_SPEED = 3.0  # blocks a second, turns and jumps included; on the level a player walks 4.3


class Totals(NamedTuple):
    time: float
    fleet_cpu: float
    server_cpu: float
    own_cpu: float  # of the mock model and the witnesses
    served: dict  # by the server's own count
    calls: Counter
    entity_packets: list  # by witness
    chat_lines: int


def figures_of(load, before, after, ticks, resident):
    seconds = after.time - before.time
    speeds = [
        (after.served["walked"].get(name, 0) - before.served["walked"].get(name, 0)) / seconds
        for name in load.walkers
    ]
    thought = after.calls - before.calls
    calls = [thought[name] for name in load.names]
    packets = zip(before.entity_packets, after.entity_packets, strict=True)
    stay = [size for at, size in resident if before.time <= at <= after.time]
    return {
        "npcs": load.npcs,
        "seconds": round(seconds),
        **tick_figures(ticks, before.time, after.time),
        "peak_mb": round(max(size for _, size in resident) / 1e6, 1),
        "mb_by_fifth": [round(median(part) / 1e6, 1) for part in _fifths(stay)],
        "fleet_cores": round((after.fleet_cpu - before.fleet_cpu) / seconds, 4),
        "server_cores": round((after.server_cpu - before.server_cpu) / seconds, 2),
        "mock_cores": round((after.own_cpu - before.own_cpu) / seconds, 2),
        "server_ticks_per_second": round(
            (after.served["ticks"] - before.served["ticks"]) / seconds, 2
        ),
        "chunks": after.served["chunks"],
        "fewest_in_sight": min(after.served["viewers"].get(name, 0) for name in load.names),
        "entity_packets_per_tick": round(mean(b - a for a, b in packets) * PERIOD / seconds, 1),
        "chat_lines": after.chat_lines - before.chat_lines,
        "walking": sum(speed >= WALKING_SPEED for speed in speeds),
        "median_speed": round(median(speeds or [0]), 2),
        "calls_per_second": round(sum(calls) / seconds, 2),
        "fewest_calls": min(calls),
        "mean_calls_of_a_walker": round(mean([thought[name] for name in load.walkers] or [0]), 1),
    }


def tick_figures(records, start, end):
    """A tick is on time if it has ended when the next is due. One that never ran is late."""
    whole = records[: len(records) - len(records) % TICK.size]
    ticks = [times for at, *times in TICK.iter_unpack(whole) if start <= at < end]
    lags, ends, cpu, collecting, pace = zip(*ticks, strict=True) if ticks else [()] * 5
    expected = max(len(ticks), int((end - start) / PERIOD))
    return {
        "ticks_per_second": round(len(ticks) / (end - start), 2),
        "on_time": round(sum(each <= PERIOD for each in ends) / expected, 4),
        "lag_ms": _spread(lags),
        "work_ms": _spread(done - lag for lag, done in zip(lags, ends, strict=True)),
        "work_cpu_ms": _spread(cpu),
        "collecting_ms": _spread(collecting),
        "yardstick_ns": round(1e9 * mean(sorted(pace)[: len(pace) * 99 // 100] or [0])),
    }


def _spread(seconds):
    ranked = sorted(seconds) or [0.0]
    places = {"p50": len(ranked) // 2, "p99": len(ranked) * 99 // 100, "max": -1}
    return {name: round(1000 * ranked[place], 1) for name, place in places.items()}


def _fifths(samples):
    return [samples[n * len(samples) // 5 : (n + 1) * len(samples) // 5] for n in range(5)]
