"""The server's CPU time for a game hour of one player among mobs. See docs/sandbox.md."""

import argparse
import json
from math import cos, dist, floor, sin, tau
from random import Random
from time import process_time

from npcfleet_sandbox.options import Options
from npcfleet_sandbox.server import Sandbox
from tests.sandbox.rig import joined

HOUR = 72_000
LEG_TICKS = 600  # it travels for one leg in three
STEP_TICKS = 5  # for a block: a walk
FIGHT_TICKS, FIGHT_RANGE = 200, 12


def measure(seed: int, ticks: int, view_distance: int, mobs: bool) -> dict:
    """The player cannot be hurt, and every 10 seconds is rid of the monsters that are near."""
    sandbox = Sandbox(seed, view_distance=view_distance, options=Options(spawn_mobs=mobs))
    client, random = joined(sandbox, at=None, viewDistance=view_distance), Random(seed)
    sandbox.mobs.add_effect("steve", "resistance", 5, ticks)
    (x, _, z), bearing = client.player.position, 0.0
    spent, fought, counts = 0.0, 0, []
    for tick in range(ticks):
        if tick % LEG_TICKS == 0:
            bearing = random.uniform(0, tau)
            sandbox.mobs.feed("steve", 20)
            counts.append(sum(mob.monster for mob in sandbox.mobs.all()))
        if tick // LEG_TICKS % 3 == 0 and tick % STEP_TICKS == 0:
            x, z = x + cos(bearing), z + sin(bearing)
            y = sandbox.world.surface(floor(x), floor(z))
            sandbox.teleport("steve", (floor(x) + 0.5, y, floor(z) + 0.5))
        if tick % FIGHT_TICKS == 0:
            fought += clear_attackers(sandbox, client.player)
        start = process_time()
        sandbox.tick()
        spent += process_time() - start
        client.receive()
        client.packets.clear()
    return {
        "seed": seed,
        "cpu_seconds_an_hour": round(spent * HOUR / ticks, 1),
        "mean_monsters": round(sum(counts) / len(counts)),
        "attackers": fought,
        "animals": sum(not mob.monster for mob in sandbox.mobs.all()),
    }


def clear_attackers(sandbox: Sandbox, player) -> int:
    hunting = [mob for mob in sandbox.mobs.all() if mob.monster and mob.target]
    near = [mob for mob in hunting if dist(mob.position, player.position) < FIGHT_RANGE]
    for mob in near:
        sandbox.mobs.remove(mob)
    return len(near)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--ticks", type=int, default=HOUR)
    parser.add_argument("--view-distance", type=int, default=6)
    parser.add_argument("--no-mobs", action="store_true")
    given = parser.parse_args()
    print(json.dumps(measure(given.seed, given.ticks, given.view_distance, not given.no_mobs)))


if __name__ == "__main__":
    main()
