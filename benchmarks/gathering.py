"""`mine` in the hills with tools given, judged by the server. See docs/getting.md."""

import argparse
import time
from statistics import median

from benchmarks.arguments import seed_range
from benchmarks.progression import NAME, TICKS_A_MINUTE
from npcfleet_sandbox.options import Options
from npcfleet_sandbox.server import Sandbox
from tests.agents.rig import Rig

VIEW_DISTANCE = 4
MOST_MINUTES = 45
KIT = {"stone_pickaxe": 1, "crafting_table": 1, "stick": 24, "bread": 16}
# What to mine and how many, what is given, and the ending of the drop's name.
TASKS = {
    "wood": (6, {}, "_log"),
    "stone": (14, {"wooden_pickaxe": 1}, "cobblestone"),
    "coal": (3, KIT, "coal"),
    "iron": (3, KIT, "raw_iron"),
    "diamond": (3, KIT | {"iron_pickaxe": 1}, "diamond"),
}


def trial(block, seed):
    """Returns the result, the drops that the server says are held, game minutes and CPU seconds."""
    count, given, drop = TASKS[block]
    sandbox = Sandbox(seed, view_distance=VIEW_DISTANCE, options=Options(spawn_mobs=True))
    rig = Rig(sandbox, view_distance=VIEW_DISTANCE)
    body = rig.join(NAME)
    for item, amount in given.items():
        sandbox.give(NAME, item, amount)
    rig.tick(20)
    ticks, cpu = rig.ticks, time.process_time()
    order = rig.start(body, f"mine {block} {count}")
    while rig.result(order) is None:
        if rig.ticks - ticks == MOST_MINUTES * TICKS_A_MINUTE:
            rig.cancel(body, order)
        rig.tick()
    held = sum(n for item, n in sandbox.items.held_by(NAME).items() if item.endswith(drop))
    return rig.result(order), held, (rig.ticks - ticks) / TICKS_A_MINUTE, time.process_time() - cpu


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.gathering", description=__doc__)
    parser.add_argument("--blocks", nargs="+", choices=TASKS, default=list(TASKS))
    parser.add_argument("--seeds", type=seed_range, default="1..40", metavar="A..B")
    arguments = parser.parse_args()
    for block in arguments.blocks:
        trials = {seed: trial(block, seed) for seed in arguments.seeds}
        results, held, minutes, cpu = zip(*trials.values(), strict=True)
        count = TASKS[block][0]
        for seed, (result, amount, _, _) in trials.items():
            if not result.ok or amount < count:
                print(f"  seed {seed}: {result.code}, {result.message}")
        print(
            f"mine {block} {count}: {sum(each.ok for each in results)} of {len(results)} done, "
            f"{sum(each >= count for each in held)} with every drop; median {median(minutes):.1f} "
            f"and at most {max(minutes):.1f} game minutes; "
            f"{60 * sum(cpu) / sum(minutes):.0f} s of CPU a game hour",
            flush=True,
        )


if __name__ == "__main__":
    main()
