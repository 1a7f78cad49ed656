"""Runs the probe for the command line, and prints it as it goes."""

import json
import logging
import sys

import anyio
from msgspec import to_builtins
from msgspec.structs import replace

from npcfleet.logs import configure_logs, printable, silence
from npcfleet.probing import NPCS, run_probe
from npcfleet.settings.model import Settings
from npcfleet.wiring import real_server
from npcfleet_agents.api.errors import BadInput, Unavailable
from npcfleet_agents.api.names import expand_names
from npcfleet_agents.llm.clients import open_client
from npcfleet_agents.llm.discovery import choose_model
from npcfleet_agents.scenarios.outcomes import Entry
from npcfleet_agents.scenarios.probe.policies import ModelPolicy, ScriptedPolicy
from npcfleet_agents.scenarios.probe.wording import line_of


def run_probes(settings: Settings, runs: int, *, has_names: bool, as_json: bool) -> int:
    # The settings' own NPCs may be online, and a second login would put them out.
    names = expand_names(settings.npcs) if has_names else NPCS
    if len(names) != 2:
        raise BadInput("the probe takes two NPCs: name them as in --npcs alice,bob")
    if runs < 1:
        raise BadInput(f"--runs is {runs}: give 1 or more")
    configure_logs(logging.WARNING)
    verdicts = anyio.run(_run, settings, (names[0], names[1]), runs, as_json)
    if runs > 1 and not as_json:
        judged = len(verdicts) - verdicts.count("error")
        _show(f"{verdicts.count('passed')} of {judged} judged runs passed")
    return int(set(verdicts) != {"passed"})


async def _run(settings: Settings, npcs: tuple[str, str], runs: int, as_json: bool) -> list[str]:
    def show(entry: Entry) -> None:
        if not as_json and (line := line_of(entry)):
            _show(line)

    choice = await choose_model(settings.llm, settings.llm_url, settings.model, pull=settings.pull)
    if choice.pending:
        cause = choice.note.partition(". Until")[0].partition(": ")[2]
        raise Unavailable(f"no model: {cause}. --llm none runs a scripted policy")
    server = await real_server(settings)
    where = server.address if server else "sandbox"
    verdicts: list[str] = []
    async with open_client(choice, settings.llm_timeout) as client:
        policy = ModelPolicy(client, str(choice.model)) if client else ScriptedPolicy(npcs[1])
        for seed in range(settings.seed, settings.seed + runs):
            if not as_json:
                _show(f"Probe: {policy.label}, on {where}, seed {seed}")
            report = await run_probe(replace(settings, seed=seed), server, policy, npcs, show)
            verdicts.append(report.verdict)
            if as_json:
                facts = {"scripted": client is None, "server": where, "npcs": npcs}
                _show(json.dumps({"verdict": report.verdict} | facts | to_builtins(report)))
            else:
                summary = f"{policy.label}, {report.steps} steps"
                _show(f"{report.verdict.upper()} ({summary}): {report.reason}")
    return verdicts


def _show(line: str) -> None:
    try:
        print(printable(line), flush=True)
    except BrokenPipeError:
        silence(sys.stdout)
