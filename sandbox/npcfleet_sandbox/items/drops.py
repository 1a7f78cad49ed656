"""Items going into the world, and being picked up from it."""

from collections.abc import Iterable
from math import cos, radians, sin, tau

from npcfleet_protocol.values import BlockPos, ItemStack, Vec3
from npcfleet_sandbox.entities import roster
from npcfleet_sandbox.game import Game
from npcfleet_sandbox.items import storage
from npcfleet_sandbox.items.ground import ItemEntity as ItemEntity
from npcfleet_sandbox.items.stacking import split
from npcfleet_sandbox.player import Player
from npcfleet_sandbox.rules.contact import box_at, eyes
from npcfleet_sandbox.wire import windows

_PICKUP_DELAY, _THROWN_DELAY = 10, 40
_THROWING_SPEED = 0.3
_PICKUP_MARGINS = 1.0, 0.5  # around the player's box: sideways, and up and down
_FURTHEST_PICKUP = 3.1  # between the feet of the two


def spawn(
    game: Game,
    position: Vec3,
    stack: ItemStack,
    velocity: Vec3 | None = None,
    pickup_delay: int = _PICKUP_DELAY,
) -> list[ItemEntity]:
    """Bring new items into the game. Without a velocity they hop in a random direction."""
    game.items.made[stack.name] += stack.count
    return [_release(game, position, part, velocity, pickup_delay) for part in split(game, stack)]


def from_block(game: Game, position: BlockPos, stacks: Iterable[ItemStack]) -> None:
    """Bring new items into the game, from about the middle of a block."""
    for stack in stacks:
        spawn(game, _within(game, position), stack)


def spill(game: Game, position: BlockPos, stacks: Iterable[ItemStack | None]) -> None:
    for stack in filter(None, stacks):
        _release(game, _within(game, position), stack, None, 0)


def toss(game: Game, player: Player, stack: ItemStack) -> None:
    """Throw what has been taken from a player: the way it looks, or anywhere if it is dead."""
    random, (x, y, z) = game.random("drops"), eyes(player)
    angle = random.uniform(0, tau)
    if player.alive:
        yaw, pitch, stray = radians(player.yaw), radians(player.pitch), random.uniform(0, 0.02)
        ahead = cos(pitch) * _THROWING_SPEED
        rise = 0.1 - sin(pitch) * _THROWING_SPEED + random.triangular(-0.1, 0.1)
        velocity = (
            cos(angle) * stray - sin(yaw) * ahead,
            rise,
            sin(angle) * stray + cos(yaw) * ahead,
        )
    else:
        speed = random.uniform(0, 0.5)
        velocity = cos(angle) * speed, 0.2, sin(angle) * speed
    _release(game, (x, y - 0.3, z), stack, velocity, _THROWN_DELAY)


def hand_back(game: Game, player: Player, stack: ItemStack) -> None:
    """Put a stack in a player's inventory, and throw what does not fit."""
    if left := storage.add(game, player, stack):
        toss(game, player, left)


def on_death(game: Game, player: Player) -> None:
    player.close_windows()
    if game.options.keep_inventory:
        return
    for slot, stack in enumerate(player.slots):
        player.slots[slot] = None
        if stack and "vanishing_curse" in stack.enchantments:
            game.items.used[stack.name] += stack.count
        elif stack:
            toss(game, player, stack)


def pick_up(game: Game, player: Player) -> None:
    """As in the game, nobody is shown a pickup that leaves some of the stack behind."""
    for entity in roster.near(game, player.position, _FURTHEST_PICKUP):
        if not isinstance(entity, ItemEntity) or game.ticks < entity.free_at:
            continue
        if entity.touches(box_at(player, player.position), *_PICKUP_MARGINS):
            stack = entity.stack
            if (left := storage.add(game, player, stack)) is None:
                entity.show(windows.collect(game.wire, entity.id, player.entity_id, stack.count))
            if left != stack:
                entity.become(game, left)


def _within(game: Game, block: BlockPos) -> Vec3:
    x, y, z = (low + game.random("drops").uniform(0.25, 0.75) for low in block)
    return x, y - 0.125, z


def _release(
    game: Game, position: Vec3, stack: ItemStack, velocity: Vec3 | None, delay: int
) -> ItemEntity:
    random = game.random("drops")
    entity = ItemEntity(
        position=position,
        velocity=velocity or (random.uniform(-0.1, 0.1), 0.2, random.uniform(-0.1, 0.1)),
        metadata={"item": stack},
        free_at=game.ticks + delay,
        ticked_at=game.ticks,
    )
    roster.add(game, entity)
    return entity
