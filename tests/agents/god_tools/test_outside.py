"""The wiki, the web and MCP servers: each is a mock or a server of our own, on this machine."""

import asyncio
import sys
from contextlib import asynccontextmanager

import anyio
import ddgs
import pytest
import uvicorn
from ddgs.exceptions import DDGSException
from starlette.applications import Starlette
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from structlog.testing import capture_logs

from npcfleet.settings.loading import for_python
from npcfleet_agents.api import extras
from npcfleet_agents.api.errors import BadInput
from npcfleet_agents.god.tools import servers
from npcfleet_agents.god.tools.opening import open_tools
from npcfleet_agents.god.tools.settings import ToolServer, ToolSettings
from npcfleet_agents.god.tools.toolbox import Toolbox
from npcfleet_dashboard.binding import bind
from tests.agents.god_tools import lore_server

pytestmark = pytest.mark.anyio

LOOKUP = "minecraft.wiki_lookup"


@asynccontextmanager
async def hosting(app):
    with bind("127.0.0.1", 0) as binding:
        config = uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=1)
        server = uvicorn.Server(config)
        running = asyncio.create_task(server.serve([binding.listener]))
        try:
            yield binding.url
        finally:
            server.should_exit = True
            await running


async def until(condition):
    with anyio.fail_after(60):
        while not condition():  # noqa: ASYNC110
            await anyio.sleep(0.02)


async def mock_wiki(request):
    """As MediaWiki's `generator=search` with TextExtracts, in format version 2."""
    asked = request.query_params
    assert (asked["action"], asked["generator"], asked["prop"]) == ("query", "search", "extracts")
    pages = [
        {"pageid": 1, "ns": 0, "title": "Second", "index": 2, "extract": "Less apt."},
        {"pageid": 2, "ns": 0, "title": asked["gsrsearch"], "index": 1, "extract": "A\n\x07text."},
    ]
    if asked["gsrsearch"] == "apple":
        await request.receive()
        await request.receive()  # until the client gives up
    return {
        "nothing": JSONResponse({"batchcomplete": True}),
        "refused": JSONResponse({"error": {"code": "ratelimited"}}),
        "html": Response("<html>"),
        "down": Response(status_code=503),
        "endless": Response(" " * 1_000_000),
    }.get(asked["gsrsearch"], JSONResponse({"batchcomplete": True, "query": {"pages": pages}}))


