"""`npcfleet mcp`: MCP on standard input and output, for a running fleet or for one of its own."""

import os
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, BinaryIO

import httpx
import structlog

from npcfleet.cli.remote import bearer, fleet_url
from npcfleet.cli.serving import run_until_stopped
from npcfleet.doors.mcp import Supervisor
from npcfleet.doors.opening import open_doors
from npcfleet.settings.loading import for_the_command_line
from npcfleet.settings.model import Settings
from npcfleet.wiring import open_fleet
from npcfleet_agents.api.errors import BadInput, Unavailable
from npcfleet_agents.api.extras import require
from npcfleet_agents.host.garbage import collect_sparingly
from npcfleet_dashboard.serve import Binding, bind

if TYPE_CHECKING:
    from npcfleet_dashboard.mcp.desk import Desk

log = structlog.get_logger()

# Every other flag describes a fleet to start.
_FOR_ATTACHING = ("token", "host", "port", "verbose")
_PROBE_SECONDS = 5


def run_mcp(flags: Mapping[str, Any], url: str | None, config: str | None) -> int:
    own = [key for key, value in flags.items() if value is not None and key not in _FOR_ATTACHING]
    if url and own:
        flag = "--" + own[0].replace("_", "-")
        raise BadInput(f"--url names a running fleet, and {flag} describes a new one: drop one")
    settings = for_the_command_line(flags, config)
    require("mcp", "`npcfleet mcp`")
    address = fleet_url(url and url.strip().rstrip("/").removesuffix("/mcp"), settings)
    attach = not own and bool(url or settings.port) and _answers(address, settings.token)
    if url and not attach:
        raise Unavailable(f"no fleet answers at {address}: start one with `npcfleet up`")

    from mcp.shared.exceptions import MCPError

    from npcfleet_dashboard.mcp.desk import FleetDesk
    from npcfleet_dashboard.mcp.relay import RelayDesk
    from npcfleet_dashboard.mcp.stdio import over_stdio

    source, sink = _claim_standard_streams()

    async def serve(desk: "Desk") -> None:
        log.info("MCP is on standard input and output (closing the input stops it)")
        await over_stdio(desk, source, sink)

    async def relay() -> None:
        desk = RelayDesk(address, settings.token)
        try:
            await desk.tools()
        except MCPError as error:
            raise Unavailable(f"the fleet at {address} serves no MCP: {error.message}") from None
        log.info(f"Attached to the fleet at {address}")
        await serve(desk)

    async def host() -> None:
        with _bound(settings, insist=flags.get("port") is not None) as binding:
            async with open_fleet(settings) as runtime, open_doors(settings, runtime, binding):
                collect_sparingly()
                log.info(f"Dashboard: {binding.url}")
                await serve(FleetDesk(runtime, Supervisor(runtime)))

    return run_until_stopped(relay if attach else host, settings.verbose)


def _answers(address: str, token: str | None) -> bool:
    try:
        response = httpx.get(
            f"{address}/healthz", headers=bearer(token), timeout=_PROBE_SECONDS, trust_env=False
        )
        answer = response.json()
    except (httpx.HTTPError, ValueError):
        return False
    if not isinstance(answer, dict):
        return False
    if response.status_code == 401 and "token" in str(answer.get("error")):
        raise Unavailable(f"the fleet at {address} wants its token: set NPCFLEET_TOKEN or --token")
    return "npcs" in answer


def _bound(settings: Settings, *, insist: bool) -> Binding:
    """An assistant needs no dashboard, so it does not fail for want of the usual port."""
    try:
        return bind(settings.host, settings.port, settings.token)
    except Unavailable:
        if insist:
            raise
        return bind(settings.host, 0, settings.token)


def _claim_standard_streams() -> tuple[BinaryIO, int]:
    """From here on, whatever anything else prints goes to standard error."""
    sys.stdout.flush()
    source, sink = os.fdopen(os.dup(0), "rb"), os.dup(1)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return source, sink
