"""Which creatures are a danger now."""

from math import dist

from npcfleet_agents.body.body import Body
from npcfleet_agents.skills.combat import creatures
from npcfleet_agents.skills.combat.footing import Footing
from npcfleet_agents.skills.combat.reach import exposed_point
from npcfleet_protocol.values import Vec3
from npcfleet_worldmodel.entities import Entity

_ALARM = 7.0  # blocks within which a monster is met
_BOWSHOT = 17.0
_FURTHEST = 32.0
_AT_HAND = 2.9
_ON_ANOTHER_FLOOR = 4.5
_GIVEN_UP_TICKS = 1200
_SNIPED_HEALTH = 12.0  # down to which it works on under arrows that it cannot answer
_TOLERATED_HEALTH = 10.0  # down to which blows from players and pets are put up with


def threats(body: Body, alarm: float = _ALARM) -> list[Entity]:
    """Those that can get at it, nearest first. `alarm` widens the watch for monsters."""
    entities, here = body.view.entities, body.player.position
    (x, _, z), hurt_by, usual = here, body.feuds.hurt_by, max(alarm, _BOWSHOT)
    found = [
        (distance, entity.id, entity)
        for entity in (entities.mobs if hurt_by else entities.monsters).values()
        if (abs(entity.x - x) < usual and abs(entity.z - z) < usual) or entity.id in hurt_by
        if (distance := entity.distance_to(here)) < _FURTHEST
        and _is_threat(body, entity, distance, alarm)
    ]
    if body.view.vitals.health <= _TOLERATED_HEALTH:
        for entity in filter(None, map(entities.get, hurt_by)):
            distance = entity.distance_to(here)
            if entity.is_player and distance < _ALARM and creatures.has_hurt_us(body, entity):
                found.append((distance, entity.id, entity))
    return [entity for _, _, entity in sorted(found)]


def may_be_threatened(body: Body) -> bool:
    """If not, `threats` is empty until something moves."""
    entities, player = body.view.entities, body.player
    return any(map(entities.get, body.feuds.hurt_by)) or any(
        abs(each.x - player.x) < _BOWSHOT and abs(each.z - player.z) < _BOWSHOT
        for each in entities.monsters.values()
    )


def is_given_up(body: Body, entity: Entity) -> bool:
    since = body.feuds.given_up.get(entity.id)
    return since is not None and body.tick - since < _GIVEN_UP_TICKS


def _is_threat(body: Body, entity: Entity, distance: float, alarm: float) -> bool:
    provoked = creatures.has_hurt_us(body, entity)
    if not (provoked or creatures.is_hostile(entity)) or creatures.health_of(entity) <= 0:
        return False
    if creatures.style_of(entity) == "archer":
        aiming = creatures.is_aggressive(entity) or creatures.is_drawing(entity)
        near = provoked or distance < (max(alarm, _BOWSHOT) if aiming else alarm)
    else:
        level = abs(entity.y - body.player.y) < _ON_ANOTHER_FLOOR
        near = distance < alarm and (level or creatures.is_fused(entity))
    if not near:
        return False
    if creatures.objection(body, entity):
        fierce = entity.type == "iron_golem" or body.view.vitals.health <= _TOLERATED_HEALTH
        return provoked and fierce
    if (point := exposed_point(body, entity)) is None:
        return False
    return not is_given_up(body, entity) or _has_come_back(body, entity, point)


def _has_come_back(body: Body, entity: Entity, exposed: Vec3) -> bool:
    """Whether one that was out of reach needs heeding after all."""
    gap = dist(body.player.eyes, exposed)
    struck_since = body.feuds.hurt_by.get(entity.id, -1) > body.feuds.given_up[entity.id]
    if creatures.style_of(entity) == "archer" and struck_since:
        return body.view.vitals.health <= _SNIPED_HEALTH or gap < _AT_HAND
    if struck_since or creatures.is_fused(entity):
        return True
    near = gap < _ALARM and creatures.is_aggressive(entity)
    return near and (gap < _AT_HAND or Footing(body).leads_to(entity, _AT_HAND / 2))