async def test_the_wiki_adds_to_the_game_data_and_its_faults_take_nothing_away(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    async with hosting(Starlette(routes=[Route("/api.php", mock_wiki)])) as url:
        wiki = {"wiki": True, "wiki_url": f"{url}/api.php"}
        async with open_tools(ToolSettings(**wiki, timeout=60), None) as box:
            found = await box.call(LOOKUP, {"query": "how do I make an iron sword"})
            assert found.outside
            assert found.text.startswith("minecraft:iron_sword: Craft 1 from 2 iron_ingot")
            assert found.text.endswith("\nWiki, iron sword: A text.\nWiki, Second: Less apt.")
            for query, ok, words in [
                ("nothing", True, ""),
                ("refused", False, "the wiki refused the search"),
                ("html", False, "what answers at wiki_url is not a wiki's API"),
                ("down", False, "the wiki answered with status 503"),
                ("endless", False, "the wiki's answer is too large"),
            ]:
                output = await box.call(LOOKUP, {"query": query})
                assert (output.ok, output.text) == (ok, words)
        monkeypatch.setattr("npcfleet_agents.god.tools.lookup._WIKIS_SHARE", 0.005)
        async with open_tools(ToolSettings(**wiki, timeout=60), None) as box:
            silent = await box.call(LOOKUP, {"query": "apple"})
            assert (silent.ok, silent.results_count) == (True, 1)


class MockSearch:
    def __init__(self, timeout):
        pass

    def text(self, query, max_results):
        if query != "creeper farm":
            raise DDGSException("No results found." if query == "zzz" else "rate limit")
        return [{"title": f"T{n}", "href": f"u{n}", "body": "a\nb"} for n in range(max_results)]


async def test_the_web_search(monkeypatch):
    monkeypatch.setattr(ddgs, "DDGS", MockSearch)
    async with open_tools(ToolSettings(web_search=True, timeout=60), None) as box:
        found = await box.call("web.search", {"query": "creeper farm"})
        assert (found.results_count, found.outside) == (3, True)
        assert found.text.startswith("T0: a b (u0)\n")
        assert (await box.call("web.search", {"query": "zzz"})).ok
        assert not (await box.call("web.search", {"query": "other"})).ok


async def test_a_missing_extra_is_one_warning_each(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    settings = ToolSettings(web_search=True, servers={"lore": ToolServer(command="unused")})
    with capture_logs() as logs:
        async with open_tools(settings, None) as box:
            assert [tool.name for tool in box.tools] == [LOOKUP]
    assert [each["event"].split()[-1] for each in logs] == ['".[search]"', '".[mcp]"']


async def test_a_stdio_server_is_capped_timed_and_restarted(monkeypatch, tmp_path):
    monkeypatch.setattr(servers, "FIRST_RETRY_SECONDS", 0.01)
    lore = ToolServer(command=sys.executable, args=(lore_server.__file__,), env={"LORE": "cursed"})
    missing = ToolServer(command=str(tmp_path / "missing"))
    settings = ToolSettings(timeout=60, servers={"lore": lore, "gone": missing})
    with capture_logs() as logs:
        async with open_tools(settings, None) as box:
            await until(lambda: len(box.tools) == 6)
            assert box.tools[1].description == "Tell the lore of a place."
            assert box.tools[1].input_schema["required"] == ["topic"]
            assert (await box.call("lore.lore", {"topic": "Erebor"})).text == "Erebor is cursed"
            flood = (await box.call("lore.flood", {})).text
            assert flood.startswith("[2J a b\n")
            assert len(flood) <= 800
            refused = await box.call("lore.refuse", {})
            assert (refused.ok, "not today" in refused.text) == (False, True)
            assert not (await box.call("lore.lore", {})).ok
            hasty = Toolbox(ToolSettings(timeout=0.05), lambda: box.tools)
            assert (await hasty.call("lore.hang", {})).text == "it gave no answer in 0.05 s"

            assert "its server failed" in (await box.call("lore.die", {})).text
            await until(lambda: len(box.tools) == 1)
            assert (await box.call(LOOKUP, {"query": "apple"})).ok
            await until(lambda: len(box.tools) == 6)
            assert (await box.call("lore.lore", {"topic": "Moria"})).text == "Moria is cursed"
    assert sum("gone is not available" in each["event"] for each in logs) == 1


async def test_an_http_server_gets_the_token_and_offers_only_the_listed_tools():
    app, tokens = lore_server.server.streamable_http_app(), set()

    async def noting(scope, receive, send):
        tokens.update(value for key, value in scope.get("headers", ()) if key == b"authorization")
        await app(scope, receive, send)

    host = hosting(noting)
    shop = ToolServer(url=f"{await host.__aenter__()}/mcp", token="sesame", tools=("lore",))
    async with open_tools(ToolSettings(timeout=60, servers={"shop": shop}), None) as box:
        try:
            await until(lambda: len(box.tools) > 1)
            assert [tool.name for tool in box.tools] == [LOOKUP, "shop.lore"]
            assert (await box.call("shop.lore", {"topic": "Bree"})).text == "Bree is old"
            assert not (await box.call("shop.die", {})).ok
        finally:
            await host.__aexit__(None, None, None)
        assert "its server failed" in (await box.call("shop.lore", {"topic": "Bree"})).text
        await until(lambda: len(box.tools) == 1)
    assert tokens == {b"Bearer sesame"}


def settings_from(tmp_path, text):
    (tmp_path / "a.toml").write_text(text, encoding="utf-8")
    return for_python({}, tmp_path / "a.toml").god_tools


def test_the_manuals_settings_load(tmp_path, pytestconfig):
    page = (pytestconfig.rootpath / "docs/god.md").read_text(encoding="utf-8")
    example = next(each for each in page.split("```toml")[1:] if each.startswith("\n[god_tools]"))
    settings = settings_from(tmp_path, example.split("```")[0])
    assert settings.servers["lore"].env == {"LORE_FILE": "lore.txt"}
    assert (settings.wiki, settings.servers["shop"].tools) == (True, ("price_of",))


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ('args = ["x"]', "needs a command or a url"),
        ('command = "x"\nurl = "http://127.0.0.1:1"', "not both"),
        ('url = "hunter2"', "not an address"),
        ('comand = "x"', "did you mean god_tools.servers.*.command"),
        ('command = "x"\nenv = ["KEY=hunter2"]', "a table of texts"),
        ('url = "http://127.0.0.1:1"\ntoken = "hunter2 x"', "no spaces"),
    ],
)
def test_a_mistake_in_a_server_is_explained_and_shows_no_secret(tmp_path, lines, words):
    with pytest.raises(BadInput) as error:
        settings_from(tmp_path, f"[god_tools.servers.lore]\n{lines}")
    assert words in str(error.value)
    assert "hunter2" not in str(error.value)
