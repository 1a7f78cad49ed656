"""Reads an order, written as text or as a typed object, into an action."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from npcfleet_agents.actions.courtesy import without_courtesies
from npcfleet_agents.actions.names import canonical
from npcfleet_agents.actions.places import Target
from npcfleet_agents.actions.registry import Registry
from npcfleet_agents.actions.scene import ParseError, Scene, nearest, quoted
from npcfleet_agents.actions.spec import ActionSpec
from npcfleet_agents.api.control import Request
from npcfleet_agents.api.messages import Action

MAX_ORDER_CHARACTERS = 4096

_SLIP_LIKENESS = 0.75  # "stpo" has that much of "stop", and "hello" less of "help"
_PLAIN_SIGNS = str.maketrans("\u2212\u2013\u2018\u2019“”", "--''\"\"")
_COURTESY = re.compile(r"^(?:please|pls),? |(?:,? (?:please|pls|now))?[.!?]{0,8}$", re.IGNORECASE)


class UnknownAction(ParseError):
    """The text does not even start like an action."""

    is_a_slip = False  # the word is so like an action that it can hardly be talk


def parse(request: Request, registry: Registry, scene: Scene) -> Action:
    """Raises `ParseError` unless the whole request is one action with known names."""
    if isinstance(request, str):
        return _parse_text(request, registry, scene)
    return _parse_object(request, registry, scene)


def _parse_text(text: str, registry: Registry, scene: Scene) -> Action:
    _check_length(text)
    exact = " ".join(text.split())
    bare = _COURTESY.sub("", exact.translate(_PLAIN_SIGNS)).strip("` ")
    plain = without_courtesies(exact.translate(_PLAIN_SIGNS))
    matches: list[tuple[ActionSpec, dict[str, str]]] = []
    initials = "".join(dict.fromkeys(each[:1] or " " for each in (exact, bare, plain)))
    for spec, form in registry.forms_for(initials):
        # Free text keeps its own punctuation.
        wordings = [exact] if spec.takes_text else [bare, plain if spec.kind == "skill" else bare]
        for wording in dict.fromkeys(wordings):
            if (words := form.match(wording)) is not None:
                matches.append((spec, words))
    # The form that takes the most words as its own is the one that was meant.
    matches.sort(key=lambda match: len(" ".join(match[1].values())))
    errors = []
    for spec, words in matches:
        try:
            return _build(spec, words, scene)
        except ParseError as error:
            errors.append(error)
    raise errors[0] if errors else _no_form_fits(bare, registry)


def _no_form_fits(text: str, registry: Registry) -> ParseError:
    verb = re.split(r"[ _]", text.lower())[0]
    forms = [form for spec in registry for form in spec.forms]
    if usages := [f.usage for f in forms if verb in (each.split("_")[0] for each in f.verbs)]:
        return ParseError(f"I don't understand {quoted(text)}; write: {' | '.join(usages)}")
    close = nearest(verb, (each for form in forms for each in form.verbs))
    hint = "" if close else "; `help` lists them"
    error = UnknownAction(f"{quoted(verb)} is not an action{hint}", suggestions=close)
    error.is_a_slip = bool(get_close_matches(verb, close, 1, _SLIP_LIKENESS))
    return error


def _parse_object(request: Mapping[str, Any], registry: Registry, scene: Scene) -> Action:
    given = {key: value for key, value in request.items() if value is not None}
    name = given.pop("action", None)
    if not isinstance(name, str):
        raise ParseError('a typed action needs a name, as in {"action": "status"}')
    if {"x", "y", "z"} <= given.keys():
        given["position"] = [given.pop(axis) for axis in "xyz"]
    spec = registry.get(canonical(name))
    kinds = {each.name: each.kind for each in spec.arguments} if spec else {}
    if spec is None or not given.keys() <= kinds.keys():
        # {"action": "move_to", "target": "alice"} says the same as "move_to alice".
        if given.keys() <= {"target", "position"}:
            return _parse_text(
                " ".join([name, *map(Target().words_of, given.values())]), registry, scene
            )
        if spec is None:
            message = f"{quoted(name)} is not an action"
            raise UnknownAction(message, suggestions=nearest(name, registry.names))
        strange = ", ".join(quoted(str(key)) for key in given if key not in kinds)
        raise ParseError(f"{spec.name} takes {', '.join(kinds) or 'nothing'}, not {strange}")
    words = {key: " ".join(kinds[key].words_of(value).split()) for key, value in given.items()}
    _check_length("".join(words.values()))
    return _build(spec, {key: each for key, each in words.items() if each}, scene)


def _build(spec: ActionSpec, words: Mapping[str, str], scene: Scene) -> Action:
    values = {}
    for name, kind, required in spec.arguments:
        if name in words or kind.implied:
            values[name] = kind.read(words.get(name, ""), scene)
        elif required:
            raise ParseError(f"{spec.name} needs {name}; write: {spec.usage[0]}")
    return spec.type(**values)


def _check_length(text: str) -> None:
    if len(text) > MAX_ORDER_CHARACTERS:
        raise ParseError(f"the order is too long: keep it to {MAX_ORDER_CHARACTERS} characters")
