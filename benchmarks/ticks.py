"""What a tick costs in CPU time, with no sockets or server: `python -m benchmarks.ticks CASE`.

Every body is given one recorded login to the sandbox, and then entity packets as Minestom sends
them: a move on each tick, a head turn with each change of course, metadata with each change of
pace, and a place and a velocity every second. Walkers go to and fro by real `travel` orders.
"""

import argparse
import math
import statistics
import time
from random import Random
from typing import NamedTuple
from uuid import UUID

from npcfleet_agents.body.body import Arrival, Body
from npcfleet_agents.host.dozing import VAST_FLEET
from npcfleet_agents.host.session import Session
from npcfleet_protocol.codec import packet_codec
from npcfleet_sandbox.server import Sandbox
from tests.agents.rig import Rig
from tests.protocol.peer import filled

FIRST_ENTITY = 5000
WARM_UP_TICKS = 60
TRIP_BLOCKS = 30


class Case(NamedTuple):
    npcs: int
    walkers: int
    groups: int  # each sees entities of its own
    entities: int  # in a group
    moving: int
    kind: str = "player"


CASES = {
    "standing": Case(200, 0, 20, 50, 8),
    "apart": Case(200, 0, 200, 50, 8, "cow"),
    "herd": Case(20, 0, 1, 30, 3, "cow"),
    "walking": Case(50, 50, 5, 50, 8),
    "thousand": Case(1000, 200, 25, 40, 8),
    "crowd": Case(250, 250, 1, 250, 250),
}


class Wire:
    closed = None

    def __init__(self):
        self.incoming = b""

    def read(self):
        data, self.incoming = self.incoming, b""
        return data

    def write(self, data):
        pass

    def close(self):
        pass


class Traffic:
    def __init__(self, body, case):
        self._codec = packet_codec(body.view.data.version, "play", "toClient")
        self._case, self._random = case, Random(1)
        self._type = body.view.data.entities[case.kind].id
        self._centre = body.player.position

    def spawns(self, group):
        return b"".join(
            self._packet(
                "spawn_entity", entity, objectUUID=UUID(int=entity), type=self._type, **self._spot()
            )
            for entity in self._entities(group, self._case.entities)
        )

    def moves(self, group, tick):
        """By entity."""
        return [self._news(entity, tick) for entity in self._entities(group, self._case.moving)]

    def _news(self, entity, tick):
        packets, between = [], self._random.randint
        if (tick + entity) % 20 == 0:
            packets.append(self._packet("sync_entity_position", entity, **self._spot()))
            packets.append(self._packet("entity_velocity", entity))
        step = {"dX": between(-999, 999), "dZ": between(-999, 999), "yaw": between(-99, 99)}
        packets.append(self._packet("entity_move_look", entity, **step))
        if (tick + entity) % 50 == 1:
            packets.append(self._packet("entity_head_rotation", entity, headYaw=step["yaw"]))
        if (tick + entity) % 20 == 7:
            flags = [{"key": 0, "type": "byte", "value": 8 * (tick // 20 % 2)}]
            packets.append(self._packet("entity_metadata", entity, metadata=flags))
            packets.append(self._packet("entity_update_attributes", entity))
        return b"".join(packets)

    def _entities(self, group, count):
        first = FIRST_ENTITY + group * self._case.entities
        return range(first, first + count)

    def _spot(self):
        (x, y, z), aside = self._centre, self._random.uniform
        return {"x": x + aside(-24, 24), "y": y, "z": z + aside(-24, 24)}

    def _packet(self, name, entity, **fields):
        fields = filled(self._codec.layout(name), {"entityId": entity, **fields})
        payload = self._codec.encode(name, fields)
        return bytes([0x83 + len(payload), 0x80, 0, 0x80, 0x80, 0]) + payload  # padded lengths


def recorded_login(rig):
    version, pipe, wire = rig.sandbox.world.data.version, rig.sandbox.connect(), Wire()
    wire.write = pipe.write
    arrival = Arrival("steve", version, "localhost", 0)
    session, reads = Session(Body(arrival, rig.shared), wire, lambda _: None), []
    for _ in range(100):
        rig.sandbox.tick()
        wire.incoming = pipe.read()
        reads.append(wire.incoming)
        session.tick()
    return arrival, reads


class Crowd:
    def __init__(self, case, terrain):
        self._case, self._rig, self._random = case, Rig(Sandbox(terrain=terrain)), Random(2)
        arrival, reads = recorded_login(self._rig)
        self.sessions = [
            Session(Body(arrival, self._rig.shared), Wire(), lambda _: None)
            for _ in range(case.npcs)
        ]
        for number, session in enumerate(self.sessions):
            for session.transport.incoming in reads + [b""] * (number % 20):
                session.tick()
            session.doze.fleet_size = min(case.npcs, VAST_FLEET - 1)  # cohorts are a ticker's doing
        self._home = self.sessions[0].body.player.position
        self._traffic = Traffic(self.sessions[0].body, case)
        self._step([self._traffic.spawns(group) for group in range(case.groups)])

    def tick(self, number):
        """Returns the seconds that the bodies took."""
        for session in self.sessions[: self._case.walkers]:
            if session.work.main is None:
                self._send_off(session, number)
        news = [self._traffic.moves(group, number) for group in range(self._case.groups)]
        if self._case.moving == self._case.npcs:  # they see each other, and none hears of itself
            return self._step(
                [b"".join(news[0][:n] + news[0][n + 1 :]) for n in range(len(news[0]))]
            )
        return self._step([b"".join(each) for each in news])

    def _send_off(self, session, order_id):
        (x, y, z), angle = self._home, self._random.uniform(0, math.tau)
        x, z = x + TRIP_BLOCKS * math.cos(angle), z + TRIP_BLOCKS * math.sin(angle)
        x, z, terrain = round(x), round(z), session.body.view.terrain
        heights = range(round(y) + 40, round(y) - 40, -1)
        ground = next(y for y in heights if terrain.data.shape(terrain.state_at(x, y, z)))
        action = self._rig.parse(session.body, f"travel to {x} {ground + 1} {z}")
        session.start(order_id, action, self._rig.registry)

    def _step(self, reads):
        for number, session in enumerate(self.sessions):
            session.transport.incoming += reads[number % len(reads)]
        began = time.process_time()
        self._rig.shared.search_budget.refill()
        for session in self.sessions:
            if (ending := session.tick()) is not None:
                raise RuntimeError(ending.reason)
        return time.process_time() - began


def measure(name, terrain, ticks):
    case = CASES[name]
    crowd = Crowd(case, terrain)
    took = [1000 * crowd.tick(number) for number in range(WARM_UP_TICKS + ticks)][WARM_UP_TICKS:]
    moving = sum(not each.body.player.at_rest for each in crowd.sessions)
    median, worst = statistics.median(took), statistics.quantiles(took, n=100)[-1]
    print(
        f"{name}: {case.npcs} NPCs, {moving} on the move at the end; a tick takes {median:.1f} ms "
        f"(99%: {worst:.1f}), an NPC {1000 * statistics.mean(took) / case.npcs:.1f} µs on average"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="+", choices=CASES)
    parser.add_argument("--terrain", default="flat")
    parser.add_argument("--ticks", type=int, default=200)
    options = parser.parse_args()
    for chosen in options.cases:
        measure(chosen, options.terrain, options.ticks)
