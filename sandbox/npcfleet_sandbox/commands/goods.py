"""Commands about what players carry."""

from msgspec.structs import replace

from npcfleet_protocol.values import ItemStack
from npcfleet_sandbox.combat.damage import name_of
from npcfleet_sandbox.commands.grammar import Usage
from npcfleet_sandbox.commands.selectors import Selector
from npcfleet_sandbox.commands.source import Failure, Source, Target, said
from npcfleet_sandbox.entities.entity import STILL
from npcfleet_sandbox.items import drops, enchanting, hands, storage
from npcfleet_sandbox.items.stacking import limit, size
from npcfleet_sandbox.player import Player

_MOST_STACKS = 100


def _give(source: Source, targets: Selector, item: ItemStack, count: int = 1) -> None:
    game, players = source.game, targets.players(source)
    if count > (most := _MOST_STACKS * limit(game, item)):
        raise Failure("commands.give.failed.toomanyitems", most, _label(source, item))
    for player in players if item.name != "air" else ():
        left = storage.add(game, player, replace(item, count=count))
        game.items.made[item.name] += count - size(left)
        if left:
            drops.spawn(game, player.position, left, STILL, pickup_delay=0)
    # The game counts several players with the wording for one.
    whom = name_of(players[0]) if len(players) == 1 else len(players)
    source.report(said("commands.give.success.single", count, _label(source, item), whom))


def _label(source: Source, item: ItemStack) -> str:
    return f"[{_name(source, item)}]"


def _name(source: Source, item: ItemStack) -> str:
    known = source.game.wire.data.translations
    name = known.get(f"item.minecraft.{item.name}") or known.get(f"block.minecraft.{item.name}")
    return item.custom_name or name or item.name.replace("_", " ").title()


def _clear(
    source: Source, targets: Selector | None = None, item: str = "", most: int | None = None
) -> None:
    """With a `most` of 0 it only counts."""
    players, total = targets.players(source) if targets else [source.player], 0
    for player in players:
        found = 0
        for slot, stack in enumerate(player.slots[1:], 1):  # the first only shows a result
            if stack and item in ("", stack.name):
                count = min(stack.count, most - found) if most else stack.count
                found += count
                if most != 0 and count:
                    hands.take(source.game, player, slot, count)
        total += found
    if not total and len(players) == 1:
        raise Failure("clear.failed.single", players[0].name)
    if not total:
        raise Failure("clear.failed.multiple", len(players))
    source.report_on(players, f"commands.clear.{'test' if most == 0 else 'success'}", total)


def _enchant(source: Source, targets: Selector, enchantment: str, level: int = 1) -> None:
    if level > (most := enchanting.highest_level(enchantment)):
        raise Failure("commands.enchant.failed.level", level, most)
    found, done = targets.entities(source), []
    for target in found:
        try:
            _enchant_held(source, target, enchantment, level)
            done.append(target)
        except Failure:
            if len(found) == 1:
                raise
    if not done:
        raise Failure("commands.enchant.failed")
    source.report_on(
        found, "commands.enchant.success", said(f"enchantment.minecraft.{enchantment}")
    )


def _enchant_held(source: Source, target: Target, enchantment: str, level: int) -> None:
    if not isinstance(target, Player) or (stack := hands.held(target)) is None:
        raise Failure("commands.enchant.failed.itemless", name_of(target))
    if not enchanting.takes(source.game, stack, enchantment):
        raise Failure("commands.enchant.failed.incompatible", _name(source, stack))
    target.slots[target.held_slot] = replace(
        stack, enchantments={**stack.enchantments, enchantment: level}
    )


USAGES = (
    Usage("give <targets:players> <item:item> [<count:1..>]", _give),
    Usage("clear [<targets:players> [<item:item_filter> [<most:0..>]]]", _clear),
    Usage("enchant <targets:entities> <enchantment:enchantment> [<level:1..>]", _enchant),
)
