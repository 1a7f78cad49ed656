"""A `stop` holds whenever it comes, although a worker's answers take time."""

from itertools import count

import anyio
import pytest

from npcfleet_agents.actions.builtin.stillness import Stop
from npcfleet_agents.api.askers import CONSOLE
from tests.agents.mind.rig import BOB, minds_rig, reply

pytestmark = pytest.mark.anyio

WAIT = {"action": "wait", "seconds": 5}
STAY = {"action": "stay"}


def started(rig):
    return [type(action).__name__ for _, action in rig.bodies.started]


async def stop_from_chat(rig):
    """Chat has read it already, so it asks the body nothing."""
    rig.dispatcher.submit("steve", "stop", BOB, parsed=Stop())
    await rig.settle()


def hold_up_reading(rig, which=0):
    answered, look_around, readings = anyio.Event(), rig.bodies.surroundings, count()

    async def as_from_a_worker(npc):
        if next(readings) == which:
            await answered.wait()
        return await look_around(npc)

    rig.bodies.surroundings = as_from_a_worker
    return answered


async def test_it_holds_against_an_earlier_order_that_was_still_being_read():
    async with minds_rig() as rig:
        answered = hold_up_reading(rig)
        earlier = rig.dispatcher.submit("steve", STAY, BOB)
        await stop_from_chat(rig)
        answered.set()
        await rig.settle()
        assert started(rig) == ["Stop"]
        assert earlier.result.code == "interrupted"
        assert "steve" in rig.dispatcher.stops


async def test_it_holds_against_a_models_next_action_when_the_last_had_just_succeeded():
    async with minds_rig(reply("", WAIT, STAY)) as rig:
        await rig.ask("keep yourself busy")
        finish = rig.bodies.finish
        rig.bodies.finish = lambda npc, *_: finish(npc)  # it had ended before the stop got there
        await stop_from_chat(rig)
        assert started(rig) == ["Wait", "Stop"]


async def test_it_holds_against_a_models_reply_during_any_reading_of_it():
    for reading in count():
        async with minds_rig(reply("", STAY)) as rig:
            answered = hold_up_reading(rig, reading)
            await rig.ask("keep yourself busy")
            if started(rig):  # it needs no more readings than those
                break
            await stop_from_chat(rig)
            answered.set()
            await rig.settle()
            assert started(rig) == ["Stop"], reading
    assert reading > 1


async def test_it_holds_against_a_models_action_given_while_it_was_itself_being_read():
    async with minds_rig() as rig:
        rig.dispatcher.submit("steve", "stop", BOB)
        (action,) = await rig.dispatcher.do_all("steve", [STAY], BOB)
        assert (started(rig), action.result.code) == (["Stop"], "interrupted")


async def test_it_holds_against_a_service_later_in_the_models_reply():
    async with minds_rig() as rig, anyio.create_task_group() as tasks:
        orders, goal = [], "goal set get wood"

        async def act():
            orders.extend(await rig.dispatcher.do_all("steve", [WAIT, goal], CONSOLE))

        tasks.start_soon(act)
        await rig.settle()
        finish = rig.bodies.finish
        rig.bodies.finish = lambda npc, *_: finish(npc)
        await stop_from_chat(rig)
        assert [each.result.code for each in orders[1:]] == ["interrupted"]
