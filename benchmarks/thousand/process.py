"""The fleet under test, started as a user starts it."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil

from benchmarks.thousand.server import VERSION, VIEW_DISTANCE

_ROOT = Path(__file__).resolve().parents[2]
_CORES = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else []


def leave_the_fleet_a_core():
    """From this thread and all that it starts. Linux runs a reader where its writer ran."""
    if len(_CORES) > 1:
        os.sched_setaffinity(0, _CORES[1:])


@contextmanager
def fleet_process(folder, server, model_url, port, think_every, calls_at_once):
    """It starts with npc1 alone. Its ticks' times go to the file `ticks` in the folder."""
    (folder / "npcfleet.toml").write_text(
        f"[mind]\nthink_interval = {think_every}\nmax_think_interval = {think_every}\n"
        f"max_concurrent_calls = {calls_at_once}\n"
    )
    command = [sys.executable, "-m", "benchmarks.thousand.timed", folder / "ticks", "up"]
    command += ["--npcs", "npc1", "--server", f"{server.host}:{server.port}"]
    command += ["--mc-version", VERSION, "--view-distance", VIEW_DISTANCE, "--port", port]
    command += ["--llm", "ollama", "--llm-url", model_url, "--data-dir", folder / "data"]
    command += ["--config", folder / "npcfleet.toml"]
    command += ["--extensions", Path(__file__).with_name("pacing.py")]
    variables = {k: v for k, v in os.environ.items() if not k.startswith("NPCFLEET_")}
    with (folder / "log").open("wb") as log:
        fleet = psutil.Popen(
            list(map(str, command)), cwd=_ROOT, env=variables, stdout=log, stderr=subprocess.STDOUT
        )
        try:
            if _CORES:
                fleet.cpu_affinity(_CORES)
            yield fleet
        finally:
            fleet.kill()
            fleet.wait()


def log_of(folder):
    return (folder / "log").read_text(encoding="utf-8", errors="replace")


def complaints(folder):
    words = ("warning", "error", "crashed", "kicked")
    lines = log_of(folder).splitlines()
    return [line[:200] for line in lines if any(word in line.lower() for word in words)]
