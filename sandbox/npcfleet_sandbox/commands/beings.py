"""Commands that act on players and mobs."""

from npcfleet_protocol.values import GameMode, Vec3
from npcfleet_sandbox.combat.damage import Hit, name_of
from npcfleet_sandbox.commands.grammar import Usage
from npcfleet_sandbox.commands.places import HERE, Place
from npcfleet_sandbox.commands.selectors import Selector
from npcfleet_sandbox.commands.source import Failure, Source, Target, lacking, said
from npcfleet_sandbox.entities import roster
from npcfleet_sandbox.items.ground import ItemEntity
from npcfleet_sandbox.mobs import breeding, vitality
from npcfleet_sandbox.mobs.mob import KINDS, Mob
from npcfleet_sandbox.player import Player
from npcfleet_sandbox.rules import chat, effects, experience, health, movement
from npcfleet_sandbox.wire import own

_EFFECT_SECONDS = 30
_DEADLY = 1e9
_SELF = Selector("s")


def _give_effect(
    source: Source,
    targets: Selector,
    effect: str,
    seconds: int | None = None,
    amplifier: int = 0,
    hidden: bool = False,
) -> None:
    found = targets.entities(source)
    players = [each for each in found if isinstance(each, Player)]
    if not players:
        raise lacking("effects on mobs")
    if effect in effects.INSTANT:
        for player in players:
            effects.act_at_once(source.game, player, effect, amplifier + 1, seconds or 1)
    else:
        ticks = 20 * (seconds or _EFFECT_SECONDS)
        taken = [effects.add(source.game, each, effect, amplifier + 1, ticks) for each in players]
        if not any(taken):
            raise Failure("commands.effect.give.failed")
    source.report_on(found, "commands.effect.give.success", said(f"effect.minecraft.{effect}"))


def _clear_effects(source: Source, targets: Selector = _SELF, effect: str = "") -> None:
    found, key = targets.entities(source), "specific" if effect else "everything"
    players = [each for each in found if isinstance(each, Player)]
    ending = [(p, name) for p in players for name in p.fighting.effects if effect in ("", name)]
    if not ending:
        raise Failure(f"commands.effect.clear.{key}.failed")
    for player, name in ending:
        effects.remove(source.game, player, name)
    named = [said(f"effect.minecraft.{effect}")] if effect else []
    source.report_on(found, f"commands.effect.clear.{key}.success", *named)


def _add_experience(source: Source, targets: Selector, amount: int, unit: str = "points") -> None:
    players = targets.players(source)
    for player in players:
        (experience.add_levels if unit == "levels" else experience.add_points)(player, amount)
        experience.tell(source.game, player)
    source.report_on(players, f"commands.experience.add.{unit}.success", amount)


def _game_mode(source: Source, gamemode: GameMode, targets: Selector | None = None) -> None:
    """The game says nothing of a player whose mode stays as it was."""
    if gamemode not in ("survival", "adventure"):
        raise lacking(f"{gamemode} mode")
    label = said(f"gameMode.{gamemode}")
    for player in targets.players(source) if targets else [source.player]:
        if player.game_mode == gamemode:
            continue
        player.game_mode = gamemode
        player.send(own.game_mode(source.game.wire, gamemode))
        if player is source.entity:
            source.report(said("commands.gamemode.success.self", label))
        else:
            chat.tell(source.game, said("gameMode.changed", label), player)
            source.report(said("commands.gamemode.success.other", player.name, label))


def _kill(source: Source, targets: Selector = _SELF) -> None:
    game, found = source.game, targets.entities(source)
    for target in found:
        if isinstance(target, Player):
            health.wound(game, target, target.health, "generic_kill")
        elif isinstance(target, Mob):
            vitality.take(game, target, Hit(_DEADLY, "generic_kill"))
        elif isinstance(target, ItemEntity):
            target.destroy(game)
        else:
            roster.remove(game, target)
    source.report_on(found, "commands.kill.success")


def _summon(source: Source, entity: str, pos: Place = HERE) -> None:
    if entity not in KINDS:
        raise lacking(entity)
    point = pos.point(source, "commands.summon.invalidPosition")
    source.report(
        said("commands.summon.success", name_of(breeding.create(source.game, entity, point)))
    )


def _teleport_to_place(source: Source, location: Place, targets: Selector = _SELF) -> None:
    found = targets.entities(source)
    point = location.point(source, "commands.teleport.invalidPosition")
    _move(source, found, point, "location", *(f"{at:f}" for at in point))


def _teleport_to_entity(source: Source, destination: Selector, targets: Selector = _SELF) -> None:
    found, [goal] = targets.entities(source), destination.entities(source)
    _move(source, found, goal.position, "entity", name_of(goal))


def _move(source: Source, targets: list[Target], point: Vec3, kind: str, *where: object) -> None:
    for target in targets:
        if isinstance(target, Player):
            movement.teleport(source.game, target, point)
        else:
            target.position = point
            roster.wake(source.game, target)
    form, who = ("single", name_of(targets[0])) if len(targets) == 1 else ("multiple", len(targets))
    source.report(said(f"commands.teleport.success.{kind}.{form}", who, *where))


USAGES = (
    Usage(
        "effect give <targets:entities> <effect:effect> "
        "[<seconds:1..1000000> [<amplifier:0..255> [<hidden:truth>]]]",
        _give_effect,
    ),
    Usage("effect clear [<targets:entities> [<effect:effect>]]", _clear_effects),
    Usage("xp|experience add <targets:players> <amount:..> [unit=points|levels]", _add_experience),
    Usage("gamemode <gamemode:gamemode> [<targets:players>]", _game_mode),
    Usage("kill [<targets:entities>]", _kill),
    Usage("summon <entity:entity_type> [<pos:point>]", _summon),
    Usage("tp|teleport <location:point>", _teleport_to_place),
    Usage("tp|teleport <destination:entity>", _teleport_to_entity),
    Usage("tp|teleport <targets:entities> <location:point>", _teleport_to_place),
    Usage("tp|teleport <targets:entities> <destination:entity>", _teleport_to_entity),
)
