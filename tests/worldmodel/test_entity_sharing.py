"""NPCs share entities' states, and each still sees just what its own bytes said."""

from random import Random
from uuid import UUID

import pytest

from npcfleet_protocol import events
from npcfleet_protocol.gamedata import game_data
from npcfleet_protocol.inbound import known_frames
from npcfleet_protocol.versions import version_named
from npcfleet_worldmodel import entity_states
from npcfleet_worldmodel.entities import Entities
from npcfleet_worldmodel.players import Player
from tests.protocol.peer import playing

VERSION = "1.21.8"
HERD = range(1000, 1030)


class Onlooker:
    """Beside its entities, it keeps what it expects of each: [x, speed, flags]."""

    def __init__(self, *, in_company=True):
        self.connection = playing(VERSION).connection
        self.entities = Entities(game_data(version_named(VERSION)))
        self.waiting, self.expected = [], {}
        if in_company:
            spawned = events.EntitySpawned(1, UUID(int=1), "player", (0, 0, 0), 0, 0)
            self.entities.spawn(spawned, Player(spawned.uuid, "Pat"))

    def read(self, count):
        news, self.waiting = self.waiting[:count], self.waiting[count:]
        self.connection.receive(b"".join(frame for frame, *_ in news))
        for event in self.entities.follow(self.connection.batches()):
            if isinstance(event, events.EntitySpawned):
                self.entities.spawn(event, None)
            elif isinstance(event, events.EntitiesRemoved):
                self.entities.remove(event)
        for _, entity, what, value in news:
            if what == "spawn":
                self.expected[entity] = {"x": value, "speed": 0, "flags": None}
            elif what == "gone":
                self.expected.pop(entity, None)
            elif facts := self.expected.get(entity):
                facts |= {"x": facts["x"] + value} if what == "move" else {what: value}

    @property
    def seen(self):
        return {
            each.id: {"x": each.x, "speed": each.velocity[0], "flags": each.get("shared_flags")}
            for each in self.entities.mobs.values()
        }


def news_of(peer, entity, what, value):
    cow = game_data(peer.version).entities["cow"].id
    packet, fields = {
        "spawn": ("spawn_entity", {"type": cow, "x": value}),
        "gone": ("entity_destroy", {"entityIds": [entity]}),
        "move": ("rel_entity_move", {"dX": value * 4096}),
        "x": ("sync_entity_position", {"x": value}),
        "speed": ("entity_velocity", {"velocity": {"x": value * 8000, "y": 0, "z": 0}}),
        "flags": ("entity_metadata", {"metadata": [{"key": 0, "type": "byte", "value": value}]}),
    }[what]
    return peer.framed(peer.payload(packet, entityId=entity, **fields)), entity, what, value


@pytest.mark.parametrize("room", [40, 8192])
def test_with_lag_and_different_packets_each_sees_what_it_was_sent(monkeypatch, room):
    monkeypatch.setattr(known_frames, "MOST_KNOWN", room)
    monkeypatch.setattr(entity_states, "MOST_OUTCOMES", room)
    known_frames.known_frames.cache_clear()
    while entity_states._remembering:
        entity_states._forget(entity_states._remembering.pop())
    random, peer = Random(room), playing(VERSION)
    onlookers = [Onlooker(in_company=number > 0) for number in range(5)]
    odds = {"move": 150, "x": 10, "speed": 10, "flags": 10, "spawn": 2, "gone": 1}
    for tick in range(150):
        kinds = random.choices(list(odds), list(odds.values()), k=len(HERD))
        news = [
            news_of(peer, entity, kind if tick else "spawn", random.randint(0, 1))
            for entity, kind in zip(HERD, kinds, strict=True)
        ]
        for each in onlookers:
            each.waiting += [one for one in news if random.random() > 0.01]
            each.read(random.choice([0, 17, 200, 200]))
            assert each.seen == each.expected


def test_those_who_were_sent_the_same_hold_one_state():
    peer, first, second = playing(VERSION), Onlooker(), Onlooker()
    for each in (first, second):
        each.waiting = [news_of(peer, 7, "spawn", 3), news_of(peer, 7, "move", 1)]
        each.waiting.append(news_of(peer, 7, "speed", 1))
        each.read(3)
    assert first.entities.get(7).states[7] is second.entities.get(7).states[7]


def test_an_old_state_does_not_keep_those_that_followed_it(monkeypatch):
    monkeypatch.setattr(entity_states, "MOST_OUTCOMES", len(entity_states._remembering) + 5)
    entities = Onlooker().entities
    old = entities.get(1).states[1]
    for _ in range(entity_states.MOST_OUTCOMES + 1):
        entities.change(events.EntityMoved(1, 1, 0, 0))
    assert (old.x, old.after) == (0, None)
    assert len(entity_states._newest) <= entity_states.MOST_OUTCOMES


def test_an_entity_that_is_gone_keeps_its_last_state():
    onlooker = Onlooker()
    entities, spawn = onlooker.entities, events.EntitySpawned
    entities.spawn(spawn(7, UUID(int=7), "cow", (1, 2, 3), 0, 0), None)
    held = entities.get(7)
    entities.spawn(spawn(7, UUID(int=8), "pig", (4, 5, 6), 0, 0), None)
    successor = entities.get(7)
    entities.clear()
    assert (held.position, successor.position) == ((1, 2, 3), (4, 5, 6))


def test_players_whose_names_differ_in_case_come_and_go_apart():
    entities = Onlooker().entities
    spawned = events.EntitySpawned(2, UUID(int=2), "player", (0, 0, 0), 0, 0)
    entities.spawn(spawned, None)
    entities.name_player(Player(spawned.uuid, "pat"))
    assert [entities.player(name).id for name in ("Pat", "pat", "PAT")] == [1, 2, 1]
    entities.remove(events.EntitiesRemoved([1]))
    assert entities.player("Pat").id == 2
    entities.clear()
    assert entities.player("pat") is None
