"""Modes, caps, cooldowns and settings."""

import re
from pathlib import Path

import pytest

from npcfleet.settings.loading import for_python
from npcfleet_agents.api.errors import BadInput
from npcfleet_agents.god.gate.gate import Gate
from npcfleet_agents.god.gate.settings import FAMILIES, GateSettings
from tests.agents.gate.rig import occasion, passed, review

CAPPED = {
    "give Alex diamond 9999": "give Alex minecraft:diamond 256",
    "give Alex iron_sword 99": "give Alex minecraft:iron_sword 18",
    "give Alex pig_spawn_egg 64": "give Alex minecraft:pig_spawn_egg 3",
    "xp add Alex 500 levels": "xp add Alex 30 levels",
    "enchant Alex mending 9": "enchant Alex minecraft:mending 1",
    "effect give Alex speed infinite 255": "effect give Alex minecraft:speed 1800 4",
    "effect give Alex resistance 60 9": "effect give Alex minecraft:resistance 60 3",
    "effect give Alex levitation 60 9": "effect give Alex minecraft:levitation 15 0",
    "effect give Alex blindness 9999": "effect give Alex minecraft:blindness 120 0",
}


@pytest.mark.parametrize("raw", CAPPED)
def test_an_excess_is_cut_down(raw):
    (decision,) = review(raw)
    assert decision.command == CAPPED[raw]
    assert any(repair.startswith("capped") for repair in decision.repairs)


def test_amounts_are_for_the_whole_reply():
    assert passed("give coal 200", "give coal 199", "give coal 1") == [
        "give Alex minecraft:coal 200",
        "give Alex minecraft:coal 56",
    ]
    assert len(passed(*(f"summon cow ~{x} ~ ~" for x in range(6)))) == 3
    assert len(passed("fill ~ ~ ~ ~15 ~15 ~15 stone", "setblock ~ ~ ~ dirt")) == 1
    assert len(passed("tp ~900 ~ ~", "tp ~901 ~ ~")) == 1
    assert len(passed("effect give poison", "effect give wither")) == 1


def test_only_what_passes_counts_towards_the_most_commands():
    decisions = review(*["op Alex"] * 9, *(f"say {number}" for number in range(10)))
    assert [bool(each.command) for each in decisions] == [False] * 9 + [True] * 8 + [False] * 2


def test_duplicates_are_found_after_repair():
    _, second = review("/give @p wood 4", "give Alex minecraft:oak_log 4")
    assert second.reason == "it is a duplicate"


def test_a_model_that_loops_is_not_read_to_the_end():
    decisions = review("say hi\n" * 5000)
    assert (len(decisions), "4900 lines" in decisions[-1].reason) == (101, True)


def test_a_refusal_names_the_setting():
    assert "`god`" in review("gamemode creative", mode="god")[0].reason
    assert passed("gamemode creative", mode="god", settings=GateSettings(god=("gamemode",)))
    settings = GateSettings(forbidden=("netherite_*", "creeper"))
    decisions = review(
        "give netherite axe", "give creeper_spawn_egg", "give tnt", settings=settings
    )
    assert ["`forbidden`" in each.reason for each in decisions] == [True, True, False]


def test_a_prayer_reaches_only_who_prayed():
    others = ("give Bob dirt", "tp Alex Bob", "execute at Bob run summon zombie", "msg Bob hi")
    assert passed(*others, mode="god") == passed(*others, mode="god", online=None) == []
    assert passed("give @a bread", "summon zombie 500 64 500", mode="god") == [
        "give Alex minecraft:bread 1",
        "execute at Alex run summon minecraft:zombie ~ ~ ~",
    ]


def test_a_prayer_that_teleports_gives_slow_falling_first_or_does_not_teleport():
    cushion = "effect give Alex minecraft:slow_falling 45 0"
    move = "execute at Alex run tp Alex ~ ~60 ~"
    assert passed("tp ~ ~60 ~", mode="god") == passed(cushion, move, mode="god") == [cushion, move]
    assert passed("tp ~ ~60 ~", mode="god", settings=GateSettings(max_commands=1)) == []
    assert passed("tp ~ ~60 ~", mode="sudo") == [move]


def test_nothing_deadly_goes_to_everyone():
    assert passed("effect give @a wither 30", "effect give @a instant_damage") == []


def test_names_are_taken_on_trust_only_when_nobody_knows_who_is_online():
    assert review("give Carol bread")[0].reason == "'Carol' is not online"
    assert passed("give Carol bread", "tp Carol Alex", online=None) == [
        "give Carol minecraft:bread 1",
        "tp Carol Alex",
    ]


def test_an_intervention_for_nobody_must_name_its_players():
    commands = ("give bread", "summon cow", "give Bob bread", "weather rain")
    assert passed(*commands, mode="god_system", player="") == [
        "give Bob minecraft:bread 1",
        "weather rain",
    ]


@pytest.mark.parametrize("name", ["diamond", "give", "100", "player", "creative", ".Bedrock_1"])
def test_a_player_may_be_called_anything(name):
    commands = [
        f"give {name} minecraft:diamond 1",
        f"effect give {name} minecraft:speed 30 0",
        f"execute at {name} run tp {name} 1 2 3",
        f"gamemode survival {name}",
    ]
    assert passed(*commands, player=name) == commands


def test_at_most_one_kill_at_first_login():
    kills = ("kill Alex", "kill Bob", "execute as Bob run kill @s", "kill @e[type=zombie]")
    harms = ("effect give Bob instant_damage", "summon lightning_bolt", "summon creeper")
    when = {"mode": "god_system", "settings": GateSettings(god_system=FAMILIES)}
    assert passed(*kills, *harms, first_login=True, **when) == ["kill Alex"]
    assert len(passed(*kills, *harms, **when)) == 6
    assert passed(*kills, mode="god_system", first_login=True) == []


def test_cooldowns_are_for_one_player_and_family_and_end():
    now = [0]
    gate = Gate(GateSettings(cooldowns={"give": 10}), lambda: now[0])

    def reasons(*commands, mode="god", **when):
        return [each.reason for each in gate.review(commands, occasion(mode, **when))]

    assert reasons("give bread", "give coal") == ["", ""]
    now[0] = 9001
    assert reasons("give apple", "time set day") == ["give is on cooldown for 1 s more", ""]
    assert reasons("give apple", player="ALEX") != [""]
    assert reasons("give apple", player="Bob") == [""]
    assert reasons("give apple", mode="sudo") == reasons("give apple", mode="sudo") == [""]
    now[0] = 10_000
    assert reasons("give apple", "time set day") == ["", "time is on cooldown for 60 s more"]


@pytest.mark.parametrize(
    "values",
    [
        {"sudo": ("op",)},
        {"god": ("execute",)},
        {"reach_others": ("pray",)},
        {"max_volume": 0},
        {"cooldowns": {"gift": 1}},
        {"cooldowns": {"give": float("nan")}},
    ],
)
def test_bad_settings_are_refused(values):
    with pytest.raises(BadInput, match=r"choose among|set it to"):
        GateSettings(**values)


def test_the_manuals_example_loads(tmp_path):
    manual = (Path(__file__).parents[3] / "docs" / "god.md").read_text(encoding="utf-8")
    path = tmp_path / "npcfleet.toml"
    path.write_text(re.search(r"```toml\n(\[gate].*?)```", manual, re.DOTALL)[1], encoding="utf-8")
    settings = for_python({}, path).gate
    assert (settings.cooldowns, settings.god[-1]) == ({"give": 120}, "weather")
