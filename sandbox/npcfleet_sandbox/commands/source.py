"""Who runs a command and where, and how the command answers."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from npcfleet_protocol.values import Vec3
from npcfleet_sandbox.combat.damage import name_of
from npcfleet_sandbox.entities.entity import Entity
from npcfleet_sandbox.game import Game
from npcfleet_sandbox.player import Player
from npcfleet_sandbox.wire.dialect import Text, translated
from npcfleet_sandbox.wire.requests import Chat

Target: TypeAlias = Player | Entity


class Failure(Exception):
    """A command failed. `cursor` is set where it could not be parsed."""

    def __init__(self, key: str, *arguments: object, cursor: int | None = None) -> None:
        self.message = said(key, *arguments)
        self.cursor = cursor


class Source(NamedTuple):
    game: Game
    entity: Target | None  # whom `@s` means; None for the console
    position: Vec3
    operator: bool
    tell: Callable[[Text], None]
    report: Callable[[Text], None]  # tells of a change, which other operators hear of too
    chat: Chat | None = None  # the packet, where a player typed this very command
    seen: Sequence[bytes] = ()

    @property
    def name(self) -> Text:
        return name_of(self.entity) if self.entity else {"text": "Server"}

    @property
    def player(self) -> Player:
        if not isinstance(self.entity, Player):
            raise Failure("permissions.requires.player")
        return self.entity

    def report_on(self, targets: Sequence[Target], key: str, *arguments: object) -> None:
        """The game names one target, and counts several."""
        if len(targets) == 1:
            self.report(said(f"{key}.single", *arguments, name_of(targets[0])))
        else:
            self.report(said(f"{key}.multiple", *arguments, len(targets)))


def said(key: str, *arguments: object) -> Text:
    parts = [each if isinstance(each, dict) else {"text": str(each)} for each in arguments]
    return {"translate": key, "with": parts} if parts else translated(key)


def lacking(what: str) -> Failure:
    """For what the game would do. To claim it done would be a lie."""
    return Failure("command.exception", f"the sandbox has no {what}")
