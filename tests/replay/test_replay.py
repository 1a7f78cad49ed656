"""Fleets are recorded, and each NPC is replayed alone."""

import dataclasses
import math
import re
from typing import Annotated

import pytest

from npcfleet.embedded import SandboxConnector
from npcfleet.testing import assert_replays
from npcfleet_agents.actions.builtin import builtin_registry
from npcfleet_agents.actions.builtin.speech import Say
from npcfleet_agents.actions.kinds import Integer
from npcfleet_agents.actions.spec import skill
from npcfleet_agents.api.askers import CONSOLE
from npcfleet_agents.api.messages import Action, Heard, SkillEnded
from npcfleet_agents.api.results import success
from npcfleet_agents.body import body, motion
from npcfleet_agents.body.shared import Shared
from npcfleet_agents.host.clock import TickClock
from npcfleet_agents.host.dozing import DEEP_DOZE_TICKS, VAST_FLEET
from npcfleet_agents.host.recorded_inputs import Prompter
from npcfleet_agents.host.ticker import Ticker
from npcfleet_protocol import framing
from npcfleet_protocol.errors import NpcfleetError
from npcfleet_sandbox.server import Sandbox
from npcfleet_worldmodel.observation import Perception
from tests.agents.rig import eventually, fleet_on
from tests.replay.rig import capture_of, do, listed, record_a_walk, records_in
from tests.sandbox.rig import flat

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize("version", ["1.20.1", "26.1"])
async def test_a_replay_ends_as_the_run_did(tmp_path, version):
    path, observed = await record_a_walk(tmp_path, Sandbox(version=version, terrain="flat"))
    outcome = assert_replays(path)
    assert outcome.observation == observed
    assert outcome.matched == sum(each.direction == "toServer" for each in listed(path)) > 50
    codes = [each.result.code for each in outcome.events if isinstance(each, SkillEnded)]
    assert codes == ["arrived", "said"]


async def test_each_npc_of_a_busy_fleet_replays_alone(tmp_path, monkeypatch):
    names = [f"npc{number}" for number in range(3)]
    async with fleet_on(Sandbox(), *names, record=tmp_path, clock=TickClock(), seed=7) as fleet:
        fleet.ticker._shared.search_budget.nodes_per_tick = 20
        for name in names:
            fleet.dispatcher.submit(name, "explore", CONSOLE)
            fleet.dispatcher.submit(name, "say Off I go", CONSOLE)
        await fleet.clock.sleep(60)
        await do(fleet, "stop", "npc0")
        await do(fleet, "find stone", "npc1")
        await fleet.clock.sleep(20)
        observed = {name: await fleet.link.observe(name) for name in names}
    for name in names:
        assert assert_replays(capture_of(tmp_path, name)).observation == observed[name]
    monkeypatch.setattr(Prompter, "claim", lambda self: 1200)
    with pytest.raises(AssertionError, match="differs"):  # so the shares did matter
        assert_replays(capture_of(tmp_path, "npc2"))


async def test_npcs_that_doze_deeply_and_are_held_for_their_cohorts_replay(tmp_path, monkeypatch):
    monkeypatch.setattr(Ticker, "_dozing_size", VAST_FLEET)
    names = [f"npc{number}" for number in range(3)]
    async with fleet_on(flat(), *names, record=tmp_path, clock=TickClock()) as fleet:
        await fleet.clock.sleep(200)
        for name in names:
            await do(fleet, "travel to ~3 ~ ~", name)
        await fleet.clock.sleep(30)
        ticks = [seat.session.body.tick for seat in fleet.ticker.seats.values()]
        assert min(ticks) < fleet.clock.ticks - DEEP_DOZE_TICKS - len(names)
    for name in names:
        assert assert_replays(capture_of(tmp_path, name)).matched > 20


async def test_all_the_connections_of_a_run_are_in_one_file(tmp_path):
    sandbox = flat()
    async with fleet_on(sandbox, "steve", record=tmp_path) as fleet:
        fleet.dispatcher.submit("steve", "travel to ~30 ~ ~", CONSOLE)
        for upset in (sandbox.kick, sandbox.switch, sandbox.kill):
            await fleet.clock.sleep(10)
            upset("steve")
            await eventually(fleet, lambda: fleet.npc("steve").status != "online")
            await fleet.members.wait_until_online("steve")
        await fleet.members.remove("steve")
        await fleet.members.add("steve")
        await fleet.members.wait_until_online("steve")
    path = capture_of(tmp_path)
    assert assert_replays(path).connections == 3
    ticks = [record.tick for record in records_in(path)]
    assert ticks == sorted(ticks)


class Trickle:
    """Holds back a frame's end for longer than the body waits for a silent server, then fails."""

    def __init__(self, pipe):
        self.pipe, self.write, self.close = pipe, pipe.write, pipe.close
        self.ticks, self.closed = 0, None

    def read(self):
        self.ticks += 1
        if self.ticks < 50:
            return self.pipe.read()
        self.closed = "reset" if self.ticks >= 700 else None
        return b"\x7f" if self.ticks % 50 == 0 and not self.closed else b""


