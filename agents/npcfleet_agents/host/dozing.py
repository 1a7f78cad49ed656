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
MOST_PAUSES = 8  # ticks by which a fleet that is short of time may draw a cycle out
_BUSY_BYTES = 48 * 1024  # after such a read, more is likely to be waiting
_SILENT_TICKS = 500  # the time-out is near, and must not be slept through


def longest_doze(fleet_size: int) -> int:
    return DEEP_DOZE_TICKS + MOST_PAUSES if fleet_size >= VAST_FLEET else DOZE_TICKS


class Doze:
    """One body's. It leaves out only the ticks that would do nothing, had no bytes come."""

    __slots__ = (
        "_body",
        "_dozed",
        "_heard_at",
        "_looks_at_rest",
        "_must_read",
        "_now",
        "_to_doze",
        "_work",
        "cohort",
        "deep_until",
        "fleet_size",
        "held",
    )

    def __init__(self, body: Body, work: Work) -> None:
        self.fleet_size = 0
        self.deep_until = 0  # the body's tick, if it dozes deeply
        self.cohort = 0  # where in the cycle of the cohorts' clock its own is to begin
        self.held = 0  # ticks for which its clock stands still, to fall in with that cohort
        self._body, self._work = body, work
        self._now = self._to_doze = self._dozed = self._heard_at = 0
        self._must_read = self._looks_at_rest = False

    def lasts(self, now: int) -> bool:
        """Asked once for each tick, `now` of the cohorts' clock."""
        if self.held:
            self.held -= 1
        elif self._dozed < self._to_doze:
            self._dozed += 1
        else:
            self._now = now
            self._count_dozed_ticks()
            return False
        return True

    def end(self) -> None:
        self._count_dozed_ticks()
        self.held = self.deep_until = 0

    def puts_off_reading(self) -> bool:
        """For the tick that is about to begin. A walker copes with it as with a distant server."""
        body, work = self._body, self._work
        if self.fleet_size < HUGE_FLEET or self._must_read or (body.tick + 1) % DOZE_TICKS == 0:
            return False
        if body.presence.phase != "playing":
            return False
        if (main := work.main) is None:
            return work.is_idle and body.player.at_rest
        attention, view = body.attention, body.view
        awaits_answer = attention.watches or attention.unconfirmed or view.inventory.open
        is_in_peace = not (work.reflex or view.entities.monsters)
        is_under_way = main.begun and body.controls.any  # one that halts must hear of a set-back
        return main.activity == "traveling" and is_under_way and is_in_peace and not awaits_answer

    def note_read(self, size: int) -> None:
        if size:
            self._heard_at = self._body.tick
        is_silent = self._body.tick - self._heard_at > _SILENT_TICKS
        self._must_read = size >= _BUSY_BYTES or is_silent
        if size or self._body.tick + 1 >= self.deep_until:
            self.deep_until = 0

    def note_look(self) -> None:
        """Just before the reflexes have their turn."""
        is_due = self.fleet_size >= VAST_FLEET and self._body.tick % DOZE_TICKS == 0
        self._looks_at_rest = is_due and self._body.player.at_rest and self._work.is_idle

    def begin(self) -> None:
        """At the end of a tick."""
        body, player = self._body, self._body.player
        if self.fleet_size < LARGE_FLEET or self._must_read:
            return
        if not (player.at_rest and self._work.is_idle and body.presence.phase == "playing"):
            return
        if player.eyes_in_water or body.voice.queue or body.shared.end_every_tick:
            return
        if self._looks_at_rest and self._is_at_ease():
            self._doze_deeply()
        next_look = max(body.tick - body.tick % DOZE_TICKS + DOZE_TICKS, self.deep_until)
        self._to_doze = min(next_look, body.motion.remind_at) - body.tick - 1

    def _is_at_ease(self) -> bool:
        """Whether reflexes that have just found nothing will go on so, until news comes."""
        body = self._body
        is_restless = body.view.vitals.on_fire or self._work.has_resting_reflex
        return not (is_restless or may_be_threatened(body))

    def _doze_deeply(self) -> None:
        tick = self._body.tick
        into = tick % CYCLE_TICKS
        self.deep_until = tick - into + (_SECOND_LOOK if into < _SECOND_LOOK else CYCLE_TICKS)
        if not into:  # the shorter doze has room to be drawn out
            too_early = (self.cohort - self._now) % CYCLE_TICKS
            self.held = min(too_early, DEEP_DOZE_TICKS - _SECOND_LOOK)

    def _count_dozed_ticks(self) -> None:
        if self._dozed:
            self._body.view.tick = self._body.tick = self._body.tick + self._dozed
        self._to_doze = self._dozed = 0
