"""What an NPC does, and says back, when it is addressed."""

from npcfleet_agents.actions.parser import UnknownAction
from npcfleet_agents.actions.scene import ParseError
from npcfleet_agents.api.askers import Asker, Level
from npcfleet_agents.api.errors import BadInput, Unavailable
from npcfleet_agents.api.messages import Action
from npcfleet_agents.api.results import Result
from npcfleet_agents.chat.ports import Listener, Membership
from npcfleet_agents.dispatch.dispatcher import Dispatcher
from npcfleet_agents.dispatch.order import Order
from npcfleet_protocol.errors import NpcfleetError

_LONGEST_REPLY = 700
_FLEET_USAGE = "Say 'fleet: list', or 'fleet: add NAME'; remove, delete and think take a name too"


class Conversation:
    def __init__(self, dispatcher: Dispatcher, minds: Listener, fleet: Membership) -> None:
        self.matches_phrases = True  # or else even a whole order goes to the mind
        self._dispatcher = dispatcher
        self._minds = minds
        self._fleet = fleet

    async def address(self, npc: str, text: str, asker: Asker) -> None:
        """An order runs at once, with no model. All else goes to the mind."""
        if text.lower() == "llm":
            await self._think_now(npc, asker)
            return
        if not self.matches_phrases:
            self._minds.hear(npc, text, asker, addressed=True, answer=True)
            return
        try:
            action = await self._dispatcher.parse(npc, text, asker)
        except Unavailable:
            return  # it has left the world, and cannot answer
        except ParseError as error:
            if not self._minds.has_model(npc):
                self.reply(npc, _without_a_model(npc, error), asker)
            else:
                self._minds.hear(npc, text, asker, addressed=True, answer=True)
            return
        await self.obey(npc, text, action, asker)

    async def obey(self, npc: str, text: str, action: Action, asker: Asker) -> None:
        """`action` is what the text has just been parsed to."""
        await self._report(self._dispatcher.submit(npc, text, asker, parsed=action))

    async def manage(self, spokesman: str, text: str, asker: Asker) -> None:
        """Carries out a `fleet:` line."""
        try:
            _require_operator(asker, "managing the fleet")
            answer = await self.change_fleet(text)
        except NpcfleetError as error:
            answer = str(error)
        names = self._fleet.names
        if speaker := names.get(spokesman.lower()) or next(iter(names.values()), None):
            self.reply(speaker, answer, asker)

    async def change_fleet(self, text: str) -> str:
        verb, *names = text.split()
        match verb.lower(), names:
            case "list", []:
                return f"{len(self._fleet.names)} NPCs: {', '.join(self._fleet.names.values())}"
            case "add", [name]:
                return f"{await self._fleet.add(name)} is joining"
            case "remove", [name]:
                await self._fleet.remove(name)
                return f"{name} has left, and its data is kept"
            case "delete", [name]:
                await self._fleet.delete(name)
                return f"{name} is deleted"
            case "think", [name]:
                npc = self._fleet.find(name)
                excuse = await self._think(npc)
                return f"{npc} says: {excuse}" if excuse else f"{npc} has thought"
        raise BadInput(_FLEET_USAGE)

    async def _think_now(self, npc: str, asker: Asker) -> None:
        try:
            _require_operator(asker, "calling the model")
        except Unavailable as error:
            self.reply(npc, str(error), asker)
            return
        if excuse := await self._think(npc):
            self.reply(npc, excuse, asker)

    async def _think(self, npc: str) -> str | None:
        """Why it could not, in words that name none of the owner's servers."""
        if not self._minds.has_model(npc):
            return "I have no language model"
        try:
            await self._minds.think(npc)
        except NpcfleetError:
            return "My model is not answering; the log says why"
        return None

    async def _report(self, order: Order) -> None:
        if await order.began() and order.spec and order.spec.acknowledgement:
            self.reply(order.npc, order.spec.acknowledgement, order.asker)
        outcome = await order.ended()
        if self._worth_telling(order, outcome):
            words = outcome.message
            if outcome.code == "interrupted":
                words = f"I gave up `{order.text}`: {words}"
            self.reply(order.npc, words, order.asker)

    def _worth_telling(self, order: Order, outcome: Result) -> bool:
        if outcome.code in ("said", "offline"):
            return False
        # Whoever replaced their own order knows what became of it.
        successor = self._dispatcher.running(order.npc)
        replaced_by_asker = successor is not None and successor.asker.name == order.asker.name
        return not (outcome.code == "interrupted" and replaced_by_asker)

    def reply(self, npc: str, text: str, asker: Asker) -> None:
        if len(text) > _LONGEST_REPLY:
            text = f"{text[:_LONGEST_REPLY]}..."
        self._dispatcher.reply(npc, text, asker)


def _require_operator(asker: Asker, what: str) -> None:
    if asker.level < Level.OPERATOR:
        why = "the owner can use --operators"
        if not asker.verified:
            why = "this server's chat hides who is speaking"
        raise Unavailable(f"{what} needs the operator level; {why}")


def _without_a_model(npc: str, error: ParseError) -> str:
    advice = f"I have no language model, so I only know commands: say '{npc}: help'."
    if isinstance(error, UnknownAction) and not error.is_a_slip:
        return advice
    return f"{str(error).rstrip('.')}{'' if error.suggestions else '.'} {advice}"
