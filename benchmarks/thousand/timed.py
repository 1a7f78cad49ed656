"""The command line, with each tick's times appended to a file: timed FILE up ..."""

import gc
import struct
import sys
import time
from pathlib import Path

import anyio

from npcfleet.cli import main
from npcfleet_agents.runtime.runtime import Runtime

# When it ended, by the wall. Seconds from due to begun, from due to ended, of its CPU time,
# spent collecting garbage since the tick before, and of a turn of the yardstick's loop.
TICK = struct.Struct("dddddd")
_YARDSTICK = list(range(20)) * 20


def yardstick():
    """The same work every time. On a shared machine its pace changes by the minute."""
    table, began = {}, time.perf_counter()
    for key in _YARDSTICK:
        table[key] = table.get(key)
    return (time.perf_counter() - began) / len(_YARDSTICK)


class Collections:
    def __init__(self):
        self._seconds = self._began = 0.0
        gc.callbacks.append(self._note)

    def take_seconds(self):
        seconds, self._seconds = self._seconds, 0.0
        return seconds

    def _note(self, phase, _):
        if phase == "start":
            self._began = time.perf_counter()
        else:
            self._seconds += time.perf_counter() - self._began


def time_ticks(file):
    tick, collections = Runtime.tick, Collections()

    def timed_tick(runtime):
        lag, began = max(anyio.current_time() - runtime.clock.due, 0), time.perf_counter()
        cpu = time.thread_time()
        tick(runtime)
        cpu = time.thread_time() - cpu
        done = lag + time.perf_counter() - began
        file.write(TICK.pack(time.time(), lag, done, cpu, collections.take_seconds(), yardstick()))

    Runtime.tick = timed_tick


if __name__ == "__main__":
    with Path(sys.argv.pop(1)).open("wb", buffering=0) as times:
        time_ticks(times)
        sys.exit(main())
