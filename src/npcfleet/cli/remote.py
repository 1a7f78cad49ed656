"""The commands that talk to a running fleet over HTTP."""

import json
import math
import time
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any
from urllib.parse import quote

import httpx

from npcfleet.logs import printable
from npcfleet.settings.loading import for_the_command_line
from npcfleet.settings.model import Settings
from npcfleet_agents.api.errors import BadInput, Unavailable
from npcfleet_agents.api.names import expand_names
from npcfleet_agents.net.address import Address, parse_address

_TIMEOUT = httpx.Timeout(10, read=None)  # a journey takes as long as it takes
_LONGEST_WAIT = 3600
_DO_USAGE = 'name an NPC and an action, as in: npcfleet do steve "help"'
_UNHEARD = "No NPC heard it: name one that is online, as in 'steve: come'"
_ANY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class Remote:
    """Each method prints its answer, and returns the exit code."""

    def __init__(self, url: str | None, token: str | None, config: str | None, *, as_json: bool):
        settings = for_the_command_line({"token": token}, config)
        self._url = fleet_url(url, settings)
        self._as_json = as_json
        self._client = httpx.Client(
            headers=bearer(settings.token), timeout=_TIMEOUT, trust_env=False
        )

    def list_npcs(self) -> int:
        npcs = self._request("GET", "/api/npcs", None)
        rows = [("NAME", "STATUS", "POSITION", "HEALTH", "FOOD", "DOING"), *map(_row, npcs)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return self._print(npcs, *("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows))

    def do(self, npc: str, action: str) -> int:
        if not action.strip():
            raise BadInput(_DO_USAGE)
        body = {"action": action, "wait": True}
        try:
            result = self._request("POST", f"{_path_of(npc, _DO_USAGE)}/actions", "code", body)
        except KeyboardInterrupt:
            raise Unavailable(f"{npc} is still at it: `npcfleet do {npc} stop` ends it") from None
        self._print(result, f"{result['code']}: {result['message']}")
        return 0 if result["ok"] else 1

    def say(self, words: Sequence[str], speaker: str | None, wait: float) -> int:
        if not "".join(words).strip() or not 0 <= wait <= _LONGEST_WAIT:
            raise BadInput('give a line, as in: npcfleet say "steve: hello" --wait 30')
        names = {"all", *(npc["name"].lower() for npc in self._request("GET", "/api/npcs", None))}
        address = ":" * (len(words) > 1 and words[0].lower() in names)  # as `do` takes a name
        message = " ".join([words[0] + address, *words[1:]])
        body = {"message": message, "from": speaker}
        reached, answers = None, []
        timeout = httpx.Timeout(10, read=wait + 1)
        try:
            with self._client.stream("GET", f"{self._url}/api/events", timeout=timeout) as events:
                lines = events.iter_lines()
                next(lines, None)  # from its snapshot on, the stream misses nothing
                reached = self._request("POST", "/api/chat", "reached", body)["reached"]
                if reached or message.lower().startswith("fleet"):
                    answers = list(islice(_answers(lines, reached, wait), 1))
        except httpx.HTTPError as error:
            if reached is None:
                raise self._no_fleet() from error
        said = [f"<{each['speaker']}> {each['text']}" for each in answers]
        silence = f"{', '.join(reached)} heard it" if reached else _UNHEARD
        self._print({"reached": reached, "answers": answers}, *(said or [silence]))
        return 0 if reached or answers else 1

    def add(self, npcs: Sequence[str], traits: Mapping[str, str | None]) -> int:
        names = expand_names([name for each in npcs for name in each.split(",") if name])
        if not names:
            raise BadInput("name an NPC, as in: npcfleet add steve")
        chosen = {key: value for key, value in traits.items() if value is not None}
        added = [self._request("POST", "/api/npcs", "name", {"name": n} | chosen) for n in names]
        return self._print(added, *(f"{npc['name']} is joining" for npc in added))

    def remove(self, npc: str) -> int:
        row = self._request("PATCH", _path_of(npc), "name", {"isActive": False})
        return self._print(row, f"{row['name']} has left, and its data is kept")

    def delete(self, npc: str) -> int:
        return self._print(self._request("DELETE", _path_of(npc), "deleted"), f"{npc} is deleted")

    def think(self, npc: str) -> int:
        thought = self._request("POST", f"{_path_of(npc)}/think", "actions")
        said = f"<{npc}> {thought['message']}" if thought["message"] else f"{npc} says nothing"
        return self._print(thought, said, *(f"does: {json.dumps(x)}" for x in thought["actions"]))

    def _print(self, answer: object, *lines: str) -> int:
        print(json.dumps(answer) if self._as_json else "\n".join(map(printable, lines)))
        return 0

    def _request(self, method: str, path: str, key: str | None, body: object = None) -> Any:
        """A fleet's answer is an object with that key, or else a list."""
        try:
            content = None if body is None else json.dumps(body)
            answer = self._client.request(method, self._url + path, content=content).json()
        except httpx.HTTPError as error:
            raise self._no_fleet() from error
        except ValueError:
            answer = None
        if isinstance(answer, dict) and answer.get("error"):
            raise Unavailable(str(answer["error"]))
        if not (isinstance(answer, dict) and key in answer if key else isinstance(answer, list)):
            raise Unavailable(f"what answers at {self._url} is not a fleet: check --url")
        return answer

    def _no_fleet(self) -> Unavailable:
        return Unavailable(
            f"no fleet answers at {self._url}: start one with `npcfleet up`, or pass --url"
        )


def fleet_url(url: str | None, settings: Settings) -> str:
    host = _ANY_ADDRESS.get(settings.host, settings.host)
    return _checked_url(url) if url else f"http://{Address(host, settings.port)}"


def bearer(token: str | None) -> dict[bytes, bytes]:
    return {b"Authorization": f"Bearer {token}".encode()} if token else {}


def _path_of(npc: str, usage: str = "name an NPC: `npcfleet list` shows them") -> str:
    if not npc.replace("-", "").replace("_", "").isalnum():
        raise BadInput(usage)
    return f"/api/npc/{quote(npc)}"


def _answers(lines: Iterator[str], reached: list[str], seconds: float) -> Iterator[Any]:
    end = time.monotonic() + seconds
    for line in lines:
        event = json.loads(line.removeprefix("data:")) if line.startswith("data:") else {}
        if event.get("type") == "chat" and event["data"]["speaker"] in (*reached, "fleet"):
            yield event["data"]
        if time.monotonic() >= end:
            return


def _row(npc: Any) -> tuple[str, ...]:
    at = npc["position"]
    position = " ".join(str(math.floor(at[axis])) for axis in "xyz") if at else "-"
    health, food = ("-" if npc[key] is None else f"{npc[key]:.0f}" for key in ("health", "food"))
    doing = printable(npc["statusDetail"] or npc["activity"])
    return npc["name"], npc["status"], position, health, food, doing


def _checked_url(url: str) -> str:
    scheme, _, rest = url.strip().rpartition("://")
    authority, _, path = rest.partition("/")
    try:
        address = parse_address(authority)
    except BadInput:
        address = None
    if address is None or scheme not in ("", "http", "https") or not path.isprintable():
        raise BadInput(f"--url: {url!r} is not an address: write it as in http://127.0.0.1:8080")
    return f"{scheme or 'http'}://{address}/{path.partition('?')[0]}".rstrip("/")
