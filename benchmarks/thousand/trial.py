"""One fleet that grows in steps, on a server and a model of its own."""

import asyncio
import math
import sys
import time
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import httpx
import psutil

from benchmarks.thousand.figures import Totals, figures_of
from benchmarks.thousand.model import CALL_SECONDS, CountingModel
from benchmarks.thousand.process import complaints, fleet_process, log_of
from benchmarks.thousand.server import camps
from benchmarks.thousand.witness import Witness
from tests.npcfleet.process import free_port

_CAMPS_PER_WITNESS = 10
_STALLED_SECONDS = 60  # with nobody joining
_SETTLING_SECONDS, _LONGEST_SETTLING_SECONDS = 5, 60
_MODEL_HEADROOM = 1.4  # the calls at once that the model takes, over those that it must
_POSTS_AT_ONCE = 10


class Load(NamedTuple):
    npcs: int
    camp_size: int
    walks_one_in: int
    seconds: float

    @property
    def camps(self):
        return -(-self.npcs // self.camp_size)

    @property
    def names(self):
        return [f"npc{number + 1}" for number in range(self.npcs)]

    @property
    def walkers(self):
        return self.names[self.walks_one_in - 1 :: self.walks_one_in]


async def measure(loads, think_every, on_figures, *, stock=False):
    """Each load has more NPCs than the last, in the same camps. `on_figures` gets both."""
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        server = stack.enter_context(camps(loads[-1].camps, loads[-1].camp_size, folder, stock))
        model, port = CountingModel(), free_port()
        model_url = await stack.enter_async_context(model.listening())
        places = math.ceil(_MODEL_HEADROOM * loads[-1].npcs * CALL_SECONDS / think_every)
        started = fleet_process(folder, server, model_url, port, think_every, places)
        fleet = stack.enter_context(started)
        fresh = httpx.Limits(max_keepalive_connections=0)
        http = httpx.AsyncClient(
            base_url=f"http://127.0.0.1:{port}", timeout=120, limits=fresh, trust_env=False
        )
        trial = _Trial(folder, server, model, fleet, await stack.enter_async_context(http))
        try:
            await trial.begin()
            for load in loads:
                on_figures(load, await trial.stay(load))
        except Exception as error:
            error.add_note(f"The fleet's log ends:\n{log_of(folder)[-3000:]}")
            raise
        finally:
            await trial.end()


class _Trial:
    def __init__(self, folder, server, model, fleet, http):
        self._folder, self._server, self._model = folder, server, model
        self._fleet, self._http = fleet, http
        self._names, self._walkers = {"npc1"}, set()
        self._witnesses, self._resident = [], []
        self._chores = [asyncio.create_task(self._watch_memory())]
        self._posting = asyncio.Semaphore(_POSTS_AT_ONCE)

    async def begin(self):
        """What the first thought and the first walk load belongs to the fixed cost."""
        await self._wait_for_joins()
        await self._post("/api/npc/npc1/think", {})
        await self._post("/api/npc/npc1/actions", {"action": "travel to ~6 ~ ~", "wait": True})

    async def end(self):
        for chore in self._chores:
            chore.cancel()
        await asyncio.gather(*self._chores, return_exceptions=True)

    async def stay(self, load):
        await self._grow_to(load)
        await self._settle(min(load.seconds / 2, _LONGEST_SETTLING_SECONDS))
        print(f"Timing {load.npcs} NPCs in process {self._fleet.pid}", file=sys.stderr, flush=True)
        before, shed_before = await self._totals(), await self._health()
        await asyncio.sleep(load.seconds)
        after, health = await self._totals(), await self._health()
        troubles = self._server.events("error", "kick", "leave", "exit")
        ticks = (self._folder / "ticks").read_bytes()
        paused = [each["shedding"]["deferred"]["dozers"] for each in (shed_before, health)]
        return figures_of(load, before, after, ticks, self._resident) | {
            "ticks_without_dozers": round((paused[1] - paused[0]) / (20 * load.seconds), 4),
            "seconds_shedding": round(
                health["shedding"]["seconds"] - shed_before["shedding"]["seconds"]
            ),
            "online": health["npcs"]["online"],
            "reconnects": health["reconnects"]["total"],
            "kicks": sum(each["event"] in ("kick", "leave") for each in troubles),
            "server_complaints": [str(each)[:300] for each in troubles[:3]],
            "fleet_complaints": complaints(self._folder)[:5],
        }

    async def _grow_to(self, load):
        newcomers = [name for name in load.names if name not in self._names]
        await asyncio.gather(*(self._post("/api/npcs", {"name": name}) for name in newcomers))
        self._names.update(newcomers)
        for camp in range(0, load.camps, _CAMPS_PER_WITNESS)[len(self._witnesses) :]:
            self._witnesses.append(witness := Witness(f"eye{camp * load.camp_size + 1}"))
            watching = witness.watch(self._server.host, self._server.port)
            self._chores.append(asyncio.create_task(watching))
        await self._wait_for_joins()
        paths = [f"/api/npc/{name}/actions" for name in load.walkers if name not in self._walkers]
        await asyncio.gather(*(self._post(path, {"action": "pace"}) for path in paths))
        self._walkers.update(load.walkers)

    async def _wait_for_joins(self):
        most, progress_at = 0, time.monotonic()
        while most < len(self._names):
            await asyncio.sleep(0.5)
            try:
                online = (await self._health())["npcs"]["online"]
            except httpx.TransportError:
                online = 0
            if online > most:
                most, progress_at = online, time.monotonic()
            elif (
                self._fleet.poll() is not None or time.monotonic() > progress_at + _STALLED_SECONDS
            ):
                raise RuntimeError(f"only {most} joined; the server: {self._server.output()}")

    async def _settle(self, most_seconds):
        """The rush of logins may have left the fleet shedding work."""
        give_up_at = time.monotonic() + most_seconds
        await asyncio.sleep(_SETTLING_SECONDS)
        while time.monotonic() < give_up_at and (await self._health())["shedding"]["level"]:  # noqa: ASYNC110
            await asyncio.sleep(1)

    async def _health(self):
        return (await self._http.get("/api/health")).json()

    async def _post(self, path, body):
        async with self._posting:
            (await self._http.post(path, json=body)).raise_for_status()

    async def _watch_memory(self):
        while True:
            self._resident.append((time.time(), self._fleet.memory_info().rss))
            await asyncio.sleep(0.2)

    async def _totals(self):
        served = await asyncio.to_thread(self._server.call, "totals")
        return Totals(
            time.time(),
            sum(self._fleet.cpu_times()[:2]),
            sum(psutil.Process(self._server.pid).cpu_times()[:2]),
            time.process_time(),
            served,
            Counter(self._model.answered),
            [each.count("entity") for each in self._witnesses],
            self._witnesses[0].count("chat"),
        )
