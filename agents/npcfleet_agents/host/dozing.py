"""In a large fleet, a body with nothing to do reads its socket only when its reflexes look.

Its tick costs little but fetching its state from memory, so four ticks' news at once cost little
more than one's. To the body and its capture, the news has merely come later.
"""

from npcfleet_agents.body.body import Body
from npcfleet_agents.host.work import Work
from npcfleet_agents.skills.combat.threats import may_be_threatened

LARGE_FLEET = 10  # for fewer, the saving is not worth the delay
HUGE_FLEET = 100  # from here, those who walk in peace read as seldom
VAST_FLEET = 400  # from here, those who are at ease doze deeply
DOZE_TICKS = 4  # whatever an idle body does on dry land, it does on a multiple of this
CYCLE_TICKS = 20  # and whatever one at ease does, on a multiple of this
_SECOND_LOOK = 8  # the one other tick of a cycle on which it reads
DEEP_DOZE_TICKS = CYCLE_TICKS - _SECOND_LOOK
BUSY_BYTES = 48 * 1024  # after such a read, more is likely to be waiting


def longest_doze(fleet_size: int) -> int:
    return DEEP_DOZE_TICKS if fleet_size >= VAST_FLEET else DOZE_TICKS


def can_put_off_reading(body: Body, work: Work) -> bool:
    """For the tick that is about to begin. A walker copes with it as with a distant server."""
    if (body.tick + 1) % DOZE_TICKS == 0 or body.presence.phase != "playing":
        return False
    if (main := work.main) is None:
        return work.is_idle and body.player.at_rest
    attention, view = body.attention, body.view
    awaits_answer = attention.watches or attention.unconfirmed or view.inventory.open
    is_in_peace = not (work.reflex or view.entities.monsters)
    is_under_way = main.begun and body.controls.any  # one that halts must hear of a set-back
    return main.activity == "traveling" and is_under_way and is_in_peace and not awaits_answer


def ease_until(body: Body, work: Work) -> int:
    """For a body that is idle and at rest, and was when its reflexes looked on this tick.

    Before the tick returned they will find nothing either, unless news comes.
    """
    if body.view.vitals.on_fire or work.has_resting_reflex or may_be_threatened(body):
        return 0
    start, into = divmod(body.tick, CYCLE_TICKS)
    return start * CYCLE_TICKS + (_SECOND_LOOK if into < _SECOND_LOOK else CYCLE_TICKS)


def ticks_out_of_step(body: Body, cohorts_tick: int) -> int:
    """How long to stop its clock, to wake with its cohort. No doze grows longer than a deep one."""
    if body.tick % CYCLE_TICKS:
        return 0
    return min(-cohorts_tick % CYCLE_TICKS, DEEP_DOZE_TICKS - _SECOND_LOOK)


def ticks_to_doze(body: Body, work: Work, at_ease_until: int) -> int:
    """How many of the next ticks would do nothing, if no bytes and no orders came."""
    player = body.player
    if not (player.at_rest and work.is_idle and body.presence.phase == "playing"):
        return 0
    if player.eyes_in_water or body.voice.queue or body.shared.end_every_tick:
        return 0
    next_look = max(body.tick - body.tick % DOZE_TICKS + DOZE_TICKS, at_ease_until)
    return min(next_look, body.motion.remind_at) - body.tick - 1
