"""JSON over HTTP to one model server: its key, bounded replies and its many shapes of error."""

import re
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any, TypeVar

import httpx
import msgspec

from npcfleet_agents.api.errors import BadInput
from npcfleet_agents.api.text import blank_unprintable
from npcfleet_agents.llm.addresses import is_loopback
from npcfleet_agents.llm.errors import (
    BadReply,
    Busy,
    ContextOverflow,
    ModelError,
    NoAnswer,
    Refused,
)
from npcfleet_agents.llm.keys import FLEET_KEY, KEYS_BY_SERVER
from npcfleet_agents.llm.retry_after import retry_after

MAX_REPLY_BYTES = 4 * 1024 * 1024
_CONNECT_S = 5
# Windows takes two seconds to report that nothing listens on a loopback port. Elsewhere a short
# wait would only fail the calls of a busy fleet.
_LOOPBACK_CONNECT_S = 0.75 if sys.platform == "win32" else _CONNECT_S
# llama.cpp and vLLM hang up after 5 idle seconds, and a call sent just then is lost.
_LIMITS = httpx.Limits(max_connections=None, max_keepalive_connections=16, keepalive_expiry=2)
_MAX_ERROR_LENGTH = 300
_OVERFLOW = re.compile(r"context[ _-]?(length|size|window|overflow)|prompt is too long", re.I)

T = TypeVar("T")


def http_client(url: str, transport: httpx.AsyncBaseTransport | None) -> httpx.AsyncClient:
    """Only connecting is timed here: callers put a deadline on the whole call."""
    local = is_loopback(url)
    try:
        return httpx.AsyncClient(
            transport=transport,
            trust_env=not local,  # a proxy cannot reach this machine's loopback
            timeout=httpx.Timeout(None, connect=_LOOPBACK_CONNECT_S if local else _CONNECT_S),
            limits=_LIMITS,
            headers={"Accept-Encoding": "identity"},
        )
    except (ImportError, ValueError, OSError, httpx.InvalidURL) as error:
        raise BadInput(
            "The proxy or certificate settings in the environment cannot be used; "
            "check HTTP_PROXY, HTTPS_PROXY, ALL_PROXY and SSL_CERT_FILE"
        ) from error


class Endpoint:
    def __init__(self, http: httpx.AsyncClient, url: str, key: str | None) -> None:
        self.url = url
        self._http = http
        self._key = key

    def at(self, url: str) -> "Endpoint":
        return Endpoint(self._http, url, self._key)

    async def call(self, path: str, shape: type[T], body: object = None) -> T:
        """A POST if there is a body, else a GET."""
        async with self._response(path, body) as response:
            return self._decode(await self._read(response), response, shape)

    async def call_or(self, path: str, default: T, body: object = None) -> T:
        """For routes that not every version of a server has."""
        try:
            return await self.call(path, type(default), body)
        except (Refused, BadReply):
            return default

    async def stream(
        self, path: str, shape: type[T], body: object, on_line: Callable[[T], None]
    ) -> None:
        async with self._response(path, body) as response:
            async for line in response.aiter_lines():
                if line:
                    on_line(self._decode(line.encode(), response, shape))

    @asynccontextmanager
    async def _response(self, path: str, body: object) -> AsyncIterator[httpx.Response]:
        headers = {"Content-Type": "application/json"}
        if self._key:
            headers["Authorization"] = f"Bearer {self._key}"
        method, content = ("GET", None) if body is None else ("POST", msgspec.json.encode(body))
        try:
            async with self._http.stream(
                method, self.url + path, content=content, headers=headers
            ) as response:
                yield response
            # The two refer to each other, which would keep the prompt until a full collection.
            response.stream = httpx.ByteStream(b"")
        except (httpx.HTTPError, OSError) as error:
            cause = self._presentable(str(error) or type(error).__name__)
            raise NoAnswer(f"{self.url} does not answer ({cause})") from None

    async def _read(self, response: httpx.Response) -> bytes:
        content = bytearray()
        async for chunk in response.aiter_bytes():
            content += chunk
            if len(content) > MAX_REPLY_BYTES:
                raise BadReply(f"{self.url} sent a reply of over {MAX_REPLY_BYTES >> 20} MiB")
        return bytes(content)

    def _decode(self, content: bytes, response: httpx.Response, shape: type[T]) -> T:
        try:
            document = msgspec.json.decode(content)
        except (ValueError, RecursionError):
            document = None
        error = document.get("error") if isinstance(document, dict) else None
        if error or response.status_code >= 300:  # a failed pull, and much of LM Studio's, is a 200
            raise self._failure(response, error or content.decode(errors="replace"))
        try:
            return msgspec.convert(document, shape)
        except msgspec.ValidationError:
            raise BadReply(
                f"{self.url} sent something that is not a model server's reply"
            ) from None

    def _failure(self, response: httpx.Response, error: Any) -> ModelError:
        status = response.status_code
        said = self._presentable(str(error.get("message", error) if type(error) is dict else error))
        message = f"{self.url} answered {status}: {said}"
        if status in (401, 403):
            remedy = f"set {FLEET_KEY} to its key, or for an NPC's own server {KEYS_BY_SERVER}"
            return Refused(f"{message}; {remedy}", status)
        if status in (429, 502, 503, 504):
            return Busy(message, retry_after(response.headers))
        if _OVERFLOW.search(str(error)):
            return ContextOverflow(f"{message}; give the model a longer context")
        return Refused(message, status, retry_after(response.headers))

    def _presentable(self, text: str) -> str:
        if self._key:
            text = text.replace(self._key, "[key]")
        printable = blank_unprintable(text[:_MAX_ERROR_LENGTH])
        return " ".join(printable.split())
