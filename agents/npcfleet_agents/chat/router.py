"""Passes each line of chat to the NPCs that it concerns."""

import math
from collections import deque

from anyio.abc import TaskGroup
from msgspec.structs import replace

from npcfleet_agents.api.askers import CONSOLE, Asker, Level
from npcfleet_agents.api.feed import EventFeed
from npcfleet_agents.api.messages import BodyEvent, Heard, Spoke
from npcfleet_agents.api.ports import Clock
from npcfleet_agents.chat.addressing import (
    EVERYONE,
    FLEET,
    Addressed,
    addressee,
    addressee_behind_label,
    mentioned,
)
from npcfleet_agents.chat.conversation import Conversation
from npcfleet_agents.chat.lines import RecentLines, SharedLine
from npcfleet_agents.chat.muster import Muster
from npcfleet_agents.chat.ports import Altar, Listener, Membership
from npcfleet_agents.chat.ranks import Ranks
from npcfleet_agents.dispatch.dispatcher import Dispatcher
from npcfleet_agents.host.chores import start_chore
from npcfleet_agents.host.dozing import longest_doze

ANSWERERS = 2  # of a line with no address
_ADDRESSED_PER_TICK = 4
_LONGEST_BACKLOG_TICKS = 1200
_GATHERING_TICKS = 2  # for every NPC's socket to bring the same line


