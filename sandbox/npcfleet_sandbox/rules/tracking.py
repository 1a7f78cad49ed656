"""Who sees whom, and what they are told of each other."""

from npcfleet_sandbox.entities import tracking as entity_tracking
from npcfleet_sandbox.game import Game
from npcfleet_sandbox.player import OFF_HAND, Appearance, Player
from npcfleet_sandbox.wire import entities, objects
from npcfleet_sandbox.wire.entities import Looks, Placement
from npcfleet_sandbox.wire.requests import Swing

_MOVE_TICKS = 2  # the game reports players ten times a second
_CORPSE_TICKS = 20
_HEAD, _FEET = 5, 8  # slots


def on_swing(game: Game, player: Player, swing: Swing) -> None:
    player.fighting.charge_ticks = 0  # as in the game, even one that hits nothing
    if player.appearance.viewers:
        player.show(entities.swing(game.wire, player.entity_id, swing.off_hand))


def tick(game: Game) -> None:
    """Pairs are looked at again only when one of the two changes chunk or gets new chunks."""
    players = game.players.values()
    entity_tracking.tick(game)
    for player in players:
        _report(game, player)
    for player in players:
        appearance = player.appearance
        chunk = player.chunk if player.body.dead_ticks < _CORPSE_TICKS else None
        if chunk != appearance.shown_in:
            appearance.shown_in = chunk
            for viewer in players:
                _pair(game, viewer, player)
        if appearance.sight_changed:
            appearance.sight_changed = False
            entity_tracking.review(game, player)
            for other in players:
                _pair(game, player, other)


def withdraw(game: Game, player: Player) -> None:
    """Take a player out of everyone's sight, and everyone out of the player's."""
    player.show(entities.remove(game.wire, player.entity_id))
    for other in game.players.values():
        if other.appearance.viewers.pop(player.entity_id, None):
            player.send(entities.remove(game.wire, other.entity_id))
    entity_tracking.withdraw(game, player)
    player.appearance = Appearance()


def _report(game: Game, player: Player) -> None:
    appearance, looks = player.appearance, _looks(player)
    _report_equipment(game, player)
    if looks != appearance.looks:
        frame = entities.metadata(game.wire, player.entity_id, looks, appearance.looks)
        player.send_and_show(frame)
        appearance.looks = looks
    if game.ticks % _MOVE_TICKS and appearance.placement:
        return
    now = Placement(player.position, player.yaw, player.pitch, player.on_ground)
    if appearance.viewers and appearance.placement and now != appearance.placement:
        player.show(*entities.move(game.wire, player.entity_id, appearance.placement, now))
    appearance.placement = now


def _looks(player: Player) -> Looks:
    body, use = player.body, player.fighting.using
    stance = bool(body.fire_ticks), player.sneaking, body.sprinting, body.pose
    using = 1 | use.off_hand << 1 if use else 0
    return Looks(*stance, body.air, player.health, using, player.digging.bed)


def _report_equipment(game: Game, player: Player) -> None:
    slots, told = player.slots, player.fighting.told_equipment
    now = slots[player.held_slot], slots[OFF_HAND], *slots[_FEET : _HEAD - 1 : -1]
    if now == told:
        return
    player.fighting.told_equipment = now
    if player.appearance.viewers:
        places = zip(objects.PLACES, told, now, strict=True)
        news = {place: new for place, old, new in places if old != new}
        player.show(objects.equipment(game.wire, player.entity_id, news))


def _pair(game: Game, viewer: Player, other: Player) -> None:
    seen = other.appearance
    visible = viewer is not other and _in_sight(game, viewer, other)
    if visible == (viewer.entity_id in seen.viewers):
        return
    if visible and seen.placement and seen.looks:
        seen.viewers[viewer.entity_id] = viewer
        viewer.send(
            *entities.player(game.wire, other.entity_id, other.uuid, seen.placement, seen.looks)
        )
        places = zip(objects.PLACES, other.fighting.told_equipment, strict=True)
        if worn := {place: stack for place, stack in places if stack}:
            viewer.send(objects.equipment(game.wire, other.entity_id, worn))
    else:
        del seen.viewers[viewer.entity_id]
        viewer.send(entities.remove(game.wire, other.entity_id))


def _in_sight(game: Game, viewer: Player, other: Player) -> bool:
    chunk = other.appearance.shown_in
    return chunk is not None and entity_tracking.in_sight(game, viewer, chunk)
