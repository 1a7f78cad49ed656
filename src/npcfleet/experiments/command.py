"""What `npcfleet run` does with its flags."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass

import anyio
from msgspec.structs import replace

from npcfleet.experiments import tables
from npcfleet.experiments.conducting import Conducting, lacking
from npcfleet.experiments.entrants import default_entrant, entrants_named, find_model
from npcfleet.experiments.figures import counted
from npcfleet.experiments.folder import Folder, default_folder, readable
from npcfleet.experiments.progress import say, showing_progress
from npcfleet.experiments.replaying import Replaying, replayable
from npcfleet.experiments.reports import PAGE, summary_of, write_reports
from npcfleet.experiments.schedule import Batch, Limits, run_batches
from npcfleet.experiments.stored import FORMAT, Experiment, changes
from npcfleet.experiments.subject import Subject, subject_of
from npcfleet.logs import printable, silence
from npcfleet.scenarios import Switches
from npcfleet.scenarios.staging import ALL_ON, MODEL_TIMEOUT
from npcfleet.settings.loading import user_path
from npcfleet.settings.model import Settings
from npcfleet_agents.api.errors import BadInput, Unavailable

_DEFAULT_SEEDS = 5
_MOST_DEFAULT_JOBS = 8


@dataclass(frozen=True, kw_only=True)
class Request:
    source: str  # a scenario, or an experiment's folder
    models: str | None
    seeds: int | None
    first_seed: int | None
    switches: Switches
    out: str | None
    jobs: int | None
    calls: int | None
    replay: bool
    must_pass: bool
    as_json: bool
    settings: Settings


def carry_out(request: Request) -> int:
    try:
        folder, subject = _folder_of(request)
        return (_replay if request.replay else _run)(request, folder, subject)
    except OSError as error:
        if error.filename is None:
            raise Unavailable(f"the run cannot go on ({error}): try fewer --jobs") from None
        remedy = "name another folder with --out"
        raise Unavailable(f"cannot use {error.filename} ({error.strerror}): {remedy}") from None


def _folder_of(request: Request) -> tuple[Folder, Subject | None]:
    """A folder's own copy of the scenario is loaded only when a trial needs it."""
    out = Folder(user_path(request.out)) if request.out else None
    named = Folder(user_path(request.source))
    if named.holds_experiment and (out is None or out.path == named.path):
        if request.switches not in (ALL_ON, named.experiment().conditions.switches):
            raise BadInput(f"{named.path} keeps its own switches: name the scenario to use others")
        return named, None
    if named.holds_experiment:
        raise BadInput(f"{named.path} is an experiment's folder already: leave out --out")
    subject = subject_of(request.source, request.switches, request.settings)
    if out is not None:
        return out, subject
    folder, passed_over = default_folder(subject.conditions)
    if request.replay and not folder.holds_experiment:
        return passed_over or folder, subject
    if passed_over and not folder.holds_experiment:
        found = " and ".join(changes(passed_over.experiment().conditions, subject.conditions))
        say(f"{passed_over.path} was run with {found}, so this run goes to {folder.path}.")
    return folder, subject


def _kept_subject(request: Request, folder: Folder) -> Subject:
    kept = folder.experiment().conditions
    return subject_of(str(folder.scenario_file(kept.scenario)), kept.switches, request.settings)


def _as_asked(request: Request, experiment: Experiment) -> Experiment:
    if request.models is not None:
        experiment = replace(experiment, entrants=entrants_named(request.models))
    if request.seeds is None and request.first_seed is None:
        return experiment
    first = experiment.seeds[0] if request.first_seed is None else request.first_seed
    return replace(experiment, seeds=tuple(range(first, first + (request.seeds or 1))))


def _plan(request: Request, folder: Folder, subject: Subject | None) -> Experiment:
    if subject is None:
        return _as_asked(request, folder.experiment())
    folder.check_fits(subject.conditions)
    entrants = () if request.models is not None else (anyio.run(default_entrant, request.settings),)
    seeds = tuple(range(1, _DEFAULT_SEEDS + 1))
    description = subject.scenario.description
    return _as_asked(request, Experiment(FORMAT, subject.conditions, description, entrants, seeds))