class ChatRouter:
    def __init__(
        self,
        dispatcher: Dispatcher,
        minds: Listener,
        fleet: Membership,
        ranks: Ranks,
        clock: Clock,
        feed: EventFeed,
        tasks: TaskGroup,
    ) -> None:
        self.altar: Altar | None = None
        self.conversation = Conversation(dispatcher, minds, fleet)
        self._dispatcher = dispatcher
        self._link = dispatcher.link
        self._memory = dispatcher.memory
        self._minds = minds
        self._fleet = fleet
        self._ranks = ranks
        self._clock = clock
        self._feed = feed
        self._tasks = tasks
        self._recent = RecentLines()
        self._next_turn = 0
        self._own_words: deque[str] = deque(maxlen=32)
        self._link.subscribe(self._on_body_event)

    async def speak(
        self, text: str, speaker: str | None, level: Level = CONSOLE.level
    ) -> list[str]:
        """A line from the owner, who is not in the game. Returns the NPCs that it reached."""
        asker = replace(CONSOLE, name=speaker, level=level)
        names = self._fleet.names
        online = list(filter(self._is_online, names.values()))
        self._feed.publish("chat", None, speaker=speaker or "console", text=text, to=None)
        address = addressee(text, names)
        if self.altar and (words := _for_the_god(self.altar, text, address)):
            self.altar.hear(words, asker)
            return [self.altar.npc]
        if address is None:
            self._overhear(text, asker, online)
            return list(filter(self._minds.has_model, online))
        if address.to == FLEET:
            answer = await self.conversation.change_fleet(address.text)
            self._feed.publish("chat", None, speaker=FLEET, text=answer, to=None)
            return []
        reached = [npc for npc in online if address.to in (npc, EVERYONE)]
        line = SharedLine(self._clock.ticks)
        for npc in reached:
            self._address(npc, address, asker, line)
        return reached

    def _is_online(self, npc: str) -> bool:
        return self._link.state(npc).status == "online"

    def _on_body_event(self, event: BodyEvent) -> None:
        if isinstance(event, Spoke):
            self._own_words.append(event.text)
            self._feed.publish("chat", event.npc, speaker=event.npc, text=event.text, to=event.to)
        elif isinstance(event, Heard) and event.npc.lower() in self._fleet.names:
            if event.speaker is None:
                self._hear_the_server(event)
            elif event.speaker.lower() in self._fleet.names:
                self._hear_an_npc(event)
            else:
                self._hear_a_player(event)

    def _hear_the_server(self, heard: Heard) -> None:
        if (address := addressee_behind_label(heard.text, self._fleet.names)) is not None:
            start_chore(self._tasks, self._hear_a_stranger, heard, address)

    async def _hear_a_stranger(self, heard: Heard, address: Addressed) -> None:
        await self._clock.sleep(_GATHERING_TICKS)
        # Under a nickname that we cannot place, it may be one of our own.
        if not any(heard.text.endswith(f" {words}") for words in self._own_words):
            self._deliver(heard, address, self._note(heard))

    def _hear_an_npc(self, heard: Heard) -> None:
        """Never an order and never answered, so NPCs cannot set each other going."""
        if heard.distance is not None:
            asker = self._ranks.asker_of(replace(heard, verified=False))
            self._minds.hear(heard.npc, heard.text, asker, addressed=False, answer=False)

    def _hear_a_player(self, heard: Heard) -> None:
        line = self._note(heard)
        address = addressee(heard.text, self._fleet.names)
        if heard.whispered and (address is None or address.to not in (heard.npc, FLEET)):
            address = Addressed(heard.npc, heard.text)
        if self.altar and (words := _for_the_god(self.altar, heard.text, address)):
            if heard.whispered or len(line.hearers) == 1:
                self.altar.hear(words, self._ranks.asker_of(heard))
        elif address is not None:
            self._deliver(heard, address, line)
        elif line.delivered:
            self._overhear(heard.text, self._ranks.asker_of(heard), [heard.npc], answerers=0)
        elif len(line.hearers) == 1:
            start_chore(self._tasks, self._gather, heard, line)

    def _note(self, heard: Heard) -> SharedLine:
        line = self._recent.note(heard, self._clock.ticks)
        if heard.whispered or len(line.hearers) == 1:
            to = heard.npc if heard.whispered else None
            self._feed.publish("chat", None, speaker=heard.speaker or "?", text=heard.text, to=to)
        return line

    def _deliver(self, heard: Heard, address: Addressed, line: SharedLine) -> None:
        asker = self._ranks.asker_of(heard)
        if address.to in (heard.npc, EVERYONE):
            self._address(heard.npc, address, asker, line)
        elif address.to == FLEET and len(line.hearers) == 1:
            start_chore(self._tasks, self.conversation.manage, heard.npc, address.text, asker)

    def _address(self, npc: str, address: Addressed, asker: Asker, line: SharedLine) -> None:
        """A line for everyone reaches a few NPCs each tick, so that it cannot stall the fleet."""
        delay = 0
        if address.to == EVERYONE:
            turn = max(self._next_turn, self._clock.ticks * _ADDRESSED_PER_TICK)
            delay = turn // _ADDRESSED_PER_TICK - self._clock.ticks
            if delay > _LONGEST_BACKLOG_TICKS:
                return
            self._next_turn = turn + 1
            line.muster = line.muster or Muster(self._dispatcher, self.conversation, self._clock)
        start_chore(self._tasks, self._address_after, delay, npc, address.text, asker, line.muster)

    async def _address_after(
        self, ticks: int, npc: str, text: str, asker: Asker, muster: Muster | None
    ) -> None:
        if ticks:
            await self._clock.sleep(ticks)
        self._file_as_mail([npc], text, asker)
        await (muster or self.conversation).address(npc, text, asker)

    async def _gather(self, first: Heard, line: SharedLine) -> None:
        await self._clock.sleep(_GATHERING_TICKS)
        # The one that it names, or the nearest, may be dozing.
        for _ in range(longest_doze(len(self._fleet.names))):
            others = (npc for npc in self._fleet.names.values() if npc not in line.hearers)
            if not any(map(self._is_online, others)):
                break
            await self._clock.sleep(1)
        line.delivered = True
        nearest_first = sorted(
            line.hearers.values(), key=lambda h: math.inf if h.distance is None else h.distance
        )
        self._overhear(first.text, self._ranks.asker_of(first), [h.npc for h in nearest_first])

    def _overhear(
        self, text: str, asker: Asker, npcs: list[str], answerers: int = ANSWERERS
    ) -> None:
        """Every mind takes note. Those named in the line answer, or else the first few."""
        self._file_as_mail(npcs, text, asker)
        named, able = mentioned(text, self._fleet.names), list(filter(self._minds.has_model, npcs))
        answering = ([npc for npc in able if npc in named] or able)[:answerers]
        for npc in npcs:
            if npc.lower() in self._fleet.names:
                self._minds.hear(npc, text, asker, addressed=False, answer=npc in answering)

    def _file_as_mail(self, npcs: list[str], text: str, asker: Asker) -> None:
        if self._memory is not None:
            self._memory.mail.heard(npcs, text, asker)


def _for_the_god(altar: Altar, text: str, address: Addressed | None) -> str | None:
    """A line to another NPC stays that NPC's, whatever it starts with."""
    if address is not None and address.to.lower() != altar.npc.lower():
        return None
    words = text if address is None else address.text
    return words if altar.claims(words) else None
