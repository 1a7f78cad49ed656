"""One player on one connection. Each tick: `sense`, then whoever steers it, then `act`."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any, NamedTuple
from uuid import UUID

from npcfleet_agents.api.knowledge import Atlas, Death, Knowledge
from npcfleet_agents.api.messages import BodyEvent, Hurt
from npcfleet_agents.body.attention import Attention
from npcfleet_agents.body.claims import Claims
from npcfleet_agents.body.feuds import Feuds
from npcfleet_agents.body.gate import Gate
from npcfleet_agents.body.hands import Hands
from npcfleet_agents.body.listening import hear
from npcfleet_agents.body.motion import Motion
from npcfleet_agents.body.presence import Presence
from npcfleet_agents.body.ration import Ration
from npcfleet_agents.body.shared import Shared
from npcfleet_agents.body.voice import Voice
from npcfleet_protocol import events
from npcfleet_protocol.commands import EndTick, UseChatKey
from npcfleet_protocol.connection import Connection
from npcfleet_protocol.gamedata import game_data
from npcfleet_protocol.profile import offline_uuid
from npcfleet_protocol.signing import ChatKey
from npcfleet_protocol.values import BlockPos, Vec3
from npcfleet_protocol.versions import Version
from npcfleet_worldmodel.view import WorldView

_FIDGET_TICKS = 900  # the shortest idle time-out that a server can set is a minute
_END_TICK = EndTick()


class Arrival(NamedTuple):
    """Who logs in, and where."""

    name: str
    version: Version
    host: str
    port: int
    profile_id: UUID | None = None  # of the NPC's account
    cookies: Mapping[str, bytes] | None = None  # given when it comes by a transfer
    atlas: Atlas | None = None  # what it learnt on earlier connections; the body adds to it


class Body:
    def __init__(self, arrival: Arrival, shared: Shared) -> None:
        connection = Connection(
            arrival.version,
            arrival.host,
            arrival.port,
            arrival.name,
            view_distance=shared.view_distance,
            knows_chunk=shared.store.knows_chunk,
            profile_id=arrival.profile_id,
            transferred=arrival.cookies is not None,
            cookies=arrival.cookies,
        )
        self.name = arrival.name
        self.uuid = arrival.profile_id or offline_uuid(arrival.name)
        self.connection = connection
        self.send = connection.send
        self.shared = shared
        self.search_budget = Ration(shared.search_budget)
        self.view = WorldView(game_data(arrival.version), shared.store)
        self.motion = Motion(self.view, self.send)
        self.player = self.motion.player
        self.controls = self.motion.controls
        self.hands = Hands(connection, self.view, self.player)
        self.feuds = Feuds()
        self.claims = Claims(shared.claims, self.name, self.view)
        self.attention = Attention()
        self.watch, self.confirming = self.attention.watch, self.attention.confirming
        self.presence = Presence(self.view, self.player, self.send)
        self.voice = Voice(self.send, shared.now_ms)
        self.gate = Gate(shared.login_password)
        self.logged_in = False
        self.tick = 0
        self.set_backs = 0  # teleports by the server, other than at a spawn
        self.route: Sequence[Vec3] = ()
        self.progress: dict[str, Any] = {}  # the running order's; it outlasts a restart
        self.refused_at: dict[BlockPos, int] = {}  # the tick at which a change there was undone
        self.discarded: set[int] = set()  # the item entities that it threw away
        self.kick: events.Kicked | None = None
        self.transfer: events.Transferred | None = None
        self.encryption_request: events.EncryptionRequested | None = None
        self.death_message = ""
        self.news: list[BodyEvent] = []  # the host takes these away
        self._profile_id = arrival.profile_id
        self._atlas = {} if arrival.atlas is None else arrival.atlas
        self._chat_key: ChatKey | None = None
        self._health = 20.0
        self._hurt_by = "unknown"

    @cached_property
    def random(self) -> Random:
        return Random(f"{self.shared.seed}:{self.name}")

    @property
    def own_tick(self) -> int:
        """For deadlines: it stands still while the body waits for its turn to search or scan."""
        return self.tick - int(self.search_budget.lost_ticks)

    @property
    def knowledge(self) -> Knowledge:
        dimension = self.view.terrain.dimension.name
        if dimension not in self._atlas:
            self._atlas[dimension] = Knowledge()
        return self._atlas[dimension]

    def rest(self) -> None:
        """Leaves off whatever a skill was in the middle of."""
        self.controls.release()
        self.route = ()
        self.claims.release()
        if self.presence.phase in ("playing", "settling"):
            self.hands.rest()

    def look_at(self, point: Vec3) -> None:
        player = self.player
        dx, dy, dz = (to - eye for to, eye in zip(point, player.eyes, strict=True))
        if dx or dz:
            # The shortest turn, since anti-cheat plugins watch for a yaw that wraps.
            turn = math.degrees(math.atan2(-dx, dz)) - player.yaw
            player.yaw += (turn + 180) % 360 - 180
        player.pitch = math.degrees(math.atan2(-dy, math.hypot(dx, dz)))

    def use_chat_key(self, key: ChatKey) -> None:
        self._chat_key = key
        # A proxy may give the player another UUID, and the server would then kick for the key.
        if self._profile_id in (None, self.uuid):
            self.send(UseChatKey(key))

    def sense(self, data: bytes) -> None:
        """Starts a tick with the bytes that have come. Raises `ProtocolError` for bad ones."""
        self.view.tick = self.tick = self.tick + 1
        if data:
            self.connection.receive(data)
            apply, watches = self.view.apply, self.attention.watches
            if watches and self.attention.watches_entities:
                news = self.connection.events()
            else:
                news = self.view.entities.follow(self.connection.batches())
            for event in news:
                apply(event)
                if (react := _REACTIONS.get(type(event))) is not None:
                    react(self, event)
                if watches:
                    self.attention.notice(event)
        if self.presence.phase != "playing":
            self.gate.step(self.voice, self.tick)
            self.presence.step(held=self.gate.holds(self.tick))

    def act(self) -> bytes:
        """Ends the tick, and returns the bytes to send."""
        if self.presence.phase in ("playing", "settling"):
            if self.voice.queue:
                self.voice.step(self.tick)
            if self.tick % _FIDGET_TICKS == 0:
                self.hands.swing()
            self.motion.step(self.tick, using_item=self.hands.using)
        connection = self.connection
        if not (connection.has_output or self.shared.end_every_tick):
            return b""
        self.send(_END_TICK)
        return connection.data_to_send()

    def _log_in(self, event: events.LoggedIn) -> None:
        self.uuid, self.logged_in = event.uuid, True

    def _note_kick(self, event: events.Kicked) -> None:
        self.kick = events.Kicked(self.gate.masked(event.reason), event.key)

    def _note_transfer(self, event: events.Transferred) -> None:
        self.transfer = event

    def _note_encryption(self, event: events.EncryptionRequested) -> None:
        self.encryption_request = event

    def _join(self, event: events.Joined) -> None:
        self.gate.arm(self.tick)
        self.discarded.clear()
        self.knowledge.death = None  # its tick was counted on another connection
        if self._chat_key is not None:
            self.use_chat_key(self._chat_key)
        self._spawn(event)

    def _spawn(self, _: events.Event) -> None:
        self._health = self.view.vitals.health
        self.motion.restart()
        self.hands.forget()
        self.presence.spawn()

    def _teleport(self, event: events.Teleported) -> None:
        self.set_backs += self.presence.phase == "playing"
        self.presence.placed = True
        self.motion.teleport(event)

    def _knock_back(self, event: events.EntityVelocity) -> None:
        if event.entity_id == self.view.entity_id:
            self.motion.set_velocity(event.velocity)

    def _note_blow(self, event: events.EntityHurt) -> None:
        if event.entity_id == self.view.entity_id:
            by = None if event.attacker_id is None else self.view.entities.get(event.attacker_id)
            self._hurt_by = event.cause if by is None else by.name
            if event.attacker_id is not None:
                self.feuds.note_blow(event.attacker_id, self.tick)

    def _feel_health(self, event: events.Event) -> None:
        if isinstance(event, events.Died):
            self.death_message = self.gate.masked(event.message)
        health, before = self.view.vitals.health, self._health
        self._health = health
        if health <= 0:
            if self.presence.phase != "dead":
                self.presence.enter("dead")
                self.knowledge.note_death(
                    Death(self.player.position, dict(self.view.inventory.counts()), self.tick)
                )
        elif health < before and self.presence.phase == "playing":
            self.news.append(Hurt(self.name, health, self._hurt_by))
            self._hurt_by = "unknown"

    def _note_answer(self, event: events.Acknowledged) -> None:
        self.hands.acknowledged = max(self.hands.acknowledged, event.sequence)

    def _note_held(self, _: events.Event) -> None:
        self.hands.note_held()

    def _stir(self, _: events.Event) -> None:
        self.player.at_rest = False


_REACTIONS: dict[type[events.Event], Callable[[Body, Any], None]] = {
    events.LoggedIn: Body._log_in,
    events.Kicked: Body._note_kick,
    events.Reconfiguring: lambda body, _: body.presence.enter("joining"),
    events.Transferred: Body._note_transfer,
    events.EncryptionRequested: Body._note_encryption,
    events.Joined: Body._join,
    events.Respawned: Body._spawn,
    events.Teleported: Body._teleport,
    events.EntityVelocity: Body._knock_back,
    events.Pushed: lambda body, event: body.motion.push(event.velocity),
    events.EntityHurt: Body._note_blow,
    events.HealthChanged: Body._feel_health,
    events.Died: Body._feel_health,
    events.ChatReceived: hear,
    events.TimeChanged: lambda body, event: body.voice.note_world_age(event.world_age, body.tick),
    events.Acknowledged: Body._note_answer,
    events.WindowItems: Body._note_held,
    events.SlotChanged: Body._note_held,
    events.InventorySlotChanged: Body._note_held,
    events.HeldSlotChanged: Body._note_held,
    events.ChunkLoaded: Body._stir,
    events.ChunkRepeated: Body._stir,
    events.BlocksChanged: Body._stir,
    events.EffectAdded: Body._stir,
    events.EffectRemoved: Body._stir,
}
