"""The map, the first-person picture and the user's marker, over HTTP. See docs/dashboard.md."""

from collections.abc import Callable
from typing import Annotated, TypeVar

import anyio
import msgspec
from msgspec import Meta, Struct
from msgspec.structs import fields, replace
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute

from npcfleet_agents.api.errors import BadInput, NotFound, Unavailable
from npcfleet_agents.api.sights import (
    MapFocus,
    MapScene,
    MapSpot,
    MapTile,
    Marker,
    MarkerInfo,
    Sights,
)
from npcfleet_dashboard.bodies import read_body, reply
from npcfleet_dashboard.described import described

T = TypeVar("T")

_BORDER = 29_999_984  # of the world
_SCENE_SPACING = 0.005  # seconds; viewers ask one at a time, so many viewers each get fewer
_UNCACHED = {"Cache-Control": "no-store"}
_MARKER_EXAMPLE = '{"x": 10.5, "z": -3.5}'
_NO_MARKER = "only the built-in sandbox has a marker: on this server, join the game yourself"
_CHUNK = r"-?[0-9]{1,7},-?[0-9]{1,7}"

Across = Annotated[int, Meta(ge=-_BORDER, le=_BORDER)]
Level = Annotated[int, Meta(ge=-2048, le=2048)]


class SceneQuery(Struct):
    dimension: str | None = None
    since: Annotated[int, Meta(ge=0, le=2**53)] = 0
    npc: str | None = None


class TilesQuery(Struct):
    chunks: Annotated[str, Meta(pattern=f"^{_CHUNK}(,{_CHUNK}){{0,63}}$")]
    dimension: str | None = None
    cut: Level | None = None


class SpotQuery(Struct):
    x: Across
    z: Across
    dimension: str | None = None
    cut: Level | None = None


class PictureQuery(Struct):
    width: Annotated[int, Meta(ge=32, le=960)] = 480


class MarkerBody(Struct, forbid_unknown_fields=True):
    x: Annotated[float, Meta(ge=-_BORDER, le=_BORDER)] | None = None
    y: Annotated[float, Meta(ge=-2048, le=2048)] | None = None
    z: Annotated[float, Meta(ge=-_BORDER, le=_BORDER)] | None = None


class Maps:
    """`sights` is called for each request, so that none need exist while nobody looks."""

    def __init__(self, sights: Callable[[], Sights], marker: Marker | None) -> None:
        self._sights, self._marker = sights, marker
        self._queue, self._next_scene = anyio.Lock(), 0.0

    def routes(self) -> list[BaseRoute]:
        return [
            described(
                "GET",
                "/api/map",
                self.scene,
                "NPCs, players, mobs and paths, and the chunks that changed since a revision",
                reply=MapScene,
                parameters=_parameters(SceneQuery),
            ),
            described(
                "GET",
                "/api/map/tiles",
                self.tiles,
                "Up to 64 chunks, given as x,z,x,z, seen from above",
                reply=list[MapTile],
                parameters=_parameters(TilesQuery),
            ),
            described(
                "GET",
                "/api/map/spot",
                self.spot,
                "Where one would stand at a place on the map",
                reply=MapSpot,
                parameters=_parameters(SpotQuery),
            ),
            described(
                "GET",
                "/api/npc/{npc}/pose",
                self.pose,
                "Where an NPC is and which way it looks; null if it is not in the world",
                reply=MapFocus | None,
            ),
            described(
                "GET",
                "/api/npc/{npc}/picture",
                self.picture,
                "What an NPC sees",
                parameters=_parameters(PictureQuery),
                media_type="image/png",
            ),
            described(
                "GET", "/api/marker", self.marker, "Your player in the sandbox", reply=MarkerInfo
            ),
            described(
                "POST",
                "/api/marker",
                self.place_marker,
                "Make your player appear in the sandbox, or move it",
                body=MarkerBody,
                reply=MarkerInfo,
            ),
        ]

    async def scene(self, request: Request) -> Response:
        query = _query(request, SceneQuery, "?since=0&npc=steve")
        async with self._queue:  # a busy fleet lets fewer through, and never a burst
            await anyio.sleep_until(self._next_scene)
            self._next_scene = anyio.current_time() + _SCENE_SPACING
        scene = await self._sights().scene(query.dimension, query.since, query.npc)
        if self._marker is not None:
            scene = replace(scene, sandbox=True, marker=await self._marker.info())
        return reply(scene, headers=_UNCACHED)

    async def tiles(self, request: Request) -> Response:
        query = _query(request, TilesQuery, "?chunks=0,0,-1,2 for the x and z of up to 64 chunks")
        numbers = list(map(int, query.chunks.split(",")))
        chunks = list(zip(numbers[::2], numbers[1::2], strict=True))
        tiles = await self._sights().tiles(query.dimension, chunks, query.cut)
        return reply(tiles, headers=_UNCACHED)

    async def spot(self, request: Request) -> Response:
        query = _query(request, SpotQuery, "?x=10&z=-3")
        spot = await self._sights().spot(query.dimension, query.x, query.z, query.cut)
        return reply(spot, headers=_UNCACHED)

    async def pose(self, request: Request) -> Response:
        return reply(await self._sights().pose(request.path_params["npc"]), headers=_UNCACHED)

    async def picture(self, request: Request) -> Response:
        query = _query(request, PictureQuery, "?width=480")
        file = await self._sights().picture(request.path_params["npc"], query.width)
        return Response(file, headers=_UNCACHED, media_type="image/png")

    async def marker(self, request: Request) -> Response:
        if self._marker is None:
            raise Unavailable(_NO_MARKER)
        if (info := await self._marker.info()) is None:
            raise NotFound("the marker has not appeared yet: POST {} to /api/marker")
        return reply(info)

    async def place_marker(self, request: Request) -> Response:
        body = await read_body(request, MarkerBody, _MARKER_EXAMPLE)
        if body != MarkerBody() and None in (body.x, body.z):
            raise BadInput(f"a place needs both x and z: send JSON such as {_MARKER_EXAMPLE}")
        if self._marker is None:
            raise Unavailable(_NO_MARKER)
        return reply(await self._marker.place(body.x, body.y, body.z))


def _parameters(shape: type[Struct]) -> dict[str, object]:
    return {field.name: field.type for field in fields(shape)}


def _query(request: Request, shape: type[T], example: str) -> T:
    try:
        return msgspec.convert(dict(request.query_params), shape, strict=False)
    except msgspec.ValidationError as error:
        raise BadInput(f"the query is not valid ({error}): send one such as {example}") from None
