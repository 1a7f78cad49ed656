"""An owner's action is one like any other, and cannot harm the fleet."""

import pytest
from mcp import Client
from structlog.testing import capture_logs

from npcfleet.testing import assert_replays
from npcfleet_agents.actions.builtin.stillness import Stop
from npcfleet_agents.api.askers import Asker, Level
from npcfleet_agents.dispatch import routines
from tests.agents.rig import eventually
from tests.dashboard.live import live_fleet
from tests.extensions.rig import do, extended, said, setup_with, written

pytestmark = pytest.mark.anyio

PACE = '''
@action
async def pace(npc, blocks: int = 3):
    """Walk east and back."""
    await npc.must(f"travel to ~{blocks} ~ ~")
    await npc.must(f"travel to ~-{blocks} ~ ~")
    return done(f"I paced {blocks} blocks", blocks=blocks)
'''
STRANGER = Asker("player", Level.ANYONE, "Bob")


async def test_it_is_in_chat_help_the_models_menu_http_and_mcp(tmp_path):
    async with live_fleet("steve", **setup_with(written(tmp_path, PACE))) as live:
        await live.fleet.chat("steve: pace 4")
        await live.until(lambda: "I paced 4 blocks" in said(live.fleet))
        assert said(live.fleet) == ["On it.", "I paced 4 blocks"]

        assert "pace" in (await do(live.fleet, "help")).data["actions"]
        assert (await do(live.fleet, "help pace")).message == "pace [BLOCKS]: Walk east and back."

        live.model.script({"message": "", "actions": [{"action": "pace", "blocks": 5}]})
        await live.fleet.chat("steve: stretch your legs a little")
        await live.until(lambda: "I paced 5" in str(live.fleet.dispatcher.ledger.recent("steve")))
        asked = live.model.calls[0]
        assert "Walk east and back." in asked.text and "'pace'" in str(asked.schema)

        assert "pace" in [each["name"] for each in await live.get("/api/actions")]
        order = {"action": "pace 2", "wait": True}
        assert (await live.call("POST", "/api/npc/steve/actions", order))["data"] == {"blocks": 2}

        async with Client(str(live.client.base_url.join("/mcp"))) as client:
            tool = next(each for each in (await client.list_tools()).tools if each.name == "pace")
            assert tool.input_schema["properties"]["blocks"]["type"] == "integer"
            answer = await client.call_tool("pace", {})
            assert answer.structured_content["message"] == "I paced 3 blocks"


async def test_arguments_are_read_as_those_of_built_in_actions(tmp_path):
    source = '''
    from typing import Literal

    @action("show {who} {count} {item} at {at} [in {mood}] [by {ratio}] [saying {text}]")
    async def show(
        npc, who: Player, count: Count, item: Item, at: Position,
        mood: Literal["joy", "anger"] = "joy", ratio: float = 1.0, text: str | None = None,
    ):
        """Echo."""
        return done(values=[npc.name, who, count, item, at, mood, ratio, text])
    '''
    async with extended(tmp_path, source, "steve", "alice") as (fleet, _):
        result = await do(fleet, "show ALICE two torches at 1, 64, 3 by 0.5 saying Hi there!")
        values = ["steve", "alice", 2, "torch", [1, 64, 3], "joy", 0.5, "Hi there!"]
        assert result.data["values"] == values
        wrong = await do(fleet, "show alice 2 torhc at 1 64 3")
        assert wrong.code == "invalid_args" and "did you mean torch" in wrong.message


async def test_a_step_that_fails_is_never_reported_as_success(tmp_path):
    source = '''
    @action
    async def careless(npc):
        """Go on regardless."""
        await npc.do("equip diamond_sword")
        await npc.do("say still here")

    @action
    async def careful(npc):
        """Stop there."""
        try:
            await npc.must("equip diamond_sword")
        except Exception:
            pass
        await npc.do("say never")
    '''
    async with extended(tmp_path, source) as (fleet, _):
        assert (await do(fleet, "careless")).code == "missing_item"
        assert (await do(fleet, "careful")).code == "missing_item"
        assert said(fleet) == ["still here"]


