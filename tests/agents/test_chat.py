"""A player in the sandbox talks to the NPCs."""

import math
from collections import Counter
from contextlib import asynccontextmanager
from unittest.mock import Mock

import anyio
import pytest

from npcfleet_agents.api.askers import Level
from npcfleet_agents.api.errors import BadInput
from npcfleet_agents.chat.ranks import Ranks
from npcfleet_agents.chat.router import ChatRouter
from npcfleet_agents.dispatch import dispatcher
from npcfleet_agents.host.dozing import DOZE_TICKS, LARGE_FLEET
from tests.agents.rig import eventually, fleet_on
from tests.sandbox.rig import flat, joined

pytestmark = pytest.mark.anyio

NPCS = ("steve", "alice", "bob")


class Stage:
    def __init__(self, fleet, pat):
        self.fleet, self.pat, self.sandbox = fleet, pat, pat.sandbox

    def said(self, npc):
        return [text for name, text in self.sandbox.chat_log if name == npc]

    async def hears(self, npc, words):
        def line():
            self.pat.receive()
            return next((text for text in self.said(npc) if words in text), None)

        return await eventually(self.fleet, line)

    async def quiet(self):
        await self.fleet.clock.sleep(40)


@asynccontextmanager
async def stage(**setup):
    sandbox = flat()
    async with fleet_on(sandbox, *NPCS, **setup) as fleet:
        pat = joined(sandbox, "Pat", at=(25.5, 64, 0.5))
        for number, npc in enumerate(NPCS):
            sandbox.teleport(npc, (number * 4 + 0.5, 64, 0.5))
        await fleet.clock.sleep(10)
        yield Stage(fleet, pat)
        assert not sandbox.kicks


@pytest.mark.parametrize("line", ["steve: come", "STEVE, come here!", "@Steve come", "steve:come"])
async def test_an_addressed_order_is_acknowledged_done_and_reported(line):
    async with stage() as scene:
        scene.pat.say(line)
        await scene.hears("steve", "I'm here")
        assert scene.said("steve") == ["Coming.", "I'm here, next to Pat"]
        assert math.dist(scene.sandbox.players["steve"].position, (25.5, 64, 0.5)) <= 2
        assert scene.said("alice") == []


async def test_all_reaches_everyone_and_shows_once():
    async with stage() as scene:
        scene.pat.say("all: inventory")
        for npc in NPCS:
            await scene.hears(npc, "I carry nothing")
        lines = [e for e in scene.fleet.feed.latest(99) if e.data.get("speaker") == "Pat"]
        assert len(lines) == 1


async def test_the_same_order_twice_is_run_twice():
    async with stage() as scene:
        scene.pat.say("steve: inventory")
        scene.pat.say("steve: inventory")
        await scene.quiet()
        assert scene.said("steve") == ["I carry nothing"] * 2


async def test_a_whisper_is_answered_in_a_whisper():
    async with stage() as scene:
        scene.pat.command("msg alice inventory")
        assert await scene.hears("alice", "carry") == "/msg Pat I carry nothing"
        await scene.quiet()
        assert scene.said("steve") == []


async def test_a_whispered_order_is_not_told_to_others():
    async with stage() as scene:
        scene.pat.command("msg steve wait 987")
        await scene.hears("steve", "Waiting")
        scene.pat.say("steve: status")
        assert "987" not in await scene.hears("steve", "health")


async def test_a_line_for_a_large_fleet_is_spread_over_ticks():
    names = [f"npc{number}" for number in range(12)]
    async with fleet_on(flat(), *names, speed=1000) as fleet:  # no tick waits for the disk
        await fleet.chat("all: stay")
        await fleet.clock.sleep(10)
        times = Counter(event.time for event in fleet.feed.latest(99) if event.type == "order")
        assert list(times.values()) == [4, 4, 4]


@pytest.mark.parametrize("address", ["steve", "all"])
async def test_an_order_is_parsed_once(address, monkeypatch):
    monkeypatch.setattr(dispatcher, "parse", parse := Mock(wraps=dispatcher.parse))
    async with fleet_on(flat(), "steve") as fleet:
        await fleet.chat(f"{address}: stay")
        await eventually(fleet, lambda: fleet.npc("steve").activity == "stay")
    assert [call.args[0] for call in parse.call_args_list].count("stay") == 1


