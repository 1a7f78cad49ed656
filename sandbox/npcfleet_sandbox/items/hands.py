"""What a player holds and wears: using it up, wearing it out, dropping it."""

from msgspec.structs import replace as altered

from npcfleet_protocol.values import ItemStack
from npcfleet_sandbox.game import Game
from npcfleet_sandbox.items import drops
from npcfleet_sandbox.items.stacking import resized
from npcfleet_sandbox.items.storage import ARMOR
from npcfleet_sandbox.kick import Kick
from npcfleet_sandbox.player import HOTBAR, OFF_HAND, Player
from npcfleet_sandbox.rules import limits
from npcfleet_sandbox.wire import entities
from npcfleet_sandbox.wire.requests import Drop, SelectSlot, SwapHands

_MAIN_HAND_BROKE = 47
_BROKE = {slot: _MAIN_HAND_BROKE + n for n, slot in enumerate((OFF_HAND, *ARMOR.values()), 1)}
_ARMOR_ALWAYS_WEARS = 0.6  # the share of hits on which Unbreaking has no say


def slot_of(player: Player, off_hand: bool = False) -> int:
    return OFF_HAND if off_hand else player.held_slot


def held(player: Player, off_hand: bool = False) -> ItemStack | None:
    return player.slots[slot_of(player, off_hand)]


def worn(player: Player) -> dict[int, ItemStack]:
    return {slot: stack for slot in ARMOR.values() if (stack := player.slots[slot])}


def take(game: Game, player: Player, slot: int, count: int = 1) -> None:
    """Use up items from any slot."""
    if stack := player.slots[slot]:
        game.items.used[stack.name] += min(count, stack.count)
        player.slots[slot] = resized(stack, stack.count - count)


def consume(game: Game, player: Player, off_hand: bool = False, count: int = 1) -> None:
    take(game, player, slot_of(player, off_hand), count)


def replace(game: Game, player: Player, stack: ItemStack | None, off_hand: bool = False) -> None:
    """Use up all that a hand holds, and put a new stack there."""
    if old := held(player, off_hand):
        consume(game, player, off_hand, old.count)
    if stack:
        game.items.made[stack.name] += stack.count
        player.slots[slot_of(player, off_hand)] = stack


def receive(game: Game, player: Player, stack: ItemStack) -> None:
    """Give a new stack. What does not fit is dropped."""
    game.items.made[stack.name] += stack.count
    drops.hand_back(game, player, stack)


def exchange(game: Game, player: Player, stack: ItemStack, off_hand: bool = False) -> None:
    """Use up one held item for a new stack, which takes its place if it was the last."""
    consume(game, player, off_hand)
    if held(player, off_hand):
        receive(game, player, stack)
    else:
        replace(game, player, stack, off_hand)


def wear(game: Game, player: Player, slot: int, amount: int) -> None:
    stack = player.slots[slot]
    if not stack or not (durability := game.wire.data.items[stack.name].max_damage):
        return
    if level := stack.enchantments.get("unbreaking", 0):
        floor = _ARMOR_ALWAYS_WEARS if stack.name in game.wire.data.gear.armor else 0
        chance, random = floor + (1 - floor) / (level + 1), game.random("wear")
        amount = sum(random.random() < chance for _ in range(amount))
    if stack.damage + amount < durability:
        player.slots[slot] = altered(stack, damage=stack.damage + amount)
        return
    take(game, player, slot)
    frame = entities.status(game.wire, player.entity_id, _BROKE.get(slot, _MAIN_HAND_BROKE))
    player.send_and_show(frame)


def on_select(game: Game, player: Player, request: SelectSlot) -> None:
    if not 0 <= request.slot < len(HOTBAR):
        raise Kick("disconnect.packetError", f"there is no hotbar slot {request.slot}")
    player.held_slot = HOTBAR[request.slot]


def on_swap(game: Game, player: Player, request: SwapHands) -> None:
    if player.active:
        slots, main = player.slots, player.held_slot
        slots[main], slots[OFF_HAND] = slots[OFF_HAND], slots[main]


def on_drop(game: Game, player: Player, drop: Drop) -> None:
    """The game trusts the client to have foreseen the slot, and does not send it."""
    if not drop.whole_stack:
        limits.count_drop(game, player)
    if player.active and (stack := held(player)):
        count = stack.count if drop.whole_stack else 1
        left = player.slots[player.held_slot] = resized(stack, stack.count - count)
        player.window.assume_told({player.held_slot: left})
        drops.toss(game, player, altered(stack, count=count))
