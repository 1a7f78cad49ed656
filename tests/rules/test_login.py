"""The rules of login and configuration, one test for each."""

import pytest

from npcfleet_protocol import connection, nbt, session
from npcfleet_protocol.codec import packet_codec
from npcfleet_protocol.errors import ProtocolError
from npcfleet_protocol.framing import frame
from npcfleet_protocol.inbound import worlds
from npcfleet_protocol.inbound.known_frames import KnownFrames
from npcfleet_protocol.inbound.routing import Route
from npcfleet_protocol.signing import LastSeen
from npcfleet_protocol.values import Dimension
from tests.rules.rig import ENDS, NEWEST, OLDEST, Trial, said
from tests.sandbox.rig import EVERY_VERSION, flat

STILL = {"x": 0.5, "y": 64, "z": 0.5, "flags": 1}


@pytest.mark.parametrize("version", EVERY_VERSION)
def test_login_layouts(lapse, version):
    """The lapse is to write the hello as a version on the other side of 1.20.2 does."""
    hello = b"\0\5steve" + b"\1" * (version != OLDEST) + bytes(16)
    lapse.patch(session, "frame", lambda p, at: frame(hello if p[:3] == hello[:3] else p, at))
    assert Trial(version).fate == ("packetError" if lapse else "online")


@pytest.mark.parametrize("version", ENDS)
def test_login_plugin_query(lapse, version):
    lapse.drop("login_plugin_response")
    trial = Trial(version, login_queries=["velocity:player_info", "a:b"], patience=610)
    assert trial.fate == ("slow_login" if lapse else "online")
    assert all(answer["data"] is None for answer in lapse.fields("login_plugin_response"))


def test_framing(lapse):
    """The sandbox turns compression on and accepts the login in one write."""
    lapse.patch(session, "frame", lambda payload, threshold: frame(payload, min(threshold, 0)))
    assert Trial().fate == ("packetError" if lapse else "online")


@pytest.mark.parametrize("packet", ["pong", "finish_configuration"])
def test_configuration(lapse, packet):
    lapse.drop(packet)
    assert Trial(anti_cheat=True).fate == ("connecting" if lapse else "online")


@pytest.mark.parametrize("version", ENDS)
def test_configuration_has_settings_and_brand(lapse, version):
    lapse.drop("custom_payload")
    lapse.change("settings", viewDistance=5)
    client = Trial(version).truth.client
    assert (client.brand, client.settings.view_distance) == (
        (None, 5) if lapse else ("npcfleet", 2)
    )


def switched(trial, world):
    """Move steve to another world in mid-stride, where another player is not."""
    trial.join("alice")
    trial.sandbox.relay("alex", "a signed line")
    trial.hold(3, "forward")
    assert trial.steve.view.entities.player("alice")
    trial.sandbox.switch("steve", world)
    trial.sandbox = world
    del trial.sessions["alice"]
    trial.tick(30)
    trial.say("arrived")


def test_reconfiguration(lapse):
    late = [("configuration_acknowledged", {}), ("position", STILL)]
    lapse.rewrite("configuration_acknowledged", lambda fields: late)
    trial = Trial()
    switched(trial, flat(datapack=True))
    assert trial.fate == ("packetError" if lapse else "online")
    assert trial.steve.view.entities.player("alice") is None


@pytest.mark.parametrize("version", ENDS)
def test_reconfiguration_forgets_chat(lapse, version):
    lapse.patch(session, "LastSeen", lambda kept=LastSeen(): kept)  # noqa: B008
    trial = Trial(version)
    switched(trial, flat(version, datapack=True))
    expected = ("chat_validation_failed", []) if lapse else ("online", ["arrived"])
    assert (trial.fate, said(trial.sandbox)) == expected


def test_known_packs(lapse):
    lapse.drop("select_known_packs")
    assert Trial().fate == ("connecting" if lapse else "online")


@pytest.mark.parametrize("version", [OLDEST, "1.20.4", NEWEST])
def test_registries(lapse, version):
    lapse.patch(worlds, "Dimension", lambda name, *_: Dimension(name, -64, 448, False))
    trial = Trial(version)
    switched(trial, flat(version, datapack=True))
    terrain, world = trial.steve.view.terrain, trial.sandbox.world
    assert (terrain.state_at(0, 63, 0) == world.state_at(0, 63, 0)) != bool(lapse)
    assert terrain.biome_at(0, 63, 0) == "plains"


# A compound with no name. Its `extra` is a list of compounds, of which the first wraps a string:
# the two halves of U+1F30D, three bytes each.
MIXED_TEXT = (
    b"\x0a\x08\0\4text\0\3hi \x09\0\5extra\x0a\0\0\0\2"
    b"\x08\0\0\0\6\xed\xa0\xbc\xed\xbc\x8d\0\x08\0\4text\0\1!\0\0"
)


def test_network_nbt(lapse):
    trial = Trial()
    lapse.patch(nbt, "join_surrogates", lambda text: text.encode().decode())
    for text in b"\x08\0\4bare", MIXED_TEXT:
        trial.inject("system_chat", text + b"\0")
    heard = [event.text for event in trial.events if hasattr(event, "text")]
    assert heard == (["bare"] if lapse else ["bare", "hi 🌍!"])


@pytest.mark.parametrize("version", ENDS)
def test_resource_packs(lapse, version):
    lapse.change("resource_pack_receive", result=1)
    trial = Trial(version, resource_pack="required")
    assert trial.fate == ("disconnect" if lapse else "online")
    assert lapse or [answer["result"] for answer in lapse.fields("resource_pack_receive")] == [3, 0]


def test_resource_packs_get_a_final_status(lapse):
    lapse.change("resource_pack_receive", result=3)
    assert Trial(resource_pack="optional").fate == ("connecting" if lapse else "online")


def test_cookies(lapse):
    lapse.drop("cookie_response")
    trial = Trial(cookie_requests=["a:unknown"], patience=610)
    assert trial.fate == ("slow_login" if lapse else "online")
    if not lapse:
        trial.sandbox.store_cookie("steve", "a:big", bytes(5120))
        trial.sandbox.request_cookie("steve", "a:big")
        trial.tick(2)
        assert trial.truth.client.cookies == {"a:unknown": None, "a:big": bytes(5120)}


def test_dialogs(lapse):
    routes_for = connection.routes_for

    def refuse(*_):
        raise ProtocolError("no screen")

    def intolerant(version, state):
        routes = dict(routes_for(version, state))
        if state == "play":
            dialog = packet_codec(version, state, "toClient").ids["show_dialog"]
            routes[dialog] = Route("show_dialog", refuse, vital=True)
        return routes

    lapse.patch(connection, "routes_for", intolerant)
    lapse.patch(connection, "known_frames", lambda v, c: KnownFrames(v, intolerant(v, "play"), c))
    trial = Trial(dialog=True)
    trial.sandbox.flash_dialog("steve")
    trial.tick(2)
    assert trial.fate.endswith("no screen" if lapse else "online")


@pytest.mark.parametrize("version", ["1.21.11", NEWEST])
def test_code_of_conduct(lapse, version):
    lapse.drop("accept_code_of_conduct")
    assert Trial(version, code_of_conduct="Be kind").fate == ("connecting" if lapse else "online")