async def test_a_fleet_line_from_the_console_answers_its_caller():
    async with fleet_on(flat(), "steve") as fleet:
        with pytest.raises(BadInput, match="reserved"):
            await fleet.chat("fleet: add all")
        await fleet.chat("fleet: remove steve")
        assert "has left" in fleet.feed.latest(1)[0].data["text"]


@pytest.mark.parametrize(
    ("line", "beginning"),
    [
        ("hello", "I have no language model"),
        ("hi there", "I have no language model"),
        ("stpo", "'stpo' is not an action; did you mean stop"),
    ],
)
async def test_with_no_model_only_a_slip_of_the_keys_gets_a_guess(line, beginning):
    async with stage() as scene:
        scene.pat.say(f"steve: {line}")
        assert (await scene.hears("steve", "no language model")).startswith(beginning)


async def test_with_no_model_talk_gets_an_offer_of_help_and_no_action():
    async with stage() as scene:
        scene.pat.say("come")
        scene.pat.say("steve: wait for me")
        assert "steve: help" in await scene.hears("steve", "no language model")
        await scene.quiet()
        assert (len(scene.said("steve")), scene.said("alice")) == (1, [])
        assert scene.sandbox.players["steve"].position == (0.5, 64, 0.5)


async def test_one_npc_cannot_order_another_about():
    async with stage() as scene:
        scene.pat.say("steve: say alice: inventory")
        await scene.hears("steve", "alice: inventory")
        await scene.quiet()
        assert scene.said("alice") == []


async def test_rights_come_from_the_sender_and_never_from_a_name_in_the_text():
    async with stage(ranks=Ranks(operators=["pat"])) as scene:
        scene.fleet.dispatcher.registry.set_levels({"inventory": Level.OPERATOR})
        scene.sandbox.announce("<Pat> steve: inventory")
        assert "hides who is speaking" in await scene.hears("steve", "operator level")
        scene.pat.say("steve: inventory")
        await scene.hears("steve", "I carry nothing")


@pytest.mark.parametrize("label", ["[VIP] Somebody »", "[Server]"])
async def test_a_speaker_who_is_not_in_the_list_still_addresses_an_npc(label):
    async with stage() as scene:
        scene.sandbox.announce(f"{label} steve: inventory")
        await scene.hears("steve", "I carry nothing")


@pytest.mark.parametrize(("operators", "joins"), [(["Pat"], True), ([], False)])
async def test_only_operators_manage_the_fleet(operators, joins):
    async with stage(ranks=Ranks(operators=operators)) as scene:
        scene.pat.say("fleet: add carol")
        await scene.hears("steve", "carol is joining" if joins else "needs the operator level")
        await scene.quiet()
        assert ("carol" in scene.sandbox.players) == joins
        assert scene.said("alice") == []


class Ears:
    def __init__(self):
        self.heard = []

    def has_model(self, npc):
        return True

    def hear(self, npc, text, asker, *, addressed, answer):
        self.heard.append((npc, addressed, answer))


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("stop", [("bob", False, True), ("alice", False, True), ("steve", False, False)]),
        ("is Steve ok?", [("bob", False, False), ("alice", False, False), ("steve", False, True)]),
        ("alice: help me build", [("alice", True, True)]),
    ],
)
async def test_which_minds_hear_and_which_answer(line, expected):
    async with stage() as scene, anyio.create_task_group() as tasks:
        fleet, ears = scene.fleet, Ears()
        ChatRouter(fleet.dispatcher, ears, fleet.members, Ranks(), fleet.clock, fleet.feed, tasks)
        scene.pat.say(line)
        await fleet.clock.sleep(10)
        assert ears.heard[: len(expected)] == expected
        assert not any(answer for *_, answer in ears.heard[len(expected) :])


async def test_an_npc_that_dozes_still_answers_a_line_that_names_it(monkeypatch):
    async with stage() as scene, anyio.create_task_group() as tasks:
        fleet, ears = scene.fleet, Ears()
        ChatRouter(fleet.dispatcher, ears, fleet.members, Ranks(), fleet.clock, fleet.feed, tasks)
        monkeypatch.setattr(fleet.ticker, "_review_dozing", lambda: None)
        fleet.ticker.seats["steve"].session.doze.fleet_size = LARGE_FLEET
        for phase in range(DOZE_TICKS):
            await eventually(fleet, lambda at=phase: fleet.clock.ticks % DOZE_TICKS == at)
            ears.heard.clear()
            scene.pat.say(f"is Steve ok, {phase}?")
            await scene.quiet()
            assert [npc for npc, _, answer in ears.heard if answer] == ["steve"]