def _run(request: Request, folder: Folder, subject: Subject | None) -> int:
    experiment = _plan(request, folder, subject)
    batches = lacking(folder, experiment)
    if batches:
        subject = subject or _kept_subject(request, folder)
    for batch in batches:  # before anything is written
        assert subject
        subject.check_can_play(batch.entrant)
        if batch.entrant.policy == "model":
            batch.model = anyio.run(find_model, batch.entrant, request.settings)
    with folder.locked():
        if subject:
            folder.check_fits(subject.conditions)
        folder.save_experiment(experiment)
        try:
            if subject:
                subject.keep_copy(folder)
                _conduct(request, folder, subject, experiment, batches)
        except KeyboardInterrupt:
            say(f"Stopped. Finished trials are kept in {folder.path}: repeat the command to go on.")
            write_reports(folder, experiment, summary_of(folder, experiment))
            raise
        summary = summary_of(folder, experiment)
        _print(readable(summary).decode().rstrip() if request.as_json else tables.as_text(summary))
        write_reports(folder, experiment, summary)
    if not request.as_json:
        _print(f"Report: {folder.path / PAGE}")
    if not summary.complete:
        raise Unavailable("some trials have no verdict: mend the cause, and repeat the command")
    failed = [row for row in summary.trials if not row.passed]
    if failed and request.must_pass:
        raise Unavailable(f"{counted(len(failed), 'trial')} failed: see the report")
    if any(row.policy == "scripted" for row in failed):
        raise Unavailable("the scripted solution failed: mend it, or the scenario")
    return 0


def _conduct(
    request: Request,
    folder: Folder,
    subject: Subject,
    experiment: Experiment,
    batches: Sequence[Batch],
) -> None:
    total = len(experiment.entrants) * len(experiment.seeds)
    done = total - sum(len(batch.seeds) for batch in batches)
    if done:
        say(f"{folder.path} has {done} of the {counted(total, 'trial')} already.")
    with showing_progress(total, done) as progress:
        anyio.run(run_batches, batches, Conducting(folder, subject, progress), _limits(request))


def _replay(request: Request, folder: Folder, subject: Subject | None) -> int:
    if not folder.holds_experiment:
        raise BadInput(f"{folder.path} holds no run to replay: name the folder of one")
    experiment = _as_asked(request, folder.experiment())
    batches = replayable(folder, experiment)
    if not (total := sum(len(batch.seeds) for batch in batches)):
        raise BadInput(f"{folder.path} has no such finished trial: run it without --replay first")
    subject = subject or _kept_subject(request, folder)
    subject = subject.switched(experiment.conditions.switches)
    if changed := changes(experiment.conditions, subject.conditions):
        say(f"{folder.path} was run with {' and '.join(changed)}, so it may depart.")
    with showing_progress(total) as progress:
        replaying = Replaying(folder, subject, progress)
        anyio.run(run_batches, batches, replaying, _limits(request))
    replays = sorted(replaying.replays, key=lambda each: (each.model, each.seed))
    departed = [each for each in replays if each.departure]
    if request.as_json:
        _print(readable({"identical": not departed, "trials": replays}).decode().rstrip())
    else:
        for each in departed:
            _print(printable(f"{each.model}, seed {each.seed}: {each.departure}"))
        _print(
            f"{total - len(departed)} of {counted(total, 'trial')} replayed exactly, with no model."
        )
    return 1 if departed else 0


def _limits(request: Request) -> Limits:
    settings = request.settings
    return Limits(
        jobs=request.jobs or min(os.cpu_count() or 1, _MOST_DEFAULT_JOBS),
        calls=request.calls or settings.mind.max_concurrent_calls,
        timeout_s=max(MODEL_TIMEOUT, settings.llm_timeout),
    )


def _print(text: str) -> None:
    try:
        print(text, flush=True)
    except BrokenPipeError:  # the files are still to be written
        silence(sys.stdout)
