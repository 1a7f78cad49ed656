"""One order to all, divided."""

import pytest

from benchmarks.teamwork import amiss, hall, write_hall
from npcfleet.testing import assert_replays
from npcfleet_protocol.capture.blocks import CaptureReader
from npcfleet_protocol.capture.records import Readings
from tests.agents.teamwork.scene import sand_field, scene_of
from tests.sandbox.rig import joined

pytestmark = pytest.mark.anyio

NPCS = ("alice", "bob", "steve")


async def test_a_players_line_is_shared_out_exactly_with_one_report():
    async with scene_of(*NPCS, sandbox=sand_field()) as scene:
        joined(scene.sandbox, "Pat", at=(0.5, 64, -9.5)).say("all: mine 11 sand")
        report = await scene.hears("We finished")
        assert report == "We finished `mine sand 11`: 11 of 11 (alice 4, bob 4, steve 3)"
        assert [len(scene.broken(npc)) for npc in NPCS] == [4, 4, 3]
        await scene.fleet.clock.sleep(40)
        assert len(scene.sandbox.chat_log) == 3  # with the order, and "On it"


async def test_get_counts_what_they_hold_between_them():
    async with scene_of(*NPCS, sandbox=sand_field()) as scene:
        await scene.give("bob", sand=20)
        await scene.fleet.chat("all: get 26 sand")
        report = await scene.hears("We finished")
        held = sum(scene.held(npc, "sand") for npc in NPCS)
        assert 26 <= held <= 29
        assert f"{held} of 26" in report


async def test_one_that_has_its_share_relieves_a_slower_one():
    async with scene_of("alice", "bob", sandbox=sand_field()) as scene:
        await scene.give("alice", diamond_shovel=1)
        await scene.fleet.chat("all: get 24 sand")
        await scene.hears("We finished")
        assert len(scene.broken("alice")) > 12 > len(scene.broken("bob"))
        assert 24 <= scene.held("alice", "sand") + scene.held("bob", "sand") <= 26
        assert (scene.doing("alice"), scene.doing("bob")) == ("idle", "idle")


async def test_the_share_of_one_that_fails_or_is_called_away_goes_to_the_rest():
    sandbox = sand_field()
    sandbox.world.fill((0, 64, 4), (11, 64, 6), "stone")
    sandbox.world.fill((0, 63, 4), (11, 63, 6), "stone")
    async with scene_of(*NPCS, sandbox=sandbox) as scene:
        for npc in ("alice", "bob"):
            await scene.give(npc, iron_pickaxe=1)
        await scene.fleet.chat("all: mine 12 stone")
        await scene.until(lambda: scene.broken("bob"))
        scene.start("bob", "stay")
        assert "12 of 12 (" in await scene.hears("We finished")
        assert [len(scene.broken(npc)) for npc in NPCS] == [11, 1, 0]
        assert scene.doing("bob") == "stay"


async def test_kills_and_gifts_add_up_too():
    async with scene_of("alice", "bob", sandbox=sand_field()) as scene:
        pat = joined(scene.sandbox, "Pat", at=(0.5, 64, -4.5))
        pat.say("all: bring me 5 sand")
        await scene.until(lambda: pat.receive() or scene.lines("We finished `bring"))
        assert scene.held("Pat", "sand") == 5
        for x in range(-9, 12, 5):
            scene.sandbox.mobs.spawn("chicken", (x, 64, -12))
        await scene.fleet.chat("all: hunt 3 chickens")
        assert "3 of 3 (alice 2, bob 1)" in await scene.hears("We finished `hunt")


async def test_stopping_all_ends_it_with_the_true_count():
    async with scene_of(*NPCS, sandbox=sand_field()) as scene:
        await scene.fleet.chat("all: mine 30 sand")
        await scene.until(lambda: len(scene.broken()) >= 4)
        await scene.fleet.chat("all: stop")
        report = await scene.hears("We gave up")
        await scene.fleet.clock.sleep(100)
        assert f"at {len(scene.broken())} of 30" in report
        assert [scene.doing(npc) for npc in NPCS] == ["idle"] * 3


async def test_one_of_a_thing_is_one_each():
    async with scene_of(*NPCS, sandbox=sand_field()) as scene:
        await scene.fleet.chat("all: mine sand")
        await scene.until(lambda: len(scene.lines("mined 1 sand")) == 3)
        assert len(set(scene.broken())) == 3


async def test_a_blueprint_is_shared_and_a_part_without_materials_is_passed_on(tmp_path):
    size = 9, 4, 3
    write_hall(tmp_path, size)
    async with scene_of(*NPCS, data_dir=tmp_path) as scene:
        for npc in ("alice", "bob"):
            await scene.give(npc, stone_bricks=128, dirt=32, stone_shovel=1)
        await scene.fleet.chat("all: build blueprint hall at ~ ~ ~4")
        assert "3 of 3 parts" in await scene.hears("We finished")
        assert amiss(scene.sandbox, (0, 64, 4), size) == 0
        used = 256 - scene.held("alice", "stone_bricks") - scene.held("bob", "stone_bricks")
        assert used == sum(name != "air" for name in hall(size).values())


async def test_a_place_is_read_by_the_first_to_hear_even_if_its_body_answers_last(tmp_path):
    write_hall(tmp_path, (9, 4, 3))
    async with scene_of(*NPCS, data_dir=tmp_path) as scene:
        look_around = scene.fleet.link.surroundings

        async def as_from_workers(npc):
            await scene.fleet.clock.sleep(3 if npc == "alice" else 1)
            return await look_around(npc)

        scene.fleet.link.surroundings = as_from_workers
        await scene.fleet.chat("all: build blueprint hall at ~ ~ ~4")
        assert "hall at 0 64 4" in await scene.hears("of us share")


async def test_captures_of_npcs_that_met_each_others_claims_replay(tmp_path):
    async with scene_of(*NPCS, sandbox=sand_field(4), record=tmp_path) as scene:
        await scene.fleet.chat("all: mine 9 sand")
        await scene.hears("We finished")
    captures, answers = sorted(tmp_path.iterdir()), []
    assert len(captures) == 3
    for path in captures:
        assert_replays(path)
        with path.open("rb") as file:
            answers += [
                each.taken for each in CaptureReader(file.read) if isinstance(each, Readings)
            ]
    assert any(answers)


async def test_one_that_is_stopped_while_the_shares_are_counted_takes_none():
    async with scene_of("alice", "bob", sandbox=sand_field()) as scene:
        fleet, query = scene.fleet, scene.fleet.link.query

        async def as_from_a_worker(npc, action):
            fleet.link.query = query
            assert (await fleet.result(fleet.submit("bob", "stop").id)).ok
            await fleet.clock.sleep(1)
            return await query(npc, action)

        fleet.link.query = as_from_a_worker
        await fleet.chat("all: get 4 sand")
        await scene.hears("We finished")
        assert (len(scene.broken("alice")), len(scene.broken("bob"))) == (4, 0)