async def test_parts_of_frames_and_a_reset_replay(tmp_path):
    class Connector(SandboxConnector):
        async def open(self):
            opened = await super().open()
            return opened._replace(transport=Trickle(opened.transport))

    sandbox = flat()
    async with fleet_on(sandbox, "steve", record=tmp_path, connector=Connector(sandbox)) as fleet:
        await fleet.clock.sleep(650)
        fleet.dispatcher.submit("steve", "travel to ~30 ~ ~", CONSOLE)
        await eventually(fleet, lambda: fleet.npc("steve").status != "online")
    assert assert_replays(capture_of(tmp_path)).ticks == 700


async def test_an_order_of_odd_text_replays(tmp_path):
    async with fleet_on(flat(), "steve", record=tmp_path, login_password="sesame") as fleet:
        for text in ("[" * 2000, '{"a":NaN}', "half of \ud83d"):
            fleet.link.start("steve", 0, Say(text))
            await fleet.clock.sleep(5)
            fleet.link.cancel("steve", 0, text)
    path = capture_of(tmp_path)
    assert len(listed(path, "chat_message")) > 3
    assert assert_replays(path).warnings == []


async def test_settings_come_from_the_capture(tmp_path):
    pattern = re.compile("(?P<name>\\w+) SAYS (?P<message>.+)", re.IGNORECASE)
    settings = {"chat_pattern": pattern, "perception": Perception(max_blocks=1), "seed": 1 << 70}
    sandbox = flat()
    async with fleet_on(sandbox, "steve", record=tmp_path, view_distance=2, **settings) as fleet:
        sandbox.announce("pat says hi")
        await fleet.clock.sleep(5)
    outcome = assert_replays(capture_of(tmp_path))
    assert Heard("steve", "hi", "pat", False) in outcome.events
    assert len(outcome.observation.nearby_blocks) == 1


def test_every_input_of_a_body_is_accounted_for():
    """Whoever adds one must record it, in host/recording.py or host/recorded_inputs.py."""
    assert {field.name for field in dataclasses.fields(Shared)} == {
        *(
            "seed",
            "view_distance",
            "perception",
            "chat_pattern",
            "end_every_tick",
            "login_password",
            "conduct",
        ),
        *("now_ms", "search_budget", "claims", "store", "tally"),
    }
    assert body.Arrival._fields == (
        *("name", "version", "host", "port", "profile_id", "cookies", "atlas"),
    )


def test_a_changed_constant_is_reported_at_its_tick(walk, monkeypatch):
    monkeypatch.setattr(body, "_FIDGET_TICKS", 57)
    with pytest.raises(AssertionError, match=r"tick 57:\n  expected: .*\n  actual:   arm_anim"):
        assert_replays(walk)
    assert assert_replays(walk, until_tick=56).ticks == 56


def test_a_missing_packet_is_reported_at_its_tick(walk, monkeypatch):
    monkeypatch.setattr(motion.Motion, "_report_keys", lambda self: None)
    tick = listed(walk, "player_input")[0].tick
    with pytest.raises(AssertionError, match=f"tick {tick}:\n  expected: player_input"):
        assert_replays(walk)


def test_a_crash_is_a_mismatch_that_says_so(walk, monkeypatch):
    monkeypatch.setattr(motion.Motion, "step", lambda self, tick, **__: 1 / 0)
    with pytest.raises(AssertionError, match="had ended: its body crashed: ZeroDivisionError"):
        assert_replays(walk)


async def test_deflating_differently_is_no_mismatch(tmp_path, monkeypatch):
    async with fleet_on(flat(), "steve", record=tmp_path) as fleet:
        assert (await do(fleet, "say " + "é" * 200)).ok
    deflated = []
    compress = framing.zlib.compress
    monkeypatch.setattr(framing.zlib, "compress", lambda it: deflated.append(it) or compress(it, 0))
    assert_replays(capture_of(tmp_path))
    assert len(deflated) == 1


def test_a_stop_shows_where_the_npc_was_then(walk):
    moves = [each for each in listed(walk) if each.direction == "toServer" and "x" in each.fields]
    move = moves[len(moves) // 2]
    at = assert_replays(walk, until_tick=move.tick).observation.state.position
    assert math.dist((at.x, at.z), (move.fields["x"], move.fields["z"])) < 0.1


class Spin(Action, frozen=True, tag="spin"):
    degrees: Annotated[int, Integer(1, 360)]


@skill("spin {degrees}", example="spin 90")
def spin(body: body.Body, action: Spin):
    body.player.yaw += action.degrees
    yield
    return success("done", "I spun")


async def test_an_action_of_ones_own_must_be_passed_in(tmp_path):
    registry = builtin_registry()
    registry.register(spin)
    async with fleet_on(flat(), "steve", record=tmp_path, registry=registry) as fleet:
        assert (await do(fleet, "spin 90")).ok
    assert_replays(capture_of(tmp_path), actions=[spin])
    with pytest.raises(NpcfleetError, match="'spin', which is not built in"):
        assert_replays(capture_of(tmp_path))
