"""Frames that one connection has decoded are not decoded again, and no one can tell."""

from random import Random
from uuid import UUID

import pytest

from npcfleet_protocol import events
from npcfleet_protocol.codec import packet_codec
from npcfleet_protocol.inbound import known_frames
from npcfleet_protocol.versions import SUPPORTED
from tests.protocol.peer import REGISTRIES, Peer, filled, playing

VERSION = "1.21.8"


def padded(payload):
    """As Minestom frames a small packet: both lengths take three bytes."""
    size = len(payload) + 3
    return bytes([size & 0x7F | 0x80, size >> 7 | 0x80, 0, 0x80, 0x80, 0]) + payload


@pytest.mark.parametrize("pads", [False, True])
def test_two_connections_are_given_one_event(pads):
    first, second = playing(VERSION), playing(VERSION)
    move = (padded if pads else first.framed)(first.payload("rel_entity_move", entityId=7, dX=4096))
    (event,) = first.inject(move)
    assert event == events.EntityMoved(7, 1, 0, 0)
    assert [each is event for each in second.inject(move * 2)] == [True, True]


def test_any_mix_and_any_cut_give_the_events_in_order():
    random, peer = Random(0), playing(VERSION)
    long_ids = list(range(200))
    meanings = [
        (peer.payload("rel_entity_move", entityId=7, dX=4096), [events.EntityMoved(7, 1, 0, 0)]),
        (peer.payload("entity_look", entityId=8, yaw=64), [events.EntityMoved(8, 0, 0, 0, 90, 0)]),
        (peer.payload("entity_head_rotation", entityId=7), []),
        (peer.payload("rel_entity_move")[:-2], []),
        (peer.payload("update_health", health=9, food=3), [events.HealthChanged(9, 3, 0)]),
        (peer.payload("entity_destroy", entityIds=long_ids), [events.EntitiesRemoved(long_ids)]),
    ]
    chosen = random.choices(meanings, k=2000)
    stream = b"".join(random.choice([padded, peer.framed])(payload) for payload, _ in chosen)
    found = []
    while stream:
        cut = random.choice([1, 2, 7, 40, 900])
        peer.connection.receive(stream[:cut])
        stream = stream[cut:]
        for event in peer.connection.events():
            found.append(event)
            if stream and random.random() < 0.1:
                break
    assert found == [event for _, meant in chosen for event in meant]
    assert peer.connection.skipped == {"rel_entity_move": chosen.count(meanings[3])}


def test_a_known_frame_waits_in_its_bundle():
    peer = playing(VERSION)
    moved = peer.send("rel_entity_move", entityId=7, dX=1)
    peer.send("bundle_delimiter")
    assert peer.send("rel_entity_move", entityId=7, dX=1) == []
    assert peer.send("bundle_delimiter") == moved


def test_a_stack_is_read_by_each_servers_own_registry():
    enchanted = {"type": "enchantments", "data": {"enchantments": [{"id": 0, "level": 1}]}}
    stack = {"itemCount": 1, "itemId": 1, "addedComponentCount": 1, "removedComponentCount": 0}
    stack |= {"components": [enchanted], "removeComponents": []}
    for name in ("mending", "sharpness"):
        peer = Peer(VERSION)
        peer.log_in()
        peer.enter_world(REGISTRIES | {"enchantment": {name: {}}})
        (event,) = peer.send(
            "entity_metadata", metadata=[{"key": 8, "type": "item_stack", "value": stack}]
        )
        assert event.values[8].enchantments == {name: 1}


def test_the_oldest_frame_makes_room(monkeypatch):
    known_frames.known_frames.cache_clear()
    monkeypatch.setattr(known_frames, "MOST_KNOWN", 2)
    peer = playing(VERSION)
    (first,), (second,), _ = (peer.send("rel_entity_move", entityId=each) for each in (1, 2, 3))
    assert peer.send("rel_entity_move", entityId=2)[0] is second
    (again,) = peer.send("rel_entity_move", entityId=1)
    assert again == first
    assert again is not first


def test_a_batch_ends_at_a_packet_that_must_be_answered_in_its_turn():
    peer = playing(VERSION)
    move = peer.framed(peer.payload("rel_entity_move", entityId=7))
    peer.connection.data_to_send()
    peer.connection.receive(move * 3 + peer.framed(peer.payload("keep_alive")) + move * 2)
    seen = [(len(batch), peer.connection.has_output) for batch in peer.connection.batches()]
    assert seen == [(3, False), (2, True)]


def test_frames_that_were_cut_in_play_are_read_by_the_state_that_they_belong_to():
    peer = playing(VERSION)
    leave = peer.framed(peer.payload("start_configuration"))
    peer.state = "configuration"
    found = peer.inject(leave + peer.framed(peer.payload("disconnect")))
    assert [type(each) for each in found] == [events.Reconfiguring, events.Kicked]


@pytest.mark.parametrize("rows", [1, 1000])
def test_a_list_of_latencies_is_not_read(monkeypatch, rows):
    peer = playing(VERSION)
    players = [{"uuid": UUID(int=number), "latency": 9} for number in range(rows)]
    frame = peer.framed(peer.payload("player_info", action=1 << 4, data=players))
    monkeypatch.delattr("npcfleet_protocol.session.Session.fields_of")
    assert peer.inject(frame) == []
    assert not peer.connection.skipped


def test_a_long_line_from_the_server_is_read_once():
    first, second = playing(VERSION), playing(VERSION)
    line = first.framed(first.payload("system_chat", content="word " * 100))
    (event,) = first.inject(line)
    assert event.text.startswith("word word")
    assert second.inject(line)[0] is event


@pytest.mark.parametrize("version", SUPPORTED, ids=lambda each: each.name)
def test_the_time_is_shared_only_where_no_registry_bears_on_it(version):
    peer = playing(version.name)
    has_clocks = "clockUpdates" in filled(
        packet_codec(version, "play", "toClient").layout("update_time"), {}
    )
    first, second = (peer.send("update_time")[0] for _ in range(2))
    assert (first is second) != has_clocks
