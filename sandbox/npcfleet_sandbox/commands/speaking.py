"""Commands that show words."""

from msgspec.structs import replace

from npcfleet_sandbox.combat.damage import name_of
from npcfleet_sandbox.commands.grammar import Usage
from npcfleet_sandbox.commands.selectors import Selector
from npcfleet_sandbox.commands.source import Failure, Source, said
from npcfleet_sandbox.rules import chat, signatures
from npcfleet_sandbox.wire import speech
from npcfleet_sandbox.wire.dialect import Text

MESSAGES = ("msg ", "tell ", "w ", "say ")


def _list(source: Source) -> None:
    game = source.game
    names = [player.name for player in (*game.players.values(), *game.visitors.values())]
    source.tell(said("commands.list.players", len(names), game.max_players, ", ".join(names)))


def _whisper(source: Source, targets: Selector, message: str) -> None:
    line = _line(source, "msg_command_incoming", message)
    for target in targets.players(source):
        if line is None:
            source.tell(said("commands.message.display.outgoing", name_of(target), message))
            incoming = said("commands.message.display.incoming", source.name, message)
            chat.tell(source.game, incoming, target)
        else:
            echo = line._replace(kind="msg_command_outgoing", target_name=target.name)
            chat.deliver(source.game, source.player, echo)
            chat.deliver(source.game, target, line)


def _say(source: Source, message: str) -> None:
    if line := _line(source, "say_command", message):
        chat.spread(source.game, line)
    else:
        chat.announce(source.game, said("chat.type.announcement", source.name, message))


def _line(source: Source, kind: str, message: str) -> speech.Line | None:
    """None unless a player typed it, since only then has it a sender."""
    if not speech.fits_a_line(message):
        raise Failure("argument.message.too_long", len(message), speech.MAX_LINE)
    if source.chat is None or source.chat.text.removeprefix("minecraft:").startswith("execute "):
        return None
    player, words = source.player, replace(source.chat, text=message)
    seal = signatures.seal(source.game, player, words, source.seen)
    return speech.Line(kind, player.uuid, player.name, words, seal)


def _tellraw(source: Source, targets: Selector, message: Text) -> None:
    chat.tell(source.game, message, *targets.players(source))


def _title(source: Source, targets: Selector, place: str, title: Text) -> None:
    players = targets.players(source)
    for player in players:
        player.send(speech.title(source.game.wire, place, title))
    source.report_on(players, f"commands.title.show.{place}")


USAGES = (
    Usage("list", _list, public=True),
    Usage("msg|tell|w <targets:players> <message:message>", _whisper, public=True),
    Usage("say <message:message>", _say),
    Usage("tellraw <targets:players> <message:component>", _tellraw),
    Usage("title <targets:players> place=title|subtitle|actionbar <title:component>", _title),
)
