"""How late ticks end while maps and pictures are drawn, against none. See docs/dashboard.md."""

import argparse
import json
import logging
import math
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import asynccontextmanager, nullcontext
from itertools import cycle
from random import Random
from unittest.mock import patch
from urllib.parse import urlsplit

import anyio

from benchmarks.looking import watch_map, watch_npc
from benchmarks.ranks import percentile
from npcfleet.doors.opening import open_doors
from npcfleet.logs import configure_logs
from npcfleet.settings.model import Settings
from npcfleet_agents.host.clock import TickClock
from npcfleet_agents.host.sights.easel import Easel
from npcfleet_dashboard.serve import bind
from npcfleet_sandbox.server import Sandbox
from tests.agents.rig import fleet_on

PHASES = ("no viewer", "map", "map and picture", "map, and picture in a thread")
WALKERS, SPACING = 10, 12  # NPCs, and blocks between all of them
BEACON = (3, 150, 3)
WARM_UP_SECONDS = 8  # the first paths and chunks would count against the phase with no viewer


def report(kind):
    if kind in ("ready", "tile", "picture"):
        print(kind, time.time(), flush=True)


async def view(url, viewers, pictures):
    """The viewers, in a process of their own. One more asks for much and never reads."""
    address = urlsplit(url)
    async with (
        await anyio.connect_tcp(address.hostname, address.port) as stalled,
        anyio.create_task_group() as tasks,
    ):
        request = f"GET /api/map HTTP/1.1\r\nHost: {address.netloc}\r\n\r\n"
        await stalled.send(request.encode() * 50)
        for number in range(viewers):
            tasks.start_soon(watch_map, url, "npc0", (lambda kind: None) if number else report)
        if pictures:
            tasks.start_soon(watch_npc, url, "npc0", report)
        report("ready")


@asynccontextmanager
async def viewing(url, viewers, phase, reports):
    if phase == "no viewer":
        yield
        return
    command = [sys.executable, "-m", "benchmarks.drawing", "--view", url, f"--viewers={viewers}"]
    command += ["--pictures"] * ("picture" in phase)
    async with await anyio.open_process(command, stderr=subprocess.DEVNULL) as process:
        output = await process.stdout.receive()
        try:
            with patch.object(Easel, "run", threaded) if "thread" in phase else nullcontext():
                await anyio.sleep(3)  # for the first tiles
                yield
        finally:
            process.terminate()
        output += b"".join([data async for data in process.stdout])
    for kind, moment in map(str.split, output.decode().splitlines()):
        reports[kind].append(float(moment))


async def threaded(easel, steps, sliced=Easel.run):
    """The other way to draw, for comparison."""

    def finish():
        while True:
            try:
                next(steps)
            except StopIteration as end:
                return end.value

    if steps.__name__ not in ("picture", "png"):
        return await sliced(easel, steps)
    return await anyio.to_thread.run_sync(finish)


async def keep_walking(fleet, names):
    async def walk(name, random):
        while True:
            x, z = (random.randint(-20, 20) for _ in "xz")
            y = fleet.connector.sandbox.world.surface(x, z)
            await fleet.result(fleet.submit(name, f"travel to {x} {y} {z}").id)
            await fleet.clock.sleep(1)

    async with anyio.create_task_group() as tasks:
        for name in names:
            tasks.start_soon(walk, name, Random(name))


async def spread_out(fleet, sandbox, count):
    side = math.ceil(math.sqrt(count))
    for number in range(count):
        await fleet.members.add(name := f"npc{number}")
        await fleet.members.wait_until_online(name)
        x, z = (SPACING * at for at in divmod(number, side))
        sandbox.teleport(name, (x + 0.5, sandbox.world.surface(x, z), z + 0.5))
    await fleet.clock.sleep(60)


async def measure(options):
    sandbox, clock, random = Sandbox(), TickClock(), Random(1)
    blocks = cycle(["stone", "dirt"])
    ends, results = [], {phase: defaultdict(list) for phase in PHASES}
    clock.pace.note = lambda due, began, ended: ends.append(1000 * (ended - due))
    setup = {"speed": 1, "clock": clock, "view_distance": 4, "join_delay": 0}
    with bind("127.0.0.1", 0) as binding:
        async with (
            fleet_on(sandbox, **setup) as fleet,
            open_doors(Settings(), fleet, binding),
            anyio.create_task_group() as tasks,
        ):
            await spread_out(fleet, sandbox, options.npcs)
            tasks.start_soon(keep_walking, fleet, list(fleet.members.names)[:WALKERS])
            await anyio.sleep(WARM_UP_SECONDS)
            for phase in PHASES * options.rounds:
                reports, changes = defaultdict(list), []
                async with viewing(binding.url, options.viewers, phase, reports):
                    ends.clear()
                    began, lost, cpu = time.time(), clock.pace.lost, time.process_time()
                    while time.time() < began + options.seconds:
                        sandbox.world.set_block(BEACON, next(blocks))
                        changes.append(time.time())
                        await anyio.sleep(random.uniform(0.5, 0.6))
                    result = results[phase]
                    result["ends"] += ends
                    result["lost"].append(clock.pace.lost - lost)
                    result["cpu"].append(time.process_time() - cpu)
                    result["seconds"].append(time.time() - began)
                result["pictures"] += [at for at in reports["picture"] if at > began]
                for change in changes * (phase != "no viewer"):
                    shown = min((at for at in reports["tile"] if at > change), default=time.time())
                    result["delays"].append(1000 * (shown - change))
            tasks.cancel_scope.cancel()
    return results


def summary(results):
    def p95(values):
        return round(percentile(values, 95), 1) if values else None

    return {
        phase: {
            "tick_end_p95_ms": p95(result["ends"]),
            "ratio": round(p95(result["ends"]) / p95(results["no viewer"]["ends"]), 2),
            "share_of_a_core": round(sum(result["cpu"]) / sum(result["seconds"]), 2),
            "ticks_lost": math.ceil(sum(result["lost"])),
            "block_to_viewer_p95_ms": p95(result["delays"]),
            "pictures_a_second": round(len(result["pictures"]) / sum(result["seconds"]), 1),
        }
        for phase, result in results.items()
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--npcs", type=int, default=20)
    parser.add_argument("--viewers", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=8, help="of each phase in each round")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--view", help=argparse.SUPPRESS)
    parser.add_argument("--pictures", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.view:
        anyio.run(view, options.view, options.viewers, options.pictures)
    else:
        configure_logs(logging.WARNING)
        print(json.dumps(summary(anyio.run(measure, options)), indent=2))


if __name__ == "__main__":
    main()
