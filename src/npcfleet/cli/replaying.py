"""`npcfleet replay`."""

import json
import logging
import sys
from collections.abc import Iterator
from typing import Any

import msgspec

from npcfleet.logs import configure_logs, printable, silence
from npcfleet.replaying import jsonable, mismatch_lines, packet_words, replay_path
from npcfleet_agents.actions.scene import nearest
from npcfleet_agents.api.errors import BadInput
from npcfleet_agents.api.ports import TICKS_PER_SECOND
from npcfleet_agents.host.replay import Outcome
from npcfleet_agents.net.captures import open_capture
from npcfleet_protocol.capture import records
from npcfleet_protocol.capture.listing import DecodedPacket, decoded, packets_in, version_of

_LONGEST_LINE = 400  # a chunk takes pages; --only and --json give packets whole


def replay_file(
    path: str, *, as_json: bool, list_packets: bool, only: str | None, until_tick: int | None
) -> int:
    if until_tick is not None and until_tick < 0:
        raise BadInput(f"--until is {until_tick}: give a tick, from 0 up")
    names = None if only is None else set(only.replace(",", " ").split())
    if names is not None and not names:
        raise BadInput("--only is empty: name packets, as in position,chat_message")
    configure_logs(logging.WARNING)
    listed = _listing(path, names, until_tick) if list_packets or names else None
    try:
        if as_json:
            return _print_json(path, until_tick, listed)
        for item in listed or ():
            print(printable(_line(item, whole=names is not None)))
        return _print_summary(path, until_tick)
    except BrokenPipeError:
        silence(sys.stdout)
        return 1


def _listing(
    path: str, names: set[str] | None, until_tick: int | None
) -> Iterator[DecodedPacket | records.Record]:
    seen = set()
    with open_capture(path) as capture:
        for record, packet in packets_in(capture):
            if until_tick is not None and record.tick > until_tick:
                break
            if packet is not None:
                seen.add(packet.name)
                if names is None or packet.name in names:
                    yield decoded(record.tick, packet)
            elif names is None and not isinstance(record, records.Readings):
                yield record
    for name in sorted((names or seen) - seen):
        hint = " or ".join(nearest(name, seen))
        _warn(f"no packet here is called {name}" + f"; did you mean {hint}?" * bool(hint))


def _line(item: DecodedPacket | records.Record, *, whole: bool) -> str:
    match item:
        case DecodedPacket():
            words = f"{'in ' if item.direction == 'toClient' else 'out'} {packet_words(item)}"
        case records.Connected():
            server = f"{item.host}:{item.port} ({version_of(item).name})"
            words = f"--- {item.name} connects to {server}, with npcfleet {item.release}"
        case records.Disconnected():
            words = f"--- disconnected: {item.reason}"
        case records.Ordered():
            label = "query" if item.order_id is None else f"order {item.order_id}"
            words = f"--- {label}: {item.action}"
        case records.Cancelled():
            words = f"--- order {item.order_id} cancelled: {item.reason}"
        case records.Steered():
            words = f"--- controller: {item.input}"
        case _:
            words = f"--- {type(item).__name__}"
    line = f"{item.tick:>6} {words}"
    return line if whole or len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}..."


def _print_json(
    path: str, until_tick: int | None, listed: Iterator[DecodedPacket | records.Record] | None
) -> int:
    outcome = _replayed(path, until_tick)
    report: dict[str, Any] = {
        "npc": outcome.npc,
        "connections": outcome.connections,
        "ticks": outcome.ticks,
        "matched": outcome.matched,
        "mismatch": jsonable(outcome.mismatch),
        "observedAt": outcome.observed_at,
        "observation": json.loads(msgspec.json.encode(outcome.observation)),
        "warnings": outcome.warnings,
    }
    if listed is not None:
        report["packets"] = [jsonable(each) for each in listed if isinstance(each, DecodedPacket)]
    print(json.dumps(report), flush=True)
    return int(outcome.mismatch is not None)


def _print_summary(path: str, until_tick: int | None) -> int:
    outcome = _replayed(path, until_tick)
    lines = [
        f"{outcome.npc}: {outcome.matched} outgoing packets match, in {outcome.ticks} ticks"
        f" ({outcome.ticks / TICKS_PER_SECOND:.1f} s) on {outcome.connections} connection"
        + "s"
        * (outcome.connections != 1)
    ]
    if until_tick is not None and outcome.observed_at == outcome.ticks:
        shown = msgspec.json.format(msgspec.json.encode(outcome.observation)).decode()
        lines += [f"The observation at tick {outcome.ticks}:", *shown.split("\n")]
    elif until_tick is not None:
        lines.append(f"At tick {outcome.ticks} it is not in the world, so it observes nothing.")
    if outcome.mismatch is not None:
        lines += mismatch_lines(outcome.mismatch)
    print(*map(printable, lines), sep="\n", flush=True)
    return int(outcome.mismatch is not None)


def _replayed(path: str, until_tick: int | None) -> Outcome:
    outcome = replay_path(path, until_tick)
    for warning in outcome.warnings:
        _warn(f"{path}: {warning}")
    return outcome


def _warn(message: str) -> None:
    print(printable(f"warning: {message}"), file=sys.stderr)
