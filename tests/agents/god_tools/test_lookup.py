"""The look-up's answers, against well-known facts of the game."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from npcfleet_agents.god.tools.almanac.answers import answer
from npcfleet_agents.god.tools.opening import open_tools
from npcfleet_agents.god.tools.settings import ToolSettings
from npcfleet_agents.god.tools.toolbox import tidied
from npcfleet_protocol.gamedata import game_data
from npcfleet_protocol.versions import SUPPORTED, version_named

LOOKUP = "minecraft.wiki_lookup"


def told(question, version="1.21.8"):
    return "\n".join(answer(question, game_data(version_named(version))).values())


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("pray I need wood for shelter", "minecraft:oak_log"),
        ("How do I craft an iron pickax?", "3 iron_ingot + 2 stick at a crafting_table"),
        ("torches", "Craft 4 from 1 coal/charcoal + 1 stick."),
        ("eye of ender recipe", "minecraft:ender_eye: Craft 1 from 1 ender_pearl"),
        ("minecraft:netherite_sword", "smithing_table from 1 diamond_sword"),
        ("how to make glass", "minecraft:glass: Made in a furnace from sand"),
        ("where can i find dimonds", "diamond_ore. Mining it needs iron_pickaxe"),
        ("what pickaxe for obsidian", "minecraft:obsidian: Mining it needs diamond_pickaxe"),
        ("what does stone drop", "drops 1 cobblestone. With silk_touch: stone."),
        ("gravel", "1 flint (10%), or else 1 gravel"),
        ("what does wheat drop", "Ripe, it drops 1 wheat, 1-4 wheat_seeds"),
        ("what do zombies drop", "A monster, undead. It drops 0-2 rotten_flesh"),
        ("IRON GOLEM", "minecraft:iron_golem (mob)"),
        ("how do I breed cows", "It eats wheat."),
        ("is steak good to eat", "minecraft:cooked_beef: Eaten, it restores 8 hunger and 12.8"),
        ("coal as fuel", "smelts 8 items"),
        ("how many ender pearls stack", "stacks to 16"),
        ("max level of sharpnes", "Highest level 5"),
        ("enchantments for a bow", "power 5"),
        ("bedrock", "cannot be broken"),
    ],
)
def test_it_answers(question, words):
    assert words in told(question)


@pytest.mark.parametrize(
    "question",
    ["please make it stop raining", "grant me the power to fly", "who are you?", "", "???"],
)
def test_a_question_about_nothing_of_the_game_gets_nothing(question):
    assert told(question) == ""


def test_it_follows_the_version():
    assert "1 heavy_core + 1 breeze_rod" in told("mace recipe", "1.21.8")
    assert told("mace recipe", "1.20.1") == ""
    assert told("sweeping edge", "1.20.1").startswith("minecraft:sweeping:")
    assert told("sweeping edge", "1.21.8").startswith("minecraft:sweeping_edge:")


def test_every_item_is_found_by_its_id_and_told_briefly():
    data = game_data(SUPPORTED[-1])
    for item in list(data.items)[1:]:
        lines = answer(item, data).values()
        assert any(line.startswith(f"minecraft:{item}: ") for line in lines), item
        assert max(map(len, lines)) < 500, item


def test_the_manuals_examples_are_its_answers(pytestconfig):
    page = (pytestconfig.rootpath / "docs/god.md").read_text(encoding="utf-8")
    rows = [line.split("`")[1::2] for line in page.splitlines() if "` | `minecraft:" in line]
    assert rows
    assert [[question, told(question)] for question, _ in rows] == rows


@given(st.text(), st.integers(1, 40))
def test_any_output_is_capped_and_printable(text, most):
    output = tidied(text + told(text), most)
    assert len(output) <= most
    assert output.replace("\n", "").isprintable()


@pytest.mark.anyio
async def test_the_box_counts_results_and_never_raises():
    async with open_tools(ToolSettings(), lambda: None) as box:
        assert [tool.name for tool in box.tools] == [LOOKUP]
        found = await box.call(LOOKUP, {"q": "apples and sticks"})
        assert (found.ok, found.results_count, found.outside) == (True, 2, False)
        nothing = await box.call(LOOKUP, {"query": "hello"})
        assert (nothing.ok, nothing.results_count, nothing.text) == (True, 0, "")
        assert "no query" in (await box.call(LOOKUP, {"query": 5})).text
        unknown = await box.call("web.search", {"query": "x"})
        assert (unknown.ok, unknown.text) == (False, f"there is no such tool: use {LOOKUP}")