async def test_it_has_its_askers_rights_and_no_more(tmp_path):
    source = '''
    @action
    async def litter(npc):
        """Drop dirt."""
        await npc.do("drop dirt")

    @action(level="operator")
    async def secret(npc):
        """Nothing."""
    '''
    async with extended(tmp_path, source) as (fleet, _):
        assert (await fleet.dispatcher.do("steve", "litter", STRANGER)).code == "forbidden"
        assert "levels.secret" in (await fleet.dispatcher.do("steve", "secret", STRANGER)).message
        assert (await do(fleet, "secret")).ok


@pytest.mark.parametrize("step", ["wait 1", "say on and on"])
async def test_stop_ends_a_loop_that_heeds_no_result(tmp_path, step):
    source = f'''
    @action
    async def forever(npc):
        """Loop."""
        while True:
            await npc.do("{step}")
    '''
    async with extended(tmp_path, source) as (fleet, _):
        order = fleet.submit("steve", "forever")
        await fleet.clock.sleep(50)
        assert fleet.order(order.id).result is None
        assert (await do(fleet, "stop")).ok
        assert (await fleet.result(order.id)).code == "interrupted"


async def test_stop_holds_at_any_moment_of_a_loop_whose_body_is_slow_to_answer(tmp_path):
    source = '''
    @action
    async def forever(npc):
        """Loop."""
        while True:
            await npc.do("wait 0.1")
    '''
    async with extended(tmp_path, source) as (fleet, _):
        look_around = fleet.link.surroundings

        async def as_from_a_worker(npc):
            await fleet.clock.sleep(3)
            return await look_around(npc)

        fleet.link.surroundings = as_from_a_worker
        for ticks in range(20, 32):
            order = fleet.submit("steve", "forever")
            await fleet.clock.sleep(ticks)
            assert (await do(fleet, "stop")).ok
            await fleet.clock.sleep(10)
            result = fleet.order(order.id).result
            assert result is not None and result.code == "interrupted", ticks

        order = fleet.submit("steve", "forever")  # a stop from chat passes it while it is read
        fleet.dispatcher.submit("steve", "stop", STRANGER, parsed=Stop())
        await fleet.clock.sleep(20)
        result = fleet.order(order.id).result
        assert result is not None and result.code == "interrupted"


@pytest.mark.parametrize(
    ("body", "code", "words"),
    [
        ("1 / 0", "interrupted", "ZeroDivisionError (mine.py, line 6)"),
        ("raise SystemExit", "interrupted", "SystemExit (mine.py, line 6)"),
        ("raise asyncio.CancelledError", "interrupted", "CancelledError (mine.py, line 6)"),
        ("await npc.do(7)", "interrupted", "BadInput (mine.py, line 6)"),
        ("return 'yes'", "interrupted", "TypeError (mine.py)"),
        ("return done(thing=npc)", "interrupted", "TypeError (mine.py)"),
        ("return failure('oops', 'no')", "interrupted", "ValidationError (mine.py)"),
        ("await npc.do('faulty')", "invalid_args", "calls itself without end"),
        ("while True: await npc.do('status')", "timeout", "did not end within 20 steps"),
        ("await asyncio.Event().wait()", "timeout", "something of its own"),
    ],
)
async def test_a_fault_ends_that_action_alone(tmp_path, monkeypatch, body, code, words):
    monkeypatch.setattr(routines, "MOST_CALLS", 20)
    if "Event" in body:
        monkeypatch.setattr(routines, "OWN_WAIT_SECONDS", 0.01)
    source = f'''
    import asyncio
    @action
    async def faulty(npc):
        """Go wrong."""
        {body}
    '''
    async with extended(tmp_path, source) as (fleet, _):
        with capture_logs() as logs:
            result = await do(fleet, "faulty")
        assert (result.code, words in result.message) == (code, True), result.message
        assert str(tmp_path) not in result.message
        assert any(str(tmp_path) in each["event"] for each in logs) == (code == "interrupted")
        assert (await do(fleet, "say alive")).ok


async def test_a_capture_replays_without_the_file(tmp_path):
    source = (
        PACE
        + """
@reflex(every=0.5)
async def glance(npc):
    await npc.do("look at ~ ~9 ~1")
"""
    )
    async with extended(tmp_path, source, record=tmp_path / "captures") as (fleet, _):
        assert (await do(fleet, "pace 8")).ok
        await eventually(fleet, lambda: "look at" in str(fleet.dispatcher.ledger.recent("steve")))
    (tmp_path / "mine.py").unlink()
    (capture,) = (tmp_path / "captures").iterdir()
    assert assert_replays(capture).matched > 40
