"""A villager's window: choosing an offer, paying for it, and using it up."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from npcfleet_protocol.values import ItemStack
from npcfleet_sandbox.game import Game
from npcfleet_sandbox.items import clicks
from npcfleet_sandbox.items.offers import OFFERS
from npcfleet_sandbox.items.window import Window
from npcfleet_sandbox.player import Player
from npcfleet_sandbox.rules.contact import from_eyes
from npcfleet_sandbox.wire import windows
from npcfleet_sandbox.wire.dialect import translated
from npcfleet_sandbox.wire.requests import SelectTrade

if TYPE_CHECKING:
    from npcfleet_sandbox.mobs.mob import Mob

_RESULT = 2
_REACH = 3 + 4


class TradeWindow(Window):
    result = _RESULT
    inputs = range(2)

    def __init__(self, game: Game, player: Player, villager: "Mob") -> None:
        super().__init__(game, player, [None] * 3)
        self.villager = villager
        self.offers = OFFERS.get(villager.profession or "", ())
        self._chosen = 0

    def __setitem__(self, slot: int, stack: ItemStack | None) -> None:
        super().__setitem__(slot, stack)
        if slot in self.inputs:
            self._show_result()

    def is_valid(self) -> bool:
        villager = self.villager
        is_near = from_eyes(self.player, villager.box) < _REACH
        return villager.present and villager.alive and is_near

    def gathers_from(self, slot: int) -> bool:
        return False

    def uses(self, index: int) -> int:
        return self.game.items.trade_uses[self.villager.id, index]

    def pay(self) -> None:
        if deal := self._deal():
            index, slots = deal
            self.game.items.trade_uses[self.villager.id, index] += 1
            for slot, cost in zip(slots, self.offers[index].costs, strict=True):
                self.spend(slot, cost.count)

    def choose(self, index: int) -> None:
        """Send the payment back to the inventory, and fetch from there what this offer costs."""
        self._chosen = index
        self._show_result()
        if not 0 <= index < len(self.offers):
            return
        for slot in self.inputs:
            if stack := self[slot]:
                self.take(slot, clicks.spread(self, stack, self.carried[::-1]))
        if not any(self[slot] for slot in self.inputs):
            for slot, cost in enumerate(self.offers[index].costs):
                self._fetch(slot, cost.name)

    def _fetch(self, slot: int, item: str) -> None:
        for source in self.carried:
            if (stack := self[source]) and stack.name == item:
                self.take(source, clicks.insert(self, slot, stack, stack.count))

    def _show_result(self) -> None:
        deal = self._deal()
        self[_RESULT] = self.offers[deal[0]].result if deal else None

    def _deal(self) -> tuple[int, Sequence[int]] | None:
        """The offer that the payment meets, and the slot for each of its costs."""
        indexes = range(len(self.offers))
        paid = [slot for slot in self.inputs if self[slot]]
        for slots in paid, paid[::-1]:
            # As in the game, choosing the first offer is the same as choosing none.
            for index in [self._chosen] if self._chosen in indexes[1:] else indexes:
                offer = self.offers[index]
                if self.uses(index) < offer.max_uses and self._covers(slots, offer.costs):
                    return index, slots
        return None

    def _covers(self, slots: Sequence[int], costs: Sequence[ItemStack]) -> bool:
        return len(slots) == len(costs) and all(
            (stack := self[slot]) and stack.name == cost.name and stack.count >= cost.count
            for slot, cost in zip(slots, costs, strict=True)
        )


def open_with(game: Game, player: Player, villager: "Mob") -> bool:
    """False if the villager has nothing to offer, or is serving someone."""
    window = TradeWindow(game, player, villager)
    open_windows = (other.window for other in game.players.values())
    is_busy = any(isinstance(w, TradeWindow) and w.villager is villager for w in open_windows)
    if is_busy or villager.baby or not window.offers:
        return False
    window.open("merchant", translated(f"entity.minecraft.villager.{villager.profession}"))
    offers = [(offer, window.uses(index)) for index, offer in enumerate(window.offers)]
    player.send(windows.offers(game.wire, window.id, offers))
    return True


def on_select(game: Game, player: Player, request: SelectTrade) -> None:
    if isinstance(player.window, TradeWindow) and player.window.is_valid():
        player.window.choose(request.index)
